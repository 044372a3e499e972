"""`plain` and `plain_name`: terms as plain text, for messages."""

import re
from collections.abc import Sequence
from functools import cache

from pbsym.symbols import ACCENTS, LETTERS
from pbsym.terms import operators as ops
from pbsym.terms.core import App, Const, Lambda, Num, Term, Var, substitute
from pbsym.terms.definition import Definition
from pbsym.terms.types import MatrixType, MeasureType

_INFIX = {
    "implies": (" ⇒ ", 1), "or": (" or ", 2), "and": (" and ", 3), "eq": (" = ", 5), "ne": (" ≠ ", 5),
    "le": (" ≤ ", 5), "lt": (" < ", 5), "ge": (" ≥ ", 5), "gt": (" > ", 5), "absolutely_continuous": (" ≪ ", 5),
    "add": (" + ", 6), "sub": (" − ", 6), "matrix_add": (" + ", 6), "matrix_sub": (" − ", 6),
    "mul": ("·", 7), "div": ("/", 7), "matrix_mul": ("·", 7), "scale": ("·", 7), "power": ("^", 9), "iid": ("^", 9),
}  # fmt: skip
_ATOM = 10
_LETTERS = {command[1:]: letter for command, letter in LETTERS.items()}
_LETTERS |= {"epsilon": "ε", "phi": "φ", "lam": "λ", "infinity": "∞"}  # the forms that terminals show best


def plain(term: Term, binding: int = 0) -> str:
    """The term as text, bracketed if it binds less tightly than `binding`."""
    text, strength = _spell(term)
    return text if strength >= binding else f"({text})"


def distinguished(terms: Sequence[Term]) -> list[Term]:
    """The terms, with primes on each free variable that would print like an earlier one."""
    variables = dict.fromkeys(var for term in terms for var in term.variables)
    images: dict[Var, Term] = {}
    taken, seen = {plain_name(var.name) for var in variables}, set()
    for var in variables if len(taken) < len(variables) else ():
        if plain_name(var.name) in seen:
            images[var] = _primed(var, taken)
            taken.add(plain(images[var]))
        seen.add(plain_name(var.name))
    return [substitute(term, images) for term in terms]


def _primed(var: Var, taken: set[str]) -> Var:
    return _primed(Var(var.name + "'", var.type), taken) if plain_name(var.name) in taken else var


def _opened(function: Lambda) -> tuple[str, str]:
    """The bound variable, written unlike any free one, and the body."""
    var = _primed(function.var, {plain_name(free.name) for free in function.variables})
    return plain(var), plain(function.body if var is function.var else substitute(function.body, {function.var: var}))


@cache
def plain_name(name: str) -> str:
    name = re.sub(r"(\\hat|\\bar|\\tilde)\{([^{}]*)\}", lambda match: match[2] + ACCENTS[match[1]], name)
    name = re.sub(r"\\(?:math\w+|operatorname|text)\{([^{}]*)\}", r"\1", name)
    name = re.sub(r"\\?([A-Za-z]+)", lambda match: _LETTERS.get(match[1], match[1]), name)
    return re.sub(r"\{(\w)\}", r"\1", name)


def _spell(term: Term) -> tuple[str, int]:
    if isinstance(term, Num):
        return term.digits, _ATOM
    if isinstance(term, Var | Const):
        return {"identity": "I", "zeros": "0"}.get(term.name, plain_name(term.name)), _ATOM
    if isinstance(term, Lambda):
        return " ↦ ".join(_opened(term)), 0
    return _spell_application(term)


def _spell_application(term: App) -> tuple[str, int]:
    op, args = term.op, term.args
    if op.name in _INFIX and len(args) == 2:
        sign, strength = _INFIX[op.name]
        left, right = (strength + 1, strength) if strength <= 3 else (strength + (strength in (5, 9)), strength + 1)
        return plain(args[0], left) + sign + plain(args[1], right), strength
    if op is ops.neg or op is ops.not_:
        return ("−" + plain(args[0], 7), 6) if op is ops.neg else ("not " + plain(args[0], 6), 4)
    if op is ops.call:
        head = plain(args[0], _ATOM)
        return (f"{head[:-1]}, " if args[0].op is ops.call else f"{head}(") + f"{plain(args[1])})", _ATOM
    if op is ops.item:
        return f"{plain(args[0], _ATOM)}[{plain(args[1])}]", _ATOM
    if op is ops.absolute:
        return f"|{plain(args[0])}|", _ATOM
    if op is ops.rows and isinstance(args[0].type, MatrixType):
        return str(args[0].type.rows), _ATOM
    if not isinstance(op, Definition) and args and isinstance(args[-1], Lambda):
        var, body = _opened(args[-1])
        if op is ops.forall or op is ops.exists:
            return f"{'for all' if op is ops.forall else 'for some'} {var}: {body}", 0
        if op is ops.almost_everywhere:
            return f"{body} for {plain(args[0], _ATOM)}-almost all {var}", 0
        if op is ops.integral and isinstance(args[0].type, MeasureType):
            return f"{'E' if args[0].type.probability else '∫'}_{{{var}∼{plain(args[0])}}}[{body}]", _ATOM
        if op is ops.summation or op is ops.product:
            return f"{'Σ' if op is ops.summation else 'Π'}_{{{var}={plain(args[0])}..{plain(args[1])}}}[{body}]", _ATOM
    shown = [args[place] for place in op.shown] if isinstance(op, Definition) else args
    return plain_name(op.name) + (f"({', '.join(map(plain, shown))})" if shown else ""), _ATOM
