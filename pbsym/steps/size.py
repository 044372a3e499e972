"""An explicit bound on the size of a term, uniform in some of its variables."""

from collections.abc import Collection
from functools import cache

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import a, b, claim, x, y
from pbsym.kernel.rational import whole_exponent
from pbsym.steps import scalar_lemmas as scalars
from pbsym.steps.arithmetic import relevant_facts
from pbsym.steps.atoms import is_abbreviation, orders_in
from pbsym.steps.context import Context
from pbsym.steps.lemma import evident, lemma
from pbsym.steps.logic import rewritten, rhs
from pbsym.steps.rule import Rule
from pbsym.terms import Op, Term, Var, ops

_SMALL = {"first": abs(a) <= x, "second": abs(b) <= y}
_itself = evident(abs(x) <= abs(x))
_quotient = evident(abs(a / y) <= x / abs(y), first=abs(a) <= x, nonzero=y.ne(0))
_either = evident(abs(ops.ite(claim, a, b)) <= x + y, **_SMALL)


@lemma(abs(ops.exp(a)) <= ops.exp(x), first=abs(a) <= x)
def _exponential(context: Context, goal: Term) -> Theorem:
    return kernel.arithmetic(
        goal, scalars.fact(scalars.exp_order(), b=x), scalars.fact(scalars.exp_range()), *context.ground
    )


@cache
def _closure(op: Op, degree: int | None) -> Rule | None:
    if op in (ops.add, ops.sub, ops.mul, ops.minimum, ops.maximum):
        return evident(abs(op(a, b)) <= (x * y if op is ops.mul else x + y), **_SMALL)()
    if op is ops.neg or op is ops.absolute:
        return evident(abs(op(a)) <= x, first=abs(a) <= x)()
    if degree is not None and 0 <= degree <= 8:
        return evident(abs(a**degree) <= x**degree, first=abs(a) <= x)()
    return {ops.exp: _exponential, ops.ite: _either}.get(op, lambda: None)()


def size(context: Context, term: Term, varying: Collection[Var]) -> Theorem | None:
    """⊢ |term| ≤ B, for a finite B without the varying variables."""
    return context.remember(("size", term.key, tuple(varying)), lambda: _size(context, term, varying))  # type: ignore[no-any-return]


def _size(context: Context, term: Term, varying: Collection[Var]) -> Theorem | None:
    def varies(part: Term) -> bool:
        return any(var in part.variables for var in varying)

    if not varies(term):
        return context.attempt(_itself(), x=term)
    if is_abbreviation(term):
        meaning = kernel.unfold(term)
        inner = size(context, rhs(meaning), varying)
        return inner and rewritten(inner, kernel.symmetry(meaning))
    if term.op is ops.div and not varies(term.args[1]):
        top = size(context, term.args[0], varying)
        return top and context.attempt(_quotient(), abs(term), top, side=0, x=rhs(top))
    if term.op is not None and (rule := _closure(term.op, whole_exponent(term))):
        parts = term.args[1:] if term.op is ops.ite else term.args[: len(rule.conditions)]
        proofs = [proof for part in parts if (proof := size(context, part, varying))]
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
