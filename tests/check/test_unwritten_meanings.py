"""True steps whose letters mean more than their defaults, and steps that such a meaning proves."""

import pytest


@pytest.mark.parametrize(
    "text",
    [
        r"Let $p_k = 2^{-k}$ for $k \ge 1$ and $p_0 = 0$. Then $$\sum_{k=0}^\infty p_k = 1.$$",
        r"Let $\tau = 1/\sigma^2$. Then $$\frac{d}{d\tau}(-\log\sigma - \tau) = \frac{1}{2\tau} - 1.$$",
        r"Let $X \sim \mathrm{Bern}(p)$. Then $$\frac{d}{dp} E[(X-p)^2] = 1 - 2p.$$",
        r"Let $p + q = 1$. Then $$\frac{d}{dp}(pq) = 1 - 2p.$$",
        r"Let $0<\gamma<1$. Then $$\sum_t \gamma^t = \frac{1}{1-\gamma}.$$",
        r"We have $$\sum_k \frac{n!}{k!(n-k)!} = 2^n.$$",
        r"Let $\lambda = np$ be fixed. Then $$\lim_{n\to\infty} (1 - \lambda/n)^n = e^{-\lambda}.$$",
        r"The recurrence $a_n = 5a_{n-1} - 6a_{n-2}$ has two roots. With $a_0 = 1$, $a_1 = 2$ we get $$a_2 = 4.$$",
    ],
)
def test_a_true_step_is_not_wrong(last, text):
    step = last(text)
    assert step.verdict not in ("wrong", "doubtful")
    assert step.code != "internal-error"


@pytest.mark.parametrize(
    "text",
    [
        r"Let $X \sim N(\mu, \sigma)$, where $\sigma$ is the standard deviation. Then $$\mathrm{Var}(X) = \sigma^2.$$",
        r"Let $z = wx + b$ and $a = z^2$. Then $$\frac{\partial}{\partial z}(a + z) = 2z + 1.$$",
        r"Let $a_{n+1} = 2a_n + 1$. Assume that $a_k = 2^k - 1$. Then $$a_{k+1} = 2 a_k + 1 = 2^{k+1} - 1.$$",
        r"Let $a_0 = 0$. Then $$\sum_{k=1}^n (a_k - a_{k-1}) = a_n.$$",
        r"Let $X$ be sub-Gaussian with variance proxy $\sigma^2$. Then $$E[e^{t(X - EX)}] \le e^{t^2 \sigma^2/2}.$$",
        r"Let $w^*$ be the minimiser of $f(w) + g(w)$ over $W$, and $v \in W$. "
        r"Then $$f(w^*) + g(w^*) \le f(v) + g(v).$$",
    ],
)
def test_a_true_step_is_proved(last, text):
    assert last(text).verdict == "proved"


@pytest.mark.parametrize("opening", ["Take $x > 0$, for which", "This gives, for $x > 0$, a formula for"])
def test_a_displayed_chain_after_for_is_a_claim(last, opening):
    assert last(opening + r" $$g = (x + 1)^2 - x^2 = 2x - 1.$$").verdict == "wrong"


def test_a_derivative_inside_a_mean_leaves_the_law_alone(last):
    assert last(r"Let $X \sim N(m, 1)$. Then $$E[\frac{\partial}{\partial m} (X - m)^2] = 0.$$").verdict == "proved"


def test_each_member_has_its_own_parameter(last):
    text = (
        r"Suppose that variables $X_k$, $k \in \{1,\dots,n\}$, are independent and $X_k$ has mean $m_k$ and is "
        r"$\sigma_k$-sub-Gaussian. Then for all $t > 0$, "
        r"$$P(\sum_{k=1}^n (X_k - m_k) \ge t) \le \exp(-\frac{t^2}{2 \sum_{k=1}^n \sigma_k^2}).$$"
    )
    assert last(text).verdict in ("proved", "tested")
