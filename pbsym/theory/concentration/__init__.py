"""Concentration: exponential moments and tail bounds."""
