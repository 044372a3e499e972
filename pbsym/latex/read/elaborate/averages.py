"""`average`: expectation, variance, covariance and probability."""

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.arithmetic import is_matrix, is_vector, value
from pbsym.latex.read.elaborate.distributions import is_measure, measure
from pbsym.latex.read.elaborate.draws import Draw, draws_under, is_given_a_draw, over_everything
from pbsym.latex.read.elaborate.elaborator import Elaborator, SortMismatch, abstract, display, point
from pbsym.latex.read.elaborate.histories import conditional_law, is_a_history, looks_fixed
from pbsym.latex.read.elaborate.randomness import Bodies, follow_the_sample
from pbsym.latex.read.elaborate.ranges import regroup_items
from pbsym.latex.read.elaborate.sets import condition
from pbsym.latex.read.elaborate.usage import builder_subject, defining_event, name_of, symbols_in
from pbsym.latex.read.scope import CHANCE, OMEGA, OUTCOME
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, ReadError, branch, unscripted
from pbsym.terms import (
    INT,
    NAT,
    REAL,
    Function,
    MatrixType,
    Number,
    Seq,
    Term,
    Type,
    Var,
    ops,
    vocabulary,
)  # fmt: skip


def average(elab: Elaborator, name: str, script: Node | None, operand: Node, whole: Node) -> Term:
    """The term for `E`, `Pr`, `Var`, `Cov`, `sd` or `Corr` of the operand."""
    if name == "Pr" and (subject := builder_subject(operand)) is not None:
        is_new = not subject.is_a("symbol", OUTCOME.name) and not elab.meanings(spell(subject))
        script, operand = script or (subject if is_new else None), defining_event(operand)
    if operand.is_a("list", "parallel"):  # Markdown's way to write one bar
        operand = replace(operand, text="mid")
    if name == "sd":
        return ops.sqrt(average(elab, "Var", script, operand, whole))
    if name == "Corr" and len(operand.items()) == 2:
        one, other = (average(elab, "sd", script, item, whole) for item in operand.items())
        return average(elab, "Cov", script, operand, whole) / (one * other)
    if name == "Corr":
        return elab.opaque(whole, "this correlation")
    if name == "E" and operand.is_a("list", ";") and len(operand.args) == 2 and operand.args[1].kind == "chain":
        restriction = Node("operator", "indicator"), branch("group", "{}", operand.args[1])
        operand = branch("run", "", branch("group", "()", operand.args[0]), *restriction)
    if operand.is_a("list", ";") and script is None and _are_parameters(operand.args[1:]):
        script, operand = branch("group", "[]", branch("list", ",", *operand.args[1:])), operand.args[0]
    has_a_bar = script is not None and any(node.is_a("list", "mid") for node in script.walk())
    has_a_bar = has_a_bar and not (script and (is_given_a_draw(elab, script) or _is_from_a_kernel(script)))
    if operand.is_a("list", "mid", ";") or has_a_bar:
        return _conditional(elab, name, script, operand, whole)
    items = operand.items() if name == "Cov" else (operand,)
    if len(items) > 2:
        raise ReadError("a covariance takes two arguments", operand.start)
    if operand.kind == "mapsto" and script is not None and name_of(operand.args[0]):
        sign = Node("sign", "sim")
        script, items = Node("chain", "", (operand.args[0], sign, script), script.start, script.end), operand.args[1:]

    def read() -> Bodies:
        elab.averaging += 1
        try:
            return [(condition if name == "Pr" else value)(elab, item) for item in items]
        finally:
            elab.averaging -= 1

    draws, bodies = draws_under(elab, script, operand, read) if script else over_everything(elab, operand, read())
    for draw in (draw for draw in draws if isinstance(draw.var.type, Seq) and draw.var in elab.scope.draws):
        follow_the_sample(elab, bodies, draw.var)
    return _combined(elab, name, draws, bodies, whole)


def _is_from_a_kernel(script: Node) -> bool:
    r"""Whether it is the `a \sim \pi(\cdot \mid s)` of a draw from a law that varies with what is given."""
    return script.kind == "chain" and script.args[1:2] == (Node("sign", "sim"),) and bool(name_of(script.args[0]))


def _are_parameters(items: tuple[Node, ...]) -> bool:
    r"""Whether what follows the semicolon picks the distribution, as in `E[X; \theta]`, and is no event."""
    parts = [unscripted(part) for item in items for part in item.items()]
    return all(part.kind == "symbol" and not conventions.is_capital(part.text) for part in parts)


def _combined(elab: Elaborator, name: str, draws: list[Draw], bodies: Bodies, whole: Node) -> Term:
    def mean(body: Term) -> Term:
        for draw in reversed(draws):
            body = draw.mean(body)
        return body

    if name == "E":
        return mean(bodies[0])
    one, other = bodies[0], bodies[-1]
    if len(draws) == 1 and draws[0].size is None and not (is_matrix(one) or is_matrix(other)):
        functions = [abstract(draws[0].var, body) for body in bodies]
        definition = vocabulary.probability if name == "Pr" else vocabulary.variance
        return (vocabulary.covariance if len(bodies) == 2 else definition)(draws[0].distribution, *functions)
    if name == "Pr":
        return mean(vocabulary.indicator(one))
    if is_vector(one) and is_vector(other):
        return mean((one - mean(one)) @ ops.transpose(other - mean(other)))
    if is_matrix(one) or is_matrix(other):
        raise SortMismatch(f"{display(whole)} needs numbers or vectors", whole.start)
    return mean((one - mean(one)) * (other - mean(other)))


def _conditional(elab: Elaborator, name: str, script: Node | None, operand: Node, whole: Node) -> Term:
    """A conditional average: a quotient given an event, a variable given a variable, and otherwise an unknown."""
    given = operand.args[-1] if operand.is_a("list", "mid") and len(operand.args) == 2 and script is None else None
    is_event = given is not None and all(
        item.kind == "chain" and item.args[1].text != "=" for item in regroup_items(given.items())
    )
    if given is not None and name in ("E", "Pr") and (is_event or _are_events(elab, name, operand)):
        with suppress(SortMismatch):
            event, body = condition(elab, given), (condition if name == "Pr" else value)(elab, operand.args[0])
            draws, _ = over_everything(elab, operand, [event, body])
            part = body & event if name == "Pr" else body * vocabulary.indicator(event)
            return _combined(elab, name, draws, [part], whole) / _combined(elab, "Pr", draws, [event], whole)
    with suppress(ReadError):
        if name == "Var" and given is not None:
            square = branch("sup", "", branch("group", "()", operand.args[0]), Node("number", "2"))
            moments = [
                _given_a_variable(elab, "E", None, one) for one in (replace(operand, args=(square, given)), operand)
            ]
            if moments[0] is not None and moments[1] is not None:
                return moments[0] - moments[1] ** 2
        if name in ("E", "Pr") and (found := _given_a_variable(elab, name, script, operand)) is not None:
            return found
    with suppress(ReadError):
        if (found := _under_a_kernel(elab, name, script, operand)) is not None:
            return found
    kind: Type = REAL
    if name == "E" and operand.kind == "list":
        with suppress(ReadError):
            sort = value(elab, operand.args[0]).type
            kind = sort if isinstance(sort, MatrixType) else REAL
    return elab.opaque(whole, "a conditional probability" if name == "Pr" else "a conditional mean", kind, OUTCOME)


def _under_a_kernel(elab: Elaborator, name: str, script: Node | None, operand: Node) -> Term | None:
    r"""An average under the conditional law: given a history, or what another average of the step is given too.

    A subscript may name the law, as in `E_\pi`, but not what is averaged over.
    """
    if not (operand.is_a("list", "mid") and len(operand.args) == 2):
        return None
    if script is not None and (not name_of(script) or {*symbols_in(script)} & {*symbols_in(operand)}):
        return None
    body, given = operand.args
    nodes = (node for tree in elab.usage.trees[:2] for node in tree.walk() if node.is_a("list", "mid"))
    is_shared = len({node.args[0] for node in nodes if node.args[1:] == (given,)}) > 1
    is_of_variables = not any(node.kind == "sign" for node in given.walk())
    is_a_density = name == "Pr" and (body.kind != "chain" or not is_a_history(given))
    if not (is_shared and not elab.averaging) and (is_a_density or not is_of_variables):
        return None
    bodies = [_random_body(elab, name, item) for item in (body.items() if name == "Cov" else (body,))]
    if len(found := [term for term in bodies if term is not None]) < len(bodies) or len(bodies) > 2:
        return None
    return _combined(elab, name, [Draw(OUTCOME, conditional_law(elab, script, given))], found, operand)


def _random_body(elab: Elaborator, name: str, body: Node) -> Term | None:
    """What stands before the bar, with all in it random that may be."""
    elab.averaging += 1
    try:
        term = (condition if name == "Pr" else value)(elab, body)
    except ReadError:
        return None
    finally:
        elab.averaging -= 1
    uses = (use for use in elab.guessed_in(term) if not use.arguments or conventions.is_an_estimate(use.name))
    elab.depend([use for use in uses if not _is_fixed(elab, use.name, bool(use.indices))], OUTCOME)
    others = (var for var in term.variables if var is not OUTCOME and not _takes_an_outcome(var.type))
    values = [var for var in others if var.type not in (NAT, INT) and var.name not in elab.local and _is_a_value(var)]
    is_random = all(_is_fixed(elab, var.name, isinstance(var.type, Function)) for var in values)
    return term if is_random and OUTCOME in term.variables else None  # else a proof would take them out of the mean


def _is_fixed(elab: Elaborator, name: str, is_a_family: bool) -> bool:
    """As without a condition, a usual constant is one if it is declared, or also stands outside the means."""
    is_apart = name in elab.usage.outside or name in elab.scope
    return looks_fixed(name) or (is_apart and name in conventions.CONSTANTS | {*"LGBT"} and not is_a_family)


def _is_a_value(var: Var) -> bool:
    """Whether it is a number, a matrix or a family of them, and no function or measure."""
    kind = var.type
    while isinstance(kind, Function) and kind.domain is INT:
        kind = kind.range
    return isinstance(kind, Number | MatrixType)


def _takes_an_outcome(kind: Type) -> bool:
    return isinstance(kind, Function) and (kind.domain is OMEGA or _takes_an_outcome(kind.range))


def _given_a_variable(elab: Elaborator, name: str, script: Node | None, operand: Node) -> Term | None:
    r"""The term for `E[X \mid Y]`, if both are random. Unless both were declared so, no counterexample counts."""
    if not (operand.is_a("list", "mid") and len(operand.args) == 2 and name_of(operand.args[1])):
        return None
    if conventions.names_a_space(spell(operand.args[1])):  # a σ-algebra
        return None
    if script is not None and not (name_of(script) and is_measure(elab, script, frozenset())):
        return None
    law = CHANCE if script is None else measure(elab, script)
    body = vocabulary.indicator(condition(elab, operand.args[0])) if name == "Pr" else value(elab, operand.args[0])
    given, outcome = value(elab, operand.args[1]), point(law.type.parts[0])
    is_random = all(outcome in part.variables and isinstance(part.type, Number) for part in (body, given))
    if not is_random or any(
        var in elab.scope.draws and var is not outcome for var in (*body.variables, *given.variables)
    ):
        return None
    if elab.guessed_in(body) or elab.guessed_in(given):
        elab.mark_opaque(spell(operand), f"{display(operand.args[1])} is some random variable")
    return ops.conditional(law, abstract(outcome, body), abstract(outcome, given), given)


def _are_events(elab: Elaborator, name: str, operand: Node) -> bool:
    """Of a mean, only the condition need be one, but then the step must take its probability."""
    if name == "E":
        runs = (node.args for tree in elab.usage.trees for node in tree.walk() if node.kind == "run")
        pairs = (pair for factors in runs for pair in pairwise(factors))
        measured = (symbols_in(group) for head, group in pairs if head.text in ("P", "Pr") and group.kind == "group")
        operand = operand.args[-1]
        if not any({*symbols_in(operand)} - {"c"} == {*symbols} - {"c"} for symbols in measured):
            return False
    symbols = {symbol.removeprefix(r"\bar{").removesuffix("}") for symbol in symbols_in(operand)}
    combined = (node for tree in elab.usage.trees for node in tree.walk() if node.kind == "setop")
    symbols -= {part.text for node in combined for part in node.args if part.kind == "symbol"}
    return all(conventions.letter(s) in set("ABCEFcijk") and s[0] != "\\" for s in symbols) and any(symbols_in(operand))
