"""Finite sums and products, by the equations that define them; absolutely convergent and nonnegative series."""

from pbsym.kernel.axioms.axiom import found_in
from pbsym.kernel.axioms.symbols import i, j, k, phi, u
from pbsym.terms import EXT, INT, Fn, Lambda, Var, for_all, if_then, ops
from pbsym.terms.operators import finite, product, summation

fact = found_in("Graham, Knuth and Patashnik, Concrete Mathematics")
analysis = found_in("Rudin, Principles of Mathematical Analysis")
f = Var("f", Fn(INT, EXT))
counted = ops.integral(ops.COUNTING, Lambda(u, ops.ite(u >= i, phi(u), 0)))

FACTS = (
    fact("sum_empty", "An empty sum.", summation(i, j, f).eq(0), empty=j < i),
    fact("sum_last", "The last term of a sum.", summation(i, j, f).eq(summation(i, j - 1, f) + f(j)), not_empty=i <= j),
    fact("product_empty", "An empty product.", product(i, j, f).eq(1), empty=j < i),
    fact("product_last", "The last term of a product.", product(i, j, f).eq(product(i, j - 1, f) * f(j)),
         not_empty=i <= j),
    analysis("absolute_series", "An absolutely convergent series is an integral over the integers.",
             ops.summation(i, ops.INFINITY, Lambda(k, phi(k))).eq(counted), absolutely_convergent=finite(counted)),
    analysis("nonnegative_series", "A series of nonnegative terms is the supremum of its partial sums.",
             summation(i, ops.INFINITY, f).eq(ops.supremum(Lambda(j, j >= i), Lambda(j, summation(i, j, f)))),
             nonnegative=for_all(k, if_then(k >= i, f(k) >= 0))),
)  # fmt: skip
