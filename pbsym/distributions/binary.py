"""Binary kl is the divergence of two Bernoulli distributions, at the ends of [0, 1] too."""

from dataclasses import replace
from functools import cache
from itertools import product

from pbsym import kernel
from pbsym.distributions import scalar
from pbsym.distributions.case_split import CaseSplit
from pbsym.distributions.families import Bernoulli
from pbsym.distributions.family import Member
from pbsym.distributions.proof_writer import Shown
from pbsym.distributions.special import setting
from pbsym.proof import Derivation, Proof
from pbsym.tactics.conv import discharge_all, rhs, trans
from pbsym.terms import Var, as_term, between, ops
from pbsym.terms.vocabulary import KL, binary_kl

q, p = Var("q"), Var("p")


@cache
def bernoulli_kl() -> Derivation:
    proof = Proof("bernoulli-kl", "Binary kl")
    ranges = [proof.assume(between(0, var, 1)) for var in (q, p)]
    cases, inside = [], []
    for places in product(range(3), repeat=2):
        claims = [
            (var.eq(0), (var > 0) & (var < 1), var.eq(1))[place] for var, place in zip((q, p), places, strict=True)
        ]
        samples = {var: as_term(("0", "0.5", "1")[place]) for var, place in zip((q, p), places, strict=True)}
        outcome = scalar.derive(CaseSplit(samples), Member(Bernoulli, (q,)), Member(Bernoulli, (p,)))
        context = setting(claims)
        found, finite = (context.guarded(theorem, "kl") for theorem in (outcome.derivation.theorem, outcome.finite))
        same = trans(found, context.prove(rhs(found).eq(binary_kl(q, p))))
        defined = kernel.arithmetic(same.conclusion & (binary_kl(q, p) > -ops.INFINITY), same, found, finite)
        cases.append(discharge_all(claims, defined))
        inside += [outcome.derivation] if places == (1, 1) else []
    goal = KL(Bernoulli(q), Bernoulli(p)).eq(binary_kl(q, p))
    proof.know(kernel.arithmetic(binary_kl(q, p) <= binary_kl(q, p), *cases, *ranges))
    lead = (
        "Strictly inside the interval this is the theorem above, and at either end a distribution is a point mass. So"
    )
    proof.have(goal, lead, by=Shown(kernel.arithmetic(goal, *cases, *ranges), "cases"))
    return replace(proof.qed(), uses=tuple(inside))
