"""The conditions and properties in a context, as propositions in the scope of one reading."""

from collections.abc import Callable, Iterator, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass

from pbsym.errors import TermError
from pbsym.latex.read import (
    CHANCE,
    OUTCOME,
    Guess,
    ReadError,
    Reading,
    Scope,
    expression_readings,
    mass_facts,
    readings,
    spell,
)
from pbsym.latex.read.elaborate.elaborator import point
from pbsym.latex.read.elaborate.histories import UNKNOWN_LAW
from pbsym.latex.read.elaborate.usage import averaged
from pbsym.prose import syntax
from pbsym.prose.clauses import QUANTIFYING, UNASSERTED, Force
from pbsym.prose.elaborate import properties
from pbsym.prose.elaborate.members import NotUnderstood
from pbsym.prose.entries import WORDS, Entry, Kind
from pbsym.prose.goals import Earlier
from pbsym.prose.syntax import name_in_scope
from pbsym.terms import (
    INT,
    NAT,
    PROP,
    Function,
    Lambda,
    MeasureType,
    Num,
    Number,
    Term,
    Var,
    all_of,
    for_all,
    if_then,
    ops,
    vocabulary,
)

Chooser = Callable[[Entry, Sequence[Reading]], Reading]
INDICES = frozenset("ijkl")
_AT_ONE_POINT = QUANTIFYING | {Force.IF, Force.SINCE, Force.SUCH_THAT, Force.WITH}


@dataclass(frozen=True)
class Fact:
    """A proposition, with the entry or the earlier step that it comes from, or else a word for its `source`."""

    term: Term
    entry: Entry | None = None
    source: str = ""
    earlier: Earlier | None = None
    on_an_event: bool = False  # it holds only with the probability that its entry or step gives


def is_of_a_function(guess: Guess) -> bool:
    return guess.words.endswith(("some function", "some random variable", "vary with the rest"))


def read_condition(entry: Entry, scope: Scope, choose: Chooser, letters: Set[str] = INDICES) -> tuple[Reading, Scope]:
    """With the scope that it leaves. One of the `letters`, as in `u_j > 0`, is an index there, and only there."""
    scripts = (node.args[1] for tree in entry.trees for node in tree.walk() if node.kind == "sub")
    indices = {script.text for script in scripts if script.is_a("symbol", *letters) and script.text not in scope}
    for index in sorted(indices):
        scope = scope.declare(index, INT)
    found = choose(entry, readings(entry.trees[0], entry.relation, entry.trees[1], scope))
    return found, found.scope.without(*indices)


class FactReader:
    """`unread` collects the entries that could not be made into propositions."""

    def __init__(self, entries: Sequence[Entry], reading: Reading, choose: Chooser) -> None:
        self.entries, self.claim, self.scope, self.choose = entries, reading.claim, reading.scope, choose
        self.unread: list[Entry] = []
        bound = [part.var for part in self.claim.walk() if isinstance(part, Lambda)]
        self.bound = {variable.name for variable in bound} - {variable.name for variable in self.claim.variables}
        self.indices = INDICES | {variable.name for variable in bound if variable.type is INT} & self.bound

    def facts(self, stated: Sequence[Entry]) -> list[Fact]:
        found: list[Fact] = []
        for entry in sorted(stated, key=lambda entry: entry.kind is Kind.PROPERTY):
            try:
                if entry.kind is Kind.PROPERTY:
                    if any(other.kind is Kind.CONDITION and not other.is_index_range for other in entry.binds):
                        raise NotUnderstood
                    terms = properties.propositions(entry, self.scope, self.claim, self.entries)
                else:
                    terms = self._condition(entry)
            except (ReadError, TermError, NotUnderstood):
                if entry.relation != "to":
                    self.unread.append(entry)
                continue
            parts = [part for term in terms for part in _conjuncts(term) if part is not ops.TRUE]
            found += self._likely(entry, parts) if entry.chance else [Fact(part, entry) for part in parts]
        return [*found, *map(Fact, self._implicit())]

    def _likely(self, entry: Entry, parts: Sequence[Term]) -> Iterator[Fact]:
        """What holds with some probability is a fact about that probability, and a fact on its event."""
        for part in parts:
            drawn = [variable for variable in part.variables if variable in self.scope.draws]
            if len(drawn) == 1 and entry.chance and entry.chance.level:
                with suppress(ReadError, TermError):
                    level = expression_readings(entry.chance.level, self.scope)[0].left
                    yield Fact(
                        vocabulary.with_probability(self.scope.draws[drawn[0]], level, Lambda(drawn[0], part)), entry
                    )
            yield Fact(part, entry, on_an_event=True)

    def _condition(self, entry: Entry) -> list[Term]:
        if entry.words == "moment" and self._adds_nothing(entry):
            return []
        is_described = any(o.kind in WORDS and o.force is Force.ASSUME and o.keys & entry.keys for o in self.entries)
        found, scope = read_condition(entry, self.scope, self.choose, INDICES if is_described else self.indices)
        is_vague = any(
            guess.kind == "opaque" and not is_of_a_function(guess) and guess.words != UNKNOWN_LAW
            for guess in found.guesses
        )
        differs_somewhere = entry.relation == "!=" and found.left.type is PROP
        if is_vague or differs_somewhere or entry.relation == "approx":
            raise NotUnderstood
        term, self.scope = found.claim, scope
        if entry.chance:
            return [term]
        if term.op is ops.eq and term.args[0].op is vocabulary.probability and term.args[1] is Num(1):
            measure, event = term.args[0].args
            if isinstance(event, Lambda) and event.body.op is ops.and_:  # a range, with probability 1
                term = all_of(*(ops.almost_everywhere(measure, Lambda(event.var, part)) for part in event.body.args))
        if entry.of_some_outcomes and OUTCOME in term.variables and OUTCOME not in self.claim.variables:
            raise NotUnderstood
        is_case = (
            entry.of_some_outcomes or entry.force in QUANTIFYING | {Force.IF}
        ) and OUTCOME in self.claim.variables
        if OUTCOME in term.variables and not is_case:
            everywhere = Lambda(OUTCOME, term)
            term = ops.almost_everywhere(CHANCE, everywhere) if entry.almost_surely else ops.forall(everywhere)
        points = [v for v in term.variables if v is point(v.type) and v not in (*self.claim.variables, *scope.draws)]
        if points and entry.force is Force.IF:  # "on the set where r > 0"
            return []
        variables = list(dict.fromkeys([*self._quantified(entry, term), *points]))
        names = {variable.name for variable in variables}
        if any(other.kind not in (Kind.MENTION, Kind.SORT, Kind.CONDITION) for other in entry.binds):
            raise NotUnderstood
        limits = [
            read_condition(other, found.scope, self.choose)[0].claim
            for other in entry.binds
            if other.kind is Kind.CONDITION
            and not other.is_index_range
            and (other.force is Force.IF or not other.subjects or {name_in_scope(s)[0] for s in other.subjects} & names)
        ]
        limits = [limit for limit in limits if limit is not ops.TRUE]
        if any(v.name in names and v not in variables for limit in limits for v in limit.variables):
            raise NotUnderstood
        return [*found.facts, *(for_all(*variables, if_then(*limits, part)) for part in _conjuncts(term))]

    def _adds_nothing(self, moment: Entry) -> bool:
        """Its law gives the moment already, or it is the mean of something that is not random."""
        laws = [other for other in self.entries if other.relation == "sim" and other.keys & moment.keys]
        if laws and not syntax.is_name(laws[-1].trees[1]) and moment.symbols <= laws[-1].symbols:
            return True
        names = syntax.symbols(moment.trees[0]).union(map(spell, averaged(moment.trees[0])))
        meanings = (held for name in names for held in self.scope.meanings.get(name, ()))
        is_constant = moment.relation == "=" and not any(OUTCOME in meaning.term.variables for meaning in meanings)
        if is_constant and any(map(syntax.is_row, moment.subjects)):
            raise NotUnderstood  # the mean of some data is their average
        return is_constant

    def _quantified(self, entry: Entry, term: Term) -> list[Var]:
        """Those of "for all x", indices, and the arguments in a range such as `f(w, z) ∈ [0, 1]`."""
        names = {
            name_in_scope(subject)[0]
            for other in entry.binds
            if other.force in QUANTIFYING
            for subject in other.subjects
        }
        given = {spell(part) for subject in entry.subjects for part in syntax.arguments(subject) or ()}
        is_of_a_bound_one = entry.force in (Force.WITH, Force.SUCH_THAT) and given <= self.bound
        are_dummies = entry.force not in _AT_ONE_POINT or is_of_a_bound_one
        are_dummies = are_dummies and not any(other.keys & given for other in self.entries)
        if entry.is_range and (entry.relation == "in" or are_dummies):
            names |= given
        ranged = {key for other in self.entries if other.is_index_range for key in other.keys}
        running = ranged - singled_out(self.entries) - {variable.name for variable in self.claim.variables}
        named = {name for name, held in self.scope.meanings.items() if held[0].role == "element"}
        named &= {key for other in self.entries if other.kind in WORDS for key in other.keys}  # "the source s ∈ V"
        named |= {spell(entry.trees[0])} if entry.relation == "not in" else set()
        is_a_test = entry.force in UNASSERTED or entry.of_some_outcomes  # "until r_t < 1" is not said of every t
        is_a_test = is_a_test or (not entry.binds and _compares_members(term))
        found = [
            variable
            for variable in term.variables
            if (variable.name in names or (_is_index(variable, term, running) and not is_a_test))
            and (variable.name in names or variable.name not in singled_out(self.entries) | named)
            and not isinstance(variable.type, MeasureType | Function)
            and variable not in self.scope.draws
        ]
        return found if len(found) < len(term.variables) else []

    def _implicit(self) -> Iterator[Term]:
        """What goes without saying: masses sum to one, a sample is not empty, a random variable is measurable."""
        meanings = [meaning for held in self.scope.meanings.values() for meaning in held]
        ranged = {key for entry in self.entries if entry.interval and entry.interval[0] >= 0 for key in entry.keys}
        counted = (key for entry in self.entries if entry.words == "count" for key in sorted(entry.keys - ranged))
        sizes = [meaning.extent for meaning in meanings if meaning.role != "element"]
        sizes += [self.scope.term(key) for key in counted if key in self.scope]
        yield from (size >= 1 for size in dict.fromkeys(sizes) if isinstance(size, Var) and size.type is NAT)
        yield from properties.sizes_of_subsets(self.entries, self.scope)
        for meaning in meanings:
            if meaning.role in ("mass", "density") and isinstance(meaning.term, Var):
                yield from mass_facts(meaning)
            elif (
                properties.is_random_variable(meaning) and not meaning.indices and isinstance(meaning.term.type, Number)
            ):
                yield ops.measurable(Lambda(OUTCOME, meaning.term))


def connected(claim: Term, facts: Sequence[Fact]) -> tuple[Fact, ...]:
    """The facts that share a variable with the claim, directly or through each other.

    That two sums or families have one length ties nothing, unless the claim is about whole numbers alone.
    """
    is_of_counts = all(variable.type in (NAT, INT) for variable in claim.variables)
    ties = {fact: set(fact.term.variables) if is_of_counts else _apart_from_lengths(fact.term) for fact in facts}
    distinct: dict[int, Fact] = {}
    for fact in facts:
        distinct.setdefault(fact.term.key, fact)
    reached, chosen = set(claim.variables) - {CHANCE}, set[Fact]()
    while more := [f for f in distinct.values() if f not in chosen and not reached.isdisjoint(ties[f])]:
        chosen.update(more)
        reached = reached.union(*(fact.term.variables for fact in more)) - {CHANCE}
    return tuple(fact for fact in distinct.values() if fact in chosen)


def _apart_from_lengths(term: Term) -> set[Var]:
    """Its variables, less each that only gives the number of terms in a sum or of members in a family."""
    parts = [part for part in term.walk() if part.op in (ops.summation, ops.product, ops.independent_family)]
    lengths = {part.args[1] for part in parts if isinstance(part.args[1], Var)}
    if lengths:
        counted = (arg for part in term.walk() for at, arg in enumerate(part.args) if at != 1 or part not in parts)
        lengths -= {*counted} if {*term.variables} - lengths else lengths
    return {variable for variable in term.variables if variable not in lengths}


def without_idle_recurrences(claim: Term, facts: Sequence[Fact]) -> list[Fact]:
    """Less each recurrence for a sequence of which all else names one member: that member may be the first."""

    def is_idle(fact: Fact) -> bool:
        body = fact.term.args[0].args[1] if fact.term.op is ops.forall else fact.term
        member = body.args[0] if body.op is ops.eq else body
        if member.op is not ops.call or member.args[1].op is not ops.add or member.args[1].args[1] is not Num(1):
            return False
        parts = [
            part for term in (claim, *(other.term for other in facts if other is not fact)) for part in term.walk()
        ]
        places = {part.args[1] for part in parts if part.op is ops.call and part.args[0] is member.args[0]}
        is_one = len(places) == 1 and all(isinstance(place, Var) and place in claim.variables for place in places)
        return is_one and member.args[0] in body.args[1].variables

    return [fact for fact in facts if not is_idle(fact)]


def _conjuncts(term: Term) -> list[Term]:
    if term.op is ops.and_:
        return [part for arg in term.args for part in _conjuncts(arg)]
    if term.op is ops.forall and isinstance(binder := term.args[0], Lambda) and binder.body.op is ops.and_:
        return [for_all(binder.var, part) for part in _conjuncts(binder.body)]
    return [term]


def loose_indices(term: Term, entries: Sequence[Entry]) -> list[Var]:
    """Those that the text has not fixed, so that `E[X_i] = 0` is said of every member."""
    fixed = singled_out(entries) | {key for entry in entries if entry.is_value for key in entry.keys}
    indices = () if _compares_members(term) else (variable for variable in term.variables if _is_index(variable, term))
    return [index for index in indices if index.name not in fixed]


def singled_out(entries: Sequence[Entry]) -> set[str]:
    """The symbols that stand for one member: the `j` of "for some j", "pick j" or "let j be the best"."""
    chosen = (entry for entry in entries if entry.force in (Force.EXISTS, Force.CHOOSE, Force.LET))
    return {key for entry in chosen if entry.force is Force.EXISTS or not entry.is_index_range for key in entry.keys}


def _compares_members(term: Term) -> bool:
    """Whether it is an order such as `x_i ≤ x_j`, which said of all `i` and `j` would make the members equal."""
    if term.op not in (ops.le, ops.lt, ops.ge, ops.gt):
        return False
    left, right = ({v for v in side.variables if _is_index(v, side)} for side in term.args)
    return bool(left - right and right - left)


def _is_index(variable: Var, term: Term, running: Set[str] = frozenset()) -> bool:
    """It numbers the members of a family, so the condition is meant of each. `running` ones have such a range."""
    members = (part for part in term.walk() if part.op in (ops.call, ops.item, ops.entry))
    return (variable.type is INT or variable.name in running) and any(variable in part.args[1:] for part in members)
