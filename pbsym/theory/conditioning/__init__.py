"""Conditional expectation, martingales, and what they give: tail bounds, and the laws of KL."""
