"""`Proof` has the whole prover, a fixed amount of work for a step, and a refusal that names what was left."""

import pytest

from pbsym import (
    INT,
    KL,
    NAT,
    REAL,
    Apply,
    Dist,
    E,
    FailedStep,
    Fn,
    Linearity,
    Proof,
    Space,
    Var,
    derivation,
    exp,
    for_all,
    if_then,
    log,
    ops,
    variance,
)
from pbsym.tactics import context

W = Space("W")
v, P, Q, X, Y = Var("v", W), Var("P", Dist(W)), Var("Q", Dist(W)), Var("X", Fn(W, REAL)), Var("Y", Fn(W, REAL))
x, u, n, a, b = Var("x"), Var("u"), Var("n", NAT), Var("a", Fn(INT, REAL)), Var("b", Fn(INT, REAL))
mean, spread = E(v, P, X(v)), [ops.measurable(X), ops.finite(variance(P, X))]


def total(term):
    return ops.summation(1, n, term)


def derived(claim, facts=(), by=None):
    proof = Proof("attempt")
    for fact in facts:
        proof.assume(fact)
    proof.have(claim, by=by)
    return proof.qed()


@pytest.mark.parametrize(
    ("claim", "facts", "rule"),
    [
        (exp(x) <= 1 + x + x**2 / 2, [x <= 0], "the sign of the derivative"),
        (total(lambda i: a(i) * b(i)) ** 2 <= total(lambda i: a(i) ** 2) * total(lambda i: b(i) ** 2), [],
         "the Cauchy–Schwarz inequality"),
        (KL(Q, P) + 1 > 0, [], "Gibbs' inequality"),
    ],
)  # fmt: skip
def test_a_line_without_a_reason_names_what_proved_it(claim, facts, rule):
    assert derived(claim, facts).body[0].line.rule == rule


def test_a_result_that_is_found_or_named_is_listed_as_used():
    assert derived(KL(Q, P) >= 0).uses == (derivation("gibbs-inequality"),)
    assert derived(KL(Q, P) >= 0, by=Apply("gibbs-inequality")).uses == (derivation("gibbs-inequality"),)


def test_a_bound_that_is_found_is_listed_as_used():
    mcallester = derivation("mcallester")
    found = derived(mcallester.statement, [hypothesis.claim for hypothesis in mcallester.hypotheses])
    assert (found.uses, found.cited) == ((mcallester,), mcallester.cited)


def test_the_line_of_cantellis_proof():
    claim = E(v, P, (X(v) - mean + u) ** 2).eq(variance(P, X) + u**2)
    assert derived(claim, spread, Linearity()).statement is claim


@pytest.mark.parametrize(
    ("claim", "facts", "by", "left"),
    [
        (E(v, P, X(v) + Y(v)).eq(mean + E(v, P, Y(v))), spread, Linearity(), ops.finite(E(v, P, Y(v)))),
        (for_all(u, if_then(u > 1, (u > 0) & (log(u) >= 1))), [], None, log(u) >= 1),
    ],
)
def test_a_refusal_names_the_subgoal_in_the_letters_of_the_script(claim, facts, by, left):
    with pytest.raises(FailedStep) as failure:
        derived(claim, facts, by)
    assert failure.value.missing is left


def test_a_step_stops_when_its_work_is_spent(monkeypatch):
    spent, spend = [], context.Search.spend
    claim = E(v, P, (X(v) + Y(v) + u) ** 9).eq(E(v, P, (Y(v) + X(v)) ** 9))
    monkeypatch.setattr(context, "BASIC_FUEL", 60)
    monkeypatch.setattr(context, "FUEL", 60)
    proof = Proof("long")
    proof.assume(for_all(v, (abs(X(v)) <= 1) & (abs(Y(v)) <= 1)) & ops.measurable(X) & ops.measurable(Y))

    def counted(search, work=1):
        spend(search, work)
        spent.append(work if search is proof.context.search or search.simp_set == "thorough" else 0)

    monkeypatch.setattr(context.Search, "spend", counted)
    with pytest.raises(FailedStep, match="limit of work") as failure:
        proof.have(claim, by=Linearity())
    assert sum(spent) <= 120 and failure.value.missing is not None
    assert {*failure.value.missing.variables} <= {*claim.variables, v}
