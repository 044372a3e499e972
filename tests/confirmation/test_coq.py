"""The confirmation of the axioms in Coq: its record, its marks, and what its command refuses."""

import json
import shutil
import tomllib

import confirm
import pytest
from export import coq_statement
from statements import statements, statements_file

from pbsym.kernel import AXIOMS
from pbsym.proof import confirmed
from pbsym.proof.confirmed import is_confirmed
from pbsym.terms import INT, NAT, Dist, Space, Var, digest, for_all, ops
from pbsym.theory.catalogue import RESULTS, derivation


def test_the_statements_and_the_record_are_current():
    assert (confirm.HERE / "Statements.v").read_text("utf-8") == statements_file(statements())
    record = tomllib.loads(confirmed.RECORD.read_text("utf-8"))
    assert record == {name: digest(AXIOMS[name].statement) for name in record}


def test_every_listed_result_rests_on_confirmed_axioms():
    behind = {name for result in RESULTS for name in derivation(result).theorem.axioms}
    assert [name for name in behind if not is_confirmed(AXIOMS[name])] == []


def test_the_manual_names_the_axioms_that_are_not_confirmed():
    page = (confirm.HERE.parents[1] / "docs" / "trust.md").read_text("utf-8")
    section = page.partition("### Not confirmed")[2].partition("\n#")[0]
    named = [name for name in AXIOMS if f"`{name}`" in section]
    assert section and named == [name for name, axiom in AXIOMS.items() if not is_confirmed(axiom)]


def test_a_changed_axiom_loses_its_mark():
    assert is_confirmed(AXIOMS["tonelli"])
    assert not is_confirmed(AXIOMS["tonelli"]._replace(conditions={}))


def test_the_commands_show_the_marks(cli, monkeypatch):
    assert "All of them are confirmed" in " ".join(cli("derive", "change-of-measure", "--detail", "full").out.split())
    record = {name: mark for name, mark in confirmed._digests().items() if name != "integral_monotone"}
    monkeypatch.setattr(confirmed, "_digests", lambda: record)
    printed = " ".join(cli("derive", "change-of-measure", "--detail", "full").out.split())
    assert "Not confirmed in Coq: integral_monotone." in printed and "All of them" not in printed
    marks = {axiom["name"]: axiom["confirmed"] for axiom in json.loads(cli("axioms", "--format", "json").out)["axioms"]}
    assert (marks["integral_monotone"], marks["tonelli"]) == (False, True)


def test_variables_of_one_name_stay_apart():
    whole, natural = Var("n", INT), Var("n", NAT)
    assert coq_statement(for_all(whole, whole >= natural)) == (
        "forall (R : realType) (n' : nat),\n  (forall n'' : int, (xle (fin (n'%:R : R)) (fin (n''%:~R : R))))"
    )


def test_a_type_narrower_than_coqs_becomes_a_hypothesis():
    law = Var("P", Dist(Space("T")))
    assert "(xis_probability P') -> (xabsolutely" in coq_statement(ops.absolutely_continuous(law, law))
    with pytest.raises(NotImplementedError):
        coq_statement(for_all(law, ops.is_probability(law)))


def test_a_file_that_is_out_of_date_is_refused_and_kept(tmp_path):
    (path := tmp_path / "Statements.v").write_text("old")
    with pytest.raises(confirm.NotConfirmed, match="out of date"):
        confirm.require_current(path, "new", update=False)
    assert path.read_text() == "old"
    confirm.require_current(path, "new", update=True)
    assert path.read_text() == "new"


@pytest.fixture
def proved(program, tmp_path):
    """What the command accepts of a small development with this proof file."""
    program("coqc")

    def run(proofs):
        shutil.copy(confirm.HERE / "Makefile", tmp_path)
        (tmp_path / "Statements.v").write_text("Definition Axiom_good := 0 = 0.\nDefinition Axiom_bad := 0 = 1.\n")
        (tmp_path / "Proofs").mkdir()
        (tmp_path / "Proofs" / "Topic.v").write_text(f"From Pbsym Require Import Statements.\n{proofs}\n")
        return confirm.proved(tmp_path, ["axiom_good", "axiom_bad"])

    return run


def test_only_what_is_proved_is_confirmed(proved):
    assert proved("Theorem axiom_good : Axiom_good. Proof. reflexivity. Qed.") == ["axiom_good"]


@pytest.mark.parametrize(
    ("proofs", "reason"),
    [
        ("Theorem axiom_bad : Axiom_bad. Admitted.", "admitted"),
        ("Axiom wish : 0 = 1.\nTheorem axiom_bad : Axiom_bad. Proof. exact wish. Qed.", "assume Topic.wish"),
        (
            "Unset Guard Checking. Fixpoint loop (n : nat) : 0 = 1 := loop n.\n"
            "Theorem axiom_bad : Axiom_bad. Proof. exact (loop 0). Qed.",
            "assume .*Topic.loop",
        ),
        ("Definition Axiom_bad := True.\nTheorem axiom_bad : Axiom_bad. Proof. exact I. Qed.", "expected to have type"),
        ("(*\nTheorem axiom_bad : Axiom_bad. *)", "not found"),
        ("Theorem axiom_bad : Axiom_bad. Proof. reflexivity. Qed.", "make failed"),
    ],
)
def test_what_is_no_proof_is_refused(proved, proofs, reason):
    with pytest.raises(confirm.NotConfirmed, match=reason.replace(" ", r"\s+")):
        proved(proofs)
