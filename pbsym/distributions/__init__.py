"""Families of distributions and their KL divergences."""
