"""`SharedPieces`: what both sides of a step hold, and cannot be read, is an unknown.

The smallest such pieces are taken, and nothing may be assumed of one. So a piece is a function of every bound variable,
and is random under an expectation. Two in one product may be matrices, and leave the step unread. One that holds a sum,
an integral, a mean or a limit may be infinite, and is not cancelled. An unknown command without an operand may be an
operator, so the product or sum round it is the piece. O(·) must stand once on each side, and no later step may use that
step. A piece with ±, and a side with an unbalanced bracket, stay unread.
"""

from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.elaborator import Elaborator, Restart
from pbsym.latex.read.elaborate.usage import LIMITS, name_of
from pbsym.latex.read.tree import Node, ReadError, factors_of, unscripted
from pbsym.terms import EXT, REAL, Lambda, Term, Var, ops

_UNBOUNDED = ("sum", "prod", "int", "iint", "sup", "inf", "E", "Var", "KL", *LIMITS)
_SCALAR_OPERATORS = ("Pr", "KL", "kl", "tr", "det", "sup", "inf", "max", "min", "log", "ln", "count", "indicator")


class SharedPieces:
    """The unknowns of one pass. Each is a function of every variable that is bound where it stands."""

    def __init__(self, elab: Elaborator, left: Node, right: Node) -> None:
        self.elab, self.sides = elab, (left, right)
        self.pieces: dict[Term, Node] = {}

    def give_up(self, piece: Node, cause: str) -> None:
        """Start again with the piece as an unknown, if it can be one."""
        if name_of(piece) or piece in self.elab.meta.unread or not (piece.args or piece.kind == "command"):
            return
        if any(node.kind in ("plusminus", "held") for node in piece.walk()):
            return
        counts = [_occurrences(piece, side) for side in self.sides]
        if counts == [1, 1] if is_asymptotic(piece) else all(counts):
            self.elab.meta.unread[piece] = cause
            raise Restart

    def term(self, piece: Node) -> Term | None:
        """The unknown for a piece that was given up."""
        elab = self.elab
        if piece not in elab.meta.unread:
            return None
        drawn = elab.scope.draws if elab.averaging else ()
        is_unbounded = any(map(_may_be_infinite, piece.walk())) and not unscripted(factors_of(piece)[0]).is_a(
            "operator", "Pr"
        )
        what = f"a part of both sides ({elab.meta.unread[piece]})"
        head = term = elab.opaque(piece, what, EXT if is_unbounded else REAL, *drawn, is_unread=True)
        while head.op is ops.call:
            head = head.args[0]
        self.pieces[head] = piece
        return term

    def check(self, term: Term, bound: frozenset[Var] = frozenset()) -> None:
        """Raise `ReadError` where a proof could take an unknown for a constant, or let two matrices commute."""
        head = term
        while head.op is ops.call:
            head = head.args[0]
        if head in self.pieces:
            if not bound.issubset(term.variables):
                self._refuse(head)
        elif isinstance(term, Lambda):
            self.check(term.body, bound | {term.var})
        elif not self.pieces.keys().isdisjoint(term.variables):
            if term.op in (ops.mul, ops.scale) and (first := self._matrices_in(term.args[0])):
                if term.op is ops.scale or self._matrices_in(term.args[1]):
                    self._refuse(first[0])
            for arg in term.args:
                self.check(arg, bound)

    def _matrices_in(self, term: Term) -> list[Term]:
        return [var for var in term.variables if var in self.pieces and not _is_scalar(self.pieces[var])]

    def _refuse(self, unknown: Term) -> None:
        piece = self.pieces[unknown]
        raise ReadError(self.elab.meta.unread[piece], piece.start)


def is_asymptotic(node: Node) -> bool:
    """Whether it holds a term such as `O(n)`, which may be another function wherever it stands."""
    runs = (part.args for part in node.walk() if part.kind == "run")
    return any(
        head.kind in ("symbol", "sub")
        and conventions.letter(unscripted(head).text) in conventions.ASYMPTOTIC
        and unscripted(after).kind == "group"
        for factors in runs
        for head, after in zip(factors, factors[1:], strict=False)
    )


def _occurrences(piece: Node, side: Node) -> int:
    if piece.kind != "run":
        return sum(node == piece for node in side.walk())
    runs = (node.args for node in side.walk() if node.kind == "run")
    return sum(factors[at : at + len(piece.args)] == piece.args for factors in runs for at in range(len(factors)))


def _may_be_infinite(node: Node) -> bool:
    return node.kind in ("infinity", "dots") or node.is_a("operator", *_UNBOUNDED) or node.is_a("symbol", "E")


def _is_scalar(piece: Node) -> bool:
    head, *rest = map(unscripted, factors_of(piece))
    return (
        head.is_a("group", "abs", "norm") if not rest else len(rest) == 1 and head.is_a("operator", *_SCALAR_OPERATORS)
    )
