"""From a family's density to integrals against its base measure. Each fact is proved once for a family."""

from collections.abc import Callable, Sequence
from functools import cache

from pbsym import kernel
from pbsym.distributions.family import Family, Member
from pbsym.distributions.special import equal_products, setting
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.measures import is_weight
from pbsym.tactics import Context
from pbsym.tactics.arithmetic import follows
from pbsym.tactics.binders import Scope, congruence
from pbsym.tactics.conv import (
    binder,
    discharge_all,
    eq_mpr,
    lhs,
    restate,
    rewrite,
    rewrite_body,
    rewrite_right,
    rewrite_theorem,
    rhs,
    substitution_law,
    trans,
)
from pbsym.tactics.index import named_rule
from pbsym.tactics.rule import Rule
from pbsym.terms import Lambda, Term, Var, if_then, ops


def prove_rule(name: str, claims: Sequence[Term], prove: Callable[[Context], Theorem], *variables: Var) -> Rule:
    """The rule that `prove` finds under the claims."""
    theorem = discharge_all(claims, prove(setting(claims)))
    free = dict.fromkeys([*variables, *theorem.conclusion.variables])
    return Rule(name, theorem, [*free], ["the range of the parameters"] * len(claims))


def for_member(context: Context, rule: Rule, member: Member) -> Theorem:
    values = {var.name: value for var, value in member.values.items()}
    found: Theorem = context.remember((rule, member.arguments), lambda: context.apply(rule, deep=True, **values))
    return found


@cache
def _weight_rule(family: Family) -> Rule:
    claim = is_weight(family.weight, family.support.point)

    def prove(context: Context) -> Theorem:
        point, value = family.support.point, family.weight.body
        if family.mass is None:
            positive = _positive(context, family)
        else:
            inner = context.given(family.support.holds, bound=point)
            sign = inner.prove(ops.finite(family.mass) & (family.mass >= 0), family.name, "a finite, nonnegative mass")
            positive = kernel.discharge(family.support.holds, sign)
        finite, nonnegative = (
            kernel.generalise(point, kernel.arithmetic(goal, positive)) for goal in (ops.finite(value), value >= 0)
        )
        return restate(kernel.conjoin(_measurable(context, family), kernel.conjoin(finite, nonnegative)), claim)

    return prove_rule(f"the density of {family.name}", family.domain, prove, *family.parameters)


def _measurable(context: Context, family: Family) -> Theorem:
    goal, point, value = ops.measurable(family.weight), family.support.point, family.weight.body
    if family.support.base is not ops.COUNTING:
        return context.prove(goal, family.name, "a measurable density")
    whole = [
        substitution_law(ops.is_integer(point), point, end) for end in (family.support.low,) if isinstance(end, Var)
    ]
    whole += [kernel.arithmetic(ops.is_integer(family.support.low))] if whole else []
    same = kernel.arithmetic(value.eq(ops.ite(ops.is_integer(point), value, 0)), *whole)
    return eq_mpr(rewrite_body(goal, point, same), context.apply("measurable_on_integers", phi=family.weight))


def _positive(context: Context, family: Family) -> Theorem:
    """⊢ on the support, the log density is finite, and its exponential finite and positive."""
    holds, logarithm = family.support.holds, family.log_density
    inner = context.given(holds, bound=family.support.point)
    finite = inner.prove(ops.finite(logarithm), family.name, "a finite log density")
    inner = inner.given(finite, bound=family.support.point)
    value = ops.exp(logarithm)
    sign = inner.apply("exp_positive", x=logarithm)
    real = inner.guarded(kernel.instantiate(_REAL_EXPONENTIAL(), {_Y: logarithm}), family.name)
    return kernel.discharge(
        holds, kernel.arithmetic(ops.finite(logarithm) & ops.finite(value) & (value > 0), finite, sign, real)
    )


_Y = Var("y")
_REAL_EXPONENTIAL = cache(lambda: kernel.arithmetic(ops.finite(ops.exp(_Y))))


@cache
def _support_rule(family: Family) -> Rule:
    def prove(context: Context) -> Theorem:
        holds, point, value = family.support.holds, family.support.point, ops.exp(family.log_density)
        facts = [_positive(context, family)]
        if family.mass is not None:
            facts.append(_mass_is_density(context, family, family.mass.eq(value)))
        claim = facts[0].conclusion.args[1] & family.weight.body.eq(value)
        return kernel.generalise(point, kernel.arithmetic(if_then(holds, claim), *facts))

    return prove_rule(f"the log density of {family.name}", family.conditions, prove, *family.parameters)


def _mass_is_density(context: Context, family: Family, claim: Term) -> Theorem:
    support, ends = family.support, numbered_ends(Member.general(family))
    if ends is None:
        inner = context.given(support.holds, bound=support.point)
        return kernel.discharge(support.holds, inner.prove(claim, family.name, "the mass is the density"))
    facts = []
    for value in ends:
        at = kernel.assume(support.point.eq(value))
        there = rewrite(claim, at)
        facts.append(kernel.discharge(at.conclusion, eq_mpr(there, context.prove(rhs(there), family.name))))
        gap = named_rule("integer_gap").at(i=value, j=support.point)
        facts.append(discharge_all(gap.hypotheses, gap))
    return kernel.arithmetic(if_then(support.holds, claim), *facts)


def numbered_ends(member: Member) -> range | None:
    """The support, if it is a few integers."""
    ends = [getattr(end, "value", None) for end in (member.low, member.high)]
    if member.family.support.base is not ops.COUNTING or ends[0] is None or ends[1] is None or ends[1] - ends[0] > 10:
        return None
    return range(int(ends[0]), int(ends[1]) + 1)


def is_density(context: Context, member: Member) -> Theorem:
    """⊢ the density is measurable, finite and nonnegative."""
    return for_member(context, _weight_rule(member.family), member)


def on_support(context: Context, member: Member, point: Term) -> Theorem:
    """⊢ on the support, the density is the exponential of the log density, which is finite."""
    return kernel.specialise(for_member(context, _support_rule(member.family), member), point)


def weight_of(member: Member) -> Lambda:
    return binder(rhs(kernel.unfold(member.term)))


def base_of(member: Member) -> Term:
    return rhs(kernel.unfold(member.term)).args[0]


def point_of(member: Member) -> Var:
    return weight_of(member).var


def almost_surely(context: Context, member: Member, claim: Term, *negligible: Theorem) -> Theorem:
    """⊢ the claim holds almost everywhere, if it follows from a positive density and from `negligible`, which hold
    almost everywhere for the base measure."""
    point, base, weight = point_of(member), base_of(member), weight_of(member)
    same = context.apply(
        "weighted_null_sets", None, is_density(context, member), mu=base, g=weight, A=Lambda(point, claim)
    )
    facts = [kernel.assume(binder(fact.conclusion)(point)) for fact in negligible]
    scope = Scope(context, point, claim, base, negligible)
    proof = eq_mpr(same, scope.close(kernel.arithmetic(if_then(weight.body > 0, claim), *facts)))
    return fold_definitions(proof, member)


def fold_definitions(theorem: Theorem, *members: Member) -> Theorem:
    return rewrite_theorem(theorem, *(kernel.symmetry(kernel.unfold(member.term)) for member in members))


def support_of(member: Member) -> Term:
    """The claim that the member's point is in the support."""
    return member(member.family.support.holds, point_of(member))


def within(context: Context, member: Member, *almost: Theorem) -> Scope:
    """The scope under an expectation, where the point is in the support."""
    point, holds = point_of(member), support_of(member)
    inside = context.remember(("support", member.term), lambda: almost_surely(context, member, holds))
    claims = [binder(fact.conclusion)(point) for fact in almost]
    return Scope(context.given(holds, *claims, bound=point), point, holds, member.term, (inside, *almost))


def expectation(member: Member, statistic: Term) -> Term:
    return ops.integral(member.term, Lambda(point_of(member), statistic))


def against_base(context: Context, member: Member, statistic: Term) -> Theorem:
    """⊢ E[statistic] = the integral of statistic · density."""
    opened = rewrite(expectation(member, statistic), kernel.unfold(member.term))
    measurable, rest = kernel.conjuncts(is_density(context, member))
    return trans(opened, context.apply("weighted_integral", rhs(opened), measurable, *kernel.conjuncts(rest), side=0))


def by_integral(
    context: Context,
    member: Member,
    statistic: Term,
    factor: Term,
    known: Theorem,
    equal: Callable[[Context, Term, Term], Theorem] = equal_products,
) -> Theorem:
    """⊢ E[statistic] = factor · value, where statistic · density is that multiple of a known integrand."""
    point, base, holds = point_of(member), base_of(member), support_of(member)
    integrand = binder(lhs(known))(point)
    region, formula = integrand.args[:2] if integrand.op is ops.ite else (ops.TRUE, integrand)
    whole = (at_integers(),) if base is ops.COUNTING else ()
    outer = context.given(*(binder(fact.conclusion)(point) for fact in whole), bound=point)
    inner = outer.given(region, bound=point)
    inside = inner.prove(holds, member.family.name, "the support of a master integral")
    density = ops.exp(member(member.family.log_density, point))
    same = equal(inner.given(inside, bound=point), statistic * density, factor * formula)
    vanishing = if_then(holds & ~region, statistic.eq(0))
    outside = follows(vanishing) or outer.prove(vanishing, member.family.name, "the whole support")
    opened = against_base(context, member, statistic)
    body = binder(rhs(opened))(point)
    premises = [kernel.discharge(region, kernel.conjoin(inside, same)), outside, on_support(context, member, point)]
    pointwise = kernel.arithmetic(body.eq(factor * integrand), *premises, context.prove(ops.finite(factor)))
    step = congruence(context, rhs(opened), Scope(outer, point, body, base, whole), pointwise)
    scaled = context.apply(
        "integral_scale", None, _nonzero(context, lhs(known), factor), mu=base, x=factor, f=binder(lhs(known))
    )
    return rewrite_right(trans(opened, step, scaled), known)


def _nonzero(context: Context, total: Term, factor: Term) -> Theorem:
    return kernel.arithmetic(ops.finite(total) | factor.ne(0), context.prove(factor > 0))


@cache
def at_integers() -> Theorem:
    point = Var("x")
    same = named_rule("counting_null_sets").at(A=Lambda(point, ops.is_integer(point)))
    return eq_mpr(same, kernel.generalise(point, kernel.arithmetic(if_then(*[ops.is_integer(point)] * 2))))


def as_sum(context: Context, member: Member, statistic: Term, low: Term, high: Term) -> Theorem:
    """⊢ E[statistic] = a sum from low to high, outside which there is no mass."""
    opened, point = against_base(context, member, statistic), point_of(member)
    function, weight = binder(rhs(opened)), weight_of(member).body
    outside = [ops.is_integer(point), (point < low) | (point > high)]
    empty = context.given(*outside, bound=point).prove(weight.eq(0), member.family.name, "no mass outside the sum")
    zero = kernel.generalise(point, discharge_all(outside, kernel.arithmetic(function(point).eq(0), empty)))
    return trans(opened, context.apply("counting_sum", None, zero, phi=function, i=low, j=high))
