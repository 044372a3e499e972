"""Means over a variable that is drawn uniformly."""

import pytest

PICK = r"Pick an index $i$ uniformly at random from $[n]$"


@pytest.mark.parametrize(
    ("text", "right", "slip"),
    [
        (r"Let $i \sim \mathrm{Unif}(\{1, \dots, n\})$. Then $E[g_i] = @$.", r"\frac1n \sum_{j=1}^n g_j", "g_i"),
        (PICK + r" and let $y = a_i$. Then $E[y^2] = @ \sum_{j=1}^n a_j^2$.", r"\frac1n", ""),
        (r"Let $X$ be uniform on $\{1, \dots, n\}$. Then $\mathrm{Var}(X) = \frac{@}{12}$.", "n^2 - 1", "n^2"),
        (r"Let $X$ be chosen uniformly from $\{1, \dots, 6\}$. Then $E[X]^2 = @$.", "49/4", "91/6"),
        (r"Draw $X$ uniformly from $[0, 1]$. Then $E[X] = @$.", "1/2", "1/3"),
    ],
)
def test_a_mean_is_the_average(last, text, right, slip):
    assert [last(text.replace("@", part)).verdict for part in (right, slip)] == ["proved", "wrong"]


def test_a_stochastic_gradient_is_unbiased_and_the_reading_is_listed(last):
    text = r"Pick $i_t$ uniformly from $[n]$ and let $g_t = \nabla f_{i_t}(x_t)$. Then "
    step = last(text + r"$$E[g_t \mid x_t] = \frac1n \sum_{i=1}^n \nabla f_i(x_t).$$")
    assert step.verdict == "proved"
    assert any("uniform i_t" in assumption.statement for assumption in step.assumptions)


@pytest.mark.parametrize(
    "text",
    [
        r"Let $i \sim D$. Then $E[g_i] = g_i$.",
        PICK + r" and let $y$ be the label of example $i$. Then $E[y a_i] = y E[a_i]$.",
        PICK + r". Then $E[X a_i] = X E[a_i]$.",
        PICK + r". Then $E[a_i \mid i] = \frac1n \sum_{j=1}^n a_j$.",
        r"Pick $i_t$ uniformly from $[n]$, and let $x_{t+1} = x_t - a_{i_t}$. "
        r"So $E[x_{t+1} a_{i_t}] = x_{t+1} E[a_{i_t}]$.",
        r"Let $g_t \sim N(0, 1)$, and let $x_{t+1} = x_t - g_t$. So $E[x_{t+1}^2] = x_{t+1}^2$.",
        r"Draw $p$ uniformly from $[0, 1]$, and then $X \sim \mathrm{Bernoulli}(p)$. Then $E[X] = p$.",
    ],
)
def test_what_may_depend_on_the_draw_is_not_held_fixed(last, text):
    assert last(text).verdict not in ("proved", "tested")
