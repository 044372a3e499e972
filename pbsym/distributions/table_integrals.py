"""Moments of a density that is a multiple of a master integrand: by a shift of its parameters, or a derivative."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from pbsym import kernel
from pbsym.distributions.densities import by_integral, expectation, prove_rule, within
from pbsym.distributions.derived_integrals import double_exponential, power_tail
from pbsym.distributions.family import Member, x
from pbsym.distributions.linearity import Combination, add_combinations, combination
from pbsym.distributions.special import equal_products
from pbsym.errors import Refusal
from pbsym.kernel import Theorem
from pbsym.tactics import Context
from pbsym.tactics.conv import binder, lhs, rewrite_right, rhs, trans
from pbsym.tactics.matching import match
from pbsym.tactics.polynomials import ONE, ZERO, Expansion
from pbsym.tactics.rule import Rule
from pbsym.tactics.simp.elementary import as_exponential
from pbsym.tactics.simp.special import digamma_slope
from pbsym.terms import Lambda, Term, Var, as_term, between, ops, substitute
from pbsym.terms.operators import INFINITY, derivative, exp, log

t = Var("t'")  # no family has a parameter of this name
_CENTRE, _WIDTH = Var("?centre"), Var("?width")
_BELL = log(1 + (x - _CENTRE) ** 2 / _WIDTH)


def exponent_of(statistic: Term) -> Term | None:
    """k, if the statistic is x^k."""
    if statistic is x or statistic is 1 / x:
        return as_term(1 if statistic is x else -1)
    if statistic.op is ops.power and statistic.args[0] is x and x not in statistic.args[1].variables:
        return statistic.args[1]
    return None


def rate_of(statistic: Term) -> Term | None:
    """k, if the statistic is exp(k x)."""
    inner = statistic.args[0] if statistic.op is ops.exp else statistic
    is_linear = inner is not statistic and inner.op is ops.mul and inner.args[1] is x
    return inner.args[0] if is_linear and x not in inner.args[0].variables else None


def _master(context: Context, member: Member, parts: Combination, diverges: bool) -> Theorem:
    """The master integral whose integrand is the exponential of these parts. It takes from them what it uses."""

    def take(statistic: Term, plus: int = 0, sign: int = 1) -> Term:
        return Expansion(parts.pop(statistic, ZERO) * sign + plus).term

    low, high, suffix = member.low, member.high, "_diverges" if diverges else ""
    if member.family.support.base is ops.COUNTING:
        ratio = exp(take(x))
        if high is not None:
            take(log(ops.binomial(high, x)))
            return context.apply("binomial_series", n=high, x=ratio)
        if parts.pop(log(ops.factorial(x)), None):
            return context.apply("exponential_series", x=ratio)
        return context.apply("geometric_series", n=low, x=ratio)
    if low is None and high is None:
        if wave := next((part for part in parts if rate_of(part)), None):
            return context.apply(double_exponential(), a=take(x), b=take(wave, sign=-1), c=rate_of(wave))
        for part in parts:
            if (found := match(_BELL, part, [_CENTRE, _WIDTH], {})) and substitute(_BELL, found) is part:
                return context.apply("student_integral", a=take(part, sign=-1), x=found[_CENTRE], b=found[_WIDTH])
        return context.apply("gaussian_integral", a=take(x**2, sign=-1), b=take(x))
    if low is not None and high is not None:
        shapes = {"a": take(log(x if low is ZERO else x - low), 1), "b": take(log(high - x), 1)}
        return context.apply("beta_integral" + suffix, x=low, y=high, **shapes)
    if low is None:
        raise Refusal(member.family.name, "a master integral", "this density is not supported: none ends at −∞ alone")
    if low is not ZERO:
        return context.apply(power_tail(), a=take(log(x), -1, -1), x=low)
    if log(x) ** 2 in parts:
        bell = context.apply("gaussian_integral", a=take(log(x) ** 2, sign=-1), b=take(log(x), 1))
        return trans(context.apply("logarithmic_substitution", phi=binder(lhs(bell))), bell)
    power = next((statistic for statistic in parts if exponent_of(statistic)), x)
    return context.apply("gamma_integral" + suffix, a=take(log(x), 1), b=take(power, sign=-1), c=exponent_of(power))


def tilted_mean(
    context: Context, member: Member, statistic: Term, tilt: Mapping[Term, Term], diverges: bool = False
) -> Theorem:
    """⊢ E[statistic] = exp(...), or ∞, for a statistic that is the exponential of the combination `tilt`."""
    parts = add_combinations(combination(member(member.family.log_density), x, expand=True), tilt)
    constant = parts.pop(ONE, ZERO)
    try:
        known = _master(context, member, parts, diverges)
    except Refusal:
        if not parts:  # otherwise it was tried on a part of the density, and its complaint is beside the point
            raise
    if parts:
        cause = (
            f"this density is not supported: no master integral on its support has {next(iter(parts))} in its exponent"
        )
        raise Refusal(member.family.name, "a master integral", cause)
    found = by_integral(context, member, statistic, exp(constant), known)
    if diverges:
        return kernel.arithmetic(lhs(found).eq(INFINITY), found, context.prove(exp(constant) > 0))
    joined = as_exponential(context, rhs(found))
    return trans(found, joined, kernel.replace(exp(t), {t: context.normal(rhs(joined).args[0])}))


def by_shift(context: Context, member: Member, statistic: Term, value: Term) -> Theorem:
    """The total mass, or the mean of a power or an exponential of x."""
    shifts = ((log(x), exponent_of(statistic)), (x, rate_of(statistic)))
    tilt = {part: shift for part, shift in shifts if shift}
    found = tilted_mean(context, member, statistic, tilt, value is INFINITY)
    if value is INFINITY:
        return found
    return trans(found, equal_products(context, rhs(found), value))


@cache
def _generating(member: Member, statistic: Term, claims: tuple[Term, ...]) -> tuple[int, Rule]:
    """The moment generating function, between 0 and whichever of ±1 keeps the master integral finite."""

    def towards(end: int) -> tuple[int, Rule]:
        def prove(context: Context) -> Theorem:
            return tilted_mean(context, member, exp(t * statistic), {statistic: t})

        return end, prove_rule("the generating function", [*claims, between(0, t / end, 1)], prove)

    try:
        return towards(1)
    except Refusal:
        return towards(-1)


def by_derivative(
    context: Context, member: Member, statistic: Term, squared: bool, claims: tuple[Term, ...]
) -> Theorem:
    """⊢ E[statistic] or E[statistic²] = what the derivatives of the cumulant function give."""
    end, rule = _generating(member, statistic, claims)
    near = between(0, t / end, 1)
    inner = context.given(near, bound=t)
    generating = inner.apply(rule)
    cumulant = Lambda(t, rhs(generating).args[0])
    scope = within(context, member)
    premises = [
        kernel.generalise(t, kernel.discharge(near, generating)),
        scope.close(scope.context.prove(ops.finite(statistic))),
    ]
    values: dict[str, Any] = {"P": member.term, "f": Lambda(x, statistic), "phi": cumulant, "s": end}
    if not squared:
        slope, exists = _slope(context, cumulant, ZERO)
        return trans(context.apply("first_moment", None, *premises, exists, **values), slope)
    slope = inner.normal(derivative(cumulant, t))
    finite = kernel.conjoin(inner.prove(ops.finite(rhs(slope))), slope)
    curvature, exists = _slope(context, Lambda(t, rhs(slope)), ZERO)
    premises += [kernel.generalise(t, kernel.discharge(near, finite)), exists]
    found = context.apply("second_moment", None, *premises, psi=Lambda(t, rhs(slope)), **values)
    return trans(kernel.reflexivity(expectation(member, statistic**2)), rewrite_right(found, curvature))


def _slope(context: Context, function: Lambda, point: Term) -> tuple[Theorem, Theorem]:
    """The value of a derivative, and that it exists."""

    def existing(context: Context, value: Theorem) -> Theorem:
        return kernel.arithmetic(ops.finite(lhs(value)), value, context.prove(ops.finite(rhs(value))))

    digammas = [part for part in function.body.walk() if part.op is ops.digamma and function.var in part.variables]
    slopes = [digamma_slope(context, Lambda(function.var, part), point) for part in digammas]
    inner = context.given(*(existing(context, slope) for slope in slopes)) if slopes else context
    value = inner.normal(derivative(function, point))
    return value, existing(inner, value)
