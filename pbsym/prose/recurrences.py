"""Recurrences such as `x_{t+1} = f(x_t)`, and their instances at the indices that a step uses."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from math import inf
from typing import NamedTuple

from pbsym.latex.read import Node, spell
from pbsym.latex.read.elaborate.usage import Usage
from pbsym.latex.read.tree import remembered
from pbsym.prose import syntax
from pbsym.prose.clauses import Force
from pbsym.prose.entries import EARLIER_STEP, NOISE, OTHER_RULE, RECURRENCE, SAYING, WORDS, Entry, Kind
from pbsym.prose.goals import Assertion
from pbsym.prose.indices import Index, index_of

MOST_INSTANCES = 6
_INDICES = frozenset("ijklmnt")


class Member(NamedTuple):
    family: str
    at: Index


def _script(node: Node) -> Node | None:
    """The index of `x_t` or `x^{(t)}`."""
    if node.kind not in ("sub", "sup") or node.args[0].kind != "symbol":
        return None
    script = node.args[1]
    return script if node.kind == "sub" else script.args[0] if script.is_a("group", "()") and script.args else None


def member(node: Node) -> Member | None:
    script = _script(node)
    index = index_of(script) if script else None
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
        if (old := index_of(node)) and old.letter == letter:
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
    """The recurrence of each family that has just one, apart from those concluded since."""
    stated = dict[str, list[Entry]]()
    for entry in entries:
        if entry.is_a_rule and (defined := member(entry.trees[0])) and defined.at.letter:
            stated.setdefault(defined.family, []).append(entry)
    return {
        family: first
        for family, (first, *later) in stated.items()
        if first.source == RECURRENCE and all(one.force is Force.CONCLUDE or one.trees == first.trees for one in later)
    }


def _valued(family: str, entries: Iterable[Entry]) -> set[int]:
    """The numerals at which the text gives a member its value."""
    given = (member(entry.trees[0]) for entry in entries if entry.kind is Kind.DEFINITION)
    return {one.at.offset for one in given if one and one.family == family and not one.at.letter}


def determines(entries: Sequence[Entry], name: Node) -> bool:
    """Whether a recurrence and its first values give this member, such as `x_2`."""
    found = member(name)
    if found is None or found.at.letter or (rule := _rules(entries).get(found.family)) is None:
        return False
    return any(first + order(*rule.trees) <= found.at.offset for first in _valued(found.family, entries))


def _usable_rules(step: Assertion) -> dict[str, Entry]:
    if all(entry.source != RECURRENCE for entry in step.context):
        return {}
    near = ((name, rule) for name, rule in _rules(step.context).items() if step.context.index(rule) not in step.distant)
    return {name: rule for name, rule in near if _shows_what_varies(rule, step.context)}


def _shows_what_varies(rule: Entry, entries: Sequence[Entry]) -> bool:
    """Whether each of its symbols has its index or may be taken for a constant, and no `W_t` may be a matrix."""
    left, right = rule.trees
    index, constants = _members(left)[0].at.letter, {name for name in _names(right) if not member(name)}
    if any(one.at.letter not in (index, "") for one in _members(right)):
        return False
    pairs = (pair for node in right.walk() if node.kind == "run" for pair in pairwise(node.args))
    if any(member(one) and syntax.letter(one).isupper() and member(other) for one, other in pairs):
        return False
    for name in constants:
        said = [entry for entry in entries if name in entry.subjects]
        is_defined_by_it = any(e.kind is Kind.DEFINITION and syntax.symbols(left) & e.symbols for e in said)
        is_random = any(entry.words == "random" or entry.relation == "sim" for entry in said)
        is_described = any(entry.kind in WORDS for entry in said) and not any(entry.interval for entry in said)
        if is_defined_by_it or is_random or is_described or any(entry.words == NOISE for entry in said):
            return False
    return True


def _instances(step: Assertion) -> Iterator[Entry]:
    used = [*_members(step.left), *_members(step.right)]
    for family, rule in _usable_rules(step).items():
        (left, right), own = rule.trees, _members(rule.trees[0])[0].at
        valued = _valued(family, step.context)
        initial = _valued(family, (entry for entry in step.context if entry.source != EARLIER_STEP))
        bound = Usage([step.left, step.right]).bound
        is_supposed = any(entry.kind is Kind.CONDITION and entry.trees == rule.trees for entry in step.context)
        is_at_hand = (is_supposed and not rule.binds) or step.left == left
        for letter in dict.fromkeys(one.at.letter for one in used if one.family == family):
            offsets = {one.at.offset for one in used if one.family == family and one.at.letter == letter}
            new = range(min(offsets | (set() if letter else valued)) + order(left, right), max(offsets) + 1)
            is_as_stated = letter == own.letter and [*new] == [own.offset] and (bound or is_at_hand)
            if len(new) > MOST_INSTANCES or letter in bound or is_as_stated:
                continue
            for index in (Index(letter, offset - own.offset) for offset in new if letter or offset not in initial):
                if _is_in_range(index, rule, step.context):
                    trees = at_index(left, own.letter, index), at_index(right, own.letter, index)
                    yield Entry(Kind.CONDITION, (), trees, "=", force=Force.IF, source=RECURRENCE, origin=rule)


def _is_in_range(index: Index, rule: Entry, entries: Sequence[Entry]) -> bool:
    """An end such as `T` is taken to lie past every numeral that the text writes."""
    low, high = syntax.overlap(map(_ends, rule.binds))
    if not index.letter:
        return low <= index.offset <= high
    ranges = [entry for entry in entries if index.letter in entry.keys and is_a_range(entry)]
    is_its_own = index.letter in syntax.symbols(rule.trees[0])
    least = max(syntax.overlap(map(_ends, ranges))[0], low if is_its_own else -inf)
    has_an_end = high < inf or any(syntax.unknowns(entry.trees[1]) - entry.letters for entry in rule.binds)
    return least + index.offset >= low and (not has_an_end or is_its_own and index.offset <= 0)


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
    instances = [entry.trees for entry in step.context if entry.source == RECURRENCE and entry.origin]
    defined = {entry.trees[0] for entry in step.context if entry.is_value}.union(left for left, _ in instances)
    given = {name for _, right in instances for name in _names(right)}
    return bool(instances) and given - defined == (_names(step.left) | _names(step.right)) - defined


def not_unrolled(step: Assertion) -> Iterator[Entry]:
    """The recurrences that tie members of the step and are not in force between them, as for `x_t` and `x_0`."""
    used = [*_members(step.left), *_members(step.right)]
    stated = {(entry.origin or entry).trees for entry in step.context if entry.kind in SAYING}
    for rule in step.context:
        if rule.is_a_rule and order(*rule.trees):
            indices = {one.at for one in used if one.family == _members(rule.trees[0])[0].family}
            is_unused = len(indices) > 1 and rule.source == OTHER_RULE and rule.trees not in stated
            if is_unused or len({index.letter for index in indices}) > 1:
                yield rule


def _names(tree: Node) -> set[Node]:
    if syntax.is_name(tree):
        return set() if syntax.is_closed(tree) else {tree}
    return {name for part in tree.args for name in _names(part)}


def first_cases(step: Assertion) -> list[Assertion]:
    """A closed form for `x_n` that the text concludes, at the first few `n` past the initial values."""
    used = {*_members(step.left), *_members(step.right)}
    follows = step.modality.concluded or "appeal" in step.modality or len(step.signs) > 1
    for family, rule in _usable_rules(step).items() if follows else ():
        indices = [one.at for one in used if one.family == family]
        first = _valued(family, step.context) | {index.offset for index in indices if not index.letter}
        general = [index for index in indices if index.letter]
        if len(general) != 1 or not first or (letter := general[0].letter) in Usage([step.left, step.right]).bound:
            continue
        said = [entry for entry in step.context if letter in entry.keys and entry.kind not in (Kind.MENTION, Kind.SORT)]
        if all(map(is_a_range, said)) and letter in syntax.symbols(step.left) & syntax.symbols(step.right):
            low, high = syntax.overlap(map(_ends, said))
            members = range(min(first) + order(*rule.trees), min(first) + MOST_INSTANCES + 1)
            values = (Index("", at - general[0].offset) for at in members if low <= at - general[0].offset <= high)
            return [step.between(at_index(step.left, letter, at), at_index(step.right, letter, at)) for at in values]
    return []


def is_a_range(entry: Entry) -> bool:
    r"""Whether it only says from where to where an index runs: `t \ge 1`, `t = 0, 1, \dots`, `t \in \mathbb{N}`."""
    if entry.kind is not Kind.CONDITION:
        return False
    if entry.interval or spell(entry.trees[1]) == r"\mathbb{N}":
        return True
    first, second, *_ = (*map(index_of, _listed(entry)), None)
    is_by_ones = first is not None and not first.letter and second in (None, Index("", first.offset + 1))
    return is_by_ones and any(item.kind == "dots" for item in _listed(entry))


def _listed(entry: Entry) -> tuple[Node, ...]:
    values = entry.trees[1]
    return (values.args[0] if values.kind == "group" and values.args else values).items()


def _ends(entry: Entry) -> syntax.Interval:
    """The least and the greatest integer in the range of an index, as far as numerals give them."""
    if entry.interval:
        is_open = entry.relation not in ("<=", ">=")
        return entry.interval[0] + is_open, entry.interval[1] - is_open
    first, last = (syntax.number(_listed(entry)[place]) for place in (0, -1))
    return first or 0, inf if last is None else last
