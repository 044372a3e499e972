"""The change of measure between two coins is tight: for q ≤ p, kl(q‖p) is the supremum over t ≤ 0 of what it gives."""

from pbsym.kernel import Theorem
from pbsym.proof import Apply, Derivation, Proof, Rewrite, Using, aside, result
from pbsym.tactics.index import as_implication
from pbsym.tactics.laws.elementary import exp_log_order, log_exp
from pbsym.terms import Term, all_of, for_all, if_then
from pbsym.terms.operators import FALSE, exp, finite, log
from pbsym.terms.vocabulary import binary_kl as kl
from pbsym.theory.information.binary_kl import coin_moment, kl_at_itself, kl_meaning, p, q, t
from pbsym.theory.information.pinsker import B


def _value(rate: Term) -> Term:
    return rate * q - log(coin_moment(p, rate))


def _inside(proof: Proof, given: Theorem) -> None:
    best, usual = log(q * (1 - p) / (p * (1 - q))), q * log(q / p) + (1 - q) * log((1 - q) / (1 - p))
    (
        proof.chain(kl(q, p), "If ", q > 0, " and ", p < 1, ", take ", t.eq(best), ":")
        .eq(usual, by=Using("definition", *kl_meaning(q, p)))
        .eq(_value(best))
        .le(B, by=Using("hypothesis", Apply(given, t=best)))
    )


def _no_heads(proof: Proof, given: Theorem) -> None:
    gap = (exp(-B) - (1 - p)) / 2
    with aside(proof), proof.fix(assuming=[gap > 0]) as absurd:
        proof.have(gap <= 1, by=Using("algebra", exp(-B) <= 1), routine=True)
        facts = Apply(given, t=log(gap)), Apply("exp_log", x=gap), finite(log(gap))
        below = as_implication(exp_log_order(), a=-B, b=coin_moment(p, log(gap)))
        proof.have(FALSE, by=Using("hypothesis", *facts, below, finite(exp(-B))), routine=True)
    proof.say("If ", q.eq(0), " and ", p > 0, ", let ", t, " fall: the hypothesis leaves ", exp(-B) <= 1 - p, ".")
    order = as_implication(exp_log_order(), a=-B, b=1 - p), exp(-B) > 0, finite(exp(-B))
    sure = proof.have((p < 1) & (-log(1 - p) <= B), by=Using("logarithms", absurd.theorem, *order), routine=True)
    same = log((1 - q) / (1 - p)).eq(log(1 / (1 - p))), proof.context.prove(log(1 / (1 - p)).eq(-log(1 - p)))
    proof.have(kl(q, p) <= B, by=Using("definition", *kl_meaning(q, p), sure, *same), routine=True)


@result(kl(q, p) <= B, all_of(q >= 0, q <= p, p <= 1), for_all(t, if_then(t <= 0, _value(t) <= B)), tag="forward")
def kl_attained() -> Derivation:
    """kl is the supremum of that over t"""
    proof = Proof("kl-attained", "The change of measure for kl is tight")
    proof.assume(all_of(q >= 0, q <= p, p <= 1))
    with aside(proof):
        given = proof.assume(for_all(t, if_then(t <= 0, _value(t) <= B)))
    at_zero = Apply(given, t=0), log(coin_moment(p, 0)).eq(0)
    proof.have(B >= 0, "At ", t.eq(0), " the hypothesis gives", by=Using("hypothesis", *at_zero))
    proof.say("That settles the case ", q.eq(p), ", so let ", q < p, ".")
    with aside(proof), proof.fix(assuming=[all_of(q > 0, q < p, p < 1)]) as inside:
        _inside(proof, given)
    with aside(proof), proof.fix(assuming=[q.eq(0) & (p > 0)]) as no_heads:
        _no_heads(proof, given)
    with aside(proof), proof.fix(assuming=[(q < 1) & p.eq(1)]) as sure:
        far = -(B + 1) / (1 - q)
        proof.say("If ", p.eq(1), " the hypothesis fails at ", t.eq(far), ".")
        plain = log(coin_moment(p, far)).eq(log(exp(far))), Apply(log_exp(), x=far)
        proof.have(FALSE, by=Using("hypothesis", Apply(given, t=far), *plain), routine=True)
    with aside(proof), proof.fix(assuming=[q.eq(p)]) as equal:
        proof.have(kl(q, p).eq(0), by=Rewrite("definition", Apply(kl_at_itself())), routine=True)
    cases = (block.theorem for block in (inside, no_heads, sure, equal))
    proof.have(kl(q, p) <= B, "In every case", by=Using("cases", *cases))
    return proof.qed()
