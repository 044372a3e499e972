"""The maximum of finitely many variables, and its mean when each is sub-Gaussian."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.proof import Apply, Jensen, Proof, Termwise, Using, routine, theorem
from pbsym.tactics import FUEL, Context
from pbsym.tactics.conv import binder, rhs
from pbsym.tactics.index import as_implication, named_rule
from pbsym.tactics.matching import match
from pbsym.tactics.moment_bounds import has_a_moment_bound, variance_proxies
from pbsym.tactics.strategies.estimates import at_subterm, mentions
from pbsym.tactics.strategy import Strategy, register_strategy
from pbsym.terms import INT, NAT, REAL, Fn, Lambda, Term, Var, between, for_all, if_then, ops
from pbsym.terms.operators import exp, finite, log, measurable, sqrt
from pbsym.theory.concentration.hoeffding import OUTCOMES, omega, t
from pbsym.theory.concentration.holder import best_rate, mean
from pbsym.theory.setting import i

X, x, N, sigma = Var("X", Fn(INT, OUTCOMES, REAL)), Var("x", Fn(INT, REAL)), Var("N", NAT), Var("sigma")


def maximum(index: Var, low: Term | int, high: Term | int, body: Term) -> Term:
    """The largest value of `body` as `index` runs over the integers from low to high."""
    return ops.supremum(Lambda(index, between(low, index, high)), Lambda(index, body))


def _total(body: Term) -> Term:
    return ops.summation(1, N, Lambda(i, body))


_TOP, _SOFT = maximum(i, 1, N, x(i)), _total(exp(t * x(i)))


@routine(finite(_TOP) & (x(1) <= _TOP) & (exp(t * _TOP) <= _SOFT), not_empty=N >= 1, rate=t > 0)
def soft_maximum(proof: Proof) -> None:
    """A finite maximum is finite, and its exponential is at most the sum of the exponentials."""
    positive = proof.have(_SOFT > 0, by=Apply("sum_positive"))
    j = Var("j", INT)
    with proof.fix(j, assuming=[between(1, j, N)]):
        term = Apply("term_at_most_sum", i=1, j=N, p=j, f=binder(_SOFT))
        logs = as_implication("exp_log_order", a=t * x(j), b=_SOFT), finite(log(_SOFT))
        proof.have(x(j) <= log(_SOFT) / t, by=Using("algebra", term, positive, *logs))
    values = {"A": _TOP.args[0], "f": _TOP.args[1]}
    ends = Apply("supremum_upper", w=1, **values), Apply("supremum_least", a=log(_SOFT) / t, **values)
    logs = as_implication("exp_log_order", a=t * _TOP, b=_SOFT), finite(log(_SOFT))
    proof.have(finite(_TOP) & (x(1) <= _TOP) & (exp(t * _TOP) <= _SOFT), by=Using("algebra", *ends, positive, *logs))


_EXPONENTIALS = _total(exp(x(i)))


@routine(log(_EXPONENTIALS) <= _TOP + log(N), "bound", not_empty=N >= 1)
def log_sum_exp(proof: Proof) -> None:
    """The logarithm of a sum of exponentials exceeds the largest exponent by at most that of their number."""
    proof.have(finite(_TOP), by=Using("it is a maximum", Apply(soft_maximum(), t=1)))
    positive = proof.have(_EXPONENTIALS > 0, by=Apply("sum_positive"))
    with proof.fix(i, assuming=[between(1, i, N)]):
        proof.have(x(i) <= _TOP, by=Apply("supremum_upper", A=_TOP.args[0], f=_TOP.args[1], w=i))
    chain = proof.chain(_EXPONENTIALS).le(_total(exp(_TOP)), by=Termwise("the largest")).eq(N * exp(_TOP))
    logs = proof.have(log(_EXPONENTIALS) <= log(N * exp(_TOP)), by=Using("monotonicity", chain.theorem, positive))
    proof.have(log(_EXPONENTIALS) <= _TOP + log(N), by=Using("algebra", logs, log(N * exp(_TOP)).eq(_TOP + log(N))))


_MAX, _LISTED = maximum(i, 1, N, X(i, omega)), between(1, i, N)
_LIGHT = for_all(i, t, if_then(_LISTED, mean(exp(t * X(i, omega))) <= exp(t**2 * sigma**2 / 2)))


_MOMENTS = _total(mean(exp(t * X(i, omega))))


@routine(mean(_MAX) <= log(_MOMENTS) / t, "bound", not_empty=N >= 1, rate=t > 0, integrable=finite(mean(_MAX)),
         measurable=for_all(i, if_then(_LISTED, measurable(X(i)))),
         moments=for_all(i, if_then(_LISTED, finite(mean(exp(t * X(i, omega)))))))  # fmt: skip
def mean_of_maximum(proof: Proof) -> None:
    """The mean of a maximum, bounded by the generating functions of its members."""
    soft = Apply(soft_maximum(), x=Lambda(i, X(i, omega)))
    with proof.fix(omega):
        proof.have(finite(_MAX), by=Using("it is a maximum", soft))
    chain = proof.chain(exp(t * mean(_MAX))).le(mean(exp(t * _MAX)), by=Jensen(lambda x: exp(t * x)))
    chain.le(mean(_total(exp(t * X(i, omega)))), by=Termwise("a sum exceeds its terms", soft))
    chain.eq(_MOMENTS, by=Apply("integral_sum", "linearity"))
    logs = as_implication("exp_log_order", a=t * mean(_MAX), b=_MOMENTS), exp(t * mean(_MAX)) > 0, finite(_MOMENTS)
    positive = proof.have(_MOMENTS > 0, by=Using("algebra", chain.theorem, logs[1]))
    proof.have(
        mean(_MAX) <= log(_MOMENTS) / t, by=Using("algebra", chain.theorem, positive, *logs, finite(log(_MOMENTS)))
    )


@theorem("Maximal inequality", mean(_MAX) <= sigma * sqrt(2 * log(N)), N >= 1, sigma > 0,
         for_all(i, if_then(_LISTED, measurable(X(i)))), _LIGHT)  # fmt: skip
def maximal_inequality(proof: Proof) -> None:
    """the mean of the largest of N sub-Gaussian variables"""
    light, values = kernel.assume(_LIGHT), Lambda(i, X(i, omega))
    with proof.fix(t, i, assuming=[_LISTED]):
        moment = mean(exp(t * X(i, omega)))
        proof.have(finite(moment), by=Using("hypothesis", Apply(light, i=i, t=t), moment >= 0), routine=True)
    with proof.fix(omega):
        proof.have(finite(_MAX), by=Using("it is a maximum", Apply(soft_maximum(), x=values, t=1)), routine=True)
    above = _total(exp(1 * X(i, omega))) + exp(-1 * X(1, omega))
    with proof.fix(omega):
        tangents = [Apply("exp_tangent", x=point) for point in (1 * _MAX, -1 * X(1, omega))]
        signs = exp(1 * _MAX) > 0, exp(-1 * X(1, omega)) > 0
        soft = Apply(soft_maximum(), x=values, t=1)
        proof.have(abs(_MAX) <= above, by=Using("tangents", soft, *tangents, *signs), routine=True)
    proof.have(finite(mean(_MAX)), by=Apply("dominated", g=Lambda(omega, above)), routine=True)
    with proof.fix(t, assuming=[t > 0]):
        bound = exp(t**2 * sigma**2 / 2)
        chain = proof.chain(exp(t * mean(_MAX)), "For every ", t > 0, ",")
        chain.le(mean(exp(t * _MAX)), by=Jensen(lambda x: exp(t * x)))
        chain.le(
            mean(_total(exp(t * X(i, omega)))), by=Termwise("a sum exceeds its terms", Apply(soft_maximum(), x=values))
        )
        chain.eq(_total(mean(exp(t * X(i, omega)))), by=Apply("integral_sum", "linearity"))
        chain.le(_total(bound), by=Termwise("hypothesis", Apply(light, i=i, t=t))).eq(N * bound)
        logs = as_implication("exp_log_order", a=t * mean(_MAX), b=N * bound), N * bound > 0, finite(log(N))
        split = log(N * bound).eq(log(N) + t**2 * sigma**2 / 2)
        proof.have(mean(_MAX) <= log(N) / t + sigma**2 / 2 * t, "Taking logarithms,",
                   by=Using("algebra", chain.theorem, *logs, split))  # fmt: skip
    roots = [Apply("square_root", x=value) for value in (2 * log(N), log(N) * (sigma**2 / 2))]
    best = Apply(best_rate(), x=mean(_MAX), a=log(N), b=sigma**2 / 2)
    proof.have(
        mean(_MAX) <= sigma * sqrt(2 * log(N)), "The infimum over ", t, " gives", by=Using("algebra", best, *roots)
    )


def _of_sub_gaussians(context: Context, term: Term) -> Theorem | None:
    """⊢ the maximal inequality for this mean, at a variance proxy that the facts state."""
    if term.op is not ops.integral or match(mean(_MAX), term, mean(_MAX).variables, {}) is None:
        return None
    for proxy in variance_proxies(context):
        rule, scale = named_rule("maximal-inequality"), rhs(context.normal(sqrt(proxy)))
        claim = rule.instance({sigma: scale}, mean(_MAX), term).conclusion
        while claim.args[1].op is ops.implies:
            claim = claim.args[1]
        if light := context.solve(claim.args[0]):
            return context.apply(rule, term, light, side=0, deep=True, sigma=scale)
    return None


_ESTIMATE = at_subterm(_of_sub_gaussians, ops.integral, when=mentions(ops.supremum), given=has_a_moment_bound)
register_strategy(Strategy("the maximal inequality", _ESTIMATE, FUEL, is_early=True))
