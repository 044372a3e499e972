"""`certify_network`: the proved `certificate`, at a checkpoint, a declared grid of priors and Monte-Carlo errors."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any

import sympy

from pbsym.bounds.checkpoints import SPREADS, STORED, Layer, read_layers
from pbsym.bounds.inputs import Numeric, exact
from pbsym.bounds.statements import KL, RISK, event_of
from pbsym.distributions import arrays
from pbsym.distributions.compound import diagonal_summand
from pbsym.errors import InputError
from pbsym.kernel.enclosure import precision
from pbsym.latex.infix_parser import number
from pbsym.latex.write import text
from pbsym.numerics import Certified, Undecided, certify, decide
from pbsym.numerics.certified import value_at, with_rising_precision
from pbsym.numerics.digits import round_to_digits
from pbsym.terms import Num, Term, Var, as_term, ops, vocabulary
from pbsym.terms.traversal import conjuncts, replace
from pbsym.theory import catalogue

WEIGHT = Var("p_j")
_KL_DIGITS = 25
# The theorem's list of priors is infinite, and each has a positive weight. A finite grid leaves this much to the rest.
_LEFT_OVER = Fraction(1, 10**30)


@dataclass(frozen=True)
class NetworkCertificate:
    """With probability at least `confidence`, the true risk is at most `bound.upper`."""

    bound: Certified
    confidence: str  # rounded down
    empirical_risk: Certified  # the bound on it, from the draws
    kl: str  # rounded up
    prior_sd: Term
    index: int  # of the prior in its grid, from 1
    inputs: dict[Var, Term]
    formula: Term  # the theorem's, in the variables of `inputs`
    layers: tuple[Layer, ...]
    ignored: tuple[str, ...]


def certify_network(
    checkpoint: str | Path,
    *,
    n: Numeric,
    delta: Numeric,
    draws_delta: Numeric,
    draws: Numeric | None = None,
    errors: Numeric | Path | None = None,
    risk: Numeric | None = None,
    grid: Sequence[Numeric] = (),
    geometric_grid: Sequence[Numeric] = (),
    prior_sd: Numeric | None = None,
    prior_mean: str | Path | None = None,
    spread: str | None = None,
    ignore: Sequence[str] = (),
    digits: int = 6,
) -> NetworkCertificate:
    """Bound the true risk of a network whose weights are drawn from the checkpoint's Gaussians.

    The prior has the means of `prior_mean`, or 0, and one sd: from the list `grid`, or from `geometric_grid` = (c, b),
    whose j-th variance is c·exp(−j/b). Without `prior_sd` the best is taken, which the theorem allows.
    """
    formula, level, hypotheses = _statement()
    given = _sample(exact(n, "n"), draws, errors, risk)
    given |= {"delta": exact(delta, "delta"), "delta'": exact(draws_delta, "the delta of the draws")}
    inputs = {var: given[var.name] for var in (*formula.variables, *level.variables) if var.name in given}
    for claim in (*hypotheses, vocabulary.between(0, RISK, 1), level > 0):
        if set(claim.variables) <= inputs.keys() and decide(claim, inputs) is not True:
            found = " and ".join(f"{text(var)} = {text(inputs[var])}" for var in claim.variables)
            raise InputError(f"the certificate needs {text(claim)}, which fails for {found}")
    layers, ignored = read_layers(Path(checkpoint), Path(prior_mean) if prior_mean else None, spread, ignore)
    index, sd, weight = _prior(layers, grid, geometric_grid, prior_sd)
    kl = round_to_digits(_divergence(layers, sd), _KL_DIGITS, "up")
    inputs |= {KL: number(kl), WEIGHT: weight}
    bound, sampled = (certify(term, inputs, digits) for term in (formula, formula.args[0]))
    confidence, kl = certify(level, inputs, max(digits, 12)).lower, certify(number(kl), digits=digits).upper
    return NetworkCertificate(bound, confidence, sampled, kl, sd, index, inputs, formula, tuple(layers), tuple(ignored))


def _statement() -> tuple[Term, Term, list[Term]]:
    """The theorem's bound, in a variable for each quantity; its level; and its hypotheses."""
    proved = catalogue.derivation("certificate")
    right = event_of(proved)[3].args[1]
    inputs: dict[Term, Term] = {right.args[0].args[0]: RISK}  # it is kl⁻¹(kl⁻¹(estimate, ...), budget)
    for part in right.args[1].walk():
        if part.op is vocabulary.KL or part.op is ops.item and part.type is WEIGHT.type:
            inputs[part] = KL if part.op is vocabulary.KL else WEIGHT
    hypotheses = [part for claim in proved.theorem.hypotheses for part in conjuncts(claim) if part.variables]
    return replace(right, inputs), proved.statement.args[1], hypotheses


def _count(value: Numeric, name: str, least: int) -> Term:
    if decide(ops.is_integer(term := exact(value, name)) & (term >= least)) is not True:
        raise InputError(f"{name} must be a whole number of at least {least}, not {text(term)}")
    return term


def _sample(n: Term, draws: Numeric | None, errors: Numeric | Path | None, risk: Numeric | None) -> dict[str, Term]:
    """n, the number of draws, and their mean empirical risk, by the theorem's names."""
    if (errors is None) == (risk is None):
        raise InputError("give either the errors of the draws or their mean risk")
    if isinstance(errors, Path) or isinstance(errors, str) and errors.lower().endswith(".npy"):
        counts = arrays.checked_array(arrays.load(Path(errors)), str(errors))
        if counts.ndim != 1 or (counts % 1).any() or counts.min() < 0 or not decide(n >= int(counts.max())):
            raise InputError(
                f"{errors} must list, for each draw, its number of errors among the n: from 0 to {text(n)}"
            )
        if draws is not None and not decide(exact(draws).eq(counts.size)):
            raise InputError(f"{errors} lists {counts.size} draws, not {draws}")
        draws, errors = counts.size, sum(map(int, counts))
    if draws is None:
        raise InputError("give the number of draws from the posterior")
    n, m = _count(n, "n", 1), _count(draws, "the number of draws", 1)
    mean = exact(risk, "risk") if risk is not None else _count(errors or 0, "the number of errors", 0) / (m * n)
    return {"n": n, "m": m, "risk": mean}


def _prior(
    layers: list[Layer], grid: Sequence[Numeric], geometric: Sequence[Numeric], wanted: Numeric | None
) -> tuple[int, Term, Term]:
    """The index, sd and weight of the prior. Any choice is valid, so floats may make it."""
    if isinstance(grid, str) or bool(grid) == bool(geometric) or geometric and len(geometric) != 2:
        raise InputError("declare one grid of priors: a list of sds, or the c and b of a geometric grid")
    values = [exact(value, "each number of the grid") for value in grid or geometric]
    if not all(decide((value > "0." + "0" * 29 + "1") & (value < 10**30)) for value in values):
        raise InputError("each number of the grid must lie between 1e-30 and 1e30")
    size, squares = sum(layer.mean.size for layer in layers), sum(map(_squares, layers))
    if not 0 < squares < math.inf:
        raise InputError("the weights or their spreads are beyond the range of floats")
    if geometric:
        if wanted is not None:
            raise InputError("a geometric grid takes its best prior; to name one, list the grid")
        best = _float(values[1]) * math.log(_float(values[0]) * size / squares)  # for KL alone; a lower j weighs more
        near = {max(1, round(best) - step) for step in range(-1, 50)} | {1}
        options = [
            (j, ops.sqrt(values[0] * ops.exp(-(as_term(j) / values[1]))), Num(6) / (ops.PI * j) ** 2)
            for j in sorted(near)
        ]
    else:
        options = [(j, sd, as_term((1 - _LEFT_OVER) / len(values))) for j, sd in enumerate(values, 1)]
        if wanted is not None and not (
            options := [one for one in options if decide(one[1].eq(exact(wanted))) or one[1] is exact(wanted)]
        ):
            raise InputError(f"the prior sd {wanted} is not on the declared grid")

    def cost(option: tuple[int, Term, Term]) -> float:
        log_sd = _float(ops.log(option[1]))
        return squares * math.exp(min(-2 * log_sd, 700)) / 2 + size * log_sd - _float(ops.log(option[2]))

    return min(options, key=cost)


def _float(term: Term) -> float:
    return float(value_at(term, {}, 64))


def _squares(layer: Layer) -> float:
    """The expected squared distance from the prior's mean, in floats."""
    numpy, stored = arrays.require_numpy(), layer.stored.astype(float)
    with numpy.errstate(all="ignore"):
        sd = sympy.lambdify(STORED, SPREADS[layer.spread][0], "numpy")(stored)
        shift = layer.mean.astype(float) - (0 if layer.prior_mean is None else layer.prior_mean)
        return float((shift**2 + sd**2).sum())


def _divergence(layers: list[Layer], prior_sd: Term) -> Any:
    """A ball around KL, from the proved sum over coordinates."""
    summand, (mean, sd, centre, scale) = diagonal_summand()

    def of_layer(layer: Layer, bits: int) -> Any:
        entries = {mean: layer.mean, STORED: layer.stored, scale: prior_sd}
        entries[centre] = Num(0) if layer.prior_mean is None else layer.prior_mean
        return arrays.total(summand.subs(sd, SPREADS[layer.spread][0]), entries, layer.mean.size, bits)

    def is_narrow(ball: Any) -> bool:
        return bool(ball.is_finite() and ball.rad() < 1e-20 * (1 + abs(ball)))

    # One layer of tiny spreads may need many bits, and the others should not pay for it.
    shares = [with_rising_precision(partial(of_layer, layer), is_narrow, _KL_DIGITS) for layer in layers]
    if not all(map(is_narrow, shares)):
        raise Undecided("a spread is too small for its divergence to be certified")
    with precision(256):
        return sum(shares)
