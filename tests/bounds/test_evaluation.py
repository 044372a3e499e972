import json
import math
import sys
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy
import pytest

from pbsym.bounds import best_lam, bound, compare, samples_needed, statement, worked_example
from pbsym.check import check_text
from pbsym.errors import InputError
from pbsym.proof import Apply, Proof, happened, reparametrise
from pbsym.render.formats import render
from pbsym.render.plots import plot_comparison, plot_parts
from pbsym.render.worked_example import example_document, example_record
from pbsym.terms import NAT, Var
from pbsym.theory import setting
from pbsym.theory.catalogue import derivation

CASES = [json.loads(line) for line in (Path(__file__).parent / "cases.jsonl").read_text().splitlines()]
USUAL = {"risk": "0.1", "kl": "5", "n": "1000", "delta": "0.05"}
SIX = {"linear": "0.4", "mcallester": None, "seeger": None, "catoni": "0.4", "thiemann": "0.4", "quadratic": None}
LESSON = [
    ("--errors=5 --n=100 --delta=0.1 --lam=2", "Categorical([1, 0, 0, 0])", "Categorical([1/4, 1/4, 1/4, 1/4])"),
    ("--errors=40 --n=500 --delta=0.05 --lam=1", "MultivariateNormal([1, 0], [[1, 0], [0, 1]])", None),
    ("--risk=0.10 --n=200 --delta=0.05 --lam=2", "MultivariateNormal([1, 0], [[2, 0], [0, 2]])", None),
]


def options(**changed):
    return [f"--{name.replace('_', '-')}={value}" for name, value in {**USUAL, **changed}.items() if value is not None]


def lesson(number):
    words, posterior, prior = LESSON[number]
    return [*words.split(), "--posterior", posterior, "--prior", prior or "MultivariateNormal([0,0], [[1,0],[0,1]])"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_thirty_digits_enclose_the_reference(case):
    found = bound(case["bound"], digits=30, **{key: case.get(key) for key in (*USUAL, "lam")})
    lower, true, upper = map(Fraction, (found.lower, case["value"], found.upper))
    assert lower - true / 10**39 <= true <= upper + true / 10**39
    assert upper - lower <= true / 10**28
    assert abs(sum(map(Fraction, found.parts.values())) - true) <= true / 10**28


@pytest.mark.parametrize(
    ("number", "nearest", "upper"),
    [(0, "0.318444", "0.318445"), (1, "0.211991", "0.211992"), (2, "0.359506", "0.359507")],
)
def test_the_three_worked_examples(cli, number, nearest, upper):
    fields = json.loads(cli("bound", "linear", *lesson(number), "--digits=6", "--format=json").out)
    assert (fields["value"], fields["upper"], fields["vacuous"]) == (nearest, upper, False)


def test_weights_come_from_a_file_that_is_never_overwritten(cli, tmp_path):
    numpy.save(weights := tmp_path / "weights.npy", numpy.array([1.0, 3.0]))
    pair = options(kl=None, posterior=f"DiagonalNormal({weights}, 1)", prior="DiagonalNormal(0, 1)")
    assert json.loads(cli("bound", "seeger", *pair, "--format=json").out)["value"] == bound("seeger", **USUAL).value
    assert cli("bound", "seeger", *pair, "-o", weights).code == 2


def test_the_grid_pays_for_its_size_and_takes_its_best_value():
    found = worked_example("grid", lam="0.1, 0.2, 0.4", **USUAL).evaluation
    assert found.upper == bound("linear", lam="0.2", **{**USUAL, "delta": "0.05/3"}).upper
    with pytest.raises(InputError, match="λ_j > 0"):
        worked_example("grid", lam="0.1,0", **USUAL)
    with pytest.raises(InputError, match="takes no list"):
        worked_example("linear", lam="0.1,0.2", **USUAL)


def test_other_losses_have_their_own_range():
    linear = bound("linear", lam="0.4", **USUAL).upper
    assert bound("sub-gaussian", s="1/2", lam="0.4", **USUAL).upper == linear
    assert bound("bounded-range", a=0, b=1, lam="0.4", **USUAL).upper == linear
    assert not bound("bounded-range", a=0, b=4, lam="0.1", **{**USUAL, "risk": 2}).vacuous
    with pytest.raises(InputError, match="≤ b"):
        bound("bounded-range", a=0, b=4, lam="0.1", **{**USUAL, "risk": 5})


def test_the_four_parts_of_the_linear_bound_are_its_terms():
    parts = bound("linear", lam="0.4", digits=6, **USUAL).parts
    terms = {"empirical_risk": 0.1, "complexity": 5 / 400, "confidence": math.log(20) / 400, "tuning": 0.4 / 8}
    assert {name: float(part) for name, part in parts.items()} == pytest.approx(terms, 1e-5)


def test_dziugaite_and_roy_t600():
    assert bound("seeger", risk="0.028", kl=5144, n=55000, delta="0.025", digits=6).value == "0.160653"


def test_alquier_finite_class():
    assert bound("occam", risk="0.26", M=100, n=1000, delta="0.05", digits=7).value == "0.3216478"


def test_a_logged_monte_carlo_certificate_is_too_small():
    inputs = {"risk": "0.2062757700000002", "kl": "0.0520754435221354*60000", "n": 60000, "delta": "0.01"}
    found = bound("seeger", draws=5000, draws_delta="0.01", digits=12, **inputs)
    assert found.value == "0.376100541267" and Decimal(found.lower) > Decimal("0.3760995965")


def test_the_value_follows_the_theorem_that_is_given():
    rescaled = reparametrise(derivation("pac-bayes"), {"lam": Var("lam") / Var("n")})
    assert bound(rescaled, lam=400, **USUAL).upper == bound("linear", lam="0.4", **USUAL).upper
    with pytest.raises(InputError, match="no risk bound"):
        bound(replace(rescaled, theorem=derivation("hoeffding-lemma").theorem), lam=1, **USUAL)


def test_a_float_is_taken_at_its_binary_value():
    tenth, nearly = (bound("seeger", **{**USUAL, "risk": risk}).value for risk in ("0.1", 0.1))
    assert tenth != nearly and tenth[:16] == nearly[:16]


@pytest.mark.parametrize(
    ("name", "changed", "cause"),
    [
        ("linear", {"lam": "0"}, "λ > 0"), ("catoni", {"lam": "-1e-3"}, "λ > 0"), ("thiemann", {"lam": "2"}, "λ < 2"),
        ("seeger", {"delta": "1"}, "0 < δ < 1"), ("seeger", {"delta": "0"}, "0 < δ < 1"),
        ("seeger", {"n": "0"}, "n ≥ 1"), ("seeger", {"n": "10.5"}, "whole number"), ("seeger", {"risk": "1.01"}, "≤ 1"),
        ("seeger", {"kl": "-1/2"}, "≥ 0"), ("seeger", {"kl": "inf"}, "< ∞"), ("seeger", {"kl": "nan"}, "a number"),
        ("seeger", {"kl": "1/0"}, "undefined"), ("seeger", {"kl": "9^9^9^9"}, "could not be decided"),
        ("seeger", {"kl": None}, "needs a value for kl"), ("seeger", {"lam": "1"}, "no input lam"),
        ("seeger", {"errors": "3"}, "not both"), ("seeger", {"risk": None, "errors": "1001"}, "from 0 to n"),
        ("seeger", {"draws": "100"}, "both"), ("seeger", {"digits": "0"}, "digits"), ("maurer", {}, "choose from"),
        ("seeger", {"kl": None, "posterior": "Bernoulli(1/2)", "prior": "Bernoulli(0)"}, "< ∞"),
        ("linear", {}, "cannot be tuned on the observed KL"), ("catoni", {"lam": "best"}, "cannot be tuned"),
        ("catoni", {"kl_budget": "5"}, "risk budget"), ("seeger", {"n": None, "target": "0.1"}, "no sample size"),
    ],
)  # fmt: skip
def test_an_input_outside_the_hypotheses_is_named(cli, name, changed, cause):
    run = cli("bound", name, *options(**changed))
    assert (run.code, run.out) == (2, "") and cause in run.err


def test_a_vacuous_bound_says_so_and_is_not_clipped(cli):
    assert "vacuous" in cli("bound", "mcallester", *options(kl="5000")).out
    found = bound("mcallester", **{**USUAL, "kl": 5000})
    assert found.vacuous and Decimal(found.lower) > 1
    assert "vacuous" not in cli("bound", "mcallester", *options()).out


@pytest.mark.parametrize(("name", "format"), [("linear", "latex"), ("seeger", "markdown")])
def test_what_is_written_passes_the_checker(cli, name, format):
    page = cli("bound", name, *options(lam=SIX[name]), "--format", format).out
    verdicts = [step.verdict for step in check_text(page, {"latex": "tex", "markdown": "md"}[format], workers=0).steps]
    assert "proved" in verdicts and not {"wrong", "doubtful"} & set(verdicts)


def test_the_best_lam_matches_the_closed_forms():
    budget = 5 + math.log(20)
    assert float(best_lam("linear", kl_budget=5, n="1e30", delta="0.05")) == pytest.approx(
        (8 * budget / 1e30) ** 0.5, 1e-3
    )
    b = (budget + math.log(2 * 1000**0.5)) / 1000
    found = best_lam("thiemann", kl_budget=5, risk="0.1", n=1000, delta="0.05")
    assert float(found) == pytest.approx(2 / (1 + (1 + 0.2 / b) ** 0.5), 1e-3)


def test_lam_comes_from_the_budget_and_not_from_the_observed_kl():
    chosen = [worked_example("linear", kl_budget=10, **{**USUAL, "kl": kl}).evaluation for kl in (1, 100)]
    assert {found.inputs[Var("lam")].digits for found in chosen} == {
        best_lam("linear", kl_budget=10, n=1000, delta="0.05")
    }


@pytest.mark.parametrize("name", SIX)
def test_the_planned_sample_size_is_the_least(name):
    inputs = {**USUAL, "n": None, "lam": SIX[name]}
    n = samples_needed(name, target="0.16", **inputs)
    enough, too_few = (bound(name, **{**inputs, "n": size}) for size in (n, n - 1))
    assert Decimal(enough.upper) <= Decimal("0.16") < Decimal(too_few.lower)


def test_a_comparison_pays_for_each_event(cli):
    fields = json.loads(cli("compare", *options(lam="0.4"), "--format=json").out)
    assert {row["name"]: row["upper"] for row in fields["bounds"]} == {
        name: bound(name, lam=lam, **USUAL).upper for name, lam in SIX.items()
    }
    shared = {row["name"] for row in fields["bounds"] if row["event"] == "seeger"}
    assert shared == {"seeger", "mcallester", "thiemann", "quadratic"}
    assert fields["best"]["upper"] == bound("catoni", lam="0.4", **{**USUAL, "delta": "0.05/3"}).upper
    assert {row["name"] for row in fields["bounds"] if row["cited"]} == set()
    out = " ".join(cli("compare", *options(lam="0.4")).out.split())
    assert "union bound" in out and "not proved here" not in out


def test_without_lam_a_comparison_tunes_only_what_may_be_tuned():
    found = compare(**USUAL)
    assert found.left_out == ("linear", "catoni") and found.best.upper == bound("seeger", **USUAL).upper


@pytest.mark.parametrize("against", ["n", "lam", "delta", "kl"])
def test_the_parts_are_plotted(against):
    picture = plot_parts(bound("thiemann", lam="0.4", **USUAL), against, "svg").decode()
    assert all(label in picture for label in ("empirical risk", "complexity", "confidence", "tuning"))


def test_the_bound_in_a_legend_is_rounded_up():
    found = bound("seeger", **USUAL)
    assert found.upper.startswith("0.15310") and "this input: 0.1532" in plot_parts(found, "n", "svg").decode()


def test_adding_the_two_levels_is_not_passed_off_as_proved(cli):
    out = cli("bound", "seeger", *options(), "--draws=1000", "--draws-delta=0.01").out
    assert "at least 0.94" in " ".join(out.split()) and "is not proved here. It needs" in " ".join(out.split())


def test_plots_are_written_where_asked(cli, tmp_path):
    assert cli("bound", "seeger", *options(), "--plot", tmp_path / "parts.png").code == 0
    assert (tmp_path / "parts.png").read_bytes().startswith(b"\x89PNG")
    assert cli("bound", "seeger", *options(), "--plot", tmp_path / "parts.png", "--against=lam").code == 2
    assert cli("bound", "seeger", *options(), "--plot", tmp_path / "parts.doc").code == 2
    assert "two results" in cli("compare", *options(), "--plot", tmp_path / "a.svg", "-o", tmp_path / "a.svg").err
    assert "thiemann (λ = 0.3861)" in plot_comparison(compare(**USUAL), "kl", "svg").decode()


@pytest.mark.parametrize(("name", "risk_budget"), [("linear", None), ("catoni", "0.3")])
def test_a_plan_reaches_its_target_with_the_lam_of_the_budget(name, risk_budget):
    inputs = {**USUAL, "n": None, "kl_budget": "0.1", "risk_budget": risk_budget}
    found = worked_example(name, target="0.15", **inputs).evaluation
    fewer = worked_example(name, **{**inputs, "n": found.inputs[Var("n", NAT)] - 1}).evaluation
    assert Decimal(found.upper) <= Decimal("0.15") < Decimal(fewer.lower)


def weakened(extra, *hypotheses):
    """The linear bound with a nonnegative term added, under further hypotheses."""
    proof = Proof("weakened")
    setting.learning_problem(proof)
    for claim in (setting.lam > 0, *hypotheses):
        proof.assume(claim)
    likely = proof.have(None, by=Apply(derivation("pac-bayes")))
    with proof.in_event(likely), proof.fix(setting.Q, assuming=setting.admissible):
        known = proof.have(None, by=Apply(happened(likely), Q=setting.Q)).conclusion
        proof.have(known.args[0] <= known.args[1] + extra)
    return proof.qed()


def test_a_hypothesis_that_no_input_can_show_is_printed():
    c = Var("c")
    example = worked_example(weakened(0, setting.n >= c, c >= 10**6), lam=1, **USUAL)
    assert set(example_record(example)["assumed"]) == {r"n \ge c", r"c \ge 1000000"}
    assert "cannot show: that" in render(example_document(example))
    assert [name for name in (*SIX, "grid", "occam", "monte-carlo") if statement(name).assumed] == []
    assert len(statement("sub-gaussian").assumed) > 1


def test_a_one_sided_bound_on_kl_is_not_printed_as_two_sided(cli):
    assert "unless the true risk is below" in " ".join(
        cli("bound", "occam-kl", *options(kl=None), "--with", "pi=0.1").out.split()
    )
    assert not statement("seeger").one_sided


def test_an_estimated_risk_goes_only_into_a_bound_that_rises_with_it():
    inputs = {**USUAL, "lam": 1, "draws": 100, "draws_delta": "0.01"}
    assert bound(weakened(0), **inputs).upper == bound("linear", **inputs).upper
    with pytest.raises(InputError, match="rises with the empirical risk"):
        bound(weakened(5 * (1 - setting.r) ** 2), **inputs)


@pytest.mark.parametrize("name", [*SIX, "tolstikhin-seldin"])
def test_the_bounds_of_the_library_rise_with_the_risk(name):
    values = [Decimal(bound(name, **{**USUAL, "risk": f"{k}/8"}, lam=SIX.get(name)).upper) for k in range(9)]
    assert values == sorted(values)


def test_a_variable_with_the_name_of_an_input_is_not_taken_for_it():
    with pytest.raises(InputError, match="rename"):
        statement(weakened(Var("risk") ** 2))


def test_a_tiny_part_beside_a_huge_one_is_not_zero():
    parts = bound("linear", risk=0, kl=1, n=1, delta="0.5", lam="1e1000", digits=3).parts
    assert (parts["complexity"], parts["confidence"]) == ("1.00e-1000", "6.93e-1001")


def test_more_digits_than_python_turns_into_an_integer():
    limit, example = sys.get_int_max_str_digits(), worked_example("mcallester", **USUAL, digits=4400)
    upper = example.evaluation.upper
    assert (len(upper), upper[:20]) == (4402, bound("mcallester", **USUAL, digits=30).upper[:20])
    assert upper in "".join(render(example_document(example), "markdown").split())
    assert not example.evaluation.vacuous
    assert sys.get_int_max_str_digits() == limit


@pytest.mark.parametrize("level", ["0.95", "0.96"])
def test_levels_that_add_up_to_1_are_refused(level):
    with pytest.raises(InputError, match="less than 1"):
        bound("seeger", **USUAL, draws=1000, draws_delta=level)
    assert bound("seeger", **USUAL, draws=1000, draws_delta="0.94").sampling
