"""The report in SARIF 2.1.0, the format in which code-scanning services take the findings of a linter."""

from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote

from pbsym.check.codes import Code
from pbsym.check.inputs import STANDARD_INPUT
from pbsym.check.verdicts import Report, TextEdit
from pbsym.document.model import Notice, Position, Severity
from pbsym.render.report.wording import ReportedStep, end_of, findings, level, paragraph, printable, related_places

SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_CODES = {str(code): code for code in Code}


def sarif_log(report: Report, *, strict: bool = False) -> dict[str, object]:
    """Each finding is a result, with its code as the rule. The warnings are notifications of the run."""
    found = findings(report, strict=strict)
    rules = [_rule(_CODES[name]) for name in sorted({finding.step.code for finding in found})]
    notifications = [_notification(notice) for notice in report.notices]
    run = {
        "tool": {"driver": {"name": "pbsym", "version": version("pbsym"), "rules": rules}},
        "invocations": [{"executionSuccessful": not report.errors, "toolExecutionNotifications": notifications}],
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\r\n", "\r\n", "\n", "\r"],
        "results": [_result(finding, report, strict) for finding in found],
    }
    return {"$schema": SCHEMA, "version": "2.1.0", "runs": [run]}


def _rule(code: Code) -> dict[str, object]:
    summary = {"text": f"{code.verdict}: {str(code).replace('-', ' ')}"}
    meaning = {"text": f"The step is {code.verdict}: {code.message.format(detail='…', line='…')}"}
    return {"id": str(code), "shortDescription": summary, "fullDescription": meaning, "help": meaning}


def _result(finding: ReportedStep, report: Report, strict: bool) -> dict[str, object]:
    step = finding.step
    result: dict[str, object] = {
        "ruleId": step.code,
        "level": level(step, strict=strict),
        "message": _message(paragraph(finding)),
        "locations": [_location(step.position, end_of(step, report.source_line(step.position)))],
        "relatedLocations": [
            {"id": number, **_location(position), "message": _message(words)}
            for number, (position, words) in enumerate(related_places(finding))
        ],
        "properties": {"verdict": step.verdict.value},
    }
    if step.edit and step.position.cell is None:
        result["fixes"] = [{"description": _message(step.suggestion), "artifactChanges": [_change(step.edit)]}]
    return result


def _change(edit: TextEdit) -> dict[str, object]:
    replacement = {"deletedRegion": _region(edit.start, edit.end), "insertedContent": {"text": edit.text}}
    return {"artifactLocation": _artifact(edit.start.file), "replacements": [replacement]}


def _notification(notice: Notice) -> dict[str, object]:
    return {
        "level": "error" if notice.severity is Severity.ERROR else "warning",
        "message": _message(printable(notice.message)),
        "locations": [_location(notice.position)],
    }


def _location(start: Position, end: Position | None = None) -> dict[str, object]:
    """A region would count the lines of a notebook's JSON, so there the place is given by name."""
    if start.cell is None:
        return {"physicalLocation": {"artifactLocation": _artifact(start.file), "region": _region(start, end)}}
    return {
        "physicalLocation": {"artifactLocation": _artifact(start.file)},
        "logicalLocations": [{"name": f"cell {start.cell}, line {start.line}, column {start.column}"}],
    }


def _region(start: Position, end: Position | None) -> dict[str, int]:
    ending = {"endLine": end.line, "endColumn": end.column} if end else {}
    return {"startLine": start.line, "startColumn": start.column, **ending}


def _artifact(file: str) -> dict[str, str]:
    path = Path("-" if file == STANDARD_INPUT else file)
    return {"uri": path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="surrogateescape")}


def _message(text: str) -> dict[str, str]:
    """Braces are doubled, as the standard asks, and nothing may look like an embedded link."""
    return {"text": text.replace("](", "] (").replace("{", "{{").replace("}", "}}")}
