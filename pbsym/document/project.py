"""Which files belong together: the project around a file, the notes in a folder, the main files of a chapter."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Literal

from pbsym.document.decoding import DEFAULT_ENCODING, is_overlaid, read_content
from pbsym.document.model import Notice, Position, Severity
from pbsym.errors import InputError

Format = Literal["tex", "md", "txt", "html", "ipynb"]
EncodingOf = Callable[[Path], str]

CONFIG_FILE = "pbsym.toml"
FORMATS: dict[str, Format] = {
    **dict.fromkeys((".tex", ".ltx", ".latex"), "tex"),
    **dict.fromkeys((".md", ".markdown", ".mdx", ".qmd", ".rmd", ".myst", ".mdown"), "md"),
    ".txt": "txt",
    ".ipynb": "ipynb",
}
# In a folder, the further ones are generated or hold only macros
NAMED_FORMATS: dict[str, Format] = {**FORMATS, ".html": "html", ".htm": "html", ".sty": "tex", ".cls": "tex"}
_ROOT_MARKS = (CONFIG_FILE, ".git", ".hg")
_BUILT_FOLDERS = frozenset("node_modules _site _build _book __pycache__ site-packages venv".split())
_LEVELS_TO_A_PARENT = 3
_MAX_CANDIDATES = 200
_COMMENT = re.compile(r"(?<!\\)%.*")
_INCLUDE = re.compile(
    r"""\\(?:input|include|subfile(?:include)?|(?:sub)?(?:import|inputfrom|includefrom)\*?\{([^{}]*)\})\s*
    (?:\{(?:\\subfix\{)?([^{}]*)\}|\s([\w./-]+))""",
    re.VERBOSE,
)
_CLASS = re.compile(r"\\documentclass\s*(?:\[([^\]]{0,500})\])?\s*\{(\w*)")


def format_of(name: str) -> Format:
    """The format that the suffix of a file stands for."""
    if known := NAMED_FORMATS.get(Path(name).suffix.lower()):
        return known
    raise InputError(
        f"{name} is not of a format that pbsym reads ({', '.join(NAMED_FORMATS)}); "
        f"if it is one of them under another name, use `pbsym check - --stdin-format FORMAT < {name}`"
    )


def format_by_look(text: str) -> Format:
    """The format of a text that has no file name."""
    if text.lstrip().startswith("{") and '"cells"' in text:
        return "ipynb"
    if re.search(
        r"^[ \t]*(?:%|\\(?:documentclass|(?:sub)*section|chapter|input|begin\{(?:document|proof|frame)))", text, re.M
    ):
        return "tex"
    return "md" if re.search(r"^(?:#+ |```|---$)", text, re.MULTILINE) else "txt"


def marked_root(folder: Path) -> Path | None:
    """The nearest folder, from this one upward, with a config file or a repository."""
    return next(
        (root for root in (folder, *folder.parents) if any(os.path.exists(root / mark) for mark in _ROOT_MARKS)), None
    )


def notes_in(folder: str) -> tuple[list[str], list[Notice]]:
    """The notes of a folder in a fixed order, and what had to be skipped. Hidden and built files are no notes."""
    top = Path(folder).resolve()
    root = marked_root(top) or top
    notes: list[str] = []
    skipped: list[Notice] = []

    def skip(name: str, cause: str) -> None:
        skipped.append(Notice(Position(name, 1, 1), f"not checked: it {cause}", Severity.SKIPPED))

    for parent, folders, files in os.walk(folder, onerror=lambda error: skip(error.filename, "cannot be listed")):
        folders[:] = sorted(filter(_may_hold_notes, folders))
        for link in filter(os.path.islink, (os.path.join(parent, name) for name in folders)):
            target = Path(link).resolve()
            if not target.is_relative_to(top) or not all(map(_may_hold_notes, target.relative_to(top).parts)):
                skip(link, "is a link to a folder; name it to have it checked")
        for name in (os.path.join(parent, name) for name in sorted(files) if _may_hold_notes(name)):
            suffix = Path(name).suffix.lower()
            if suffix in FORMATS or (not suffix and not os.path.exists(name)):  # the second may have been a folder
                if fault := why_not_read(Path(name), root):
                    skip(name, fault)
                else:
                    notes.append(name)
    return notes, skipped


def _may_hold_notes(name: str) -> bool:
    return not name.startswith(".") and name not in _BUILT_FOLDERS


def inside(path: Path, root: Path) -> bool:
    """Whether this is a regular file of the project, after following links."""
    return (os.path.isfile(path) or is_overlaid(path)) and path.resolve().is_relative_to(root)


def why_not_read(path: Path, root: Path) -> str:
    """The reason why this is no file of the project, as the end of a sentence; empty if there is none."""
    if inside(path, root):
        return ""
    if os.path.isfile(path):
        return f"is outside the project; a {CONFIG_FILE} marks the top of a project"
    if os.path.exists(path):
        return "is not a regular file"
    return "is a dangling link" if os.path.islink(path) else "was not found"


def first_existing(names: Sequence[str], folders: Sequence[Path]) -> Path | None:
    paths = (folder / name for folder in folders for name in names)
    return next(
        (path for path in paths if is_overlaid(path) or os.path.lexists(path) and not os.path.isdir(path)), None
    )


class Parents:
    """Finds the main files that include a chapter. Each folder is searched once."""

    def __init__(self, encoding_of: EncodingOf = lambda _: DEFAULT_ENCODING) -> None:
        self._encoding_of = encoding_of
        self._found: dict[Path, dict[Path, list[Path]]] = {}

    def of(self, chapter: Path) -> list[Path]:
        """The main files in the nearest folder that has any. A file with a preamble of its own has none."""
        root = marked_root(chapter.parent)
        if document_class := _CLASS.search(self._commands_of(chapter)):
            if document_class[2] != "subfiles":
                return []
            name = (document_class[1] or "").strip()
            if (named := first_existing([f"{name}.tex", name], [chapter.parent])) and root and inside(named, root):
                return [named.resolve()]
        for folder in chapter.parents[: _LEVELS_TO_A_PARENT + 1]:
            if folder not in self._found:
                self._found[folder] = self._chapters_in(folder, root or folder)
            if parents := self._found[folder].get(chapter):
                return parents
            if folder == root:
                break
        return []

    def _chapters_in(self, folder: Path, root: Path) -> dict[Path, list[Path]]:
        parents: dict[Path, list[Path]] = {}
        for main in sorted(folder.glob("*.tex"))[:_MAX_CANDIDATES]:
            if inside(main, root) and re.search(r"\\documentclass|\\begin\{document\}", self._commands_of(main)):
                waiting = [main]
                while waiting:
                    for chapter in self._included_by(waiting.pop(), folder, root):
                        if main not in parents.setdefault(chapter, []) and chapter != main:
                            parents[chapter].append(main)
                            waiting.append(chapter)
        return parents

    def _included_by(self, file: Path, main_folder: Path, root: Path) -> Iterator[Path]:
        """Every file that an include may mean. Only a scan tells which one it does."""
        for folder, braced, bare in _INCLUDE.findall(self._commands_of(file)):
            name = os.path.join(folder, (braced or bare).strip())
            for start in (main_folder, file.parent):
                if (path := first_existing([f"{name}.tex", name], [start])) and inside(path, root):
                    yield path.resolve()

    def _commands_of(self, path: Path) -> str:
        """A text to search for commands. A bad byte must not hide a main file: the scan of that file reports it."""
        try:
            text = read_content(path, str(path))
            return _COMMENT.sub("", text if isinstance(text, str) else text.decode(self._encoding_of(path), "replace"))
        except InputError:  # a neighbour that cannot be read is nobody's parent
            return ""
