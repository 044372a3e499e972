"""Integers, exp, log, powers and binomial coefficients."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import i, j, k, n, x, y
from pbsym.tactics.context import Context
from pbsym.tactics.conv import discharge_hypotheses, rewrite, rewrite_theorem, substitution_law
from pbsym.tactics.law import law
from pbsym.tactics.laws.induction import by_induction
from pbsym.tactics.rule import as_implication
from pbsym.terms import Term, as_term, between, if_then, ops
from pbsym.terms.operators import INFINITY, binomial, exp, factorial, finite, log

UNDEFINED = ops.div(0, 0)
NOT_FINITE = (INFINITY, -INFINITY, UNDEFINED)


@law(i + 1 <= j, order=i < j)
def integer_gap(context: Context, goal: Term) -> Theorem:
    above_zero = kernel.arithmetic(if_then(k > 0, k >= 1))
    return kernel.arithmetic(goal, kernel.instantiate(above_zero, {k: j - i}), *context.ground)


@law(exp(x) > 0)
def exp_positive(_: Context, goal: Term) -> Theorem:
    square = rewrite_theorem(as_implication("exp_add", x=x / 2, y=x / 2), kernel.algebra(x / 2 + x / 2, x))
    unit = rewrite_theorem(as_implication("exp_add", y=-x), kernel.algebra(x + -x, as_term(0)))
    return kernel.arithmetic(goal, square, unit, kernel.numeric(exp(0).eq(1)))


@law(finite(log(x)), positive=x > 0)
def log_finite(context: Context, goal: Term) -> Theorem:
    cases = [substitution_law(finite(exp(log(x))), log(x), value) for value in NOT_FINITE]
    values = [kernel.numeric(~finite(exp(value))) for value in NOT_FINITE]
    return kernel.arithmetic(goal, as_implication("exp_log"), *cases, *values, *context.ground)


@law(((x * y) ** n).eq(x**n * y**n))
def power_of_product(_: Context, goal: Term) -> Theorem:
    steps = [as_implication("power_add", x=base, m=n, n=1) for base in (x, y, x * y)]
    step = kernel.arithmetic(if_then(goal, goal.subs(n, n + 1)), *steps)
    return by_induction(goal, kernel.arithmetic(goal.subs(n, 0)), step)


@law(factorial(n) >= 1)
def factorial_positive(_: Context, goal: Term) -> Theorem:
    step = kernel.arithmetic(if_then(goal, goal.subs(n, n + 1)), as_implication("factorial_step"))
    return by_induction(goal, kernel.numeric(goal.subs(n, 0)), step)


def _natural_factorial(value: Term) -> Theorem:
    real = kernel.arithmetic(finite(factorial(n)) & (factorial(n) >= 1), as_implication("factorial_positive"))
    return discharge_hypotheses(kernel.instantiate(real, {n: value}))


@law(binomial(n + 1, k).eq(binomial(n, k) + binomial(n, k - 1)))
def pascal(_: Context, goal: Term) -> Theorem:
    """In range, the three coefficients times k! (n + 1 − k)! are multiples of n!."""
    rest, in_range = n + 1 - k, between(0, k, n + 1)
    factorials = [_natural_factorial(k), _natural_factorial(rest)]
    gaps = [as_implication("integer_gap", i=0, j=k), as_implication("integer_gap", i=n, j=k)]

    def multiple(place: Term, times: Term, lower: Term, *facts: Theorem) -> Theorem:
        laws = [as_implication(name, k=place) for name in ("binomial_value", "binomial_outside")]
        step = rewrite_theorem(as_implication("factorial_step", n=lower), kernel.algebra(lower + 1, times))
        claim = if_then(in_range, (binomial(n, place) * factorial(k) * factorial(rest)).eq(times * factorial(n)))
        return kernel.arithmetic(claim, *laws, step, _natural_factorial(lower), *factorials, *gaps, *facts)

    same = rewrite(factorial(n - (k - 1)), kernel.algebra(n - (k - 1), rest))
    parts = [multiple(k, rest, n - k), multiple(k - 1, k, k - 1, same)]
    whole = [as_implication("binomial_value", n=n + 1), as_implication("factorial_step")]
    inside = kernel.arithmetic(if_then(in_range, goal), *parts, *whole, *factorials)
    outside = [as_implication("binomial_outside", n=top, k=place) for top, place in ((n + 1, k), (n, k), (n, k - 1))]
    return kernel.arithmetic(goal, inside, *outside)
