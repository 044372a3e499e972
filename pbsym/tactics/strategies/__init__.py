"""Strategies: the arguments that must choose something, such as a case, a tangent or an exponent."""
