"""Lemmas and theorems, one a file."""
