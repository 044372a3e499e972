"""Sums, products, fractions, powers and the named functions of numbers and matrices."""

import re
from dataclasses import replace
from functools import partial

from pbsym.latex.functions import FUNCTIONS
from pbsym.latex.write.markup import JOINT
from pbsym.latex.write.metrics import width
from pbsym.latex.write.names import juxtapose
from pbsym.latex.write.writer import (
    BIG,
    TALL,
    TALLEST,
    Box,
    Level,
    Rule,
    Rules,
    Style,
    Writer,
    add_script,
    coordinates,
    join,
    open_binders,
)
from pbsym.terms import Const, Lambda, MatrixType, Num, Op, Term, Var, ops, vocabulary

_WIDEST_EXPONENT = 11  # ems; beyond it, exp(…) reads better than a raised line


def _sum(sign: str, write: Writer, left: Term, right: Term) -> Box:
    return join(f" {sign} ", write.before(left, Level.SUM), write(right, Level.SLASH), level=Level.SUM)


def _negative(write: Writer, term: Term) -> Box:
    box = write(term, Level.SLASH)
    return replace(box, source="-" + box.source, level=Level.NEGATIVE)


def _leading_factor(write: Writer, term: Term) -> Box:
    """A sign in front of a product needs no brackets: −ab is the same either way."""
    box = write(term)
    is_bare = box.level >= Level.PRODUCT or box.level is Level.NEGATIVE and "/" not in box.source
    return box if is_bare and box.reach > Level.PRODUCT else write.bracket(box)


def product(write: Writer, left: Term, right: Term) -> Box:
    first, second = _leading_factor(write, left), write(right, Level.FACTOR)
    before, after = first.source, second.source
    if re.match(r"\d", after) or re.search(r"\d$", before) and re.match(r"\\frac|\\mathbf\{1", after):
        separator = r" \cdot "
    elif re.search(r"\\(mathrm|text)\{[^{}]*\}$", before) or re.match(r"\\(mathrm|mathbb|mathbf|text)", after):
        separator = JOINT + r"\,"
    elif write.style is Style.TERMINAL:
        is_tight = (
            _is_letters(write, left)
            and (_is_letters(write, right) or after.startswith(("(", r"\sqrt")))
            and not after.startswith("\\log")
        )
        separator = JOINT + ("{}" if is_tight else r"\,")
    elif (left.args[1] if left.op is ops.mul else left).op is ops.sqrt and _is_letters(write, right):
        separator = JOINT + r"\,"  # or the letter seems to stand under the root
    else:
        separator = JOINT + ("" if isinstance(left, Num) else " ")
    return join(separator, first, second, level=min(first.level, Level.PRODUCT))


def _is_letters(write: Writer, term: Term) -> bool:
    if term.op in (ops.mul, ops.neg, ops.power):
        return all(_is_letters(write, arg) for arg in term.args)
    return isinstance(term, Var | Num | Const) or term.op is ops.call and term.args[1] in write.hidden


def _scale(write: Writer, factor: Term, matrix: Term) -> Box:
    return _negative(write, matrix) if factor is ops.neg(1) else product(write, factor, matrix)


def _fraction(write: Writer, top: Term, bottom: Term) -> Box:
    if write.style is Style.DISPLAY:
        parts = [write.at_most(Style.INLINE)(part).source for part in (top, bottom)]
        if write.fits(source := rf"\frac{{{parts[0]}}}{{{parts[1]}}}"):
            return Box(source, Level.FACTOR, TALL)
    numerator, denominator = _leading_factor(write, top), write(bottom, Level.FACTOR)
    if denominator.reach <= Level.PRODUCT:
        denominator = write.bracket(denominator)
    return join("/", numerator, denominator, level=min(numerator.level, Level.SLASH))


def power(write: Writer, base: Term, exponent: Term) -> Box:
    return _raised(write, base, write.script(exponent))


def _raised(write: Writer, base: Term, exponent: str) -> Box:
    return add_script(write(base, Level.ATOM), "^", exponent, Level.POWER)


def _exponential(write: Writer, term: Term) -> Box:
    if term is Num(1):
        return Box(write.name("e"))
    exponent = write.script(term)
    is_small = width(exponent, True) <= (1 if write.style is Style.TERMINAL else _WIDEST_EXPONENT)
    if is_small and not re.search(r"\\(sum|prod|int|begin)|e\^", exponent):
        return Box(f"{write.name('e')}^{{{exponent}}}", Level.POWER, BIG if len(exponent) > 1 else 0)
    return replace(write.apply(write.name("exp"), term), level=Level.POWER)


def _prefix(head: str, write: Writer, term: Term) -> Box:
    """A function before its argument, as in log x and log(1 + x)."""
    box = write.inner(term)
    is_bare = box.level is Level.ATOM or box.source.startswith((r"\frac", r"\mathbb{E}")) and box.level >= Level.FACTOR
    if is_bare or term.op in (vocabulary.integral_over, ops.det) and write.style is Style.DISPLAY:
        return Box(f"{head} {box.source}", Level.FACTOR, box.size, Level.SLASH)
    box = write.bracket(box)
    return Box(head + box.source, Level.FACTOR, box.size)


def _root(write: Writer, term: Term) -> Box:
    box = write.inner(term)
    if write.fits(source := rf"\sqrt{{{box.source}}}"):
        return Box(source, Level.FACTOR, TALLEST + 1 if box.size >= TALL else box.size)
    return _raised(write, term, "1/2")


def _named(head: str) -> Rule:
    return lambda write, *args: write.apply(head, *args)


def _fenced(left: str, right: str) -> Rule:
    return lambda write, *args: write.bracket(join(", ", *map(write.inner, args)), left, right)


def _extreme(name: str, write: Writer, left: Term, right: Term) -> Box:
    return write.apply("\\" + name, left, right)


def _factorial(write: Writer, term: Term) -> Box:
    box = write(term, Level.ATOM)
    return Box(box.source + "!", Level.POWER, box.size)


def _binomial(write: Writer, n: Term, k: Term) -> Box:
    inner = write.at_most(Style.INLINE)
    return Box(rf"\binom{{{inner(n).source}}}{{{inner(k).source}}}", size=TALLEST)


def _coordinate(write: Writer, pair: Term, place: int) -> Box:
    letters = coordinates(pair)
    return write(letters[place - 1]) if letters else _indexed(write, pair, Num(place))


def _indexed(write: Writer, base: Term, *indices: Term) -> Box:
    if len(indices) == 2 and write.hidden.issuperset(indices):
        return write(base)
    if isinstance(base.type, MatrixType) and base.type.columns.value == 1 and indices[1] is Num(1):
        indices = indices[:1]
    return add_script(write(base, Level.ATOM), "_", ",".join(map(write.script, indices)))


def _trace(write: Writer, matrix: Term) -> Box:
    """A product such as xᵀy is written as the number that it stands for."""
    is_a_number = matrix.op is ops.matrix_mul and matrix.type.parts[0].value == 1
    return write(matrix) if is_a_number else write.apply(write.name("tr"), matrix)


def _rows(write: Writer, matrix: Term) -> Box:
    size = matrix.type.parts[0].value
    return Box(write.name(size) if isinstance(size, str) else str(size))


def _acts_on_a_whole_matrix(entry: Term, i: Var, j: Var) -> bool:
    """Whether it is a sum, mean or derivative of M_ij, which is written as one of M."""
    binder = next((part for part in entry.args if isinstance(part, Lambda)), None)
    if binder is None or entry.op not in (ops.summation, ops.integral, ops.derivative):
        return False
    body = binder.args[-1]
    rest = [*(part for part in entry.args if part is not binder), *body.args[:1]]
    is_whole = body.op is ops.entry and body.args[1:] == (i, j)
    return is_whole and all({i, j}.isdisjoint(part.variables) for part in rest)


def _tabulate(write: Writer, _shape: Term, entries: Term) -> Box:
    i, (row,) = open_binders(entries)
    j, (entry,) = open_binders(row)
    if _acts_on_a_whole_matrix(entry, i, j):
        return replace(write, hidden=write.hidden | {i, j})(entry)
    return add_script(
        write.bracket(write.showing(i).showing(j).inner(entry)), "_", f"{write.script(i)},{write.script(j)}"
    )


def literal(write: Writer, term: Term) -> Box:
    """A vector is written as a tuple, and a matrix in rows."""
    columns = term.type.parts[1].value
    if columns == 1 and len(term.args) > 1:
        return write.apply("", *term.args)
    entries = [write.at_most(Style.INLINE)(entry).source for entry in term.args]
    rows = r" \\ ".join(" & ".join(entries[start : start + columns]) for start in range(0, len(entries), columns))
    return Box(rf"\begin{{pmatrix}} {rows} \end{{pmatrix}}", size=TALLEST)


def _gradient(write: Writer, field: Term, point: Term) -> Box:
    return write.apply(juxtapose(r"\nabla", write(field, Level.ATOM).source), point)


RULES: Rules = {
    **dict.fromkeys((ops.add, ops.matrix_add), partial(_sum, "+")),
    **dict.fromkeys((ops.sub, vocabulary.matrix_sub), partial(_sum, "-")),
    **dict.fromkeys((ops.mul, ops.matrix_mul), product),
    **{
        row.meaning: partial(_prefix, "\\" + name) if row.style == "command" else _named(rf"\operatorname{{{name}}}")
        for name, row in FUNCTIONS.items()
        if isinstance(row.meaning, Op)
    },
    ops.det: partial(_prefix, r"\det"),
    **{op: partial(_extreme, op.name) for op in (ops.minimum, ops.maximum)},
    ops.neg: _negative,
    ops.scale: _scale,
    ops.div: _fraction,
    ops.power: power,
    ops.exp: _exponential,
    ops.sqrt: _root,
    ops.log: lambda write, term: _prefix(write.name("log"), write, term),
    vocabulary.log_base: lambda write, base, term: _prefix(rf"\log_{{{write.script(base)}}}", write, term),
    vocabulary.xlog: lambda write, factor, term: product(write, factor, ops.log(term)),
    ops.gamma: lambda write, term: write.apply(write.name("Gamma"), term),
    ops.digamma: lambda write, term: write.apply(write.name("psi"), term),
    ops.absolute: _fenced(r"\lvert", r"\rvert"),
    ops.floor: _fenced(r"\lfloor", r"\rfloor"),
    ops.ceiling: _fenced(r"\lceil", r"\rceil"),
    ops.factorial: _factorial,
    ops.binomial: _binomial,
    ops.pair: _fenced("(", ")"),
    ops.first: lambda write, pair: _coordinate(write, pair, 1),
    ops.second: lambda write, pair: _coordinate(write, pair, 2),
    ops.item: _indexed,
    ops.entry: _indexed,
    ops.transpose: lambda write, matrix: _raised(write, matrix, r"\top"),
    ops.inverse: lambda write, matrix: _raised(write, matrix, "-1"),
    ops.trace: _trace,
    ops.rows: _rows,
    ops.tabulate: _tabulate,
    vocabulary.dot: _fenced(r"\langle", r"\rangle"),
    vocabulary.norm: _fenced(r"\lVert", r"\rVert"),
    vocabulary.diagonal: _named(r"\operatorname{diag}"),
    vocabulary.gradient: _gradient,
}
