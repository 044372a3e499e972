"""What is measurable. The extended line has its Borel sets, and its undefined value is one more measurable point."""

from pbsym.kernel.axioms.axiom import found_in
from pbsym.kernel.axioms.symbols import A, T, U, V, f, family, g, i, k, mu, nu, phi, u, w, z
from pbsym.terms import EXT, INT, PROP, Fn, Lambda, Measure, Pair, Seq, Term, Var, for_all, if_then, ops
from pbsym.terms.operators import is_integer, ite, measurable
from pbsym.terms.vocabulary import jointly_measurable

fact = found_in("Folland, Real Analysis")
inner, beside, outer = Var("X", Fn(T, U)), Var("Y", Fn(T, V)), Var("g", Fn(U, V))
indices, kernel, over = Var("I", Fn(INT, PROP)), Var("f", Fn(T, U, EXT)), Var("nu", Measure(U))
both, sample = Var("p", Pair(T, U)), Var("S", Seq(T))
OF_NUMBERS = (
    ops.add, ops.mul, ops.div, ops.power, ops.exp, ops.log, ops.sqrt, ops.sin, ops.cos, ops.gamma, ops.factorial,
    ops.binomial, ops.le,
)  # fmt: skip


def is_measurable(body: Term) -> Term:
    return measurable(Lambda(w, body))


FACTS = (
    fact("measurable_constant", "A constant is measurable.", is_measurable(z)),
    fact("measurable_identity", "The identity is measurable.", is_measurable(w)),
    fact("measurable_first", "The first coordinate is measurable.", measurable(Lambda(both, ops.first(both)))),
    fact("measurable_second", "The second coordinate is measurable.", measurable(Lambda(both, ops.second(both)))),
    fact("measurable_item", "An item of a sequence is measurable.", measurable(Lambda(sample, sample[i]))),
    fact("measurable_density", "A density is measurable.", is_measurable(ops.density(nu, mu, w))),
    fact("measurable_composition", "Measurable functions compose.", is_measurable(outer(inner(w))),
         outer=measurable(outer), inner=measurable(inner)),
    fact("measurable_pair", "A pair of measurable functions is measurable.",
         is_measurable(ops.pair(inner(w), beside(w))), first=measurable(inner), second=measurable(beside)),
    *(
        fact(f"measurable_{op.name}", f"The operation {op.name} preserves measurability.",
             is_measurable(op(*(part(w) for part in parts))),
             **dict(zip(("first", "second"), map(measurable, parts), strict=False)))
        for op in OF_NUMBERS
        for parts in [(f, g)[: len(op.signatures[0]) - 1]]
    ),
    fact("measurable_ite", "A definition by measurable cases is measurable.", is_measurable(ops.ite(A(w), f(w), g(w))),
         case=measurable(A), first=measurable(f), second=measurable(g)),
    fact("measurable_integral", "Integrating out one variable leaves a measurable function of the other.",
         is_measurable(ops.integral(over, kernel(w))), jointly_measurable=jointly_measurable(kernel)),
    fact("measurable_supremum", "A supremum of countably many measurable functions is measurable.",
         is_measurable(ops.supremum(indices, Lambda(k, family(k, w)))),
         terms=for_all(k, if_then(indices(k), measurable(family(k))))),
    fact("measurable_on_integers", "A function that is zero off the integers is measurable.",
         measurable(Lambda(u, ite(is_integer(u), phi(u), 0)))),
)  # fmt: skip
