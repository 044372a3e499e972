"""The steps of a PAC-Bayes argument, in other symbols than the catalogue's."""

import pytest

from pbsym.claims import prove
from pbsym.terms import INT, NAT, REAL, Dist, Fn, Lambda, Seq, Space, Var, between, for_all, if_then, ops
from pbsym.terms.operators import exp, log, sqrt
from pbsym.terms.vocabulary import KL, bounded, with_probability

MODELS, DATA = Space("H"), Space("X")
h, x, T = Var("h", MODELS), Var("x", DATA), Var("T", Seq(DATA))
prior, rho, mu = Var("pi", Dist(MODELS)), Var("rho", Dist(MODELS)), Var("mu", Dist(DATA))
cost, f = Var("c", Fn(MODELS, DATA, REAL)), Var("f", Fn(MODELS, REAL))
m, k, beta, eta = Var("m", NAT), Var("k", INT), Var("beta"), Var("eta")
samples = ops.iid(mu, m)


def E(variable, distribution, body):
    return ops.integral(distribution, Lambda(variable, body))


risk, seen = E(x, mu, cost(h, x)), ops.summation(1, m, Lambda(k, cost(h, T[k]))) / m
FACTS = [for_all(h, x, between(0, cost(h, x), 1)), m >= 1, beta > 0, eta > 0, eta < 1]
moment = E(h, prior, exp(beta * (risk - seen)))
admissible = [ops.absolutely_continuous(rho, prior), KL(rho, prior) < ops.INFINITY]


def for_every_posterior(slack):
    bound = for_all(rho, if_then(*admissible, E(h, rho, risk) <= E(h, rho, seen) + slack))
    return with_probability(samples, 1 - eta, Lambda(T, bound))


def linear(constant):
    return (KL(rho, prior) - log(eta)) / beta + beta / (constant * m)


@pytest.mark.parametrize(
    ("claim", "true", "false"),
    [
        (lambda c: E(T, samples, moment) <= exp(beta**2 / (c * m)), 8, 9),
        (lambda c: with_probability(samples, 1 - eta, Lambda(T, moment <= exp(beta**2 / (8 * m)) / eta**c)), 1, 0),
        (lambda c: for_every_posterior(linear(c)), 8, 80),
        (lambda c: with_probability(samples, 1 - eta, Lambda(T, risk <= seen + sqrt(log(1 / eta) / (c * m)))), 2, 20),
    ],
    ids=["moment", "markov", "theorem", "one parameter"],
)
def test_a_bound_is_proved_and_a_sharper_one_is_not(claim, true, false):
    assert prove(claim(true), FACTS).theorem.conclusion is claim(true)
    assert prove(claim(false), FACTS) is None


def test_a_prior_that_sees_the_sample_is_refused():
    peeking = Var("pi", Fn(Seq(DATA), Dist(MODELS)))(T)
    claim = for_every_posterior(linear(8))
    assert prove(with_probability(samples, 1 - eta, Lambda(T, claim.args[2].body.subs(prior, peeking))), FACTS) is None


def test_a_step_on_the_event_lists_the_event():
    event = moment <= exp(beta**2 / (8 * m)) / eta
    claim = E(h, rho, risk) - E(h, rho, seen) <= linear(8)
    assert prove(claim, [*FACTS, *admissible]) is None
    assert event in prove(claim, [*FACTS, *admissible, event]).theorem.hypotheses


def test_the_change_of_measure_is_no_equation():
    facts, sides = [*admissible, bounded(f)], (E(h, rho, f(h)), KL(rho, prior) + log(E(h, prior, exp(f(h)))))
    assert prove(ops.le(*sides), facts).rule == "Change of measure"
    assert prove(ops.eq(*sides), facts) is None


def test_mcallesters_bound_rests_on_the_facts_alone():
    slack = sqrt((KL(rho, prior) + log(2 * sqrt(m) / eta)) / (2 * m))
    assert prove(for_every_posterior(slack), FACTS).rule == "McAllester's bound"
