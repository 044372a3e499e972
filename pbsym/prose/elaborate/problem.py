"""Problems: an assertion and its context as terms, one for each plausible reading."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

from pbsym.errors import TermError
from pbsym.latex.read import (
    CHANCE,
    OUTCOME,
    Guess,
    Node,
    ReadError,
    Reading,
    Scope,
    definitions,
    expression_readings,
    readings,
    spell,
)
from pbsym.latex.read.elaborate.marginals import ANY_LAW
from pbsym.latex.read.elaborate.randomness import learned
from pbsym.latex.read.elaborate.usage import Usage, averaged
from pbsym.prose import constants, recurrences, schemas, syntax
from pbsym.prose.elaborate.facts import (
    Fact,
    FactReader,
    connected,
    is_of_a_function,
    loose_indices,
    read_condition,
    without_idle_recurrences,
)
from pbsym.prose.elaborate.joint_laws import with_laws
from pbsym.prose.elaborate.partial_definitions import is_outside_its_domain, with_partial_definitions
from pbsym.prose.elaborate.random_signs import with_random_signs
from pbsym.prose.elaborate.regression_functions import UNUSED, with_regression_functions
from pbsym.prose.elaborate.restated import restated
from pbsym.prose.elaborate.risks import with_usual_risks
from pbsym.prose.elaborate.shapes import implied_shapes, transposed_names
from pbsym.prose.elaborate.sorts import Declarer, empty_scope, random_names
from pbsym.prose.elaborate.usual_names import with_described_laws, with_increments, with_sample_means, with_the_sigmoid
from pbsym.prose.entries import BY_ITS_RATE, NOISE, WITH_A_CONSTANT, WORDS, Entry, Kind
from pbsym.prose.goals import Assertion
from pbsym.prose.syntax import name_in_scope
from pbsym.terms import (
    INT,
    NAT,
    REAL,
    Fn,
    Lambda,
    Num,
    Number,
    Seq,
    Term,
    Var,
    all_of,
    as_term,
    between,
    for_all,
    fresh,
    if_then,
    ops,
    vocabulary,
)
from pbsym.terms.plain import plain_name

WITHOUT_LIMITS = "a sum without limits runs from 1 to"
ANY_FUNCTIONS = "any functions"  # a qualifier: the densities of the step are read as unknown functions
_ADMISSIBLE = "the bound is claimed where the divergence is finite"
UNWRITTEN_LENGTH = r"N_\circ"
MOST_READINGS = 6
LARGEST_DEFINITION = 5_000  # operators, with the definitions inside it written out
MOST_POINTS = 64  # of a uniform distribution that is described in words
_MEANINGS = (
    with_usual_risks, with_regression_functions, with_sample_means, with_increments, with_random_signs,
    with_described_laws, with_the_sigmoid, schemas.with_instances, schemas.with_fixed_arguments,
    with_partial_definitions, recurrences.unrolled,
)  # fmt: skip
_NAMES_ITS_PARAMETERS = re.compile(r"\bwith\b(?! parameter)")
_ERRORS = {r"\epsilon", r"\varepsilon", r"\xi"}
_MOMENTS = (ops.integral, vocabulary.variance, vocabulary.probability)


@dataclass(frozen=True)
class Problem:
    """An assertion under one reading. `term` is what there is to prove: `claim` itself, or that it holds almost surely
    or with some probability. `event` is what then holds on the event, and `on_events` the facts that hold on one."""

    step: Assertion
    term: Term
    reading: Reading
    facts: tuple[Fact, ...]
    definitions: tuple[tuple[Entry, Term], ...]  # those put into the claim, with their bodies
    unread: tuple[Entry, ...]
    guesses: tuple[Guess, ...]
    event: Term | None = None
    on_events: tuple[Fact, ...] = ()
    unmet: tuple[Fact, ...] = ()  # left out of `facts`, since no point was found that meets them

    def given(self, *facts: Fact) -> "Problem":
        return replace(self, facts=(*self.facts, *facts))

    @property
    def is_vague_event(self) -> bool:
        """Whether it is claimed with a probability that `term` does not state."""
        return self.event is self.term

    @property
    def entries(self) -> tuple[Entry, ...]:
        return self.step.context

    @property
    def claim(self) -> Term:
        return self.reading.claim

    @property
    def relation(self) -> str:
        """That of the claim: a proportionality is read as an equation between ratios."""
        return "=" if self.reading.twins else self.step.relation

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

    @property
    def is_of_joint_laws(self) -> bool:
        return any(guess.words.endswith(ANY_LAW) for guess in self.reading.guesses)

    def _is_any_function(self, guess: Guess) -> bool:
        """The text introduces it as a function, and all that it says of it was understood."""
        said = [entry for entry in self.entries if guess.name in entry.letters or guess.name in entry.keys]
        introduces = any(
            e.words in ("function", "convex", "concave", *WITH_A_CONSTANT)
            or (e.kind is Kind.CONDITION and e.subjects and e.is_range)
            for e in said
        )
        is_understood = not any(entry in self.unread or entry.kind in WORDS for entry in said)
        return is_of_a_function(guess) and introduces and is_understood

    def says_of(self, variable: Var, *kinds: Kind) -> list[Entry]:
        names = {variable.name, variable.name + "_"}
        is_family = variable.type.parts[:1] == (INT,)  # words about `E_h` are about it, whatever the index is called

        def is_about_it(entry: Entry) -> bool:
            members = (key for key in entry.keys if is_family and entry.kind in WORDS)
            return bool(names & entry.keys) or any(key.startswith(variable.name + "_") for key in members)

        return [entry for entry in self.entries if entry.kind in kinds and is_about_it(entry)]


def problems(claim: Assertion) -> Iterator[Problem]:
    """One for each plausible reading of the claim and of its context, the likeliest first. Raises `ReadError`."""
    for with_meanings in _MEANINGS:
        claim = with_meanings(claim)
    first, likeliest, found = _likeliest(claim)
    if shapes := tuple(implied_shapes(likeliest.reading, claim.context)):
        with suppress(ReadError):
            likeliest, found = _with_shapes(claim, shapes), iter(())
    yield likeliest
    yield from found
    for entry in first.ambiguous[:MOST_READINGS]:
        with suppress(ReadError):
            yield next(_Builder(claim, entry, first.has_points).problems())


def _likeliest(claim: Assertion) -> tuple["_Builder", Problem, Iterator[Problem]]:
    """The `x` of `x ∈ K` is a number or an abstract point, unless the step needs it to be a vector."""
    builder, may_have_points = _Builder(claim), any(map(_is_in_a_named_set, claim.context))
    with suppress(*[ReadError] * may_have_points):
        likeliest = next(found := builder.problems())
        if not (may_have_points and any(guess.words.endswith("its absolute value") for guess in likeliest.guesses)):
            return builder, likeliest, found
    builder = _Builder(claim, has_points=True)
    return builder, next(found := builder.problems()), found


def _is_in_a_named_set(entry: Entry) -> bool:
    is_a_member = entry.kind is Kind.CONDITION and entry.relation == "in"
    return is_a_member and bool(syntax.unknowns(entry.trees[1])) and syntax.is_name(entry.trees[1])


def _with_shapes(claim: Assertion, shapes: tuple[Entry, ...]) -> Problem:
    problem = next(_Builder(replace(claim, context=(*claim.context, *shapes))).problems())
    names = (plain_name(spell(shape.subjects[0])) for shape in shapes)
    guesses = (Guess("choice", name, f"the sum runs over all the entries of {name}") for name in names)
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
            random=random_names(entries, self.sides),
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
            # The confidence of an event need not occur in the claim itself
            reach = all_of(reading.claim, *(fact.term for fact in facts)) if claim.modality.chance else reading.claim
            reached = connected(reach, without_idle_recurrences(reach, facts))
            problem = Problem(
                claim,
                reading.claim,
                reading,
                tuple(fact for fact in reached if not fact.on_an_event),
                tuple((entry, self.bodies[entry].right) for entry in used),
                (*self.unread, *reader.unread, *_read_apart(reading.claim, facts)),
                tuple(dict.fromkeys([*reading.guesses, *inherited])),
                on_events=tuple(fact for fact in reached if fact.on_an_event),
            )
            yield _with_its_probability(_with_one_length(_within_the_family(problem)))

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
        """`a_0 = 1` defines a name, and also gives a member of a family `a_k` that the claim sums."""
        summed = (v for part in claim.walk() if part.op in (ops.summation, ops.product) for v in part.variables)
        families = {variable.name: variable for variable in summed if variable.type is Fn(INT, REAL)}
        for entry, body in self.bodies.items():
            found = recurrences.member(entry.trees[0]) if entry.is_value else None
            if found and not found.at.letter and (family := families.get(found.family.removesuffix("_"))):
                if isinstance(body.right.type, Number):
                    yield Fact(family(found.at.offset).eq(body.right), entry)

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
            or entry.words == BY_ITS_RATE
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
            keys |= {syntax.key(term) for term in terms if syntax.letter(term) in _ERRORS and not self._is_ranged(term)}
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
    is_a_slope = entry.relation == "in" and any(node.is_a("operator", "partial") for node in entry.trees[1].walk())
    return entry.relation in syntax.DECLARING and not is_a_slope and not entry.is_range and not entry.is_index_range


def _within_the_family(problem: Problem) -> Problem:
    """A member that stands beside a maximum without limits is one of those that it ranges over."""
    parts = [*problem.claim.walk()]
    ends = {
        v
        for part in parts
        if part.op in (ops.supremum, ops.infimum)
        for v in part.variables
        if v.name == UNWRITTEN_LENGTH
    }
    if len(ends) != 1:
        return problem
    members = (part for part in parts if part.op is ops.call and part.args[0].type.parts[:1] == (INT,))
    indices = dict.fromkeys(member.args[1] for member in members if member.args[1] in problem.claim.variables)
    return problem.given(*(Fact(between(1, index, *ends)) for index in indices))


def _with_one_length(problem: Problem) -> Problem:
    """A sum without limits, in a definition or a hypothesis, is as long as the sums of the step, if those agree."""
    reading, parts = problem.reading, problem.claim.walk()
    ends = {part.args[1] for part in parts if part.op in (ops.summation, ops.product) and part.args[0] is Num(1)}
    unwritten = {v for term in (problem.claim, *problem.terms) for v in term.variables if v.name == UNWRITTEN_LENGTH}
    if len(unwritten) != 1 or len(written := ends - unwritten) != 1 or not isinstance(end := written.pop(), Var):
        return problem
    if end.type is not NAT:
        return problem
    same = {unwritten.pop(): end}
    left, right, claim = (term.subs(same) for term in (reading.left, reading.right, reading.claim))
    return replace(
        problem,
        term=claim,
        reading=replace(reading, left=left, right=right, claim=claim),
        facts=tuple(replace(fact, term=fact.term.subs(same)) for fact in problem.facts),
        definitions=tuple((entry, body.subs(same)) for entry, body in problem.definitions),
        guesses=(*problem.guesses, Guess("choice", end.name, f"{WITHOUT_LIMITS} {plain_name(end.name)}")),
    )


def _with_its_probability(problem: Problem) -> Problem:
    """What is quantified after "with probability" stands inside the event."""
    step, scope, claim = problem.step, problem.reading.scope, problem.claim
    chance, drawn = step.modality.chance, [variable for variable in claim.variables if variable in scope.draws]
    if chance and claim.variables and step.relation not in ("=", "approx") and (drawn or step.place == 0):
        if len(drawn) == 1 and chance.level is not None:
            with suppress(ReadError, TermError):
                level = expression_readings(chance.level, scope)[0].left
                inside = [v for v in claim.variables if v.name in chance.inside and v not in drawn]
                conditions = [fact for fact in problem.facts if set(inside) & set(fact.term.variables)]
                stated = [fact.term for fact in conditions]
                admissible = _finite_divergences(claim, inside, stated)
                event = for_all(*inside, if_then(*stated, *admissible, claim))
                varying = {v: Var(v.name, Fn(drawn[0].type, v.type))(drawn[0]) for v in learned(event)}
                body = event.subs(varying) if isinstance(drawn[0].type, Seq) else event
                term = vocabulary.with_probability(scope.draws[drawn[0]], level, Lambda(drawn[0], body))
                facts = tuple(fact for fact in problem.facts if fact not in conditions)
                guesses = (*problem.guesses, *[Guess("choice", "", _ADMISSIBLE)] * bool(admissible))
                return replace(problem, term=term, facts=facts, event=event, guesses=guesses)
        return replace(problem, event=claim)
    is_pointwise = any(OUTCOME in term.variables for term in problem.terms)
    needs_measure = any(part.op in (ops.law, ops.almost_everywhere) for term in problem.terms for part in term.walk())
    if OUTCOME in claim.variables and needs_measure and not is_pointwise:
        return replace(problem, term=ops.almost_everywhere(CHANCE, Lambda(OUTCOME, claim)))
    return problem


def _finite_divergences(claim: Term, posteriors: Sequence[Var], stated: Sequence[Term]) -> list[Term]:
    """That each divergence of a posterior in an upper bound is finite, unless the text speaks of it."""
    bound = claim.args[claim.op in (ops.le, ops.lt)] if claim.op in (ops.le, ops.lt, ops.ge, ops.gt) else ops.TRUE
    spoken_of = {part for term in stated for part in term.walk()}
    divergences = (part for part in bound.walk() if part.op is vocabulary.KL and part.args[0] in posteriors)
    return [
        condition
        for divergence in dict.fromkeys(divergences)
        if divergence not in spoken_of and {*divergence.variables} <= {*claim.variables}
        for condition in (ops.absolutely_continuous(*divergence.args), ops.finite(divergence))
    ]


def _written_size(term: Term, known: dict[Term, int]) -> int:
    if term not in known:
        known[term] = 1 + sum(_written_size(arg, known) for arg in term.args)
    return known[term]


def _calls(tree: Node) -> Iterator[frozenset[str]]:
    groups = (factor for node in tree.walk() if node.kind == "run" for factor in node.args[1:])
    return (syntax.symbols(group) for group in groups if group.is_a("group", "()"))
