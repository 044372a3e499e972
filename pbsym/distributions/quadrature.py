"""`mean`: a certified expectation under a continuous family with numbers for its parameters.

The support is cut at each kink. From each cut, and towards ±∞, the distance is written as e⁻ᵗ or eᵗ, which removes a
singularity at the end. Arb integrates up to some T, and `asymptotics` bounds the rest or finds it infinite.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

from flint import acb, arb, ctx, fmpq

from pbsym.distributions.asymptotics import LINEAR, Expansion, TooEarly, diverges, tail_bound
from pbsym.distributions.case_split import decide_closed
from pbsym.distributions.family import Member, x
from pbsym.kernel.rational import whole_exponent
from pbsym.numerics import Undecided
from pbsym.numerics.certified import value_at
from pbsym.terms import Num, Term, Var, ops
from pbsym.terms.traversal import replace

MOST_BITS, _MOST_CALLS, _LATEST_START = 1300, 300_000, 10**6
_DISTANCE = Var("?distance")
_ARITHMETIC: dict[Any, Any] = {
    ops.add: acb.__add__,
    ops.sub: acb.__sub__,
    ops.mul: acb.__mul__,
    ops.div: acb.__truediv__,
}


class Branch(NamedTuple):
    """A term in x, between two ends. A missing end is infinite."""

    term: Term
    low: Term | None = None
    high: Term | None = None


Integrand = Sequence[tuple[int, Sequence[Branch]]]  # Σ sign · log Σ exp(term), over the branches that hold at x


class Divergent(Undecided):
    """The mean of a part of the integrand, whose `sign` is given, is infinite because of x near `end`."""

    def __init__(self, sign: int, end: str) -> None:
        super().__init__(f"a mean diverges as x → {end}")
        self.sign, self.end = sign, end


class _Ray(NamedTuple):
    """x = anchor + side · distance, as the distance goes from `first` to ∞ if `outward`, or else to 0."""

    anchor: Term
    side: int
    first: Term
    outward: bool

    def along(self, term: Term) -> Term:
        step = _DISTANCE if self.side > 0 else -_DISTANCE
        if self.anchor is Num(0):
            return term.subs(x, step)
        return replace(
            term, {x - self.anchor: step, self.anchor - x: step.args[0] if step.args else -step, x: self.anchor + step}
        )

    def covered_by(self, branch: Branch) -> bool:
        inner = self.anchor + self.first * self.side
        ends = ((branch.low, ops.lt), (branch.high, ops.gt))
        return all(end is None or decide_closed(order(end, inner)) for end, order in ends)


def _rays(member: Member, integrand: Integrand) -> Iterator[_Ray]:
    branches = [Branch(member(member.family.log_density)), *(one for _, some in integrand for one in some)]
    shifts = (part for one in branches for part in one.term.walk() if part.op is ops.sub and part.args[0] is x)
    marks = [member.low, member.high, *(end for one in branches for end in one[1:])]
    marks += [*(part.args[1] for part in shifts if not part.args[1].variables), Num(0)]
    cuts: list[Term] = []
    for mark in filter(None, marks):
        is_inside = all(
            not end or decide_closed(order(end, mark)) for end, order in ((member.low, ops.le), (member.high, ops.ge))
        )
        cuts += [mark] if is_inside and not any(cut is mark or decide_closed(cut.eq(mark)) for cut in cuts) else []
    distinct = list(cuts)
    cuts.sort(key=lambda cut: sum(other is not cut and decide_closed(other < cut) for other in distinct))
    for low, high in pairwise(cuts):
        yield from (_Ray(low, 1, (high - low) / 2, False), _Ray(high, -1, (high - low) / 2, False))
    for end, cut, side in ((member.low, cuts[0], -1), (member.high, cuts[-1], 1)):
        yield from (_Ray(cut, side, Num(1), outward) for outward in (False, True) if end is None)


def mean(member: Member, integrand: Integrand, integrate: bool = True) -> Any:
    """A ball around the mean, at Arb's precision; or `Divergent`. Without `integrate`, only tails are tried."""
    if (bits := ctx.prec) > MOST_BITS:
        raise Undecided(f"quadrature works with at most {MOST_BITS} bits")
    number, total, tolerance = cache(lambda term: value_at(term, {}, bits)), arb(0), arb(2) ** (20 - bits)
    for ray in _rays(member, integrand):
        parts = [(sign, [ray.along(one.term) for one in some if ray.covered_by(one)]) for sign, some in integrand]
        density, direction = ray.along(member(member.family.log_density)), 1 if ray.outward else -1
        first = direction * arb(number(ray.first)).log()
        last, rest = _tail(ray, density, parts, number, first, tolerance if integrate else arb("inf"))

        def function(t: Any, analytic: bool, parts: Any = parts, density: Term = density, sign: int = direction) -> Any:
            values = {_DISTANCE: (sign * t).exp(), ops.log(_DISTANCE): sign * t}
            sums = (weight * _log_sum_exp([_at(term, values, number) for term in terms]) for weight, terms in parts)
            return (_at(density, values, number) + sign * t).exp() * sum(sums)

        if integrate:
            body = acb.integral(
                function, first, last, abs_tol=tolerance, rel_tol=tolerance, eval_limit=_MOST_CALLS, depth_limit=2000
            )
            if not (body.is_finite() and body.real.rad() < 2**30 * tolerance * (1 + abs(body.real))):
                raise Undecided("the parameters are too extreme for quadrature")
            total += body.real + arb(0, rest)
    return total


def _tail(ray: _Ray, density: Term, parts: Any, number: Callable[[Term], Any], first: Any, tolerance: Any) -> Any:
    """A T, and a bound below the tolerance on the integral beyond it."""
    direction, start = fmpq(1 if ray.outward else -1), max(2, int(float(first)) + 2)
    while start < _LATEST_START:
        distance = Expansion(start, {(0, direction, 0): fmpq(1)})
        try:
            weight, rest = distance.evaluate(density, number) + distance.of([(LINEAR, direction)]), arb(0)
            for sign, terms in parts:
                # The log of a sum of n is at least any one log, and at most log n above the largest.
                least, *others = sorted((distance.evaluate(term, number) for term in terms), key=lambda one: one.order)
                if diverges(weight, least):
                    raise Divergent(sign, ("−∞", "∞")[ray.side > 0] if ray.outward else str(ray.anchor))
                positive = (one for one in others if not one.at_most() < 0)
                rest += sum(
                    tail_bound(weight, one) for one in (least, *positive, distance.logarithm_of((0, 0, 0), len(others)))
                )
            if rest < tolerance:
                return start, rest.abs_upper()
        except TooEarly:
            pass
        start += 1 + start // 4
    raise Undecided("a tail falls too slowly, or is too near to diverging, to be bounded")


def _log_sum_exp(logs: list[Any]) -> Any:
    if len(logs) == 1:
        return logs[0]
    largest = max(logs, key=lambda value: value.real.mid())
    ratios = (acb(1) if value is largest else (value - largest).exp() for value in logs)
    return largest + sum(ratios, acb(0)).log(analytic=True)


def _at(term: Term, values: dict[Term, Any], number: Callable[[Term], Any]) -> Any:
    """The value on a complex ball. It is not finite unless the term is analytic there."""
    if term not in values:
        if not term.variables:
            return acb(number(term))
        first, op = _at(term.args[0], values, number), term.op
        if op in _ARITHMETIC:
            values[term] = _ARITHMETIC[op](first, _at(term.args[1], values, number))
        elif op is ops.power and (power := whole_exponent(term)) is not None:
            values[term] = first**power
        elif op is ops.power:
            values[term] = (_at(term.args[1], values, number) * _at(ops.log(term.args[0]), values, number)).exp()
        elif op is ops.absolute:
            values[term] = first.real_abs(analytic=True)
        else:
            values[term] = (
                -first if op is ops.neg else first.exp() if op is ops.exp else getattr(first, str(op))(analytic=True)
            )
    return values[term]
