"""`compare`: the bounds side by side on one input, and the price of picking the best afterwards."""

from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

from pbsym.bounds.evaluation import DIGITS, Evaluation, bound
from pbsym.bounds.example import observed_inputs
from pbsym.bounds.inputs import Numeric, exact
from pbsym.bounds.planning import best_lam
from pbsym.bounds.statements import statement
from pbsym.errors import InputError
from pbsym.numerics import decide
from pbsym.proof import Derivation

COMPARED = ("linear", "mcallester", "seeger", "catoni", "thiemann", "quadratic")
_SHARED_INPUTS = ("risk", "kl", "n", "delta")
_SHARED_EVENT = "seeger"


@dataclass(frozen=True)
class Entry:
    evaluation: Evaluation
    event: str  # the bound on whose event this one holds
    corrected: Evaluation  # with δ divided among the events


@dataclass(frozen=True)
class Comparison:
    entries: tuple[Entry, ...]
    left_out: tuple[str, ...]  # those that need a λ fixed beforehand, when none was given
    files: tuple[Path, ...] = ()  # that were read for the posterior and the prior

    @property
    def events(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for entry in self.entries:
            found.setdefault(entry.event, []).append(entry.evaluation.statement.name)
        return found

    @property
    def best(self) -> Evaluation:
        """The least bound that may be quoted after looking at them all."""
        return min((entry.corrected for entry in self.entries), key=lambda found: Decimal(found.upper))


def compare(*, lam: Numeric | None = None, digits: int = DIGITS, **inputs: Any) -> Comparison:
    """The bounds on one input, given by `risk` or `errors`, `kl` or `posterior` and `prior`, `n` and `delta`.

    A bound that holds for every λ at once takes the best, unless `lam` is given and lies in its range.
    """
    shared, files = observed_inputs(digits, **inputs)
    if missing := [name for name in _SHARED_INPUTS if name not in shared]:
        raise InputError(f"a comparison needs a value for {' and '.join(missing)}")
    risk, kl, n, delta = (shared[name] for name in _SHARED_INPUTS)
    chosen: dict[str, dict[str, Any]] = {}
    for name in COMPARED:
        proved = statement(name)
        if "lam" not in proved.inputs:
            chosen[name] = {}
        elif "lam" in proved.tunable and not (lam is not None and _allows(name, lam)):
            chosen[name] = {"lam": best_lam(name, kl_budget=kl, risk=risk, n=n, delta=delta)}
        elif lam is not None:
            chosen[name] = {"lam": lam}
    events = {name: _SHARED_EVENT if _rests_on(statement(name).derivation, _SHARED_EVENT) else name for name in chosen}
    plain = {name: bound(name, digits=digits, **shared, **more) for name, more in chosen.items()}
    divided = {**shared, "delta": exact(delta) / len(set(events.values()))}
    entries = (
        Entry(plain[name], events[name], bound(name, digits=digits, **divided, **chosen[name])) for name in chosen
    )
    return Comparison(tuple(entries), tuple(name for name in COMPARED if name not in chosen), files)


def _allows(name: str, lam: Numeric) -> bool:
    proved = statement(name)
    var = proved.inputs["lam"]
    return all(decide(claim, {var: exact(lam, "lam")}) for claim in proved.hypotheses if claim.variables == (var,))


def _rests_on(result: Derivation, name: str) -> bool:
    return result.name == name or any(_rests_on(used, name) for used in result.uses)
