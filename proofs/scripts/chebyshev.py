"""Chebyshev's inequality, from Markov's. Print it with `pbsym derive proofs/scripts/chebyshev.py`."""

from pbsym import REAL, Dist, E, Fn, Markov, Monotonicity, Proof, Space, Var, ops, probability, variance

Omega = Space("Omega")
omega, P, X, t = Var("omega", Omega), Var("P", Dist(Omega)), Var("X", Fn(Omega, REAL)), Var("t")
mean = E(omega, P, X(omega))

proof = Proof("chebyshev", "Chebyshev's inequality")
proof.assume(ops.measurable(X))
proof.assume(ops.finite(mean))
proof.assume(t > 0)
chain = proof.chain(probability(P, lambda omega: abs(X(omega) - mean) >= t), "Square the deviation:")
chain.eq(probability(P, lambda omega: (X(omega) - mean) ** 2 >= t**2), by=Monotonicity("the same event"))
chain.le(variance(P, X) / t**2, by=Markov())
chebyshev = proof.qed()
