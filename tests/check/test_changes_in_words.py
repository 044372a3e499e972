"""Assumptions that later words may have changed. No verdict may hang on one, and plain commentary changes none."""

import pytest

from pbsym.check import check_text

# Each has a side that is right under the old assumption, and one that is right under the new
CHANGED = [
    r"The pool has $n = 12$ members. Four of them are removed. Then $n/4 = @$.|3|2",
    r"Let $n = 12$. Doubling the sample gives $n/4 = @$.|3|6",
    r"A small tree has depth $d = 2$. Ours is deep. The leaves number $2^d = @$.|4|1024",
    r"In the control arm $t = 0$. Patients vary. The discount is $2^{-t} = @$.|1|1/8",
    r"The left root is $x = -2$. At the other root, $x^3 = @$.|-8|8",
    r"Let $f(x) = x^3$. Now shift it up by one. Then $f(2) = @$.|8|9",
    r"Let $s = a + b$. The same letter serves for the difference. Then $s^2 - 2ab = a^2 + b^2 @$.||- 4ab",
    r"Let $X \sim N(0, 1)$. A second sensor has twice the spread. Then $E[X^2] = @$.|1|4",
]


@pytest.mark.parametrize("case", CHANGED)
def test_a_changed_assumption_neither_proves_nor_refutes(last, case):
    text, old, new = case.split("|")
    codes = [last(text.replace("@", side)).code for side in (old, new)]
    assert codes == ["default-in-question", "changed-in-words"]


@pytest.mark.parametrize(
    "between",
    [
        "This is a common choice.",
        "Nothing is removed.",
        "Now divide both sides by four.",
        "The second term is the easy one.",
        "Dividing by four is all that it takes.",
    ],
)
def test_commentary_and_algebra_change_nothing(last, between):
    text = rf"The pool has $n = 12$ members. {between} Then $n/4 = @$."
    assert [last(text.replace("@", side)).verdict for side in "32"] == ["proved", "wrong"]


def test_a_stipulated_range_outlasts_a_contrast(last):
    assert last(r"Let $x > 0$. Other authors write this differently. Then $x^3 > 0$.").verdict == "proved"


def test_an_assumption_that_is_said_again_is_firm(last):
    assert last(r"Let $n = 12$. Now double it. Go back to the start: let $n = 12$. Then $n/4 = 3$.").verdict == "proved"


def test_a_step_that_does_not_need_the_assumption_is_decided_without_it(last):
    text = r"Let $n = 12$. Now double it. Then $$(n + m)^2 - m^2 = n^2 @ 2nm.$$"
    true, false = (last(text.replace("@", sign)) for sign in "+-")
    assert (true.verdict, false.verdict) == ("proved", "wrong")
    assert not any("12" in one.statement for one in true.assumptions)


def test_a_reported_fact_is_left_behind_too(last):
    text = r"Unit vectors satisfy $u^2 + v^2 = 1$. @ Then $(u + v)^2 = 1 + 2uv$."
    assert [last(text.replace("@", words)).verdict for words in ("", "Noise is added.")] == ["proved", "unchecked"]


def test_a_constraint_is_not_put_into_a_new_subject_that_keeps_its_letters(last):
    text = r"Minimise $x^2$ subject to $x + y = 2$. @"
    assert last(text.replace("@", r"The penalty is $$(x + y - 2)^2 = 3(x + y - 2).$$")).verdict != "proved"
    assert last(text.replace("@", r"The product is $$xy = 2x - x^2.$$")).verdict == "proved"


def test_the_reason_names_the_assumption_and_the_line_of_the_change():
    step = check_text("Let $n = 12$.\nNow halve it.\nThen $n/4 = 3$.", "md", workers=0).steps[-1]
    assert step.reason == "it holds if n = 12, but line 2 puts that in question"


@pytest.mark.parametrize(
    "text",
    [
        r"Put $r = y - wx - b$. Differentiating, $\frac{\partial r}{\partial w} + x = @$.|0|1",
        r"Assume $n \ge 2$. The ratio satisfies $\frac{n - 1}{n} @ 1$.|<|>",
        r"Let $f(x) = x - 2$ and $g(x) = x^2$. The result is $g(f(x)) = x^2 @ + 4$.|- 4x|",
    ],
)
def test_a_slip_that_no_value_could_mend_is_no_news_about_the_symbols(last, text):
    text, true, false = text.split("|")
    assert [last(text.replace("@", side)).verdict for side in (true, false)] == ["proved", "wrong"]


def test_a_new_topic_gives_no_other_range_that_could_excuse_a_slip(last):
    text = r"A fit has $m > k + 1$ points. Let $g := m/(m-k)$. The scaled size follows from it: $$g (m - k) = 2m.$$"
    assert last(text).verdict == "wrong"
