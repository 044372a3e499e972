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
     "+", "-", "proved wrong"),
    (VECTOR + r"$A \in \mathbb R^{d\times d}$. Then $$E[Ax] = @A E[x].$$".replace("x", "X"), "", "2", "proved wrong"),
    (r"Since $\log$ is a concave function, for $a,b>0$, $$\log\frac{a+b}{2} @ \frac{\log a + \log b}{2}.$$",
     r"\ge", r"\le", "proved wrong"),
    (r"Then $$\sum_{j=1}^k w(v_j) = (\sum_{j=1}^{k-1} w(v_j)) @ w(v_k).$$", "+", "-", "proved wrong"),
    (r"$$\begin{aligned} 1 + 1 \quad &= \quad 2 \\ 2 + 2 \quad &= \quad @ \end{aligned}$$", "4", "5", "proved wrong"),
    (r"Let $B_1,\dots,B_n$ be a partition of $\Omega$. Then $$P(A) = @\sum_{i=1}^n P(A \cap B_i).$$",
     "", "2", "tested wrong"),
    (ERM + r"Then $$R(\hat h)-R(h^*) \le @\sup_{h\in\mathcal H}|R(h)-\hat R(h)|.$$", "2", "", "proved doubtful"),
    (PRIOR + r"$$-@\log E_{\theta\sim\pi}[e^{-\lambda r(\theta)}] = "
     r"\inf_{\rho}\{E_{\theta\sim\rho}[r(\theta)]+\frac{KL(\rho\|\pi)}{\lambda}\}.$$",
     r"\frac1\lambda", r"\lambda", "tested wrong"),
    (r"Then $$KL(@) = \sup_f (E_{x \sim Q}[f(x)]-\log E_{x\sim P}[\exp(f(x))]).$$", r"Q\|P", r"P\|Q", "tested wrong"),
    (r"Let $0 < \delta < 1$. Then $\sum_{t=1}^\infty \frac{\delta}{t^2} = \frac{\pi^2\delta}{@}$.",
     "6", "8", "tested wrong"),
    (r"For large samples, $$\lim_{n\to\infty}(1-\frac1n)^n = @e^{-1}.$$", "", "1-", "tested wrong"),
]  # fmt: skip
DOES_NOT_FOLLOW = [
    r"If $B = S C S^{-1}$, then $$B^2 = S^{-1} C^2 S.$$",
    r"The step sizes have $$\sum_n a_n^2 < \infty.$$",
    r"Suppose that, conditional on $B$, the event $A$ has probability at least $1-\delta$. Then $$P(A) \ge "
    r"1-\delta.$$",
    r"Suppose that, given $B$, the event $A$ occurs with probability at least $1-\delta$. Then $$P(A) \ge "
    r"1-\delta.$$",
    r"Suppose the event $A$ occurs with probability at least $1-\delta$ given $B$. Then $$P(A) \ge 1-\delta.$$",
    r"Suppose $A$ holds with probability at least $1-\delta$ whenever $B$ holds. Then $$P(A) \ge 1-\delta.$$",
    r"Suppose the intersection of $A$ and $B$ has probability at most $\delta$. Then $$P(B) \le \delta.$$",
    r"Suppose the intersection of the events $A$ and $B$ has probability at most $\delta$. Then $$P(B) \le "
    r"\delta.$$",
    r"Suppose one of $A$ and $B$ occurs with probability at least $1/2$. Then $$P(B) \ge 1/2.$$",
    r"Suppose the sum of $x$ and $y$ is positive. Then $y > 0$.",
    r"Suppose one of $x$ and $y$ is positive. Then $y > 0$.",
    r"Suppose no $x_i$ has $x_i > 1$. Then $x_1 > 1$.",
    r"Suppose some $x_i$ has $x_i > 1$. Then $x_1 > 1$.",
    r"Let $x_1,\dots,x_n$ be real numbers, half of which obey $x_i \ge 1$. Then $\sum_{i=1}^n x_i \ge n$.",
    r"Let $x_1,\dots,x_n$ be reals. Suppose no $x_i$ satisfies $|x_i| > 1$. Then $\sum_{i=1}^n x_i^2 \ge n$.",
    r"Let $x_1,\dots,x_n$ be nonnegative. Suppose some $x_i$ satisfies $x_i \ge 1$. Then $\sum_{i=1}^n x_i \ge n$.",
    r"Suppose the bad event $B$ has failure probability at most $\delta$. Then $$P(B) \ge 1-\delta.$$",
    r"Let $X$ be a random variable and $A$ an event. Suppose that $|X| \le 1$ on $A$. Then $$E[X^2] \le 1.$$",
    r"Suppose $f \ge 0$ on $[0,1]$. Then $f(2) \ge 0$.",
    r"Suppose $f(x) \ge 0$ on $[0,1]$. Then $f(2) \ge 0$.",
    r"Let $a_1,\dots,a_n$ be reals whose nonzero entries satisfy $|a_i| \ge 1$. Then $\sum_{i=1}^n |a_i| \ge n$.",
    r"Let $X$ be a random variable whose typical values satisfy $|X| \le 1$. Then $E[X^2] \le 1$.",
    r"Let $\rho$ range over the Gaussian family. Then $$\inf_{\rho}\{E_\rho[r] + KL(\rho\|\pi)\} \le -\log "
    r"E_\pi[e^{-r}].$$",
    r"Then $$KL(Q\|P) = \sup_f \{E_Q[f]-\log E_P[e^f]\},$$ where the supremum is over linear functions.",
    r"Let $c<0$. Then $$\sup_{\rho}\{E_\rho[h] - c KL(\rho\|\pi)\} = c \log E_\pi[e^{h/c}].$$",
    r"Suppose the difference between $x$ and $y$ is positive. Then $y > 0$.",
    r"Suppose the larger of $x$ and $y$ is at least $1$. Then $y \ge 1$.",
    r"Then $$\frac{\Delta x}{\Delta t} = \frac{x}{t}.$$",
]
MAY_HOLD = [
    r"Let $q$ be a pmf on $\{1,\dots,m\}$, and let $r$ be the flat pmf there. Then $$D(q\|r) = \sum_{j=1}^m "
    r"q_j\log(m q_j).$$",
    r"Let $Q_n = \frac{\sum_i R_i}{n-1}$. Then $$Q_{n+1} = Q_n + \frac{1}{n}(R_n - Q_n).$$",
    r"We met $e$ before. Here $e$ is the value that makes the slope one. So $$\frac{de^x}{dx} = e^x.$$",
    r"Define $H(q,p) = \int q(x) \log p(x) dx$. Then $$\int q(x) \log \frac{q(x)}{p(x)} dx = -H(q, p) - H(q).$$",
    r"The chain is reversible. So $$\pi_i P_{ij} = \pi_j P_{ji}.$$",
    r"A new leaf can go on any edge. So $T_{n+1}^l = T_n^l \cdot (2n - 1)$.",
    r"Define $x_{ti}=0$ if $A_t=i$ otherwise $x_{ti}=1$. Then $$\sum_{t=1}^n \sum_{i=1}^k x_{ti} = n(k-1).$$",
    r"Let $f$ be measurable. One example is $f: \mathbb{R} \to \mathbb{R}, f(x) = x^2 \quad \forall x \in "
    r"\mathbb{R}$.",
    r"各分量之和为一，因此 $$\sum_{j=1}^d x_j w_j = \sum_{j=1}^{d-1} x_j w_j + (1-\sum_{j=1}^{d-1} x_j) w_d.$$",
    r"Let $x_1,\dots,x_n$ be reals. Suppose no $x_i$ has $|x_i| > 1$. Then $\sum_{i=1}^n x_i^2 \le n$.",
    r"Let $X \sim \mathrm{Exp}(r)$ and $t>0$. Assume that all expectations are finite. Then $$E[e^{tX}] = "
    r"\frac{r}{r - t}.$$",
    r"Let $r$ be a positive real. Assume the sum is finite. Then $$\sum_{k=0}^\infty r^k = \frac{1}{1-r}.$$",
    r"Let $a$ be real. Assume that the integral exists. Then $$\int_0^\infty e^{-ax} dx = \frac1a.$$",
    r"Let $X$ and $Y$ be independent random variables. Assume a common finite variance. Then $$Var(X-Y) = "
    r"2Var(X).$$",
    r"Let $X$ and $Y$ be random variables. Assume that the means are the same and finite. Then $$E[(X-Y)^2] = "
    r"Var(X-Y).$$",
    r"Let $P$ and $Q$ be distributions with the same finite support. Then $$KL(P\|Q) < \infty.$$",
    r"Let $X$ and $Y$ be independent with mean zero and a common finite variance. Then $$E[(X+Y)^2] = 2E[X^2].$$",
    r"Let $X_1, \dots, X_n$ be independent with mean $\mu$ and the same finite variance. Then $$Var(\sum_{i=1}^n "
    r"X_i) = n Var(X_1).$$",
    r"Let $X$ be a random variable and $t>0$. We assume nothing about $X$ apart from nonnegativity. Then $$P(X \ge"
    r" t) \le E[X]/t.$$",
    r"Let $a$ and $b$ be positive reals whose product satisfies $p \ge 1$. Then $a + b \ge 2$.",
    r"Let $X$ be a random variable with mean zero whose variance satisfies $\sigma^2 \le 1$. Then $E[X^2] \le 1$.",
    r"Let $P$ and $Q$ be mass functions and define $KL(P\|Q) = -\sum_x P(x) \log \frac{Q(x)}{P(x)}$. Then $KL(P \|"
    r" Q) \neq KL(Q \| P)$ in general.",
    r"Then $$\frac{a - b}{\Delta x} \frac{1}{\Delta x} = \frac{a - b}{\Delta x^2}.$$",
    r"It holds if $4n\delta^2 \le d/4$, e.g. $\delta^2 = d/(32 n)$.",
    r"Let $A$ and $B$ be events. Then $$P(A|B) = \frac{P(B|A)P(A)}{P(B|A)P(A)+P(B|A^c)P(A^c)}.$$",
    r"Let $X > 0$ be random. For any $D$, with probability of at least $1-\delta$, $$X \le E[X]/\delta.$$",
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


@pytest.mark.parametrize("text", DOES_NOT_FOLLOW)
def test_what_does_not_follow_is_not_accepted(last, text):
    assert last(text).verdict not in ("proved", "tested")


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
    assert last("Let $s = 1 +$ be so. Then $s + 1 = 3$.").code != "internal-error"
    assert last("Let $s = 1 +$ be so.\n\n# Next\n\nSo $1 + 1 = 3$.").verdict == "wrong"
