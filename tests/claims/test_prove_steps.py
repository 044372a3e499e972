"""Textbook steps are proved, and a false neighbour of each is not."""

from fractions import Fraction

import pytest

from pbsym.claims import prove
from pbsym.distributions import FAMILIES
from pbsym.terms import (
    INT,
    NAT,
    PROP,
    REAL,
    Dist,
    Fn,
    Lambda,
    Matrix,
    Space,
    Var,
    as_term,
    between,
    for_all,
    if_then,
    ops,
    there_is,
)  # fmt: skip
from pbsym.terms.operators import det, exp, inverse, log, sqrt, trace, transpose
from pbsym.terms.vocabulary import (
    KL,
    cosh,
    covariance,
    dimension,
    dot,
    gradient,
    interval_integral,
    norm,
    positive_definite,
    probability,
    variance,
)  # fmt: skip

OUTCOMES = Space("Omega")
P, w = Var("P", Dist(OUTCOMES)), Var("w", OUTCOMES)
X, Y = (Var(name, Fn(OUTCOMES, REAL))(w) for name in "XY")
a, b, p, q, t, x, y = map(Var, "abpqtxy")
n, i, j = Var("n", NAT), Var("i", INT), Var("j", INT)
u, v = Var("u", Fn(INT, REAL)), Var("v", Fn(INT, REAL))
draws, events = Var("X", Fn(INT, OUTCOMES, REAL)), Var("A", Fn(INT, OUTCOMES, PROP))
A, B, tall = Var("A", Matrix("d", "d")), Var("B", Matrix("d", "d")), Var("M", Matrix("m", "d"))
r, s, target = Var("r", Matrix("d")), Var("s", Matrix("d")), Var("c", Matrix("m"))
ONE, HALF, UNIT = as_term(1), as_term(Fraction(1, 2)), ops.identity("d")
square = ops.literal(2, 2)


def E(body):
    return ops.integral(P, Lambda(w, body))


def Pr(event):
    return probability(P, Lambda(w, event))


def V(body):
    return variance(P, Lambda(w, body))


def total(body, low=1, high=n, index=i):
    return ops.summation(low, high, Lambda(index, body))


def each(claim):
    return for_all(i, if_then(between(1, i, n), claim))


def slope(body):
    return ops.derivative(Lambda(x, body), x)


def law(name, *parameters):
    return ops.law(P, Lambda(w, X)).eq(FAMILIES[name](*parameters))


def kl(name, first, second):
    return KL(FAMILIES[name](*first), FAMILIES[name](*second))


unit_interval = [0 < p, p < 1, 0 < q, q < 1]
weights = [n >= 1, each(u(i) > 0), each(v(i) > 0), total(u(i)).eq(1)]
apart = ops.independent(P, Lambda(w, X), Lambda(w, Y))
sample = [n >= 1, ops.independent_family(P, n, draws), each(E(draws(i, w)).eq(a))]
average = total(draws(i, w)) / n

# Each row: the facts, and a claim as a function of one part; then the true part, and a false one.
STEPS = {
    "roots": ([a > 0, n >= 1], lambda c: sqrt(8 * a / n).eq(c * sqrt(a) / n**HALF), 2 * sqrt(2), 2),
    "root of a square": ([], lambda c: sqrt(x**2).eq(c), abs(x), x),
    "log of a square": ([x.ne(0)], lambda c: log(x**2).eq(c * log(abs(x))), 2, 1),
    "sample size": ([t > 0, p > 0, n >= log(2 / p) / (2 * t**2)], lambda c: c * exp(-2 * n * t**2) <= p, 2, 3),
    "gamma": ([a > 0], lambda c: ops.gamma(a + 2).eq(c * ops.gamma(a)), a * (a + 1), a**2),
    "pinsker": (unit_interval, lambda c: q * log(q / p) + (1 - q) * log((1 - q) / (1 - p)) >= c * (q - p) ** 2, 2, 3),
    "cosh": ([], lambda c: cosh(t) <= exp(t**2 * c), HALF, "0.499"),
    "range of a bound": ([], lambda c: if_then(x <= c, exp(x) <= 1 + x + x**2), "1.79", "1.8"),
    "strict": ([], lambda c: if_then(c, exp(x) > 1 + x), x.ne(0), x >= 0),
    "inner minimum": ([x > 0], lambda c: x * log(x) >= c, -exp(-1), "-0.36"),
    "logistic": ([], lambda c: slope(log(1 + exp(x))).eq(1 / (1 + exp(c))), -x, x),
    "infimum": ([a > 0, b > 0],
        lambda c: ops.infimum(Lambda(x, x > 0), Lambda(x, a / x + b * x)).eq(c * sqrt(a * b)), 2, 1),
    "limit": ([], lambda c: ops.limit(Lambda(x, (exp(x) - 1 - x) / x**2), 0).eq(c), HALF, 1),
    "integral": ([], lambda c: interval_integral(a, b, Lambda(x, x)).eq((b**2 - a**2) / c), 2, 3),
    "gamma integral": ([t > 0],
        lambda c: interval_integral(0, ops.INFINITY, Lambda(x, x * exp(-t * x))).eq(c), t**-2, 1 / t),
    "series": ([0 < p, p < 1], lambda c: total(p**i, 1, ops.INFINITY).eq(c / (1 - p)), p, 1),
    "squares": ([], lambda c: total(i**2).eq(n * (n + 1) * (2 * n + 1) / c), 6, 3),
    "geometric": ([p.ne(1)], lambda c: total(p**i, 0).eq((1 - p**c) / (1 - p)), n + 1, n),
    "telescope": ([], lambda c: total(u(i) - u(i - 1)).eq(u(n) - u(c)), 0, 1),
    "induction": ([n >= 1], lambda c: total(ONE / i) <= c + log(n), 1, HALF),
    "binomial theorem": (unit_interval,
        lambda c: total(ops.binomial(n, i) * p**i * q ** (n - i), 0).eq(c**n), p + q, 1),
    "off the diagonal": ([], lambda c: total(total(ops.ite(j.ne(i), u(i) * u(j), 0), index=j)).eq(total(u(i)) ** 2 - c),
                         total(u(i) ** 2), 0),
    "cauchy-schwarz": ([], lambda c: total(u(i) * v(i)) ** 2 <= c * total(u(i) ** 2) * total(v(i) ** 2), 1, HALF),
    "jensen for sums": (weights, lambda c: c(total(u(i) * log(v(i) / u(i))), log(total(v(i)))), ops.le, ops.eq),
    "variance of a sum": ([], lambda c: V(X + Y).eq(V(X) + V(Y) + c * covariance(P, Lambda(w, X), Lambda(w, Y))), 2, 0),
    "independence": ([], lambda c: if_then(c, E(exp(X + Y)).eq(E(exp(X)) * E(exp(Y)))), apart, E(X).eq(0)),
    "variance of a mean": ([*sample, each(V(draws(i, w)).eq(b))], lambda c: V(average).eq(b / c), n, n**2),
    "hoeffding": ([*sample, t > 0, each(for_all(w, between(0, draws(i, w), 1)))],
                  lambda c: Pr(average - a >= t) <= exp(-c * n * t**2), 2, 3),
    "markov": ([t > 0], lambda c: Pr(c >= t) <= E(c) / t, abs(X), X),
    "chebyshev": ([t > 0, E(X).eq(a), V(X).eq(b)], lambda c: Pr(abs(X - a) >= t) <= b / c, t**2, t),
    "bounded variance": ([for_all(w, abs(X) <= a)], lambda c: V(X) <= c * a**2, 1, HALF),
    "union": ([],
        lambda c: c(Pr(there_is(i, between(1, i, n) & events(i, w))), total(Pr(events(i, w)))), ops.le, ops.eq),
    "jensen": ([], lambda c: c(exp(E(X)), E(exp(X))), ops.le, ops.ge),
    "lyapunov": ([0 < a, a < b], lambda c: E(abs(X) ** a) ** (1 / a) <= E(abs(X) ** b) ** (1 / c), b, a),
    "moments": ([a > 0, b > 0, law("Gamma", a, b)], lambda c: V(X).eq(a / c), b**2, b),
    "moments at an edge": ([law("Poisson", a)], lambda c: E(X**2).eq(a**2 + c), a, 0),
    "divergence": ([a > 0], lambda c: kl("Normal", (x, a), (y, a)).eq((x - y) ** 2 / (c * a**2)), 2, 1),
    "point mass": ([],
        lambda c: kl("Categorical", [ops.literal(2, 1)(1, 0)], [ops.literal(2, 1)(HALF, HALF)]).eq(log(c)), 2, 4),
    "inverse of a product": ([], lambda c: inverse(A * B).eq(c), inverse(B) * inverse(A), inverse(A) * inverse(B)),
    "trace": ([], lambda c: dot(r, A * s).eq(trace(A * c)), s * transpose(r), r * transpose(s)),
    "symmetry": ([], lambda c: if_then(c, dot(r, A * s).eq(dot(s, A * r))), positive_definite(A), det(A) > 0),
    "gradient": ([],
        lambda c: gradient(Lambda(r, norm(target - tall * r) ** 2), r).eq(c * transpose(tall) * (tall * r - target)),
                 2, -2),
    "determinant": ([positive_definite(A), t > 0], lambda c: log(det(t * inverse(A))).eq(c * log(t) - log(det(A))),
                    dimension("d"), 1),
    "rank-one update": ([],
        lambda c: inverse(UNIT + r * transpose(s)).eq(UNIT - r * transpose(s) / (c + dot(s, r))), 1, 2),
    "triangle": ([], lambda c: c(norm(r + s), norm(r) + norm(s)), ops.le, ops.eq),
    "written matrix": ([], lambda c: inverse(square(a, b, p, q)).eq(square(q, -b, c, a) / (a * q - b * p)), -p, p),
}  # fmt: skip


def part(value):
    return value if isinstance(value, type(ops.le)) else as_term(value)


@pytest.mark.parametrize("name", STEPS)
def test_the_step_is_proved(name):
    facts, claim, true, _ = STEPS[name]
    proved = prove(claim(part(true)), facts)
    assert proved is not None
    assert proved.theorem.conclusion is claim(part(true))


@pytest.mark.parametrize("name", STEPS)
def test_its_false_neighbour_is_not(name):
    facts, claim, _, false = STEPS[name]
    assert prove(claim(part(false)), facts) is None


@pytest.mark.parametrize(
    ("name", "rule"),
    [("chebyshev", "Chebyshev's inequality"), ("union", "the union bound"), ("jensen", "Jensen's inequality"),
     ("trace", "matrix algebra"), ("logistic", "differentiation"), ("cosh", "the sign of the derivative")],
)  # fmt: skip
def test_the_rule_is_named(name, rule):
    facts, claim, true, _ = STEPS[name]
    assert prove(claim(part(true)), facts).rule == rule
