from fractions import Fraction

import mpmath
import pytest
from flint import arb, ctx
from hypothesis import given, settings
from hypothesis import strategies as st

from pbsym.bounds import kl_inverse
from pbsym.bounds.inversion import kl_inverse_ball
from pbsym.errors import InputError
from pbsym.latex.infix_parser import number, parse_arithmetic
from pbsym.numerics import decide
from pbsym.terms.vocabulary import binary_kl

small = st.builds("{}e-{}".format, st.integers(1, 999), st.integers(3, 60))
risks = small | small.map("1-{}".format) | st.integers(1, 99).map("{}/100".format)
budgets = small | st.builds("{}e{}".format, st.integers(1, 99), st.integers(-3, 3))


@settings(max_examples=200)
@given(risks, budgets, st.sampled_from([3, 15, 50]))
def test_the_ends_lie_on_either_side_of_the_root_of_the_definition(q, b, digits):
    found = kl_inverse(q, b, digits)
    risk, budget, lower, upper = parse_arithmetic(q), number(b), number(found.lower), number(found.upper)
    assert decide((lower <= risk) | (binary_kl(risk, lower) <= budget))
    assert decide((upper >= risk) & (upper <= 1) & (binary_kl(risk, upper) >= budget))
    assert Fraction(found.upper) - Fraction(found.lower) <= Fraction(found.upper) * 2 * Fraction(10) ** (1 - digits)


def test_it_agrees_with_mpmath_to_sixty_digits():
    with mpmath.workdps(90):
        q, b = mpmath.mpf(1) / 10, mpmath.mpf(1) / 50
        root = mpmath.findroot(lambda p: q * mpmath.log(q / p) + (1 - q) * mpmath.log((1 - q) / (1 - p)) - b, 0.17)
        assert kl_inverse("0.1", "0.02", 60).value == mpmath.nstr(root, 60, strip_zeros=False)


@pytest.mark.parametrize(
    ("q", "b", "lower", "upper"),
    [
        ("0", "log(2)", "0.499999", "0.500001"),
        ("0", "0", "0", "0"),
        ("1", "5", "1", "1"),
        ("1/4", "0", "0.25", "0.25"),
        ("0.99999", "1e-3", "0.999999", "1"),
        ("0.5", "1e400", "0.999999", "1"),
        ("1/3", "1e-400", "0.333333", "0.333334"),
        ("0", "1e-400", "9.99999e-401", "1.00001e-400"),
    ],
)
def test_edges(q, b, lower, upper):
    found = kl_inverse(q, b, 6)
    assert Fraction(lower) <= Fraction(found.lower) <= Fraction(found.upper) <= Fraction(upper)


@pytest.mark.parametrize(
    ("q", "b"), [("-0.1", "1"), ("1.1", "1"), ("0.5", "-1"), ("0.5", "inf"), ("1/0", "1"), ("x", "1")]
)
def test_arguments_outside_the_domain_are_refused(q, b):
    with pytest.raises(InputError):
        kl_inverse(q, b)


@pytest.mark.parametrize(("middle", "radius"), [(0.01, 0.02), (0.5, 0.1), (0.95, 0.1)])
def test_a_wide_ball_holds_the_inverse_of_each_of_its_points(middle, radius):
    with ctx.workprec(100):
        whole = kl_inverse_ball(arb(middle, radius), arb(0.05, 0.04))
        for q in (max(middle - 0.99 * radius, 0), middle, min(middle + 0.99 * radius, 1)):
            for b in (0.0101, 0.0899):
                assert whole.overlaps(kl_inverse_ball(arb(q), arb(b)))
