from fractions import Fraction

import pytest
import sympy

from pbsym.errors import TermError
from pbsym.terms import (
    EXT,
    INT,
    NAT,
    PROP,
    REAL,
    App,
    Const,
    Definition,
    Dist,
    Fn,
    Lambda,
    Matrix,
    Measure,
    Num,
    Op,
    Pair,
    Seq,
    Size,
    Space,
    Term,
    Var,
    as_term,
    compatible,
    for_all,
    is_subtype,
    ops,
    substitute,
    unfolded,
)  # fmt: skip
from pbsym.terms.membership import membership
from pbsym.terms.types import Function, Number, Type
from pbsym.terms.vocabulary import KL, dimension, dot, positive_definite

W = Space("W")
x, y, a, n, i = Var("x"), Var("y"), Var("a", EXT), Var("n", NAT), Var("i", INT)
P, w, f = Var("P", Dist(W)), Var("w", W), Var("f", Fn(INT, REAL))


def test_terms_stay_as_written():
    assert str(x / x) == "x/x"
    assert str(as_term(5) / 100) == "5/100"
    assert str(Num("0.10")) == "0.10"
    assert (x <= x).type is PROP
    assert (x / x).doit() == 1
    assert isinstance(x + 1, sympy.Expr)


def test_ordinary_sympy_is_accepted():
    u = sympy.Symbol("x")
    assert as_term(sympy.exp(u) / 2).doit() == sympy.exp(u) / 2
    with pytest.raises(TermError, match="hidden hypothesis"):
        as_term(sympy.Symbol("x", positive=True))


def test_substitution_does_not_capture():
    total = ops.summation(1, n, Lambda(i, x * f(i))).subs(x, i)
    assert i in total.variables
    assert total.key != ops.summation(1, n, Lambda(i, i * f(i))).key


def test_a_bound_variable_is_not_substituted():
    assert substitute(for_all(x, x < y), {x: as_term(1)}) is for_all(x, x < y)
    assert substitute(for_all(x, x < y), {x: y, y: x}).key == for_all(y, y < x).key


def test_spaces_that_become_one_do_not_capture():
    other = Var("w", Space("U"))
    merged = substitute(Lambda(w, ops.pair(w, other)), {}, {Space("U"): W})
    assert merged.variables == (w,)
    assert merged.body.args[0] is not merged.body.args[1]


def test_a_python_function_does_not_capture():
    assert ops.forall(Lambda(y, ops.summation(1, n, lambda i: x * f(i)) > y)).variables == (n, x, f)
    outer = i
    assert outer in ops.summation(1, n, lambda i: outer * i).variables


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        (for_all(x, x < 1), for_all(y, y < 1), True),
        (x >= y, y <= x, True),
        (x > y, y < x, True),
        (x.ne(y), ~x.eq(y), True),
        (Num("0.50"), Num("0.5"), True),
        (x >= y, y < x, False),
        (x > y, x < y, False),
        (x.ne(y), x.eq(y), False),
        (for_all(x, x < 1), for_all(n, n < 1), False),
        (for_all(x, y, x < y), for_all(y, x, x < y), False),
        (for_all(x, x, x < 1), for_all(x, y, x < 1), False),
        (for_all(x, x < y), for_all(y, y < y), False),
        (Var("x", NAT), x, False),
        (Const("x", REAL), x, False),
    ],
)
def test_keys(one, other, same):
    assert (one.key == other.key) == same


@pytest.mark.parametrize(
    ("term", "kind"),
    [
        (n + 1, NAT), (n - 1, INT), (-n, INT), (x * n, REAL), (x / 2, REAL), (x / 0, EXT), (x / y, EXT), (a / 2, EXT),
        (x**n, REAL), (x**i, EXT), (ops.log(x), EXT), (ops.exp(x), REAL), (ops.exp(a), EXT), (f(i), REAL), (f(x), EXT),
        (Num("0.5"), REAL), (Num("2.0"), NAT), (ops.ite(x < y, n, x), REAL), (ops.ite(x < y, a, x), EXT),
        (ops.iid(P, n), Dist(Seq(W))), (ops.iid(P, i), Measure(Seq(W))),
        (ops.ite(x < y, ops.pair(n, x), ops.pair(x, n)), Pair(REAL, REAL)),
    ],
)  # fmt: skip
def test_a_type_promises_no_more_than_is_true(term, kind):
    assert term.type is kind


def test_subtypes():
    assert is_subtype(Fn(REAL, NAT), Fn(INT, REAL))
    assert not is_subtype(Fn(INT, REAL), Fn(REAL, REAL))
    assert not is_subtype(Fn(INT, EXT), Fn(INT, REAL))
    assert not is_subtype(Measure(W), Dist(W))
    assert not is_subtype(Dist(NAT), Dist(REAL))
    assert not is_subtype(Pair(NAT, REAL), Pair(NAT, NAT))
    assert not is_subtype(Pair(REAL, NAT), Pair(NAT, NAT))
    assert not compatible(Seq(NAT), Seq(REAL))


def test_membership():
    mu, g = Var("mu", Measure(W)), Var("g", Fn(INT, EXT))
    both = ops.pair(a, x)
    assert membership(n, REAL) == []
    assert membership(a, REAL) == [ops.finite(a)]
    assert membership(x, NAT) == [ops.is_integer(x), x >= 0]
    assert membership(mu, Dist(W)) == [ops.is_probability(mu)]
    assert membership(both, Pair(REAL, INT)) == [ops.finite(ops.first(both)), ops.is_integer(ops.second(both))]
    assert [claim.key for claim in membership(g, f.type)] == [for_all(i, ops.finite(g(i))).key]


def _subclass(base):
    return type("Forged", (base,), {"__module__": __name__})


_DEFINED = Definition("double", [x], 2 * x)
ILL_FORMED = {
    "a float": lambda: x + 0.1,
    "a condition": lambda: bool(x < 1),
    "a sum with a point": lambda: x + w,
    "an equation between kinds": lambda: x.eq(w),
    "cases of two kinds": lambda: ops.ite(x < y, x, w),
    "a number as a case": lambda: ops.ite(x, x, y),
    "calling a number": lambda: x(1),
    "a wrong argument of a lambda": lambda: Lambda(w, x)(1),
    "a function into a space, off its domain": lambda: Var("g", Fn(NAT, W))(x),
    "too few arguments": lambda: ops.add(x),
    "matrices that do not fit": lambda: Var("A", Matrix(2, 3)) * Var("B", Matrix(2, 3)),
    "a size for a space": lambda: Var("x", Size(2)),
    "no type": lambda: Var("x", "real"),
    "a size of zero": lambda: Matrix(0),
    "a size as a domain": lambda: Function(Size(1), REAL),
    "a space as a size": lambda: type(Matrix(1))(W, W),
    "a level that is no integer": lambda: Number("2"),
    "no name": lambda: Var(""),
    "a constant without a name": lambda: Const(1, REAL),
    "a negative numeral": lambda: Num("-1"),
    "a fraction as a numeral": lambda: Num(Fraction(2)),
    "a huge numeral": lambda: Num("9" * 5000),
    "binding a number": lambda: Lambda(Num(1), x),
    "an operator of one's own": lambda: App(Op("add", (EXT, EXT, NAT)), x, y),
    "a bare term": Term,
    "a new kind of term": lambda: _subclass(Term),
    "a new kind of type": lambda: _subclass(Type)(),
    "a new kind of definition": lambda: _subclass(Definition)("d", [x], x),
    "changing a term": lambda: setattr(x, "type", NAT),
    "deleting from a term": lambda: delattr(x, "type"),
    "changing an operator": lambda: setattr(ops.add, "name", "mul"),
    "deleting from an operator": lambda: delattr(ops.add, "name"),
    "declaring an operator again": lambda: ops.add.__init__("add", (EXT, EXT, NAT)),
    "defining again": lambda: _DEFINED.__init__("double", [x], x),
    "a loose variable in a definition": lambda: Definition("d", [x], x + y),
    "a repeated parameter": lambda: Definition("d", [x, x], x),
    "a parameter that is no variable": lambda: Definition("d", [x, Num(1)], x),
    "a loose space in a definition": lambda: Definition("d", [], for_all(w, Var("v", W), w.eq(Var("v", W)))),
    "a space fixed only by a point": lambda: Definition("d", [w], for_all(Var("v", W), w.eq(Var("v", W)))),
    "unfolding a primitive": lambda: unfolded(x + y),
    "substituting for a compound": lambda: (x + y).subs(x + y, 1),
}


@pytest.mark.parametrize("attempt", ILL_FORMED.values(), ids=ILL_FORMED)
def test_ill_formed_terms_are_refused(attempt):
    with pytest.raises(TermError):
        attempt()


def test_a_definition_unfolds_without_capture():
    below_all = Definition("below_all", [x], for_all(y, x <= y))
    assert unfolded(below_all(y)).key == for_all(x, y <= x).key


def test_the_gaussian_divergence_in_dimension_d_is_well_typed():
    space = Matrix("d")
    Q, prior, m, S = Var("Q", Dist(space)), Var("P", Dist(space)), Var("m", space), Var("Sigma", Matrix("d", "d"))
    claim = KL(Q, prior).eq((dot(m, m) + ops.trace(S) - dimension("d") - ops.log(ops.det(S))) / 2)
    assert ops.implies(positive_definite(S), claim).type is PROP
    with pytest.raises(TermError):
        ops.trace(m)


def test_a_function_inside_a_pair_does_not_move_the_range_of_a_binder():
    both, holds = Var("p", Pair(Fn(W, REAL), REAL)), Var("A", Fn(W, PROP))
    always = Definition("always", [both, holds], for_all(w, holds(w)))
    narrow, wide = (Var("p", Pair(Fn(domain, REAL), REAL)) for domain in (NAT, REAL))
    claim = always(narrow, Lambda(n, n >= 0))
    assert unfolded(claim.subs(narrow, wide)).key == unfolded(claim).key == for_all(n, n >= 0).key


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: x(1), "not a function"),
        (lambda: ops.ite(x < y, x, w), "no common type"),
        (lambda: membership(x, W), "is no W"),
    ],
)
def test_a_type_error_names_its_cause(attempt, cause):
    with pytest.raises(TermError, match=cause):
        attempt()
