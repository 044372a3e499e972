"""From the bytes of a file to text. The encoding is UTF-8 unless the user names another; it is never guessed."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from pbsym.errors import InputError

DEFAULT_ENCODING = "UTF-8"
MAX_FILE_BYTES = 5_000_000
MAX_NOTEBOOK_BYTES = 100_000_000  # most of a notebook is stored output, which is not read

_ODD_BLANKS = re.compile("[\x00\x0b\x0c\x1a\x85\xa0\u2000-\u200f\u2028\u2029\u202f\u205f\u2060\u3000\ufeff]")
_ODD_INDENT = re.compile(rf"(?m)^[ \t>]*+{_ODD_BLANKS.pattern}(?=.*\S)")
_CONTROLS = re.compile("[\x01-\x08\x0e-\x19\x1b-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff]")
_OVERLAY: ContextVar[Mapping[Path, str | bytes]] = ContextVar("overlay")


class DecodingError(InputError):
    """A file is not text in the encoding that it was read with."""


@contextmanager
def overlay(contents: Mapping[Path, str | bytes]) -> Iterator[None]:
    """Take these contents, by resolved path, for those on disk: an editor's unsaved text, or an old revision."""
    token = _OVERLAY.set(contents)
    try:
        yield
    finally:
        _OVERLAY.reset(token)


def is_overlaid(path: Path) -> bool:
    return bool(contents := _OVERLAY.get({})) and Path(os.path.realpath(path)) in contents


def read_text(path: Path, name: str, encoding: str | None = None) -> str:
    """The text of a file. Without an `encoding`, the file is of a kind that must be UTF-8, such as TOML."""
    return plain_blanks(decode(read_content(path, name), name, encoding))


def read_content(path: Path, name: str) -> str | bytes:
    """The bytes of a file, or what the overlay has for it."""
    limit = MAX_NOTEBOOK_BYTES if path.suffix.lower() == ".ipynb" else MAX_FILE_BYTES
    if is_overlaid(path):
        return within_limit(_OVERLAY.get()[path.resolve()], name, limit)
    try:
        with path.open("rb") as file:
            return within_limit(file.read(limit + 1), name, limit)
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from error


def within_limit(content: str | bytes, name: str, limit: int) -> str | bytes:
    if len(content) > limit:
        raise InputError(f"{name} is larger than the limit of {limit // 1_000_000} MB")
    return content


def decode(content: str | bytes, name: str, encoding: str | None = None) -> str:
    if isinstance(content, str):
        return normalise(content.removeprefix("\ufeff"))
    codec = encoding or DEFAULT_ENCODING
    try:
        text = content.decode(codec).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        before = content[: error.start].decode(codec, "replace").removeprefix("\ufeff")
        raise _refusal(name, before, f"byte 0x{content[error.start]:02x}", encoding) from error
    if "\0" in text:  # valid UTF-8, but no text holds it
        raise _refusal(name, text.partition("\0")[0], "byte 0x00", encoding)
    return normalise(text)


def known_encoding(name: object, place: str) -> str:
    """The name, if it is one of Python's text encodings."""
    try:
        b"a".decode(str(name), "replace")
    except (LookupError, ValueError) as error:
        raise InputError(f"{place}: unknown encoding {name!r}; examples are cp1252, gbk and utf-16") from error
    return str(name)


def normalise(text: str) -> str:
    """The text with one kind of line end and no control characters. No character changes its line or column."""
    return _CONTROLS.sub("\ufffd", re.sub("\r{1,2}\n|\r", "\n", text))


def plain_blanks(text: str) -> str:
    """The text with a space for each no-break space, zero-width space and the like."""
    return _ODD_BLANKS.sub(" ", text)


def markdown_layout(text: str) -> str:
    """The text as from `plain_blanks`, but such a blank still ends the indentation, and so makes no block of code."""
    characters = list(plain_blanks(text))
    for indent in _ODD_INDENT.finditer(text):
        characters[indent.end() - 1] = "\xa0"
    return "".join(characters)


def _refusal(name: str, before: str, fault: str, encoding: str | None) -> DecodingError:
    lines = normalise(before).split("\n")
    option = ", or name its encoding with --encoding or with `encoding` in pbsym.toml" if encoding else ""
    return DecodingError(
        f"{name}:{len(lines)}:{len(lines[-1]) + 1}: not a text file in {encoding or DEFAULT_ENCODING} ({fault}); "
        f"save it as UTF-8{option}"
    )
