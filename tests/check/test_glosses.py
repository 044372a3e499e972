"""Words that explain a standard notation: the usual ones change nothing, and others stop proofs and alarms."""

import pytest

CASES = {
    "a mean": (r"Here $\mathbb{E}$ denotes %s.", "the expectation over the draw", "the median",
               r"\mathbb{E}[X + Y] = \mathbb{E}[X] + \mathbb{E}[Y]"),
    "a variance": (r"We write $\mathrm{Var}$ for %s.", "the variance", "the interquartile range",
                   r"\mathrm{Var}(2X) = 4\mathrm{Var}(X)"),
    "an inner product": (r"Let $\langle u, v \rangle$ denote %s $u$ and $v$.", "the usual inner product of",
                         "the angle between", r"\langle 2u, v \rangle = 2 \langle u, v \rangle"),
    "a logarithm": (r"Let $a, b > 0$. In this note $\log$ is %s.", "the natural logarithm",
                    "the logarithm clipped at zero", r"\log(ab) = \log a + \log b"),
    "a norm": (r"By $\|x\|$ we mean %s of the vector $x$.", "the Euclidean norm", "the number of nonzero entries",
               r"\|2x\| = 2\|x\|"),
    "a floor": (r"Let $\lfloor x \rfloor$ be %s $x$.", "the integer part of", "the nearest integer to",
                r"\lfloor x \rfloor \le x"),
    "a transpose": (r"Let $A^\top$ denote %s.", "the transpose of $A$", "the matrix $A$ with its rows reversed",
                    r"(AB)^\top = B^\top A^\top"),
    "an entropy": ("Let $H(X)$ be %s of $X$.", "the Shannon entropy", "the Gini impurity", "H(X,Y) = H(X) + H(Y|X)"),
    "an information": ("Let $I(X;Y)$ denote %s of $X$ and $Y$.", "the mutual information", "the correlation",
                       "I(X;Y) = H(X) - H(X|Y)"),
    "a letter for the mean": ("Let $E[X]$ be %s of $X$.", "the mean", "the median", "E[X + Y] = E[X] + E[Y]"),
    "a prime": ("Let $f(x) = x^2$. Let $f'$ denote %s.", "its derivative", "the updated function", "f'(x) = 2x"),
    "a factorial": (r"Let $n!$ denote %s $n$.", "the factorial of", "the product of the odd numbers up to", "3! = 6"),
}  # fmt: skip


@pytest.mark.parametrize(("gloss", "usual", "other", "claim"), CASES.values(), ids=CASES)
def test_only_the_usual_words_leave_the_proof(last, gloss, usual, other, claim):
    assert last(f"{gloss % usual} So $${claim}.$$").verdict == "proved"
    assert last(f"{gloss % other} So $${claim}.$$").verdict == "unchecked"


def test_redefined_notation_raises_no_alarm(last):
    text = r"We write $\mathrm{Var}$ for the interquartile range. So $$\mathrm{Var}(2X) = 2\mathrm{Var}(X).$$"
    assert last(text).verdict == "unchecked"


@pytest.mark.parametrize(
    "words",
    [
        r"Here $\log(2h)$ is the price of the search.",
        r"Let $|H|$ denote the number of hypotheses.",
        "Let $h'$ be another one.",
    ],
)
def test_words_about_a_quantity_redefine_nothing(last, words):
    assert last(rf"{words} Let $h > 0$. So $$\log(2h) + |H| = \log 2 + \log h + |H|.$$").verdict == "proved"


FORMULAS = {
    "a norm": (r"\|x\| =", r"\sqrt{\sum_{i=1}^n x_i^2}", r"\sum_{i=1}^n |x_i|", r"\|y\|^2 = y^\top y"),
    "an inner product": (r"\langle u, v \rangle :=", r"u^\top v", r"u^\top A v", r"\langle a, b \rangle = a^\top b"),
    "a variance": (r"\mathrm{Var}(X) :=", r"E[(X - \mu)^2]", "E|X - E X|", r"\mathrm{Var}(2Y) = 4\mathrm{Var}(Y)"),
    "an information": ("I(X;Y) =", "H(X) + H(Y) - H(X,Y)", "H(X) + H(Y)", "I(X;Y) = H(X) - H(X|Y)"),
    "a logarithm": (r"\log x :=", r"\ln x", r"\max(0, \ln x)", r"\log 6 - \log 12 = \log(1/2)"),
}


@pytest.mark.parametrize(("name", "usual", "other", "claim"), FORMULAS.values(), ids=FORMULAS)
def test_only_the_usual_definition_leaves_the_proof(last, name, usual, other, claim):
    assert last(f"Define ${name} {usual}$. So $${claim}.$$").verdict == "proved"
    assert last(f"Define ${name} {other}$. So $${claim}.$$").verdict == "unchecked"


def test_a_letter_that_is_read_as_any_function_may_mean_anything(last):
    assert last("Let $H(x)$ be the height. So $$(H(x) + 1)^2 = H(x)^2 + 2 H(x) + 1.$$").verdict == "proved"
