"""Laws that split or bound a finite sum, by induction on its length."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import each, i, j, k
from pbsym.tactics.context import Context, Unproved
from pbsym.tactics.conv import discharge_hypotheses, substitution_law
from pbsym.tactics.index import as_implication, named_rule
from pbsym.tactics.law import law
from pbsym.tactics.laws.induction import induction_from
from pbsym.terms import EXT, INT, Fn, Lambda, Term, Var, between, if_then, ops
from pbsym.terms.operators import finite, summation

f, g, place = Var("f", Fn(INT, EXT)), Var("g", Fn(INT, EXT)), Var("p", INT)
total = summation(i, j, f)


def _by_length(context: Context, goal: Term) -> Theorem:
    """A claim about sums from i to j, by induction on j from the empty sum."""
    holds, var = Lambda(j, goal), Var("m", INT)

    def shown(where: Context, end: Term, law: str) -> Theorem:
        sums = [part for part in holds(end).walk() if part.op is summation and part.args[1] is end]
        facts = [
            discharge_hypotheses(named_rule(law).instance({}, named_rule(law).conclusion.args[0], part))
            for part in sums
        ]
        if law == "sum_last":
            facts += [substitution_law(part.func(part.args[0], end - 1, part.args[2]), end - 1, var) for part in sums]
        if place in goal.variables:
            facts += [
                as_implication("integer_gap", i=var, j=place),
                substitution_law(f(place), place, end),
                substitution_law(g(place), place, end),
            ]
        if (proof := Context.engine.arithmetic(where, holds(end), facts)) is None:
            raise Unproved("induction", "a step", holds(end))
        return proof

    within = (i - 1 <= var) & (var + 1 <= j)
    step = shown(context.given(within, holds(var)), var + 1, "sum_last")
    step = kernel.generalise(var, kernel.discharge(within, kernel.discharge(holds(var), step)))
    return context.apply(
        induction_from(INT), None, shown(context, i - 1, "sum_empty"), step, A=holds, start=i - 1, end=j
    )


@law(total.eq(g(j + 1) - g(i)), ordered_ends=i <= j + 1, finite=each(i, j + 1, finite(g(k))),
       differences=each(i, j, f(k).eq(g(k + 1) - g(k))))  # fmt: skip
def telescoping(context: Context, goal: Term) -> Theorem:
    return _by_length(context, goal)


def _at_place(context: Context, goal: Term, before: Term) -> Theorem:
    """The goal by induction, where `before` holds while the sum has not yet reached the place."""
    return kernel.arithmetic(goal, _by_length(context, ops.ite(place <= j, goal, before)), *context.ground)


@law(total.eq(summation(i, j, g) + f(place) - g(place)), in_range=between(i, place, j),
       finite=each(i, j, finite(g(k))), others=each(i, j, if_then(k.ne(place), f(k).eq(g(k)))))  # fmt: skip
def all_but_one(context: Context, goal: Term) -> Theorem:
    return _at_place(context, goal, total.eq(summation(i, j, g)))


@law(f(place) <= total, in_range=between(i, place, j), nonnegative=each(i, j, finite(f(k)) & (f(k) >= 0)))
def term_at_most_sum(context: Context, goal: Term) -> Theorem:
    return _at_place(context, goal, total >= 0)


@law(total > 0, not_empty=i <= j, positive=each(i, j, finite(f(k)) & (f(k) > 0)))
def sum_positive(context: Context, goal: Term) -> Theorem:
    return context.given(context.apply(term_at_most_sum(), p=i)).prove(goal)


@law(total.eq(summation(i, place, f) + summation(place + 1, j, f)), in_range=between(i - 1, place, j))
def sum_split(context: Context, goal: Term) -> Theorem:
    holds, var = Lambda(j, goal), Var("m", INT)
    base = kernel.arithmetic(holds(place), as_implication("sum_empty", i=place + 1, j=place))
    within = (place <= var) & (var + 1 <= j)
    facts = [as_implication("sum_last", i=low, j=var + 1) for low in (i, place + 1)]
    facts += [substitution_law(summation(low, var + 1 - 1, f), var + 1 - 1, var) for low in (i, place + 1)]
    step = kernel.arithmetic(if_then(within, holds(var), holds(var + 1)), *facts, *context.ground)
    return context.apply(induction_from(INT), None, base, kernel.generalise(var, step), A=holds, start=place, end=j)


low, high = Var("low", INT), Var("high", INT)


@law(summation(low, high, f) <= total, within=(i <= low) & (low <= high + 1) & (high <= j),
       nonnegative=each(i, j, finite(f(k)) & (f(k) >= 0)))  # fmt: skip
def part_at_most_sum(context: Context, goal: Term) -> Theorem:
    splits = context.apply(sum_split(), p=high), context.apply(sum_split(), j=high, p=low - 1)
    rests = (context.prove(rest >= 0) for rest in (summation(high + 1, j, f), summation(i, low - 1, f)))
    same = substitution_law(summation(low - 1 + 1, high, f), low - 1 + 1, low)
    return kernel.arithmetic(goal, *splits, *rests, same, context.prove(finite(total)))
