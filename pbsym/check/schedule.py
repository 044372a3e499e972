"""Sharing out the formulas of some documents, and keeping what is known of the work that killed a worker.

To judge a formula, a worker has to take in all that comes before it. So it goes through a document once, claiming runs
of formulas as it comes to them, and joins another worker's document only when none is left untouched.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace

from pbsym.check.verdicts import Step
from pbsym.document.model import Break, Document, Formula, Heading, Notice, Prose, Severity

Progress = Callable[[int, int], None]
Selection = Callable[[Formula], bool]
SHORTEST_RUN = 5  # formulas
RUNS_IN_A_LONG_DOCUMENT = 40


@dataclass
class Hazards:
    """What a worker must keep clear of in one document, with the reasons."""

    fatal: dict[Hashable, str] = field(default_factory=dict)  # keys of `time_limit`
    formulas: dict[int, str] = field(default_factory=dict)
    rest: tuple[int, str] | None = None  # everything from this block on
    count: int = 0

    def note(self, key: Hashable | None, block: int, reason: str) -> bool:
        """Record a failure, and return whether a worker can keep clear of it.

        One that no key explains is laid on the last formula reached and, if it recurs, on all that follows.
        """
        self.count += 1
        if key is not None:
            self.fatal[key] = reason
        elif block not in self.formulas:
            self.formulas[block] = reason
        elif self.rest is None or block < self.rest[0]:
            self.rest = (block, reason)
        else:
            return False
        return True

    def avoided_in(self, document: Document) -> Document:
        blocks = list(document.blocks)
        start, why = self.rest or (len(blocks), "")
        for index, block in enumerate(blocks):
            if isinstance(block, Formula) and (index in self.formulas or index >= start):
                blocks[index] = replace(block, problem=self.formulas.get(index, why))
            elif isinstance(block, Prose) and index >= start:
                blocks[index] = Break("", block.source, block.origins)
        return replace(document, blocks=tuple(blocks))


class Schedule:
    def __init__(self, documents: Sequence[Document], progress: Progress | None, only: Selection | None = None) -> None:
        self.documents = documents
        self.hazards = [Hazards() for _ in documents]
        self.found: list[list[Step | Notice]] = [[] for _ in documents]
        self._waiting = {number: runs for number, document in enumerate(documents) if (runs := _runs(document, only))}
        self._untouched = sorted(self._waiting, key=lambda number: len(documents[number].blocks))
        self._progress = progress
        self._done = 0
        self._total = sum(isinstance(block, Formula) for document in documents for block in document.blocks)

    @property
    def runs_waiting(self) -> int:
        return sum(map(len, self._waiting.values()))

    def next_document(self) -> tuple[int, range] | None:
        """A document and its first free run: the longest untouched one, or else the one with the most runs left."""
        if self._untouched:
            number = self._untouched.pop()
        elif self._waiting:
            number = max(self._waiting, key=lambda number: len(self._waiting[number]))
        else:
            return None
        return number, self._take(number, self._waiting[number][0])

    def next_run(self, number: int, after: range) -> range | None:
        ahead = (run for run in self._waiting.get(number, ()) if run.start >= after.stop)
        return None if (run := next(ahead, None)) is None else self._take(number, run)

    def give_back(self, number: int, run: range) -> None:
        self._waiting[number] = sorted([run, *self._waiting.get(number, ())], key=lambda run: run.start)

    def record(self, number: int, blocks: range, items: Sequence[Step | Notice]) -> None:
        self.found[number] += items
        self._done += sum(isinstance(self.documents[number].blocks[index], Formula) for index in blocks)
        if self._progress:
            self._progress(self._done, self._total)

    def note_unfinished(self, number: int, block: int, reason: str) -> None:
        blocks = self.documents[number].blocks
        self.found[number].append(Notice(blocks[min(block, len(blocks) - 1)].position(), reason, Severity.ERROR))

    def abandon(self, reason: str) -> None:
        """Give up the runs that are still waiting."""
        for number, runs in self._waiting.items():
            self.note_unfinished(number, runs[0].start, f"formulas from here on were left out: {reason}")
        self._waiting, self._untouched = {}, []

    def _take(self, number: int, run: range) -> range:
        self._waiting[number].remove(run)
        if not self._waiting[number]:
            del self._waiting[number]
        return run


def _runs(document: Document, only: Selection | None) -> list[range]:
    """Cut before a heading if one comes soon enough, or else between paragraphs: steps lean on their neighbours."""
    if only:
        formulas = (index for index, block in enumerate(document.blocks) if isinstance(block, Formula) and only(block))
        return [range(index, index + 1) for index in formulas]
    left = sum(isinstance(block, Formula) for block in document.blocks)
    if not left:
        return []
    length = max(SHORTEST_RUN, left // RUNS_IN_A_LONG_DOCUMENT)
    starts, count = [0], 0
    for index, block in enumerate(document.blocks):
        if isinstance(block, Formula):
            count, left = count + 1, left - 1
        elif left and isinstance(block, Heading | Break) and count >= length * (2 if isinstance(block, Break) else 1):
            starts.append(index)
            count = 0
    return [range(start, stop) for start, stop in zip(starts, [*starts[1:], len(document.blocks)], strict=True)]
