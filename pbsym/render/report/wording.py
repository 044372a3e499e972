"""What every form of the report says, and which steps count as findings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from pbsym.check.verdicts import FAILING_WHEN_STRICT, Assumption, Report, Step, Verdict
from pbsym.document.model import Position

SIGN = re.compile(r"\\[A-Za-z]+|[:=<>!]{1,2}|.", re.DOTALL)  # what is marked, from the place of a step
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_ALWAYS_SHOWN = frozenset({Verdict.WRONG, Verdict.DOUBTFUL})
_ORDER = (
    Verdict.WRONG,
    Verdict.DOUBTFUL,
    Verdict.PROVED,
    Verdict.ROUNDED,
    Verdict.TESTED,
    Verdict.UNCHECKED,
    Verdict.GIVEN,
)


@dataclass
class ReportedStep:
    """A step to show, and the false steps after it that the same bad line explains."""

    step: Step
    followers: list[Step] = field(default_factory=list)


def findings(report: Report, *, strict: bool = False) -> list[ReportedStep]:
    """The wrong ones, then the doubtful, then the rest, each in reading order.

    A rounded step is one only if it has a note, as when a bound is rounded the unsafe way.
    """
    shown = FAILING_WHEN_STRICT if strict else _ALWAYS_SHOWN
    found: list[ReportedStep] = []
    finding_at: dict[Position, ReportedStep] = {}
    for step in report.steps:
        if step.verdict not in shown and not (step.verdict is Verdict.ROUNDED and step.notes):
            continue
        finding = finding_at.get(step.same_finding_as) if step.same_finding_as else None
        if finding and finding.step.verdict is step.verdict:
            finding.followers.append(step)
        else:
            found.append(finding := ReportedStep(step))
        finding_at[step.position] = finding
    return sorted(found, key=lambda finding: _ORDER.index(finding.step.verdict))


def details(step: Step) -> Iterator[tuple[str, str]]:
    """All that is known of a step beyond its verdict and reason, as labels and texts."""
    if step.reading:
        yield "read as", step.reading
    if step.rule not in step.reason:
        yield "by", step.rule
    if witness := step.witness:
        for name, value in witness.values:
            yield "at", f"{name}: {value}" if _is_described(value) else equation(name, value)
        if witness.lhs or witness.rhs:
            yield "left", witness.lhs
            yield "right", witness.rhs
    for assumption in step.assumptions:
        yield "assuming", describe_assumption(assumption, step.position)
    for note in step.notes:
        yield "note", note
    if step.suggestion:
        yield "try", step.suggestion


def paragraph(finding: ReportedStep) -> str:
    """The reason and the details of a finding, a line for each."""
    step = finding.step
    lines = [step.reason, *(f"{label}: {text}" for label, text in details(step))]
    for follower in finding.followers:
        lines.append(f"also {follower.verdict}: the next step, {relative_place(follower.position, step.position)}")
    return "\n".join(map(printable, "\n".join(lines).split("\n")))


def related_places(finding: ReportedStep) -> list[tuple[Position, str]]:
    assumed = [
        (one.position, printable(f"assuming {one.statement}")) for one in finding.step.assumptions if one.position
    ]
    return assumed + [(follower.position, "the next step fails too") for follower in finding.followers]


def level(step: Step, *, strict: bool = False) -> Literal["error", "warning", "note"]:
    """A step is an error if it fails the check."""
    if step.verdict is Verdict.WRONG or (strict and step.verdict in FAILING_WHEN_STRICT):
        return "error"
    return "warning" if step.verdict is Verdict.DOUBTFUL else "note"


def end_of(step: Step, line: str) -> Position:
    """Just after the sign in its line of the source, or after the name of the macro that it comes from."""
    sign = SIGN.match(line, step.position.column - 1)
    return max(
        step.end or step.position, step.position._replace(column=sign.end() + 1 if sign else step.position.column)
    )


def printable(text: str) -> str:
    """The text without control characters: nothing in a document or a file name may drive what displays it."""
    return _UNPRINTABLE.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)


def equation(name: str, value: str) -> str:
    return f"{name} {value}" if value.startswith("≈") else f"{name} = {value}"


def _is_described(value: str) -> bool:
    return " with " in value or " = " in value


def describe_assumption(assumption: Assumption, seen_from: Position) -> str:
    """An assumption with its source: "x > 0 (stated, line 3)"."""
    place = "" if assumption.position is None else relative_place(assumption.position, seen_from)
    source = ", ".join(part for part in (assumption.source not in place and assumption.source, place) if part)
    return f"{assumption.statement} ({source})" if source else assumption.statement


def relative_place(position: Position, seen_from: Position) -> str:
    if position.file != seen_from.file:
        return str(position).rpartition(":")[0]
    return f"line {position.line}" if position.cell == seen_from.cell else f"cell {position.cell}, line {position.line}"


def count_noun(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def coverage(report: Report) -> str:
    """One line that accounts for every step."""
    summary = report.summary
    files = len({document.file for document in report.documents} | {step.position.file for step in report.steps})
    left_out = f"; {count_noun(len(report.unreadable), 'file')} could not be read" if report.unreadable else ""
    if not report.steps:
        return f"No steps found in {count_noun(files, 'file')}{left_out}."
    parts = [f"{summary[v]:,} {v}" for v in _ORDER if summary[v] or v is Verdict.WRONG]
    return f"{count_noun(len(report.steps), 'step')} in {count_noun(files, 'file')}: {', '.join(parts)}{left_out}."
