"""`@lemma`, which adds a lemma to the library. `pbsym.tactics.index` describes the tags."""

from collections.abc import Callable

from pbsym.tactics.index import LIBRARY, Lemma, Tag, register
from pbsym.tactics.law import Prover, make_lemma
from pbsym.terms import Term


def lemma(conclusion: Term, /, *tags: Tag, title: str = "", **conditions: Term) -> Callable[[Prover], Lemma]:
    """Decorates a function that proves the conclusion in a context of the conditions, when it is first needed.

    With a tag, `Proof` and `check` use it unasked, and name it by its `title`. In a file of `pbsym.theory`,
    `pbsym lemmas` finds it by its name, its docstring or its form.
    """

    def declare(prove: Prover) -> Lemma:
        made = make_lemma(prove, conclusion, conditions, *tags, in_library=True)
        made.title = title or made.title
        if tags or prove.__module__.startswith(LIBRARY) and not made.name.startswith("_"):
            register(made)
        return made

    return declare
