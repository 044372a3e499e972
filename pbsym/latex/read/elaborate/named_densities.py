r"""`with_named_laws`: a step in which densities are those of named distributions, as one about these distributions.

After `q(z | x) = \mathcal{N}(z; \mu, \sigma^2)`, the `q` of a divergence, an entropy or a mean is that normal law,
and an integral that `q(z | x)` weighs is a mean under it.
"""

from collections.abc import Sequence
from typing import NamedTuple

from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.density_notation import (
    ENTROPIES,
    call_of,
    in_runs,
    is_law,
    is_whole_range,
    pairs_in,
    rebuilt,
    rewritten,
    variable_name,
)
from pbsym.latex.read.elaborate.elaborator import UNNAMED_SIZE
from pbsym.latex.read.elaborate.usage import arguments_of, scripts_of, symbols_in
from pbsym.latex.read.grammar import is_differential
from pbsym.latex.read.named_family import squashed
from pbsym.latex.read.scope import Scope
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, branch, factors_of, run_of, unscripted
from pbsym.terms import Var

_ON_THE_LINE = ("Normal", "MultivariateNormal", "Laplace", "Logistic")


class Named(NamedTuple):
    """A distribution such as `N(m, v)`, and the point at which its density is written, if any."""

    law: Node
    point: Node | None
    family: str


def named(tree: Node, scope: Scope) -> Named | None:
    """What `N(m, v)` or `N(x; m, v)` names."""
    head, *rest = factors_of(tree)
    if len(rest) != 1 or not rest[0].is_a("group", "()") or head.text in scope or not rest[0].args:
        return None
    word = squashed(head.text if head.kind == "text" else conventions.letter(head.text))
    family = next((family for family in scope.families.values() if word in family.aliases), None)
    items, marks = arguments_of(rest[0])
    is_density = marks[:1] in ("|", ";")
    if family is None or len(items) != len(family.parameters) + is_density or marks[is_density:].strip(","):
        return None
    given = items[is_density:]
    group = branch("group", "()", branch("list", ",", *given) if given[1:] else given[0])
    return Named(branch("run", "", head, group), items[0] if is_density else None, family.name)


def as_density(law: Node, point: Node) -> Node:
    """The tree of `N(x; m, v)`, from those of `N(m, v)` and `x`."""
    head, group = law.args
    return branch("run", "", head, branch("group", "()", branch("list", ";", point, group.args[0])))


def with_named_laws(sides: Sequence[Node], scope: Scope) -> list[Node] | None:
    """None if nothing changes, or if the step is about its densities alone and so holds for any."""
    defined = dict(_definitions(scope))
    pairs = [*pairs_in(sides)]
    if not defined and not any(named(branch("run", "", *pair), scope) for pair in pairs):
        return None

    shown = {node for side in sides for node in side.walk()}

    def law_of(node: Node) -> Named | None:
        found = defined.get(node) or named(node, scope)
        alike = [law for left, law in defined.items() if node in (left.args[0], unscripted(left.args[0]))]
        return found or (alike[0] if len(alike) == 1 else None)

    def in_place_of_laws(node: Node) -> Node:
        if node.is_a("list", "parallel") and all(laws := [*map(law_of, node.args)]):
            if len({found.point for found in laws if found} - {None}) <= 1:
                return rebuilt(node, [found.law for found in laws if found])
        if node.kind == "sub" and node.args[0].text == "E":
            is_drawn = node.args[1].kind == "chain" and node.args[1].args[1].text == "sim"
            if (found := law_of(node.args[1].args[2] if is_drawn else node.args[1])) and (
                is_drawn or found.point in shown
            ):
                return _mean(node.args[1].args[0] if is_drawn else found.point, found.law)
        return node

    def in_entropies(head: Node, group: Node) -> Sequence[Node] | None:
        found = law_of(group.args[0]) if head.is_a("symbol", "h", *ENTROPIES) and head.text not in scope else None
        return found and (Node("symbol", r"\mathrm{H}"), rebuilt(group, [found.law]))

    def as_mean(node: Node) -> Node:
        factors = [factor for factor in factors_of(node) if not factor.is_a("op", " ", "*")]
        at = next((at for at, factor in enumerate(factors) if unscripted(factor).is_a("operator", "int")), None)
        if node.kind != "run" or at is None or len(factors) < at + 6 or not is_differential(factors, len(factors) - 2):
            return node
        found, (lower, upper) = law_of(run_of(factors[at + 1 : at + 3])), scripts_of(factors[at])
        if found is None or found.point != factors[-1] or found.family not in _ON_THE_LINE:
            return node
        is_endless = upper is not None and upper.kind == "infinity" and lower is not None and spell(lower) == r"-\infty"
        if not (is_endless or upper is None and (lower is None or is_whole_range(spell(found.point), lower))):
            return node
        start = next(place for place, factor in enumerate(node.args) if factor is factors[at + 3])
        end = max(place for place, factor in enumerate(node.args) if factor is factors[-3]) + 1
        mean = _mean(found.point, found.law), branch("group", "[]", run_of(node.args[start:end]))
        return run_of([*factors[:at], *mean])

    changed = in_runs([rewritten(side, in_place_of_laws) for side in sides], in_entropies)
    means = [rewritten(side, as_mean) for side in changed]
    if not any(node.is_a("operator", "int") for side in means for node in side.walk()):
        changed = means
    densities = {left: as_density(found.law, found.point).args for left, found in defined.items() if found.point}
    changed = in_runs(changed, lambda *call: densities.get(run_of(call)))
    calls = [call for pair in pairs if (call := call_of(*pair)) and call.kind == "density"]
    own = {*symbols_in(*sides)} - {name for call in calls for name in call.written} - {"d", "E", "D", "H"}
    parameters = {name for found in defined.values() for name in symbols_in(found.law.args[1])}
    is_explicit = not calls or own & {*parameters, r"\pi"} or not all(map(_has_laws, sides))
    return changed if changed != [*sides] and is_explicit else None


def without_guessed_sizes(sides: Sequence[Node], scope: Scope) -> Scope:
    r"""The scope without each vector of no stated length whose entries the step shows, as `\mu_j` does."""
    members = {node.args[0].text for side in sides for node in side.walk() if node.kind == "sub"}
    known = ((name, meaning.term) for name in members for meaning in scope.meanings.get(name, ()))
    return scope.without(*(name for name, term in known if isinstance(term, Var) and UNNAMED_SIZE in term.type.parts))


def _has_laws(side: Node) -> bool:
    return any(map(is_law, side.walk()))


def _mean(point: Node | None, law: Node) -> Node:
    drawn = branch("chain", "", point, Node("sign", "sim"), law) if point else law
    return branch("sub", "", Node("operator", "E"), drawn)


def _definitions(scope: Scope) -> list[tuple[Node, Named]]:
    found = []
    for left, right in scope.of_densities:
        call = call_of(*left.args) if left.kind == "run" and len(left.args) == 2 else None
        if call and call.kind == "density" and len(call.of) == 1 and (law := named(right, scope)):
            point = arguments_of(left.args[1])[0][0]
            if law.point in (None, point) and variable_name(point):
                found.append((left, law._replace(point=point)))
    return found
