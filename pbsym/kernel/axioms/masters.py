"""masters."""

FACTS = ()
