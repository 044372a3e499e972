"""Lemmas on second moments."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import P, T, a, claim, w, x
from pbsym.tactics.binders import enter
from pbsym.tactics.context import Context
from pbsym.tactics.law import law
from pbsym.terms import REAL, Fn, Lambda, Term, Var, as_term, ops, unfolded
from pbsym.terms.operators import finite, measurable
from pbsym.terms.vocabulary import covariance, variance

X, Y = Var("X", Fn(T, REAL)), Var("Y", Fn(T, REAL))


def mean(body: Term | int) -> Term:
    return ops.integral(P, Lambda(w, as_term(body)))


def _dominated(context: Context, body: Term, bound: Term) -> Theorem:
    return context.apply("dominated", finite(mean(body)), g=Lambda(w, bound))


@law(claim, surely=ops.almost_everywhere(P, Lambda(w, claim)))
def not_null(context: Context, goal: Term) -> Theorem:
    denied = context.given(~claim)
    scope = enter(denied, mean(0))
    same = scope.close(kernel.arithmetic(ops.eq(0, 1), *scope.context.ground))
    constants = [context.apply("expectation_constant", mean(value), side=0) for value in (0, 1)]
    absurd = kernel.arithmetic(ops.FALSE, denied.apply("integral_congruence", mean(0).eq(mean(1)), same), *constants)
    return kernel.arithmetic(goal, kernel.discharge(~claim, absurd))


@law(finite(mean(X(w) ** 2)), spread=finite(mean((X(w) - a) ** 2)), measurable=measurable(X))
def square_of_spread(context: Context, _: Term) -> Theorem:
    """A finite second moment about any centre, such as a finite variance, gives a finite second moment."""
    real = context.apply(not_null(), finite(a), P=P)
    named = Context([finite(mean((X(w) - x) ** 2)), measurable(X)])
    square = kernel.instantiate(_dominated(named, X(w) ** 2, ((X(w) - x) ** 2 + x**2) * 2), {x: a})
    return context.given(real).guarded(square, "variance")


_SQUARES = {"first": finite(mean(X(w) ** 2)), "second": finite(mean(Y(w) ** 2))}


@law(finite(mean(X(w) * Y(w))), **_SQUARES, measurable=measurable(X) & measurable(Y))
def product_integrable(context: Context, _: Term) -> Theorem:
    return _dominated(context, X(w) * Y(w), X(w) ** 2 + Y(w) ** 2)


@law(finite(mean(X(w))), square=_SQUARES["first"], measurable=measurable(X))
def mean_of_square(context: Context, _: Term) -> Theorem:
    return _dominated(context, X(w), X(w) ** 2 + 1)


@law(finite(mean(X(w))) & finite(mean(X(w) ** 2)), variance=finite(unfolded(variance(P, X))), measurable=measurable(X))
def moments_of_variance(context: Context, _: Term) -> Theorem:
    square = context.apply(square_of_spread(), a=mean(X(w)))
    return kernel.conjoin(context.apply(mean_of_square(), None, square), square)


@law(mean(X(w) ** 2).eq(variance(P, X) + mean(X(w)) ** 2), square=_SQUARES["first"], mean=finite(mean(X(w))))
def second_moment_by_variance(context: Context, goal: Term) -> Theorem:
    return context.prove(goal)


@law(mean(X(w) * Y(w)).eq(covariance(P, X, Y) + mean(X(w)) * mean(Y(w))),
       product=finite(mean(X(w) * Y(w))), means=finite(mean(X(w))) & finite(mean(Y(w))))  # fmt: skip
def mixed_moment(context: Context, goal: Term) -> Theorem:
    return context.prove(goal)
