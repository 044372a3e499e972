r"""Numerals: digit groups, decimal marks, recurring decimals and exponents.

A `number` node holds the digits as they are read where the decimal mark is a point. If the page allows another
reading, the node has one child, and `elaborate.numerals` chooses:

| Written | text | child |
|---|---|---|
| `1{,}414` | `1414` | the `number` `1.414` |
| `0,5` | `0.5` | a `separator`, since the comma may part two numbers |
| `2e-1` | `0.2` | a `difference`, whose children are the atoms of 2·e − 1 |
"""

import re
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from pbsym.latex.read.brackets import bad
from pbsym.latex.read.tree import MAX_DIGITS, Node, ReadError, branch

_FONT = r"\\(?:text(?:rm|tt|sf|sc|up|normal)?|math(?:rm|tt|sf|it|ord|punct)|mbox|operatorname|rm|tt)(?![a-zA-Z])"
_BARE_COMMA = re.compile(r",(?:(?:\s|\\,)+(?=0[0-9]{2}))?")
_MARK = (
    rf"(?:\s*+(?:{_FONT}\s*+)?\{{\s*+(?:[.,'’]|\\?[, ])\s*+\}}\s*+(?:\\!\s*+)?|[.,]\s*+\\!\s*+"
    rf"|{_BARE_COMMA.pattern}|[.'’]"
    r"|\s*+(?:~|\\[,:;> ]|\\thinspace)\s*+|\s++(?=[0-9]{3})|(?<=[0-9]{3})\s++)"
)
_RUN = re.compile(rf"[0-9]*(?:{_MARK}[0-9]+){{0,30}}")
_WITH_POINT = re.compile(
    r"(?:[0-9]* | [1-9][0-9]*(?:\ [0-9]{3})+ | [1-9][0-9]{0,2}(?:,[0-9]{3})+ | [1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3})"
    r"(?:\.(?:[0-9]+ | (?:[0-9]{3}\ )+[0-9]{1,4} | (?:[0-9]{5}\ )+[0-9]{1,5}))?",
    re.VERBOSE,
)
_SWAPPED = str.maketrans(".,", ",.")
_OVER = (
    r"\\(?:overline|bar|widebar|dot|wideparen|overparen|overarc"
    r"|(?:overset|stackrel)\{(?:\.|\\(?:cdot|bullet|frown))\s*+\})\s*+(?:\{\s*+[0-9]+\s*+\}|[0-9])"
)
_MARKED = rf"(?:{_OVER}|\{{{_OVER}\}}|[\u0304\u0305\u0307])"
_PERIOD = re.compile(
    rf"(?P<mark>{_MARK})?\s*+(?P<period>{_MARKED}(?:[\s0-9]*+{_MARKED})*"
    r"|(?(mark)(?:\\left)?\([0-9]+(?:\\right)?\)|(?!)))"
)
_DOTS = re.compile(r"\s*+(?:\\[lch]?dots[bcmo]?(?![a-zA-Z])|\.\.\.|[…⋯])")
_STYLE = rf"(?:\s|[{{}}]|\\[!,]|{_FONT})*+"
_EXPONENT = re.compile(
    rf"\.?{_STYLE}(?P<letter>[eE]){_STYLE}(?P<sign>[-+−–]?){_STYLE}(?P<digits>[0-9]++)(?!\.[0-9]|\s*+[\^_!])"
)
_POWER = re.compile(r"\s*+[\^⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺]")
_MORE_ITEMS = re.compile(rf",(?:[^\s\\]|{_DOTS.pattern})")
_COUNTER = re.compile(r"(?<![a-zA-Z_^])[i-ntxy]\s*+(?:=|\\in)\s*+-?$")


class Numeral(NamedTuple):
    """`mark` is the decimal mark that its spelling proves: `.`, `,`, or nothing if it would suit either."""

    atoms: list[Node]
    mark: str = ""


def numeral_at(source: str, start: int, in_list: bool) -> Numeral | None:
    """The numeral that starts here, if one does. `in_list`: a bare comma is likely to part two items.

    One that cannot be read is a `bad` atom, which covers its marks so that they cut no statement.
    """
    run = _RUN.match(source, start)
    written = run[0] if run else ""
    try:
        return _numeral(source, start, re.split("([0-9]+)", written)[:-1], in_list)
    except ReadError as error:
        end = start + len(written)
        return Numeral([bad(error.cause, start, period.end() if (period := _PERIOD.match(source, end)) else end)])


def _numeral(source: str, start: int, parts: list[str], in_list: bool) -> Numeral | None:
    """`parts` are marks and rows of digits in turn; the first mark is empty unless it is the point of `.5`."""
    if recurring := _recurring(source, start, parts):
        return recurring
    if not parts:
        return None
    is_power_of_ten = len(parts) > 2 and parts[-1] == "10" and _POWER.match(source, start + len("".join(parts)))
    if is_power_of_ten and parts[-2] == "." and len(parts) > 4:  # the French 2,5.10^{-3}
        if factor := numeral_at(source[: (end := start + len("".join(parts[:-2])))], start, in_list=False):
            return Numeral([*factor.atoms, Node("op", "times", (), end, end + 1)], factor.mark)
    if is_power_of_ten and _plain(parts[-2]) == " ":
        del parts[-2:]
    commas = [at for at, part in enumerate(parts) if _BARE_COMMA.fullmatch(part)]
    if commas and _is_list(source, start, parts, commas, in_list):
        del parts[commas[0] :]
    while not any(_readings(parts)) and len(parts) > 2 and _plain(parts[-2]) == " ":
        del parts[-2:]
    return _decimal(source, start, parts)


def _plain(part: str) -> str:
    """Digits as they are, and a mark as `.`, `,` or, if it can only group digits, a blank."""
    mark = re.search(r"(?<!\\)[.,]", part)
    return part if part.isdigit() or not part else mark[0] if mark else " "


def _readings(parts: list[str]) -> tuple[str, str]:
    """The digits if the decimal mark is a point, and if it is a comma; empty where the marks do not allow it."""
    shape = "".join(map(_plain, parts))
    point, comma = (
        re.sub(r"^\.", "0.", re.sub("[ ,]", "", written)) if _WITH_POINT.fullmatch(written) else ""
        for written in (shape, shape.translate(_SWAPPED))
    )
    return point, comma


def _is_list(source: str, start: int, parts: list[str], commas: list[int], in_list: bool) -> bool:
    """Whether bare commas part items. No item starts with a zero that it does not need."""
    point, comma = _readings(parts)
    if not (point or comma) or re.match("0[0-9]", parts[1]):
        return True
    if any(re.match("0[0-9]", parts[at + 1]) for at in commas):
        return False
    if in_list or source[start - 1 : start] == "," or any(len(parts[at + 1]) == 2 for at in commas[:-1]):
        return True
    counts = comma in ("0.1", "1.1", "1.2", "2.3") and _COUNTER.search(source, max(0, start - 12), start)
    return bool(counts or (not point and _MORE_ITEMS.match(source, start + len("".join(parts)))))


def _decimal(source: str, start: int, parts: list[str]) -> Numeral:
    point, comma = _readings(parts)
    end = start + len("".join(parts))
    if not (point or comma):
        raise ReadError("the points and commas of this number fit no convention", start)
    if len(point or comma) > MAX_DIGITS:
        raise ReadError(f"a number has more than {MAX_DIGITS} digits", start)
    mark = "" if point and comma else "." if point else ","
    decimal = point if "." in point else comma or point
    if scaled := _with_exponent(source, Node("number", decimal, (), start, end)):
        return Numeral([scaled], mark)
    if "." in decimal and (dots := _DOTS.match(source, end)):
        point, comma, end = decimal + "...", "", dots.end()
    other: tuple[Node, ...] = ()
    if mark == "," and "," in parts and not parts[-1].startswith("0"):
        mark, other = "", (Node("separator", ",", (), start, end),)
    elif point and "." in comma:
        other = (Node("number", comma, (), start, end),)
    return Numeral([Node("number", point or comma, other, start, end)], mark)


def _recurring(source: str, start: int, parts: list[str]) -> Numeral | None:
    found = _PERIOD.match(source, start + len("".join(parts)))
    if not found:
        return None
    point, comma = _readings([*parts, found["mark"] or "", "0"])  # the zero stands in for the period
    decimal = point if "." in point else comma
    if "." not in decimal:
        return None
    fixed, period = decimal[:-1], re.sub("[^0-9]", "", found["period"])
    if found["period"][0] in "\u0304\u0305\u0307":  # a combining mark follows its digit
        fixed, period = fixed[:-1], fixed[-1] + period
    end = (_DOTS.match(source, found.end()) or found).end()
    if not re.search(r"\.[0-9]*$", fixed) or re.match(r"\s*+[0-9]", source[end : end + 9]):
        raise ReadError("it is unclear which digits recur", start)
    if len(fixed + period) > MAX_DIGITS:
        raise ReadError(f"a number has more than {MAX_DIGITS} digits", start)
    value = recurring_value(fixed, period)
    ratio = branch("fraction", "", *(Node("number", str(whole), (), start, end) for whole in value.as_integer_ratio()))
    return Numeral([_with_exponent(source, ratio) or ratio], "." if "." in point else ",")


def recurring_value(fixed: str, period: str) -> Fraction:
    """The value of a decimal whose `period` recurs after its `fixed` digits.

    >>> recurring_value("0.1", "6")
    Fraction(1, 6)
    """
    places = len(fixed.partition(".")[2])
    return Fraction(fixed) + Fraction(int(period), (10 ** len(period) - 1) * 10**places)


def _with_exponent(source: str, mantissa: Node) -> Node | None:
    r"""The mantissa with the `e-3`, `\mathrm{e}{-3}` or `\text{E-03}` that follows it, if one does."""
    found = _EXPONENT.match(source, mantissa.end)
    depths = list(accumulate((char == "{") - (char == "}") for char in found[0])) if found else [-1]
    closing = re.compile(rf"(?:\s*+\}}){{{depths[-1]}}}").match(source, found.end()) if found else None
    if not found or not closing or min(depths) < 0:
        return None
    letter, digits, sign = found["letter"], found["digits"], found["sign"] and ("+" if found["sign"] == "+" else "-")
    is_spaced = re.search(r"\s", source[found.end("letter") : found.end()]) is not None
    is_coefficient = mantissa.text.isdigit() and mantissa.text != "1"
    if is_spaced and is_coefficient and not re.search(_FONT, found[0]):
        return None
    number = scientific(mantissa, sign + digits, closing.end())
    is_grouped = min(depths[found.start("sign") - found.start() : found.start("digits") - found.start()] or [1]) > 0
    if not (is_coefficient or is_spaced) or is_grouped or len(digits) > 1 or number.kind != "number":
        return number
    atoms = (
        mantissa,
        Node("symbol", letter, (), *found.span("letter")),
        Node("plus", sign, (), *found.span("sign")),
        Node("number", digits, (), *found.span("digits")),
    )
    likelihood = "likely" if is_spaced or sign == "+" or digits == "1" else ""
    return Node("number", number.text, (branch("difference", likelihood, *atoms),), number.start, number.end)


def scientific(mantissa: Node, exponent: str, end: int) -> Node:
    """The mantissa times a power of ten: one number, unless that would hide which digits were written."""
    if len(exponent.lstrip("+-")) > 3:
        raise ReadError("the exponent of a number has more than 3 digits", mantissa.start)
    if mantissa.kind == "number":
        digits = format(Decimal(f"{mantissa.text}e{exponent}"), "f")
        if "." in digits or "." not in mantissa.text:
            return Node("number", digits, (), mantissa.start, end)
    ten, size = (Node("number", text, (), mantissa.end, end) for text in ("10", str(abs(int(exponent)))))
    power = branch("sup", "", ten, branch("minus", "", size) if int(exponent) < 0 else size)
    return branch("run", "", mantissa, Node("op", "times", (), mantissa.end, mantissa.end), power)
