"""The results of the second half of the course hold in finite models, and no longer do with one constant spoilt.

Random functions are hardly ever centred or a martingale, so such variables are first replaced by random ones that are.
"""

import pytest

from pbsym.kernel.axioms.symbols import k
from pbsym.terms import REAL, Fn, Lambda, Num, Var, as_term, ops
from pbsym.terms.vocabulary import indicator, variance
from pbsym.theory.catalogue import derivation
from pbsym.theory.concentration.hoeffding import P, X, omega
from pbsym.theory.setting import D, E, S, Z, i, n, w
from pbsym.theory.setting import P as prior
from tests.soundness.models import examine
from tests.soundness.test_results import edited

g, h, two = Var("g", Fn(Z.type, REAL)), Var("h", Fn(w.type, REAL)), ops.iid(D, 2)
centred = X(omega) - E(omega, P, X(omega))
heads = E(Z, D, indicator(g(Z) > 0))
coin = indicator(g(Z) > 0) - heads
growth = Lambda(Z, abs(g(Z)) / E(Z, D, abs(g(Z))))
last = ops.minimum(i, 2)


def variables_of(name):
    theorem = derivation(name).theorem
    return {var.name: var for claim in (theorem.conclusion, *theorem.hypotheses) for var in claim.variables}


def chain_rule(named):
    kernel, point = named["L"], Var("z", named["L"].type.range.space)
    start, raw = Var("w", kernel.type.domain), Var("u", named["rho"].type)
    weight = Lambda(
        start, Lambda(point, ops.exp(raw(start, point)) / E(point, kernel(start), ops.exp(raw(start, point))))
    )
    return {"rho": weight, "K": Lambda(start, ops.with_density(kernel(start), weight(start)))}


INSTANCES = {
    "sub-gaussian-tail": lambda _: {"X": Lambda(omega, centred)},
    "maximal-inequality": lambda _: {"X": Lambda(i, Lambda(omega, (-1) ** abs(i) * centred))},
    "bennett-lemma": lambda _: {"X": Lambda(omega, centred), "v": variance(P, X)},
    "bernstein-inequality": lambda _: {"n": 1, "X": Lambda(i, Lambda(omega, centred)), "V": variance(P, X)},
    "transportation": lambda _: {"h": Lambda(w, h(w) - E(w, prior, h(w)))},
    "kl-chain-rule": chain_rule,
    "azuma": lambda _: {
        "t": "0.25", "P": two, "a": Lambda(i, -heads), "b": Lambda(i, 1 - heads),
        "M": Lambda(i, Lambda(S, ops.summation(1, last, Lambda(k, coin.subs(Z, S[k]))))),
    },
    "mcdiarmid": lambda _: {"P": two, "n": 2, "f": Lambda(S, ops.maximum(g(S[1]), g(S[2])))},
    "ville": lambda _: {"P": two, "M": Lambda(i, Lambda(S, ops.product(1, last, Lambda(k, growth(S[k])))))},
    "mutual-information-bound": lambda named: {
        "n": 1, "sigma": "0.5", "ell": Lambda(w, Lambda(Z, indicator(named["ell"](w, Z) > 0))),
    },
    "certificate": lambda named: {
        "n": 1, "m": 1, "delta": "0.25", "delta'": "0.25",
        "p": ops.sequence(named["p"], Lambda(i, as_term("0.5") ** abs(i))),
    },
    "time-uniform": lambda _: {"mu": ops.iid(D, 2)},
}  # fmt: skip


def numeral(old, new):
    return lambda claim: edited(claim, lambda term: as_term(new) if term is Num(old) else None)


def right_side(factor):
    """The right side of the last relation, multiplied by a factor."""

    def spoil(claim):
        if claim.op in (ops.le, ops.lt, ops.eq):
            return claim.op(claim.args[0], as_term(factor) * claim.args[1])
        inner = claim.args[-1]
        return claim.op(
            *claim.args[:-1], Lambda(inner.var, spoil(inner.body)) if isinstance(inner, Lambda) else spoil(inner)
        )

    return spoil


NEARLY = right_side("0.9")
SPOILT = {
    **dict.fromkeys(("xi-estimate", "markov-inequality", "chebyshev", "cantelli", "cauchy-schwarz", "holder"), NEARLY),
    **dict.fromkeys(("bennett-lemma", "data-processing", "kl-product", "kl-chain-rule", "fubini"), NEARLY),
    **dict.fromkeys(("total-expectation", "tower", "conditional-jensen", "total-variance"), NEARLY),
    "stirling": numeral(11, "11.5"),
    "pinsker-events": right_side("0.8"),
    "tandem": numeral(4, 3),
    **dict.fromkeys(("sub-gaussian-tail", "bernstein-inequality", "azuma", "mcdiarmid", "ville"), right_side("0.5")),
    **dict.fromkeys(("maximal-inequality", "transportation", "mutual-information-bound"), right_side("0.3")),
    **dict.fromkeys(("pac-bayes-bernstein", "time-uniform", "certificate"), right_side("0.2")),
    "tandem-kl": numeral(4, "0.5"),
    "countable-union-bound": lambda claim: claim.op(claim.args[0], 1 - claim.args[1].args[1] / 4, claim.args[2]),
    "dominated-convergence": lambda claim: claim.op(claim.args[0], claim.args[1] + 1),
}


def instance(name):
    theorem, named = derivation(name).theorem, variables_of(name)
    values = {named[key]: as_term(value) for key, value in INSTANCES.get(name, lambda _: {})(named).items()}
    claims = [claim.subs(values) for claim in (*theorem.hypotheses, theorem.conclusion)]
    if name == "time-uniform":  # a finite model has room for two independent draws only, so time stops there
        claims = [edited(claim, until_two) for claim in claims]
    return claims[:-1], claims[-1]


def until_two(term):
    if term.op is ops.forall and (time := term.args[0].var) in (n, k):
        return ops.forall(Lambda(time, ops.implies(time <= 2, term.args[0].body)))
    return None


@pytest.mark.parametrize("name", INSTANCES)
def test_holds_where_its_hypotheses_are_made_to(name):
    outcome = examine(*instance(name), models=8, allowance=100_000)
    assert outcome.counterexample is None and outcome.met >= 2


@pytest.mark.parametrize("name", SPOILT)
def test_a_spoilt_constant_is_caught(name):
    hypotheses, conclusion = instance(name)
    assert examine(hypotheses, SPOILT[name](conclusion), models=400, allowance=1_000_000).counterexample
