"""Convexity in two variables, and three general facts on samples, quantiles and suprema."""

from pbsym.kernel.axioms.axiom import found_in
from pbsym.kernel.axioms.symbols import A, P, T, a, defined, f, g, k, n, phi, s, u, w, x, y
from pbsym.terms import EXT, REAL, Definition, Fn, Lambda, Seq, Term, Var, all_of, between, for_all, if_then, ops
from pbsym.terms.operators import INFINITY, almost_everywhere, finite, integral, measurable
from pbsym.terms.vocabulary import probability, with_probability

probabilistic = found_in("Durrett, Probability: Theory and Examples")
decisions = found_in("Ferguson, Mathematical Statistics: A Decision Theoretic Approach")
testing = found_in("Lehmann and Romano, Testing Statistical Hypotheses")
analysis = found_in("Rudin, Principles of Mathematical Analysis")
of_two, v, other, S = Var("F", Fn(REAL, REAL, EXT)), Var("v"), Var("v", T), Var("S", Seq(T))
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


def over_draws(count: Term, body: Term) -> Term:
    return integral(ops.iid(P, count), Lambda(S, body))


def total(count: Term) -> Term:
    return ops.summation(1, count, Lambda(k, f(S[k])))


_longer, _highest = over_draws(n + 1, phi(total(n + 1))), ops.supremum(A, f)
_rank = probability(P, Lambda(other, f(other) <= f(w)))

FACTS = (
    decisions("jensen_joint", "Jensen's inequality in two variables, for a convex function that may be +∞.",
              of_two(mean(f(w)), mean(g(w))) <= mean(of_two(f(w), g(w))),
              convex=jointly_convex(low, high, of_two), integrable=finite(mean(f(w))) & finite(mean(g(w))),
              in_domain=almost_everywhere(P, Lambda(w, in_square(f(w), g(w)))),
              measurable=measurable(Lambda(w, of_two(f(w), g(w))))),
    probabilistic("one_more_draw", "A sum over n + 1 draws is a sum over n draws plus an independent term.",
                  _longer.eq(over_draws(n, mean(phi(total(n) + f(w))))),
                  measurable=measurable(f), finite=for_all(w, finite(f(w))), outer_measurable=measurable(phi),
                  defined=defined(_longer)),
    testing("p_value", "A variable falls in its own lower tail of mass s with probability at most s.",
            with_probability(P, 1 - s, Lambda(w, _rank > s)),
            measurable=measurable(f), finite=for_all(w, finite(f(w))), level=s >= 0),
    analysis("supremum_upper", "A supremum is an upper bound.", f(w) <= _highest,
             member=A(w), defined=for_all(w, if_then(A(w), defined(f(w))))),
    analysis("supremum_least", "A supremum is the least upper bound.", _highest <= a,
             upper_bound=for_all(w, if_then(A(w), f(w) <= a)), defined=defined(a)),
)  # fmt: skip
