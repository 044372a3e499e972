"""The explicit functions, densities and sets that stand for unknown ones on the reals."""

from typing import Any

from pbsym.terms import Var, between, ops, vocabulary

X = Var("x")
_INSIDE = (X > 0) & (X < 1)
FUNCTIONS: tuple[Any, ...] = (
    X, X**2, X**3, ops.exp(X), -X, -(X**2), X**0, 0 * X, abs(X), 1 + X**2, X**3 - 2 * X + 1, X**4, X**2 / 2, X / 2,
    ops.exp(-X), -ops.exp(-X), -abs(X), 1 / (1 + X**2), ops.minimum(1, X**2), ops.maximum(0, X), ops.sin(X),
    vocabulary.indicator(X > 0), vocabulary.indicator(_INSIDE), ops.ite(_INSIDE, 2 * X, 0),
)  # fmt: skip
_BELL = ops.sqrt(2 * ops.PI)
DENSITIES: tuple[Any, ...] = (
    ops.exp(-(X**2) / 2) / _BELL, ops.exp(-((X - 1) ** 2) / 2) / _BELL, ops.exp(-(X**2) / 8) / (2 * _BELL),
    vocabulary.indicator(_INSIDE), ops.ite(_INSIDE, 2 * X, 0), ops.ite((X > 0) & (X < 2), ops.div(1, 2), 0),
    ops.ite(X > 0, ops.exp(-X), 0), ops.exp(-abs(X)) / 2,
)  # fmt: skip
SETS = (ops.TRUE, X > 0, between(0, X, 1), X <= 1, abs(X) >= 1)


def mixing_weight(place: int) -> int:
    """An explicit function of several numbers is one of x − 2y + 3z − ..."""
    return -place - 1 if place % 2 else place + 1
