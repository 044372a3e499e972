"""The floating-point search that spares Z3 may miss a countermodel, and must not invent one."""

import random

import pytest

from pbsym.kernel import smt
from pbsym.tactics.countermodels import has_countermodel
from pbsym.terms import EXT, NAT, Var, as_term, ops

x, y, n, a = Var("x"), Var("y"), Var("n", NAT), Var("a", EXT)


@pytest.mark.parametrize(
    ("goal", "facts"),
    [
        (x**2 > 0, ()),
        (x <= y, (x >= 100, y >= 100)),
        (x.eq(7), ((x + y).eq(7),)),
        (n >= 1, ()),
        (ops.finite(a), (a >= 0,)),
        (ops.log(x) >= 0, (x > 0,)),
    ],
    ids=str,
)
def test_a_countermodel_is_found(goal, facts):
    assert has_countermodel(goal, facts)


@pytest.mark.parametrize(
    ("goal", "facts"),
    [
        ((x / 3 * 3).eq(x), ()),
        ((x + as_term("0.1") + as_term("0.2")).eq(x + as_term("0.3")), ()),
        (x + 10**20 > x + (10**20 - 1), ()),
        (ops.exp(-1000 - x**2) > 0, ()),
        (n >= 1, (n > 0,)),
        (ops.FALSE, (x > y, y > x)),
    ],
    ids=str,
)
def test_rounding_makes_none(goal, facts):
    assert not has_countermodel(goal, facts)


def test_z3_never_proves_what_has_one():
    dice = random.Random(0)

    def number(depth):
        if not depth:
            return dice.choice([x, y, n, a, as_term(0), as_term(1), as_term(3)])
        operation = dice.choice([ops.add, ops.sub, ops.mul, ops.div, ops.minimum, ops.maximum])
        return operation(number(depth - 1), number(dice.randrange(depth)))

    def claim():
        return dice.choice([ops.le, ops.lt, ops.eq, ops.ne])(number(dice.randrange(3)), number(1))

    questions = [(claim(), (claim(), claim())) for _ in range(300)]
    refuted = [question for question in questions if has_countermodel(*question)]
    assert len(refuted) > 100
    assert not [question for question in refuted if smt.follows(*question)]


def test_floors_and_ceilings_have_their_true_values():
    assert has_countermodel(ops.floor(x).eq(ops.ceiling(x)), ())
    assert not has_countermodel(ops.floor(x) <= ops.ceiling(x), ())
    assert not has_countermodel(ops.floor(as_term("0.29") * 100).eq(29), ())
