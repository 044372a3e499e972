"""Lemmas on expectations and sums."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import P, each, f, g, i, j, k, mu, w, x
from pbsym.tactics.binders import enter
from pbsym.tactics.context import Context
from pbsym.tactics.conv import trans
from pbsym.tactics.index import apply_exactly
from pbsym.tactics.law import law
from pbsym.terms import EXT, INT, Fn, Lambda, Term, Var, as_term, ops
from pbsym.terms.operators import almost_everywhere, finite, integral, measurable, summation

terms = Var("f", Fn(INT, EXT))
mean, total = integral(P, f), summation(i, j, terms)


def surely(claim: Term) -> Term:
    return almost_everywhere(P, Lambda(w, claim))


def _against_constant(context: Context, goal: Term, smaller: Term, larger: Term) -> Theorem:
    constant = context.apply("expectation_constant", P=P, a=x)
    ends = [integral(P, Lambda(w, side)) for side in (smaller, larger)]
    defined = [kernel.arithmetic(end <= end, constant, *context.ground) for end in ends]
    return kernel.arithmetic(goal, constant, context.apply("integral_monotone", ops.le(*ends), *defined))


@law(x <= mean, order=surely(x <= f(w)), integrable=finite(mean))
def mean_at_least(context: Context, goal: Term) -> Theorem:
    return _against_constant(context, goal, x, f(w))


@law(mean <= x, order=surely(f(w) <= x), integrable=finite(mean))
def mean_at_most(context: Context, goal: Term) -> Theorem:
    return _against_constant(context, goal, f(w), x)


@law(mean > 0, positive=surely(f(w) > 0), measurable=measurable(f))
def mean_positive(context: Context, goal: Term) -> Theorem:
    vanishing = context.given(mean.eq(0))
    absurd = vanishing.given(vanishing.apply("integral_vanishes", mu=P, f=f))
    zero, one = (integral(P, Lambda(w, as_term(value))) for value in (0, 1))
    scope = enter(absurd, zero)
    same = scope.close(
        kernel.arithmetic(
            ops.eq(0, 1), *(fact for fact in scope.context.ground if scope.var in fact.conclusion.variables)
        )
    )
    constants = [context.apply("expectation_constant", side, side=0) for side in (zero, one)]
    denial = kernel.arithmetic(ops.FALSE, absurd.apply("integral_congruence", zero.eq(one), same), *constants)
    return kernel.arithmetic(
        goal, kernel.discharge(mean.eq(0), denial), context.apply("integral_nonnegative", mean >= 0)
    )


def _against_count(context: Context, goal: Term, smaller: Term, larger: Term) -> Theorem:
    order = context.apply("sum_monotone", ops.le(*(summation(i, j, Lambda(k, side)) for side in (smaller, larger))))
    return kernel.arithmetic(goal, order, context.apply("sum_constant"), context.apply("sum_finite", finite(total)))


_FINITE_TERMS = {"finite_terms": each(i, j, finite(terms(k))), "ordered_ends": i <= j + 1}


@law((j - i + 1) * x <= total, order=each(i, j, x <= terms(k)), **_FINITE_TERMS)
def sum_at_least(context: Context, goal: Term) -> Theorem:
    return _against_count(context, goal, x, terms(k))


@law(total <= (j - i + 1) * x, order=each(i, j, terms(k) <= x), **_FINITE_TERMS)
def sum_at_most(context: Context, goal: Term) -> Theorem:
    return _against_count(context, goal, terms(k), x)


def same_integral(context: Context, one: Term, other: Term, measure: Term = mu) -> Theorem:
    """⊢ two integrals are equal, for bodies in w that arithmetic shows equal."""
    return context.apply("integral_congruence", ops.eq(*(integral(measure, Lambda(w, side)) for side in (one, other))))


@law(integral(mu, Lambda(w, -f(w))).eq(-integral(mu, f)))
def integral_neg(context: Context, goal: Term) -> Theorem:
    scaled = context.apply("integral_scale", mu=mu, x=-1, f=f)
    return kernel.arithmetic(goal, trans(same_integral(context, -f(w), as_term(-1) * f(w)), scaled))


@law(integral(mu, Lambda(w, f(w) - g(w))).eq(integral(mu, f) - integral(mu, g)), integrable=finite(integral(mu, g)))
def integral_sub(context: Context, goal: Term) -> Theorem:
    negated = context.apply(integral_neg(), mu=mu, f=g)
    integrable = kernel.arithmetic(finite(negated.conclusion.args[0]), negated, *context.ground)
    added = context.apply("integral_add", None, integrable, mu=mu, f=f, g=Lambda(w, -g(w)))
    return kernel.arithmetic(goal, same_integral(context, f(w) - g(w), f(w) + -g(w)), added, negated)


@law(integral(mu, Lambda(w, f(w) * x)).eq(x * integral(mu, f)), integrable=finite(integral(mu, f)) | x.ne(0))
def integral_scale_right(context: Context, _: Term) -> Theorem:
    return trans(same_integral(context, f(w) * x, x * f(w)), context.apply("integral_scale"))


@law(integral(mu, Lambda(w, f(w) / x)).eq(integral(mu, f) / x), nonzero=x.ne(0))
def integral_div(context: Context, goal: Term) -> Theorem:
    scaled = context.apply("integral_scale", x=1 / x)
    return kernel.arithmetic(goal, same_integral(context, f(w) / x, as_term(1) / x * f(w)), scaled, *context.ground)


@law(ops.product(i, j, terms) >= 0, nonnegative=each(i, j, finite(terms(k)) & (terms(k) >= 0)))
def product_nonnegative(context: Context, goal: Term) -> Theorem:
    zeros = ops.product(i, j, Lambda(k, as_term(0)))
    shorter = context.apply("product_finite", finite(ops.product(i, j - 1, Lambda(k, as_term(0)))))
    cases = [apply_exactly(name, f=zeros.args[2]) for name in ("product_empty", "product_last")]
    return kernel.arithmetic(
        goal, context.apply("product_monotone", zeros <= ops.product(i, j, terms)), shorter, *cases
    )
