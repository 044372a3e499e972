"""The state of writing one formula, and the pieces that every rule builds from."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum

from pbsym.latex.write.metrics import width
from pbsym.latex.write.names import OPERATORS, Symbols, attach, juxtapose, symbol
from pbsym.terms import INT, PROP, App, Definition, Lambda, MeasureType, Op, Pair, Seq, Term, Var, fresh, ops


class Level(IntEnum):
    """How tightly a piece holds together."""

    BINDER, IMPLICATION, OR, AND, RELATION, SUM, NEGATIVE, SLASH, PRODUCT, FACTOR, POWER, ATOM = range(12)


class Style(IntEnum):
    """From the roomiest. Only a display stacks its fractions; a terminal has no raised exponents either."""

    DISPLAY, INLINE, SCRIPT, TERMINAL = range(4)


@dataclass(frozen=True)
class Box:
    source: str
    level: Level = Level.ATOM
    size: int = 0  # of the brackets that would enclose it: an index into _SIZES
    reach: Level = Level.ATOM  # an open end, as in "log x", would swallow what follows at this level or tighter


Rule = Callable[..., Box]
_SIZES = ("", r"\big", r"\Big", r"\bigg", r"\Bigg")
BIG, TALL, TALLEST = 1, 2, 3


@dataclass(frozen=True)
class Writer:
    rule_for: Callable[[Term], Callable[[Writer, Term], Box]]
    symbols: Symbols
    style: Style = Style.DISPLAY
    words: bool = False  # connectives and quantifiers in English
    room: float = math.inf  # ems; what cannot be broken and is wider gets another form
    hidden: frozenset[Var] = frozenset()  # bound variables left unwritten, as w is in E_Q[h]

    def __call__(self, term: Term, level: Level = Level.BINDER) -> Box:
        """The term, in brackets if it is looser than `level`."""
        box = self.rule_for(term)(self, term)
        if box.level >= level:
            return box
        is_prose = self.words and term.type is PROP
        return Box(rf"\text{{(}}{box.source}\text{{)}}", size=box.size) if is_prose else self.bracket(box)

    def before(self, term: Term, level: Level) -> Box:
        """The left operand of an operator at `level`."""
        box = self(term, level)
        return self.bracket(box) if box.reach <= level else box

    def at_most(self, style: Style) -> Writer:
        return replace(self, style=max(self.style, style), words=False)

    @property
    def inner(self) -> Writer:
        return replace(self, words=False)

    def script(self, term: Term) -> str:
        return self.at_most(Style.SCRIPT)(term).source

    def fits(self, source: str) -> bool:
        return self.room == math.inf or width(source) <= self.room

    def name(self, name: str) -> str:
        return self.symbols(OPERATORS.get(name) or symbol(name))

    def bracket(self, box: Box, left: str = "(", right: str = ")") -> Box:
        size = box.size if self.style is Style.DISPLAY else 0
        if size:
            left, right = f"{_SIZES[size]}l{left}", f"{_SIZES[size]}r{right}"
        return Box(juxtapose(left, box.source) + right, size=max(size, BIG))

    def apply(self, head: str, *arguments: Term, brackets: str = "()", separator: str = ", ") -> Box:
        inside = self.bracket(join(separator, *map(self.inner, arguments)), *brackets)
        return replace(inside, source=head + inside.source)

    def under(self, *binders: Term) -> tuple[Writer, Var | None, list[Term]]:
        """Open binders over one variable: a writer for their bodies, the variable unless it can go unwritten."""
        var, bodies = open_binders(*binders)
        if all(_is_only_an_argument(var, body) for body in bodies):
            return replace(self, hidden=self.hidden | {var}), None, bodies
        return self.showing(var), var, bodies

    def showing(self, var: Var) -> Writer:
        return replace(self, hidden=self.hidden - {var})


def join(separator: str, *boxes: Box, level: Level = Level.ATOM) -> Box:
    source = separator.join(box.source for box in boxes)
    return Box(source, level, max((box.size for box in boxes), default=0), boxes[-1].reach if boxes else Level.ATOM)


def add_script(base: Box, mark: str, script: str, level: Level = Level.ATOM) -> Box:
    return Box(attach(base.source, f"{mark}{{{script}}}"), level, base.size)


def open_binders(*binders: Term) -> tuple[Var, list[Term]]:
    """One variable for all the binders, and their bodies in it."""
    last = binders[-1]
    name, kind = (last.var.name, last.var.type) if isinstance(last, Lambda) else ("x", last.type.parts[0])
    if name.rstrip("'") in ("x", "w"):  # what η-expansion and the axioms call a variable of any type
        name = "k" if kind is INT else "S" if isinstance(kind, Seq) else name
    taken = [free for binder in binders for free in binder.variables]
    taken += [part for free in taken for part in coordinates(free)]
    var = fresh(name, kind, taken)
    if any(part.name == free.name for part in coordinates(var) for free in taken):
        var = fresh("p", kind, taken)
    return var, [binder(var) for binder in binders]


def coordinates(term: Term) -> list[Var]:
    """The two letters of a pair variable whose name is such as "w,z", and nothing for any other term."""
    names = term.name.split(",") if isinstance(term, Var) and isinstance(term.type, Pair) else []
    return [*map(Var, names, term.type.parts)] if len({*filter(None, names)}) == len(names) == 2 else []


def function_symbol(op: Op | None) -> tuple[str, int] | None:
    r"""The part before the bracket and the place of the argument, for a notation such as `\psi(<t>)`."""
    if isinstance(op, Definition):
        for place, parameter in enumerate(op.parameters):
            head = op.notation.removesuffix(f"(<{parameter.name}>)")
            if head != op.notation and f"<{parameter.name}>" not in head:
                return head, place
    return None


def _is_only_an_argument(var: Var, term: Term) -> bool:
    """Whether `var` occurs only as in h(w) or r(w), and under no other binder."""
    if var not in term.variables:
        return True
    if not isinstance(term, App):
        return False
    args = list(term.args)
    if isinstance(term.type, MeasureType):  # a kernel keeps its argument, which tells it from a distribution
        return False
    if term.op is ops.call and isinstance(args[0], Var) or term.op is ops.density:
        args = args[:-1] if args[-1] is var else args
    elif isinstance(term.op, Definition) and term.op.notation:
        head = function_symbol(term.op)
        # A risk R(w) keeps its argument, which tells it from R(Q).
        is_pointwise = not any(isinstance(part, Lambda) for part in term.op.body.walk())
        dropped = head[1] if head and args[head[1]] is var and is_pointwise else None
        args = [args[place] for place in term.op.shown if place != dropped]
    if term.op is ops.call and args[0].op is ops.call and var in args[0].variables:
        return False
    return all(_is_only_an_argument(var, arg) for arg in args)


Rules = Mapping[Op, Rule]
