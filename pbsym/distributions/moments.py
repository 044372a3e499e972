"""The proof of each moment that a family states, and of its total mass."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from pbsym import kernel
from pbsym.distributions import piecewise_moments, table_integrals
from pbsym.distributions.densities import as_sum, expectation, for_member, numbered_ends, prove_rule
from pbsym.distributions.families import Categorical, MultivariateNormal
from pbsym.distributions.family import Case, Family, Member, c, x
from pbsym.errors import Refusal
from pbsym.kernel import Theorem
from pbsym.tactics import Context
from pbsym.tactics.binders import congruence, enter
from pbsym.tactics.conv import rhs, trans
from pbsym.tactics.matching import match
from pbsym.tactics.polynomials import ONE, ZERO
from pbsym.tactics.rule import Rule
from pbsym.terms import Term, Var, ops, substitute


@dataclass(frozen=True)
class Option:
    """One case of a stated moment, for a member of the family."""

    member: Member
    statistic: Term
    when: tuple[Term, ...]
    stated: Term
    case: Case

    @property
    def rule(self) -> Rule:
        return moment_rule(self.member.family, self.stated, self.case)

    def proved(self, context: Context) -> Theorem:
        return context.apply(self.rule, expectation(self.member, self.statistic), side=0, deep=True)


def options(member: Member, statistic: Term) -> Iterator[Option]:
    """The stated cases that are about this statistic. One that fixes a parameter needs the member to fix it."""
    for stated in member.family.moments:
        pattern = member(stated.subs(c, _ANY))
        found = match(pattern, statistic, [_ANY], {})
        if found is None or substitute(pattern, found).key != statistic.key:
            continue
        for case in member.family.cases(stated):
            if all(member.values[var].key == value.key for var, value in fixed_by(case).items()):
                when = [substitute(member(claim.subs(c, _ANY)), found) for claim in case.when if claim.op is not ops.eq]
                yield Option(member, statistic, tuple(when), stated, case)


_ANY = Var("?c")


def fixed_by(case: Case) -> dict[Var, Term]:
    return {claim.args[0]: claim.args[1] for claim in case.when if claim.op is ops.eq}


def is_distribution(context: Context, member: Member) -> Theorem:
    if member.family.support.point is not x:
        from pbsym.distributions import dirichlet, gaussians

        is_gaussian = member.family is MultivariateNormal
        return for_member(context, (gaussians if is_gaussian else dirichlet).total_mass(), member)
    return for_member(context, _mass_rule(member.family), member)


@cache
def _mass_rule(family: Family) -> Rule:
    def prove(context: Context) -> Theorem:
        member = Member.general(family)
        total = _moment(context, member, ONE, ONE, tuple(family.conditions))
        return context.apply("total_mass", None, total, mu=member.term)

    return prove_rule(f"the total mass of {family.name}", family.conditions, prove, *family.parameters)


@cache
def moment_rule(family: Family, statistic: Term, case: Case) -> Rule:
    fixed = fixed_by(case)
    member = Member(family, tuple(fixed.get(var, var) for var in family.parameters))
    claims = tuple(member(claim) for claim in (*family.conditions, *case.when) if claim.op is not ops.eq)

    def prove(context: Context) -> Theorem:
        return _moment(context, member, statistic, member(case.value), claims)

    return prove_rule(f"the mean of {statistic} under {family.name}", claims, prove)


def _moment(context: Context, member: Member, statistic: Term, value: Term, claims: tuple[Term, ...]) -> Theorem:
    try:
        return _by_form(context, member, statistic, value, claims)
    except Refusal as refusal:
        claim = "its density integrates to 1" if statistic is ONE else f"the mean of {statistic} is {value}"
        raise Refusal(member.family.name, claim, refusal.detail) from None


def _by_form(context: Context, member: Member, statistic: Term, value: Term, claims: tuple[Term, ...]) -> Theorem:
    def finished(context: Context, found: Theorem) -> Theorem:
        return trans(found, context.prove(rhs(found).eq(value)))

    kink, ends = piecewise_moments.kink_of(member), numbered_ends(member)
    if member.family is Categorical:
        total = as_sum(context, member, statistic, ONE, member.high or ONE)
        scope = enter(context, rhs(total))
        listed = scope.context.prove(scope.body.eq(member.arguments[0][scope.var]))
        return finished(context, trans(total, congruence(context, rhs(total), scope, listed)))
    if ends is not None:
        return finished(context, as_sum(context, member, statistic, member.low or ZERO, member.high or ZERO))
    if statistic is abs(x - c):
        context = context.given(is_distribution(context, member))
        mean = next(options(member, x)).proved(context)
        if kink is None:
            return finished(context, piecewise_moments.distance_beyond(context, member, 1, mean))
        sides = [(side, context.given(claim), claim) for side, claim in ((1, c >= kink), (-1, c <= kink))]
        found = [
            kernel.discharge(claim, finished(inner, piecewise_moments.distance_beyond(inner, member, side, mean)))
            for side, inner, claim in sides
        ]
        return _either(*found)
    if kink is not None:
        return finished(context, piecewise_moments.by_half_lines(context, member, statistic))
    if _is_flat(context, member, statistic):
        return finished(context, piecewise_moments.by_antiderivative(context, member, statistic, value))
    is_positive = member.family.support.base is not ops.COUNTING and member.low and context.check(member.low >= 0)
    if statistic is ONE or table_integrals.rate_of(statistic) or is_positive and table_integrals.exponent_of(statistic):
        return table_integrals.by_shift(context, member, statistic, value)
    context = context.given(is_distribution(context, member))
    squared = statistic.op is ops.power and getattr(statistic.args[1], "value", None) == 2
    root = statistic.args[0] if squared else statistic
    return finished(context, table_integrals.by_derivative(context, member, root, squared, claims))


_SOURCES = {
    "gaussian_tail": "the Gaussian integral beyond a point", "gaussian_integral": "the Gaussian integral",
    "gamma_integral": "Euler's Gamma integral", "beta_integral": "Euler's Beta integral",
    "beta_integral_diverges": "Euler's Beta integral", "student_integral": "Euler's Beta integral",
    "fundamental_theorem": "the fundamental theorem of calculus", "binomial_series": "the binomial theorem",
    "exponential_series": "the exponential series", "geometric_series": "the geometric series",
}  # fmt: skip


def source_of(moment: Theorem) -> str:
    """The words that lead to a moment in a derivation, read off the axioms that it rests on."""
    master = next((words for name, words in _SOURCES.items() if name in moment.axioms), "summing over the support")
    is_differentiated = {"first_moment", "second_moment"} & moment.axioms
    return f"By {master}, differentiated in a parameter," if is_differentiated else f"By {master},"


def _either(one: Theorem, other: Theorem) -> Theorem:
    """From two implications whose conditions cover everything."""
    return kernel.arithmetic(rhs(one), one, other)


def _is_flat(context: Context, member: Member, statistic: Term) -> bool:
    if x in member.family.log_density.variables or member.low is None or not isinstance(member.high, Var):
        return False
    return all(context.check(ops.finite(statistic.subs(x, end))) for end in (member.low, member.high))
