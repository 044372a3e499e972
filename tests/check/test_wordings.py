"""Ways of stating a hypothesis that a step then needs."""

import pytest

NEEDED = [
    r"Let $X$ have mean zero and variance $\sigma^2 > 0$. Then $E[X^2] = \sigma^2$.",
    r"Let $X$ have mean zero and variance $\sigma^2 < \infty$. Then $E[X^2] = \sigma^2$.",
    r"Let $X$ have a finite variance, and let $X'$ be an independent copy. Then $E[X X'] = E[X] E[X']$.",
    r"Let the $B_i$ be independent. Then $E[\prod_{i=1}^n e^{B_i}] = \prod_{i=1}^n E[e^{B_i}]$.",
    r"Let $T > 0$, and choose $\eta = 1/\sqrt{T}$ to balance the terms. Then $1/\eta + \eta T = 2\sqrt{T}$.",
    r"Suppose that, for some $c > 0$, we know $x \ge c$. Then $x > 0$.",
    r"The rewards $r_t$ lie in $[0, 1]$. So $\sum_{t=1}^n r_t \le n$.",
    r"Let $(a_n)$ be positive. Then $\sum_{n=1}^m a_n \ge 0$.",
    r"Let $e(h) = h^2/9$ and $x > 0$. Then $e^x > 1$.",
]
FALSE = [
    r"Put $e(f) = \Pr_{x \sim D}[f(x) \ne c(x)]$. For $0 < u < 1$, $(1 - u)^m \le e^{-2um}$.",
    r"Let $Y$ be an independent copy. Then $E[X Y] = E[X] E[Y]$.",
    r"Pick $t$ with $r_t \le 1$. So $\sum_{t=1}^n r_t \le n$.",
]


@pytest.mark.parametrize("text", NEEDED)
def test_it_is_understood(last, text):
    assert last(text).verdict == "proved"


@pytest.mark.parametrize("text", FALSE)
def test_no_more_is_read_into_it(last, text):
    assert last(text).verdict != "proved"
