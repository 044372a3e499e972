"""`verify`, a second opinion: the defining integral or sum in mpmath. It uses no moment and certifies nothing."""

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import count, islice
from typing import Any

import mpmath
from flint import arb_mat
from mpmath import mpf

from pbsym.distributions.case_split import is_closed
from pbsym.distributions.certified_values import certify_formula, longest_number, matrix_at
from pbsym.distributions.families import Beta, Dirichlet, MultivariateNormal
from pbsym.distributions.family import Member, x
from pbsym.distributions.matrix_entries import balanced_sum
from pbsym.distributions.result import Divergence, Quantity
from pbsym.distributions.validation import member_of
from pbsym.kernel.enclosure import precision
from pbsym.numerics import Undecided, decide
from pbsym.numerics.approximate import Mpmath
from pbsym.numerics.compiler import Code
from pbsym.numerics.functions import TooLarge
from pbsym.terms import NAT, Number, Term, Var, as_term, ops
from pbsym.terms.vocabulary import KL

DIGITS, MOST_WORKING_DIGITS, MOST_TERMS = 15, 130, 20_000
_SAMPLES = [Fraction(top, bottom) for top in (-7, -2, 1, 2, 3, 4, 7, 13, 27) for bottom in (1, 5, 10)]


@dataclass(frozen=True)
class Verification:
    agrees: bool | None  # None if the two could not be compared; `reference` then says why
    reference: str
    at: Mapping[Var, Term]  # the values that were tried for the symbols


class OutOfReach(Exception):
    pass


def verify(divergence: Divergence) -> Verification:
    """Compare the formula with the definition, to 15 digits. Symbols get values that meet the conditions."""
    at: dict[Var, Term] = {}
    try:
        sides = getattr(divergence, "reduced", None) or divergence
        if not (isinstance(sides.q, Term) and isinstance(sides.p, Term)) or divergence.quantity is not Quantity.KL:
            raise OutOfReach("arrays, mixtures and entropies have no second opinion")
        at = _sample(divergence)
        with mpmath.workdps(30):
            claimed = mpf((certify_formula(divergence.plain.subs(at), 30) if at else divergence.certify(30)).value)
        lost = max(0, -int(mpmath.log10(claimed))) if 0 < claimed < mpmath.inf else 0
        if DIGITS + 10 + lost > MOST_WORKING_DIGITS:
            raise OutOfReach(f"about {lost} digits cancel")
        q, p, digits = sides.q.subs(at), sides.p.subs(at), DIGITS + 10 + lost
        # A parameter such as 1 − 10⁻³⁰ may be lost at the first precision, so a difference must survive a second.
        for working in (digits, 2 * digits + longest_number(KL(q, p)) * 3 // 10):
            if working > 3 * MOST_WORKING_DIGITS:
                raise OutOfReach("the parameters have too many digits")
            with mpmath.workdps(working):
                found = reference(q, p)
                if mpmath.isinf(claimed) and not mpmath.isinf(found):
                    raise OutOfReach("quadrature cannot show that an integral diverges")
                agrees = bool(found == claimed or abs(found - claimed) <= mpf(10) ** -DIGITS * (claimed or 1))
            if agrees:
                break
        return Verification(agrees, mpmath.nstr(found, DIGITS), at)
    except (OutOfReach, Undecided) as error:
        return Verification(None, str(error), at)
    except (TooLarge, OverflowError, ZeroDivisionError):
        return Verification(None, "the parameters are too extreme for quadrature", at)


def _sample(divergence: Divergence) -> dict[Var, Term]:
    symbols = [
        *dict.fromkeys(var for term in (divergence.q, divergence.p, *divergence.conditions) for var in term.variables)
    ]
    claims = [
        claim for claim in divergence.conditions if claim.op is not ops.finite or claim.args[0].op is not ops.integral
    ]
    choose = random.Random(0).choice
    for _ in range(3000 if all(isinstance(var.type, Number) for var in symbols) else 0):
        at = {var: as_term(choose(range(1, 9) if var.type is NAT else _SAMPLES)) for var in symbols}
        if all(decide(claim.subs(at)) for claim in claims) and is_closed(divergence.q.subs(at)):
            return at
    raise OutOfReach("no values were found for the symbols; give numbers")


class _WithLists(Mpmath):
    """A vector that is written out has the list of its entries as its value."""

    def other(self, term: Term) -> Code:
        if term.op is ops.rows:
            return lambda _: mpf(term.args[0].type.parts[0].value)
        if str(term.op) not in ("entry", "literal"):
            return super().other(term)
        parts = [*map(self.compile, term.args)]
        if term.op is ops.entry:
            return lambda values: parts[0](values)[int(parts[1](values)) - 1]
        return lambda values: [part(values) for part in parts]


_MPMATH = _WithLists()


def _number(term: Term) -> Any:
    return _MPMATH.at(term, {})


def _function(term: Term) -> Callable[[Any], Any]:
    """A term in x, as a function. Its constant parts are evaluated once, at the present precision."""
    parts = (arg for part in term.walk() if x in part.variables for arg in part.args)
    constants, code = {part: _number(part) for part in parts if x not in part.variables}, _MPMATH.compile(term)
    if x not in term.variables:
        constants[term] = _number(term)
    return lambda point: code({**constants, x: point})


def reference(q: Term, p: Term) -> Any:
    """KL(Q ‖ P) at mpmath's working precision."""
    if q.op is ops.iid:
        return _number(q.args[1]) * reference(q.args[0], p.args[0])
    if q.op is ops.product_measure:
        return sum(map(reference, q.args, p.args))
    if MultivariateNormal.definition in (q.op, p.op):
        return _gaussian(q, p)
    if q.op is Dirichlet.definition:
        return _dirichlet(q, p)
    kinds = [side.op is ops.dirac or member_of(side).family.support.base is ops.COUNTING for side in (q, p)]
    if kinds[0] != kinds[1]:
        raise OutOfReach("one is discrete and the other continuous, so there is no common density to integrate")
    if kinds[0]:
        return _sum(q, p)
    top, bottom = member_of(q), member_of(p)
    inside, other = (_function(bottom(part)) for part in (bottom.family.support.holds, bottom.family.log_density))
    marks = [end for end in (bottom.low, bottom.high) if end] + _kinks(bottom)
    return _mean(top, lambda point, own: own - other(point) if inside(point) else mpmath.inf, marks)


def _masses(distribution: Term) -> Callable[[Any], Any]:
    if distribution.op is ops.dirac:
        place = _number(distribution.args[0])
        return lambda point: int(point == place)
    member = member_of(distribution)
    return _function(member(member.family.weight.body))


def _sum(q: Term, p: Term) -> Any:
    ends: Any = q.args * 2 if q.op is ops.dirac else (member_of(q).low, member_of(q).high)
    low, high = _number(ends[0]), ends[1] and _number(ends[1])
    top, bottom, total, mass = _masses(q), _masses(p), mpf(0), mpf(0)
    for point in islice(count(), MOST_TERMS):
        if own := top(low + point):
            total += own * mpmath.log(own / other) if (other := bottom(low + point)) else mpmath.inf
            mass += own
        if low + point == high or mpmath.isinf(total) or mass > 0.999 and 0 < own < mpmath.eps**2:
            return total
    raise OutOfReach(f"the sum needs more than {MOST_TERMS:,} terms")


def _kinks(member: Member) -> list[Term]:
    inside = (part.args[0] for part in member(member.family.log_density).walk() if part.op is ops.absolute)
    return [part.args[1] for part in inside if part.op is ops.sub and part.args[0] is x]


def _mean(member: Member, function: Callable[[Any, Any], Any], marks: list[Term]) -> Any:
    """The mean of a function of the point and its log density.

    The support is stretched over the line, and cut where the density has fallen by set amounts from its peak, and at
    the `marks`.
    """
    digits = mpmath.mp.dps
    with mpmath.workdps(4 * digits):  # a point may be far nearer to an end than the result is accurate
        low, high = (end and _number(end) for end in (member.low, member.high))
        log_density = _function(member(member.family.log_density))
        places = [_number(mark) for mark in (*marks, *_kinks(member))]
    place, log_slope, back = _stretching(low, high)
    known: dict[Any, tuple[Any, Any]] = {}

    def weighted(y: Any) -> tuple[Any, Any]:
        """The logarithm of the weight at y, and the function there."""
        if y not in known:
            if len(known) > MOST_TERMS:
                raise OutOfReach("the quadrature did not converge")
            is_near_end = high if y > 0 else low  # which is not 0, so that digits are lost there
            with mpmath.workdps(digits + 10 + (min(int(abs(y)), 1000) // 2 if is_near_end else 0)):
                own = log_density(point := place(y))
                known[y] = (-mpmath.inf, 0) if mpmath.isnan(own) else (own + log_slope(y), function(point, own))
        return known[y]

    cuts = _cuts(lambda y: weighted(y)[0], 3 * digits + 30)
    inner = (point for point in places if (low is None or point > low) and (high is None or point < high))
    cuts = sorted({*cuts, *(y for y in map(back, inner) if cuts[0] < y < cuts[-1])})
    mass = mpmath.quad(lambda y: mpmath.exp(weighted(y)[0]), cuts, method="gauss-legendre")
    if any(value == mpmath.inf for _, value in known.values()):
        return mpmath.inf
    total, error = mpmath.quad(
        lambda y: mpmath.exp(weighted(y)[0]) * weighted(y)[1], cuts, method="gauss-legendre", error=True
    )
    error += abs(mass - 1) * (1 + abs(total)) + sum(
        abs(mpmath.exp(weighted(y)[0]) * weighted(y)[1]) for y in (cuts[0], cuts[-1])
    )
    if not error < mpf(10) ** (8 - digits) * (1 + abs(total)):
        raise OutOfReach("the quadrature did not converge")
    return total


def _stretching(low: Any, high: Any) -> tuple[Callable[[Any], Any], ...]:
    """A map from the line onto the support, the logarithm of its slope, and its inverse."""
    if low is None:
        return (lambda y: y), (lambda y: 0), (lambda point: point)
    if high is None:
        return (lambda y: low + mpmath.exp(y)), (lambda y: y), (lambda point: mpmath.log(point - low))
    return (
        lambda y: low + (high - low) / (1 + mpmath.exp(-y)),
        lambda y: mpmath.log(high - low) - abs(y) - 2 * mpmath.log1p(mpmath.exp(-abs(y))),
        lambda point: mpmath.log((point - low) / (high - point)),
    )


def _cuts(height: Callable[[Any], Any], depth: int) -> list[Any]:
    """Points about the peak of a function with one peak, out to where it has fallen by `depth`."""
    grid = sorted({sign * mpf(2) ** power for sign in (-1, 0, 1) for power in range(-2, 11)})
    best = max(range(len(grid)), key=lambda place: height(grid[place]))
    left, right = grid[max(best - 1, 0)], grid[min(best + 1, len(grid) - 1)]
    while best in (0, len(grid) - 1) and abs(left) < 1e300:
        outer = 2 * (right if best else left)
        falling = height(outer) <= height(outer / 2)
        left, right = sorted((outer / 4, outer))
        if falling:
            break
    for _ in range(200):
        near, far = left + (right - left) / 3, right - (right - left) / 3
        if height(near) - min(height(left), height(right)) < 0.1 > height(far) - min(height(left), height(right)):
            break
        left, right = (near, right) if height(near) < height(far) else (left, far)
    peak = (left + right) / 2
    cuts = [peak]
    for side in (-1, 1):
        step = (right - left) / 2
        while step < 1e300 and height(cuts[-1]) > height(peak) - depth or cuts[-1] == peak:
            cuts.append(peak + side * step)
            step *= 2
        cuts.append(peak)
    return sorted(set(cuts))


def _dirichlet(q: Term, p: Term) -> Any:
    """The log ratio is a sum over the coordinates, and each coordinate has a Beta distribution."""
    own, other = ([_number(part) for part in side.args[0].args] for side in (q, p))
    if len(own) > 50:
        raise OutOfReach("there are more than 50 coordinates")
    total = sum(
        sign * (mpmath.loggamma(sum(side)) - sum(map(mpmath.loggamma, side))) for sign, side in ((1, own), (-1, other))
    )
    entries = q.args[0].args
    for place, entry in enumerate(entries if len(entries) > 1 else ()):
        others = [*entries[:place], *entries[place + 1 :]]
        marginal = Member(Beta, (entry, balanced_sum(others)))
        total += (own[place] - other[place]) * _mean(marginal, lambda point, _: mpmath.log(point), [])
    return total


def _gaussian(q: Term, p: Term) -> Any:
    """The divergence, by the 2d points μ ± √d·(a column of √Σ), which average every cubic exactly."""
    if q.op is not p.op or (size := q.args[0].type.parts[0].value) > 50:
        raise OutOfReach("only two normal distributions in at most 50 dimensions are integrated")

    def matrix(term: Term) -> Any:
        digits = mpmath.mp.dps + 10
        with precision(4 * digits):
            rows = arb_mat(matrix_at(term, 4 * digits)).tolist()
        return mpmath.matrix([[mpf(cell.mid().str(digits, radius=False)) for cell in row] for row in rows])

    def log_density(mean: Any, covariance: Any) -> Callable[[Any], Any]:
        inverse, volume = covariance**-1, mpmath.det(2 * mpmath.pi * covariance)
        return lambda point: -(((point - mean).T * inverse * (point - mean))[0] + mpmath.log(volume)) / 2

    (mean, covariance), other = ([matrix(part) for part in side.args] for side in (q, p))
    try:
        root, _ = mpmath.cholesky(covariance) * mpmath.sqrt(size), mpmath.cholesky(other[1])
    except ValueError:
        raise OutOfReach("a covariance is singular, or nearly so") from None
    top, bottom = log_density(mean, covariance), log_density(*other)
    points = [mean + sign * root.column(place) for place in range(size) for sign in (-1, 1)]
    return sum(top(point) - bottom(point) for point in points) / len(points)
