"""`pbsym lemmas`."""

import json

import pytest


def found(cli, *query):
    run = cli("lemmas", *query, "--format", "json")
    assert run.code == 0
    return json.loads(run.out)["lemmas"]


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("pinsker", "pinsker"),
        ("Hoeffding's lemma", "hoeffding-lemma"),
        ("change of measure", "change-of-measure"),
        ("tonelli", "tonelli"),
        (r"\log(ab)", "log_mul"),
        (r"0 \le \mathrm{KL}(\rho \| \pi)", "gibbs-inequality"),
        (r"$\mathrm{kl}(a \| b) \ge 2(b - a)^2$", "pinsker"),
    ],
)
def test_the_best_match_is_first(cli, query, first):
    assert found(cli, query)[0]["name"] == first


def test_a_lemma_comes_with_its_statement(cli):
    (lemma,) = found(cli, "refined", "pinsker")
    assert (lemma["kind"], lemma["tags"], len(lemma["conditions"])) == ("result", ["bound"], 1)
    assert r"\frac" in lemma["conclusion"]
    assert "kl(q ‖ p) ≥ (p − q)²/(2p)" in cli("lemmas", "refined pinsker").out


def test_no_match_is_no_error(cli):
    assert found(cli, "zermelo") == found(cli, r"\log(\sin x) = 3") == []


@pytest.mark.parametrize("query", ["", r"\frac{", "a < b < c"])
def test_an_unreadable_pattern_is_refused(cli, query):
    assert cli("lemmas", query).code == 2
