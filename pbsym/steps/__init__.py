"""`pbsym.steps.lemma`, with which a step or a library file states a lemma."""
