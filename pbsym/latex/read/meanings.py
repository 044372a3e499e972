"""From trees to terms: the entry points."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from pbsym.latex.read.elaborate import minimisers, proportionality
from pbsym.latex.read.elaborate.arithmetic import number
from pbsym.latex.read.elaborate.declarations import read_declaration
from pbsym.latex.read.elaborate.definitions import read_definition
from pbsym.latex.read.elaborate.density_spellings import Respelled, respelled
from pbsym.latex.read.elaborate.elaborator import Elaborator
from pbsym.latex.read.elaborate.enumeration import build_reading, enumerate_readings
from pbsym.latex.read.elaborate.joint_laws import JointLaws
from pbsym.latex.read.elaborate.marginals import Model
from pbsym.latex.read.elaborate.named_densities import with_named_laws, without_guessed_sizes
from pbsym.latex.read.elaborate.propositions import read_relation
from pbsym.latex.read.elaborate.sets import condition
from pbsym.latex.read.elaborate.unknowns import SharedPieces, is_asymptotic
from pbsym.latex.read.elaborate.usage import name_of
from pbsym.latex.read.layout import parse_expression
from pbsym.latex.read.reading import Reading
from pbsym.latex.read.scope import Scope
from pbsym.latex.read.tree import Node, ReadError, commands_in, unknown_command
from pbsym.terms import PROP, Term, Var, ops

_COMPARISONS = ("=", "<", "<=", ">", ">=")


def readings(left: Node, relation: str, right: Node, scope: Scope, beside: Sequence[Node] = ()) -> list[Reading]:
    """Every plausible reading of a step, the likeliest first. `beside` are trees that only help to tell sorts.

    Raises `ReadError` if there is none.
    """
    ranked, optimum = list[Reading](), minimisers.with_its_whole_objective(left)
    if relation == "=" and minimisers.are_over_one_range(left, right) and not commands_in(left, right):
        with suppress(ReadError):
            ranked = enumerate_readings([left, right], scope, partial(_ranked, left, right))
    elif relation == "=" and minimisers.is_optimum(optimum) and _is_explicit(right) and not commands_in(left):
        with suppress(ReadError):
            return enumerate_readings([optimum, right], scope, partial(_solved, optimum, right))
    try:
        return [*ranked, *_as_written(left, relation, right, scope, beside)]
    except ReadError:
        if ranked:
            return ranked
        raise


def _ranked(left: Node, right: Node, elab: Elaborator) -> Reading:
    return replace(build_reading(elab, *minimisers.same_solutions(elab, left, right)), may_be_assumed=False)


def _is_explicit(solution: Node) -> bool:
    """Whether it is an exact formula for one solution."""
    is_implicit = any(node.is_a("operator", "argmin", "argmax") for node in solution.walk())
    is_rounded = any(node.kind == "number" and "." in node.text for node in solution.walk())
    return not (is_implicit or is_rounded or solution.is_a("group", "{}") or name_of(solution) or commands_in(solution))


def _solved(left: Node, right: Node, elab: Elaborator) -> Reading:
    return replace(build_reading(elab, *minimisers.attains(elab, left, right)), may_be_assumed=False)


def _as_written(left: Node, relation: str, right: Node, scope: Scope, beside: Sequence[Node]) -> list[Reading]:
    if relation in _COMPARISONS and (explicit := with_named_laws((left, right), scope)):
        with suppress(ReadError):
            return enumerate_readings(
                explicit,
                without_guessed_sizes(explicit, scope),
                lambda elab: _plain(elab, explicit[0], relation, explicit[1]),
            )
    loose = proportionality.up_to_constant(left, relation, right, beside, scope)

    def read(elab: Elaborator) -> Reading:
        if relation in ("in", "sim", ":"):
            return read_declaration(elab, left, relation, right)
        if loose:
            sides = [number(elab, side) for side in (loose.left, loose.right)]
            return _up_to_constant(elab, loose, sides, proportionality.twins_of(elab, loose.subject, sides))
        return _plain(elab, left, relation, right)

    def read_with_unknowns(elab: Elaborator) -> Reading:
        elab.unknowns = pieces = SharedPieces(elab, left, right)
        reading = read(elab)
        pieces.check(reading.claim)
        return replace(reading, may_be_assumed=not any(map(is_asymptotic, elab.meta.unread)))

    if scope.has_joint_laws and (loose or relation in _COMPARISONS):
        with suppress(ReadError):
            return joint_readings(left, relation, right, scope, beside)
    try:
        for command in commands_in(left, right):
            raise unknown_command(command)
        return enumerate_readings([left, right, *beside], scope, read)
    except ReadError:
        if relation in _COMPARISONS:
            with suppress(ReadError):
                return enumerate_readings([left, right, *beside], scope, read_with_unknowns)
        raise


def joint_readings(
    left: Node, relation: str, right: Node, scope: Scope, beside: Sequence[Node] = (), model: Model = "any"
) -> list[Reading]:
    """The readings of a step in the notation of densities; see `JointLaws`. Raises `ReadError` if there is none."""
    loose = proportionality.up_to_constant(left, relation, right, beside, scope)
    loose = loose or proportionality.of_optimisers(left, relation, right)
    if (step := respelled(loose[:3] if loose else (left, right), beside, scope)) is None:
        raise ReadError("the step is not in the notation of densities", left.start)

    def read(step: Respelled, elab: Elaborator) -> Reading:
        elab.guesses.update({guess: guess for guess in step.notes})
        laws = JointLaws(elab, step.sides[:2], model, step.extent)
        elab.notation = laws.unit
        if loose:
            sides = [number(elab, side) for side in step.sides[:2]]
            twins = laws.twins(proportionality.varying(elab, step.sides[2]), sides)
            reading = _up_to_constant(elab, loose, sides, twins)
        else:
            reading = _plain(elab, step.sides[0], relation, step.sides[1])
        for_proofs = laws.marginals.finish(reading.claim)
        whole = build_reading(elab, reading.left, reading.right, reading.claim)
        is_instance, is_whole = step.extent == "instance", step.extent == "whole" and reading.may_be_assumed
        return replace(
            whole, for_proofs=for_proofs, twins=reading.twins, is_instance=is_instance, may_be_assumed=is_whole
        )

    steps = filter(None, (step, step.otherwise))
    return [
        found for one in steps for found in enumerate_readings([*one.sides, *one.beside], scope, partial(read, one))
    ]


def _plain(elab: Elaborator, left: Node, relation: str, right: Node) -> Reading:
    return build_reading(elab, *read_relation(elab, left, relation, right))


def _up_to_constant(
    elab: Elaborator, step: proportionality.UpToConstant, sides: Sequence[Term], twins: dict[Var, Var]
) -> Reading:
    one, other = proportionality.changes(elab, step, sides, twins)
    reading = build_reading(elab, one, other, one.eq(other))
    is_sure = not step.is_loose and elab.forks.get(proportionality.WHAT_VARIES, 1) == 1
    return replace(reading, twins=tuple(twins.items()), may_be_assumed=is_sure)


def definitions(left: Node, right: Node, scope: Scope, inline: bool = True, is_array: bool = False) -> list[Reading]:
    """Readings whose `scope` defines the left side by the right. Unless `inline`, uses of it stay abbreviated.

    With `is_array`, undeclared letters are guessed so that the right side is a vector or a matrix.
    """
    return enumerate_readings([right], scope, lambda elab: read_definition(elab, left, right, inline, is_array))


def expression_readings(tree: Node, scope: Scope) -> list[Reading]:
    """The readings of one expression or condition, which is both `left` and `right`, and `claim` if it can be."""

    def read(elab: Elaborator) -> Reading:
        states = tree.is_a("list", ",") and any(item.kind == "chain" for item in tree.args)
        term = condition(elab, tree) if states else elab.term(tree)
        return build_reading(elab, term, term, term if term.type is PROP else ops.TRUE)

    return enumerate_readings([tree], scope, read)


def read_term(text: str, scope: Scope | None = None) -> Term:
    r"""The likeliest reading of one expression.

    >>> read_term(r"\log 2n/\delta")
    log(2·n/δ)
    """
    return expression_readings(parse_expression(text), scope or Scope())[0].left


def symbol_name(text: str) -> str:
    r"""The name under which a scope knows this symbol: `\hat R_S` gives `\hat{R}_S`."""
    name = name_of(parse_expression(text))
    if name is None:
        raise ReadError(f"{text} is no symbol", 0)
    return name
