"""A log density as a combination of statistics, and the expectation of such a combination."""

from collections.abc import Mapping, Sequence
from functools import reduce

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.tactics import Context
from pbsym.tactics.conv import binder, lhs, restate, rewrite_right, rhs
from pbsym.tactics.polynomials import ONE, ZERO
from pbsym.terms import Lambda, Num, Term, Var, ops

Combination = dict[Term, Term]  # the coefficient of each statistic; the constant is that of ONE
Piece = tuple[Term, Theorem]  # a coefficient, and the value of an expectation


def combination(term: Term, point: Var, expand: bool = False) -> Combination:
    """The term as weights on statistics of the point. `expand` opens the square or the exponential of a sum."""
    if point not in term.variables:
        return {ONE: term}
    op, parts = term.op, term.args
    varies = [point in part.variables for part in parts]
    if op is ops.neg:
        return {statistic: -weight for statistic, weight in combination(parts[0], point, expand).items()}
    if op is ops.add or op is ops.sub:
        second = parts[1] if op is ops.add else -parts[1]
        return add_combinations(combination(parts[0], point, expand), combination(second, point, expand))
    if op is ops.mul and not all(varies):
        factor, rest = parts if varies[1] else parts[::-1]
        return {statistic: _times(factor, weight) for statistic, weight in combination(rest, point, expand).items()}
    if op is ops.div and not varies[1]:
        return {statistic: weight / parts[1] for statistic, weight in combination(parts[0], point, expand).items()}
    if op is ops.div and not varies[0]:
        return {ONE / parts[1]: parts[0]}
    if expand and op is ops.exp and (inside := combination(parts[0], point)).keys() == {point, ONE}:
        return {ops.exp(inside[point] * point): ops.exp(inside[ONE])}
    if expand and op is ops.power and parts[1] is Num(2):
        inside = combination(parts[0], point, expand)
        constant = inside.pop(ONE, ZERO)
        if len(inside) == 1:
            ((statistic, weight),) = inside.items()
            square = {statistic**2: weight**2}
            return square if constant is ZERO else {**square, statistic: constant * weight * 2, ONE: constant**2}
    return {term: ONE}


def _times(factor: Term, weight: Term) -> Term:
    return factor if weight is ONE else factor * weight


def add_combinations(one: Mapping[Term, Term], other: Mapping[Term, Term]) -> Combination:
    return {**one, **{part: one[part] + weight if part in one else weight for part, weight in other.items()}}


def mean_of_sum(
    context: Context,
    measure: Term,
    point: Var,
    pieces: Sequence[Piece],
    constant: Term | None,
    first: Term | None = None,
) -> Theorem:
    """⊢ E[first + Σ coefficient · statistic + constant] = E[first] + Σ coefficient · E[statistic] + constant.

    The pieces must have finite values. `first` need not be integrable.
    """
    parts = [_scaled(context, weight, moment) for weight, moment in pieces]
    if constant is not None:
        value = context.apply("expectation_constant", P=measure, a=constant)
        parts.append((value, kernel.arithmetic(ops.finite(lhs(value)), value, context.prove(ops.finite(constant)))))
    start = parts.pop(0)[0] if first is None else kernel.reflexivity(ops.integral(measure, Lambda(point, first)))

    def extend(so_far: Theorem, part: tuple[Theorem, Theorem]) -> Theorem:
        functions = {"f": binder(lhs(so_far)), "g": binder(lhs(part[0]))}
        split = context.apply("integral_add", None, part[1], mu=measure, **functions)
        holes = Var("?left", lhs(so_far).type), Var("?right", lhs(part[0]).type)
        return kernel.transitivity(split, kernel.replace(ops.add(*holes), {holes[0]: so_far, holes[1]: part[0]}))

    return reduce(extend, parts, start)


def _scaled(context: Context, weight: Term, moment: Theorem) -> tuple[Theorem, Theorem]:
    """The expectation of a multiple, and that it is finite."""
    mean = lhs(moment)
    finite = kernel.arithmetic(ops.finite(mean), moment, context.prove(ops.finite(rhs(moment))))
    either = kernel.arithmetic(ops.finite(mean) | weight.ne(0), finite)
    value = context.apply("integral_scale", None, either, mu=mean.args[0], x=weight, f=binder(mean))
    value = restate(value, lhs(value).eq(weight * mean))  # with the mean's own name for its variable
    return value, kernel.arithmetic(ops.finite(lhs(value)), value, finite, context.prove(ops.finite(weight)))


def with_values(equation: Theorem, pieces: Sequence[Piece]) -> Theorem:
    return rewrite_right(equation, *(moment for _, moment in pieces))
