"""The divergence of independent products and of n-fold powers, from that of their factors."""

from pbsym import kernel
from pbsym.distributions.ratio import by_definition
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.measures import Q, S, both, other_P, other_Q
from pbsym.kernel.axioms.symbols import P, k, n
from pbsym.tactics import Context
from pbsym.tactics.binders import Scope, congruence, enter
from pbsym.tactics.conv import binder, lhs, rhs, trans
from pbsym.tactics.law import law
from pbsym.terms import Lambda, Term, ops
from pbsym.terms.operators import absolutely_continuous, finite
from pbsym.terms.vocabulary import KL

_JOINT = ops.product_measure(Q, other_Q), ops.product_measure(P, other_P)
_SAMPLES = ops.iid(Q, n), ops.iid(P, n)
_FACTORS = KL(Q, P), KL(other_Q, other_P)


def _log_ratio(divergence: Term) -> Lambda:
    return binder(rhs(kernel.unfold(divergence)).args[1])


def _opened(context: Context, continuity: Theorem, density: Theorem) -> Theorem:
    """⊢ KL = the mean of the right side of `density`, an equation that holds almost everywhere."""
    start, var = by_definition(continuity), binder(density.conclusion).var
    scope = Scope(context, var, var, continuity.conclusion.args[0], (density,))
    return trans(start, congruence(context, rhs(start), scope, kernel.assume(binder(density.conclusion)(var))))


@law(KL(*_JOINT).eq(_FACTORS[0] + _FACTORS[1]), one_finite=finite(_FACTORS[0]) | finite(_FACTORS[1]))
def of_product(context: Context, goal: Term) -> Theorem:
    claim = absolutely_continuous(*_JOINT)
    continuity = kernel.assume(claim)
    opened = _opened(context, continuity, context.apply("product_density", None, continuity))
    parts = [Lambda(both, part) for part in binder(rhs(opened))(both).args]
    first = kernel.conjuncts(context.apply("product_marginals", Q=Q, Q2=other_Q, f=_log_ratio(_FACTORS[0])))[0]
    second = kernel.conjuncts(context.apply("product_marginals", Q=other_Q, Q2=Q, f=_log_ratio(_FACTORS[1])))[1]
    facts = [kernel.discharge(claim, opened), first, second, context.apply("product_continuous")]
    for one, other in (parts, parts[::-1]):
        integrable = kernel.assume(finite(ops.integral(_JOINT[0], other)))
        split = context.apply("integral_add", None, integrable, mu=_JOINT[0], f=one, g=other)
        swapped = context.apply("integral_congruence", rhs(opened).eq(lhs(split)))
        facts += [kernel.discharge(integrable.conclusion, split), swapped]
    return kernel.arithmetic(goal, *facts, *map(kernel.unfold, (KL(*_JOINT), *_FACTORS)), *context.ground)


@law(KL(*_SAMPLES).eq(n * KL(Q, P)), finite=finite(KL(Q, P)), not_empty=n >= 1)
def of_power(context: Context, goal: Term) -> Theorem:
    meaning = kernel.unfold(KL(Q, P))
    each = kernel.arithmetic(absolutely_continuous(Q, P), meaning, *context.ground)
    continuity = kernel.arithmetic(absolutely_continuous(*_SAMPLES), each, context.apply("sample_continuous"))
    opened = _opened(context, continuity, context.apply("sample_density", None, each))
    scope = enter(context, binder(rhs(opened))(S), k)
    marginal = scope.context.apply("sample_marginal", P=Q, n=n, i=k, f=_log_ratio(KL(Q, P)))
    marginal = trans(marginal, kernel.symmetry(by_definition(each)))
    integrable = scope.close(kernel.arithmetic(finite(lhs(marginal)), marginal, *context.ground))
    total = context.apply("integral_sum", rhs(opened), integrable, side=0)
    total = trans(total, congruence(context, rhs(total), scope, marginal))
    return kernel.arithmetic(goal, trans(opened, total, context.apply("sum_constant", rhs(total), side=0)))


@law(~absolutely_continuous(*_JOINT), singular=~absolutely_continuous(Q, P) | ~absolutely_continuous(other_Q, other_P))
def singular_product(context: Context, goal: Term) -> Theorem:
    return kernel.arithmetic(goal, context.apply("product_continuous"), *context.ground)


@law(~absolutely_continuous(*_SAMPLES), singular=~absolutely_continuous(Q, P), not_empty=n >= 1)
def singular_power(context: Context, goal: Term) -> Theorem:
    return kernel.arithmetic(goal, context.apply("sample_continuous"), *context.ground)
