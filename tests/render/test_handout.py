"""Several results as one document: their order, definitions, references and slides."""

import re

import pytest

from pbsym import Apply, Proof, Var
from pbsym.render.derive import derive
from pbsym.theory.catalogue import COURSE, derivation


def needed(result):
    return {result.name, *(name for used in result.uses for name in needed(used))}


@pytest.fixture(scope="module")
def seeger():
    return derive("seeger", "latex", with_lemmas=True)


def test_every_lemma_is_proved_once_and_before_its_use_unless_it_is_routine(seeger):
    stated = re.findall(r"\]\\label\{([a-z-]+)-\w{4}\}", seeger)
    assert sorted(stated) == sorted(needed(derivation("seeger"))) and seeger.count(r"\begin{proof}") == len(stated)
    body = seeger.partition("Appendix")[0]
    assert all(
        body.index(rf"\label{{{key}}}") < body.index(rf"ref{{{key}}}") for key in re.findall(r"ref\{(.*?)\}", body)
    )


def test_each_definition_stands_once_before_its_first_use(seeger):
    for words, symbol in (
        ("Kullback", r"\mathrm{KL}"),
        ("between two coins", r"\mathrm{kl}"),
        ("Under a loss", "R(w)"),
    ):
        assert seeger.count(words) == 1 and seeger.index(words) < seeger.index(symbol)
    assert "Maurer (2004)" in seeger.partition("References")[2]


def test_the_fragments_of_several_calls_share_no_label():
    calls = [{}, {"with_lemmas": True}, {"set": {"lam": "lam/n"}}, {"notation": {"Q": "rho"}}, {"detail": "full"}]
    pages = [derive("pac-bayes", "latex", fragment=True, **options) for options in calls]
    labels = re.findall(r"\\label\{(.*?)\}", "".join(pages))
    assert len(labels) == len({*labels}) > len(calls)
    assert all(rf"\label{{{key}}}" in page for page in pages for key in re.findall(r"ref\{(.*?)\}", page))


def test_a_script_and_library_results_make_one_document(cli, tmp_path):
    script = tmp_path / "mine.py"
    script.write_text(
        'from pbsym import *\nq = Var("q")\nproof = Proof("mine", "50% mine")\nproof.assume(between(0, q, 1))\n'
        'proof.chain(binary_kl(q, 1 - q), "So").ge(2 * (1 - q - q) ** 2, by=Apply("pinsker"))\nmine = proof.qed()\n'
    )
    page = cli("derive", "chebyshev", script, "pinsker", "--with-lemmas", "--title", "Week 2").out
    number = re.search(r"Lemma (\d+) \(Pinsker's inequality\)", page)[1]
    assert page.startswith("Week 2") and page.index("Chebyshev") < page.index(f"Lemma {number} (") < page.index(
        "50% mine"
    )
    assert f"Pinsker's inequality, Lemma {number}]" in page
    assert cli("derive", "chebyshev", "pinsker", "--exercise")[:2] == (2, "")


def test_an_equation_is_numbered_only_if_a_later_step_needs_it():
    x, proof = Var("x"), Proof("numbers")
    proof.assume(x >= 2)
    first = proof.chain(x * x, "First").ge(2 * x).theorem
    proof.chain(x + 1, "Then").ge(3)
    proof.chain(x * x + 1, "Last").ge(2 * x + 1, by=Apply(first))
    page = derive(proof.qed())
    assert page.count("(1)") == 2 and "[by (1)]" in page and "(2)" not in page


def test_no_slide_of_the_course_ends_in_a_lead_in_and_chains_are_uncovered():
    frames = re.findall(r"(?s)\\begin\{frame\}(.*?)\n\\end\{frame\}", derive("course", "beamer"))
    last_lines = [re.sub(r"\n\\end\{block\}$", "", frame).rsplit("\n", 1)[1] for frame in frames]
    assert [line for line in last_lines if not line.endswith((".", r"\]", "{align*}", "{itemize}"))] == []
    chain = next(frame for frame in frames if "Markov's inequality: proof" in frame)
    assert re.findall(r"&\\uncover<(\d)->", chain) == ["2", "3"]


def test_the_course_does_not_speak_of_the_tool():
    page = derive("course", "markdown")
    assert not re.search(r"(?i)pbsym|axiom|automation|the kernel", page)
    assert [*COURSE] == re.findall(r"^## (.*)", page, re.MULTILINE)[: len(COURSE)]
