"""Derivations and reports for people to read."""
