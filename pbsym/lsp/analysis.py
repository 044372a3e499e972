"""The process that checks the open files. It is apart from the server, which so stays responsive and never forks."""

import gc
import time
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

from pbsym.check.cache import default_path
from pbsym.check.inputs import Inputs
from pbsym.check.judge import Judge, Superseded
from pbsym.check.run import report_of
from pbsym.check.selection import on_lines
from pbsym.check.serving import tune_collector
from pbsym.check.verdicts import Report, Step, TextEdit, Verdict
from pbsym.check.workers import cores
from pbsym.document.decoding import overlay
from pbsym.document.model import Document, Notice, Position, Severity
from pbsym.document.project import NAMED_FORMATS
from pbsym.errors import InputError
from pbsym.lsp.fixes import Fix, assuming, checked_edit, silencing
from pbsym.render.report.wording import findings

MOST_WORKERS = 4
_SHARE_FOR_UPDATES = 0.05  # of the time, for those with a new finding and for the others
_MENDED = (Verdict.PROVED, Verdict.ROUNDED, Verdict.TESTED)


class Options(NamedTuple):
    workers: int | None
    seconds: float
    cache: bool
    strict: bool


class Check(NamedTuple):
    """A request to check the open files, which supersedes all earlier ones. `focus` is the place of the last edit."""

    generation: int
    texts: Mapping[Path, str]
    focus: Position | None


class Trial(NamedTuple):
    """A request to tell whether an edit mends the step at a place."""

    number: int
    position: Position
    edit: TextEdit


class Tried(NamedTuple):
    number: int
    is_mended: bool


class Results(NamedTuple):
    """What is known so far of an open file and all that it includes, and the text of each file concerned."""

    report: Report
    texts: Mapping[str, str]
    fixes: Mapping[Position, Sequence[Fix]]


class Update(NamedTuple):
    """The results for one open file. The last of a generation has none, and names the files that were checked."""

    generation: int
    results: Mapping[Path, Results]
    checked: Sequence[Path] | None = None


@dataclass
class _Root:
    """An open file that is checked in its own right, and what has been found in its documents."""

    documents: Sequence[Document]
    found: Sequence[dict[object, Step | Notice]]
    is_complete: bool = False
    shown: set[tuple[str, str, str]] = field(default_factory=set)  # the findings that the editor has


def serve(connection: Connection, options: Options) -> None:
    workers = min(cores(), MOST_WORKERS) if options.workers is None else options.workers
    with closing(Judge(workers, options.seconds, default_path() if options.cache else None)) as judge:
        judge.start()
        tune_collector()
        with suppress(EOFError, ConnectionError):
            _Analysis(connection, judge, options.strict).run()


class _Analysis:
    def __init__(self, connection: Connection, judge: Judge, strict: bool) -> None:
        self.connection, self.judge, self.strict = connection, judge, strict
        self.roots: dict[Path, _Root] = {}
        self.request = Check(0, {}, None)

    def run(self) -> None:
        trials, is_due = list[Trial](), False
        while True:
            if not (trials or is_due or self.connection.poll(1)):
                gc.collect()
            while not (trials or is_due) or self.connection.poll():
                if (message := self.connection.recv()) is None:
                    return
                if isinstance(message, Trial):
                    trials.append(message)
                else:
                    self.request, is_due = message, True
            with suppress(Superseded):
                if trials:
                    self.connection.send(Tried(trials[0].number, self._mends(trials[0])))
                    del trials[0]
                else:
                    with overlay(self.request.texts):
                        self._check_all()
                    is_due = False

    def _in_order(self) -> list[Path]:
        """Main files before their chapters, and first those that the last edit bears on."""
        focus = Path(self.request.focus.file) if self.request.focus else None
        notes = [path for path in self.request.texts if NAMED_FORMATS.get(path.suffix.lower(), "ipynb") != "ipynb"]
        documents = {path: self.roots[path].documents if path in self.roots else () for path in notes}
        included = {part for some in documents.values() for document in some for part in document.included}

        def rank(path: Path) -> tuple[bool, ...]:
            return path in included, path != focus and not any(focus in d.paths for d in documents[path]), path != focus

        return sorted(notes, key=rank)

    def _check_all(self) -> None:
        checked, included = list[Path](), set[Path]()
        for path in self._in_order():
            if self.connection.poll():
                raise Superseded
            if path not in included:
                parts = {part for document in self._check(path) for part in document.included}
                checked = [other for other in checked if other not in parts] + [path]
                included |= parts
        self.roots = {path: self.roots[path] for path in checked}
        self.connection.send(Update(self.request.generation, {}, checked))

    def _check(self, path: Path) -> Sequence[Document]:
        """While the file is being read, only a new finding is sent, so that the others do not flicker."""
        inputs, documents = _scanned(path)
        root = self.roots.setdefault(path, _Root((), ()))
        if not root.is_complete or root.documents != documents:
            root.documents, root.found, root.is_complete = documents, [{} for _ in documents], False
            focus, has_news, due = self.request.focus or Position(str(path), 1, 1), True, {True: 0.0, False: 0.0}
            for judged in self.judge.run(documents, focus=focus, newer=self.connection):
                is_urgent = False
                if judged:
                    root.found[judged.document].update({_key(item): item for item in judged.items})
                    steps = tuple(item for item in judged.items if isinstance(item, Step))
                    is_urgent = any(_likeness(one.step) not in root.shown for one in findings(Report(steps)))
                    has_news = True
                if has_news and (is_urgent or not judged) and (started := time.monotonic()) >= due[is_urgent]:
                    self._send(path, inputs)
                    due[is_urgent], has_news = started + (time.monotonic() - started) / _SHARE_FOR_UPDATES, False
            root.is_complete = True
        self._send(path, inputs)
        return documents

    def _send(self, path: Path, inputs: Inputs) -> None:
        root = self.roots[path]
        report = report_of(root.documents, [[*items.values()] for items in root.found], inputs)
        shown = [finding.step for finding in findings(report, strict=self.strict)]
        fixes = {}
        for step in shown:
            formula = report.documents[step.document].blocks[step.block]
            fixes[step.position] = [*checked_edit(step), *assuming(step, formula), silencing(formula)]
        every = {_likeness(item) for items in root.found for item in items.values() if isinstance(item, Step)}
        root.shown = every if root.is_complete else root.shown | every
        texts = {file: source.text for (file, _), source in report.sources.items()}
        results = Results(Report(report.steps, report.notices), texts, fixes)
        self.connection.send(Update(self.request.generation, {path: results}))

    def _mends(self, trial: Trial) -> bool:
        path, (start, text), place = Path(trial.position.file), (trial.edit.start, trial.edit.text), trial.position
        if path not in self.request.texts:
            return False
        lines = self.request.texts[path].split("\n")
        if start.line > len(lines):
            return False
        lines[start.line - 1] = (
            lines[start.line - 1][: start.column - 1] + text + lines[start.line - 1][start.column - 1 :]
        )
        place = place._replace(line=place.line + (text.count("\n") if start <= place else 0))
        owners = [root for root, state in self.roots.items() if any(path in d.included for d in state.documents)]
        with overlay({**self.request.texts, path: "\n".join(lines)}):
            _, documents = _scanned([*owners, path][0])
        read = on_lines(lambda _, other: other[:2] == place[:2])
        found = filter(None, self.judge.run(documents, read, newer=self.connection))
        steps = [item for judged in found for item in judged.items if isinstance(item, Step) and item.position == place]
        return bool(steps) and all(step.verdict in _MENDED for step in steps)


def _scanned(path: Path) -> tuple[Inputs, list[Document]]:
    """What would stop the command is one error at the top of the file."""
    inputs = Inputs()
    try:
        return inputs, inputs.documents([str(path)])
    except (InputError, RecursionError, MemoryError) as error:
        cause = str(error) if isinstance(error, InputError) else "it is too large, or nested too deeply"
        inputs.unreadable.append(Notice(Position(str(path), 1, 1), f"not checked: {cause}", Severity.ERROR))
        return inputs, []


def _key(item: Step | Notice) -> object:
    return (item.block, item.offset) if isinstance(item, Step) else item


def _likeness(step: Step) -> tuple[str, str, str]:
    return step.lhs, step.rhs, step.code
