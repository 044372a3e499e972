"""Types, expressions and propositions."""
