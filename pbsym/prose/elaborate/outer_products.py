"""Brackets around a transposed factor, which are no call."""

from dataclasses import replace
from itertools import pairwise
from operator import is_

from pbsym.latex.read import Node
from pbsym.latex.read.tree import remembered
from pbsym.prose import syntax
from pbsym.prose.goals import Assertion

_DATA = frozenset(["x", "y", "z", r"\alpha"])  # with an index, these are no functions


def with_outer_products(claim: Assertion) -> Assertion:
    r"""Without the brackets of `x^{(i)} (x^{(i)})^\top`, which only keep two superscripts apart."""
    context = tuple(
        entry
        if (trees := tuple(map(_unbracketed, entry.trees))) == entry.trees
        else replace(entry, trees=trees, origin=entry)
        for entry in claim.context
    )
    sides = tuple(side and _unbracketed(side) for side in claim.sides)
    return claim if (sides, context) == (claim.sides, claim.context) else replace(claim, sides=sides, context=context)


@remembered
def _unbracketed(tree: Node) -> Node:
    parts = [*map(_unbracketed, tree.args)]
    for at, (one, other) in enumerate(pairwise(parts) if tree.kind == "run" else (), 1):
        if other.kind == "sup" and other.args[0].is_a("group", "()") and len(inside := other.args[0].args) == 1:
            is_a_factor = syntax.letter(one) == syntax.letter(inside[0]) or (one.args and syntax.letter(one) in _DATA)
            if syntax.is_name(one) and syntax.is_name(inside[0]) and is_a_factor:
                parts[at] = replace(other, args=(inside[0], other.args[1]))
    return tree if all(map(is_, parts, tree.args)) else replace(tree, args=tuple(parts))
