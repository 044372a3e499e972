"""`@lemma`: a general fact that is proved when it is first needed."""

from collections.abc import Callable

from pbsym.tactics.law import Law, Prover, law
from pbsym.terms import Term


def lemma(conclusion: Term, /, **conditions: Term) -> Callable[[Prover], Law]:
    """Decorates a function that proves the conclusion in a context of the conditions."""
    return law(conclusion, **conditions)
