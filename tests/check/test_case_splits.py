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
