"""Pairing brackets and bars in a flat list of atoms.

Brackets pair by position. A bar may open, close, separate (`P(A|B)`) or evaluate (`F|_a^b`), so its role is found
by search: the first assignment under which every pair encloses an expression.
"""

from collections.abc import Callable, Iterator

from pbsym.latex.read.tree import MAX_NESTING, Node, ReadError, branch

Parse = Callable[[list[Node]], Node]

BARS = ("bar", "left bar", "right bar")
BLANK = ("space", "cell", "break")
_PAIRS = {
    ("(", ")"): "()", ("[", "]"): "[]", ("(", "]"): "(]", ("[", ")"): "[)", ("{", "}"): "{}", ("<", ">"): "<>",
    ("floor", "floor"): "floor", ("ceil", "ceil"): "ceil",
}  # fmt: skip
_OUTSIDE_BARS = ("sign", "link", "separator", "mapsto")
_NEEDS_OPERAND = ("plus", "op", "setop", *_OUTSIDE_BARS)
_FOLLOWS_OPERAND = ("op", "setop", "_", "^", "'", "postfix", *_OUTSIDE_BARS)
_MAX_BARS = 200
_MAX_TRIALS = 5_000


def bad(cause: str, start: int, end: int) -> Node:
    """An atom that spoils the side in which it stands, and no other."""
    return Node("bad", cause, (), start, end)


def nest(atoms: list[Node]) -> list[Node]:
    """Fold each pair of brackets into a `bracket` atom. Brackets without a partner stay as they are."""
    levels: list[list[Node]] = [[]]
    for atom in atoms:
        if atom.kind == "open":
            levels.append([atom])
        elif atom.kind == "close" and len(levels) > 1 and (levels[-1][0].text, atom.text) in _PAIRS:
            opening, *inside = levels.pop()
            height = 1 + max([item.height for item in inside], default=0)
            if len(levels) > MAX_NESTING:
                levels[-1].append(bad("the formula is nested too deeply", opening.start, atom.end))
            else:
                shape = _PAIRS[opening.text, atom.text]
                levels[-1].append(Node("bracket", shape, tuple(inside), opening.start, atom.end, height))
        else:
            levels[-1].append(atom)
    return [atom for level in levels for atom in level]


def pair_bars(atoms: list[Node], parse: Parse) -> list[Node]:
    """Fold pairs of bars into groups, and turn the others into separators or `evaluate` marks."""
    bars = [atom for atom in atoms if atom.kind in BARS]
    if not bars:
        return atoms
    roles = _BarSearch(atoms).roles() if len(bars) <= _MAX_BARS else None
    if roles is None:
        raise ReadError("the bars do not pair up", bars[0].start)
    levels: list[list[Node]] = [[]]
    for atom in atoms:
        role, shape = roles.get(id(atom), ("", ""))
        if role == "open":
            levels.append([atom])
        elif role == "close":
            opening, *inside = levels.pop()
            levels[-1].append(branch("group", shape, parse(inside), span=(opening.start, atom.end)))
        elif role == "separate":
            levels[-1].append(Node("separator", "mid" if shape == "abs" else "parallel", (), atom.start, atom.end))
        elif role == "evaluate":
            levels[-1].append(Node("evaluate", "", (), atom.start, atom.end))
        elif atom.kind not in BARS:
            levels[-1].append(atom)
    return levels[0]


class _BarSearch:
    def __init__(self, atoms: list[Node]) -> None:
        self.atoms = [atom for atom in atoms if atom.kind not in BLANK]
        self.trials = 0

    def roles(self) -> dict[int, tuple[str, str]] | None:
        """The role and shape of each bar, by its id. As few bars as possible go without a partner."""
        for loose in range(4):
            found = self._search(0, (), False, loose)
            if found is not None:
                return found
        return None

    def _search(
        self, at: int, opened: tuple[str, ...], after_operand: bool, loose: int
    ) -> dict[int, tuple[str, str]] | None:
        atoms = self.atoms
        while at < len(atoms) and atoms[at].kind not in BARS:
            if opened and atoms[at].kind in _OUTSIDE_BARS:
                return None
            after_operand = atoms[at].kind not in _NEEDS_OPERAND or self._is_placeholder(at)
            at += 1
        if at == len(atoms):
            return None if opened else {}
        self.trials += 1
        if self.trials > _MAX_TRIALS:
            return None
        for role, shape, following in self._moves(at, opened, after_operand, loose):
            still_open = (*opened, shape) if role == "open" else opened[:-1] if role == "close" else opened
            left = loose - (role in ("separate", "evaluate"))
            found = self._search(following, still_open, role in ("close", "evaluate"), left)
            if found is not None:
                return {id(atoms[at]): (role, shape), **found}
        return None

    def _is_placeholder(self, at: int) -> bool:
        r"""The dot of `\|\cdot\|` or of `q(\cdot | x)`."""
        around = [*self.atoms[max(at - 1, 0) : at], *self.atoms[at + 1 : at + 2]]
        return self.atoms[at].is_a("op", "*") and at + 1 < len(self.atoms) and all(a.kind in BARS for a in around)

    def _moves(
        self, at: int, opened: tuple[str, ...], after_operand: bool, loose: int
    ) -> Iterator[tuple[str, str, int]]:
        bar, atoms = self.atoms[at], self.atoms
        shapes = [(bar.text, at + 1)]
        if bar.text == "abs" and at + 1 < len(atoms) and atoms[at + 1].is_a(bar.kind, "abs"):
            shapes.insert(0, ("norm", at + 2))
        for shape, following in shapes:
            next_kind = atoms[following].kind if following < len(atoms) else "sign"
            operand_follows = next_kind not in _FOLLOWS_OPERAND
            if after_operand and opened[-1:] == (shape,) and bar.kind != "left bar":
                yield "close", shape, following
            if bar.kind != "right bar" and following < len(atoms):
                if operand_follows or self._is_placeholder(following):
                    yield "open", shape, following
            if after_operand and loose and not opened:
                if operand_follows:
                    yield "separate", shape, following
                elif next_kind in ("_", "^") and shape == "abs":
                    yield "evaluate", shape, following
