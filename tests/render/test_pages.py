"""Everything that is typeset compiles, with nothing in the margin or off a slide."""

import re
import subprocess
from functools import reduce
from pathlib import Path

import pytest

from pbsym.bounds import BOUNDS, compare, worked_example
from pbsym.bounds.pitfalls import PITFALLS, pitfall
from pbsym.render.article import AlignedChain, Article, Display, Environment, PageBreak, Paragraph, Row, SectionTitle
from pbsym.render.comparison import comparison_document
from pbsym.render.derive import derive
from pbsym.render.formats import render
from pbsym.render.handout import exercise_document, handout
from pbsym.render.pitfall import pitfall_document
from pbsym.render.shelf import shelf
from pbsym.render.trusted import trusted_document
from pbsym.render.worked_example import example_document
from pbsym.terms import Num, Var, ops
from pbsym.theory.catalogue import RESULTS, derivation

PROOFS = Path(__file__).parents[2] / "proofs"
INPUTS = {"risk": "0.1", "kl": "5", "n": "1e20", "delta": "1e-400", "digits": 30}
HOSTS = {
    "latex": r"\documentclass[12pt]{article}\usepackage{amsmath,amssymb,amsthm,graphicx}\newtheorem{lemma}{Lemma}",
    "beamer": r"\documentclass[handout]{beamer}\usepackage{lmodern}",
}


def awkward() -> Article:
    many = [Var(f"x{k}") * ops.log(Var(f"y{k}")) for k in range(14)]
    long_sum, long_product = reduce(ops.add, many), reduce(ops.mul, (part + 1 for part in many))
    odd = "50% & $5_x^2 #1 {a} [b] \\input{nothing} ~ <é> ≤ λ 风"
    shapes = (long_sum, long_product, 1 / long_sum, ops.sqrt(long_sum), ops.exp(long_sum), Num("1" * 300))
    chain = AlignedChain(
        long_sum, tuple(Row(r"\le", shape, ("a reason that goes on and on " * 6,)) for shape in shapes)
    )
    proof = Environment("Proof", "", (Paragraph((odd, Var(odd))), chain, Display(Var(odd) <= long_sum, (odd,))))
    return Article(odd, (Environment("Lemma", odd, (Paragraph((odd,)),)), proof))


def everything(detail: str, names=RESULTS) -> Article:
    """One document, because starting TeX costs more than a page does."""
    documents = [handout([*map(derivation, names)], detail, lemmas=False)]
    documents += [pitfall_document(pitfall(name)) for name in PITFALLS]
    documents += [exercise_document(derivation("pac-bayes"), detail, steps) for steps in ((), (1, 4))]
    documents += [example_document(worked_example(name, **INPUTS)) for name in ("seeger", "thiemann", "quadratic")]
    documents += [comparison_document(compare(lam="0.4", **INPUTS)), awkward()]
    parts = ((PageBreak(), SectionTitle(document.title), *document.blocks) for document in documents)
    return Article("Everything", tuple(block for part in parts for block in part))


@pytest.fixture
def faults(program, tmp_path):
    def compile_page(source):
        (tmp_path / "page.tex").write_text(source, encoding="utf-8")
        command = [program("pdflatex"), "-interaction=batchmode", "-draftmode", "-no-shell-escape", "page.tex"]
        code = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=300).returncode
        log = (tmp_path / "page.log").read_text(errors="replace")
        return re.findall(r"^(?:!|Overfull|Missing character).*", log, re.MULTILINE) + ["failed"] * bool(code)

    return compile_page


@pytest.mark.parametrize(("format", "detail"), [("latex", "textbook"), ("latex", "full"), ("beamer", "textbook")])
def test_documents_fit(faults, format, detail):
    page = render(everything(detail), format)
    assert faults(page.replace("aspectratio=169", "aspectratio=169,handout")) == []  # overlays only repeat a frame


def test_uncovered_chains_compile(faults):
    assert faults(derive("hoeffding-lemma", "beamer")) == []


@pytest.mark.parametrize("format", HOSTS)
def test_fragments_fit_the_standard_classes(faults, format):
    fragment = render(everything("textbook", RESULTS if format == "latex" else BOUNDS.values()), format, fragment=True)
    assert faults(f"{HOSTS[format]}\\begin{{document}}\n{fragment}\\end{{document}}") == []


def test_the_axioms_fit(faults):
    assert faults(render(trusted_document(), "latex")) == []


@pytest.fixture(scope="module")
def wanted():
    return shelf()


def test_no_formula_of_the_library_has_to_be_shrunk(wanted):
    assert [name for name, content in wanted.items() if "resizebox" in content] == []


def test_words_stay_words_in_markdown():
    page = render(Article("", (Paragraph(("<script> *a* [b](c) $5 | _d_",)),)), "markdown")
    assert page == "\\<script\\> \\*a\\* [b&#93;(c) \\$5 \\| \\_d\\_\n"


def test_the_shelf_is_fresh(wanted):
    files = [PROOFS / "index.md", *PROOFS.glob("latex/*.tex"), *PROOFS.glob("markdown/*.md")]
    found = {path.relative_to(PROOFS).as_posix(): path.read_text("utf-8") for path in files}
    stale = sorted(name for name in {*found, *wanted} if found.get(name) != wanted.get(name))
    assert stale == [], "run: pbsym derive --shelf proofs"
