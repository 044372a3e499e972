"""Logic, choice, induction and pairs."""

from pbsym.kernel.axioms.axiom import found_in
from pbsym.kernel.axioms.symbols import A, T, U, claim, n, w, z
from pbsym.terms import NAT, PROP, Fn, Var, for_all, if_then, ops, there_is

fact = found_in("Enderton, A Mathematical Introduction to Logic")
holds, other = Var("A", Fn(NAT, PROP)), Var("v", T)
related, chosen = Var("A", Fn(T, U, PROP)), Var("f", Fn(T, U))

FACTS = (
    fact("witness", "An instance proves existence.", ops.exists(A), instance=A(w)),
    fact("choose", "What follows from every witness follows from existence.", claim,
         existence=ops.exists(A), consequence=for_all(w, if_then(A(w), claim))),
    fact("choice", "The axiom of choice.", there_is(chosen, for_all(w, related(w, chosen(w)))),
         existence=for_all(w, there_is(z, related(w, z)))),
    fact("induction", "Induction on the natural numbers.", holds(n),
         base=holds(0), step=for_all(n, if_then(holds(n), holds(n + 1)))),
    fact("first_case", "A definition by cases, where its condition holds.", ops.ite(claim, w, other).eq(w), case=claim),
    fact("second_case", "A definition by cases, elsewhere.", ops.ite(claim, w, other).eq(other), case=~claim),
    fact("first_of_pair", "The first of a pair.", ops.first(ops.pair(w, z)).eq(w)),
    fact("second_of_pair", "The second of a pair.", ops.second(ops.pair(w, z)).eq(z)),
)  # fmt: skip
