"""`Sample`: points with their true values, at which the search for a cure measures each formula."""

import math
from collections.abc import Iterable
from typing import Any

from pbsym.edges.floats import Floats, as_mpf
from pbsym.edges.subjects import Point, Subject
from pbsym.numerics import Undecided
from pbsym.numerics.scalars import UNDEFINED
from pbsym.terms import Term, ops

_TOLERATED = 2.5  # lost digits
_CONNECTIVES: dict[Any, Any] = {
    ops.ite: lambda claim, a, b: a if claim else b, ops.not_: lambda a: not a, ops.ne: lambda a, b: a != b,
    ops.and_: lambda a, b: a and b, ops.or_: lambda a, b: a or b,
}  # fmt: skip


class Sample:
    """Formulas share most of their parts, so the values of each part are kept, as one column over the points."""

    def __init__(self, examined: Subject, points: Iterable[tuple[Floats, Point]]) -> None:
        rows: dict[tuple[Floats, tuple[float, ...]], float] = {}
        variables = list(examined.inputs.values())
        for kind, wanted in points:
            point = {var: kind.number(wanted[var]) for var in variables}
            key = kind, tuple(point.values())
            try:
                if key not in rows and all(map(math.isfinite, key[1])) and examined.admits(point):
                    if (true := examined.value(point)) is not UNDEFINED:
                        rows[key] = kind.number(as_mpf(true))
            except Undecided:
                continue
        self.kinds, self.true = [kind for kind, _ in rows], list(rows.values())
        self._columns: dict[Term, list[Any]] = {var: [row[at] for _, row in rows] for at, var in enumerate(variables)}

    def values(self, term: Term) -> list[Any]:
        if term not in self._columns:
            if not term.variables:
                value = {kind: kind.at(term, {}) for kind in set(self.kinds)}
                self._columns[term] = [value[kind] for kind in self.kinds]
            else:
                function = {kind: _CONNECTIVES.get(term.op) or kind.operations[term.op] for kind in set(self.kinds)}  # type: ignore[index]
                rows = zip(self.kinds, zip(*map(self.values, term.args), strict=True), strict=True)
                self._columns[term] = [function[kind](*args) for kind, args in rows]
        return self._columns[term]

    def losses(self, formula: Term) -> list[float]:
        """At each point, the digits lost beyond a few."""
        return list(map(_loss, self.values(formula), self.true, self.kinds))


def _loss(found: float, true: float, kind: Floats) -> float:
    if found == true:
        return 0
    error = abs(found - true) / max(abs(true), kind.smallest)
    return max(0, kind.digits + (math.log10(error) if 0 < error < 1 else 0) - _TOLERATED)
