"""`Judge`: from documents to their steps. It reads them, and has each goal decided whose evidence is not yet known."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby, islice
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

from pbsym.check.cache import Cache
from pbsym.check.codes import Code
from pbsym.check.diagnostics import steps_of
from pbsym.check.evidence import Evidence
from pbsym.check.limits import DEFAULT_SECONDS, Budget, OutOfTime, within
from pbsym.check.verdicts import Step
from pbsym.check.workers import Outcome, Pool
from pbsym.document.model import Document, Notice, Position, Severity
from pbsym.prose.claims import Link, Role
from pbsym.prose.goals import Goal
from pbsym.prose.reader import links_of

Reader = Callable[[Document], Iterator[Link | Notice]]  # `links_of`, or one that selects some of its links

READ_AHEAD = 300  # goals
MOST_REMEMBERED = 2_000  # outcomes, from one run to the next
_FORMULAS_AT_A_TIME = 8
_SECONDS_TO_READ_A_CHARACTER = 1e-4  # generous: it only has to end a stall


class Judged(NamedTuple):
    """Steps and warnings of one formula, or a warning of the reader, in the document with this number."""

    document: int
    items: Sequence[Step | Notice]


class Superseded(Exception):
    """A run was given up, since a newer one is waiting."""


class _Undecided(Exception):
    def __init__(self, link: Link, goal: Goal) -> None:
        self.link, self.goal = link, goal


@dataclass(eq=False)
class _Formula:
    """Each link, with the goal of a claim or the error in making it."""

    document: int
    goals: dict[Link, Goal | Evidence | None]
    awaited: dict[str, list[Link]] = field(default_factory=dict)  # by digest


class Judge:
    """Keeps its workers, and the latest evidence, from one run to the next. Close it after the last."""

    def __init__(self, workers: int | None = None, seconds: float = DEFAULT_SECONDS, cache: Path | None = None) -> None:
        self._pool, self._cache = Pool(workers, seconds), Cache(cache, seconds)
        self._known: dict[str, Outcome] = {}  # the latest used come last
        self._waiting: dict[str, list[_Formula]] = {}  # by the digest of a goal that is being decided

    def run(
        self,
        documents: Sequence[Document],
        read: Reader = links_of,
        focus: Position | None = None,
        newer: Connection | None = None,
    ) -> Iterator[Judged | None]:
        """What is found, as soon as it is. Once all is read, None comes before each wait for the workers.

        With a `focus`, the steps nearest to it are decided first. Each then comes at once, and again with the rest
        of its formula. Raises `Superseded` when `newer` has a message.
        """
        pool, others = self._pool, [newer] if newer else []
        batches = (batch for numbered in enumerate(documents) for batch in _batches(*numbered, read))
        is_read, is_at_focus = False, False
        try:
            while not is_read or pool.is_busy:
                if newer and newer.poll():
                    raise Superseded
                if reads := not is_read and (focus is not None or len(pool.queue) < READ_AHEAD):
                    is_read = not (batch := next(batches, []))
                    for found in batch:
                        yield from [found] if isinstance(found, Judged) else self._try(found, focus is not None)
                        is_at_focus = is_at_focus or _reaches(found, focus)
                    if focus:
                        pool.queue.sort(key=lambda goal: self._distance(goal, focus))
                elif is_read:
                    yield None
                is_warm = len(self._known) > len(pool.queue)  # so few goals are to come that they need not wait
                if pool.is_busy and (is_at_focus or not reads or ((pool.is_started or is_warm) and not focus)):
                    for outcome in pool.advance(waits=not reads, others=others):
                        yield from self._record(outcome, focus is not None)
        finally:
            pool.cancel()
            self._cache.flush()
            self._waiting, self._known = {}, dict([*self._known.items()][-MOST_REMEMBERED:])

    def start(self) -> None:
        """Start the workers now, so that no run has to wait for them."""
        self._pool.start()

    def close(self) -> None:
        self._pool.close()
        self._cache.close()

    def _record(self, outcome: Outcome, is_eager: bool) -> Iterator[Judged]:
        self._known[outcome.digest] = outcome
        if not outcome.is_lost and outcome.evidence.code is not Code.INTERNAL_ERROR:
            self._cache.put(outcome.digest, outcome.evidence)
        for formula in self._waiting.pop(outcome.digest, ()):
            links = formula.awaited.pop(outcome.digest)
            if not formula.awaited:
                yield from self._try(formula, is_eager)
            elif is_eager:
                yield self._early(formula, [link for link in links if link in formula.goals])

    def _distance(self, goal: Goal, focus: Position) -> tuple[bool, int]:
        formulas = self._waiting.get(goal.digest, ())  # none if a worker of the last run has just decided it
        places = [link.position for formula in formulas for link in formula.awaited[goal.digest]]
        return min(((at.file != focus.file, abs(at.line - focus.line)) for at in places), default=(True, 0))

    def _outcome(self, goal: Goal) -> Outcome | None:
        found = self._known.pop(goal.digest, None)
        if found is None and goal.digest not in self._waiting and (evidence := self._cache.get(goal.digest)):
            found = Outcome(goal.digest, evidence)
        if found:
            self._known[goal.digest] = found
        return found

    def _evidence_of(self, formula: _Formula, lost: list[Notice], link: Link) -> tuple[Goal | None, Evidence]:
        goal = formula.goals.get(link) or _goal(link)
        if isinstance(goal, Evidence):
            return None, goal
        if (outcome := self._outcome(goal)) is None:
            raise _Undecided(link, goal)
        if outcome.is_lost:
            message = f"the check is incomplete here: {outcome.evidence.detail}"
            lost.append(Notice(link.position, message, Severity.ERROR))
        return goal, outcome.evidence

    def _early(self, formula: _Formula, links: Sequence[Link]) -> Judged:
        items: list[Step | Notice] = []
        for link in links:
            with suppress(Exception):  # it is tried again with its formula
                items += steps_of([link], partial(self._evidence_of, formula, []))
        return Judged(formula.document, items)

    def _try(self, formula: _Formula, is_eager: bool) -> Iterator[Judged]:
        """Its steps, if all their evidence is known. If not, it waits for the rest."""
        goals, lost = formula.goals, list[Notice]()
        missing = {link: goal for link, goal in goals.items() if isinstance(goal, Goal) and not self._outcome(goal)}
        if not missing:
            try:
                items = [*steps_of(goals, partial(self._evidence_of, formula, lost)), *lost]
            except _Undecided as further:
                missing = {further.link: further.goal}
            except Exception as error:  # one formula must not end the run
                items = [Notice([*goals][0].position, f"this formula was left out: {_cause(error)}", Severity.ERROR)]
        if not missing:
            yield Judged(formula.document, items)
            return
        for link, goal in missing.items():
            if goal.digest not in self._waiting:
                self._pool.queue.append(goal)
            if goal.digest not in formula.awaited:
                self._waiting.setdefault(goal.digest, []).append(formula)
            formula.awaited.setdefault(goal.digest, []).append(link)
        if is_eager:
            yield self._early(formula, [link for link in goals if link not in missing])


def _goal(link: Link) -> Goal | Evidence:
    try:
        goal = link.goal()
        _ = goal.digest  # which may fail too
        return goal
    except Exception as error:  # one step must not end the run
        return Evidence(Code.INTERNAL_ERROR, f"{type(error).__name__}: {error}")


def _batches(number: int, document: Document, read: Reader) -> Iterator[list[_Formula | Judged]]:
    """A few formulas at a time, each batch under a time limit."""

    def with_goals() -> Iterator[tuple[Link | Notice, Goal | Evidence | None]]:
        for link in read(document):
            yield link, _goal(link) if isinstance(link, Link) and link.role is Role.CLAIM and link.is_read else None

    seconds = DEFAULT_SECONDS + _SECONDS_TO_READ_A_CHARACTER * sum(len(block.text) for block in document.blocks)
    groups = groupby(with_goals(), lambda pair: pair[0].mention if isinstance(pair[0], Link) else pair[0])
    reached = Position(document.file, 1, 1)
    while True:
        batch: list[_Formula | Judged] = []
        try:
            with within(Budget(seconds)):
                for key, pairs in islice(groups, _FORMULAS_AT_A_TIME):
                    if isinstance(key, Notice):
                        batch.append(Judged(number, [key]))
                    else:
                        reached = key.block.position()
                        batch.append(_Formula(number, {link: goal for link, goal in pairs if isinstance(link, Link)}))
        except (Exception, OutOfTime) as error:
            notice = Notice(reached, f"formulas from here on were left out: {_cause(error)}", Severity.ERROR)
            yield [*batch, Judged(number, [notice])]
            return
        if not batch:
            return
        yield batch


def _cause(error: BaseException) -> str:
    return str(error) if isinstance(error, OutOfTime) else f"internal error: {type(error).__name__}: {error}"


def _reaches(found: _Formula | Judged, focus: Position | None) -> bool:
    if focus is None or isinstance(found, Judged):
        return False
    last = [*found.goals][-1].position
    return last.file == focus.file and last.line >= focus.line
