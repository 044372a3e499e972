import math
from fractions import Fraction

import mpmath
import pytest
from flint import ctx
from hypothesis import given, settings
from hypothesis import strategies as st

from pbsym.distributions import FAMILIES
from pbsym.errors import InputError
from pbsym.kernel import enclosure
from pbsym.numerics import Undecided, Undefined, certify, decide, enclose, show
from pbsym.terms import REAL, Definition, Lambda, Matrix, Num, Var, as_term, between, for_all, ops
from pbsym.terms import vocabulary as v

x, y, m, s = (Var(name) for name in "xyms")
one, two, inf = Num(1), Num(2), ops.INFINITY
exp, log, sqrt, E = ops.exp, ops.log, ops.sqrt, ops.integral


def family(base, density):
    return Definition("family", [m, s], ops.with_density(base, Lambda(x, density)))


normal = family(ops.lebesgue(), exp(-((x - m) ** 2) / (2 * s**2)) / (s * sqrt(2 * ops.PI)))
gamma = family(ops.lebesgue(), ops.ite(x > 0, s**m * x ** (m - 1) * exp(-s * x) / ops.gamma(m), 0))
beta_constant = ops.gamma(m + s) / (ops.gamma(m) * ops.gamma(s))
beta = family(ops.lebesgue(), ops.ite((x > 0) & (x < 1), beta_constant * x ** (m - 1) * (1 - x) ** (s - 1), 0))
uniform = family(ops.lebesgue(), ops.ite(between(m, x, s), 1 / (s - m), 0))
laplace = family(ops.lebesgue(), exp(-abs(x - m) / s) / (2 * s))
poisson = family(ops.COUNTING, ops.ite(x >= 0, m**x * exp(-m) / ops.factorial(x), 0))
binomial = family(ops.COUNTING, ops.ite(between(0, x, m), ops.binomial(m, x) * s**x * (1 - s) ** (m - x), 0))
half = one / 2
point = Var("z", Matrix(2))
A = ops.literal(2, 2)(2, 1, 1, 3)


def gaussian(covariance):
    form = v.dot(point, ops.inverse(covariance) @ point)
    density = exp(-form / 2) / (2 * ops.PI * sqrt(ops.det(covariance)))
    return ops.with_density(ops.lebesgue(point.type), Lambda(point, density))


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        (log(2), ("0.693147", "0.693147", "0.693148")),
        (one / 3, ("0.333333", "0.333333", "0.333334")),
        (-two / 3, ("-0.666667", "-0.666667", "-0.666666")),
        (Num("0.80685"), ("0.80685",) * 3),
        (log(1), ("0",) * 3),
        (log(2) - log(2), ("0",) * 3),
        (inf + 1, ("inf",) * 3),
        (Num(10) ** 40, ("1e40",) * 3),
        (log(1 + 3 * Num(10) ** -400) / 7, ("4.28571e-401", "4.28571e-401", "4.28572e-401")),
        ((exp(Num(10) ** -400) - 1) / 3, ("3.33333e-401", "3.33333e-401", "3.33334e-401")),
        (Num(9) ** (Num(9) ** 9), ("4.28125e369693099", "4.28124e369693099", "4.28125e369693099")),
    ],
)
def test_digits_are_rounded_outward(term, expected):
    found = certify(term, digits=6)
    assert (found.value, found.lower, found.upper) == expected


def test_many_digits():
    with mpmath.workdps(5100):
        assert certify(log(x), {x: 3}, digits=5000).value == mpmath.nstr(mpmath.log(3), 5000, strip_zeros=False)


@pytest.mark.parametrize(
    "term", [one / 0, inf - inf, 0 * inf, log(0), sqrt(-1), as_term(-8) ** (one / 3), ops.gamma(0)]
)
def test_undefined(term):
    with pytest.raises(Undefined):
        certify(term)
    assert not enclose(term).defined
    assert (decide(term <= 0), decide(term > 0), decide(term.eq(one / 0))) == (False, False, True)


def test_limits_end_at_once():
    nine = Num(9)
    for term in (nine ** (nine ** (nine**nine)), ops.summation(1, 10**12, lambda k: k), log(4) - 2 * log(2), x):
        with pytest.raises(Undecided):
            certify(term)
    assert certify(ops.factorial(10**12), digits=4).value == "1.404e11565705518103"
    with pytest.raises(InputError, match="digits"):
        certify(one, digits=0)


def test_overlap_decides_nothing():
    assert decide(log(4).eq(2 * log(2))) is None
    assert decide(log(4).ne(2 * log(2))) is None
    assert decide((log(4) < 2 * log(2)) & (one < 0)) is False
    assert decide(exp(ops.PI * sqrt(163)) < Num(640320) ** 3 + 744) is True


def test_show():
    assert [show(term) for term in (two / 8, log(2), inf, one / 0, Num("0.1234"))] == [
        "1/4", "≈ 0.693147", "∞", "undefined", "0.1234",
    ]  # fmt: skip


positive = Lambda(x, x > 0)

VALUES = [
    (ops.summation(0, inf, lambda k: 1 / ops.factorial(2 * k + 1)), math.sinh(1)),
    (ops.derivative(lambda t: v.interval_integral(t, 1, lambda u: exp(u**2)), 2), -math.exp(4)),
    (ops.summation(0, inf, lambda k: as_term(-1) ** k / ops.factorial(k)), math.exp(-1)),
    (v.KL(FAMILIES["Poisson"](1), FAMILIES["Poisson"](2)), 1 - math.log(2)),
    (E(FAMILIES["LogNormal"](0, 1), lambda t: t), math.exp(0.5)),
    (E(FAMILIES["Beta"](half, half), lambda t: t**2), 3 / 8),
    (ops.derivative(lambda t: ops.digamma(t), 1), math.pi**2 / 6),
    (ops.derivative(lambda t: t**3 * log(t), 2), 12 * math.log(2) + 4),
    (ops.derivative(lambda t: ops.derivative(lambda u: log(v.cosh(u)), t), 0), 1),
    (ops.derivative(lambda t: ops.minimum(t * t, 3) + abs(t), -1), -3),
    (ops.limit(lambda h: (exp(h) - 1 - h) / h**2, 0), 0.5),
    (ops.limit(lambda t: (1 + 2 / t) ** t, inf), math.exp(2)),
    (ops.limit(lambda t: log(t) / sqrt(t), inf), 0),
    (ops.limit(lambda t: t * log(abs(t)), 0), 0),
    (ops.sequence_limit(lambda n: n**2 * exp(-n)), 0),
    (ops.infimum(positive, lambda t: 3 / t + t / 8), 2 * math.sqrt(3 / 8)),
    (ops.supremum(Lambda(x, x >= 0), lambda t: 3 * t - t**2 / 2), 4.5),
    (ops.supremum(positive, lambda t: -1 / t), 0),
    (ops.supremum(Lambda(x, between(0, x, 1) & (v.binary_kl("0.1", x) <= "0.05")), lambda p: p), 0.2200786),
    (ops.summation(0, inf, lambda k: k * (one / 3) ** k), 0.75),
    (v.interval_integral(0, 1, lambda t: log(t)), -1),
    (v.interval_integral(1, 0, lambda t: 1 / sqrt(t)), -2),
    (E(ops.lebesgue(), lambda t: 1 / (1 + t**2)), math.pi),
    (E(normal(1, 2), lambda t: exp(t) * t), 5 * math.exp(3)),
    (v.probability(normal(0, one / 10), lambda t: abs(t) >= one / 5), math.erfc(math.sqrt(2))),
    (v.probability(normal(0, 1), lambda t: t**2 >= 2), math.erfc(1)),
    (v.variance(gamma(half, 3), lambda t: t), 1 / 18),
    (E(beta(half, 2), lambda t: t), 0.2),
    (E(poisson(3, 0), lambda k: k**2), 12),
    (v.variance(binomial(10, one / 4), lambda k: k), 15 / 8),
    (E(ops.product_measure(uniform(0, 1), gamma(2, 1)), lambda p: (ops.first(p) + ops.second(p)) ** 2), 25 / 3),
    (E(ops.iid(binomial(1, half), 3), lambda S: exp(S[1] + S[3])), ((1 + math.e) / 2) ** 2),
    (v.KL(normal(1, 2), normal(0, 1)), 2 - math.log(2)),
    (v.KL(gamma(1, 2), gamma(1, 3)), math.log(2 / 3) + 0.5),
    (v.KL(laplace(0, 1), laplace(1, 1)), math.exp(-1)),
    (v.KL(uniform(0, 1), uniform(0, 3)), math.log(3)),
    (v.KL(binomial(1, 0), binomial(1, half)), math.log(2)),
    (v.KL(gaussian(A), gaussian(ops.identity(2))), (3 - math.log(5)) / 2),
    (ops.entry(v.gradient(lambda z: v.dot(z, A @ z), ops.literal(2, 1)(1, 2)), 2, 1), 14),
]


@pytest.mark.parametrize(("term", "expected"), VALUES, ids=lambda value: str(value)[:40])
def test_analysis(term, expected):
    found = enclose(term, digits=1)
    assert found.lower - 1e-7 <= expected <= found.upper + 1e-7
    assert found.upper - found.lower < 1e-3


@pytest.mark.parametrize(
    "term",
    [
        v.KL(uniform(0, 3), uniform(0, 1)),
        v.interval_integral(0, 1, lambda t: 1 / t),
        ops.summation(1, inf, lambda k: 1 / k),
        ops.supremum(positive, lambda t: t),
        ops.limit(lambda t: sqrt(1 + log(t)) ** 3 / 3, inf),
    ],
)
def test_infinite(term):
    assert certify(term).value == "inf"


@pytest.mark.parametrize(
    "term",
    [
        ops.derivative(lambda t: abs(t), 0),
        ops.derivative(lambda t: t ** (3 * half), 0),
        ops.derivative(lambda t: ops.ite(t.eq(0), 1, t), 0),
        ops.limit(lambda t: abs(t) / t, 0),
        ops.limit(lambda t: ops.sin(t), inf),
        E(ops.lebesgue(), lambda t: t / (1 + t**2)),
        v.interval_integral(-1, 1, lambda t: 1 / t),
        v.interval_integral(-1, 1, lambda t: sqrt(t)),
        ops.supremum(Lambda(x, ops.TRUE), lambda t: -sqrt(t)),
    ],
)
def test_no_value_is_made_up(term):
    with pytest.raises((Undecided, Undefined)):
        certify(term, digits=2)


def test_quantifiers():
    assert decide(for_all(x, exp(x) >= 1 + x)) is True
    assert decide(for_all(x, exp(x) >= 1 + 2 * x)) is False
    assert decide(for_all(x, (x - 12345) ** 2 > 0)) is not True
    assert decide(ops.forall(Lambda(Var("x", REAL), ops.implies(x > 0, log(x) <= x)))) is True
    assert decide(v.concave(positive, lambda t: log(t))) is True
    assert decide(v.convex(positive, lambda t: log(t))) is False
    assert decide(v.convex(Lambda(x, x.ne(0)), lambda t: 1 / t**2)) is False
    assert (decide(v.positive_definite(A)), decide(v.positive_semidefinite(-A))) == (True, False)


UNARY = [ops.neg, ops.absolute, exp, log, sqrt, ops.gamma, ops.floor, ops.ceiling, ops.factorial, ops.sin, ops.erf]
BINARY = [ops.add, ops.sub, ops.mul, ops.div, ops.power, ops.minimum, ops.maximum, ops.binomial]
closed_terms = st.recursive(
    st.sampled_from([0, 1, -1, 2, 3, Fraction(1, 2), Fraction(-7, 3), inf, -inf, ops.PI]).map(as_term),
    lambda terms: (
        st.builds(lambda op, a: op(a), st.sampled_from(UNARY), terms)
        | st.builds(lambda op, a, b: op(a, b), st.sampled_from(BINARY), terms, terms)
    ),
    max_leaves=4,
)


@settings(max_examples=500)
@given(closed_terms)
def test_agrees_with_the_kernels_own_arithmetic(term):
    try:
        ours = enclose(term)
        with ctx.workprec(128):
            theirs = enclosure.evaluate(term, {})
    except (Undecided, enclosure.Undecided):
        return
    if isinstance(theirs, enclosure.Special):
        assert ours.lower == theirs.value * math.inf if theirs.value else not ours.defined
    else:
        assert enclosure.ball(theirs).overlaps(enclosure.ball(ours.lower).union(enclosure.ball(ours.upper)))
