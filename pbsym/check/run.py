"""Checking files, folders and text from start to finish."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from pbsym.check.cache import default_path
from pbsym.check.codes import Code
from pbsym.check.inputs import Inputs
from pbsym.check.judge import Judge, Reader
from pbsym.check.limits import DEFAULT_SECONDS
from pbsym.check.revision import Changes, contents_at
from pbsym.check.selection import Lines, on_lines
from pbsym.check.verdicts import FAILING_WHEN_STRICT, Report, Step, Verdict
from pbsym.document import Setting, scan_text
from pbsym.document.decoding import known_encoding, overlay, read_text
from pbsym.document.model import Document, Formula, Notice, Position, Severity
from pbsym.document.project import EncodingOf, Format, marked_root
from pbsym.errors import InputError
from pbsym.latex.read import read_formula
from pbsym.prose.reader import links_of

PathLike = str | os.PathLike[str]
Progress = Callable[[int, int], None]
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
    cache: bool = False,
    lines: range | Lines | None = None,
    diff: str | None = None,
) -> Report:
    """Judge every step in some files and folders; `"-"` is standard input.

    `preamble` names LaTeX files whose macros every document may use. `workers` is the number of processes: one for each
    core by default, and with 0 the work is done in this process, where a stall inside C code cannot be stopped.
    `time_limit` is in seconds of processor time for one step. `progress` is called with the numbers of
    formulas done and in all. `encoding` overrides that of `pbsym.toml`, which is UTF-8 by default.
    `cache` keeps evidence in the user's cache folder. `lines` selects the steps on some lines of each file, and `diff`
    those that have changed since a revision of git; neither changes a verdict.
    Raises `InputError` if a named file cannot be used; one of several that cannot be decoded is in `Report.errors`.
    """
    require_sensible(workers, time_limit)
    preambles = [Path(name) for name in _names(preamble)]
    if lines is not None and diff is not None:
        raise InputError("select steps by their lines or by a revision, not by both")
    names, encoding = _names(paths), None if encoding is None else known_encoding(encoding, "--encoding")
    inputs = Inputs(preambles, stdin_format, encoding)
    _require_readable(preambles, inputs.encoding_of)
    documents = inputs.documents(names)
    with closing(Judge(workers, time_limit, default_path() if cache else None)) as judge:
        if diff is not None:
            return _changed_since(diff, names, inputs, documents, judge, progress)
        if lines is None:
            return _judged(judge, inputs, documents, links_of, progress)
        is_wanted = lines if callable(lines) else lambda whole, place: place.file == whole.file and place.line in lines
        report = _judged(judge, inputs, documents, on_lines(is_wanted), progress)
    return _warning_only(report, lambda place: any(is_wanted(document, place) for document in documents))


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
    require_sensible(workers, time_limit)
    preambles = [Path(name) for name in _names(preamble)]
    document = scan_text(text, format, setting=Setting(preambles=preambles))
    with closing(Judge(workers, time_limit)) as judge:
        return _judged(judge, None, [document])


def require_sensible(workers: int | None, time_limit: float) -> None:
    if workers is not None and workers < 0:
        raise InputError(f"the number of workers cannot be {workers}")
    if not 0 < time_limit <= _LONGEST_LIMIT:
        raise InputError(f"the time limit must be above 0 and at most {_LONGEST_LIMIT:.0f} seconds, not {time_limit}")


def _names(paths: PathLike | Iterable[PathLike]) -> list[str]:
    return [os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]


def _require_readable(preambles: Sequence[Path], encoding_of: EncodingOf) -> None:
    for path in preambles:  # so that its fault is not laid on each file of a folder
        read_text(path, f"the preamble {path}", encoding_of(path.resolve()))


def _judged(
    judge: Judge,
    inputs: Inputs | None,
    documents: Sequence[Document],
    read: Reader = links_of,
    progress: Progress | None = None,
) -> Report:
    found: list[list[Step | Notice]] = [[] for _ in documents]
    done, total = set[tuple[int, int]](), sum(map(_relations, documents)) if progress else 0
    for judged in filter(None, judge.run(documents, read)):
        found[judged.document] += judged.items
        done.update((judged.document, item.block) for item in judged.items if isinstance(item, Step))
        if progress:
            progress(len(done), max(len(done), total))
    return report_of(documents, found, inputs)


def _relations(document: Document) -> int:
    formulas = (read_formula(block.text) for block in document.blocks if isinstance(block, Formula))
    return sum(any(statement.signs for statement in formula.all_statements()) for formula in formulas)


def _changed_since(
    revision: str,
    names: Sequence[str],
    inputs: Inputs,
    documents: Sequence[Document],
    judge: Judge,
    progress: Progress | None,
) -> Report:
    """The steps on changed lines, and those elsewhere that the change has made fail, or fail in another way."""
    if "-" in names:
        raise InputError("standard input has no revisions; name a file")
    preambles = {path.resolve() for path in inputs.preambles}  # they may lie outside the repository
    paths = [
        path
        for path in inputs.paths
        if path.is_file() and (path.resolve() not in preambles or marked_root(path.resolve().parent))
    ]
    contents, old_inputs = contents_at(revision, paths), Inputs(inputs.preambles, None, inputs.encoding)
    try:
        with overlay(contents):
            old = old_inputs.documents(names)
    except InputError:  # what could not be read then is all new
        old = []
    changes = Changes(old, documents)
    report = _judged(judge, inputs, documents, changes.read, progress)
    failing = {changes.former(step.position) for step in report.steps if step.verdict in FAILING_WHEN_STRICT}
    lines = {place._replace(column=1) for place in failing if place}
    earlier = _judged(judge, old_inputs, old, on_lines(lambda _, place: place._replace(column=1) in lines))
    known = {(step.position, step.lhs, step.rhs, step.verdict) for step in earlier.steps}

    def is_new(step: Step) -> bool:
        former = changes.former(step.position)
        is_known = (former, step.lhs, step.rhs, step.verdict) in known
        return former is None or (step.verdict in FAILING_WHEN_STRICT and not is_known)

    report = replace(report, steps=tuple(filter(is_new, report.steps)))
    return _warning_only(report, lambda place: changes.former(place) is None)


def _warning_only(report: Report, is_wanted: Callable[[Position], bool]) -> Report:
    """Without the mere warnings about other lines. What was skipped may bear on any line."""
    kept = (one for one in report.notices if one.severity is not Severity.WARNING or is_wanted(one.position))
    return replace(report, notices=tuple(kept))


def report_of(documents: Sequence[Document], found: Sequence[Sequence[Step | Notice]], inputs: Inputs | None) -> Report:
    """What was found in each document, in reading order and under the settings of its project."""
    notices: list[Notice] = []
    for document, items in zip(documents, found, strict=True):
        own = {*document.notices, *(item for item in items if isinstance(item, Notice))}
        notices += sorted(own, key=lambda notice: (_place(notice.position), notice.message))
    report = Report(_steps(documents, found), tuple(dict.fromkeys(notices)), tuple(documents))
    if inputs is None:
        return report
    return replace(
        report,
        steps=tuple(_unless_ignored(step, report, inputs) for step in report.steps),
        notices=(*inputs.passed_over, *inputs.unreadable, *report.notices),
        unreadable=tuple(notice.position.file for notice in inputs.unreadable),
        inputs=tuple(inputs.paths),
    )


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
