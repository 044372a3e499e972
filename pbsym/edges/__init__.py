"""Corners of a domain, float error and audits of code."""
