r"""Relations that may introduce their subjects: `x \in \mathbb{R}^d`, `X \sim N(0, 1)`, `f: A \to B`."""

from dataclasses import replace

from pbsym.latex.read.elaborate.elaborator import Elaborator, display
from pbsym.latex.read.elaborate.enumeration import build_reading
from pbsym.latex.read.elaborate.minimisers import is_optimal, is_optimum
from pbsym.latex.read.elaborate.propositions import read_relation
from pbsym.latex.read.elaborate.sets import member, sort_of
from pbsym.latex.read.elaborate.usage import name_of, stem_and_scripts
from pbsym.latex.read.reading import Reading
from pbsym.latex.read.scope import Meaning
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, ReadError, factors_of, run_of
from pbsym.terms import INT, REAL, Fn, Number, Term, Type, Var, all_of, between, for_all, if_then, ops


def read_declaration(elab: Elaborator, left: Node, relation: str, right: Node) -> Reading:
    if relation == ":":
        return _function(elab, left, right)
    if relation == "in" and name_of(left) and is_optimum(right):
        value, claim = is_optimal(elab, left, right)
        return build_reading(elab, value, value, claim, declaring=[spell(left)])
    is_new = all(name_of(item) and not elab.meanings(spell(item)) for item in left.items())
    if relation == "in" and _is_finite(elab, right) and is_new:
        return _elements(elab, left.items(), elab.meanings(spell(right))[0])
    heads = [factors_of(item)[0] for item in left.items() if len(factors_of(item)) <= 2]
    names = [name for head in heads if name_of(head) for name in (spell(head), stem_and_scripts(head)[0])]
    reading = build_reading(elab, *read_relation(elab, left, relation, right), declaring=names)
    if relation != "sim" or spell(left) not in reading.scope:
        return reading
    subject = replace(reading.scope.meanings[spell(left)][0], law=reading.right)
    return replace(reading, scope=reading.scope.overload(spell(left), subject))


def _elements(elab: Elaborator, subjects: tuple[Node, ...], members: Meaning) -> Reading:
    places = [Var(spell(subject), INT) for subject in subjects]
    claim = all_of(*(between(1, place, members.extent) for place in places))
    reading = build_reading(elab, members.term(places[0]), members.term(places[0]), claim)
    scope = reading.scope
    for place in places:
        scope = scope.let(place.name, Meaning(members.term(place), role="element", extent=place))
    return replace(reading, scope=scope)


def _is_finite(elab: Elaborator, node: Node) -> bool:
    return any(meaning.role == "finite set" for meaning in elab.meanings(spell(node))[:1])


def _space(elab: Elaborator, node: Node) -> Type:
    kind = sort_of(elab, node) or REAL
    return REAL if isinstance(kind, Number) else kind


def _function(elab: Elaborator, left: Node, right: Node) -> Reading:
    r"""The reading of `f: A \times B \to C`. Its claim is that the values lie in C."""
    if (
        right.kind != "chain"
        or len(right.args) != 3
        or right.args[1].text != "to"
        or not all(map(name_of, left.items()))
    ):
        raise ReadError(f"{display(left)} is not declared as a function from one set to another", left.start)
    sets: list[list[Node]] = [[]]
    for factor in factors_of(right.args[0]):
        sets = [*sets, []] if factor.is_a("op", "times") else [*sets[:-1], [*sets[-1], factor]]
    domains, image = [run_of(factors) for factors in sets], right.args[2]
    points = [Var(f"x_{at}" if at else "x", _space(elab, domain)) for at, domain in enumerate(domains)]
    pairs = zip(points, domains, strict=True)  # off a finite domain, the values may as well lie in the same set
    inside = [member(elab, var, at) for var, at in pairs if sort_of(elab, at) and not _is_finite(elab, at)]
    inside = [claim for claim in inside if claim is not ops.TRUE]
    functions = [Var(spell(name), Fn(*(var.type for var in points), _space(elab, image))) for name in left.items()]
    ranges = [member(elab, function(*points), image) for function in functions if sort_of(elab, image)]
    claim: Term = all_of(*(for_all(*points, if_then(*inside, claim)) for claim in ranges if claim is not ops.TRUE))
    reading = build_reading(elab, functions[0], functions[0], claim)
    scope = reading.scope
    for function in functions:
        scope = scope.let(function.name, function)
    return replace(reading, scope=scope)
