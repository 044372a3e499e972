"""Exponential moments of a sample mean in [0, 1], which are largest for coin tosses: of tX̄, a comparator and kl."""

from pbsym.kernel import Theorem, unfold
from pbsym.kernel.axioms.convexity import jointly_convex
from pbsym.kernel.axioms.symbols import k, s, x, y
from pbsym.proof import (
    Apply,
    Derivation,
    Independence,
    Linearity,
    Proof,
    Rewrite,
    Termwise,
    Unfold,
    Using,
    aside,
    result,
    spelled_out,
)
from pbsym.proof.structural_steps import prove_using
from pbsym.steps.lemma import lemma
from pbsym.tactics import Context
from pbsym.tactics.polynomials import ZERO
from pbsym.terms import EXT, REAL, Fn, Lambda, Term, Var, all_of, between, for_all, if_then, ops, unfolded
from pbsym.terms.operators import INFINITY, exp, finite, log, product
from pbsym.terms.vocabulary import binary_kl as kl
from pbsym.terms.vocabulary import convex, jointly_measurable
from pbsym.theory.concentration.bernoulli_reduction import bernoulli_reduction
from pbsym.theory.concentration.binomial import binomial_mean
from pbsym.theory.concentration.sample_mean import X, average, sample_mean, unit_variable
from pbsym.theory.concentration.xi import chance_cancels, introduce_xi, xi, xi_range
from pbsym.theory.information.binary_kl import coin_moment, kl_at_itself, kl_finite, p, q, t
from pbsym.theory.information.kl_convexity import KL_FUNCTION, UNIT, show_kl_convex
from pbsym.theory.setting import D, E, S, Z, i, n, samples

gap = Var("Delta", Fn(REAL, REAL, EXT))
CONVEX_GAP = jointly_measurable(gap), jointly_convex(0, 1, gap)


def convex_gap(proof: Proof, may_be_infinite: bool = True) -> Theorem:
    """Assume a comparator. Returns its convexity, spelled out."""
    proof.assume(CONVEX_GAP[0])
    words = (" (where it may be ", INFINITY, ")") if may_be_infinite else ()
    return spelled_out(proof.assume(CONVEX_GAP[1], gap, " is jointly convex on the unit square", *words))


u = Var("u")


@lemma(exp(u) <= s * exp(x) + (1 - s) * exp(y), order=u <= s * x + (1 - s) * y, weight=between(0, s, 1))
def exp_chord(context: Context, goal: Term) -> Theorem:
    chords = spelled_out(context.prove(convex(Lambda(x, ops.TRUE), Lambda(x, exp(x)))))
    return prove_using(context, goal, Apply(chords, x=x, y=y, s=s), exp(u) <= exp(s * x + (1 - s) * y))


@result(
    E(S, samples, exp(n * gap(average, p))) <= binomial_mean(n, p, exp(n * gap(k / n, p))),
    n >= 1,
    *unit_variable(p),
    *CONVEX_GAP,
    for_all(q, if_then(UNIT(q), finite(gap(q, p)))),
)
def comparator_moment() -> Derivation:
    """the exponential moment of a convex comparator, by a binomial sum"""
    proof = Proof("comparator-moment", "Moment of a convex comparator")
    sample_mean(proof, p)
    chords = convex_gap(proof)
    proof.assume(for_all(q, if_then(UNIT(q), finite(gap(q, p)))))
    proof.have(UNIT(p), routine=True)
    inside, phi, mix = Lambda(x, between(0, x, n)), Lambda(x, exp(n * gap(x / n, p))), s * x + (1 - s) * y
    with aside(proof), proof.fix(x, y, s, assuming=[inside(x), inside(y), between(0, s, 1)]) as under:
        at_mix, at_x, at_y = values = [gap(point / n, p) for point in (mix, x, y)]
        real = [proof.have(finite(value), routine=True) for value in values]
        cases = []
        for case, premises in (
            (s.eq(0), [at_mix.eq(at_y)]),
            (s.eq(1), [at_mix.eq(at_x)]),
            ((s > 0) & (s < 1), [Apply(chords, x=x / n, y=p, u=y / n, v=p, s=s),
                                 gap(s * (x / n) + (1 - s) * (y / n), s * p + (1 - s) * p).eq(at_mix)]),
        ):  # fmt: skip
            with aside(proof), proof.fix(assuming=[case]) as block:
                proof.have(at_mix <= s * at_x + (1 - s) * at_y, by=Using("convexity", *premises, *real), routine=True)
            cases.append(block.theorem)
        proof.have(n * at_mix <= s * (n * at_x) + (1 - s) * (n * at_y), by=Using("cases", *cases, *real), routine=True)
        rising = Apply(exp_chord(), u=n * at_mix, x=n * at_x, y=n * at_y)
        spelled = all_of(inside(mix), finite(phi(x)), phi(mix) <= s * phi(x) + (1 - s) * phi(y))
        proof.have(spelled, by=Using("exp is convex", rising, inside(mix), finite(phi(x))), routine=True)
    proof.have(convex(inside, phi), "The exponential is convex and increasing, so", by=Unfold(under.theorem))
    proof.have(
        E(S, samples, exp(n * gap(average, p))) <= binomial_mean(n, p, phi(k)),
        "The reduction to Bernoulli variables now gives",
        by=Rewrite("reduction to Bernoulli variables", Apply(bernoulli_reduction(), phi=phi)),
    )
    return proof.qed()


@result(E(S, samples, exp(t * n * average)) <= exp(n * log(coin_moment(p, t))), n >= 1, *unit_variable(p))
def bernoulli_moment() -> Derivation:
    """the moment generating function of a mean in [0, 1]"""
    proof = Proof("bernoulli-moment", "Moment generating function of a mean in [0, 1]")
    sample_mean(proof, p)
    chord = Apply(exp_chord(), u=t * X(Z), s=X(Z), x=t, y=0), exp(0).eq(1)
    one = (
        proof.chain(E(Z, D, exp(t * X(Z))), "The exponential lies below its chord, so")
        .le(E(Z, D, 1 - X(Z) + X(Z) * exp(t)), by=Termwise("convexity", *chord))
        .eq(coin_moment(p, t), by=Linearity())
    )
    (
        proof.chain(E(S, samples, exp(t * n * average)), "The draws are independent, so")
        .eq(E(S, samples, product(1, n, Lambda(i, exp(t * X(S[i]))))), by="exponential of a sum")
        .eq(product(1, n, Lambda(i, E(Z, D, exp(t * X(Z))))), by=Independence())
        .le(product(1, n, Lambda(i, coin_moment(p, t))), by=Termwise("one draw", one.theorem))
        .eq(exp(n * log(coin_moment(p, t))))
    )
    return proof.qed()


_moment, _uncertain = E(S, samples, exp(n * kl(average, p))), (p > 0) & (p < 1)


def _inside(proof: Proof) -> None:
    show_kl_convex(proof)
    with proof.fix(q, assuming=[between(0, q, 1)]):
        proof.have(finite(kl(q, p)), by=Apply(kl_finite()), routine=True)
    worst = Using("coin tosses are the worst case", Apply(comparator_moment(), Delta=KL_FUNCTION))
    (
        proof.chain(_moment, "If ", _uncertain, ", then kl is finite as well as convex, and")
        .le(binomial_mean(n, p, exp(n * kl(k / n, p))), by=worst)
        .eq(unfolded(xi(n)), by=Termwise((p, " cancels from each term"), Apply(chance_cancels())))
        .eq(xi(n), by=Using("definition", unfold(xi(n))))
    )


def _at_an_end(proof: Proof, end: int) -> None:
    distance, at_itself = 1 - average if end else average, exp(n * kl(p, p))
    proof.have(E(S, samples, distance).eq(0), routine=True)
    proof.have(None, by=Apply("integral_vanishes", mu=samples, f=Lambda(S, distance)), routine=True)
    (
        proof.chain(_moment, routine=True)
        .eq(E(S, samples, at_itself), by=Termwise("the sample is constant", exp(n * kl(average, p)).eq(at_itself)))
        .eq(E(S, samples, exp(n * ZERO)), by=Rewrite((kl(p, p).eq(0),), Apply(kl_at_itself())))
        .eq(1)
    )


@result(_moment <= xi(n), n >= 1, *unit_variable(p))
def kl_moment() -> Derivation:
    """E exp(n kl(sample mean‖mean)) ≤ ξ(n)"""
    proof = Proof("kl-moment", "Moment of kl")
    sample_mean(proof, p)
    introduce_xi(proof)
    in_range = proof.have(between(0, p, 1), routine=True)
    with aside(proof), proof.fix(assuming=[_uncertain]) as inside:
        _inside(proof)
    ends = []
    for end in (0, 1):
        with aside(proof), proof.fix(assuming=[p.eq(end)]) as block:
            _at_an_end(proof, end)
        ends.append(block.theorem)
    proof.say("If ", p, " is 0 or 1, every draw equals it almost surely. The left side is then 1, which is the first "
              "term of ", xi(n), ".")  # fmt: skip
    cases = Using("cases", inside.theorem, *ends, in_range, Apply(xi_range()))
    proof.have(_moment <= xi(n), "In every case", by=cases)
    return proof.qed()
