"""The normal distribution in any dimension: the mean of a quadratic form, and so the divergence."""

from functools import cache

from pbsym import kernel
from pbsym.distributions.densities import by_integral, expectation, for_member, prove_rule, within
from pbsym.distributions.families import MultivariateNormal, covariance, mean, point
from pbsym.distributions.family import Member
from pbsym.distributions.linearity import combination, mean_of_sum, with_values
from pbsym.distributions.proof_writer import DivergenceProof, ProofWriter
from pbsym.distributions.ratio import log_density, mean_log_ratio
from pbsym.distributions.special import equal_products, setting
from pbsym.kernel import Theorem
from pbsym.tactics import Context
from pbsym.tactics.binders import congruence
from pbsym.tactics.conv import binder, lhs, rewrite, rewrite_body, rewrite_right, rhs, trans
from pbsym.tactics.polynomials import ONE, ZERO
from pbsym.tactics.rule import Rule
from pbsym.tactics.simp.elementary import identity
from pbsym.terms import Term, Var, ops
from pbsym.terms.operators import det, exp, inverse, log, trace
from pbsym.terms.vocabulary import dimension, dot

a, centre, form = Var("a"), Var("c", mean.type), Var("B", covariance.type)
Q, P = (Member(MultivariateNormal, (Var(f"mu_{n}", mean.type), Var(f"Sigma_{n}", covariance.type))) for n in (1, 2))


def quadratic(vector: Term, matrix: Term) -> Term:
    return dot(vector, matrix @ vector)


@cache
def _quadratic_rule() -> Rule:
    """E[a + (x − c)ᵀB(x − c)] = a + (μ − c)ᵀB(μ − c) + tr(BΣ)."""

    def prove(context: Context) -> Theorem:
        known = context.apply("multivariate_gaussian_integral", m=mean, Sigma=covariance, a=a, c=centre, B=form)
        factor = exp(combination(MultivariateNormal.log_density, point)[ONE])

        def equal(inner: Context, one: Term, other: Term) -> Theorem:
            split = rewrite(one, equal_products(inner, one.args[1], factor * other.args[1].args[1]))
            return trans(split, identity(inner, rhs(split), other))

        statistic = a + quadratic(point - centre, form)
        found = by_integral(context, Member.general(MultivariateNormal), statistic, factor, known, equal)
        value, volume = rhs(known).args
        whole = equal_products(context, factor * volume, ONE)
        found = rewrite_right(trans(found, identity(context, rhs(found), value * lhs(whole))), whole)
        return trans(found, identity(context, rhs(found), value))

    return prove_rule("the mean of a quadratic", MultivariateNormal.conditions, prove)


def _mean_of(context: Context, member: Member, statistic: Term, value: Term, **values: Term) -> Theorem:
    found = context.apply(_quadratic_rule(), mu=member.arguments[0], Sigma=member.arguments[1], **values)
    same = rewrite_body(expectation(member, statistic), point, context.prove(statistic.eq(binder(lhs(found))(point))))
    return trans(same, found, context.prove(rhs(found).eq(value)))


@cache
def total_mass() -> Rule:
    def prove(context: Context) -> Theorem:
        member = Member.general(MultivariateNormal)
        total = _mean_of(context, member, ONE, ONE, a=ONE, c=mean, B=ops.zeros("d", "d"))
        return context.apply("total_mass", None, total, mu=member.term)

    return prove_rule("the total mass of a normal", MultivariateNormal.conditions, prove, mean, covariance)


@cache
def derive() -> DivergenceProof:
    """The proof of the divergence, for two positive definite covariances."""
    hypotheses = [member(MultivariateNormal.conditions[0]) for member in (Q, P)]
    context = setting(hypotheses)
    context = context.given(for_member(context, total_mass(), Q))
    continuity, start = mean_log_ratio(context, Q, P)
    (own_mean, own), (other_mean, other) = Q.arguments, P.arguments
    distance, spread, size = (
        quadratic(own_mean - other_mean, inverse(other)),
        trace(inverse(other) @ own),
        dimension("d"),
    )
    difference, scope = log_density(Q) - log_density(P), within(context, Q)
    parts, pieces = combination(difference, point), []
    for middle, matrix, value in ((own_mean, own, size), (other_mean, other, distance + spread)):
        statistic = quadratic(point - middle, inverse(matrix))
        pieces.append((parts[statistic], _mean_of(context, Q, statistic, value, a=ZERO, c=middle, B=inverse(matrix))))
    split = mean_of_sum(context, Q.term, point, pieces, parts[ONE])
    same = identity(scope.context, difference, binder(lhs(split))(point))
    valued = with_values(trans(congruence(context, expectation(Q, difference), scope, same), split), pieces)
    formula = ops.div(1, 2) * (distance + spread - size + log(det(other) / det(own)))
    logs = context.prove(log(det(other) / det(own)).eq(log(det(other)) - log(det(own))))
    opened = rewrite(formula, logs)
    valued = trans(valued, identity(context, rhs(valued), rhs(opened)), kernel.symmetry(opened))

    writing = ProofWriter("Two normal distributions in d dimensions", Q.term, P.term, hypotheses)
    short = writing.log_densities(start, point, log_density(Q), log_density(P), "The densities")
    writing.have(continuity, "density", "Both are positive everywhere, so")
    writing.have(pieces[0][1], "moment", "The Gaussian integral of a quadratic gives")
    writing.have(pieces[1][1], "moment", "Also")
    return writing.by_linearity(context, start, short, valued)
