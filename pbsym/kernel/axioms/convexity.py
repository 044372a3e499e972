"""Convex functions of one and of two variables, and Jensen's inequality for each."""

from pbsym.kernel.axioms.axiom import found_in
from pbsym.kernel.axioms.symbols import P, f, g, inside, phi, psi, s, u, w, x, y
from pbsym.terms import EXT, REAL, Definition, Fn, Lambda, Term, Var, all_of, between, for_all, if_then
from pbsym.terms.operators import INFINITY, almost_everywhere, derivative, finite, integral, measurable
from pbsym.terms.vocabulary import convex

probabilistic = found_in("Durrett, Probability: Theory and Examples")
decisions = found_in("Ferguson, Mathematical Statistics: A Decision Theoretic Approach")
analysis = found_in("Rudin, Principles of Mathematical Analysis")
of_two, v = Var("F", Fn(REAL, REAL, EXT)), Var("v")
low, high = Var("a"), Var("b")


def in_square(*coordinates: Term) -> Term:
    return all_of(*(between(low, coordinate, high) for coordinate in coordinates))


# On the square the function lies in (−∞, ∞], and under its chords. The weight s stays off 0 and 1, where a chord
# would hold 0·∞.
_under_chord = of_two(s * x + (1 - s) * u, s * y + (1 - s) * v) <= s * of_two(x, y) + (1 - s) * of_two(u, v)
jointly_convex = Definition(
    "jointly_convex",
    [low, high, of_two],
    for_all(
        x, y, u, v, s, if_then(in_square(x, y, u, v), (s > 0) & (s < 1), (of_two(x, y) > -INFINITY) & _under_chord)
    ),
    r"<F> \text{ is jointly convex on } [<a>, <b>]^2",
)


def mean(body: Term) -> Term:
    return integral(P, Lambda(w, body))


FACTS = (
    analysis("second_derivative_test",
             "A function with a nonnegative second derivative on an interval is convex there.",
             convex(inside, phi),
             interval=for_all(x, y, u, if_then(inside(x), inside(y), between(x, u, y), inside(u))),
             first_derivative=for_all(x, if_then(inside(x), derivative(phi, x).eq(psi(x)))),
             second_derivative=for_all(x, if_then(inside(x), derivative(psi, x) >= 0))),
    probabilistic("jensen", "Jensen's inequality.",
                  inside(mean(f(w))) & (phi(mean(f(w))) <= mean(phi(f(w)))),
                  convex=convex(inside, phi), integrable=finite(mean(f(w))),
                  in_domain=almost_everywhere(P, Lambda(w, inside(f(w))))),
    decisions("jensen_joint", "Jensen's inequality in two variables, for a convex function that may be +∞.",
              of_two(mean(f(w)), mean(g(w))) <= mean(of_two(f(w), g(w))),
              convex=jointly_convex(low, high, of_two), integrable=finite(mean(f(w))) & finite(mean(g(w))),
              in_domain=almost_everywhere(P, Lambda(w, in_square(f(w), g(w)))),
              measurable=measurable(Lambda(w, of_two(f(w), g(w))))),
)  # fmt: skip
