"""Small learning problems in which a faulty claim is false. Probabilities are exact, and comparisons certified.

Each function takes its problem as arguments, and gives None if the claim happens to hold there.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from itertools import product

from pbsym.bounds.statements import KL, RISK, statement
from pbsym.latex.infix_parser import number
from pbsym.numerics import Undecided, certify, decide
from pbsym.proof.derivation import Text
from pbsym.terms import Term, Var, as_term, ops

_P, _Q, _h, _n, _delta, _lam, _w, _x, _z = map(Var, ("P", "Q", "h", "n", "delta", "lam", "w", "x", "z"))


@dataclass(frozen=True)
class Counterexample:
    problem: Text
    table: tuple[tuple[Text, ...], ...]  # its first row is the header
    verdict: Text  # leads up to `inequality`
    inequality: Term  # closed, and certified true
    figures: Mapping[str, str]  # exact fractions, or decimals to nearest


@dataclass(frozen=True)
class FixedInputs:
    """The numbers of the linear bound that are fixed in advance."""

    n: int
    delta: str  # exact decimals
    lam: str

    def claimed(self, risk: Fraction, kl: Term | int = 0) -> Term:
        """The right side of the theorem, whether or not its hypotheses hold."""
        proved = statement("linear")
        fixed = {proved.inputs[name]: getattr(self, name) for name in ("n", "delta", "lam")}
        return proved.formula.subs({RISK: risk, KL: kl, **fixed})

    @property
    def words(self) -> Text:
        return "Take ", _n.eq(self.n), ", ", _delta.eq(self.delta), " and ", _lam.eq(self.lam), "."


def missed_support(
    prior: Sequence[Fraction] = (Fraction(1, 2), Fraction(1, 2)),
    posterior: Sequence[Fraction] = (Fraction(1), Fraction(0)),
    h: Sequence[int] = (2, 3),
) -> Counterexample | None:
    weights = [p * ops.exp(value) for p, value in zip(map(as_term, prior), h, strict=True)]
    restricted = reduce(ops.add, (weight for weight, q in zip(weights, posterior, strict=True) if q > 0))
    whole = reduce(ops.add, weights)
    if restricted is whole or not _holds(restricted < whole):
        return None
    rows = [
        tuple((as_term(value),) for value in (point, p, q, q / p, value))
        for point, (p, q, value) in enumerate(zip(prior, posterior, h, strict=True), 1)
    ]
    return Counterexample(
        ("Take a posterior that gives no mass to a network that the prior allows. Its density is ", Var("r"), "."),
        (((_w,), (_P,), (_Q,), (Var("r"),), (_h,)), *rows),
        ("The integral over the support of ", _Q, " is then strictly smaller than the integral under ", _P, ":"),
        ops.lt(restricted, whole),
        {"restricted": _nearest(restricted), "whole": _nearest(whole)},
    )


def memorised_prior(values: int = 8, setting: FixedInputs = FixedInputs(4, "0.1", "2")) -> Counterexample | None:
    """A counterexample to the bound with a prior fitted to the sample, found by visiting every sample."""
    seen = Counter(len(set(sample)) for sample in product(range(values), repeat=setting.n))
    cases = [
        (count, Fraction(samples, values**setting.n), Fraction(0), 1 - Fraction(count, values))
        for count, samples in sorted(seen.items())
    ]
    problem = (
        f"An example is one of {values} values, all equally likely. A predictor is a set of values; it loses 0 on "
        "those and 1 on the rest. Put both the prior and the posterior on the set of values in the sample, so that the "
        "empirical risk and the divergence are both 0. ", *setting.words, f" There are {values**setting.n} samples.",
    )  # fmt: skip
    return _failing(problem, "Values seen", cases, setting)


def heavy_tail(
    outlier: int = 10, chance: Fraction = Fraction(1, 100), setting: FixedInputs = FixedInputs(5, "0.1", "2")
) -> Counterexample | None:
    n, loss = setting.n, outlier**2
    cases = [
        (k, math.comb(n, k) * chance**k * (1 - chance) ** (n - k), Fraction(k * loss, n), chance * loss)
        for k in range(n + 1)
    ]
    problem = (
        "There is one predictor, ", _w.eq(0), ", so the divergence is 0. The loss is ", (_w - _z) ** 2,
        f". An example is {outlier} with probability ", as_term(chance), ", and otherwise 0. ", *setting.words,
    )  # fmt: skip
    return _failing(problem, "Outliers", cases, setting)


def averaged_weights(
    networks: Sequence[tuple[int, int]] = ((1, -1), (-1, 1)),
    setting: FixedInputs = FixedInputs(100, "0.05", "0.5"),
) -> Counterexample | None:
    """The posterior is the prior, uniform on the networks. The claim fails on every sample if it does on the worst."""
    inputs = (-1, 1)

    def losses(weights: Sequence[Fraction]) -> list[Fraction]:
        return [min(Fraction(1), abs(Fraction(sum(w * x for w in weights if w * x > 0)) - abs(x))) for x in inputs]

    def mean(numbers: Sequence[Fraction]) -> Fraction:
        return Fraction(sum(numbers), len(numbers))

    drawn = [list(map(Fraction, network)) for network in networks]
    centre = [mean(column) for column in zip(*drawn, strict=True)]
    by_input = [mean(column) for column in zip(*map(losses, drawn), strict=True)]
    at_centre, claimed = mean(losses(centre)), setting.claimed(max(by_input))
    if not _holds(ops.gt(at_centre, claimed)):
        return None
    units = [ops.maximum(0, Var(name) * _x) for name in ("w1", "w2")]
    rows = [
        ((label,), (ops.pair(*weights),), (as_term(mean(losses(weights))),))
        for label, weights in (*(("drawn", network) for network in drawn), ("averaged", centre))
    ]
    problem = (
        "A network with two hidden units computes ", units[0] + units[1], ". It should give ", abs(_x),
        " at ", _x.eq(-1), " and ", _x.eq(1), ", which are equally likely, and loses its error, up to 1. The prior and "
        f"the posterior are both uniform on the {len(networks)} networks drawn below. ", *setting.words,
    )  # fmt: skip
    return Counterexample(
        problem,
        ((("Network",), ("Weights",), ("Risk",)), *rows),
        ("The risk of the posterior is ", as_term(mean(by_input)), ". On every sample, the risk at the averaged "
         "weights exceeds both that and the bound, which is about ", number(_nearest(claimed)), ":"),
        ops.gt(at_centre, claimed),
        {"posterior_risk": str(mean(by_input)), "risk_at_mean": str(at_centre), "bound": _nearest(claimed)},
    )  # fmt: skip


def _failing(
    problem: Text, label: str, cases: Sequence[tuple[int, Fraction, Fraction, Fraction]], setting: FixedInputs
) -> Counterexample | None:
    """A counterexample, if the cases give one. Each has a count that names it, its probability, and both risks."""
    rows: list[tuple[Text, ...]] = [((label,), ("Probability",), ("True risk",), ("Claimed bound",), ("Claim",))]
    failure = Fraction(0)
    for count, probability, empirical, true in cases:
        claimed = setting.claimed(empirical)
        fails = _holds(ops.gt(true, claimed))
        failure += probability * fails
        numbers = map(as_term, (count, _written(probability), true, number(_nearest(claimed))))
        rows.append((*((term,) for term in numbers), ("fails" if fails else "holds",)))
    if failure <= Fraction(setting.delta):
        return None
    return Counterexample(
        problem,
        tuple(rows),
        (
            "The claimed bound may fail with probability at most ",
            _delta,
            ". Adding up the cases, it fails with probability",
        ),
        ops.gt(_written(failure), setting.delta),
        {
            "failure_probability": str(failure),
            "delta": setting.delta,
            "n": str(setting.n),
            "lam": setting.lam,
        },
    )


def _written(probability: Fraction) -> Term:
    """The exact value, as a fraction or as a decimal, whichever is shorter."""
    decimal = certify(as_term(probability), digits=40)
    is_shorter = decimal.lower == decimal.upper and len(decimal.value) < len(str(probability))
    return number(decimal.value) if is_shorter else as_term(probability)


def _holds(claim: Term) -> bool:
    if (truth := decide(claim)) is None:
        raise Undecided(f"could not decide {claim}")
    return truth


def _nearest(term: Term) -> str:
    return certify(term, digits=6).value
