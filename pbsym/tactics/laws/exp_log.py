"""Lemmas on exp, log, roots and powers. Those with no conditions hold on the whole extended line."""

from typing import Any

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import a, b, claim, defined, n, x, y
from pbsym.tactics.context import Context
from pbsym.tactics.conv import rewrite, rewrite_right, substitution_law, trans
from pbsym.tactics.law import arithmetic_law, law
from pbsym.tactics.rule import as_implication
from pbsym.terms import EXT, Term, Var, all_of, if_then, ops
from pbsym.terms.operators import INFINITY, exp, finite, log, sqrt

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
