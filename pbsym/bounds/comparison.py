"""`compare`: the bounds side by side on one input, and the price of picking the best afterwards."""

from collections.abc import Sequence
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
from pbsym.latex.write import text
from pbsym.numerics import decide
from pbsym.proof import Derivation
from pbsym.theory.setting import R, confidence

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


def compare(
    *, lam: Numeric | None = None, digits: int = DIGITS, also: Sequence[str | Derivation] = (), **inputs: Any
) -> Comparison:
    """The bounds on one input, given by `risk` or `errors`, `kl` or `posterior` and `prior`, `n` and `delta`.

    A bound that holds for every λ at once takes the best, unless `lam` is given and lies in its range.
    `also` adds bounds, by name or as derivations; each is an event of its own. Further inputs are keywords.
    """
    given, files = observed_inputs(digits, **inputs)
    if missing := [name for name in _SHARED_INPUTS if name not in given]:
        raise InputError(f"a comparison needs a value for {' and '.join(missing)}")
    statements = {statement(source).name: source for source in (*COMPARED, *also)}
    if len(statements) < len(COMPARED) + len(also):
        raise InputError("two of the bounds to compare have one name")
    if unused := [key for key in given if not any(key in statement(one).inputs for one in statements.values())]:
        raise InputError(f"none of the bounds to compare has an input {unused[0]}")
    chosen: dict[str, dict[str, Any]] = {}
    for name, source in statements.items():
        proved = statement(source)
        if proved.true_risk.key != R.key or proved.derivation.statement.args[1].key != confidence.key:
            raise InputError(f"{name} cannot be compared: it does not bound {text(R)} with probability 1 − δ")
        own = {key: value for key, value in given.items() if key in proved.inputs}
        if "lam" not in proved.inputs:
            chosen[name] = own
        elif "lam" in proved.tunable and not (lam is not None and _allows(source, lam)):
            others = {key: value for key, value in own.items() if key != "kl"}
            chosen[name] = {**own, "lam": best_lam(source, kl_budget=given["kl"], **others)}
        elif lam is not None:
            chosen[name] = {**own, "lam": lam}
    sharing = [name for name in COMPARED if _rests_on(statement(name).derivation, _SHARED_EVENT)]
    events = {name: _SHARED_EVENT if name in sharing else name for name in chosen}
    plain = {name: bound(statements[name], digits=digits, **own) for name, own in chosen.items()}
    level = {"delta": exact(given["delta"]) / len(set(events.values()))}
    entries = (
        Entry(plain[name], events[name], bound(statements[name], digits=digits, **own | level))
        for name, own in chosen.items()
    )
    return Comparison(tuple(entries), tuple(name for name in statements if name not in chosen), files)


def _allows(name: str | Derivation, lam: Numeric) -> bool:
    proved = statement(name)
    var = proved.inputs["lam"]
    return all(decide(claim, {var: exact(lam, "lam")}) for claim in proved.hypotheses if claim.variables == (var,))


def _rests_on(result: Derivation, name: str) -> bool:
    return result.name == name or any(_rests_on(used, name) for used in result.uses)
