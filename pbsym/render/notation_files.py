r"""Notation files, which swap symbols. TOML, or the same in JSON:

version = 1
[symbols]
Q = '\rho'
n = 'm'
log = 'ln'
"""

import json
import tomllib
from collections.abc import Mapping
from pathlib import Path

from pbsym.errors import InputError
from pbsym.latex.write.names import OPERATORS, well_formed_symbol

VERSION = 1
LONGEST_SYMBOL = 80
_OPERATOR_SPELLINGS = {**OPERATORS, **{command: command for command in OPERATORS.values()}}


def read_notation(path: Path) -> dict[str, str]:
    """The file's table of symbols, as written."""
    from pbsym.document.decoding import read_text

    text = read_text(path, str(path))
    is_json = path.suffix.lower() == ".json" or text.lstrip().startswith("{")
    hint = r'In JSON, one reads {"Q": "\\rho"}' if is_json else r"A line of one reads Q = '\rho'"
    try:
        fields = json.loads(text) if is_json else tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not a notation file: {error}. {hint}") from error
    if not isinstance(fields, dict):
        raise InputError(f"{path} is not a notation file: it holds no table of symbols. {hint}")
    if (version := fields.pop("version", VERSION)) not in (VERSION, str(VERSION)):
        raise InputError(f"{path} has version {version!r}; this pbsym reads notation files of version {VERSION}")
    symbols = fields.pop("symbols", {})
    if not isinstance(symbols, dict) or not (symbols or fields):
        raise InputError(f"{path} is a notation file with no symbols. {hint}")
    return {**fields, **symbols}


def swaps(notation: Mapping[str, str]) -> dict[str, str]:
    """The table of a notation, with both sides in the writer's own spelling."""
    table: dict[str, str] = {}
    for old, new in notation.items():
        # E may be the expectation or a variable; as a new symbol it is the plain letter.
        key, image = _symbol(old), _symbol(new) if new != "E" else "E"
        if table.setdefault(key, image) != image:
            raise InputError(f"the notation gives {old} two symbols")
    return table


def _symbol(name: object) -> str:
    if isinstance(name, str) and len(name) <= LONGEST_SYMBOL:
        if symbol := _OPERATOR_SPELLINGS.get(name) or well_formed_symbol(name):
            return symbol
    hint = r" (in TOML, put LaTeX in single quotes: '\rho')" if not str(name).isprintable() else ""
    raise InputError(f"{name!r} in the notation is not a symbol such as m, rho or \\hat{{L}}{hint}")
