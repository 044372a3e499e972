"""`Fragment` and `fragments_of`: cutting the atoms of a formula into the fragments that become statements."""

from dataclasses import dataclass, field
from itertools import takewhile

from pbsym.latex.read.brackets import BLANK, bad
from pbsym.latex.read.formula import Remark
from pbsym.latex.read.grammar import link_of
from pbsym.latex.read.segments import Segment, segments_of
from pbsym.latex.read.tree import Node

_QUANTIFIERS = ("forall", "exists")
_ASIDES = (*_QUANTIFIERS, "if", "where", "as", "since")
_AWAITING = ("sign", "plus", "op", "setop", "mapsto")
_ORDER = {"<": "<", "<=": "<", ">": ">", ">=": ">"}


@dataclass(eq=False)
class Fragment:
    """A future statement. `apart`: a wide space or a row is before it. `leads`: its quantifier governs what follows."""

    atoms: list[Node]
    link: str = ""
    words: str = ""
    column: int = 0
    apart: bool = False
    leads: bool = False
    label: list[Node] = field(default_factory=list)
    signs: int = 0

    def extend(self, atoms: list[Node]) -> None:
        self.atoms += atoms
        self.signs += sum(atom.kind == "sign" for atom in atoms)


def fragments_of(atoms: list[Node]) -> tuple[list[Fragment], list[Remark]]:
    pieces, remarks = segments_of(atoms)
    cutter = _Cutter(pieces)
    for at in range(len(pieces)):
        cutter.place(at)
    return cutter.fragments, remarks


class _Cutter:
    def __init__(self, pieces: list[Segment]) -> None:
        self.pieces = pieces
        self.fragments: list[Fragment] = []
        self.current = Fragment([])
        self.chains: dict[int, Fragment] = {}  # the chain that a leading sign continues, by column

    def place(self, at: int) -> None:
        piece = self.pieces[at]
        if not self.fragments:
            self._start(piece)
        elif self._cuts_a_number(piece):
            self._doubt(piece, "a point or comma after a digit, or before one, is not read")
            self.current.extend(piece.atoms)
        elif piece.atoms[0].kind == "sign" and not piece.links and self.current.atoms[-1].kind != "sign":
            self._continue_chain(piece)
        elif piece.links:
            self._start(piece)
        elif self.current.atoms[-1].kind in _AWAITING and not piece.marks:
            repeats = piece.atoms[0].kind in ("sign", "plus") and piece.atoms[0] == self.current.atoms[-1]
            if repeats and piece.atoms[0].is_a("plus", "-"):
                self._doubt(piece, "a minus sign ends one row and starts the next")
            self.current.extend(piece.atoms[repeats:])
        elif self._is_label(at):
            self._start(piece)
        elif piece.words:
            self._after_words(piece)
        elif piece.marks:
            self._after_punctuation(at)
        else:
            self._after_space(at)

    def _cuts_a_number(self, piece: Segment) -> bool:
        r"""Whether the piece may go on with a numeral, as in `0.\hat{3}`, `2. + x` and `x^2.5`."""
        if not piece.marks or piece.new_row or piece.wide or piece.links or piece.words:
            return False
        last, mark, first = self.current.atoms[-1], piece.marks[0], piece.atoms[0]
        if mark.text != ".":
            return last.kind == "number" and mark.start - last.end <= 1 and first.kind == "accent"
        if first.kind == "number":
            return last.kind == "number" or mark.end == first.start
        starts_statement = first.kind == "sign" or (piece.signs and first.start > mark.end and first.kind == "symbol")
        return last.kind == "number" and not starts_statement

    def _start(self, piece: Segment, label: list[Node] | None = None) -> None:
        links = [link for link in piece.links if link != "and" or len(piece.links) == 1]
        plain = "text" if piece.words else "row" if piece.new_row else "," if self.fragments else ""
        link = links[-1] if links else plain
        after_link = len(links) > 1 and links[0] not in _ASIDES
        leads = link in _QUANTIFIERS and (after_link or (piece.new_row and piece.column == 0))
        follows_aside = self.current.link in _ASIDES and not self.current.leads and not piece.new_row and self.chains
        apart = piece.new_row or piece.wide
        self.current = Fragment([], link, piece.words, piece.column, apart, leads, label or [])
        self.current.extend(piece.atoms)
        self.fragments.append(self.current)
        if piece.new_row and link not in _ASIDES:
            self.chains = {}
        if link not in _ASIDES and not follows_aside and not self._is_aside(piece):
            self.chains[piece.column // 2] = self.current

    def _is_label(self, at: int) -> bool:
        r"""The `Q` of a row that reads `Q: X \sim ...`."""
        piece, following = self.pieces[at], self.pieces[at + 1 : at + 2]
        is_name = piece.new_row and not piece.signs and piece.atoms[0].kind == "symbol"
        return is_name and any(mark.text == ":" for later in following for mark in later.marks)

    def _is_aside(self, piece: Segment) -> bool:
        """Whether the piece is set apart at the end of a row, while the next row goes on with the chain."""
        return piece.before_continuation and piece.column // 2 in self.chains and (piece.wide or bool(piece.words))

    def _continue_chain(self, piece: Segment) -> None:
        if piece.new_row:
            self.current = self.chains[min(self.chains)] if self.chains else self.current
        elif piece.column // 2 in self.chains and piece.column > 2:
            self.current = self.chains[piece.column // 2]
        self.current.extend(piece.atoms)

    def _doubt(self, piece: Segment, cause: str) -> None:
        self.current.atoms.append(bad(cause, piece.atoms[0].start, piece.atoms[0].start))

    def _start_in_doubt(self, piece: Segment) -> None:
        cause = "it is unclear whether this goes on with the expression before it"
        self._doubt(piece, cause)
        self._start(piece)
        self.current.atoms.insert(0, bad(cause, piece.atoms[0].start, piece.atoms[0].start))

    def _after_words(self, piece: Segment) -> None:
        if piece.new_row and piece.atoms[0].kind in ("plus", "op") and not piece.signs:
            self._continue_chain(piece)
        elif piece.wide or piece.new_row or piece.marks or (piece.signs and link_of(piece.words.split()[-1])):
            self._start(piece)
        else:
            self._start_in_doubt(piece)

    def _after_punctuation(self, at: int) -> None:
        piece, current = self.pieces[at], self.current
        mark = piece.marks[-1]
        if mark.text == ":" and not current.signs and current.link not in _ASIDES:
            self._after_colon(piece, mark)
        elif mark.text == "," and self._continues_list(at):
            current.extend([mark, *piece.atoms])
        elif piece.new_row and piece.atoms[0].is_a("plus", "+") and not piece.signs:
            self._start_in_doubt(piece)
        else:
            self._start(piece)

    def _after_colon(self, piece: Segment, colon: Node) -> None:
        if any(atom.kind == "mapsto" or atom.is_a("sign", "to") for atom in piece.atoms):
            self.current.extend([Node("sign", ":", (), colon.start, colon.end), *piece.atoms])
        elif len(self.current.atoms) <= 3 and piece.signs and self.current.atoms[0].kind != "number":
            self.current.label, self.current.atoms = self.current.atoms, []
            self.current.extend(piece.atoms)
        else:
            self.current.extend([colon, *piece.atoms])

    def _continues_list(self, at: int) -> bool:
        piece, current = self.pieces[at], self.current
        last, first = current.atoms[-1], piece.atoms[0]
        if last.kind == first.kind == "number" and first.start == last.end + 1:
            return True  # a list, or else a numeral: cutting here would make up a statement
        if piece.new_row or (piece.wide and piece.signs):
            return False
        if not current.signs:
            is_name = first.kind in ("symbol", "dots") and all(
                atom.kind in ("symbol", "_", "'") for atom in piece.subject
            )
            return current.link not in _QUANTIFIERS or (is_name and (not piece.signs or self._ends_range(at)))
        if piece.signs:
            return self._shares_bounds(piece)
        if "dots" in (last.kind, first.kind) or first.kind == "number":
            return True
        return not piece.wide and not self._opens_subjects(at)

    def _ends_range(self, at: int) -> bool:
        r"""Whether `y > 0` in `\forall x, y > 0` belongs to the range. It does, unless no body would be left."""
        return len(self.fragments) > 1 or at + 1 < len(self.pieces)

    def _opens_subjects(self, at: int) -> bool:
        """Whether this is the `a` of `x = 1, a, b > 0`."""
        if self.pieces[at + 1 : at + 2] and self.pieces[at + 1].atoms[0].kind == "dots":
            return self.pieces[at].atoms[-1].kind == "_" and self.current.atoms[-1].kind != "_"
        for piece in self.pieces[at + 1 : at + 12]:
            if piece.links or piece.words or piece.new_row or piece.wide:
                return False
            if piece.signs:
                return True
        return False

    def _shares_bounds(self, piece: Segment) -> bool:
        """Whether the piece goes on as in `0 < a, b < 1`, which bounds both letters on both sides."""
        atoms = [atom for atom in self.current.atoms if atom.kind not in BLANK]
        if self.current.signs != 1 or piece.signs != 1 or len(atoms) < 3 or atoms[0].kind not in ("number", "plus"):
            return False
        lower = next(at for at, atom in enumerate(atoms) if atom.kind == "sign")
        upper = next(atom for atom in piece.atoms if atom.kind == "sign")
        names = [*atoms[lower + 1 :], *piece.subject]
        same_way = atoms[lower].text in _ORDER and _ORDER[atoms[lower].text] == _ORDER.get(upper.text)
        return same_way and all(atom.kind in ("symbol", "_", "'", "separator", "dots") for atom in names)

    def _after_space(self, at: int) -> None:
        """A row, a column or a wide space lies between two things that could each be whole."""
        piece, current = self.pieces[at], self.current
        first = piece.atoms[0]
        if current.link in _QUANTIFIERS and first.kind not in ("plus", "op"):
            self._start(piece)
        elif first.kind in ("op", "setop", "mapsto") or first.is_a("plus", "+", "pm"):
            self._continue_chain(piece)
        elif first.kind == "plus" and not (current.signs and (piece.signs or self._opens_a_row_with_signs(at))):
            self._continue_chain(piece)
        elif first.kind == "plus":
            self._leading_minus(piece)
        elif not piece.new_row and not piece.wide and not (piece.signs and current.signs):
            current.extend([Node("space", "6", (), first.start, first.start), *piece.atoms])
        elif not piece.new_row and not piece.wide and not piece.is_range:
            self._start_in_doubt(piece)
        elif current.signs and (piece.signs or self._is_a_left_side(at)):
            self._start(piece)
        elif piece.new_row and not piece.signs and current.signs and piece.column > current.column:
            self._continue_chain(piece)
        elif current.signs and (piece.before_continuation if piece.new_row else piece.column > 1):
            self._start(piece)
        elif not current.signs and not piece.signs and not piece.before_continuation:
            self._start(piece)
        else:
            self._start_in_doubt(piece)

    def _is_a_left_side(self, at: int) -> bool:
        """Whether it starts a row, and only a wide space parts it from the sign in the next column."""
        return self._opens_a_row_with_signs(at) and self.pieces[at + 1].atoms[0].kind == "sign"

    def _opens_a_row_with_signs(self, at: int) -> bool:
        """Whether the piece starts a row that has a sign, which in an array may be several columns on."""
        rest = takewhile(lambda later: not (later.new_row or later.words or later.links), self.pieces[at + 1 : at + 12])
        return self.pieces[at].new_row and self.pieces[at].column == 0 and any(later.signs for later in rest)

    def _leading_minus(self, piece: Segment) -> None:
        """The row holds a sign of its own, so its minus may negate a new statement or go on with a sum."""
        if piece.aligned and (piece.column % 2 == 0):
            self._start(piece)
        elif piece.new_row and piece.column > self.current.column:
            self._continue_chain(piece)
        else:
            self._start_in_doubt(piece)
