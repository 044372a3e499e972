"""From the paths that a user names to scanned documents, each with the settings of its own project."""

import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from pbsym.check.config import Config, load_config
from pbsym.document import Setting, scan_file, scan_text
from pbsym.document.decoding import MAX_NOTEBOOK_BYTES, decode
from pbsym.document.model import Document, Notice, Position
from pbsym.document.project import CONFIG_FILE, FORMATS, Format, Parents, marked_root, notes_in
from pbsym.errors import InputError

STANDARD_INPUT = "<stdin>"


@dataclass(frozen=True)
class _File:
    name: str
    path: Path | None  # None for standard input
    root: Path | None
    named: bool  # by the user, and not just found in a folder


class Inputs:
    """A file in a folder that cannot be read is noted in `unreadable`; a named one raises `InputError`."""

    def __init__(self, preambles: Sequence[Path] = (), stdin_format: Format | None = None) -> None:
        self.preambles, self.stdin_format = preambles, stdin_format
        self.unreadable: list[Notice] = []
        self.excluded: list[Notice] = []
        self.paths: list[Path] = []
        self._configs: dict[Path | None, Config] = {}
        self._names: dict[Path, str] = {}
        self._parents = Parents()

    def documents(self, names: Sequence[str]) -> list[Document]:
        """In the order given. A chapter whose main file is there too is checked as a part of that file."""
        files: dict[Path | None, _File] = {}
        for file in (file for name in names for file in self._files(name)):
            if file.path not in files or (file.named and not files[file.path].named):
                files[file.path] = file
        self._names = {path: file.name for path, file in files.items() if path}
        scanned: dict[Path | None, Document] = {}
        included: set[Path] = set()
        for file in sorted(files.values(), key=self._is_chapter):
            if file.path not in included and (document := self._scan(file)):
                scanned[file.path] = document
                included.update(document.included)
                self.paths += document.paths
        return [scanned[path] for path in files if path in scanned and path not in included]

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
            found = list(notes_in(name))
            if not found:
                raise InputError(f"{name} holds no notes; pbsym reads {', '.join(FORMATS)}")
            self.paths += map(Path, found)
            for note in found:
                config, _ = self.config_of(note)
                if not config.excludes(path := Path(note).resolve()):
                    yield _File(note, path, Path(name).resolve(), named=False)
        elif not os.path.exists(name):
            raise InputError(f"cannot read {name}: no such file or folder")
        elif self.config_of(name)[0].excludes(path := Path(name).resolve()):
            self.excluded.append(Notice(Position(name, 1, 1), "not checked: the config file excludes it"))
        else:
            yield _File(name, path, None, named=True)

    def _is_chapter(self, file: _File) -> bool:
        return file.path is not None and file.path.suffix == ".tex" and self._parents.of(file.path) is not None

    def _scan(self, file: _File) -> Document | None:
        config, _ = self.config_of(file.name)
        rules = config.rules_for(file.path)
        setting = Setting(
            root=config.root or file.root,
            preambles=[*(path for rule in rules for path in rule.preambles), *self.preambles],
            directives=[directive for rule in rules for directive in rule.directives],
            names=self._names,
            parents=self._parents,
        )
        if file.path is None:
            return scan_text(_standard_input(), self.stdin_format, file.name, setting)
        try:
            return scan_file(file.name, setting)
        except InputError as error:
            if file.named:
                raise
            self.unreadable.append(Notice(Position(file.name, 1, 1), f"not checked: {error}"))
            return None


def _standard_input() -> str:
    if sys.stdin is None:
        raise InputError("standard input is closed")
    content = sys.stdin.buffer.read(MAX_NOTEBOOK_BYTES + 1)
    if content.lstrip().startswith(b"{") and b'"cells"' in content:
        return decode(content, "standard input", MAX_NOTEBOOK_BYTES)
    return decode(content, "standard input")
