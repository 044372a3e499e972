"""`Mixture`, and `Integrated`: a divergence or entropy of scalar laws with numbers for parameters, by integration.

Atoms and densities are apart: the value is a sum over the atoms of Q, plus an integral for each continuous component.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any

from flint import arb

from pbsym.distributions.case_split import decide_closed, is_closed
from pbsym.distributions.certified_values import MOST_TERMS, at_integers
from pbsym.distributions.collect import exact
from pbsym.distributions.families import Bernoulli, Binomial, Categorical, Geometric, Poisson
from pbsym.distributions.family import Member, x
from pbsym.distributions.linearity import combination
from pbsym.distributions.matrix_entries import balanced_sum, entries_of
from pbsym.distributions.quadrature import Branch, Divergent, Integrand, mean
from pbsym.distributions.result import Divergence, Quantity
from pbsym.distributions.validation import member_of, require, require_positive, validate
from pbsym.errors import InputError
from pbsym.kernel.enclosure import precision
from pbsym.numerics import Certified, Undecided, digits_of
from pbsym.numerics.certified import value_at
from pbsym.numerics.scalars import checked
from pbsym.proof.derivation import Text
from pbsym.terms import REAL, Num, Term, as_term, ops

_NOTE = "It was found by integration in ball arithmetic, with bounded tails; that is computed and not proved."


@dataclass(frozen=True)
class Mixture:
    """Distributions on the line, each with its weight."""

    components: tuple[tuple[Term, Term], ...]

    def __post_init__(self) -> None:
        for weight, law in self.components:
            if law.type.parts[0] is not REAL or not (is_closed(weight) and is_closed(law)):
                raise InputError("a mixture, and what it is compared with, must be on the line and have no symbols")
            require_positive(weight, "each weight of a mixture", strictly=False)
            validate(law)
        total = balanced_sum([weight for weight, _ in self.components])
        require(total.eq(1), "the weights of a mixture must sum to 1 exactly. Fractions such as 1/3 are read exactly")

    def __str__(self) -> str:
        return " + ".join(f"{weight} × {law}" for weight, law in self.components)


class _Parts:
    """A law as single atoms, families on the integers, and continuous families; each with its positive weight."""

    def __init__(self, law: Term | Mixture) -> None:
        self.atoms: dict[Any, list[Term]] = {}  # by the exact point, or by its term if it is irrational
        self.discrete: list[tuple[Term, Member]] = []
        self.continuous: list[tuple[Term, Member]] = []
        self.components = (law if isinstance(law, Mixture) else Mixture(((Num(1), law),))).components
        for weight, component in self.components:
            self._add(weight, component)

    def _add(self, weight: Term, law: Term) -> None:
        if decide_closed(weight.eq(0)):
            return
        if law.op is ops.dirac:
            self.atoms.setdefault(law.args[0] if (point := exact(law.args[0])) is None else point, []).append(weight)
            return
        member = member_of(law)
        if edges := [point for edge, point in member.family.edges.items() if decide_closed(member(edge))]:
            self._add(weight, ops.dirac(member(as_term(edges[0]))))
        elif member.family is Categorical:
            for place, mass in enumerate(entries_of(law.args[0]), 1):
                self._add(weight * mass, ops.dirac(place))
        elif member.family.support.base is not ops.COUNTING:
            self.continuous.append((weight, member))
        elif member.family in (Bernoulli, Binomial, Poisson, Geometric):  # the tail bound needs log-concave masses
            self.discrete.append((weight, member))
        else:
            raise InputError(f"a mixture of {member.family.name} is not supported")

    def branches(self) -> list[Branch]:
        return [Branch(ops.log(w) + one(one.family.log_density), one.low, one.high) for w, one in self.continuous]

    def ranges(self) -> list[tuple[int, Any]]:
        return [(_whole(one.low), _whole(one.high) if one.high else float("inf")) for _, one in self.discrete]

    def has_atom(self, point: Any) -> bool:
        is_whole = not isinstance(point, Term) and point % 1 == 0
        return point in self.atoms or is_whole and any(low <= point <= high for low, high in self.ranges())

    def log_masses(self, bits: int) -> list[Callable[[int], Any]]:
        logs = (ops.log(weight) + one(one.family.log_density) for weight, one in self.discrete)
        return [at_integers(combination(log, x), bits) for log in logs]

    def masses(self, bits: int) -> Callable[[Any], Any]:
        families = list(zip(self.ranges(), self.log_masses(bits), strict=True))

        def mass(point: Any) -> Any:
            total = sum(arb(value_at(weight, {}, bits)) for weight in self.atoms.get(point, ()))
            if not isinstance(point, Term) and point % 1 == 0:
                total += sum(log(int(point)).exp() for (low, high), log in families if low <= point <= high)
            return total

        return mass


def _whole(term: Term | None) -> int:
    return int(value_at(term or Num(0), {}, 64))


class Integrated(Divergence):
    def __init__(self, q: Term | Mixture, p: Term | Mixture, quantity: Quantity = Quantity.KL) -> None:
        self.q, self.p, self.quantity, self.notes = q, p, quantity, (_NOTE,)
        self._q, self._p = _Parts(q), _Parts(p)
        irrational = [{point for point in side.atoms if isinstance(point, Term)} for side in (self._q, self._p)]
        if any(irrational) and len(points := {*self._q.atoms, *self._p.atoms}) > 1:
            for one in set().union(*irrational):
                if decide_closed(ops.floor(one).eq(one)) or any(decide_closed(one.eq(b)) for b in points - {one}):
                    raise InputError(f"write the point {one} in one way, and as a fraction if it is one")
        if quantity is not Quantity.KL and self._q.continuous and (self._q.atoms or self._q.discrete):
            raise InputError("a mixture of atoms and a density has no entropy: no one base measure is usual for it")
        self._integrand: Integrand = [*[(1, self._q.branches())] * (quantity is Quantity.KL), (-1, self._p.branches())]
        self.reason = next(self._reasons(), ())
        self.plain = ops.INFINITY if self.reason else quantity.symbol

    def _reasons(self) -> Iterator[Text]:
        q, p = self._q, self._p
        points = [*q.atoms]
        for low, high in q.ranges():  # the first that P lacks starts a range of Q, or follows some atoms of P
            after = (end + 1 for end in (*p.atoms, *(end for _, end in p.ranges())) if not isinstance(end, Term))
            points += [point for point in (low, *after) if low <= point <= high and point % 1 == 0]
        yield from (
            ("Q has mass at ", as_term(point), ", and P has none there") for point in points if not p.has_atom(point)
        )
        for _, member in q.continuous:
            if not p.continuous:
                yield ("Q has a density, and all the mass of P is at single points",)
            elif gap := _uncovered(member, p.branches()):
                yield (*gap, ", and P has no density there")
        for _, member in q.continuous:
            try:
                with precision(256):
                    mean(member, self._integrand, integrate=False)
            except Divergent as divergence:
                if divergence.sign < 0:  # the part of Q comes first, and was finite
                    yield (f"as x → {divergence.end}, −log p(x) grows too fast for its mean under Q to be finite",)
            except Undecided:
                continue  # `certify` says why

    @property
    def is_numeric(self) -> bool:
        return True

    @property
    def closed_form(self) -> bool:
        return self.infinite

    @property
    def is_modest(self) -> bool:
        return False

    def vanishes(self) -> bool:
        keys = [Counter((weight.key, law.key) for weight, law in side.components) for side in (self._q, self._p)]
        return self.quantity is Quantity.KL and keys[0] == keys[1]

    def _value(self, digits: int) -> Certified:
        def compute(bits: int) -> Any:
            with precision(bits):
                means = (value_at(weight, {}, bits) * mean(one, self._integrand) for weight, one in self._q.continuous)
                return checked(sum(means, self._over_atoms(bits)))

        return super()._value(digits) if self.infinite else digits_of(compute, digits)

    def _over_atoms(self, bits: int) -> Any:
        q, p, own = self._q.masses(bits), self._p.masses(bits), self.quantity is Quantity.KL
        ends = [end for _, end in self._q.ranges()]
        last, rest = self._tail(bits) if float("inf") in ends else (max(ends, default=-1), arb(0))
        if last > MOST_TERMS:
            raise Undecided(f"its series needs more than {MOST_TERMS:,} terms")
        points = {*self._q.atoms, *(k for low, high in self._q.ranges() for k in range(low, min(high, last) + 1))}
        return sum(
            (q(point) * (own * q(point).log() - p(point).log()) for point in sorted(points, key=str)), arb(0, rest)
        )

    def _tail(self, bits: int) -> tuple[int, Any]:
        """A last point K, past every finite range, and a bound on the sum beyond it.

        There each log mass is at most C (k + 1)² in size, since log k! ≤ k², and the masses fall geometrically.
        """
        sides = self._q, self._p
        finite = [end for side in sides for end in (*side.atoms, *(end for _, end in side.ranges()))]
        start = 1 + max([1, *(int(end) for end in finite if not isinstance(end, Term) and end < float("inf"))])
        logs = [ops.log(w) + one(one.family.log_density) for side in sides for w, one in side.discrete if not one.high]
        size = sum(abs(arb(value_at(part, {}, bits))) for log in logs for part in combination(log, x).values())
        unbounded = [
            log for log, (_, one) in zip(self._q.log_masses(bits), self._q.discrete, strict=True) if not one.high
        ]
        for last in (start + int(1.2**step) for step in count()):
            ratios = [(log(last).exp(), (log(last + 1) - log(last)).exp()) for log in unbounded]
            rest = sum(2 * size * mass * (last + 1) ** 2 / (1 - ratio) ** 3 for mass, ratio in ratios)
            if last > MOST_TERMS or all(ratio < 1 for _, ratio in ratios) and rest < arb(2) ** (20 - bits):
                break
        return last, arb(rest).abs_upper()


def _uncovered(member: Member, branches: list[Branch]) -> Text:
    """Where the member has mass outside all the branches, in words; empty if nowhere."""
    reach, far = member.low or -ops.INFINITY, member.high or ops.INFINITY
    while reach is not far and decide_closed(reach < far):
        spans = ((one.low or -ops.INFINITY, one.high or ops.INFINITY) for one in branches)
        onward = [high for low, high in spans if decide_closed(low <= reach) and decide_closed(reach < high)]
        if not onward:
            return ("Q has mass towards −∞",) if reach is -ops.INFINITY else ("Q has mass just above ", reach)
        reach = onward[0]
    return ()
