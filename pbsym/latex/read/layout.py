r"""From the atoms of a formula to its statements: where a chain ends, and what ties it to the next.

Rows, columns, wide spaces, commas and words may each end a statement. Where the page leaves it open whether a line
goes on with the expression above, both are left unread.
"""

import re
from collections.abc import Container, Iterable
from dataclasses import replace
from functools import lru_cache

from pbsym.latex.read.atoms import Scanner
from pbsym.latex.read.brackets import BLANK, bad, nest
from pbsym.latex.read.formula import Formula, Remark, Side, Sign, Statement
from pbsym.latex.read.fragments import Fragment, fragments_of
from pbsym.latex.read.grammar import parse, split, trim
from pbsym.latex.read.tree import MAX_LENGTH, Node, ReadError, commands_in, unknown_command, unscripted

_CONDITIONS = ("forall", "exists", "if", "where", "as")
_MAY_HOLD_A_DECIMAL = re.compile(r"[0-9](?:\s*+\\[a-z]++)?[\s{]*+[.,]|\.[0-9]")
_ORDERS = ("<", "<=", ">", ">=")
_RANGES = (*_ORDERS, "in", "!=", "to")


@lru_cache(maxsize=4096)
def read_formula(source: str) -> Formula:
    r"""Lay out one formula, inline or displayed, with or without its `\begin{align}`. Macros must be expanded.

    Never raises: a side that cannot be read carries its error. The result is shared, and must not be changed.

    >>> [step.sign.relation for step in read_formula(r"a &= b \\ &\le c").statements[0].steps]
    ['=', '<=']
    """
    if len(source) > MAX_LENGTH:
        error = ReadError(f"the formula is longer than {MAX_LENGTH} characters", 0)
        return Formula(source, (Statement([Side(0, len(source), None, error)]),))
    scanner = Scanner(source)
    atoms, resuming = _without_rows_of_dots(scanner.all_atoms())
    fragments, remarks = fragments_of(atoms)
    statements = _arranged([(fragment, _statement(fragment, source, resuming)) for fragment in fragments])
    _hand_out(remarks, statements)
    return Formula(source, tuple(statements), tuple(remarks), tuple(scanner.labels))


def parse_expression(source: str) -> Node:
    """The tree of one expression, or of a condition such as `0 < x < 1`. Raises `ReadError`."""
    if len(source) > MAX_LENGTH:
        raise ReadError(f"the formula is longer than {MAX_LENGTH} characters", 0)
    atoms = Scanner(source).all_atoms()
    for command in commands_in(*atoms):
        raise unknown_command(command)
    return parse(atoms)


def decimal_marks(sources: Iterable[str]) -> str:
    r"""The decimal marks that the formulas of a document use beyond doubt: `.`, `,`, both or none.

    >>> decimal_marks([r"\sqrt{2} > 1{,}414", "p = 0{,}5"])
    ','
    """
    likely = (source for source in sources if len(source) <= MAX_LENGTH and _MAY_HOLD_A_DECIMAL.search(source))
    return "".join(sorted({mark for source in likely for mark in _marks_of(source)}))


@lru_cache(maxsize=4096)
def _marks_of(source: str) -> frozenset[str]:
    scanner = Scanner(source)
    nodes = [node for atom in scanner.all_atoms() for node in atom.walk()]
    return frozenset(scanner.decimal_marks | ({","} if _is_arithmetic_with_commas(nodes) else set()))


def _is_arithmetic_with_commas(nodes: list[Node]) -> bool:
    """With no variable to take the values of a list, the comma of `1/2 = 0,5` is a decimal mark."""
    return (
        any(node.kind == "number" and node.args and node.args[0].kind == "separator" for node in nodes)
        and any(node.is_a("sign", "=", "approx", "<", "<=", ">", ">=") for node in nodes)
        and all(node.text in ("e", r"\mathrm{e}", r"\pi") for node in nodes if node.kind == "symbol")
    )


def _without_rows_of_dots(atoms: list[Node]) -> tuple[list[Node], set[int]]:
    r"""The atoms without the rows `\vdots` or `= \dots` inside a chain, and where the signs after them start.

    Such a sign stands for all that were left out, so it is the weakest one of the chain so far.
    """
    rows, breaks = split(atoms, lambda atom: atom.kind == "break")
    solid = [[atom for atom in row if atom.kind not in BLANK] for row in rows]
    kept, resuming, order = list(rows[0]), set[int](), "="
    for at in range(1, len(rows)):
        order = next((atom.text for atom in nest(solid[at - 1]) if atom.is_a("sign", *_ORDERS)), order)
        is_dots = [atom.kind for atom in solid[at]] in (["dots"], ["sign", "dots"])
        if is_dots and (sign := next(iter(solid[at + 1] if at + 1 < len(rows) else []), None)) and sign.kind == "sign":
            resuming.add(sign.start)
        else:
            weakened = (replace(a, text=order) if a.start in resuming and a.is_a("sign", "=") else a for a in rows[at])
            kept += [breaks[at - 1], *weakened]
    return kept, resuming


def _statement(fragment: Fragment, source: str, resuming: Container[int]) -> Statement:
    pieces, signs = split(fragment.atoms, lambda atom: atom.kind == "sign")
    places = [sign.start for sign in signs[:1]] + [sign.end for sign in signs] or [0]
    commands = [set(), *({command.text for command in commands_in(*piece)} for piece in pieces), set()]
    shared = [before | after for before, after in zip(commands, commands[2:], strict=False)]
    sides = [_side(*each) for each in zip(_with_commas(pieces), places, shared, strict=True)]
    for at, sign in enumerate(signs, 1):
        if sign.start in resuming and (tree := sides[at].tree):
            sides[at] = replace(sides[at], tree=Node("elided", "", (tree,), tree.start, tree.end, tree.height))
    return Statement(
        sides=sides,
        signs=[_sign(sign, source) for sign in signs],
        link=fragment.link,
        words=fragment.words,
        label=_side(fragment.label, 0).tree if fragment.label else None,
    )


def _with_commas(pieces: list[list[Node]]) -> list[list[Node]]:
    r"""The pieces, with commas put into `i = 1 \dots n`, which is a range and no product."""
    solid = [[atom for atom in piece if atom.kind not in BLANK] for piece in pieces[:3]]
    if [len(atoms) for atoms in solid] != [1, 3] or not solid[0][0].is_a("symbol", *"ijklt"):
        return pieces
    first, dots, last = solid[1]
    comma = Node("separator", ",", (), dots.start, dots.end)
    return [pieces[0], [first, comma, dots, comma, last]] if (first.kind, dots.kind) == ("number", "dots") else pieces


def _sign(sign: Node, source: str) -> Sign:
    note = source[sign.args[0].start : sign.args[0].end].strip() if sign.args else ""
    return Sign(sign.text, sign.start, sign.end, note[1:-1] if note.startswith("{") and note.endswith("}") else note)


def _side(atoms: list[Node], place: int, shared: Container[str] = ()) -> Side:
    """An unknown command spoils the side, unless a neighbour has it too."""
    atoms = trim(atoms) or [bad("one side of the sign is missing", place, place)]
    start, end = min(atom.start for atom in atoms), max(atom.end for atom in atoms)
    for command in commands_in(*atoms):
        if command.text not in shared:
            return Side(start, end, None, unknown_command(command))
    try:
        return Side(start, end, parse(atoms))
    except ReadError as error:
        return Side(start, end, None, error.with_traceback(None))


def _arranged(parts: list[tuple[Fragment, Statement]]) -> list[Statement]:
    """Hang conditions and reasons on the statements that they belong to."""
    statements: list[Statement] = []
    leading: list[Statement] = []
    attached: list[Statement] | None = None
    for fragment, part in parts:
        is_last = fragment is parts[-1][0]
        if part.link in _CONDITIONS and (leading or not statements or (fragment.leads and not is_last)):
            leading.append(part)
        elif leading and part.link in (",", "and") and _is_range(part) and not is_last:
            leading.append(part)
        elif statements and not leading and part.link == "since":
            attached = statements[-1].reasons
            attached.append(part)
        elif attached is not None and part.link in ("and", "or", ",") and (_is_range(part) or not fragment.apart):
            attached.append(part)
        elif statements and not leading and (part.link in _CONDITIONS or _restricts(part, statements[-1])):
            attached = statements[-1].conditions
            attached.append(part)
        else:
            part.conditions, leading, attached = leading, [], None
            statements.append(part)
    return statements + leading


def _restricts(part: Statement, statement: Statement) -> bool:
    return part.link == "," and bool(statement.signs) and _is_range(part) and not _is_range(statement)


def _is_range(part: Statement) -> bool:
    r"""Whether it is a range: `x > 0`, `0 < p < 1`, `a, b \in A` or `i = 1, \dots, n`."""
    trees = [side.tree for side in part.sides if side.tree]
    if not part.signs or len(trees) != len(part.sides):
        return False
    if part.signs[0].relation == "=":
        return len(trees) == 2 and trees[0].kind == "symbol" and len(trees[1].items()) > 1
    subject = trees[1] if len(trees) == 3 or trees[0].kind == "number" else trees[0]
    if subject.is_a("group", "abs") and subject.args:
        subject = subject.args[0]
    is_named = all(unscripted(item).kind in ("symbol", "dots") and item.kind != "sup" for item in subject.items())
    return is_named and all(sign.relation in _RANGES for sign in part.signs)


def _hand_out(remarks: list[Remark], statements: list[Statement]) -> None:
    at = 0
    for remark in remarks if statements else ():
        while at + 1 < len(statements) and statements[at + 1].start <= remark.start:
            at += 1
        statements[at].remarks.append(remark)
