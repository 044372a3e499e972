"""Among variables in [0, 1] of one mean, coin tosses make a convex function of their sum the largest on average."""

from functools import cache

from pbsym.kernel import Theorem, unfold
from pbsym.steps import Apply, Derivation, Induction, Linearity, Proof, Rewrite, Termwise, Unfold, Using, aside
from pbsym.steps.logic import rhs
from pbsym.steps.polynomials import ONE, ZERO
from pbsym.terms import EXT, REAL, Fn, Lambda, Term, Var, between, for_all, if_then, ops
from pbsym.terms.operators import finite
from pbsym.terms.vocabulary import convex
from pbsym.theory.binomial_step import binomial_mean, binomial_mean_finite, binomial_step, k, m, no_toss, p
from pbsym.theory.draws import X, total, unit_variable
from pbsym.theory.setting import D, E, S, Z, n

phi, c, x, C = Var("phi", Fn(REAL, EXT)), Var("c"), Var("x"), Var("C")


def _mean(count: Term, shift: Term) -> Term:
    return E(S, ops.iid(D, count), phi(shift + total(count)))


def _room(count: Term) -> Term:
    return (0 <= c) & (c + count <= n)


def _bounded(proof: Proof, chords: Theorem) -> Term:
    """A convex function lies below its chord, and above the mirror image of that in its midpoint."""
    top = ops.maximum(phi(0), phi(n))
    bound = 2 * abs(phi(n / 2)) + abs(top)
    ends = [Apply(chords, x=end, y=end, s=1) for end in (0, n / 2, n)]
    with aside(proof), proof.fix(x, assuming=[between(0, x, n)]) as capped:
        share = ops.ite(n.eq(0), 0, x / n)
        below = Apply(chords, x=n, y=0, s=share), phi(share * n + (1 - share) * 0).eq(phi(x)), between(0, share, 1)
        real = Apply(chords, x=x, y=x, s=1)
        proof.have(finite(phi(x)) & (phi(x) <= top), by=Using("convexity", *below, real, *ends), routine=True)
    with proof.fix(x, assuming=[between(0, x, n)]):
        middle = Apply(chords, x=x, y=n - x, s=ONE / 2), phi(ONE / 2 * x + (1 - ONE / 2) * (n - x)).eq(phi(n / 2))
        caps = [Apply(capped.theorem, x=point) for point in (x, n - x)]
        proof.have(between(-bound, phi(x), bound), by=Using("convexity", *middle, *caps, *ends), routine=True)
    proof.have(finite(bound), by=Using("convexity", *ends), routine=True)
    return bound


def _one_draw(proof: Proof, chords: Theorem) -> Theorem:
    with aside(proof), proof.fix(c, assuming=[_room(ONE)]) as block:
        chord = Apply(chords, x=c + 1, y=c, s=X(Z)), phi(X(Z) * (c + 1) + (1 - X(Z)) * c).eq(phi(c + X(Z)))
        (
            proof.chain(E(Z, D, phi(c + X(Z))), "It lies below its chords, so for ", between(0, c, n - 1), ",")
            .le(E(Z, D, X(Z) * phi(c + 1) + (1 - X(Z)) * phi(c)), by=Termwise("convexity", *chord))
            .eq((1 - p) * phi(c) + p * phi(c + 1), by=Linearity())
        )
    return block.theorem


def _induction(proof: Proof, one_draw: Theorem) -> Theorem:
    B = proof.let("B_{<m>}(<c>)", [m, c], binomial_mean(m, p, phi(c + k)), "For coin tosses the mean is")
    claim, values = for_all(c, if_then(_room(m), _mean(m, c) <= B(m, c))), Lambda(k, phi(c + k))
    with aside(proof), proof.fix(c, assuming=[_room(ZERO)]) as base:
        tossed = unfold(B(0, c)), Apply(no_toss(), g=values), proof.context.normal(_mean(ZERO, c))
        proof.have(_mean(ZERO, c) <= B(0, c), by=Using("no draw", *tossed, values(0).eq(phi(c)), finite(phi(c))), routine=True)
    with proof.fix(m, assuming=[claim]) as step, proof.fix(c, assuming=[_room(m + 1)]):
        proof.say("We replace the draws by tosses one at a time. Suppose that ", _mean(m, c) <= B(m, c), " whenever ",
                  between(0, c, n - m), ", as is plain at ", m.eq(0), ".")  # fmt: skip
        fewer, reached, shifts = ops.iid(D, m), c + total(m), (c, c + 1)
        last = Apply("one_more_draw", P=D, n=m, f=X, phi=Lambda(x, phi(c + x)))
        drawn = Apply(one_draw, c=reached)
        earlier = [Apply(proof.context.known[claim.key], c=shift) for shift in shifts]
        real = [Apply(binomial_mean_finite(), g=values.subs(c, shift)) for shift in shifts]
        sums = [unfold(B(*point)) for point in ((m, c), (m, c + 1), (m + 1, c))]
        pascal = Apply(binomial_step(), g=values), binomial_mean(m, p, values(k + 1)).eq(rhs(sums[1]))
        (
            proof.chain(_mean(m + 1, c), "Then")
            .eq(E(S, fewer, E(Z, D, phi(reached + X(Z)))), by=Rewrite("independence", last))
            .le(E(S, fewer, (1 - p) * phi(reached) + p * phi(reached + 1)), by=Termwise("one draw", drawn))
            .eq((1 - p) * _mean(m, c) + p * _mean(m, c + 1), by=Linearity())
            .le((1 - p) * B(m, c) + p * B(m, c + 1),
                by=Using("induction hypothesis", *earlier, *real, *sums, *(finite(_mean(m, shift)) for shift in shifts), between(0, p, 1)))
            .eq(B(m + 1, c), by=Using("Pascal's rule", *pascal, *sums))
        )  # fmt: skip
    everywhere = proof.have(None, by=Induction(base.theorem, step.theorem, n), routine=True)
    return proof.have(_mean(n, ZERO) <= rhs(unfold(B(n, 0))), by=Using("", Apply(everywhere, c=0), unfold(B(n, 0))), routine=True)


@cache
def bernoulli_reduction() -> Derivation:
    proof = Proof("bernoulli-reduction", "Reduction to Bernoulli variables")
    unit_variable(proof, p)
    proof.assume(ops.measurable(phi))
    chords = Unfold(proof.assume(convex(Lambda(x, between(0, x, n)), phi))).conclude(proof.context, [])
    with aside(proof), proof.fix(C, assuming=[for_all(x, if_then(between(0, x, n), between(-C, phi(x), C)))]) as if_bounded:
        proof.say("Being convex, ", phi, " is bounded on the interval, so every expectation below is finite.")
        _induction(proof, _one_draw(proof, chords))
    goal = E(S, ops.iid(D, n), phi(total(n))) <= binomial_mean(n, p, phi(k))
    closing = Rewrite("induction", Apply(if_bounded.theorem, C=_bounded(proof, chords)))
    proof.have(goal, "By induction this holds at ", m.eq(n), " and ", c.eq(0), ":", by=closing)
    return proof.qed()
