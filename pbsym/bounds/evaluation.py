"""The certified value of a proved bound."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import Any

from flint import arb

from pbsym.bounds.inputs import Numeric, exact, validate_inputs
from pbsym.bounds.inversion import kl_inverse_at, lower_kl_inverse_at
from pbsym.bounds.statements import KL, RISK, BoundStatement, statement
from pbsym.errors import InputError
from pbsym.kernel.enclosure import precision
from pbsym.latex.infix_parser import number
from pbsym.numerics import Certified, Undecided, decide, digits_of
from pbsym.numerics.certified import value_at
from pbsym.numerics.scalars import Scalar, Special
from pbsym.proof import Derivation
from pbsym.terms import Num, Term, Var

DIGITS = 20
_NEGLIGIBLE = arb(2) ** -3500


@dataclass(frozen=True)
class Evaluation:
    """A bound at some inputs. `lower` and `upper` are certified; `value` is rounded to nearest, so quote `upper`."""

    statement: BoundStatement
    inputs: Mapping[Var, Term]
    digits: int
    value: str
    lower: str
    upper: str
    sampling: "Evaluation | None" = None  # the bound on the empirical risk, if that was estimated from draws

    def point(self, bits: int) -> dict[Var, Any]:
        """The inputs, with an estimated empirical risk replaced by the bound on it."""
        return _point(self.inputs, self.sampling, bits)

    @cached_property
    def vacuous(self) -> bool:
        """Whether `upper` is no less than the largest loss, and so says nothing."""
        ends = self.statement.loss_range
        return ends is not None and decide(number(self.upper) >= ends[1], self.inputs) is True

    @cached_property
    def parts(self) -> dict[str, str]:
        """Four numbers that add up to the bound, to nearest. See `split`."""
        names = ("empirical_risk", "complexity", "confidence", "tuning")
        return {name: self._part(place) for place, name in enumerate(names)}

    def _part(self, place: int) -> str:
        def compute(bits: int) -> Scalar:
            part = split(self.statement, self.point(bits), bits)[place]
            # A difference that cancels exactly stays a ball around zero, however precise.
            if bits > 4000 + 4 * self.digits and type(part) is arb and part.contains(0):
                return 0 * part if part.rad() < _NEGLIGIBLE or bits > 16_000 + 3 * self.digits else part
            return part

        return digits_of(compute, self.digits).value


def bound(
    name: str | Derivation,
    *,
    risk: Numeric | None = None,
    kl: Numeric | None = None,
    n: Numeric | None = None,
    delta: Numeric | None = None,
    lam: Numeric | None = None,
    draws: Numeric | None = None,
    draws_delta: Numeric | None = None,
    digits: int = DIGITS,
    **others: Numeric,
) -> Evaluation:
    """Evaluate the right side of a proved bound. An input outside its hypotheses raises `InputError`.

    With `draws`, `risk` is the mean over that many networks drawn from the posterior, and is first corrected at the
    level `draws_delta`; the result then fails with probability at most `delta` + `draws_delta`.

    >>> bound("linear", risk="5/100", kl="log(4)", n=100, delta="0.1", lam=2, digits=6).upper
    '0.318445'
    """
    proved = statement(name)
    if "delta'" in proved.inputs and "m" in proved.inputs:  # the theorem itself holds the Monte-Carlo correction
        others, draws, draws_delta = {"m": draws, "delta'": draws_delta, **others}, None, None  # type: ignore[dict-item]
    values = validate_inputs(proved, {"risk": risk, "kl": kl, "n": n, "delta": delta, "lam": lam, **others})
    sampling = None
    if draws is not None or draws_delta is not None:
        if draws is None or draws_delta is None:
            raise InputError("the Monte-Carlo correction needs both the number of draws and their own delta")
        if (
            not proved.loss_range
            or [decide(end.eq(to), values) for to, end in enumerate(proved.loss_range)] != [True] * 2
        ):
            raise InputError("the Monte-Carlo correction assumes a loss in [0, 1]")
        if not proved.rises_with_risk:
            raise InputError(
                f"the Monte-Carlo correction needs a bound that rises with the empirical risk, and that is not known "
                f"of {proved.name}"
            )
        sampling = bound("monte-carlo", risk=values[RISK], m=draws, delta=draws_delta, digits=digits)
        if not decide(proved.derivation.statement.args[1] > exact(draws_delta), values):
            raise InputError("delta and the delta of the draws must add up to less than 1, or the bound says nothing")
    if "delta'" in proved.inputs and decide(proved.derivation.statement.args[1] > 0, values) is False:
        raise InputError("delta and the delta of the draws must add up to less than 1, or the bound says nothing")
    try:
        found = _certified(lambda bits: value(proved, _point(values, sampling, bits), bits), digits, proved.inverted)
    except Undecided as error:
        raise Undecided(f"cannot evaluate the {proved.name} bound at these inputs: {error}") from error
    return Evaluation(proved, values, digits, found.value, found.lower, found.upper, sampling)


def _point(values: Mapping[Var, Term], sampling: Evaluation | None, bits: int) -> dict[Var, Any]:
    return {**values, RISK: value(sampling.statement, sampling.inputs, bits)} if sampling else dict(values)


def kl_inverse(q: Numeric, b: Numeric, digits: int = DIGITS, *, lower: bool = False) -> Certified:
    """The largest p in [0, 1] with kl(q‖p) ≤ b, or with `lower` the least. Its ends are rounded outward.

    >>> kl_inverse("0.1", "0.02", digits=6).upper
    '0.170384'
    """
    terms = exact(q, "q"), exact(b, "b")

    def compute(bits: int) -> Scalar:
        risk, budget = (value_at(term, {}, bits) for term in terms)
        if Special in (type(risk), type(budget)) or risk < 0 or risk > 1 or budget < 0:
            raise InputError(f"the kl inverse needs 0 ≤ q ≤ 1 and 0 ≤ b < ∞, not q = {q} and b = {b}")
        return (lower_kl_inverse_at if lower else kl_inverse_at)(risk, budget, bits)

    return _certified(compute, digits, True)


def value(proved: BoundStatement, values: Mapping[Var, Any], bits: int) -> Scalar:
    """One evaluation, at a precision, with no check of the hypotheses."""
    right = value_at(proved.formula, values, bits)
    if type(right) is Special:
        raise Undecided(f"it is {right.value}")
    return kl_inverse_at(value_at(RISK, values, bits), right, bits) if proved.inverted else right


def split(proved: BoundStatement, values: Mapping[Var, Any], bits: int) -> tuple[Scalar, ...]:
    """The empirical risk; what KL adds; what δ < 1 adds at KL = 0; and the rest, which is there even at δ = 1.

    For the linear bound these are its four terms. For the others the split depends on this order.
    """
    plain = {**values, KL: Num(0)}
    certain = {var: Num(1) if var.name == "delta" else given for var, given in plain.items()}
    whole, without_kl, rest = (value(proved, point, bits) for point in (values, plain, certain))
    risk = value_at(RISK, values, bits)
    has_no_kl = KL not in values or value_at(KL, values, bits) == 0
    with precision(bits):
        return risk, 0 * risk if has_no_kl else whole - without_kl, without_kl - rest, rest - risk


def _certified(compute: Callable[[int], Scalar], digits: int, at_most_one: bool) -> Certified:
    found = digits_of(compute, digits)
    return replace(found, upper="1") if at_most_one and Decimal(found.upper) > 1 else found
