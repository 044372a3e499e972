"""`Server`: the Language Server Protocol, on standard input and output."""

import asyncio
import gc
import itertools
import logging
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from pbsym.check.verdicts import Step
from pbsym.document.model import Notice, Position, Severity
from pbsym.document.project import CONFIG_FILE, NAMED_FORMATS
from pbsym.lsp import analysis
from pbsym.lsp.analysis import Check, Options, Results, Trial, Tried, Update
from pbsym.lsp.buffers import Buffer, path_of
from pbsym.lsp.fixes import Fix
from pbsym.process import WorkerProcess
from pbsym.render.report.wording import ReportedStep, end_of, findings, level, paragraph, printable, related_places

PATIENCE_SECONDS = 5.0  # for which a request waits for its step to be judged
_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "note": types.DiagnosticSeverity.Information,
}
_QUICK_FIX = types.CodeActionKind.QuickFix


class Server:
    """Each change starts a new generation. Only what the analysis finds for the latest is shown or acted on."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.lsp = LanguageServer("pbsym", version("pbsym"), text_document_sync_kind=types.TextDocumentSyncKind.Full)
        self.buffers: dict[Path, Buffer] = {}
        self.request = Check(0, {}, None)
        self.results: dict[Path, Results] = {}  # of the present generation, by open file
        self.published: dict[str, tuple[Path, int | None, list[types.Diagnostic]]] = {}  # by URI: whose, version, what
        self.is_complete, self.is_shut_down = True, False
        self._process: WorkerProcess | None = None
        self._sender = ThreadPoolExecutor(1)  # a large text must not block the protocol
        self._trials: dict[tuple[Position, Fix], asyncio.Future[bool]] = {}
        self._numbered: dict[int, asyncio.Future[bool]] = {}
        self._numbers = itertools.count()
        self._news = asyncio.Event()
        self._crashed_in = -1

    def serve(self) -> int:
        """Until the editor leaves. The exit code is 0 if it has asked for a shutdown first."""
        feature = self.lsp.feature
        feature(types.INITIALIZED)(lambda params: self._initialized())
        feature(types.SHUTDOWN)(lambda params: setattr(self, "is_shut_down", True))
        feature(types.TEXT_DOCUMENT_DID_OPEN)(lambda params: self._changed(params.text_document.uri))
        feature(types.TEXT_DOCUMENT_DID_CHANGE)(lambda params: self._changed(params.text_document.uri))
        feature(types.TEXT_DOCUMENT_DID_CLOSE)(lambda params: self._closed(params.text_document.uri))
        feature(types.TEXT_DOCUMENT_DID_SAVE)(lambda params: self._check(self.request.focus))
        feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)(lambda params: self._check(self.request.focus))

        @feature(types.TEXT_DOCUMENT_HOVER)
        async def hover(params: types.HoverParams) -> types.Hover | None:
            return await self._hover(params)

        @feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(code_action_kinds=[_QUICK_FIX]))
        async def code_action(params: types.CodeActionParams) -> list[types.CodeAction]:
            return await self._actions(params)

        logging.getLogger("pygls").addHandler(logging.NullHandler())  # it also tells the editor of a bad message
        gc.freeze()
        gc.set_threshold(20_000)
        try:
            self.lsp.start_io()
        finally:
            process, self._process = self._process, None
            if process:
                self._sender.submit(_send, process, None)
                self._listener.join(1)  # for its last evidence to reach the cache
                process.stop()
        return 0 if self.is_shut_down else 1

    def _initialized(self) -> None:
        self._send(self.request)
        workspace = self.lsp.client_capabilities.workspace
        if workspace and workspace.did_change_watched_files and workspace.did_change_watched_files.dynamic_registration:
            patterns = [f"**/*{suffix}" for suffix in (*NAMED_FORMATS, ".yml")] + [f"**/{CONFIG_FILE}"]
            watchers = types.DidChangeWatchedFilesRegistrationOptions([*map(types.FileSystemWatcher, patterns)])
            registration = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, watchers)
            self.lsp.client_register_capability(types.RegistrationParams([registration]))

    def _changed(self, uri: str) -> None:
        document = self.lsp.workspace.get_text_document(uri)
        path = path_of(uri, document.language_id or "")
        old, new = self.buffers.get(path), Buffer(uri, document.source, document.position_codec, document.version)
        self.buffers[path] = new
        self._check(Position(str(path), new.first_difference(old) if old else 1, 1))

    def _closed(self, uri: str) -> None:
        self.buffers = {path: buffer for path, buffer in self.buffers.items() if buffer.uri != uri}
        self._check(None)

    def _check(self, focus: Position | None) -> None:
        texts = {path: buffer.text for path, buffer in self.buffers.items()}
        self.request, self.results, self.is_complete = Check(self.request.generation + 1, texts, focus), {}, False
        self._drop_trials()
        self._send(self.request)

    def _drop_trials(self) -> None:
        for future in self._numbered.values():
            future.set_result(False)
        self._trials, self._numbered = {}, {}

    def _send(self, message: Check | Trial) -> None:
        if self._process is None:
            process = WorkerProcess(analysis.serve, self.options, method="spawn", daemon=False)
            with process.starting():
                self._process = process
            loop = asyncio.get_running_loop()
            self._listener = threading.Thread(target=self._listen, args=(process, loop), daemon=True)
            self._listener.start()
        self._sender.submit(_send, self._process, message)

    def _listen(self, process: WorkerProcess, loop: asyncio.AbstractEventLoop) -> None:
        with suppress(RuntimeError):  # the loop has ended
            with suppress(EOFError, OSError):
                while True:
                    loop.call_soon_threadsafe(self._receive, process.connection.recv())
            loop.call_soon_threadsafe(self._lost, process)

    def _lost(self, process: WorkerProcess) -> None:
        """The same text is tried once more, and then not until it changes."""
        self._sender.submit(process.stop)
        self._process = None
        self._drop_trials()
        if self._crashed_in != self.request.generation:
            self._crashed_in = self.request.generation
            self._send(self.request)
        else:
            self._receive(Update(self.request.generation, {}, []))
            message = "pbsym could not finish its check; it will try again after the next edit"
            self.lsp.window_show_message(types.ShowMessageParams(types.MessageType.Error, message))

    def _receive(self, message: Update | Tried) -> None:
        if isinstance(message, Tried):
            if future := self._numbered.pop(message.number, None):
                future.set_result(message.is_mended)
        elif message.generation == self.request.generation:
            self.results.update(message.results)
            if message.checked is not None:
                self.results, self.is_complete = {root: self.results[root] for root in message.checked}, True
            self._publish()
            self._news.set()

    def _publish(self) -> None:
        """What a file that is yet to be checked has published stays until then."""
        wanted: dict[str, tuple[Path, int | None, list[types.Diagnostic]]] = {}
        for root, results in self.results.items():
            buffers = _Buffers(self, results)
            found = [
                (one.step.position.file, _diagnostic(one, buffers))
                for one in findings(results.report, strict=self.options.strict)
            ]
            found += [(notice.position.file, _warning(notice, buffers)) for notice in results.report.notices]
            opened = [(file, None) for file in (str(root), *results.texts) if Path(file) in self.buffers]
            for file, diagnostic in [*opened, *found]:
                _, _, diagnostics = wanted.setdefault(buffers[file].uri, (root, buffers[file].version, []))
                if diagnostic and (len(self.results) == 1 or diagnostic not in diagnostics):
                    diagnostics.append(diagnostic)
        for uri, (root, _, _) in [*self.published.items()]:
            if uri not in wanted and (self.is_complete or root in self.results):
                del self.published[uri]
                self.lsp.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
        for uri, state in wanted.items():
            if self.published.get(uri) != state:
                self.published[uri] = _, version, diagnostics = state
                self.lsp.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, diagnostics, version))

    async def _steps_on(self, uri: str, lines: range) -> list[tuple[Step, Results, Buffer]]:
        """Those of the present text, as soon as there is one or it is clear that there is none."""
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE_SECONDS):
                while not (found := list(self._known_steps(uri, lines))) and not self.is_complete:
                    self._news.clear()
                    await self._news.wait()
                return found
        return []

    def _known_steps(self, uri: str, lines: range) -> Iterator[tuple[Step, Results, Buffer]]:
        for file, buffer in ((str(path), buffer) for path, buffer in self.buffers.items() if buffer.uri == uri):
            for results in self.results.values():
                steps = results.report.steps
                yield from ((s, results, buffer) for s in steps if s.position.line in lines and s.position.file == file)

    async def _hover(self, params: types.HoverParams) -> types.Hover | None:
        """The step whose sign is nearest on the line, in plain text so that nothing of the author's is markup."""
        line, column = params.position.line + 1, params.position.character
        found = await self._steps_on(params.text_document.uri, range(line, line + 1))
        ranges = [(_range(step, buffer), step) for step, _, buffer in found]
        if not ranges:
            return None
        where, step = min(
            ranges, key=lambda one: max(one[0].start.character - column, column + 1 - one[0].end.character)
        )
        content = types.MarkupContent(types.MarkupKind.PlainText, f"{step.verdict}: {paragraph(ReportedStep(step))}")
        return types.Hover(content, where)

    async def _actions(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        if params.context.only and not {_QUICK_FIX, ""} & {*params.context.only}:
            return []
        lines, actions = range(params.range.start.line + 1, params.range.end.line + 2), list[types.CodeAction]()
        found, generation = await self._steps_on(params.text_document.uri, lines), self.request.generation
        for step, results, buffer in found:
            own = [one for one in params.context.diagnostics if one.range == _range(step, buffer)]
            for fix in results.fixes.get(step.position, ()):
                text = fix.edit.text.replace("\n", buffer.newline)
                edit = types.WorkspaceEdit(
                    {buffer.uri: [types.TextEdit(buffer.range(fix.edit.start, fix.edit.end), text)]}
                )
                if all(edit != other.edit for other in actions) and (
                    not fix.needs_trial or await self._mends(step, fix)
                ):
                    title = printable(fix.title)
                    actions.append(types.CodeAction(title, _QUICK_FIX, own or None, fix.is_preferred, edit=edit))
        return actions if generation == self.request.generation else []

    async def _mends(self, step: Step, fix: Fix) -> bool:
        if (step.position, fix) not in self._trials:
            number = next(self._numbers)
            self._trials[step.position, fix] = self._numbered[number] = asyncio.get_running_loop().create_future()
            self._send(Trial(number, step.position, fix.edit))
        return await asyncio.shield(self._trials[step.position, fix])


class _Buffers(dict[str, Buffer]):
    """By the name of a file: the editor's buffer, or else one with the text that was read."""

    def __init__(self, server: Server, results: Results) -> None:
        super().__init__({str(path): buffer for path, buffer in server.buffers.items()})
        self.texts, self.codec = results.texts, server.lsp.workspace.position_codec

    def __missing__(self, file: str) -> Buffer:
        path = Path(file).resolve()
        self[file] = self.get(str(path)) or Buffer(path.as_uri(), self.texts.get(file, ""), self.codec)
        return self[file]


def _send(process: WorkerProcess, message: Check | Trial | None) -> None:
    with suppress(OSError):  # it has died, which the listener reports
        process.connection.send(message)


def _range(step: Step, buffer: Buffer) -> types.Range:
    return buffer.range(step.position, end_of(step, buffer.line(step.position.line)))


def _diagnostic(finding: ReportedStep, buffers: _Buffers) -> types.Diagnostic:
    step = finding.step
    related = [
        types.DiagnosticRelatedInformation(
            types.Location(buffers[place.file].uri, buffers[place.file].range(place, place)), words
        )
        for place, words in related_places(finding)
    ]
    return types.Diagnostic(
        _range(step, buffers[step.position.file]),
        f"{step.verdict}: {paragraph(finding)}",
        _SEVERITIES[level(step)],
        step.code,
        source="pbsym",
        related_information=related or None,
    )


def _warning(notice: Notice, buffers: _Buffers) -> types.Diagnostic:
    start, buffer = notice.position, buffers[notice.position.file]
    where = buffer.range(start, start._replace(column=len(buffer.line(start.line)) + 1))
    severity = _SEVERITIES["error" if notice.severity is Severity.ERROR else "warning"]
    return types.Diagnostic(where, printable(notice.message), severity, source="pbsym")
