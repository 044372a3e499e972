"""From an assertion and its entries to terms: the sorts of its symbols, its facts, and what exactly it claims."""
