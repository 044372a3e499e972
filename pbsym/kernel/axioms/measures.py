"""Particular measures: reweighted ones, the counting measure, point masses, products and samples."""

from pbsym.kernel.axioms.axiom import found_in
from pbsym.kernel.axioms.symbols import A, P, T, U, f, g, i, j, k, mu, n, phi, u, w, x
from pbsym.terms import (
    EXT,
    PROP,
    REAL,
    Dist,
    Fn,
    Lambda,
    Pair,
    Seq,
    Term,
    Var,
    all_of,
    for_all,
    if_then,
    ops,
)  # fmt: skip
from pbsym.terms.operators import (
    COUNTING,
    absolutely_continuous,
    almost_everywhere,
    finite,
    integral,
    is_integer,
    ite,
    log,
    measurable,
)  # fmt: skip

fact = found_in("Folland, Real Analysis")
LINE = ops.lebesgue()
h, holds = Var("h", Fn(T, EXT)), Var("A", Fn(REAL, PROP))
Q, other_Q, other_P = Var("Q", Dist(T)), Var("Q2", Dist(U)), Var("P2", Dist(U))
both, S = Var("z", Pair(T, U)), Var("S", Seq(T))
_top, _bottom = ops.with_density(mu, g), ops.with_density(mu, h)
_joint, _other_joint = ops.product_measure(Q, other_Q), ops.product_measure(P, other_P)


def is_weight(weight: Term, point: Var = w) -> Term:
    return all_of(measurable(weight), for_all(point, finite(weight(point))), for_all(point, weight(point) >= 0))


def _log_ratio(top: Term, bottom: Term, point: Term) -> Term:
    return log(ops.density(top, bottom, point))


FACTS = (
    fact("weighted_null_sets", "A reweighted measure ignores where its weight is zero, and the old null sets.",
         almost_everywhere(_top, A).eq(almost_everywhere(mu, Lambda(w, if_then(g(w) > 0, A(w))))),
         weight=is_weight(g)),
    fact("weighted_ratio", "The density of one reweighted measure against another is the ratio of the weights.",
         absolutely_continuous(_top, _bottom)
         & almost_everywhere(_top, Lambda(w, ops.density(_top, _bottom, w).eq(g(w) / h(w)))),
         weight=is_weight(g), other_weight=is_weight(h), support=for_all(w, if_then(g(w) > 0, h(w) > 0))),
    fact("unit_weight", "The weight 1 changes nothing.", ops.with_density(mu, Lambda(w, 1)).eq(mu)),
    fact("countable_null", "The integers and one more point make a null set.",
         almost_everywhere(LINE, Lambda(u, ~is_integer(u) & u.ne(x)))),
    fact("counting_null_sets", "The counting measure sees each integer and nothing else.",
         almost_everywhere(COUNTING, holds).eq(for_all(u, if_then(is_integer(u), holds(u))))),
    fact("counting_sum", "An integral against the counting measure is a sum.",
         integral(COUNTING, phi).eq(ops.summation(i, j, Lambda(k, phi(k)))),
         zero_outside=for_all(u, if_then(is_integer(u), (u < i) | (u > j), phi(u).eq(0)))),
    fact("point_mass", "A point mass sees one point.",
         integral(ops.dirac(x), phi).eq(phi(x)) & almost_everywhere(ops.dirac(x), holds).eq(holds(x))),
    fact("point_mass_density", "A point mass at an integer has a mass function.",
         ops.dirac(i).eq(ops.with_density(COUNTING, Lambda(u, ite(u.eq(i), 1, 0))))),
    fact("product_marginals", "Each coordinate of a product has the distribution of its factor.",
         integral(_joint, Lambda(both, f(ops.first(both)))).eq(integral(Q, f))
         & integral(ops.product_measure(other_Q, Q), lambda z: f(ops.second(z))).eq(integral(Q, f)),
         measurable=measurable(f)),
    fact("product_continuous", "A product is absolutely continuous just when its factors are.",
         absolutely_continuous(_joint, _other_joint)
         .eq(absolutely_continuous(Q, P) & absolutely_continuous(other_Q, other_P))),
    fact("product_density", "The densities of independent coordinates multiply, so their logarithms add.",
         almost_everywhere(_joint, Lambda(both, _log_ratio(_joint, _other_joint, both).eq(
             _log_ratio(Q, P, ops.first(both)) + _log_ratio(other_Q, other_P, ops.second(both))))),
         absolutely_continuous=absolutely_continuous(_joint, _other_joint)),
    fact("sample_continuous", "A sample is absolutely continuous just when one draw is.",
         absolutely_continuous(ops.iid(Q, n), ops.iid(P, n)).eq(absolutely_continuous(Q, P)), not_empty=n >= 1),
    fact("sample_density", "The densities of independent draws multiply, so their logarithms add.",
         almost_everywhere(ops.iid(Q, n), Lambda(S, _log_ratio(ops.iid(Q, n), ops.iid(P, n), S).eq(
             ops.summation(1, n, Lambda(k, _log_ratio(Q, P, S[k])))))),
         absolutely_continuous=absolutely_continuous(Q, P)),
)  # fmt: skip
