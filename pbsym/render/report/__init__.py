"""The report of a check: for the terminal, for programs, for GitHub and for a browser."""
