"""Occam's bound for a finite class h₁, ..., h_M: a tail bound for each hypothesis, and the union bound.

The printed results list the class and its weights as sequences. A document writes them as functions of the index, so
each result has a twin with the same proof.
"""

from collections.abc import Callable
from typing import NamedTuple

from pbsym.kernel import unfold
from pbsym.proof import Apply, Derivation, Proof, Rewrite, UnionBound, Using, aside, happened, result
from pbsym.tactics.laws.sum_bounds import term_at_most_sum
from pbsym.tactics.polynomials import ONE
from pbsym.terms import INT, NAT, REAL, Fn, Lambda, Seq, Term, Var, between, for_all, if_then, ops
from pbsym.terms.operators import log, sqrt
from pbsym.terms.vocabulary import binary_kl as kl
from pbsym.theory.concentration.hoeffding_inequality import hoeffding_mean
from pbsym.theory.concentration.kl_tail import kl_tail
from pbsym.theory.setting import (
    PARAMETERS,
    D,
    S,
    delta,
    delta_range,
    empirical_risk,
    introduce_risks,
    loss,
    n,
    risk,
    unit_loss,
    w,
    with_confidence,
    z,
)

M, j, h, weights = Var("M", NAT), Var("j", INT), Var("h", Seq(PARAMETERS)), Var("pi", Seq(REAL))
_in_class = between(1, j, M)
_LISTED, _INDEXED = (h[j], weights[j]), (Var("h", Fn(INT, PARAMETERS))(j), Var("pi", Fn(INT, REAL))(j))
_SETTING = n >= 1, for_all(w, ops.measurable(loss(w))), unit_loss, delta_range


class _Bound(NamedTuple):
    """`claim` is about the j-th `member`, and `tail_bound` gives it at the level δ·`weight`, or else at δ/M."""

    name: str
    title: str
    tail_bound: Callable[[], Derivation]
    claim: Term
    member: Term
    weight: Term | None = None

    @property
    def hypotheses(self) -> tuple[Term, ...]:
        if self.weight is None:
            return (M >= 1,)
        return for_all(j, if_then(_in_class, self.weight > 0)), ops.summation(1, M, Lambda(j, self.weight)) <= 1

    @property
    def statement(self) -> tuple[Term, ...]:
        return with_confidence(for_all(j, if_then(_in_class, self.claim))), *_SETTING, *self.hypotheses

    def derive(self) -> Derivation:
        proof, true, weight = Proof(self.name, self.title, "Theorem"), risk(self.member), self.weight
        proof.introduce("A sample ", S, " consists of ", n, " independent draws from a distribution ", D,
                        ". The class ", self.member.args[0], " lists ", M,
                        " parameters, and does not depend on the sample.")  # fmt: skip
        introduce_risks(proof)
        for claim in _SETTING:
            proof.assume(claim, *(["the loss of each parameter is measurable"] if claim is _SETTING[1] else []))
        *_, total = map(proof.assume, self.hypotheses)
        if weight is not None:
            with proof.fix(j, assuming=[_in_class]):
                part = Apply(term_at_most_sum(), i=1, j=M, f=Lambda(j, weight), p=j)
                proof.have(weight <= 1, by=Using("the others are positive", part, total), routine=True)
        level = delta / M if weight is None else weight * delta
        proof.say("The losses of ", self.member, " are independent and have the mean ", true, ".")
        with aside(proof), proof.fix(j, assuming=[_in_class]) as each:
            proof.know(unfold(true))
            tail = Apply(self.tail_bound(), X=Lambda(z, loss(self.member, z)), p=true, delta=level)
            likely = proof.have(None, by=tail, routine=True)
            with proof.in_event(likely):
                words = "So the tail bound gives, with probability at least ", ONE - level, ","
                proof.have(self.claim, *words, by=Rewrite("tail bound", happened(likely)))
        proof.have(None, "By the union bound,", by=UnionBound(each.theorem, delta=delta))
        return proof.qed()


def _bounds(member: Term, weight: Term) -> tuple[_Bound, ...]:
    true, seen, cost = risk(member), empirical_risk(S, member), log(1 / (weight * delta))
    uniform, weighted = (true <= seen + sqrt(top / (2 * n)) for top in (log(M / delta), cost))
    kl_form = if_then(seen <= true, kl(seen, true) <= cost / n)
    return (
        _Bound("occam", "Occam's bound for a finite class", hoeffding_mean, uniform, member),
        _Bound("occam-weighted", "Occam's bound with a prior", hoeffding_mean, weighted, member, weight),
        _Bound("occam-kl", "Occam's bound in kl form", kl_tail, kl_form, member, weight),
    )


_SUMMARIES = "Occam's bound for a class of M hypotheses", "the same with a prior weight for each", "the same in kl form"
for _summary, _listed, _twin in zip(_SUMMARIES, _bounds(*_LISTED), _bounds(*_INDEXED), strict=True):
    result(*_listed.statement, name=_listed.name, summary=_summary)(_listed.derive)
    result(*_twin.statement, name=f"_{_twin.name}")(_twin.derive)
