"""Sending a result to standard output or, atomically, to a file."""

import json
import os
import shutil
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from pbsym.errors import InputError

JSON_VERSION = 1


def as_json(fields: Mapping[str, object]) -> str:
    return json.dumps({"version": JSON_VERSION, **fields}, indent=2)


def emit(result: str | bytes, destination: Path | None, inputs: Iterable[Path] = ()) -> None:
    """Write `result`. A file is replaced whole or not at all, and never if it is one of `inputs`."""
    if isinstance(result, str) and not result.endswith("\n"):
        result += "\n"
    if destination is None:
        sys.stdout.write(result) if isinstance(result, str) else sys.stdout.buffer.write(result)
        return
    try:
        if destination.exists() and any(path.exists() and destination.samefile(path) for path in inputs):
            raise InputError(f"{destination} is an input, so it will not be overwritten; choose another file")
        _replace(destination, result.encode(errors="backslashreplace") if isinstance(result, str) else result)
    except OSError as error:
        raise InputError(f"cannot write {destination}: {error.strerror}") from error


def _replace(destination: Path, content: bytes) -> None:
    if destination.exists() and not destination.is_file():  # a device or a pipe must not be renamed away
        destination.write_bytes(content)
        return
    destination = destination.resolve()
    draft = destination.with_name(f".{destination.name}.{os.getpid()}.tmp")
    try:
        draft.write_bytes(content)
        if destination.exists():
            shutil.copymode(destination, draft)
        draft.replace(destination)
    finally:
        draft.unlink(missing_ok=True)
