"""A convention about densities, entropies or ∝ fills a silence, and gives way to what the text says."""

import pytest

ROW = r"Let $X_1,\dots,X_n$ be i.i.d."
BAYES = r"$p(\theta|x) \propto p(x|\theta) p(\theta)$."
WAITING = r"$p(x|\lambda) = \lambda x e^{-\lambda x} \propto @ e^{-\lambda x}$."

# The text with `@`, what makes its last step false or open, and what makes it true
TWINS = [
    (r"As a function of $@$, $p(x|\theta) \propto p(x,\theta)$.", r"\theta", "x"),
    ("As a function of $@$, " + BAYES, "x", r"\theta"),
    ("@, " + BAYES, "Letting $x$ range over its values", "For observed data $x$"),
    ("The likelihood is " + WAITING, "x", r"\lambda"),
    (r"The likelihood is $p(k|\lambda) = \lambda^k e^{-\lambda}/k! \propto \lambda^k @$.", "/ k!", r"e^{-\lambda}"),
    (r"By the likelihood, $p(@) \propto p(x|\theta) p(\theta)$.", r"x|\theta", r"\theta|x"),
    (r"We have $@ p(\theta|x) \propto \theta^2 + 1 \propto \theta^2$.", "", r"\log"),
    (r"We have $@ p(\theta|x) \propto \theta + x \propto \theta$.", "", r"\log"),
    (r"Let $X_1,\dots,X_n$ be independent@; X_1) = 0$.", " and $X_0$ their sum. Then $I(X_0", ". Then $I(X_2"),
    (ROW + " Then $H(X_1, X_{@}) = H(X_1) + H(X_{@})$.", "n+1", "n"),
    (ROW + " Then $H(X_1, X_{@}) = H(X_1) + H(X_{@})$.", "m", "2"),
    (ROW + " Then $I(X_{@}; X_2) = 0$.", "(1)", "1"),
    (ROW + " Then $I(X_{@}; X_1) = 0$.", "J", "3"),
    (ROW + " Then $H(X_i, X_{@}) = H(X_i) + H(X_{@})$.", "j", "i-1"),
    (r"Let $X_1,\dots,X_n$ be i.i.d. from $p(x@)$. Then $I(X_1; X_2) = 0$.", r"|\theta", ""),
    (r"Let @ be i.i.d. Then $I(X_1;Y_1) = 0$.", r"$(X_1,Y_1),\dots,(X_n,Y_n)$", "$X_1$ and $Y_1$"),
    ("Let $X$ and $Y$ be independent@. Then $I(X;Y) = 0$.", " (given $Z$)", ""),
    ("Let $X_@$ and $Y_@$ be i.i.d. Then $I(X_@;Y_@) = 0$.", "i", "1"),
    (r"@ Then $p(x) = \sum_z p_\theta(x,z)$.", r"Let $p$ be the true law and $p_\theta$ our model.", ""),
    (
        r"Let @ and $p_\theta(x|z)$ the decoder. Then $p(x) = \int p_\theta(x|z) p(z) dz$.",
        "$p(x)$ be the data distribution",
        "$p(z)$ be the prior",
    ),
    (
        r"Let $p(z|x)$ be the @ posterior. Then $\log p_\theta(x) = \sum_z p(z|x) \log \frac{p_\theta(x,z)}{p(z|x)}$.",
        "old",
        "true",
    ),
    (r"Suppose $X \to Y \to Z$@. Then $I(X;Z|Y) = 0$.", ". Now let $Z$ be any function of $X$", ""),
    (r"Suppose $X \to Y \to Z$@. Then $I(X;Z|Y) = 0$.", " given $W$", ""),
    (r"We now turn to @ entropy. Then $H(X,Y) \ge H(X)$.", "differential", "joint"),
    (r"Let $X$ have pdf $f$. Then $I(X;Y) @$.", r"\le H(X)", "= H(X) - H(X|Y)"),
    (r"Let $X \in @$. Then $H(X,Y) \ge H(X)$.", r"\mathbb{R}^d", r"\mathcal{X}"),
    (r"We study @ systems. Then $H(A,B) \ge H(A)$.", "quantum", "two"),
    (r"Let $k @ n$. Then $H(X_k | X_1,\dots,X_n) = 0$.", ">", r"\le"),
    (r"We have $H(X^k|X^{k+1}) = 0$@.", ", where $X^k$ is the iterate at time $k$", ""),
    (r"@ Then $p(x,y) = p(x) W(y|x)$.", "Let $W(y|x)$ be another channel.", ""),
    (r"Let $h$ be @. Then $h(X,Y) = h(X) + h(Y|X)$.", "a function", "the differential entropy"),
    (r"Let $H$ be the @. Then $H(X) \le \log|\mathcal{X}|$.", "Hamiltonian", "Shannon entropy"),
    ("As a function of the @, " + BAYES, "data", "parameter"),
    (r"Let $k \le @$. Then $H(X_k|X_1,\dots,X_n) = 0$.", "2n", "n"),
    (r"Let $i @ n$. Then $H(X_{i+1}|X_1,\dots,X_n) = 0$.", r"\le", "<"),
    (r"@ $p(t|\lambda) = \lambda t e^{-\lambda t} \propto t e^{-\lambda t}$.", "Then", "As a function of $t$,"),
    (r"Then $$p(\theta|x) \propto p(x|\theta) p(\theta) \quad \text{in } @.$$", "x", r"\theta"),
    (ROW + "@ Then $I(X_1; X_2) = 0$.", " We sort them in increasing order.", ""),
    (r"We fit $p_\theta$@. Then $p(x) = \sum_z p_\theta(x,z)$.", " to draws from $p$", ""),
    (r"Let $p(x|y)$ be the @. Then $p(x|y) p(y) = p(y|x) p(x)$.", "mismatched decoder", "posterior"),
    (r"Let $X$ be some @ random variable. Then $H(X|Y) \ge 0$.", "exponential", "discrete"),
    (r"Let $H(X) = -@$. Then $H(X,Y) \ge H(X)$.", r"\int f(x) \log f(x) dx", r"\sum_x p(x) \log p(x)"),
    (r"Let $j \in \{@\}$. Then $H(X_j|X_1,\dots,X_n) = 0$.", r"n+1,\dots,2n", r"1,\dots,n"),
]


@pytest.mark.parametrize(("text", "false", "true"), TWINS)
def test_only_the_true_twin_is_proved(last, text, false, true):
    assert last(text.replace("@", false)).verdict not in ("proved", "tested")
    assert last(text.replace("@", true)).verdict == "proved"


@pytest.mark.parametrize(
    "text",
    [
        r"Then $p(s|\theta) = \binom{n}{s}\theta^s(1-\theta)^{n-s} \propto \theta^s (1-\theta)^{n-s}$.",
        r"Then $p(m|N,\mu) = \binom{N}{m}\mu^m(1-\mu)^{N-m} \propto \mu^m(1-\mu)^{N-m}$.",
        r"Then $\log p(r|\mu) = -\frac12 (r-\mu)^2 - \frac12\log 2\pi = r\mu - \frac12\mu^2 + \text{const}$.",
        r"Then $p(t|w) = \frac{1}{\sqrt{2\pi}}\exp(-(t-w)^2/2) \propto \exp(tw - w^2/2)$.",
        r"Then $f_\theta(x) = \frac{\theta^x e^{-\theta}}{x!} \propto \theta^x e^{-\theta}$.",
        r"Then $p(\mu,\tau|x) \propto \tau^{1/2}\exp(-\tau(x-\mu)^2/2) \propto \exp(-\tau(x-\mu)^2/2)$.",
        r"In $\theta$, $p(x) = x^2 \theta^3 \propto \theta^3 e^{x}$.",
        r"Keeping terms in $\mu$, $\log p(x,\mu) = -\frac12(x-\mu)^2 - \frac12\mu^2 = x\mu - \mu^2 + \text{const}$.",
        r"Let $m \le k$. Then $H(X_1,\dots,X_m) \le H(X_1,\dots,X_k)$.",
        r"For a future time $t > n$ we have $H(X_1,\dots,X_t) \ge H(X_1,\dots,X_n)$.",
        r"We have $H(X_1,\dots,X_n) - H(X^{(i)}) = H(X_i | X_1,\dots,X_{i-1},X_{i+1},\dots,X_n)$.",
    ],
)
def test_a_step_that_holds_as_it_may_be_meant_is_not_wrong(last, text):
    assert last(text).verdict not in ("wrong", "doubtful")
