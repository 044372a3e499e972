"""The rows of a `cases` environment: a value and its condition."""

from pbsym.latex.read.brackets import BLANK
from pbsym.latex.read.grammar import link_of, parse, rows_of
from pbsym.latex.read.tree import Node, branch
from pbsym.latex.read.vocabulary import OTHERWISE


def cases(table: Node) -> Node:
    return branch("cases", "", *(_row(row) for row in rows_of(table)), span=(table.start, table.end))


def _row(atoms: list[Node]) -> Node:
    atoms = _unpunctuated(atoms, atoms[0].start)
    ends = [at for at, atom in enumerate(atoms) if _ends_value(atom)] or [len(atoms)]
    start = atoms[0].start
    value = parse(_unpunctuated(atoms[: ends[0]], start), start)
    condition = _unpunctuated(atoms[ends[0] :], start)
    if condition[0].kind == "text" and link_of(condition[0].text) in ("if", "forall"):
        condition = condition[1:]
    if len(condition) == 1 and _says_otherwise(condition[0]):
        return branch("row", "", value)
    return branch("row", "", value, parse(condition, start))


def _says_otherwise(atom: Node) -> bool:
    words = atom.text.removeprefix(r"\mathrm").strip("{} .,;").lower()
    return atom.kind in ("text", "symbol") and words in OTHERWISE


def _ends_value(atom: Node) -> bool:
    is_wide = atom.kind == "space" and int(atom.text) >= 18
    return atom.kind == "cell" or is_wide or (atom.kind == "text" and bool(link_of(atom.text))) or _says_otherwise(atom)


def _unpunctuated(atoms: list[Node], at: int) -> list[Node]:
    kept = [at for at, atom in enumerate(atoms) if atom.kind not in (*BLANK, "separator")]
    return (
        atoms[kept[0] : kept[-1] + 1] if kept else [Node("bad", "a case lacks its value or its condition", (), at, at)]
    )
