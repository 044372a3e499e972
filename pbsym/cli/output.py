"""Sending a result to standard output or, atomically, to a file."""

import argparse
import errno
import io
import json
import os
import shutil
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from pbsym.errors import InputError

if TYPE_CHECKING:
    from pbsym.render.article import Article

JSON_VERSION = 1


def as_json(fields: Mapping[str, object]) -> str:
    return json.dumps({"version": JSON_VERSION, **fields}, indent=2)


def emit_as_asked(
    arguments: argparse.Namespace,
    record: Callable[[], Mapping[str, object]],
    document: Callable[[], "Article"],
    inputs: Iterable[Path] = (),
) -> None:
    """Write the record as JSON, or the document in the chosen format. Only the one that is wanted is made."""
    if arguments.format == "json":
        text = as_json(record())
    else:
        from pbsym.render.formats import render

        text = render(document(), arguments.format, fragment=getattr(arguments, "fragment", False))
    emit(text, arguments.output, inputs)


def emit(result: str | bytes, destination: Path | None, inputs: Iterable[Path] = ()) -> None:
    """Write `result`. A file is replaced whole or not at all, and never if it is one of `inputs`."""
    if isinstance(result, str) and not result.endswith("\n"):
        result += "\n"
    if destination is None:
        _print(result)
        return
    try:
        if destination.exists() and any(path.exists() and destination.samefile(path) for path in inputs):
            raise InputError(f"{destination} is an input, so it will not be overwritten; choose another file")
        _replace(destination, result.encode(errors="backslashreplace") if isinstance(result, str) else result)
    except OSError as error:
        raise InputError(f"cannot write {destination}: {error.strerror}") from error


def require_writable(destinations: Sequence[Path]) -> None:
    """Refuse a mistyped name before the work, which may take minutes."""
    for destination in destinations:
        folder = os.path.dirname(os.path.realpath(destination))
        if os.path.isdir(destination):
            raise InputError(f"cannot write {destination}: it is a folder")
        if not os.path.exists(destination) and not os.path.isdir(folder):
            raise InputError(f"cannot write {destination}: there is no folder {destination.parent}")
    if len(set(map(os.path.realpath, destinations))) < len(destinations):
        raise InputError(f"{destinations[0]} is named for two results; give each a file of its own")


def _print(result: str | bytes) -> None:
    if sys.stdout is None:
        raise InputError("standard output is closed; name a file with -o")
    try:
        with _buffered(sys.stdout) as stream:
            stream.write(result) if isinstance(result, str) else stream.buffer.write(result)
            stream.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes again as it exits
        if isinstance(error, BrokenPipeError):
            raise
        raise InputError(f"cannot write to standard output: {error.strerror}") from error


def _buffered(stream: TextIO) -> AbstractContextManager[TextIO]:
    """The stream, with a buffer. Without one, as under PYTHONUNBUFFERED, a write may stop short and raise nothing."""
    if isinstance(getattr(stream, "buffer", None), io.RawIOBase):
        return open(stream.fileno(), "w", encoding=stream.encoding, errors=stream.errors, closefd=False)
    return nullcontext(stream)


def _replace(destination: Path, content: bytes) -> None:
    if destination.exists() and not destination.is_file():  # a device or a pipe must not be renamed away
        destination.write_bytes(content)
        return
    if destination.exists() and not os.access(destination, os.W_OK):  # a rename would not ask
        raise PermissionError(errno.EACCES, "it is read-only")
    destination = Path(os.path.realpath(destination))
    draft = destination.with_name(f".pbsym-{os.getpid()}.tmp")
    try:
        draft.write_bytes(content)
        if destination.exists():
            shutil.copymode(destination, draft)
        draft.replace(destination)
    finally:
        draft.unlink(missing_ok=True)
