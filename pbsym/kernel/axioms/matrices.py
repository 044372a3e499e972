"""matrices."""

FACTS = ()
