"""The linear bound for a finite grid of λ at once: the valid way to tune it, at the price of log M."""

from functools import cache

from pbsym.steps import Apply, Derivation, Proof, Rewrite, UnionBound, happened
from pbsym.terms import INT, NAT, REAL, Seq, Var, between, for_all, if_then
from pbsym.terms.operators import log
from pbsym.terms.vocabulary import KL
from pbsym.theory.pac_bayes import pac_bayes
from pbsym.theory.setting import P, Q, R, admissible, confidence, delta, learning_problem, n, r

M, j, lams = Var("M", NAT), Var("j", INT), Var("lam", Seq(REAL))


@cache
def grid() -> Derivation:
    proof = Proof("grid", "Linear bound on a grid", "Theorem")
    learning_problem(proof)
    on_grid, lam = between(1, j, M), lams[j]
    proof.assume(M >= 1)
    proof.assume(for_all(j, if_then(on_grid, lam > 0)))
    with proof.fix(j, assuming=[on_grid]) as each:
        linear = Apply(pac_bayes(), lam=lam, delta=delta / M)
        proof.have(
            None,
            "The grid is fixed before the sample is drawn. So for each ", j, " the linear bound says that",
            by=linear,
        )  # fmt: skip
    likely = proof.have(None, by=UnionBound(each.theorem, delta=delta), routine=True)
    proof.say("By the union bound, with probability at least ", confidence, " none of these ", M, " events fails.")
    with proof.in_event(likely), proof.fix(j, assuming=[on_grid]), proof.fix(Q, assuming=admissible):
        bound = r + (KL(Q, P) + log(M / delta)) / (lam * n) + lam / 8
        proof.have(
            R <= bound,
            "Then for every ", j, " and every posterior,",
            by=Rewrite("the event", Apply(happened(likely), j=j, Q=Q)),
        )  # fmt: skip
    return proof.qed()
