"""Proof steps, chains and automation."""
