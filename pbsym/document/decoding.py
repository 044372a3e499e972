"""From the bytes of a file to text, whatever editor saved it."""

import codecs
import re
from pathlib import Path

from pbsym.errors import InputError

MAX_FILE_BYTES = 5_000_000
MAX_NOTEBOOK_BYTES = 100_000_000  # most of a notebook is stored output, which is not read

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_ODD_BLANKS = re.compile("[\x00\x0b\x0c\x1a\x85\xa0\u2000-\u200f\u2028\u2029\u202f\u205f\u2060\u3000\ufeff]")
_CONTROLS = re.compile("[\x01-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_NOT_TEXT = (b"%PDF-", b"PK\x03\x04", b"\x89PNG", b"\x1f\x8b", b"{\\rtf")


def read_text(path: Path, name: str) -> str:
    limit = MAX_NOTEBOOK_BYTES if path.suffix.lower() == ".ipynb" else MAX_FILE_BYTES
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from error
    return decode(content, name, limit)


def decode(content: bytes, name: str, limit: int = MAX_FILE_BYTES) -> str:
    if len(content) > limit:
        raise InputError(f"{name} is larger than the limit of {limit // 1_000_000} MB")
    text = _decode(content)
    text = text.rstrip("\0") or text
    is_binary = text.count("\0") > 1 + len(text) // 100 or len(_CONTROLS.findall(text)) > 8 + len(text) // 50
    if is_binary or content.startswith(_NOT_TEXT):
        raise InputError(f"{name} is not a text file; pbsym reads sources, not what is built from them")
    return normalise(text)


def normalise(text: str) -> str:
    """One kind of line end and of blank, and no control characters. No character changes its line or column."""
    text = re.sub("\r{1,2}\n|\r", "\n", text)
    return _CONTROLS.sub("\ufffd", _ODD_BLANKS.sub(" ", text))


def _decode(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return content.decode(encoding, errors="replace")
    for encoding, high_bytes in (("utf-16-le", content[1::2]), ("utf-16-be", content[::2])):
        if high_bytes.count(0) * 2 > len(high_bytes) > 0:
            return content.decode(encoding, errors="replace")
    content = content.removeprefix(codecs.BOM_UTF8)
    text = content.decode(errors="replace")
    faults = text.count("\ufffd")
    non_ascii = len(text) - len(text.encode("ascii", errors="ignore"))
    return content.decode("cp1252", errors="replace") if faults * 2 > non_ascii else text
