"""`worked_example`: a bound on the inputs as a user has them, with λ and n chosen only in ways that are valid."""

from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path
from typing import Any, Literal

from pbsym.bounds.evaluation import DIGITS, Evaluation, bound
from pbsym.bounds.inputs import Numeric, exact
from pbsym.bounds.planning import best_lam, samples_needed
from pbsym.bounds.statements import BoundStatement, statement
from pbsym.errors import InputError
from pbsym.latex.infix_parser import number
from pbsym.numerics import decide
from pbsym.numerics.certified import MOST_DIGITS
from pbsym.proof import Derivation
from pbsym.terms import Term, ops

_SPARE_DIGITS = 10
LamChoice = Literal["given", "budget", "data", "target", "grid"]


@dataclass(frozen=True)
class Example:
    evaluation: Evaluation
    lam_choice: LamChoice = "given"
    kl_budget: Term | None = None
    target: Term | None = None  # which n was chosen to reach
    is_plan: bool = False  # the risk and KL are expected, and not yet seen
    distributions: tuple[str, str] | None = None  # the posterior and the prior, if KL came from them
    files: tuple[Path, ...] = ()  # that were read for them


def worked_example(
    name: str | Derivation,
    *,
    errors: Numeric | None = None,
    posterior: str | None = None,
    prior: str | None = None,
    kl_budget: Numeric | None = None,
    risk_budget: Numeric | None = None,
    target: Numeric | None = None,
    digits: int = DIGITS,
    **inputs: Numeric | None,
) -> Example:
    """`bound`, with `errors` in place of `risk`, two distributions in place of `kl`, `kl_budget` in place of `lam`,
    or `target` in place of `n`. The grid bound takes its grid as `lam="0.1,0.2,0.4"`, and picks the best."""
    proved = statement(name)
    if isinstance(grid := inputs.get("lam"), str) and "," in grid:
        options = {"errors": errors, "posterior": posterior, "prior": prior, "kl_budget": kl_budget, "target": target}
        return _best_on_grid(proved, grid.split(","), name, digits=digits, **options, **_without(inputs, "lam"))
    given, files = observed_inputs(digits, errors=errors, posterior=posterior, prior=prior, **inputs)
    if given.get("lam") == "best":
        del given["lam"]
    _not_both(given, "lam", "a KL budget", kl_budget)
    _not_both(given, "n", "a target", target)
    if target is not None and "draws" in given:
        raise InputError("plan the sample size without the Monte-Carlo correction, at the corrected risk")
    is_plan = target is not None or kl_budget is not None and "kl" not in given
    if is_plan:
        budgets = {"kl": kl_budget, "risk": risk_budget}
        given = {**{key: value for key, value in budgets.items() if value is not None}, **given}
        risk_budget = given.get("risk") if risk_budget is None else risk_budget
        if target is None:
            given.setdefault("risk", 0)  # the best λ may be asked for before any risk is known
    choice = _lam_choice(proved, given, kl_budget, target)
    if target is not None:
        tuned_at: dict[str, Any] = {"kl_budget": kl_budget, "risk_budget": risk_budget} if choice == "budget" else {}
        given["n"] = samples_needed(name, target=target, **tuned_at, **given)
    if choice != "given":
        budget, risk = (kl_budget, risk_budget) if choice == "budget" else (given.get("kl"), given.get("risk"))
        if budget is None:
            raise InputError(f"the {proved.name} bound needs a value for kl")
        others = _without(given, "risk", "kl", "draws", "draws_delta")
        given["lam"] = best_lam(name, kl_budget=budget, risk=risk, **others)
    return Example(
        bound(name, digits=digits, **given),
        choice,
        None if kl_budget is None else exact(kl_budget),
        None if target is None else exact(target),
        is_plan,
        None if posterior is None or prior is None else (posterior, prior),
        files,
    )


def _best_on_grid(proved: BoundStatement, grid: list[str], name: str | Derivation, **inputs: Any) -> Example:
    if "lam" not in proved.inputs or proved.inputs["lam"] not in proved.meanings:
        raise InputError(f"the {proved.name} bound takes no list of λ; the grid bound does, and pays for the choice")
    _not_both(inputs, "M", "a list of λ", grid)
    examples = [worked_example(name, lam=lam.strip(), M=len(grid), **inputs) for lam in grid]

    def cost(example: Example) -> tuple[Decimal, ...]:
        size = example.evaluation.inputs[proved.inputs["n"]]
        return Decimal(size.digits if example.target else 0), Decimal(example.evaluation.upper)

    return replace(min(examples, key=cost), lam_choice="grid")


def observed_inputs(
    digits: int,
    errors: Numeric | None = None,
    posterior: str | None = None,
    prior: str | None = None,
    **inputs: Numeric | None,
) -> tuple[dict[str, Any], tuple[Path, ...]]:
    """The inputs that were given, with errors as the risk and two distributions as their KL; and the files read."""
    given = {key: value for key, value in inputs.items() if value is not None}
    _not_both(given, "risk", "errors", errors)
    _not_both(given, "kl", "the posterior and the prior", posterior or prior)
    if errors is not None:
        given["risk"] = _error_rate(errors, given.get("n"))
    if posterior is None and prior is None:
        return given, ()
    if posterior is None or prior is None:
        raise InputError("give both the posterior and the prior")
    from pbsym.distributions.divergence import kl

    divergence = kl(posterior, prior)
    given["kl"] = divergence.as_bound()
    if given["kl"] is not divergence.formula and digits > DIGITS:  # it was rounded up, perhaps to too few digits
        given["kl"] = number(divergence.certify(min(digits + _SPARE_DIGITS, MOST_DIGITS)).upper)
    return given, divergence.files


def _not_both(given: dict[str, Any], name: str, other: str, value: object) -> None:
    if value is not None and name in given:
        raise InputError(f"give {name} or {other}, not both")


def _error_rate(errors: Numeric, n: Numeric | None) -> Term:
    if n is None:
        raise InputError("a count of errors needs the sample size n")
    count, size = exact(errors, "errors"), exact(n, "n")
    if decide(ops.is_integer(count) & (count >= 0) & (count <= size)) is not True:
        raise InputError(f"errors must be a whole number from 0 to n = {n}, not {errors}")
    return ops.div(count, size)


def _lam_choice(
    proved: BoundStatement, given: dict[str, Any], kl_budget: Numeric | None, target: Numeric | None
) -> LamChoice:
    if kl_budget is not None:
        return "budget"
    if "lam" in given or "lam" not in proved.inputs:
        return "given"
    if target is not None:
        return "target"
    if "lam" in proved.tunable:
        return "data"
    if proved.inputs["lam"] in proved.meanings:
        raise InputError(f"the {proved.name} bound needs the grid, fixed before seeing the data: --lam 0.1,0.2,0.4")
    raise InputError(
        f"the {proved.name} bound needs lam, fixed before seeing the data. It cannot be tuned on the observed KL, "
        "because the event on which the bound holds changes with λ. Give --lam, or a --kl-budget fixed beforehand; or "
        "use the grid or thiemann bound, which pay for the choice"
    )


def _without(given: dict[str, Any], *names: str) -> dict[str, Any]:
    return {key: value for key, value in given.items() if key not in names}
