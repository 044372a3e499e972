"""General facts that the automation uses. Each is proved from the axioms when it is first needed."""

from collections.abc import Callable
from functools import cache

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.steps.context import Context
from pbsym.steps.logic import discharge_all, restate
from pbsym.steps.rule import Rule
from pbsym.terms import Term

Prover = Callable[[Context, Term], Theorem]
Lemma = Callable[[], Rule]


def lemma(conclusion: Term, /, **conditions: Term) -> Callable[[Prover], Lemma]:
    """Decorates a function that proves the conclusion in a context of the conditions."""

    def declare(prove: Prover) -> Lemma:
        @cache
        def rule() -> Rule:
            claims = list(conditions.values())
            theorem = discharge_all(claims, restate(prove(Context(claims), conclusion), conclusion))
            names = [name.replace("_", " ") for name in conditions]
            return Rule(prove.__name__, theorem, theorem.conclusion.variables, names)

        return rule

    return declare


def evident(conclusion: Term, /, **conditions: Term) -> Lemma:
    """A lemma that is plain arithmetic."""

    def arithmetic(_: Context, goal: Term) -> Theorem:
        return kernel.arithmetic(goal, *map(kernel.assume, conditions.values()))

    return lemma(conclusion, **conditions)(arithmetic)
