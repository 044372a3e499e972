"""Laws of exp, log, roots, powers, integers and binomial coefficients.

Those on exp and log that have no conditions hold on the whole extended line.
"""

from typing import Any

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import a, b, claim, defined, i, j, k, n, x, y
from pbsym.tactics.context import Context
from pbsym.tactics.conv import discharge_hypotheses, rewrite, rewrite_right, rewrite_theorem, substitution_law, trans
from pbsym.tactics.index import as_implication
from pbsym.tactics.law import arithmetic_law, law
from pbsym.tactics.laws.induction import by_induction
from pbsym.terms import EXT, Term, Var, all_of, as_term, between, if_then, ops
from pbsym.terms.operators import INFINITY, binomial, exp, factorial, finite, log, sqrt

c, d = Var("p", EXT), Var("q", EXT)


def _value_at(op: Any, point: Any, value: Any) -> list[Theorem]:
    return [substitution_law(op(a), a, point), kernel.numeric(op(point).eq(value))]


def _alike(one: Term, other: Term) -> Term:
    """The two differences have one sign."""
    (p, q), (r, s) = one.args, other.args
    return all_of(if_then(p < q, r < s), if_then(p.eq(q), r.eq(s)), if_then(q < p, s < r))


@law(finite(exp(x)) & (exp(x) > 0))
def _exp_real(_: Context, goal: Term) -> Theorem:
    return kernel.arithmetic(goal, as_implication("exp_positive"))


@law(if_then(finite(a), finite(exp(a)) & (exp(a) > 0)) & if_then(a.eq(INFINITY), exp(a).eq(INFINITY)))
def exp_range(_: Context, goal: Term) -> Theorem:
    return kernel.arithmetic(goal, as_implication(_exp_real(), x=a), *_value_at(exp, INFINITY, INFINITY))


@law(if_then((a > -INFINITY) & (b > -INFINITY), _alike(a - b, exp(a) - exp(b))))
def exp_order(_: Context, goal: Term) -> Theorem:
    rising = [as_implication("exp_increasing", x=one, y=other) for one, other in ((a, b), (b, a))]
    return kernel.arithmetic(
        goal, *rising, as_implication(exp_range()), as_implication(exp_range(), a=b), substitution_law(exp(a), a, b)
    )


@law(if_then(finite(a), _alike(a - 0, exp(a) - 1)))
def exp_sign(_: Context, goal: Term) -> Theorem:
    return kernel.arithmetic(goal, as_implication(exp_order(), b=0), kernel.numeric(exp(0).eq(1)))


@law(
    all_of(
        if_then(finite(a) & (a > 0), finite(log(a))),
        if_then(a.eq(INFINITY), log(a).eq(INFINITY)),
        if_then(defined(log(a)), a > 0),
    )
)
def log_range(_: Context, goal: Term) -> Theorem:
    return kernel.arithmetic(
        goal, as_implication("log_finite", x=a), as_implication("log_domain"), *_value_at(log, INFINITY, INFINITY)
    )


@law(if_then((a > -INFINITY) & (b > 0), _alike(exp(a) - b, a - log(b))))
def exp_log_order(_: Context, goal: Term) -> Theorem:
    inverse = [
        as_implication("exp_log", x=b),
        as_implication(log_range(), a=b),
        as_implication(exp_range(), a=log(b)),
        as_implication(exp_range()),
    ]
    return kernel.arithmetic(goal, as_implication(exp_order(), b=log(b)), *inverse)


@law(if_then((a > 0) & (b > 0), _alike(a - b, log(a) - log(b))))
def log_order(_: Context, goal: Term) -> Theorem:
    inverse = [as_implication("exp_log", x=a), as_implication(log_range()), as_implication(exp_range(), a=log(a))]
    return kernel.arithmetic(goal, as_implication(exp_log_order(), a=log(a)), *inverse)


@law(if_then(a > 0, _alike(a - 1, log(a) - 0)))
def log_sign(_: Context, goal: Term) -> Theorem:
    return kernel.arithmetic(goal, as_implication(log_order(), b=1), kernel.numeric(log(1).eq(0)))


@law(
    if_then(finite(a) & (a >= 0), (sqrt(a) >= 0) & (sqrt(a) ** 2).eq(a)) & if_then(a.eq(INFINITY), sqrt(a).eq(INFINITY))
)
def sqrt_range(_: Context, goal: Term) -> Theorem:
    return kernel.arithmetic(goal, as_implication("square_root", x=a), *_value_at(sqrt, INFINITY, INFINITY))


@law(finite(x**n))
def _power_real(_: Context, goal: Term) -> Theorem:
    return kernel.arithmetic(goal)


@law(if_then(finite(a) & finite(b), all_of(
    if_then(a > 0, (a**b).eq(exp(b * log(a)))), if_then(a.eq(0) & (b > 0), (a**b).eq(0)),
    if_then(b.eq(0), (a**b).eq(1)), if_then(b.eq(1), (a**b).eq(a)),
    if_then(ops.is_integer(b) & (b >= 0), finite(a**b)),
)))  # fmt: skip
def power_range(_: Context, goal: Term) -> Theorem:
    cases = [
        substitution_law(a**b, a, 0),
        substitution_law(a**b, b, 0),
        substitution_law(a**b, b, 1),
        as_implication("power_of_zero", y=b),
    ]
    return kernel.arithmetic(
        goal, as_implication("real_power", x=a, y=b), as_implication(_power_real(), x=a, n=b), *cases
    )


@law(log(exp(x)).eq(x))
def log_exp(_: Context, goal: Term) -> Theorem:
    return kernel.arithmetic(goal, as_implication(exp_log_order(), a=x, b=exp(x)), as_implication("exp_positive"))


@law(log(x * y).eq(log(x) + log(y)), positive=(x > 0) & (y > 0))
def log_mul(context: Context, goal: Term) -> Theorem:
    facts = [as_implication("exp_add", x=log(x), y=log(y)), as_implication(exp_log_order(), a=log(x) + log(y), b=x * y)]
    facts += [as_implication(name, x=value) for name in ("exp_log", "log_finite") for value in (x, y)]
    return kernel.arithmetic(goal, *facts, *context.ground)


@law(log(x / y).eq(log(x) - log(y)), positive=(x > 0) & (y > 0))
def log_div(context: Context, goal: Term) -> Theorem:
    facts = [as_implication(log_mul(), x=x / y), substitution_law(log(x / y * y), x / y * y, x)]
    return kernel.arithmetic(
        goal, *facts, as_implication("log_finite", x=y), as_implication("log_finite", x=x / y), *context.ground
    )


@law(log(x**y).eq(y * log(x)), positive=x > 0)
def log_power(context: Context, _: Term) -> Theorem:
    return trans(rewrite(log(x**y), context.apply("real_power")), context.apply(log_exp(), x=y * log(x)))


@law(log(sqrt(x)).eq(log(x) / 2), positive=x > 0)
def log_sqrt(context: Context, goal: Term) -> Theorem:
    square = [context.apply(log_power(), x=sqrt(x), y=2), substitution_law(log(sqrt(x) ** 2), sqrt(x) ** 2, x)]
    return kernel.arithmetic(goal, *square, context.apply("square_root"), context.apply("log_finite"))


@law((exp(x) / exp(y)).eq(exp(x - y)))
def exp_div(_: Context, goal: Term) -> Theorem:
    facts = [
        as_implication("exp_add", x=x - y),
        substitution_law(exp(x - y + y), x - y + y, x),
        as_implication("exp_positive", x=y),
    ]
    return kernel.arithmetic(goal, *facts)


@law((exp(x) ** y).eq(exp(y * x)))
def exp_power(context: Context, _: Term) -> Theorem:
    return rewrite_right(context.apply("real_power", x=exp(x)), context.apply(log_exp()))


@law(exp(y).eq(exp(x) ** 2), double=y.eq(2 * x))
def exp_double(context: Context, goal: Term) -> Theorem:
    return kernel.arithmetic(goal, as_implication("exp_add", y=x), substitution_law(exp(y), y, x + x), *context.ground)


@law((exp(x) * exp(y)).eq(1), opposite=(x + y).eq(0))
def exp_opposite(context: Context, goal: Term) -> Theorem:
    return kernel.arithmetic(goal, as_implication("exp_add"), as_implication(exp_sign(), a=x + y), *context.ground)


@law((sqrt(x) ** 2).eq(x), nonnegative=x >= 0)
def sqrt_square(context: Context, _: Term) -> Theorem:
    return kernel.conjuncts(context.apply("square_root"))[1]


@law((x ** (n + 1)).eq(x**n * x))
def power_step(_: Context, goal: Term) -> Theorem:
    return kernel.arithmetic(goal, as_implication("power_add", m=n, n=1))


by_cases = arithmetic_law(
    claim, first=if_then(Var("A", claim.type), claim), second=if_then(~Var("A", claim.type), claim)
)
ite_congruence = arithmetic_law(
    ops.ite(claim, a, b).eq(ops.ite(claim, c, d)), first=if_then(claim, a.eq(c)), second=if_then(~claim, b.eq(d))
)
abs_square = arithmetic_law((abs(x) ** 2).eq(x**2))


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
