"""From drawn parameters to a model that meets every assumption, by changing the parameters that a failing one reads."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from flint import fmpq

from pbsym.numerics import intervals, scalars
from pbsym.numerics.models.model import Model
from pbsym.numerics.models.parameters import Key, Parameters, significant
from pbsym.numerics.models.plan import Check, Plan
from pbsym.numerics.piecewise import parabola_roots
from pbsym.numerics.work import OutOfWork, Undecided, meter
from pbsym.terms import INT, NAT, Definition, Number, Op, Term, Var, ops
from pbsym.terms.traversal import open_quantifiers

_ROUNDS = 10
_RETRIES = (0, 1, 4, 16, 64, 256)  # the misses after which a parameter is tried again
_KNOBS_TRIED = 5
_REACH: dict[Op | None, int] = {ops.summation: 11, ops.product: 11, ops.iid: 2, ops.independent_family: 2}
_NESTED_REACH = (4, 2)  # of the ends of two sums inside each other, and of more


class ModelBuilder:
    """Draws and repairs models. `failures` counts how often each assumption could not be met."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.failures: Counter[Term] = Counter()
        self.obstacle = ""
        self._checks = [check for check in plan.checks if not _is_reflexive(check.claim)]
        self._goals: dict[Check, list[tuple[list[Term], Term]]] = {}
        self._misses: dict[Term, Counter[Key]] = defaultdict(Counter)  # turns since a parameter last gave a root
        self._lengths: dict[Var, int] = {}
        for part in (part for term in plan.terms() for part in term.walk()):
            for arg in (arg for arg in part.args if isinstance(arg.type, Number) and _reach(part.op)):
                for var in (var for var in arg.variables if var.type in (NAT, INT) or part.op in _REACH):
                    self._lengths[var] = min(_reach(part.op), self._lengths.get(var, 99))
            if (depth := _nesting(part)) > 1:
                for sum_ in (inner for inner in part.walk() if inner.op is ops.summation):
                    for var in sum_.args[1].variables:
                        self._lengths[var] = min(_NESTED_REACH[depth > 2], self._lengths.get(var, 99))

    def model(self, parameters: Parameters) -> Model:
        return Model(self.plan, parameters, self._lengths)

    def build(self, parameters: Parameters) -> Model | None:
        """A model with a value for every variable, in which every check holds; None if the repair fails."""
        settled: set[Key] = set()  # read by an equation that was mended, so best left alone
        model, failing = self.model(parameters), None
        try:
            for _ in range(_ROUNDS):
                check, reads = self._failing(model, failing)
                if check is None:
                    model.assign(self.plan.variables)
                    return model
                failing = check
                if not reads:
                    break
                solved = self._solved(model, check, reads, settled)
                model = solved or self.model(_redrawn(model.parameters, reads, settled))
        except Undecided as error:
            self.obstacle = str(error)
        if failing is not None:
            self.failures[failing.source] += 1
        return None

    def _failing(self, model: Model, last: Check | None) -> tuple[Check | None, list[Key]]:
        """A check that fails, with what it reads. The `last` that failed is the likeliest to fail again."""
        for check in sorted(self._checks, key=lambda check: check is not last):
            try:
                model.assign(check.claim.variables)
                truth, reads = _watched(model, check.claim)
            except OutOfWork:
                self.failures[check.source] += 1
                raise
            if truth is not True:
                return check, reads
        return None, []

    def _solved(self, model: Model, check: Check, reads: list[Key], settled: set[Key]) -> Model | None:
        if check not in self._goals:
            self._goals[check] = list(self.plan.goals(check.claim))
        for guards, goal in self._goals[check]:
            if all(_watched(model, guard)[0] is True for guard in guards):
                truth, reads = (False, reads) if goal is check.claim else _watched(model, goal)
                if truth is not True:
                    for changes in self._moves(model, goal, list(dict.fromkeys(reads)), settled):
                        changed = self.model(model.parameters.changed(changes))
                        with suppress(Undecided):
                            if changed(goal) is True:
                                settled.update(reads if goal.op is ops.eq else ())
                                return self.model(changed.parameters.changed({}))
                    break
        return None

    def _moves(self, model: Model, goal: Term, reads: list[Key], settled: set[Key]) -> Iterator[dict[Key, Any]]:
        parameters = model.parameters
        free = [key for key in reads if not parameters.domains[key].options]
        parameters.sampler.random.shuffle(free)
        misses = self._misses[goal]
        free.sort(key=lambda key: (key in settled, parameters.domains[key].integer))
        if goal.op is ops.eq:
            yield from _rescalings(model, goal, free)
        for key in free[:_KNOBS_TRIED]:
            roots = self._roots(parameters, goal, key) if misses[key] in _RETRIES else []
            misses[key] = 0 if roots else misses[key] + 1
            if goal.op is ops.eq:  # the first always serves, and the other would never be seen
                parameters.sampler.random.shuffle(roots)
            for root in roots:
                if goal.op is ops.eq:
                    values = [root] if type(root) is fmpq else []
                else:
                    if type(root) is not fmpq:
                        if type(low := intervals.of(root).low) is not fmpq:
                            continue
                        root = significant(low, 6)
                    step = abs(parameters.sampler.draw(parameters.domains[key]._replace(span=intervals.LINE))) * min(
                        abs(root) + 1 - bool(root), fmpq(1)
                    )
                    values = [root + step, root - step, root * fmpq(9, 10), root * fmpq(11, 10)]
                    if goal.op in (ops.le, ops.ge) and parameters.sampler.wildness == 1:
                        values.insert(0, root)  # a lost factor shows where an assumption is tight
                values = [fmpq(value.round()) if parameters.domains[key].integer else value for value in values]
                yield from ({key: value} for value in values if parameters.domains[key].holds(value))

    def _roots(self, parameters: Parameters, goal: Term, key: Key) -> list[Any]:
        """The roots of the gap between the sides, if that is linear or quadratic in the parameter."""
        gap = goal.args[0] - goal.args[1]
        unit = fmpq(1) if parameters.domains[key].integer else fmpq(1, 5)
        try:
            values: list[Any] = []
            for x in range(1, 5):
                values.append(value := self.model(parameters.changed({key: unit * x}, key))(gap))
                is_exact = type(value) is fmpq
                if goal.op is ops.eq and not is_exact or is_exact and x == 2 and value == values[0]:
                    return []  # only an exact root can be a parameter's value; or this parameter is idle
            return [root * unit for root in parabola_roots(*values)]
        except Undecided:
            return []


def _is_reflexive(claim: Term) -> bool:
    """Whether it equates a term with itself, as a definition does once it is substituted."""
    body = open_quantifiers(claim)[2]
    return body.op is ops.eq and body.args[0].key == body.args[1].key


def _nesting(term: Term) -> int:
    """The number of sums inside each other, if it is a sum."""
    if term.op is not ops.summation:
        return 0
    return 1 + max(map(_nesting, term.args[2].walk()))


@lru_cache(maxsize=1024)
def _reach(op: Op | None) -> int:
    """How large an integer argument may be, if the work grows with it; else 0."""
    if not isinstance(op, Definition):
        return _REACH.get(op, 0)
    return min(filter(None, (11 if part is ops.COUNTING else _reach(part.op) for part in op.body.walk())), default=0)


def _watched(model: Model, claim: Term) -> tuple[Any, list[Key]]:
    """The truth of a claim, or None, and the parameters on which it depends, the latest read last."""
    start = len(model.parameters.reads)
    meter.epoch += 1  # a remembered value would hide what it had read
    try:
        truth = model(claim)
    except Undecided:
        truth = None
    return truth, [key for var in claim.variables for key in model.keys.get(var, ())] + model.parameters.reads[start:]


def _rescalings(model: Model, goal: Term, keys: list[Key]) -> Iterator[dict[Key, Any]]:
    """Changes that divide weights by their sum, where they should add up to 1."""
    try:
        left, right = map(model, goal.args)
        factors = [scalars.div(right, left), scalars.div(left, right)]
        factors += [scalars.sqrt(factor) for factor in factors]
    except Undecided:
        return
    for owner in dict.fromkeys(key[0] for key in keys):
        group = [key for key in keys if key[0] is owner and "mass" not in key]
        for factor in factors if len(group) > 1 else ():
            if type(factor) is fmpq and factor:
                yield {key: model.parameters.values[key] * factor for key in group}


def _redrawn(parameters: Parameters, reads: list[Key], settled: set[Key]) -> Parameters:
    random = parameters.sampler.random
    key = reads[-1] if random.random() < 0.4 else random.choice([key for key in reads if key not in settled] or reads)
    values = {other: value for other, value in parameters.values.items() if other != key}
    return Parameters(parameters.sampler, values)
