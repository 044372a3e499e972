"""Where the notation itself tells the constants e and π from variables with the same letters."""

from collections.abc import Iterator, Sequence

from pbsym.latex.read.elaborate.usage import AVERAGES, TRANSPOSES, averaged, symbols_in, unbracketed
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, factors_of, remembered

LETTERS = frozenset({"e", r"\pi"})
_WHOLE_POWERS = frozenset("ijkmnNT")


def used_as_variables(*trees: Node) -> frozenset[str]:
    """Those of the letters that stand, without a script, where a constant would make no sense."""
    found = {letter for tree in trees for letter in _used_as_variables(tree)}
    nodes = [node for tree in trees for node in tree.walk()]
    raised = [spell(node.args[1]) for node in nodes if node.kind == "sup" and node.args[0].is_a("symbol", "e")]
    if "T" in raised and sum(node.is_a("symbol", "e") for node in nodes) > len(raised):  # eᵀAe
        found.add("e")
    return frozenset(found)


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
    r"""The offsets at which the letters keep their usual meanings even so: `\sqrt{2\pi}`, `e^{-x}`."""
    found = set()
    for node in (node for tree in trees for node in tree.walk()):
        if node.kind == "sup" and node.args[0].is_a("symbol", "e"):
            power = node.args[1]
            if {*symbols_in(power)} - _WHOLE_POWERS and spell(power) not in TRANSPOSES and power.kind != "group":
                found.add(node.args[0].start)
        elif node.args and (node.kind in ("root", "fraction") or node.is_a("group", "()")):
            inside = node.args[-1] if node.kind == "fraction" else node.args[0]
            factors, is_once = factors_of(inside), [*symbols_in(inside)].count(r"\pi") == 1
            if is_once and (spell(factors[0]) == "2" or node.kind == "root" and len(factors) == 1):
                found.update(factor.start for factor in factors[:2] if factor.is_a("symbol", r"\pi"))
    return found
