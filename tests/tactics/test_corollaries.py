"""The laws that are proved from the axioms and asked for by name."""

import subprocess
import sys

import pytest

from pbsym import Proof, Var, kernel, ops
from pbsym.errors import Refusal
from pbsym.kernel import AXIOMS
from pbsym.proof import Apply
from pbsym.tactics import Context
from pbsym.tactics.laws import COROLLARIES
from pbsym.tactics.rule import named_rule
from pbsym.terms import NAT
from tests.soundness.models import examine


def conditions_of(rule):
    claim, conditions = rule.theorem.conclusion, []
    for _ in rule.conditions:
        conditions.append(claim.args[0])
        claim = claim.args[1]
    return conditions


@pytest.mark.parametrize("name", COROLLARIES)
def test_is_proved_outright_and_holds_in_models(name):
    rule = named_rule(name)
    assert name not in AXIOMS and rule.name == name
    assert rule.theorem.hypotheses == ()
    outcome = examine(conditions_of(rule), rule.conclusion)
    assert outcome.counterexample is None and outcome.met


def test_the_kernel_does_not_know_a_corollary():
    with pytest.raises(Refusal):
        kernel.axiom("sum_add")
    assert named_rule("sum_add").theorem.axioms == {"induction", "sum_empty", "sum_last"}


def test_a_refusal_names_the_corollary_and_its_condition():
    with pytest.raises(Refusal) as refusal:
        Context().apply("sum_constant")
    assert (refusal.value.step, refusal.value.condition) == ("sum_constant", "ordered ends")


def test_a_derivation_applies_a_corollary_by_name():
    n = Var("n", NAT)
    chain = (
        Proof("Pascal").chain(ops.binomial(n + 1, 3)).eq(ops.binomial(n, 3) + ops.binomial(n, 2), by=Apply("pascal"))
    )
    assert "binomial_value" in chain.theorem.axioms


def test_none_is_loaded_before_it_is_needed():
    script = "import sys, pbsym.tactics; print([name for name in sys.modules if 'laws.' in name])"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "[]\n"
