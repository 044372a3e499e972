"""The tower law, and taking out what is known."""

import pytest

ADAPTED = r"Let $X_t$ and $Y_t$ be adapted to $\mathcal{F}_t$. Then "
SUMS = r"Let $S_n = \sum_{i=1}^n X_i$. Then "

TRUE = [
    r"Let $X$ and $Y$ be random variables. Then $$E[XY] = E[Y E[X \mid Y]].$$",
    r"So $$\Pr(X > t) = E[\Pr(X > t \mid \mathcal{G})].$$",
    ADAPTED + r"$$E[X_t Y_{t+1}] = E[X_t E[Y_{t+1} \mid \mathcal{F}_t]].$$",
    r"Let $Z_n$ be a martingale. Then "
    r"$$E[e^{Z_n - Z_0}] = E[e^{Z_{n-1} - Z_0} E[e^{Z_n - Z_{n-1}} \mid \mathcal{F}_{n-1}]].$$",
    r"Let $\mathcal{F}_n = \sigma(M_1, \dots, M_n)$. Then "
    r"$$E[M_{n+1} - M_n \mid \mathcal{F}_n] = E[M_{n+1} \mid \mathcal{F}_n] - M_n.$$",
    SUMS + r"$$E[S_{n+1} \mid X_1, \dots, X_n] = S_n + E[X_{n+1} \mid X_1, \dots, X_n].$$",
]
# Each is false in general, and true of a martingale or of a predictable process
NEITHER = [
    r"So $$E[X_{t+1} Y_{t+1}] = E[X_{t+1} E[Y_{t+1} \mid \mathcal{F}_t]].$$",
    r"So $$E[X_{n+1} Y_{n+1} \mid \mathcal{F}_n] = X_{n+1} E[Y_{n+1} \mid \mathcal{F}_n].$$",
    r"So $$E[G_t^2 \mid \mathcal{F}_t] = E[G_t \mid \mathcal{F}_t]^2.$$",
    r"So $$E[M_{n+1} \mid \mathcal{F}_n] = M_n.$$",
    r"So $$E[Y_n X_{n+1} \mid X_1, \dots, X_n] = Y_n E[X_{n+1} \mid X_1, \dots, X_n].$$",
    r"So $$E[XY] = E[X E[Y \mid \mathcal{G}]].$$",
]


@pytest.mark.parametrize("text", TRUE)
def test_a_true_step_is_proved(last, text):
    assert last(text).verdict == "proved"


@pytest.mark.parametrize("text", NEITHER)
def test_a_step_that_needs_more_to_be_known_is_left_open(last, text):
    assert last(text).verdict == "unchecked"


def test_that_the_past_is_known_is_listed(last):
    assert any("known given" in assumption.statement for assumption in last(TRUE[2]).assumptions)
