"""Rademacher variables: those with a uniform law on two signs, and those that only the topic of the text suggests."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pbsym.latex.read import Node, parse_expression, spell
from pbsym.latex.read.elaborate.usage import scripts_of
from pbsym.latex.read.tree import unscripted
from pbsym.prose import syntax
from pbsym.prose.entries import RADEMACHER, USUAL_MEANING, Entry, Kind
from pbsym.prose.goals import Assertion

_UNIFORM = re.compile(r"(\\\w+\{)?U(nif(orm)?)?\}?\(?\\\{(-1,\+?1|\+?1,-1|\\pm1)\\\}\)?")
_LETTERS = (r"\sigma", r"\epsilon", r"\varepsilon")


def with_random_signs(claim: Assertion) -> Assertion:
    """With the two values and the mean of each."""
    context = (*(one for entry in claim.context for one in _of_a_law(entry) or [entry]), *_by_custom(claim))
    return claim if context == claim.context else replace(claim, context=context)


def _of_a_law(law: Entry) -> list[Entry]:
    is_a_law = law.kind is Kind.CONDITION and law.relation == "sim"
    if not (is_a_law and _UNIFORM.fullmatch(spell(law.trees[1]).replace(" ", ""))):
        return []
    return [*_signs(replace(law, words="", relation="", trees=()), syntax.subjects(law.trees[0]))]


def _signs(blank: Entry, subjects: Sequence[Node]) -> Iterator[Entry]:
    yield replace(blank, kind=Kind.SORT, words="random")
    for subject in subjects:
        name = syntax.subject_key(subject) + "i" if syntax.is_row(subject) else spell(subject)
        for left, relation, right in ((name, "in", r"\{-1, 1\}"), (rf"\mathbb{{E}}[{name}]", "=", "0")):
            trees = parse_expression(left), parse_expression(right)
            yield replace(blank, kind=Kind.CONDITION, relation=relation, trees=trees)


def _by_custom(claim: Assertion) -> Iterator[Entry]:
    r"""For the σ of `E_\sigma \sum_{i=1}^n \sigma_i ...`, of which the text says nothing."""
    if not any(entry.words == RADEMACHER and not entry.subjects for entry in claim.context):
        return
    nodes = [node for side in (claim.left, claim.right) for node in side.walk()]
    scripts = (node.args[1] for node in nodes if node.kind == "sub" and node.args[0].text == "E")
    sums = (scripts_of(node) for node in nodes if node.kind == "sup" and unscripted(node).is_a("operator", "sum"))
    ends = {spell(last) for first, last in sums if first and last and spell(first).endswith("=1")}
    said = {letter for entry in claim.context if entry.kind is not Kind.MENTION for letter in entry.letters}
    members = {syntax.key(node) for node in nodes if node.kind == "sub" and syntax.is_name(node)}
    for letter in sorted(syntax.symbols(*scripts).intersection(_LETTERS) - said) if len(ends) == 1 else ():
        if f"{letter}_" in members:
            row = parse_expression(rf"{letter}_1, \dots, {letter}_{{{min(ends)}}}")
            blank = Entry(Kind.PROPERTY, (row,), source=USUAL_MEANING)
            yield from (*_signs(blank, [row]), replace(blank, words="independent"))
