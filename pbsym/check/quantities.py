"""The quantities in a theorem's bound, and the values that a worked example gives them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from pbsym.errors import TermError
from pbsym.latex.read import Node, ReadError, expression_readings, spell
from pbsym.latex.write import text
from pbsym.numerics import decide
from pbsym.prose import syntax
from pbsym.prose.elaborate.problem import Problem
from pbsym.prose.entries import Entry, Kind
from pbsym.terms import Number, Term, Var, ops, vocabulary
from pbsym.terms.plain import plain_name

_ARITHMETIC = (
    ops.add, ops.sub, ops.mul, ops.div, ops.neg, ops.power, ops.log, ops.exp, ops.sqrt, ops.minimum, ops.maximum,
    vocabulary.log_base,
)  # fmt: skip


@dataclass(frozen=True)
class Value:
    """Exactly, in the simplest form given, and then as it was rounded."""

    forms: tuple[Term, ...]
    source: str
    entry: Entry


class Quantities:
    """`terms` are what a bound does arithmetic with: its symbols, its divergence, its empirical risk."""

    def __init__(self, general: Problem) -> None:
        self.general = general
        defined = {letter for entry, _ in general.definitions for letter in entry.letters}
        calls = (
            Node("run", "", (head, Node("group", "()", (Node("list", ",", given) if len(given) > 1 else given[0],))))
            for head, given in syntax.calls(general.step.right)
            if given and syntax.letter(head) in defined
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

    def values_in(self, entries: Sequence[Entry]) -> dict[Term, Value]:
        """Later entries prevail."""
        found = {}
        for entry in entries:
            if entry.kind is Kind.FIGURE:
                quantity, value = self._spoken_of(entry), self._value(entry.trees, "stated in words", entry)
            else:
                quantity, value = (
                    self._term(entry.trees[0]),
                    self._value((*entry.trees[1:], entry.rounded), "stated", entry),
                )
            if value and quantity is not None and quantity in self.terms:
                found[quantity] = value
        return found

    def _value(self, sides: Sequence[Node | None], source: str, entry: Entry) -> Value | None:
        terms = (self._term(side) for side in sides if syntax.is_closed(side))
        forms = [term for term in terms if term is not None and not term.variables and isinstance(term.type, Number)]
        if not forms:
            return None
        exact = next(form for form in reversed(forms) if form is forms[0] or decide(form.eq(forms[0])))
        return Value(tuple(dict.fromkeys((exact, forms[-1]))), source, entry)

    def _spoken_of(self, figure: Entry) -> Term | None:
        """The one quantity of the bound that is of the kind that the words before a number name."""
        divergences = [quantity for quantity in self.terms if quantity.op is vocabulary.KL]
        risks = [q for q in self.terms if q not in divergences and (not isinstance(q, Var) or "hat" in q.name)]
        fitting = {"divergence": divergences, "empirical": risks}.get(figure.words, [])
        return fitting[0] if len(fitting) == 1 else None
