"""The linear bound and its two lemmas: their statements, their hypotheses, their routes and their instances."""

import inspect
from fractions import Fraction

import pytest

from pbsym import kernel
from pbsym.errors import InputError
from pbsym.proof import reparametrise
from pbsym.proof.derivation import Calculation, Claim
from pbsym.terms import Fn, Lambda, Var, between, for_all, if_then, ops
from pbsym.terms.operators import exp, log
from pbsym.terms.vocabulary import KL, bounded, jointly_measurable, with_probability
from pbsym.theory.catalogue import RESULTS, derivation
from pbsym.theory.concentration import hoeffding
from pbsym.theory.information.change_of_measure import h
from pbsym.theory.pac_bayes.linear import pac_bayes
from pbsym.theory.setting import (
    E,
    P,
    Q,
    S,
    admissible,
    delta,
    empirical_gibbs_risk,
    gibbs_risk,
    lam,
    loss,
    n,
    samples,
    w,
    z,
)  # fmt: skip


def keys(claims):
    return {claim.key for claim in claims}


def rules(name):
    items = derivation(name).body
    lines = (
        item.lines if isinstance(item, Calculation) else [item.line] if isinstance(item, Claim) else []
        for item in items
    )
    return [line.rule for some in lines for line in some]


def linear_bound(slack):
    bound = gibbs_risk(Q) <= empirical_gibbs_risk(S, Q) + (KL(Q, P) + log(1 / delta)) / slack[0] + slack[1]
    return with_probability(samples, 1 - delta, Lambda(S, for_all(Q, if_then(*admissible, bound))))


def test_change_of_measure():
    theorem = derivation("change-of-measure").theorem
    assert theorem.conclusion.key == (E(w, Q, h(w)) <= KL(Q, P) + log(E(w, P, exp(h(w))))).key
    assert keys(theorem.hypotheses) == keys([*admissible, ops.measurable(h), bounded(h)])
    assert rules("change-of-measure")[:5] == ["linearity", "Jensen", "monotonicity", "density", "monotonicity"]


def test_hoeffdings_lemma():
    X, mu, omega, a, b, t = hoeffding.X, hoeffding.P, hoeffding.omega, hoeffding.a, hoeffding.b, hoeffding.t
    theorem = derivation("hoeffding-lemma").theorem
    claim = E(omega, mu, exp(t * (X(omega) - E(omega, mu, X(omega))))) <= exp(t**2 * (b - a) ** 2 / 8)
    assert theorem.conclusion.key == claim.key
    assert keys(theorem.hypotheses) == keys(
        [ops.measurable(X), ops.almost_everywhere(mu, Lambda(omega, between(a, X(omega), b)))]
    )
    assert {"differentiation_under_integral", "mean_value", "radon_nikodym"} <= theorem.axioms


def test_the_linear_bound():
    theorem = derivation("pac-bayes").theorem
    assert theorem.conclusion.key == linear_bound((lam * n, lam / 8)).key
    loss_hypotheses = [jointly_measurable(loss), for_all(w, z, between(0, loss(w, z), 1))]
    assert keys(theorem.hypotheses) == keys([n >= 1, lam > 0, (0 < delta) & (delta < 1), *loss_hypotheses])
    route = ["independence", "Hoeffding", "Tonelli", "Markov", "change-of-measure"]
    assert [rule for rule in rules("pac-bayes") if rule in route] == route
    assert len(inspect.getsourcelines(pac_bayes)[0]) <= 40


@pytest.mark.parametrize(("variable", "kind"), [(lam, lam.type), (P, P.type)])
def test_putting_in_a_function_of_the_sample_does_not_reach_inside_the_event(variable, kind):
    chosen = Var("chosen", Fn(S.type, kind))(S)
    instance = kernel.instantiate(derivation("pac-bayes").theorem, {variable: chosen})
    assert S in instance.conclusion.variables
    assert instance.conclusion.args[-1].var is not S


def test_reparametrising():
    result = reparametrise(derivation("pac-bayes"), {"lam": Var("lam") / Var("n")})
    assert result.statement.key == linear_bound((lam, lam / (8 * n))).key
    assert keys(result.theorem.hypotheses) == keys(derivation("pac-bayes").theorem.hypotheses)


def test_reparametrising_with_a_number_drops_the_hypothesis_that_it_meets():
    result = reparametrise(derivation("pac-bayes"), {"delta": Fraction(1, 20)})
    assert all(delta not in claim.variables for claim in (result.statement, *result.theorem.hypotheses))
    assert len(result.hypotheses) == len(result.theorem.hypotheses) == 4


@pytest.mark.parametrize(
    ("values", "message"),
    [({"lam": -1}, "which is false"), ({"lam": Var("S")}, "cannot depend on S"), ({"eta": 1}, "no parameter eta")],
)
def test_a_bad_reparametrisation_is_named(values, message):
    with pytest.raises(InputError, match=message):
        reparametrise(derivation("pac-bayes"), values)


def test_an_unknown_name_gets_a_suggestion():
    with pytest.raises(InputError, match="did you mean pac-bayes"):
        derivation("pacbayes")
    assert "pac-bayes" in RESULTS
