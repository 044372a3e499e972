r"""Steps that hold up to a constant: `a \propto b`, and `a = b + \mathrm{const}`.

The first side of the chain tells what varies: in `p(\theta | x)` it is θ. The claim is that the sides change by the
same factor, or by the same amount, between any two values of that.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.density_notation import LAWS, before_bar, pairs_in, variable_name
from pbsym.latex.read.elaborate.elaborator import Elaborator, SortMismatch, display
from pbsym.latex.read.elaborate.named_densities import as_density, named
from pbsym.latex.read.elaborate.usage import arguments_of, name_of
from pbsym.latex.read.scope import Scope
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, branch, factors_of, run_of, unscripted
from pbsym.terms import Num, Term, Var, fresh, ops, vocabulary

_CONSTANTS = ("const", "constant", "constants", "cst", "cte")


class UpToConstant(NamedTuple):
    """The sides without their constants, and the call, such as `p(z | x)`, that tells what varies."""

    left: Node
    right: Node
    subject: Node
    is_ratio: bool
    is_loose: bool  # the step may mean less, as a `∝` between logarithms does


def up_to_constant(left: Node, relation: str, right: Node, beside: Sequence[Node], scope: Scope) -> UpToConstant | None:
    """None if the step is exact, or if nothing tells what varies."""
    if relation not in ("=", "=c", "propto"):
        return None
    bare = [_without_constant(side, scope) for side in (left, right)] if relation != "propto" else [left, right]
    if relation == "=" and bare == [left, right]:
        return None
    if (first := next(filter(_subject, (*beside[:1], left)), None)) is None or (subject := _subject(first)) is None:
        return None
    is_loose = factors_of(first)[0] != subject.args[0] or any(side.kind in ("sum", "minus") for side in bare)
    left, right = (_as_density(side, subject, scope) for side in bare)
    return UpToConstant(left, right, subject, relation == "propto", relation == "propto" and is_loose)


def of_optimisers(left: Node, relation: str, right: Node) -> UpToConstant | None:
    r"""Two sides such as `\arg\max_q a` agree if their objectives, or their logarithms, differ by a constant."""
    (one, *first), (other, *second) = factors_of(left), factors_of(right)
    if relation != "=" or not first or not second or one.kind != "sub" or other.kind != "sub":
        return None
    if one.args[1] != other.args[1] or not {one.args[0].text, other.args[0].text} <= {"argmax", "argmin"}:
        return None
    return _of_objectives(one, other, run_of(first), run_of(second))


def _of_objectives(one: Node, other: Node, *objectives: Node) -> UpToConstant:
    left, right = (
        branch("run", "", Node("operator", "log"), branch("group", "()", side)) if _is_a_product(side) else side
        for side in objectives
    )
    script = one.args[1].args[0] if one.args[1].kind == "chain" else one.args[1]
    subject = branch("run", "", Node("symbol", "L"), branch("group", "()", factors_of(script)[0]))
    return UpToConstant(left, right if one == other else branch("minus", "", right), subject, False, True)


def _is_a_product(tree: Node) -> bool:
    """Whether it only multiplies and divides densities, so that its logarithm has the same optimisers."""
    operators = {node.text for node in tree.walk() if node.kind == "operator"}
    letters = {unscripted(head).text for head, _ in pairs_in([tree])}
    return (
        operators <= {"prod"}
        and letters <= {*LAWS}
        and not any(node.kind in ("sum", "minus") for node in factors_of(tree))
    )


def _as_density(side: Node, subject: Node, scope: Scope) -> Node:
    r"""The side, with the point put in if it is a distribution such as `\mathrm{Beta}(a, b)`."""
    found, (points, marks) = named(side, scope), arguments_of(subject.args[1])
    if found is None or found.point or marks.startswith(",") or points[0] in side.walk():
        return side
    return as_density(found.law, points[0])


def _without_constant(side: Node, scope: Scope) -> Node:
    last = side.args[-1] if side.kind == "sum" else side
    word = last.text.rstrip(". ") if last.kind == "text" else conventions.letter(last.text)
    if side.kind != "sum" or last.args or word.lower() not in _CONSTANTS or last.text in scope:
        return side
    return branch("sum", "", *side.args[:-1]) if len(side.args) > 2 else side.args[0]


def _subject(side: Node) -> Node | None:
    """The call, if the side is one or its logarithm."""
    factors = [part for part in factors_of(side.args[0] if side.kind == "minus" else side) if not part.is_a("op", " ")]
    factors = factors[unscripted(factors[0]).is_a("operator", "log", "ln") :]
    if len(factors) == 1 and factors[0].is_a("group", "()", "[]") and factors[0].args:
        return _subject(factors[0].args[0])
    is_named = len(factors) == 2 and (name_of(factors[0]) or factors[0].is_a("operator", "Pr"))
    return branch("run", "", *factors) if is_named and factors[1].is_a("group", "()") and factors[1].args else None


def varying(elab: Elaborator, subject: Node) -> list[Node]:
    """The arguments that vary. Those of a likelihood may be the parameters, and of these perhaps only some."""
    items = arguments_of(subject.args[1])[0]
    items = [item.args[0] if item.kind == "sup" and item.args[1].is_a("number", "2") else item for item in items]
    bar = len(before_bar(subject.args[1]))
    own, given = items[:bar], items[bar:]
    is_data = all(conventions.letter(spell(item)) in set("xyXYDkn") for item in own)
    parameters = [item for item in given if conventions.letter(spell(item)) not in set("xyXYDn")]
    ways = [f"the constant is free of {', '.join(map(display, some))}" for some in (own, parameters)]
    is_likelihood = is_data and parameters and elab.choose("what varies", *ways)
    chosen = parameters if is_likelihood else own
    elab.note("", ways[bool(is_likelihood)])
    is_density = conventions.letter(spell(subject.args[0])) in set("pqPQ")
    if (is_data and len(parameters) > 1) or (len(own) > 1 and not is_density):
        elab.mark_opaque("", "the constant is free of all the parameters")
    if not all(map(variable_name, chosen)):
        raise SortMismatch(f"{display(subject)} does not tell what varies", subject.start)
    return chosen


def twins_of(elab: Elaborator, subject: Node, sides: Sequence[Term]) -> dict[Var, Var]:
    """A second value for each symbol that varies."""
    twins, taken = dict[Var, Var](), [variable for side in sides for variable in side.variables]
    for node in varying(elab, subject):
        own = [v for v in dict.fromkeys(taken) if v.name in (spell(node), unscripted(node).text)]
        members = {part for side in sides for part in side.walk() if part.op is ops.call and part.args[0] in own}
        if len(own) > 1 or (own and own[0].name != spell(node) and len(members) > 1):
            raise SortMismatch(f"{display(node)} is not told apart from its family", node.start)
        twins |= {variable: fresh(variable.name, variable.type, taken) for variable in own}
    return twins


def changes(elab: Elaborator, step: UpToConstant, sides: Sequence[Term], twins: Mapping[Var, Var]) -> list[Term]:
    """By what factor or amount each side changes from the second values to the first."""
    if not all(twins.keys() & {*side.variables} for side in sides):
        raise SortMismatch(f"a side lacks what varies in {display(step.subject)}", step.left.start)
    free = {variable for side in sides for variable in side.variables}
    for part in (part for side in sides for part in side.walk() if part.op in (ops.ite, vocabulary.indicator)):
        condition = part.args[0]
        if twins.keys() & {*condition.variables}:
            if part.op is ops.ite and part.args[2] is Num(0) and {*condition.variables} <= free:  # a support
                elab.facts.update(dict.fromkeys((condition, condition.subs(twins))))
            else:
                elab.mark_opaque("", "the sides are compared in all their cases")
    if step.is_loose:
        elab.mark_opaque("", "the sides differ by a constant factor or by a constant term, and in no other way")
    is_ratio = step.is_ratio and not (step.is_loose and not elab.choose("∝", "∝ drops a term", "∝ drops a factor"))
    return [(ops.div if is_ratio else ops.sub)(side, side.subs(twins)) for side in sides]
