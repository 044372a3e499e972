"""Replacing subterms, and taking conjunctions and sums apart."""

from pbsym.terms import Lambda, Num, Var, for_all, ops, substitute
from pbsym.terms.traversal import conjuncts, map_args, replace, size, summands

x, y, z = Var("x"), Var("y"), Var("z")


def test_a_bound_variable_is_renamed_so_as_not_to_capture():
    claim = for_all(x, x <= y)
    assert replace(claim, {y: x}) is substitute(claim, {y: x}) is for_all(Var("x'"), Var("x'") <= x)


def test_a_bound_variable_keeps_its_name_if_nothing_is_put_under_it():
    assert replace(for_all(x, x <= y), {y + 1: x}) is for_all(x, x <= y)


def test_a_subterm_stays_where_its_variable_is_bound():
    assert replace((x + y > 0) & for_all(x, x + y > 0), {x + y: z}) is (z > 0) & for_all(x, x + y > 0)


def test_replacement_is_simultaneous_and_outermost_first():
    assert replace((x + y) * x * y, {x: y, y: x, x + y: z}) is z * y * x


def test_digits_count_only_as_written():
    total = Num("0.10") + Num("0.1")
    assert replace(total, {Num("0.1"): x}) is x + x
    assert replace(total, {Num("0.1"): x}, as_written=True) is Num("0.10") + x


def test_parts():
    assert conjuncts(((x > 0) & ops.TRUE) & ((y > 0) & (z > 0))) == [x > 0, y > 0, z > 0]
    assert summands(x - (y - z * z)) == [(1, x), (-1, y), (1, z * z)]
    assert size(x * x + x) == 3
    assert map_args(x + y, ops.exp) is ops.exp(x) + ops.exp(y)
    assert map_args(Lambda(x, x), ops.exp) is Lambda(x, ops.exp(x))
