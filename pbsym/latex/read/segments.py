"""Cutting a formula at every place where a statement could end, and noting what stands in each cut."""

from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from pbsym.latex.read.brackets import BARS, BLANK, nest
from pbsym.latex.read.formula import UNREAD_REMARK, Remark
from pbsym.latex.read.grammar import link_of, trim
from pbsym.latex.read.tree import Node
from pbsym.latex.read.vocabulary import UNITS

_THIN = 3
_WIDE = 18
_NOTICEABLE = 10
_REASONS = ("by ", "since ", "because ", "using ", "due to ")
_OF_EVENTS = ("Pr", "E", "indicator", "count")
_CUTTING = ("break", "separator", "link", "text")
_NEEDS_OPERAND = ("sign", "plus", "op")


@dataclass(eq=False)
class Segment:
    """Atoms with no possible cut among them, and what precedes them: rows, spaces, punctuation, links, words."""

    atoms: list[Node] = field(default_factory=list)
    column: int = 0
    new_row: bool = False
    wide: bool = False
    marks: list[Node] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    words: str = ""
    signs: int = 0
    aligned: bool = False  # an `&` stands against one of its signs
    before_continuation: bool = False  # the next row starts with a sign

    @property
    def subject(self) -> list[Node]:
        """The atoms before its first sign."""
        end = next((at for at, atom in enumerate(self.atoms) if atom.kind == "sign"), len(self.atoms))
        return trim(self.atoms[:end])

    @property
    def is_range(self) -> bool:
        return len(self.subject) == 1 and all(atom.text != "=" for atom in self.atoms if atom.kind == "sign")


def segments_of(atoms: list[Node]) -> tuple[list[Segment], list[Remark]]:
    atoms = _top_level(atoms)
    pieces, remarks = [Segment()], []
    column = 0
    for at, atom in enumerate(atoms):
        piece = pieces[-1]
        atom = _name_or_words(atoms, at) if atom.kind == "text" else atom
        if atom.kind == "aside":
            remarks.append(Remark(atom.text, atom.start, atom.end))
            continue
        column = 0 if atom.kind == "break" else column + (atom.kind == "cell")
        if not _cuts(atoms, at, atom, piece):
            if not piece.atoms:
                piece.column = column
            if atom.kind not in BLANK or (piece.atoms and atom.kind == "space"):
                piece.atoms.append(atom)
            piece.signs += atom.kind == "sign"
            piece.aligned |= atom.kind == "cell"
            continue
        if piece.atoms:
            piece = Segment()
            pieces.append(piece)
        _note(piece, atom, remarks)
    pieces = [piece for piece in pieces if piece.atoms]
    continued = False
    for piece in reversed(pieces):
        piece.atoms = trim(piece.atoms)
        piece.before_continuation = continued
        continued = piece.atoms[0].kind == "sign" if piece.new_row else continued
    return pieces, remarks


def _note(piece: Segment, atom: Node, remarks: list[Remark]) -> None:
    if atom.kind == "break":
        piece.new_row, piece.wide = True, False
        if piece.links == ["since"] and piece.words and not link_of(piece.words):  # the reason was all words
            piece.links = []
    elif atom.kind in ("cell", "space"):
        piece.wide |= atom.kind == "cell" or int(atom.text) >= _WIDE
    elif atom.kind == "separator":
        piece.marks.append(atom)
    elif atom.kind == "link":
        piece.links.append(atom.text)
    elif link := link_of(atom.text):
        piece.links.append(link)
        piece.words = atom.text.strip()
    elif atom.text.strip(" ,.;"):
        piece.words = atom.text.strip()
        remarks.append(Remark(piece.words, atom.start, atom.end))
    else:
        piece.marks.append(Node("separator", ";", (), atom.start, atom.end))


def _neighbour(atoms: list[Node], at: int, step: int, skipping: tuple[str, ...] = ("space",)) -> Node:
    at += step
    while 0 <= at < len(atoms) and atoms[at].kind in skipping:
        at += step
    return atoms[at] if 0 <= at < len(atoms) else Node("break")


def _cuts(atoms: list[Node], at: int, atom: Node, piece: Segment) -> bool:
    if atom.kind == "space":
        in_quantifier = any(link in ("forall", "exists") for link in piece.links) and int(atom.text) >= 5
        ends_operand = not piece.atoms or piece.atoms[-1].kind not in _NEEDS_OPERAND
        is_wide = int(atom.text) >= _NOTICEABLE or in_quantifier
        return is_wide and ends_operand and (not piece.atoms or _neighbour(atoms, at, 1).kind != "sign")
    if atom.kind == "cell":
        return not piece.atoms or "sign" not in (_neighbour(atoms, at, -1).kind, _neighbour(atoms, at, 1).kind)
    if atom.is_a("link", "and", "or"):  # between statements, or else a minimum or maximum as in `a \lor b \le c`
        following = takewhile(lambda later: later.kind not in _CUTTING, atoms[at + 1 : at + 200])
        return not piece.atoms or (bool(piece.signs) and any(later.kind == "sign" for later in following))
    return atom.kind in _CUTTING


def _name_or_words(atoms: list[Node], at: int) -> Node:
    r"""The atom for `\text{error}`: a name where an operand is due, and elsewhere a remark."""
    atom = atoms[at]
    before, after = _neighbour(atoms, at, -1, ("space", "cell")), _neighbour(atoms, at, 1, ("space", "cell"))
    if link_of(atom.text):
        return atom
    is_word = all(part.isalnum() for part in atom.text.split("-"))
    is_close = at > 0 and (atoms[at - 1].kind != "space" or int(atoms[at - 1].text) <= _THIN)
    follows_operand = before.kind in ("number", "symbol", "fraction", "bracket", "_", "^")
    is_factor = is_word and is_close and follows_operand and atom.text.lower() not in UNITS
    goes_on = after.kind in ("sign", "plus", "op", "_", "^", "'") or (is_word and after.kind == "bracket")
    is_reason = follows_operand and after.kind == "sign" and atom.text.lower().lstrip(" (").startswith(_REASONS)
    if before.kind in _NEEDS_OPERAND or (goes_on and not is_reason) or is_factor:
        return Node("symbol", rf"\mathrm{{{atom.text.strip()}}}", (), atom.start, atom.end)
    return atom


def _top_level(atoms: list[Node]) -> list[Node]:
    """Fold the brackets, and open those that only hold an aside."""
    is_layout = (atom.kind == "table" and not _is_bracketed(atoms, at) for at, atom in enumerate(atoms))
    atoms = [inner for atom, flat in zip(atoms, is_layout, strict=True) for inner in (atom.args if flat else (atom,))]
    nested = nest(atoms)
    if any(atom.kind in ("open", "close") for atom in nested):
        nested = [atom for line in _lines(atoms) for atom in _with_stray_brackets(nest(line))]
    result: list[Node] = []
    for at, atom in enumerate(nested):
        result += _aside(atom, nested[at - 1]) if atom.kind == "bracket" and _stands_apart(nested, at) else [atom]
    return result


def _is_bracketed(atoms: list[Node], at: int) -> bool:
    return _neighbour(atoms, at, -1).is_a("open", "(", "[") and _neighbour(atoms, at, 1).kind == "close"


def _stands_apart(atoms: list[Node], at: int) -> bool:
    """Whether a bracket closes its row, set off from a whole expression before it."""
    before = _neighbour(atoms, at, -1, ("space", "cell"))
    is_last = _neighbour(atoms, at, 1, ("space", "separator", "aside")).kind == "break"
    if at == 0 or not is_last or before.kind in (*_NEEDS_OPERAND, "break", "operator", "link"):
        return False
    gap, inside = atoms[at - 1], trim(list(atoms[at].args))
    if len(inside) == 1 and inside[0].kind == "text" and inside[0].text.lower().lstrip().startswith(_REASONS):
        return True
    holds_sign = any(atom.kind == "sign" for atom in atoms[at].args) and before.kind not in ("symbol", "_")
    return gap.kind == "cell" or (gap.kind == "space" and (int(gap.text) >= _NOTICEABLE or holds_sign))


def _aside(bracket: Node, before: Node) -> list[Node]:
    """What a bracket that stands apart holds: statements, words, a label, or else a factor."""
    inside = trim(list(bracket.args))
    gap = Node("space", str(_WIDE), (), bracket.start, bracket.start)
    is_words = all(atom.kind in ("text", "aside", "separator", *BLANK) for atom in inside)
    if any(atom.kind in ("sign", "link") for atom in inside) or (inside and is_words):
        return [gap, *inside]
    if len(inside) == 1 and (inside[0].kind in ("number", "op") or inside[0].text.startswith(r"\mathrm")):
        return [Node("aside", inside[0].text, (), bracket.start, bracket.end)]
    is_far = before.kind == "space" and int(before.text) >= _WIDE and bracket.text == "()"
    if any(atom.kind in ("text", "aside") for atom in inside) or (is_far and not _is_arithmetic(inside)):
        words = "".join(
            " " if atom.kind in BLANK else f" {atom.text} " if atom.text[1:] else atom.text for atom in inside
        )
        return [Node("aside", UNREAD_REMARK + words, (), bracket.start, bracket.end)]
    return [bracket]


def _is_arithmetic(atoms: list[Node]) -> bool:
    """Whether they may be a factor: they have an operation, and no two letters in a row."""
    has_a_word = any(one.kind == other.kind == "symbol" and one.text.isalpha() for one, other in pairwise(atoms))
    return not has_a_word and any(atom.kind in ("plus", "fraction", "^", "_") for atom in atoms)


def _lines(atoms: list[Node]) -> list[list[Node]]:
    """Cut before each sign that starts a row or stands at an `&`: a stray bracket reaches no further."""
    lines: list[list[Node]] = [[]]
    for at, atom in enumerate(atoms):
        if atom.kind == "sign" and at and _neighbour(atoms, at, -1).kind in ("cell", "break"):
            lines += [[atom], []]
        else:
            lines[-1].append(atom)
    return lines


def _with_stray_brackets(atoms: list[Node]) -> list[Node]:
    """Spoil every side that the missing partner could have enclosed: a sign there may belong to an event."""
    strays = [at for at, atom in enumerate(atoms) if atom.kind in ("open", "close")]
    if not strays:
        return atoms
    first = strays[0] if atoms[strays[0]].kind == "open" else 0
    last = strays[-1] if atoms[strays[-1]].kind == "close" else len(atoms)
    if not any(map(_may_take_an_event, atoms[: last + 1])):
        signs = [at for at, atom in enumerate(atoms) if atom.kind == "sign"]
        first = max((at for at in signs if at < strays[0]), default=0)
        last = min((at for at in signs if at > strays[-1]), default=len(atoms))
    stray = atoms[strays[0]]
    cause = "a bracket is never closed" if stray.kind == "open" else "a bracket is never opened"
    result = []
    for at, atom in enumerate(atoms):
        doubtful = first <= at <= last and atom.kind not in ("sign", *BLANK, "aside")
        result.append(Node("bad", cause, (stray,), atom.start, atom.end) if doubtful else atom)
    return result


def _may_take_an_event(atom: Node) -> bool:
    """Whether it may be the name of a probability, a mean or an indicator, or belong to a set or a condition."""
    is_a_head = (
        atom.kind == "symbol" and not atom.text.islower() or atom.is_a("symbol", "p", "q", r"\mu", r"\nu", r"\chi")
    )
    is_a_head = is_a_head or atom.is_a("operator", *_OF_EVENTS) or atom.is_a("number", "1") or atom.kind == "command"
    return (
        is_a_head
        or atom.kind in (*BARS, "link", "text")
        or atom.is_a("separator", ":")
        or atom.kind in ("open", "close")
        and atom.text in "[]{}"
    )
