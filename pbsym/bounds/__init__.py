"""Proved bounds as numbers."""
