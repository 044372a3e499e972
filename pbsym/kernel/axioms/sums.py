"""Finite sums and products."""

from pbsym.kernel.axioms.axiom import found_in
from pbsym.kernel.axioms.symbols import each, i, j, k, n, x
from pbsym.terms import EXT, INT, Fn, Lambda, Term, Var, all_of, ops
from pbsym.terms.operators import finite, product, summation

fact = found_in("Graham, Knuth and Patashnik, Concrete Mathematics")
f, g, table = Var("f", Fn(INT, EXT)), Var("g", Fn(INT, EXT)), Var("f", Fn(INT, INT, EXT))
shift, low, high = Var("d", INT), Var("p", INT), Var("q", INT)


def total(summand: Term) -> Term:
    return summation(i, j, Lambda(k, summand))


FACTS = (
    *(
        axiom
        for word, fold, join, unit in (("sum", summation, ops.add, 0), ("product", product, ops.mul, 1))
        for axiom in (
            fact(f"{word}_empty", f"An empty {word}.", fold(i, j, f).eq(unit), empty=j < i),
            fact(f"{word}_last", f"The last term of a {word}.",
                 fold(i, j, f).eq(join(fold(i, j - 1, f), f(j))), not_empty=i <= j),
            fact(f"{word}_congruence", f"Equal terms give an equal {word}.",
                 fold(i, j, f).eq(fold(i, j, g)), equal_terms=each(i, j, f(k).eq(g(k)))),
            fact(f"{word}_finite", f"A {word} of finite terms is finite.",
                 finite(fold(i, j, f)), finite_terms=each(i, j, finite(f(k)))),
        )
    ),
    fact("sum_first", "The first term of a sum.", summation(i, j, f).eq(f(i) + summation(i + 1, j, f)),
         not_empty=i <= j),
    fact("sum_add", "Sums add.", total(f(k) + g(k)).eq(total(f(k)) + total(g(k)))),
    fact("sum_scale", "A constant factor leaves a sum.", total(x * f(k)).eq(x * total(f(k)))),
    fact("sum_constant", "A sum of equal terms.", total(x).eq((j - i + 1) * x), ordered_ends=i <= j + 1),
    fact("sum_shift", "A change of index.", total(f(k)).eq(summation(i - shift, j - shift, Lambda(k, f(k + shift))))),
    fact("sum_swap", "Finite sums commute.",
         total(summation(low, high, table(k))).eq(summation(low, high, lambda h: total(table(k, h))))),
    fact("sum_monotone", "Sums preserve order.", total(f(k)) <= total(g(k)),
         finite_terms=each(i, j, finite(f(k))), ordered_terms=each(i, j, f(k) <= g(k))),
    fact("product_constant", "A product of equal factors.", product(1, n, Lambda(k, x)).eq(x**n)),
    fact("product_monotone", "Products of nonnegative numbers preserve order.", product(i, j, f) <= product(i, j, g),
         nonnegative=each(i, j, all_of(finite(g(k)), f(k) >= 0)), ordered_terms=each(i, j, f(k) <= g(k))),
    fact("exp_sum", "The exponential of a sum.", ops.exp(total(f(k))).eq(product(i, j, Lambda(k, ops.exp(f(k))))),
         finite_terms=each(i, j, finite(f(k)))),
)  # fmt: skip
