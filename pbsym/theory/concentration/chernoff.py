"""Chernoff's method: Markov's inequality for e^{tX} bounds either tail of X."""

from pbsym.kernel import assume
from pbsym.proof import Apply, Derivation, Markov, Monotonicity, Proof, Using, result, theorem
from pbsym.terms import Lambda, Term, Var, for_all, ops
from pbsym.terms.operators import exp
from pbsym.terms.vocabulary import probability
from pbsym.theory.concentration.hoeffding import P, X, omega, t
from pbsym.theory.setting import E

x = Var("x")
_BOUND = E(omega, P, exp(t * X(omega))) / exp(t * x)


def _tail_bound(proof: Proof, sign: Term, tail: Term) -> Derivation:
    proof.assume(ops.measurable(X))
    proof.assume(sign)
    (
        proof.chain(probability(P, Lambda(omega, tail)), "The exponential is increasing and positive, so")
        .le(probability(P, Lambda(omega, exp(t * X(omega)) >= exp(t * x))), by=Monotonicity("a larger event"))
        .le(_BOUND, by=Markov())
    )
    return proof.qed()


@result(probability(P, Lambda(omega, X(omega) >= x)) <= _BOUND, ops.measurable(X), t >= 0)
def chernoff() -> Derivation:
    """Chernoff's method for the upper tail"""
    return _tail_bound(Proof("chernoff", "Chernoff's method"), t >= 0, X(omega) >= x)


@result(probability(P, Lambda(omega, X(omega) <= x)) <= _BOUND, ops.measurable(X), t <= 0)
def chernoff_lower() -> Derivation:
    """the same for the lower tail"""
    return _tail_bound(Proof("chernoff-lower", "Chernoff's method for the lower tail"), t <= 0, X(omega) <= x)


v, lam = Var("v"), Var("lam")
_LIGHT = for_all(lam, E(omega, P, exp(lam * X(omega))) <= exp(lam**2 * v / 2))


@theorem("Sub-Gaussian tail bound", probability(P, Lambda(omega, X(omega) >= x)) <= exp(-(x**2 / (2 * v))),
         ops.measurable(X), _LIGHT, v > 0, x >= 0, kind="Lemma")  # fmt: skip
def sub_gaussian_tail(proof: Proof) -> None:
    """a Gaussian bound on the moment generating function gives a Gaussian tail"""
    best = x / v
    chain = proof.chain(probability(P, Lambda(omega, X(omega) >= x)), "Take the best exponent, ", lam.eq(best), ":")
    chain.le(_BOUND.subs(t, best), by=Using("Chernoff's method", Apply(chernoff(), t=best)))
    chain.le(
        exp(best**2 * v / 2) / exp(best * x), by=Using("hypothesis", Apply(assume(_LIGHT), lam=best), exp(best * x) > 0)
    )
    chain.eq(exp(-(x**2 / (2 * v))))
