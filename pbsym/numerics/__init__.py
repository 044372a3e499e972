"""Evaluation, finite probability models and the search for counterexamples."""
