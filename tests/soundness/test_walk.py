import pytest

from pbsym.kernel import RULES, rational, rules
from pbsym.terms import PROP, Dist, Lambda, Var, ops, unfolded
from pbsym.terms.vocabulary import with_probability
from tests.soundness.models import examine
from tests.soundness.walk import Walk


def test_no_theorem_of_a_random_walk_fails_in_a_model():
    walk = Walk(seed=3)
    assert walk.run(500) is None
    assert set(walk.made) == set(RULES)
    assert walk.tested > 150


def test_a_model_tries_every_event_on_the_truth_values():
    certain = with_probability(Var("P", Dist(PROP)), 1, Lambda(Var("c", PROP), ops.TRUE))
    outcome = examine([], unfolded(certain))
    assert outcome.counterexample is None and outcome.met


def waive(monkeypatch, waived):
    require = rules._require
    monkeypatch.setattr(rules, "_require", lambda holds, rule, *rest: require(holds or rule == waived, rule, *rest))


@pytest.mark.parametrize("rule", ["generalise", "numeric", "arithmetic", "reflexivity"])
def test_the_walk_finds_a_rule_without_its_check(monkeypatch, rule):
    waive(monkeypatch, rule)
    assert Walk(seed=1).run(3000)


def test_the_walk_finds_a_missing_type_guard(monkeypatch):
    monkeypatch.setattr(rules, "membership", lambda value, kind: [])
    assert Walk(seed=1).run(3000)


def test_the_walk_finds_an_unchecked_division(monkeypatch):
    monkeypatch.setattr(rational.Field, "_divide_by", lambda *_: None)
    assert Walk(seed=1).run(3000)
