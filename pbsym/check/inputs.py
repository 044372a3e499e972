"""From the paths that a user names to scanned documents, each with the settings of its own project."""

import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pbsym.check.config import Config, load_config
from pbsym.document import Setting, scan_file, scan_text
from pbsym.document.decoding import MAX_FILE_BYTES, MAX_NOTEBOOK_BYTES, DecodingError, decode, is_overlaid, within_limit
from pbsym.document.model import Document, Notice, Position, Severity
from pbsym.document.project import (
    CONFIG_FILE,
    FORMATS,
    NAMED_FORMATS,
    Format,
    Parents,
    marked_root,
    notes_in,
)
from pbsym.errors import InputError

STANDARD_INPUT = "<stdin>"


@dataclass(frozen=True)
class _File:
    name: str
    path: Path | None  # None for standard input
    root: Path | None
    named: bool  # by the user, and not just found in a folder


class Inputs:
    """A file that cannot be read is noted in `unreadable`.

    A named one raises `InputError` instead, unless its fault is its encoding and there are other files to report on.
    """

    def __init__(
        self, preambles: Sequence[Path] = (), stdin_format: Format | None = None, encoding: str | None = None
    ) -> None:
        self.preambles, self.stdin_format, self.encoding = preambles, stdin_format, encoding
        self.unreadable: list[Notice] = []
        self.passed_over: list[Notice] = []  # links that were not followed, and named files that are excluded
        self.paths: list[Path] = []
        self._configs: dict[Path | None, Config] = {}
        self._names: dict[Path, str] = {}
        self._parents = Parents(self.encoding_of)

    def documents(self, names: Sequence[str]) -> list[Document]:
        """In the order given. A chapter whose main file is there too is checked as a part of that file."""
        files: dict[Path | None, _File] = {}
        for file in (file for name in names for file in self._files(name)):
            if file.path not in files or (file.named and not files[file.path].named):
                files[file.path] = file
        self._names = {path: file.name for path, file in files.items() if path}
        parents = {path: self._parents_of(file) for path, file in files.items()}
        scanned: dict[Path | None, list[Document]] = {}
        included: set[Path] = set()
        for path in sorted(files, key=lambda path: bool(parents[path])):
            if path not in included:
                scanned[path] = self._scan(files[path], parents[path], is_alone=len(files) == 1)
                for document in scanned[path]:
                    included.update(document.included)
                    self.paths += document.paths
        return [document for path in files if path not in included for document in scanned[path]]

    def encoding_of(self, path: Path) -> str:
        return self.encoding or self.config_of(str(path))[0].encoding_of(path)

    def config_of(self, name: str) -> tuple[Config, Path | None]:
        """The configuration that governs a file, and the path by which that knows the file."""
        path = None if name == STANDARD_INPUT else Path(name).resolve()
        root = marked_root(path.parent if path else Path.cwd())
        if root not in self._configs:
            self._configs[root] = load_config(root)
            self.paths += [root / CONFIG_FILE] if root else []
        return self._configs[root], path

    def _files(self, name: str) -> Iterator[_File]:
        if name == "-":
            yield _File(STANDARD_INPUT, None, Path.cwd(), named=True)
        elif os.path.isdir(name):
            found, skipped = notes_in(name)
            self.passed_over += (notice for notice in skipped if not self._excludes_entry(notice.position.file))
            if not found:
                cause = f"; {skipped[0].position.file} is {skipped[0].message}" if skipped else ""
                raise InputError(f"{name} holds no notes; pbsym reads {', '.join(FORMATS)}{cause}")
            self.paths += map(Path, found)
            for note in found:
                config, _ = self.config_of(note)
                if not config.excludes(path := Path(note).resolve()):
                    yield _File(note, path, Path(name).resolve(), named=False)
        elif not os.path.exists(name) and not is_overlaid(Path(name)):
            raise InputError(f"cannot read {name}: no such file or folder")
        elif self.config_of(name)[0].excludes(path := Path(name).resolve()):
            self.passed_over.append(Notice(Position(name, 1, 1), "not checked: the config file excludes it"))
        else:
            yield _File(name, path, None, named=True)

    def _excludes_entry(self, name: str) -> bool:
        """Whether the config file excludes this entry of a folder by its own name, wherever it may lead."""
        folder = Path(name).parent.resolve()
        return self.config_of(str(folder / CONFIG_FILE))[0].excludes(folder / Path(name).name)

    def _parents_of(self, file: _File) -> list[Path]:
        is_latex = NAMED_FORMATS.get(Path(file.name).suffix.lower()) == "tex"
        return self._parents.of(file.path) if file.path and is_latex else []

    def _scan(self, file: _File, parents: Sequence[Path], *, is_alone: bool) -> list[Document]:
        """A document for each main file that includes the file, since each has macros of its own."""
        config, _ = self.config_of(file.name)
        rules = config.rules_for(file.path)
        setting = Setting(
            root=config.root or file.root,
            preambles=[*(path for rule in rules for path in rule.preambles), *self.preambles],
            directives=[directive for rule in rules for directive in rule.directives],
            names=self._names,
            parents=(),
            encoding_of=self.encoding_of,
        )
        try:
            if file.path is None:
                text = _standard_input(self.encoding or config.encoding_of(None))
                return [scan_text(text, self.stdin_format, file.name, setting)]
            settings = [replace(setting, parents=[parent]) for parent in parents] or [setting]
            return [scan_file(file.name, setting) for setting in settings]
        except InputError as error:
            severity = Severity.ERROR if isinstance(error, DecodingError) else Severity.SKIPPED
            if file.named and (is_alone or severity is not Severity.ERROR):
                raise
            self.unreadable.append(Notice(Position(file.name, 1, 1), f"not checked: {error}", severity))
            return []


def _standard_input(encoding: str) -> str:
    if sys.stdin is None:
        raise InputError("standard input is closed")
    content = sys.stdin.buffer.read(MAX_NOTEBOOK_BYTES + 1)
    is_notebook = content.lstrip().startswith(b"{") and b'"cells"' in content
    limit = MAX_NOTEBOOK_BYTES if is_notebook else MAX_FILE_BYTES
    return decode(within_limit(content, "standard input", limit), "standard input", encoding)
