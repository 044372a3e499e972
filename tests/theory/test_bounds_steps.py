"""The steps that combine results: each proves a true claim, and refuses a false one by name."""

import pytest

from pbsym.proof import (
    Apply,
    FailedStep,
    Induction,
    Proof,
    Rewrite,
    Termwise,
    Unfold,
    UnionBound,
    Using,
    aside,
    spelled_out,
)
from pbsym.terms import INT, NAT, PROP, REAL, Dist, Fn, Lambda, Space, Var, between, for_all, if_then
from pbsym.terms.operators import exp, summation
from pbsym.terms.vocabulary import bounded, with_probability

T = Space("T")
x, y, delta, m, n, j, w = Var("x"), Var("y"), Var("delta"), Var("m", NAT), Var("n", NAT), Var("j", INT), Var("w", T)
P, Q, f, g = Var("P", Dist(T)), Var("Q", Dist(T)), Var("f", Fn(REAL, REAL)), Var("g", Fn(INT, REAL))
A, B, events = Var("A", Fn(T, PROP)), Var("B", Fn(T, PROP)), Var("E", Fn(INT, T, PROP))


def refused(proof, claim, step):
    with pytest.raises(FailedStep) as failure:
        proof.have(claim, by=step)
    return failure.value.condition


def test_using_takes_theorems_steps_and_claims():
    proof = Proof("test")
    given = proof.assume(y >= 1)
    step = Using("signs", given, Apply("exp_positive", x=x), x**2 >= 0)
    assert proof.have(exp(x) + x**2 + y > 1, by=step).hypotheses == (y >= 1,)
    assert refused(proof, exp(x) + y > 2, step) == "a proof"
    assert refused(proof, y > 0, Using("a false premise", x > 0)) == "a premise"


def test_rewrite_goes_under_functions_and_binders():
    proof = Proof("test")
    known = proof.assume(f(x + x) <= summation(1, n, Lambda(j, g(j + 1 - 1))))
    goal = f(2 * x) <= summation(1, n, Lambda(j, g(j)))
    assert proof.have(goal, by=Rewrite("algebra", known)).conclusion is goal
    assert refused(proof, f(3 * x) <= goal.args[1], Rewrite("algebra", known)) == "equal parts"


def test_rewrite_needs_a_divisor_to_be_nonzero():
    proof = Proof("test")
    assert refused(proof, f(x / x).eq(f(1)), Rewrite("algebra")) == "equal parts"
    proof.assume(x > 0)
    assert proof.have(f(x / x).eq(f(1)), by=Rewrite("algebra")).hypotheses == (x > 0,)


def test_termwise_uses_the_range_of_the_index():
    proof = Proof("test")
    small, large = summation(1, n, Lambda(j, exp(1))), summation(1, n, Lambda(j, exp(j)))
    assert proof.have(small <= large, by=Termwise("exp increases")).hypotheses == ()
    assert refused(proof, large <= small, Termwise("exp increases")) == "a proof"
    assert refused(proof, x <= y, Termwise("no terms")) == "form"


def test_termwise_refuses_an_index_that_is_taken():
    proof = Proof("test")
    proof.assume(g(j) <= 0)
    claim = summation(1, n, Lambda(j, g(j))) <= summation(1, n, Lambda(j, 0 * g(j)))
    assert refused(proof, claim, Termwise("one term", g(j) <= 0)) == "a fresh variable"


def test_induction():
    proof = Proof("test")
    rises = proof.assume(for_all(m, g(m + 1) >= g(m) + 1))
    with proof.fix(m, assuming=[g(m) >= g(0) + m]) as step:
        proof.have(g(m + 1) >= g(0) + (m + 1), by=Using("one more", Apply(rises, m=m)))
    base = proof.have(g(0) >= g(0) + 0)
    assert proof.have(g(n) >= g(0) + n, by=Induction(base, step.theorem, n)).hypotheses == rises.hypotheses
    assert refused(proof, None, Induction(base, base, n)) == "form"
    assert refused(proof, None, Induction(base, step.theorem, x)) == "an integer"


def test_induction_needs_its_base():
    proof = Proof("test")
    with proof.fix(m, assuming=[m >= 1]) as step:
        proof.have(m + 1 >= 1)
    assert refused(proof, n >= 1, Induction(step.theorem, step.theorem, n)) == "base"


def test_unfold_and_spelled_out_are_inverse():
    proof = Proof("test")
    given = proof.assume(bounded(f))
    assert proof.have(bounded(f), by=Unfold(spelled_out(given))).hypotheses == given.hypotheses
    assert refused(proof, bounded(g), Unfold(spelled_out(given))) == "the definition"


def test_what_is_set_aside_is_used_only_by_name():
    proof = Proof("test")
    with aside(proof):
        given = proof.assume(f(x) > 1)
    assert refused(proof, f(x) > 0, None) == "a proof"
    proof.have(f(x) > 0, by=Using("hypothesis", given))
    assert proof.qed().theorem.hypotheses == (f(x) > 1,)


def two_events(proof, other=P):
    return proof.assume(with_probability(P, 1 - x, A)), proof.assume(with_probability(other, 1 - y, B))


def test_the_union_of_two_events():
    proof = Proof("test")
    likely, both = two_events(proof), Lambda(w, A(w) & B(w))
    assert (
        proof.have(None, by=UnionBound(*likely, delta=x + y)).conclusion.key
        == with_probability(P, 1 - (x + y), both).key
    )
    weaker = with_probability(P, 1 - (x + y + 1), Lambda(w, A(w) | B(w)))
    assert proof.have(weaker, by=UnionBound(*likely, delta=x + y + 1)).conclusion is weaker
    assert refused(proof, None, UnionBound(*likely, delta=x)) == "total"


def test_the_union_bound_needs_one_distribution_and_its_form():
    proof = Proof("test")
    likely = two_events(proof, Q)
    assert refused(proof, None, UnionBound(*likely, delta=x + y)) == "one distribution"
    assert refused(proof, None, UnionBound(likely[0], delta=x)) == "form"
    assert refused(proof, None, UnionBound(likely[0], proof.assume(x > 0), delta=x)) == "form"


@pytest.mark.parametrize("shared", [True, False])
def test_many_events_must_share_delta(shared):
    proof = Proof("test")
    proof.assume(n >= 1)
    level = delta / n if shared else delta
    each = proof.assume(for_all(j, if_then(between(1, j, n), with_probability(P, 1 - level, events(j)))))
    goal = with_probability(P, 1 - delta, Lambda(w, for_all(j, if_then(between(1, j, n), events(j, w)))))
    if shared:
        assert proof.have(goal, by=UnionBound(each, delta=delta)).conclusion is goal
    else:
        assert refused(proof, goal, UnionBound(each, delta=delta)) == "total"
