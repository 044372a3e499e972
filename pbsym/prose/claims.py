"""Each relation sign where it stands, with its role, and the goal that is made of it if it is a claim."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from pbsym.document.model import Position
from pbsym.latex.read import Node, Sign, Statement
from pbsym.prose import syntax
from pbsym.prose.clauses import QUANTIFYING, Force
from pbsym.prose.context import Context, Located
from pbsym.prose.entries import EARLIER_STEP, SAYING, Entry, Kind
from pbsym.prose.goals import Assertion, Earlier, Goal, Modality
from pbsym.prose.pruning import pruned
from pbsym.prose.rivals import rivals_among
from pbsym.prose.sentences import Mention

MOST_EARLIER, MOST_VALUES, MOST_ENDED = 8, 4, 4
NEIGHBOURS = 6  # sides of a chain, on each hand, that help to read a step
NEAR, FAR = 3, 8  # paragraphs, beyond which a definition may be out of date: one that is not called so, and one that is
REMOTE = 12  # paragraphs
OTHER_SIDE = "the other side"


class Role(StrEnum):
    """What the grammar makes of a sign. It never depends on whether the relation is true."""

    CLAIM = "claim"
    HYPOTHESIS = "hypothesis"
    DEFINITION = "definition"
    CONDITION = "condition"  # something to be met, solved or tested
    QUESTION = "question"
    DENIAL = "denial"
    SILENCED = "silenced"


class Equivalence(NamedTuple):
    """The signs of the two sides of an "if and only if"."""

    assumed: tuple[Link, ...]
    concluded: tuple[Link, ...]


@dataclass(eq=False)
class Link:
    """One sign. `sides` are the trees of its whole chain, and it stands between `place` and the next."""

    mention: Mention
    statement: Statement
    sides: tuple[Node | None, ...]
    place: int
    role: Role
    modality: Modality = Modality()
    context: Context = field(default=Context(), repr=False)
    earlier: tuple[Link, ...] = field(default=(), repr=False)  # the claims in scope, oldest first
    results: tuple[Link, ...] = field(default=(), repr=False)  # the document's theorems so far
    before: tuple[Link, ...] = field(default=(), repr=False)  # the links of its chain so far
    equivalence: Equivalence | None = field(default=None, repr=False)
    is_usable: bool = True  # as a premise of later steps
    states_result: bool = False
    serial: int = 0
    decimal_marks: str = ""
    places: dict[Entry | Earlier, Position] = field(default_factory=dict, repr=False)  # of the sources of its goal

    @property
    def sign(self) -> Sign:
        return self.statement.signs[self.place]

    @property
    def left(self) -> Node | None:
        return self.sides[self.place]

    @property
    def right(self) -> Node | None:
        return self.sides[self.place + 1]

    @property
    def paragraph(self) -> int:
        return self.context.paragraph

    @property
    def is_read(self) -> bool:
        return bool(self.left and self.right) and not self.mention.block.problem

    @cached_property
    def position(self) -> Position:
        return self.mention.block.position(self.sign.start)

    @cached_property
    def symbols(self) -> frozenset[str]:
        if self.left and self.right:
            return syntax.symbols(self.left, self.right)
        return frozenset(syntax.letters_in(self.source(self.place) + " " + self.source(self.place + 1)))

    @property
    def _variables_of_values(self) -> frozenset[str]:
        """The `X` of a mean elsewhere in the chain, where this step has its values `x`."""
        means = [side for side in self.sides if side and syntax.has_average(side)]
        return syntax.symbols(*means) & {letter.upper() for letter in self.symbols}

    def source(self, place: int) -> str:
        return self.mention.formula.latex(self.statement.sides[place])

    def between(self, left: Node | None, right: Node | None) -> Link:
        """The same sign in the same context, between other sides."""
        sides = (*self.sides[: self.place], left, right, *self.sides[self.place + 2 :])
        return replace(self, sides=sides, before=(), equivalence=None)

    @cached_property
    def assertion(self) -> Assertion:
        return self._under(self.context)

    def _under(self, context: Context) -> Assertion:
        chance = self.modality.chance
        found = context.about(self.symbols | self._variables_of_values | syntax.symbols(chance and chance.level))
        found = pruned(found, (*self.sides, chance and chance.level)) if self.is_read else found
        self.places.update({one.entry: one.position for one in found})
        start = max(0, self.place - NEIGHBOURS)
        stop = self.place + NEIGHBOURS
        return Assertion(
            self.sides[start : stop + 1],
            tuple(sign.relation for sign in self.statement.signs[start:stop]),
            self.place - start,
            self.modality,
            tuple(one.entry for one in found),
            context.log_base,
            context.log_base_is_said,
            self.decimal_marks,
            tuple(place for place, one in enumerate(found) if self._is_distant(one)),
            tuple(place for place, one in enumerate(found) if self._is_remote(one)),
        )

    def _is_remote(self, one: Located) -> bool:
        """Whether an entry is from far back, or from before the result that the step is in, which has its own."""
        return one.serial <= self.context.result_start or self.paragraph - one.paragraph > REMOTE

    def _is_distant(self, one: Located) -> bool:
        """Whether an entry may be out of date: it is far, or a value that it came with has since changed."""
        entry, age = one.entry, self.paragraph - one.paragraph
        if entry.kind is not Kind.DEFINITION or entry.is_directive:
            return age >= NEAR and not entry.is_directive
        if entry.force is Force.DEFINE and syntax.arguments(entry.trees[0]) is not None:
            return False
        if entry.is_value:
            values = [other for other in self.context.firm if other.entry.is_value]
            earlier = {other.entry.keys for other in values if other.serial <= one.serial}
            if any(other.serial > one.serial and other.entry.keys in earlier for other in values):
                return True
        return age > (NEAR if entry.force in (Force.STATE, Force.CONCLUDE) else FAR)

    def goal(self) -> Goal:
        """For a claim whose sides were read."""
        step, context = self.assertion, self.context
        theorem, values = self._worked_instance()
        continued = self._changed(context.reviving(context.recent), step)
        groups = (group for group in reversed(context.ended) if self._bears_on(group, step))
        ended = (self._changed(context.reviving((*context.recent, *group)), continued or step) for group in groups)
        held = [one for one in context.firm if one.entry in step.context]
        return Goal(
            step,
            continued,
            tuple(filter(None, (found for found, _ in zip(ended, range(MOST_ENDED), strict=False)))),
            self._earlier(step),
            tuple(link.assertion for link in self.before if link.is_read),
            self._bypasses(),
            self._converse(),
            theorem,
            values,
            tuple(rivals_among(held, [link.serial for link in self.earlier])),
        )

    def _changed(self, context: Context, known: Assertion) -> Assertion | None:
        found = self._under(context) if len(context.firm) > len(self.context.firm) else known
        return found if found.context != known.context else None

    def _bears_on(self, group: Sequence[Located], step: Assertion) -> bool:
        letters = step.symbols.union(*(entry.symbols for entry in step.context if entry.kind is Kind.DEFINITION))
        return any(one.entry.kind in SAYING and (one.entry.letters & letters or not one.entry.letters) for one in group)

    def _earlier(self, step: Assertion) -> tuple[Earlier, ...]:
        """The latest steps that share a symbol with it, and a few older ones that give a value."""
        letters = syntax.unknowns(step.left, step.right)
        letters = letters.union(*(entry.symbols for entry in step.context if entry.kind is Kind.DEFINITION))
        figures = {node.text for node in step.left.walk() if node.kind == "number" and "." in node.text}
        related = [
            other
            for other in self.earlier
            if other.is_read and (other.symbols & letters or figures & {node.text for node in other._last_side()})
        ]
        values = [other for other in related[:-MOST_EARLIER] if not other.place and syntax.is_closed(other.right)]
        chosen = [
            other
            for other in values[-MOST_VALUES:] + related[-MOST_EARLIER:]
            if other.states_result or self._is_about_the_same(other)
        ]
        events = list(dict.fromkeys(other.serial for other in chosen if other.modality.chance))
        return tuple(self._cited(other, events.index(other.serial) if other.modality.chance else 0) for other in chosen)

    def _last_side(self) -> list[Node]:
        return list(self.right.walk()) if self.right and self.right.height < 3 else []

    def _cited(self, other: Link, event: int = 0) -> Earlier:
        is_last = len(other.before) == other.place == len(other.sides) - 2
        chain = other.before if is_last and all(link.is_read and link.is_usable for link in other.before) else ()
        chosen = self._chosen_since(other)
        within = [one.changed(source=EARLIER_STEP) for one in chosen]  # so that the ranges of their letters stay
        step = replace(other, places=self.places)._under(other.context.plus(within)) if chosen else other.assertion
        cited = Earlier(
            step,
            other.is_usable and self._is_about_the_same(other),
            event,
            tuple(link.assertion for link in chain if not chosen),
            tuple(one.entry for one in chosen),
        )
        self.places[cited] = other.position
        return cited

    def _chosen_since(self, other: Link) -> list[Located]:
        """The values that the text has since put into a bound, for letters that it left free."""
        if other.place or self.place or other.sign.relation not in syntax.ORDERS or "existential" in other.modality:
            return []
        is_alike = other.left == self.left
        free = syntax.unknowns(other.right) - syntax.symbols(other.left) if is_alike else other.symbols - self.symbols
        fixed = syntax.symbols(other.left) | (other.modality.chance.inside if other.modality.chance else set())
        return [
            one
            for one in self.context.firm
            if one.serial > other.serial
            and one.entry.kind is Kind.DEFINITION
            and one.entry.force is not Force.LET
            and (is_alike or not other.modality.chance)
            and syntax.is_name(name := one.entry.trees[0])
            and one.entry.letters <= free
            and not any(_rules_out(entry, one.entry.trees[1]) for entry in other.context.on(name))
            and (not other.modality.chance or self._is_fixed_in_advance(one.entry.trees[1], fixed))
        ]

    def _is_fixed_in_advance(self, value: Node, varying: frozenset[str]) -> bool:
        """Whether a value has only numbers of a stated range, so that it cannot depend on the sample."""
        letters = [node for node in value.walk() if node.kind == "symbol" and syntax.unknowns(node)]
        said = [self.context.on(letter) for letter in letters]
        is_plain = all(e.kind in (Kind.MENTION, Kind.SORT) or e.interval for entries in said for e in entries)
        is_random = any(e.words in ("random", "distribution") or e.chance for entries in said for e in entries)
        return (
            is_plain and all(said) and not (is_random or syntax.has_average(value) or syntax.symbols(value) & varying)
        )

    def _is_about_the_same(self, other: Link) -> bool:
        """Whether no symbol of an earlier step has been introduced afresh."""
        renewed = (one.entry for one in self.context.firm if one.serial > other.serial and one.entry.renews)
        return not any(entry.force is Force.LET and entry.letters & other.symbols for entry in renewed)

    def _bypasses(self) -> tuple[Assertion, ...]:
        found = []
        for place in (self.place, self.place + 1):
            if 0 < place < len(self.sides) - 1:
                before, after = self.sides[place - 1], self.sides[place + 1]
                if before and after and all(s.relation == "=" for s in self.statement.signs[place - 1 : place + 1]):
                    found.append(self.between(before, after).assertion)
        return tuple(found)

    def _converse(self) -> tuple[Goal, ...]:
        """Each relation of the one side of an equivalence, claimed under those of the other."""
        if self.equivalence is None:
            return ()
        assumed, concluded = self.equivalence
        places = {other.position for other in assumed}
        premises = [
            Entry(Kind.CONDITION, (), (other.left, other.right), other.sign.relation, force=Force.IF, source=OTHER_SIDE)
            if other.left and other.right
            else Entry(Kind.UNREAD)
            for other in concluded
        ]
        kept = tuple(one for one in self.context.firm if one.position not in places or one.entry.kind is Kind.MENTION)
        located = (Located(entry, self.position, self.serial, self.paragraph) for entry in premises)
        context = replace(self.context, firm=kept, recent=(), ended=()).plus(located)
        earlier = tuple(other for other in self.earlier if other.mention is not self.mention)
        back = (
            replace(other, modality=self.modality, context=context, earlier=earlier, places=self.places, before=())
            for other in assumed
            if other.is_read
        )
        return tuple(link.goal() for link in back)

    def _worked_instance(self) -> tuple[Earlier | None, tuple[Entry, ...]]:
        """The result that the step puts numbers into, and the numbers that the text has given since."""
        theorem = None if self.place or self.states_result else self._bounded_alike() or self._evaluated()
        if theorem is None:
            return None, ()
        since = (one for one in (*self.context.firm, *self.context.recent) if one.serial > theorem.serial)
        said = [
            one
            for one in since
            if (one.entry.kind is Kind.FIGURE and one.paragraph >= self.paragraph - 2)
            or (one.entry.kind in (Kind.DEFINITION, Kind.CONDITION) and one.entry.relation in ("=", ":=", "approx"))
        ]
        for other in self.earlier:
            if not other.place and other.sign.relation in ("=", "approx") and other.paragraph >= self.paragraph - 5:
                if other.left and other.serial > theorem.serial:
                    entry = Entry(Kind.CONDITION, trees=tuple(filter(None, other.sides)), source=EARLIER_STEP)
                    said.append(Located(entry, other.position, other.serial))
        said.sort(key=lambda one: (one.entry.kind is not Kind.FIGURE, one.serial))
        self.places.update({one.entry: one.position for one in said})
        return self._cited(theorem), tuple(one.entry for one in said)

    def _bounded_alike(self) -> Link | None:
        """The latest result that bounds the same thing in symbols, where the step bounds it in numbers."""
        if self.sign.relation not in syntax.ORDERS or syntax.is_closed(self.left):
            return None
        ends_in_a_number = len(self.sides) > 2 and syntax.is_closed(self.sides[-1])
        for result in reversed(self.results):
            if not result.place and result.left == self.left and result.sign.relation[0] == self.sign.relation[0]:
                is_numeric = syntax.is_closed(self.right) or (result.right == self.right and ends_in_a_number)
                if is_numeric and result.is_read and not syntax.is_closed(result.right):
                    return result
        return None

    def _evaluated(self) -> Link | None:
        """For a chain that opens with the bound of the latest result in numbers, and does not say what it bounds."""
        theorem = self.results[-1] if self.results and "application" in self.modality else None
        if theorem and theorem.is_read and theorem.right and theorem.sign.relation in syntax.ORDERS and self.left:
            outline = _outline(self.left)
            if syntax.is_closed(self.left) and outline[0] and outline == _outline(theorem.right):
                return theorem
        return None


def _rules_out(said: Entry, value: Node) -> bool:
    """Whether a letter cannot be given the value: it has one, or is whole where that may not be."""
    is_whole = all(node.kind not in ("root", "fraction") and "." not in node.text for node in value.walk())
    is_whole = is_whole or value.is_a("group", "ceil", "floor")
    is_a_count = said.kind is Kind.SORT and said.words in ("integer", "natural", "count") and said.force in QUANTIFYING
    return said.kind is Kind.DEFINITION or (is_a_count and not is_whole)


def _outline(tree: Node) -> tuple[bool, int, int]:
    """What a formula keeps when numbers are put in: whether it has logarithms, its terms and its roots."""
    nodes = list(tree.walk())
    has_logarithm = any(node.is_a("operator", "log", "ln") for node in nodes)
    return has_logarithm, len(tree.args) if tree.kind == "sum" else 1, sum(node.kind == "root" for node in nodes)
