"""Steps with suprema, maxima and quantified events."""

import pytest

FAMILY = r"Let $X_1, \dots, X_n$ be random variables. Then "
INDEPENDENT = r"Let $X_1, \dots, X_n$ be independent random variables. Then "
ONE = "Let $X$ be a random variable. Then "

TRUE = [
    FAMILY + r"$$\Pr(\max_{1 \le i \le n} X_i > t) = \Pr(\exists i \in [n] : X_i > t).$$",
    FAMILY + r"$$\Pr(\max_{1 \le i \le n} X_i \ge t) \le \sum_{i=1}^n \Pr(X_i \ge t).$$",
    FAMILY + r"$$\Pr(\min_{1 \le i \le n} X_i \le t) \le \sum_{i=1}^n \Pr(X_i \le t).$$",
    FAMILY + r"$$\sum_{i=1}^n \Pr(X_i > t) \le n \max_{1 \le i \le n} \Pr(X_i > t).$$",
    FAMILY + r"$$\Pr(\exists k \in [n] : X_k > s + 1, X_1 \le v) \le \Pr(\exists k \in [n] : X_k - s > 0).$$",
    FAMILY + r"$$\mathbb{E}[\max_{i \in [n]} e^{X_i}] \le \mathbb{E}[\sum_{i=1}^n e^{X_i}].$$",
    r"Let $A_1, \dots, A_n$ be events. Then $$\Pr(\bigcap_{i=1}^n A_i) = 1 - \Pr(\bigcup_{i=1}^n A_i^c).$$",
    r"Let $A_1, \dots, A_n$ be events with $\Pr(A_i) \le c$. Then $$\Pr(\bigcap_{i=1}^n A_i^c) \ge 1 - nc.$$",
    INDEPENDENT + r"$$\Pr(\forall i \in [n] : X_i \le t) = \prod_{i=1}^n \Pr(X_i \le t).$$",
    r"So $$|\sup_{h \in H} A(h) - \sup_{h \in H} B(h)| \le \sup_{h \in H} |A(h) - B(h)|.$$",
    r"So $$\Pr(\sup_{h \in H} \hat{G}(h) > t) = \Pr(\exists h \in H : \hat{G}(h) > t).$$",
    r"So $$\sup_{f \in F} (A(f) + B(f)) \le \sup_{f \in F} A(f) + \sup_{f \in F} B(f).$$",
    r"So $$\inf_{h \in H} f(h) = -\sup_{h \in H} (-f(h)).$$",
    r"So $$\sup_{h \in H} f(h) - \sup_{h \in H} g(h) \le \sup_{h \in H} |f(h) - g(h)|.$$",
    ONE + r"$$\sup_{f \in F} \mathbb{E}[f(X)] \le \mathbb{E}[\sup_{f \in F} f(X)].$$",
    r"So $$\max_{1 \le i \le n} a_i \ge \frac1n \sum_{i=1}^n a_i.$$",
    r"Suppose that $\sup_{h \in H} |A(h) - B(h)| \le c$ and $g \in H$. Then $$A(g) \le B(g) + c.$$",
    r"Let $B = \{h \in \mathcal{H} : L(h) > c\}$. Then $$\sum_{h \in B} e^{-c} \le |\mathcal{H}| e^{-c}.$$",
    r"Let $\mathcal{B} \subset \mathcal{H}$. Then $$|\mathcal{B}| e^{-c} \le |\mathcal{H}| e^{-c}.$$",
]
BACKWARDS = [
    r"So $$\mathbb{E}_{h \sim Q}[G(h)^2] \le (\mathbb{E}_{h \sim Q}[G(h)])^2.$$",
    r"For $t > 0$, $$\Pr_S(e^{f(S)} \ge t) = \frac{\mathbb{E}_S[e^{f(S)}]}{t}.$$",
]
TRUE_OF_SOME_FUNCTIONS = [
    r"So $$\Pr(\exists h \in \mathcal{H} : G(X, h) > 0) \ge \sum_{h \in \mathcal{H}} \Pr(G(X, h) > 0).$$",
    r"So $$\inf_{x \in A} \sup_{y \in B} f(x, y) \le \sup_{y \in B} \inf_{x \in A} f(x, y).$$",
    r"So $$\sup_{x} f(x) \le f(c).$$",
    r"So $$\mathbb{E}_{h \sim Q}[\log G(h)] = \log \mathbb{E}_{h \sim Q}[G(h)].$$",
]
FALSE = [
    FAMILY + r"$$\Pr(\forall i \in [n] : X_i \le t) = \prod_{i=1}^n \Pr(X_i \le t).$$",
    r"Let $A_1, \dots, A_n$ be events with $\Pr(A_i) \le c$. Then $$\Pr(\bigcap_{i=1}^n A_i^c) \ge 1 - c.$$",
    FAMILY + r"$$\Pr(\max_{1 \le i \le n} X_i > t) = \Pr(\forall i \in [n] : X_i > t).$$",
    FAMILY + r"$$\Pr(\max_{1 \le i \le n} X_i > t) \le \max_{1 \le i \le n} \Pr(X_i > t).$$",
    FAMILY + r"$$\mathbb{E}[\max_{i \in [n]} X_i] \le \mathbb{E}[\sum_{i=1}^n X_i].$$",
    r"So $$\sup_{f \in F} (A(f) + B(f)) = \sup_{f \in F} A(f) + \sup_{f \in F} B(f).$$",
    r"So $$\sup_{h \in H} c\, g(h) = c \sup_{h \in H} g(h).$$",
    ONE + r"$$\mathbb{E}[\sup_{f \in F} f(X)] \le \sup_{f \in F} \mathbb{E}[f(X)].$$",
    r"Suppose that $\sup_{h \in H} |A(h) - B(h)| \le c$. Then $$A(g) \le B(g) + c.$$",
    r"So $$\sup_{x > 0} x \le 1 + \sup_{x > 0} x - \sup_{x > 0} x.$$",
    r"Let $\mathcal{B} \subset \mathcal{H}$. Then $$|\mathcal{H}| e^{-c} \le |\mathcal{B}| e^{-c}.$$",
    r"For $c > 0$, $$L_D \le \min_{h \in H} L_D + c.$$",  # the arguments are left out, and differ
]


@pytest.mark.parametrize("text", TRUE)
def test_a_true_step_is_proved(last, text):
    assert last(text).verdict == "proved"


@pytest.mark.parametrize("text", FALSE)
def test_a_false_step_is_not_proved(last, text):
    assert last(text).verdict != "proved"


def test_a_supremum_over_an_unknown_class_is_listed_as_finite(last):
    step = last(r"So $$\sup_{f \in F} (A(f) + B(f)) \le \sup_{f \in F} A(f) + \sup_{f \in F} B(f).$$")
    assert any(assumption.source == "taken for granted" for assumption in step.assumptions)


@pytest.mark.parametrize("text", BACKWARDS)
def test_a_standard_result_with_the_wrong_sign_is_wrong(last, text):
    assert last(text).verdict == "wrong"


def test_a_supremum_that_leaves_a_mean_is_doubtful_since_one_point_may_always_be_best(last):
    step = last(ONE + r"$$\mathbb{E}[\sup_{f \in F} f(X)] \le \sup_{f \in F} \mathbb{E}[f(X)].$$")
    assert step.verdict == "doubtful" and "the sign is ≥" in step.suggestion


@pytest.mark.parametrize("text", TRUE_OF_SOME_FUNCTIONS)
def test_a_case_of_equality_is_no_mistake(last, text):
    assert last(text).verdict != "wrong"
