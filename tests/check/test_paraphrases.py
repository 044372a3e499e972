"""Sentences that look like ones that are paraphrased, and mean something else."""

import pytest

IID = r"Let $X_1, X_2, \dots$ be i.i.d. with mean $0$ and variance $1$. Let $S_n = \sum_{i=1}^n X_i$. Then"


@pytest.mark.parametrize(
    "text",
    [
        r"Let $X$ be a random variable. Let $A$ be the event that $X$ is large, that is, $X > 1$. So $P(X > 1) = 1$.",
        r"Let $Y$ be an observation with zero mean noise. Then $E[Y] = 0$.",
        r"Suppose the difference of $X$ and $Y$ has zero mean. Then $E[Y] = 0$.",
        r"Let $T$ be an estimator from a population with mean $m$. Then $E[T] = m$.",
        r"Let $T$ be an asymptotically unbiased estimator of $m$. Then $E[T] = m$.",
        r"Let $X \sim N(\mu, 1)$. Then $\arg\min_{\mu \in \mathbb{R}} (\mu^2 + E[X]) = 0$.",
        r"So $\arg\min_{x \in \mathbb{R}} (x^2 - 1)^2 = \{1\}$.",
    ],
)
def test_what_does_not_follow_is_not_proved(last, text):
    assert last(text).verdict == "unchecked"


@pytest.mark.parametrize(
    "text",
    [
        r"Let us expand the square, that is, $(a + b)^2 = a^2 + b^2$.",
        r"Let $X$ be a standard normal variable, which means that $E[X^2] = 2$.",
        r"Let $f$ be convex, i.e., $f((x + y)/2) \ge (f(x) + f(y))/2$.",
        r"Given $n$ numbers $a_1, \dots, a_n$, $(\sum_{i=1}^n a_i)^2 = \sum_{i=1}^n a_i^2$.",
        "Let $a, b > 0$. Let $G = \\sqrt{ab}$ and $A = (a + b)/2$.\n\n- $A \\le G$: this is the AM-GM inequality.",
        rf"{IID} $E[S_{{2n}}^2] = n$.",
    ],
)
def test_a_false_claim_stays_a_claim(last, text):
    assert last(text).verdict == "wrong"


@pytest.mark.parametrize(
    "text",
    [
        r"So $\arg\max_{p \in [0, 1]} p^2 (1 - p) = 0.67$.",
        r"Assume the data $x_1, \dots, x_n$ have zero mean. Then $\sum_{i=1}^n (x_i + 1)^2 = \sum_{i=1}^n x_i^2 + n$.",
        r"Let $x$ be real. None of this shows $x > 0$.",
        r"The exchange rate is $\$1 = 150$ yen.",
        r"Let $X$ be a random variable. So $\{X > 0\} = \bigcup_n \{X > 1/n\}$.",
    ],
)
def test_what_may_be_true_is_not_wrong(last, text):
    assert last(text).verdict in ("unchecked", "doubtful")


@pytest.mark.parametrize(
    "text",
    [
        rf"{IID} $E[S_{{n+1}}^2] = n + 1$.",
        rf"{IID} $E[S_{{2n}}^2] = 2n$.",
        r"Given $n$ i.i.d. samples $X_1, \dots, X_n$ with variance $v$, $Var(\sum_{i=1}^n X_i) = n v$.",
        r"Let $X$ have zero mean and unit variance. Then $E[X^2] = 1$.",
        r"Let $T$ be an unbiased estimator of $m$. Then $E[(T - m)^2] = Var(T)$.",
    ],
)
def test_the_plain_wording_is_proved(last, text):
    assert last(text).verdict == "proved"
