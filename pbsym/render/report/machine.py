"""The report for programs: JSON, and the workflow commands that GitHub turns into annotations."""

from pbsym.check.inputs import STANDARD_INPUT
from pbsym.check.verdicts import Report, Step, TextEdit
from pbsym.document.model import Position
from pbsym.render.report.wording import coverage, findings, level, paragraph, printable


def report_fields(report: Report) -> dict[str, object]:
    return {
        "summary": {verdict.value: count for verdict, count in report.summary.items()},
        "steps": [_step_fields(step) for step in report.steps],
        "warnings": [{**_place(notice.position), "message": notice.message} for notice in report.notices],
    }


def _place(position: Position) -> dict[str, object]:
    cell = {} if position.cell is None else {"cell": position.cell}
    file = "-" if position.file == STANDARD_INPUT else position.file
    return {"file": file, **cell, "line": position.line, "column": position.column}


def _step_fields(step: Step) -> dict[str, object]:
    witness = step.witness
    return {
        **_place(step.position),
        "end_line": (step.end or step.position).line,
        "end_column": (step.end or step.position).column,
        "relation": step.relation,
        "lhs": step.lhs,
        "rhs": step.rhs,
        "read": step.read,
        "verdict": step.verdict.value,
        "code": step.code,
        "reason": step.reason,
        "assumptions": [assumption.statement for assumption in step.assumptions],
        "witness": witness and {"values": dict(witness.values), "lhs": witness.lhs, "rhs": witness.rhs},
        "assumption_sources": [
            {"source": assumption.source, **(_place(assumption.position) if assumption.position else {})}
            for assumption in step.assumptions
        ],
        "display": step.display,
        "reading": step.reading or None,
        "rule": step.rule or None,
        "suggestion": step.suggestion or None,
        "edit": step.edit and _edit_fields(step.edit),
        "notes": list(step.notes),
        "same_finding_as": step.same_finding_as and _place(step.same_finding_as),
    }


def _edit_fields(edit: TextEdit) -> dict[str, object]:
    start, end = edit.start, edit.end
    return {
        "line": start.line,
        "column": start.column,
        "end_line": end.line,
        "end_column": end.column,
        "text": edit.text,
    }


def github_annotations(report: Report, *, strict: bool = False) -> str:
    lines = []
    for finding in findings(report, strict=strict):
        step, kind = finding.step, level(finding.step, strict=strict).replace("note", "notice")
        lines.append(_command(kind, step.position, f"pbsym: {step.verdict}", paragraph(finding)))
    lines += [_command("warning", notice.position, "pbsym", notice.message) for notice in report.notices]
    return "\n".join([*lines, coverage(report)])


def _command(kind: str, position: Position, title: str, message: str) -> str:
    properties = {"file": position.file.removeprefix("./"), "line": position.line, "col": position.column}
    if position.cell is not None:  # GitHub counts the lines of the notebook's JSON, so the place goes in the title
        properties, title = {"file": properties["file"]}, f"{title} (cell {position.cell}, line {position.line})"
    listed = ",".join(
        f"{name}={_escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for name, value in {**properties, "title": title}.items()
    )
    return f"::{kind} {listed}::{_escaped(message)}"


def _escaped(text: str) -> str:
    return printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))
