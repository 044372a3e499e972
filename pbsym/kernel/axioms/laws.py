"""The distribution of a random variable."""

from pbsym.kernel.axioms.axiom import found_in
from pbsym.kernel.axioms.symbols import P, f, phi, w
from pbsym.terms import Lambda, for_all, ops
from pbsym.terms.operators import integral, law, measurable

fact = found_in("Durrett, Probability: Theory and Examples")
is_variable = {"measurable": measurable(f), "finite": for_all(w, ops.finite(f(w)))}

FACTS = (
    fact("law_integral", "An expectation depends only on the distribution of the variable.",
         integral(P, Lambda(w, phi(f(w)))).eq(integral(law(P, f), phi)),
         **is_variable, measurable_function=measurable(phi)),
)  # fmt: skip
