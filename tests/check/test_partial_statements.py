"""Statements that say less, or more, than their formulas: on an interval, in both directions, still to be shown."""

import pytest

HOLDS = ("proved", "tested")
JENSEN = r"Then $$g(E[U]) \le E[g(U)].$$"


@pytest.mark.parametrize(
    "text",
    [
        r"Let $g$ be increasing on $[0, 1]$. Then $$g(1/3) \le g(1/2).$$",
        r"Let $g$ be a decreasing function on $(0, \infty)$ and let $0 < s < t$. Then $$g(t) \le g(s).$$",
        r"Let $g$ be increasing on $[x, y]$, where $x < y$. Then $$g(x) \le g(y).$$",
        r"Let $g$ be increasing on $\mathbb{R}$. Then $$g(2) \le g(3).$$",
        r"Let $g$ be increasing on the real line. Then $$g(2) \le g(3).$$",
        r"Let $g$ be an increasing function on $J$, and let $s, t \in J$ with $s \le t$. Then $$g(s) \le g(t).$$",
        r"Let $g$ be convex on $[0, 1]$, and let $U$ be a random variable with values in $[0, 1]$. " + JENSEN,
        r"Let $g$ be convex on $(0, \infty)$, and let $U$ be a positive random variable. " + JENSEN,
        r"Let $g$ be convex on an interval $J$, and let $U$ be a random variable with values in $J$. " + JENSEN,
    ],
)
def test_a_property_serves_where_it_is_said_to_hold(last, text):
    assert last(text).verdict == "proved"


@pytest.mark.parametrize(
    "text",
    [
        r"Let $g$ be increasing and convex on $[0, 1]$. Then $$g(2) \le g(3).$$",
        r"Let $g$ be increasing on the unit interval. Then $$g(2) \le g(3).$$",
        r"Let $g$ be increasing near zero. Then $$g(2) \le g(3).$$",
        r"Suppose that $g$ is increasing for $t > 5$. Then $$g(2) \le g(3).$$",
        r"Let $g$ be an increasing function on $J$, let $s \in J$ and let $t \ge s$. Then $$g(s) \le g(t).$$",
        r"Let $g$ be an increasing function on $J$ and let $s \in J$. Then $$g(s) \le g(s + 1).$$",
        r"Let $g$ be convex on $[0, 1]$, and let $U$ be a bounded random variable. " + JENSEN,
        r"Let $g$ be convex on an interval $J$, and let $U$ be a bounded random variable. " + JENSEN,
    ],
)
def test_it_proves_nothing_elsewhere(last, text):
    assert last(text).verdict not in (*HOLDS, "wrong")  # the arguments may be meant to lie there


def test_nor_where_the_search_has_no_counterexample(last):
    assert last(r"Let $g$ be increasing on $[0, 1]$. Then $$g(2) \le g(3).$$").verdict not in ("proved", "wrong")


def verdicts(steps):
    return {str(step.verdict) for step in steps} - {"given"}


@pytest.mark.parametrize(
    "text",
    [
        r"Let $t$ be real. $$2t + 1 > 3 \iff t > 1.$$",
        r"Let $t > 0$. $$t > 2 \iff t^2 > 4.$$",
        r"Let $t$ be real. $$t^2 < 4 \iff -2 < t < 2.$$",
        r"Let $t$ be real. $$-2 < t < 2 \iff t^2 < 4.$$",
        r"Let $t$ be real. $$t^2 < 4 \iff t < 2 \text{ and } t > -2.$$",
        r"Let $s, t$ be real. $$s = 2t \iff t = s/2.$$",
        r"Let $t$ be real. $$3t - 1 \le 5 \iff 3t \le 6 \iff t \le 2.$$",
        r"Let $t$ be real. $$t > 2 \implies t^2 > 4 \iff t^2 - 4 > 0.$$",
        r"Let $t > 0$. Then $t^2 > 4$ if and only if $t > 2$.",
    ],
)
def test_an_equivalence_is_proved_both_ways(judged, text):
    assert verdicts(judged(text)) == {"proved"}


@pytest.mark.parametrize(
    "text",
    [
        r"Let $t$ be real. $$t > 2 \iff t^2 > 4.$$",
        r"Let $t$ be real. $$t = 2 \Leftrightarrow t^2 = 4.$$",
        r"Let $t$ be real. $$0 < t < 2 \iff t^2 < 4.$$",
        r"Let $t$ be real. $$t - 1 > 1 \iff t > 2 \iff t^2 > 4.$$",
        r"Let $t$ be real. Then $t^2 > 4$ if and only if $t > 2$.",
    ],
)
def test_one_that_holds_one_way_is_doubted_with_a_counterexample(judged, text):
    [step] = [step for step in judged(text) if step.verdict == "doubtful"]
    assert "one direction only" in step.reason
    assert dict(step.witness.values)["t"].startswith(("-", "−", "0"))


def test_the_way_back_adds_its_assumptions(last):
    step = last(r"Let $t > 0$. $$t > 2 \iff t^2 > 4.$$")
    assert {"t > 0", "t > 2"} == {assumption.statement for assumption in step.assumptions}


@pytest.mark.parametrize("promise", ["We claim that", "We now claim", "Show that"])
def test_what_is_only_promised_proves_nothing(last, promise):
    def verdict(start):
        return last(rf"{start} {promise} $t \ge 1$. Indeed $$t^2 \ge t.$$").verdict

    assert verdict("Let $t$ be real.") == "doubtful"
    assert verdict("Let $t > 2$.") == "proved"


@pytest.mark.parametrize(
    ("said", "pair", "verdict"),
    [
        ("", "UW", "proved"),
        ("Suppose that $U$ and $V$ are independent.", "UV", "proved"),
        ("Suppose that $U$ and $V$ are independent.", "UW", "unchecked"),
    ],
)
def test_an_appeal_to_independence_adds_none_to_what_was_stated(last, said, pair, verdict):
    step = f"$$E[{pair}] = E[{pair[0]}] E[{pair[1]}].$$"
    assert last(f"Let $U, V, W$ be bounded random variables. {said} By independence, {step}").verdict == verdict


def test_nor_does_it_reach_later_variables(last):
    first = "Let $X, Y$ be bounded random variables. By independence, $$E[XY] = E[X] E[Y].$$"
    assert last(first + " Let $U, V$ be bounded random variables. Then $$E[UV] = E[U] E[V].$$").verdict not in HOLDS
