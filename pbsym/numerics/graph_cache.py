"""`by_shape`, a cache for costly functions of a graph: searches meet the same integral or supremum at many points."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any

from flint import arb, ctx, fmpq

from pbsym.numerics.expression_graph import Graph
from pbsym.numerics.scalars import ONE, ZERO
from pbsym.numerics.work import Undecided, meter


def by_shape(function: Callable[..., Any]) -> Callable[..., Any]:
    """Cache `function(graph, variable, *rest)`, which gives a number or a truth if the graph has no other variable.

    Work is charged for a cached result too, so that no search depends on the searches before it.
    """

    @wraps(function)
    def cached(value: Any, var: Graph, *rest: Hashable) -> Any:
        if type(value) is not Graph or value.variables != {var}:
            return function(value, var, *rest)
        entry, start = _entry(function, _shape(value), ctx.prec, rest), meter.spent
        if entry and start + entry[0] <= meter.limit:
            meter.spend(entry[0])
        else:
            try:
                result = function(value, var, *rest)
            except Undecided as error:
                result = type(error)(*error.args)  # without its traceback
            entry[:] = meter.spent - start, result
        if isinstance(result := entry[1], Undecided):
            raise type(result)(*result.args)
        return type(result)(result) if type(result) in (arb, fmpq) else result  # a ball is equal only to itself

    return cached


@lru_cache(maxsize=4096)
def _entry(*_: Hashable) -> list[Any]:
    """The work and the result, once they are known."""
    return []


def _shape(value: Graph) -> tuple[Hashable, ...]:
    """The parts of a graph, with each argument given by its place among them."""
    places = {id(ZERO): -2, id(ONE): -1}
    parts: list[Hashable] = []
    pending: list[Any] = [value]
    for part in pending:
        if type(part) is Graph:
            for arg in part.args:
                if id(arg) not in places:
                    places[id(arg)] = len(pending)
                    pending.append(arg)
            parts.append((part.name, part.span, part.integer, *[places[id(arg)] for arg in part.args]))
        elif type(part) is fmpq:
            parts.append((int(part.p), int(part.q)))
        else:
            parts.append((part.mid().man_exp(), part.rad().man_exp()) if type(part) is arb else part)
    return tuple(parts)
