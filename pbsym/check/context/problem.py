"""A claim and its context as terms: what there is to prove or refute, and from what."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction

from pbsym.check.context import properties, shapes, traits
from pbsym.check.context.claims import Claim
from pbsym.check.context.entries import Context, Entry, Kind
from pbsym.check.context.phrases import Cue
from pbsym.check.context.sorts import Declarer, empty_scope, is_interval, name_in_scope, with_log_base
from pbsym.check.document.model import Position
from pbsym.errors import TermError
from pbsym.latex.read import Guess, Node, ReadError, Reading, Scope, definitions, readings, spell
from pbsym.latex.read.elaborate.attempt import point
from pbsym.latex.read.scope import CHANCE, OUTCOME, mass_facts
from pbsym.terms import INT, NAT, PROP, Function, Lambda, MeasureType, Term, Var, as_term, for_all, if_then, ops

MOST_READINGS = 6
LARGEST_DEFINITION = 5_000  # operators, with the definitions inside it written out
_FUNCTIONS = ("some function", "vary with the rest")  # how the reader words its guess of a function
MOST_NETWORKS = 64  # in a uniform distribution that is described in words


@dataclass(frozen=True)
class Fact:
    term: Term
    entry: Entry | None = None  # none for what comes with the notation
    source: str = ""
    position: Position | None = None


@dataclass(frozen=True)
class Problem:
    reading: Reading
    facts: tuple[Fact, ...]
    entries: tuple[Entry, ...]
    definitions: tuple[tuple[Entry, Term], ...]  # those put into the claim, with their bodies
    unread: tuple[Entry, ...]
    guesses: tuple[Guess, ...]
    scope: Scope = field(repr=False)  # in which the claim was read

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
    def refutable(self) -> bool:
        return not self.opaque

    @property
    def opaque(self) -> list[Guess]:
        """What the term says less of than the author means. A function that the text introduces is any such function."""
        return [guess for guess in self.guesses if guess.kind == "opaque" and not self._is_declared_function(guess)]

    def _is_declared_function(self, guess: Guess) -> bool:
        said = [entry for entry in self.entries if {guess.name, guess.name + "_"} & entry.keys]
        return guess.words.endswith(_FUNCTIONS) and any(
            entry.words == "function" or (entry.kind is Kind.CONDITION and is_interval(entry)) for entry in said
        )

    def says_of(self, variable: Var, *kinds: Kind) -> list[Entry]:
        names = {variable.name, variable.name + "_"}
        return [entry for entry in self.entries if entry.kind in kinds and names & entry.keys]


def problems(claim: Claim, context: Context | None = None) -> Iterator[Problem]:
    """One for each plausible reading of the claim and of its context, the likeliest first. Raises `ReadError`."""
    context = context or claim.context
    entries = [entry for entry in context.about(claim.symbols) if entry.kind is not Kind.FIGURE]
    if claim.tone.confidence:
        entries = [
            entry
            for entry in context.about(claim.symbols | shapes.symbols(claim.tone.confidence))
            if entry.kind is not Kind.FIGURE
        ]
    first = _Builder(claim, entries, context.log_base, {})
    yield from first.problems()
    for entry in first.ambiguous[:MOST_READINGS]:
        with suppress(ReadError):
            yield next(_Builder(claim, entries, context.log_base, {entry: 1}).problems())


class _Builder:
    def __init__(self, claim: Claim, entries: Sequence[Entry], log_base: str, choices: Mapping[Entry, int]) -> None:
        self.claim, self.entries, self.choices = claim, entries, choices
        self.scope = with_log_base(empty_scope(), log_base)
        self.ambiguous: list[Entry] = []
        self.unread = [entry for entry in entries if entry.kind is Kind.UNREAD]
        self.bodies: dict[Entry, Reading] = {}
        self.facts: list[Fact] = []
        self.done: set[Entry] = set()
        self.sides = [side for side in (claim.left, claim.right) if side]

    def problems(self) -> Iterator[Problem]:
        self._declare()
        claim = self.claim
        beside = [side for side in claim.sides if side and side not in self.sides]
        used = self._definitions_used()
        for reading in readings(self.sides[0], claim.sign.relation, self.sides[1], self.scope, beside)[:MOST_READINGS]:
            facts, unread = self._facts(reading)
            inherited = [guess for entry in used for guess in self.bodies[entry].guesses]
            names = {variable.name for variable in reading.claim.variables}
            guesses = tuple(
                dict.fromkeys([*reading.guesses, *(g for g in inherited if g.name in names or g.kind == "choice")])
            )
            bodies = tuple((entry, self.bodies[entry].right) for entry in used)
            yield Problem(
                reading,
                connected(reading.claim, facts, claim.tone.event is not None),
                tuple(self.entries),
                bodies,
                tuple(unread),
                guesses,
                self.scope,
            )

    def _chosen(self, entry: Entry, found: Sequence[Reading]) -> Reading:
        if len(found) > 1 and entry not in self.ambiguous and not self._has_named_parameters(entry):
            self.ambiguous.append(entry)
        return found[min(self.choices.get(entry, 0), len(found) - 1)]

    def _has_named_parameters(self, entry: Entry) -> bool:
        """The text says that a parameter of this distribution is the usual one: a variance, or a rate."""
        named = (other for other in self.entries if other.kind is Kind.MENTION and other.letters & entry.symbols)
        return entry.words == "law" or any(traits.USUAL_PARAMETER.search(other.words) for other in named)

    def _declare(self) -> None:
        """Values first, then sorts, then the other definitions, each after those that it uses."""
        pending = [entry for entry in self.entries if entry.kind is Kind.DEFINITION]
        for entry in [entry for entry in pending if entry.is_value]:
            self._define(entry)
            pending.remove(entry)
        trees = [
            *self.sides,
            *(
                tree
                for entry in self.entries
                if entry.kind is not Kind.DOUBT
                for tree in entry.trees[entry.kind is Kind.DEFINITION or entry.relation == "sim" :]
            ),
        ]
        declarer = Declarer(self.scope, self.entries, trees)
        self.scope = declarer.declared()
        self.done |= {
            entry
            for entry in self.entries
            if entry.letters & declarer.samples
            and not entry.is_value
            and (entry.relation == "sim" or entry.words in ("iid", "independent"))
        }
        pending = [entry for entry in pending if spell(entry.trees[0]) not in declarer.samples]
        self._distributions_in_words()
        declaring = [
            e
            for e in self.entries
            if e.kind is Kind.CONDITION and e.relation in shapes.DECLARING and not is_interval(e)
        ]
        pending = [entry for entry in declaring if entry not in self.done and not _is_index_range(entry)] + pending
        while pending:
            entry = next(
                (e for e in pending if not any(_uses(e, other) for other in pending if other is not e)), pending[0]
            )
            pending.remove(entry)
            if entry.kind is Kind.DEFINITION:
                self._define(entry)
                continue
            with suppress(ReadError, TermError):
                found = readings(entry.trees[0], entry.relation, entry.trees[1], _with_indices(self.scope, entry))
                self.scope = self._chosen(entry, found).scope.without(
                    *(i for i in _indices(entry) if i not in self.scope)
                )

    def _define(self, entry: Entry) -> None:
        try:
            self.bodies[entry] = self._chosen(
                entry, definitions(entry.trees[0], entry.trees[1], self._with_random_parts(entry))
            )
        except (ReadError, TermError):
            self.unread.append(entry)
            return
        if _written_size(self.bodies[entry].right, {}) > LARGEST_DEFINITION:
            raise ReadError("the definitions that it uses are too large when written out", self.claim.sign.start)
        self.scope = self.bodies[entry].scope

    def _with_random_parts(self, entry: Entry) -> Scope:
        """In `Y = X - m`, an undeclared capital is random if the claim takes an expectation."""
        scope = self.scope
        if any(
            node.is_a("operator", "E", "Var", "Pr", "Cov") or node.is_a("symbol", "E", "P")
            for side in self.sides
            for node in side.walk()
        ):
            if shapes.is_name(entry.trees[0]) and not any(e.words in ("matrix", "distribution") for e in self.entries):
                names = [
                    node for node in entry.trees[1].walk() if shapes.is_name(node) and shapes.letter(node) in "UVWXYZ"
                ]
                for name, indices in map(name_in_scope, names):
                    scope = scope if name in scope else scope.declare(name, indices=indices, random=True)
        return scope

    def _distributions_in_words(self) -> None:
        """A uniform distribution on a few points, and one that puts all its mass on one of them."""
        sizes = [
            int(spell(entry.trees[0]))
            for entry in self.entries
            if entry.words == "uniform" and entry.kind is Kind.PROPERTY
        ]
        if not sizes or not 0 < sizes[-1] <= MOST_NETWORKS:
            return
        size = sizes[-1]
        for entry in self.entries:
            if entry.kind is Kind.PROPERTY and entry.words in ("uniform", "point mass"):
                masses = [Fraction(1, size)] * size if entry.words == "uniform" else [1] + [0] * (size - 1)
                law = self.scope.families["Categorical"](ops.literal(size, 1)(*map(as_term, masses)))
                self.scope = self.scope.let(name_in_scope(entry.subjects[0])[0], law)
                self.bodies[entry] = Reading(law, law, ops.TRUE, (), (), self.scope)

    def _definitions_used(self) -> list[Entry]:
        letters, used = set(self.claim.symbols), list[Entry]()
        while more := [entry for entry in self.bodies if entry.letters & letters and entry not in used]:
            used += more
            letters.update(*(entry.symbols for entry in more))
        calls = {
            shapes.symbols(*given)
            for tree in (*self.sides, *(e.trees[-1] for e in used if e.trees))
            for given in _calls(tree)
        }
        overloaded = [entry for entry in used if sum(other.keys == entry.keys for other in used) > 1]
        unused = [entry for entry in overloaded if shapes.symbols(*shapes.arguments(entry.trees[0]) or ()) not in calls]
        return [
            entry for entry in self.bodies if entry in used and (entry not in unused or len(unused) == len(overloaded))
        ]

    def _facts(self, reading: Reading) -> tuple[list[Fact], list[Entry]]:
        scope, unread = reading.scope, list(self.unread)
        facts = [Fact(term) for found in (reading, *self.bodies.values()) for term in found.facts]
        stated = [
            entry for entry in self.entries if entry.kind in (Kind.CONDITION, Kind.PROPERTY) and entry not in self.done
        ]
        for entry in sorted(stated, key=lambda entry: entry.kind is Kind.PROPERTY):
            try:
                if entry.kind is Kind.PROPERTY:
                    found = properties.propositions(entry, scope)
                else:
                    found, scope = self._condition(entry, scope, reading)
            except (ReadError, TermError, properties.NotUnderstood):
                if entry.relation != "to" and entry.words != "moment":
                    unread.append(entry)
                continue
            facts += [Fact(part, entry) for term in found for part in _conjuncts(term)]
        return [*self._without_outdated(facts), *self._implicit(scope, facts)], unread

    def _condition(self, entry: Entry, scope: Scope, reading: Reading) -> tuple[list[Term], Scope]:
        laws = [
            other
            for other in self.entries
            if other.relation == "sim" and other.keys & entry.keys and not shapes.is_name(other.trees[1])
        ]
        if entry.words == "moment" and laws and entry.symbols <= laws[-1].symbols:
            return [], scope
        if entry.words == "moment" and not any(
            OUTCOME in m.term.variables for name in shapes.symbols(entry.trees[0]) for m in scope.meanings.get(name, ())
        ):
            if entry.relation == "=":
                return [], scope
        is_pointwise = entry.subjects and all(
            shapes.arguments(s) is not None and s.args[0].kind != "operator" for s in entry.subjects
        )
        found = self._chosen(
            entry, readings(entry.trees[0], entry.relation, entry.trees[1], _with_indices(scope, entry))
        )
        if entry.relation == "approx" or any(
            guess.kind == "opaque" and not guess.words.endswith(_FUNCTIONS) for guess in found.guesses
        ):
            raise properties.NotUnderstood
        term, scope = found.claim, found.scope.without(*(index for index in _indices(entry) if index not in scope))
        bound = {name_in_scope(subject)[0] for other in entry.binds for subject in other.subjects}
        if is_pointwise and is_interval(entry):
            given = {spell(part) for subject in entry.subjects for part in shapes.arguments(subject) or ()}
            bound |= (
                given
                if entry.relation == "in"
                or entry.cue not in (Cue.IF, Cue.SINCE, Cue.SUCH_THAT, Cue.WITH, Cue.FOR)
                and not any(e.keys & given for e in self.entries)
                else set()
            )
        variables = [
            v
            for v in term.variables
            if (
                v.name in bound
                and not isinstance(v.type, MeasureType | Function)
                or v.type is INT
                and _is_index(v, term)
            )
            and v not in scope.draws
        ]
        variables = variables if len(variables) < len(term.variables) else []
        limits = [
            readings(other.trees[0], other.relation, other.trees[1], scope)[0].claim
            for other in entry.binds
            if other.kind is Kind.CONDITION and other.letters & {variable.name for variable in variables}
        ]
        if OUTCOME in term.variables and not (entry.cue in (Cue.IF, Cue.FOR) and OUTCOME in reading.claim.variables):
            term = (
                ops.almost_everywhere(CHANCE, Lambda(OUTCOME, term)) if entry.almost_surely else for_all(OUTCOME, term)
            )
        if any(
            variable is point(variable.type) and variable not in reading.claim.variables for variable in term.variables
        ):
            points = [
                variable
                for variable in term.variables
                if variable is point(variable.type) and variable not in scope.draws
            ]
            if entry.cue is Cue.IF:  # "on the set where r > 0"
                return [], scope
            variables += [variable for variable in points if variable not in variables]
        body = if_then(*(limit for limit in limits if limit is not ops.TRUE), term)
        return [
            *found.facts,
            *(
                [for_all(*variables, body)]
                if not variables
                else [for_all(*variables, part) for part in _conjuncts(body)]
            ),
        ], scope

    def _without_outdated(self, facts: list[Fact]) -> Iterator[Fact]:
        """What was said of a symbol before it was defined is no assumption about the symbols of its definition."""
        for fact in facts:
            later = [
                entry
                for entry in self.bodies
                if fact.entry and entry.keys & fact.entry.keys and entry.serial > fact.entry.serial
            ]
            if fact.term is not ops.TRUE and not (later and fact.entry and not fact.entry.is_authors_word):
                yield fact

    def _implicit(self, scope: Scope, facts: list[Fact]) -> Iterator[Fact]:
        """What goes without saying: masses sum to one, a sample is not empty, a random variable is measurable."""
        bounded_below = {
            key for entry in self.entries if entry.interval and entry.interval[0] >= 0 for key in entry.keys
        }
        sizes = [meaning.extent for held in scope.meanings.values() for meaning in held if meaning.role != "element"]
        counts = [
            scope.term(key)
            for entry in self.entries
            if entry.words == "count"
            for key in entry.keys - bounded_below
            if key in scope
        ]
        for size in dict.fromkeys([*sizes, *counts]):
            if isinstance(size, Var) and size.type is NAT:
                yield Fact(size >= 1)
        for held in scope.meanings.values():
            for meaning in held:
                if meaning.role in ("mass", "density") and isinstance(meaning.term, Var):
                    yield from map(Fact, mass_facts(meaning))
                elif OUTCOME in meaning.term.variables and len(meaning.term.variables) == 2 and not meaning.indices:
                    if (
                        meaning.term.op is ops.call
                        and meaning.term.type is not PROP
                        and not isinstance(meaning.term.type, Function)
                    ):
                        yield Fact(ops.measurable(Lambda(OUTCOME, meaning.term)))


def connected(claim: Term, facts: Sequence[Fact], everything: bool = False) -> tuple[Fact, ...]:
    """The facts that share a variable with the claim, directly or through each other."""
    reached, pending = set(claim.variables), list({fact.term.key: fact for fact in reversed(facts)}.values())[::-1]
    if everything:
        return tuple(fact for fact in pending if fact.term.variables)
    chosen: set[Fact] = set()
    while more := [
        fact for fact in pending if fact not in chosen and reached.intersection(fact.term.variables) - {CHANCE}
    ]:
        chosen.update(more)
        reached.update(*(fact.term.variables for fact in more))
    return tuple(fact for fact in pending if fact in chosen)


def _written_size(term: Term, known: dict[Term, int]) -> int:
    if term not in known:
        known[term] = 1 + sum(_written_size(arg, known) for arg in term.args)
    return known[term]


def _calls(tree: Node) -> Iterator[tuple[Node, ...]]:
    return (
        group.args for node in tree.walk() if node.kind == "run" for group in node.args[1:] if group.is_a("group", "()")
    )


def _conjuncts(term: Term) -> list[Term]:
    if term.op is ops.and_:
        return [part for arg in term.args for part in _conjuncts(arg)]
    if term.op is ops.forall and isinstance(binder := term.args[0], Lambda) and binder.body.op is ops.and_:
        return [for_all(binder.var, part) for part in _conjuncts(binder.body)]
    return [term]


def _indices(entry: Entry) -> frozenset[str]:
    scripts = (
        node.args[1] for tree in entry.trees for node in tree.walk() if node.kind == "sub" and shapes.is_name(node)
    )
    return frozenset(script.text for script in scripts if script.is_a("symbol", *"ijkl"))


def _with_indices(scope: Scope, entry: Entry) -> Scope:
    for index in _indices(entry):
        scope = scope if index in scope else scope.declare(index, INT)
    return scope


def _is_index(variable: Var, term: Term) -> bool:
    """It numbers the members of a family, so the condition is meant of each."""
    return any(part.op in (ops.call, ops.item, ops.entry) and variable in part.args[1:] for part in term.walk())


def _is_index_range(entry: Entry) -> bool:
    return entry.letters <= set("ijkl") and any(node.kind == "dots" for node in entry.trees[1].walk())


def _uses(entry: Entry, other: Entry) -> bool:
    needs = shapes.symbols(entry.trees[1]) - shapes.symbols(*shapes.arguments(entry.trees[0]) or ())
    return bool(needs & other.letters) and (other.serial <= entry.serial or other.letters != entry.letters)
