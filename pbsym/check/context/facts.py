"""The conditions and properties in a context, as propositions in the scope of one reading."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from pbsym.check.context import properties, shapes
from pbsym.check.context.claims import Claim
from pbsym.check.context.entries import Entry, Kind
from pbsym.check.context.phrases import Cue
from pbsym.check.context.quantifiers import INDICES
from pbsym.check.context.shapes import name_in_scope
from pbsym.check.context.sorts import is_interval
from pbsym.document.model import Position
from pbsym.errors import TermError
from pbsym.latex.read import CHANCE, OUTCOME, Guess, ReadError, Reading, Scope, mass_facts, readings, spell
from pbsym.latex.read.elaborate.attempt import point
from pbsym.terms import INT, NAT, PROP, Function, Lambda, MeasureType, Number, Term, Var, for_all, if_then, ops

Chooser = Callable[[Entry, Sequence[Reading]], Reading]
_AT_ONE_POINT = (Cue.IF, Cue.SINCE, Cue.SUCH_THAT, Cue.WITH, Cue.FOR)


@dataclass(frozen=True)
class Fact:
    term: Term
    entry: Entry | None = None  # none for what comes with the notation, or from an earlier step
    source: str = ""
    position: Position | None = None
    claims: tuple[Claim, ...] = ()  # the earlier steps on which it rests


def is_of_a_function(guess: Guess) -> bool:
    return guess.words.endswith(("some function", "vary with the rest"))


def read_condition(entry: Entry, scope: Scope, choose: Chooser) -> tuple[Reading, Scope]:
    """With the scope that it leaves. The `j` of `u_j > 0` is an index there, and only there."""
    scripts = (node.args[1] for tree in entry.trees for node in tree.walk() if node.kind == "sub")
    indices = {script.text for script in scripts if script.is_a("symbol", *INDICES) and script.text not in scope}
    for index in sorted(indices):
        scope = scope.declare(index, INT)
    found = choose(entry, readings(entry.trees[0], entry.relation, entry.trees[1], scope))
    return found, found.scope.without(*indices)


class FactReader:
    """`unread` collects the entries that could not be made into propositions."""

    def __init__(self, entries: Sequence[Entry], reading: Reading, choose: Chooser) -> None:
        self.entries, self.claim, self.scope, self.choose = entries, reading.claim, reading.scope, choose
        self.unread: list[Entry] = []

    def facts(self, stated: Sequence[Entry]) -> list[Fact]:
        found = []
        for entry in sorted(stated, key=lambda entry: entry.kind is Kind.PROPERTY):
            try:
                if entry.kind is Kind.PROPERTY:
                    terms = properties.propositions(entry, self.scope, self.claim, self.entries)
                else:
                    terms = self._condition(entry)
            except (ReadError, TermError, properties.NotUnderstood):
                if entry.relation != "to" and entry.words != "moment":
                    self.unread.append(entry)
                continue
            found += [Fact(part, entry) for term in terms for part in _conjuncts(term) if part is not ops.TRUE]
        return [*found, *map(Fact, self._implicit())]

    def _condition(self, entry: Entry) -> list[Term]:
        if entry.words == "moment" and self._adds_nothing(entry):
            return []
        found, scope = read_condition(entry, self.scope, self.choose)
        is_vague = any(guess.kind == "opaque" and not is_of_a_function(guess) for guess in found.guesses)
        differs_somewhere = entry.relation == "!=" and found.left.type is PROP
        if is_vague or differs_somewhere or entry.relation == "approx":
            raise properties.NotUnderstood
        term, self.scope = found.claim, scope
        if entry.of_some_outcomes and OUTCOME in term.variables and OUTCOME not in self.claim.variables:
            raise properties.NotUnderstood
        is_case = (entry.of_some_outcomes or entry.cue in (Cue.IF, Cue.FOR)) and OUTCOME in self.claim.variables
        if OUTCOME in term.variables and not is_case:
            everywhere = Lambda(OUTCOME, term)
            term = ops.almost_everywhere(CHANCE, everywhere) if entry.almost_surely else ops.forall(everywhere)
        points = [v for v in term.variables if v is point(v.type) and v not in (*self.claim.variables, *scope.draws)]
        if points and entry.cue is Cue.IF:  # "on the set where r > 0"
            return []
        variables = list(dict.fromkeys([*self._quantified(entry, term), *points]))
        names = {variable.name for variable in variables}
        limits = [
            read_condition(other, scope, self.choose)[0].claim
            for other in entry.binds
            if other.kind is Kind.CONDITION and {name_in_scope(subject)[0] for subject in other.subjects} & names
        ]
        limits = [limit for limit in limits if limit is not ops.TRUE]
        return [*found.facts, *(for_all(*variables, if_then(*limits, part)) for part in _conjuncts(term))]

    def _adds_nothing(self, moment: Entry) -> bool:
        """Its law gives the moment already, or it is the mean of something that is not random."""
        laws = [other for other in self.entries if other.relation == "sim" and other.keys & moment.keys]
        if laws and not shapes.is_name(laws[-1].trees[1]) and moment.symbols <= laws[-1].symbols:
            return True
        meanings = (held for name in shapes.symbols(moment.trees[0]) for held in self.scope.meanings.get(name, ()))
        return moment.relation == "=" and not any(OUTCOME in meaning.term.variables for meaning in meanings)

    def _quantified(self, entry: Entry, term: Term) -> list[Var]:
        """Those of "for all x", indices, and the arguments in a range such as `f(w, z) ∈ [0, 1]`."""
        names = {name_in_scope(subject)[0] for other in entry.binds for subject in other.subjects}
        given = {spell(part) for subject in entry.subjects for part in shapes.arguments(subject) or ()}
        are_dummies = entry.cue not in _AT_ONE_POINT and not any(other.keys & given for other in self.entries)
        if is_interval(entry) and (entry.relation == "in" or are_dummies):
            names |= given
        found = [
            variable
            for variable in term.variables
            if (variable.name in names or _is_index(variable, term))
            and not (entry.of_one_member and (variable.name in INDICES or _is_index(variable, term)))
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
        for meaning in meanings:
            if meaning.role in ("mass", "density") and isinstance(meaning.term, Var):
                yield from mass_facts(meaning)
            elif (
                properties.is_random_variable(meaning) and not meaning.indices and isinstance(meaning.term.type, Number)
            ):
                yield ops.measurable(Lambda(OUTCOME, meaning.term))


def connected(claim: Term, facts: Sequence[Fact]) -> tuple[Fact, ...]:
    """The facts that share a variable with the claim, directly or through each other."""
    distinct: dict[int, Fact] = {}
    for fact in facts:
        distinct.setdefault(fact.term.key, fact)
    reached, chosen = set(claim.variables) - {CHANCE}, set[Fact]()
    while more := [f for f in distinct.values() if f not in chosen and not reached.isdisjoint(f.term.variables)]:
        chosen.update(more)
        reached = reached.union(*(fact.term.variables for fact in more)) - {CHANCE}
    return tuple(fact for fact in distinct.values() if fact in chosen)


def _conjuncts(term: Term) -> list[Term]:
    if term.op is ops.and_:
        return [part for arg in term.args for part in _conjuncts(arg)]
    if term.op is ops.forall and isinstance(binder := term.args[0], Lambda) and binder.body.op is ops.and_:
        return [for_all(binder.var, part) for part in _conjuncts(binder.body)]
    return [term]


def loose_indices(term: Term, entries: Sequence[Entry]) -> list[Var]:
    """Those that the text has not fixed, so that `E[X_i] = 0` is said of every member."""
    fixed = {key for entry in entries if not entry.is_index_range for key in entry.keys}
    return [variable for variable in term.variables if _is_index(variable, term) and variable.name not in fixed]


def is_of_one_member(fact: Fact) -> bool:
    has_index = any(_is_index(variable, fact.term) for variable in fact.term.variables)
    return has_index and fact.entry is not None and fact.entry.of_one_member


def _is_index(variable: Var, term: Term) -> bool:
    """It numbers the members of a family, so the condition is meant of each."""
    members = (part for part in term.walk() if part.op in (ops.call, ops.item, ops.entry))
    return variable.type is INT and any(variable in part.args[1:] for part in members)
