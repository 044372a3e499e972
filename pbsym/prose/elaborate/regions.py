"""Where a function has a property: the `[0, 1]` of "convex on $[0, 1]$"."""

from collections.abc import Sequence
from string import ascii_lowercase

from pbsym.latex.read import Node, Scope, readings, spell
from pbsym.prose import syntax
from pbsym.prose.entries import Entry
from pbsym.terms import REAL, Lambda, Term, Var, ops

EVERYWHERE = Lambda(Var("x"), ops.TRUE)


def region(where: Node, function: Term, claim: Term, scope: Scope, entries: Sequence[Entry]) -> Lambda | None:
    """As a predicate. A set that is only named counts as the whole line if the claim stays inside it."""
    if where.is_a("symbol", r"\mathbb{R}"):
        return EVERYWHERE
    if syntax.is_name(where) and syntax.unknowns(where):
        within = (entry for entry in entries if entry.relation == "in" and spell(entry.trees[1]) == spell(where))
        members = {syntax.name_in_scope(subject)[0] for entry in within for subject in entry.subjects}
        uses = [part for part in claim.walk() if function in part.args]
        stays = all(use.op is ops.call and _is_member(use.args[1], members) for use in uses)
        return EVERYWHERE if stays else None
    name = next(letter for letter in ("x", *ascii_lowercase[::-1]) if letter not in syntax.symbols(where))
    scope = scope.without(name).declare(name, REAL)
    point, inside = scope.term(name), readings(Node("symbol", name), "in", where, scope)[0].claim
    return Lambda(point, inside) if isinstance(point, Var) and point in inside.variables else None


def _is_member(argument: Term, members: set[str]) -> bool:
    """One of them, a value of one, or its mean, which an interval holds too."""
    if argument.op is ops.integral:
        return _is_member(argument.args[1], members)
    if isinstance(argument, Lambda):
        return _is_member(argument.body, members)
    if argument.op is ops.call:
        return _is_member(argument.args[0], members)
    return isinstance(argument, Var) and argument.name in members
