"""A tag puts a lemma at the prover's disposal, and its proof runs only when it is used."""

import pytest

from pbsym import NAT, REAL, Fn, Lambda, Proof, Var, kernel, ops
from pbsym.claims import prove
from pbsym.errors import Refusal, TermError
from pbsym.proof import result
from pbsym.proof.results import Result
from pbsym.steps.lemma import lemma
from pbsym.tactics import Context, index
from pbsym.terms import Definition, for_all

x, y, a, b, n = *map(Var, "xyab"), Var("n", NAT)
f, g = Var("f", Fn(REAL, REAL)), Var("g", Fn(REAL, REAL))


@pytest.fixture(autouse=True)
def own_index(monkeypatch):
    monkeypatch.setattr(index, "_LEMMAS", {lemma.name: lemma for lemma in index.all_lemmas()})
    yield
    index._by_head.cache_clear()


def taken_on_trust(conclusion, tag, **conditions):
    """A lemma on erf, of which the prover knows nothing. Its theorem keeps the general claim as a hypothesis."""
    general = for_all(*conclusion.variables, ops.implies(ops.TRUE, conclusion))
    for condition in conditions.values():
        statement = ops.implies(condition, conclusion)
        general = for_all(*statement.variables, statement)
    runs = []

    @lemma(conclusion, tag, title="the lemma", **conditions)
    def cited(context, goal):
        runs.append(goal)
        theorem = kernel.assume(general)
        while theorem.conclusion.op is ops.forall:
            theorem = kernel.specialise(theorem, theorem.conclusion.args[0].var)
        return kernel.modus_ponens(theorem, context.prove(theorem.conclusion.args[0]))

    return runs


# By tag: the lemma with its conditions; the facts, and a goal that needs it; a goal that does not follow.
erf = ops.erf
TAGS = {
    "simplify": (erf(ops.sin(x)).eq(ops.atan(x)), {}, [], (erf(ops.sin(a)) - ops.atan(a)).eq(0), erf(a).eq(0)),
    "bound": (erf(x) <= 2 * x, {"sign": x >= 0}, [a >= 1], erf(a - 1) + 2 <= 2 * a, erf(a - 2) + 4 <= 2 * a),
    "congruence": (erf(x) <= erf(y), {"order": x <= y}, [a <= b], erf(a) <= erf(b + 1), erf(b) <= erf(a)),
    "forward": (x > 0, {"value": erf(x) > 0}, [erf(a + 1) > 0], a + 2 > 0, a > 0),
}


@pytest.mark.parametrize("tag", TAGS)
def test_a_tagged_lemma_is_used_and_named(tag):
    conclusion, conditions, facts, goal, stronger = TAGS[tag]
    assert prove(goal, facts) is None
    runs = taken_on_trust(conclusion, tag, **conditions)
    assert prove(stronger, facts) is None and not runs
    assert prove(goal, facts).rule.startswith("the lemma")
    proof = Proof("use")
    for fact in facts:
        proof.assume(fact)
    assert proof.have(goal).conclusion is goal and len(runs) == 1


def test_a_measurability_lemma_is_applied_backward():
    peak = Definition("peak", [x], ops.supremum(Lambda(y, y <= x), Lambda(y, 1)))
    goal, facts = ops.measurable(Lambda(x, peak(g(x)) + 1)), [ops.measurable(g)]
    assert Context(facts).thorough().solve(goal) is None
    composed = ops.measurable(Lambda(x, peak(f(x))))

    @lemma(composed, "measurability", inner=ops.measurable(f))
    def measurable_peak(context, _):
        outer = kernel.assume(ops.measurable(Lambda(x, peak(x))))
        return context.apply("measurable_composition", composed, outer, g=outer.conclusion.args[0], X=f)

    assert Context(facts).thorough().solve(goal).conclusion is goal
    assert Context().thorough().solve(goal) is None


@pytest.mark.parametrize(("tag", "claim"), [("simp", x.eq(x)), ("simplify", x <= x), ("forward", x <= x)])
def test_a_tag_must_fit(tag, claim):
    with pytest.raises(TermError, match=tag):
        lemma(claim, tag)(lambda context, goal: context.prove(goal))


def test_only_a_tagged_lemma_of_a_script_must_avoid_the_names_of_laws():
    def markov(context, goal):
        return context.prove(goal)

    assert lemma(x <= x + 1)(markov)().conclusion is (x <= x + 1)
    with pytest.raises(TermError, match="markov"):
        lemma(x <= x + 1, "bound")(markov)


def test_a_result_must_prove_what_it_states():
    @result(n + 1 >= 2)
    def overstated():
        proof = Proof("overstated")
        proof.have(n + 1 >= 1)
        return proof.qed()

    with pytest.raises(Refusal, match="the stated result"):
        index.named_rule("overstated")


def test_every_lemma_of_the_library_proves_its_statement():
    for found in index.all_lemmas():
        cited = [citation.claim for citation in found.derivation().cited] if isinstance(found, Result) else []
        assert found.rule.theorem.conclusion.key == found.statement.key
        assert [*found.rule.theorem.hypotheses] == cited, found.name
