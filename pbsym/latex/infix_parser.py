"""Arithmetic as people type it in a shell (`1e-400`, `lam/n`, `2*sqrt(n)`), read exactly and never run."""

import ast
import re
import sys
from collections.abc import Mapping
from decimal import Decimal
from threading import Lock

from pbsym.errors import InputError, TermError
from pbsym.terms import Num, Op, Term, Var, ops

LONGEST = 3000  # characters
MOST_OPERATIONS = 200
_PLAIN_EXPONENT = 12  # 1e-3 is written out as 0.001; beyond this a power of ten stays one
_MOST_DIGITS = 20_000
_DIGIT_LIMIT_LOCK = Lock()
_OPERATORS: dict[type, Op] = {
    ast.Add: ops.add,
    ast.Sub: ops.sub,
    ast.Mult: ops.mul,
    ast.Div: ops.div,
    ast.Pow: ops.power,
}
_FUNCTIONS = {"log": ops.log, "ln": ops.log, "exp": ops.exp, "sqrt": ops.sqrt, "abs": ops.absolute}
_CONSTANTS = {"pi": ops.PI, "e": ops.exp(1), "inf": ops.INFINITY}
_DECIMAL = re.compile(r"(0|[1-9][0-9]*)(\.[0-9]{1,12})?")
_TOKEN = re.compile(r"(?P<number>(?:[0-9][0-9_]*\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)|[^\W\d]\w*")


def parse_arithmetic(text: str, variables: Mapping[str, Term] | None = None) -> Term:
    """A name that is not in `variables` becomes a real variable.

    >>> parse_arithmetic("2*sqrt(n)/0.10")
    2·sqrt(n)/0.10
    """
    if len(text) <= LONGEST and _DECIMAL.fullmatch(text):
        return Num(text)
    words: list[re.Match[str]] = []

    def hide(match: re.Match[str]) -> str:  # Python would round the numbers, and refuse the name lambda
        words.append(match)
        return f" _{len(words) - 1} "

    def read(node: ast.expr) -> Term:
        match node:
            case ast.Name(name):
                word = words[int(name[1:])]
                known = {**_CONSTANTS, **(variables or {})}
                return number(word[0]) if word["number"] else known.get(word[0]) or Var(word[0])
            case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
                return _OPERATORS[type(op)](read(left), read(right))
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                return -read(operand) if isinstance(sign, ast.USub) else read(operand)
            case ast.Call(ast.Name(name), [argument], []) if words[int(name[1:])][0] in _FUNCTIONS:
                return _FUNCTIONS[words[int(name[1:])][0]](read(argument))
        raise SyntaxError

    source = _TOKEN.sub(hide, text.replace("^", "**").replace("−", "-"))
    if len(text) > LONGEST or len(re.findall(r"[-+*/(]", source)) > MOST_OPERATIONS:
        raise InputError(f"{text[:20]!r}... is too long: at most {LONGEST} characters and {MOST_OPERATIONS} operations")
    try:
        if not re.fullmatch(r"[-+*/()\s_0-9]*", source):
            raise SyntaxError
        return read(ast.parse(source.strip(), mode="eval").body)
    except (SyntaxError, ArithmeticError, TermError, MemoryError):
        raise InputError(f"cannot read {text!r}; write a number or a formula such as 0.05, 1/3 or 2*log(4)") from None


def number(written: str | Decimal) -> Term:
    """A decimal with its digits as written: 0.10 stays 0.10, and 3e-400 is 3·10⁻⁴⁰⁰."""
    value = Decimal(written)
    if value.is_signed():
        return -number(value.copy_abs())
    if value.is_infinite():
        return ops.INFINITY
    _, digits, exponent = value.as_tuple()
    if not value or value.adjusted() >= -_PLAIN_EXPONENT and int(exponent) <= _PLAIN_EXPONENT:
        return _numeral(f"{value:f}") if value or abs(int(exponent)) <= _PLAIN_EXPONENT else Num(0)
    scale = ops.power(10, value.adjusted())
    return scale if digits == (1,) else _numeral(f"{Decimal((0, digits, 1 - len(digits))):f}") * scale


def _numeral(digits: str) -> Num:
    """Python turns only 4,300 digits into an integer unless told otherwise, and a certified value may have more."""
    if len(digits) <= sys.int_info.str_digits_check_threshold:
        return Num(digits)
    with _DIGIT_LIMIT_LOCK:
        limit = sys.get_int_max_str_digits()
        sys.set_int_max_str_digits(limit and max(limit, _MOST_DIGITS))
        try:
            return Num(digits)
        finally:
            sys.set_int_max_str_digits(limit)
