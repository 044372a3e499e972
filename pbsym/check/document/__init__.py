"""From an author's files to blocks of prose and formulas, with exact positions."""
