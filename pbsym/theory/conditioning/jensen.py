"""Jensen's inequality for conditional expectations, and the law of total variance."""

from pbsym import kernel
from pbsym.kernel.axioms.symbols import k, x
from pbsym.proof import (
    Apply,
    Linearity,
    Proof,
    Termwise,
    Using,
    aside,
    routine,
    spelled_out,
    theorem,
)
from pbsym.terms import REAL, Fn, Lambda, Var, all_of, between, for_all, if_then, ops
from pbsym.terms.operators import finite, ite, measurable
from pbsym.terms.vocabulary import convex, variance
from pbsym.theory.concentration.hoeffding import P, X, omega
from pbsym.theory.conditioning.expectation import (
    SETTING,
    C,
    Tower,
    Y,
    at_y,
    conditional_integrable,
    conditional_test,
    given_y,
    h,
    mean,
    surely,
    total_expectation,
    y,
)

phi, psi, a, b, c = Var("phi", Fn(REAL, REAL)), Var("psi", Fn(REAL, REAL)), Var("a"), Var("b"), Var("c")
_CONVEX = convex(Lambda(x, ops.TRUE), phi)
_COUNTS, _CHORDS = Lambda(k, k >= 1), Lambda(k, k * (phi(c) - phi(c - 1 / k)))
_LEFT_SLOPE = ops.supremum(_COUNTS, _CHORDS)


@routine((phi(b) - phi(a)) * (c - b) <= (phi(c) - phi(b)) * (b - a), convex=_CONVEX, order=(a < b) & (b <= c))
def _slopes_rise(proof: Proof) -> None:
    share = (c - b) / (c - a)
    chord = Apply(spelled_out(kernel.assume(_CONVEX)), x=a, y=c, s=share), phi(share * a + (1 - share) * c).eq(phi(b))
    proof.have((phi(b) - phi(a)) * (c - b) <= (phi(c) - phi(b)) * (b - a), by=Using("convexity", *chord))


@routine(finite(_LEFT_SLOPE) & (phi(c) + _LEFT_SLOPE * (x - c) <= phi(x)), convex=_CONVEX)
def supporting_line(proof: Proof) -> None:
    """A convex function lies above the line through one of its points that has its left derivative for slope."""
    with aside(proof), proof.fix(b, assuming=[b > c]) as right:
        with proof.fix(k, assuming=[k >= 1]):
            rising = Apply(_slopes_rise(), a=c - 1 / k, b=c, c=b), finite(phi(c - 1 / k))
            proof.have(_CHORDS(k) <= (phi(b) - phi(c)) / (b - c), by=Using("convexity", *rising))
        proof.have(None, by=Apply("supremum_least", A=_COUNTS, f=_CHORDS, a=(phi(b) - phi(c)) / (b - c)))
    with aside(proof), proof.fix(k, assuming=[k >= 1]) as left:
        proof.have(None, by=Apply("supremum_upper", A=_COUNTS, f=_CHORDS, w=k))
    ends = Apply(right.theorem, b=c + 1), Apply(left.theorem, k=1), finite(_CHORDS(1))
    proof.have(finite(_LEFT_SLOPE), by=Using("it is bounded", *ends))
    line = phi(c) + _LEFT_SLOPE * (x - c) <= phi(x)
    with aside(proof), proof.fix(k, assuming=[(k >= 1) & (x < c - 1 / k)]) as before:
        steeper = Apply(_slopes_rise(), a=x, b=c - 1 / k, c=c), Apply(left.theorem, k=k), finite(phi(c - 1 / k))
        proof.have(line, by=Using("convexity", *steeper))
    with aside(proof), proof.fix(a, assuming=[(x < c) & a.eq(1 / (c - x))]) as near:
        proof.have(line, by=Apply(before.theorem, k=ops.floor(a) + 1))
    with aside(proof), proof.fix(assuming=[x < c]) as below:
        proof.have(line, by=Apply(near.theorem, a=1 / (c - x)))
    cases = below.theorem, kernel.specialise(right.theorem, x), if_then(x.eq(c), phi(x).eq(phi(c)))
    proof.have(finite(_LEFT_SLOPE) & line, by=Using("cases", *cases))


_IMAGE = given_y(phi(X(omega)))
_JENSEN, _TANGENTS = surely(phi(C) <= _IMAGE), for_all(c, x, phi(c) + psi(c) * (x - c) <= phi(x))


@theorem("Conditional Jensen inequality", _JENSEN, *SETTING.values(), measurable(phi), _CONVEX,
         finite(mean(phi(X(omega)))))  # fmt: skip
def conditional_jensen(proof: Proof) -> None:
    """φ(E[X | Y]) ≤ E[φ(X) | Y] for a convex φ"""
    centre, H = at_y(C)(y), h(Y(omega))
    small = all_of(between(0, h(y), 1), between(-1, h(y) * psi(centre), 1), between(-1, h(y) * phi(centre), 1))
    with aside(proof), proof.fix(psi, assuming=[measurable(psi), _TANGENTS]) as supported:
        proof.say("Let ", psi, " be the left derivative of ", phi, ", so that ", _TANGENTS, ".")
        with aside(proof), proof.fix(h, assuming=[measurable(h), for_all(y, small)]) as weighted:
            slope, height = H * psi(C), H * phi(C)
            tests = [
                proof.have(None, by=Apply(conditional_test(), P=P, Y=Y, X=variable, h=weight), routine=True)
                for variable, weight in ((X, Lambda(y, h(y) * psi(centre))), (Lambda(omega, phi(X(omega))), h))
            ]
            proof.have(finite(mean(height)), by=Apply("dominated", g=Lambda(omega, 1)), routine=True)
            moved = Apply("integral_sub", mu=P, f=Lambda(omega, slope * X(omega)), g=Lambda(omega, slope * C))
            drift = slope * X(omega) - slope * C
            proof.have(finite(mean(slope * C)), by=Using("conditioning", tests[0]), routine=True)
            proof.have(mean(drift).eq(0), by=Using("conditioning", moved, tests[0]), routine=True)
            added = proof.have(
                None, by=Apply("integral_add", mu=P, f=Lambda(omega, height), g=Lambda(omega, drift)), routine=True
            )
            proof.have(finite(mean(height + drift)), by=Using("linearity", added), routine=True)
            tangent = Apply(kernel.assume(_TANGENTS), c=C, x=X(omega))
            chain = proof.chain(mean(height), "Take a weight ", H >= 0, " so small that ", H, ", ", height, " and ",
                                slope, " are bounded. Then")  # fmt: skip
            chain.eq(mean(height + drift), by=Using(("conditioning on ", Y), added))
            chain.le(mean(H * phi(X(omega))), by=Termwise("the tangent", tangent, H >= 0))
            chain.eq(mean(H * _IMAGE), by=Using(("conditioning on ", Y), tests[1]))
            excess = height - H * _IMAGE
            proof.have(finite(mean(H * _IMAGE)), by=Using("conditioning", tests[1]), routine=True)
            split = Apply("integral_sub", mu=P, f=Lambda(omega, height), g=Lambda(omega, H * _IMAGE))
            proof.have(mean(excess) <= 0, by=Using("linearity", split, chain.theorem), routine=True)
        weight = Lambda(y, ite(phi(centre) > at_y(_IMAGE)(y), 1 / (1 + abs(psi(centre)) + abs(phi(centre))), 0))
        excess = excess.subs(h, weight)
        signs = Apply(weighted.theorem, h=weight), Apply("integral_nonnegative", mu=P, f=Lambda(omega, excess))
        proof.have(mean(excess).eq(0), by=Using("its sign", *signs), routine=True)
        proof.have(None, by=Apply("integral_vanishes", mu=P, f=Lambda(omega, excess)), routine=True)
        proof.have(_JENSEN, "Some such weight is positive exactly where ", phi(C) > _IMAGE,
                   ". That event therefore has probability zero, and")  # fmt: skip
    with proof.fix(c):
        proof.have(finite(_LEFT_SLOPE), by=Using("convexity", Apply(supporting_line())), routine=True)
    with proof.fix(c, x):
        proof.have(
            phi(c) + _LEFT_SLOPE * (x - c) <= phi(x), by=Using("convexity", Apply(supporting_line())), routine=True
        )
    proof.have(_JENSEN, by=Apply(supported.theorem, psi=Lambda(c, _LEFT_SLOPE)), routine=True)


_RESIDUAL = (X(omega) - C) ** 2
_SPLIT = mean(given_y(_RESIDUAL)) + variance(P, Lambda(omega, C))


@theorem("Law of total variance", variance(P, X).eq(_SPLIT), measurable(X), measurable(Y), finite(mean(X(omega) ** 2)))
def total_variance(proof: Proof) -> None:
    """Var X = E[Var(X | Y)] + Var(E[X | Y])"""
    square, centre = Lambda(omega, X(omega) ** 2), Lambda(omega, C)
    proof.have(finite(mean(X(omega))), by=Apply("mean_of_square"), routine=True)
    proof.have(None, by=Apply(conditional_integrable()), routine=True)
    proof.have(None, by=Apply(conditional_integrable(), X=square), routine=True)
    proof.have(None, "By Jensen's inequality,", by=Apply(conditional_jensen(), phi=Lambda(x, x**2)))
    dominated = Apply("dominated", g=Lambda(omega, given_y(X(omega) ** 2)))
    proof.have(finite(mean(C**2)), "So", by=dominated)
    proof.have(None, by=Apply("product_integrable", P=P, X=centre, Y=X), routine=True)
    cross = proof.chain(mean(C**2), "As ", C, " is a function of ", Y, ",")
    cross.eq(mean(C * X(omega)), by=Tower())
    expanded = mean(X(omega) ** 2) - 2 * mean(C * X(omega)) + mean(C**2)
    split = proof.have(mean(_RESIDUAL).eq(expanded), by=Linearity(), routine=True)
    proof.have(finite(mean(_RESIDUAL)), by=Using("linearity", split), routine=True)
    within = proof.chain(mean(given_y(_RESIDUAL)), "Therefore the mean of the conditional variance is")
    within.eq(mean(_RESIDUAL), by=Tower()).eq(expanded, by=Using("linearity", split))
    within.eq(mean(X(omega) ** 2) - mean(C**2), by=cross.theorem)
    moments = [Apply("second_moment_by_variance", P=P, X=variable) for variable in (X, centre)]
    explained = proof.chain(variance(P, centre), "and the variance of the conditional mean is")
    explained.eq(mean(C**2) - mean(C) ** 2, by=Using("linearity", moments[1]))
    explained.eq(mean(C**2) - mean(X(omega)) ** 2, by=Apply(total_expectation()))
    proof.have(
        variance(P, X).eq(_SPLIT), "Adding the two,", by=Using("algebra", within.theorem, explained.theorem, moments[0])
    )
