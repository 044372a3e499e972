"""The sentence that leads into a display: whether it asserts the display, and what it gives the step."""

import pytest

SHORTCUT = r"$$\sum_{i=1}^n (x_i - m)^2 = \sum_{i=1}^n x_i^2 - n m^2.$$"


@pytest.mark.parametrize(
    "text",
    [
        r"If $x > 0$, the sum is $$x + x = 3x.$$",
        r"If $X \sim N(0, 1)$, the variance is $$\mathrm{Var}(2X) = 2.$$",
        r"When $x > 0$, the logarithm is $$\log x^2 = 3 \log x,$$ where $x$ is real.",
        r"Let $D$ be a diagonal matrix and $A$ a matrix. Then $$(DA)^\top = D^\top A^\top$$",
        r"Whenever $0 \le p \le 1$, we can count on the bound $$p(1 - p) \le 1/8.$$",
        r"As soon as $x \ge 1$, the powers are ordered: $$x^2 \le x.$$",
        r"For $x > 0$, the share that falls to us is $$\frac{x}{2} + \frac{x}{2} = 2x.$$",
        r"So $$A^{-1} - B^{-1} = A^{-1} (A - B) B^{-1},$$ provided $A$ and $B$ are invertible matrices.",
    ],
)
def test_a_slip_in_the_main_clause_is_wrong(last, text):
    assert last(text).verdict == "wrong"


@pytest.mark.parametrize(
    "text",
    [
        r"If $x > 0$, the sum is $$x + x = 2x.$$",
        r"Let $A$ and $B$ be diagonal matrices. Then $$AB = BA$$",
        r"Dann ist $$\sqrt{x^2} = x,$$ falls $x \ge 0$.",
        rf"Writing $m$ for the average of $x_1, \dots, x_n$, one arrives at {SHORTCUT}",
        r"Let $U$ and $V$ be orthogonal $n \times n$ matrices. Then $$(UV)^\top (UV) = I$$",
        r"Unless $x = 0$, we have $$(x + 1)^2 = x^2 + 2x + 1$$",
    ],
)
def test_a_true_main_clause_holds(last, text):
    assert last(text).verdict in ("proved", "tested")


@pytest.mark.parametrize(
    "text",
    [
        r"Unless $x = 0$, we have $$x^2 > 0$$",
        r"If $s > 0$, the stability condition is $$s^2 < 2s.$$",
        r"If $x > 0$, the equation reduces to $$x^2 = 2x.$$",
        rf"Here $m$ is the middle of the $x_i$. Expanding, one arrives at {SHORTCUT}",
        r"Let $U$ and $V$ be mutually orthogonal matrices. Then $$U^\top U = I$$",
    ],
)
def test_words_that_are_not_read_leave_it_open(last, text):
    assert last(text).verdict == "unchecked"


def test_a_second_condition_in_a_display_is_assumed(last):
    assert last(r"If $x > 0$, the sum is $$x + y = 1,$$ and $y > 0$, then $x < 1$.").verdict == "proved"


def test_orthogonal_matrices_include_rotations(last):
    step = last(r"Let $Q$ be an orthogonal matrix, and $A$ a matrix of the same size. Then $$Q (Q A Q^\top) Q = A$$")
    assert step.verdict in ("wrong", "doubtful")


def test_a_case_is_not_claimed(last):
    text = r"With $x$ and $y$ positive, the hard case is the one in which $$\log(x + y) = \log x + \log y.$$"
    assert last(text).verdict == "given"
