"""Matrix algebra: a normal form, entries, and the signs of determinants and quadratic forms."""
