"""`search`, for a point that meets the assumptions and refutes a claim. It is seeded, and bounded by counted work."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from flint import arb, fmpq

from pbsym.errors import TermError
from pbsym.numerics.models.abstract_points import with_abstract_points
from pbsym.numerics.models.describe import Description, text
from pbsym.numerics.models.large_samples import with_a_large_sample
from pbsym.numerics.models.model import EXTREMAL, TWO_POINTS
from pbsym.numerics.models.parameters import Parameters, Sampler, simpler
from pbsym.numerics.models.plan import Plan
from pbsym.numerics.models.repair import ModelBuilder
from pbsym.numerics.observation import Observation, components, is_relation, observe, strip_quantifiers
from pbsym.numerics.work import Imprecise, Undecided, Unrefuted, evaluation, meter
from pbsym.terms import Num, Number, Term, ops, vocabulary

_BITS, _MORE_BITS, _MOST_BITS = 96, 768, 8192
_WORK, _WORK_AT_A_POINT = 400_000, 150_000  # see `work.meter`
_SHARE_WITHOUT_A_POINT = 0.15  # of the work: a search that has judged no point by then seldom does
_FEWEST_TRIES, _MORE_TRIES = 3, 24  # at meeting the assumptions once; nearly every success comes within ten
_BRIEF = 0.3  # with less effort, a third of the points will do where they are costly
_POINTS, _POINTS_FOR_AN_EQUATION, _LOCAL_STEPS, _FRESH_STARTS = 130, 60, 40, 25


class Witness:
    """A point that meets the assumptions. It is made as simple as can be when first looked at."""

    def __init__(self, hunt: _Hunt, trial: _Trial) -> None:
        self._hunt, self._found = hunt, trial

    @cached_property
    def _trial(self) -> _Trial:
        return self._hunt.simplified(self._found)

    @cached_property
    def _texts(self) -> tuple[tuple[tuple[str, str], ...], str, str]:
        claim = self._hunt.claim
        with evaluation(self._trial.bits, 10 * _WORK):
            model = self._hunt.builder.model(self._trial.parameters.changed({}))
            model.assign(self._hunt.plan.variables)
            sides = [model(side) for side in claim.args] if is_relation(claim) else [model(claim)]
            values = tuple(Description(model).of(self._hunt.shown))
            if len(sides) == 1:
                return values, "", ""
            return values, text(sides[0], digits := _digits_apart(*sides)), text(sides[1], digits)

    @property
    def values(self) -> tuple[tuple[str, str], ...]:
        """The name of each variable, with its value in words."""
        return self._texts[0]

    @property
    def lhs(self) -> str:
        """The value of the left side, if the claim is a relation."""
        return self._texts[1]

    @property
    def rhs(self) -> str:
        return self._texts[2]

    @property
    def work(self) -> int:
        """The cost of one evaluation at this point, in the units of `work.meter`."""
        return self._found.work

    def refutes(self, claim: Term) -> bool:
        """Whether another claim certainly fails at the point as first found, which is the less special."""
        state = self._hunt.sampler.random.getstate()
        try:
            claim, trial = self._hunt.plan.rewritten(claim), self._found
            with evaluation(trial.bits, _WORK_AT_A_POINT):
                model = self._hunt.builder.model(trial.parameters.changed({}))
                return (
                    all(var in model.plan.bounds for var in claim.variables)
                    and observe(model, claim)[0] is Observation.FAILS
                )
        except (Undecided, TermError):
            return False
        finally:  # a witness is shared, and must look the same whatever it was asked
            self._hunt.sampler.random.setstate(state)

    def __repr__(self) -> str:
        return f"Witness(values={self.values}, lhs={self.lhs!r}, rhs={self.rhs!r})"


@dataclass(frozen=True)
class Search:
    witness: Witness | None = None  # the assumptions hold there, the sides are defined, and the claim fails
    undefined: Witness | None = None  # the assumptions hold there, and a side is undefined
    tested: int = 0  # distinct points that met the assumptions, and where the claim held as far as could be seen
    reason: str = ""  # why, if none was tested
    unmet: tuple[Term, ...] = ()  # assumptions that no point could be certified to meet


def search(claim: Term, assumptions: Sequence[Term] = (), *, effort: float = 1.0) -> Search:
    """Look for a counterexample among the values of the free variables. `effort` scales the points and the work.

    >>> from pbsym.terms import Var
    >>> x = Var("x")
    >>> search(x / (1 + x) < ops.log(1 + x), [x > -1]).witness.values
    (('x', '0'),)
    """
    try:
        claim, premises = strip_quantifiers(claim, assumptions)
        claim, assumptions = with_abstract_points(claim, [*assumptions, *premises])
        related, *others = components(claim, assumptions)
        for group in others:
            if not (found := _satisfied(group)).tested:
                return found
        found = _with_either_root(claim, related, effort)
        return found if found.witness or effort < 1 else _in_large_samples(claim, related, found)
    except RecursionError:
        return Search(reason="it is nested too deeply to evaluate")


def _in_large_samples(claim: Term, assumptions: Sequence[Term], found: Search) -> Search:
    """What was found, with one more search if the claim is a bound that a large sample may break."""
    if claim.op is ops.eq or not (large := with_a_large_sample(claim, assumptions)):
        return found
    more = _Hunt(*large, effort=0.6, is_large=True).run()
    return more if more.witness or more.tested > 0 == found.tested else found


@lru_cache(maxsize=512)
def _satisfied(assumptions: tuple[Term, ...]) -> Search:
    return _with_either_root(ops.TRUE, assumptions, 1.0)


def _with_either_root(claim: Term, assumptions: Sequence[Term], effort: float) -> Search:
    """An assumption such as x² = 4 is met by substitution, one sign at a time."""
    hunt = _Hunt(claim, assumptions, effort)
    first = hunt.run()
    is_settled = first.witness or (claim is ops.TRUE and first.tested)  # then one point was all that was asked for
    if is_settled or not hunt.plan.has_other_roots:
        return first
    second = _Hunt(claim, assumptions, effort, other_roots=True).run()
    if not (second.witness or second.tested):
        return first
    return Search(second.witness, first.undefined or second.undefined, first.tested + second.tested)


class _Trial(NamedTuple):
    seen: Observation
    parameters: Parameters
    bits: int
    margin: float | None = None  # by which an inequality holds, relative to its sides
    work: int = 0


class _Hunt:
    def __init__(
        self, claim: Term, assumptions: Sequence[Term], effort: float, other_roots: bool = False, is_large: bool = False
    ) -> None:
        """If the sample `is_large`, it is drawn from two points, and these are mostly the ends of their range."""
        self.is_large = is_large
        self.shown = list(dict.fromkeys(var for term in (claim, *assumptions) for var in term.variables))
        self.plan = Plan([claim], assumptions, other_roots)
        self.claim, self.effort, self.builder = self.plan.claims[0], effort, ModelBuilder(self.plan)
        numerals = (part.value for term in self.plan.terms() for part in term.walk() if isinstance(part, Num))
        self.sampler = Sampler(0, [fmpq(*n.as_integer_ratio()) for n in dict.fromkeys(numerals) if n and n < 10**30])
        self.visited: set[Any] = set()
        self.held: list[_Trial] = []
        self.undefined: _Trial | None = None
        self.compared: list[tuple[Any, Any]] = []  # in the claim, at the last point
        self.built, self.obstacle = 0, ""
        self.deadline = meter.spent + effort * _WORK

    def run(self) -> Search:
        failure = self._sample() or self._descend()
        witness = failure and Witness(self, failure)
        undefined = Witness(self, self.undefined) if self.undefined else None
        if witness or self.held:
            return Search(witness, undefined, len(self.held))
        if self.built:
            return Search(None, undefined, reason=self.obstacle or "a side is undefined at every point tried")
        unmet = tuple(source for source, _ in self.builder.failures.most_common(1))
        cause = f"{unmet[0]} could not be met" if unmet else self.builder.obstacle or self.obstacle
        return Search(reason=f"no point was found that meets the assumptions: {cause}", unmet=unmet)

    def _sample(self) -> _Trial | None:
        equation = self.claim.op is ops.eq and not any(part.op in _BRANCHES for part in self.claim.walk())
        points = max(4, int(self.effort * (_POINTS_FOR_AN_EQUATION if equation else _POINTS)))
        is_a_bound = self.claim.op is not ops.eq and any(
            self.plan.bounds[var] for var in self.plan.variables if not isinstance(var.type, Number)
        )
        for count in range(3 * points):
            spent = 1 - (self.deadline - meter.spent) / (self.effort * _WORK)
            if spent >= 1 or len(self.held) >= (1 if self.claim is ops.TRUE else points):
                break
            if self.effort < _BRIEF and spent >= 1 / 3 <= len(self.held) / points:
                break
            if not self.held and self._is_hopeless(count, points, spent):
                break
            is_early = count < (4 if spent < 0.2 else 2) or self.built and max(count / points, spent) < 0.2
            self.sampler.wildness = 0 if is_early else (0.5, 0.8, 1)[count % 3] / (1 + self.is_large)
            modes = [EXTREMAL] * (is_a_bound and (count % 3 == 1) != self.is_large) + [TWO_POINTS] * self.is_large
            parameters = Parameters(self.sampler, dict.fromkeys(modes, fmpq(1)))
            if (trial := self._try(parameters)) and trial.seen is Observation.FAILS:
                return trial
            if trial and (edge := self._to_an_edge(trial)) and edge.seen is Observation.FAILS:
                return edge
            if not parameters.values:  # there is only one point
                break
        return None

    def _is_hopeless(self, count: int, points: int, spent: float) -> bool:
        """Whether to give up a search that has judged no point so far."""
        tries = points / 2 if self.built else _FEWEST_TRIES + _MORE_TRIES * self.effort
        return count >= tries or spent * max(self.effort, _BRIEF) >= _SHARE_WITHOUT_A_POINT

    def _to_an_edge(self, trial: _Trial) -> _Trial | None:
        """Move a threshold onto the extreme value that it was compared with: a tail bound is tightest there."""
        parameters, pairs = trial.parameters, [pair for pair in self.compared if type(pair[0]) is type(pair[1]) is fmpq]
        moves = []
        for key in (key for key in parameters.domains if len(key) == 1 and key[0] in self.claim.variables):
            others = [pair[1 - side] for pair in pairs for side in (0, 1) if pair[side] is parameters.values[key]]
            others = [other for other in others if parameters.domains[key].holds(other)]
            if self.is_large:  # there it is tightest a few standard deviations out
                moves += [{key: other} for other in sorted(others)[: len(others) // 3]]
            else:
                moves += [{key: end(others)} for end in (max, max, min) if others]
        return self._try(parameters.changed(self.sampler.random.choice(moves))) if moves else None

    def _descend(self) -> _Trial | None:
        """From the points where the inequality is nearest to failing, change one parameter at a time."""
        starts = sorted((trial for trial in self.held if trial.margin is not None), key=lambda trial: trial.margin or 0)
        allowance = self.effort * _WORK
        self.deadline = meter.spent + allowance / 4 if self.effort < _BRIEF else self.deadline + allowance / 2
        for best in starts[: len(starts) // 2 + 1 : len(starts) // 6 + 1]:
            patience = self.effort * _LOCAL_STEPS if best.parameters.domains else 0
            while (patience := patience - 1) > 0:
                if meter.spent > self.deadline:
                    return None
                key, domain = self.sampler.random.choice(list(best.parameters.domains.items()))
                moved = self.sampler.near(best.parameters.values[key], domain)
                trial = self._try(best.parameters.changed({key: moved})) if domain.holds(moved) else None
                if trial and trial.seen is Observation.FAILS:
                    return trial
                if trial and trial.margin is not None and trial.margin <= (best.margin or 0):
                    if (best.margin or 0) > max(trial.margin, 0.02):  # on its way down, not just closing in on equality
                        patience += min(self.effort, 1) * 4
                    best = trial
        return None

    def _try(self, parameters: Parameters, counted: bool = True) -> _Trial | None:
        """Repair the parameters until the assumptions hold, and judge the claim there."""
        trial = None
        for bits in (_BITS, _MORE_BITS, _MOST_BITS)[: 2 if self.plan.variables else 3]:
            try:
                with evaluation(bits, int(min(_WORK_AT_A_POINT, 1.5 * self.effort * _WORK))):
                    if (model := self.builder.build(parameters)) is None:
                        return None
                    self.built += 1
                    parameters = model.parameters
                    meter.compared = self.compared = []
                    before = meter.spent
                    seen, margin = observe(model, self.claim)
                    trial = _Trial(seen, parameters, bits, margin, meter.spent - before)
                    break
            except Unrefuted:
                trial = _Trial(Observation.HOLDS, parameters, bits)
                if self.plan.variables and len(self.held) % 16:  # a gap below 2^-96 is looked for only now and then
                    break
            except Undecided as error:
                self.obstacle = str(error)
                if not isinstance(error, Imprecise):
                    break
            finally:
                meter.compared = None
            parameters = parameters.changed({})
        if trial and counted:
            self._record(trial)
        return trial

    def _record(self, trial: _Trial) -> None:
        point = frozenset((key, str(trial.parameters.values[key])) for key in trial.parameters.domains)
        if trial.seen is Observation.HOLDS and point not in self.visited:
            self.visited.add(point)
            self.held.append(trial)
        if trial.seen is Observation.UNDEFINED and self.undefined is None:
            self.undefined = trial

    def simplified(self, trial: _Trial) -> _Trial:
        deadline = meter.spent + _WORK / 4
        self.sampler.wildness = 0
        for _ in range(_FRESH_STARTS if _bulk(trial.parameters) > 8 else 0):
            other = self._try(Parameters(self.sampler), counted=False) if meter.spent < deadline - _WORK / 8 else None
            if other and other.seen is trial.seen and _bulk(other.parameters) < _bulk(trial.parameters):
                trial = other
        for key in list(trial.parameters.domains)[:24]:
            for value in (
                simpler(trial.parameters.values[key], trial.parameters.domains[key])
                if key in trial.parameters.domains
                else ()
            ):
                if meter.spent > deadline:
                    return trial
                other = self._try(trial.parameters.changed({key: value}), counted=False)
                if other and other.seen is trial.seen and _bulk(other.parameters) <= _bulk(trial.parameters):
                    trial = other
                    break
        return trial


_BRANCHES = (ops.ite, ops.absolute, ops.minimum, ops.maximum, ops.floor, ops.ceiling, vocabulary.indicator)


def _digits_apart(left: Any, right: Any) -> int:
    """The number of digits that shows where two numbers differ."""
    if {type(left), type(right)} <= {arb, fmpq} and abs(left - right) > 0:
        return max(6, 3 + int(float((arb(abs(left) + abs(right)) / abs(left - right)).log_base(10))))
    return 6


def _bulk(parameters: Parameters) -> int:
    return sum(len(str(parameters.values[key])) for key in parameters.domains)
