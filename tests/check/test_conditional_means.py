"""Conditional means given a σ-algebra or a filtration, and martingales."""

import pytest

ADAPTED = r"Let $X_t$ and $Y_t$ be adapted to $\mathcal{F}_t$. Then "
SUMS = r"Let $S_n = \sum_{i=1}^n X_i$. Then "
MARTINGALE = r"Let $(M_t)$ be a martingale with respect to $(\mathcal{F}_t)$. Then "
NOISE = r"Let $X_t$ be adapted to $\mathcal{F}_t$, with $E[X_t \mid \mathcal{F}_{t-1}] = 0$ and $|X_t| \le c$. Then "
WALK = (
    r"Let $X_1, X_2, \dots$ be i.i.d. with mean $m$. Let $\mathcal{F}_n = \sigma(X_1, \dots, X_n)$ and"
    r" $S_n = \sum_{i=1}^n X_i$. Then "
)
DESCENT = (
    r"Let $f$ be a function and $g_t$ a random vector. Let $w_t$ be $\mathcal{F}_t$-measurable."
    r" Suppose $E[g_t \mid \mathcal{F}_t] = \nabla f(w_t)$ and $w_{t+1} = w_t - \eta g_t$. Then "
)

TRUE = [
    r"Let $X$ and $Y$ be random variables. Then $$E[XY] = E[Y E[X \mid Y]].$$",
    r"So $$\Pr(X > t) = E[\Pr(X > t \mid \mathcal{G})].$$",
    ADAPTED + r"$$E[X_t Y_{t+1}] = E[X_t E[Y_{t+1} \mid \mathcal{F}_t]].$$",
    r"Let $Z_n$ be a martingale. Then "
    r"$$E[e^{Z_n - Z_0}] = E[e^{Z_{n-1} - Z_0} E[e^{Z_n - Z_{n-1}} \mid \mathcal{F}_{n-1}]].$$",
    r"Let $\mathcal{F}_n = \sigma(M_1, \dots, M_n)$. Then "
    r"$$E[M_{n+1} - M_n \mid \mathcal{F}_n] = E[M_{n+1} \mid \mathcal{F}_n] - M_n.$$",
    SUMS + r"$$E[S_{n+1} \mid X_1, \dots, X_n] = S_n + E[X_{n+1} \mid X_1, \dots, X_n].$$",
    r"Let $X$ be independent of $\mathcal{G}$. Then $$E[X \mid \mathcal{G}] = E[X].$$",
    r"Let $\mathcal{H} \subset \mathcal{G}$."
    r" Then $$E[E[X \mid \mathcal{G}] \mid \mathcal{H}] = E[X \mid \mathcal{H}].$$",
    r"Let $H_t$ be predictable and $D_t$ a martingale difference sequence."
    r" So $$E[H_t D_t \mid \mathcal{F}_{t-1}] = 0.$$",
    r"Let $(M_t)$ be a martingale, and let $s < t$. Then $$E[M_t \mid \mathcal{F}_s] = M_s.$$",
    r"Let $X_t$ be adapted, with $E[e^{X_t} \mid \mathcal{F}_{t-1}] \le c$. Let $S_n = \sum_{i=1}^n X_i$."
    r" Then $$E[e^{S_n}] \le c E[e^{S_{n-1}}].$$",
    r"Let $X_1, X_2, \dots$ be i.i.d. with $E[X_1] = 0$. " + SUMS + r"$$E[S_{n+1} \mid X_1, \dots, X_n] = S_n.$$",
    r"Write $E_t[\cdot] = E[\cdot \mid \mathcal{F}_{t-1}]$. " + ADAPTED + r"$$E_t[X_{t-1} Y_t] = X_{t-1} E_t[Y_t].$$",
]
# A true step, and the slip in it
TWINS = [
    (MARTINGALE + r"$$E[M_{t+1}^2 \mid \mathcal{F}_t] @ M_t^2.$$", r"\ge", "="),
    (r"Let $(M_t)$ be a supermartingale. Then $$E[M_{t+1}] @ E[M_t].$$", r"\le", r"\ge"),
    (r"Let $(M_t)$ be a submartingale. Then $$E[M_{t+1} \mid \mathcal{F}_t] @ M_t.$$", r"\ge", r"\le"),
    (NOISE + r"for $\lambda > 0$, $$E[e^{\lambda X_t} \mid \mathcal{F}_{t-1}] \le e^{\lambda^2 c^2 / @}.$$", "2", "8"),
    (WALK + r"$$E[S_{n+1} \mid \mathcal{F}_n] = S_n @ m.$$", "+", "-"),
    (r"So $$E[X \mid \mathcal{G}]^2 @ E[X^2 \mid \mathcal{G}].$$", r"\le", r"\ge"),
    (
        DESCENT + r"$$E[\|w_{t+1} - w^*\|^2 \mid \mathcal{F}_t] = \|w_t - w^*\|^2 @ 2\eta \langle \nabla f(w_t),"
        r" w_t - w^* \rangle + \eta^2 E[\|g_t\|^2 \mid \mathcal{F}_t].$$",
        "-",
        "+",
    ),
]
# Each is false in general, and true of a martingale or of a predictable process
NEITHER = [
    r"So $$E[X_{t+1} Y_{t+1}] = E[X_{t+1} E[Y_{t+1} \mid \mathcal{F}_t]].$$",
    r"So $$E[X_{n+1} Y_{n+1} \mid \mathcal{F}_n] = X_{n+1} E[Y_{n+1} \mid \mathcal{F}_n].$$",
    r"So $$E[G_t^2 \mid \mathcal{F}_t] = E[G_t \mid \mathcal{F}_t]^2.$$",
    r"So $$E[M_{n+1} \mid \mathcal{F}_n] = M_n.$$",
    r"So $$E[X_{n+1} \mid X_1, \dots, X_n] = X_n.$$",
    r"So $$E[Y_n X_{n+1} \mid X_1, \dots, X_n] = Y_n E[X_{n+1} \mid X_1, \dots, X_n].$$",
    r"So $$E[XY] = E[X E[Y \mid \mathcal{G}]].$$",
]
# Each would follow if the conditional law were taken for the plain one
FALSE = [
    r"Let $X$ be a random variable with $E[X] = 0$. Then $$E[X \mid \mathcal{G}] = 0.$$",
    r"Let $X$ and $Y$ be independent. So $$E[XY \mid \mathcal{G}] = E[X \mid \mathcal{G}] E[Y \mid \mathcal{G}].$$",
    r"We know that $$E[X_t] = 0.$$ So $$E[X_t \mid \mathcal{F}_{t-1}] = 0.$$",
    r"We know that $$E[X \mid \mathcal{G}] = 0.$$ So $$E[X \mid \mathcal{H}] = 0.$$",
    r"So $$E[X \mid \mathcal{G}] = E[X].$$",
    r"So $$E[E[X \mid \mathcal{G}] \mid \mathcal{H}] = E[X \mid \mathcal{H}].$$",
    MARTINGALE + r"$$E[M_t]^2 = E[M_t^2].$$",
    MARTINGALE + r"$$E[M_{t+1}] = M_t.$$",
    MARTINGALE + r"$$E[M_t M_{t+1}] = E[M_t] E[M_{t+1}].$$",
    MARTINGALE + r"$$E[M_{t+1} \mid \mathcal{G}_t] = M_t.$$",
    ADAPTED + r"$$E[X_t Y_t \mid \mathcal{F}_{t-1}] = X_t E[Y_t \mid \mathcal{F}_{t-1}].$$",
]
# Each is true, and false where the past is certain and may have any value
NOT_WRONG = [
    r"Let $(M_t)$ be a martingale with $M_0 = 0$. Then $$E[M_t] = 0.$$",
    r"Let $D_t$ be a martingale difference sequence. Then $$E[D_t + D_{t+1}] = 0.$$",
    r"Let $D_t$ be a martingale difference sequence. Then $$E[(\sum_{t=1}^n D_t)^2] = \sum_{t=1}^n E[D_t^2].$$",
    r"Let $(M_t)$ be a martingale. Then $$E[M_t] = E[M_0].$$",
]


@pytest.mark.parametrize("text", TRUE)
def test_a_true_step_is_proved(last, text):
    assert last(text).verdict == "proved"


@pytest.mark.parametrize(("text", "right", "slip"), TWINS)
def test_a_slip_is_wrong_and_its_twin_proved(last, text, right, slip):
    assert [last(text.replace("@", part)).verdict for part in (right, slip)] == ["proved", "wrong"]


@pytest.mark.parametrize("text", NEITHER)
def test_a_step_that_needs_more_to_be_known_is_left_open(last, text):
    assert last(text).verdict == "unchecked"


@pytest.mark.parametrize("text", FALSE)
def test_a_false_step_does_not_pass(last, text):
    assert last(text).verdict not in ("proved", "tested")


@pytest.mark.parametrize("text", NOT_WRONG)
def test_a_past_that_cannot_be_certain_refutes_nothing(last, text):
    assert last(text).verdict not in ("wrong", "doubtful")


def test_that_the_past_is_known_is_listed(last):
    assert any("known given" in assumption.statement for assumption in last(TRUE[2]).assumptions)
