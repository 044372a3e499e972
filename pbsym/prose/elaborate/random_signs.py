"""Rademacher variables, where the text names that law, or a uniform one on the two signs."""

import re
from collections.abc import Iterator
from dataclasses import replace

from pbsym.latex.read import parse_expression, spell
from pbsym.prose import syntax
from pbsym.prose.entries import Entry, Kind
from pbsym.prose.goals import Assertion

_UNIFORM = re.compile(r"(\\\w+\{)?(Rad(emacher)?\}|U(nif(orm)?)?\}?\(?\\\{(-1,\+?1|\+?1,-1|\\pm1)\\\}\)?)")


def with_random_signs(claim: Assertion) -> Assertion:
    """With the two values and the mean of each."""
    context = tuple(one for entry in claim.context for one in [*_of_a_law(entry)] or [entry])
    return claim if context == claim.context else replace(claim, context=context)


def _of_a_law(law: Entry) -> Iterator[Entry]:
    is_a_law = law.kind is Kind.CONDITION and law.relation == "sim"
    if is_a_law and _UNIFORM.fullmatch(spell(law.trees[1]).replace(" ", "")):
        yield replace(law, kind=Kind.SORT, words="random", relation="", trees=())
        for subject in syntax.subjects(law.trees[0]):
            name = syntax.subject_key(subject) + "i" if syntax.is_row(subject) else spell(subject)
            for left, relation, right in ((name, "in", r"\{-1, 1\}"), (rf"\mathbb{{E}}[{name}]", "=", "0")):
                yield replace(law, words="", relation=relation, trees=(parse_expression(left), parse_expression(right)))
