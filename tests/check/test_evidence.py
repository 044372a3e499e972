"""A refuted step is `wrong` only if it is plainly a slip, or is asserted in a context that was understood."""

from dataclasses import replace

import pytest

from pbsym.check import check_text
from pbsym.check.quickcheck import with_habits
from pbsym.prose.sentences import MOST_FORMULAS, TOO_LONG

CHATTER = "This comes up again and again. The idea is an old one. "


@pytest.mark.parametrize(
    "formula",
    [
        r"(u - v)(u + v) = u^2 + v^2",
        r"(u + v)^2 - (u - v)^2 = 2uv",
        r"\frac{u^3 v}{w} = \frac{u^5 v}{u w}",
        r"u^2 + v^2 \le 2uv",
        r"(f(u) - f(v))^2 = f(u)^2 + 2 f(u) f(v) + f(v)^2",
        r"(u + v)^2 = u^2 + 2uu + v^2 = u^2 + v(2u + v)",
        r"\sum_e \frac{c\, s_e}{1 + c} = \frac{c \sum_e s_e}{1 - c}",
    ],
    ids=["sign", "factor", "exponent", "direction", "any function", "stray side", "any set"],
)
def test_a_slip_is_wrong_however_little_is_known(last, formula):
    assert last(CHATTER + rf"By our choice of the parameters, we get $${formula}.$$").verdict == "wrong"


@pytest.mark.parametrize(
    "text",
    [
        r"Let $p \in (0, 1)$ be the chance of heads. Our coin favours tails. Hence $p \le 1 - p$.",
        r"Let $p \in (0, 1)$. Our coin favours tails. Hence $$p^2 + p(1 - p) \le (1 - p)^2 + p(1 - p).$$",
        r"Let $x, y$ be real. Note that $x$ dominates $y$. Then $$\max(x, y) = x.$$",
        r"Let $x$ be real. Here $x$ is tame. Then $$x^3 \le x^2.$$",
        r"Let $A$ be a nilpotent $2 \times 2$ matrix. Then $$\operatorname{tr}(A A) = \det A.$$",
        r"Let $a, b$ be positive numbers with product one. Then $$a^2 b = a.$$",
        r"Let $X$ be a random variable. Take $s > 0$ with $$E[e^X] \le e^{s E[X^2]}.$$ Then we are done.",
        r"Let $t$ be real. We restrict attention to $t^2 \le t$.",
        "At $p = 0$ nothing happens.\n\nThe interesting range is, of course, $p > 1/2$.",
        "Let $X$ be a bounded random variable.\n\nWe throw a die.\n\nIt is cheap.\n\nThen $$P(X > 2) \\le 0.7.$$",
        r"Let $x$ be real. We have $$x^2 \ge x \quad \text{for } x \ge 1,$$ and so $$x^3 \ge x^2.$$",
        r"Let $X \sim N(m, s^2)$, with $k, m$ real. Then $$P(X > k) = P((X - m)/s > (k - m)/s).$$",
        r"Let $f(x) = x^2 + 2x + 1$. Another choice is $$f(x) = x^2 - 2x + 1.$$",
        r"Let $Y$ be an indicator. Then $$E[Y^2] - E[Y]^2 = E[Y] - E[Y]^2.$$",
    ],
)
def test_a_true_step_with_context_that_was_missed_is_not_wrong(judged, text):
    assert "wrong" not in {step.verdict for step in judged(text)}


@pytest.mark.parametrize(
    "text",
    [
        r"Let $u, v > 0$. " + CHATTER + r"Taking logarithms, $$\ln(u v^2) = \ln u \cdot \ln v^2.$$",
        CHATTER + r"For all $x \ge 0$, $x^2 \le x$.",
        r"Let $X$ be a random variable with values in $[0, 1]$. Then $$Var(X) \le 1/8.$$",
        r"Let $w \in \mathbb{R}^d$ be a weight vector. Then $$\|w + w\| \le \|w\| + 1.$$",
    ],
)
def test_a_false_step_in_a_context_that_was_understood_is_wrong(last, text):
    assert last(text).verdict == "wrong"


@pytest.mark.parametrize(
    "text",
    [
        r"If $x \ge 1$,\footnote{This is the usual case. See the appendix.} then $x^2 \ge x$.",
        r"We have $x^2 \ge x$\footnote{Try it.} for all $x \ge 1$.",
        r"Let $A \subseteq B$ be events. Then \[P(B \setminus A) = P(B) - P(A).\]",
    ],
)
def test_a_hypothesis_is_not_lost(last, text):
    assert last(text, "tex").verdict == "proved"


def test_a_range_needs_no_commas(last):
    text = r"Let $a_i > 0$ for $i = 1 \dots n$. Then $$\sum_{i=1}^n a_i \ge 0.$$"
    assert last(text).verdict in ("proved", "tested")


def test_a_number_with_an_endless_exponent_is_not_read(last):
    assert not last("So $1e999999999 = 2$.").read


def test_a_sentence_with_too_many_formulas_is_read_in_part(judged):
    text = "Let " + " and ".join(f"$x + x > {k}$" for k in range(2 * MOST_FORMULAS)) + "."
    assert {step.verdict for step in judged(text)[MOST_FORMULAS:]} == {"unchecked"}


def test_a_sentence_with_too_many_words_is_reported():
    text = "Let $x > 0$ be " + "very " * 20_000 + "good, so that $x^2 + 1 \\le x$."
    found = check_text(text, "md", workers=0)
    assert [notice.message for notice in found.notices] == [TOO_LONG]
    assert "wrong" not in {step.verdict for step in found.steps}


def test_what_follows_from_an_undecided_step_lists_that_line(judged):
    text = "We have $$g(a + b) \\le g(a) + g(b).$$\n\nHence $$g(a + b) - g(b) \\le g(a).$$"
    for steps in (judged(text), judged(text, lines=[3])):
        undecided = [one.position.line for one in steps[-1].assumptions if one.source == "earlier step, not decided"]
        assert (steps[-1].verdict, undecided) == ("proved", [1])


def test_what_follows_from_a_hypothesis_is_proved(last):
    assert last(r"Suppose $g(a + b) \le g(a) + g(b)$. Hence $$g(a + b) - g(b) \le g(a).$$").verdict == "proved"


def test_a_long_product_is_decided(last):
    assert last(r"We have $$\prod_{k=1}^{1000} \frac{k}{k + 1} = \frac{1}{1001}.$$").verdict == "proved"


def test_a_loss_between_bars_is_a_definition(last):
    assert last(r"The loss is $C(\mu,b)=|\mu-b|$. Then $C(\mu,b) \ge 0$.").verdict == "proved"


@pytest.mark.parametrize(("mark", "verdict"), [("|", "unchecked"), (",", "proved"), (";", "proved")])
def test_a_bar_between_arguments_is_no_comma(last, mark, verdict):
    assert last(rf"Define $g(a, b) = ab$. Then $$g(u {mark} v) + 1 = 1 + vu.$$").verdict == verdict


@pytest.mark.parametrize(
    ("chain", "verdict"),
    [
        (r"\frac{g(u_{k+1}) w_k}{g(u_{k+1}) w_k + 2 w_k} = \frac{g(u_{k+1})}{g(u_k) + 2} = r", "wrong"),
        (r"P(g(U) \ne k(U)) = P(g(U) = 1, k(U) = 0) + P(g(U) = 0, k(U) = 1) = r", "unchecked"),
    ],
)
def test_in_a_long_equation_an_index_is_a_slip_and_the_sign_is_none(judged, chain, verdict):
    assert judged(f"Hence $${chain}$$")[0].verdict == verdict


@pytest.mark.parametrize(
    ("setting", "true", "false"),
    [
        (
            r"Let $g(u, v) = u^2 v^3$.",
            r"\frac{\partial g}{\partial v} = 3u^2v^2",
            r"\frac{\partial g}{\partial v} = 5v^4",
        ),
        (r"Let $r, k > 0$. Choose $s > 0$ such that $k s^2 = 2r$.", r"s = \sqrt{2r/k}", r"s = \sqrt{r/k}"),
        (r"Let $M$ be a real $2 \times 2$ matrix.", r"\det(3M) = 9 \det M", r"\det(3M) = 6 \det M"),
    ],
)
def test_a_setting_tells_the_true_step_from_the_false(last, setting, true, false):
    assert last(f"{setting} Then $${true}.$$").verdict in ("proved", "tested")
    assert last(f"{setting} Then $${false}.$$").verdict not in ("proved", "tested", "given")


def test_an_outer_mean_is_not_dropped(last):
    assert last(r"So $$E_S E_{T}[g(u)] = E_{T}[g(u)].$$").verdict != "proved"


def test_a_proof_is_tried_once_a_longer_search_finds_the_sides_defined(monkeypatch):
    def undefined_at_first(problem, effort):
        problem, found = with_habits(problem, effort)
        return problem, found if effort == 1 else replace(found, tested=0, undefined=object())

    monkeypatch.setattr("pbsym.check.quickcheck.with_habits", undefined_at_first)
    assert check_text(r"Let $w > 7$. Then $\log(w^7) = 7 \log w$.", workers=0).steps[-1].verdict == "proved"
