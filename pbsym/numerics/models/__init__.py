"""Models of a set of assumptions: planned once from their shape, then drawn, repaired and described."""
