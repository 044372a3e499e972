"""The numbers and units of the siunitx package. In its input, a comma and a point are both decimal marks."""

import re

from pbsym.latex.read.commands import Cursor
from pbsym.latex.read.numerals import scientific
from pbsym.latex.read.tokens import Token
from pbsym.latex.read.tree import MAX_DIGITS, Node, ReadError, branch
from pbsym.latex.read.vocabulary import UNITS

COMMANDS = frozenset(r"\num \tablenum \SI \qty \si \unit \ang".split())
_NUMBER = re.compile(r"([-+]?)(?=[.,]?[0-9]|[dDeE])([0-9]*)(?:[.,]([0-9]*))?(?:[dDeE]([-+]?[0-9]+))?")
_CHANGES_THE_VALUE = re.compile(r"input-[a-z-]+|exponent-base|drop-exponent|evaluate-expression")


def siunitx_atoms(cursor: Cursor, command: Token) -> list[Node]:
    """The atoms of what the command prints, but with the digits as they were typed."""
    name, start = command.text, command.start
    options = cursor.raw_option()
    written = "" if name in (r"\si", r"\unit") else cursor.raw_argument()
    if name == r"\qty" and cursor.peek() != "{":  # the brackets of the physics package
        raise ReadError(r"unknown command \qty", start)
    before = cursor.raw_option() if name == r"\SI" else ""
    unit = cursor.raw_argument() if name in (r"\SI", r"\qty", r"\si", r"\unit") else ""
    end = cursor.position
    if option := _CHANGES_THE_VALUE.search(options):
        raise ReadError(f"the siunitx option {option[0]} is not read", start)
    atoms = _number(written, start, end) if written else []
    degrees = [branch("^", "", Node("label", r"\circ", (), start, end))] if name == r"\ang" else []
    return [*atoms, *degrees, *_unit(before, start, end), *_unit(unit, start, end)]


def _number(written: str, start: int, end: int) -> list[Node]:
    found = _NUMBER.fullmatch(re.sub(r"\\,|[\s{}]", "", written))
    if not found or len(found[0]) > MAX_DIGITS:
        raise ReadError("this siunitx number is not one plain value", start)
    sign, whole, decimals, exponent = found.groups()
    number = Node("number", f"{whole or 0}.{decimals}" if decimals else whole or "1", (), start, end)
    signs = [Node("plus", sign, (), start, start)] if sign else []
    return [*signs, scientific(number, exponent, end) if exponent else number]


def _unit(written: str, start: int, end: int) -> list[Node]:
    name = "".join(written.split())
    if name in (r"\percent", r"\%"):
        return [Node("postfix", "percent", (), start, end)]
    if name.lstrip("\\") in UNITS:
        return [Node("text", name.lstrip("\\"), (), start, end)]
    return [Node("unit", name, (), start, end)] if name else []
