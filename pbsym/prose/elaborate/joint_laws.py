"""`with_laws`: what a context says of a joint law, as trees for the reader of densities and entropies."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from pbsym.latex.read import Node, Scope, spell
from pbsym.latex.read.elaborate.density_notation import calls_in, variable_name
from pbsym.latex.read.elaborate.naming_conventions import INDICES, is_capital, unscripted
from pbsym.latex.read.tree import factors_of
from pbsym.prose.entries import Entry, Kind


def with_laws(scope: Scope, entries: Sequence[Entry]) -> Scope:
    stated = [entry.trees for entry in entries if _gives_a_value(entry)]
    latest = {factors_of(trees[0])[0]: trees for trees in stated}
    written = (trees for trees in stated if calls_in(trees[:1]) or latest[factors_of(trees[0])[0]] is trees)
    return replace(
        scope,
        independent=tuple(_independent_names(entries)),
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


def _independent_names(entries: Sequence[Entry]) -> Iterator[frozenset[str]]:
    """A whole family is named by its stem and `_`."""
    for entry in entries:
        is_pair = entry.words == "independent of" and len(entry.subjects) == len(entry.trees) == 1
        if entry.kind is Kind.PROPERTY and (is_pair or entry.words in ("independent", "iid")) and not entry.binds:
            if not is_pair and len(entry.subjects) == 1 and (family := _family(entry.subjects[0])):
                yield frozenset([family])
            else:
                yield frozenset(filter(None, map(variable_name, (*entry.subjects, *entry.trees))))


def _family(subject: Node) -> str | None:
    r"""The stem and `_` of `X_1, \dots, X_n` or `X_i`."""
    first = subject.items()[0]
    is_general = first.kind == "sub" and spell(first.args[1]) in INDICES
    if (name := variable_name(first)) and (is_general or any(item.kind == "dots" for item in subject.items())):
        return unscripted(name) + "_"
    return None


def _markov_chains(entries: Sequence[Entry]) -> Iterator[tuple[str, str, str]]:
    """The variables of `X → Y → Z`."""
    arrows = (e.trees for e in entries if e.kind is Kind.CONDITION and e.relation == "to" and not e.binds)
    for one, other in pairwise(arrows):
        nodes = (*one, other[1])
        if one[1] == other[0] and all(is_capital(spell(node)) for node in nodes):
            first, middle, last = map(variable_name, nodes)
            if first and middle and last:
                yield first, middle, last
