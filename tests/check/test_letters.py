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
        r"Expanding, $$(I - P)^2 = I - 2P + P^2$$",
        r"For the ideal gas, $$(PV)^{-1} = P^{-1} V^{-1}$$",
        r"Let $H = I - P$. Then $$H^T = I - P^T$$",
        r"Let $z = w^\top x + b$. Then $$z^\top = x^\top w + b$$",
        r"Let $g = r s$. Then $$g^T = r^T s^T$$",
        r"Let $A \in \mathbb{R}^{n \times n}$ and $T \in \mathbb{N}$. Then $$\det(A^T) = \det(A)$$",
        r"For $T \ge 1$, $$e^T \ge e$$",
        r"Let $\pi = 0.25$. Then $$\sqrt{\pi} = 0.5$$",
        r"Let $e = 0.1$ be the error rate and $t = 2$. Then $$e^t = 0.01$$",
        r"Let $X \sim N(0, \pi)$. Then $$\mathrm{Var}(X) > 3$$",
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
        r"Let $\pi \in (0, 1)$. Then $$\frac{1}{2\pi} < \frac{1}{2}$$",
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
        r"Let $A$ and $B$ be diagonal matrices. Then $$(AB)^{-1} = A^{-1} B^{-1}$$",
        r"For diagonal matrices $A$ and $B$, $$(AB)^{-1} = A^{-1} B^{-1}$$",
        r"Suppose $P(Y = 1) = \pi$. Then $$\pi \le 1$$",
        r"A coin lands heads with probability $\pi$. Then $$\pi \le 1$$",
        r"The residuals come out as $e = (1, -2, 1)$. So $$e \cdot e = 6$$",
        r"Let $X \sim \mathrm{Bernoulli}(\pi)$. We have $$\sum_{k=1}^\infty \frac{1}{k^2} = \frac{\pi^2}{6}$$",
        r"Let $e$ be the error. By calculus, $$x e^{-x} \le 1/e$$",
    ],
)
def test_neither_meaning_gives_a_false_alarm(last, text):
    assert last(text).verdict in ("proved", "tested", "unchecked")


@pytest.mark.parametrize("claim", [r"(cP)^T = c^T P^T", r"P^T = P"])
def test_a_raised_t_that_is_a_number_may_be_a_power_of_a_matrix(last, claim):
    assert last(rf"Let $P$ be a symmetric matrix, $c > 0$ and $T > 1$. Then $${claim}$$").verdict == "unchecked"


def test_a_raised_t_in_a_product_of_matrices_is_a_transpose(last):
    assert last(r"Let $A$ and $B$ be matrices, and $T > 1$. Then $$(AB)^T = B^T A^T$$").verdict == "proved"


@pytest.mark.parametrize("claim", [r"\mathbb{E}[xu] = 0", r"\mathrm{Cov}(x, y) = 0"])
def test_a_letter_that_is_averaged_with_noise_is_no_constant(last, claim):
    assert last(rf"Let $y = x + u$, where $\mathbb{{E}}[u] = 0$. Then $${claim}$$").verdict != "proved"
