"""How long each entry stays in force: a stack of sections, theorems, proofs and examples."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pbsym.document.model import Position
from pbsym.prose import lexicon
from pbsym.prose.claims import Link
from pbsym.prose.clauses import Force
from pbsym.prose.context import Context, Located
from pbsym.prose.entries import SAYING, Entry, Kind

MOST_ENTRIES = 250  # of one part that are kept
MOST_EARLIER, MOST_ENDED = 40, 24
VALUE_PARAGRAPHS = 3  # outside an example, a number given to a symbol is firm for this long
FORMULA_PARAGRAPHS = 4  # and so is a condition in running text that is no range of a symbol
_ENVIRONMENT = 100  # deeper than any heading
_TRANSPARENT = frozenset({"list", "table", "footnote", "caption", "frame", "block", "remark", "note", "pitfall"})
_PROOFS = ("proof", "solution", "answer")


@dataclass(eq=False)
class Frame:
    """A part of the document. One that is `worded` was opened by a word such as "Lemma:", and has no marked end."""

    kind: str
    level: int = _ENVIRONMENT
    worded: bool = False
    title: tuple[str, ...] = ()
    force: Force = Force.STATE  # of the clauses in it that have no opener
    entries: list[Located] = field(default_factory=list)
    claims: list[Link] = field(default_factory=list)
    log_base: str = ""
    sentences: int = 0
    proving: bool = False
    hypotheses: int = 0  # the serial up to which its entries are those of the result that it proves
    start: int = 0  # the serial at which it, or the result that it proves, began
    item_start: int = 0  # the serial at which the present item of a list began

    def is_a(self, meaning: str) -> bool:
        """Whether it is a "result", a "standing" declaration or an "example"."""
        return lexicon.english().has(self.kind, meaning)

    @property
    def is_example(self) -> bool:
        return self.is_a("example") or any(lexicon.english().has(word, "example") for word in self.title)


class Scope:
    def __init__(self) -> None:
        self.frames = [Frame("document", level=-1)]
        self.recent: list[Located] = []
        self.ended: list[tuple[Located, ...]] = []
        self.results: list[Link] = []
        self.paragraph = self.serial = 0
        self._last_closed: Frame | None = None

    @property
    def top(self) -> Frame:
        return next(frame for frame in reversed(self.frames) if frame.kind not in _TRANSPARENT)

    @property
    def is_stating_result(self) -> bool:
        top = self.top
        is_open = not top.worded or not top.claims or top.claims[-1].paragraph == self.paragraph
        return top.is_a("result") and not top.proving and is_open

    @property
    def force(self) -> Force:
        return next((frame.force for frame in reversed(self.frames) if frame.force is not Force.STATE), Force.STATE)

    def context(self) -> Context:
        firm, stale = list[Located](), list[Located]()
        for frame in self.frames:
            keeps_values = frame.is_example or frame.is_a("standing")
            for one in frame.entries:
                (stale if self._is_stale(one, frame, keeps_values) else firm).append(one)
        firm.sort(key=lambda one: one.serial)
        base = next((frame.log_base for frame in reversed(self.frames) if frame.log_base), "")
        start = next((frame.start for frame in self.frames if frame.is_a("result") or frame.hypotheses), -1)
        recent = (*(one for one in stale if one.entry.kind in SAYING or one.entry.letters), *self.recent)
        return Context(tuple(firm), recent, tuple(self.ended), self.paragraph, base, result_start=start)

    def _is_stale(self, one: Located, frame: Frame, keeps_values: bool) -> bool:
        entry, age = one.entry, self.paragraph - one.paragraph
        if entry.is_directive:
            return False
        if entry.words == "restated":  # a standard operator keeps its meaning, if that will do
            return True
        if entry.kind in (Kind.REMARK, Kind.RESTRICTION) and not entry.subjects:
            return age > (1 if entry.kind is Kind.REMARK else FORMULA_PARAGRAPHS) or frame is not self.top
        if entry.kind in (Kind.CONDITION, Kind.UNREAD) and not entry.subjects and frame.kind in ("section", "document"):
            return age > FORMULA_PARAGRAPHS * (4 if frame is self.frames[0] else 1)
        return age > VALUE_PARAGRAPHS and entry.is_value and not keeps_values

    def earlier(self) -> tuple[Link, ...]:
        """The claims in scope. A result is not at hand in its own proof."""
        proving = [f for f in self.frames if f.is_a("result") and not (f is self.top and self.is_stating_result)]
        found = [c for frame in self.frames for c in frame.claims if not (c.states_result and frame in proving)]
        return tuple(found[-MOST_EARLIER:])

    def finished_results(self) -> tuple[Link, ...]:
        pending = self.top.claims if self.top.proving else []
        return tuple(claim for claim in self.results[-MOST_EARLIER:] if claim not in pending)

    def add_claim(self, claim: Link) -> None:
        self.top.claims.append(claim)
        if claim.states_result or claim.modality.chance:
            self.results.append(claim)

    def add(self, one: Located, lasting: bool = False) -> None:
        frame = self.frames[0] if lasting else self.top
        frame.entries.append(one)
        if len(frame.entries) > MOST_ENTRIES:
            if oldest := next((old for old in frame.entries if not old.entry.is_directive), None):
                frame.entries.remove(oldest)

    def stamped(self, entries: list[Located]) -> list[Located]:
        """The entries, marked as said together and now."""
        self.serial += 1
        for one in entries:
            one.serial, one.paragraph = self.serial, self.paragraph
        return entries

    def note(self, entry: Entry | None, position: Position) -> None:
        if entry:
            self.add(self.stamped([Located(entry, position)])[0])

    def remove(self, group: Sequence[Located]) -> None:
        self.top.entries = [one for one in self.top.entries if one not in group]
        self.recent = [one for one in self.recent if one not in group]

    def retire(self, group: Sequence[Located]) -> None:
        """Put entries out of force. They may still excuse a counterexample."""
        self.remove(group)
        if kept := tuple(one for one in group if one.entry.kind in (*SAYING, Kind.UNREAD)):
            self.ended = [*self.ended[-MOST_ENDED:], kept]

    def new_paragraph(self, concludes: bool) -> None:
        """The conditions of the last paragraph go on only into one that starts with a conclusion."""
        self.paragraph += 1
        self.retire([one for one in self.recent if one.paragraph < self.paragraph - concludes])
        top = self.frames[-1]
        if top.worded and top.sentences > 1 and (top.is_a("standing") or top.kind == "conjecture"):
            self.close()

    def open(self, frame: Frame) -> None:
        if frame.level < _ENVIRONMENT:
            while self.frames[-1].worded or _ENVIRONMENT > self.frames[-1].level >= frame.level:
                self.close()
            self.retire(self.recent)
        elif frame.kind in _PROOFS and frame.worded and (self.top.is_a("result") or self.top.is_a("example")):
            self.top.proving, self.top.force, self.top.hypotheses = True, Force.STATE, self.serial
            return
        elif frame.kind not in _TRANSPARENT or frame.worded:
            while self.frames[-1].worded:
                self.close()
        frame.start = self.serial
        if frame.kind in _PROOFS and (stated := self._last_closed) and not stated.proving:
            frame.entries, frame.proving, frame.hypotheses = list(stated.entries), True, self.serial
            frame.start = stated.start
        frame.proving = frame.proving or frame.kind == "proof"
        frame.item_start = self.serial
        self.frames.append(frame)

    def end(self, kind: str) -> None:
        """The marked end of an environment also ends whatever was opened inside it."""
        if any(frame.kind == kind and not frame.worded for frame in self.frames[1:]):
            while (closed := self.close()).kind != kind or closed.worded:
                self._last_closed = None

    def next_item(self) -> None:
        """What an item supposed for claims of its own is not in force in the next."""
        frame = self.frames[-1]
        if any(claim.serial > frame.item_start for claim in self.top.claims[-1:]):
            own = [one for one in (*self.top.entries, *self.recent) if one.serial > frame.item_start]
            self.retire([one for one in own if is_supposition(one) or one in self.recent])
        frame.item_start = self.serial

    def end_of_proof(self) -> None:
        if self.frames[-1].worded:
            self.close().proving = True

    def close(self) -> Frame:
        frame = self.frames.pop()
        if frame.kind in _TRANSPARENT:
            return frame
        self._last_closed, ended = frame, list(self.recent)
        for one in frame.entries:
            if (
                frame.is_a("standing")
                and one.entry.kind not in (Kind.REMARK, Kind.FIGURE)
                and (one.entry.letters or one.entry.force is Force.ASSUME)
            ):
                self.add(one, lasting=True)
            elif frame.kind == "section" and not frame.is_example and _outlives_its_section(one):
                self.add(one)
            else:
                ended.append(one)
        self.retire([one for one in ended if one not in self.top.entries])
        return frame


def is_supposition(one: Located) -> bool:
    """Whether it singles out a case or an instance, and does not just say what a symbol is."""
    entry = one.entry
    if entry.is_directive or entry.kind not in (Kind.CONDITION, Kind.PROPERTY, Kind.DEFINITION):
        return False
    if entry.kind is Kind.DEFINITION:
        return entry.is_value
    return entry.force in (Force.ASSUME, Force.CHOOSE, Force.IF, Force.FOR) or (
        entry.force is Force.STATE and entry.is_range
    )


def _outlives_its_section(one: Located) -> bool:
    """Notation does: a function that was defined, or a letter for the entropy."""
    entry = one.entry
    if entry.kind is Kind.DEFINITION:
        return entry.trees[0].kind == "run" and entry.force in (Force.DEFINE, Force.LET)
    return entry.kind is Kind.SORT and entry.words in ("entropy", "digamma", "generic constant")
