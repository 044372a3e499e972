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
        r"Let $X_i$ be i.i.d. Let $n$ be a natural number. So $E[X_n X_{n+1}] = E[X_1]^2$.",
        r"Let $X_i$ and $X_j$ be independent. So $E[X_1 X_2 X_3] = E[X_1] E[X_2] E[X_3]$.",
        r"Let $X_i$ and $X_j$ be independent. So $E[\prod_{i=1}^n X_i] = \prod_{i=1}^n E[X_i]$.",
        r"Let $X_i$ and $X_{i+1}$ be independent. So $Var(\sum_{i=1}^n X_i) = \sum_{i=1}^n Var(X_i)$.",
        r"Let $X_i$ and $Y_i$ be independent. So $Var(\sum_i X_i) + Var(\sum_i Y_i) = \sum_i (Var X_i + Var Y_i)$.",
        r"Let $X_i$ be independent for $i > 5$. So $E[X_1 X_2] = E[X_1] E[X_2]$.",
    ],
)
def test_no_more_is_assumed_than_was_said(last, text):
    assert last(text).verdict in ("unchecked", "doubtful")
