"""convexity."""

FACTS = ()
