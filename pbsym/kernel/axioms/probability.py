"""Samples, independence, the distribution of a variable and its moments."""

from pbsym.kernel.axioms.axiom import found_in
from pbsym.kernel.axioms.symbols import P, T, U, V, each, f, family, g, i, j, k, n, phi, psi, s, u, w
from pbsym.terms import EXT, INT, Fn, Lambda, Seq, Term, Var, between, for_all, if_then, ops
from pbsym.terms.operators import (
    almost_everywhere,
    derivative,
    exp,
    finite,
    independent,
    independent_family,
    integral,
    law,
    measurable,
    product,
)

fact = found_in("Durrett, Probability: Theory and Examples")
moments = found_in("Billingsley, Probability and Measure")
one, other, image = Var("X", Fn(T, U)), Var("Y", Fn(T, V)), Var("g", Fn(U, EXT))
draws, images, S = Var("X", Fn(INT, T, U)), Var("g", Fn(INT, U, EXT)), Var("S", Seq(T))
sample = ops.iid(P, n)


def mean(body: Term) -> Term:
    return integral(P, Lambda(w, body))


is_variable = {"measurable": measurable(f), "finite": for_all(w, ops.finite(f(w)))}
_one_side = between(0, u / s, 1)
_generating = {
    "direction": s.ne(0),
    "measurable": measurable(f),
    "finite": almost_everywhere(P, Lambda(w, finite(f(w)))),
    "generating_function": for_all(u, if_then(_one_side, integral(P, Lambda(w, exp(u * f(w)))).eq(exp(phi(u))))),
}

FACTS = (
    fact("sample_independent", "The items of a sample are independent.",
         independent_family(sample, n, Lambda(k, Lambda(S, S[k])))),
    fact("sample_marginal", "Each item of a sample has the sampled distribution.",
         integral(sample, Lambda(S, f(S[i]))).eq(mean(f(w))), in_sample=between(1, i, n), measurable=measurable(f)),
    fact("independent_symmetric", "Independence is symmetric.", independent(P, other, one),
         independent=independent(P, one, other)),
    fact("independent_image", "A function of one of two independent variables is independent of the other.",
         independent(P, Lambda(w, image(one(w))), other),
         independent=independent(P, one, other), measurable=measurable(image)),
    fact("independent_images", "Functions of independent variables are independent.",
         independent_family(P, n, Lambda(k, Lambda(w, images(k, draws(k, w))))),
         independent=independent_family(P, n, draws), measurable=each(1, n, measurable(images(k)))),
    fact("independent_pairs", "Members of an independent family are independent in pairs.",
         independent(P, draws(i), draws(j)),
         independent=independent_family(P, n, draws), in_family=between(1, i, n) & between(1, j, n), distinct=i.ne(j)),
    fact("independent_product", "The expectation of a product of two independent variables.",
         mean(f(w) * g(w)).eq(mean(f(w)) * mean(g(w))),
         independent=independent(P, f, g), integrable=finite(mean(f(w))) & finite(mean(g(w)))),
    fact("independent_products", "The expectation of a product of independent variables.",
         mean(product(1, n, Lambda(k, family(k, w)))).eq(product(1, n, Lambda(k, mean(family(k, w))))),
         independent=independent_family(P, n, family), integrable=each(1, n, finite(mean(family(k, w))))),
    fact("law_integral", "An expectation depends only on the distribution of the variable.",
         integral(P, Lambda(w, phi(f(w)))).eq(integral(law(P, f), phi)),
         **is_variable, measurable_function=measurable(phi)),
    moments("first_moment", "Differentiation in a parameter: the mean is the slope of the cumulant function.",
            integral(P, f).eq(derivative(phi, 0)), **_generating, differentiable=finite(derivative(phi, 0))),
    moments("second_moment", "Differentiation in a parameter: the variance is the curvature of the cumulant function.",
            integral(P, Lambda(w, f(w) ** 2)).eq(derivative(psi, 0) + psi(0) ** 2), **_generating,
            slope=for_all(u, if_then(_one_side, finite(psi(u)) & derivative(phi, u).eq(psi(u)))),
            differentiable=finite(derivative(psi, 0))),
)  # fmt: skip
