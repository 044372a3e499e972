r"""The index of a sum of densities: one over values, as in `\sum_i p(x_i)`, or one over items of data."""

from collections.abc import Sequence
from itertools import pairwise

from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.density_notation import (
    before_bar,
    bracket,
    calls_in,
    is_law,
    is_undefined,
    pairs_in,
    replaced,
    variable_name,
)
from pbsym.latex.read.elaborate.usage import arguments_of, scripts_of
from pbsym.latex.read.scope import Scope
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, branch, factors_of, run_of, unscripted

Trees = list[Node]
Factors = tuple[Node, ...]


def _index(operator: Node) -> Node | None:
    r"""The `i` of `\sum_i` or `\sum_{i=1}^n`."""
    lower = scripts_of(operator)[0]
    if lower is None or not unscripted(operator).is_a("operator", "sum"):
        return None
    index = lower.args[0] if lower.kind == "chain" and spell(lower).endswith("=1") else lower
    return index if index.is_a("symbol", *"ijkn") else None


def over_values(trees: Trees, scope: Scope) -> Trees | None:
    """The trees with variables for the indices or values that stand for them; None if there are none."""
    nodes = [node for tree in trees for node in tree.walk()]
    runs = [node.args for node in nodes if node.kind == "run"]
    sums = {factor: index for factors in runs for factor in factors if (index := _index(factor))}
    indices = {*sums.values()}
    meant = {**_given_values(trees, indices), **_listed_values(runs, indices), **_listed_masses(trees, indices)}
    if not meant or not indices <= meant.keys() or any(node.is_a("operator", "prod") for node in nodes):
        return None
    sizes: dict[Node, Node] = {}
    for operator, index in sums.items():
        meant[operator] = branch("sub", "", unscripted(operator), variable := meant[index])
        if (size := scripts_of(operator)[1]) is not None:
            if size.kind != "symbol" or sizes.setdefault(unscripted(variable), size) != size:
                return None
            letter = conventions.letter(spell(variable)).upper()
            meant[size] = branch("group", "abs", Node("symbol", rf"\mathcal{{{letter}}}"))
    for member in (node for node in nodes if node.kind == "sub" and node not in meant and node.args[1] in indices):
        family = spell(member.args[0])
        if not is_undefined(family, scope):
            return None
        meant[member] = branch("run", "", Node("symbol", rf"\mathrm{{{family}_*}}"), bracket([meant[member.args[1]]]))
    return [replaced(tree, meant) for tree in trees]


def _given_values(trees: Trees, indices: set[Node]) -> dict[Node, Node]:
    """The `z = k` of `p(z = k | x)` is a value of `z`. Two may be all that there are, so a second must be bound."""
    calls = [(head, group) for head, group in pairs_in(trees) if is_law(head) and unscripted(head).text.islower()]
    items = {item for _, group in calls for item in arguments_of(group)[0]}
    valued = [item for item in items if len(item.args) == 3 and item.args[1].is_a("sign", "=")]
    pairs = {item: item.args[::2] for item in valued if variable_name(item.args[0]) != spell(item.args[2])}
    free = [variable for variable, value in pairs.values() if value not in indices]
    named = [value for _, value in pairs.values() if value.kind != "number"]
    if any(len({*some}) < len(some) for some in (free, named)) or any(
        variable in items for variable, _ in pairs.values()
    ):
        return {}
    meant = {
        item: branch("sup", "", variable, Node("label", "=" + spell(value)))
        for item, (variable, value) in pairs.items()
    }
    return meant | {value: meant[item] for item, (_, value) in pairs.items() if value.kind == "symbol"}


def _listed_values(runs: Sequence[Factors], indices: set[Node]) -> dict[Node, Node]:
    r"""In `\sum_i p(x_i) a_i`, where a density of it weighs the terms, `x_i` runs over the values of `x`."""
    meant: dict[Node, Node] = {}
    for factors in runs:
        start = next((at for at, factor in enumerate(factors) if _index(factor)), len(factors))
        for head, group in pairwise(factors[start:]):
            if unscripted(head).kind == "operator" and not _index(head):
                break
            items = before_bar(group) if is_law(head) and group.is_a("group", "()") and group.args else ()
            for member in (item for item in items if item.kind == "sub" and item.args[1] in indices):
                meant |= dict.fromkeys((member, member.args[1]), member.args[0])
    shown = {item for head, group in pairs_in(map(run_of, runs)) if is_law(head) for item in arguments_of(group)[0]}
    is_one_each = len(meant) == 2 * len({*meant.values()}) and shown.isdisjoint(meant.values())
    return meant if is_one_each else {}


def _listed_masses(trees: Trees, indices: set[Node]) -> dict[Node, Node]:
    """Beside `H(X)` or `H(p)`, a summed `p_i` is `p(x)`."""
    nodes = (node for tree in trees for node in tree.walk())
    masses = [node for node in nodes if is_listed_mass(node) and node.args[1] in indices]
    calls = calls_in(trees)
    names = {name for call in calls for name in call.variables}
    letters = {call.letter if call.kind == "density" else "p" for call in calls}
    if len(names) != 1 or not all(mass.args[0].text in letters for mass in masses):
        return {}
    variable = Node("symbol", min(names))
    meant = {mass: branch("run", "", mass.args[0], bracket([variable])) for mass in masses}
    return meant | {mass.args[1]: variable for mass in masses}


def summands(sides: Trees) -> Trees | None:
    """The sides without the terms that they share, and without the one sum that stands before each other term."""
    addends = [side.args if side.kind == "sum" else (side,) for side in sides]
    kept = [[term for term in own if any(terms.count(term) != 1 for terms in addends)] for own in addends]
    found: set[Node] = set()

    def stripped(node: Node) -> Node:
        if node.kind == "minus":
            return branch("minus", "", stripped(node.args[0]))
        factors = factors_of(node)
        at = next((at for at, factor in enumerate(factors[:-1]) if _index(factor)), None)
        if at is None or not all(part.kind in ("number", "fraction") and not calls_in([part]) for part in factors[:at]):
            found.add(node)
            return node
        found.add(factors[at])
        return run_of([*factors[:at], *factors[at + 1 :]])

    bodies = [[*map(stripped, terms)] for terms in kept]
    if len(found) != 1 or not _index(found.pop()) or not all(bodies):
        return None
    return [branch("sum", "", *terms) if terms[1:] else terms[0] for terms in bodies]


def is_listed_mass(node: Node) -> bool:
    return (
        node.kind == "sub" and node.args[0].is_a("symbol", "p", "q") and node.args[1].is_a("symbol", "i", "j", "k", "x")
    )
