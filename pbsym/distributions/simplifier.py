"""Closed forms for the automation: the divergence of two named distributions, and expectations under one."""

from functools import cache

from pbsym import kernel
from pbsym.distributions import table_integrals
from pbsym.distributions.densities import as_sum, numbered_ends, prove_rule
from pbsym.distributions.families import Bernoulli, family_of
from pbsym.distributions.family import Family, Member, x
from pbsym.distributions.linearity import combination, mean_of_sum, with_values
from pbsym.distributions.moments import is_distribution, options
from pbsym.distributions.pair import theorem_for
from pbsym.distributions.special import background
from pbsym.errors import InputError, Refusal
from pbsym.kernel import Theorem
from pbsym.proof.basic_steps import as_rule
from pbsym.tactics import Context
from pbsym.tactics.conv import binder, lhs, rewrite_body, rhs, trans
from pbsym.tactics.polynomials import ONE, ZERO, Expansion
from pbsym.tactics.rule import Rule
from pbsym.terms import REAL, Fn, Lambda, Term, Var, ops
from pbsym.terms.vocabulary import KL

t = table_integrals.t


def simplifier(context: Context, term: Term) -> Theorem | None:
    """⊢ a divergence or an expectation = its closed form, if the facts put the parameters in range."""
    sides = term.args[: 2 if term.op is KL else 1] if term.op in (KL, ops.integral) else ()
    if not sides or not all(family_of(side) or side.op is ops.dirac for side in sides):
        return None
    inner = context.given(*background())
    try:
        return _divergence(inner, *sides) if term.op is KL else _mean(inner, term)
    except (Refusal, InputError):
        return None


def facts(context: Context, term: Term) -> list[Theorem]:
    """Theorems that each named distribution in the term has mass 1, and where Γ is positive."""
    found = list(background()[:1]) if any(part.op in (ops.gamma, ops.digamma) for part in term.walk()) else []
    for part in term.walk():
        if (family := family_of(part)) and set(part.variables) <= set(term.variables):
            try:
                found.append(is_distribution(context, Member(family, part.args)))
            except Refusal:
                continue
    return found


def _divergence(context: Context, q: Term, p: Term) -> Theorem | None:
    if q.op is p.op is Bernoulli.definition and not all(
        context.check((side.args[0] > 0) & (side.args[0] < 1)) for side in (q, p)
    ):
        from pbsym.distributions.binary import bernoulli_kl

        return context.apply(as_rule(bernoulli_kl()), KL(q, p), side=0)
    if q.op is not p.op and q.type.parts[0] is not x.type:
        return None
    outcome, values, sizes = theorem_for(q, p, context)
    found = context.guarded(kernel.instantiate(outcome.derivation.theorem, values, sizes), "kl", deep=True)
    return found if lhs(found).key == KL(q, p).key else None


def _mean(context: Context, term: Term) -> Theorem | None:
    measure, point = term.args[0], context.fresh(Var("?point"), term)
    family = family_of(measure)
    if family is None:
        return kernel.conjuncts(context.apply("point_mass", x=measure.args[0], phi=binder(term)))[0]
    if family.support.point is not x:
        return None
    member, body = Member(family, measure.args), binder(term)(point)
    if ends := numbered_ends(Member.general(family)):
        rule = _two_values(family)
        return context.apply(rule, term, side=0) if len(ends) == 2 else None
    parts = Expansion(body).collected(lambda atom: point in atom.variables)
    pieces = [(weight, _moment(context, member, Lambda(point, part))) for weight, part in parts if part is not ONE]
    if any(rhs(moment) is ops.INFINITY for _, moment in pieces):
        return None
    constant = next((weight for weight, part in parts if part is ONE), None if pieces else ZERO)
    split = mean_of_sum(context.given(is_distribution(context, member)), measure, point, pieces, constant)
    same = context.given(bound=point).prove(body.eq(binder(lhs(split))(point)))
    return with_values(trans(rewrite_body(term, point, same), split), pieces)


def _moment(context: Context, member: Member, statistic: Lambda) -> Theorem:
    mean, body = ops.integral(member.term, statistic), statistic.body
    if body.op is ops.exp and [*(parts := combination(body.args[0], statistic.var))] == [statistic.var]:
        values = {var.name: value for var, value in {**member.values, t: parts[statistic.var]}.items()}
        return context.apply(_generating_function(member.family), deep=True, **values)
    for option in options(member, statistic(x)):
        if found := context.attempt(option.rule, mean, side=0, deep=True):
            return found
    raise Refusal(member.family.name, "a stated moment", f"it states no mean of {body}")


@cache
def _generating_function(family: Family) -> Rule:
    member, slope = Member.general(family), combination(family.log_density, x, expand=True).get(x)
    is_exponential = slope is not None and member.low is not None and family.support.base is not ops.COUNTING
    claims = [*family.conditions, *([t + slope < 0] if is_exponential and slope else [])]
    return prove_rule(
        "the generating function",
        claims,
        lambda context: table_integrals.tilted_mean(context, member, ops.exp(t * x), {x: t}),
    )


@cache
def _two_values(family: Family) -> Rule:
    """The mean of any real function, under a family on 0 and 1."""
    member, function = Member.general(family), Var("f", Fn(REAL, REAL))

    def prove(context: Context) -> Theorem:
        ends = member.low or ONE, member.high or ONE
        total = as_sum(context, member, function(x), *ends)
        value = ops.add(*(family.weight(end).args[1] * function(end) for end in ends))
        return trans(total, context.prove(rhs(total).eq(value)))

    return prove_rule("a mean of two values", family.domain, prove)
