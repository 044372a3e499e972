"""Every axiom holds in finite models and on explicit functions, and the same test notices when one is reversed."""

import pytest

from pbsym.kernel import AXIOMS
from pbsym.numerics import search
from pbsym.terms import Lambda, ops
from pbsym.terms.vocabulary import dimension
from tests.soundness.models import examine

REVERSED = {ops.le: ops.ge, ops.ge: ops.le, ops.lt: ops.gt, ops.gt: ops.lt}


def reversed_inequality(claim):
    """The claim with its first inequality turned round, or None if it is not an inequality."""
    if claim.op in REVERSED:
        return None if claim.args[0] is claim.args[1] else REVERSED[claim.op](*claim.args)
    if claim.op is ops.almost_everywhere and (body := reversed_inequality(claim.args[1].body)) is not None:
        return claim.op(claim.args[0], Lambda(claim.args[1].var, body))
    turned = map(reversed_inequality, claim.args) if claim.op is ops.and_ else ()
    return next((part for part in turned if part is not None), None)


@pytest.mark.parametrize("name", AXIOMS)
def test_holds(name):
    axiom = AXIOMS[name]
    outcome = examine(axiom.conditions.values(), axiom.conclusion)
    assert outcome.counterexample is None
    assert outcome.met >= (2 if axiom.statement.variables else 1)


@pytest.mark.parametrize("name", [name for name in AXIOMS if reversed_inequality(AXIOMS[name].conclusion) is not None])
def test_is_caught_when_reversed(name):
    axiom = AXIOMS[name]
    outcome = examine(axiom.conditions.values(), reversed_inequality(axiom.conclusion), models=200, allowance=10**6)
    assert outcome.counterexample is not None


def test_the_gaussian_integral_in_several_dimensions():
    """mpmath's quadrature reaches only one. The certified evaluator, not the kernel's either, has a closed form."""
    axiom = AXIOMS["multivariate_gaussian_integral"]
    found = search(axiom.conclusion, [*axiom.conditions.values(), dimension("d") >= 2], effort=0.3)
    assert found.witness is None and found.tested >= 5


def test_a_series_with_negative_terms_is_not_the_supremum_of_its_partial_sums():
    assert examine([], AXIOMS["nonnegative_series"].conclusion).counterexample is not None
