"""The general theorem in its distribution-free form: M need only bound a binomial sum, at every p in [0, 1]."""

from functools import cache

from pbsym.kernel import unfold
from pbsym.kernel.axioms.symbols import k
from pbsym.steps import Apply, Derivation, Proof, Rewrite, aside
from pbsym.terms import Lambda, for_all, if_then
from pbsym.terms.operators import exp, finite
from pbsym.theory.binomial_step import binomial_mean
from pbsym.theory.comparator import convex_gap, gap, uniform_comparator
from pbsym.theory.comparator_moment import comparator_moment
from pbsym.theory.exponential_moment import M
from pbsym.theory.kl_convexity import UNIT
from pbsym.theory.kl_terms import p, q
from pbsym.theory.setting import E, S, empirical_risk, learning_problem, loss, n, risk, samples, w, z


@cache
def binomial_comparator() -> Derivation:
    proof = Proof("binomial-comparator", "Distribution-free PAC-Bayes theorem", "Corollary")
    learning_problem(proof)
    convex_gap(proof, may_be_infinite=False)
    proof.assume(for_all(q, p, if_then(UNIT(q) & UNIT(p), finite(gap(q, p)))))
    tosses = binomial_mean(n, p, exp(n * gap(k / n, p)))
    with aside(proof):
        small = proof.assume(for_all(p, if_then(UNIT(p), tosses <= M)))
    with proof.fix(w):
        proof.know(unfold(risk(w)))
        worst = Apply(comparator_moment(), X=Lambda(z, loss(w, z)), p=risk(w))
        proof.have(UNIT(risk(w)), routine=True)
        (
            proof.chain(E(S, samples, exp(n * gap(empirical_risk(S, w), risk(w)))), "For each parameter ", w, ",")
            .le(tosses.subs(p, risk(w)), by=Rewrite("coin tosses are the worst case", worst))
            .le(M, by=Rewrite("hypothesis", Apply(small, p=risk(w))))
        )
    proof.have(None, "The general theorem now shows that", by=Apply(uniform_comparator()))
    return proof.qed()
