"""The second case of a split ends the first. Both together would prove what holds only on their boundary."""

import pytest

CASES = {
    "the converse sign": (
        r"Suppose $a \le b$. Then $a - b \le 0$. Suppose $a \ge b$. Then $$2\max(a,b) = %s.$$",
        "2a",
        "2b",
    ),
    "exchanged sides": (
        r"Assume $a \le b$. Then $a - b \le 0$. Assume $b \le a$. Then $$2\max(a,b) = %s.$$",
        "2a",
        "2b",
    ),
    "after a strict case": (
        r"Suppose $a < b$. Then $a - b < 0$. Suppose $a \ge b$. Then $$2\max(a,b) = %s.$$",
        "2a",
        "2b",
    ),
    "a sum": (
        r"Suppose $a + b \le c$. Then $c - a \ge b$. Suppose $a + b \ge c$. Then $$|a + b - c| = %s.$$",
        "a + b - c",
        "c - a - b",
    ),
    "events": (
        r"Suppose $A \subseteq B$. Then $P(A) \le P(B)$. Suppose $B \subseteq A$. Then $$P(A \cap B) = %s.$$",
        "P(B)",
        "P(A)",
    ),
    "monotone functions": (
        r"Assume $f$ is increasing. Then $f(1) \le f(2)$. Assume $f$ is decreasing. Then $$f(1) %s f(3).$$",
        r"\ge",
        r"\le",
    ),
    "curvature": (
        r"Let $X$ be a random variable. Suppose $f$ is convex. Suppose $f$ is concave. Then $$f(E[X]) %s E[f(X)].$$",
        r"\ge",
        r"\le",
    ),
}


@pytest.mark.parametrize(("text", "true", "false"), CASES.values(), ids=CASES)
def test_only_the_second_case_is_in_force(last, text, true, false):
    assert last(text % true).verdict == "proved"
    assert last(text % false).verdict not in ("proved", "tested")


def test_two_bounds_in_one_sentence_both_hold(last):
    assert last(r"Suppose $a \le b$ and $b \le a$. Then $$2a = a + b.$$").verdict == "proved"


SECOND_SCENES = {
    "the boundary in another form": (r"a \le b", r"a - b \ge 0", r"|a - b| = %s", "a - b", "b - a"),
    "the ends of an interval": (r"-1 \le x \le 1", r"|x| \ge 1", r"x^4 %s x^2", r"\ge", r"\le"),
    "a weaker bound": (r"x > 2", r"x > 1", r"x^2 > %s", "1", "4"),
    "another upper bound": (r"|x| \le 1", r"|x| \le c", r"x^2 \le %s", "c^2", "1"),
    "a bound for an equation": (r"a + c = b", r"a + c \le b", r"2(a + c) %s 2b", r"\le", r"\ge"),
    "other values": (r"y \in \{-1, 1\}", r"y \in \{0, 1\}", r"y^2 + y = %s", "2y", "2"),
}


@pytest.mark.parametrize(("first", "second", "step", "true", "false"), SECOND_SCENES.values(), ids=SECOND_SCENES)
def test_a_supposition_that_would_add_nothing_takes_the_place_of_the_last(last, first, second, step, true, false):
    text = f"Assume ${first}$. This is easy.\n\nAssume ${second}$. Then $${step}.$$"
    assert last(text % true).verdict == "proved"
    assert last(text % false).verdict not in ("proved", "tested")


@pytest.mark.parametrize(
    "text",
    [
        r"Assume $x > 0$. Then $x^3 > 0$. Assume $x < 1$. Then $$x^2 < x.$$",
        r"Let $x \in [0, 1]$. Then $1 - x \ge 0$. If $x \ge 0$, then $$x^2 \le x.$$",
        r"Assume $a \le b$. Assume $a \le c$. Then $$2a \le b + c.$$",
        r"Assume $a \le b$. Then $a - b \le 0$. Assume also $a \le c$. Then $$2a \le b + c.$$",
        r"Assume $a \le b$. Then $a - b \le 0$. Assume moreover $b \le a$. Then $$a + 1 = b + 1.$$",
        r"Assume $n \ge 1$. Then $n^2 \ge n$. Suppose $n \ge 1/u$ and $u > 0$. Then $$n^2 u \ge 1.$$",
    ],
)
def test_suppositions_that_build_one_scene_all_hold(last, text):
    assert last(text).verdict == "proved"


@pytest.mark.parametrize(
    ("text", "true", "false"),
    [
        (r"Let $x > 2$. Then $x^2 > 4$. More generally, if $x > 1$ then $$x^2 > %s.$$", "1", "4"),
        (r"Let $x + y \le 1$. Then $x \le 1 - y$. Let $x + y \le 3$. Then $$x + y + 1 \le %s.$$", "4", "2"),
        (
            r"Let $X$ be a random variable with variance $1$. Then $\mathrm{Var}(2X) = 4$. "
            r"Suppose $X$ has variance $v$. Then $$\mathrm{Var}(3X) = %s.$$",
            "9v",
            "9",
        ),
        (
            r"Assume $f$ is $0.5$-Lipschitz. Then $|f(0) - f(1)| \le 1$. "
            r"Assume $f$ is $L$-Lipschitz. Then $$|f(0) - f(2)| \le %s.$$",
            "2L",
            "1",
        ),
        (
            r"Let $f(x) = x^2$. Then $f(2) = 4$. For a general function $f$, $$2 f(1) = %s.$$",
            "f(1) + f(1)",
            "2",
        ),
    ],
)
def test_a_wider_setting_ends_the_narrow_one(last, text, true, false):
    assert last(text % true).verdict == "proved"
    assert last(text % false).verdict not in ("proved", "tested")


@pytest.mark.parametrize(
    ("text", "true", "false"),
    [
        (
            r"Suppose $u \ge 0$. Then $u^3 \ge 0$. That leaves us the part $u < 0$ to treat. Here $$|u| = %s.$$",
            "-u",
            "u",
        ),
        (r"Let $|u| \le 2$. Then $u^2 \le 4$. A referee asked for $|u| \le 3$ there. So $$u^2 \le %s.$$", "9", "4"),
        (r"Let $k = 4$. Then $k^2 = 16$. The larger run uses $k = 9$ throughout. So $$\sqrt{k} = %s.$$", "3", "2"),
    ],
)
def test_a_rival_among_unknown_words_puts_an_assumption_in_question(last, text, true, false):
    assert last(text % true).verdict != "wrong"
    assert last(text % false).verdict not in ("proved", "tested")


def test_instead_replaces_an_equation(last):
    text = r"Assume $x + y = 1$. Assume instead $x - y = 1$. Then $$x^2 - y^2 = %s.$$"
    assert last(text % "x + y").verdict == "proved"
    assert last(text % "x - y").verdict not in ("proved", "tested")


def test_independent_events_are_no_longer_disjoint(last):
    text = r"Suppose $A$ and $B$ are disjoint events. Suppose $A$ and $B$ are independent. Then $$P(A \cup B) = %s.$$"
    assert last(text % "P(A) + P(B) - P(A) P(B)").verdict == "proved"
    assert last(text % "P(A) + P(B)").verdict == "wrong"
