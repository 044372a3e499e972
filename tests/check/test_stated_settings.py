"""Settings as notes state them: regularity conditions, events, random vectors, minimisers, variational formulas."""

import pytest

CHEBYSHEV = r" Then for $t>0$, $$P(|X-m| \ge t) \le \frac{E[(X-m)^2]}{t^@}.$$"
BOTH = r" Then $$P(A \cap B) \ge 1 - @\delta.$$"
ENTROPIES = r" Then $$H(A,B) @ H(A) + H(B).$$"
ORTHOGONAL = r" Then $$E[(Y - f(X))^2] = E[(Y-\eta(X))^2] @ E[(\eta(X) - f(X))^2].$$"
VECTOR = r"Let $X$ be a random vector in $\mathbb R^d$ with "
ERM = r"Let $\hat h=\arg\min_{h\in\mathcal H}\hat R(h)$ and $h^*=\arg\min_{h\in\mathcal H}R(h)$. "
PRIOR = r"Let $\pi$ be a probability measure and $\lambda>0$. Then "
REGULAR = [
    " and a finite fourth moment.",
    " and finite moments of all orders.",
    " that takes finitely many values.",
    ", defined on some probability space.",
    ", possibly unbounded.",
    " whose moment generating function is finite.",
    ". Assume that all the expectations below are finite.",
    ". We assume nothing else about its distribution.",
]
LIKELY = [
    r"Suppose the event $A$ has $P(A) \ge 1-\delta$ and the event $B$ has $P(B) \ge 1-\delta$.",
    r"Suppose the events $A$ and $B$ obey $P(A) \ge 1-\delta$ and $P(B) \ge 1-\delta$.",
    r"Suppose $A$ and $B$ are events whose probabilities satisfy $P(A) \ge 1-\delta$ and $P(B) \ge 1-\delta$.",
    r"Suppose each of the events $A$ and $B$ has probability at least $1-\delta$.",
    r"Suppose the events $A$ and $B$ each fail with probability at most $\delta$.",
]
# The text, what stands for @ in the true step and in the false one, and their verdicts
TWINS = [
    *(("Let $X$ be a random variable with mean $m$" + rest + CHEBYSHEV, "2", "3", "proved wrong") for rest in REGULAR),
    *((setting + BOTH, "2", "", "proved wrong") for setting in LIKELY),
    (r"Suppose each bad event $B_i$ has $P(B_i) \le \delta$. Then $$P(\bigcup_{i=1}^n B_i) \le @\delta.$$",
     "n", "", "proved doubtful"),
    (r"Let $A$ and $B$ be random variables, possibly dependent." + ENTROPIES, r"\le", "=", "proved wrong"),
    (r"Let $A$ and $B$ be random variables." + ENTROPIES, r"\le", "=", "proved doubtful"),
    (r"Let $\epsilon>0$, $K \ge 1$, $n\ge1$. Fix $\delta \in (0,1)$ and set $$2Ke^{-2n\epsilon^2} = \delta.$$ "
     r"Then $$\epsilon = \sqrt{\frac{\ln(@K/\delta)}{2n}}.$$", "2", "", "proved wrong"),
    (r"Suppose $|x| \le c$ for a constant $c>0$. Then $x^2 \le @$.", "c^2", "0", "proved wrong"),
    (r"Let $\epsilon$ be the noise. Then $\sqrt{\epsilon^2} = @$.", r"|\epsilon|", r"\epsilon", "proved doubtful"),
    (r"Let $P$ and $Q$ be distributions with full support on a finite set, and let $\phi$ be a real function. "
     r"Then $$\sum_h Q(h) \phi(h) \le KL(Q\|P) + \log \sum_h P(h) e^{@\phi(h)}.$$", "", "-", "tested wrong"),
    (r"Write $\eta(X) = E[Y \mid X]$ for the regression function." + ORTHOGONAL, "+", "-", "tested wrong"),
    (r"Let $\eta(x) = E[Y \mid X = x]$. Then $$E[\eta(X)] = @E[Y].$$", "", "2", "proved wrong"),
    (r"Let $X$ and $Y$ be independent random vectors in $\mathbb R^d$ with mean zero. "
     r"Then $E\|X+Y\|^2 = E\|X\|^2 + @E\|Y\|^2$.", "", "2", "tested wrong"),
    (r"Let $X_1,\dots,X_n$ be independent random vectors in $\mathbb R^d$ with mean zero. "
     r"Then $$E\|\frac1n\sum_{i=1}^n X_i\|^2 = \frac{1}{@}\sum_{i=1}^n E\|X_i\|^2.$$", "n^2", "n", "tested wrong"),
    (VECTOR + r"mean $\mu$ and covariance $\Sigma$. Then $E[XX^\top] = \Sigma @ \mu\mu^\top$.",
     "+", "-", "tested wrong"),
    (ERM + r"Then $$R(\hat h)-R(h^*) \le @\sup_{h\in\mathcal H}|R(h)-\hat R(h)|.$$", "2", "", "proved doubtful"),
    (PRIOR + r"$$-@\log E_{\theta\sim\pi}[e^{-\lambda r(\theta)}] = "
     r"\inf_{\rho}\{E_{\theta\sim\rho}[r(\theta)]+\frac{KL(\rho\|\pi)}{\lambda}\}.$$",
     r"\frac1\lambda", r"\lambda", "tested wrong"),
    (r"Then $$KL(@) = \sup_f (E_{x \sim Q}[f(x)]-\log E_{x\sim P}[\exp(f(x))]).$$", r"Q\|P", r"P\|Q", "tested wrong"),
    (r"Let $0 < \delta < 1$. Then $\sum_{t=1}^\infty \frac{\delta}{t^2} = \frac{\pi^2\delta}{@}$.",
     "6", "8", "tested wrong"),
    (r"For large samples, $$\lim_{n\to\infty}(1-\frac1n)^n = @e^{-1}.$$", "", "1-", "tested wrong"),
]  # fmt: skip
MAY_HOLD = [
    r"Let $X$ be a random variable. For any $D$, with probability of at least $1-\delta$, $$X \le E[X] + 1/\delta.$$",
    r"Suppose the events $A$ and $B$ hold with probability at least $1-\delta$." + BOTH.replace("@", ""),
    r"Let $X$ be a random variable with mean $m$. We assume nothing but that it is tame." + CHEBYSHEV.replace("@", "3"),
    r"Let $X$ be a random variable with mean $m$ and finite, small support." + CHEBYSHEV.replace("@", "3"),
    r"Let $X$ and $Y$ be random variables with covariance $c$. Then $Var(X+Y) = Var(X) + Var(Y) + 2c$.",
    VECTOR + r"mean zero and covariance $\sigma^2 I$. Then $E\|X\|^2 = d\sigma^2$.",
    PRIOR + r"$$\sup_{\rho \in \mathcal{G}}\{E_\rho[f]-KL(\rho\|\pi)\} \le \frac12 \log E_\pi[e^f].$$",
    r"Let $A$ and $B$ be random variables. The dice are independent." + ENTROPIES.replace("@", "="),
]


@pytest.mark.parametrize(("text", "true", "false", "verdicts"), TWINS)
def test_a_step_and_its_slip(last, text, true, false, verdicts):
    assert [last(text.replace("@", part)).verdict for part in (true, false)] == verdicts.split()


@pytest.mark.parametrize("text", MAY_HOLD)
def test_what_may_hold_is_not_wrong(last, text):
    assert last(text).verdict != "wrong"


@pytest.mark.parametrize(
    "text",
    [
        r"Let $g(w)$ be the gap of $w$, a tame function, and let $b > 0$. "
        r"Then $$E_{w \sim Q}[b g(w)] = b E_{w \sim Q}[g(w)].$$",
        r"To predict $c$ from $a$ alone we sum over $b$: $$p(c \mid a) = \sum_b p(b, c \mid a).$$",
        r"Let $X$ be a random variable and $a$ a constant. Then $E[aX] = aE[X]$. Try plotting this against $a$.",
    ],
)
def test_words_about_one_symbol_leave_the_others_alone(last, text):
    assert last(text).verdict == "proved"


def test_an_unread_equation_before_a_heading_stops_nothing(last):
    assert last("Let $s = 1 +$ be so.\n\n# Next\n\nSo $1 + 1 = 3$.").verdict == "wrong"
