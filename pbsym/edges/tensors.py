"""`TensorSubject`: the KL of two diagonal Gaussians or two categorical distributions, as a function of arrays."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import cycle, islice
from random import Random
from typing import Any

from flint import arb

from pbsym.distributions.parse import split_call
from pbsym.edges import corners
from pbsym.edges.floats import Floats
from pbsym.edges.subjects import Point, Subject, accurate, restricted, subject
from pbsym.errors import InputError
from pbsym.kernel.enclosure import precision
from pbsym.latex.infix_parser import parse_arithmetic
from pbsym.numerics.certified import value_at
from pbsym.numerics.scalars import PLUS, ZERO, Scalar, Special
from pbsym.terms import Var, vocabulary

_LENGTHS = (2, 3, 10, 50)
_GAUSSIANS = ("DiagonalNormal", "IsotropicNormal")


@dataclass(frozen=True)
class TensorSubject(Subject):
    """The sum of `formula` over coordinates, each of which meets the conditions. A point holds tuples of floats."""

    shared: frozenset[Var] = frozenset()  # inputs that are one number for all coordinates

    def coordinates(self, point: Point) -> list[dict[Var, Any]]:
        length = max(len(value) for value in point.values() if type(value) is tuple)
        return [{var: v[at] if type(v) is tuple else v for var, v in point.items()} for at in range(length)]

    def admits(self, point: Point) -> bool:
        return all(Subject.admits(self, one) for one in self.coordinates(point))

    def summands(self, point: Point, bits: int) -> list[Scalar]:
        return [value_at(self.formula, one, bits) for one in self.coordinates(point)]

    def value(self, point: Point) -> Scalar:
        def total(bits: int) -> Scalar:
            parts = self.summands(point, bits)
            with precision(bits):
                return next((part for part in parts if type(part) is Special), None) or sum(parts, ZERO)

        return accurate(total)

    def points(self, kind: Floats, count: int, seed: int) -> Iterator[Point]:
        """Each corner twice over, so that no ordinary coordinate hides it; then random ones of some lengths."""
        scalar = Subject(self.name, self.formula, self.inputs, self.conditions, self.usual, twins=self.twins)
        usual = corners.usual_point(scalar)
        for one in corners.audit_points(scalar, usual, kind, 0, seed):
            yield self._stacked([one, one])
        ordinary = cycle([usual, *islice(corners.random_points(scalar, usual, 2 * count, seed), 0, None, 2)])
        for length in islice(cycle(_LENGTHS), count // 2):
            yield self._stacked(list(islice(ordinary, length)))

    def _stacked(self, coordinates: list[Point]) -> Point:
        first = coordinates[0]
        return {var: first[var] if var in self.shared else tuple(one[var] for one in coordinates) for var in first}


@dataclass(frozen=True)
class _Categorical(TensorSubject):
    logits: frozenset[Var] = frozenset()

    def summands(self, point: Point, bits: int) -> list[Scalar]:
        q, p = point.values()
        if q == p and len(self.logits) != 1:
            return []
        with precision(bits):
            masses = {var: _softmax(values) if var in self.logits else values for var, values in point.items()}
        pairs = self.coordinates(masses)
        if any(one != 0 and other == 0 for one, other in map(dict.values, pairs)):
            return [PLUS]
        return [value_at(self.formula, pair, bits) for pair in pairs]

    def points(self, kind: Floats, count: int, seed: int) -> Iterator[Point]:
        """Masses are multiples of the format's last place, so they sum to 1 exactly, but for a negligible one."""
        random, unit = Random(seed), Fraction(1, 2**kind.bits)

        def draw(var: Var, length: int, spread: float) -> tuple[Any, ...]:
            logits = [round(random.gauss(0, spread), 2) for _ in range(length)]
            if var in self.logits:
                return tuple(logits)
            weights = [math.exp(logit - max(logits)) for logit in logits]
            masses = [max(1, int(weight / sum(weights) / unit)) * unit for weight in weights]
            masses[weights.index(1)] += 1 - sum(masses)
            return tuple(masses)

        def extremes(var: Var) -> list[tuple[Any, ...]]:
            steps = [Fraction(1, 2**power) for power in (10, 20, kind.bits - 3)]
            if var in self.logits:
                far = [(0, 0, -30), (0, 0, -1000), (1000, 1000, 999), (1e10, 0, 0)]
                return [(0, 0, 1), (1, 2, 0), *far, *((step, 0, 1) for step in steps)]
            near = [(0.25 + step, 0.25 - step, 0.5) for step in steps]
            return [(0.25, 0.25, 0.5), (0.5, 0.375, 0.125), (0.5, 0.5, 0), (1, 0, 0), (0.25, 0.75, 1e-30), *near]

        q, p = self.inputs.values()
        yield from ({q: one, p: other} for other in extremes(p) for one in extremes(q))
        for length, spread in islice(zip(cycle(_LENGTHS), cycle((1, 3, 10))), count // 2):
            yield {var: draw(var, length, spread) for var in (q, p)}


def _softmax(logits: Sequence[float]) -> tuple[Any, ...]:
    weights = [(arb(logit) - max(logits)).exp() for logit in logits]
    total = sum(weights)
    return tuple(weight / total for weight in weights)


def tensor_subject(posterior: str, prior: str, where: Sequence[str]) -> TensorSubject | None:
    """The subject for a KL pair in which a symbol stands for an array; None for any other pair."""
    sides, name = [split_call(text) for text in (posterior, prior)], f"KL({posterior}‖{prior})"
    if "[" in name:
        return None
    if all(family in _GAUSSIANS for family, _ in sides):
        coordinate = subject(*(f"Normal({', '.join(arguments)})" for _, arguments in sides), where=where)
        scales = (arguments[1] for family, arguments in sides if family == "IsotropicNormal")
        shared = frozenset(var for scale in scales for var in parse_arithmetic(scale).variables)
        if shared >= set(coordinate.inputs.values()):
            raise InputError(f"{name} has no symbol that stands for an array")
        return TensorSubject(**vars(replace(coordinate, name=name)), shared=shared)
    if not all(family == "Categorical" for family, _ in sides):
        return None
    found = [re.fullmatch(r"softmax\(\s*(\w+)\s*\)|(\w+)", arguments[0]) for _, arguments in sides]
    inputs = {word: Var(word) for match in found if match and (word := match[1] or match[2]).isidentifier()}
    if len(inputs) < 2:
        raise InputError("name two arrays, as in Categorical(q) for masses or Categorical(softmax(q)) for logits")
    q, p = inputs.values()
    logits = frozenset(inputs[match[1]] for match in found if match and match[1])
    return restricted(_Categorical(name, vocabulary.xlog(q, q / p), inputs, (), {}, logits=logits), where)
