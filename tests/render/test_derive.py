import json
from dataclasses import replace

import pytest

from pbsym import kernel
from pbsym.errors import InputError
from pbsym.latex.write import latex
from pbsym.proof import Proof
from pbsym.render.derive import derive, exercise
from pbsym.render.page_layout import columns
from pbsym.terms import Var
from pbsym.theory.catalogue import RESULTS, derivation

SCRIPT = """\
from pbsym import Proof
from pbsym.terms import Var, ops
from pbsym.theory.concentration.hoeffding import hoeffding_lemma

print("working")
imported = hoeffding_lemma()
x = Var("x")
proof = Proof("square", "A square")
proof.cite(ops.sin(x) <= 1, "Folklore")
proof.assume(x > 1)
proof.chain(x * x + 1, "We have").ge(x + 1).ge(x + ops.sin(x))
result = proof.qed()
"""
NOTATION = "version = 1\n[symbols]\nQ = '\\rho'\nn = 'm'\nlog = 'ln'\nR = 'L'\n"
LINEAR = r"R(Q) \le \hat{R}_S(Q) + \frac{\mathrm{KL}(Q \,\|\, P) + \log(1/\delta)}{\lambda n} + \frac{\lambda}{8}"


def written(folder, name, content):
    (folder / name).write_text(content, encoding="utf-8")
    return folder / name


def test_the_statement_keeps_every_posterior_inside_the_event():
    page = derive("pac-bayes", "markdown")
    assert r"with probability at least $1 - \delta$ over $S \sim D^n$, for every posterior $Q" in page
    assert f"$$\n{LINEAR}.\n$$" in page


def test_json_holds_the_checked_lines(cli):
    result = derivation("pac-bayes")
    fields = json.loads(cli("derive", "pac-bayes", "--format", "json").out)
    assert (fields["version"], fields["name"]) == (1, "pac-bayes")
    assert LINEAR in fields["statement"]
    assert fields["hypotheses"] == [latex(hypothesis.claim) for hypothesis in result.hypotheses]
    assert set(fields["axioms"]) == result.theorem.axioms
    named = [step["rule"] for step in fields["steps"] if step["rule"] in ("Hoeffding", "Tonelli", "Markov")]
    assert named == ["Hoeffding", "Tonelli", "Markov"]
    assert fields["steps"][-1]["statement"] == LINEAR


def test_each_detail_says_more():
    outline, textbook, full = (derive("hoeffding-lemma", detail=detail) for detail in ("outline", "textbook", "full"))
    assert len(outline) < len(textbook) < len(full)
    assert "mean_value" in full and "mean_value" not in textbook


@pytest.mark.parametrize("name", RESULTS)
def test_text_fits_a_terminal_and_holds_no_latex(name):
    page = derive(name, detail="full")
    assert max(map(columns, page.splitlines())) <= 102
    assert "\\" not in page and "\u2062" not in page


def test_a_hypothesis_left_out_of_the_record_is_still_printed():
    assert "λ > 0" in derive(replace(derivation("pac-bayes"), hypotheses=()), detail="outline").split("Proof.")[0]


def test_jupyter_shows_theorems_and_derivations():
    assert LINEAR in derivation("pac-bayes")._repr_markdown_()
    assert r"Suppose that $\lambda > 0$" in kernel.assume(Var("lam") > 0)._repr_markdown_()


@pytest.mark.parametrize(
    "content", [NOTATION, r'{"version": 1.0, "Q": "ρ", "n": "m", "\\log": "\\ln", "R": "L"}', "\ufeff" + NOTATION]
)
def test_notation_swaps_symbols(cli, tmp_path, content):
    page = cli("derive", "pac-bayes", "--format", "latex", "--notation", written(tmp_path, "notation", content)).out
    assert r"L(\rho) \le \hat{L}_S(\rho) + \frac{\mathrm{KL}(\rho \,\|\, P) + \ln(1/\delta)}{\lambda m}" in page
    assert "Q" not in page and r"\log" not in page


def test_two_symbols_may_change_places():
    assert "E_P[h] ≤ KL(P ‖ Q) + log E_Q[e^h]" in derive("change-of-measure", notation={"P": "Q", "Q": "P"})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Q = 'P'", "clash"), ("n = 'i'", "clash"), ("n = 'R'", "clash"), ("n = 'e'", "clash"),
        ("Q = 'rho'\nP = '\\rho'", "clash"), ("lam = 'a'\nlambda = 'b'", "two symbols"),
        ("version = 2\nQ = 'q'", "version 2"), ('Q = "\\rho"', "single quotes"), ("Q = 3", "not a symbol"),
        ("Q = '\\input{secret}'", "not a symbol"), ("Q -> rho", "not a notation file"), ("", "no symbols"),
    ],
)  # fmt: skip
def test_a_bad_notation_is_refused(cli, tmp_path, content, cause):
    run = cli("derive", "pac-bayes", "--notation", written(tmp_path, "notation.toml", content))
    assert (run.code, run.out) == (2, "") and cause in run.err


@pytest.mark.parametrize("content", ['// ours\n{"Q": "q"}', '["Q", "q"]'])
def test_a_bad_notation_in_json_is_explained_in_json(cli, tmp_path, content):
    run = cli("derive", "pac-bayes", "--notation", written(tmp_path, "notation.json", content))
    assert run.code == 2 and r'In JSON, one reads {"Q": "\\rho"}' in run.err


def test_the_shelf_refuses_options_that_it_would_ignore(cli, tmp_path):
    assert cli("derive", "--shelf", tmp_path, "--set", "lam=lam/n").code == 2
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("setting", ["lam=lam/n", "lambda = lambda/n", "λ=λ/n", r"\lambda=\lambda/n"])
def test_set_reparametrises(cli, setting):
    fields = json.loads(cli("derive", "pac-bayes", "--set", setting, "--format", "json").out)
    assert fields["statement"].count(r"+ \log(1/\delta)}{\lambda} + \frac{\lambda}{8n}") == 1


@pytest.mark.parametrize("setting", ["lam=-1", "lam=S", "nu=2", "lam=", "lam", "lam=exit()"])
def test_a_bad_setting_is_refused(cli, setting):
    assert cli("derive", "pac-bayes", "--set", setting)[:2] == (2, "")


def test_an_exercise_hides_the_reasons_and_its_solution_has_them(cli, tmp_path):
    assert cli("derive", "pac-bayes", "--exercise", "--format", "markdown", "-o", tmp_path / "sheet.md").code == 0
    sheet, solution = ((tmp_path / name).read_text(encoding="utf-8") for name in ("sheet.md", "sheet-solution.md"))
    for reason in ("Tonelli", "Markov", "Hoeffding"):
        assert reason in solution and reason not in sheet.split("*Proof.*")[1]


def test_an_exercise_may_hide_chosen_formulas():
    pages = exercise("change-of-measure", steps=[2])
    assert "exp(h − log r)" in pages.solution and "exp(h − log r)" not in pages.sheet
    assert "Jensen" in pages.sheet
    with pytest.raises(InputError, match="no step 99"):
        exercise("change-of-measure", steps=[99])


def test_a_script_is_printed_with_its_citation_and_without_what_it_imported(cli, tmp_path):
    run = cli("derive", written(tmp_path, "mine.py", SCRIPT), "--format", "json")
    fields = json.loads(run.out)
    assert (fields["name"], fields["hypotheses"], fields["earlier"]) == ("square", ["x > 1"], [])
    assert fields["cited"] == [{"statement": r"\sin x \le 1", "source": "Folklore"}]
    assert "not proved here (Folklore)" in cli("derive", tmp_path / "mine.py").out


@pytest.mark.parametrize(
    ("old", "new", "code", "place"),
    [
        ("ge(x + 1)", "ge(x + 2)", 1, "mine.py:11: algebra refused"),
        ("x > 1", "y > 1", 2, "mine.py:10: NameError"),
        ("x > 1)", "x >)", 2, "mine.py:10: SyntaxError"),
        ("x > 1", "x > 1.5", 2, "mine.py:10: 1.5 is a float"),
        (SCRIPT, "raise SystemExit", 2, "mine.py:1: the script exits"),
        (SCRIPT, "x = 1", 2, "makes no derivation"),
    ],
)
def test_a_failing_script_names_its_line(cli, tmp_path, old, new, code, place):
    run = cli("derive", written(tmp_path, "mine.py", SCRIPT.replace(old, new)))
    assert (run.code, run.out) == (code, "") and place in run.err


@pytest.mark.parametrize("name", ["mine.py", "MINE.PY"])
def test_the_script_is_never_overwritten(cli, tmp_path, name):
    script = written(tmp_path, name, SCRIPT)
    assert "is an input" in cli("derive", script, "-o", script).err
    assert script.read_text(encoding="utf-8") == SCRIPT


def test_axioms_lists_all_that_is_trusted(cli):
    fields = json.loads(cli("axioms", "--format", "json").out)
    assert [axiom["name"] for axiom in fields["axioms"]] == list(kernel.AXIOMS)
    assert {rule["name"] for rule in fields["rules"] + fields["decision_procedures"]} == set(kernel.RULES)
    page = " ".join(cli("axioms").out.split())
    assert all(f"{axiom.name}. {axiom.words} ({axiom.source}" in page for axiom in kernel.AXIOMS.values())


def test_list_names_what_the_other_commands_take(cli):
    fields = json.loads(cli("list", "--format", "json").out)
    assert list(fields["results"]) == list(RESULTS)
    assert {"linear", "mcallester", "seeger", "catoni", "thiemann", "quadratic"} <= set(fields["bounds"])
    assert "Normal" in fields["distributions"] and "full-support" in fields["pitfalls"]


def test_two_variables_are_not_printed_as_one():
    proof, other = Proof("twins"), Var("lambda")
    proof.assume(Var("lam") < other)
    proof.have(Var("lam").ne(other))
    with pytest.raises(InputError, match="written alike"):
        derive(proof.qed())
