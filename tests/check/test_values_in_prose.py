"""Values that words give by cases, only mention, or change. No later step may rest on one that is not meant."""

import pytest

from pbsym.check import check_text

INDICATOR = [
    r"Let $I = 1$ if $X \ge a$, and $0$ otherwise.",
    r"Let $I = 1$ if $X \ge a$ and $I = 0$ otherwise.",
    r"Let $I$ be 1 if $X \ge a$ and 0 otherwise.",
    r"Let $I = 1$ when $X \ge a$, else $I = 0$.",
    r"Let $I = 1$ if $X \ge a$ and $I = 0$ if $X < a$.",
    r"Let $I = 1$ if $X \ge a$. Otherwise, $I = 0$.",
    r"If $X \ge a$, let $I = 1$. Otherwise, let $I = 0$.",
]


@pytest.mark.parametrize("definition", INDICATOR)
def test_cases_in_words_make_one_definition(last, definition):
    assert last(definition + r" Then $$E[I] = P(X \ge a).$$").verdict == "proved"
    assert {last(definition + f" Then $$E[I] = {value}.$$").verdict for value in "01"} <= {"unchecked", "doubtful"}


def test_a_slip_under_a_definition_by_cases_is_wrong(last):
    text = r"Let $X \ge 0$ and $a > 0$. " + INDICATOR[1] + r" Then $$aI @ X.$$"
    assert [last(text.replace("@", sign)).verdict for sign in (r"\le", r"\ge")] == ["proved", "wrong"]


def test_cases_after_a_claim_complete_it():
    text = r"We have $$E[I] = @,$$ where $I = 1$ if $X \ge a$ and $I = 0$ otherwise."
    reports = [check_text(text.replace("@", side), "md", workers=0) for side in (r"P(X \ge a)", "1")]
    assert [report.steps[0].verdict for report in reports] == ["proved", "unchecked"]


def test_cases_with_a_condition_in_words_give_the_values(last):
    text = r"Let $X_i = 1$ if toss $i$ is heads and $0$ otherwise. Then "
    assert [last(text + claim).verdict for claim in ("$X_i^2 = X_i$.", "$X_i = 1$.")] == ["proved", "unchecked"]


@pytest.mark.parametrize(
    "text",
    [
        r"Let $I = 1$ if $X \ge a$. Then $E[I] = 1$.",
        r"Let $X = 1$ with probability $p$. Then $E[X] = 1$.",
        r"Let $Y = 1$ represent spam and $Y = 0$ represent ham. Then $E[Y] = 0$.",
        r"Positive points have $y = 1$ and negative points have $y = -1$. So $1 - yz = 1 + z$.",
        r"The base case $n = 1$ is trivial. We have $$2^n + 2^n = 2^{3n - 1}.$$",
        r"Let $n = 1$. Both sides agree. For the inductive step, $n^2 = n$.",
        r"Setting $\lambda = 0$ recovers least squares. So $$\frac{d}{dw} \lambda w^2 = \lambda w.$$",
        r"Let $\sigma > 0$ be the noise level (typically $\sigma = 1$). Then $\sigma^2 = \sigma$.",
        r"Let $f$ be convex, such as $f(x) = x^2$. Then $f(x) \ge 0$.",
        r"The loss is zero when $y = z$. Expanding, $$(y - z)^2 = y^2 - z^2.$$",
        r"Initialize $w = 0$. At the end, $w^2 = 0$.",
        r"Let $w = 0$ and repeat $w \leftarrow w + x$. Then $(w + x)^2 = w^2 + x^2$.",
        r"We update $$w \leftarrow w - \eta g.$$ Then $\eta g = 0$.",
        r"The update is $$\theta_j = \theta_j - \alpha g_j.$$ Then $\alpha g_j = 0$.",
        r"Suppose $x > 1$. This contradicts the lemma. Hence $x^2 > 1$.",
        r"Suppose that $p_i = 0$ for some $i$. Then $\sum_{i=1}^n p_i^2 = 0$.",
        r"Points outside the margin have $a_i = 0$. Hence $\sum_{i=1}^n a_i = 0$.",
        r"Let $y = wx$ plus noise. Then $y - wx = 0$.",
        r"Let $Y \sim N(0, 1)$ and $X \sim N(Y, 1)$. Then $\mathrm{Var}(X) = 1$.",
        r"Let $d_{ij} = i - j$. Then $$\sum_{j=1}^n d_{ij} = n(i - j).$$",
        r"Let $d_{j+1} = j^2$. Then $$\sum_{j=1}^n d_{j+1} = nj^2.$$",
    ],
)
def test_a_false_step_does_not_pass_on_a_value_that_is_not_meant(last, text):
    assert last(text).verdict in ("unchecked", "doubtful", "wrong")


@pytest.mark.parametrize(
    "text",
    [
        r"Let $n = 100$. Quadrupling $n$ gives $1/\sqrt{n} = 0.05$.",
        r"Initially $W = 8$. After three halvings, $\log_2 W = 0$.",
        r"Let $X \sim N(3, 4)$. After standardizing, $E[X] = 0$.",
        r"Let $g(x) = 2x$, clipped to $[-1, 1]$. Then $g(3) = 1$.",
        r"Suppose $g > 0$. Then a step lowers the loss, contradicting optimality. Hence $g \le 0$.",
    ],
)
def test_a_true_step_is_not_wrong_for_a_value_that_has_ended(last, text):
    assert last(text).verdict in ("unchecked", "doubtful")


@pytest.mark.parametrize(
    "text",
    [
        r"Let $y = 1/x$ if $x > 0$. Then $xy = 1$.",
        r"For example, let $n = 10$. Then $n^2 = 100$.",
        r"Let $n = 10$ denote the sample size. Then $n^2 = 100$.",
        r"Initialize $w_0 = 0$. Then $w_0^2 = 0$.",
        r"The test fires when $t > 0$. In that case $|t| = t$.",
        r"Let $n = 10$ and $c = 3$. Now double $n$. Then $c^2 = 9$.",
        r"Let $t_i = 2$ for all $i$. So $\sum_{i=1}^n t_i = 2n$.",
        r"There are two groups, $K = K_1 + K_0$ in all. Then $K - K_1 = K_0$.",
        r"Let $x_n = 0$. Then $\sum_{i=1}^n x_i = \sum_{i=1}^{n-1} x_i$.",
        r"For $1 \le i \le n$, $$\sum_{j=1}^n |a_j| \ge a_i.$$",
        r"Let $d_{ij} = 1$ if $i = j$ and $0$ otherwise. For $1 \le i \le n$, $$\sum_{j=1}^n d_{ij} a_j = a_i.$$",
    ],
)
def test_a_value_that_is_meant_still_proves(last, text):
    assert last(text).verdict == "proved"
