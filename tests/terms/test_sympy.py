"""SymPy on our formulas, against the same formulas typed in plain SymPy."""

import math
import pickle
from types import SimpleNamespace

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from pbsym import INT, NAT, REAL, Dist, Fn, InputError, Lambda, TermError, Var, for_all, kernel, kl, ops, statement
from pbsym.numerics import enclose
from pbsym.terms import as_term

SYMBOLS = {
    "ours": Var,
    "plain": sympy.Symbol,
    "real": lambda name: sympy.Symbol(name, real=True),
    "positive": lambda name: sympy.Symbol(name, positive=True),
}
kinds = pytest.mark.parametrize("kind", SYMBOLS)
OURS = SimpleNamespace(exp=ops.exp, log=ops.log, sqrt=ops.sqrt, number=as_term)
PLAIN = SimpleNamespace(exp=sympy.exp, log=sympy.log, sqrt=sympy.sqrt, number=sympy.S)
PARTS = [
    lambda m, u, v: u**2, lambda m, u, v: u * v, lambda m, u, v: v / u, lambda m, u, v: m.log(u),
    lambda m, u, v: m.exp(-u * v), lambda m, u, v: m.sqrt(u), lambda m, u, v: u / u, lambda m, u, v: 1 / (1 + u),
]  # fmt: skip
CALLS = {
    "diff": lambda f, u, v: sympy.diff(f, u),
    "diff of a function": lambda f, u, v: sympy.diff(sympy.exp(f), u),
    "diff after doit": lambda f, u, v: f.doit().diff(u, v),
    "integrate": lambda f, u, v: sympy.integrate(f, u),
    "solve": lambda f, u, v: sympy.Add(*sympy.solve(f.subs(v, 1) * v - 1, v)),
    "limit": lambda f, u, v: sympy.limit(f, u, 1),
    "series": lambda f, u, v: sympy.series(f, u, 1, 2).removeO(),
    "simplify": lambda f, u, v: sympy.simplify(f),
    "subs": lambda f, u, v: f.subs(u, 3).doit(),
    "subs after doit": lambda f, u, v: f.doit().subs(u, 3),
    "evalf": lambda f, u, v: f.evalf(subs={u: 2, v: 5}),
    "lambdify": lambda f, u, v: sympy.lambdify((u, v), f)(2.0, 5.0),
    "pickle": lambda f, u, v: pickle.loads(pickle.dumps(f)).doit(),
}


def value(expression):
    expression = sympy.sympify(expression)
    return complex(expression.subs({s: {"u": 1.3, "v": 0.7}[s.name] for s in expression.free_symbols}))


@pytest.mark.parametrize("call", CALLS)
@settings(max_examples=6)
@given(
    st.lists(st.tuples(st.integers(1, 4), st.sampled_from(PARTS)), min_size=1, max_size=2), st.sampled_from([*SYMBOLS])
)
def test_each_function_agrees_with_plain_sympy(call, parts, kind):
    def typed(module, *variables):
        return sum((module.number(weight) * part(module, *variables) for weight, part in parts), module.number(0))

    u, v = map(SYMBOLS[kind], "uv")
    plain = [sympy.Symbol(symbol.name) if kind == "ours" else symbol for symbol in (u, v)]
    found, expected = CALLS[call](typed(OURS, Var("u"), Var("v")), u, v), CALLS[call](typed(PLAIN, *plain), *plain)
    assert value(found) == pytest.approx(value(expected))


@kinds
def test_a_divergence(kind):
    f, m, s = kl("Normal(m, s)", "Normal(0, 1)").formula, SYMBOLS[kind]("m"), SYMBOLS[kind]("s")
    assert max(sympy.solve(sympy.diff(f, s), s)) == 1
    assert sympy.solve([f.diff(m), s - 2], [m, s], dict=True) == ([] if kind == "positive" else [{m: 0, s: 2}])
    assert sympy.simplify(f - ((s**2 + m**2 - 1) / 2 - sympy.log(s))) == 0
    assert sympy.limit(f, s, 0) is sympy.oo
    assert f.doit().series(s, 1, 3).removeO().subs({m: 0, s: 3}) == 4
    assert float(f.subs({m: 1, s: 0.5})) == pytest.approx(0.125 + math.log(2))
    xs, ys = sympy.plot(f.subs(m, 0), (s, 1, 2), n=3, show=False)[0].get_points()
    assert list(ys) == pytest.approx([(x * x - 1) / 2 - math.log(x) for x in xs])


def test_a_bound_in_named_parts():
    lam, risk, divergence, n, delta = sympy.symbols("lam risk kl n delta", positive=True)
    assert statement("linear").expression == risk + (divergence + sympy.log(1 / delta)) / (lam * n) + lam / 8
    with pytest.raises(InputError, match="no closed form"):
        _ = statement("seeger").expression


def test_special_functions_are_sympys_own():
    assert float(kl("Exponential(1)", "Gamma(2, 1)").formula) == pytest.approx(0.5772156649015329)
    found = kl("Gamma(2, 3)", "LogNormal(0, 1)")
    assert float(found.formula) == pytest.approx(float(found.certify().value))


def test_dummies_stay_apart():
    one, other = sympy.Dummy("x"), sympy.Dummy("x")
    difference = as_term(one - other)
    assert len(difference.variables) == 2 and difference.doit() == one - other


@pytest.mark.parametrize(("ours", "theirs"), [(ops.summation, sympy.Sum), (ops.product, sympy.Product)])
@pytest.mark.parametrize("high", [2, 4, 5, 7])
def test_a_range_keeps_its_value_in_both_directions(ours, theirs, high):
    i, end, k, last = Var("i", INT), Var("last", INT), sympy.Symbol("k"), sympy.Symbol("last")
    for top in (high, end):
        term = ours(5, top, Lambda(i, i))
        assert term.doit().subs(last, high).doit() == enclose(term, {end: high}).exact
    for top in (high, last):
        expression = theirs(k, (k, 5, top))
        term = as_term(expression)
        assert enclose(term, dict.fromkeys(term.variables, high)).exact == expression.subs(last, high).doit()


def test_what_sympy_lacks_depends_on_all_its_variables_and_comes_back():
    count, P, h = Var("count", NAT), Var("P", Dist(REAL)), Var("h", Fn(REAL, REAL))
    mean = ops.integral(P, lambda w: count * h(w))
    assert sympy.diff(mean, count) != 0
    assert as_term(sympy.sqrt(mean)) is ops.sqrt(mean) and as_term(sympy.sqrt(count)) is ops.sqrt(count)
    assert pickle.loads(pickle.dumps(mean.doit())) == mean.doit()


def test_two_variables_of_one_name():
    real, whole = Var("y"), Var("y", NAT)
    assert repr(kernel.assume(real < whole)) == "y < y' ⊢ y < y'"
    assert "y < y'" in kernel.assume(real < whole)._repr_markdown_()
    assert str(for_all(whole, real < whole)) == "for all y': y < y'"
    assert real != whole and len({real, whole}) == 2
    with pytest.raises(TermError, match="rename one"):
        (real - whole).doit()
