"""Routine steps of a PAC-Bayes proof or a concentration argument, and slips in them."""

import pytest

TWO = r"Let $P$ and $Q$ be distributions. Then "
TILTED = (
    r"Let $\pi$ and $\rho$ be strictly positive probability vectors on a finite set. Let $f$ be a function on it, "
    r"$Z = \sum_h \pi(h) e^{f(h)}$ and $g(h) = \pi(h) e^{f(h)}/Z$. Then $$\sum_h \rho(h) \log \frac{\rho(h)}{g(h)} = "
)
VECTORS = r"Let $x_1, \dots, x_n$ be vectors of Euclidean length at most $R$. Then "

TRUE = [
    TWO + r"$$E_{h \sim Q}[f(h) \frac{P(h)}{Q(h)}] = E_{h \sim P}[f(h)].$$",
    TWO + r"$$E_{h \sim Q}[f(h)] - KL(Q\|P) = E_{h \sim Q}[\log(e^{f(h)} \frac{P(h)}{Q(h)})].$$",
    TWO + r"$$E_{h \sim Q}[\log(e^{f(h)} P(h)/Q(h))] \le \log E_{h \sim Q}[e^{f(h)} P(h)/Q(h)].$$",
    TILTED + r"KL(\rho\|\pi) - \sum_h \rho(h) f(h) + \log Z.$$",
    r"Let $X \ge 0$ be a random variable. Then $$E[X] = \int_0^\infty P(X \ge t) dt.$$",
    r"So $$Var(X) = \int_0^\infty P((X - \mu)^2 > t) dt.$$",
    r"Let $f$ be convex and $s \in [0,1]$. Then $$f(s x + (1-s) y) \le s f(x) + (1-s) f(y).$$",
    r"Let $L(h) = |\{(x_i,y_i) \in S : h(x_i) \ne y_i\}|/m$. Then $$L(h) = \frac1m \sum_{i=1}^m 1[h(x_i) \ne y_i].$$",
]
WRONG = [
    TWO + r"$$E_{h \sim Q}[f(h) \frac{Q(h)}{P(h)}] = E_{h \sim P}[f(h)].$$",
    TILTED + r"KL(\rho\|\pi) - \sum_h \rho(h) f(h) - \log Z.$$",
    VECTORS + r"$$\sum_{i=1}^n \|x_i\|^2 \le R^2.$$",
]
NOT_PROVED = [
    r"Let $X$ be a random variable. Then $$E[X] = \int_0^\infty P(X > t) dt.$$",
    r"Let $\mu$ be a median. Then $$Var(X) = E[(X - \mu)^2].$$",
    r"Let $f$ be convex. Then $$f(s x + (1-s) y) \le s f(x) + (1-s) f(y).$$",
    r"Let $X_1, \dots, X_n$ be i.i.d., and let $X$ be their largest. Then $$E[X] = E[X_1].$$",
]


@pytest.mark.parametrize("text", TRUE)
def test_a_true_step_is_proved(last, text):
    assert last(text).verdict == "proved"


@pytest.mark.parametrize("text", WRONG)
def test_a_slip_is_wrong(last, text):
    assert last(text).verdict == "wrong"


@pytest.mark.parametrize("text", NOT_PROVED)
def test_a_step_that_lacks_a_hypothesis_is_not_proved(last, text):
    assert last(text).verdict != "proved"


def test_a_bare_letter_is_a_copy_of_its_family(last):
    assert last(r"Let $X_1, \dots, X_n$ be i.i.d. Then $$E[\frac1n \sum_{i=1}^n X_i] = E[X].$$").verdict == "tested"


def test_a_witness_is_shown_for_a_sum_of_random_length(last):
    given = r"Let $X_1, \dots, X_n$ be independent, and $N$ a random variable. "
    assert last(given + r"Then $$E[\sum_{i=1}^N X_i] = 2 E[\sum_{i=1}^N X_i].$$").code != "internal-error"
