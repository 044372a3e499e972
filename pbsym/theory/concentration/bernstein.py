"""Bennett's bound on a moment generating function, and Bernstein's inequality."""

from pbsym import kernel
from pbsym.proof import (
    Apply,
    Independence,
    IntegrateTwice,
    Linearity,
    Proof,
    Substitute,
    Termwise,
    Using,
    aside,
    routine,
    theorem,
)
from pbsym.tactics.index import as_implication
from pbsym.tactics.polynomials import ONE
from pbsym.terms import INT, REAL, Fn, Lambda, Term, Var, between, for_all, if_then, ops, unfolded
from pbsym.terms.operators import exp, finite, measurable
from pbsym.terms.vocabulary import variance
from pbsym.theory import sources
from pbsym.theory.concentration.chebyshev import chance
from pbsym.theory.concentration.chernoff import chernoff
from pbsym.theory.concentration.hoeffding import OUTCOMES, P, X, b, omega, t, u
from pbsym.theory.concentration.holder import mean, x
from pbsym.theory.setting import i, lam, n

v, V, family = Var("v"), Var("V"), Var("X", Fn(INT, OUTCOMES, REAL))


def _remainder(point: Term) -> Term:
    return exp(point) - 1 - point


_CURVATURE = _remainder(lam * b) / b**2


@routine(exp(lam * x) <= 1 + lam * x + x**2 * _CURVATURE, below=x <= b, bound=b > 0, rate=lam >= 0)
def exp_parabola(proof: Proof) -> None:
    """Up to b, the exponential lies below the parabola that touches it at 0 and meets it at b."""
    gap = b**2 * _remainder(lam * x) - x**2 * _remainder(lam * b)
    below = proof.chain(gap).le(0, by=IntegrateTwice(lam, 0, 0)).theorem
    proof.have(exp(lam * x) <= 1 + lam * x + x**2 * _CURVATURE, by=Using("algebra", below))


def _surely_below(value: Term) -> Term:
    return ops.almost_everywhere(P, Lambda(omega, value <= b))


@theorem(
    "Bennett's lemma", mean(exp(lam * X(omega))) <= exp(v * _remainder(lam * b) / b**2), measurable(X),
    _surely_below(X(omega)), b > 0, mean(X(omega)).eq(0), variance(P, X).eq(v), lam >= 0, kind="Lemma", tag="bound",
    source=sources.BENNETT,
)  # fmt: skip
def bennett_lemma(proof: Proof) -> None:
    """the moment generating function of a variable that is bounded above, by its variance"""
    value = X(omega)
    proof.have(finite(unfolded(variance(P, X))), by=Using("hypothesis", kernel.unfold(variance(P, X))), routine=True)
    proof.have(None, by=Apply("moments_of_variance", P=P, X=X), routine=True)
    proof.have(
        mean(value**2).eq(v), by=Using("it is centred", Apply("second_moment_by_variance", P=P, X=X)), routine=True
    )
    parabola = exp(lam * x) <= 1 + lam * x + x**2 * _CURVATURE
    with aside(proof), proof.fix(x, assuming=[x <= b]):
        proof.have(
            parabola, "For ", x <= b, " the two sides below agree to first order at ", lam.eq(0),
            ", and the right has the larger second derivative in ", lam, ":", by=Apply(exp_parabola()),
        )  # fmt: skip
    chain = proof.chain(mean(exp(lam * value)), "Therefore")
    chain.le(
        mean(ONE + lam * value + value**2 * _CURVATURE), by=Termwise("as shown above", Apply(exp_parabola(), x=value))
    )
    chain.eq(1 + v * _remainder(lam * b) / b**2, by=Linearity("the two moments"))
    chain.le(
        exp(v * _remainder(lam * b) / b**2),
        by=Using((ONE + x <= exp(x),), Apply("exp_tangent", x=v * _remainder(lam * b) / b**2)),
    )


@routine((ONE - u / 3) * _remainder(u) <= u**2 / 2, nonnegative=u >= 0)
def _remainder_bound(proof: Proof) -> None:
    with proof.fix(x):
        tangent = Apply("exp_tangent", x=-x), Apply("exp_opposite", x=x, y=-x), exp(x) > 0
        proof.have(exp(x) * (1 - x) <= 1, by=Using("tangent", *tangent))
    below = proof.chain((1 - u / 3) * _remainder(u) - u**2 / 2).le(0, by=IntegrateTwice(u, 0, 0)).theorem
    proof.have((ONE - u / 3) * _remainder(u) <= u**2 / 2, by=Using("algebra", below))


def _each(claim: Term) -> Term:
    return for_all(i, if_then(between(1, i, n), claim))


_TERM, _SPREAD = family(i, omega), variance(P, Lambda(omega, family(i, omega)))
_SUM, _SCALE = ops.summation(1, n, Lambda(i, _TERM)), V + b * t / 3
_TOTAL = ops.summation(1, n, Lambda(i, _SPREAD)).eq(V)
_EACH = [_each(claim) for claim in (measurable(family(i)), _surely_below(_TERM), mean(_TERM).eq(0), finite(_SPREAD))]


@theorem(
    "Bernstein's inequality", chance(_SUM >= t) <= exp(-(t**2 / (2 * _SCALE))), ops.independent_family(P, n, family),
    *_EACH, _TOTAL, b > 0, t > 0,
)  # fmt: skip
def bernstein_inequality(proof: Proof) -> None:
    """the tail of a sum of independent variables, by their variance"""
    with aside(proof):
        total = Apply("sum_at_least", i=1, j=n, x=0, f=Lambda(i, _SPREAD))
        sign = proof.have(V >= 0, by=Using("variances", total), routine=True)
    proof.know(sign)
    with aside(proof), proof.fix(lam, assuming=[lam >= 0]) as tail:
        factor, bound = mean(exp(lam * _TERM)), exp(_SPREAD * _remainder(lam * b) / b**2)
        with proof.fix(i, assuming=[between(1, i, n)]):
            proof.have(None, by=Apply(kernel.assume(_EACH[1]), i=i), routine=True)
            small = proof.have(None, by=Apply(bennett_lemma(), X=family(i), v=_SPREAD), routine=True)
            proof.have(
                finite(factor) & small.conclusion,
                by=Using("it is bounded", small, factor >= 0, finite(bound)),
                routine=True,
            )
        exponent = ops.summation(1, n, Lambda(i, bound.args[0]))
        pulled = proof.chain(exponent, routine=True)
        pulled.eq(ops.summation(1, n, Lambda(i, _CURVATURE * _SPREAD)), by=Termwise("algebra"))
        pulled.eq(_CURVATURE * _TOTAL.args[0], by=Apply("sum_scale"))
        scaled = pulled.eq(V * _remainder(lam * b) / b**2, by=Using("hypothesis", _TOTAL)).theorem
        chain = proof.chain(
            mean(exp(lam * _SUM)), "Bennett's lemma", bennett_lemma(), " applies to each term. So for every ", lam >= 0,
            ",",
        )  # fmt: skip
        chain.eq(mean(ops.product(1, n, Lambda(i, exp(lam * _TERM)))), by=Termwise("exponential of a sum"))
        chain.eq(ops.product(1, n, Lambda(i, factor)), by=Independence())
        chain.le(ops.product(1, n, Lambda(i, bound)), by=Termwise("Bennett's lemma"))
        chain.eq(exp(exponent), by=Apply("exp_sum", "exponential of a sum"))
        chain.eq(exp(V * _remainder(lam * b) / b**2), by=Substitute("the total variance", scaled))
    with aside(proof), proof.fix(lam, assuming=[lam.eq(t / _SCALE)]) as tuned:
        exponent = V * _remainder(lam * b) / b**2
        proof.have(lam >= 0, routine=True)
        proof.say("For ", u >= 0, ", comparing second derivatives gives ", _remainder_bound.conclusion, ".")
        below = Using("algebra", Apply(_remainder_bound(), u=lam * b), finite(exp(lam * b)))
        small = proof.have(
            exponent <= lam * t / 2, "Take ", lam.eq(t / _SCALE), " and ", u.eq(lam * b), ". Then", by=below
        )
        chain = proof.chain(chance(_SUM >= t), "and therefore")
        method = Apply(chernoff(), X=Lambda(omega, _SUM), t=lam, x=t)
        chain.le(mean(exp(lam * _SUM)) / exp(lam * t), by=Using("Chernoff's method", method))
        rising = as_implication("exp_order", a=exponent, b=lam * t / 2), Apply(tail.theorem, lam=lam), exp(lam * t) > 0
        chain.le(exp(lam * t / 2) / exp(lam * t), by=Using("as shown above", *rising, small, finite(exponent)))
        chain.eq(exp(-(t**2 / (2 * _SCALE))), by=Substitute(("the value of ", lam), kernel.assume(lam.eq(t / _SCALE))))
    proof.have(None, by=Apply(tuned.theorem, lam=t / _SCALE), routine=True)
