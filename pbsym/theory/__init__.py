"""The library, by topic. Each file here is found by the rule index: its lemmas are stated at once, proved on demand."""
