"""Letters whose meaning the text or the notation settles: e, π, a raised T, and what is random."""

import pytest

RESIDUAL = r"The residual is $r = y - Xb$. Then"
NOISE = r"Let $y = a + u$, where $u$ is noise with $\mathbb{E}[u] = 0$. Then"


@pytest.mark.parametrize(
    "text",
    [
        r"Let $W \in \mathbb{R}^{n \times n}$ and $e \in \mathbb{R}^n$. Then $$(We)^T (We) = e^T W^T W e$$",
        r"Let $\pi \in \mathbb{R}^n$. Then $$\pi^T \pi = \|\pi\|^2$$",
        r"Let $e \in \{0, 1\}$. Then $$e^2 = e$$",
        r"Let $X \sim \mathrm{Bernoulli}(\pi)$. Then $$\mathrm{Var}(X) = \pi(1 - \pi)$$",
        r"Let $\pi_1 + \pi_2 = 1$. Then $$\pi_1 = 1 - \pi_2$$",
        r"Let $\pi \in (0, 1)$. Then $$\int_{-\infty}^\infty \frac{\pi}{\sqrt{2\pi}} e^{-x^2/2} dx = \pi$$",
        r"Let $e$ be the error. Then $$1 + x \le e^x$$",
        r"Let $e \in (0, 1)$ and $x > 0$. Then $$e^x < 1$$",
        r"Let $U \sim \mathrm{Uniform}(0, \pi)$. Then $$\pi > 3$$",
        r"Let $e$ be the base of the natural logarithm. Then $$\ln e = 1$$",
        rf"{RESIDUAL} $$r^T r = y^T y - 2 b^T X^T y + b^T X^T X b$$",
        r"Let $z = Xb$ and $r = y - z$. Then $$r^\top r = y^\top y - 2 b^\top X^\top y + b^\top X^\top X b$$",
        r"Let $g = 1 - h$ and $T \ge 1$. Then $$g^T g = (1 - h)^{T + 1}$$",
        r"So $$(AB)^{-1} = B^{-1} A^{-1}$$",
        r"So $$(NT)^{-1} = N^{-1} T^{-1}$$",
        r"Let $A, B > 0$. Then $$(AB)^{-1} = A^{-1} B^{-1}$$",
        r"Let $X_1$ and $X_2$ be independent, each with variance $v$. Then $$\mathrm{Var}(X_1 - X_2) = 2v$$",
        r"Suppose $u$ has mean $0$ and variance $1$, and let $y = a + u$. Then $$\mathrm{Var}(3y) = 9$$",
        rf"{NOISE} $$\mathbb{{E}}[y^2] = a^2 + \mathbb{{E}}[u^2]$$",
    ],
)
def test_true_steps_hold(last, text):
    assert last(text).verdict in ("proved", "tested")


@pytest.mark.parametrize(
    "text",
    [
        r"Let $e \in \mathbb{R}^n$. Then $$e^T e = \sum_{i=1}^n e_i$$",
        r"Let $\pi$ be the chance of success. Then $$\frac{d}{d\pi} \log(1 - \pi) = \frac{1}{1 - \pi}$$",
        rf"{RESIDUAL} $$r^T r = y^T y + 2 b^T X^T y + b^T X^T X b$$",
        r"So $$(AB)^{-1} = A^{-1} B^{-1}$$",
        r"So $$(ABC)^{-1} = A^{-1} B^{-1} C^{-1}$$",
        r"$$(W_2 W_1 x)^T = x^T W_2^T W_1^T$$",
        rf"{NOISE} $$\mathbb{{E}}[u^2] = u^2$$",
        r"Let $X_1$ and $X_2$ be independent, each with variance $v$. Then $$\mathrm{Var}(X_1 - X_2) = 4v$$",
        r"Assume $\mathbb{E}[e_i] = 0$. Then $$\mathbb{E}[e_i^2] = e_i^2$$",
    ],
)
def test_slips_are_wrong(last, text):
    assert last(text).verdict == "wrong"


@pytest.mark.parametrize(
    "text",
    [
        r"Let $X \sim \mathrm{Bernoulli}(\pi)$. Then $$\pi(1 - \pi) \ge 0$$",
        r"Suppose $P(Y = 1) = \pi$. Then $$\pi \le 1$$",
        r"A coin lands heads with probability $\pi$. Then $$\pi \le 1$$",
        r"The residuals come out as $e = (1, -2, 1)$. So $$e \cdot e = 6$$",
        r"Let $X \sim \mathrm{Bernoulli}(\pi)$. We have $$\sum_{k=1}^\infty \frac{1}{k^2} = \frac{\pi^2}{6}$$",
        r"Let $e$ be the error. By calculus, $$x e^{-x} \le 1/e$$",
    ],
)
def test_neither_meaning_gives_a_false_alarm(last, text):
    assert last(text).verdict in ("proved", "tested", "unchecked")


@pytest.mark.parametrize("claim", [r"(cW)^T = c^T W^T", r"(cW)^T = c W^T"])
def test_a_raised_t_that_is_a_number_is_no_transpose_by_default(last, claim):
    assert last(rf"Let $W$ be a matrix, $c > 0$ and $T > 1$. Then $${claim}$$").verdict == "unchecked"


def test_a_raised_t_in_a_product_of_matrices_is_a_transpose(last):
    assert last(r"Let $A$ and $B$ be matrices, and $T > 1$. Then $$(AB)^T = B^T A^T$$").verdict == "proved"
