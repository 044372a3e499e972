"""Numeric covariances, by elimination: whether one is semidefinite, and on which subspace a singular one lives."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from flint import arb_mat, fmpq, fmpq_mat

from pbsym.distributions.certified_values import matrix_at
from pbsym.distributions.families import MultivariateNormal
from pbsym.errors import InputError
from pbsym.kernel.enclosure import precision
from pbsym.terms import Term, as_term, ops

PRECISIONS = (256, 4096)


def free_coordinates(covariance: Term) -> list[int]:
    """Coordinates that determine the others, and whose own covariance is positive definite."""
    for bits in PRECISIONS:
        with precision(bits):
            found = _pivots(matrix_at(covariance, bits).tolist())
        if found is not None:
            return found
    raise InputError("cannot tell whether a covariance is singular; write its entries as fractions or decimals")


def _pivots(rows: list[list[Any]]) -> list[int] | None:
    """The places of the pivots in elimination, or None if a ball leaves a sign open."""
    pivots = []
    for place, row in enumerate(rows):
        pivot, later = row[place], range(place + 1, len(rows))
        if pivot < 0 or pivot == 0 and any(row[other] != 0 for other in later):
            block = f"its leading {place + 1} × {place + 1} block is not" if pivot < 0 else "it is not"
            raise InputError(f"the covariance of MultivariateNormal must be positive semidefinite, and {block}")
        if pivot > 0:
            pivots.append(place)
            for other in later:
                if not row[other] == 0:
                    factor = row[other] / pivot
                    rows[other][other:] = [
                        a - factor * b for a, b in zip(rows[other][other:], row[other:], strict=True)
                    ]
        elif not all(entry == 0 for entry in row[place:]):
            return None
    return pivots


def _exact(matrix: Term) -> Any:
    if isinstance(value := matrix_at(matrix, PRECISIONS[0]), arb_mat):
        raise InputError("with a singular covariance, the means and covariances must be fractions or decimals")
    return value


def same_support(q: Term, p: Term, ranks: Sequence[int]) -> bool:
    """Whether two normal distributions live on one affine subspace."""
    if ranks[0] != ranks[1]:
        return False
    blocks = [_exact(part).tolist() for part in (p.args[1], q.args[1], q.args[0] - p.args[0])]
    return bool(
        fmpq_mat([first + second + third for first, second, third in zip(*blocks, strict=True)]).rank() == ranks[1]
    )


def marginal(distribution: Term, kept: Sequence[int]) -> Term:
    mean, covariance = (_exact(part) for part in distribution.args)
    cells = (_term(covariance[row, column]) for row in kept for column in kept)
    return MultivariateNormal(
        ops.literal(len(kept), 1)(*(_term(mean[row, 0]) for row in kept)), ops.literal(len(kept), len(kept))(*cells)
    )


def _term(value: fmpq) -> Term:
    return as_term(Fraction(int(value.p), int(value.q)))
