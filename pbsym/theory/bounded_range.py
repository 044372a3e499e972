"""The linear bound for a loss in [a, b], which Hoeffding's lemma shows to be sub-Gaussian."""

from functools import cache

from pbsym.steps import Apply, Derivation, Proof, Rewrite, happened
from pbsym.terms import Var
from pbsym.terms.operators import exp, log
from pbsym.terms.vocabulary import KL
from pbsym.theory.hoeffding import Hoeffding
from pbsym.theory.setting import P, Q, R, admissible, delta, lam, learning_problem, n, r, w
from pbsym.theory.sub_gaussian import centred_moment, sub_gaussian, t

a, b = Var("a"), Var("b")


@cache
def bounded_range() -> Derivation:
    proof = Proof("bounded-range", "Linear bound for a bounded loss", "Theorem")
    learning_problem(proof, (a, b))
    proof.assume(lam > 0)
    spread = (b - a) / 2
    with proof.fix(w, t, assuming=[t > 0]):
        proof.chain(centred_moment, "For every parameter ", w, " and every ", t > 0, ",").le(
            exp(t**2 * spread**2 / 2), by=Hoeffding()
        )
    likely = proof.have(None, "So the loss is sub-Gaussian, and", by=Apply(sub_gaussian(), s=spread))
    with proof.in_event(likely), proof.fix(Q, assuming=admissible):
        bound = r + (KL(Q, P) + log(1 / delta)) / (lam * n) + lam * (b - a) ** 2 / 8
        proof.have(
            R <= bound,
            "Bounded risks are finite, so in this event every posterior has",
            by=Rewrite("the event", Apply(happened(likely), Q=Q)),
        )
    return proof.qed()
