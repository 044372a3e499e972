"""The simplifier, and its rewrites by topic."""
