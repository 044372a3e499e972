"""Models of a set of assumptions: planned once from their shape, then drawn, repaired and described.

A number is a small fraction, an end of its range, a scale or one of the claim's numerals, and then moved by a local
search. Items of a sequence from the fifth on are equal. Matrices are symmetric, definite, diagonal or
orthogonal by construction, two measures on one space get null points, and independent variables live on a product
space, up to three of a family.
An equation is met by substitution, by solving for a variable that occurs once, by rescaling weights, or by a rational
root. If an assumption cannot be met for certain, nothing is tested.
"""
