"""The points worth visiting: each input at and near its ends, two such at once, and inputs nearly equal."""

import sys
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import combinations, islice, product
from random import Random
from typing import Any, NamedTuple

from flint import fmpq

from pbsym.edges.floats import FLOAT64, Floats
from pbsym.edges.subjects import Point, Subject
from pbsym.errors import InputError
from pbsym.numerics import Undecided, enclose, search
from pbsym.numerics import expression_graph as graphs
from pbsym.numerics.evaluate import NO_WORLD, evaluate
from pbsym.numerics.intervals import LINE
from pbsym.numerics.models.sampling_hints import ORDERS
from pbsym.numerics.operations import WORLD
from pbsym.numerics.piecewise import pieces
from pbsym.numerics.work import evaluation
from pbsym.terms import NAT, Term, Var, ops
from pbsym.terms.plain import plain_name

_TEN, _TWO = Fraction(10), Fraction(2)
# Near a nonzero end the steps are powers of two, so that a float can hold the point and is not blamed for missing it.
_NEAR = ((_TWO**-20, "2^-20"), (_TWO**-50, "2^-50"))
_MOST_TRIES, _MOST_DOUBLES = 2000, 500
_FINEST_END = 4000  # bits


class Perturbation(NamedTuple):
    """One input away from its usual value. With `side`, the value is only approached: from above if that is 1."""

    var: Var
    value: Fraction | float
    label: str
    side: int = 0
    fine: bool = False  # it means nothing unless it is held exactly


class Endpoint(NamedTuple):
    value: Fraction
    label: str


def format_number(value: Any) -> str:
    """A short exact spelling, or else ten digits."""
    if abs(value) == float("inf"):
        return "∞" if value > 0 else "−∞"
    if value and not 1e-300 < abs(value) < 1e300:
        return f"{'-' if value < 0 else ''}1e{len(str(abs(value.numerator))) - len(str(value.denominator))}"
    return f"{float(value):.10g}".replace("e+", "e").replace("e0", "e").replace("e-0", "e-")


def ends(subject: Subject, var: Var, point: Point) -> tuple[Endpoint | None, Endpoint | None]:
    """The tightest limits that the conditions put on one input, with those in `point` fixed."""
    found: dict[bool, list[Endpoint]] = {False: [Endpoint(Fraction(0), "0")] if var.type is NAT else [], True: []}
    for claim in subject.conditions:
        if claim.op in ORDERS:
            small, large = claim.args[::-1] if ORDERS[claim.op][0] else claim.args
            for side, other, upper in ((small, large, True), (large, small, False)):
                if side is var and var not in other.variables and (value := _number(other, point)) is not None:
                    found[upper].append(_end(var, value, str(other) if other.variables else None))
        if var in claim.variables:
            for upper, end in zip((False, True), _solved_ends(claim, var, point), strict=False):
                found[upper] += [end] if end and end.value not in (old.value for old in found[upper]) else []
    return max(found[False], default=None), min(found[True], default=None)


def _end(var: Var, value: Fraction, label: str | None = None) -> Endpoint:
    if abs(value) > sys.float_info.max or value.denominator.bit_length() > _FINEST_END:
        raise InputError(f"the range of {var} has an end that is far beyond what floats hold")
    return Endpoint(value, label or format_number(value))


def _solved_ends(claim: Term, var: Var, point: Point) -> list[Endpoint | None]:
    """The ends of the part of the line where a condition such as |x| < 1 or 1 − p ≥ 0 may hold."""
    if not set(claim.variables) <= {var, *point}:
        return []
    try:
        with evaluation(128, 50_000):
            values = {other: fmpq(*value.as_integer_ratio()) for other, value in point.items()}
            truth = evaluate(claim, {WORLD: NO_WORLD, **values, var: (x := graphs.variable())})
            spans = [span for span, holds in pieces(truth, x, LINE) if holds is not False]
    except Undecided:
        return []
    limits = (
        [Fraction(int(end.p), int(end.q)) if type(end) is fmpq else None for end in (spans[0].low, spans[-1].high)]
        if spans
        else []
    )
    return [None if limit is None else _end(var, limit) for limit in limits]


def _number(term: Term, point: Point) -> Fraction | None:
    try:
        value = enclose(term, point).lower
    except Undecided:
        return None
    return value if isinstance(value, Fraction) else None


def usual_point(subject: Subject) -> dict[Var, Fraction]:
    """An ordinary point that meets the conditions, with different values for different inputs."""
    variables = list(subject.inputs.values())
    choices = [
        [subject.usual[var]] if var in subject.usual else _plain_values(subject, var, place)
        for place, var in enumerate(variables)
    ]
    for values in islice(product(*choices), _MOST_TRIES):
        if subject.admits(point := dict(zip(variables, values, strict=True))):
            return point
    if witness := search(_names_all(variables) if variables else ops.FALSE, subject.conditions).witness:
        try:
            texts = dict(witness.values)
            point = {var: Fraction(texts[plain_name(var.name)]) for var in variables}
            if subject.admits(point):
                return point
        except (KeyError, ValueError):
            pass
    raise InputError(f"no ordinary point was found where {', '.join(map(str, subject.conditions))}")


def _names_all(variables: list[Var]) -> Term:
    """A false claim that mentions every variable, so that its witness is a whole point."""
    total = sum(variables[1:], start=ops.add(0, variables[0]))
    return ops.lt(total, total)


def _plain_values(subject: Subject, var: Var, place: int) -> list[Fraction]:
    low, high = ends(subject, var, {})
    if low and high:
        values = [low.value + (high.value - low.value) * Fraction(k, 8) for k in (2, 4, 6, 1, 3, 5, 7)]
    else:
        steps: tuple[float, ...] = (10, 20, 5, 100, 1) if subject.is_whole(var) else (1, 2, 3, 0.5, 1.5)
        values = [(high.value - step if high else (low.value if low else 0) + step) for step in map(Fraction, steps)]
    values = [Fraction(round(value)) if subject.is_whole(var) else value for value in values]
    return values[place % len(values) :] + values[: place % len(values)]


def moves(subject: Subject, usual: Point) -> list[Perturbation]:
    found: dict[tuple[Var, Any, int], Perturbation] = {}
    for move in (*(move for var in usual for move in _moves_of(subject, var, usual)), *_nearly_equal(subject, usual)):
        if move.side or move.value != usual[move.var] and subject.admits({**usual, move.var: move.value}):
            found.setdefault((move.var, move.value, move.side), move)
    return list(found.values())


def _moves_of(subject: Subject, var: Var, usual: Point) -> Iterator[Perturbation]:
    whole = subject.is_whole(var)
    low, high = ends(subject, var, usual)

    def at(value: Fraction) -> Perturbation:
        return Perturbation(var, value, f"{var} = {format_number(value)}")

    def towards(end: Endpoint | None, side: int) -> Iterator[Perturbation]:
        """From the end inwards."""
        if end is None:
            far = -side * float("inf")
            if subject.admits({**usual, var: -side * _TEN**40}):
                yield Perturbation(var, far, f"{var} → {format_number(far)}", side)
            yield from (at(-side * _TEN**power) for power in ((40, 18, 6) if whole else (40, 10, 3)))
            return
        if whole:
            first = Fraction(-(-end.value // 1) if side > 0 else end.value // 1)
            yield from (at(first + side * step) for step in (0, 1))
            return
        is_inside = subject.admits({**usual, var: end.value})
        if is_inside or subject.admits({**usual, var: end.value + side * _TWO**-200}):
            yield Perturbation(
                var, end.value, f"{var} {'=' if is_inside else '→'} {end.label}", 0 if is_inside else side
            )
        if end.value == 0:
            powers = (400, 310, 300, 40, 10) if low and high and not is_inside else (20, 10)
            yield from (at(side * _TEN**-power) for power in powers)
        else:
            for step, name in reversed(_NEAR):
                yield Perturbation(
                    var, end.value + side * step, f"{var} = {end.label} {'+−'[side < 0]} {name}", fine=True
                )

    yield from towards(low, 1)
    if (low is None or low.value < 0) and (high is None or high.value > 0):
        if not (whole or subject.admits({**usual, var: Fraction(0)})):
            yield Perturbation(var, Fraction(0), f"{var} → 0", 1)
        yield from map(at, (-(_TEN**-10), Fraction(0), _TEN**-20, _TEN**-10))
    is_logged = any(part.op is ops.log and part.args[0] is var for part in subject.formula.walk())
    if is_logged and (high is None or high.value > 1):  # where the logarithm vanishes
        yield from (Perturbation(var, 1 + step, f"{var} = 1 + {name}", fine=True) for step, name in reversed(_NEAR))
    yield from reversed(list(towards(high, -1)))


def _nearly_equal(subject: Subject, usual: Point) -> Iterator[Perturbation]:
    """The moves that bring one input next to another of its kind. A bound has none; a KL pair has `twins`."""
    reals = [var for var in usual if var not in subject.usual and not subject.is_whole(var)]
    for var, other in combinations(reals, 2) if not subject.twins else ():
        if _alike(subject, var, other, len(reals)):
            yield Perturbation(var, usual[other], f"{var} = {other}")
            for (step, name), side in product(_NEAR, (1, -1)):
                if side > 0 or not subject.admits({**usual, var: usual[other] + step}):
                    yield Perturbation(
                        var, usual[other] + side * step, f"{var} = {other} {'+−'[side < 0]} {name}", fine=True
                    )


def twins(subject: Subject, usual: Point) -> Iterator[tuple[Perturbation, ...]]:
    """The posterior equal to the prior, and then one parameter at a time a little off."""
    values = [(var, _number(term, usual), term) for var, term in subject.twins]
    equal = [Perturbation(var, value, f"{var} = {term}") for var, value, term in values if value is not None]
    off = [
        [
            *equal[:place],
            move._replace(
                value=_nearest_float(move.value + step, move.value),
                label=f"{move.label} + {name}".replace("= 0 + ", "= "),
                fine=True,
            ),
            *equal[place + 1 :],
        ]
        for place, move in enumerate(equal)
        for step, name in _NEAR
    ]
    return (tuple(changes) for changes in (equal, *off) if changes and subject.admits(perturb(usual, *changes)))


def _nearest_float(value: Any, unlike: Any) -> Any:
    """So that a float can be near a prior such as 0.3; but not if that would undo the step away from it."""
    near = FLOAT64.number(value)
    return Fraction(near) if FLOAT64.holds(value) and near != FLOAT64.number(unlike) else value


def _alike(subject: Subject, var: Var, other: Var, count: int) -> bool:
    """Whether two inputs are worth pairing. Among many, only those with the same range are."""
    return count <= 3 or ends(subject, var, {}) == ends(subject, other, {})


def doubles(subject: Subject, usual: Point, singles: list[Perturbation]) -> Iterator[tuple[Perturbation, Perturbation]]:
    for one, other in combinations([move for move in singles if not move.side], 2):
        if one.var is not other.var and subject.admits(perturb(usual, one, other)):
            yield one, other


def perturb(usual: Point, *changes: Perturbation) -> dict[Var, Any]:
    return {**usual, **{move.var: move.value for move in changes}}


def random_points(subject: Subject, usual: Point, count: int, seed: int) -> Iterator[Mapping[Var, float]]:
    """Random points in floats. Half are ordinary; the others spread over many scales, towards either end."""
    random = Random(seed)
    limits = {var: ends(subject, var, {}) for var in usual}

    def draw(var: Var, wide: bool) -> float:
        low, high = (None if end is None else float(end.value) for end in limits[var])
        if low is not None and high is not None:
            share = 10 ** -random.uniform(0, 12) if wide else random.random()
            value = high - share * (high - low) if wide and random.random() < 0.4 else low + share * (high - low)
        else:
            end = high if high is not None else low or 0
            size = abs(float(usual[var]) - end) * 10 ** random.uniform(*((-8, 8) if wide else (-1.5, 2)))
            value = end + size * (-1 if high is not None or low is None and random.random() < 0.5 else 1)
        return float(round(value)) if subject.is_whole(var) else value if wide else float(f"{value:.3g}")

    points = ({var: draw(var, bool(place % 2)) for var in usual} for place in range(20 * count))
    return islice(filter(subject.admits, points), count)


def _within(kind: Floats, value: Any) -> Any:
    """The value; or, if only float64 holds it, one as extreme for this format whose square still fits."""
    if kind.holds(value) or not FLOAT64.holds(value):
        return value
    return value / abs(value) * _TWO ** (60 if abs(value) > 1 else -60)


def audit_points(subject: Subject, usual: Point, kind: Floats, count: int, seed: int) -> Iterator[Point]:
    """The inputs of an audit: corners, pairs of corners, nearly equal distributions, and `count` random points."""
    singles = [move._replace(value=_within(kind, move.value)) for move in moves(subject, usual) if not move.side]
    pairs = list(doubles(subject, usual, singles))
    yield usual
    yield from (perturb(usual, move) for move in singles)
    yield from (perturb(usual, *changes) for changes in twins(subject, usual))
    yield from (perturb(usual, *pair) for pair in pairs[:: len(pairs) // _MOST_DOUBLES + 1])
    yield from random_points(subject, usual, count, seed)
    random = Random(seed)
    for point in islice(random_points(subject, usual, count // 2, seed), 0, None if subject.twins else 0, 2):
        step = 2 ** -random.uniform(3, kind.bits - 3)
        equal = ((var, _number(term, point)) for var, term in subject.twins)
        yield {**point, **{var: float(at) + (at or 1) * step * random.gauss() for var, at in equal if at is not None}}
