"""The steps `Tower`, `Fubini`, `CauchySchwarz` and `Substitute`, and exact values of conditional expectations."""

from fractions import Fraction
from pathlib import Path

import pytest

from pbsym import (
    INT,
    KL,
    NAT,
    REAL,
    CauchySchwarz,
    Dist,
    E,
    FailedStep,
    Fn,
    Fubini,
    Lambda,
    Proof,
    Space,
    Substitute,
    TermError,
    Tower,
    Var,
    conditional_mean,
    conditional_probability,
    for_all,
    if_then,
    image,
    kernel,
    maximum,
    ops,
    prefix,
    variance,
)
from pbsym.latex.write import text
from pbsym.numerics import Undecided, certify, search
from pbsym.render.script import run_script
from pbsym.terms.vocabulary import jointly_measurable

W, V = Space("W"), Space("V")
w, v, P, Q = Var("w", W), Var("v", V), Var("P", Dist(W)), Var("Q", Dist(V))
X, Z, Y, g = Var("X", Fn(W, REAL)), Var("Z", Fn(W, REAL)), Var("Y", Fn(W, V)), Var("g", Fn(V, REAL))
f, i, n, x = Var("f", Fn(W, V, REAL)), Var("i", INT), Var("n", NAT), Var("x")
GIVEN = conditional_mean(w, P, X(w), Y(w))


def mean(body):
    return E(w, P, body)


STEPS = {
    "tower": (
        Tower, mean(g(Y(w)) * GIVEN).eq(mean(g(Y(w)) * X(w))),
        [ops.measurable(Y), ops.measurable(g), ops.finite(mean(X(w))), ops.finite(mean(g(Y(w)) * X(w)))],
    ),
    "Fubini": (
        Fubini, mean(E(v, Q, f(w, v))).eq(E(v, Q, mean(f(w, v)))),
        [jointly_measurable(f), ops.finite(mean(E(v, Q, abs(f(w, v)))))],
    ),
    "Cauchy–Schwarz": (
        CauchySchwarz, mean(X(w) * Z(w)) ** 2 <= mean(X(w) ** 2) * mean(Z(w) ** 2),
        [ops.measurable(X), ops.measurable(Z), ops.finite(mean(X(w) ** 2)), ops.finite(mean(Z(w) ** 2))],
    ),
}  # fmt: skip


def proved(goal, facts=(), by=None):
    proof = Proof("test")
    for fact in facts:
        proof.assume(fact)
    proof.have(goal, by=by)
    return proof.qed()


@pytest.mark.parametrize("name", STEPS)
def test_a_step_needs_each_of_its_conditions(name):
    step, goal, facts = STEPS[name]
    assert proved(goal, facts, step()).body[0].line.rule == name
    for missing in facts:
        with pytest.raises(FailedStep):
            proved(goal, [fact for fact in facts if fact is not missing], step())


def test_only_what_is_given_may_multiply_a_conditional_expectation():
    with pytest.raises(FailedStep, match="a known factor"):
        proved(mean(Z(w) * GIVEN).eq(mean(Z(w) * X(w))), STEPS["tower"][2], Tower())


def test_a_kernel_is_not_exchanged():
    K = Var("K", Fn(W, Q.type))
    with pytest.raises(FailedStep, match="a fixed inner measure"):
        Proof("test").chain(mean(E(v, K(w), f(w, v)))).eq(by=Fubini())


def test_substitution_goes_under_binders_and_keeps_conditions():
    a = Var("a", Fn(INT, REAL))
    rule = for_all(i, if_then(i >= 1, a(i).eq(x)))
    by = Substitute("hypothesis", kernel.assume(rule))
    assert proved(ops.summation(1, n, Lambda(i, a(i))).eq(n * x), [rule], by).hypotheses[0].claim is rule
    with pytest.raises(FailedStep):
        proved(ops.summation(0, n, Lambda(i, a(i))).eq((n + 1) * x), [rule], by)
    with pytest.raises(TermError, match="equations"):
        Substitute("no equation", "markov")


def test_what_a_second_lecture_takes_for_granted():
    family, other = Var("X", Fn(INT, W, REAL)), Var("Q", P.type)
    largest = ops.measurable(Lambda(w, maximum(i, 1, n, family(i, w))))
    assert "measurable_supremum" in proved(largest, [for_all(i, ops.measurable(family(i)))]).theorem.axioms
    assert len(proved(ops.finite(mean(X(w) ** 2)), [ops.measurable(X), ops.finite(variance(P, X))]).hypotheses) == 2
    doubled = KL(ops.product_measure(other, other), ops.product_measure(P, P)).eq(2 * KL(other, P))
    assert [used.name for used in proved(doubled).uses] == ["kl-product"]


def test_a_conditional_expectation_can_be_abbreviated():
    assert text(Proof("test").let("C(<w>)", [w], GIVEN)(w)) == "C(w)"


def test_conditioning_is_evaluated_exactly():
    die = ops.with_density(ops.COUNTING, Lambda(x, ops.ite((x >= 1) & (x <= 3), x / 6, 0)))
    S = Var("S", ops.iid(die, 2).type.space)
    total = conditional_mean(S, ops.iid(die, 2), S[1] * S[2], prefix(S, 1))
    assert certify(conditional_mean(x, die, x, x >= 2).subs(x, 3)).exact == Fraction(13, 5)
    assert certify(conditional_probability(x, die, x.eq(2), x >= 2).subs(x, 2)).exact == Fraction(2, 5)
    assert certify(E(S, ops.iid(die, 2), total**2)).exact == 6 * Fraction(7, 3) ** 2
    pair = Var("p", ops.pair(x, x).type)
    assert certify(E(pair, ops.joint(die, Lambda(x, ops.dirac(x + 1))), ops.second(pair))).exact == Fraction(10, 3)
    assert certify(E(x, image(die, Lambda(x, x * x)), x)).exact == 6
    with pytest.raises(Undecided, match="unspecified"):
        certify(conditional_mean(x, die, x, x).subs(x, 5))


def test_a_false_law_of_conditioning_is_refuted():
    assert search(mean(GIVEN**2).eq(mean(X(w) ** 2)), []).witness
    assert not search(mean(GIVEN**2) <= mean(X(w) ** 2), []).witness


@pytest.mark.parametrize("name", ["paley_zygmund", "chi_square"])
def test_a_new_result_takes_a_short_script(name):
    script = Path(__file__).parents[2] / "proofs" / "scripts" / f"{name}.py"
    (result,) = run_script(script)
    assert not result.cited and len(script.read_text(encoding="utf-8").splitlines()) < 25
