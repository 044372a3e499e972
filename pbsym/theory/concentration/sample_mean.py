"""One variable X in [0, 1], seen at each of the n draws of a sample."""

from pbsym.proof import Proof, abbreviation
from pbsym.terms import REAL, Fn, Lambda, Term, Var, between, for_all, ops
from pbsym.theory.setting import EXAMPLES, D, E, S, Z, i, n, z

X = Var("X", Fn(EXAMPLES, REAL))


def total(count: Term) -> Term:
    return ops.summation(1, count, Lambda(i, X(S[i])))


average = abbreviation("Xbar", [S], 1 / n * total(n), r"\bar{X}_{<S>}")(S)


def unit_variable(proof: Proof, mean: Term) -> None:
    proof.assume(ops.measurable(X))
    proof.assume(for_all(z, between(0, X(z), 1)))
    proof.assume(E(Z, D, X(Z)).eq(mean))


def sample_mean(proof: Proof, mean: Term) -> None:
    proof.introduce("Over a sample ", S, " of ", n, " independent draws from a distribution ", D, ", a function ", X,
                    " has the mean", meaning_of=average)  # fmt: skip
    proof.assume(n >= 1)
    unit_variable(proof, mean)
