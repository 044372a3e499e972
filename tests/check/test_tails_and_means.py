"""Improper integrals, means of a convex function, and bounds from a stated divergence."""

import pytest

WEIGHTS = r"and $p_i \ge 0$ with $\sum_{i=1}^n p_i = 1$. Then $$g(\sum_{i=1}^n p_i x_i) @ \sum_{i=1}^n p_i g(x_i).$$"


@pytest.mark.parametrize(
    ("text", "true", "false"),
    [
        (r"Let $A, D > 0$. Then $$\int_0^D \sqrt{A/x} \, dx = @\sqrt{AD}.$$", "2", ""),
        (r"Let $a > 1$. Then $$\int_1^\infty u^{-a} du = \frac{1}{a @ 1}.$$", "-", "+"),
        (r"Let $t > 0$. Then $$\int_t^\infty x e^{-x^2/2} dx = e^{-t^2/@}.$$", "2", "4"),
        (r"Let $g$ be convex " + WEIGHTS, r"\le", r"\ge"),
        (r"Let $g$ be concave " + WEIGHTS, r"\ge", r"\le"),
        (r"Let $F$ be convex. Then $$F(\frac1T \sum_{t=1}^T w_t) @ \frac1T \sum_{t=1}^T F(w_t).$$", r"\le", r"\ge"),
        (r"Let $p, q \in (0, 1)$ and suppose $\mathrm{kl}(q \| p) \le s$. Then $$p \le q + \sqrt{s/@}.$$", "2", "4"),
        (r"So $$u^k (1 - u)^{n - k} u^{a - 1} (1 - u)^{b - 1} = u^{k + a @ 1} (1 - u)^{n - k + b - 1}.$$", "-", "+"),
    ],
)
def test_the_step_is_proved_and_its_slip_is_wrong(last, text, true, false):
    assert [last(text.replace("@", part)).verdict for part in (true, false)] == ["proved", "wrong"]


@pytest.mark.parametrize(
    "text",
    [
        r"Let $g$ be convex and $\sum_{i=1}^n p_i = 1$. Then $$g(\sum_{i=1}^n p_i x_i) \le \sum_{i=1}^n p_i g(x_i).$$",
        r"Let $g$ be convex and $p_i \ge 0$. Then $$g(\sum_{i=1}^n p_i x_i) \le \sum_{i=1}^n p_i g(x_i).$$",
        r"Let $a > 0$. Then $$\int_1^\infty u^{-a} du = \frac{1}{a - 1}.$$",
    ],
)
def test_it_is_not_proved_without_its_conditions(last, text):
    assert last(text).verdict != "proved"
