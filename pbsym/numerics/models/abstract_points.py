"""`with_abstract_points`: a claim about a set of reals on which nothing is computed, as one about a finite space.

There a function is any table and a supremum is a maximum. Each model is one on the reals too, with every further
number behaving as the first point does.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from pbsym.errors import TermError
from pbsym.numerics.models.solutions import head_and_arguments
from pbsym.terms import REAL, App, Fn, Function, Lambda, Space, Term, Type, Var, ops

_POINTS = Space("points")
_EXTREMA = (ops.supremum, ops.infimum)
_RANGING = (*_EXTREMA, ops.forall, ops.exists)
_NUMBER = "number"  # the slot of whatever is computed with


def with_abstract_points(claim: Term, assumptions: Sequence[Term]) -> tuple[Term, Sequence[Term]]:
    """They are unchanged unless the claim has an extremum."""
    if not any(part.op in _EXTREMA for part in claim.walk()):
        return claim, assumptions
    slots = _Slots([claim, *assumptions])
    try:
        return slots.retyped(claim), [slots.retyped(term) for term in assumptions]
    except TermError:
        return claim, assumptions


class _Slots:
    """A slot is an argument or the value of a variable, by its place in the type. `numbers` must stay as they are."""

    def __init__(self, terms: Sequence[Term]) -> None:
        self._links: dict[Hashable, set[Hashable]] = defaultdict(set)
        for term in terms:
            self._visit(term)
        self.numbers: set[Hashable] = {_NUMBER}
        while more := {other for slot in self.numbers for other in self._links[slot]} - self.numbers:
            self.numbers |= more

    def _link(self, one: Hashable, other: Hashable) -> None:
        self._links[one].add(other)
        self._links[other].add(one)

    def _visit(self, term: Term) -> Hashable:
        """The slot of its value."""
        head, arguments = head_and_arguments(term)
        if isinstance(head, Var) and term.op in (None, ops.call):
            for place, argument in enumerate(arguments):
                self._link((head, place), self._visit(argument))
            for place in range(len(arguments), len(_places(head.type))) if term.type is not REAL else ():
                self._link((head, place), _NUMBER)
            return (head, len(arguments)) if term.type is REAL else _NUMBER
        if term.op is ops.eq:
            self._link(*map(self._visit, term.args))
        elif term.op is ops.measurable and isinstance(term.args[0], Lambda):
            self._visit(term.args[0].body)
        else:
            bound = [(arg.var, 0) for arg in term.args if isinstance(arg, Lambda)]
            for slot in bound:
                self._link(slot, bound[0] if term.op in _RANGING and slot[0].type is REAL else _NUMBER)
            for arg in term.args:
                self._link(self._visit(arg.body if isinstance(arg, Lambda) else arg), _NUMBER)
        return _NUMBER

    def retyped(self, term: Term) -> Term:
        if isinstance(term, Var):
            kinds = enumerate(_places(term.type))
            new = [_POINTS if kind is REAL and (term, place) not in self.numbers else kind for place, kind in kinds]
            return Var(term.name, Fn(*new) if new[1:] else new[0])
        if isinstance(term, Lambda):
            var = self.retyped(term.var)
            return Lambda(var, self.retyped(term.body)) if isinstance(var, Var) else term
        return term.op(*map(self.retyped, term.args)) if isinstance(term, App) else term


def _places(kind: Type) -> list[Type]:
    return [kind.domain, *_places(kind.range)] if isinstance(kind, Function) else [kind]
