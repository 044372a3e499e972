import json
import math
from fractions import Fraction

import pytest

from pbsym.bounds.pitfalls import attempts, counterexamples
from pbsym.bounds.pitfalls.counterexamples import FixedInputs
from pbsym.errors import Refusal
from pbsym.numerics import decide

ATTEMPTS = {
    "lambda-after-data": (attempts.factorise_with_tuned_lam, "independence", "independent"),
    "prior-after-data": (attempts.exchange_with_trained_prior, "Tonelli", "a fixed inner measure"),
    "full-support": (attempts.extend_to_whole_space, "monotonicity", "equal terms"),
    "mean-weights": (attempts.move_mean_inside, "Jensen", "convex or concave"),
    "unbounded-loss": (attempts.apply_hoeffding_without_range, "Hoeffding", "bounded"),
}


@pytest.mark.parametrize("name", ATTEMPTS)
def test_the_step_is_refused_for_want_of_one_hypothesis(name):
    attempt = ATTEMPTS[name][0]
    with pytest.raises(Refusal):
        attempt()
    assert attempt(mended=True).axioms


@pytest.mark.parametrize("name", ATTEMPTS)
def test_the_command_names_the_step_and_the_condition(cli, name):
    run = cli("pitfall", name, "--format", "json")
    fields = json.loads(run.out)
    assert (run.code, fields["refusal"]["step"], fields["refusal"]["condition"]) == (0, *ATTEMPTS[name][1:])
    assert (fields["counterexample"] is None) == (name == "lambda-after-data")


def test_a_memorised_prior_fails_unless_all_four_examples_differ():
    found = counterexamples.memorised_prior()
    assert Fraction(found.figures["failure_probability"]) == 1 - Fraction(math.perm(8, 4), 8**4)


def test_a_heavy_tail_fails_when_the_sample_misses_it():
    assert Fraction(counterexamples.heavy_tail().figures["failure_probability"]) == Fraction(99, 100) ** 5


def test_the_mean_of_two_perfect_networks_is_useless():
    figures = counterexamples.averaged_weights().figures
    assert (figures["posterior_risk"], figures["risk_at_mean"]) == ("0", "1")
    assert float(figures["bound"]) == pytest.approx(math.log(20) / 50 + 1 / 16, abs=1e-6)


def test_a_missed_support_loses_its_share_of_the_integral():
    found = counterexamples.missed_support()
    assert float(found.figures["whole"]) - float(found.figures["restricted"]) == pytest.approx(
        math.exp(3) / 2, abs=1e-4
    )
    assert decide(found.inequality)


def test_a_harmless_problem_gives_no_counterexample():
    assert counterexamples.memorised_prior(2, FixedInputs(6, "0.1", "2")) is None
    assert counterexamples.heavy_tail(outlier=1) is None
    assert counterexamples.averaged_weights([(1, -1), (1, -1)]) is None
    assert counterexamples.missed_support(posterior=[Fraction(1, 4), Fraction(3, 4)]) is None


def test_an_unknown_name_lists_the_known(cli):
    run = cli("pitfall", "overfitting")
    assert run.code == 2 and "full-support" in run.err
