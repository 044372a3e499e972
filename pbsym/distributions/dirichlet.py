"""The Dirichlet distribution in any dimension: its mass, the mean of Σ cᵢ log xᵢ, and so its divergence."""

from functools import cache

from pbsym import kernel
from pbsym.distributions.densities import by_integral, expectation, for_member, prove_rule, within
from pbsym.distributions.families import Dirichlet, alphas, i, over_entries, point
from pbsym.distributions.family import Member
from pbsym.distributions.linearity import mean_of_sum, with_values
from pbsym.distributions.proof_writer import DivergenceProof, ProofWriter
from pbsym.distributions.ratio import log_density, mean_log_ratio
from pbsym.distributions.special import setting
from pbsym.kernel import Theorem
from pbsym.tactics import Context
from pbsym.tactics.binders import congruence
from pbsym.tactics.conv import binder, lhs, rhs, trans
from pbsym.tactics.laws.sum_bounds import sum_positive
from pbsym.tactics.polynomials import ONE
from pbsym.tactics.rule import Rule
from pbsym.tactics.simp.elementary import as_exponential
from pbsym.terms import Lambda, Term, Var, between, ops
from pbsym.terms.operators import derivative, digamma, exp, gamma, log

t = Var("t")
betas = Var("beta", alphas.type)


def _total(vector: Term) -> Term:
    return over_entries(vector, vector[i])


def positive_total(context: Context, vector: Term) -> Theorem:
    return context.apply(sum_positive(), _total(vector) > 0)


def _normaliser(vector: Term) -> Term:
    return log(gamma(_total(vector))) - over_entries(vector, log(gamma(vector[i])))


def _tilted(context: Context, statistic: Term, shape: Term) -> Theorem:
    """⊢ E[statistic] = exp(...), where the statistic changes the i-th parameter into `shape`."""
    known = context.apply("dirichlet_integral", m=ops.zeros("d"), alpha=Lambda(i, shape), deep=True)
    found = by_integral(context, Member.general(Dirichlet), statistic, exp(_normaliser(alphas)), known)
    return trans(found, as_exponential(context, rhs(found)))


@cache
def total_mass() -> Rule:
    def prove(context: Context) -> Theorem:
        found = _tilted(context, ONE, alphas[i])
        return context.apply("total_mass", None, trans(found, context.prove(rhs(found).eq(1))), mu=Dirichlet(alphas))

    return prove_rule("the total mass of Dirichlet", Dirichlet.conditions, prove, alphas)


def _mean_of_logs(context: Context, q: Member) -> Theorem:
    """⊢ the mean of Σ (βᵢ − αᵢ) log xᵢ, by differentiation along the segment from α to β."""
    statistic = over_entries(point, (betas[i] - alphas[i]) * log(point[i]))
    near, shape = between(0, t / 1, 1), alphas[i] + t * (betas[i] - alphas[i])
    inner = context.given(near, bound=t)
    positive = inner.apply(sum_positive(), over_entries(alphas, shape) > 0)
    inner = inner.given(positive, inner.prove(ops.finite(lhs(positive))), bound=t)
    generating = _tilted(inner, exp(t * statistic), shape)
    cumulant, scope = Lambda(t, rhs(generating).args[0]), within(context, q)
    at_zero = over_entries(alphas, shape.subs(t, 0))
    start = context.given(context.apply(sum_positive(), at_zero > 0))
    slope = start.normal(derivative(cumulant, 0))
    premises = [
        kernel.generalise(t, kernel.discharge(near, generating)),
        scope.close(scope.context.prove(ops.finite(statistic))),
        kernel.arithmetic(ops.finite(lhs(slope)), slope, context.prove(ops.finite(rhs(slope)))),
    ]
    found = context.apply("first_moment", None, *premises, P=q.term, f=Lambda(point, statistic), phi=cumulant, s=1)
    value = over_entries(alphas, (betas[i] - alphas[i]) * (digamma(alphas[i]) - digamma(_total(alphas))))
    return trans(found, slope, context.prove(rhs(slope).eq(value)))


@cache
def derive() -> DivergenceProof:
    """The proof of the divergence of Dirichlet(α) from Dirichlet(β)."""
    q, p = Member(Dirichlet, (alphas,)), Member(Dirichlet, (betas,))
    hypotheses = [member(Dirichlet.conditions[0]) for member in (q, p)]
    context = setting(hypotheses)
    context = context.given(*(positive_total(context, vector) for vector in (alphas, betas)))
    context = context.given(for_member(context, total_mass(), q))
    continuity, start = mean_log_ratio(context, q, p)
    moment, scope = _mean_of_logs(context, q), within(context, q)
    pieces, constant = [(-ONE, moment)], _normaliser(alphas) - _normaliser(betas)
    split = mean_of_sum(context, q.term, point, pieces, constant)
    difference = log_density(q) - log_density(p)
    same = scope.context.prove(difference.eq(binder(lhs(split))(point)))
    valued = with_values(trans(congruence(context, expectation(q, difference), scope, same), split), pieces)
    sums = _total(alphas), _total(betas)
    formula = (
        log(gamma(sums[0]) / gamma(sums[1]))
        + over_entries(alphas, log(gamma(betas[i]) / gamma(alphas[i])))
        + over_entries(alphas, (alphas[i] - betas[i]) * (digamma(alphas[i]) - digamma(sums[0])))
    )
    valued = trans(valued, context.prove(rhs(valued).eq(formula)))

    writing = ProofWriter("Dirichlet against Dirichlet", q.term, p.term, hypotheses)
    short = writing.log_densities(start, point, log_density(q), log_density(p), "On the simplex, the densities")
    writing.have(continuity, "density", "The two have one support, so")
    writing.have(moment, "moment", "Dirichlet's integral, differentiated in its parameters, gives")
    return writing.by_linearity(context, start, short, valued)
