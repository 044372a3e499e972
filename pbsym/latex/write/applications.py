"""Variables, constants, functions and their applications, and definitions in their own notation."""

import re

from pbsym.latex.write.markup import atoms
from pbsym.latex.write.metrics import width
from pbsym.latex.write.names import attach, juxtapose, symbol
from pbsym.latex.write.writer import (
    BIG,
    TALL,
    TALLEST,
    Box,
    Level,
    Style,
    Writer,
    coordinates,
    function_symbol,
    open_binders,
)
from pbsym.terms import PROP, Const, Definition, Lambda, MatrixType, Num, Term, Var, ops

_WIDEST_SLASHED = 8  # ems; a wider argument of a defined function gets stacked fractions
_COUNTED = "^{()}"  # in the name of a family whose index is written as a superscript
_CONSTANTS = {
    "infinity": r"\infty", "true": r"\mathrm{true}", "false": r"\mathrm{false}", "lebesgue": r"\mathrm{Leb}",
    "counting": r"\mathrm{count}", "zeros": "0", "arbitrary": "*",
}  # fmt: skip


def leaf(write: Writer, term: Term) -> Box:
    if isinstance(term, Num):
        return Box(term.digits)
    if parts := coordinates(term):
        return write.apply("", *parts)
    if isinstance(term, Const) and term.name == "identity" and isinstance(term.type, MatrixType):
        return Box(f"I_{{{write.script(ops.rows(term))}}}")
    if isinstance(term, Const) and term.name in _CONSTANTS:
        return Box(_CONSTANTS[term.name])
    return Box(write.symbols(symbol(term.name)))


def call(write: Writer, term: Term) -> Box:
    arguments: list[Term] = []
    while term.op is ops.call:
        term, last = term.args
        arguments.insert(0, last)
    if isinstance(term, Var) and _COUNTED in term.name:
        (index, *rest), stem = arguments, write.symbols(symbol(term.name.replace(_COUNTED, "")))
        member = attach(stem, f"^{{({write.script(index)})}}")
        return write.apply(member, *rest) if rest else Box(member, Level.POWER)
    head = write(term, Level.ATOM)
    return head if len(arguments) == 1 and arguments[0] in write.hidden else write.apply(head.source, *arguments)


def function(write: Writer, term: Term) -> Box:
    """The box for a function; x ↦ f(x) is written f."""
    var, (body,) = open_binders(term)
    variables = [var]
    while isinstance(body, Lambda):
        variables.append(body.var)
        body = body.body
    head = body
    for var in reversed(variables):
        write = write.showing(var)
        head = head.args[0] if head.op is ops.call and head.args[1] is var else body
    if not set(variables) & set(head.variables) and head is not body:
        return write(head)
    if len(variables) == 1 and (name := applied_symbol(write, body, var)):
        return Box(name)
    left = write(var).source if len(variables) == 1 else write.apply("", *variables).source
    box = write.inner(body, Level.RELATION)
    return Box(rf"{left} \mapsto {box.source}", Level.BINDER, box.size)


def applied_symbol(write: Writer, term: Term, var: Var) -> str | None:
    """f, if the term is written f(var)."""
    if term.op is ops.call and isinstance(term.args[0], Var) and term.args[1] is var:
        return write(term.args[0]).source
    if isinstance(term.op, Definition) and (head := function_symbol(term.op)) and term.args[head[1]] is var:
        if not any(var in arg.variables for place, arg in enumerate(term.args) if place != head[1]):
            return _filled(write, term.op, term, head[0]).source
    return None


def write_definition(write: Writer, term: Term) -> Box:
    op = term.op
    if not (isinstance(op, Definition) and op.notation):
        name = write.symbols(symbol(str(op)))
        return write.apply(name, *term.args) if term.args else Box(name)
    head = function_symbol(op)
    if head and term.args[head[1]] in write.hidden:
        return _filled(write, op, term, head[0])
    return _filled(write, op, term, op.notation)


def _filled(write: Writer, op: Definition, term: Term, template: str) -> Box:
    arguments = {f"<{parameter.name}>": arg for parameter, arg in zip(op.parameters, term.args, strict=True)}
    pieces = re.split(f"({'|'.join(map(re.escape, arguments)) or '$^'})", write.symbols.in_template(template))
    source, size = pieces[0], BIG if "(" in template or "[" in template else 0
    is_call = write.style is Style.DISPLAY and re.fullmatch(r"[^(<]*\(<\w+>(, <\w+>)*\)", template)
    for place in range(1, len(pieces), 2):
        before, after = "".join(pieces[:place]).rstrip(), pieces[place + 1].lstrip()
        in_script = re.search(r"[_^]\{[^{}]*$", before)
        is_enclosed = re.search(r"([(\[{,;|]|\\mid)(\\,)?$", before) and re.match(
            r"(\\,)?([)\]},;]|\\[|}]|\\mid)", after
        )
        inner = write.at_most(Style.SCRIPT if in_script else Style.INLINE)
        box = inner(arguments[pieces[place]], Level.BINDER if is_enclosed else Level.ATOM)
        if is_call and "(" in before and width(box.source) > _WIDEST_SLASHED:
            box = write.inner(arguments[pieces[place]])
            size = max(size, box.size)
        source = juxtapose(juxtapose(source, box.source), pieces[place + 1])
    if size > BIG:
        head, _, inside = source[:-1].partition("(")
        source = head + write.bracket(Box(inside, size=size)).source
    size = TALLEST if re.search(r"\\(sum|prod|int)", template) else TALL if r"\frac" in template else size
    return Box(source, Level.RELATION if term.type is PROP else _level(template), size)


def _level(template: str) -> Level:
    outside, depth = [], 0
    for atom in atoms(re.sub(r"<[^<>\s]+>", "x", template)):
        depth += (atom.head in ("(", "[", r"\{")) - (atom.head in (")", "]", r"\}"))
        if depth == 0:
            outside.append(atom.head)
    if "+" in outside or "-" in outside:
        return Level.SUM
    return Level.SLASH if "/" in outside else Level.FACTOR if r"\frac" in outside else Level.ATOM
