"""What is taken from the prose, and for how long it holds. Each claim here is false without its context."""

import pytest

from pbsym.check import check_text

HOLDS = ("proved", "tested")


@pytest.mark.parametrize(
    "text",
    [
        r"Let $x \ge 1$. Then $x^2 \ge x$.",
        r"We have $$x^2 \ge x,$$ where $x \ge 1$.",
        r"The bound $x^2 \ge x$ holds for all $x \ge 1$.",
        r"$$x^2 \ge x \quad \text{for } x \ge 1$$",
        r"$$x \ge 1 \implies x^2 \ge x$$",
        r"We get $$x^2 \ge x.$$ Here $x \ge 1$ is the aspect ratio.",
        r"Let $x$ be a real number that is at least $1$. Then $x^2 \ge x$.",
        r"Let $k$ be a nonnegative integer. Then $k^2 \ge k$.",
        r"Let $p$ be a probability. Then $p^2 \le p$.",
        r"Let $u$ and $v$ be two weights. They are nonnegative and add up to one, so $$u^2 + v^2 \le 1.$$",
        r"Consider a loss $z$. The loss takes values in the unit interval. So $z^2 \le z$.",
        r"Let $x$ be real. If $x \ge 0$ then $|x| = x$. Otherwise $|x| = -x$.",
        r"Labels are $y = \pm 1$, so for real $s$ we get $(y - s)^2 = (1 - ys)^2$.",
        r"Let $x^2 + y^2 = 1$ for real $x, y$. Then $x + y \le 2$.",
        "Let $a, b, c$ be real. Our assumptions are:\n\n- $a + b = c$\n- $a \\ge 0$\n\nConsequently $c - b = |a|$.",
        r"Put $r = 2s$. Now take $s = 3$, so that $r^2 = 36$.",
        r"First take $n = 10$. Now take $n = 20$; this time $n^2 = 400$.",
        r"Take two independent, square-integrable random variables $A$ and $B$. Then $E[AB] = E[A]E[B]$.",
        r"Let $X$ be a random variable with mean zero and variance $v$. Then $E[X^2] = v$.",
        r"Let $Z$ be a standard normal random variable. Then $E[Z^4] = 3$.",
        r"Let $A$ be a symmetric $d \times d$ matrix and $x, y \in \mathbb{R}^d$. Then $x^\top A y = y^\top A x$.",
        r"Let $p$ and $q$ be distributions on $\{1, \dots, K\}$. Then $\sum_{k=1}^K (p_k - q_k) = 0$.",
        r"Logarithms are to base two. Then $\log 8 = 3$.",
        r"The entropy is $\log 8 = 3$ bits.",
    ],
)
def test_context_is_gathered(last, text):
    assert last(text).verdict in HOLDS


@pytest.mark.parametrize(
    ("text", "format"),
    [
        (r"Let $x > 0$. Then $|x| = x$. Now for every real $x$, $$|x| = x.$$", "md"),
        (r"For $x \ge 1$ we have $x^2 \ge x$. For $x > 0$ we have $$x^2 \ge x.$$", "md"),
        (r"If $p = 1/2$ then $p(1-p) = 1/4$. For all $p \in [0, 1]$, $$p(1-p) \ge 1/4.$$", "md"),
        (r"\begin{example}Let $x = 1$.\end{example} Let $x > 0$. Then \[x^2 \le x.\]", "tex"),
        (r"Let $X$ and $Y$ be bounded random variables, not necessarily independent. Then $E[XY] = E[X]E[Y]$.", "md"),
        (r"Let $X \sim N(m, v)$ have variance $v > 0$, with $m$ real. Then $$E[X^2] = m^2 + v^2.$$", "md"),
    ],
)
def test_what_was_replaced_or_denied_is_not_assumed(last, text, format):
    assert last(text, format).verdict == "wrong"


def test_an_assumption_ends_with_its_section_but_casts_doubt(last):
    step = last("# One\n\nLet $x \\ge 1$.\n\n# Two\n\nWe have $$x^2 \\ge x.$$")
    assert step.verdict == "doubtful" and "line 3" in step.reason


def test_a_proof_has_the_hypotheses_of_its_theorem(last):
    text = r"\begin{lemma}If $x \ge 1$ then $x^3 \ge x$.\end{lemma}\begin{proof}We have $x^2 \ge x$.\end{proof}"
    step = last(text, "tex")
    assert step.verdict == "proved" and [a.statement for a in step.assumptions] == ["x ≥ 1"]


def test_a_definition_outlasts_its_section(last):
    assert last("# One\n\nDefine $g(x) = x^2$.\n\n# Two\n\nThen $g(3) = 9$.").verdict == "proved"


@pytest.mark.parametrize(
    "text",
    [
        r"Let $a, b > 0$. A common mistake is to write $$\ln(a + b) = \ln a + \ln b.$$",
        "It would be pleasant to have, for all positive $a$ and $b$, $$1/(a+b) = 1/a + 1/b.$$ Sadly this is false.",
        r"Let $x$ be real. Is it true that $(x + 1)^2 = x^2 + 1$?",
        "For $x > 0$:\n\n(a) $\\frac{d}{dx} \\ln x = x$\n\nCircle the right answer.",
        r"Let $x$ be real. Solve $x^2 + 2 = 3x$.",
        r"Let $\epsilon, \delta > 0$ and $n \ge 1$. We need $$2 e^{-2 n \epsilon^2} \le \delta.$$",
        r"Suppose, for a contradiction, that $x^2 < 0$ for a real $x$.",
        r"We test $H_0: \mu = 0$ against $H_1: \mu \neq 0$.",
        r"A line has the equation $y = ax + b$.",
    ],
)
def test_what_is_not_asserted_is_given(judged, text):
    assert {step.verdict for step in judged(text)} == {"given"}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (r"We have $$x^2 \le x.$$", "0 < x < 1"),
        (r"Es sei $x$ eine Wahrscheinlichkeit und es gilt $$x^2 \le x.$$", "0 < x < 1"),
        (r"Let $x$ be real and suppose $\mystery{x} > 0$. Then $$x^2 \ge x.$$", "the condition on line 1"),
        (r"We get $\log 8 = 3$.", "base 2"),
    ],
)
def test_missing_context_makes_a_counterexample_doubtful(last, text, words):
    step = last(text)
    assert step.verdict == "doubtful" and words in step.reason and step.witness


@pytest.mark.parametrize(
    "text",
    [
        r"Let $n \ge 1$. Up to lower-order terms, $$\ln n! = n \ln n - n.$$",
        r"Once $n > 0$ is large enough, $\ln n \le n^{0.1}$.",
        r"Working modulo five, $3 + 4 = 2$.",
        r"For small $x$, $e^x \approx 1 + x$.",
        r"Let $0 < \delta < 1$. With probability at least $1 - \delta$, $$|\hat m - m| \le \ln(2/\delta).$$",
    ],
)
def test_a_weaker_claim_is_not_refuted(last, text):
    assert last(text).verdict == "unchecked"


def test_a_word_that_was_not_understood_is_named(last):
    step = last(r"Let $U \in \mathbb{R}^{d \times d}$ be a rotation, $x \in \mathbb{R}^d$. So $\|Ux\| = \|x\|$.")
    assert step.code == "unparsed-condition" and "rotation" in step.reason


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (r"The counter advances: $t = t + 1$.", "weaker-claim"),
        (r"The sequence obeys $a_{k+1} = 2 a_k + 1$.", "unknown-quantity"),
        (r"Let $X$ be a random variable. Its mean is $E[X] = 3$.", "unknown-quantity"),
        (r"Let $a, b$ be real. In general $a - b \neq b - a$.", "weaker-claim"),
        (r"Let $a, b > 0$ and let $t > 0$ minimise the cost. Then $$a/t + bt = 2\sqrt{ab}.$$", "unread-hypothesis"),
    ],
)
def test_an_assertion_that_cannot_be_checked_is_a_claim_all_the_same(last, text, code):
    assert last(text).code == code


def test_closed_arithmetic_is_decided_in_any_language(last):
    assert last("Wir rechnen nach und es gilt $$17 \\cdot 3 = 54.$$").verdict == "wrong"


def notices(text, format="tex"):
    return [notice.message for notice in check_text(text, format, workers=0).notices]


@pytest.mark.parametrize(
    ("directive", "claim"),
    [
        (r"assume x >= 1", r"x^2 \ge x"),
        (r"assume x \in (0, 1), y > 0", r"x y < y"),
        (r"assume $x \ge 1$ and $y \ge x$", r"y \ge 1 - x"),
        (r"assume k is a positive integer", r"k^2 \ge k"),
        (r"notation X and Y are independent bounded random variables", r"E[XY] = E[X] E[Y]"),
        (r"notation \log = \log_2", r"\log 32 = 5"),
        (r"notation g(x) = 2x", r"g(a) + g(a) = 4a"),
    ],
)
def test_a_directive_adds_what_the_prose_lacks(last, directive, claim):
    assert last(rf"Then \[{claim}\]", "tex").verdict not in HOLDS
    assert last(f"% pbsym: {directive}\nThen \\[{claim}\\]", "tex").verdict in HOLDS


def test_ignore_silences_the_next_line(judged):
    steps = judged("<!-- pbsym: ignore -->\nFor $n$ points, $12 + 1 = 14$,\nand $12 + 2 = 15$.")
    assert [step.verdict for step in steps] == ["given", "wrong"]


def test_a_directive_that_is_not_understood_is_reported():
    assert notices("% pbsym: assume all is well\n") == ["this directive is not understood: all is well"]


@pytest.mark.parametrize(
    "assumptions",
    [
        "% pbsym: assume x > 1\n% pbsym: assume x < 0\n",
        "Let $x > 1$ and $x < 0$. ",
        "Suppose that $x > y$ and $y > x$. ",
        "Let $x > 1$. Assume that $x < 0$. ",
    ],
)
def test_contradictory_assumptions_are_reported_and_prove_nothing(last, assumptions):
    text = assumptions + r"Then \[x + 1 = x.\]"
    assert last(text, "tex").verdict not in HOLDS
    assert any("contradict" in message for message in notices(text))


def test_a_contradiction_is_one_warning_that_names_only_what_clashes():
    text = "Let $c > 0$. Suppose $a < b$.\nAssume also $b + 1 < a$. Then $$ac = bc,$$ and so $$a + c = b.$$"
    [warning] = check_text(text, "md", workers=0).notices
    assert (warning.position.line, warning.message.partition(": ")[2]) == (2, "a < b, b + 1 < a")


def test_conditions_of_separate_sentences_are_no_cause_for_a_warning():
    text = "Let $a, x$ be real. One limit takes all $x$ with $0 < x - a$.\n\n"
    assert not notices(text + "The other takes all $x$ with $x - a < 0$. Then $$|x - a| = a - x.$$")


def test_a_second_case_is_no_contradiction(last):
    text = r"Suppose $x > 0$. Then $|x| = x$. Now suppose $x < 0$. Then $|x| = -x$."
    assert last(text, "tex").verdict == "proved" and not notices(text)


def test_words_not_understood_are_no_excuse_by_themselves(last):
    claim = r"If $X$ is a random variable with values in $[0, 1]$, then $$Var(X) \le 1/5.$$"
    assert last("All the quantities here are small.\n\n" + claim).verdict == "wrong"


@pytest.mark.parametrize(
    "text",
    [
        r"Do not split the root, for $a, b > 0$, as in $$\sqrt{a + b} = \sqrt a + \sqrt b.$$",
        "The line below contains a deliberate error. Let $x$ be real.\n\n$$(x + 2)^2 = x^2 + 2x + 4$$",
        "Exactly one of the following is correct.\n\n- $2^3 = 6$\n- $2^3 = 8$",
        r"Let $e$ denote the training error. Then $e(1 - e) \le 1/4$ and $e^2 \le e + 1$.",
        r"For $n \ge 2$, $$3/n \le c \ln n / n,$$ where $c > 0$ does not depend on $n$.",
        r"For real $x, m$, $$-(x - m)^2 = 2xm - m^2,$$ where terms that are free of $m$ have been left out.",
        r"Let $x$ and $y$ be real. By symmetry we can order them. Then $$|x - y| = x - y.$$",
        r"Let $U$ and $V$ be bounded random variables. Then $$E[UV] = E[U] E[V].$$ We drew them separately.",
        r"Let $a, b$ be real, with $a \le 0 \le b$. Then $ab \le 0$.",
        r"Let $t, s$ be real. If $t > s$, then $t - s > 0$, which matters for $t \ge s$.",
        r"Let $m \ge 1$ be the number of samples and $b \in (0, 1)$ a level. Then $mb < m$.",
    ],
)
def test_no_false_alarm(judged, text):
    steps = judged(text)
    assert "wrong" not in {step.verdict for step in steps}
    assert not any("contradict" in step.reason for step in steps)


def test_independence_is_the_first_thing_suspected_missing(last):
    claim = r"Then $$Var(\sum_{i=1}^n X_i) = \sum_{i=1}^n Var(X_i).$$"
    step = last(r"Let $X_1, \dots, X_n$ be bounded random variables. " + claim)
    assert step.verdict == "doubtful" and "independent" in step.reason
    assert last(r"Let $X_1, \dots, X_n$ be possibly dependent bounded random variables. " + claim).verdict == "wrong"


def test_independence_is_suspected_where_it_is_too_costly_to_try(last):
    step = last(
        r"Let $t > 0$ and $b > t$, and let $Z_1, \dots, Z_m \sim \mathrm{Exp}(b)$. "
        r"Then $$E[e^{t \sum_{i=1}^m Z_i}] = \prod_{i=1}^m E[e^{t Z_i}].$$"
    )
    assert step.verdict == "doubtful" and "independent" in step.reason
    assert "the first 3 independently and the rest equal to the first" in str(step.witness)


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        (r"Suppose $a_i > 0$ for all $i$.", True),
        (r"Suppose $a_i > 0$.", True),
        (r"Suppose $a_i > 0$ for some $i$.", False),
        (r"Suppose $a_i > 0$ for some $i \in [n]$.", False),
        (r"Suppose there is an $i$ such that $a_i > 0$.", False),
        (r"Pick $j$ with $a_j > 0$.", False),
        (r"For the largest one, $a_i > 0$.", False),
    ],
)
def test_a_condition_on_one_member_is_none_on_all(last, condition, holds):
    step = last(rf"Let $a_1, \dots, a_n$ be real. {condition} Hence $$\sum_{{k=1}}^n a_k \ge 0.$$")
    assert (step.verdict == "proved") is holds and step.verdict != "tested"


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        (r"Suppose $X > 1$.", True),
        (r"Suppose that with probability one, $X > 1$.", True),
        (r"Suppose that $X > 1$ with probability $1/2$.", False),
        (r"Suppose that $X > 1$ on average.", False),
        (r"With probability $1/2$, $X > 1$.", False),
        (r"A win means $X > 1$.", False),
        (r"We bound the chance of $X > 1$.", False),
        (r"We stop when $X > 1$.", False),
    ],
)
def test_an_event_is_no_range(last, condition, holds):
    step = last(rf"Let $X$ be a random variable. {condition} So $$E[X] \ge 1.$$")
    assert (step.verdict in ("proved", "tested")) is holds


@pytest.mark.parametrize("condition", [r"$A \ne B$", r"$A \cup B \ne \Omega$"])
def test_events_that_differ_need_not_differ_everywhere(last, condition):
    step = last(rf"Let $A, B$ be events with {condition}. Then $P(A \cap B) = 0$.")
    assert step.verdict not in ("proved", "tested")


@pytest.mark.parametrize(
    "condition",
    [
        "Let $x$ be real. We do not assume $x > 0$.",
        "Let $x$ be real. We drop the assumption $x > 0$.",
        "Let $x$ be real. Typically $x > 0$.",
        "Let $x$ be real. Suppose that $x > 0$ fails.",
        "Let $x$ be real. If $x > 0$ we are done. So assume the opposite.",
        "Let $x$ be a real number, usually positive.",
        "Let $x$ be a log probability.",
        "Let $x$ be a positive example.",
        "Let $w, x$ be real. Suppose $w$ or $x$ is positive.",
        "Let $w, x$ be real numbers, at least one of them positive.",
        "Let $w, x$ be real numbers whose product is positive.",
    ],
)
def test_a_sign_that_is_only_mentioned_proves_nothing(last, condition):
    assert last(f"{condition} Then $x^3 \\ge 0$.").verdict not in ("proved", "tested")


@pytest.mark.parametrize(
    "text",
    [
        r"Let $x$ be real. Unless $x > 0$, we have $x^3 \ge 0$.",
        r"Let $x$ be real. Whether or not $x > 0$, we have $x^3 \ge 0$.",
        r"Let $x$ be real. If $x > 0$ then $x^3 \ge 0$. In all cases $$x^5 \ge 0.$$",
        r"Let $x$ be a possibly negative number. Then $x^3 \le 0$.",
        r"Let $x$ be the negative gradient. Then $x^3 \le 0$.",
        r"Let $g$ be a function. Suppose $g(x) > 0$ for large $x$. Then $g(0) + g(1) \ge 0$.",
        r"Let $g$ be an eventually increasing function. Then $g(1) \le g(2)$.",
        r"Let $U, V$ be random variables, independent given $W$. Then $E[UV] = E[U] E[V]$.",
        r"Let $U$ be the square of a standard normal variable. Then $E[U] + 1 = 1$.",
        r"Let $M$ be a skew symmetric matrix and $u, v$ vectors. Then $u^T M v = v^T M u$.",
    ],
)
def test_words_that_alter_a_condition_keep_it_from_being_assumed(last, text):
    assert last(text).verdict not in ("proved", "tested")


@pytest.mark.parametrize(
    "remark",
    [
        ", with equality if and only if $x = 1$.",
        " with equality iff $x = 1$.",
        ", which is tight for $x = 1$.",
        ", for example when $x = 1$.",
        ". The bound holds with equality for $x = 1$.",
    ],
)
def test_the_case_of_equality_is_no_condition(judged, remark):
    def verdict(sign):
        steps = judged(rf"For all $x > 0$ we have $\log x {sign} x - 1${remark}")
        return steps[1].verdict

    assert (verdict(r"\le"), verdict(r"\ge")) == ("proved", "wrong")


@pytest.mark.parametrize(
    "text",
    [
        r"Let $x > 0$. Equality holds if $x = 1$. Hence $$\log x^2 \ge 2x - 2.$$",
        r"Let $x$ be real. It remains to show $x > 0$. Indeed $$x^3 + x > 0.$$",
        r"For example, take $x = 2$. In general, $$x^2 = 2x.$$",
        r"First suppose $x > 0$. In the general case, $$x^5 + x \ge x^3.$$",
        r"Let $x > 0$. We now drop this assumption. Then $$x^5 + x \ge x^3.$$",
        r"Let $U, V$ be independent random variables. Even without independence, $$E[UV] = E[U] E[V].$$",
        r"Let $U, V$ be independent random variables. Now suppose they are dependent. Then $$E[UV] = E[U] E[V].$$",
    ],
)
def test_what_is_set_aside_or_still_to_be_shown_proves_nothing(last, text):
    assert last(text).verdict not in ("proved", "tested")
