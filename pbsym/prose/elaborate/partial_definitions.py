"""Definitions that hold for some arguments or indices only."""

from collections.abc import Sequence
from dataclasses import replace

from pbsym.latex.read import Node
from pbsym.latex.read.elaborate.naming_conventions import CONSTANTS
from pbsym.latex.read.elaborate.usage import scripts_of
from pbsym.latex.read.tree import unscripted
from pbsym.prose import syntax
from pbsym.prose.clauses import Force
from pbsym.prose.elaborate.regression_functions import UNUSED
from pbsym.prose.entries import Entry, Kind
from pbsym.prose.goals import Assertion


def with_partial_definitions(claim: Assertion) -> Assertion:
    """With `a_ij = 0 for i > j` and `y_j = 0 for j ≠ k` as conditions, since they leave the other members free.

    So it is with `R(h) = ε`, in a step that takes `R` elsewhere.
    """

    def limited(entry: Entry) -> Entry:
        if _is_one_value(entry, claim):  # a definition may hide how its value depends on the argument
            return replace(entry, kind=Kind.UNREAD if entry.force is Force.DEFINE else Kind.CONDITION, origin=entry)
        return replace(entry, kind=Kind.CONDITION, origin=entry) if _is_partial(entry) else entry

    context = tuple(map(limited, claim.context))
    return claim if context == claim.context else replace(claim, context=context)


def _is_one_value(entry: Entry, claim: Assertion) -> bool:
    """Whether no parameter shows in the value, and nothing says that the function is a constant one."""
    given = syntax.arguments(entry.trees[0]) if entry.kind is Kind.DEFINITION and entry.trees else None
    if not given or not (letters := syntax.symbols(*given)) or letters & syntax.symbols(entry.trees[1]):
        return False
    if any(letters & other.letters for other in entry.binds):  # "for all x"
        return False
    if given == (UNUSED,) or syntax.letter(entry.trees[0]) in ("H", "I"):  # these are read with the law of the variable
        return False
    is_new = letters <= {*"xtu"} and not any(letters & other.letters for other in claim.context if other is not entry)
    is_constant = is_new and entry.force in (Force.LET, Force.DEFINE) and syntax.unknowns(entry.trees[1]) <= CONSTANTS
    calls = syntax.calls(
        *claim.sides, *(tree for other in claim.context if other.kind is Kind.DEFINITION for tree in other.trees)
    )
    return not is_constant and any(head == syntax.head(entry.trees[0]) and at != given for head, at in calls)


def _is_partial(entry: Entry) -> bool:
    if entry.kind is not Kind.DEFINITION or not syntax.is_name(entry.trees[0]) or entry.relation != "=":
        return False
    indices = syntax.symbols(*(node.args[1] for node in entry.trees[0].walk() if node.kind == "sub"))
    limits = (other for other in entry.binds if other.kind is Kind.CONDITION and other.symbols & indices)
    return any(one.relation == "!=" or (one.is_range and len(one.symbols & indices) > 1) for one in limits)


def is_outside_its_domain(definition: Entry, sides: Sequence[Node]) -> bool:
    """Whether the sides take a function at a number for which it was not defined, or sum a family from one."""
    defined, taken = definition.trees[0], list[tuple[Node, Node]]()
    for head, given in syntax.calls(*sides):
        taken += zip(syntax.arguments(defined) or (), given, strict=False) if head == syntax.head(defined) else ()
    nodes = [node for side in sides for node in side.walk()] if defined.kind == "sub" else []
    indices = {node.args[1] for node in nodes if node.kind == "sub" and node.args[0] == defined.args[0]}
    taken += [(defined.args[1], index) for index in indices]
    for start in (scripts_of(node)[0] for node in nodes if unscripted(node).is_a("operator", "sum", "prod")):
        if start and start.kind == "chain" and start.args[0] in indices and start.args[1].text == "=":
            taken.append((defined.args[1], start.args[2]))
    for parameter, argument in taken:
        ranges = [entry for entry in definition.binds if entry.interval and parameter in entry.subjects]
        (low, high), value = syntax.overlap(one.interval for one in ranges if one.interval), syntax.number(argument)
        is_an_open_end = bool(nodes) and any(
            one.relation in ("<", ">") and value in (one.interval or ()) for one in ranges
        )
        if value is not None and (is_an_open_end or not low <= value <= high):
            return True
    return False
