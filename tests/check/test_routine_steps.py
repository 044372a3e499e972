"""Steps that notes make in passing: integrals in numbers, maxima, taking logarithms, densities and Markov chains."""

import pytest

DENSITY = r"Let $X$ be a random variable with density $f$. Then "
CHAIN = r"Then the mutual information has $I(X;Z) \le I(X;Y)$."
SOLVING = r"Let $n \ge 1$ and $\epsilon, \delta \in (0,1)$. Suppose $2e^{-2n\epsilon^2} "
PROVED = [
    r"So $$\int_0^1 x^2 e^x dx = e - 2.$$",
    r"So $$\int_1^\infty v e^{-v} dv = 2/e.$$",
    r"Let $c > 0$. Then $$\int_a^\infty e^{-cv} dv = \frac{e^{-ca}}{c}.$$",
    r"So $$\log \sum_{i=1}^n e^{x_i} \le \max_i x_i + \log n.$$",
    r"Let $X_1, \dots, X_n$ be random variables and $s > 0$. "
    r"Then $$E[\max_i X_i] \le \frac1s \log \sum_{i=1}^n E[e^{s X_i}].$$",
    r"Let $X$ be a random variable and $X'$ an independent copy. Then $$E[|X - E[X']|] \le E[|X - X'|].$$",
    r"Let $m \ge 1$ and $0 < u \le 1$. Then $$\sum_{h \in B} (1 - u)^m \le \sum_{h \in B} \exp(-um).$$",
    r"Let $H$ be a finite class and $B \subseteq H$. Then $$|B| e^{-m} \le |H| e^{-m}.$$",
    r"So $$\log \prod_{i=1}^n p(x_i|\theta) = \sum_{i=1}^n \log p(x_i|\theta).$$",
    SOLVING + r"\le \delta$. Then $$n \ge \frac{\ln(2/\delta)}{2\epsilon^2}.$$",
    r"Let $X_1, \dots, X_n$ be i.i.d. with mean $\mu$ and variance $\sigma^2$. "
    r"Then $$P(|\frac1n \sum_{i=1}^n X_i - \mu| > \epsilon) \le \frac{\sigma^2}{n\epsilon^2}.$$",
    DENSITY + r"$$E[X^2] = \int_{-\infty}^\infty x^2 f(x) dx.$$",
    r"Let $X$ be a Poisson($r$) random variable. Then $E[X] = r$.",
    r"Let $X$ be Beta($a, b$). Then $E[X] = a/(a + b)$.",
    r"Let $X$ be Normal($0, \sigma$). Then $E[X^2] = \sigma^2$.",
    r"Let $X \to Y \to Z$ form a Markov chain. " + CHAIN,
    r"Consider the Markov chain $X \to Y \to Z$. " + CHAIN,
]
WRONG = [
    r"Let $0 < p < 1$. Then $$\prod_{i=1}^n (1 - p)^{x_i} p = p (1 - p)^{\sum_{i=1}^n x_i}.$$",
    r"So $$\int_1^\infty v e^{-v} dv = 1/e.$$",
    r"So $$\log \prod_{i=1}^n p(x_i|\theta) = -\sum_{i=1}^n \log p(x_i|\theta).$$",
    SOLVING + r"\le \delta$. Then $$n \le \frac{\ln(2/\delta)}{2\epsilon^2}.$$",
    DENSITY + r"$$E[X^2] = \int_{-\infty}^\infty x f(x)^2 dx.$$",
]
NOT_PROVED = [
    r"So $$\int_{-1}^1 \frac1x dx = 0.$$",
    r"So $$\int_0^\infty e^v dv - \int_0^\infty e^v dv = 0.$$",
    r"Let $X, Y$ be random variables. Then $$E[|X - E[Y]|] \le E[|X - Y|].$$",
    r"Let $X, Y$ be independent random variables. Then $$E[-|X - E[Y]|] \le E[-|X - Y|].$$",
    r"So $$\sum_{i=1}^n \sum_{x_i} p(x_i) \log p(x_i) = \sum_{i=1}^n \sum_{z_i} p(z_i) \log p(z_i).$$",
    r"Suppose $X \to Y \to Z$ is not a Markov chain. " + CHAIN,
    r"Suppose $X \to Y \to Z$ is a Markov chain given $W$. " + CHAIN,
]


@pytest.mark.parametrize("text", PROVED)
def test_it_is_proved(last, text):
    assert last(text).verdict == "proved"


@pytest.mark.parametrize("text", WRONG)
def test_a_slip_is_wrong(last, text):
    assert last(text).verdict == "wrong"


@pytest.mark.parametrize("text", NOT_PROVED)
def test_what_does_not_follow_is_not_proved(last, text):
    assert last(text).verdict != "proved"


def test_a_message_shows_bars_and_not_their_commands(last):
    assert "|H| is an absolute value" in last(r"So $$a \le |H| e^{-m}.$$").reason
