"""The proof that a formula equals its tidy form."""

from pbsym import kernel
from pbsym.distributions.tidy import modest, tidy
from pbsym.errors import Refusal, TermError
from pbsym.kernel import Theorem
from pbsym.steps import Context
from pbsym.steps.logic import in_turn, rewrite, rhs, swapped
from pbsym.terms import EXT, Num, Number, Term, Var, ops


def evaluated(term: Term) -> Theorem:
    """⊢ term = the term with each closed part that is a modest fraction written as one."""
    found: list[Theorem] = []

    def visit(part: Term) -> None:
        value = modest(part) if isinstance(part.type, Number) and not isinstance(part, Num) else None
        if value is None:
            for inside in part.args:
                visit(inside)
        else:
            found.append(kernel.numeric(part.eq(value)))

    visit(term)
    return rewrite(term, *found)


def tidied(context: Context, term: Term, like: Term | None = None) -> Theorem:
    """⊢ term = its tidy form, or that of `like`. If that cannot be proved, only the arithmetic is done."""
    start = evaluated(term)
    try:
        old, new = rhs(start), tidy(like or rhs(start))
        # The automation would open each expectation, and must take it as it stands.
        means = [part for part in old.walk() if part.op is ops.integral]
        holes = {mean: Var(f"?mean{place}", EXT) for place, mean in enumerate(means)}
        inner = context.given(*map(ops.finite, holes.values())) if holes else context
        same = inner.prove(swapped(old, dict(holes)).eq(swapped(new, dict(holes))))
        return in_turn(
            start, context.guarded(kernel.instantiate(same, {hole: mean for mean, hole in holes.items()}), "algebra")
        )
    except (Refusal, TermError, ZeroDivisionError):
        return start
