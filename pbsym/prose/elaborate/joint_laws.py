"""`with_laws`: what a context says of a joint law, as trees for the reader of densities and entropies."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from pbsym.latex.read import Node, Scope, spell
from pbsym.latex.read.elaborate.density_notation import calls_in, variable_name
from pbsym.latex.read.elaborate.naming_conventions import INDICES, is_capital, unscripted
from pbsym.latex.read.tree import factors_of
from pbsym.prose import syntax
from pbsym.prose.entries import Entry, Kind
from pbsym.prose.sentences import Sentence, Token

# A claim up to a constant, or about a density with a parameter
_NEEDS_WORDS = re.compile(r"propto|∝|const|cst|cte|[+c]\}+\s*\{?=|\b[pq]_\W*(theta|phi)", re.IGNORECASE)


def wording(before: Sentence | None, sentence: Sentence, after: Sentence | None) -> tuple[str, ...]:
    """The words that may tell what varies, or which law is meant: those of a claim, and of a neighbour in prose."""
    if not any(_NEEDS_WORDS.search(mention.block.text) for mention in sentence.mentions):
        return ()
    after = None if after and after.opens_paragraph and not sentence.mentions[-1].block.display else after
    found = list[str]()
    for one in filter(None, (before, sentence, after)):
        if one is sentence or not any(mention.is_relation for mention in one.mentions):
            found += [*(word for token in one.tokens for word in _words(token)), "."]
    return tuple(found)


def _words(token: Token) -> Iterator[str]:
    """A word itself; or the remarks in a formula, and the symbols that stand alone in it."""
    if token.mention is None:
        yield token.text
        return
    formula = token.mention.formula
    alone = (statement.sides[0].tree for statement in formula.statements if not statement.signs)
    names = [word for tree in alone for name in syntax.subjects(tree) for word in ("and", f"${spell(name)}")][1:]
    if token.mention.is_relation or not names:
        yield "$"
    for remark in formula.remarks:
        yield from (word.rstrip("$") for word in re.findall(r"\$[^$]+\$|\w+", remark.text))
    yield from names


def with_laws(scope: Scope, entries: Sequence[Entry], words: tuple[str, ...]) -> Scope:
    stated = [entry.trees for entry in entries if _gives_a_value(entry)]
    latest = {factors_of(trees[0])[0]: trees for trees in stated}
    written = (trees for trees in stated if calls_in(trees[:1]) or latest[factors_of(trees[0])[0]] is trees)
    independent = [entry for entry in entries if _is_plain_independence(entry, entries)]
    return replace(
        scope,
        wording=words,
        independent=tuple(frozenset(filter(None, map(variable_name, (*e.subjects, *e.trees)))) for e in independent),
        independent_rows=tuple(filter(None, map(_row, independent))),
        markov_chains=tuple(_markov_chains(entries)),
        of_densities=tuple(
            (left, right) for left, right in written if calls_in([left, right]) or _has_divergence(right)
        ),
    )


def _gives_a_value(entry: Entry) -> bool:
    is_equation = entry.kind is Kind.CONDITION and entry.relation in ("=", "sim") and not (entry.binds or entry.chance)
    return len(entry.trees) == 2 and (entry.kind is Kind.DEFINITION or is_equation and bool(calls_in(entry.trees[:1])))


def _has_divergence(tree: Node) -> bool:
    return any(node.is_a("list", "parallel") for node in tree.walk())


def _is_plain_independence(entry: Entry, entries: Sequence[Entry]) -> bool:
    """Whether it makes its variables mutually independent, on no condition, and nothing else said bears on that."""
    is_pair = entry.words == "independent of" and len(entry.subjects) == len(entry.trees) == 1
    if entry.kind is not Kind.PROPERTY or entry.binds or not (is_pair or entry.words in ("independent", "iid")):
        return False
    if len(entry.subjects) > 1 and any(map(_is_general, entry.subjects)):  # each sequence may be meant on its own
        return False
    drawn = {letter for e in entries if e.relation == "sim" or e.words == "random" for letter in e.letters}
    for other in (other for other in entries if other.keys & entry.keys):
        if other.kind is Kind.RESTRICTION or (other.kind is Kind.LABEL and other.trees and len(entry.subjects) > 1):
            return False
        if other.relation == "sim" and other.trees:
            law = other.trees[-1]
            if any(node.is_a("list", "mid") for node in law.walk()) or drawn - entry.letters & syntax.symbols(law):
                return False
    return not _is_outdated(entry, (*entry.subjects, *entry.trees), entries)


def _is_outdated(entry: Entry, variables: Sequence[Node], entries: Sequence[Entry]) -> bool:
    """Whether one of the variables, or a member of one, is later introduced anew, or spoken of as "them"."""
    later = entries[entries.index(entry) + 1 :]
    keys = {*map(syntax.subject_key, variables)}
    families = tuple(key for key in keys if key.endswith("_"))
    return any(other.kind is Kind.REMARK for other in later) or any(
        spell(subject).startswith(families) or syntax.subject_key(subject) in keys
        for other in later
        if other.kind is Kind.DEFINITION or (other.kind is Kind.MENTION and other.renews and other.keys != entry.keys)
        for subject in other.subjects
    )


def _is_general(subject: Node) -> bool:
    return subject.kind == "sub" and spell(subject.args[1]) in INDICES


def _row(entry: Entry) -> tuple[str, str, str] | None:
    r"""The stem and the ends of `X_1, \dots, X_n`, `X_1, X_2, \dots` or `X_i`."""
    if len(entry.subjects) != 1 or entry.words == "independent of":
        return None
    items = entry.subjects[0].items()
    stems = {unscripted(variable_name(item) or "") for item in items if item.kind != "dots"}
    if len(stems) != 1 or items[0].kind != "sub":
        return None
    if len(items) == 1:
        return (stems.pop(), "1", "") if _is_general(items[0]) else None
    first, last = (spell(item.args[1]).replace(" ", "") if item.args else "" for item in (items[0], items[-1]))
    steps = [spell(item.args[1]) for item in items[:2] if item.args]
    is_strided = len(steps) == 2 and steps not in (["0", "1"], ["1", "2"])
    return None if is_strided else (stems.pop(), first, last)


def _markov_chains(entries: Sequence[Entry]) -> Iterator[tuple[str, str, str]]:
    """The variables of `X → Y → Z`."""
    arrows = [e for e in entries if e.kind is Kind.CONDITION and e.relation == "to" and not e.binds]
    for one, other in pairwise(arrows):
        nodes = (*one.trees, other.trees[1])
        is_chain = one.trees[1] == other.trees[0] and all(is_capital(spell(node)) for node in nodes)
        has_shortcut = any({*arrow.trees} == {nodes[0], nodes[2]} for arrow in arrows)
        if is_chain and not has_shortcut and not _is_outdated(other, nodes, entries):
            first, middle, last = map(variable_name, nodes)
            if first and middle and last:
                yield first, middle, last
