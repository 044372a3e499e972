"""The proof that a formula equals its tidy form."""

from collections.abc import Sequence
from contextlib import suppress
from functools import reduce

from pbsym import kernel
from pbsym.distributions.tidy import modest, tidy
from pbsym.errors import Refusal, TermError
from pbsym.kernel import Theorem
from pbsym.steps import Context
from pbsym.steps.elementary_forms import identity
from pbsym.steps.logic import cut, in_turn, rewrite, rhs, swapped
from pbsym.terms import EXT, Num, Number, Term, Var, ops


def _evaluated(term: Term) -> Theorem:
    """⊢ term = the term with each closed part that is a modest fraction written as one."""
    found: list[Theorem] = []

    def visit(part: Term) -> None:
        value = modest(part) if isinstance(part.type, Number) and not isinstance(part, Num) else None
        if value is not None:
            found.append(kernel.numeric(part.eq(value)))
        for inside in part.args if value is None else ():
            visit(inside)

    visit(term)
    return rewrite(term, *found)


def tidied(context: Context, term: Term, like: Term | None = None, finite: Sequence[Theorem] = ()) -> Theorem:
    """⊢ term = its tidy form, or that of `like`. If that cannot be proved, only the arithmetic is done.

    An expectation is taken as it stands, and that it is finite must follow from `finite`.
    """
    means = [part for part in term.walk() if part.op is ops.integral]
    holes = {mean: Var(f"?mean{place}", EXT) for place, mean in enumerate(means)}
    inner = context.given(*map(ops.finite, holes.values())) if holes else context
    same = _evaluated(swapped(term, dict(holes)))
    with suppress(Refusal, TermError, ZeroDivisionError):
        new = swapped(tidy(like or term), dict(holes))
        one, other = inner.normal(rhs(same)), inner.normal(new)
        same = in_turn(same, one, identity(inner, rhs(one), rhs(other)), kernel.symmetry(other))
    same = kernel.instantiate(same, {hole: mean for mean, hole in holes.items()})
    return reduce(cut, (kernel.arithmetic(ops.finite(mean), *finite) for mean in means), same)
