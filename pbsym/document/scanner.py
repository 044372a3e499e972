"""Scanning a file together with its includes, its parent's preamble and its site's macros."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from pbsym.document.builder import Builder
from pbsym.document.decoding import (
    DEFAULT_ENCODING,
    MAX_FILE_BYTES,
    DecodingError,
    decode,
    markdown_layout,
    normalise,
    plain_blanks,
    read_content,
)
from pbsym.document.latex import LatexScanner
from pbsym.document.latex_files import LatexState
from pbsym.document.markdown import MarkdownScanner
from pbsym.document.markdown_blocks import MYST_FILES, dialect_of
from pbsym.document.model import Document, Severity, Source
from pbsym.document.notebook import markdown_cells
from pbsym.document.project import (
    NAMED_FORMATS,
    EncodingOf,
    Format,
    Parents,
    first_existing,
    format_by_look,
    format_of,
    inside,
    why_not_read,
)
from pbsym.document.site_macros import SITE_FILES, define_site_macros, read_settings
from pbsym.errors import InputError

MAX_INCLUDE_DEPTH = 30
_COST_OF_AN_INCLUDE = 1000  # in characters, so that empty files cannot include each other for ever


@dataclass(frozen=True)
class Setting:
    """The surroundings of a file. Without a `root`, the project is the folder of the file, or of its parent file."""

    root: Path | None = None
    preambles: Sequence[Path] = ()
    directives: Sequence[tuple[str, Source, int]] = ()  # each a comment, and where it was written
    names: Mapping[Path, str] = field(default_factory=dict)  # files to be called as the user called them
    parents: Sequence[Path] | None = None  # the main files that include it; None to look for them
    encoding_of: EncodingOf = lambda _: DEFAULT_ENCODING


def scan_text(
    text: str, format: Format | None = None, name: str = "<text>", setting: Setting | None = None
) -> Document:
    """Scan text that is in no file. It can include files only if the setting has a root."""
    text = normalise(text.removeprefix("\ufeff"))
    format = format or NAMED_FORMATS.get(Path(name).suffix.lower()) or format_by_look(text)
    return _Scan(name, None, text, format, setting or Setting()).run()


def scan_file(name: str, setting: Setting | None = None) -> Document:
    """Scan a file. A chapter is scanned with the macros of the first of its main files."""
    setting, format, path = setting or Setting(), format_of(name), Path(name).resolve()
    text = decode(read_content(Path(name), name), name, setting.encoding_of(path))
    parents = Parents(setting.encoding_of).of(path) if setting.parents is None and format == "tex" else setting.parents
    return _Scan(name, path, text, format, setting).run(parents[0] if parents else None)


class _Scan:
    def __init__(self, name: str, path: Path | None, text: str, format: Format, setting: Setting) -> None:
        self.name, self.path, self.text, self.format, self.setting = name, path, text, format, setting
        self.builder = Builder(Source(name, ""))
        self.main_folder = path.parent if path else Path.cwd()
        self.root = setting.root or (path.parent if path else None)
        self.latex = LatexState()
        self.read: dict[Path, bool] = {}  # whether its text became part of the document
        self.reading: list[Path] = []
        self.in_parent = False  # of whose text only the definitions count
        self.characters_reread = 0
        self.in_myst_site = False

    def run(self, parent: Path | None = None) -> Document:
        self.builder.muted = True
        if self.format != "tex":
            self._site_macros()
        elif parent:
            self._parent(parent)
        if self.path not in self.read:  # else its parent has included it
            self._own_file()
        included = tuple(path for path, is_part in self.read.items() if is_part and path != self.path)
        return Document(self.name, self.builder.finish(), tuple(self.builder.notices), tuple(self.read), included)

    def _own_file(self) -> None:
        in_parent, self.in_parent = self.in_parent, False
        outer = self.builder.source
        for preamble in self.setting.preambles:
            self._file(preamble.resolve(), self._text_of(preamble.resolve()), "tex")
            self.builder.muted = True
        self.builder.muted = False
        for comment, source, origin in self.setting.directives:
            self.builder.switch_to(source)
            self.builder.directive(comment, origin)
        self._file(self.path, self.text, self.format)
        self.builder.switch_to(outer)
        self.builder.muted, self.in_parent = True, in_parent

    def _site_macros(self) -> None:
        if self.root is None:
            return
        folders = [
            folder for folder in (self.main_folder, *self.main_folder.parents) if folder.is_relative_to(self.root)
        ]
        self.in_myst_site = any(os.path.exists(folder / name) for folder in folders for name in MYST_FILES)
        for path in (path for folder in reversed(folders) for name in SITE_FILES for path in sorted(folder.glob(name))):
            if inside(path, self.root) and path.resolve() != self.path:
                self._macro_file(path, 0)

    def _header(self, name: str, origin: int) -> None:
        """Take the macros of a file that the settings in the file being read put before the text."""
        path = (self.reading[-1].parent if self.reading else self.main_folder) / name
        if fault := why_not_read(path, self.root) if self.root else "was not found":
            self.builder.notice(origin, f"the header file {name} {fault}", Severity.SKIPPED)
        else:
            self._macro_file(path, origin)

    def _macro_file(self, path: Path, origin: int) -> None:
        if (text := self._text_or_notice(path.resolve(), origin)) is None:
            return
        outer, text = self.builder.source, plain_blanks(text)
        self.builder.switch_to(Source(self._name_of(path.resolve()), text))
        self.read.setdefault(path.resolve(), False)
        if path.suffix == ".yml":
            self.reading.append(path)
            read_settings(text, self.builder, self._header)
            self.reading.pop()
        else:
            define_site_macros(text, self.builder.macros)
        self.builder.switch_to(outer)

    def _parent(self, parent: Path) -> None:
        self.main_folder = parent.parent
        if self.root is None or not parent.is_relative_to(self.root):
            self.root = parent.parent
        if (text := self._text_or_notice(parent, 0)) is not None:
            self.in_parent = True
            self._file(parent, text, "tex")
            self.builder.muted, self.in_parent = True, False

    def _file(self, path: Path | None, text: str, format: Format) -> None:
        name, outer = self._name_of(path), self.builder.source
        if path:
            self.read[path] = self.read.get(path, False) or not self.builder.muted
            self.reading.append(path)
        for source in markdown_cells(text, name) if format == "ipynb" else [Source(name, text)]:
            self.builder.switch_to(replace(source, text=plain_blanks(source.text)))
            if format == "tex":
                LatexScanner(self.builder, self._include_latex, self._exists, self.latex).scan()
            else:
                dialect = dialect_of(format, name, source.text, in_myst_site=self.in_myst_site)
                MarkdownScanner(self.builder, self._include, self._header, dialect).scan(markdown_layout(source.text))
            if format == "ipynb" or path == self.path:
                self.builder.close_all()
            if format == "ipynb":
                self.builder.paragraph(len(source.text))
        if path:
            self.reading.pop()
        self.builder.switch_to(outer)

    def _name_of(self, path: Path | None) -> str:
        if path is None or path == self.path:
            return self.name
        if path in self.setting.names:
            return self.setting.names[path]
        return str(path) if os.path.isabs(self.name) else os.path.relpath(path)

    def _text_of(self, path: Path) -> str:
        name = self._name_of(path)
        return decode(read_content(path, name), name, self.setting.encoding_of(path))

    def _text_or_notice(self, path: Path, origin: int) -> str | None:
        try:
            return self._text_of(path)
        except InputError as error:
            self.read.setdefault(path, False)
            severity = Severity.ERROR if isinstance(error, DecodingError) else Severity.SKIPPED
            self._left_out(origin, f"a file is left out: {error}", severity)
            return None

    def _left_out(self, origin: int, message: str, severity: Severity = Severity.SKIPPED) -> None:
        if not self.in_parent or self.builder.in_preamble:  # other chapters are not being checked
            self.builder.notice(origin, message, severity)

    def _find(self, names: Sequence[str], *, beside_first: bool = False) -> Path | None:
        here = self.reading[-1].parent if self.reading else self.main_folder
        folders = [here, self.main_folder] if beside_first else [self.main_folder, here]
        return first_existing(names, [*folders, self.root]) if self.root else None

    def _exists(self, names: Sequence[str]) -> bool:
        return self._find(names) is not None

    def _include_latex(self, names: Sequence[str], origin: int, optional: bool) -> None:
        is_lone_subfile = self.path in self.reading and "{subfiles}" in self.text and not self.latex.imports
        self._enter(self._find(names, beside_first=is_lone_subfile), names, origin, optional, "tex")

    def _include(self, names: Sequence[str], origin: int, optional: bool) -> None:
        path = self._find(names)
        self._enter(path, names, origin, optional, NAMED_FORMATS.get(path.suffix.lower(), "md") if path else "md")

    def _enter(self, found: Path | None, names: Sequence[str], origin: int, optional: bool, format: Format) -> None:
        if found is None or self.root is None:
            fault = "" if optional else "was not found"
        elif not (fault := why_not_read(found, self.root) or self._why_not_entered(path := found.resolve())):
            if path == self.path and self.in_parent:
                self._own_file()
            elif (text := self._text_or_notice(path, origin)) is not None:
                self.characters_reread += _COST_OF_AN_INCLUDE + len(text) if path in self.read else 0
                self._file(path, text, format)
        if fault:
            self._left_out(origin, f"the included file {min(names, key=len)} {fault}")

    def _why_not_entered(self, path: Path) -> str:
        if path in self.reading:
            return "includes itself"
        if len(self.reading) > MAX_INCLUDE_DEPTH:
            return f"is nested deeper than the limit of {MAX_INCLUDE_DEPTH} files"
        if path in self.read and self.characters_reread > MAX_FILE_BYTES:
            return f"passes the limit of {MAX_FILE_BYTES // 1_000_000} MB of text that is included again"
        return ""
