"""Stochastic processes, before their formulas are read: the drift of a martingale, `E_t`, and what is random."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from pbsym.latex.read import Node, parse_expression, spell
from pbsym.latex.read.elaborate.histories import is_a_filtration, is_a_history, looks_fixed
from pbsym.latex.read.tree import branch, run_of, unscripted
from pbsym.prose import syntax
from pbsym.prose.clauses import SUPPOSING
from pbsym.prose.entries import (
    DRIFTS,
    LINKED,
    MARTINGALE_DIFFERENCES,
    NOT_RANDOM,
    OF_PROCESSES,
    SAYING,
    WORDS,
    Entry,
    Kind,
)
from pbsym.prose.goals import Assertion

_USUAL = r"\mathcal{F}"
UNNAMED = r"\mathcal{past}"  # of an `E_t`, which may or may not know the members at t
_OF_ANOTHER_SETTING = re.compile(r"filtration|\b(under|respect)\b")
_ZERO = Node("number", "0")


def with_processes(claim: Assertion) -> Assertion:
    """With each conditional mean written out, and a condition for each that the text gives, in words or by a sign."""
    if not syntax.has_average(*filter(None, claim.sides)):
        return claim
    if defined := [found for entry in claim.context if (found := _abbreviated(entry))]:
        claim = _written_out(claim, partial(_at, *defined[-1]))
    elif _is_given_the_past(claim.sides) and not any(map(_defines_a_mean, claim.context)):
        claim = _written_out(claim, lambda time: branch("sub", "", Node("symbol", UNNAMED), time))
    level = claim.modality.chance and claim.modality.chance.level
    if level and level.is_a("number", "1") and any(histories_in(*claim.sides)):  # as all such steps are meant
        claim = replace(claim, modality=replace(claim.modality, chance=None))
    stated = [
        replace(entry, kind=Kind.CONDITION, subjects=(), relation="=", origin=entry)
        if entry.kind is Kind.DEFINITION and entry.trees and any(histories_in(entry.trees[0]))
        else entry
        for entry in claim.context
    ]
    context = (*stated, *(drift for entry in stated for drift in _drifts(entry, claim)))
    return claim if context == claim.context else replace(claim, context=context)


def _defines_a_mean(entry: Entry) -> bool:
    r"""Whether it says what an `E_t` is, for every operand, or that its subscript is drawn."""
    is_drawn = entry.relation == "sim" and not entry.keys.isdisjoint("tkns")
    is_of_a_sign = entry.kind is Kind.DEFINITION and bool(entry.trees) and _is_timed(syntax.factors(entry.trees[0])[0])
    return is_drawn or (is_of_a_sign and (r"\cdot" in spell(entry.trees[0]) or entry.trees[0].kind == "sub"))


def histories_in(*trees: Node | None) -> Iterator[Node]:
    """Each operand whose bar a history follows."""
    bars = (node for tree in trees if tree for node in tree.walk() if node.is_a("list", "mid"))
    return (bar for bar in bars if len(bar.args) == 2 and is_a_history(bar.args[1]))


def filtration_of(entry: Entry, claim: Assertion) -> str | None:
    """The letter of the filtration that a property names, or else of the only one in the step and its context."""
    said = (other for other in claim.context if other.kind in WORDS and other.keys & entry.keys)
    if any(_OF_ANOTHER_SETTING.search(other.words) for other in said):
        return None
    trees = entry.trees or [
        *claim.sides,
        *(tree for other in claim.context for tree in (*other.subjects, *other.trees)),
    ]
    nodes = (node for tree in trees if tree for node in tree.walk())
    letters = {unscripted(node).text for node in nodes if is_a_filtration(node) and (entry.trees or node.kind == "sub")}
    letters -= {UNNAMED}
    return None if len(letters) > 1 or (entry.trees and not letters) else next(iter(letters), _USUAL)


def _drifts(entry: Entry, claim: Assertion) -> Iterator[Entry]:
    if entry.kind is not Kind.PROPERTY or entry.words not in (*DRIFTS, MARTINGALE_DIFFERENCES):
        return
    defined = {key for other in claim.context if other.kind is Kind.DEFINITION for key in other.keys}
    if entry.force not in SUPPOSING and entry.keys & defined:  # it is a claim, of which the step may be the proof
        return
    for subject in entry.subjects if (past := filtration_of(entry, claim)) else ():
        name, indices = syntax.name_in_scope(subject)
        if indices and (syntax.is_row(subject) or subject.args[1].kind == "symbol"):
            mean = parse_expression(rf"\mathbb{{E}}[{name}_i \mid {past}_{{i-1}}]")
            value = parse_expression(f"{name}_{{i-1}}" if entry.words in DRIFTS else "0")
            relation = DRIFTS.get(entry.words, "=")
            yield replace(
                entry, kind=Kind.CONDITION, subjects=(), trees=(mean, value), relation=relation, words="", origin=entry
            )


def _abbreviated(entry: Entry) -> tuple[Node, Node] | None:
    r"""The `t` and the `F_{t-1}` of `E_t[\cdot] = E[\cdot \mid F_{t-1}]`."""
    if entry.kind is not Kind.DEFINITION or not entry.trees:
        return None
    left, right = (syntax.factors(tree) for tree in entry.trees)
    bar = next(histories_in(entry.trees[1]), None)
    if not bar or len(right) != 2 or len(left) > 2 or not _is_timed(left[0]) or right[1].args != (bar,):
        return None
    has_the_operand = left[-1].args == (bar.args[0],) if left[1:] else spell(bar.args[0]) == r"\cdot"
    return (left[0].args[1], bar.args[1]) if has_the_operand and left[0].args[0] == right[0] else None


def _is_timed(head: Node) -> bool:
    """Whether it is an `E` whose subscript is one of the letters for a time, or that with a shift."""
    if head.kind != "sub" or not (head.args[0].is_a("operator", "E") or head.args[0].is_a("symbol", "E")):
        return False
    return bool(re.fullmatch(r"[tkns]([-+]1)?", spell(head.args[1])))


def _timed_means(tree: Node) -> Iterator[tuple[Node, Node]]:
    """Each such `E` with what it averages."""
    pairs = (pair for node in tree.walk() if node.kind == "run" for pair in pairwise(node.args))
    return ((head, after) for head, after in pairs if _is_timed(head) and unscripted(after).kind == "group")


def _is_given_the_past(sides: Sequence[Node | None]) -> bool:
    """Whether the subscript of an `E_t` is not averaged over: it is shifted, or stands outside the mean too."""
    for side in filter(None, sides):
        for head, operand in _timed_means(side):
            means = {part: _ZERO for one in sides if one for pair in _timed_means(one) for part in pair}
            rest = syntax.symbols(*(syntax.rewritten(one, means.get) for one in sides if one))
            if head.args[1].kind == "sum" or syntax.symbols(head.args[1]) <= rest & syntax.symbols(operand):
                return True
    return False


def _written_out(claim: Assertion, given: Callable[[Node], Node | None]) -> Assertion:
    """With a bar in each `E_t[...]` for whose subscript something is `given`."""

    def image(node: Node) -> Node | None:
        for at, (head, after) in enumerate(pairwise(node.args) if node.kind == "run" else ()):
            if _is_timed(head) and (core := unscripted(after)).kind == "group" and (past := given(head.args[1])):
                is_bracket = core.text in ("[]", "()") and bool(core.args)
                operand = branch("group", "[]", branch("list", "mid", core.args[0] if is_bracket else after, past))
                operand = syntax.replaced(after, core, operand) if is_bracket else operand
                return syntax.rewritten(run_of((*node.args[:at], head.args[0], operand, *node.args[at + 2 :])), image)
        return None

    def rewritten(entry: Entry) -> Entry:
        if _abbreviated(entry):
            return replace(entry, kind=Kind.MENTION, trees=(), relation="")
        trees = tuple(syntax.rewritten(tree, image) for tree in entry.trees)
        return entry if trees == entry.trees else replace(entry, trees=trees, origin=entry.origin or entry)

    sides = tuple(side and syntax.rewritten(side, image) for side in claim.sides)
    return replace(claim, sides=sides, context=tuple(map(rewritten, claim.context)))


def _at(defined: Node, history: Node, time: Node) -> Node | None:
    """The history of an `E_t` or `E_{t-1}` that was defined, at another subscript."""
    if defined.kind == "symbol":
        return syntax.rewritten(history, {defined: time}.get)
    is_the_same = history.kind == "sub" and history.args[1] == defined
    return branch("sub", "", history.args[0], time) if is_the_same else history if time == defined else None


def varying_names(entries: Sequence[Entry], sides: Sequence[Node]) -> frozenset[str]:
    """What is averaged given a history or called adapted, and the sequences that an equation ties to that."""
    trees = [*sides, *(tree for entry in entries if entry.kind in SAYING for tree in entry.trees)]
    bodies = [bar.args[0] for bar in histories_in(*trees)]
    found = _families(*bodies) | syntax.symbols(*bodies) & {*"UVWXYZ"}
    called = (one for entry in entries if entry.words in OF_PROCESSES for one in entry.subjects)
    found |= {syntax.name_in_scope(one)[0] for one in called if bodies or syntax.has_average(*sides)}
    if any(found & entry.symbols for entry in entries if entry.words == LINKED):  # "η_t is computed from g_t"
        described = (one for entry in entries if entry.kind is Kind.MENTION and entry.words for one in entry.subjects)
        found |= {name for name, indices in map(syntax.name_in_scope, described) if indices and bodies}
    equations = [_families(*entry.trees) for entry in entries if entry.relation in syntax.EQUALITIES]
    while more := {name for names in equations if names & found for name in names} - found:
        found |= more
    return frozenset(found - {key.removesuffix("_") for e in entries if e.words == NOT_RANDOM for key in e.keys})


def _families(*trees: Node) -> set[str]:
    members = (node for tree in trees for node in tree.walk() if syntax.is_name(node) and not is_a_filtration(node))
    return {name for name, indices in map(syntax.name_in_scope, members) if indices and not looks_fixed(name)}
