"""The recipes in docs/contributing.md, followed in a copy of the package."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import mpmath
import pytest

ROOT = Path(__file__).parents[1]
EDIT = re.compile(r'^# (pbsym/\S+), (before|after) "(.+)"\n((?:(?!# pbsym/|```).*\n)+)', re.M)
PAGE = (ROOT / "docs/contributing.md").read_text(encoding="utf-8")
EDITS, NEW_FILES = EDIT.findall(PAGE), re.findall(r"^# (pbsym/\S+\.py)\n(.*?)^```", PAGE, re.M | re.S)


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """Runs Python beside the edited copy, and gives its output."""
    folder = tmp_path_factory.mktemp("recipes")
    shutil.copytree(ROOT / "pbsym", folder / "pbsym")
    for name, side, anchor, addition in EDITS:
        lines = (folder / name).read_text(encoding="utf-8").splitlines(keepends=True)
        (place,) = (place for place, line in enumerate(lines) if line.strip().startswith(anchor))
        lines.insert(place + 1 if side == "after" else place, addition)
        (folder / name).write_text("".join(lines), encoding="utf-8")
    for name, text in NEW_FILES:
        (folder / name).write_text(text, encoding="utf-8")

    def run(*arguments, notes=""):
        (folder / "notes.md").write_text(notes, encoding="utf-8")
        done = subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, encoding="utf-8")
        assert done.stdout, done.stderr
        return done.stdout

    return run


def verdicts(python, *claims):
    report = python("-m", "pbsym", "check", "notes.md", "--format", "json", notes="\n\n".join(claims))
    return [step["verdict"] for step in json.loads(report)["steps"] if step["verdict"] != "given"]


def files_naming(word):
    return {name for name, _, _, addition in EDITS if word in addition}


def test_a_lemma_takes_one_file(python):
    assert len(NEW_FILES) == 1 and not files_naming("doubling")
    notes = r"Let $a \in [0, 1]$ and $b \in [0, 1]$. Then $$\mathrm{kl}(a \| b) + b \ge a \ln 2.$$"
    step = json.loads(python("-m", "pbsym", "check", "notes.md", "--format", "json", notes=notes))["steps"][-1]
    assert (step["verdict"], step["reason"]) == ("proved", "by the doubling bound")
    script = """
from pbsym import Proof, Var, between, binary_kl, log
a, b, proof = Var("a"), Var("b"), Proof("use")
proof.assume(between(0, a, 1) & between(0, b, 1))
proof.have(binary_kl(a, b) + b >= a * log(2))
print(proof.qed().body[0].line.rule)
"""
    assert python("-c", script).strip() == "the doubling bound"
    assert "kl_doubling" in python("-m", "pbsym", "lemmas", "share of heads")


def test_a_distribution_takes_one_file(python):
    assert len(files_naming("Rayleigh")) == 1
    found = json.loads(python("-m", "pbsym", "kl", "Rayleigh(2)", "Ray(1)", "--format", "json"))
    assert found["proved"] and float(found["value"]) == pytest.approx(3 - 2 * mpmath.log(2))
    true = r"Let $X \sim \mathrm{Rayleigh}(3)$. Then $\mathbb{E}[X^2] = 18$."
    false = r"Let $Y \sim \mathrm{Ray}(\text{mode} = 3)$. Then $\mathbb{E}[Y^2] = 7$."
    assert verdicts(python, true, false) == ["proved", "wrong"]


def test_a_scalar_function_takes_at_most_three_files(python):
    assert (len(files_naming("softsign")), len(files_naming("erfi"))) == (1, 3)
    claims = {
        r"\operatorname{softsign}(x) < 1": "proved",
        r"\operatorname{erfi}(x) \le 3": "wrong",
        r"\operatorname{erfi}(1) \approx 1.6504": "rounded",
        r"\frac{d}{dx} \operatorname{erfi}(x) \ge 2": "wrong",
        r"\int_0^1 \operatorname{erfi}(t)\,dt \approx 0.681": "rounded",
    }
    assert verdicts(python, *(f"Let $x$ be real. Then $${claim}.$$" for claim in claims)) == [*claims.values()]
    script = """
from pbsym.edges.floats import FLOAT64
from pbsym.latex.write import latex
from pbsym.terms import Var, ops
term = ops.erfi(Var("x"))
print(latex(term), term.doit().diff(), round(FLOAT64.at(term, {Var("x"): 1}), 4), sep="; ")
"""
    assert python("-c", script).strip() == r"\operatorname{erfi}(x); 2*exp(x**2)/sqrt(pi); 1.6504"
