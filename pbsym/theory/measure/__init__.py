"""Measure theory beyond the axioms: limits, Fubini's theorem, kernels and sequences."""
