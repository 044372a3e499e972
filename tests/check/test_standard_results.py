"""The PAC-Bayes bounds and the inequalities of Bernstein, Azuma and McDiarmid, as notes state them."""

import pytest

POSTERIORS = (
    r"The loss takes values in $[0,1]$, and the data are i.i.d. Let $R(Q)$ be the true risk and $\hat R(Q)$ the "
    r"empirical risk. "
    r"With probability at least $1-\delta$, for all $Q$, "
)
ERRORS = (
    r"We use the 0-1 loss and an i.i.d. sample. Let $L_D(h)$ be the true error and $L_S(h)$ the training error. "
    r"Let $H$ be a finite class. With probability at least $1-\delta$, for all $h \in H$, "
)
FIXED = r"Let $L(h)$ be the true risk and $\hat L(h)$ the empirical risk on $n$ i.i.d. examples. Let $t > 0$. "
TAIL = r"For a fixed $h$, $$P(L(h) - \hat L(h) > t) \le e^{-2nt^2}.$$"
CENTRED = r"Let $X_1, \dots, X_n$ be independent and centred, with $|X_i| \le M$. For $t > 0$, "
UNIT = r"Let $X_1, \dots, X_n$ be i.i.d. random variables in $[0,1]$ with mean $\mu$. "
MARTINGALE = r"Let $(M_k)$ be a martingale with $|M_k - M_{k-1}| \le c_k$. For $t > 0$, "
DIFFERENCES = r"Let $D_1, \dots, D_n$ be a martingale difference sequence with $|D_i| \le c$. For $t > 0$, "
NOISE = r"Suppose that $E[e_t \mid \mathcal{F}_{t-1}] = 0$ and $|e_t| \le G$. With probability at least $1-\delta$, "
INPUTS = r"Let $X_1, \dots, X_n$ be independent. "
STABLE = INPUTS + r"Suppose $|f(x_1, \dots, x_i, \dots, x_n) - f(x_1, \dots, x_i', \dots, x_n)| \le c_i$. For $t > 0$, "
IN_WORDS = INPUTS + r"Let $f$ have bounded differences with constant $c$. For $t > 0$, "
DEVIATION = r"f(X_1, \dots, X_n) - E[f(X_1, \dots, X_n)]"

PROVED = [
    POSTERIORS + r"$$R(Q) \le \hat R(Q) + \frac{KL(Q\|P) + \log(1/\delta)}{\lambda} + \frac{\lambda}{8n}.$$",
    ERRORS + r"$$L_D(h) \le L_S(h) + \sqrt{\frac{\log(|H|/\delta)}{2m}}.$$",
    "The loss lies in $[0, 1]$. " + FIXED + TAIL,
    "The loss lies in $[0, 1]$. " + FIXED.replace("$n$", "$k$") + TAIL.replace("2nt", "2kt"),
    r"Let $e(t) = 2t$ be the error. Then $$\frac{d}{dt} e^2 = 8t.$$",
    CENTRED + r"$$P(\sum_{i=1}^n X_i \ge t) \le \exp(-\frac{t^2/2}{\sum_{i=1}^n E[X_i^2] + Mt/3}).$$",
]
TESTED = [
    *(
        rf"Let ${name}$ be a martingale with $|W_{{{later}}} - W_{{{earlier}}}| \le 1$. "
        r"For $s > 0$, $$P(W_n - W_0 \ge s\sqrt{n}) \le e^{-s^2/2}.$$"
        for name, later, earlier in [(r"W_0, W_1, \dots", "n", "n-1"), ("(W_k)", "n", "n-1"), ("(W_n)", "n+1", "n")]
    ),
    r"Let $(M_n)$ be a martingale with $M_0 = 0$ and $|M_n - M_{n-1}| \le 1$. "
    r"For $t > 0$, $$P(M_n \ge t) \le \exp(-\frac{t^2}{2n}).$$",
    r"Let $(D_t)$ be a martingale difference sequence with $|D_t| \le c$. "
    r"For $u > 0$, $$P(\sum_{s=1}^t D_s \ge u) \le \exp(-\frac{u^2}{2tc^2}).$$",
    "We use the 0-1 loss. " + FIXED + r"For a fixed $h$, $$P(\hat L(h) = 0) \ge (1 - L(h))^n.$$",
    MARTINGALE + r"$$P(M_n - M_0 \ge t) \le \exp(-\frac{t^2}{2\sum_{k=1}^n c_k^2}).$$",
    DIFFERENCES + r"$$P(|\sum_{i=1}^n D_i| \ge t) \le 2\exp(-\frac{t^2}{2nc^2}).$$",
    NOISE + r"$$\sum_{t=1}^T e_t \le G \sqrt{2T \log(1/\delta)}.$$",
    STABLE + "$$P(" + DEVIATION + r" \ge t) \le \exp(-\frac{2t^2}{\sum_{i=1}^n c_i^2}).$$",
]
WRONG = [
    POSTERIORS + r"$$R(Q) \le \hat R(Q) + \frac{KL(Q\|P) + \log(2\sqrt n/\delta)}{2n}.$$",
    ERRORS + r"$$L_D(h) \le L_S(h) + \sqrt{\frac{\log(1/\delta)}{2m}}.$$",
    UNIT + r"With probability at least $1-\delta$, $$\frac1n \sum_{i=1}^n X_i - \mu \le \frac{2\log(2/\delta)}{n}.$$",
    MARTINGALE + r"$$P(M_n - M_0 \ge t) \le \exp(-\frac{2t^2}{\sum_{k=1}^n c_k^2}).$$",
    DIFFERENCES + r"$$P(|\sum_{i=1}^n D_i| \ge t) \le \exp(-\frac{t^2}{2nc^2}).$$",
    STABLE + "$$P(" + DEVIATION + r" \ge t) \le \exp(-\frac{2t^2}{\sum_{i=1}^n c_i}).$$",
    IN_WORDS + "$$P(|" + DEVIATION + r"| \ge t) \le \exp(-\frac{2t^2}{nc^2}).$$",
]
OPEN = [
    FIXED + TAIL,
    "The loss lies in $[0, 5]$. " + FIXED + TAIL,
    "We use the hinge loss, and not the 0-1 loss. " + FIXED + TAIL,
    "The loss lies in $[0, 1]$. " + FIXED.replace("empirical", "regularised empirical") + TAIL,
    "The loss lies in $[0, 1]$. " + FIXED.replace("empirical", "test") + TAIL,
    WRONG[-1].replace("Let $f$", "Let $f$ be small and"),
]


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (text, verdict)
        for verdict, texts in {"proved": PROVED, "tested": TESTED, "wrong": WRONG, "unchecked": OPEN}.items()
        for text in texts
    ],
)
def test_the_verdict(last, text, verdict):
    assert last(text).verdict == verdict


def test_what_the_words_were_taken_for_is_listed(last):
    listed = [assumption.statement for assumption in last(PROVED[0]).assumptions]
    assert "the bound is claimed where the divergence is finite" in listed
    assert any("loss(h, z) ≤ 1" in statement for statement in listed)


def test_bounds_on_the_generating_functions_of_independent_variables_multiply(last):
    bounds = (
        r"$E[e^{\lambda X}] \le e^{\lambda^2 a^2/2}$ and $E[e^{\lambda Y}] \le e^{\lambda^2 b^2/2}$ for all $\lambda$"
    )
    text = (
        f"Let $X$ and $Y$ be %s, with {bounds}. " + r"Then $$E[e^{\lambda (X + Y)}] \le e^{\lambda^2 (a^2 + b^2)/2}.$$"
    )
    assert [last(text % words).verdict == "proved" for words in ("independent", "random variables")] == [True, False]
