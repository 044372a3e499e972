"""Chernoff's method: Markov's inequality for e^{tX} bounds either tail of X."""

from functools import cache

from pbsym.proof import Derivation, Markov, Monotonicity, Proof
from pbsym.terms import Lambda, Term, Var, ops
from pbsym.terms.operators import exp
from pbsym.terms.vocabulary import probability
from pbsym.theory.concentration.hoeffding import P, X, omega, t
from pbsym.theory.setting import E

x = Var("x")


def _tail_bound(proof: Proof, sign: Term, tail: Term) -> Derivation:
    proof.assume(ops.measurable(X))
    proof.assume(sign)
    (
        proof.chain(probability(P, Lambda(omega, tail)), "The exponential is increasing and positive, so")
        .le(probability(P, Lambda(omega, exp(t * X(omega)) >= exp(t * x))), by=Monotonicity("a larger event"))
        .le(E(omega, P, exp(t * X(omega))) / exp(t * x), by=Markov())
    )
    return proof.qed()


@cache
def chernoff() -> Derivation:
    return _tail_bound(Proof("chernoff", "Chernoff's method"), t >= 0, X(omega) >= x)


@cache
def chernoff_lower() -> Derivation:
    return _tail_bound(Proof("chernoff-lower", "Chernoff's method for the lower tail"), t <= 0, X(omega) <= x)
