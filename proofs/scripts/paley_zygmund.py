"""The Paley–Zygmund inequality. Print it with `pbsym derive proofs/scripts/paley_zygmund.py`."""

from pbsym import REAL, CauchySchwarz, Dist, E, Fn, Proof, Space, Var, between, for_all, indicator, ops, probability

W = Space("W")
w, P, X, theta = Var("w", W), Var("P", Dist(W)), Var("X", Fn(W, REAL)), Var("theta")
mean, square = E(w, P, X(w)), E(w, P, X(w) ** 2)
large = X(w) > theta * mean

proof = Proof("paley-zygmund", "Paley–Zygmund inequality", "Theorem")
for claim in (ops.measurable(X), for_all(w, X(w) >= 0), ops.finite(square), between(0, theta, 1)):
    proof.assume(claim)
chain = proof.chain((1 - theta) * mean, "Off the event the variable is small, so")
chain.eq(E(w, P, X(w) - theta * mean)).le(E(w, P, X(w) * indicator(large)))
chain = proof.chain((1 - theta) ** 2 * mean**2, "Squaring,").le(E(w, P, X(w) * indicator(large)) ** 2)
chain.le(square * E(w, P, indicator(large) ** 2), by=CauchySchwarz())
chain.eq(square * probability(P, lambda w: X(w) > theta * mean))
paley_zygmund = proof.qed()
