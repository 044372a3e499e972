"""`bound_magnitude`: an explicit bound on the absolute value of a term, uniform in some of its variables."""

from collections.abc import Collection
from functools import cache

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import a, b, claim, x, y
from pbsym.kernel.rational import whole_exponent
from pbsym.tactics.arithmetic import relevant_facts
from pbsym.tactics.atoms import is_abbreviation, orders_in
from pbsym.tactics.context import Context
from pbsym.tactics.conv import rewrite_theorem, rhs
from pbsym.tactics.index import as_implication
from pbsym.tactics.law import arithmetic_law, law
from pbsym.tactics.laws import exp_log as scalars
from pbsym.tactics.rule import Rule
from pbsym.terms import Op, Term, Var, ops

_SMALL = {"first": abs(a) <= x, "second": abs(b) <= y}
_itself = arithmetic_law(abs(x) <= abs(x))
_quotient = arithmetic_law(abs(a / y) <= x / abs(y), first=abs(a) <= x, nonzero=y.ne(0))
_either = arithmetic_law(abs(ops.ite(claim, a, b)) <= x + y, **_SMALL)


@law(abs(ops.exp(a)) <= ops.exp(x), first=abs(a) <= x)
def _exponential(context: Context, goal: Term) -> Theorem:
    return kernel.arithmetic(
        goal, as_implication(scalars.exp_order(), b=x), as_implication(scalars.exp_range()), *context.ground
    )


@cache
def _closure(op: Op, degree: int | None) -> Rule | None:
    if op in (ops.add, ops.sub, ops.mul, ops.minimum, ops.maximum):
        return arithmetic_law(abs(op(a, b)) <= (x * y if op is ops.mul else x + y), **_SMALL)()
    if op is ops.neg or op is ops.absolute:
        return arithmetic_law(abs(op(a)) <= x, first=abs(a) <= x)()
    if degree is not None and 0 <= degree <= 8:
        return arithmetic_law(abs(a**degree) <= x**degree, first=abs(a) <= x)()
    return {ops.exp: _exponential, ops.ite: _either}.get(op, lambda: None)()


def bound_magnitude(context: Context, term: Term, varying: Collection[Var]) -> Theorem | None:
    """⊢ |term| ≤ B, for a finite B without the varying variables."""
    return context.remember(("size", term.key, tuple(varying)), lambda: _size(context, term, varying))  # type: ignore[no-any-return]


def _size(context: Context, term: Term, varying: Collection[Var]) -> Theorem | None:
    def varies(part: Term) -> bool:
        return any(var in part.variables for var in varying)

    if not varies(term):
        return context.attempt(_itself(), x=term)
    if is_abbreviation(term):
        meaning = kernel.unfold(term)
        inner = bound_magnitude(context, rhs(meaning), varying)
        return inner and rewrite_theorem(inner, kernel.symmetry(meaning))
    if term.op is ops.div and not varies(term.args[1]):
        top = bound_magnitude(context, term.args[0], varying)
        return top and context.attempt(_quotient(), abs(term), top, side=0, x=rhs(top))
    if term.op is not None and (rule := _closure(term.op, whole_exponent(term))):
        parts = term.args[1:] if term.op is ops.ite else term.args[: len(rule.conditions)]
        proofs = [proof for part in parts if (proof := bound_magnitude(context, part, varying))]
        if len(proofs) == len(parts):
            return context.attempt(rule, abs(term), *proofs, side=0, **dict(zip("xy", map(rhs, proofs), strict=False)))
    return _from_facts(context, term, varying)


def _from_facts(context: Context, term: Term, varying: Collection[Var]) -> Theorem | None:
    facts = [*relevant_facts(context, term.eq(term), 1), *context.ground]
    ends = {
        end.key: end
        for fact in facts
        for sides in orders_in(fact.conclusion)
        for end, other in (sides, sides[::-1])
        if other.key in (term.key, abs(term).key) and not any(var in end.variables for var in varying)
        if context.check(ops.finite(end))
    }
    if not ends:
        return None
    bound = sum((abs(end) for end in [*ends.values()][1:]), abs(next(iter(ends.values()))))
    return context.check(abs(term) <= bound)
