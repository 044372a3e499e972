"""The χ² change of measure. Print it with `pbsym derive proofs/scripts/chi_square.py`."""

from pbsym import REAL, CauchySchwarz, Density, Dist, E, Fn, Proof, Space, Var, ops, sqrt, variance

W = Space("W")
w, P, Q, h = Var("w", W), Var("P", Dist(W)), Var("Q", Dist(W)), Var("h", Fn(W, REAL))
r, mean = ops.density(Q, P, w), E(w, P, h(w))
chi_square = E(w, P, (r - 1) ** 2)

proof = Proof("chi-square", "The χ² change of measure", "Theorem")
for claim in (ops.absolutely_continuous(Q, P), ops.measurable(h), ops.finite(variance(P, h)), ops.finite(chi_square)):
    proof.assume(claim)
chain = proof.chain(E(w, Q, h(w)) - mean, "The density has mean 1, so")
chain.eq(E(w, P, h(w) * r) - mean, by=Density(P))
chain.eq(E(w, P, (h(w) - mean) * (r - 1)))
chain.le(sqrt(variance(P, h)) * sqrt(chi_square), by=CauchySchwarz())
change_of_measure = proof.qed()
