"""`problems`: an assertion and its context as terms, one for each plausible reading."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from pbsym.errors import TermError
from pbsym.latex.read import (
    CHANCE,
    Guess,
    Node,
    ReadError,
    Reading,
    Scope,
    definitions,
    readings,
    spell,
)
from pbsym.latex.read.elaborate.usage import Usage, averaged
from pbsym.prose import constants, recurrences, schemas, syntax
from pbsym.prose.clauses import QUANTIFYING
from pbsym.prose.elaborate.adjustments import adjusted, with_ranges_of_values
from pbsym.prose.elaborate.conditioning import conditioned
from pbsym.prose.elaborate.convex_analysis import with_convex_analysis
from pbsym.prose.elaborate.facts import (
    Fact,
    FactReader,
    connected,
    loose_indices,
    read_condition,
    without_idle_recurrences,
)
from pbsym.prose.elaborate.hilbert_spaces import with_hilbert_spaces
from pbsym.prose.elaborate.joint_laws import with_laws
from pbsym.prose.elaborate.outer_products import with_outer_products
from pbsym.prose.elaborate.partial_definitions import is_outside_its_domain, with_partial_definitions
from pbsym.prose.elaborate.problem import ANY_FUNCTIONS, Problem
from pbsym.prose.elaborate.processes import varying_names, with_processes
from pbsym.prose.elaborate.random_signs import with_random_signs
from pbsym.prose.elaborate.regression_functions import ERRORS, UNUSED, with_fixed_data, with_regression_functions
from pbsym.prose.elaborate.restated import as_a_subgradient, restated
from pbsym.prose.elaborate.risks import with_usual_risks
from pbsym.prose.elaborate.shapes import of_dot_products, of_summed_entries, transposed_names
from pbsym.prose.elaborate.sorts import Declarer, empty_scope, random_names
from pbsym.prose.elaborate.uniform_draws import with_averages_written_out
from pbsym.prose.elaborate.usual_names import (
    with_described_laws,
    with_increments,
    with_plain_variables,
    with_sample_means,
    with_softmax,
    with_the_sigmoid,
)
from pbsym.prose.entries import AS_DESCRIBED, NOISE, Entry, Kind
from pbsym.prose.goals import Assertion
from pbsym.prose.syntax import name_in_scope
from pbsym.terms import (
    INT,
    NAT,
    REAL,
    Fn,
    Number,
    Term,
    Var,
    all_of,
    as_term,
    for_all,
    fresh,
    ops,
    vocabulary,
)
from pbsym.terms.plain import plain_name

MOST_READINGS = 6
LARGEST_DEFINITION = 5_000  # operators, with the definitions inside it written out
MOST_POINTS = 64  # of a uniform distribution that is described in words
_MEANINGS = (
    with_outer_products, with_averages_written_out,
    with_processes, with_hilbert_spaces, with_plain_variables, with_usual_risks, with_regression_functions,
    with_sample_means, with_increments, with_random_signs, with_described_laws, with_the_sigmoid,
    with_softmax, with_convex_analysis, with_fixed_data, schemas.with_instances,
    schemas.with_fixed_arguments, with_partial_definitions, recurrences.unrolled,
)  # fmt: skip
_NAMES_ITS_PARAMETERS = re.compile(r"\bwith\b(?! parameter)")
_MOMENTS = (ops.integral, vocabulary.variance, vocabulary.probability)


def problems(claim: Assertion) -> Iterator[Problem]:
    """One for each plausible reading of the claim and of its context, the likeliest first. Raises `ReadError`."""
    for with_meanings in _MEANINGS:
        claim = with_meanings(claim)
    first, likeliest, found = _likeliest(claim)
    summed = tuple(of_summed_entries(likeliest.reading, claim.context))
    if shapes := summed or tuple(of_dot_products(claim)):
        with suppress(ReadError):
            words = "the sum runs over all the entries of {}" if summed else "{} is a vector"
            likeliest, found = _with_shapes(claim, shapes, words), iter(())
    if claim.relation in syntax.ORDERS and _has_one_side(likeliest):  # as `(EX)^2 ≥ E(X)^2` may have
        likeliest = next((other for other in found if not _has_one_side(other)), likeliest)
    yield likeliest
    yield from found
    for entry in first.ambiguous[:MOST_READINGS]:
        with suppress(ReadError):
            yield next(_Builder(claim, entry, first.has_points).problems())


def _has_one_side(problem: Problem) -> bool:
    return bool(problem.reading.left.key == problem.reading.right.key)


def _likeliest(claim: Assertion) -> tuple["_Builder", Problem, Iterator[Problem]]:
    """The `x` of `x ∈ K` is a number or an abstract point, unless the step needs it to be a vector."""

    def read(has_points: bool) -> tuple[_Builder, Problem, Iterator[Problem]]:
        builder = _Builder(claim, has_points=has_points)
        return builder, next(found := builder.problems()), found

    if not any(map(_is_in_a_named_set, claim.context)) or any(r"\mathbb{C}" in e.symbols for e in claim.context):
        return read(has_points=False)
    with suppress(ReadError):
        plain = read(has_points=False)
        if not any(guess.words.endswith("its absolute value") for guess in plain[1].guesses):
            return plain
    return read(has_points=True)


def _is_in_a_named_set(entry: Entry) -> bool:
    is_a_member = entry.kind is Kind.CONDITION and entry.relation == "in"
    return is_a_member and bool(syntax.unknowns(entry.trees[1])) and syntax.is_name(entry.trees[1])


def _with_shapes(claim: Assertion, shapes: tuple[Entry, ...], words: str) -> Problem:
    problem = next(_Builder(replace(claim, context=(*claim.context, *shapes))).problems())
    names = (plain_name(spell(shape.subjects[0])) for shape in shapes)
    guesses = (Guess("choice", name, words.format(name)) for name in names)
    return replace(problem, guesses=(*problem.guesses, *guesses))


class _Builder:
    """Every entry is read in its likeliest way, but for `read_otherwise`.

    If it `has_points`, the step and not `x ∈ K` tells the sort of `x`.
    """

    def __init__(self, claim: Assertion, read_otherwise: Entry | None = None, has_points: bool = False) -> None:
        entries, self.has_points = claim.context, has_points
        self.claim, self.entries, self.read_otherwise = claim, entries, read_otherwise
        self.sides = [claim.left, claim.right]
        self.scope = replace(empty_scope(claim.log_base), decimal_marks=claim.decimal_marks)
        self.scope = with_laws(self.scope, entries, claim.modality.wording)
        chain = [side for side in claim.sides if side]
        usage = Usage(chain)
        self.scope = replace(
            self.scope,
            called=frozenset(usage.called - usage.bare),
            has_joint_laws=ANY_FUNCTIONS not in claim.modality,
            shadowed=constants.shadowed(entries, chain),
            random=random_names(entries, self.sides) | varying_names(entries, self.sides),
        )
        self.arrays = transposed_names(self.sides, entries)
        self.ambiguous: list[Entry] = []
        self.unread = [entry for entry in entries if entry.kind is Kind.UNREAD]
        self.bodies: dict[Entry, Reading] = {}
        self.stated = [entry for entry in entries if entry.kind in (Kind.CONDITION, Kind.PROPERTY)]

    def problems(self) -> Iterator[Problem]:
        self._declare()
        claim, named = self.claim, self._definitions_named()
        beside = [side for side in claim.sides if side and side not in self.sides]
        for reading in readings(self.sides[0], claim.relation, self.sides[1], self.scope, beside)[:MOST_READINGS]:
            used = [entry for entry in named if self._may_be_in(reading.claim, entry)]
            reader = FactReader(self.entries, reading, self._chosen)
            facts = [Fact(term) for found in (reading, *self.bodies.values()) for term in found.facts]
            facts += reader.facts(restated(self.stated, self.entries, self.sides))
            facts += _of_twins(reading, facts)
            facts += [Fact(term, entry) for entry in used for term in self._same_for_each(entry)]
            facts += self._of_single_members(reading.claim)
            names = {variable.name for variable in reading.claim.variables}
            inherited = (
                g for entry in used for g in self.bodies[entry].guesses if g.name in names or g.kind == "choice"
            )
            problem = Problem(
                claim,
                reading.claim,
                reading,
                tuple(facts),
                tuple((entry, self.bodies[entry].right) for entry in used),
                (*self.unread, *reader.unread, *_read_apart(reading.claim, facts)),
                tuple(dict.fromkeys([*reading.guesses, *inherited])),
            )
            yield from (adjusted(_with_connected_facts(one)) for one in conditioned(with_ranges_of_values(problem)))

    def _same_for_each(self, definition: Entry) -> Iterator[Term]:
        """`m = E[X_i]` gives one name to the means of all members, so it says that they are equal."""
        body = self.bodies[definition].right
        is_a_moment = definition.trees[1:] and syntax.has_average(definition.trees[1]) and body.op in _MOMENTS
        if is_a_moment and syntax.is_name(name := definition.trees[0]):
            for index in loose_indices(body, self.entries):
                if index.name not in syntax.symbols(name):
                    other = fresh("k", index.type, body.variables)
                    yield for_all(other, body.subs(index, other).eq(body))

    def _of_single_members(self, claim: Term) -> Iterator[Fact]:
        """`a_0 = 1` or `a_n = 1` defines a name, and also gives a member of a family `a_k` that the claim sums."""
        summed = (v for part in claim.walk() if part.op in (ops.summation, ops.product) for v in part.variables)
        families = {variable.name: variable for variable in summed if variable.type is Fn(INT, REAL)}
        ends = {variable.name: variable for variable in claim.variables if variable.type in (NAT, INT)}
        for entry, body in self.bodies.items():
            found = recurrences.member(entry.trees[0]) if entry.is_value else None
            family = families.get(found.family.removesuffix("_")) if found else None
            if found and family and isinstance(body.right.type, Number):
                if not found.at.letter:
                    yield Fact(family(found.at.offset).eq(body.right), entry)
                elif end := ends.get(found.at.letter):
                    yield Fact(family(end + found.at.offset).eq(body.right), entry)

    def _chosen(self, entry: Entry, found: Sequence[Reading]) -> Reading:
        if len(found) == 1 or self._has_usual_parameters(entry):
            return found[0]
        if entry.relation == "sim" and any("deviation" in other.words.split() for other in self._of_parameters(entry)):
            return found[1]
        if entry not in self.ambiguous:
            self.ambiguous.append(entry)
        return found[entry is self.read_otherwise]

    def _of_parameters(self, law: Entry) -> Iterator[Entry]:
        return (other for other in self.entries if other.kind is Kind.MENTION and other.letters & law.symbols)

    def _has_usual_parameters(self, entry: Entry) -> bool:
        """The text says that a parameter of this distribution is a variance, or a rate."""
        described = (other for other in self.entries if other.kind is Kind.MENTION and other.keys & entry.keys)
        is_in_words = entry.words == "law" and any(_NAMES_ITS_PARAMETERS.search(other.words) for other in described)
        return (
            is_in_words
            or entry.words == AS_DESCRIBED
            or any({"variance", "rate"} & {*other.words.split()} for other in self._of_parameters(entry))
        )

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
        pending = [e for e in self.stated if _declares(e) and not (self.has_points and _is_in_a_named_set(e))]
        pending += [entry for entry in defining if not entry.is_value and not declarer.has_used(entry)]
        while pending:
            entry = next((e for e in pending if not any(self._uses(e, other) for other in pending)), pending[0])
            pending.remove(entry)
            if entry.kind is Kind.DEFINITION:
                self._define(entry)
            else:
                with suppress(ReadError, TermError):
                    self.scope = read_condition(entry, self.scope, self._chosen)[1]

    def _uses(self, entry: Entry, other: Entry) -> bool:
        needs = syntax.symbols(entry.trees[1]) - syntax.symbols(*syntax.arguments(entry.trees[0]) or ())
        is_earlier_meaning = self.entries.index(other) < self.entries.index(entry) or other.letters != entry.letters
        return (
            other is not entry and bool(needs & set(map(syntax.subject_letter, other.subjects))) and is_earlier_meaning
        )

    def _define(self, entry: Entry) -> None:
        if is_outside_its_domain(entry, self.sides):
            self.unread.append(entry)
            return
        try:
            scope, is_array = self._with_random_parts(entry), entry.trees[0] in self.arrays
            found = self._chosen(entry, definitions(entry.trees[0], entry.trees[1], scope, is_array=is_array))
        except (ReadError, TermError):
            self.unread.append(entry)
            return
        if _written_size(found.right, {}) > LARGEST_DEFINITION:
            raise ReadError("the definitions that it uses are too large when written out", 0)
        self.bodies[entry], self.scope = found, found.scope

    def _with_random_parts(self, entry: Entry) -> Scope:
        """In `Y = X - m`, an undeclared capital is random if the claim takes an expectation.

        So is noise that is added, and what the chain itself averages.
        """
        scope = self.scope
        is_plain = syntax.is_name(entry.trees[0]) or syntax.arguments(entry.trees[0]) == (UNUSED,)
        is_plain = is_plain and not any(e.words in ("matrix", "distribution") for e in self.entries)
        if is_plain and syntax.has_average(*self.sides):
            runs = (node for side in self.claim.sides if side for node in side.walk() if node.kind == "run")
            keys = {syntax.key(name) for run in runs for name in averaged(run) if syntax.is_name(name)}
            keys |= {key for other in self.entries if other.words == NOISE for key in other.keys}
            terms = (term for term in entry.trees[1].args if entry.trees[1].kind == "sum" and syntax.is_name(term))
            keys |= {syntax.key(term) for term in terms if syntax.letter(term) in ERRORS and not self._is_ranged(term)}
            names = [node for node in entry.trees[1].walk() if syntax.is_name(node)]
            names = [node for node in names if syntax.letter(node) in "UVWXYZ" or syntax.key(node) in keys]
            for name, indices in map(name_in_scope, names):
                if name not in scope and name.partition("_")[0] not in self.scope:
                    scope = scope.declare(name, indices=indices, random=True)
        return scope

    def _is_ranged(self, name: Node) -> bool:
        return any(entry.is_range and name in entry.subjects for entry in self.entries)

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

    def _may_be_in(self, claim: Term, definition: Entry) -> bool:
        """A definition that only shares a letter with the step, as `L_S` does with `L_D`, has left no trace in it."""
        body = self.bodies[definition].right
        if not definition.trees or syntax.head(definition.trees[0]) in (n for side in self.sides for n in side.walk()):
            return True
        own = {variable.name for variable in body.variables} - syntax.symbols(definition.trees[0]) - {CHANCE.name}
        return not own or any(isinstance(part, Var) and part.name in own for part in claim.walk())

    def _definitions_named(self) -> list[Entry]:
        letters, used = set(self.claim.symbols), list[Entry]()
        while more := [entry for entry in self.bodies if entry.letters & letters and entry not in used]:
            used += more
            letters.update(*(entry.symbols for entry in more))
        calls = {given for tree in (*self.sides, *(e.trees[-1] for e in used if e.trees)) for given in _calls(tree)}
        overloaded = [entry for entry in used if entry.trees and sum(other.keys == entry.keys for other in used) > 1]
        unused = [e for e in overloaded if syntax.symbols(*syntax.arguments(e.trees[0]) or ()) not in calls]
        return [entry for entry in self.bodies if entry in used and (entry not in unused or unused == overloaded)]


def _with_connected_facts(problem: Problem) -> Problem:
    # The confidence of an event need not occur in the claim itself
    reach = all_of(problem.claim, *problem.terms) if problem.step.modality.chance else problem.claim
    reached = connected(reach, without_idle_recurrences(reach, problem.facts))
    # A range that a later value has been put into may have no variable left
    reached += tuple(f for f in problem.facts if not f.term.variables and f.entry and f.entry.force in QUANTIFYING)
    certain, likely = ([fact for fact in reached if fact.on_an_event is flag] for flag in (False, True))
    return replace(problem, facts=tuple(certain), on_events=tuple(likely))


def _of_twins(reading: Reading, facts: Sequence[Fact]) -> list[Fact]:
    """The second value of a variable has the range of the first."""
    twins = dict(reading.twins)
    ranges = (fact for fact in facts if fact.entry and fact.entry.is_range and twins.keys() & {*fact.term.variables})
    return [replace(fact, term=fact.term.subs(twins)) for fact in ranges]


def _read_apart(claim: Term, facts: Sequence[Fact]) -> Iterator[Entry]:
    """The conditions in which a letter of the claim was read as something else, so that they do not bind it."""
    names = {variable.name for variable in claim.variables}
    for fact in facts:
        if fact.entry and any(v.name in names and v not in claim.variables for v in fact.term.variables):
            yield fact.entry


def _declares(entry: Entry) -> bool:
    return entry.relation in syntax.DECLARING and not (
        entry.is_range or entry.is_index_range or as_a_subgradient(entry)
    )


def _written_size(term: Term, known: dict[Term, int]) -> int:
    if term not in known:
        known[term] = 1 + sum(_written_size(arg, known) for arg in term.args)
    return known[term]


def _calls(tree: Node) -> Iterator[frozenset[str]]:
    groups = (factor for node in tree.walk() if node.kind == "run" for factor in node.args[1:])
    return (syntax.symbols(group) for group in groups if group.is_a("group", "()"))
