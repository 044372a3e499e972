"""`Buffer`, the text of a file as the editor has it, which converts between our positions and the protocol's."""

import os
import re
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path
from pygls.workspace import PositionCodec

from pbsym.document.model import Position

_SUFFIXES = {"latex": ".tex", "tex": ".tex", "markdown": ".md", "quarto": ".qmd", "rmd": ".rmd", "plaintext": ".txt"}


def path_of(uri: str, language: str) -> Path:
    """A text that is in no file gets a path in a folder that does not exist, so that it can include nothing."""
    if uri.startswith("file:") and (name := to_fs_path(uri)) and "\0" not in name:
        return Path(os.path.realpath(name))
    digest = sha256(uri.encode(errors="surrogatepass")).hexdigest()[:16]
    return Path(os.path.realpath(os.sep), f".unsaved-{digest}", "untitled" + _SUFFIXES.get(language, ""))


@dataclass
class Buffer:
    """Our columns count characters from 1. The protocol's count code units from 0, by default of UTF-16."""

    uri: str
    source: str
    codec: PositionCodec
    version: int | None = None

    @cached_property
    def lines(self) -> list[str]:
        """Not by `splitlines`, as in pygls: a form feed or U+2028 ends no line of the protocol."""
        return re.split("\r\n|\r|\n", self.source)

    @property
    def text(self) -> str:
        return "\n".join(self.lines).removeprefix("\ufeff")

    @property
    def newline(self) -> str:
        return "\r\n" if "\r\n" in self.source else "\n"

    def line(self, number: int) -> str:
        return self.lines[number - 1][self._mark(number) :] if 1 <= number <= len(self.lines) else ""

    def range(self, start: Position, end: Position) -> types.Range:
        return types.Range(self._position(start), self._position(end))

    def first_difference(self, other: "Buffer") -> int:
        """The number of the first line that is not the same in both."""
        pairs = enumerate(zip(self.lines, other.lines, strict=False), 1)
        return next((number for number, (one, two) in pairs if one != two), min(len(self.lines), len(other.lines)))

    def _position(self, place: Position) -> types.Position:
        before = "\ufeff" * self._mark(place.line) + self.line(place.line)[: place.column - 1]
        return types.Position(place.line - 1, self.codec.client_num_units(before))

    def _mark(self, line: int) -> bool:
        """Whether the line starts with a byte-order mark, which has no column of ours."""
        return line == 1 and self.source.startswith("\ufeff")
