"""Samples, risks and their minimisers, and the tails of sums."""

import pytest

RISKS = (
    r"Let $z_1, \dots, z_n$ be drawn i.i.d. from $P$, $\ell(h,z) \in [0,1]$, $L(h) = \mathbb{E}_{z \sim P}[\ell(h,z)]$ "
    r"and $\hat L(h) = \frac1n\sum_{i=1}^n \ell(h,z_i)$. Let $t > 0$. "
)
ERRORS = (
    r"Let $L_D(h) = \Pr_{(x,y) \sim D}[h(x) \ne y]$ and $L_S(h) = \frac1m \sum_{i=1}^m \mathbb{1}[h(x_i) \ne y_i]$. "
    r"Let $t > 0$, and let the examples be independent. "
)
BEST = r"Let $\hat h = \arg\min_{h \in H} \hat R(h)$ and $h^* = \arg\min_{h \in H} R(h)$. Then "
IN_WORDS = r"Let $\hat h$ be the empirical risk minimizer in $H$, and let $g \in H$. Then "
CLOSE = r"Let $h_S \in \arg\min_{h \in H} L_S(h)$. Suppose that $|L_S(h) - L_D(h)| \le c$ for all $h \in H$. "
BOUNDED = r"Let $X_1, \dots, X_n$ be independent random variables with $X_i \in [a_i, b_i]$, and $t > 0$. Then "
DEVIATION = r"\Pr(\sum_{i=1}^n X_i - \mathbb{E}[\sum_{i=1}^n X_i] \ge t)"
LIGHT = r"Let $X$ be $\sigma$-sub-Gaussian with mean zero, and $t > 0$. Then "
SIGN = r"Let $\sigma$ be a Rademacher random variable. Then "

TRUE = [
    RISKS + r"Then $$\Pr(\max_{h \in \mathcal{H}} |\hat L(h) - L(h)| > t) \le 2|\mathcal{H}| e^{-2nt^2}.$$",
    ERRORS + r"Then $$\mathbb{E}[L_S(h)] = L_D(h).$$",
    ERRORS + r"So training returns $h$. Now fix a hypothesis $h$. Then $$\mathbb{E}[L_S(h)] = L_D(h).$$",
    r"Let $\text{err}(h) = \Pr_{x \sim D}[h(x) \ne c(x)]$ and $\widehat{\text{err}}(h) = \frac1m \sum_{i=1}^m "
    r"\mathbb{1}[h(x_i) \ne c(x_i)]$. The draws are independent. For $t > 0$, "
    r"$$\Pr[\text{err}(h) - t > \widehat{\text{err}}(h)] \le e^{-2mt^2}.$$",
    ERRORS + r"Then $$D^m(\{S : |L_S(h) - L_D(h)| > t\}) \le 2e^{-2mt^2}.$$",
    r"Let $R(f) = \mathbb{E}[\ell(f(X),Y)]$ and $\hat R_n(f) = \frac1n\sum_{i=1}^n \ell(f(X_i),Y_i)$. "
    r"The data are independent. Then $$\mathbb{E}[\hat R_n(f)] = R(f).$$",
    BEST + r"$$R(\hat h) - R(h^*) \le R(\hat h) - \hat R(\hat h) + \hat R(h^*) - R(h^*).$$",
    BEST + r"$$R(\hat h) - R(h^*) \le 2 \sup_{h \in H} |R(h) - \hat R(h)|.$$",
    CLOSE + r"Then for every $h \in H$, $$L_D(h_S) \le L_D(h) + 2c.$$",
    IN_WORDS + r"$$R(\hat h) - R(g) \le \hat R(g) - R(g) + \sup_{h \in H} (R(h) - \hat R(h)).$$",
    r"Let $c$ be a maximizer of $f$ over $A$, and $b \in A$. Then $$f(b) \le f(c).$$",
    RISKS.replace("(h,z) \\in", " \\in") + r"Then $$\mathbb{E}[\hat L(h)] \le 1.$$",
    r"Let $a^* = \arg\max_{a \in [K]} \mu_a$. Then $$\mu_{a^*} = \max_{a \in [K]} \mu_a.$$",
    BOUNDED + "$$" + DEVIATION + r" \le \exp(-\frac{2t^2}{\sum_{i=1}^n (b_i-a_i)^2}).$$",
    LIGHT + r"$$\Pr(|X| \ge t) \le 2 e^{-t^2/(2\sigma^2)}.$$",
    r"Let $X_1, \dots, X_n$ be independent $\sigma$-sub-Gaussian random variables with mean $\mu$, and $t > 0$. "
    r"Then $$\Pr(\frac1n \sum_{i=1}^n X_i - \mu \ge t) \le \exp(-\frac{nt^2}{2\sigma^2}).$$",
    SIGN + r"$$\mathbb{E}[e^{s \sigma}] = \frac{e^{s} + e^{-s}}{2}.$$",
    r"For $1 \le d \le m$, $$\sum_{i=0}^d \binom{m}{i} \le \sum_{i=0}^m \binom{m}{i}.$$",
    r"So $$n c - \mathbb{E}[\sum_{t=1}^n X_t] = \sum_{t=1}^n \mathbb{E}[c - X_t].$$",
    r"Let $G$ be an event and $0 \le T \le n$ a random variable. Then $$\mathbb{E}[\mathbb{1}\{G\} T] \le n \Pr(G).$$",
    r"Let $\Phi(S) = \sup_{h \in H} (R(h) - \hat R_S(h))$. "
    r"Then $$\Phi(S') - \Phi(S) \le \sup_{h \in H} (\hat R_S(h) - \hat R_{S'}(h)).$$",
]
WRONG = [
    RISKS + r"For a fixed $h$, Hoeffding's inequality gives $$\Pr(|L(h) - \hat L(h)| > t) \le e^{-2nt^2}.$$",
    RISKS + r"For a fixed $h$, Hoeffding's inequality gives $$\Pr(L(h) - \hat L(h) > t) \le e^{-4nt^2}.$$",
    SIGN + r"$$\mathbb{E}[e^{s \sigma}] = e^{s} + e^{-s}.$$",
]
FALSE = [
    RISKS + r"Then $$\Pr(L(h_n) - \hat L(h_n) > t) \le e^{-2nt^2}.$$",
    RISKS + r"Then $$\Pr(L(w_T) - \hat L(w_T) > t) \le e^{-2nt^2}.$$",
    RISKS + r"With probability at least $1 - e^{-2nt^2}$, $$L(\hat h) \le \hat L(\hat h) + t.$$",
    r"Let $\hat\theta = \arg\max_\theta \sum_{i=1}^n f(x_i, \theta)$. Then $$\mathbb{E}[\hat\theta] = \hat\theta.$$",
    RISKS + r"Then $$\Pr(L(\hat h) - \hat L(\hat h) > t) \le e^{-2nt^2}.$$",
    RISKS + r"Let $g \in \arg\min_{h \in H} \hat L(h)$. Then $$\Pr(L(g) - \hat L(g) > t) \le e^{-2nt^2}.$$",
    RISKS + r"Let $g = \arg\min_{h \in H} \hat L(h)$. Then $$\mathbb{E}[\hat L(g)] = \mathbb{E}[L(g)].$$",
    ERRORS + r"Then $$\mathbb{E}[L_S(h)] = L_S(h).$$",
    r"Let $L_S(h) = \sum_{i=1}^m l(h, z_i)$. Then $$D^m(\{S : L_S(h) > 0\})^2 = D^m(\{S : L_S(h) > 0\}).$$",
    ERRORS + r"Then $$\mathbb{E}[L_S(h_S)] = \mathbb{E}[L_D(h_S)].$$",
    r"Let $z_1, \dots, z_n$ be a Markov chain. Let $L(h) = \mathbb{E}_{z \sim P}[\ell(h,z)]$ and "
    r"$\hat L(h) = \frac1n\sum_{i=1}^n \ell(h,z_i)$. Then $$\mathbb{E}[\hat L(h)] = L(h).$$",
    r"Let $z_i \sim Q$. Let $L(h) = \mathbb{E}_{z \sim P}[\ell(h,z)]$ and "
    r"$\hat L(h) = \frac1n\sum_{i=1}^n \ell(h,z_i)$. Then $$\mathbb{E}[\hat L(h)] = L(h).$$",
    BEST + r"$$R(\hat h) - R(h^*) \le \sup_{h \in H} |R(h) - \hat R(h)|.$$",
    BEST + r"$$R(\hat h) \le R(h^*).$$",
    IN_WORDS + r"$$R(\hat h) \le R(g).$$",
    IN_WORDS.replace("empirical", "regularized empirical") + r"$$\hat R(\hat h) \le \hat R(g).$$",
    r"Let $c$ be a maximizer of $f$ over $A$. Then $$f(b) \le f(c).$$",
    BEST + r"$$\mathbb{E}[\hat R(\hat h)] = \min_{h \in H} \mathbb{E}[\hat R(h)].$$",
    CLOSE + r"Then for every $h \in H$, $$L_D(h_S) \le L_D(h) + c.$$",
    BOUNDED + "$$" + DEVIATION + r" \le \exp(-\frac{2t^2}{\sum_{i=1}^n (b_i-a_i)}).$$",
    LIGHT + r"$$\Pr(|X| \ge t) \le 2 e^{-t^2/\sigma^2}.$$",
    r"For $1 \le d \le m$, $$\sum_{i=0}^d a_i \le \sum_{i=0}^m a_i.$$",
    r"Let $\Phi(S) = \sup_{h \in H} (R(h) - \hat R_S(h))$. Then $$\Phi(S') \le \Phi(S).$$",
    r"Let $z_1, \dots, z_m$ be random variables. Then $$\mathbb{E}_S[\sum_{i=1}^m z_i] = \sum_{i=1}^m z_i.$$",
    r"Let $Q$ be the posterior. Then "
    r"$$\mathbb{E}_S \mathbb{E}_{h\sim Q}[e^{G(h,S)}] = \mathbb{E}_{h\sim Q}\mathbb{E}_S [e^{G(h,S)}].$$",
]


@pytest.mark.parametrize("text", TRUE)
def test_a_true_step_is_proved(last, text):
    assert last(text).verdict == "proved"


@pytest.mark.parametrize("text", WRONG)
def test_a_slip_is_wrong(last, text):
    assert last(text).verdict == "wrong"


@pytest.mark.parametrize("text", FALSE)
def test_a_false_step_is_not_proved(last, text):
    assert last(text).verdict != "proved"


def test_a_sample_that_the_text_does_not_describe_is_listed(last):
    step = last(ERRORS + r"Then $$\mathbb{E}[L_S(h)] = L_D(h).$$")
    assert any("independent draws" in assumption.statement for assumption in step.assumptions)
