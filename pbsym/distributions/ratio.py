"""The divergence of two distributions with densities on one base, as the mean of their log ratio."""

from pbsym import kernel
from pbsym.distributions.densities import (
    base_of,
    fold_definitions,
    is_density,
    on_support,
    point_of,
    support_of,
    weight_of,
    within,
)
from pbsym.distributions.family import Member
from pbsym.kernel import Theorem
from pbsym.tactics import Context
from pbsym.tactics.binders import congruence
from pbsym.tactics.conv import binder, rewrite, rhs, trans
from pbsym.tactics.laws.elementary import exp_div, log_exp
from pbsym.terms import Term, if_then, ops
from pbsym.terms.vocabulary import KL


def log_density(member: Member) -> Term:
    return member(member.family.log_density, point_of(member))


def by_definition(continuity: Theorem) -> Theorem:
    """From Q ≪ P: ⊢ KL(Q ‖ P) = E_Q[log dQ/dP]. From its denial: ⊢ KL(Q ‖ P) = ∞."""
    denied = continuity.conclusion.op is ops.not_
    meaning = kernel.unfold(KL(*(continuity.conclusion.args[0] if denied else continuity.conclusion).args))
    return trans(meaning, kernel.arithmetic(rhs(meaning).eq(rhs(meaning).args[1 + denied]), continuity))


def mean_log_ratio(context: Context, q: Member, p: Member, inclusion: Theorem | None = None) -> tuple[Theorem, Theorem]:
    """⊢ Q ≪ P, and ⊢ KL(Q ‖ P) = E_Q[log q − log p]. `inclusion` says that Q's support lies in P's, at their point."""
    point, g, h = point_of(q), weight_of(q), weight_of(p)
    inclusion = inclusion or context.prove(if_then(support_of(q), support_of(p)), "kl", "one support in the other")
    facts = [inclusion, on_support(context, q, point), on_support(context, p, point)]
    charged = kernel.generalise(point, kernel.arithmetic(if_then(g.body > 0, h(point) > 0), *facts))
    weights = is_density(context, q), is_density(context, p)
    found = context.apply("weighted_ratio", None, *weights, charged, mu=base_of(q), g=g, h=h)
    continuity, ratio = kernel.conjuncts(fold_definitions(found, q, p))
    start = by_definition(continuity)
    scope, top, bottom = within(context, q, ratio), log_density(q), log_density(p)
    local = [*facts, kernel.assume(support_of(q)), kernel.assume(binder(ratio.conclusion)(point))]
    inner = scope.context.given(*(kernel.arithmetic(ops.finite(side), *local) for side in (top, bottom, top - bottom)))
    logarithm = binder(rhs(start))(point)
    quotient = kernel.arithmetic(logarithm.args[0].eq(ops.exp(top) / ops.exp(bottom)), *local)
    opened = rewrite(logarithm, trans(quotient, inner.apply(exp_div(), x=top, y=bottom)))
    return continuity, trans(
        start, congruence(context, rhs(start), scope, trans(opened, inner.apply(log_exp(), x=top - bottom)))
    )
