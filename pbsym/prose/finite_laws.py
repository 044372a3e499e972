"""Laws on a few points that the text writes out: in a table, as cases, or as values with their probabilities."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from pbsym.document import model
from pbsym.latex.read import Node, ReadError, parse_expression
from pbsym.prose import syntax

MOST_ATOMS = 64
_ARRAY = re.compile(r"\s*\\begin\{array\}\s*\{[^{}]*\}(.*)\\end\{array\}[\s.,]*", re.DOTALL)
_RULES = re.compile(r"\\hline|\\cline\{[^{}]*\}")
_ITEM = r"(?:\$[^$]+\$|-?\d[\d./]*(?<!\.))"
_AND = r"(?:\s*,\s*(?:and |or )?| and | or )"
_LIST = rf"{_ITEM}(?:{_AND}{_ITEM})*"
_CHANCE = r"(?:with probability|w\.p\.)"
_SUBJECT = r"\$(?P<name>[^$]+)\$ (?:be a (?:\w+ )?random variable |which |that )*"
_VALUES = r"(?:tak(?:es?|ing)|assumes?) (?:on )?(?:the )?values?"
_IN_TURN = re.compile(
    rf"{_SUBJECT}{_VALUES} (?P<values>{_LIST}),? with (?:respective )?probabilities (?P<masses>{_LIST})"
)
_PAIR = rf"({_ITEM}) {_CHANCE} ({_ITEM})"
_IN_PAIRS = re.compile(rf"{_SUBJECT}(?:{_VALUES}|is|be|equals?) (?P<pairs>{_PAIR}(?:{_AND}(?:the value )?{_PAIR})+)")

Point = tuple[Node, ...]


class FiniteLaw(NamedTuple):
    """The joint law of some random variables, or a mass function with a name. The masses are as written."""

    variables: tuple[Node, ...]
    masses: dict[Point, Node]

    def tree(self) -> Node:
        """A row for each point, with its mass last."""
        return Node("matrix", "", tuple(Node("row", "", (*point, mass)) for point, mass in self.masses.items()))

    @classmethod
    def of(cls, variables: tuple[Node, ...], tree: Node) -> "FiniteLaw":
        return cls(variables, {row.args[:-1]: row.args[-1] for row in tree.args})


@dataclass(frozen=True)
class Table:
    """A table of probabilities. `blocks` are the places of its cells among the blocks of the document."""

    laws: list[FiniteLaw]
    position: model.Position
    blocks: range


def law_of(variables: Sequence[Node], atoms: Sequence[tuple[Point, Node]]) -> FiniteLaw | None:
    masses = dict(atoms)
    is_listed = 1 < len(masses) == len(atoms) <= MOST_ATOMS and len({*variables}) == len(variables)
    is_named = all(map(syntax.is_name, variables))
    values = [value for point in masses for value in point]
    are_values = all(is_a_value(value) and not re.match(r"0\d", value.text) for value in values)  # 01 is a codeword
    is_a_law = is_listed and is_named and are_values and are_masses([*masses.values()])
    return FiniteLaw(tuple(variables), masses) if is_a_law else None


def is_a_value(tree: Node) -> bool:
    """A number, or a name such as `a` or "heads"."""
    return isinstance(syntax.number(tree), Fraction) or tree.kind == "text" or syntax.is_name(tree)


def are_masses(trees: Sequence[Node]) -> bool:
    numbers = [number for number in map(syntax.number, trees) if number is not None and number >= 0]
    return len(numbers) == len(trees) and sum(numbers) == 1


def in_words(text: str) -> FiniteLaw | None:
    """Of "$X$ takes the values ... with probabilities ..." or "$X$ is 1 with probability ..., and 2 with ..."."""
    with suppress(ReadError):
        if found := _IN_TURN.search(text):
            values, masses = _items(found["values"]), _items(found["masses"])
        elif found := _IN_PAIRS.search(text):
            values, masses = (_items(", ".join(some)) for some in zip(*re.findall(_PAIR, found["pairs"]), strict=True))
        if found and len(values) == len(masses):
            return law_of([parse_expression(found["name"])], [*zip(zip(values), masses, strict=True)])
    return None


def _items(text: str) -> list[Node]:
    """A bare comma separates, as in `$0,1$`."""
    listed = (re.sub(r"(?<!\{),", ", ", written.strip("$ .,")) for written in re.findall(_ITEM, text))
    return [item for written in listed for item in parse_expression(written).items()]


def in_cases(name: Node, cases: Node) -> FiniteLaw | None:
    r"""Of `X = \begin{cases} 1 & \text{with probability } 1/2 ...`."""
    atoms = []
    for row in cases.args if cases.kind == "cases" else ():
        words, *mass = row.args[-1].args or [row]
        if words.kind != "text" or not re.fullmatch(_CHANCE, words.text.strip()) or not mass:
            return None
        atoms.append((row.args[:1], mass[0] if len(mass) == 1 else Node("run", "", tuple(mass))))
    return law_of([name], atoms)


def at_points(names: Sequence[Node], equations: Sequence[Sequence[Node]]) -> FiniteLaw | None:
    """Of "a source $X$ with $p(1) = 1/2$, $p(2) = 1/2$", where one capital is among the `names`."""
    capitals = [*dict.fromkeys(name for name in names if name.kind == "symbol" and name.text.isupper())]
    calls = [(syntax.arguments(left), right) for left, right in equations if syntax.head(left).is_a("symbol", "p")]
    atoms = [(point, mass) for point, mass in calls if point and len(point) == len(capitals) == 1]
    return law_of(capitals, atoms)


def tables_in(blocks: Sequence[model.Block]) -> Iterator[Table]:
    for places, rows in _grids(blocks):
        grid = [[_tree(cell) for cell in row] for row in rows]
        joint, columns = _of_two_variables(grid), [*zip(*grid, strict=False)]
        if laws := [joint] if joint else _of_one_variable(grid) or _of_one_variable(columns):
            yield Table(laws, blocks[places[0]].position(), places)


def _grids(blocks: Sequence[model.Block]) -> Iterator[tuple[range, list[list[str]]]]:
    """The text of the cells of each table or array, without the empty ones."""
    rows, row, start, first = list[list[str]](), list[str](), 0, 0
    for at, block in enumerate([*blocks, None]):
        if isinstance(block, model.Formula) and not block.problem and (array := _ARRAY.fullmatch(block.text)):
            lines = ([*filter(str.strip, line.split("&"))] for line in _RULES.sub("", array[1]).split(r"\\"))
            yield range(at, at + 1), [*filter(None, lines)]
        if isinstance(block, model.Prose | model.Formula):
            continue
        is_last = isinstance(block, model.End) and block.kind == "table"
        ends = block.ends if isinstance(block, model.Break) else "row" if is_last else ""
        if ends in ("cell", "row") and start < at:
            first = first if rows or row else start
            row.append(" ".join(cell.text for cell in blocks[start:at]))
        if ends == "row" and row:
            rows, row = [*rows, row] if rows or len(row) > 1 else [], []
        if is_last or ends not in ("cell", "row"):
            yield from [(range(first, at if is_last else start), rows)] if rows else ()
            rows, row = [], []
        start = at + 1


def _tree(cell: str) -> Node:
    with suppress(ReadError):
        tree = parse_expression(cell)
        is_a_word = cell.strip().isalpha() and tree.kind != "symbol"
        return Node("text", cell.strip()) if is_a_word else tree
    return Node("dots")


def _of_one_variable(grid: Sequence[Sequence[Node]]) -> list[FiniteLaw]:
    """A row of values after `x`; then one of masses after `P(X = x)`, or some after `p(x)`, `q(x)`."""
    laws = []
    rows = [row for row in grid[1:] if len(row) == len(grid[0]) and are_masses(row[1:])]
    for label, *masses in rows:
        (letter, *values), (head, *bracket) = grid[0], label.args or (label,)
        if label.text.lower() in ("probability", "probabilities", "p") and len(rows) == 1:
            laws.append(law_of([_capital(letter)], [*zip(zip(values), masses, strict=True)]))
        if label.kind != "run" or len(bracket) != 1 or len(bracket[0].args) != 1:
            continue
        inside = bracket[0].args[0]
        name, value = _equation(inside) or (_capital(head.args[-1] if head.args else letter), inside)
        names = [name] * (is_a_probability(head) and len(rows) == 1) + [head] * (value is inside)
        for named in names if letter in (name, value, _capital(value)) else ():
            laws.append(law_of([named], [*zip(zip(values), masses, strict=True)]))
    return [*filter(None, laws)]


def _of_two_variables(grid: Sequence[Sequence[Node]]) -> FiniteLaw | None:
    r"""Labels such as `X = 0`, or bare values under the corner `X \backslash Y`. Margins are left out."""
    header, *body = grid or [()]
    names: tuple[Node | None, ...] = header[0].args if header and header[0].is_a("setop", "setminus") else (None, None)
    columns = [label for cell in header if (label := _label(cell, names[-1]))]
    rows = [(label, row[1:]) for row in body if (label := _label(row[0], names[0]))]
    variables = [{name for name, _ in labels} for labels in ([label for label, _ in rows], columns)]
    if len(names) != 2 or any(len(some) != 1 for some in variables) or any(len(m) < len(columns) for _, m in rows):
        return None
    atoms = [((x, y), mass) for (_, x), masses in rows for (_, y), mass in zip(columns, masses, strict=False)]
    return law_of([_capital(some.pop()) for some in variables], atoms)


def _label(cell: Node, name: Node | None) -> tuple[Node, Node] | None:
    is_bare = name is not None and (cell.kind == "symbol" or syntax.number(cell) is not None)
    return (name, cell) if name and is_bare else _equation(cell)


def _equation(tree: Node) -> tuple[Node, Node] | None:
    is_one = tree.kind == "chain" and len(tree.args) == 3 and tree.args[1].text == "="
    return (tree.args[0], tree.args[2]) if is_one else None


def _capital(name: Node) -> Node:
    return Node("symbol", name.text.upper()) if name.kind == "symbol" and len(name.text) == 1 else name


def is_a_probability(head: Node) -> bool:
    """`P`, `\\Pr`, `p` or `p_X`."""
    head = head.args[0] if head.kind == "sub" and head.args[1].text.isupper() else head
    return head.is_a("operator", "Pr") or head.is_a("symbol", "P", "p")
