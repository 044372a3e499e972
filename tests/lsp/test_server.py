"""`pbsym lsp` as an editor meets it. The tests share one server, and each has a project of its own."""

import asyncio
import subprocess
import sys

import pytest
import pytest_asyncio
import pytest_lsp
from lsprotocol import types

pytestmark = pytest.mark.asyncio(loop_scope="module")
COMMAND = [sys.executable, "-m", "pbsym", "lsp", "-j", "1"]
SECONDS = 120


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def client():
    started = await pytest_lsp.ClientServerConfig(server_command=COMMAND).start()
    await started.initialize_session(types.InitializeParams(types.ClientCapabilities()))
    yield started
    await started.shutdown_session()
    await started.stop()
    assert (started._server.returncode, started.messages) == (0, [])


class Editor:
    """Names are of files in one project. Columns are the protocol's, in UTF-16."""

    def __init__(self, client, folder):
        self.client, self.folder, self.texts, self.version = client, folder, {}, 0

    def uri(self, name):
        return name if ":" in name else (self.folder / name).as_uri()

    def type(self, name, text, language="latex"):
        self.version += 1
        if name in self.texts:
            document = types.VersionedTextDocumentIdentifier(self.version, self.uri(name))
            change = types.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        else:
            item = types.TextDocumentItem(self.uri(name), language, self.version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.texts[name] = text

    def close(self, name):
        del self.texts[name]
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.identifier(name)))

    def identifier(self, name):
        return types.TextDocumentIdentifier(self.uri(name))

    async def shows(self, name, *lines):
        """Wait until the diagnostics of a file are on these lines, counted from 0."""
        async with asyncio.timeout(SECONDS):
            while True:
                found = self.client.diagnostics.get(self.uri(name))
                if found is not None and sorted(one.range.start.line for one in found) == [*lines]:
                    return list(found)
                await asyncio.sleep(0.01)

    async def hover(self, name, line, column):
        place = types.HoverParams(self.identifier(name), types.Position(line, column))
        return await self.client.text_document_hover_async(place)

    async def fixes(self, name, diagnostic):
        request = types.CodeActionParams(self.identifier(name), diagnostic.range, types.CodeActionContext([diagnostic]))
        return {
            action.title.split()[0]: action for action in await self.client.text_document_code_action_async(request)
        }

    def apply(self, name, action):
        (edit,) = action.edit.changes[self.uri(name)]
        lines = [line.encode("utf-16-le") for line in self.texts[name].split("\n")]
        start, end, line = edit.range.start, edit.range.end, lines[edit.range.start.line]
        lines[start.line] = line[: 2 * start.character] + edit.new_text.encode("utf-16-le") + line[2 * end.character :]
        self.type(name, "\n".join(line.decode("utf-16-le") for line in lines))
        return self.texts[name]


@pytest_asyncio.fixture(loop_scope="module")
async def editor(client, tmp_path):
    (tmp_path / ".git").mkdir()
    yield (opened := Editor(client, tmp_path))
    for name in [*opened.texts]:
        opened.close(name)


async def test_a_finding_in_unsaved_text_comes_and_goes(editor):
    editor.type("a.tex", "So $1 + 1 = 2$.")
    await editor.shows("a.tex")
    editor.type("a.tex", "\ufeffA page\x0cbreak\u2028.\r\n😀😀 So $1 + 1 \\le 1$.")
    (found,) = await editor.shows("a.tex", 1)
    assert (found.range.start.character, found.range.end.character) == (15, 18)
    assert (found.code, found.source, found.severity) == ("false-arithmetic", "pbsym", types.DiagnosticSeverity.Error)
    editor.type("a.tex", "So $1 + 1 \\le 3$.")
    await editor.shows("a.tex")
    editor.type("a.tex", "So $1 + 1 \\le 0$.")
    await editor.shows("a.tex", 0)
    editor.close("a.tex")
    await editor.shows("a.tex")


async def test_includes_and_macros_are_taken_from_the_editor_and_else_from_disk(editor):
    main = "\\documentclass{article}\\input{macros}\\begin{document}\nLet $x \\ge 1$.\n\\input{part}\\end{document}"
    for name, text in {"main.tex": main, "macros.tex": r"\def\two{3}", "part.tex": r"So $1 + 1 = \two$."}.items():
        (editor.folder / name).write_text(text)
    editor.type("main.tex", main)
    await editor.shows("part.tex", 0)
    editor.type("macros.tex", r"\def\two{2}")
    await editor.shows("part.tex")
    editor.type("part.tex", "Then $$x^2 \\ge x.$$\n\nSo $2 + 1 = \\two$.")
    await editor.shows("part.tex", 2)
    editor.type("main.tex", main.replace(r"\ge 1", r"\ge 0"))
    found = await editor.shows("part.tex", 0, 2)
    assert found[0].related_information[0].location.uri == editor.uri("main.tex")
    editor.close("macros.tex")
    await editor.shows("part.tex", 0)


async def test_a_change_on_disk_is_seen_when_the_editor_tells_of_it(editor):
    editor.type("a.tex", "\\input{other}")
    await editor.shows("a.tex", 0)
    (editor.folder / "other.tex").write_text("Words.")
    event = types.FileEvent(editor.uri("other.tex"), types.FileChangeType.Created)
    editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))
    await editor.shows("a.tex")


async def test_hover_gives_the_nearest_step_of_the_present_text_as_plain_text(editor):
    editor.type("a.md", "So $1 = 2$.")
    editor.type("a.md", "Let $x \\ge 1$.\n\nThen $x^2 \\ge x > 0$.")
    hover = await editor.hover("a.md", 2, 9)
    assert (hover.contents.kind, hover.range.start.character) == (types.MarkupKind.PlainText, 10)
    assert hover.contents.value.startswith("proved")
    assert "x² ≥ x" in hover.contents.value and "x ≥ 1" in hover.contents.value
    assert await editor.hover("a.md", 1, 0) is await editor.hover("a.md", 99, 0) is None


async def test_the_checked_edit_mends_the_step(editor):
    editor.type("a.tex", "Let $x > 0$. 😀 So $(x + 1)^2 = x^2 + 3x + 1$.")
    fixes = await editor.fixes("a.tex", *await editor.shows("a.tex", 0))
    assert "x^2 + 2x + 1$" in editor.apply("a.tex", fixes["Write"])
    await editor.shows("a.tex")


@pytest.mark.parametrize("name", ["a.tex", "a.md"])
async def test_the_missing_assumption_is_added(name, editor):
    editor.type(name, "Words.\r\n\r\nHence $$\\sqrt{t^2} = t.$$\r\n")
    (found,) = await editor.shows(name, 2)
    assert found.severity == types.DiagnosticSeverity.Warning
    text = editor.apply(name, (await editor.fixes(name, found))["Assume"])
    assert "pbsym: assume t > 0" in text and text.count("\n") == text.count("\r\n")
    await editor.shows(name)


async def test_a_finding_is_silenced(editor):
    editor.type("untitled:Untitled-1", "So $2 + 2 = 5$.\n\nSo $3 + 3 = 7$.", "markdown")
    found = await editor.shows("untitled:Untitled-1", 0, 2)
    editor.apply("untitled:Untitled-1", (await editor.fixes("untitled:Untitled-1", found[0]))["Ignore"])
    await editor.shows("untitled:Untitled-1", 2)


async def test_bad_input_is_a_diagnostic_and_the_server_goes_on(editor):
    (editor.folder / "pbsym.toml").write_text("assume = ")
    editor.type("picture.png", "So $1 = 2$.")
    editor.type("a.tex", "\n So $1 + 2 = 4$.")
    (found,) = await editor.shows("a.tex", 0)
    assert "not valid TOML" in found.message
    editor.type("pbsym.toml", "")
    await editor.shows("a.tex", 1)
    assert await editor.hover("unknown.tex", 0, 0) is None


async def test_only_the_last_of_many_edits_is_shown(editor):
    for number in range(30):
        editor.type("a.tex", "\n" * number + f"So ${number} + 1 = 0$.")
    (found,) = await editor.shows("a.tex", 29)
    assert "30" in found.message


async def test_it_leaves_with_its_editor():
    done = subprocess.run(COMMAND, input=b"Content-Length: 3\r\n\r\n{{{", capture_output=True, timeout=SECONDS)
    assert done.returncode == 1 and b"Traceback" not in done.stderr


async def test_without_pygls_it_says_what_to_install(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygls", None)
    done = cli("lsp")
    assert done.code == 2 and "[lsp]" in done.err
