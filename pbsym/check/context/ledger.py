"""How long each thing that the text says stays in force: sections, theorems, proofs and examples."""

from dataclasses import dataclass, field

from pbsym.check.context import phrases
from pbsym.check.context.claims import Claim
from pbsym.check.context.entries import Context, Entry, Kind
from pbsym.document.model import Position

MOST_ENTRIES = 250  # of one part that are kept
MOST_EARLIER = 40
VALUE_PARAGRAPHS = 3  # outside an example, a number given to a symbol is firm for this long
FORMULA_PARAGRAPHS = 4  # and so is a condition in running text that is no range of a symbol
_ENVIRONMENT = 100  # deeper than any heading
_TRANSPARENT = frozenset({"list", "table", "footnote", "caption", "frame", "block", "remark", "note", "pitfall"})


@dataclass(eq=False)
class Frame:
    """A part of the document. One that is `worded` was opened by a word such as "Lemma:", and has no marked end."""

    kind: str
    level: int = _ENVIRONMENT
    worded: bool = False
    title: str = ""
    entries: list[Entry] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)
    log_base: str = ""
    unasserted: str = ""  # why nothing in it is a claim
    cue: phrases.Cue = phrases.Cue.NONE  # of the formulas in it that have none of their own
    sentences: int = 0
    proving: bool = False
    cases_from: int | None = None  # in a list of cases, the serial from which entries belong to one item
    loose_prose: tuple[int, Position] | None = None  # the last sentence that names no symbol, after its paragraph

    @property
    def is_example(self) -> bool:
        return self.kind in ("example", "solution", "answer", *phrases.EXERCISES) or bool(
            phrases.EXAMPLE_TITLE.search(self.title)
        )


class Ledger:
    def __init__(self) -> None:
        self.frames = [Frame("document", level=-1)]
        self.lingering: list[Entry] = []
        self.faded: list[Entry] = []
        self.results: list[Claim] = []
        self.paragraph = 0
        self._last_closed: Frame | None = None

    @property
    def top(self) -> Frame:
        return next(frame for frame in reversed(self.frames) if frame.kind not in _TRANSPARENT)

    @property
    def is_stating_result(self) -> bool:
        top = self.top
        return (
            top.kind in phrases.RESULTS
            and not top.proving
            and (not top.worded or not top.claims or top.claims[-1].paragraph == self.paragraph)
        )

    def context(self) -> Context:
        firm, stale = list[Entry](), list[Entry]()
        for frame in self.frames:
            is_example = frame.is_example
            for entry in frame.entries:
                (stale if self._is_stale(entry, frame, is_example) else firm).append(entry)
        firm.sort(key=lambda entry: entry.serial)
        base = next((frame.log_base for frame in reversed(self.frames) if frame.log_base), "")
        return Context(tuple(firm), (*stale, *self.lingering), tuple(self.faded), self.paragraph, base)

    def _is_stale(self, entry: Entry, frame: Frame, is_example: bool) -> bool:
        age = self.paragraph - entry.paragraph
        if entry.is_authors_word:
            return False
        if entry.words == "restated":  # a standard operator keeps its meaning, if that will do
            return True
        if entry.kind is Kind.DOUBT and not entry.subjects and entry.cue is not phrases.Cue.ASSUME:
            return age > 2 or frame is not self.top
        if entry.kind in (Kind.CONDITION, Kind.UNREAD) and not entry.subjects and frame.kind in ("section", "document"):
            return age > FORMULA_PARAGRAPHS * (4 if frame is self.frames[0] else 1)
        return age > VALUE_PARAGRAPHS and entry.is_value and not is_example and frame.kind not in phrases.LASTING

    @property
    def loose_prose(self) -> Position | None:
        paragraph, position = self.top.loose_prose or (0, None)
        return position if paragraph >= self.paragraph - 1 else None

    def earlier(self) -> tuple[Claim, ...]:
        """A result is not at hand in its own proof."""
        proving = [
            f for f in self.frames if f.kind in phrases.RESULTS and not (f is self.top and self.is_stating_result)
        ]
        found = [c for frame in self.frames for c in frame.claims if not (c.states_result and frame in proving)]
        return tuple(found[-MOST_EARLIER:])

    def finished_results(self) -> tuple[Claim, ...]:
        pending = self.top.claims if self.top.proving else []
        return tuple(claim for claim in self.results[-MOST_EARLIER:] if claim not in pending)

    @property
    def unasserted(self) -> str:
        return next((frame.unasserted for frame in self.frames if frame.unasserted), "")

    def note(self, claim: Claim) -> None:
        self.top.claims.append(claim)
        if claim.states_result or claim.tone.event:
            self.results.append(claim)

    def add(self, entry: Entry, lasting: bool = False) -> None:
        frame = self.frames[0] if lasting else self.top
        frame.entries.append(entry)
        if len(frame.entries) > MOST_ENTRIES:
            oldest = next((old for old in frame.entries if not old.is_authors_word), None)
            if oldest:
                frame.entries.remove(oldest)

    def new_paragraph(self) -> None:
        self.paragraph += 1
        self.lingering = [entry for entry in self.lingering if entry.paragraph >= self.paragraph - 2]
        top = self.frames[-1]
        if top.worded and top.sentences > 1 and top.kind in phrases.LASTING:
            self.close()

    def open(self, frame: Frame) -> None:
        if frame.level < _ENVIRONMENT:
            while self.frames[-1].worded or _ENVIRONMENT > self.frames[-1].level >= frame.level:
                self.close()
        elif (
            frame.kind in ("proof", "solution", "answer")
            and frame.worded
            and self.top.kind in phrases.RESULTS | phrases.EXERCISES | {"example"}
        ):
            self.top.proving, self.top.unasserted = True, ""
            return
        elif frame.kind not in _TRANSPARENT or frame.worded:
            while self.frames[-1].worded:
                self.close()
        if frame.kind in ("proof", "solution", "answer") and (stated := self._last_closed) and not stated.proving:
            frame.entries, frame.proving = list(stated.entries), True
        if frame.kind == "proof":
            frame.proving = True
        self.frames.append(frame)

    def end(self, kind: str) -> None:
        """The marked end of an environment also ends whatever was opened inside it."""
        if any(frame.kind == kind and not frame.worded for frame in self.frames[1:]):
            while (closed := self.close()).kind != kind or closed.worded:
                self._last_closed = None

    def next_item(self) -> None:
        """What one case supposed is not in force in the next."""
        if (first := self.frames[-1].cases_from) is not None:
            self.fade([entry for entry in self.top.entries if entry.serial >= first and not entry.is_authors_word])

    def fade(self, ended: list[Entry]) -> None:
        self.top.entries = [entry for entry in self.top.entries if entry not in ended]
        self.faded += ended

    def end_of_proof(self) -> None:
        if self.frames[-1].worded:
            self.close().proving = True

    def close(self) -> Frame:
        frame = self.frames.pop()
        if frame.kind in _TRANSPARENT:
            return frame
        self._last_closed, self.lingering = frame, []
        for entry in frame.entries:
            if frame.kind in phrases.LASTING:
                self.add(entry, lasting=True)
            elif frame.kind == "section" and not frame.is_example and _outlives_its_section(entry):
                self.add(entry)
            elif (
                entry.kind in (Kind.SORT, Kind.CONDITION, Kind.DEFINITION, Kind.PROPERTY, Kind.UNREAD)
                and entry not in self.faded
            ):
                self.faded.append(entry)
        del self.faded[:-MOST_ENTRIES]
        return frame


def _outlives_its_section(entry: Entry) -> bool:
    """Notation does: a function that was defined, or a letter for the entropy."""
    if entry.kind is Kind.DEFINITION:
        return entry.trees[0].kind == "run" and entry.cue in (phrases.Cue.DEFINE, phrases.Cue.LET)
    return entry.kind is Kind.SORT and entry.words in ("entropy", "generic constant")
