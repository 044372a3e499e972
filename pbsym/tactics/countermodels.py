"""Values of the opaque parts under which the facts hold and a goal fails, in floating point.

Most questions to the kernel's arithmetic have the answer "no", and that is where Z3 is slowest. Finding such values
only spares the question, so an error here could lose a proof and never make one.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from pbsym.numerics.compiler import FLOAT_CONSTANTS, Approximate, Assignment, Code
from pbsym.tactics.atoms import is_transparent
from pbsym.terms import EXT, INT, NAT, PROP, App, Key, Num, Term, is_subtype, ops
from pbsym.terms.traversal import conjuncts

TRIES_FOR_AN_UNKNOWN, MORE_TRIES = 8, 40
MANY_FACTS, LONGER = 12, 5  # Z3 is so slow on that many that a second search, so many times longer, pays
_NOISE, _RESOLUTION = 1e-14, 1e-10  # a relative gap below the first is a tie, and one between them is not trusted
_CHOICES: dict[Any, tuple[Any, ...]] = {PROP: (True, False), NAT: (2.0, 1.0, 0.0, 5.0), INT: (2.0, 1.0, 0.0, -1.0, 5.0)}


class _Imprecise(ArithmeticError):
    """Rounding could decide the matter."""


def _add(a: float, b: float) -> float:
    total, size = a + b, abs(a) + abs(b)
    if a and b and size < math.inf:
        if abs(total) < _NOISE * size:
            return 0.0
        if min(abs(a), abs(b), abs(total)) < _RESOLUTION * size:
            raise _Imprecise
    return total


def _in_range(value: float, a: float, b: float = 1.0) -> float:
    """A product or power of finite numbers that are not zero is one too."""
    if not 1e-100 < abs(value) < 1e100 and a and b and math.isfinite(a + b):
        raise _Imprecise
    return value


def _gap(a: float, b: float) -> float:
    """b − a, as far as its sign goes."""
    if a == b:
        return 0.0
    gap, size = b - a, abs(a) + abs(b)
    if abs(gap) < _RESOLUTION * size:
        if abs(gap) > _NOISE * size:
            raise _Imprecise
        return 0.0
    return gap


def _equal(a: Any, b: Any) -> bool:
    return _gap(a, b) == 0 or (a != a and b != b)


def _power(a: float, b: float) -> float:
    is_defined = math.isfinite(a + b) and (a > 0 or b.is_integer() and a < 0 or b >= 0 == a)
    return _in_range(a**b, a) if is_defined else math.nan


def _floor(a: float) -> float:
    if not math.isfinite(a):
        return math.nan
    return float(nearest := round(a)) - (_gap(a, nearest) > 0)


_OPERATIONS: dict[Any, Callable[..., Any]] = {
    ops.add: _add, ops.sub: lambda a, b: _add(a, -b), ops.neg: lambda a: -a, ops.absolute: abs,
    ops.mul: lambda a, b: _in_range(a * b, a, b), ops.power: _power,
    ops.div: lambda a, b: _in_range(a / b, a, b) if b and math.isfinite(b) else math.nan,
    ops.minimum: lambda a, b: min(a, b) if b == b else b, ops.maximum: lambda a, b: max(a, b) if b == b else b,
    ops.exp: lambda a: _in_range(math.exp(a), a), ops.log: lambda a: math.log(a) if a > 0 else math.nan,
    ops.sqrt: lambda a: math.sqrt(a) if a >= 0 else math.nan,
    ops.le: lambda a, b: _gap(a, b) >= 0, ops.lt: lambda a, b: _gap(a, b) > 0,
    ops.ge: lambda a, b: _gap(b, a) >= 0, ops.gt: lambda a, b: _gap(b, a) > 0,
    ops.eq: _equal, ops.floor: _floor, ops.ceiling: lambda a: -_floor(-a),
    ops.finite: math.isfinite, ops.is_integer: lambda a: float(a).is_integer(),
}  # fmt: skip
_ELEMENTARY = (ops.exp, ops.log, ops.sqrt, ops.power, ops.is_integer, ops.floor, ops.ceiling)
_COMPARISONS = (ops.le, ops.lt, ops.ge, ops.gt, ops.eq)


class _CarefulFloats(Approximate):
    """Floats that raise `_Imprecise` where rounding could matter, and list the comparisons that they make."""

    by_key, operations = True, _OPERATIONS

    def numeral(self, term: Num) -> Code:
        number = float(term.value) if len(term.digits) <= 12 else None

        def code(_: Assignment) -> float:
            if number is None:
                raise _Imprecise
            return number

        return code

    def operation(self, term: App) -> Code:
        code = super().operation(term)

        def noting(values: Assignment) -> Any:
            truth = code(values)
            values["compared"].append(term)
            return truth

        return noting if term.op in _COMPARISONS else code


_FLOATS = _CarefulFloats()


@lru_cache(maxsize=10_000)
def _unknowns(term: Term) -> tuple[Term, ...]:
    if isinstance(term, Num) or term in FLOAT_CONSTANTS:
        return ()
    if term.op is ops.ne:
        return _unknowns(ops.eq(*term.args))
    if is_transparent(term) or term.op in _ELEMENTARY:
        return tuple({part.key: part for arg in term.args for part in _unknowns(arg)}.values())
    return (term,)


@lru_cache(maxsize=2000)
def has_countermodel(goal: Term, facts: tuple[Term, ...]) -> bool:
    """Whether some values of the atoms meet the facts and fail the goal."""
    claims = [~goal, *(part for fact in facts for part in conjuncts(fact))]
    try:
        unknowns = [*{part.key: part for claim in claims for part in _unknowns(claim)}.values()]
        variables_first = sorted(unknowns, key=lambda part: bool(part.args))  # functions mostly follow from them
        tries = MORE_TRIES + TRIES_FOR_AN_UNKNOWN * len(unknowns)
        if _Backtracking(claims, variables_first, tries).succeeds():
            return True
        return len(facts) >= MANY_FACTS and _Backtracking(claims, unknowns, LONGER * tries).succeeds()
    except RecursionError:
        return False


class _Backtracking:
    """Each claim is checked as soon as its last unknown has a value. A dead end goes back to an unknown in it."""

    def __init__(self, claims: Sequence[Term], unknowns: Sequence[Term], tries: int) -> None:
        self.unknowns, self.tries = unknowns, tries
        places = {part.key: place for place, part in enumerate(self.unknowns)}
        self.due: dict[int, list[tuple[Term, set[int]]]] = {}
        for claim in claims:
            own = {places[part.key] for part in _unknowns(claim)}
            self.due.setdefault(max(own, default=-1), []).append((claim, own))
        self.compared: list[Term] = []  # by the claim that was checked last
        self.values: Assignment = {"compared": self.compared}

    def succeeds(self) -> bool:
        return self._failing(-1) is None and self._extend(0) is None

    def _extend(self, place: int) -> set[int] | None:
        """None once every unknown has a value; else the earlier places that are to blame."""
        if place == len(self.unknowns):
            return None
        unknown, settled, blamed = self.unknowns[place], len(self.values), set[int]()
        choices, gaps = [*_choices(unknown, place)], dict[Key, tuple[float, float]]()
        for number, choice in enumerate(choices):
            if (tries := self.tries) <= 0:
                return set()
            self.tries = tries - 1
            self.values[unknown.key] = choice
            if (culprits := self._failing(place)) is None:
                if (culprits := self._extend(place + 1)) is None:
                    return None
            elif unknown.type is not PROP and math.isfinite(choice) and len(choices) < 16:
                better = [value for value in self._crossings(unknown, choice, gaps) if value not in choices]
                choices[number + 1 : number + 1] = better
            while len(self.values) > settled:
                self.values.popitem()
            if place not in culprits:
                return culprits
            blamed |= culprits
        return blamed - {place}

    def _failing(self, place: int) -> set[int] | None:
        for claim, own in self.due.get(place, ()):
            self.compared.clear()
            try:
                if not _FLOATS.compile(claim)(self.values):
                    return own
            except ArithmeticError:
                return own
        return None

    def _crossings(self, unknown: Term, choice: float, gaps: dict[Key, tuple[float, float]]) -> Iterator[float]:
        """Where the comparison that failed would tip over, if it is linear in the unknown."""
        for comparison in self.compared[-1:]:
            left, right = (self.values[side.key] for side in comparison.args)
            if not math.isfinite(gap := left - right):
                continue
            if unknown.key in (comparison.args[0].key, comparison.args[1].key):
                root = right if unknown.key == comparison.args[0].key else left
            else:
                before, gap_before = gaps.get(comparison.key, (choice, gap))
                gaps[comparison.key] = choice, gap
                if gap == gap_before:
                    continue
                root = choice - gap * (choice - before) / (gap - gap_before)
            beyond = () if comparison.op is ops.eq else (root + math.copysign(abs(root) / 4 or 0.25, root - choice),)
            for value in (*beyond, root):
                if abs(value) < 1e100 and (not is_subtype(unknown.type, INT) or (value := float(round(value))) >= 0):
                    yield value


def _choices(unknown: Term, place: int) -> tuple[Any, ...]:
    """The first are unlike those of other unknowns, since a coincidence tends to make a goal true."""
    if unknown.type in _CHOICES:
        return _CHOICES[unknown.type]
    usual = 0.75 / (1 + place / 8)
    infinite = (math.nan, math.inf, -math.inf) if unknown.type is EXT else ()
    return (usual, 4 * usual + 1, -2 * usual, 0.0, 1.0, *infinite)
