"""The report as a compiler would print it: each finding with its place, its source and a caret, then the coverage."""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby

from pbsym.check.verdicts import Report, Step, Verdict
from pbsym.document.model import Position
from pbsym.render.report.wording import SIGN, coverage, details, findings, printable

SOURCE_WIDTH = 100
MOST_ASSUMPTIONS = 6
_LONGEST_TEXT = 400
_BOLD, _DIM, _YELLOW = "1", "2", "1;33"
_COLOURS = {
    Verdict.WRONG: "1;31",
    Verdict.DOUBTFUL: _YELLOW,
    Verdict.PROVED: "1;32",
    Verdict.ROUNDED: "1;36",
    Verdict.TESTED: "1;34",
    Verdict.UNCHECKED: "1;35",
    Verdict.GIVEN: _BOLD,
}


def report_text(report: Report, *, strict: bool = False, colour: bool = False) -> str:
    page = _Page(report, colour, brief=True)
    parts = []
    for finding in findings(report, strict=strict):
        lines = list(page.step(finding.step))
        for follower in finding.followers:
            lines += page.step(follower, heading="and so the next step fails too")
        parts.append("\n".join(lines))
    return page.finished(parts)


def explanation(report: Report, *, colour: bool = False) -> str:
    """Every step of the report, whatever its verdict, with all that was assumed."""
    page = _Page(report, colour, brief=False)
    return page.finished(["\n".join(page.step(step)) for step in report.steps])


class _Page:
    def __init__(self, report: Report, colour: bool, *, brief: bool) -> None:
        self.report, self.colour, self.brief = report, colour, brief

    def finished(self, parts: list[str]) -> str:
        warnings = [
            f"{self._paint(f'{notice.position}:', _BOLD)} {self._paint('warning:', _YELLOW)} {_shown(notice.message)}"
            for notice in self.report.notices
        ]
        last = self._paint(coverage(self.report), _BOLD)
        return "\n\n".join(part for part in (*parts, "\n".join(warnings), last) if part)

    def step(self, step: Step, heading: str = "") -> Iterator[str]:
        place, colour = self._paint(f"{step.position}:", _BOLD), _COLOURS[step.verdict]
        label = self._paint("note:", _BOLD) if heading else self._paint(f"{step.verdict}:", colour)
        yield f"{place} {label} {heading or _shown(step.reason)}"
        yield from self._source(step.position, colour)
        rows = [row for row in details(step) if not heading or row[0] in ("at", "left", "right")]
        if not step.reading and not self.brief:
            rows[:0] = [("sides", step.lhs), ("sides", step.rhs)]
        yield from self._rows(rows, step.position)

    def _source(self, position: Position, colour: str) -> Iterator[str]:
        line = self.report.source_line(position)
        if sign := SIGN.match(line, position.column - 1):
            before, after = _excerpt(printable(line[: sign.start()]), printable(line[sign.start() :]))
            yield f"{self._paint(f'{position.line:>5} |', _DIM)} {before}{after}"
            caret = self._paint("^" * len(sign[0]), colour)
            yield f"{self._paint(' ' * len(f'{position.line:>5}') + ' |', _DIM)} {' ' * _width(before)}{caret}"

    def _rows(self, rows: Iterable[tuple[str, str]], position: Position) -> Iterator[str]:
        for label, group in groupby(rows, key=lambda row: row[0]):
            texts = [text for _, text in group]
            if label == "at" and len(joined := ", ".join(texts)) <= SOURCE_WIDTH and ":" not in joined:
                texts = [joined]
            if self.brief and label == "assuming" and len(texts) > MOST_ASSUMPTIONS + 1:
                more = len(texts) - MOST_ASSUMPTIONS
                texts[MOST_ASSUMPTIONS:] = [f"and {more} more; see --explain {position.line}"]
            for number, text in enumerate(texts):
                head = self._paint(f"{'' if number else label + ':':<9}", _DIM)
                yield f"        {head} {_shown(text) if self.brief else printable(' '.join(text.split()))}"

    def _paint(self, text: str, style: str) -> str:
        text = printable(text)
        return f"\x1b[{style}m{text}\x1b[0m" if self.colour else text


def _shown(text: str) -> str:
    text = printable(" ".join(text.split()))
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}..."


def _excerpt(before: str, after: str) -> tuple[str, str]:
    """The part of a long line around the sign."""
    before, after = before.lstrip(), after.rstrip()
    room_before = max(SOURCE_WIDTH // 2, SOURCE_WIDTH - len(after))
    if len(before) > room_before:
        before = f"...{before[3 - room_before :]}"
    if len(after) > (room_after := SOURCE_WIDTH - len(before)):
        after = f"{after[: room_after - 3]}..."
    return before, after


def _width(text: str) -> int:
    return sum(
        0
        if unicodedata.category(character) in ("Mn", "Me", "Cf")
        else 1 + (unicodedata.east_asian_width(character) in "WF")
        for character in text
    )
