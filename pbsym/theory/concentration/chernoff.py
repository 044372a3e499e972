"""Chernoff's method: Markov's inequality for e^{tX} bounds either tail of X."""

from pbsym.proof import Derivation, Markov, Monotonicity, Proof, result
from pbsym.terms import Lambda, Term, Var, ops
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
