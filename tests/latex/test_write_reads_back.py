"""What the writer prints, the reader takes to mean the same."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbsym import maximum
from pbsym.latex.read import Scope, read_term
from pbsym.latex.write import latex
from pbsym.latex.write.names import symbol
from pbsym.terms import INT, NAT, REAL, App, Dist, Fn, Lambda, Matrix, Num, Space, Term, Var, ops
from pbsym.terms import vocabulary as v

W = Space("W")
a, b, lam, delta, n = Var("a"), Var("b"), Var(r"\lambda"), Var(r"\delta"), Var("n", NAT)
P, Q, h, f = Var("P", Dist(W)), Var("Q", Dist(W)), Var("h", Fn(W, REAL)), Var("f", Fn(REAL, REAL))
A, u = Var("A", Matrix("d", "d")), Var("u", Matrix("d"))
E, g, c = ops.integral, Var("g", h.type), Var("c", Fn(INT, REAL))
SCOPE = Scope()
for var in (a, b, lam, delta, n, P, Q, h, g, c, f, A, u):
    SCOPE = SCOPE.let(symbol(var.name), var)


def signs_outward(term: Term) -> Term:
    """−ab is written for both (−a)b and −(ab), and likewise −a/b. The reader takes ||a|| for the norm, |a|."""
    if isinstance(term, Lambda):
        return Lambda(term.var, signs_outward(term.body))
    if not isinstance(term, App):
        return term
    first, *rest = map(signs_outward, term.args)
    if term.op in (ops.mul, ops.div) and first.op is ops.neg:
        return -signs_outward(term.op(first.args[0], *rest))
    if term.op is first.op is ops.absolute:
        return first
    return term.op(first, *rest)


def reads_back(term: Term, inline: bool) -> None:
    written = latex(term, inline)
    assert signs_outward(read_term(written, SCOPE)).key == signs_outward(term).key, written


def compound(parts):
    unary = st.sampled_from([ops.neg, ops.log, ops.exp, ops.sqrt, ops.absolute, ops.sin, ops.floor, f])
    binary = st.sampled_from([ops.add, ops.sub, ops.mul, ops.mul, ops.div, ops.div, ops.power, ops.minimum])
    return st.builds(lambda op, x: op(x), unary, parts) | st.builds(lambda op, x, y: op(x, y), binary, parts, parts)


@settings(max_examples=400)
@given(
    st.recursive(st.sampled_from([a, b, lam, n, Num(2), Num(10), Num("0.50")]), compound, max_leaves=8), st.booleans()
)
def test_arithmetic(term, inline):
    reads_back(term, inline)


@pytest.mark.parametrize("inline", [False, True])
@pytest.mark.parametrize(
    "term",
    [
        E(Q, h) <= v.KL(Q, P) + ops.log(E(P, lambda w: ops.exp(h(w)))),
        E(Q, lambda w: h(w) - ops.log(ops.density(Q, P, w))),
        E(P, lambda w: ops.exp(lam * (h(w) - E(P, h)))),
        E(P, h) ** 2,
        E(P, h) * E(Q, h),
        v.integral_over(P, lambda w: h(w) > 0, lambda w: ops.exp(h(w))),
        v.probability(P, lambda w: h(w) >= a),
        v.variance(P, h),
        E(P, lambda w: ops.conditional(P, h, g, g(w)) ** 2),
        E(P, lambda w: g(w) * ops.conditional(P, lambda x: v.indicator(h(x) > a), g, g(w))),
        v.KL(ops.product_measure(Q, Q), ops.product_measure(P, P)),
        maximum(Var("i", INT), 1, n, c(Var("i", INT))),
        ops.exp(1) - a,
        v.binary_kl(a, b) <= ops.log(2 * ops.sqrt(n) / delta) / n,
        ops.summation(1, n, Lambda(Var("i", INT), f(Var("i", INT)))) + a,
        ops.product(1, n, lambda i: a + i) * b,
        ops.binomial(n, 2) * ops.factorial(n),
        v.interval_integral(0, 1, lambda x: f(x) + x),
        ops.derivative(f, a),
        ops.derivative(lambda x: x * f(x), a),
        v.indicator(a < b),
        v.log_base(2, n),
        ops.trace(ops.inverse(A) @ A) - ops.log(ops.det(A)) + v.norm(u) ** 2,
        ops.absolutely_continuous(Q, P),
        v.between(0, a, 1),
    ],
    ids=str,
)
def test_operators(term, inline):
    reads_back(term, inline)


def test_cases():
    reads_back(ops.ite(a > 0, a, ops.ite(a < -1, b, 0)), inline=False)
