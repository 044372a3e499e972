"""The learning problem: a sample S of n draws from D, a loss ℓ(w, z), a prior P and a posterior Q on the parameters."""

from typing import Any

from pbsym.proof import Proof, abbreviation
from pbsym.terms import INT, NAT, REAL, Dist, Fn, Lambda, Seq, Space, Term, Var, as_term, between, for_all, ops
from pbsym.terms.vocabulary import KL, jointly_measurable

PARAMETERS, EXAMPLES = Space("W"), Space("Z")
w, z, Z, S = Var("w", PARAMETERS), Var("z", EXAMPLES), Var("Z", EXAMPLES), Var("S", Seq(EXAMPLES))
P, Q, D = Var("P", Dist(PARAMETERS)), Var("Q", Dist(PARAMETERS)), Var("D", Dist(EXAMPLES))
loss = Var("ell", Fn(PARAMETERS, EXAMPLES, REAL))
n, i, lam, delta = Var("n", NAT), Var("i", INT), Var("lam"), Var("delta")
confidence = as_term(1) - delta
samples = ops.iid(D, n)


def E(variable: Var, distribution: Term, body: Any) -> Term:
    """The expectation of `body` as `variable` is drawn from `distribution`."""
    return ops.integral(distribution, Lambda(variable, body))


risk = abbreviation("R", [w], E(Z, D, loss(w, Z)), "R(<w>)")
empirical_risk = abbreviation(
    "Rhat", [S, w], 1 / n * ops.summation(1, n, Lambda(i, loss(w, S[i]))), r"\hat{R}_{<S>}(<w>)"
)
gibbs_risk = abbreviation("R", [Q], E(w, Q, risk(w)), "R(<Q>)")
empirical_gibbs_risk = abbreviation("Rhat", [S, Q], E(w, Q, empirical_risk(S, w)), r"\hat{R}_{<S>}(<Q>)")
r, R = empirical_gibbs_risk(S, Q), gibbs_risk(Q)
admissible = (ops.absolutely_continuous(Q, P), ops.finite(KL(Q, P)))  # the posteriors that a bound speaks of


def introduce_risks(proof: Proof) -> None:
    proof.introduce("Under a loss ", loss, ", a parameter ", w, " has the risk", meaning_of=risk(w))
    proof.introduce("Its empirical risk is", meaning_of=empirical_risk(S, w))


def learning_problem(proof: Proof, loss_range: tuple[Any, Any] | None = (0, 1)) -> None:
    """Introduce the risks, and assume a sample, a measurable loss within the range, and a confidence level."""
    proof.introduce("A sample ", S, " consists of ", n, " independent draws from a distribution ", D, ". The prior ", P,
                    " is a distribution on the parameters that does not depend on the sample.")  # fmt: skip
    introduce_risks(proof)
    proof.introduce("A posterior ", Q, " has the risk", meaning_of=gibbs_risk(Q))
    proof.introduce("Its empirical risk is", meaning_of=empirical_gibbs_risk(S, Q))
    proof.assume(n >= 1)
    proof.assume(jointly_measurable(loss), "the loss ", loss, " is jointly measurable")
    if loss_range:
        proof.assume(for_all(w, z, between(loss_range[0], loss(w, z), loss_range[1])))
    proof.assume((delta > 0) & (delta < 1))
