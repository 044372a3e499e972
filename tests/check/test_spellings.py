"""Ways to write a formula that real notes use: the true step is proved, and its slip is wrong."""

import pytest


@pytest.mark.parametrize(
    ("text", "true", "false"),
    [
        (r"We have $$p(A \cup B) = p(A) + p(B) %s p(A \cap B).$$", "-", "+"),
        (r"So $$\mathbb{E}\left\[(2 X + Y)\right\] + E\[X + Y\] = 3 E\[X\] + %s E\[Y\].$$", "2", "3"),
        (r"So $$(y_{i \bullet} - 1)^2 = y_{i \bullet}^2 %s 2 y_{i \bullet} + 1.$$", "-", "+"),
        (
            r"Let $s > 0$. $$\int_{-\infty}^{\infty} e^{-z^2} \, d(s z) = %s \int_{-\infty}^{\infty} e^{-z^2} dz.$$",
            "s",
            "2s",
        ),
        (r"$$\[ a (b + c) = a b + %s c \]$$", "a", "2 a"),
    ],
)
def test_a_spelling_is_read(last, text, true, false):
    assert (last(text % true).verdict, last(text % false).verdict) == ("proved", "wrong")


def test_finite_ends_may_be_those_of_the_expression_after_the_d(last):
    assert last(r"We have $$\int_0^4 x \, d(x^2) = \frac{16}{3}.$$").verdict == "unchecked"
