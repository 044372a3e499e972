"""From a scanned document to its relation signs, each with its role and, if it is a claim, a self-contained goal."""
