"""Scanning a file together with its includes, its parent's preamble and its site's macros."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pbsym.document.builder import Builder
from pbsym.document.decoding import normalise, read_text
from pbsym.document.latex import LatexScanner
from pbsym.document.markdown import FRONT_MATTER, MarkdownScanner
from pbsym.document.model import Document, Source
from pbsym.document.notebook import markdown_cells
from pbsym.document.project import CONFIG_FILE, Format, Parents, first_existing, format_of, inside, is_main_file
from pbsym.document.site_macros import SITE_FILES, define_site_macros, header_files
from pbsym.errors import InputError

MAX_INCLUDE_DEPTH = 30


@dataclass(frozen=True)
class Setting:
    """What surrounds a file. Without a `root`, the project is the folder of the file, or of its parent file."""

    root: Path | None = None
    preambles: Sequence[Path] = ()
    directives: Sequence[tuple[str, Source, int]] = ()  # each a comment, and where it was written
    names: Mapping[Path, str] = field(default_factory=dict)  # files to be called as the user called them
    parents: Parents = field(default_factory=Parents)


class _ReachedChapter(Exception):
    """The parent file has been read as far as the chapter that is being checked."""


def scan_text(
    text: str, format: Format | None = None, name: str = "<text>", setting: Setting | None = None
) -> Document:
    """Scan text that is in no file. It can include files only if the setting has a root."""
    text, setting = normalise(text), setting or Setting()
    return _Scan(name, None, setting).run(text, format or format_of(name, text))


def scan_file(name: str, setting: Setting | None = None) -> Document:
    text = read_text(Path(name), name)
    return _Scan(name, Path(name).resolve(), setting or Setting()).run(text, format_of(name, text))


class _Scan:
    def __init__(self, name: str, path: Path | None, setting: Setting) -> None:
        self.name, self.path, self.setting = name, path, setting
        self.builder = Builder(Source(name, ""))
        self.main_folder = path.parent if path else Path.cwd()
        self.root = setting.root or (path.parent if path else None)
        self.kinds: dict[str, str] = {}
        self.read: dict[Path, bool] = {}  # whether its text became part of the document
        self.reading: list[Path] = []
        self.looking_for: Path | None = None
        self.format: Format = "tex"  # of the file that is being read

    def run(self, text: str, format: Format) -> Document:
        self.builder.muted = True
        if format != "tex":
            self._site_macros(text)
        elif self.path and not is_main_file(text) and (parent := self.setting.parents.of(self.path)):
            self._parent(parent)
        for preamble in self.setting.preambles:
            self._file(preamble.resolve(), read_text(preamble, str(preamble)), "tex")
            self.builder.muted = True
        self.builder.muted = False
        for comment, source, origin in self.setting.directives:
            self.builder.switch_to(source)
            self.builder.directive(comment, origin)
        self._file(self.path, text, format)
        included = tuple(path for path, is_part in self.read.items() if is_part and path != self.path)
        return Document(self.name, self.builder.finish(), tuple(self.builder.notices), tuple(self.read), included)

    def _site_macros(self, text: str) -> None:
        if self.root is None:
            return
        folders = [
            folder for folder in (self.main_folder, *self.main_folder.parents) if folder.is_relative_to(self.root)
        ]
        for path in (path for folder in reversed(folders) for name in SITE_FILES for path in sorted(folder.glob(name))):
            settings = self._site_file(path)
            for name in header_files(settings) if path.suffix == ".yml" else ():
                self._site_file(path.parent / name)
        for name in header_files(front[2]) if (front := FRONT_MATTER.match(text)) else ():
            self._site_file(self.main_folder / name)

    def _site_file(self, path: Path) -> str:
        if self.root is None or not inside(path, self.root) or path.resolve() == self.path:
            return ""
        try:
            text = read_text(path, str(path))
        except InputError:  # the notes do not depend on a theme's file being readable
            return ""
        define_site_macros(text, self.builder.macros)
        self.read[path.resolve()] = False
        return text

    def _parent(self, parent: Path) -> None:
        self.main_folder, self.looking_for = parent.parent, self.path
        if self.root is None or not parent.is_relative_to(self.root):
            self.root = parent.parent
        try:
            self._file(parent, read_text(parent, str(parent)), "tex")
        except _ReachedChapter:
            self.reading.clear()
        self.looking_for = None
        self.builder.muted = True

    def _file(self, path: Path | None, text: str, format: Format) -> None:
        name, outer, outer_format = self._name_of(path), self.builder.source, self.format
        self.format = format
        if path:
            self.read[path] = not self.builder.muted
            self.reading.append(path)
        for source in markdown_cells(text, name) if format == "ipynb" else [Source(name, text)]:
            self.builder.switch_to(source)
            if format == "tex":
                LatexScanner(self.builder, self._include, self.kinds).scan()
            else:
                MarkdownScanner(self.builder, self._include, "md" if format == "ipynb" else format).scan()
            if format == "ipynb":
                self.builder.close_all()
                self.builder.paragraph(len(source.text))
        self.format = outer_format
        if path:
            self.reading.pop()
        if path != self.path:
            self.builder.switch_to(outer)

    def _name_of(self, path: Path | None) -> str:
        if path is None or path == self.path:
            return self.name
        if path in self.setting.names:
            return self.setting.names[path]
        return str(path) if os.path.isabs(self.name) else os.path.relpath(path)

    def _include(self, names: Sequence[str], origin: int, optional: bool) -> None:
        here = self.reading[-1].parent if self.reading else self.main_folder
        path = first_existing(names, [self.main_folder, here, self.root]) if self.root else None
        if path is not None and path == self.looking_for:
            raise _ReachedChapter
        if path is None or self.root is None:
            problem = "" if optional else "was not found"
        elif not inside(path, self.root):
            problem = f"is outside the project, so it is not read; a {CONFIG_FILE} marks the top of a project"
        elif path in self.reading:
            problem = "includes itself"
        elif len(self.reading) > MAX_INCLUDE_DEPTH:
            problem = f"is nested deeper than the limit of {MAX_INCLUDE_DEPTH} files"
        else:
            problem = "" if self.read.get(path) or (path in self.read and self.builder.muted) else self._enter(path)
        if problem and (self.looking_for is None or self.builder.in_preamble):
            self.builder.notice(origin, f"the included file {min(names, key=len)} {problem}")

    def _enter(self, path: Path) -> str:
        try:
            text = read_text(path, path.name)
        except InputError as error:
            return f"is left out: {error}"
        self._file(path, text, "tex" if self.format == "tex" else format_of(path.name, text))
        return ""
