"""Conditions that the formula reader can use, for entries that leave the arguments of a function unsaid."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pbsym.latex.read import Node, spell
from pbsym.latex.read.elaborate.naming_conventions import letter
from pbsym.latex.read.tree import branch, unscripted
from pbsym.prose import syntax
from pbsym.prose.clauses import Force
from pbsym.prose.entries import Entry, Kind

_OPTIMUM = re.compile(
    r"(empirical )?(?:risk |loss |error )?(erm|minimi[sz]er|maximi[sz]er)"
    r"( of \$)?(?: (?:over|in|on) (\$|the same \w+))?"
)
_IN = re.compile(r" (over|in|on) \$$")
_SUB_GAUSSIAN = ("sg", "subg", "subgaussian", "sub-gaussian")
_MEMBER = Node("symbol", r"\mathit{h}")
_RISK = r"(R|L|\\mathcal\{[RL]\}|\\mathrm\{err\})"
_TRAINING_RISK = re.compile(rf"\\hat\{{{_RISK}\}}(_[SnmN])?|{_RISK}_[SnmN]")
_BEST = re.compile(r"(best|optimal) (\w+ )?in \$")


def restated(stated: Sequence[Entry], entries: Sequence[Entry], sides: Sequence[Node]) -> list[Entry]:
    """The `stated` conditions, each in such a form, and those that the words among the `entries` amount to."""
    trees = [*sides, *(entry.trees[1] for entry in entries if entry.kind is Kind.DEFINITION)]
    names = (e for e in entries if e.kind is Kind.LABEL and len(e.subjects) == 1 and syntax.is_name(e.subjects[0]))
    return [
        *(as_a_subgradient(e) or _of_all_values(e, trees) for e in stated),
        *filter(None, map(_as_sub_gaussian, stated)),
        *(found for e in names for found in _optimum(e, entries, sides)),
    ]


def _call(head: Node, *arguments: Node) -> Node:
    return branch(
        "run", "", head, branch("group", "()", branch("list", ",", *arguments) if arguments[1:] else arguments[0])
    )


def as_a_subgradient(entry: Entry) -> Entry | None:
    r"""The property for `g \in \partial f(x)`."""
    parts = syntax.factors(entry.trees[1]) if entry.relation == "in" and len(entry.subjects) == 1 else []
    if len(parts) == 3 and parts[0].is_a("operator", "partial") and parts[2].is_a("group", "()") and parts[2].args:
        return replace(entry, kind=Kind.PROPERTY, words="subgradient", trees=(parts[1], parts[2].args[0]), relation="")
    return None


def _as_sub_gaussian(entry: Entry) -> Entry | None:
    r"""The property for `X \sim \mathrm{subG}(v)`. The formula stays unread: it may also say that E[X] = 0."""
    given = syntax.arguments(entry.trees[1]) if entry.relation in ("sim", "in") and entry.subjects else None
    if given and len(given) == 1 and letter(syntax.letter(entry.trees[1])).lower() in _SUB_GAUSSIAN:
        return replace(entry, kind=Kind.PROPERTY, words="sub-gaussian", trees=given, relation="", origin=entry)
    return None


def _of_all_values(entry: Entry, trees: Sequence[Node]) -> Entry:
    r"""`\ell \in [0, 1]`, of a function of several arguments. Any other entry is unchanged."""
    if not entry.interval or entry.binds or entry.force is Force.IF:
        return entry
    counts = {len(given) for head, given in syntax.calls(*trees) if head in entry.subjects}
    if len(counts) == 1 and (count := counts.pop()) > 1 and len(entry.subjects) == 1:
        value = _call(entry.subjects[0], *(Node("symbol", rf"\mathit{{{letter}}}") for letter in "uvwxyz"[:count]))
        sides = tuple(value if tree in entry.subjects else tree for tree in entry.trees)
        return replace(entry, subjects=(value,), trees=sides, force=Force.LET)
    return entry


def _optimum(entry: Entry, entries: Sequence[Entry], sides: Sequence[Node]) -> Iterator[Entry]:
    """A minimiser in words. What is not named is the one class, or the one empirical risk, that the step has."""
    name, found = entry.subjects[0], _OPTIMUM.fullmatch(entry.words)
    if not found and not _BEST.fullmatch(entry.words):
        return
    is_empirical = found and (found[1] or found[2] == "erm")
    if found and found[4] and found[4] != "$":  # "over the same class"
        others = (other for other in entries[: entries.index(entry)] if other.kind is Kind.LABEL)
        classes = {other.trees[-1] for other in others if _OPTIMUM.fullmatch(other.words) and _IN.search(other.words)}
    else:
        classes = {entry.trees[-1]} if _IN.search(entry.words) else _classes(sides) if is_empirical else set()
    if found and found[3]:
        objectives = set(entry.trees[:1])
    else:
        calls = syntax.calls(*sides) if is_empirical else ()
        objectives = {
            head for head, given in calls if len(given) == 1 and head != name and _TRAINING_RISK.fullmatch(spell(head))
        }
    if len(classes) != 1:
        return
    among = classes.pop()
    if found and len(objectives) == 1 and (objective := _at_a_member(objectives.pop(), name)):
        operator = Node("operator", "argmax" if found[2].startswith("max") else "argmin")
        ranged = branch("sub", "", operator, branch("chain", "", _MEMBER, Node("sign", "in"), among))
        among = branch("run", "", ranged, branch("group", "()", objective))
    yield replace(entry, kind=Kind.CONDITION, trees=(name, among), relation="in", words="")


def _at_a_member(objective: Node, solution: Node) -> Node | None:
    r"""A function at `_MEMBER`, or a formula with that for the `w` of which the solution is `\hat w` or `w^*`."""
    if syntax.is_name(objective):
        return _call(objective, _MEMBER)
    variable = Node("symbol", letter(spell(solution)))
    uses = [node for node in objective.walk() if variable in node.args]
    is_plain = bool(uses) and not any(node.kind == "sub" or syntax.is_name(node) for node in uses)
    return syntax.rewritten(objective, {variable: _MEMBER}.get) if is_plain else None


def _classes(sides: Sequence[Node]) -> set[Node]:
    extrema = (node for side in sides for node in side.walk() if node.kind == "sub")
    ranges = (node.args[1] for node in extrema if unscripted(node).is_a("operator", "sup", "max", "inf", "min"))
    return {script.args[2] for script in ranges if script.kind == "chain" and script.args[1].text == "in"}
