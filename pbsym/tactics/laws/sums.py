"""The laws of finite sums and products, from their two defining equations."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import each, i, j, k, n, x
from pbsym.tactics.context import Context
from pbsym.tactics.conv import cut, rewrite, rewrite_right, rewrite_theorem, rhs, substitution_law, trans
from pbsym.tactics.index import apply_exactly, as_implication
from pbsym.tactics.law import law
from pbsym.tactics.laws.induction import by_induction, by_last_term, by_unrolling, end, unroll, unroll_within
from pbsym.terms import EXT, INT, Fn, Lambda, Term, Var, between, if_then
from pbsym.terms.operators import exp, finite, product, summation

f, g, table = Var("f", Fn(INT, EXT)), Var("g", Fn(INT, EXT)), Var("f", Fn(INT, INT, EXT))
shift, low, high, h, place = (Var(name, INT) for name in "dpqht")
equal_terms, finite_terms = each(i, j, f(k).eq(g(k))), each(i, j, finite(f(k)))


def total(summand: Term) -> Term:
    return summation(i, j, Lambda(k, summand))


def _same_parts(goal: Term, *equations: Theorem) -> Theorem:
    return rewrite(goal.args[0], *equations)


def _regrouped(goal: Term, shorter: Theorem) -> Theorem:
    step = rewrite(goal.args[0], shorter)
    return trans(step, kernel.arithmetic(rhs(step).eq(goal.args[1])))


@law(summation(i, j, f).eq(summation(i, j, g)), "congruence", equal_terms=equal_terms)
def sum_congruence(context: Context, goal: Term) -> Theorem:
    return by_unrolling(context, goal, kernel.numeric, _same_parts)


@law(product(i, j, f).eq(product(i, j, g)), "congruence", equal_terms=equal_terms)
def product_congruence(context: Context, goal: Term) -> Theorem:
    return by_unrolling(context, goal, kernel.numeric, _same_parts)


@law(finite(summation(i, j, f)), finite_terms=finite_terms)
def sum_finite(context: Context, goal: Term) -> Theorem:
    return by_unrolling(context, goal, kernel.numeric, kernel.arithmetic)


@law(finite(product(i, j, f)), finite_terms=finite_terms)
def product_finite(context: Context, goal: Term) -> Theorem:
    return by_unrolling(context, goal, kernel.numeric, kernel.arithmetic)


@law(summation(i, j, f).eq(f(i) + summation(i + 1, j, f)), not_empty=i <= j)
def sum_first(context: Context, goal: Term) -> Theorem:
    alone = [
        as_implication("integer_gap", j=end),
        substitution_law(f(end), end, i),
        as_implication("sum_empty", j=end - 1),
    ]
    whole = by_last_term(context, if_then(i <= j, goal), *alone, as_implication("integer_gap", i=end - 1, j=i))
    return kernel.modus_ponens(whole, context.ground[0])


@law(total(f(k) + g(k)).eq(total(f(k)) + total(g(k))))
def sum_add(context: Context, goal: Term) -> Theorem:
    return by_unrolling(context, goal, kernel.numeric, _regrouped)


@law(total(x * f(k)).eq(x * total(f(k))))
def sum_scale(context: Context, goal: Term) -> Theorem:
    return by_unrolling(context, goal, lambda empty: kernel.algebra(*empty.args), _regrouped)


@law(total(x).eq((j - i + 1) * x), ordered_ends=i <= j + 1)
def sum_constant(context: Context, goal: Term) -> Theorem:
    whole = by_last_term(context, if_then(i <= j + 1, goal), as_implication("integer_gap", i=end, j=i))
    return kernel.modus_ponens(whole, context.ground[0])


@law(total(f(k)).eq(summation(i - shift, j - shift, Lambda(k, f(k + shift)))))
def sum_shift(context: Context, goal: Term) -> Theorem:
    shorter = rewrite(goal.args[1].subs(j, end - 1), kernel.algebra(end - 1 - shift, end - shift - 1))
    last = rewrite(f(end - shift + shift), kernel.algebra(end - shift + shift, end))
    return by_last_term(context, goal, shorter, last)


@law(total(f(k)).eq(summation(shift - j, shift - i, Lambda(k, f(shift - k)))))
def sum_reflect(context: Context, goal: Term) -> Theorem:
    mirrored = goal.args[1].args[2]
    first = as_implication("sum_first", i=shift - end, j=shift - i, f=mirrored)
    shorter = rewrite(
        summation(shift - end + 1, shift - i, mirrored), kernel.algebra(shift - end + 1, shift - (end - 1))
    )
    last = rewrite(f(shift - (shift - end)), kernel.algebra(shift - (shift - end), end))
    return by_last_term(context, goal, first, shorter, last)


@law(total(summation(low, high, table(k))).eq(summation(low, high, Lambda(h, total(table(k, h))))))
def sum_swap(context: Context, goal: Term) -> Theorem:
    shorter, last = Lambda(h, total(table(k, h)).subs(j, end - 1)), Lambda(h, table(end, h))
    added = as_implication("sum_add", i=low, j=high, f=shorter, g=last)
    zeros = [
        as_implication("sum_constant", i=low, j=high, x=0),
        as_implication("sum_empty", i=low, j=high, f=Lambda(k, 0)),
    ]
    return by_last_term(context, goal, *unroll_within(goal.args[1].subs(j, end)), added, *zeros)


@law(total(f(k)) <= total(g(k)), "congruence", finite_terms=finite_terms, ordered_terms=each(i, j, f(k) <= g(k)))
def sum_monotone(context: Context, goal: Term) -> Theorem:
    stronger = goal & finite(total(f(k)))
    return kernel.conjuncts(by_unrolling(context, stronger, kernel.numeric, kernel.arithmetic))[0]


@law(product(i, j, f) <= product(i, j, g), "congruence",
       nonnegative=each(i, j, finite(g(k)) & (f(k) >= 0)), ordered_terms=each(i, j, f(k) <= g(k)))  # fmt: skip
def product_monotone(context: Context, goal: Term) -> Theorem:
    stronger = goal & (finite(product(i, j, g)) & (product(i, j, f) >= 0))
    return kernel.conjuncts(by_unrolling(context, stronger, kernel.numeric, kernel.arithmetic))[0]


@law(product(1, n, Lambda(k, x)).eq(x**n))
def product_constant(_: Context, goal: Term) -> Theorem:
    longer = rewrite_theorem(unroll(goal.args[0].subs(n, n + 1)), kernel.algebra(n + 1 - 1, n))
    step = kernel.arithmetic(if_then(goal, goal.subs(n, n + 1)), longer, as_implication("power_add", m=n, n=1))
    return by_induction(goal, kernel.arithmetic(goal.subs(n, 0), unroll(goal.args[0].subs(n, 0))), step)


@law(exp(total(f(k))).eq(product(i, j, Lambda(k, exp(f(k))))), finite_terms=finite_terms)
def exp_sum(context: Context, goal: Term) -> Theorem:
    def step(longer: Term, shorter: Theorem, last: Theorem) -> Theorem:
        same, real = kernel.conjuncts(shorter)
        split = cut(cut(apply_exactly("exp_add", x=summation(i, end - 1, f), y=f(end)), real), last)
        return kernel.conjoin(rewrite_right(split, same), kernel.arithmetic(longer.args[1], real, last))

    return kernel.conjuncts(by_unrolling(context, goal & finite(total(f(k))), kernel.numeric, step))[0]


@law(total(f(k)).eq(f(place)), in_range=between(i, place, j), others=each(i, j, if_then(k.ne(place), f(k).eq(0))))
def single_term(context: Context, goal: Term) -> Theorem:
    after_start, before_end = context.ground
    at_place = as_implication("integer_gap", i=place, j=end), substitution_law(f(end), end, place)
    stronger = if_then(place <= j, goal) & if_then(j < place, goal.args[0].eq(0))
    whole = by_last_term(context, stronger, after_start, *at_place)
    return kernel.modus_ponens(kernel.conjuncts(whole)[0], before_end)
