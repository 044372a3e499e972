"""Moments that are integrals over part of the line: of a flat density, of one with a kink, and of |x − c|."""

from functools import cache

from pbsym import kernel
from pbsym.distributions.densities import almost_surely, by_integral, expectation, prove_rule, within
from pbsym.distributions.family import Member, c, x
from pbsym.distributions.linearity import Piece, combination, mean_of_sum, with_values
from pbsym.kernel import Theorem
from pbsym.tactics import Context
from pbsym.tactics.binders import congruence
from pbsym.tactics.conv import binder, lhs, rhs, trans
from pbsym.tactics.polynomials import ONE, ZERO, Expansion
from pbsym.tactics.rule import Rule
from pbsym.terms import Lambda, Term, Var, as_term, between, ops
from pbsym.terms.operators import derivative, exp, log

v = Var("v'")


def kink_of(member: Member) -> Term | None:
    """m, if the log density holds |x − m|."""
    parts = combination(member(member.family.log_density), x)
    inside = next((part.args[0] for part in parts if part.op is ops.absolute), None)
    return inside and (ZERO if inside is x else inside.args[1])


def by_antiderivative(context: Context, member: Member, statistic: Term, value: Term) -> Theorem:
    """⊢ a mean under a flat density. The stated value, as a function of the upper end, gives the antiderivative."""
    low, high = member.low or ZERO, member.high or ZERO
    antiderivative = Expansion(value * (high - low)).term.subs(high, x)
    return _flat(context, member, statistic, statistic, antiderivative, low)


def _flat(
    context: Context, member: Member, statistic: Term, integrand: Term, antiderivative: Term, low: Term
) -> Theorem:
    inside = between(low, x, member.high)
    inner = context.given(inside, bound=x)
    slope = inner.normal(derivative(Lambda(x, integrand), x))
    claims = [
        inner.prove(derivative(Lambda(x, antiderivative), x).eq(integrand), member.family.name, "an antiderivative"),
        kernel.arithmetic(ops.finite(lhs(slope)), slope, inner.prove(ops.finite(rhs(slope)))),
    ]
    premises = [kernel.generalise(x, kernel.discharge(inside, claim)) for claim in claims]
    functions = {"phi": Lambda(x, antiderivative), "psi": Lambda(x, integrand)}
    known = context.apply("fundamental_theorem", None, *premises, x=low, y=member.high, **functions)
    return by_integral(context, member, statistic, exp(member(member.family.log_density)), known)


def _ramp(context: Context, member: Member, side: int, start: Term, degree: int) -> Theorem:
    """The mean of |x − start|^degree over one side of `start`."""
    distance = as_term(side) * (x - start)
    statistic = ops.ite(distance > 0, distance**degree, 0)
    logarithm = rhs(context.given(distance > 0, bound=x).normal(member(member.family.log_density)))
    parts = {part: weight for weight, part in Expansion(logarithm).collected(lambda atom: x in atom.variables)}
    if x not in logarithm.variables:
        return _flat(context, member, statistic, x - start, (x - start) ** 2 / 2, start)
    if x**2 in parts:
        centre = Expansion(-parts.get(x, ZERO) / (2 * parts[x**2])).term
        scale = rhs(context.normal(exp(log(-parts[x**2]) / 2)))
        master = context.apply("gaussian_tail", x=scale * (start - centre))
        factor = exp(logarithm.subs(x, centre)) / scale
    else:
        centre, scale, factor = start, as_term(side), exp(logarithm.subs(x, start))
        master = context.apply("gamma_integral", a=degree + 1, b=Expansion(parts[x] * -side).term, c=1)
    moved = context.apply("linear_substitution", phi=binder(lhs(master)), s=scale, x=centre)
    known = trans(moved, kernel.replace(v / abs(scale), {v: master}))
    found = by_integral(context, member, statistic, factor, known)
    return trans(found, context.normal(rhs(found)))


@cache
def _ramp_at_kink(member: Member, side: int, degree: int) -> Rule:
    claims = [member(claim) for claim in member.family.conditions]
    return prove_rule(
        "a half-line", claims, lambda context: _ramp(context, member, side, kink_of(member) or ZERO, degree)
    )


def by_half_lines(context: Context, member: Member, statistic: Term) -> Theorem:
    """⊢ a mean under a density with a kink, of a statistic that is at most quadratic on either side of it."""
    kink, pieces = kink_of(member) or ZERO, []
    for side in (1, -1):
        polynomial = rhs(context.given(v > 0, bound=v).normal(statistic.subs(x, kink + side * v)))
        for weight, part in Expansion(polynomial).collected(lambda atom: atom is v):
            pieces.append((weight, context.apply(_ramp_at_kink(member, side, [ONE, v, v**2].index(part)))))
    off_kink = almost_surely(context, member, x.ne(kink), context.apply("countable_null", x=kink))
    return _combined(context, member, statistic, pieces, None, off_kink)


def distance_beyond(context: Context, member: Member, side: int, mean: Theorem) -> Theorem:
    """E|x − c|, from the mean and the part of the distribution on one side of c."""
    pieces = [(as_term(-side), mean), (as_term(2), _ramp(context, member, side, c, 1))]
    return _combined(context, member, abs(x - c), pieces, c * side)


def _combined(
    context: Context, member: Member, statistic: Term, pieces: list[Piece], constant: Term | None, *almost: Theorem
) -> Theorem:
    split = mean_of_sum(context, member.term, x, pieces, constant)
    scope = within(context, member, *almost)
    same = scope.context.prove(statistic.eq(binder(lhs(split))(x)))
    return with_values(trans(congruence(context, expectation(member, statistic), scope, same), split), pieces)
