"""`check` proves every result in the rule index from a small document in other letters, and no sharper claim."""

import runpy
from pathlib import Path

import pytest

from pbsym.check import check_text
from pbsym.tactics.index import named_lemma
from pbsym.theory.catalogue import RESULTS, derivation

DOCUMENTS = runpy.run_path(str(Path(__file__).with_name("result_documents.py")))["DOCUMENTS"]
OTHER_RULES = {
    "change-of-measure-integrable": "Change of measure for an unbounded function",  # more general, and tried first
    "kl-terms": "the laws of exp and log",  # inside the unit square, where the document stays, no lemma is needed
}


def last_step(text):
    return check_text("\n".join(line.strip() for line in text.splitlines()), "md", workers=0, time_limit=600).steps[-1]


@pytest.mark.parametrize("name", [name for name in RESULTS if named_lemma(name).tags])
def test_a_listed_result_is_proved(name):
    step = last_step(DOCUMENTS[name])
    assert step.verdict == "proved"
    assert (OTHER_RULES.get(name) or derivation(name).title) in step.reason


@pytest.mark.parametrize(
    ("name", "true", "false"),
    [
        ("gibbs-inequality", r"\ge 0", r"\ge 1"),
        ("pinsker", "2(a - b)", "3(a - b)"),
        ("kl-relaxation", "2bC", "bC/100"),
        ("bernoulli-moment", r"\theta e^s)^m", r"\theta e^s)"),
    ],
)
def test_a_sharper_claim_is_wrong(name, true, false):
    assert true in DOCUMENTS[name]
    assert last_step(DOCUMENTS[name].replace(true, false)).verdict == "wrong"


def test_a_false_law_of_conditional_expectation_is_wrong():
    assert last_step(DOCUMENTS["total-expectation"].replace("= E[U]", "= E[V]")).verdict == "wrong"
