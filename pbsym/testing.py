"""For your own tests: the audit as one assertion, and Hypothesis strategies for valid inputs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from pbsym.edges import audit, subject
from pbsym.edges.corners import ends
from pbsym.edges.sandbox import Target
from pbsym.edges.survey import decimal
from pbsym.errors import InputError
from pbsym.numerics import decide
from pbsym.render.edges import audit_document
from pbsym.render.formats import render

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

__all__ = ["assert_implements", "inputs", "true_value"]


def assert_implements(function: Target, what: str, prior: str | None = None, **options: Any) -> None:
    """Fail, with the simplest failing inputs, unless the function computes this bound, KL pair or formula.

    The options are those of `pbsym.edges.audit`.
    """
    __tracebackhide__ = True
    if not (result := audit(function, what, prior, **options)).passed:
        raise AssertionError(render(audit_document(result)))


def true_value(what: str, prior: str | None = None, /, *, where: Sequence[str] = (), **values: float) -> float:
    """The certified value at exactly these numbers, as a float.

    >>> true_value("linear", risk=0.25, kl=1.0, n=8, delta=0.5, lam=1.0)
    0.5866433975699932
    """
    examined = subject(what, prior, where=where)
    if set(values) != set(examined.inputs):
        raise InputError(f"{examined.name} takes {', '.join(examined.inputs)}, not {', '.join(values) or 'nothing'}")
    point = {var: values[name] for name, var in examined.inputs.items()}
    if not examined.admits(point):
        raise InputError(f"{examined.name} needs {', '.join(map(str, examined.conditions))}, and whole counts")
    return float(decimal(examined.value(point), 25).replace("undefined", "nan"))


def inputs(
    what: str, prior: str | None = None, *, where: Sequence[str] = (), largest: float = 1e12
) -> SearchStrategy[dict[str, float]]:
    """Keyword arguments that meet the hypotheses. Each is 0, or between 1/`largest` and `largest` in size."""
    try:
        from hypothesis import strategies
    except ImportError:
        raise InputError("pbsym.testing.inputs needs Hypothesis: pip install hypothesis") from None
    examined = subject(what, prior, where=where)

    def values(name: str) -> SearchStrategy[float]:
        low, high = ends(examined, var := examined.inputs[name], {})
        least, most = float(low.value) if low else -largest, float(high.value) if high else largest
        if examined.is_whole(var):
            return strategies.integers(int(least), int(most))
        return strategies.floats(least, most).map(lambda x: x if abs(x) >= 1 / largest else 0.0)

    def admitted(arguments: dict[str, float]) -> bool:
        return examined.admits({var: arguments[name] for name, var in examined.inputs.items()})

    def alone(name: str) -> SearchStrategy[float]:
        """Filtered one by one, so that few whole draws are thrown away."""
        var = examined.inputs[name]
        own = [claim for claim in examined.conditions if claim.variables == (var,)]
        return values(name).filter(lambda x: all(decide(claim, {var: x}) for claim in own))

    return strategies.fixed_dictionaries({name: alone(name) for name in examined.inputs}).filter(admitted)
