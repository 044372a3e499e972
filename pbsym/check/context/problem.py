"""A claim and its context as terms: what there is to prove or refute, and from what."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

from pbsym.check.context import shapes, traits
from pbsym.check.context.claims import Claim
from pbsym.check.context.entries import Context, Entry, Kind
from pbsym.check.context.facts import Fact, FactReader, connected, is_of_a_function, loose_indices, read_condition
from pbsym.check.context.shapes import name_in_scope
from pbsym.check.context.sorts import Declarer, empty_scope, is_interval
from pbsym.errors import TermError
from pbsym.latex.read import Guess, Node, ReadError, Reading, Scope, definitions, readings, spell
from pbsym.terms import Term, Var, all_of, as_term, for_all, fresh, ops, vocabulary

MOST_READINGS = 6
LARGEST_DEFINITION = 5_000  # operators, with the definitions inside it written out
MOST_POINTS = 64  # of a uniform distribution that is described in words
_MOMENTS = (ops.integral, vocabulary.variance, vocabulary.probability)


@dataclass(frozen=True)
class Problem:
    reading: Reading
    facts: tuple[Fact, ...]
    entries: tuple[Entry, ...]
    definitions: tuple[tuple[Entry, Term], ...]  # those put into the claim, with their bodies
    unread: tuple[Entry, ...]
    guesses: tuple[Guess, ...]

    @property
    def claim(self) -> Term:
        return self.reading.claim

    @property
    def terms(self) -> list[Term]:
        return [fact.term for fact in self.facts]

    @property
    def is_closed(self) -> bool:
        return not self.claim.variables

    @property
    def opaque(self) -> list[Guess]:
        """Where the term says less than the author means, so that a counterexample shows nothing."""
        return [guess for guess in self.guesses if guess.kind == "opaque" and not self._is_any_function(guess)]

    def _is_any_function(self, guess: Guess) -> bool:
        """The text introduces it as a function, and all that it says of it was understood."""
        said = [entry for entry in self.entries if guess.name in entry.letters or guess.name in entry.keys]
        introduces = any(
            e.words == "function" or (e.kind is Kind.CONDITION and e.subjects and is_interval(e)) for e in said
        )
        is_understood = not any(entry in self.unread or entry.kind is Kind.DOUBT for entry in said)
        return is_of_a_function(guess) and introduces and is_understood

    def says_of(self, variable: Var, *kinds: Kind) -> list[Entry]:
        names = {variable.name, variable.name + "_"}
        return [entry for entry in self.entries if entry.kind in kinds and names & entry.keys]


def problems(claim: Claim, context: Context | None = None) -> Iterator[Problem]:
    """One for each plausible reading of the claim and of its context, the likeliest first. Raises `ReadError`."""
    context = context or claim.context
    entries = context.about(claim.symbols | shapes.symbols(claim.tone.confidence))
    entries = [entry for entry in entries if entry.kind is not Kind.FIGURE]
    first = _Builder(claim, entries, context.log_base)
    yield from first.problems()
    for entry in first.ambiguous[:MOST_READINGS]:
        with suppress(ReadError):
            yield next(_Builder(claim, entries, context.log_base, entry).problems())


class _Builder:
    """Every entry is read in its likeliest way, but for `read_otherwise`."""

    def __init__(self, claim: Claim, entries: Sequence[Entry], log_base: str, read_otherwise: Entry | None = None):
        self.claim, self.entries, self.read_otherwise = claim, entries, read_otherwise
        self.sides = [side for side in (claim.left, claim.right) if side]
        self.scope = replace(empty_scope(log_base), decimal_marks=claim.context.decimal_marks)
        self.ambiguous: list[Entry] = []
        self.unread = [entry for entry in entries if entry.kind is Kind.UNREAD]
        self.bodies: dict[Entry, Reading] = {}
        self.stated = [entry for entry in entries if entry.kind in (Kind.CONDITION, Kind.PROPERTY)]

    def problems(self) -> Iterator[Problem]:
        self._declare()
        claim, used = self.claim, self._definitions_used()
        nearby = claim.sides[max(0, claim.place - MOST_READINGS) : claim.place + MOST_READINGS]
        beside = [side for side in nearby if side and side not in self.sides]
        for reading in readings(self.sides[0], claim.sign.relation, self.sides[1], self.scope, beside)[:MOST_READINGS]:
            reader = FactReader(self.entries, reading, self._chosen)
            facts = [Fact(term) for found in (reading, *self.bodies.values()) for term in found.facts]
            facts += reader.facts([entry for entry in self.stated if not self._is_outdated(entry)])
            facts += [Fact(term, entry) for entry in used for term in self._same_for_each(entry)]
            names = {variable.name for variable in reading.claim.variables}
            inherited = (
                g for entry in used for g in self.bodies[entry].guesses if g.name in names or g.kind == "choice"
            )
            # The confidence of an event need not occur in the claim itself
            reach = all_of(reading.claim, *(fact.term for fact in facts)) if claim.tone.event else reading.claim
            yield Problem(
                reading,
                connected(reach, facts),
                tuple(self.entries),
                tuple((entry, self.bodies[entry].right) for entry in used),
                (*self.unread, *reader.unread, *_read_apart(reading.claim, facts)),
                tuple(dict.fromkeys([*reading.guesses, *inherited])),
            )

    def _same_for_each(self, definition: Entry) -> Iterator[Term]:
        """`m = E[X_i]` gives one name to the means of all members, so it says that they are equal."""
        body = self.bodies[definition].right
        is_a_moment = definition.trees[1:] and shapes.has_average(definition.trees[1]) and body.op in _MOMENTS
        if is_a_moment and not definition.of_one_member and shapes.is_name(name := definition.trees[0]):
            for index in loose_indices(body, self.entries):
                if index.name not in shapes.symbols(name):
                    other = fresh("k", index.type, body.variables)
                    yield for_all(other, body.subs(index, other).eq(body))

    def _chosen(self, entry: Entry, found: Sequence[Reading]) -> Reading:
        if len(found) == 1 or self._has_usual_parameters(entry):
            return found[0]
        if entry not in self.ambiguous:
            self.ambiguous.append(entry)
        return found[entry is self.read_otherwise]

    def _has_usual_parameters(self, entry: Entry) -> bool:
        """The text says that a parameter of this distribution is a variance, or a rate."""
        named = (other for other in self.entries if other.kind is Kind.MENTION and other.letters & entry.symbols)
        return entry.words == "law" or any(traits.USUAL_PARAMETER.search(other.words) for other in named)

    def _is_outdated(self, entry: Entry) -> bool:
        """What was said of a symbol before it was defined is no assumption about the symbols of its definition."""
        later = (other for other in self.bodies if other.keys & entry.keys and other.serial > entry.serial)
        return not entry.is_authors_word and any(later)

    def _declare(self) -> None:
        """Values first, then sorts, then the other definitions, each after those that it uses."""
        defining = [entry for entry in self.entries if entry.kind is Kind.DEFINITION]
        for entry in defining:
            if entry.is_value:
                self._define(entry)
        declarer = Declarer(self.scope, self.entries, self.sides)
        self.scope = declarer.declared()
        self.stated = [entry for entry in self.stated if not declarer.has_used(entry)]
        self._distributions_in_words()
        pending = [entry for entry in self.stated if _declares(entry)]
        pending += [entry for entry in defining if not entry.is_value and not declarer.has_used(entry)]
        while pending:
            entry = next((e for e in pending if not any(_uses(e, other) for other in pending)), pending[0])
            pending.remove(entry)
            if entry.kind is Kind.DEFINITION:
                self._define(entry)
            else:
                with suppress(ReadError, TermError):
                    self.scope = read_condition(entry, self.scope, self._chosen)[1]

    def _define(self, entry: Entry) -> None:
        try:
            found = self._chosen(entry, definitions(entry.trees[0], entry.trees[1], self._with_random_parts(entry)))
        except (ReadError, TermError):
            self.unread.append(entry)
            return
        if _written_size(found.right, {}) > LARGEST_DEFINITION:
            raise ReadError("the definitions that it uses are too large when written out", self.claim.sign.start)
        self.bodies[entry], self.scope = found, found.scope

    def _with_random_parts(self, entry: Entry) -> Scope:
        """In `Y = X - m`, an undeclared capital is random if the claim takes an expectation."""
        scope = self.scope
        is_plain = shapes.is_name(entry.trees[0]) and not any(
            e.words in ("matrix", "distribution") for e in self.entries
        )
        if is_plain and shapes.has_average(*self.sides):
            names = [node for node in entry.trees[1].walk() if shapes.is_name(node) and shapes.letter(node) in "UVWXYZ"]
            for name, indices in map(name_in_scope, names):
                if name not in scope and name.partition("_")[0] not in self.scope:
                    scope = scope.declare(name, indices=indices, random=True)
        return scope

    def _distributions_in_words(self) -> None:
        """A uniform distribution on a few points, and one that puts all its mass on one of them."""
        described = [e for e in self.stated if e.kind is Kind.PROPERTY and e.words in ("uniform", "point mass")]
        sizes = [int(spell(entry.trees[0])) for entry in described if entry.trees]
        if not sizes or not 0 < (size := sizes[-1]) <= MOST_POINTS:
            self.unread += described
            return
        for entry in described:
            masses = [Fraction(1, size)] * size if entry.trees else [1] + [0] * (size - 1)
            law = self.scope.families["Categorical"](ops.literal(size, 1)(*map(as_term, masses)))
            self.scope = self.scope.let(name_in_scope(entry.subjects[0])[0], law)
            self.bodies[entry] = Reading(law, law, ops.TRUE, (), (), self.scope)

    def _definitions_used(self) -> list[Entry]:
        letters, used = set(self.claim.symbols), list[Entry]()
        while more := [entry for entry in self.bodies if entry.letters & letters and entry not in used]:
            used += more
            letters.update(*(entry.symbols for entry in more))
        calls = {given for tree in (*self.sides, *(e.trees[-1] for e in used if e.trees)) for given in _calls(tree)}
        overloaded = [entry for entry in used if entry.trees and sum(other.keys == entry.keys for other in used) > 1]
        unused = [e for e in overloaded if shapes.symbols(*shapes.arguments(e.trees[0]) or ()) not in calls]
        return [entry for entry in self.bodies if entry in used and (entry not in unused or unused == overloaded)]


def _read_apart(claim: Term, facts: Sequence[Fact]) -> Iterator[Entry]:
    """The conditions in which a letter of the claim was read as something else, so that they do not bind it."""
    names = {variable.name for variable in claim.variables}
    for fact in facts:
        if fact.entry and any(v.name in names and v not in claim.variables for v in fact.term.variables):
            yield fact.entry


def _declares(entry: Entry) -> bool:
    return entry.relation in shapes.DECLARING and not is_interval(entry) and not entry.is_index_range


def _uses(entry: Entry, other: Entry) -> bool:
    needs = shapes.symbols(entry.trees[1]) - shapes.symbols(*shapes.arguments(entry.trees[0]) or ())
    is_earlier_meaning = other.serial <= entry.serial or other.letters != entry.letters
    return (
        other is not entry and bool(needs & {shapes.subject_letter(s) for s in other.subjects}) and is_earlier_meaning
    )


def _written_size(term: Term, known: dict[Term, int]) -> int:
    if term not in known:
        known[term] = 1 + sum(_written_size(arg, known) for arg in term.args)
    return known[term]


def _calls(tree: Node) -> Iterator[frozenset[str]]:
    groups = (factor for node in tree.walk() if node.kind == "run" for factor in node.args[1:])
    return (shapes.symbols(group) for group in groups if group.is_a("group", "()"))
