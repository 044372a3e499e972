"""Suprema and infima of a function over a set."""

from pbsym.kernel.axioms.axiom import found_in
from pbsym.kernel.axioms.symbols import A, a, defined, f, w
from pbsym.terms import for_all, if_then
from pbsym.terms.operators import infimum, supremum

fact = found_in("Rudin, Principles of Mathematical Analysis")

FACTS = (
    fact("supremum_upper", "A supremum is an upper bound.", f(w) <= supremum(A, f),
         member=A(w), defined=for_all(w, if_then(A(w), defined(f(w))))),
    fact("supremum_least", "A supremum is the least upper bound.", supremum(A, f) <= a,
         upper_bound=for_all(w, if_then(A(w), f(w) <= a)), defined=defined(a)),
    fact("infimum_lower", "An infimum is a lower bound.", infimum(A, f) <= f(w),
         member=A(w), defined=for_all(w, if_then(A(w), defined(f(w))))),
    fact("infimum_greatest", "An infimum is the greatest lower bound.", a <= infimum(A, f),
         lower_bound=for_all(w, if_then(A(w), a <= f(w))), defined=defined(a)),
)  # fmt: skip
