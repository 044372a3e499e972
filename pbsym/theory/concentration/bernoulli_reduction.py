"""Among variables in [0, 1] of one mean, coin tosses make a convex function of their sum the largest on average."""

from collections.abc import Callable

from pbsym.kernel import Theorem, assume, unfold
from pbsym.kernel.axioms.symbols import k, m
from pbsym.proof import (
    Apply,
    Derivation,
    Induction,
    Linearity,
    Proof,
    Rewrite,
    Termwise,
    Using,
    aside,
    result,
    spelled_out,
)
from pbsym.tactics.polynomials import ONE, ZERO
from pbsym.terms import EXT, REAL, Fn, Lambda, Term, Var, all_of, between, for_all, if_then, ops, unfolded
from pbsym.terms.operators import finite
from pbsym.terms.vocabulary import convex
from pbsym.theory.concentration.binomial import binomial_mean, binomial_mean_finite, binomial_step, no_toss, p
from pbsym.theory.concentration.sample_mean import X, total, unit_variable
from pbsym.theory.measure.sequences import one_more_draw
from pbsym.theory.setting import D, E, S, Z, n

phi, c, x, C = Var("phi", Fn(REAL, EXT)), Var("c"), Var("x"), Var("C")
_shifted = Lambda(k, phi(c + k))
_REDUCTION = E(S, ops.iid(D, n), phi(total(n))) <= binomial_mean(n, p, phi(k))


def _mean(count: Term, shift: Term) -> Term:
    return E(S, ops.iid(D, count), phi(shift + total(count)))


def _room(count: Term) -> Term:
    return (c >= 0) & (c + count <= n)


def _mixed(value: Callable[[Term, Term], Term]) -> Term:
    return (ONE - p) * value(m, c) + p * value(m, c + 1)


def _bound(proof: Proof, chords: Theorem) -> Term:
    """A convex function lies below its chord, and above the mirror image of that in its midpoint."""
    top, half = ops.maximum(phi(0), phi(n)), ONE / 2
    bound = abs(phi(n / 2)) * 2 + abs(top)
    ends = [Apply(chords, x=end, y=end, s=1) for end in (0, n / 2, n)]
    with aside(proof), proof.fix(x, assuming=[between(0, x, n)]) as capped:
        share = ops.ite(n.eq(0), 0, x / n)
        below = Apply(chords, x=n, y=0, s=share), phi(share * n + (1 - share) * 0).eq(phi(x)), between(0, share, 1)
        real = Apply(chords, x=x, y=x, s=1)
        proof.have(finite(phi(x)) & (phi(x) <= top), by=Using("convexity", *below, real, *ends), routine=True)
    with proof.fix(x, assuming=[between(0, x, n)]):
        middle = Apply(chords, x=x, y=n - x, s=half), phi(half * x + (1 - half) * (n - x)).eq(phi(n / 2))
        caps = [Apply(capped.theorem, x=point) for point in (x, n - x)]
        proof.have(between(-bound, phi(x), bound), by=Using("convexity", *middle, *caps, *ends), routine=True)
    proof.have(finite(bound), by=Using("convexity", *ends), routine=True)
    return bound


def _last_draw(proof: Proof, chords: Theorem) -> Theorem:
    """The last draw may be made a coin toss."""
    with aside(proof), proof.fix(c, assuming=[_room(ONE)]) as one_draw:
        chord = Apply(chords, x=c + 1, y=c, s=X(Z)), phi(X(Z) * (c + 1) + (1 - X(Z)) * c).eq(phi(c + X(Z)))
        (
            proof.chain(E(Z, D, phi(c + X(Z))), "It lies below its chords, so for ", between(0, c, n - 1), ",")
            .le(E(Z, D, X(Z) * phi(c + 1) + (1 - X(Z)) * phi(c)), by=Termwise("convexity", *chord))
            .eq((1 - p) * phi(c) + p * phi(c + 1), by=Linearity())
        )
    with aside(proof), proof.fix(m, c, assuming=[_room(m + 1)]) as block:
        fewer, reached = ops.iid(D, m), c + total(m)
        real = proof.have(finite(_mean(m, c)) & finite(_mean(m, c + 1)), routine=True)
        last = Apply(one_more_draw(), P=D, n=m, f=X, phi=Lambda(x, phi(c + x)))
        tossed = E(S, fewer, (1 - p) * phi(reached) + p * phi(reached + 1))
        replaced = (
            proof.chain(
                _mean(m + 1, c), "Apply this to the last of ", m + 1, " draws, for ", between(0, c, n - m - 1), ":"
            )
            .eq(E(S, fewer, E(Z, D, phi(reached + X(Z)))), by=Rewrite("independence", last))
            .le(tossed, by=Termwise("one draw", Apply(one_draw.theorem, c=reached)))
            .eq(_mixed(_mean), by=Linearity())
        ).theorem
        proof.have(replaced.conclusion & real.conclusion, routine=True)
    return block.theorem


def _last_toss(proof: Proof, B: Callable[..., Term]) -> Theorem:
    with aside(proof), proof.fix(m, c, assuming=[_room(m + 1)]) as block:
        sums = [unfold(B(*point)) for point in ((m, c), (m, c + 1), (m + 1, c))]
        real = [Apply(binomial_mean_finite(), g=_shifted.subs(c, shift)) for shift in (c, c + 1)]
        pascal = Apply(binomial_step(), g=_shifted), binomial_mean(m, p, _shifted(k + 1)).eq(unfolded(B(m, c + 1)))
        with aside(proof):
            step = proof.have(
                B(m + 1, c).eq(_mixed(B)), "and by Pascal's rule", by=Using("Pascal's rule", *pascal, *sums)
            )
        proof.have(
            all_of(step.conclusion, finite(B(m, c)), finite(B(m, c + 1))),
            by=Using("finite sums", step, *real, *sums),
            routine=True,
        )
    return block.theorem


def _induction(proof: Proof, last_draw: Theorem) -> None:
    B = proof.let("B_{<m>}(<c>)", [m, c], binomial_mean(m, p, _shifted(k)), "For coin tosses the same mean is")
    last_toss = _last_toss(proof, B)
    with aside(proof), proof.fix(c, assuming=[_room(ZERO)]) as base:
        tossed = unfold(B(0, c)), Apply(no_toss(), g=_shifted), _shifted(0).eq(phi(c)), finite(phi(c))
        drawn = proof.context.normal(_mean(ZERO, c))
        proof.have(_mean(ZERO, c) <= B(0, c), by=Using("there is no draw", drawn, *tossed), routine=True)
    claim = for_all(c, if_then(_room(m), _mean(m, c) <= B(m, c)))
    with aside(proof), proof.fix(m, assuming=[claim]) as step, proof.fix(c, assuming=[_room(m + 1)]):
        earlier = [Apply(assume(claim), c=shift) for shift in (c, c + 1)]
        both = Apply(last_draw, m=m, c=c), Apply(last_toss, m=m, c=c), between(0, p, 1)
        proof.say("The two means agree at ", m.eq(0), ". Suppose that ", _mean(m, c) <= B(m, c), " whenever ",
                  between(0, c, n - m), ".")  # fmt: skip
        proof.have(
            _mean(m + 1, c) <= B(m + 1, c), "Then the last two displays give", by=Using("algebra", *earlier, *both)
        )
    with aside(proof):
        everywhere = proof.have(None, by=Induction(base.theorem, step.theorem, n), routine=True)
    whole = Using("definition", Apply(everywhere, c=0), unfold(B(n, 0)))
    proof.have(_mean(n, ZERO) <= unfolded(B(n, 0)), by=whole, routine=True)


@result(_REDUCTION, *unit_variable(p), ops.measurable(phi), convex(Lambda(x, between(0, x, n)), phi))
def bernoulli_reduction() -> Derivation:
    """among variables in [0, 1], coin tosses are the worst case"""
    proof = Proof("bernoulli-reduction", "Reduction to Bernoulli variables")
    for claim in unit_variable(p):
        proof.assume(claim)
    proof.assume(ops.measurable(phi))
    chords = spelled_out(proof.assume(convex(Lambda(x, between(0, x, n)), phi)))
    proof.have(between(0, p, 1), routine=True)
    with (
        aside(proof),
        proof.fix(C, assuming=[for_all(x, if_then(between(0, x, n), between(-C, phi(x), C)))]) as bounded,
    ):
        proof.say("Being convex, ", phi, " is bounded on the interval, so every expectation below is finite.")
        _induction(proof, _last_draw(proof, chords))
    closing = Rewrite("induction", Apply(bounded.theorem, C=_bound(proof, chords)))
    proof.have(_REDUCTION, "By induction this holds at ", m.eq(n), " and ", c.eq(0), ":", by=closing)
    return proof.qed()
