"""`cure`: a search for a formula that equals the given one and keeps its digits in floats.

It follows Herbie (Panchekha and others, PLDI 2015): rewrite, measure at sample points, expand in series, and switch
among the best. Unlike there, a step is kept only with a theorem.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from random import Random

from pbsym.edges import corners
from pbsym.edges.floats import FLOAT64, Floats
from pbsym.edges.regimes import regimes, tests_for
from pbsym.edges.rewrites import FloatRewrite, domain, proof, rewrites
from pbsym.edges.sample import Sample
from pbsym.edges.scalarise import scalarise, without_library
from pbsym.edges.series import Series, remainder_forms, series
from pbsym.edges.subjects import Point, Subject
from pbsym.kernel import Theorem
from pbsym.terms import Term, all_of, ops
from pbsym.terms.traversal import size

_POINTS, _SEED = 200, 1  # not the audit's seed, so that the audit is a fair test
_EXPANSIONS, _SERIES_ROUNDS, _KEPT, _MOST_PROOF_ROUNDS = 14, 3, 10, 12


@dataclass(frozen=True)
class CuredFormula:
    """`steps` are the exact rewrites, each with its theorem, and `series` the polynomials that it switches to."""

    formula: Term
    steps: tuple[tuple[Term, Term, Theorem], ...]
    series: tuple[Series, ...]


def cure(examined: Subject, usual: Point, failures: Sequence[tuple[Floats, Point]]) -> CuredFormula | None:
    """The most accurate formula found, at the `failures` and over the ranges; None if none is better."""
    points = ((FLOAT64, point) for point in corners.audit_points(examined, usual, FLOAT64, _POINTS, _SEED))
    random = Random(_SEED)  # corners are round numbers, at which a bad formula may be lucky
    nearby = (
        (FLOAT64, {var: FLOAT64.number(value) * (1 + random.gauss(0, 2**-bits)) for var, value in point.items()})
        for kind, point in failures
        for bits in (12, 24, 40)
        if kind is FLOAT64
    )
    search = _Search(scalarise(examined.formula), examined.conditions, Sample(examined, (*failures, *nearby, *points)))
    search.rewrite()
    search.expand_in_series()
    return search.result()


class _Search:
    def __init__(self, original: Term, conditions: tuple[Term, ...], sample: Sample) -> None:
        self.original, self.sample = original, sample
        self.conditions = (*conditions, *domain(without_library(original)))
        self.steps: dict[Term, tuple[FloatRewrite | Series, ...]] = {}
        self.losses: dict[Term, list[float]] = {}
        self.rank: dict[Term, float] = {}
        self.add(original, ())

    def add(self, formula: Term, steps: tuple[FloatRewrite | Series, ...]) -> None:
        if formula not in self.steps:
            self.steps[formula], self.losses[formula] = steps, self.sample.losses(formula)
            self.rank[formula] = sum(self.losses[formula]) + size(formula) / 10

    def ranked(self) -> list[Term]:
        return sorted(self.rank, key=self.rank.__getitem__)

    def cover(self) -> list[Term]:
        """The best formula, and then each that most improves on those before it."""
        ranked = self.ranked()
        chosen, least = ranked[:1], self.losses[ranked[0]]
        while len(chosen) < _KEPT and sum(least) >= 1:
            other = min(ranked, key=lambda formula: sum(map(min, least, self.losses[formula])) + size(formula) / 10)
            if sum(improved := list(map(min, least, self.losses[other]))) > sum(least) - 1:
                break
            chosen, least = [*chosen, other], improved
        return chosen

    def is_done(self) -> bool:
        return sum(self.losses[self.ranked()[0]]) < 1

    def rewrite(self) -> None:
        expanded: set[Term] = set()
        while len(expanded) < _EXPANSIONS and not self.is_done():
            # In turn the best, and the nearest to the original: two rewrites may help where one does not.
            order = self.ranked() if len(expanded) % 2 else sorted(self.ranked(), key=lambda one: len(self.steps[one]))
            if (formula := next((one for one in (*self.cover(), *order) if one not in expanded), None)) is None:
                return
            expanded.add(formula)
            for changed, steps in rewrites(formula):
                self.add(changed, (*self.steps[formula], *steps))

    def expand_in_series(self) -> None:
        if sum(map(min, zip(*(self.losses[formula] for formula in self.cover()), strict=True))) < 1:
            return
        for changed, steps, remainders in remainder_forms(self.original):
            self.add(changed, (*steps, *remainders))
        for _ in range(_SERIES_ROUNDS):
            for formula in () if self.is_done() else dict.fromkeys((self.original, *self.cover())):
                for changed, found in series(formula):
                    self.add(changed, (*self.steps[formula], found))

    def result(self) -> CuredFormula | None:
        """Proofs cost most, so only the formulas that are chosen get them; if one fails, the choice is made again."""
        tests, proved = tests_for(self.original, self.sample), {self.original}
        for attempt in range(_MOST_PROOF_ROUNDS, -1, -1):
            options = sorted({*self.cover(), *proved} if attempt else proved, key=lambda one: (size(one), str(one)))
            formula, used = regimes({option: self.losses[option] for option in options}, tests)
            if proved.issuperset(used):
                break
            for option in used:
                if option not in proved and option in self.rank and (guarded := self._guarded(option)):
                    proved.add(guarded)
        if formula is self.original:
            return None
        steps = list(dict.fromkeys(step for option in used for step in self.steps[option]))
        exact = [step for step in steps if isinstance(step, FloatRewrite)]
        theorems = [(step.before, step.after, found[0]) for step in exact if (found := proof(step, self.conditions))]
        return CuredFormula(formula, tuple(theorems), tuple(step for step in steps if isinstance(step, Series)))

    def _guarded(self, formula: Term) -> Term | None:
        """The formula, falling back on the original where its theorems need more than the ranges; None if one fails."""
        needs: list[Term] = []
        for step in self.steps[formula]:
            rewrite = step.equal if isinstance(step, Series) else step
            if (found := proof(rewrite, self.conditions)) is None:
                for other in [other for other in self.rank if step in self.steps[other]]:
                    del self.rank[other]
                return None
            needs += [reduce(lambda claim, guard: ~guard | claim, rewrite.guards, need) for need in found[1]]
        if not needs:
            return formula
        del self.rank[formula]
        self.add(guarded := ops.ite(all_of(*dict.fromkeys(needs)), formula, self.original), self.steps[formula])
        return guarded
