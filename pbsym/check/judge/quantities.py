"""The quantities in a theorem's bound, and the values that a worked example gives them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from pbsym.check.context import Claim, shapes, traits
from pbsym.check.context.entries import Entry, Kind
from pbsym.check.context.problem import Problem
from pbsym.document.model import Position
from pbsym.errors import TermError
from pbsym.latex.read import Node, ReadError, expression_readings, spell
from pbsym.latex.write import text
from pbsym.numerics import decide
from pbsym.terms import Number, Term, Var, ops, vocabulary
from pbsym.terms.plain import plain_name

WORDS_REACH, STEPS_REACH = 2, 5  # paragraphs
_ARITHMETIC = (
    ops.add, ops.sub, ops.mul, ops.div, ops.neg, ops.power, ops.log, ops.exp, ops.sqrt, ops.minimum, ops.maximum,
    vocabulary.log_base,
)  # fmt: skip


@dataclass(frozen=True)
class Value:
    """Exactly, in the simplest form given, and then as it was rounded."""

    forms: tuple[Term, ...]
    source: str
    position: Position


class Quantities:
    """`terms` are what a bound does arithmetic with: its symbols, its divergence, its empirical risk."""

    def __init__(self, theorem: Claim, general: Problem) -> None:
        self.general = general
        defined = {letter for entry, _ in general.definitions for letter in entry.letters}
        calls = (
            Node("run", "", (head, Node("group", "()", (Node("list", ",", given) if len(given) > 1 else given[0],))))
            for head, given in shapes.calls(theorem.right)
            if given and shapes.letter(head) in defined
        )
        self._unfolded = {term: call for call in calls if (term := self._term(call)) is not None}
        self.terms = list(dict.fromkeys(self._within(general.reading.right)))

    def name(self, quantity: Term) -> str:
        return plain_name(spell(self._unfolded[quantity])) if quantity in self._unfolded else text(quantity)

    def _within(self, term: Term) -> Iterator[Term]:
        if term.variables and (term in self._unfolded or term.op not in _ARITHMETIC):
            yield term
        elif term.variables:
            for arg in term.args:
                yield from self._within(arg)

    def _term(self, tree: Node | None) -> Term | None:
        with suppress(ReadError, TermError):
            return expression_readings(tree, self.general.reading.scope)[0].left if tree else None
        return None

    def values_at(self, claim: Claim) -> dict[Term, Value]:
        """Later statements prevail, and a formula prevails over a number in the prose."""
        since = max((entry.serial for entry in self.general.entries), default=0)
        entries = [entry for entry in claim.context.entries + claim.context.lingering if entry.serial > since]
        figures = [e for e in entries if e.kind is Kind.FIGURE and e.paragraph >= claim.paragraph - WORDS_REACH]
        equations: list[tuple[Position, Sequence[Node | None]]] = [
            (entry.position, (*entry.trees, entry.rounded))
            for entry in entries
            if entry.kind in (Kind.DEFINITION, Kind.CONDITION) and entry.relation in ("=", ":=", "approx")
        ]
        equations += [
            (step.position, step.sides)
            for step in claim.earlier
            if not step.place
            and step.sign.relation in ("=", "approx")
            and step.paragraph >= claim.paragraph - STEPS_REACH
        ]
        equations.sort(key=lambda found: (found[0].cell or 0, found[0].line, found[0].column))
        said = [(self._spoken_of(e), self._value(e.trees, "stated in words", e.position)) for e in figures]
        said += [(self._term(sides[0]), self._value(sides[1:], "stated", position)) for position, sides in equations]
        return {
            quantity: value for quantity, value in said if value and quantity is not None and quantity in self.terms
        }

    def _value(self, sides: Sequence[Node | None], source: str, position: Position) -> Value | None:
        terms = (self._term(side) for side in sides if shapes.is_closed(side))
        forms = [term for term in terms if term is not None and not term.variables and isinstance(term.type, Number)]
        if not forms:
            return None
        exact = next(form for form in reversed(forms) if form is forms[0] or decide(form.eq(forms[0])))
        return Value(tuple(dict.fromkeys((exact, forms[-1]))), source, position)

    def _spoken_of(self, figure: Entry) -> Term | None:
        """The quantity that the last words before a loose number name."""
        ends = {
            kind: found.end() for kind, table in traits.QUANTITIES.items() for found in table.finditer(figure.words)
        }
        divergences = [quantity for quantity in self.terms if quantity.op is vocabulary.KL]
        risks = [q for q in self.terms if q not in divergences and (not isinstance(q, Var) or "hat" in q.name)]
        fitting = {"divergence": divergences, "empirical": risks}.get(max(ends, key=ends.__getitem__, default=""), [])
        return fitting[0] if len(fitting) == 1 else None
