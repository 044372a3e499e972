import subprocess
import sys
from fractions import Fraction

import pytest

from pbsym.distributions import FAMILIES
from pbsym.numerics import decide, search
from pbsym.numerics.work import meter
from pbsym.terms import (
    INT,
    NAT,
    REAL,
    Definition,
    Dist,
    Fn,
    Lambda,
    Matrix,
    Num,
    Seq,
    Space,
    Var,
    between,
    for_all,
    if_then,
    ops,
)  # fmt: skip
from pbsym.terms import vocabulary as v

exp, log, sqrt = ops.exp, ops.log, ops.sqrt
a, b, c, m, s, t, x, y = (Var(name) for name in "abcmstxy")
n, i = Var("n", NAT), Var("i", INT)
OMEGA = Space("Omega")
P, Q, w = Var("P", Dist(OMEGA)), Var("Q", Dist(OMEGA)), Var("w", OMEGA)
X, Y = (Var(name, Fn(OMEGA, REAL)) for name in "XY")
Z = Var("Z", Fn(INT, OMEGA, REAL))
p, q, g = Var("p", Fn(INT, REAL)), Var("q", Seq(REAL)), Var("g", Fn(REAL, REAL))
A, B, u = Var("A", Matrix("d", "d")), Var("B", Matrix("d", "d")), Var("u", Matrix("d"))
density = exp(-((x - m) ** 2) / (2 * s**2)) / (s * sqrt(2 * ops.PI))
normal = Definition("Normal", [m, s], ops.with_density(ops.lebesgue(), Lambda(x, density)))
everywhere = Lambda(x, ops.TRUE)


def E(body, measure=P):
    return ops.integral(measure, Lambda(w, body))


def var(body):
    return v.variance(P, Lambda(w, body))


def total(body):
    return ops.summation(1, n, Lambda(i, body))


def each(body):
    return for_all(i, if_then(between(1, i, n), body))


simplex = [n >= 1, each(p(i) > 0), for_all(i, q[i] > 0), total(p(i)).eq(1), total(q[i]).eq(1)]
apart = [ops.independent(P, X, Y)]
family = [n >= 1, ops.independent_family(P, n, Z), each(E(Z(i, w)).eq(m)), each(var(Z(i, w)).eq(s**2))]
gaussian = [s > 0, ops.law(P, X).eq(normal(m, s))]
ranged = [a < b, ops.almost_everywhere(P, Lambda(w, between(a, X(w), b)))]
definite = [v.positive_definite(A), v.positive_definite(B)]
mgf = E(exp(t * (X(w) - E(X(w)))))
second = ops.derivative(lambda z: ops.derivative(g, z), x)
tail = v.probability(P, Lambda(w, abs(X(w) - m) >= t))
unit = for_all(w, between(0, Z(i, w), 1))
excess = v.probability(P, Lambda(w, total(Z(i, w) - E(Z(i, w))) >= t))

# The true claim, a false twin, and the assumptions.
PAIRS = {
    "boundary": (exp(x) <= 1 + x + x**2, exp(x + "0.01") <= 1 + (x + "0.01") + (x + "0.01") ** 2, [x <= "1.79"]),
    "near zero": (v.cosh(t) <= exp(t**2 / 2), v.cosh(t) <= exp(Num("0.499") * t**2), []),
    "one point": (x / (1 + x) <= log(1 + x), x / (1 + x) < log(1 + x), [x > -1]),
    "huge": (log(x) <= sqrt(x), x**3 <= 10**6 * x**2, [x > 0]),
    "integers": (n <= n**2, n**2 <= Num(2) ** n, []),
    "narrow dip": ((x - "7.3") ** 2 + 1 >= 1, (x - "7.3") ** 2 + 1 >= "1.01", []),
    "definition": ((a / c).eq(sqrt(b)), (a * c).eq(sqrt(b)), [a > 0, b > 0, c.eq(a / sqrt(b))]),
    "solved": (a * b <= Fraction(1, 4), a * b <= Fraction(1, 5), [(a + b).eq(1), a > 0, b > 0]),
    "sample size": (
        exp(-2 * n * t**2) <= c,
        2 * exp(-2 * n * t**2) <= c,
        [t > 0, c > 0, c < 1, n >= log(1 / c) / (2 * t**2)],
    ),
    "pinsker": (
        v.binary_kl(a, b) >= (b - a) ** 2 / (2 * b),
        v.binary_kl(a, b) >= (b - a) ** 2 / (2 * a),
        [a > 0, a <= b, b < 1],
    ),
    "simplex": (total(p(i) * log(p(i) / q[i])) >= 0, total(p(i) * (1 - p(i) / q[i])).eq(0), simplex),
    "independent": (
        var(X(w) + Y(w)).eq(var(X(w)) + var(Y(w))),
        var(c * X(w) + Y(w)).eq(c * var(X(w)) + var(Y(w))),
        apart,
    ),
    "dependent": (E(X(w) * Y(w)) ** 2 <= E(X(w) ** 2) * E(Y(w) ** 2), E(X(w) * Y(w)).eq(E(X(w)) * E(Y(w))), []),
    "centred": (E(X(w) ** 2).eq(s**2), E(X(w) ** 3).eq(0), [E(X(w)).eq(0), var(X(w)).eq(s**2)]),
    "family": (var(total(Z(i, w)) / n).eq(s**2 / n), var(total(Z(i, w)) / n).eq(s**2 / n**2), family),
    "tail": (excess <= exp(-2 * t**2 / n), excess <= exp(-4 * t**2 / n), [*family[:2], t > 0, each(unit)]),
    "ranges of their own": (
        total(var(Z(i, w))) <= total((q[i] - p(i)) ** 2) / 4,
        total(var(Z(i, w))) <= total((q[i] - p(i)) ** 2) / 5,
        [*family[:2], for_all(x, if_then(ops.is_integer(x), for_all(w, between(p(x), Z(x, w), q[x]))))],
    ),
    "dependent family": (E(total(Z(i, w))).eq(n * m), var(total(Z(i, w))).eq(n * s**2), [family[0], *family[2:]]),
    "masses": (
        E(X(w)).eq(a),
        var(X(w)).eq(a),
        [v.probability(P, Lambda(w, X(w).eq(1))).eq(a), v.probability(P, Lambda(w, X(w).eq(0))).eq(1 - a)],
    ),
    "copy": (
        E((X(w) - Y(w)) ** 2).eq(2 * var(X(w))),
        E((X(w) - Y(w)) ** 2).eq(var(X(w))),
        [*apart, ops.law(P, X).eq(ops.law(P, Y))],
    ),
    "hoeffding": (mgf <= exp(t**2 * (b - a) ** 2 / 8), mgf <= exp(t**2 * (b - a) ** 2 / 9), ranged),
    "change of measure": (
        E(X(w), Q) <= v.KL(Q, P) + log(E(exp(X(w)))),
        E(X(w), Q) <= v.KL(P, Q) + log(E(exp(X(w)))),
        [ops.absolutely_continuous(Q, P)],
    ),
    "null set": (
        v.integral_over(P, Lambda(w, ops.density(Q, P, w) > 0), Lambda(w, exp(X(w)))) <= E(exp(X(w))),
        v.integral_over(P, Lambda(w, ops.density(Q, P, w) > 0), Lambda(w, exp(X(w)))).eq(E(exp(X(w)))),
        [ops.absolutely_continuous(Q, P)],
    ),
    "gaussian": (
        E(exp(t * X(w))).eq(exp(t * m + t**2 * s**2 / 2)),
        E(exp(t * X(w))).eq(exp(t * m + t**2 * s**2)),
        gaussian,
    ),
    "chebyshev": (tail <= s**2 / t**2, tail <= s**2 / t, [*gaussian, t > 0]),
    "convex": (g(E(X(w))) <= E(g(X(w))), g(E(X(w))) >= E(g(X(w))), [v.convex(everywhere, g)]),
    "limit": (
        second.eq(ops.limit(lambda h: (g(x + h) - 2 * g(x) + g(x - h)) / h**2, 0)),
        second.eq(ops.limit(lambda h: (g(x + h) - 2 * g(x) + g(x - h)) / h, 0)),
        [ops.finite(second)],
    ),
    "infimum": (
        ops.infimum(Lambda(t, t > 0), Lambda(t, a / t + t / 8)).eq(sqrt(a / 2)),
        ops.infimum(Lambda(t, t > 0), Lambda(t, a / t + t / 8)).eq(sqrt(a / 8)),
        [a > 0],
    ),
    "transpose": (v.dot(u, A @ (B @ u)).eq(v.dot(ops.transpose(A) @ u, B @ u)), (A @ B).eq(B @ A), []),
    "definite": (ops.trace(A @ B) > 0, ops.det(A + B).eq(ops.det(A) + ops.det(B)), definite),
    "almost surely": (
        ops.almost_everywhere(P, Lambda(w, X(w) - a <= b - a)),
        ops.almost_everywhere(P, Lambda(w, X(w) ** 2 <= b**2)),
        ranged,
    ),
}


@pytest.mark.parametrize("name", PAIRS)
def test_the_false_twin_falls_and_the_true_one_stands(name):
    true, false, assumptions = PAIRS[name]
    found = search(false, assumptions)
    assert found.witness is not None
    assert not found.witness.refutes(true)
    found = search(true, assumptions, effort=0.3)
    assert (found.witness, found.undefined) == (None, None)
    assert found.tested >= 3


def test_a_witness_is_what_it_says():
    claim, assumptions = sqrt(2 * a * b) <= c * a / 2 + b / (2 * c), [between(0, a, 1), b >= 0, c > 0, c < 2]
    witness = search(claim, assumptions).witness
    point = {Var(name): Fraction(value) for name, value in witness.values}
    assert [decide(term, point) for term in (claim, *assumptions)] == [False, True, True, True, True]
    assert witness.refutes(claim)


def test_sides_are_shown_to_where_they_differ():
    witness = search(exp(ops.PI * sqrt(163)) >= Num(640320) ** 3 + 744).witness
    assert (witness.values, witness.rhs) == ((), "262537412640768744")
    assert witness.lhs.startswith("≈ 262537412640768743.99999999999925")


def test_undefined_is_not_false():
    for claim in (log(x) <= x, (x / x).eq(1), (log(x) <= x) & (x <= x), (1 / x).eq(1 / x)):
        found = search(claim, [x >= 0])
        assert (found.witness, found.undefined.values) == (None, (("x", "0"),))
    assert search(log(x) <= x, [ops.finite(log(x))]).undefined is None


@pytest.mark.parametrize("impossible", [x**2 < 0, y**2 < 0, exp(x).eq(-x), for_all(x, g(x) > g(x)), Num(1) < 0])
def test_no_witness_without_the_assumptions(impossible):
    found = search(x > x, [a > 0, impossible])
    assert (found.witness, found.tested, found.unmet) == (None, 0, (impossible,))


def test_quadrature_error_is_no_witness():
    found = search(v.interval_integral(0, 1, lambda z: z**a).eq(1 / (a + 1)), [a > 0])
    assert found.witness is None and found.tested


def test_a_condition_that_is_only_sampled_counts_for_nothing():
    sampled = for_all(x, ops.sin(x) ** 2 + ops.cos(x) ** 2 <= 1)
    assert search(ops.ite(sampled, a, a + 1).eq(a - 1)).tested == 0


def test_densities_and_continuous_ranges():
    densities = [ops.integral(ops.lebesgue(), g).eq(1), for_all(x, g(x) > 0)]
    assert search(ops.integral(ops.lebesgue(), Lambda(x, g(x) ** 2)).eq(1), densities).witness
    positive = [ops.law(P, X).eq(FAMILIES["Exponential"](s)), s > 0, for_all(w, X(w) > 0)]
    assert search(E(X(w)).eq(s), positive).witness
    assert search(E(X(w)).eq(s), [*gaussian, for_all(w, X(w) > 0)]).unmet


def test_says_why_nothing_was_tested():
    found = search(Num(9) ** (Num(9) ** (Num(9) ** 9)) > x)
    assert found.tested == 0 and "too large" in found.reason


def test_the_same_in_every_process():
    script = (
        "from tests.numerics.test_search import *\n"
        "print([search(*PAIRS[name][1:]) for name in ('simplex', 'copy', 'hoeffding', 'definite')])"
    )
    outputs = {
        subprocess.run(
            [sys.executable, "-c", script], env={"PYTHONHASHSEED": seed}, capture_output=True, check=True
        ).stdout
        for seed in "12"
    }
    assert len(outputs) == 1


@pytest.mark.parametrize(
    ("equation", "roots"),
    [((t**2).eq(4), (2, -2)), (((t - 1) ** 2).eq(9), (4, -2)), ((t**2 - 11 * t + 30).eq(0), (5, 6))],
)
def test_both_roots_of_an_assumed_equation_are_tried(equation, roots):
    for one, other in (roots, roots[::-1]):
        assert search(t.eq(one), [equation]).witness.values == (("t", str(other)),)
    assert search(t.eq(roots[0]) | t.eq(roots[1]), [equation]).witness is None


def test_a_mean_visits_only_the_variables_that_it_reads():
    many = [Var(f"X{k}", Fn(OMEGA, REAL)) for k in range(14)]
    facts = [ops.independent(P, one, other) for one, other in zip(many, many[1:], strict=False)]
    first, last = many[0](w), many[-1](w)
    assert search(E(first * last).eq(E(first) + E(last)), facts).witness
    found = search(E(first * last).eq(E(first) * E(last)), facts)
    assert found.tested and not found.witness


def test_a_mean_whose_reads_depend_on_the_outcome_is_exact():
    W = Var("W", Fn(OMEGA, REAL))
    facts = [*apart, ops.independent(P, X, W), ops.independent(P, Y, W)]
    chance = v.probability(P, Lambda(w, Y(w) > 0))
    found = search(E(ops.ite(Y(w) > 0, X(w), W(w))).eq(chance * E(X(w)) + (1 - chance) * E(W(w))), facts)
    assert found.tested > 20 and not found.witness


@pytest.mark.parametrize(
    ("low", "high", "holds"), [(1, 2, True), (1, 3, False), (Fraction(-5, 2), 2, True), (-3, 0, False), (9, 8, True)]
)
def test_a_statement_about_a_few_integers_is_decided_at_each(low, high, holds):
    j = Var("j", INT)
    assert decide(for_all(i, j, if_then(between(low, i, high), between(0, j, 1), i**2 + j < 9))) is holds


def test_a_search_does_the_same_work_when_its_integrals_are_cached():
    claim = v.interval_integral(0, a, Lambda(x, 1 / (1 + exp(x)))) <= a
    runs = []
    for _ in range(2):
        start = meter.spent
        runs.append((search(claim, [a > 0], effort=0.1).tested, meter.spent - start))
    assert runs[0] == runs[1] and runs[0][0]


def test_two_cached_integrals_of_nearly_equal_numbers_are_not_certified_equal():
    one, other = (v.interval_integral(0, 1, Lambda(x, 1 / (c + exp(x)))) for c in (ops.PI, ops.PI + exp(-(10**5))))
    assert decide(one.eq(other)) is not True


def test_two_propositions_are_equal_where_they_agree():
    assert search((x < y).eq(x < 2 * y), []).witness
    for same in (x + 1 < y + 1, log(x) < log(y)):
        found = search((x < y).eq(same), [])
        assert found.tested and not found.witness
