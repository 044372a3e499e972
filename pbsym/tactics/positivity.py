"""Side conditions that follow from the form of a term: it is finite, positive or not zero because its parts are.

These are most of the goals of a search. A lemma settles them faster than the arithmetic, and with no needless fact.
"""

from functools import lru_cache
from typing import Any

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import a, b, x, y
from pbsym.kernel.rational import whole_exponent
from pbsym.tactics.context import Context
from pbsym.tactics.conv import ascending
from pbsym.tactics.index import Lemma, apply_exactly
from pbsym.tactics.law import arithmetic_law, law
from pbsym.tactics.polynomials import ZERO
from pbsym.terms import REAL, Num, Term, Var, as_term, is_subtype, ops
from pbsym.terms.operators import finite

_REAL_ON_REALS = {ops.add, ops.sub, ops.mul, ops.neg, ops.absolute, ops.minimum, ops.maximum, ops.exp, ops.sin, ops.cos}
_real = arithmetic_law(finite(x))
_quotient = arithmetic_law(finite(x / y), nonzero=y.ne(0))


@law(ops.exp(x).ne(0))
def _exp_nonzero(_: Context, goal: Term) -> Theorem:
    return kernel.arithmetic(goal, apply_exactly("exp_positive"))


_NONZERO: dict[Any, Lemma] = {
    ops.mul: arithmetic_law((x * y).ne(0), first=x.ne(0), second=y.ne(0)), ops.exp: _exp_nonzero,
    ops.div: arithmetic_law((x / y).ne(0), first=x.ne(0), second=y.ne(0)),
}  # fmt: skip
_POSITIVE: dict[Any, Lemma] = {
    ops.mul: arithmetic_law(a * b > 0, first=a > 0, second=b > 0),
    ops.div: arithmetic_law(a / y > 0, first=a > 0, second=y > 0),
}  # fmt: skip
_nonzero = arithmetic_law(a.ne(0), positive=a > 0)
_nonnegative = arithmetic_law(a >= 0, positive=a > 0)


@lru_cache(maxsize=20_000)
def _finite_if_parts_are(term: Term) -> Theorem | None:
    """⊢ finite(term), from the hypotheses that its outermost parts of a wider type are finite."""
    holes: dict[Term, Var] = {}

    def general(part: Term) -> Term:
        if is_subtype(part.type, REAL):
            return part
        if (
            part.op in _REAL_ON_REALS
            or (whole_exponent(part) or 0) > 0
            or part.op is ops.div
            and isinstance(part.args[1], Num)
            and part.args[1].value
        ):
            return as_term(part.func(*map(general, part.args)))
        return holes.setdefault(part, Var(f"?finite{len(holes)}"))

    if (shape := general(term)) in holes.values():
        return None
    return kernel.instantiate(
        kernel.instantiate(_real().theorem, {x: shape}), {hole: part for part, hole in holes.items()}
    )


def by_parts(context: Context, goal: Term, deep: bool) -> Theorem | None:
    """The goal that a term is finite, positive or not zero, from the same of its parts."""
    if goal.op is ops.finite:
        term = goal.args[0]
        if not is_subtype(term.type, REAL) and (
            term.op is ops.log or term.op is ops.div and not isinstance(term.args[1], Num)
        ):
            return context.attempt("log_finite" if term.op is ops.log else _quotient(), goal)
        theorem = _finite_if_parts_are(term)
        return theorem and context.guarded(theorem, "finite")
    if goal.op is ops.ne and goal.args[1] is ZERO:
        if known := context.known.get((goal.args[0] > 0).key):
            return context.apply(_nonzero(), goal, known)
        return context.attempt(_NONZERO[goal.args[0].op](), goal) if goal.args[0].op in _NONZERO else None
    if (
        (order := ascending(goal)).op in (ops.lt, ops.le)
        and order.args[0] is ZERO
        and _looks_positive(context, order.args[1])
    ):
        term = order.args[1]
        if order.op is ops.le:
            return context.attempt(_nonnegative(), goal)
        if term.op is ops.exp or term.op in _POSITIVE:
            return context.attempt("exp_positive" if term.op is ops.exp else _POSITIVE[term.op](), goal)
    return None


def _looks_positive(context: Context, term: Term) -> bool:
    if term.op in _POSITIVE:
        return all(_looks_positive(context, part) for part in term.args)
    if term.op is ops.integral:
        return term.args[1].args[1].op is ops.exp
    return (
        term.op is ops.exp
        or isinstance(term, Num)
        and term.value > 0
        or term is ops.PI
        or (term > 0).key in context.known
        or (term >= 1).key in context.known
    )
