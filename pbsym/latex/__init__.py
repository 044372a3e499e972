"""One formula from LaTeX to a term, and back."""
