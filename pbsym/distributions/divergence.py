"""`kl`: KL(Q ‖ P) for any two distributions that can be named."""

from functools import reduce
from math import prod
from typing import Any

from pbsym.distributions import degenerate
from pbsym.distributions.arrays import DiagonalNormal
from pbsym.distributions.case_split import is_closed
from pbsym.distributions.collect import exact
from pbsym.distributions.families import MultivariateNormal, Normal, squares
from pbsym.distributions.foreign import from_library
from pbsym.distributions.matrix_entries import entries_of, is_zeros, multiple_of_identity
from pbsym.distributions.mixtures import Integrated, Mixture
from pbsym.distributions.pair import NamedPair
from pbsym.distributions.parse import MOST_FACTORS, Distribution, read
from pbsym.distributions.result import Divergence
from pbsym.distributions.validation import is_false, member_of, require_count, validate
from pbsym.errors import InputError
from pbsym.terms import REAL, MatrixType, Size, Term, as_term, ops, substitute
from pbsym.terms.vocabulary import KL, diagonal

_ELIMINATION = "by exact elimination, which is computed and not proved"


def kl(q: Any, p: Any) -> Divergence:
    """The divergence of Q from P, in nats, derived from their densities.

    Each is text, a term, a `DiagonalNormal`, a `sympy.stats` variable or a frozen SciPy distribution.

    >>> kl("Normal(m, s)", "Normal(0, 1)").formula
    (s^2 + m^2)/2 − log(s) − 1/2
    >>> kl("Bernoulli(0)", "Bernoulli(0.3)").certify(6).value
    '0.356675'
    """
    one, other = distributions(q, p)
    if isinstance(one, Mixture) or isinstance(other, Mixture):
        if isinstance(one, DiagonalNormal) or isinstance(other, DiagonalNormal):
            raise InputError("a mixture can be compared only with a distribution on the line")
        return Integrated(one, other)
    if isinstance(one, Term) and isinstance(other, Term):
        return _unless_divergent(_of_terms(one, other))
    found = _of_diagonals(one, other)
    found.files = tuple(path for side in (one, other) if isinstance(side, DiagonalNormal) for path in side.files)
    return found


def _unless_divergent(found: Divergence) -> Divergence:
    """The result; or ∞ if a mean that remains in it, which its theorem assumes finite, diverges at these numbers."""
    if found.closed_form or not found.is_numeric:
        return found
    if isinstance(found, NamedPair):
        has_density = member_of(found.q).family.support.base is not ops.COUNTING
        return integrated if has_density and (integrated := Integrated(found.q, found.p)).infinite else found
    from pbsym.distributions.compound import Computed

    for part in map(_unless_divergent, getattr(found, "parts", ())):
        if part.infinite:
            reason = ("in the factor ", KL(part.q, part.p), ", ", *part.reason)
            return Computed(found.q, found.p, ops.INFINITY, " ".join(part.notes), reason)
    return found


def distributions(*given: Any) -> list[Distribution]:
    """Each argument as a distribution. A symbol means the same in all the texts."""
    typed = iter(read(*(one for one in given if isinstance(one, str))))
    ours = Term | DiagonalNormal | Mixture
    return [
        next(typed) if isinstance(one, str) else one if isinstance(one, ours) else from_library(one) for one in given
    ]


def _of_diagonals(q: Term | DiagonalNormal, p: Term | DiagonalNormal) -> Divergence:
    from pbsym.distributions.compound import Weights

    one, other = (given if isinstance(given, DiagonalNormal) else _as_diagonal(given) for given in (q, p))
    if not (one and one.has_arrays or other and other.has_arrays):
        sizes = [_size(given) if isinstance(given, Term) else given.shape and given.shape[0] for given in (q, p)]
        size = next((size for size in sizes if isinstance(size, int)), "d")
        if len({size for size in sizes if isinstance(size, int)}) > 1:
            raise InputError(f"the two distributions have unequal dimensions: {sizes[0]} and {sizes[1]}")
        sides = [
            side if side and getattr(given, "op", None) is ops.iid else given for given, side in ((q, one), (p, other))
        ]
        return _of_terms(*(side if isinstance(side, Term) else side.as_term(size) for side in sides))
    if one is None or other is None:
        raise InputError("a DiagonalNormal of arrays goes with another DiagonalNormal, such as DiagonalNormal(0, 0.1)")
    one.require_numbers()
    other.require_numbers()
    shapes = [side.shape for side in (one, other) if side.shape]
    counts = [_size(given) for given in (q, p) if isinstance(given, Term) and isinstance(_size(given), int)]
    if len(set(shapes)) > 1 or counts and counts[0] != prod(shapes[0]):
        shown = [" × ".join(map(str, shape)) for shape in shapes] + [str(count) for count in counts]
        raise InputError(f"the two distributions have unequal dimensions: {shown[0]} and {shown[1]}")
    return Weights(one, other, shapes[0])


def _as_diagonal(distribution: Term) -> DiagonalNormal | None:
    """The `DiagonalNormal` for a power of one normal distribution, or for an isotropic one about 0; else None."""
    if distribution.op is ops.iid and distribution.args[0].op is Normal.definition and exact(distribution.args[1]):
        return DiagonalNormal(*distribution.args[0].args)
    if distribution.op is MultivariateNormal.definition and is_zeros(distribution.args[0]):
        if (scale := multiple_of_identity(distribution.args[1])) and is_closed(scale) and not is_false(scale > 0):
            return DiagonalNormal(0, ops.sqrt(scale))
    return None


def _size(distribution: Term) -> int | str | None:
    if distribution.op is ops.iid:
        count = exact(distribution.args[1])
        return None if count is None else int(count)
    kind = distribution.args[0].type if distribution.args else None
    return kind.rows.value if isinstance(kind, MatrixType) else None


def _of_terms(q: Term, p: Term) -> Divergence:
    if {q.op, p.op} & {ops.iid, ops.product_measure}:
        return _of_products(q, p)
    validate(q)
    validate(p)
    sizes = _size(q), _size(p)
    if None not in sizes and sizes[0] != sizes[1]:
        if all(isinstance(size, int) for size in sizes):
            raise InputError(f"the two distributions have unequal dimensions: {sizes[0]} and {sizes[1]}")
        symbolic, known = sorted(sizes, key=lambda size: isinstance(size, int))
        q, p = (substitute(side, {}, {Size(str(symbolic)): Size(int(known or 0))}) for side in (q, p))
    if q.type.parts[0] is not p.type.parts[0]:
        q, p = _on_line(q), _on_line(p)
    if q.type.parts[0] is REAL or q.op is p.op is not MultivariateNormal.definition:
        return NamedPair(q, p)
    if q.op is not p.op:
        return _on_simplex(q, p)
    return _of_gaussians(q, p)


def _on_line(distribution: Term) -> Term:
    """A normal distribution in one dimension is one on the line."""
    if distribution.type.parts[0] is REAL:
        return distribution
    if distribution.op is MultivariateNormal.definition and all(
        len(entries_of(part)) == 1 for part in distribution.args
    ):
        mean, variance = (entries_of(part)[0] for part in distribution.args)
        return ops.dirac(mean) if exact(variance) == 0 else Normal(mean, ops.sqrt(variance))
    raise InputError(
        f"the two distributions have unequal dimensions: {distribution.op} is on vectors of length "
        f"{_size(distribution)}, and the other on the line"
    )


def _on_simplex(q: Term, p: Term) -> Divergence:
    """A Dirichlet distribution and a normal one, in either order."""
    from pbsym.distributions.compound import Computed

    covariance = next(side for side in (q, p) if side.op is MultivariateNormal.definition).args[1]
    if not is_closed(covariance) or len(degenerate.free_coordinates(covariance)) < covariance.type.parts[0].value:
        raise InputError(
            "Dirichlet against MultivariateNormal is decided only for a covariance of numbers that is not singular"
        )
    reason = ("the Dirichlet distribution lives on the simplex, where the normal one has no mass",)
    return Computed(q, p, ops.INFINITY, "That the simplex has no volume is used here, and not proved.", reason)


def _of_gaussians(q: Term, p: Term) -> Divergence:
    free = [_free(side.args[1]) for side in (q, p)]
    if free == [None, None]:
        return NamedPair(q, p)
    from pbsym.distributions.compound import Computed

    if (
        not is_closed(q.args[1])
        or not is_closed(p.args[1])
        or None not in free
        and not is_closed(q.args[0] - p.args[0])
    ):
        raise InputError("with a singular covariance, the parameters must be numbers and the dimension known")
    ranks = [int(_size(q) or 0) if kept is None else len(kept) for kept in free]
    if not degenerate.same_support(q, p, ranks):
        where = f"of dimensions {ranks[0]} and {ranks[1]}" if ranks[0] != ranks[1] else f"of dimension {ranks[0]}"
        reason = (f"Q and P live on different affine subspaces, {where}, so Q has mass where P has none",)
        return Computed(q, p, ops.INFINITY, f"The supports were compared {_ELIMINATION}.", reason)
    if not (kept := free[1]):
        return Computed(q, p, as_term(0), f"Both are one point mass, {_ELIMINATION}.")
    names = ", ".join(str(place + 1) for place in kept)
    note = (
        f"Both live on one subspace of dimension {len(kept)}. They were reduced to "
        f"coordinate{'s' if len(kept) > 1 else ''} "
        f"{names} {_ELIMINATION}; the divergence of the reduced pair is proved."
    )
    reduced = [degenerate.marginal(side, kept) for side in (q, p)]
    return Computed(q, p, NamedPair(*(map(_on_line, reduced) if len(kept) == 1 else reduced)), note)


def _free(covariance: Term) -> list[int] | None:
    """The free coordinates of a singular covariance. None if it is not singular, or has symbols."""
    if not is_closed(covariance):
        is_zero = covariance.op is ops.scale and exact(covariance.args[0]) == 0
        return [] if is_zero or is_zeros(covariance) else None
    if (scale := multiple_of_identity(covariance)) and not is_false(scale > 0):
        return None
    if covariance.op is diagonal:
        vector = covariance.args[0]
        if vector.op is squares or entries_of(vector) and not any(is_false(part > 0) for part in entries_of(vector)):
            return None
    kept = degenerate.free_coordinates(covariance)
    return kept if len(kept) < covariance.type.parts[0].value else None


def _factors(distribution: Term) -> list[Term]:
    if distribution.op is ops.product_measure:
        return [factor for part in distribution.args for factor in _factors(part)]
    if distribution.op is ops.iid and (count := exact(distribution.args[1])) and count <= MOST_FACTORS:
        return _factors(distribution.args[0]) * int(count)
    return [distribution]


def _of_products(q: Term, p: Term) -> Divergence:
    from pbsym.distributions.compound import Independent

    for side in (q, p):
        for part in side.walk():
            if part.op is ops.iid:
                require_count(part.args[1], "the power of a distribution", 1)
    if q.op is p.op is ops.iid:
        counts = q.args[1], p.args[1]
        if counts[0].key == counts[1].key or exact(counts[0]) is not None and exact(counts[0]) == exact(counts[1]):
            one = _of_terms(q.args[0], p.args[0])
            return Independent(ops.iid(one.q, counts[0]), ops.iid(one.p, counts[0]), [one])
        if all(len(_factors(side.args[0])) == 1 for side in (q, p)):
            raise InputError(f"the two distributions have unequal dimensions: powers {counts[0]} and {counts[1]}")
    sides = [_outer_factors(side) for side in (q, p)]
    if (
        len(sides[0]) != len(sides[1])
        or len(sides[0]) == 1
        or any(_size(a) != _size(b) and ops.iid in (a.op, b.op) for a, b in zip(*sides, strict=True))
    ):
        sides = [_factors(side) for side in (q, p)]
    if len(sides[0]) != len(sides[1]) or sides == [[q], [p]] or len(sides[0]) > MOST_FACTORS:
        numbers = [
            str(side.args[1]) if side.op is ops.iid else len(factors)
            for side, factors in zip((q, p), sides, strict=True)
        ]
        raise InputError(
            f"the two distributions have unequal dimensions: they have {numbers[0]} and {numbers[1]} factors"
        )

    def joined(rest: Divergence, part: Divergence) -> Divergence:
        return Independent(ops.product_measure(part.q, rest.q), ops.product_measure(part.p, rest.p), [part, rest])

    return reduce(joined, [_of_terms(*pair) for pair in zip(*sides, strict=True)][::-1])


def _outer_factors(distribution: Term) -> list[Term]:
    if distribution.op is ops.product_measure:
        return [factor for part in distribution.args for factor in _outer_factors(part)]
    return [distribution]
