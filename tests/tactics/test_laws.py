"""The laws that are proved from the axioms and asked for by name."""

import subprocess
import sys

import pytest

from pbsym import Proof, Var, kernel, ops
from pbsym.errors import Refusal
from pbsym.kernel import AXIOMS
from pbsym.proof import Apply
from pbsym.tactics import Context
from pbsym.tactics.index import all_lemmas, named_rule
from pbsym.terms import NAT
from tests.soundness.models import examine

LAWS = [lemma.name for lemma in all_lemmas() if not lemma.in_library and lemma.name not in AXIOMS]


def conditions_of(rule):
    claim, conditions = rule.theorem.conclusion, []
    for _ in rule.conditions:
        conditions.append(claim.args[0])
        claim = claim.args[1]
    return conditions


@pytest.mark.parametrize("name", LAWS)
def test_is_proved_outright_and_holds_in_models(name):
    rule = named_rule(name)
    assert rule.theorem.hypotheses == ()
    outcome = examine(conditions_of(rule), rule.conclusion)
    assert outcome.counterexample is None and outcome.met


def test_the_kernel_does_not_know_a_law():
    with pytest.raises(Refusal):
        kernel.axiom("sum_add")
    assert named_rule("sum_add").theorem.axioms == {"induction", "sum_empty", "sum_last"}


def test_a_refusal_names_the_law_and_its_condition():
    with pytest.raises(Refusal) as refusal:
        Context().apply("sum_constant")
    assert (refusal.value.step, refusal.value.condition) == ("sum_constant", "ordered ends")


def test_a_derivation_applies_a_law_by_name():
    n = Var("n", NAT)
    chain = (
        Proof("Pascal").chain(ops.binomial(n + 1, 3)).eq(ops.binomial(n, 3) + ops.binomial(n, 2), by=Apply("pascal"))
    )
    assert "binomial_value" in chain.theorem.axioms


def test_no_proof_runs_when_the_library_is_loaded():
    script = "from pbsym.tactics.index import *; print([x.name for x in all_lemmas() if 'rule' in vars(x)])"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "[]\n"
