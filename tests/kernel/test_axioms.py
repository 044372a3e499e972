"""The side conditions of the axioms. That the axioms are true is tested in models, in tests/soundness."""

import os
from pathlib import Path

import pytest

from pbsym import kernel
from pbsym.errors import Refusal
from pbsym.kernel import AXIOMS
from pbsym.kernel.axioms import TOPICS
from pbsym.tactics import Context
from pbsym.terms import PROP

REVIEWED = Path(__file__).with_name("axioms.txt")
CONDITIONS = [(name, condition) for name, axiom in AXIOMS.items() for condition in axiom.conditions]


def test_each_axiom_has_a_name_of_its_own_and_a_source():
    facts = [axiom for topic in TOPICS for axiom in topic.FACTS]
    assert len(facts) == len(AXIOMS)
    assert all(axiom.words and axiom.source and axiom.statement.type is PROP for axiom in facts)


def test_no_axiom_changes_unseen():
    """After a deliberate change, run this with UPDATE_AXIOMS=1 and review the difference."""
    lines = []
    for name, axiom in sorted(AXIOMS.items()):
        lines += [name, "  for " + "; ".join(f"{var}: {var.type}" for var in axiom.statement.variables)]
        lines += [f"  if {condition}: {claim}" for condition, claim in axiom.conditions.items()]
        lines.append(f"  then {axiom.conclusion}")
    if os.environ.get("UPDATE_AXIOMS"):
        REVIEWED.write_text("\n".join(lines) + "\n", encoding="utf-8")
    assert lines == REVIEWED.read_text(encoding="utf-8").splitlines()


def test_an_axiom_applies_when_its_conditions_hold():
    for name, axiom in AXIOMS.items():
        theorem = Context(axiom.conditions.values()).apply(name)
        assert theorem.conclusion.key == axiom.conclusion.key
        assert name in theorem.axioms


@pytest.mark.parametrize(("name", "missing"), CONDITIONS)
def test_an_axiom_is_refused_without_each_condition(name, missing):
    others = [kernel.assume(claim) for condition, claim in AXIOMS[name].conditions.items() if condition != missing]
    with pytest.raises(Refusal) as refusal:
        Context().apply(name, None, *others)
    assert (refusal.value.step, refusal.value.condition) == (name, missing)
