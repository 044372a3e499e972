"""Certified values of proved formulas: with large matrices, and with a mean that has no closed form."""

from collections.abc import Callable, Iterator
from typing import Any

from flint import arb, arb_mat, fmpq, fmpq_mat

from pbsym.distributions import quadrature
from pbsym.distributions.families import Binomial, Geometric, Poisson, family_of
from pbsym.distributions.family import Member, x
from pbsym.distributions.linearity import combination
from pbsym.distributions.matrix_entries import entries_of, places
from pbsym.distributions.table_integrals import exponent_of
from pbsym.kernel.enclosure import precision
from pbsym.numerics import Certified, Undecided, digits_of
from pbsym.numerics.certified import value_at
from pbsym.numerics.scalars import checked, sqrt
from pbsym.numerics.work import Imprecise
from pbsym.tactics.conv import binder
from pbsym.tactics.polynomials import ONE, ZERO
from pbsym.terms import Num, Term, Var, ops
from pbsym.terms.traversal import replace
from pbsym.terms.vocabulary import diagonal, dot, matrix_sub, norm

MOST_TERMS = 200_000  # of a series, about its mode
MOST_EXTRA_BITS = 100_000
LARGEST_MATRIX = 400  # rows
_USUAL_BITS = 1 << 14


def certify_formula(formula: Term, digits: int) -> Certified:
    extra = min(3 * longest_number(formula), MOST_EXTRA_BITS)

    def compute(bits: int) -> Any:
        bits += extra if bits > _USUAL_BITS else 0
        with precision(bits):
            return value_at(*_outline(formula, bits), bits)

    return digits_of(compute, digits)


def _outline(term: Term, bits: int) -> tuple[Term, dict[Var, Any]]:
    """The term with a variable for each part that is evaluated here, and their values."""
    holes = {part: Var(f"?part{place}") for place, part in enumerate(dict.fromkeys(_hard_parts(term)))}
    return replace(term, dict(holes)), {hole: checked(_EVALUATORS[part.op](part, bits)) for part, hole in holes.items()}


def _hard_parts(term: Term) -> Iterator[Term]:
    if term.op in _EVALUATORS and not term.variables:
        yield term
    elif not entries_of(term):
        for part in term.args:
            yield from _hard_parts(part)


def _over_lists(total: Term, bits: int) -> Any:
    """A sum whose terms look into lists, each of which is evaluated once."""
    index, (body, values) = binder(total).var, _outline(binder(total).body, bits)
    cells = [part for part in body.walk() if part.op is ops.entry and index in part.args and entries_of(part.args[0])]
    holes = {cell: Var(f"?cell{place}") for place, cell in enumerate(cells)}
    body, result = replace(body, dict(holes)), fmpq(0)
    for place in places(*total.args[:2]) or ():
        at = {hole: cell.args[0].args[place - 1] for cell, hole in holes.items()}
        result += value_at(body, {**values, **at, index: place}, bits)
    return result


def longest_number(formula: Term) -> int:
    """The bits in the longest numeral. Two parameters can agree in that many places, and twice as many cancel."""
    lengths = [len(part.digits) for part in formula.walk() if isinstance(part, Num)]
    tens = (part.args[1] for part in formula.walk() if part.op is ops.power and part.args[0] is Num(10))
    lengths += [int(size.value) for exponent in tens for size in exponent.walk() if isinstance(size, Num)]
    return max(lengths, default=0) * 10 // 3


def matrix_at(term: Term, bits: int) -> Any:
    """The value of a matrix: exact if every entry is, and otherwise of balls."""
    rows, columns = (size.value for size in term.type.parts)
    if min(rows, columns) > LARGEST_MATRIX:
        raise Undecided(f"a full covariance may have at most {LARGEST_MATRIX} rows; use DiagonalNormal")
    if term.op is ops.inverse:
        try:
            return matrix_at(term.args[0], bits).inv()
        except ZeroDivisionError:
            raise Imprecise("a covariance is too near to singular") from None
    if term.op in (ops.matrix_mul, matrix_sub):
        one, other = _alike(*(matrix_at(part, bits) for part in term.args))
        return one * other if term.op is ops.matrix_mul else one - other
    if term.op is diagonal:
        column = matrix_at(term.args[0], bits).entries()
        cells = [column[row] if row == other else fmpq(0) for row in range(rows) for other in range(rows)]
    elif str(term.op) == "literal":
        known = {part: value_at(part, {}, bits) for part in set(term.args)}
        cells = [known[part] for part in term.args]
    else:
        cells = value_at(term, {}, bits).entries
    return (fmpq_mat if all(type(cell) is fmpq for cell in cells) else arb_mat)(rows, columns, cells)


def _alike(one: Any, other: Any) -> tuple[Any, Any]:
    return (one, other) if type(one) is type(other) else (arb_mat(one), arb_mat(other))


def _trace(matrix: Any) -> Any:
    return sum(matrix[place, place] for place in range(matrix.nrows()))


def _dot(term: Term, bits: int) -> Any:
    one, other = _alike(*(matrix_at(part, bits) for part in term.args))
    return _trace(one.transpose() * other)


def _mean(term: Term, bits: int) -> Any:
    family, function = family_of(term.args[0]), binder(term)(x)
    parts = combination(function, x)
    if family in (Binomial, Poisson, Geometric) and all(part.op is ops.log for part in parts):
        if all(part.args[0].op in (ops.factorial, ops.binomial) for part in parts):
            return _series(Member(family, term.args[0].args), parts, bits)
    if family and family.support.base is not ops.COUNTING and len(parts) == 1:
        ((statistic, weight),) = parts.items()
        if (
            statistic.op is ops.absolute
            and (found := _distance(Member(family, term.args[0].args), statistic, bits)) is not None
        ):
            return found * value_at(weight, {}, bits)
    if family and family.support.base is not ops.COUNTING:
        return quadrature.mean(Member(family, term.args[0].args), [(1, [quadrature.Branch(function)])])
    return value_at(term, {}, bits)


def at_integers(parts: dict[Term, Term], bits: int) -> Callable[[int], Any]:
    """A combination of 1, x, log x! and log C(n, x), as a function."""

    def one(statistic: Term) -> Callable[[int], Any]:
        if statistic is ONE or statistic is x:
            return (lambda k: 1) if statistic is ONE else (lambda k: k)
        if statistic.args[0].op is ops.factorial:
            return lambda k: arb(k + 1).lgamma()
        size = arb(value_at(statistic.args[0].args[0], {}, bits))
        whole = (size + 1).lgamma()
        return lambda k: whole - arb(k + 1).lgamma() - (size - k + 1).lgamma()

    weighted = [(arb(value_at(weight, {}, bits)), one(statistic)) for statistic, weight in parts.items()]
    return lambda k: sum(weight * function(k) for weight, function in weighted)


def _series(member: Member, parts: dict[Term, Term], bits: int) -> Any:
    """The mean as a series, summed outward.

    The masses are log-concave, so beyond the mode they fall at least geometrically; and each statistic is at most (k +
    n)² in size, since log m! ≤ m².
    """
    log_mass, function = (
        at_integers(combination(member(member.family.log_density), x), bits),
        at_integers(parts, bits),
    )
    low, high = (None if end is None else int(value_at(end, {}, bits)) for end in (member.low, member.high))
    sizes = [value_at(part.args[0].args[0], {}, bits) for part in parts if part.args[0].op is ops.binomial]
    reach, weight = max(sizes, default=0), sum(abs(arb(value_at(weight, {}, bits))) for weight in parts.values())
    centre = arb(value_at(member(member.family.cases(x)[0].value), {}, bits))
    if not centre.rad() < 1:
        raise Imprecise("the mean of a series is too large")
    middle = max(int(centre.mid().floor().unique_fmpz()), low or 0)
    middle = middle if high is None else min(middle, high)
    total, tolerance = arb(0), arb(2) ** (30 - bits)
    if (high is None or middle + MOST_TERMS < high) and log_mass(middle + MOST_TERMS).exp() > tolerance:
        raise Undecided(f"its series needs more than {MOST_TERMS:,} terms")
    for step, end in ((1, high), (-1, low)):
        k, before = middle + min(step, 0), None
        while end is None or step * k <= step * end:
            mass = log_mass(k).exp()
            total += mass * function(k)
            if before is not None and mass < tolerance and (ratio := mass / before) < 1:
                if (rest := 2 * weight * mass * (k + reach + 1) ** 2 / (1 - ratio) ** 3) < tolerance:
                    total += arb(0, rest.abs_upper())
                    break
            if abs(k - middle) > MOST_TERMS:
                raise Undecided(f"its series needs more than {MOST_TERMS:,} terms")
            k, before = k + step, mass
    return total


def _distance(member: Member, statistic: Term, bits: int) -> Any:
    """E|x − c| = E[x] − c + 2 E[(c − x)⁺], by the incomplete form of the family's master integral."""

    def number(term: Term) -> Any:
        return arb(value_at(term, {}, bits))

    parts = combination(member(member.family.log_density), x, expand=True)
    weights = {part: number(weight) for part, weight in parts.items() if part is not ONE}
    means = [
        case.value for case in member.family.cases(x) if all(value_at(member(claim), {}, bits) for claim in case.when)
    ]
    if member.low is not ZERO or statistic.args[0].op is not ops.sub or statistic.args[0].args[0] is not x or not means:
        return None
    centre, shape = number(statistic.args[0].args[1]), weights.pop(ops.log(x), arb(0)) + 1
    if len(weights) != 1:
        return None
    ((part, weight),) = weights.items()

    def below(shape: Any) -> Any:
        """The mass below c, when the power of x in the density is shape − 1."""
        if part is ops.log(1 - x):
            return centre.beta_lower(shape, weight + 1, regularized=1)
        if part is ops.log(x) ** 2:
            return ((-shape / (2 * weight) - centre.log()) * (-weight).sqrt()).erfc() / 2
        power = number(exponent_of(part) or ONE)
        level = -weight * centre**power
        return (
            level.gamma_lower(shape / power, regularized=1)
            if power > 0
            else level.gamma_upper(shape / power, regularized=1)
        )

    if part not in (ops.log(1 - x), ops.log(x) ** 2) and exponent_of(part) is None:
        return None
    mean = number(member(means[0]))
    return mean - centre + 2 * (centre * below(shape) - mean * below(shape + 1))


_EVALUATORS: dict[Any, Callable[[Term, int], Any]] = {
    ops.det: lambda term, bits: matrix_at(term.args[0], bits).det(),
    ops.trace: lambda term, bits: _trace(matrix_at(term.args[0], bits)),
    dot: _dot,
    norm: lambda term, bits: sqrt(_dot(dot(*term.args * 2), bits)),
    ops.summation: _over_lists,
    ops.rows: lambda term, _: fmpq(term.args[0].type.parts[0].value),
    ops.integral: _mean,
}
