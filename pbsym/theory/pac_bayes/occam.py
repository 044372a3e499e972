"""Occam's bound for a finite class h₁, ..., h_M: a tail bound for each hypothesis, and the union bound."""

from functools import cache

from pbsym.kernel import unfold
from pbsym.proof import Apply, Derivation, Proof, Rewrite, UnionBound, Using, aside, happened
from pbsym.tactics.laws.sum_bounds import term_at_most_sum
from pbsym.tactics.polynomials import ONE
from pbsym.terms import INT, NAT, REAL, Lambda, Seq, Term, Var, between, for_all, if_then, ops
from pbsym.terms.operators import log, sqrt
from pbsym.terms.vocabulary import binary_kl as kl
from pbsym.theory.concentration.hoeffding_inequality import hoeffding_mean
from pbsym.theory.concentration.kl_tail import kl_tail
from pbsym.theory.setting import PARAMETERS, D, S, delta, empirical_risk, introduce_risks, loss, n, risk, w, z

M, j, h, weights = Var("M", NAT), Var("j", INT), Var("h", Seq(PARAMETERS)), Var("pi", Seq(REAL))
_in_class, _true, _seen = between(1, j, M), risk(h[j]), empirical_risk(S, h[j])


def _start(name: str, title: str) -> Proof:
    proof = Proof(name, title, "Theorem")
    proof.introduce("A sample ", S, " consists of ", n, " independent draws from a distribution ", D, ". The class ", h,
                    " lists ", M, " parameters, and does not depend on the sample.")  # fmt: skip
    introduce_risks(proof)
    proof.assume(n >= 1)
    proof.assume(for_all(w, ops.measurable(loss(w))), "the loss of each parameter is measurable")
    proof.assume(for_all(w, z, between(0, loss(w, z), 1)))
    proof.assume((delta > 0) & (delta < 1))
    return proof


def _weighted(proof: Proof) -> None:
    proof.assume(for_all(j, if_then(_in_class, weights[j] > 0)))
    total = proof.assume(ops.summation(1, M, Lambda(j, weights[j])) <= 1)
    with proof.fix(j, assuming=[_in_class]):
        part = Apply(term_at_most_sum(), i=1, j=M, f=Lambda(j, weights[j]), p=j)
        proof.have(weights[j] <= 1, by=Using("the others are positive", part, total), routine=True)


def _all_at_once(proof: Proof, tail_bound: Derivation, level: Term, claim: Term) -> Derivation:
    proof.say("The losses of ", h[j], " are independent and have the mean ", _true, ".")
    with aside(proof), proof.fix(j, assuming=[_in_class]) as each:
        proof.know(unfold(_true))
        tail = Apply(tail_bound, X=Lambda(z, loss(h[j], z)), p=_true, delta=level)
        likely = proof.have(None, by=tail, routine=True)
        with proof.in_event(likely):
            words = "So the tail bound gives, with probability at least ", ONE - level, ","
            proof.have(claim, *words, by=Rewrite("tail bound", happened(likely)))
    proof.have(None, "By the union bound,", by=UnionBound(each.theorem, delta=delta))
    return proof.qed()


@cache
def occam() -> Derivation:
    proof = _start("occam", "Occam's bound for a finite class")
    proof.assume(M >= 1)
    return _all_at_once(proof, hoeffding_mean(), delta / M, _true <= _seen + sqrt(log(M / delta) / (2 * n)))


@cache
def occam_weighted() -> Derivation:
    proof = _start("occam-weighted", "Occam's bound with a prior")
    _weighted(proof)
    claim = _true <= _seen + sqrt(log(1 / (weights[j] * delta)) / (2 * n))
    return _all_at_once(proof, hoeffding_mean(), weights[j] * delta, claim)


@cache
def occam_kl() -> Derivation:
    proof = _start("occam-kl", "Occam's bound in kl form")
    _weighted(proof)
    claim = if_then(_seen <= _true, kl(_seen, _true) <= log(1 / (weights[j] * delta)) / n)
    return _all_at_once(proof, kl_tail(), weights[j] * delta, claim)
