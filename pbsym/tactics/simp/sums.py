"""`reindex`, the rewrites of finite sums: an exceptional term, closed forms, and one range for all ends."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations
from math import comb

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.sums import f
from pbsym.kernel.axioms.symbols import i, j
from pbsym.kernel.rational import atoms_of, whole_exponent
from pbsym.tactics.context import Context
from pbsym.tactics.conv import binder, rhs, substitution_law
from pbsym.tactics.law import law
from pbsym.tactics.laws import sum_bounds
from pbsym.tactics.polynomials import ONE, ZERO, Expansion, add_up
from pbsym.tactics.simp.elementary import constant_term, factorisation
from pbsym.terms import INT, Lambda, Num, Term, Var, is_subtype, ops
from pbsym.terms.operators import finite, summation
from pbsym.terms.traversal import replace

FARTHEST_END, HIGHEST_DEGREE = 3, 6


@law(summation(i, j, f).eq(summation(i, j + 1, f) - f(j + 1)), ordered_ends=i <= j + 1, finite=finite(f(j + 1)))
def one_more_last(context: Context, goal: Term) -> Theorem:
    shorter = substitution_law(summation(i, j + 1 - 1, f), j + 1 - 1, j)
    return kernel.arithmetic(goal, context.apply("sum_last", j=j + 1), shorter, *context.ground)


@law(summation(i, j, f).eq(summation(i - 1, j, f) - f(i - 1)), ordered_ends=i <= j + 1, finite=finite(f(i - 1)))
def one_more_first(context: Context, goal: Term) -> Theorem:
    shorter = substitution_law(summation(i - 1 + 1, j, f), i - 1 + 1, i)
    return kernel.arithmetic(goal, context.apply("sum_first", i=i - 1), shorter, *context.ground)


def reindex(context: Context, term: Term) -> Theorem | None:
    if term.op not in (ops.summation, ops.product) or not all(is_subtype(end.type, INT) for end in term.args[:2]):
        return None
    if term.op is ops.product:
        return (
            context.attempt("product_last", term, side=0)
            if 0 < constant_term(term.args[1]) <= FARTHEST_END and term.args[1].variables
            else None
        )
    for rewriter in (_exception, _closed_form, _aligned, _usual_ends):
        if found := rewriter(context, term):
            return found
    return None


def _exception(context: Context, term: Term) -> Theorem | None:
    """Split off the one term at which an equation about the index holds."""
    var, body = binder(term).var, binder(term).body
    for atom in atoms_of([body]):
        if atom.op is ops.ite and atom.args[0].op in (ops.eq, ops.ne) and var in atom.args[0].args:
            (place,) = [side for side in atom.args[0].args if side is not var] or [var]
            if var not in place.variables:
                usual = Lambda(var, replace(body, {atom: atom.args[2 if atom.args[0].op is ops.eq else 1]}))
                return context.attempt(sum_bounds.all_but_one(), term, side=0, g=usual, p=place)
    return None


def _closed_form(context: Context, term: Term) -> Theorem | None:
    for antidifference in _antidifferences(context, term):
        if found := context.attempt(sum_bounds.telescoping(), term, side=0, g=antidifference, deep=True):
            return found
    return None


def _antidifferences(context: Context, term: Term) -> Iterator[Term]:
    """G with G(k + 1) − G(k) the summand, for a power of k, 1/(k(k + 1)), or k⁰ or k¹ times a geometric term."""
    var, body = binder(term).var, binder(term).body
    degree = 1 if body is var else whole_exponent(body) if body.args and body.args[0] is var else None
    if degree is not None and 0 < degree <= HIGHEST_DEGREE:
        yield Lambda(var, _power_sum(var, degree))
    if body.op is ops.div and body.args[0] is ONE and len(factors := factorisation(body)[2]) == 2:
        for (low, _), (high, _) in permutations(factors):
            if Expansion(low.subs(var, var + 1) - high).term is ZERO:
                yield Lambda(var, -1 / (Expansion(high - low).term * low))
    linear = body.op is ops.mul and body.args[0] is var
    growth = body.args[1] if linear else body
    if (ratio := _ratio(context, growth, var)) is not None:
        yield Lambda(var, (var - ratio / (ratio - 1) if linear else ONE) * growth / (ratio - 1))


def _ratio(context: Context, growth: Term, var: Var) -> Term | None:
    """The r of a product of powers and exponentials that is rᵏ."""
    if growth.op is ops.mul:
        one, other = (_ratio(context, factor, var) for factor in growth.args)
        return None if one is None or other is None else one * other
    if growth.op is ops.power and var not in growth.args[0].variables and growth.args[1] is var:
        return growth.args[0]
    if growth.op is ops.exp and var not in (rate := Expansion(growth.args[0] / var).term).variables:
        return rhs(context.normal(ops.exp(rate)))
    return None


def _power_sum(var: Var, degree: int) -> Term:
    """0ᵈ + … + (k − 1)ᵈ, by the Bernoulli numbers."""
    numbers = [Fraction(1)]
    for m in range(1, degree + 1):
        numbers.append(-sum((comb(m + 1, r) * numbers[r] for r in range(m)), Fraction(0)) / (m + 1))
    return add_up(
        var ** (degree + 1 - r) * (comb(degree + 1, r) * numbers[r] / (degree + 1)) for r in range(degree + 1)
    )


def _aligned(context: Context, term: Term) -> Theorem | None:
    """Shift the index so that the earliest item in the summand is the k-th."""
    var, body = binder(term).var, binder(term).body
    places = [part.args[1] for part in body.walk() if part.op in (ops.call, ops.item) and var in part.args[1].variables]
    shifts = [part for part in body.walk() if part.op is ops.add and part.args[0] is var and not part.args[1].variables]
    if not places and shifts and var not in replace(body, {shifts[0]: ONE}).variables:
        places = shifts[:1]  # the index stands only as k + c
    offsets = [
        Expansion(place - var).term for place in places if is_subtype(place.type, INT) and place.variables == (var,)
    ]
    if not offsets or len(offsets) < len(places) or any(offset.variables for offset in offsets):
        return None
    least = min(map(constant_term, offsets))
    return context.attempt("sum_shift", term, side=0, d=-least) if least else None


def _usual_ends(context: Context, term: Term) -> Theorem | None:
    """⊢ a sum = one from 1 to an end without a constant term, plus or minus a term."""
    low, high = term.args[:2]
    if not high.variables:
        return None
    if low is -ONE:
        return context.attempt("sum_first", term, side=0)
    if isinstance(low, Num) and low.value != 1 and low.value <= FARTHEST_END:
        return context.attempt("sum_first" if low.value == 0 else one_more_first(), term, side=0)
    if low is ONE and 0 < abs(excess := constant_term(high)) <= FARTHEST_END:
        return context.attempt("sum_last" if excess > 0 else one_more_last(), term, side=0)
    return None
