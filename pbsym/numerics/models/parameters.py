"""The numbers that fix a model. Each is drawn when first asked for, and can then be changed by itself."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from flint import fmpq

from pbsym.numerics.intervals import LINE, Interval
from pbsym.numerics.scalars import MINUS, PLUS, Scalar
from pbsym.numerics.work import Undecided

Key = tuple[Any, ...]
SIMPLE = [
    fmpq(*pair)
    for pair in (
        (1, 1),
        (0, 1),
        (2, 1),
        (1, 2),
        (-1, 1),
        (3, 1),
        (1, 4),
        (3, 4),
        (-2, 1),
        (4, 1),
        (1, 3),
        (1, 10),
        (3, 2),
    )
]
_TEN = fmpq(10)


class ParameterRange(NamedTuple):
    span: Interval = LINE
    integer: bool = False
    options: tuple[Scalar, ...] = ()  # if it must be one of these; the likelier ones are listed more often
    reach: int = 0  # if set, how far from its end it may be: for the length of a sum, say

    def holds(self, value: Scalar) -> bool:
        if self.options:
            return value in self.options
        low, high, low_open, high_open = self.span
        above = low is MINUS or (value > low if low_open else value >= low)
        return bool(
            above
            and (high is PLUS or (value < high if high_open else value <= high))
            and not (self.integer and value.q != 1)
        )


@lru_cache(maxsize=64)
def one_of(*numbers: int) -> ParameterRange:
    return ParameterRange(options=tuple(map(fmpq, numbers)))


@lru_cache(maxsize=64)
def below(count: int) -> ParameterRange:
    """The places in a list of that length."""
    return one_of(*range(count))


class Sampler:
    """A seeded source of values. `wildness` is the chance that one is not among the simplest."""

    def __init__(self, seed: int, hints: Sequence[Scalar]) -> None:
        self.random, self.hints, self.wildness = Random(seed), hints, 0.0

    def draw(self, domain: ParameterRange) -> Scalar:
        if domain.options:
            return self.random.choice(domain.options)
        low, high, low_open, high_open = domain.span
        if type(low) is type(high) is fmpq and (low > high or low == high and (low_open or high_open)):
            raise Undecided("a range in the assumptions is empty")
        if not (low_open or high_open) and self.random.random() < 0.4:  # extreme cases have values at both ends
            if domain.holds(end := self.random.choice((low, high))):
                return end
        wild = self.random.random() < self.wildness
        for attempt in range(24):
            value = self._wild(domain) if wild or attempt > 8 else self._simple(domain)
            value = fmpq(value.ceil() if self.random.random() < 0.7 else value.floor()) if domain.integer else value
            if domain.holds(value):
                return value
        raise Undecided("a range in the assumptions is empty")

    def _simple(self, domain: ParameterRange) -> Scalar:
        low = domain.span.low
        if domain.integer and low is not MINUS:
            return low + self.random.choice((0, 1, 1, 2, 2))
        return SIMPLE[int(self.random.random() ** 1.5 * len(SIMPLE))]

    def _wild(self, domain: ParameterRange) -> Scalar:
        random, (low, high, *_) = self.random, domain.span
        ends = [(end, side) for end, side in ((low, 1), (high, -1)) if type(end) is fmpq]
        end, side = random.choice(ends) if ends else (fmpq(0), random.choice((1, -1)))
        kind = random.random()
        if domain.reach:
            return end + side * min(domain.reach, random.choice((0, 1, 1, 2, 2, 3, 3, 4, 6, 11)))
        if kind < 0.12:
            return end
        if kind < 0.2 and self.hints:
            return random.choice(self.hints) * random.choice((1, 1, -1))
        if kind < 0.6:
            return (
                low + (high - low) * fmpq(random.randrange(1, 100), 100)
                if len(ends) == 2
                else end + side * fmpq(random.randrange(1, 60), 10)
            )
        scale = random.choice((1, 1, 2, 5)) * _TEN ** random.choice((1, 1, 1, 2, 2, 3, 4, 6, 9))
        if len(ends) == 2:
            return end + side * (high - low) / scale
        return end + side * scale if domain.integer or random.random() < 0.5 else end + side / scale

    def near(self, value: Scalar, domain: ParameterRange) -> Scalar:
        """A step of the local search."""
        random = self.random
        if domain.options or domain.reach or random.random() < 0.1:
            with suppress(Undecided):  # a narrow range far from its end may hold no value that is drawn
                return self.draw(domain)
            return value
        centre = random.choice([end for end in (fmpq(0), *domain.span[:2]) if type(end) is fmpq])
        factor = random.choice((fmpq(2), fmpq(10), fmpq(5, 4), fmpq(21, 20), fmpq(101, 100))) ** random.choice((1, -1))
        moved = centre + (value - centre) * factor if value != centre else value + factor - 1
        if domain.integer:
            return fmpq(moved.round()) if moved.round() != value else value + random.choice((1, -1))
        return centre + significant(moved - centre, 4)


def significant(value: Scalar, digits: int) -> Scalar:
    if not value:
        return value
    unit = _TEN ** ((abs(value.p).bit_length() - value.q.bit_length()) * 3 // 10 + 1 - digits)
    return (value / unit).round() * unit


def simpler(value: Scalar, domain: ParameterRange) -> Iterator[Scalar]:
    """Nearby values that are simpler to read, the simplest first."""
    if domain.options:
        yield from sorted({option for option in domain.options if option < value})
        return
    candidates = [*SIMPLE[:8], *(significant(value, digits) for digits in (1, 2, 3))]
    yield from (other for other in candidates if domain.holds(other) and _length(other) < _length(value))


def _length(value: Scalar) -> int:
    return len(str(value)) + (value not in SIMPLE[:2])


class Parameters:
    def __init__(self, sampler: Sampler, values: dict[Key, Scalar] | None = None, forced: Key | None = None) -> None:
        """A value outside its domain is drawn again, unless it is the `forced` one."""
        self.sampler, self.values, self.forced = sampler, dict(values or {}), forced
        self.domains: dict[Key, ParameterRange] = {}
        self.reads: list[Key] = []

    def __call__(self, key: Key, domain: ParameterRange) -> Any:
        value = self.values.get(key)
        if key not in self.domains:
            if value is None or not domain.holds(value) and key != self.forced:
                value = self.values[key] = self.sampler.draw(domain)
            self.domains[key] = domain
        self.reads.append(key)
        return value

    def changed(self, changes: dict[Key, Scalar], forced: Key | None = None) -> Parameters:
        return Parameters(self.sampler, self.values | changes, forced)
