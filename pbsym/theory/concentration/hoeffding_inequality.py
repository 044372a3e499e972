"""Hoeffding's inequality for independent bounded variables, and the confidence bound that it gives for a mean."""

from pbsym.proof import (
    Apply,
    Derivation,
    Independence,
    Linearity,
    Proof,
    Rewrite,
    Termwise,
    Using,
    aside,
    happened,
    result,
)
from pbsym.proof.union_bound import complement
from pbsym.tactics.polynomials import ONE, ZERO
from pbsym.terms import INT, REAL, Fn, Lambda, Term, Var, between, for_all, if_then, ops
from pbsym.terms.operators import almost_everywhere, exp, finite, log, product, sqrt, summation
from pbsym.terms.vocabulary import probability, with_probability
from pbsym.theory import sources
from pbsym.theory.concentration import sample_mean
from pbsym.theory.concentration.chernoff import chernoff
from pbsym.theory.concentration.hoeffding import OUTCOMES, P, hoeffding_lemma, omega, t
from pbsym.theory.information.binary_kl import p
from pbsym.theory.setting import E, S, delta, i, n, samples, with_confidence

X, a, b, x = Var("X", Fn(INT, OUTCOMES, REAL)), Var("a", Fn(INT, REAL)), Var("b", Fn(INT, REAL)), Var("x")
centred, widths = X(i, omega) - E(omega, P, X(i, omega)), summation(1, n, Lambda(i, (b(i) - a(i)) ** 2))
deviation = summation(1, n, Lambda(i, centred))
in_range = almost_everywhere(P, Lambda(omega, between(a(i), X(i, omega), b(i))))
_TAIL_BOUND = probability(P, Lambda(omega, deviation >= x)) <= exp(-(2 * x**2 / widths))


def _each(claim: Term) -> Term:
    return for_all(i, if_then(between(1, i, n), claim))


@result(_TAIL_BOUND, ops.independent_family(P, n, X), _each(ops.measurable(X(i))), _each(in_range), widths > 0, x >= 0)
def hoeffding_inequality() -> Derivation:
    """the tail of a sum of independent bounded variables"""
    proof = Proof("hoeffding-inequality", "Hoeffding's inequality", "Theorem", source=sources.HOEFFDING)
    proof.assume(ops.independent_family(P, n, X))
    proof.assume(_each(ops.measurable(X(i))), "each ", X(i), " is measurable")
    ranges = proof.assume(_each(in_range), "each lies almost surely between ", a(i), " and ", b(i))
    proof.assume(widths > 0)
    proof.assume(x >= 0)
    with proof.fix(i, assuming=[between(1, i, n)]):
        proof.have(None, by=Apply(ranges, i=i), routine=True)
        proof.have(finite(E(omega, P, X(i, omega))), routine=True)
    with proof.fix(t, i, assuming=[between(1, i, n)]):
        proof.have(None, by=Apply(ranges, i=i), routine=True)
        proof.have(finite(E(omega, P, exp(t * centred))), routine=True)
    with aside(proof), proof.fix(t) as moment:
        lemma = Apply(hoeffding_lemma(), P=P, X=X(i), a=a(i), b=b(i))
        (
            proof.chain(E(omega, P, exp(t * deviation)), "For every ", t, ",")
            .eq(E(omega, P, product(1, n, Lambda(i, exp(t * centred)))), by="exponential of a sum")
            .eq(product(1, n, Lambda(i, E(omega, P, exp(t * centred)))), by=Independence())
            .le(product(1, n, Lambda(i, exp(t**2 * (b(i) - a(i)) ** 2 / 8))), by=Termwise("Hoeffding's lemma", lemma))
            .eq(exp(t**2 * widths / 8))
        )
    best = 4 * x / widths
    with aside(proof), proof.fix(t, assuming=[t >= 0]) as tail:
        (
            proof.chain(probability(P, Lambda(omega, deviation >= x)), "So for ", t >= 0, ",")
            .le(
                E(omega, P, exp(t * deviation)) / exp(t * x),
                by=Using("Chernoff's method", Apply(chernoff(), P=P, X=Lambda(omega, deviation))),
            )
            .le(
                exp(t**2 * widths / 8) / exp(t * x),
                by=Using("as shown above", Apply(moment.theorem, t=t), exp(t * x) > 0),
            )
            .eq(exp(t**2 * widths / 8 - t * x))
        )
    proof.have(
        _TAIL_BOUND,
        "The exponent is least at ", t.eq(best), ", which gives",
        by=Rewrite("algebra", Apply(tail.theorem, t=best)),
    )  # fmt: skip
    return proof.qed()


@result(
    with_confidence(p <= sample_mean.average + sqrt(log(1 / delta) / (2 * n))),
    n >= 1,
    *sample_mean.unit_variable(p),
    (delta > 0) & (delta <= 1),
)
def hoeffding_mean() -> Derivation:
    """the confidence bound that it gives for a mean in [0, 1]"""
    proof = Proof("hoeffding-mean", "Hoeffding's bound on a mean", "Corollary")
    sample_mean.sample_mean(proof, p)
    proof.assume((delta > 0) & (delta <= 1))
    margin, negated = sqrt(log(1 / delta) / (2 * n)), -sample_mean.X(S[i])
    proof.have(finite(margin) & (margin >= 0), routine=True)
    values = {"P": samples, "X": Lambda(i, Lambda(S, negated)), "a": Lambda(i, -ONE), "b": Lambda(i, ZERO)}
    tail = proof.have(None, by=Apply(hoeffding_inequality(), x=n * margin, **values), routine=True)
    event = Lambda(S, tail.conclusion.args[0].args[1](S))
    small = proof.chain(probability(samples, event), routine=True)
    small.le(tail.conclusion.args[1], by=Using("Hoeffding's inequality", tail)).eq(delta)
    proof.say(
        "Apply Hoeffding's inequality to the variables ", negated, " at ", x.eq(n * margin), ", where it gives ", delta,
        ".",
    )  # fmt: skip
    outside = with_probability(samples, 1 - delta, Lambda(S, ~event.body))
    likely = proof.have(outside, by=Apply(complement(), A=event), routine=True)
    with proof.in_event(likely):
        centred = proof.have(event.body.args[0].eq(n * (p - sample_mean.average)), by=Linearity(), routine=True)
        reason = Using("algebra", centred, happened(likely), finite(sample_mean.average))
        proof.have(p <= sample_mean.average + margin, "Outside an event of that probability, then,", by=reason)
    return proof.qed()
