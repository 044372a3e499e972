"""Leaving out of a large context the entries that cannot matter, so that a step costs no more after many hypotheses."""

from collections.abc import Sequence
from math import inf

from pbsym.latex.read import Node, spell
from pbsym.latex.read.tree import remembered
from pbsym.prose import syntax
from pbsym.prose.context import Located
from pbsym.prose.entries import Entry, Kind

LARGEST_UNPRUNED = 16  # idle entries of one kind


def pruned(entries: list[Located], sides: Sequence[Node | None]) -> list[Located]:
    if len(entries) <= LARGEST_UNPRUNED:
        return entries
    kinds = _of_other_members(entries, sides), _implied(entries)
    idle = {one for kind in kinds if len(kind) > LARGEST_UNPRUNED for one in kind}
    return [one for one in entries if one not in idle]


def _of_other_members(entries: Sequence[Located], sides: Sequence[Node | None]) -> list[Located]:
    """Those that speak only of one name such as `x_7`, of which nothing else speaks, not even as `x_i`."""
    alone, used = dict[Located, tuple[str, str]](), {name for side in sides if side for name in _names(side)}
    for one in entries:
        entry = one.entry
        names = {name for tree in (*entry.subjects, *entry.trees) for name in _names(tree)}
        is_simple = entry.kind in (Kind.CONDITION, Kind.MENTION) and not entry.binds and not entry.chance
        if is_simple and len(names) == 1 and (name := min(names))[1]:
            alone[one] = name
        else:
            used |= names | {(letter, "") for bound in entry.binds for letter in bound.symbols}
    return [one for one, name in alone.items() if name not in used and (name[0], "") not in used]


@remembered
def _names(tree: Node) -> set[tuple[str, str]]:
    """Each letter with the numeral in its subscript, or with none where it may stand for any member."""
    found, pending = set(), [tree]
    while pending:
        node = pending.pop()
        if node.kind == "dots":
            return {(letter, "") for letter in syntax.unknowns(tree)}
        if node.kind == "sub" and node.args[0].kind == "symbol" and node.args[1].kind == "number":
            found.add((node.args[0].text, spell(node.args[1])))
        elif node.kind == "symbol" and syntax.unknowns(node):
            found.add((node.text, ""))
        else:
            pending += node.args
    return found


def _implied(entries: Sequence[Located]) -> list[Located]:
    """The bounds on a name that a later bound, stated in the same way, makes strictly tighter."""
    found, tightest = [], dict[tuple[object, ...], syntax.Interval]()
    for one in reversed(entries):
        if (interval := _bound(entry := one.entry)) is not None:
            way = spell(entry.subjects[0]), interval[0] == -inf, entry.force, entry.source, entry.almost_surely
            if way in tightest and (interval[0] < tightest[way][0] or interval[1] > tightest[way][1]):
                found.append(one)
            else:
                tightest[way] = interval
    return found


def _bound(entry: Entry) -> syntax.Interval | None:
    """The half-line of a plain condition such as `x > 3`."""
    is_plain = entry.relation in syntax.ORDERS and len(entry.subjects) == 1 and entry.subjects[0] in entry.trees
    interval = entry.interval if is_plain and not (entry.binds or entry.of_some_outcomes) else None
    return interval if interval and (interval[0] == -inf) != (interval[1] == inf) else None
