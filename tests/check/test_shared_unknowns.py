"""A piece that both sides share and that cannot be read stops no proof, and gives no false one."""

import pytest


@pytest.mark.parametrize(
    "step",
    [
        r"\cost(x) + 2ab \le a^2 + b^2 + \cost(x)",
        r"\sum_{i=1}^n (\weight{i} + 1) = n + \sum_{i=1}^n \weight{i}",
        r"E[\score(X) + X] = E[\score(X)] + E[X]",
        r"(1 + x)^2 + O(x^3) = 1 + 2x + x^2 + O(x^3)",
        r"\frac{2}{4} \Pr[X \to 0] = \frac12 \Pr[X \to 0]",
    ],
)
def test_the_rest_is_proved(last, step):
    found = last(f"We have $${step}$$")
    assert found.verdict == "proved"
    assert any("unknown quantity" in assumption.statement for assumption in found.assumptions)


@pytest.mark.parametrize(
    "step",
    [
        r"\sum_{i=1}^n \weight = n \cdot \weight",
        r"E[\noise \cdot X] = \noise \cdot E[X]",
        r"E[(\noise)^2] = E[\noise]^2",
        r"\frac{d}{dx} (x \cdot \gain(t)) = \gain(t)",
        r"\rot(a) \cdot \rot(b) = \rot(b) \cdot \rot(a)",
        r"2 (a \oplus (b)) = 2a \oplus (b)",
        r"2 (a + b \bmod c) = 2a + 2 (b \bmod c)",
        r"\lb a + b + c \rb = b + \lb a + c \rb",
        r"\sum_{k=1}^\infty \term{k} + 1 > \sum_{k=1}^\infty \term{k}",
        r"O(x) - O(x) + O(1) = O(1)",
        r"O(x) + O(x) = 2 O(x)",
        r"a \pm b = a \mp b",
        r"\cost(x + 1 = \cost(x + 1",
    ],
)
def test_an_unknown_may_vary_or_be_a_matrix_or_be_infinite(judged, step):
    assert not {"proved", "wrong"} & {found.verdict for found in judged(f"We have $${step}$$")}


def test_a_step_with_orders_of_growth_is_no_premise(last):
    assert last(r"We have $$a + O(x) = b + O(x).$$ Hence $$2a + 1 = 2b + 1.$$").verdict != "proved"
