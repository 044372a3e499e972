"""The standard definitions in which statements are made, and builders for connectives."""

from functools import reduce
from typing import Any

from pbsym.terms import notation
from pbsym.terms import operators as ops
from pbsym.terms.core import Lambda, Term, Var, as_term
from pbsym.terms.definition import Definition
from pbsym.terms.types import EXT, INT, PROP, REAL, Dist, Fn, Matrix, Measure, Pair, Seq, Size, Space


def for_all(*parts: Any) -> Term:
    """The universal statement `for_all(x, y, body)`."""
    return reduce(lambda body, var: ops.forall(Lambda(var, body)), reversed(parts[:-1]), as_term(parts[-1]))


def there_is(*parts: Any) -> Term:
    return reduce(lambda body, var: ops.exists(Lambda(var, body)), reversed(parts[:-1]), as_term(parts[-1]))


def all_of(*claims: Term) -> Term:
    return reduce(lambda rest, claim: ops.and_(claim, rest), reversed(claims)) if claims else ops.TRUE


def if_then(*claims: Term) -> Term:
    """The implication a ⇒ (b ⇒ c), from `if_then(a, b, c)`."""
    return reduce(lambda rest, claim: ops.implies(claim, rest), reversed(claims))


def between(low: Any, middle: Any, high: Any) -> Term:
    return ops.le(low, middle) & ops.le(middle, high)


def dimension(size: Size | int | str) -> Term:
    """A size, as a number."""
    return ops.rows(ops.identity(size))


def image(measure: Term, variable: Term) -> Term:
    """The law of a variable with values in any space."""
    return ops.pushforward(ops.arbitrary(Dist(variable.type.parts[-1])), measure, variable)


_T = Space("T")
mu, Q, P = (Var(name, Measure(_T)) for name in ("mu", "Q", "P"))
f, g, phi = Var("f", Fn(_T, EXT)), Var("g", Fn(_T, EXT)), Var("phi", Fn(REAL, EXT))
A, B, inside = Var("A", Fn(_T, PROP)), Var("B", Fn(_T, PROP)), Var("I", Fn(REAL, PROP))
w, claim = Var("w", _T), Var("claim", PROP)
a, b, p, q = (Var(name, EXT) for name in "abpq")
c, s, x, y, i, j = Var("c"), Var("s"), Var("x"), Var("y"), Var("i", INT), Var("j", INT)
E = ops.integral

indicator = Definition("indicator", [claim], ops.ite(claim, 1, 0))
xlog = Definition("xlog", [a, b], ops.ite(a.eq(0), 0, a * ops.log(b)))  # a log b, with 0 log 0 = 0
log_base = Definition("log_base", [b, a], ops.log(a) / ops.log(b))
tan = Definition("tan", [a], ops.sin(a) / ops.cos(a))
sinh = Definition("sinh", [x], (ops.exp(x) - ops.exp(-x)) / 2)
cosh = Definition("cosh", [x], (ops.exp(x) + ops.exp(-x)) / 2)
tanh = Definition("tanh", [a], sinh(a) / cosh(a))

integral_over = Definition("integral_over", [mu, A, f], E(mu, Lambda(w, ops.ite(A(w), f(w), 0))))
_forward, _backward = (integral_over(ops.lebesgue(), Lambda(x, (u < x) & (x < v)), phi) for u, v in ((a, b), (b, a)))
# Undefined if an end is: then neither order holds.
interval_integral = Definition(
    "interval_integral", [a, b, phi], ops.ite(~(a <= b), ops.ite(b < a, -_backward, ops.div(0, 0)), _forward)
)
probability = Definition("probability", [P, A], E(P, Lambda(w, indicator(A(w)))))
variance = Definition("variance", [P, f], E(P, Lambda(w, (f(w) - E(P, f)) ** 2)))
covariance = Definition("covariance", [P, f, g], E(P, Lambda(w, (f(w) - E(P, f)) * (g(w) - E(P, g)))))
_of_two, _both = Var("f", Fn(_T, Space("U"), EXT)), Var("p", Pair(_T, Space("U")))
jointly_measurable = Definition(
    "jointly_measurable", [_of_two], ops.measurable(Lambda(_both, _of_two(ops.first(_both), ops.second(_both))))
)
bounded = Definition("bounded", [f], there_is(c, for_all(w, abs(f(w)) <= c)))
essentially_bounded = Definition(
    "essentially_bounded", [mu, f], there_is(c, ops.almost_everywhere(mu, Lambda(w, abs(f(w)) <= c)))
)
# An event such as "for every posterior ..." need not be measurable: it must contain one that is.
with_probability = Definition(
    "with_probability",
    [P, p, A],
    there_is(B, all_of(ops.measurable(B), probability(P, B) >= p, for_all(w, if_then(B(w), A(w))))),
)
# The history S₁, ..., Sₙ of a sequence: its other items are replaced by fixed ones.
_S, _n, _blank = Var("S", Seq(_T)), Var("n", INT), ops.arbitrary(Seq(_T))
prefix = Definition(
    "prefix", [_S, _n], ops.sequence(_blank, Lambda(i, ops.ite(between(1, i, _n), _S[i], _blank[i]))), "<S>_{1:<n>}"
)

_log_density = Lambda(w, ops.log(ops.density(Q, P, w)))
KL = Definition("KL", [Q, P], ops.ite(ops.absolutely_continuous(Q, P), E(Q, _log_density), ops.INFINITY))
# Of two Bernoulli distributions, for q and p in [0, 1].
binary_kl = Definition(
    "kl",
    [q, p],
    ops.ite((p.eq(0) & (q > 0)) | (p.eq(1) & (q < 1)), ops.INFINITY, xlog(q, q / p) + xlog(1 - q, (1 - q) / (1 - p))),
)

# `I` is an interval, on which φ is finite and lies under its chords.
_mix = s * x + (1 - s) * y
_under_chord = all_of(inside(_mix), ops.finite(phi(x)), phi(_mix) <= s * phi(x) + (1 - s) * phi(y))
convex = Definition(
    "convex", [inside, phi], for_all(x, y, s, if_then(inside(x), inside(y), between(0, s, 1), _under_chord))
)
concave = Definition("concave", [inside, phi], convex(inside, Lambda(x, -phi(x))))

M, N = Var("M", Matrix("r", "c")), Var("N", Matrix("r", "c"))
square, v = Var("M", Matrix("r", "r")), Var("v", Matrix("r"))
random_matrix, field = Var("X", Fn(_T, Matrix("r", "c"))), Var("f", Fn(Matrix("r", "c"), EXT))
matrix_sub = notation.matrix_sub
dot = Definition("dot", [M, N], ops.trace(ops.matrix_mul(ops.transpose(M), N)))
norm = Definition("norm", [M], ops.sqrt(dot(M, M)))  # Euclidean, or Frobenius
diagonal = Definition(
    "diagonal", [v], ops.tabulate(ops.identity("r"), Lambda(i, Lambda(j, ops.ite(i.eq(j), ops.entry(v, i, 1), 0))))
)
symmetric = Definition("symmetric", [square], ops.transpose(square).eq(square))
_form = dot(v, ops.matrix_mul(square, v))
positive_definite = Definition(
    "positive_definite", [square], symmetric(square) & for_all(v, if_then(v.ne(ops.zeros("r")), _form > 0))
)
positive_semidefinite = Definition("positive_semidefinite", [square], symmetric(square) & for_all(v, _form >= 0))
_shape = ops.zeros("r", "c")
matrix_mean = Definition(
    "matrix_mean",
    [P, random_matrix],
    ops.tabulate(_shape, Lambda(i, Lambda(j, E(P, Lambda(w, ops.entry(random_matrix(w), i, j)))))),
)
_unit = ops.tabulate(_shape, lambda k: lambda m: indicator(k.eq(i) & m.eq(j)))
_partial = ops.derivative(Lambda(s, field(ops.matrix_add(M, ops.scale(s, _unit)))), 0)
gradient = Definition("gradient", [field, M], ops.tabulate(_shape, Lambda(i, Lambda(j, _partial))))
