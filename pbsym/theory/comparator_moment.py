"""The exponential moment of a convex comparator is largest when the losses are coin tosses."""

from functools import cache

from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import k, s, x, y
from pbsym.steps import Apply, Context, Derivation, Proof, Rewrite, Unfold, Using, aside, spelled_out
from pbsym.steps.combining import shown
from pbsym.steps.lemma import lemma
from pbsym.terms import Lambda, Term, Var, all_of, between, for_all, if_then, ops
from pbsym.terms.operators import exp, finite
from pbsym.terms.vocabulary import convex
from pbsym.theory.bernoulli_reduction import bernoulli_reduction
from pbsym.theory.binomial_step import binomial_mean
from pbsym.theory.comparator import convex_gap, gap
from pbsym.theory.draws import average, sample_mean
from pbsym.theory.kl_convexity import UNIT
from pbsym.theory.kl_terms import p, q
from pbsym.theory.setting import E, S, n, samples

u = Var("u")


@lemma(exp(u) <= s * exp(x) + (1 - s) * exp(y), order=u <= s * x + (1 - s) * y, weight=between(0, s, 1))
def exp_chord(context: Context, goal: Term) -> Theorem:
    chords = spelled_out(context.prove(convex(Lambda(x, ops.TRUE), Lambda(x, exp(x)))))
    return shown(context, goal, Apply(chords, x=x, y=y, s=s), exp(u) <= exp(s * x + (1 - s) * y))


@cache
def comparator_moment() -> Derivation:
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
