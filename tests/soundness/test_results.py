"""Every result holds in finite models, and the same test catches three classic slips."""

import pytest

from pbsym.terms import Lambda, Num, Var, for_all, if_then, ops
from pbsym.terms.vocabulary import KL
from pbsym.theory.catalogue import RESULTS, derivation
from tests.soundness.models import examine


def edited(term, edit):
    if (changed := edit(term)) is not None:
        return changed
    args = [edited(arg, edit) for arg in term.args]
    return Lambda(*args) if isinstance(term, Lambda) else term.op(*args) if args else term


SLOW = ("mutual-information-bound",)  # test_course has cheaper models of it


@pytest.mark.parametrize("name", RESULTS)
def test_holds(name):
    theorem = derivation(name).theorem
    outcome = examine(theorem.hypotheses, theorem.conclusion, models=3 if name in SLOW else 20)
    assert outcome.counterexample is None
    assert outcome.met >= (2 if theorem.conclusion.variables else 1)


SLIPS = {
    "hoeffding-lemma": lambda term: Num(9) if term is Num(8) else None,
    "change-of-measure": lambda term: KL(*reversed(term.args)) if term.op is KL else None,
    "pac-bayes": lambda term: term.args[1] if term.op is ops.add and term.args[0].op is KL else None,
}


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_is_caught(name):
    theorem = derivation(name).theorem
    slipped = edited(theorem.conclusion, SLIPS[name])
    assert slipped is not theorem.conclusion
    assert examine(theorem.hypotheses, slipped, models=400, allowance=2_000_000).counterexample


def test_the_posteriors_tried_include_the_tightest():
    """Of those that are neither a point mass nor the prior, only the Gibbs posterior leaves no room."""
    left, right = derivation("change-of-measure").statement.args
    divergence = next(part for part in right.walk() if part.op is KL)
    posterior, prior = divergence.args
    point = Var("w", prior.type.space)
    spread = for_all(point, ops.density(posterior, prior, point) > 0) & (divergence > "0.001")
    assert examine([], for_all(posterior, if_then(spread, left <= right - "0.000000001")), models=100).counterexample
