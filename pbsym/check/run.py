"""Checking files, folders and text from start to finish."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from pbsym.check.inputs import Inputs
from pbsym.check.limits import DEFAULT_SECONDS
from pbsym.check.schedule import Progress
from pbsym.check.verdicts import FAILING_WHEN_STRICT, Report, Step, Verdict
from pbsym.check.workers import judge_all
from pbsym.document import Setting, scan_text
from pbsym.document.decoding import read_text
from pbsym.document.model import Document, Notice, Position
from pbsym.document.project import CONFIG_FILE, Format
from pbsym.errors import InputError

PathLike = str | os.PathLike[str]
_LONGEST_LIMIT = 1e6


def check(
    paths: PathLike | Iterable[PathLike],
    *,
    preamble: PathLike | Iterable[PathLike] = (),
    workers: int | None = None,
    time_limit: float = DEFAULT_SECONDS,
    stdin_format: Format | None = None,
    progress: Progress | None = None,
) -> Report:
    """Judge every step in some files and folders; `"-"` is standard input.

    `preamble` names LaTeX files whose macros every document may use. `workers` is the number of processes: one for each
    core by default, and with 0 the work is done in this process, where a stall inside C code cannot be stopped.
    `time_limit` is in seconds of processor time for one attempt on one step. `progress` is called with the numbers of
    formulas done and in all. Raises `InputError` if a named file cannot be used.
    """
    _require_sensible(workers, time_limit)
    inputs = Inputs(_preambles(preamble), stdin_format)
    documents = inputs.documents(_names(paths))
    report = _report(documents, workers, time_limit, progress)
    return replace(
        report,
        steps=tuple(_unless_ignored(step, report, inputs) for step in report.steps),
        notices=(*inputs.excluded, *inputs.unreadable, *report.notices),
        unreadable=tuple(notice.position.file for notice in inputs.unreadable),
        inputs=tuple(inputs.paths),
    )


def check_text(
    text: str,
    format: Format | None = None,
    *,
    preamble: PathLike | Iterable[PathLike] = (),
    workers: int | None = None,
    time_limit: float = DEFAULT_SECONDS,
) -> Report:
    """Judge every step in a text. Without a `format` ("tex", "md", "txt", "html", "ipynb"), its look decides.

    >>> [step.verdict.value for step in check_text("So $2 + 3 = 5$ and $2 + 2 = 5$.").steps]
    ['proved', 'wrong']
    """
    _require_sensible(workers, time_limit)
    document = scan_text(text, format, setting=Setting(preambles=_preambles(preamble)))
    return _report([document], workers, time_limit, None)


def _require_sensible(workers: int | None, time_limit: float) -> None:
    if workers is not None and workers < 0:
        raise InputError(f"the number of workers cannot be {workers}")
    if not 0 < time_limit <= _LONGEST_LIMIT:
        raise InputError(f"the time limit must be above 0 and at most {_LONGEST_LIMIT:.0f} seconds, not {time_limit}")


def _names(paths: PathLike | Iterable[PathLike]) -> list[str]:
    return [os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]


def _preambles(paths: PathLike | Iterable[PathLike]) -> list[Path]:
    for name in (names := _names(paths)):
        read_text(Path(name), f"the preamble {name}")  # so that its fault is not laid on each file of a folder
    return [Path(name) for name in names]


def _report(documents: Sequence[Document], workers: int | None, seconds: float, progress: Progress | None) -> Report:
    found = judge_all(documents, workers, seconds, progress)
    notices: list[Notice] = []
    for document, items in zip(documents, found, strict=True):
        own = {*document.notices, *(item for item in items if isinstance(item, Notice))}
        notices += sorted(own, key=lambda notice: (_place(notice.position), notice.message))
    return Report(tuple(_steps(found)), tuple(dict.fromkeys(notices)), tuple(documents))


def _place(position: Position) -> tuple[str, int, int, int]:
    return position.file, position.cell or 0, position.line, position.column


def _steps(found: Sequence[Sequence[Step | Notice]]) -> Iterator[Step]:
    """In reading order. A file that two documents include is reported with the first."""
    reporter: dict[Position, int] = {}
    for number, items in enumerate(found):
        for step in sorted((item for item in items if isinstance(item, Step)), key=lambda s: (s.block, s.offset)):
            if reporter.setdefault(step.position, number) == number:
                yield replace(step, document=number)


def _unless_ignored(step: Step, report: Report, inputs: Inputs) -> Step:
    if step.verdict not in FAILING_WHEN_STRICT:
        return step
    config, path = inputs.config_of(step.position.file)
    if not config.ignores(path, step.position.line, report.source_line(step.position)):
        return step
    reason = f"ignored in {CONFIG_FILE}"
    return replace(step, verdict=Verdict.GIVEN, reason=reason, witness=None, suggestion="", same_finding_as=None)
