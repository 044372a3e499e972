"""Choices made before the data: λ for a KL budget, and the sample size that a target needs."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any

from flint import arb

from pbsym.bounds.evaluation import value
from pbsym.bounds.inputs import Numeric, conditions, exact, validate_inputs
from pbsym.bounds.statements import KL, RISK, BoundStatement, statement
from pbsym.errors import InputError
from pbsym.kernel.enclosure import precision
from pbsym.latex.infix_parser import number
from pbsym.latex.write import text
from pbsym.numerics import decide, digits_of
from pbsym.numerics.certified import value_at
from pbsym.proof import Derivation
from pbsym.terms import Num, Term, Var, ops

LAM_DIGITS = 4
LARGEST_SAMPLE_EXPONENT = 100
_DECADES = 1000  # λ is sought from 10^−1000 to 10^1000
_BITS = 256


def best_lam(name: str | Derivation, *, kl_budget: Numeric, risk: Numeric | None = None, **inputs: Numeric) -> str:
    """The λ that minimises the bound at a KL, and a risk, that were fixed before seeing the data.

    Any λ gives a valid bound, so the search needs no certificate. `risk` is needed only if the best λ depends on it.

    >>> best_lam("linear", kl_budget=5, n=1000, delta="0.05")
    '0.2529'
    """
    proved = statement(name)
    if "lam" not in proved.inputs:
        raise InputError(f"the {proved.name} bound has no λ to choose")
    if risk is None and not proved.only_adds_risk:
        raise InputError(f"the best λ of the {proved.name} bound depends on the risk, so give a risk budget too")
    lowest = proved.loss_range[0] if proved.loss_range else Num(0)
    risk = lowest.subs({var: exact(inputs.get(var.name, 0)) for var in lowest.variables}) if risk is None else risk
    return _minimiser(proved, validate_inputs(proved, {**inputs, "risk": risk, "kl": kl_budget, "lam": 1}))


def samples_needed(
    name: str | Derivation,
    *,
    target: Numeric,
    kl_budget: Numeric | None = None,
    risk_budget: Numeric | None = None,
    **inputs: Numeric,
) -> int:
    """The least n at which the bound is certainly at most `target`, if the risk and KL turn out as given.

    Without `lam`, a bound that has one takes the best for each n: at the budgets, where these are given.

    >>> samples_needed("linear", target="0.2", risk="0.1", kl=5, delta="0.05", lam="0.4")
    400
    """
    proved, goal = statement(name), exact(target, "the target")
    is_tuned = "lam" in proved.inputs and inputs.get("lam") is None
    values = validate_inputs(proved, {**inputs, "n": 10**6, **({"lam": 1} if is_tuned else {})})
    size = proved.inputs["n"]
    budgets = {
        var: exact(budget, "a budget") for var, budget in ((KL, kl_budget), (RISK, risk_budget)) if budget is not None
    }
    if budgets and not _is_allowed(proved, {**values, **budgets}):
        raise InputError(f"the {proved.name} bound cannot take these budgets for the KL and the risk")

    def at(n: int) -> dict[Var, Term]:
        point = {**values, size: Num(n)}
        return {**point, proved.inputs["lam"]: number(_minimiser(proved, point | budgets))} if is_tuned else point

    def suffices(n: int) -> bool:
        point, bits = at(n), _BITS + 2 * n.bit_length()
        with precision(bits):
            return _is_allowed(proved, point) and bool(value(proved, point, bits) <= value_at(goal, {}, bits))

    if decide(ops.finite(goal)) is not True:
        raise InputError(f"the target must be a finite number, not {text(goal)}")
    exponent = next((power for power in (3, 6, 12, 25, LARGEST_SAMPLE_EXPONENT) if suffices(10**power)), None)
    if exponent is None:
        limit = at(10**LARGEST_SAMPLE_EXPONENT)
        floor = digits_of(lambda bits: value(proved, limit, bits), 6).value
        raise InputError(
            f"no sample size reaches {text(goal)}: at n = 1e{LARGEST_SAMPLE_EXPONENT} the bound is {floor}"
        )
    low, high = 0, int(10**exponent)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if suffices(middle) else (middle, high)
    return high


def _is_allowed(proved: BoundStatement, values: Mapping[Var, Any]) -> bool:
    return all(decide(claim, values) for claim, _ in conditions(proved))


def _minimiser(proved: BoundStatement, values: Mapping[Var, Term]) -> str:
    """The best λ, by golden-section search on log λ; each bound of the library falls and then rises in λ."""
    lam = proved.inputs["lam"]
    limits = [claim for claim in proved.hypotheses if lam in claim.variables]
    bits = _BITS + 4 * min(
        abs(Decimal(digits_of(lambda bits: value_at(proved.inputs["n"], values, bits), 3).value).adjusted()), 1000
    )
    fixed = {var: value_at(term, {}, bits) for var, term in values.items()}

    def cost(exponent: float) -> Any:
        with precision(bits):
            point = {**fixed, lam: (arb(10) ** arb(exponent)).mid()}
            if not all(value_at(claim, point, bits) for claim in limits):
                return arb("inf")
            return value(proved, point, bits).mid()

    low, high = _bracket(cost)
    ratio = (5**0.5 - 1) / 2
    left, right = high - ratio * (high - low), low + ratio * (high - low)
    costs = cost(left), cost(right)
    while high - low > 10 ** -(LAM_DIGITS + 3):
        if costs[0] <= costs[1]:
            high, right, left = right, left, right - ratio * (right - low)
            costs = cost(left), costs[0]
        else:
            low, left, right = left, right, left + ratio * (high - left)
            costs = costs[1], cost(right)
    best = Decimal(10) ** Decimal(low)
    written = (f"{best:.{digits}g}" for digits in (LAM_DIGITS, 2 * LAM_DIGITS, 20))
    return next(
        lam_text for lam_text in written if all(decide(claim, {**values, lam: number(lam_text)}) for claim in limits)
    )


def _bracket(cost: Callable[[float], Any]) -> tuple[float, float]:
    """Walk downhill from λ = 1, in steps that double. Where the bound only flattens out, as λ grows, the walk stops."""
    step = 1.0 if cost(0.1) < cost(0) else -1.0
    behind, here = -step, 0.0
    while abs(here) < _DECADES and cost(here + step) < cost(here):
        behind, here, step = here, here + step, step * (2 if step < 0 else 1)
    return min(behind, here + step), max(behind, here + step)
