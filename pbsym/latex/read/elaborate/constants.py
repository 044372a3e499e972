"""Where the notation itself tells the constants e and π from variables with the same letters."""

from collections.abc import Iterator, Sequence

from pbsym.latex.read.elaborate.naming_conventions import COUNTS, INDICES
from pbsym.latex.read.elaborate.usage import (
    AVERAGES,
    TRANSPOSES,
    averaged,
    is_transposed_beside_itself,
    symbols_in,
    unbracketed,
)
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, factors_of, remembered

LETTERS = frozenset({"e", r"\pi"})


def used_as_variables(*trees: Node) -> frozenset[str]:
    """Those of the letters that stand, without a script, where a constant would make no sense."""
    return frozenset(letter for tree in trees for letter in _used_as_variables(tree))


@remembered
def _used_as_variables(tree: Node) -> frozenset[str]:
    if LETTERS.isdisjoint(symbols_in(tree)):
        return frozenset()
    operands = (operand for node in tree.walk() for operand in _never_constant(node, node is tree))
    return frozenset(operand.text for operand in operands if operand.is_a("symbol", *LETTERS))


def _never_constant(node: Node, is_a_side: bool) -> Iterator[Node]:
    """What is averaged, normed or transposed, and the `p` of `1 - p`."""
    if node.kind == "run":
        yield from averaged(node)
        yield from (one.args[0] for one in node.args if is_transposed_beside_itself(one, node))
    elif node.is_a("group", "norm"):
        yield from node.args
    elif node.kind == "sup" and spell(node.args[1]) in TRANSPOSES:
        yield unbracketed(node.args[0])
    elif node.kind == "sum" and not is_a_side and spell(node) == r"1-\pi":
        yield node.args[1].args[0]


def may_be_constant(letter: str, trees: Sequence[Node]) -> bool:
    """Whether the step has a limit, a logarithm, an angle or the like, and nothing that shows a variable."""
    nodes = (node for tree in trees for node in tree.walk())
    return letter not in used_as_variables(*trees) and any(map(_is_transcendental, nodes))


def _is_transcendental(node: Node) -> bool:
    if node.kind == "sup":
        return node.args[1].kind != "number" and spell(node.args[1]) not in (*TRANSPOSES, "T", "-1")
    return node.kind in ("infinity", "factorial") or node.kind == "operator" and node.text not in (*AVERAGES, "sum")


def standing_for_constants(trees: Sequence[Node]) -> set[int]:
    """The offsets at which the letters keep their usual meanings even so: an exponential, and the 2π beside one."""
    nodes = [node for tree in trees for node in tree.walk()]
    powers = (node.args for node in nodes if node.kind == "sup" and node.args[0].is_a("symbol", "e"))
    found = {base.start for base, power in powers if _is_a_real_exponent(power)}
    if found or any(node.is_a("operator", "exp", "log", "ln") for node in nodes):
        enclosed = (node.args[0] for node in nodes if node.args and (node.kind == "root" or node.is_a("group", "()")))
        for inside in (*enclosed, *(node.args[1] for node in nodes if node.kind == "fraction")):
            factors = factors_of(inside)
            if [*map(spell, factors[:2])] == ["2", r"\pi"] and [*symbols_in(inside)].count(r"\pi") == 1:
                found.add(factors[1].start)
    return found


def _is_a_real_exponent(power: Node) -> bool:
    """Whether it is an `x` or a formula in real letters, which a variable is seldom raised to."""
    letters = {*symbols_in(power)} - INDICES - COUNTS
    return power.is_a("symbol", "x") or bool(letters) and power.kind in ("minus", "sum", "run", "fraction")
