"""Numerals in their usual spellings: the value of every reading, and what is refused."""

import random
from fractions import Fraction

import pytest

from pbsym.latex.read import ReadError, Scope, decimal_marks, expression_readings, parse_expression, read_formula
from pbsym.numerics import enclose
from pbsym.terms import Num


def terms(text, marks=""):
    return [reading.left for reading in expression_readings(parse_expression(text), Scope(decimal_marks=marks))]


def values(text, marks=""):
    return [enclose(term).exact for term in terms(text, marks)]


SPELLINGS = {
    "1/3": r"0.\overline{3} | 0.\bar3 | .\overline{3} | 0.(3) | 0.\dot{3} | 0.33\overline3\ldots | 0{,}\overline{3}"
    r" | 0,\bar{3} | 0,(3) | 0.3̅ | 0.{\bar 3} | 0.\overset{.}{3} | 33.\overline{3}\% | 3.\overline{3}e-1",
    "1/6": r"0.1\overline{6} | 0,1\dot 6 | 0.16̇",
    "1/7": r"0.\overline{142857} | 0.\dot{1}4285\dot{7} | 0.1̇42857̇",
    "4/33": r"0.\dot1\dot2 | 0.\bar{1}\bar{2}",
    "1": r"0.\overline{9}",
    "0.05": r"0{,}05 | 0,05 | .05 | 0\text{,}05 | 0{.}05 | 0\mathord{,}05 | (0,05) | 5\mathrm{e}{-2} | 5e-02",
    "1234567": r"1,234,567 | 1{,}234{,}567 | 1.234.567 | 1\,234\,567 | 1'234'567 | 1’234’567 | 1~234~567 | 1 234 567"
    r" | 1,\!234,\!567 | 1\ 234\ 567 | 12{,}34{,}567 | 1{\,}234{\,}567 | \num{1234567} | \num{1 234\,567}",
    "1234.5": r"1,234.5 | 1.234{,}5 | 1\,234{,}5 | 1'234.5 | \num{1234,5}",
    "3.14159265": r"3.141\,592\,65 | 3{,}14159\,265",
    "0.0025": r"2.5e-3 | 2.5E-03 | 2.5\mathrm{e}-3 | 2.5\mathrm{e}{-3} | 2.5\mathrm{e}{-}3 | 2.5\text{e-3}"
    r" | 2.5\text{E}-3 | 2.5{\rm e}\!-\!3 | 2.5e\text{-}3 | \mathrm{2.5e-3} | \texttt{2.5e-3} | 2,5e-3 | 2.5\,10^{-3}"
    r" | 2.5\times10^{-3} | 2{,}5\cdot 10^{-3} | 2{,}5.10^{-3} | 1e-3\cdot 2.5 | 2.5/1.e3 | \num{2.5e-3}"
    r" | \num[round-mode=places]{2,5d-3} | \SI{0.25}{\percent} | \qty[a={b}]{.25}{\%} | 0.25\,\si{\percent}",
    "1414": r"1.414\,10^3 | 1.414e3 | 1.414E+03 | \num{1,414e3}",
    "-1000": r"\num{-e3} | -1e3",
}


@pytest.mark.parametrize(
    ("text", "value"), [(text, value) for value, texts in SPELLINGS.items() for text in texts.split(" | ")]
)
def test_a_numeral_with_one_reading(text, value):
    assert values(text) == [Fraction(value)]


@pytest.mark.parametrize(
    ("text", "marks", "expected"),
    [
        ("1{,}414", "", "1414 1.414"),
        (r"10\text{,}000", "", "10000 10"),
        ("1,414", ".", "1414"),
        ("1,414", ",", "1.414"),
        ("1,414", ",.", "1414 1.414"),
        ("1,414 + 1,000", "", "2414 2.414"),
        ("1.414", "", "1.414"),
        ("1.414", ",", "1414 1.414"),
        ("10.000", "", "10 10000"),
        ("10.000", ".", "10"),
        (r"\num{1.414}", ",", "1.414"),
        (r"\num{1,414}", ".", "1.414"),
        (r"0,5 \cdot 3", ",", "1.5"),
        ("0.1(6)", "", "0.6 1/6"),
        (r"0.1\,(6)", "", "0.6"),
        ("2.10^2", "", "4.41 200"),
    ],
)
def test_readings_and_what_settles_them(text, marks, expected):
    assert values(text, marks) == list(map(Fraction, expected.split()))


def test_a_unit_is_an_unknown_quantity_so_no_conversion_is_refuted():
    (reading,) = expression_readings(parse_expression(r"\qty{1}{\kilo\metre}"), Scope())
    assert [guess.kind for guess in reading.guesses] == ["opaque"]


def test_an_e_between_whole_numbers_may_be_eulers():
    assert terms("1 - 5e-2") == terms("1 - 0.05") + terms("1 - 5e - 2")
    assert terms(r"2\mathrm{e}-1") == terms("2e - 1") + terms("0.2")
    assert terms(r"\frac{2}{e}-3") == terms("2/e - 3")


@pytest.mark.parametrize("text", ["0{,}0250", "2.50e-2", r"\num{0,0250}", r"\num{2.50e-2}"])
def test_the_written_digits_are_kept(text):
    assert terms(text) == [Num("0.0250")]


@pytest.mark.parametrize(
    ("formulas", "marks"),
    [
        (["1{,}414", "1.414", r"\num{0,5}", "i = 1,2", "(0,5)", "[0{,}1]", "a = 2,5"], ""),
        (["x = 0.5"], "."),
        (["1,000,000"], "."),
        (["x = 0{,}5"], ","),
        ([r"\frac12 = 0,5"], ","),
        (["1.000.000", r"0.\bar{3}"], ",."),
    ],
)
def test_the_decimal_marks_of_a_document(formulas, marks):
    assert decimal_marks(formulas) == marks


@pytest.mark.parametrize("text", ["1,2,3", "5,10,100", "0.5,0.25", r"0,1,\dots", "1,2"])
def test_a_list_stays_a_list(text):
    assert read_formula(f"i = {text}").statements[0].sides[1].tree.is_a("list", ",")


@pytest.mark.parametrize(
    "text",
    r"0.\hat{3} | 0{,}\underline{3} | 0.\overline{3}4 | 0.\overline{ab} | 1.2.3 | 1{,}2{,}3 | 2. + 3 | 2.x | x^2.5"
    r" | 3.14\,15 | 0. 5 | 5\text{ million} | 1\text{,000} | 1e-1000 | 0,5 | \num{1.23(4)} | \num{1,000,000}"
    r" | \num[exponent-base=2]{1e3} | \qty{x}".split(" | "),
)
def test_nothing_after_a_digit_is_dropped(text):
    (statement,) = read_formula(f"a = {text} < b").statements
    with pytest.raises(ReadError):
        expression_readings(statement.sides[1].tree or parse_expression(text), Scope())
    assert len(statement.signs) == 2


def test_random_recurring_decimals_equal_the_fraction_that_long_division_began_with():
    rng = random.Random(1)
    for _ in range(100):
        value = Fraction(rng.randrange(1, 500), rng.choice([3, 7, 12, 22, 41, 60]))
        whole, rest = divmod(value.numerator, value.denominator)
        digits, seen = "", []
        while rest not in seen:
            seen.append(rest)
            digit, rest = divmod(10 * rest, value.denominator)
            digits += str(digit)
        start, mark = seen.index(rest), rng.choice([".", ",", "{,}"])
        assert values(rf"{whole}{mark}{digits[:start]}\overline{{{digits[start:]}}}") == [value]


@pytest.mark.parametrize(
    ("source", "sides"),
    [
        (r"{\rm P}[A] = 1 - {\bf x}", [r"{\rm P}[A]", r"1 - {\bf x}"]),
        (r"\textcolor{red}{a} + b = c + \boxed{d}", ["{a} + b", r"c + \boxed{d}"]),
        (r"{a + b = c} + d", ["a + b", "{c} + d"]),
        (r"\left( a \right. + b = c + \left[ d \right.", [r"\left( a \right. + b", r"c + \left[ d\right."]),
        (r"\underset{x}{\max} f = \{a\}", [r"\underset{x}{\max} f", r"\{a\}"]),
        (r"a + \begin{aligned} b \end{aligned} = c", [r"a + \begin{aligned} b\end{aligned}", "c"]),
    ],
)
def test_the_source_of_a_side_is_balanced(source, sides):
    formula = read_formula(source)
    assert [formula.latex(side) for side in formula.statements[0].sides] == sides
