"""General facts that the automation uses. Each is proved from the axioms when it is first needed."""

from collections.abc import Callable
from functools import cache

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.tactics.context import Context
from pbsym.tactics.conv import discharge_all, restate
from pbsym.tactics.rule import Rule
from pbsym.terms import Term

Prover = Callable[[Context, Term], Theorem]
Law = Callable[[], Rule]


def law(conclusion: Term, /, **conditions: Term) -> Callable[[Prover], Law]:
    """Decorates a function that proves the conclusion in a context of the conditions."""

    def declare(prove: Prover) -> Law:
        @cache
        def rule() -> Rule:
            claims = list(conditions.values())
            theorem = discharge_all(claims, restate(prove(Context(claims), conclusion), conclusion))
            names = [name.replace("_", " ") for name in conditions]
            return Rule(prove.__name__, theorem, theorem.conclusion.variables, names)

        return rule

    return declare


def arithmetic_law(conclusion: Term, /, **conditions: Term) -> Law:
    """A lemma that is plain arithmetic."""

    def arithmetic(_: Context, goal: Term) -> Theorem:
        return kernel.arithmetic(goal, *map(kernel.assume, conditions.values()))

    return law(conclusion, **conditions)(arithmetic)
