"""Which files belong together: the project around a file, the notes in a folder, the parent of a chapter."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

from pbsym.document.decoding import read_text
from pbsym.errors import InputError

Format = Literal["tex", "md", "txt", "html", "ipynb"]

CONFIG_FILE = "pbsym.toml"
FORMATS: dict[str, Format] = {
    **dict.fromkeys((".tex", ".ltx", ".latex"), "tex"),
    **dict.fromkeys((".md", ".markdown", ".mdx", ".qmd", ".rmd", ".myst", ".mdown"), "md"),
    ".txt": "txt",
    ".ipynb": "ipynb",
}
_NAMED_ONLY: dict[str, Format] = {".html": "html", ".htm": "html", ".sty": "tex", ".cls": "tex"}
_ROOT_MARKS = (CONFIG_FILE, ".git", ".hg")
_BUILT_FOLDERS = frozenset("node_modules _site _build _book __pycache__ site-packages venv".split())
_LEVELS_TO_A_PARENT = 3
_MAX_CANDIDATES = 200
_COMMENT = re.compile(r"(?<!\\)%.*")
_INCLUDE = re.compile(r"\\(?:input|include|subfile|(?:sub)?import\*?\{([^{}]*)\})\s*(?:\{([^{}]*)\}|\s([\w./-]+))")


def format_of(name: str, text: str) -> Format:
    """By the suffix, and without a known one by the look of the text."""
    suffix = Path(name).suffix.lower()
    if known := FORMATS.get(suffix) or _NAMED_ONLY.get(suffix):
        return known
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


def notes_in(folder: str) -> Iterator[str]:
    """In a fixed order, without hidden folders, build output, or links that lead out of the project."""
    root = marked_root(Path(folder).resolve()) or Path(folder).resolve()
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name not in _BUILT_FOLDERS)
        for name in sorted(files):
            path = Path(parent, name)
            if path.suffix.lower() in FORMATS and not name.startswith(".") and inside(path, root):
                yield os.path.join(parent, name)


def inside(path: Path, root: Path) -> bool:
    """Whether this is a regular file of the project, after following links."""
    return os.path.isfile(path) and path.resolve().is_relative_to(root)


def is_main_file(text: str) -> bool:
    """Whether LaTeX source has a preamble of its own."""
    document_class = re.search(r"\\documentclass\s*(?:\[[^\]]{0,500}\])?\s*\{(\w*)", _COMMENT.sub("", text))
    return document_class is not None and document_class[1] != "subfiles"


class Parents:
    """Finds the main file that includes a chapter. Each folder is searched once."""

    def __init__(self) -> None:
        self._found: dict[Path, dict[Path, Path]] = {}

    def of(self, chapter: Path) -> Path | None:
        root = marked_root(chapter.parent)
        for folder in chapter.parents[: _LEVELS_TO_A_PARENT + 1]:
            if folder not in self._found:
                self._found[folder] = _chapters_in(folder, root or folder)
            if parent := self._found[folder].get(chapter):
                return parent
            if folder == root:
                break
        return None


def _chapters_in(folder: Path, root: Path) -> dict[Path, Path]:
    parents: dict[Path, Path] = {}
    for main in sorted(folder.glob("*.tex"))[:_MAX_CANDIDATES]:
        if inside(main, root) and re.search(r"\\documentclass|\\begin\{document\}", _uncommented(main)):
            waiting = [main]
            while waiting:
                for chapter in _included_by(waiting.pop(), folder, root):
                    if chapter not in parents and chapter != main:
                        parents[chapter] = main
                        waiting.append(chapter)
    return parents


def _included_by(file: Path, main_folder: Path, root: Path) -> Iterator[Path]:
    for folder, braced, bare in _INCLUDE.findall(_uncommented(file)):
        name = os.path.join(folder, (braced or bare).strip())
        if (path := first_existing([f"{name}.tex", name], [main_folder, file.parent])) and inside(path, root):
            yield path


def first_existing(names: Sequence[str], folders: Sequence[Path]) -> Path | None:
    return next((path.resolve() for folder in folders for name in names if os.path.isfile(path := folder / name)), None)


def _uncommented(path: Path) -> str:
    try:
        return _COMMENT.sub("", read_text(path, str(path)))
    except InputError:  # a neighbour that cannot be read is nobody's parent
        return ""
