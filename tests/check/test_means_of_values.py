"""Means of random variables beside sums over their values."""

import pytest

TWINS = [
    (r"So $$E[Y] = \sum_x @ E[Y \mid X = x].$$", "P(X = x)", ""),
    (r"So $$E[Y \mid X = x] = \sum_y y \, p(@).$$", r"y \mid x", r"x \mid y"),
    (r"So $$E[R_{t+1} \mid S_t = s, A_t = a] = \sum_{s'} \sum_r @ p(s', r \mid s, a).$$", "r", ""),
]
# Each is true of the variable that the text has in mind, and not of every variable
OPEN = [
    r"Let $X$ have mean zero. Then $$E[(X + 1)^2] = \sum_x (x + 1)^2 p(x) = \sum_x x^2 p(x) + 1.$$",
    r"Let $X$ be the number of heads. Then $$E[X] = \sum_{x \ge 1} x p(x).$$",
    r"We get $$E[X] = \sum_x x p(x) \ge \sum_{x \ge 1} x p(x).$$",
    r"Let $X$ be a random variable. Then $$\sum_{k=0}^n k P(X = k) = E[X].$$",
]


@pytest.mark.parametrize(("text", "right", "slip"), TWINS)
def test_a_slip_is_wrong_and_its_twin_proved(last, text, right, slip):
    assert [last(text.replace("@", part)).verdict for part in (right, slip)] == ["proved", "wrong"]


@pytest.mark.parametrize("text", OPEN)
def test_what_is_said_of_the_variable_leaves_a_step_open(last, text):
    assert last(text).verdict == "unchecked"


def test_the_proof_of_markovs_inequality_uses_the_range(judged):
    text = (
        r"Let $X$ be a nonnegative random variable and $a > 0$. Then $$E[X] = \sum_x x p(x) \ge \sum_{x \ge a} x p(x)"
        r" \ge a \sum_{x \ge a} p(x) = a P(X \ge a).$$"
    )
    assert [step.verdict for step in judged(text, "md")[-4:]] == ["proved"] * 4


def test_a_bound_of_a_density_at_a_bound_variable_holds_everywhere(last):
    text = r"Let $S$ have a density $p$ on $[0, 1]$ with $p(s) \le C$. Then $$\int_0^{1/2} p(s) \, ds \le C/2.$$"
    assert last(text).verdict in ("proved", "tested")


def test_an_assumption_keeps_its_force_before_its_purpose(last):
    assert last(r"Assume $a > 1$ so that the mean exists. Then $$a^2 > a.$$").verdict == "proved"


def test_a_function_may_satisfy_the_bounded_differences_condition(last):
    text = (
        r"Let $X_1, \dots, X_n$ be independent and let $f$ satisfy the bounded differences condition with constants"
        r" $c_i$. For $t > 0$, $$P(f(X_1, \dots, X_n) - E f(X_1, \dots, X_n) \ge t)"
        r" \le \exp(-@t^2 / \sum_{i=1}^n c_i^2).$$"
    )
    assert [last(text.replace("@", factor)).verdict for factor in "28"] == ["tested", "wrong"]
