"""Notation that notes use loosely: remarks beside a row, stray brackets, bold variables, and laws by their names."""

import pytest

ROWS = r"\begin{align} (a+b)^2 &= a^2 + %s + b^2 %s \\ &= a(a + 2b) + b^2 \end{align}"


@pytest.mark.parametrize(
    ("text", "true", "false"),
    [
        (r"So $$u^{}(x) + u_{}(x) = %s u(x).$$", "2", "3"),
        (r"So $$E[\exp(u^\intercal X)] %s \exp(E[u^\intercal X]).$$", r"\ge", r"\le"),
        (r"Let $Y \in \mathbb{R}^n$ be a random variable. So $$u^\top Y %s |u^\top Y|.$$", r"\le", r"\ge"),
        (r"So $$H(\mathbf W) = %s\sum_w \Pr(\mathbf W = w) \log \Pr(\mathbf W = w).$$", "-", ""),
        (r"So $$E_{i \ne j}[f(z) + 2 g(z)] = E_{i \ne j}[f(z)] + %s E_{i \ne j}[g(z)].$$", "2", ""),
        (r"So $$\log\left(7 e^{-y^2/2}\right) = -%s + \text{const}.$$", "y^2/2", "y^2"),
        (r"So $$(a + 2 = a + 2 = %s + a.$$", "2", "3"),
        (r"Let $W \sim \mathrm{Rademacher}$. So $$E[W^2] = %s.$$", "1", "0"),
        (
            r"Let $W \sim \mathrm{subG}(\sigma^2)$, $u > 0$. So $$P(W - E[W] \ge u) \le e^{-u^2/%s}.$$",
            r"(2\sigma^2)",
            r"\sigma^2",
        ),
        (r"Let $\{W_i\}_{i=1}^n$ be a sequence of positive numbers. So $$\sum_{i=1}^n W_i %s 0.$$", r"\ge", r"\le"),
    ],
)
def test_the_true_step_is_proved_and_its_twin_is_not(last, text, true, false):
    assert last(text % true).verdict == "proved"
    assert last(text % false).verdict not in ("proved", "tested")


@pytest.mark.parametrize(
    "step",
    [
        r"\mathbb{E}_{%s}[z_i] = z_i",
        r"\mathbb{E}_{%s}[z_i f(z)] = z_i \mathbb{E}_{%s}[f(z)]",
        r"\int g(z_j) \mathbb{E}_{%s}[f(z)] dz_j = \mathbb{E}_{%s}[f(z)] \int g(z_j) dz_j",
    ],
)
@pytest.mark.parametrize("script", [r"i \ne j", "-j", "q_{-j}", r"q_{\setminus j}"])
def test_a_mean_over_all_variables_but_one_takes_none_for_constant(last, step, script):
    assert last(f"So $${step.replace('%s', script)}.$$").verdict == "unchecked"


@pytest.mark.parametrize("remark", [r"\qquad (Newton's\ rule)", r"\qquad (x^2 \text{ is convex})", r"\quad (iv)"])
def test_a_remark_that_is_not_understood_silences_only_a_mistake_in_its_row(judged, remark):
    assert [step.verdict for step in judged(ROWS % ("2ab", remark))] == ["proved", "proved"]
    assert [step.verdict for step in judged(ROWS % ("5ab", remark))] == ["unchecked", "wrong"]


def test_a_reason_needs_no_space_before_it(judged):
    assert judged(ROWS % ("2ab", r"(\text{due to Newton})"))[0].verdict == "proved"


def test_a_stray_bracket_may_hide_an_event(judged):
    assert {step.code for step in judged(r"So $$P(X = 1 = 1.$$")} == {"not-read"}
