"""`find_lemmas`, a search of the axioms, the laws and the library by words or by a LaTeX pattern, and its document."""

import re
from collections.abc import Sequence

from pbsym.errors import InputError
from pbsym.kernel import AXIOMS
from pbsym.latex.read import Scope, read_formula, read_term, readings
from pbsym.latex.write import latex
from pbsym.proof.results import Result
from pbsym.render.article import Article, Block, Bullets, Code, Display, Paragraph
from pbsym.tactics.conv import ascending
from pbsym.tactics.index import Lemma, all_lemmas
from pbsym.tactics.matching import match
from pbsym.tactics.patterns import forms, symbols
from pbsym.terms import Term, ops
from pbsym.terms.traversal import size

_WORDS = re.compile(r"[^\W\d]{2}[\w\s'’–-]*")


def find_lemmas(query: str) -> list[Lemma]:
    """The best match first. Each word must start a word of a lemma's name or summary. Nothing is proved.

    A query that is not just words is a formula, whose letters stand for any terms. It must occur in the conclusion.
    """
    lemmas = [lemma for lemma in all_lemmas() if not lemma.name.startswith("_")]
    if _WORDS.fullmatch(query.strip()):
        wanted = _words(query)
        found = [lemma for lemma in lemmas if _has_words(f"{lemma.name} {lemma.summary}", wanted)]
        return sorted(found, key=lambda lemma: (not _has_words(lemma.name, wanted), len(lemma.name), lemma.name))
    patterns = _patterns(query)
    found = [lemma for lemma in lemmas if any(_occurs(pattern, lemma.conclusion) for pattern in patterns)]
    return sorted(found, key=lambda lemma: (size(lemma.conclusion), lemma.name))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"['’]s?\b|['’]", "", text.lower()))


def _has_words(text: str, wanted: Sequence[str]) -> bool:
    return all(any(word.startswith(start) for word in _words(text)) for start in wanted)


def _patterns(query: str) -> list[Term]:
    """The readings of a relation, or of an expression."""
    source = query.strip().strip("$")
    steps = [step for statement in read_formula(source).statements for step in statement.steps]
    if len(steps) > 1:
        raise InputError("a pattern is one expression or one relation")
    if steps and (left := steps[0].left.tree) and (right := steps[0].right.tree):
        return [reading.claim for reading in readings(left, steps[0].sign.relation, right, Scope())]
    return [read_term(source)]


def _occurs(pattern: Term, conclusion: Term) -> bool:
    parts = (part for form in (conclusion, *forms(conclusion)) for part in form.walk())
    return any(
        ascending(part).op is ascending(pattern).op
        and symbols(pattern).keys() - {ops.call} <= symbols(part).keys()
        and match(pattern, part, pattern.variables, {}) is not None
        for part in parts
    )


def _kind(lemma: Lemma) -> str:
    if lemma.name in AXIOMS:
        return "axiom"
    return "result" if isinstance(lemma, Result) else "lemma"


def lemmas_record(query: str) -> dict[str, object]:
    found = [
        {
            "name": lemma.name,
            "kind": _kind(lemma),
            "summary": lemma.summary,
            "tags": [*lemma.tags],
            "conditions": [latex(claim) for _, claim in lemma.conditions],
            "conclusion": latex(lemma.conclusion),
        }
        for lemma in find_lemmas(query)
    ]
    return {"query": query, "lemmas": found}


def lemmas_document(query: str) -> Article:
    blocks: list[Block] = []
    for lemma in find_lemmas(query):
        summary = f": {lemma.summary}" if lemma.summary else ""
        blocks.append(Paragraph((Code(lemma.name), f" ({', '.join((_kind(lemma), *lemma.tags))}){summary}")))
        blocks.append(Display(lemma.conclusion))
        if lemma.conditions:
            blocks.append(Bullets(tuple(("if ", claim) for _, claim in lemma.conditions)))
    return Article("", tuple(blocks) or (Paragraph(("No lemma matches.",)),))
