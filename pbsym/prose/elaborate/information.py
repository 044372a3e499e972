"""`Information`: which random terms a history makes known, and which are independent of it, as far as the text says."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from pbsym.latex.read import OUTCOME, Node, spell
from pbsym.latex.read.elaborate.histories import GENERATED, HISTORY, JOIN, is_a_filtration
from pbsym.prose import syntax
from pbsym.prose.clauses import Force
from pbsym.prose.elaborate.processes import UNNAMED, filtration_of
from pbsym.prose.entries import KNOWN_GIVEN, OF_PROCESSES, PREDICTABLE, SAYING, Entry, Kind
from pbsym.prose.goals import Assertion
from pbsym.terms import INT, NAT, Lambda, Num, Term, Var, as_term, is_subtype, ops

_UNASSERTED = (Force.DENY, Force.EXISTS)


@dataclass(frozen=True)
class Reach:
    """At time t, the `filtration` tells the members of the `family` from `first` to t + `lead`."""

    filtration: str
    family: str
    lead: int = 0
    first: int = 0
    generates: bool = False  # and nothing else


def shifted(place: Term) -> tuple[Term, Fraction]:
    """An index as a base and a numeral that is added to it."""
    if isinstance(place, Num):
        return Num(0), place.value
    if place.op in (ops.add, ops.sub) and isinstance(step := place.args[1], Num):
        base, shift = shifted(place.args[0])
        return base, shift + (step.value if place.op is ops.add else -step.value)
    return place, Fraction(0)


def moved(place: Term, steps: Fraction | int) -> Term:
    base, shift = shifted(place)
    total = int(shift + steps)
    return as_term(total) if base is Num(0) else base + total if total > 0 else base - -total if total else base


def member(term: Term) -> tuple[Var, Term | None] | None:
    """The variable and the index of `X(ω)`, `X(t, ω)` or `X(t, j, ω)`."""
    if term.op is not ops.call or term.args[1] is not OUTCOME:
        return None
    head, place = term.args[0], None
    while head.op is ops.call:
        head, place = head.args
    return (head, place) if isinstance(head, Var) else None


def members(term: Term) -> Iterator[tuple[Var, Term | None]]:
    """The random variables in it, with the last term of each sum."""
    for part in term.walk():
        if (found := member(part)) and part.type is not HISTORY:
            yield found
        elif part.op in (ops.summation, ops.product) and isinstance(part.args[2], Lambda):
            yield from members(part.args[2](part.args[1]))


def history_of(term: Term) -> Term | None:
    """What is given, if the term is an average under a conditional law."""
    law = term.args[0] if term.op and term.op is not ops.call and term.args else None
    return law.args[1] if law is not None and law.op is ops.call and law.args[1].type is HISTORY else None


def parts_of(history: Term) -> list[Term]:
    if history.op is ops.call and history.args[0].op is ops.call and history.args[0].args[0] is JOIN:
        return [*parts_of(history.args[0].args[1]), history.args[1]]
    return [history]


class Information:
    def __init__(self, step: Assertion, facts: Sequence[Term]) -> None:
        said = [
            entry
            for entry in step.context
            if entry.kind in SAYING and entry.force not in _UNASSERTED and not entry.chance
        ]
        self.reaches = [reach for entry in said for reach in _reaches(entry, step)]
        self.pairs = {
            words: {(spell(one), spell(e.trees[0])) for e in said if e.words == words and e.trees for one in e.subjects}
            for words in (KNOWN_GIVEN, "independent of")
        }
        self.fresh = [reach for entry in said if entry.words == "independent of" for reach in _stated(entry)]
        rows = (entry.subjects for entry in said if entry.words in ("iid", "independent") and len(entry.subjects) == 1)
        self.independent = {syntax.subject_letter(row) for (row,) in rows}
        self.alike = {syntax.subject_letter(row) for entry in said if entry.words == "iid" for row in entry.subjects}
        self.unordered = {
            UNNAMED,
            *(letter for entry in step.context if _may_forget(entry) for letter in entry.letters),
        }
        self.facts = facts
        self.subalgebras = {(*map(spell, entry.trees),) for entry in said if entry.relation == "subset"}
        self.values: set[Term] = set()  # known because a conditional mean is said to be made of them

    def knows(self, history: Term, term: Term) -> bool:
        """Whether all that is random in the term is known."""
        if OUTCOME not in term.variables or term in self.values:
            return True
        if (given := history_of(term)) is not None:
            return self.is_within(given, history)
        if term.op in (ops.summation, ops.product) and isinstance(term.args[2], Lambda):
            ends = (term.args[2](end) for end in term.args[:2] if end is not Num(1))  # from 1, it may be empty
            places = (found[1] for part in term.args[2].body.walk() if (found := member(part)) and found[1])
            is_shifted = all(
                shifted(at)[0] is term.args[2].var or term.args[2].var not in at.variables for at in places
            )
            return is_shifted and all(self.knows(history, end) for end in (*term.args[:2], *ends))
        if found := member(term):
            return any(self._tells(part, term, *found) for part in parts_of(history))
        return term is not OUTCOME and all(self.knows(history, arg) for arg in term.args)

    def is_timed(self, variable: Var) -> bool:
        """Whether the text says when the members of the family become known."""
        return any(reach.family == variable.name for reach in self.reaches)

    def is_by_now(self, history: Term, term: Term) -> bool:
        """Whether it is a member of a sequence whose index is no later than the time of the history."""
        (_, place), (_, time) = member(term) or (None, None), member(history) or (None, None)
        return place is not None and time is not None and self.is_at_most(place, time)

    def _tells(self, part: Term, term: Term, variable: Var, place: Term | None) -> bool:
        if part.op is ops.call and getattr(part.args[0], "name", "") == GENERATED:
            return part.args[1] is term
        source, time = member(part) or (None, None)
        if source is None or place is None or time is None:
            return source is not None and place is None and (variable.name, source.name) in self.pairs[KNOWN_GIVEN]
        return any(
            self.is_at_most(place, moved(time, reach.lead))
            and not (isinstance(place, Num) and place.value < reach.first)
            for reach in self._of(source)
            if reach.family == variable.name and is_subtype(place.type, INT)
            if source.name not in self.unordered or place is moved(time, reach.lead)
        )

    def _of(self, source: Var) -> list[Reach]:
        family, _, start = source.name.partition("_{")
        own = [Reach(source.name, family, 0, int(start[0]), generates=True)] if start.endswith(":}") else []
        return [*own, *(reach for reach in self.reaches if reach.filtration == source.name)]

    def is_at_most(self, place: Term, time: Term) -> bool:
        (base, shift), (now, lag) = shifted(place), shifted(time)
        if base is now or place is Num(0):  # a step is not about times before the first
            return shift <= lag or base is not now
        if now.op is ops.add and now.args[0] is base and now.args[1].type is NAT:
            return shift <= lag + any(
                fact.key in ((now.args[1] >= 1).key, (now.args[1] > 0).key) for fact in self.facts
            )
        orders = {fact.key for fact in self.facts}
        return ((base < now).key in orders and shift <= lag + 1) or ((base <= now).key in orders and shift <= lag)

    def is_within(self, coarse: Term, fine: Term) -> bool:
        """Whether the second history tells all that the first does."""
        return all(any(self._is_part(one, other) for other in parts_of(fine)) for one in parts_of(coarse))

    def _is_part(self, one: Term, other: Term) -> bool:
        (source, time), (wider, later) = member(one) or (None, None), member(other) or (None, None)
        if one is other or source is None or wider is None:
            return one is other
        if time is None or later is None:
            return time is later and (source.name, wider.name) in self.subalgebras
        return source is wider and source.name not in self.unordered and self.is_at_most(time, later)

    def is_independent(self, history: Term, term: Term) -> bool:
        """Whether one random variable, or one member of a sequence, is independent of the history."""
        (variable, place), (source, time) = member(term) or (None, None), member(history) or (None, None)
        if variable is None or source is None:
            return False
        if place is None or time is None:
            return place is time and (variable.name, source.name) in self.pairs["independent of"]
        generating = [reach for reach in self._of(source) if reach.generates]
        own = generating if len(generating) == 1 and variable.name in self.independent else []
        leads = [reach.lead + 1 for reach in own if reach.family == variable.name]
        leads += [
            reach.lead for reach in self.fresh if (reach.filtration, reach.family) == (source.name, variable.name)
        ]
        return any(self.is_at_most(moved(time, lead), place) for lead in leads)


def _may_forget(entry: Entry) -> bool:
    r"""Whether it says that σ-algebras shrink, or defines each from its own time on, as `\sigma(X_t)` does."""
    if entry.kind is not Kind.DEFINITION or not entry.trees or (name := entry.trees[0]).kind != "sub":
        return not {"decreasing", "backward", "backwards", "reverse", "reversed", "tail"}.isdisjoint(
            entry.words.split()
        )
    first = (syntax.arguments(entry.trees[1]) or (entry.trees[1],))[0]
    has_a_range = any(node.kind == "sign" and node.text in ("<", "<=") for node in entry.trees[1].walk())
    is_own = (
        first.kind == "sub"
        and not first.args[1].is_a("list", ":")
        and syntax.symbols(first) & syntax.symbols(name.args[1])
    )
    return is_a_filtration(name) and bool(
        is_own or not has_a_range and any(n.kind == "sign" for n in entry.trees[1].walk())
    )


def _reaches(entry: Entry, step: Assertion) -> Iterator[Reach]:
    if entry.kind is Kind.DEFINITION and entry.trees and is_a_filtration(entry.trees[0]):
        yield from _generated(*entry.trees)
    elif entry.kind is Kind.PROPERTY and entry.words == KNOWN_GIVEN:
        yield from _stated(entry)
    elif entry.kind is Kind.PROPERTY and entry.words in OF_PROCESSES and (name := filtration_of(entry, step)):
        families = (family for family, indices in map(syntax.name_in_scope, entry.subjects) if indices)
        yield from (Reach(name, family, int(entry.words == PREDICTABLE)) for family in families)


def _stated(entry: Entry) -> Iterator[Reach]:
    """From words that tie `X_t` to `F_{t-1}`."""
    for subject in entry.subjects if entry.trees and is_a_filtration(entry.trees[0]) else ():
        if (lead := _lead(subject, entry.trees[0])) is not None:
            yield Reach(spell(entry.trees[0].args[0]), spell(subject.args[0]), lead)


def _generated(name: Node, algebra: Node) -> Iterator[Reach]:
    r"""From `F_t = \sigma(X_1, \dots, X_t)` or `\sigma(X_1, Y_1, \dots, X_{t-1}, Y_{t-1}, X_t)`."""
    items = (syntax.arguments(algebra) or ()) if syntax.letter(algebra) == GENERATED else ()
    dots = [at for at, item in enumerate(items) if item.kind == "dots"]
    if len(dots) != 1 or any(item.kind not in ("sub", "dots") for item in items):
        return
    starts = {item.args[0]: item.args[1].text for item in reversed(items[: dots[0]])}
    for family, last in {item.args[0]: item for item in items[dots[0] + 1 :]}.items():
        if starts.get(family) in ("0", "1") and (lead := _lead(last, name)) is not None:
            yield Reach(spell(name.args[0]), spell(family), lead, int(starts[family]), generates=len(starts) == 1)


def _lead(one: Node, other: Node) -> int | None:
    """By how much the subscript of one name exceeds that of another, if both shift one letter."""
    if one.kind != "sub" or other.kind != "sub":
        return None
    shifts = []
    for script in (one.args[1], other.args[1]):
        base, *rest = script.args if script.kind == "sum" else (script,)
        shift = syntax.number(rest[0]) if len(rest) == 1 else 0
        if base.kind != "symbol" or len(rest) > 1 or shift is None:
            return None
        shifts.append((base.text, int(shift)))
    return shifts[0][1] - shifts[1][1] if shifts[0][0] == shifts[1][0] else None
