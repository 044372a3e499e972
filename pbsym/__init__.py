"""Verified PAC-Bayes derivations."""
