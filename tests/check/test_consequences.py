"""A value put into an earlier bound is checked as algebra."""

import pytest

BOUND = (
    r"Let $m \ge 1$, $c > 0$ and $0 < a < 1$. Let $G$ be the gap of the fit with rate $r$. "
    r"With probability at least $1 - a$, $$G \le \frac{c}{r m} + r.$$ "
)


@pytest.mark.parametrize(
    ("value", "bound", "level", "code"),
    [
        (r"\sqrt{c/m}", r"2\sqrt{c/m}", "a", "proof"),
        (r"\sqrt{c/m}", r"3\sqrt{c/m}", "a", "proof"),
        (r"\sqrt{c/m}", r"\sqrt{2c/m}", "a", "does-not-follow"),
        (r"\sqrt{c/m}", r"2\sqrt{c/m}", "a/2", "needs-event"),
        (r"G/2", r"\frac{2c}{G m} + G/2", "a", "weaker-claim"),
    ],
)
def test_a_value_is_put_in(last, value, bound, level, code):
    text = rf"Taking $r = {value}$, we get that with probability at least $1 - {level}$, $$G \le {bound}.$$"
    assert last(BOUND + text).code == code


def test_a_value_that_may_depend_on_the_sample_is_not_put_in(last):
    text = r"Let $s > 0$ be the training error. Taking $r = s$, we get that with probability at least $1 - a$, "
    assert last(BOUND + text + r"$$G \le \frac{c}{s m} + s.$$").verdict == "unchecked"
