"""An index of a sequence as a letter and an offset."""

from typing import NamedTuple

from pbsym.latex.read import Node, parse_expression
from pbsym.prose import syntax


class Index(NamedTuple):
    """`t + 2`; or, without a letter, the numeral 2."""

    letter: str
    offset: int

    def tree(self) -> Node:
        written = f"{self.letter}{self.offset:+}".removesuffix("+0") if self.letter else str(self.offset)
        return parse_expression(written)


def index_of(node: Node) -> Index | None:
    if node.kind == "number":
        return Index("", int(node.text)) if node.text.isdigit() and len(node.text) < 5 else None
    if node.kind == "symbol":
        return Index(node.text, 0)
    if node.kind == "sum" and len(node.args) == 2 and node.args[0].kind == "symbol":
        offset = syntax.number(node.args[1])
        return Index(node.args[0].text, int(offset)) if offset and offset in range(-9, 10) else None
    return None
