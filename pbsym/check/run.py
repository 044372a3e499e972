"""Checking files, folders and text from start to finish."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from pbsym.check.codes import Code
from pbsym.check.inputs import Inputs
from pbsym.check.limits import DEFAULT_SECONDS
from pbsym.check.schedule import Progress, Selection
from pbsym.check.verdicts import FAILING_WHEN_STRICT, Report, Step, Verdict
from pbsym.check.workers import judge_all
from pbsym.document import Setting, scan_text
from pbsym.document.decoding import known_encoding, read_text
from pbsym.document.model import Document, Notice, Position
from pbsym.document.project import EncodingOf, Format
from pbsym.errors import InputError

PathLike = str | os.PathLike[str]
_LONGEST_LIMIT = 1e6
_BEST_TO_WORST = [Verdict(name) for name in "given proved rounded tested unchecked doubtful wrong".split()]


def check(
    paths: PathLike | Iterable[PathLike],
    *,
    preamble: PathLike | Iterable[PathLike] = (),
    workers: int | None = None,
    time_limit: float = DEFAULT_SECONDS,
    stdin_format: Format | None = None,
    encoding: str | None = None,
    progress: Progress | None = None,
    only: Selection | None = None,
) -> Report:
    """Judge every step in some files and folders; `"-"` is standard input.

    `preamble` names LaTeX files whose macros every document may use. `workers` is the number of processes: one for each
    core by default, and with 0 the work is done in this process, where a stall inside C code cannot be stopped.
    `time_limit` is in seconds of processor time for one attempt on one step. `progress` is called with the numbers of
    formulas done and in all. `encoding` overrides that of `pbsym.toml`, which is UTF-8 by default.
    `only` selects the formulas to judge, which changes no verdict.
    Raises `InputError` if a named file cannot be used; one of several that cannot be decoded is in `Report.errors`.
    """
    _require_sensible(workers, time_limit)
    preambles = [Path(name) for name in _names(preamble)]
    inputs = Inputs(preambles, stdin_format, None if encoding is None else known_encoding(encoding, "--encoding"))
    _require_readable(preambles, inputs.encoding_of)
    documents = inputs.documents(_names(paths))
    report = _report(documents, workers, time_limit, progress, only)
    return replace(
        report,
        steps=tuple(_unless_ignored(step, report, inputs) for step in report.steps),
        notices=(*inputs.passed_over, *inputs.unreadable, *report.notices),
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
    preambles = [Path(name) for name in _names(preamble)]
    document = scan_text(text, format, setting=Setting(preambles=preambles))
    return _report([document], workers, time_limit, None, None)


def _require_sensible(workers: int | None, time_limit: float) -> None:
    if workers is not None and workers < 0:
        raise InputError(f"the number of workers cannot be {workers}")
    if not 0 < time_limit <= _LONGEST_LIMIT:
        raise InputError(f"the time limit must be above 0 and at most {_LONGEST_LIMIT:.0f} seconds, not {time_limit}")


def _names(paths: PathLike | Iterable[PathLike]) -> list[str]:
    return [os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]


def _require_readable(preambles: Sequence[Path], encoding_of: EncodingOf) -> None:
    for path in preambles:  # so that its fault is not laid on each file of a folder
        read_text(path, f"the preamble {path}", encoding_of(path.resolve()))


def _report(
    documents: Sequence[Document],
    workers: int | None,
    seconds: float,
    progress: Progress | None,
    only: Selection | None,
) -> Report:
    found = judge_all(documents, workers, seconds, progress, only)
    notices: list[Notice] = []
    for document, items in zip(documents, found, strict=True):
        own = {*document.notices, *(item for item in items if isinstance(item, Notice))}
        notices += sorted(own, key=lambda notice: (_place(notice.position), notice.message))
    return Report(_steps(documents, found), tuple(dict.fromkeys(notices)), tuple(documents))


def _place(position: Position) -> tuple[str, int, int, int]:
    return position.file, position.cell or 0, position.line, position.column


def _steps(documents: Sequence[Document], found: Sequence[Sequence[Step | Notice]]) -> tuple[Step, ...]:
    """In reading order. A step of a file that is included more than once is reported once, with its worst verdict."""
    worst: dict[tuple[Position, int], Step] = {}
    for number, (document, items) in enumerate(zip(documents, found, strict=True)):
        seen: Counter[tuple[int, Position]] = Counter()  # the signs of one macro share a position
        for step in sorted((item for item in items if isinstance(item, Step)), key=lambda s: (s.block, s.offset)):
            formula = document.blocks[step.block]
            in_this_inclusion = id(formula.source), step.position
            seen[in_this_inclusion] += 1
            key = step.position, seen[in_this_inclusion]
            step = replace(step, document=number)
            worst[key] = max(worst.get(key, step), step, key=lambda s: _BEST_TO_WORST.index(s.verdict))
    return tuple(worst.values())


def _unless_ignored(step: Step, report: Report, inputs: Inputs) -> Step:
    if step.verdict not in FAILING_WHEN_STRICT:
        return step
    config, path = inputs.config_of(step.position.file)
    if not config.ignores(path, step.position.line, report.source_line(step.position)):
        return step
    ignored = replace(step, verdict=Verdict.GIVEN, code=str(Code.IGNORED), reason=Code.IGNORED.message)
    return replace(ignored, witness=None, suggestion="", edit=None, same_finding_as=None)
