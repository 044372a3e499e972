"""Lemmas and theorems, one a file. Each is a function that proves its result when first called."""
