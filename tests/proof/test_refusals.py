"""The classic mistakes, each beside the step that is right."""

import inspect

import pytest

from pbsym.errors import Refusal
from pbsym.proof import Apply, FailedStep, Independence, Jensen, Markov, Monotonicity, Proof, Tonelli
from pbsym.terms import REAL, Fn, Lambda, Matrix, Var, between, for_all, ops
from pbsym.terms.operators import almost_everywhere, exp, finite, log, measurable, product
from pbsym.terms.vocabulary import KL, bounded, integral_over, jointly_measurable, probability, with_probability
from pbsym.theory.concentration.hoeffding import Hoeffding
from pbsym.theory.information.change_of_measure import change_of_measure
from pbsym.theory.setting import D, E, P, Q, S, Z, admissible, delta, i, lam, loss, n, risk, samples, w, z

X, Y = (Var(name, Fn(w.type, REAL)) for name in "XY")
x, t, c = Var("x"), Var("t"), Var("c")
r = ops.density(Q, P, w)
mean, centred = E(w, P, X(w)), E(w, P, exp(t * (X(w) - E(w, P, X(w)))))
unit_loss = [jointly_measurable(loss), for_all(w, z, between(0, loss(w, z), 1))]
in_unit = for_all(w, between(0, X(w), 1))
positive = for_all(w, X(w) > 0)
on_support = integral_over(P, Lambda(w, r > 0), Lambda(w, exp(X(w))))
swap = E(Z, D, E(w, P, loss(w, Z))).eq(E(w, P, E(Z, D, loss(w, Z))))
tail = probability(P, Lambda(w, X(w) >= t)) <= mean / t
both = [finite(mean), finite(E(w, P, Y(w)))]
factorised = E(w, P, X(w) * Y(w)).eq(mean * E(w, P, Y(w)))
changed = E(w, Q, X(w)) <= KL(Q, P) + log(E(w, P, exp(X(w))))


def proving(claim, facts, by):
    proof = Proof("attempt")
    for fact in facts:
        proof.assume(fact)
    return proof.have(claim, by=by)


def factorising(rate):
    factor = Lambda(i, exp(rate * (risk(w) - loss(w, S[i]))))
    return E(S, samples, product(1, n, factor)).eq(product(1, n, Lambda(i, E(S, samples, factor.body))))


def change():
    return Apply(change_of_measure())


# Step, claim, and its facts by the condition that the step names when one is missing.
STEPS = {
    "Hoeffding": (Hoeffding, centred <= exp(t**2 / 8), {"measurable": measurable(X), "bounded": in_unit}),
    "Jensen, concave": (Jensen, E(w, P, log(X(w))) <= log(mean), {"integrable": finite(mean), "in domain": positive}),
    "Jensen, convex": (Jensen, mean**2 <= E(w, P, X(w) ** 2), {"integrable": finite(mean)}),
    "Tonelli": (Tonelli, swap, {"jointly measurable": unit_loss[0], "nonnegative": unit_loss[1]}),
    "Markov": (Markov, tail, {"measurable": measurable(X), "nonnegative": positive, "positive level": t > 0}),
    "independence": (Independence, factorised,
        {"independent": ops.independent(P, X, Y), "integrable": both[0] & both[1]}),
    "change of measure": (change, changed, {
        "absolutely continuous": admissible[1], "measurable": measurable(X), "bounded": bounded(X),
    }),
}  # fmt: skip


@pytest.mark.parametrize(("step", "claim", "facts"), STEPS.values(), ids=STEPS)
def test_a_step_holds_with_its_conditions_and_names_each_that_is_missing(step, claim, facts):
    assert proving(claim, facts.values(), step()).conclusion is claim
    for missing in facts:
        with pytest.raises(FailedStep) as refusal:
            proving(claim, [fact for name, fact in facts.items() if name != missing], step())
        assert (refusal.value.step, refusal.value.condition) == (step().name, missing)


A, B = Var("A", Matrix("d", "d")), Var("B", Matrix("d", "d"))
prior_of = Var("P", Fn(S.type, P.type))
MISTAKES = {
    "/9 for /8": (centred <= exp(t**2 / 9), [measurable(X), in_unit], Hoeffding, "conclusion"),
    "Hoeffding, not centred": (E(w, P, exp(t * X(w))) <= exp(t**2 / 8), [measurable(X), in_unit], Hoeffding, "centred"),
    "Jensen reversed": (E(w, P, log(X(w))) >= log(mean), [finite(mean), positive], Jensen, "direction"),
    "Jensen without convexity": (ops.sin(mean) <= E(w, P, ops.sin(X(w))), [finite(mean)], Jensen, "convex or concave"),
    "equality in the last step of the change of measure": (
        log(on_support).eq(log(E(w, P, exp(X(w))))), [*admissible, measurable(X), bounded(X)], Monotonicity,
        "equal terms"),
    "λ mentions S": (factorising(Var("lam", Fn(S.type, REAL))(S)), unit_loss, Independence, "independent"),
    "x/x without x ≠ 0": ((x / x).eq(1), [], lambda: None, "nonzero divisor"),
    "AB = BA": ((A * B).eq(B * A), [], lambda: None, "numbers"),
    "∞ − ∞ = 0": ((ops.INFINITY - ops.INFINITY).eq(0), [], lambda: None, "finite"),
    "KL − KL = 0, which may be ∞ − ∞": ((KL(Q, P) - KL(Q, P)).eq(0), [], lambda: None, "finite"),
    "a Q-almost sure fact under P": (E(w, P, r / r).eq(1), admissible, lambda: None, "a proof"),
}  # fmt: skip


@pytest.mark.parametrize(("claim", "facts", "step", "condition"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_is_refused(claim, facts, step, condition):
    with pytest.raises(FailedStep) as refusal:
        proving(claim, facts, step())
    assert refusal.value.condition == condition


@pytest.mark.parametrize(
    ("claim", "facts", "step"),
    [
        (on_support <= E(w, P, exp(X(w))), [*admissible, measurable(X)], Monotonicity),
        (factorising(lam), unit_loss, Independence),
        (E(w, Q, r / r).eq(1), admissible, lambda: None),
        (almost_everywhere(Q, Lambda(w, r > 0)), admissible, lambda: None),
    ],
)
def test_the_neighbour_of_a_mistake_is_proved(claim, facts, step):
    assert proving(claim, facts, step()).conclusion is claim


def test_a_prior_that_mentions_the_sample_stops_tonelli():
    with pytest.raises(FailedStep, match=r"Tonelli refused \(a fixed inner measure\)"):
        Proof("peeking").chain(E(S, samples, E(w, prior_of(S), exp(loss(w, S[1]))))).eq(by=Tonelli())


def test_a_result_does_not_equate_two_undefined_sides():
    proof = Proof("halving")
    proof.have((1 / x).eq(2 / (2 * x)))
    with pytest.raises(FailedStep, match=r"qed refused \(defined\)"):
        proof.qed()
    proof.assume(x > 0)
    assert proof.qed().theorem.hypotheses == (x > 0,)


def test_markov_computes_its_event_and_needs_a_sign():
    def likely(*facts):
        proof = Proof("tail")
        premise = [proof.assume(fact) for fact in (mean <= c, c > 0, delta > 0, measurable(X), *facts)][0]
        return proof.have(None, by=Markov(premise, delta))

    assert likely(positive).conclusion.key == with_probability(P, 1 - delta, Lambda(w, X(w) <= c / delta)).key
    with pytest.raises(FailedStep, match=r"Markov refused \(nonnegative\)"):
        likely()


def test_a_failed_step_reports_its_line_its_goal_and_a_counterexample():
    proof = Proof("square")
    proof.assume(x > 0)
    line = inspect.currentframe().f_lineno + 2
    with pytest.raises(FailedStep) as failure:
        proof.chain(x).le(x**2)
    assert (failure.value.file, failure.value.line, failure.value.goal) == (__file__, line, x <= x**2)
    assert "the goal is false at x = " in str(failure.value)


def test_a_variable_that_a_hypothesis_constrains_is_not_arbitrary():
    proof = Proof("all positive")
    proof.assume(x > 0)
    with pytest.raises(FailedStep, match="an arbitrary variable"), proof.fix(x):
        proof.have(x >= 0)


def test_a_chain_keeps_its_direction():
    with pytest.raises(FailedStep, match="direction"):
        Proof("zigzag").chain(x).le(x + 1).ge(x - 1)


@pytest.mark.parametrize(
    ("facts", "condition"),
    [([x > 0, x < 0], "consistent hypotheses"), ([x > 0, Var("x", n.type) > 0], "distinct names")],
)
def test_a_misleading_statement_is_refused(facts, condition):
    proof = Proof("misleading")
    for fact in facts:
        proof.assume(fact)
    proof.have(x > 0)
    with pytest.raises(Refusal) as refusal:
        proof.qed()
    assert refusal.value.condition == condition


def test_a_cited_fact_is_inherited_by_what_rests_on_it():
    first = Proof("first")
    first.cite(for_all(x, ops.sin(x) <= 1), "any textbook")
    first.have(ops.sin(t) <= 2)
    second = Proof("second")
    second.have(ops.sin(c**2) <= 2, by=Apply(first.qed()))
    result = second.qed()
    assert [citation.source for citation in result.cited] == ["any textbook"]
    assert result.theorem.hypotheses == (result.cited[0].claim,)
