"""Recurrences such as `x_{t+1} = f(x_t)`, and their instances at the indices that a step uses."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from pbsym.latex.read import Node, parse_expression, spell
from pbsym.latex.read.elaborate.usage import Usage
from pbsym.latex.read.tree import remembered
from pbsym.prose import syntax
from pbsym.prose.clauses import Force
from pbsym.prose.entries import RECURRENCE, Entry, Kind
from pbsym.prose.goals import Assertion

MOST_INSTANCES = 6
_INDICES = frozenset("ijklmnt")


class Index(NamedTuple):
    """`t + 2`; or, without a letter, the numeral 2."""

    letter: str
    offset: int

    def tree(self) -> Node:
        written = f"{self.letter}{self.offset:+}".removesuffix("+0") if self.letter else str(self.offset)
        return parse_expression(written)


class Member(NamedTuple):
    family: str
    at: Index


def _index(node: Node) -> Index | None:
    if node.kind == "number":
        return Index("", int(node.text)) if node.text.isdigit() and len(node.text) < 5 else None
    if node.kind == "symbol":
        return Index(node.text, 0)
    if node.kind == "sum" and len(node.args) == 2 and node.args[0].kind == "symbol":
        offset = syntax.number(node.args[1])
        return Index(node.args[0].text, int(offset)) if offset and offset in range(-9, 10) else None
    return None


def _script(node: Node) -> Node | None:
    """The index of `x_t` or `x^{(t)}`."""
    if node.kind not in ("sub", "sup") or node.args[0].kind != "symbol":
        return None
    script = node.args[1]
    return script if node.kind == "sub" else script.args[0] if script.is_a("group", "()") and script.args else None


def member(node: Node) -> Member | None:
    script = _script(node)
    index = _index(script) if script else None
    return Member(node.args[0].text + "_^"[node.kind == "sup"], index) if index else None


@remembered
def _members(tree: Node) -> list[Member]:
    return [found for node in tree.walk() if (found := member(node))]


def order(left: Node, right: Node) -> int:
    """How many members back the equation reaches; 0 if it is no recurrence."""
    new = member(left)
    if new is None or new.at.letter not in _INDICES or new.at.letter in Usage([right]).bound:
        return 0
    old = [one.at for one in _members(right) if one.family == new.family]
    is_earlier = all(one.letter == new.at.letter and one.offset < new.at.offset for one in old)
    is_whole = len(old) == sum(node == left.args[0] for node in right.walk())
    has_dots = any(node.kind == "dots" for node in right.walk())
    return new.at.offset - min(one.offset for one in old) if old and is_earlier and is_whole and not has_dots else 0


def at_index(tree: Node, letter: str, index: Index) -> Node:
    """The tree with an index put in for the letter."""

    def moved(node: Node, is_set_off: bool) -> Node:
        if (old := _index(node)) and old.letter == letter:
            new = Index(index.letter, index.offset + old.offset).tree()
            return new if is_set_off or new.kind == "symbol" else Node("group", "()", (new,))
        parts = list[Node]()
        for place, part in enumerate(node.args):
            is_script = node.kind in ("sub", "sup") and place == 1
            parts.append(moved(part, is_script or node.kind in ("group", "fraction", "root", "list")))
            is_a_factor = node.kind == "run" and place > 0 and node.args[place - 1].kind not in ("op", "operator")
            if is_a_factor and part.kind != parts[-1].kind == "group":  # and no argument of the factor before
                parts.insert(-1, Node("op", "*"))
        return replace(node, args=tuple(parts))

    return moved(tree, True)


def _rules(entries: Sequence[Entry]) -> dict[str, Entry]:
    """The latest for each family, unless its members have since been given by a formula."""
    found = dict[str, Entry]()
    for entry in entries:
        if (defined := member(entry.trees[0]) if entry.trees else None) and entry.words == RECURRENCE:
            found[defined.family] = entry
        elif defined and defined.at.letter and entry.kind is Kind.DEFINITION:
            found.pop(defined.family, None)
    return found


def _valued(family: str, entries: Sequence[Entry]) -> set[int]:
    """The numerals at which the text gives a member its value."""
    given = (member(entry.trees[0]) for entry in entries if entry.kind is Kind.DEFINITION)
    return {one.at.offset for one in given if one and one.family == family and not one.at.letter}


def determines(entries: Sequence[Entry], name: Node) -> bool:
    """Whether a recurrence and its first values give this member, such as `x_2`."""
    found = member(name)
    if found is None or found.at.letter or (rule := _rules(entries).get(found.family)) is None:
        return False
    return any(first + order(*rule.trees) <= found.at.offset for first in _valued(found.family, entries))


def _near_rules(step: Assertion) -> dict[str, Entry]:
    if all(entry.words != RECURRENCE for entry in step.context):
        return {}
    return {name: rule for name, rule in _rules(step.context).items() if step.context.index(rule) not in step.distant}


def _instances(step: Assertion) -> Iterator[Entry]:
    used = [*_members(step.left), *_members(step.right)]
    for family, rule in _near_rules(step).items():
        (left, right), valued = rule.trees, _valued(family, step.context)
        own, bound = _members(left)[0].at, Usage([step.left, step.right]).bound
        for letter in dict.fromkeys(one.at.letter for one in used if one.family == family):
            offsets = {one.at.offset for one in used if one.family == family and one.at.letter == letter}
            new = range(min(offsets | (set() if letter else valued)) + order(left, right), max(offsets) + 1)
            if len(new) > MOST_INSTANCES or letter in bound or (letter == own.letter and [*new] == [own.offset]):
                continue
            for index in (Index(letter, offset - own.offset) for offset in new if letter or offset not in valued):
                if letter or _allows(rule.binds, index.offset):
                    trees = at_index(left, own.letter, index), at_index(right, own.letter, index)
                    yield Entry(Kind.CONDITION, (), trees, "=", force=Force.IF, source=RECURRENCE, origin=rule)


def unrolled(step: Assertion) -> Assertion:
    """With the instances that lead from its first member to its last, in place of each recurrence."""
    instances = [*_instances(step)]
    stated = [entry.origin.trees for entry in instances if entry.origin]
    kept = (
        replace(entry, kind=Kind.MENTION) if entry.trees in stated and entry.kind is Kind.CONDITION else entry
        for entry in step.context
    )
    return replace(step, context=(*kept, *instances)) if instances else step


def is_determined(step: Assertion) -> bool:
    """Whether the instances in an unrolled step have just its own free symbols, so that it can tell nothing new."""
    instances = [entry.trees for entry in step.context if entry.source == RECURRENCE]
    defined = {entry.trees[0] for entry in step.context if entry.is_value}.union(left for left, _ in instances)
    given = {name for _, right in instances for name in _names(right)}
    return bool(instances) and given - defined == (_names(step.left) | _names(step.right)) - defined


def _names(tree: Node) -> set[Node]:
    if syntax.is_name(tree):
        return set() if syntax.is_closed(tree) else {tree}
    return {name for part in tree.args for name in _names(part)}


def first_cases(step: Assertion) -> list[Assertion]:
    """A closed form for `x_n`, at the first few `n` past the initial values."""
    used = {*_members(step.left), *_members(step.right)}
    for family, rule in _near_rules(step).items():
        general = [one.at for one in used if one.family == family and one.at.letter]
        first = _valued(family, step.context) | {
            one.at.offset for one in used if one.family == family and not one.at.letter
        }
        if len(general) == 1 and first and general[0].letter not in Usage([step.left, step.right]).bound:
            letter, start = general[0].letter, max(first) + order(*rule.trees) - general[0].offset
            said = [e for e in step.context if letter in e.keys and e.kind not in (Kind.MENTION, Kind.SORT)]
            if all(map(is_a_range, said)):
                indices = (Index("", value) for value in range(start, start + 3) if _allows(said, value))
                return [step.between(*(at_index(s, letter, at) for s in (step.left, step.right))) for at in indices]
    return []


def is_a_range(entry: Entry) -> bool:
    r"""Whether it only says from where to where an index runs: `t \ge 1`, `t = 0, 1, \dots`, `t \in \mathbb{N}`."""
    if entry.kind is not Kind.CONDITION:
        return False
    is_listed = any(node.kind == "dots" for node in entry.trees[1].walk()) and _listed_from(entry) is not None
    return bool(entry.interval) or is_listed or spell(entry.trees[1]) == r"\mathbb{N}"


def _listed_from(entry: Entry) -> int | None:
    """The first item of a list that counts in ones."""
    listed = entry.trees[1].args[0] if entry.trees[1].kind == "group" and entry.trees[1].args else entry.trees[1]
    first, second, *_ = (*map(_index, listed.items()), None)
    is_by_ones = first and not first.letter and (second is None or second == Index("", first.offset + 1))
    return first.offset if first and is_by_ones else None


def _allows(ranges: Sequence[Entry], value: int) -> bool:
    def allows(entry: Entry) -> bool:
        if entry.interval is None:
            return value >= (_listed_from(entry) or 0)
        low, high = entry.interval
        return low <= value <= high if entry.relation in ("<=", ">=") else low < value < high

    return all(map(allows, ranges))
