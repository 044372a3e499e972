r"""Superscripts that are indices.

After a rule such as `x^{k+1} = x^k - g^k`, an `x^k` is read as `x^{(k)}` is. Data such as `x^{(i)}` are read as `x_i`
is, in a document that gives the letter no subscript.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pbsym.latex.read import Formula, Node, read_formula
from pbsym.latex.read.elaborate.usage import TRANSPOSES
from pbsym.prose import syntax
from pbsym.prose.indices import Index, index_of

_COUNTERS = frozenset("iknt")
_VECTORS = frozenset("dgmuvwxyz")  # with the counter of an iterate, these are seldom raised to a power
_FUNCTIONS = frozenset([*"fghFGM", r"\phi", r"\varphi", r"\psi"])  # of these, it may be a derivative
_FIRST_INDEX = Node("symbol", "i")
_MAY_ITERATE = re.compile(r"\^\s*\{\s*[iknt]\s*[+-]")  # so that most formulas need not be read ahead


@dataclass(frozen=True)
class Superscripts:
    """Those of one document: the letters that it iterates, each with its counter, and those that number its data."""

    iterated: frozenset[tuple[str, str]] = frozenset()
    numbered: frozenset[str] = frozenset()

    @classmethod
    def of(cls, sources: Sequence[str]) -> "Superscripts":
        formulas = map(read_formula, filter(_MAY_ITERATE.search, sources))
        steps = (step for formula in formulas for statement in formula.statements for step in statement.steps[:1])
        rules = ((step.left.tree, step.right.tree) for step in steps if step.sign.relation in ("=", ":="))
        iterated = frozenset(one for left, right in rules if left and right for one in _iterated(left, right))
        return cls(iterated, _numbered(sources) - {letter for letter, _ in iterated})

    def read(self, source: str) -> Formula:
        """The formula with these indices marked, but for an iterated letter that it seems to raise to powers."""
        formula = read_formula(source)
        if not (self.iterated or self.numbered):
            return formula
        sides = _sides(formula)
        meant = replace(self, iterated=frozenset(one for one in self.iterated if not _is_a_base(*one, sides)))
        return formula.with_trees(meant._marked)

    def as_written(self, tree: Node) -> Node:
        """The tree in the author's spelling again."""
        parts = tuple(map(self.as_written, tree.args))
        if tree.kind == "sub" and parts[0].is_a("symbol", *self.numbered):
            return replace(tree, kind="sup", args=(parts[0], _in_brackets(parts[1])))
        if (index := _counter(tree)) and self._is_an_iterate(bare := replace(tree, args=(parts[0], index))):
            return bare
        return replace(tree, args=parts)

    def _marked(self, tree: Node) -> Node:
        parts = tuple(map(self._marked, tree.args))
        if _counter(tree) and parts[0].is_a("symbol", *self.numbered):
            return replace(tree, kind="sub", args=(parts[0], parts[1].args[0]))
        return replace(tree, args=(parts[0], _in_brackets(parts[1])) if self._is_an_iterate(tree) else parts)

    def _is_an_iterate(self, node: Node) -> bool:
        return any(_counts(node, *one) for one in self.iterated)


def _sides(formula: Formula) -> list[Node]:
    return [side.tree for statement in formula.all_statements() for side in statement.sides if side.tree]


def _in_brackets(index: Node) -> Node:
    return replace(index, kind="group", text="()", args=(index,))


def _counter(node: Node) -> Node | None:
    """The `i` of `x^{(i)}`."""
    return (
        node.args[1].args[0] if node.kind == "sup" and node.args[1].is_a("group", "()") and node.args[1].args else None
    )


def _numbered(sources: Sequence[str]) -> frozenset[str]:
    """The letters that have the superscript `(i)`, and never a subscript."""
    if not any("(i)" in source for source in sources):
        return frozenset()
    sides = [side for source in sources if "_" in source or "(i)" in source for side in _sides(read_formula(source))]
    nodes = [node for side in sides for node in side.walk()]
    raised = {node.args[0].text for node in nodes if _counter(node) == _FIRST_INDEX and node.args[0].kind == "symbol"}
    lowered = {node.args[0].text for node in nodes if node.kind == "sub"}
    lowered |= {node.args[0].args[0].text for node in nodes if node.kind == "sub" and node.args[0].args}
    return frozenset(raised - lowered - _FUNCTIONS)


def _raised(node: Node) -> tuple[str, Index | None]:
    """The letter and the index of `x^k` or `x_i^k`."""
    base = node.args[0] if node.kind == "sup" else node
    base = base.args[0] if base.kind == "sub" else base
    return (base.text, index_of(node.args[1])) if node.kind == "sup" and base.kind == "symbol" else ("", None)


def _counts(node: Node, letter: str, counter: str) -> bool:
    base, index = _raised(node)
    return base == letter and index is not None and (index.letter == counter or index in (("", 0), ("", 1)))


def _iterated(left: Node, right: Node) -> Iterator[tuple[str, str]]:
    """The letter of the left side, if as powers the equation would be absurd; and the Latin ones that go with it."""
    letter, new = _raised(left)
    if new is None or new.letter not in _COUNTERS or not syntax.unknowns(left.args[0]):
        return
    raised = [(base, at) for base, at in map(_raised, right.walk()) if at and at.letter == new.letter]
    earlier = [at for base, at in raised if base == letter and at.offset < new.offset]
    is_whole = len(earlier) == sum(node.is_a("symbol", letter) for node in right.walk())
    is_an_argument = any(letter in syntax.symbols(*given) for _, given in syntax.calls(right))
    is_polynomial = len(earlier) > 1 and not is_an_argument and not any(base != letter for base, _ in raised)
    is_a_multiple = right.kind != "sum" and not is_an_argument and not _is_a_vector(letter)  # q^{k+1} = q^k (1 - p)
    if earlier and is_whole and not (is_polynomial or is_a_multiple) and syntax.unknowns(right) - syntax.unknowns(left):
        yield from ((base, new.letter) for base, _ in raised if base == letter or _is_a_vector(base))


def _is_a_vector(letter: str) -> bool:
    return letter.removeprefix(r"\mathbf{").removesuffix("}") in _VECTORS


def _is_a_base(letter: str, counter: str, sides: list[Node]) -> bool:
    """Whether it also stands alone or with another exponent, in a formula that shows no sign of vectors."""
    nodes = [node for side in sides for node in side.walk()]
    if any(
        node.is_a("group", "norm", "<>") or node.is_a("operator", "nabla") or node.text in TRANSPOSES for node in nodes
    ):
        return False
    named = (node for node in nodes if node.kind == "sup" and _raised(node)[0] == letter)
    members = sum(_counts(node, letter, counter) or syntax.is_name(node) for node in named)
    return members < sum(node.is_a("symbol", letter) for node in nodes)
