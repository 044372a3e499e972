"""Rademacher variables, where the text names that law, or a uniform one on the two signs."""

import re
from collections.abc import Iterator
from dataclasses import replace

from pbsym.latex.read import parse_expression, spell
from pbsym.prose import syntax
from pbsym.prose.entries import Entry, Kind
from pbsym.prose.goals import Assertion

_UNIFORM = re.compile(r"(\\\w+\{)?(Rad(emacher)?\}|U(nif(orm)?)?\}?\(?\\\{(-1,\+?1|\+?1,-1|\\pm1)\\\}\)?)")
_FACTS = (("%s", "in", r"\{-1, 1\}"), (r"\mathbb{E}[%s]", "=", "0"), (r"\mathbb{E}[(%s)^2]", "=", "1"))


def with_random_signs(claim: Assertion) -> Assertion:
    """With the two values and the first two moments of each. That they are alike then says nothing more."""
    signs = {key for entry in claim.context if _is_their_law(entry) for key in entry.keys}

    def restated(entry: Entry) -> Iterator[Entry]:
        if _is_their_law(entry):
            yield from _of_a_law(entry)
        elif entry.kind is Kind.PROPERTY and entry.words == "iid" and entry.keys and entry.keys <= signs:
            yield replace(entry, words="independent", origin=entry)
        else:
            yield entry

    context = tuple(one for entry in claim.context for one in restated(entry))
    return claim if context == claim.context else replace(claim, context=context)


def _is_their_law(entry: Entry) -> bool:
    is_a_law = entry.kind is Kind.CONDITION and entry.relation == "sim"
    return is_a_law and bool(_UNIFORM.fullmatch(spell(entry.trees[1]).replace(" ", "")))


def _of_a_law(law: Entry) -> Iterator[Entry]:
    yield replace(law, kind=Kind.SORT, words="random", relation="", trees=(), origin=law)
    for subject in syntax.subjects(law.trees[0]):
        name = syntax.subject_key(subject) + "i" if syntax.is_row(subject) else spell(subject)
        for left, relation, right in _FACTS:
            trees = parse_expression(left % name), parse_expression(right)
            yield replace(law, words="", relation=relation, trees=trees, origin=law)
