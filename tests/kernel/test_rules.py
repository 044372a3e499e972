"""Each rule: what it concludes, what it keeps of its premises, and each thing that it refuses."""

import copy
import pickle

import pytest
import sympy

from pbsym import kernel as k
from pbsym.errors import Refusal, TermError
from pbsym.kernel import Theorem, assume
from pbsym.terms import EXT, INT, NAT, PROP, REAL, Definition, Dist, Fn, Lambda, Matrix, Size, Space, Var, for_all, ops

W = Space("W")
p, q, r = (Var(name, PROP) for name in "pqr")
x, y, z, a, n, i = Var("x"), Var("y"), Var("z"), Var("a", EXT), Var("n", NAT), Var("i", INT)
w, P, h, g = Var("w", W), Var("P", Dist(W)), Var("h", Fn(W, REAL)), Var("g", Fn(W, REAL))
A, B = Var("A", Matrix("d", "d")), Var("B", Matrix("d", "d"))
same_functions = for_all(w, h(w).eq(g(w)))
mean = ops.integral(P, h)
at_minus_one = Definition("at_minus_one", [Var("f", Fn(NAT, EXT))], Var("f", Fn(NAT, EXT))(-1))

ACCEPTED = {
    "assume": (lambda: assume(p), p, {p}),
    "discharge": (lambda: k.discharge(p, k.conjoin(assume(p), assume(q))), ops.implies(p, p & q), {q}),
    "conjoin": (lambda: k.conjoin(assume(p), assume(q)), p & q, {p, q}),
    "modus ponens": (lambda: k.modus_ponens(assume(ops.implies(p, q)), assume(p)), q, {ops.implies(p, q), p}),
    "first conjunct": (lambda: k.conjuncts(assume(p & q))[0], p, {p & q}),
    "second conjunct": (lambda: k.conjuncts(assume(p & q))[1], q, {p & q}),
    "generalise": (lambda: k.generalise(x, assume(y > 0)), for_all(x, y > 0), {y > 0}),
    "specialise": (lambda: k.specialise(assume(for_all(x, x < y)), n), n < y, {for_all(x, x < y)}),
    "specialise, guarded": (lambda: k.specialise(assume(for_all(x, x < y)), a), a < y,
        {for_all(x, x < y), ops.finite(a)}),
    "instantiate": (lambda: k.instantiate(assume(x < y), {x: y, y: x}), y < x, {y < x}),
    "instantiate, guarded": (lambda: k.instantiate(k.arithmetic(n >= 0), {n: i}), i >= 0, {i >= 0}),
    "instantiate a space": (
        lambda: k.instantiate(k.reflexivity(w), {w: a}, {W: REAL}), a.eq(a), {ops.finite(a)}),
    "reflexivity": (lambda: k.reflexivity(x >= y, y <= x), (x >= y).eq(y <= x), set()),
    "symmetry": (lambda: k.symmetry(assume(x.eq(y))), y.eq(x), {x.eq(y)}),
    "transitivity": (lambda: k.transitivity(assume(x.eq(y)), assume(y.eq(z))), x.eq(z), {x.eq(y), y.eq(z)}),
    "transport": (lambda: k.transport(assume(p.eq(q)), assume(p)), q, {p.eq(q), p}),
    "replace": (lambda: k.replace(ops.exp(z), {z: assume(x.eq(y))}), ops.exp(x).eq(ops.exp(y)), {x.eq(y)}),
    "replace under": (lambda: k.replace_under(mean, 1, assume(same_functions)),
                      mean.eq(ops.integral(P, Lambda(w, g(w)))), {same_functions}),
    "unfold": (lambda: k.unfold(at_minus_one(Lambda(n, n))), at_minus_one(Lambda(n, n)).eq(-1), set()),
    "algebra": (lambda: k.algebra((x + y) ** 2, x**2 + 2 * x * y + y * y), ((x + y) ** 2).eq(x**2 + 2 * x * y + y * y),
        set()),
    "cancelling": (lambda: k.algebra(x / x, 1), (x / x).eq(1), {x.ne(0)}),
    "a negative power": (lambda: k.algebra(x * x**-1, 1), (x * x**-1).eq(1), {x.ne(0)}),
    "zero times a quotient": (lambda: k.algebra(0 * (1 / x), 0), (0 * (1 / x)).eq(0), {x.ne(0)}),
    "an atom that may be infinite": (lambda: k.algebra(a - a, 0), (a - a).eq(0), {ops.finite(a)}),
    "arithmetic": (lambda: k.arithmetic(x * y > 0, assume(x > 0), assume(y > 0)), x * y > 0, {x > 0, y > 0}),
    "numeric": (lambda: k.numeric(ops.log(4) < "1.3863"), ops.log(4) < "1.3863", set()),
}  # fmt: skip


@pytest.mark.parametrize(("make", "conclusion", "hypotheses"), ACCEPTED.values(), ids=ACCEPTED)
def test_a_rule_gives(make, conclusion, hypotheses):
    theorem = make()
    assert theorem.conclusion is conclusion
    assert set(theorem.hypotheses) == hypotheses


FORM = "a premise of the form "
REFUSED = {
    "an unknown axiom": (lambda: k.axiom("everything"), "a known name"),
    "assuming a number": (lambda: assume(x), "a proposition"),
    "discharging a number": (lambda: k.discharge(x, assume(p)), "a proposition"),
    "modus ponens on a disjunction": (lambda: k.modus_ponens(assume(p | q), assume(p)), FORM + "implies"),
    "affirming the consequent": (lambda: k.modus_ponens(assume(ops.implies(p, q)), assume(q)), "the same antecedent"),
    "splitting a disjunction": (lambda: k.conjuncts(assume(p | q)), FORM + "and"),
    "generalising a constrained variable": (lambda: k.generalise(x, assume(x > 0)), "an arbitrary variable"),
    "specialising existence": (lambda: k.specialise(assume(ops.exists(Lambda(x, x > 0))), y), FORM + "forall"),
    "specialising to another kind": (lambda: k.specialise(assume(for_all(x, p)), w), "a value of the variable's type"),
    "instantiating with another kind": (lambda: k.instantiate(assume(p), {x: w}), "a value of the variable's type"),
    "instantiating a compound": (lambda: k.instantiate(assume(x + y > 0), {x + y: x}), "a variable"),
    "narrowing the reals": (lambda: k.instantiate(assume(p), {}, {REAL: NAT}),
        "a space for a space, a size for a size"),
    "changing a fixed size": (lambda: k.instantiate(assume(p), {}, {Size(2): Size(3)}),
        "a space for a space, a size for a size"),
    "a size for a space": (lambda: k.instantiate(assume(p), {}, {W: Size(3)}),
        "a space for a space, a size for a size"),
    "no type for a space": (lambda: k.instantiate(assume(p), {}, {W: "real"}),
        "a space for a space, a size for a size"),
    "reflexivity of two terms": (lambda: k.reflexivity(x, y), "the same term"),
    "symmetry of an order": (lambda: k.symmetry(assume(x < y)), FORM + "eq"),
    "transitivity after an order": (lambda: k.transitivity(assume(x < y), assume(y.eq(z))), FORM + "eq"),
    "transitivity before an order": (lambda: k.transitivity(assume(x.eq(y)), assume(y < z)), FORM + "eq"),
    "transitivity over a gap": (lambda: k.transitivity(assume(x.eq(y)), assume(z.eq(x))), "the same middle term"),
    "transport along a disjunction": (lambda: k.transport(assume(p | q), assume(p)), FORM + "eq"),
    "transport of another claim": (lambda: k.transport(assume(p.eq(q)), assume(r)), "the same proposition"),
    "replacing by an order": (lambda: k.replace(z, {z: assume(x < y)}), FORM + "eq"),
    "replacing another kind": (lambda: k.replace(w, {w: assume(x.eq(y))}), "a variable of that type"),
    "replacing a compound": (lambda: k.replace(z + 1, {z + 1: assume(x.eq(y))}), "a variable of that type"),
    "rewriting under a definition": (
        lambda: k.replace_under(at_minus_one(Lambda(n, n)), 0, assume(for_all(n, n.eq(abs(n))))), "a primitive binder"),
    "rewriting where nothing is bound": (lambda: k.replace_under(mean, 0, assume(same_functions)),
        "a primitive binder"),
    "rewriting at no place": (lambda: k.replace_under(mean, -1, assume(same_functions)), "a primitive binder"),
    "rewriting in a bare function": (
        lambda: k.replace_under(Lambda(w, h(w)), 1, assume(same_functions)), "a primitive binder"),
    "rewriting by one point": (lambda: k.replace_under(mean, 1, assume(h(w).eq(g(w)))), FORM + "forall"),
    "rewriting by an order": (lambda: k.replace_under(mean, 1, assume(for_all(w, h(w) <= g(w)))), "an equation"),
    "rewriting another function": (
        lambda: k.replace_under(ops.integral(P, g), 1, assume(same_functions)), "the same function"),
    "rewriting reals by a fact on naturals": (
        lambda: k.replace_under(for_all(x, x >= 0), 0, assume(for_all(n, (n >= 0).eq(ops.TRUE)))), "the same function"),
    "no identity": (lambda: k.algebra((x + y) ** 2, x**2 + y**2), "an identity"),
    "AB = BA": (lambda: k.algebra(A * B, B * A), "numbers"),
    "AB = BA by arithmetic": (lambda: k.arithmetic((A * B).eq(B * A)), "a consequence of the facts"),
    "dividing by zero": (lambda: k.algebra((x - x) / (x - x), 1), "nonzero divisor"),
    "a huge expansion": (lambda: k.algebra(((x + y + z + n + 1) ** 60) ** 60, 1), "size"),
    "huge coefficients": (lambda: k.algebra(((((x - x + 99) ** 64) ** 64) ** 64) ** 64, 1), "size"),
    "∞ − ∞ = 0": (lambda: k.arithmetic((ops.INFINITY - ops.INFINITY).eq(0)), "a consequence of the facts"),
    "∞ − ∞ = 0, numerically": (lambda: k.numeric((ops.INFINITY - ops.INFINITY).eq(0)), "a certain comparison"),
    "x/x = 1": (lambda: k.arithmetic((x / x).eq(1)), "a consequence of the facts"),
    "an undefined number below itself": (lambda: k.arithmetic(a <= a), "a consequence of the facts"),
    "arithmetic on a number": (lambda: k.arithmetic(x), "a proposition"),
    "a false comparison": (lambda: k.numeric(ops.log(4) > "1.3863"), "a certain comparison"),
    "overlapping balls": (lambda: k.numeric(ops.log(4).eq(2 * ops.log(2))), "a certain comparison"),
    "overlapping balls, denied": (lambda: k.numeric(ops.log(4).ne(2 * ops.log(2))), "a certain comparison"),
    "an open comparison": (lambda: k.numeric(x < 1), "a certain comparison"),
    "a number as a comparison": (lambda: k.numeric(ops.PI), "a proposition"),
}  # fmt: skip


@pytest.mark.parametrize(("attempt", "condition"), REFUSED.values(), ids=REFUSED)
def test_a_rule_refuses(attempt, condition):
    with pytest.raises(Refusal) as refusal:
        attempt()
    assert refusal.value.condition == condition


def test_only_a_definition_unfolds():
    with pytest.raises(TermError):
        k.unfold(ops.exp(x))


def test_replacing_does_not_capture():
    equation = k.replace(for_all(y, z <= y), {z: assume(x.eq(y))})
    assert equation.conclusion.args[1].key == for_all(x, y <= x).key


def test_a_sympy_template_is_read_once():
    """Reading the sum hands SymPy the natural t, so a second reading would take the plain symbol for that one."""
    real, natural = Var("t"), Var("t", NAT)
    holds_a_term = sympy.Add(sympy.Symbol("y"), natural, evaluate=False, _sympify=False)
    template = sympy.Basic.__new__(sympy.Max, sympy.Symbol("t"), holds_a_term)
    real.doit()
    left, right = k.replace(template, {}).conclusion.args
    assert left is right


def test_replacing_under_a_sympy_sum_takes_the_parts_of_its_term():
    total = sympy.Sum(sympy.Symbol("i"), (sympy.Symbol("i"), 1, 3))
    equation = k.replace_under(total, 2, assume(for_all(i, i.eq(i + 0))))
    assert equation.conclusion.args == (ops.summation(1, 3, Lambda(i, i)), ops.summation(1, 3, Lambda(i, i + 0)))
    with pytest.raises(Refusal, match="the same function"):
        k.replace_under(total, 2, assume(for_all(i, (i + 1).eq(i))))


def test_axioms_are_inherited():
    rising = k.instantiate(k.axiom("exp_increasing"), {x: y - 1})
    theorem = k.generalise(y, k.arithmetic(ops.exp(y - 1) < ops.exp(y), rising, k.axiom("exp_add")))
    assert theorem.axioms == {"exp_increasing", "exp_add"}
    assert k.discharge(p, theorem).axioms == theorem.axioms


def _subclass():
    class Forged(Theorem):
        pass


class _Lookalike:
    hypotheses, conclusion, axioms = (), ops.FALSE, frozenset()

    def __hash__(self):
        return hash(TRUTH)

    def __eq__(self, other):
        return True


TRUTH = k.arithmetic(ops.TRUE)
FORGERIES = {
    "calling the class": lambda: Theorem((), ops.FALSE),
    "a bare instance": lambda: k.conjoin(object.__new__(Theorem), TRUTH),
    "a lookalike": lambda: k.conjoin(_Lookalike(), TRUTH),
    "a subclass": _subclass,
    "assignment": lambda: setattr(TRUTH, "conclusion", ops.FALSE),
    "pickling": lambda: pickle.dumps(TRUTH),
    "copying": lambda: copy.copy(TRUTH),
}


@pytest.mark.parametrize("forge", FORGERIES.values(), ids=FORGERIES)
def test_a_theorem_cannot_be_made_or_changed_from_outside(forge):
    with pytest.raises(Refusal, match="made by a rule"):
        forge()


def test_a_theorem_has_no_field_to_overwrite():
    with pytest.raises(AttributeError):
        object.__setattr__(TRUTH, "conclusion", ops.FALSE)
    with pytest.raises(TypeError):
        k.AXIOMS["absurd"] = k.AXIOMS["exp_add"]
    assert TRUTH.conclusion is ops.TRUE
