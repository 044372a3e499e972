"""Independent sequences of which the text gives no length."""

import pytest

IID = r"Let $X_1, X_2, \dots$ be i.i.d. random variables, and let $S_n = X_1 + \dots + X_n$. "


@pytest.mark.parametrize(
    ("step", "verdict"),
    [
        (r"E[X_1 X_2] = E[X_1]^2", "proved"),
        (r"Var(X_1 + X_2 + X_3) = 3 Var(X_1)", "proved"),
        (r"E[X_{n+1} S_n] = E[X_{n+1}] E[S_n]", "proved"),
        (r"E[e^{t S_n}] = E[e^{t X_1}]^n", "proved"),
        (r"E[X_n S_n] = E[X_n] E[S_n]", "wrong"),
        (r"Var(X_1 - X_2) = Var(X_1) - Var(X_2)", "wrong"),
        (r"E[X_n X_{n-1}] = E[X_1]^2", "unchecked"),
        (r"E[X_0 X_1] = E[X_1]^2", "unchecked"),
    ],
)
def test_the_members_that_a_step_uses_are_independent(last, step, verdict):
    assert last(f"{IID} So $${step}.$$").verdict == verdict


@pytest.mark.parametrize(
    "text",
    [
        r"Let $X_i$ be i.i.d. random variables. Let $n$ be a natural number. So $E[X_n X_{n+1}] = E[X_1]^2$.",
        r"Let $X_i$ and $X_j$ be independent. So $E[X_1 X_2 X_3] = E[X_1] E[X_2] E[X_3]$.",
        r"Let $X_i$ and $X_j$ be independent. So $E[\prod_{i=1}^n X_i] = \prod_{i=1}^n E[X_i]$.",
        r"Let $X_i$ and $X_{i+1}$ be independent. So $Var(\sum_{i=1}^n X_i) = \sum_{i=1}^n Var(X_i)$.",
        r"Let $X_i$ and $Y_i$ be independent. So $Var(\sum_i X_i) + Var(\sum_i Y_i) = \sum_i (Var X_i + Var Y_i)$.",
        r"Let $X_i$ be independent for $i > 5$. So $E[X_1 X_2] = E[X_1] E[X_2]$.",
    ],
)
def test_no_more_is_assumed_than_was_said(last, text):
    assert last(text).verdict in ("unchecked", "doubtful")


@pytest.mark.parametrize(
    "context",
    [
        r"Take $n$ i.i.d. observations $Y_i$ with variance $v$.",
        r"Consider $n \ge 2$ independent random variables $Y_1, \dots, Y_n$ with variance $v$.",
        r"We draw $n$ i.i.d. samples $Y_1, \dots, Y_n$ from a distribution with variance $v$.",
        r"Let $Y_1, \dots, Y_n$ be iid with cdf $F$. Let $v = Var(Y_1)$.",
        r"Let $Y_1, Y_2, \dots$ be an infinite sequence of i.i.d. random variables with zero mean and variance $v$.",
        r"Let $v = Var(Y_1)$, and let $Y_1, \dots, Y_n$ be i.i.d.",
    ],
)
def test_a_count_before_the_sample_is_no_part_of_it(last, context):
    assert last(rf"{context} So $Var(\sum_{{i=1}}^n Y_i) = n v$.").verdict == "proved"
    assert last(rf"{context} So $Var(\sum_{{i=1}}^n Y_i) = n^2 v$.").verdict == "wrong"


@pytest.mark.parametrize(
    "context",
    [
        r"Take $n$ pairwise independent samples $Y_1, \dots, Y_n$.",
        r"Take $n$ independent samples $Y_1, \dots, Y_n$ given $Z$.",
        r"Let $Y_1, \dots, Y_n$ be iid given $Z$.",
        r"Let $Y_1, \dots, Y_n$ be iid $N(z, 1)$ given $z$.",
        r"Let $Y_1, \dots, Y_n$ be iid with respect to $Q$.",
        r"Instead of $n$ independent samples $Y_1, \dots, Y_n$, we use a Markov chain.",
    ],
)
def test_words_around_a_counted_sample_still_weaken_it(last, context):
    found = last(rf"{context} Then $E[\prod_{{i=1}}^n Y_i] = \prod_{{i=1}}^n E[Y_i]$.")
    assert found.verdict in ("unchecked", "doubtful")


def test_words_between_a_count_and_its_symbols_are_not_about_the_count(last):
    assert (
        last(r"Let us start with $n$ indicator random variables $X_1, \dots, X_n$. So $n^2 = n$.").verdict != "proved"
    )
