"""Conditional expectation, martingales, and the inequalities that they give."""
