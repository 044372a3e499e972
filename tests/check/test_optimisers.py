"""Equations between two minimisers or maximisers, which are decided by their objectives."""

import pytest


@pytest.mark.parametrize(
    "step",
    [
        r"\arg\max_w \frac{e^{u(w)}}{e^{u(w)} + e^{v(w)}} = \arg\max_w \frac{1}{1 + e^{v(w) - u(w)}}",
        r"\arg\min_w \frac1n \sum_{i=1}^n (y_i - w x_i)^2 = \arg\min_w \sum_{i=1}^n (y_i - w x_i)^2",
        r"\arg\max_{w \in W} L(w) = \arg\min_{w \in W} -\log L(w)",
        r"\arg\max_\theta \prod_{i=1}^n p_\theta(x_i) = \arg\max_\theta \sum_{i=1}^n \log p_\theta(x_i)",
        r"\arg\max_w \left(c - \frac{(y - w x)^2}{2 s^2}\right) = \arg\min_w (y - w x)^2",
    ],
)
def test_objectives_in_one_order_have_the_same_solutions(last, step):
    found = last(f"So $${step}.$$")
    assert found.verdict == "proved"
    assert any(assumption.statement.startswith("only what shows") for assumption in found.assumptions)


@pytest.mark.parametrize(
    "step",
    [
        r"\arg\max_w L(w) = \arg\min_w L(w)",
        r"\arg\max_w L(w) = \arg\max_w c L(w)",
        r"\arg\max_w L(w) = \arg\max_w L(w)^2",
        r"\arg\min_{w > 0} L(w) = \arg\min_w L(w)",
        r"\arg\min_w (L(w) + w^2) = \arg\min_w L(w)",
        r"\arg\min_w (w - 1)^2 = \arg\min_w (w^2 + 2w)",
    ],
)
def test_other_objectives_decide_nothing(last, step):
    assert last(f"So $${step}.$$").verdict in ("unchecked", "doubtful")


def test_objectives_that_agree_only_at_the_solution_give_no_proof(last):
    assert last(r"So $$\arg\min_w w^2 = \arg\min_w (w^2 + |w|^3 (w - 1)^2).$$").verdict == "tested"


def test_it_does_not_tell_a_later_step_that_the_objectives_are_equal(last):
    text = r"We have $$\arg\min_w f(w) = \arg\min_w g(w).$$ So $f(1) = g(1)$."
    assert last(text).verdict == "unchecked"


@pytest.mark.parametrize(
    ("programme", "true", "false"),
    [
        (r"\arg\min_{w \in \mathbb{R}} (w^2 - 2 c w)", "c + 0", "2c"),
        (r"\arg\min_{w \in \mathbb{R}} \sum_{i=1}^n (x_i - w)^2", r"\frac1n \sum_{i=1}^n x_i", r"\sum_{i=1}^n x_i"),
        (r"\arg\min_{w \ge 2} (w - 1)^2", "2", "1"),
        (r"\arg\max_{w \in [0, 1]} w (1 - w)", "1/2", "1/4"),
    ],
)
def test_a_formula_for_the_solution_attains_the_best_value(last, programme, true, false):
    assert last(f"So $${programme} = {true}.$$").verdict in ("proved", "tested")
    assert last(f"So $${programme} = {false}.$$").verdict == "wrong"


def test_a_range_that_is_left_unsaid_gives_no_alarm(last):
    assert last(r"So $$\arg\max_p p^2 (1 - p) = 2/3.$$").verdict == "unchecked"
