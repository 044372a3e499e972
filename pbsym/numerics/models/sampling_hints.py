"""What the shape of an assumption suggests about the values to draw. Only hints: every model is still tested."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any, NamedTuple

from pbsym.numerics.models.solutions import head_and_arguments
from pbsym.terms import INT, Function, Num, Op, Space, Term, Type, Var, ops, vocabulary

# Whether the larger side comes first, and whether it is strict.
ORDERS: dict[Op | None, tuple[bool, bool]] = {
    ops.le: (False, False), ops.lt: (False, True), ops.ge: (True, False), ops.gt: (True, True),
}  # fmt: skip
INDEX = Var("?index", INT)  # in a bound, the first index of the item that is bounded
ORTHOGONAL, DIAGONAL = "orthogonal", "diagonal"  # traits of a matrix
_SHAPES = (vocabulary.symmetric, vocabulary.positive_semidefinite, vocabulary.positive_definite, ops.is_probability)


class Bound(NamedTuple):
    term: Term
    upper: bool
    strict: bool


class _Scope(NamedTuple):
    bound: tuple[Var, ...] = ()
    drawn: tuple[Var, Term] | None = None  # a variable, and the measure for almost all of whose points it stands


class SamplingHints:
    def __init__(self, claims: Iterable[Term]) -> None:
        self.bounds: dict[Var, list[Bound]] = defaultdict(list)
        self.options: dict[Var, list[Term]] = {}
        self.traits: dict[Var, set[Any]] = defaultdict(set)
        self.independent: list[Var] = []
        self.alike: set[Var] = set()  # families whose members should often be copies of the first
        self._atoms: dict[Var, list[Term]] = defaultdict(list)
        for claim in claims:
            self._read(claim, _Scope())
        for var, values in self._atoms.items():
            self.options.setdefault(var, [*values, *values, values[-1] + 1])
        for bounds in list(self.bounds.values()):  # a ≤ X ≤ b needs a ≤ b
            for low, high in product(*([b.term for b in bounds if b.upper is upper] for upper in (False, True))):
                self._order(ops.le(low, high), _Scope((INDEX,)))

    def _read(self, claim: Term, scope: _Scope) -> None:
        last: Any = claim.args[-1] if claim.args else None
        if claim.op is ops.and_ or claim.op is ops.implies and scope.bound:
            for part in claim.args if claim.op is ops.and_ else [last]:
                self._read(part, scope)
        elif claim.op is ops.forall or claim.op is ops.almost_everywhere:
            drawn = (last.var, claim.args[0]) if claim.op is ops.almost_everywhere else scope.drawn
            self._read(last.body, _Scope((*scope.bound, last.var), drawn))
        elif claim.op is ops.independent or claim.op is ops.independent_family:
            self.independent += [var for var in claim.variables if outcome_space(var) is claim.args[0].type.parts[0]]
        elif claim.op in (*_SHAPES, ops.is_integer) and (var := _subject(last, scope)):
            self.traits[var].add(claim.op)
        elif claim.op is ops.or_:
            cases = list(_disjuncts(claim))
            if all(c.op is ops.eq and c.args[0] is cases[0].args[0] and not c.args[1].variables for c in cases):
                if var := _subject(cases[0].args[0], scope):
                    self.options[var] = [case.args[1] for case in cases]
        elif claim.op is ops.eq:
            self._equation(claim, scope)
        elif claim.op in ORDERS:
            self._order(claim, scope)

    def _equation(self, claim: Term, scope: _Scope) -> None:
        left, right = claim.args
        if ops.transpose in (left.op, right.op) and len(claim.variables) == 1:
            self.traits[claim.variables[0]].add(vocabulary.symmetric)
        if left.op is ops.entry and right is Num(0) and len({*left.args[1:]} & {*scope.bound}) == 2:
            self.traits[left.variables[0]].add(DIAGONAL)
        if left.op is ops.matrix_mul and right is ops.identity(left.type.parts[0]):
            for one, other in (left.args, left.args[::-1]):
                if isinstance(one, Var) and other.op is ops.transpose and other.args[0] is one:
                    self.traits[one].add(ORTHOGONAL)
        if any(index.type is INT and index not in right.variables for index in scope.bound):
            self.alike.update(left.variables)
        if left.op is vocabulary.probability:  # P(X = 0) = q asks for the value 0
            point, event = left.args[1].args
            if event.op is ops.eq and not event.args[1].variables and isinstance(point, Var):
                if var := _subject(event.args[0], _Scope((*scope.bound, point))):
                    self._atoms[var].append(event.args[1])

    def _order(self, claim: Term, scope: _Scope) -> None:
        flipped, strict = ORDERS[claim.op]
        small, large = claim.args[::-1] if flipped else claim.args
        sides = [(small, large, True), (large, small, False)]
        if small.op is ops.absolute:
            sides += [(small.args[0], large, True), (small.args[0], -large, False)]
        for side, other, upper in sides:
            index = next(iter(head_and_arguments(side)[1]), None)
            if isinstance(index, Var) and index in scope.bound and index.type is INT:
                other = other.subs(index, INDEX)
            elif INDEX in other.variables:
                continue
            if (var := _subject(side, scope)) and not {var, *scope.bound} & (set(other.variables) - {INDEX}):
                self.bounds[var].append(Bound(other, upper, strict))


def outcome_space(var: Var) -> Type | None:
    """The space on which X or a family X_i is a random variable."""
    kind = var.type
    if isinstance(kind, Function) and kind.domain is INT:
        kind = kind.range
    return kind.domain if isinstance(kind, Function) and isinstance(kind.domain, Space) else None


def _subject(side: Term, scope: _Scope) -> Var | None:
    """The variable, function or measure of all of whose values this side speaks."""
    if scope.drawn is not None and side is scope.drawn[0]:
        return scope.drawn[1] if isinstance(scope.drawn[1], Var) else None
    head, arguments = head_and_arguments(side)
    general = all(set(part.variables) & set(scope.bound) or isinstance(part.type, Space) for part in arguments)
    return head if isinstance(head, Var) and head not in scope.bound and general else None


def _disjuncts(claim: Term) -> Iterator[Term]:
    if claim.op is ops.or_:
        for part in claim.args:
            yield from _disjuncts(part)
    else:
        yield claim
