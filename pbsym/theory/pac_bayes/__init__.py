"""Generalisation bounds: PAC-Bayes, and Occam's bound for a finite class."""
