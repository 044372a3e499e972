"""Steps with finite sums of vectors. Each line holds a true step and its slip, as «true¦false»."""

import re

import pytest

POINTS = r"Let $x_i, w \in \mathbb{R}^d$. "
MEAN = POINTS + r"Let $m = \frac1n \sum_{i=1}^n x_i$. "
SIGNS = POINTS + r"Let $\sigma_i$ be i.i.d. Rademacher variables and $B > 0$. "
SIGNED = r"\left\| \sum_{i=1}^n \sigma_i x_i \right\|"
STEPS = [
    POINTS + r"Then $$w^\top \left(\sum_{i=1}^n x_i x_i^\top\right) w = \sum_{i=1}^n (w^\top x_i)«^2¦».$$",
    POINTS + r"Then $$\left\|\sum_{i=1}^n x_i\right\|^2 \le «n¦» \sum_{i=1}^n \|x_i\|^2.$$",
    POINTS + r"If $\|x_i\| \le R$ for all $i$, then $$\left\|\sum_{i=1}^n x_i\right\| \le «n¦\sqrt n» R.$$",
    POINTS + r"Then $$\nabla_w \sum_{i=1}^n (w^\top x_i - y_i)^2 = «2¦» \sum_{i=1}^n (w^\top x_i - y_i) x_i.$$",
    POINTS + r"Then $$\sum_{i=1}^n (w^\top x_i) x_i = «¦2» \left(\sum_{i=1}^n x_i x_i^\top\right) w.$$",
    MEAN + r"Then $$\sum_{i=1}^n \|x_i - w\|^2 = \sum_{i=1}^n \|x_i - m\|^2 + «n¦» \|m - w\|^2.$$",
    MEAN + r"Then $$\|m\| «\le¦\ge» \frac1n \sum_{i=1}^n \|x_i\|.$$",
    MEAN + r"If $f$ is convex, then $$f(m) «\le¦\ge» \frac1n \sum_{i=1}^n f(x_i).$$",
    SIGNS + r"Then $$E" + SIGNED + r"^2 = \sum_{i=1}^n \|x_i\|«^2¦».$$",
    SIGNS + r"Then $$E \sup_{\|u\| \le B} \frac1n \sum_{i=1}^n \sigma_i u^\top x_i = «¦2»\frac Bn E" + SIGNED + ".$$",
    POINTS + r"Then $$|w^\top x_1| \le «¦\frac12» \|w\|_1 \|x_1\|_\infty.$$",
    r"Let $p_i \ge 0$, $\sum_{i=1}^K p_i = 1$. Then $$|\sum_{i=1}^K p_i v_i| «\le¦\ge» \max_{1 \le i \le K} |v_i|.$$",
    r"Let $A$ be a matrix and $x$ a vector. Then $$\|Ax\|_2 \le «¦\frac12» \|A\|_2 \|x\|_2.$$",
    r"For $B > 0$, $$\sup_{\|w\| \le B} \langle w, v \rangle = «B¦B^2» \|v\|.$$",
]


@pytest.mark.parametrize("text", STEPS)
def test_the_step_is_proved_and_its_slip_is_wrong(last, text):
    twins = (re.sub("«(.*?)¦(.*?)»", part, text) for part in (r"\1", r"\2"))
    assert [last(twin).verdict for twin in twins] == ["proved", "wrong"]


def test_cauchy_schwarz_holds_in_the_norm_of_a_definite_matrix(last):
    text = r"Let $A$ be a positive definite matrix. Then $$|x^\top y| \le \|x\|_A \|y\|_{%s}.$$"
    assert [last(text % dual).verdict == "proved" for dual in ("A^{-1}", "A")] == [True, False]


def test_a_ball_of_another_norm_has_another_dual(last):
    assert last(r"For $B > 0$, $$\sup_{\|w\|_1 \le B} \langle w, v \rangle = B \|v\|_2.$$").verdict == "wrong"
