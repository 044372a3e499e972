"""Divergences: the change of measure, Gibbs' inequality, and the binary kl."""
