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


@pytest.mark.parametrize(
    ("text", "true", "false"),
    [
        (r"Let $s = t^2$. Then $$s(t+h) - s(t) = %s t h + h^2.$$", "2", "4"),
        (r"Let $A$ and $B$ be $n \times n$. Then $$(A+B)^2 = A^2 + %s + B^2.$$", "AB + BA", "2AB"),
        (r"Let $A$ and $B$ be invertible. Then $$%s = B.$$", "A^{-1} A B", "A^{-1} B A"),
        (r"Let $x$ be real. Then $$\sin(x)^2 = %s.$$", r"1 - \cos(x)^2", r"\sin(x^2)"),
        (r"Let $x > 0$. Then $$(\ln x)^2 = \ln(x)^2 = %s.$$", r"\ln x \cdot \ln x", r"2 \ln x"),
        (r"Let $X \sim \mathrm{Exp}(2)$. Then $E[X] = 1/2$ and $$\mathrm{Var}(X) = %s.$$", "1/4", "4"),
        (r"Let $X \sim \mathrm{Exp}(2)$. Then $E[X] = 2$ and $$\mathrm{Var}(X) = %s.$$", "4", "8"),
        (r"Let $u = x^2$ and $y = u^3$. Then $$\frac{d}{du}(u y) = %s.$$", "4 y", "y"),
    ],
)
def test_the_rest_of_the_text_settles_an_ambiguous_formula(last, text, true, false):
    assert (last(text % true).verdict, last(text % false).verdict) == ("proved", "wrong")
