r"""Named operators with their operands: `\log`, `\det`, `E`, `\sum`, `\mathrm{KL}`, indicators."""

from pbsym.latex.functions import FUNCTIONS
from pbsym.latex.read.elaborate import binders, calculus, divergences
from pbsym.latex.read.elaborate.arithmetic import as_matrix, is_matrix, is_square, is_vector, number, value
from pbsym.latex.read.elaborate.averages import average
from pbsym.latex.read.elaborate.calls import apply_declared
from pbsym.latex.read.elaborate.elaborator import Elaborator, SortMismatch, display, point
from pbsym.latex.read.elaborate.integrals import integral
from pbsym.latex.read.elaborate.lookup import size_of
from pbsym.latex.read.elaborate.operator_scope import (
    Factors,
    Operand,
    apply_scripts,
    average_operand,
    end_of_unit,
    following,
    function_operand,
    greedy_operand,
)  # fmt: skip
from pbsym.latex.read.elaborate.sets import condition, member, size
from pbsym.latex.read.elaborate.symbols import square_side
from pbsym.latex.read.elaborate.usage import AVERAGES, arguments_of, is_argument, name_of, scripts_of
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, ReadError, branch, run_of, unscripted
from pbsym.terms import NAT, Num, Term, ops, vocabulary

_OF_MATRICES = ("tr", "det", "logdet", "diag")
_UNEXPRESSED = {"argmax": "a maximiser", "argmin": "a minimiser", "limsup": "a lim sup", "liminf": "a lim inf",
                "bigotimes": "a product of measures"}  # fmt: skip


def operation(elab: Elaborator, name: str, factors: Factors, at: int) -> tuple[Term, int]:
    """The operator at this place with its operand, and the place of the next factor."""
    operator = factors[at]
    if name == "int":
        return integral(elab, factors, at)
    if name == "iint":
        return elab.opaque(run_of(factors[at:]), "a double integral"), len(factors)
    if name == "not":
        return ~condition(elab, greedy_operand(elab, factors, at).node), len(factors)
    if name == "indicator":
        return _indicator(elab, factors, at)
    if operator.kind not in ("operator", "symbol", "sub", "sup", "fraction") or unscripted(operator).kind == "number":
        raise ReadError(f"{display(operator)} is not read", operator.start)
    operand = _operand(elab, name, factors, at)
    own = unscripted(factors[operand.end - 1])
    whole = run_of([*factors[at : operand.end - 1], own if operand.outer else factors[operand.end - 1]])
    if elab.meanings(spell(operator)) and unscripted(operator).kind == "operator" and own.kind == "group":
        if (
            term := apply_declared(elab, Node("symbol", spell(operator), (), operator.start, operator.end), own)
        ) is not None:
            return apply_scripts(elab, term, operand.outer), operand.end
    if name in AVERAGES and operand.outer and operand.outer.kind == "sub" and not scripts_of(operator)[0]:
        return average(elab, name, operand.outer.args[1], operand.node, whole), operand.end
    return apply_scripts(elab, _result(elab, name, operator, operand.node, whole), operand.outer), operand.end


def _operand(elab: Elaborator, name: str, factors: Factors, at: int) -> Operand:
    if name in AVERAGES:
        return average_operand(elab, factors, at)
    after, place = following(factors, at)
    is_list = name in ("max", "min", "sup", "inf") and scripts_of(factors[at])[0] is None
    if is_list or name in (*FUNCTIONS, *_OF_MATRICES, "log", "lg", "KL", "kl", "entropy", "count", "dim", "arg"):
        return function_operand(elab, factors, at)
    if name == "nabla" and after.kind != "end":
        return _gradient_operand(elab, factors, at, place)
    return greedy_operand(elab, factors, at)


def _gradient_operand(elab: Elaborator, factors: Factors, at: int, place: int) -> Operand:
    r"""The operand of ∇: one call or bracket (`\nabla f(x)^\top y`), or else the product (`\nabla_x x^\top A x`)."""
    head, after = factors[place], factors[place + 1] if place + 1 < len(factors) else Node("end")
    if name_of(head) and unscripted(after).is_a("group", "()"):
        return Operand(run_of([head, unscripted(after)]), place + 2, after)
    end = end_of_unit(elab, factors, place)
    if scripts_of(factors[at])[0] is None or head.kind == "group" or end > place + 1:
        return Operand(run_of(factors[place:end]), end)
    return greedy_operand(elab, factors, at)


def _result(elab: Elaborator, name: str, operator: Node, operand: Node, whole: Node) -> Term:
    lower, upper = scripts_of(operator)
    if name in ("sum", "prod", "bigcup", "bigcap"):
        return binders.big_operator(elab, name, operator, operand)
    if name in _UNEXPRESSED:
        return elab.opaque(whole, _UNEXPRESSED[name])
    if name == "nabla":
        return calculus.gradient(elab, operator, operand, whole)
    if name == "derivative":
        return calculus.read_derivative(elab, operator, operand, whole)
    if name == "partial" and lower is not None and name_of(lower) and (upper is None or upper.is_a("number", "2")):
        return calculus.derivative_in(elab, [lower] * (2 if upper else 1), operand, whole)
    if upper is not None and spell(upper) == "-1":
        if name in FUNCTIONS and (inverse := FUNCTIONS[name].inverse):
            return FUNCTIONS[inverse].meaning(number(elab, operand))
        is_kl = name in ("kl", "KL") and lower is None
        return divergences.inverse_kl(elab, operand, whole) if is_kl else elab.opaque(whole, "an inverse function")
    if upper is not None and (upper.kind != "number" or name in ("sup", "inf", "max", "min", "lim")):
        if name not in (*FUNCTIONS, "log"):
            return elab.opaque(whole, f"{display(operator)}")
    term = _plain(elab, name, operator, operand, whole)
    return term if upper is None else ops.power(term, number(elab, upper))


def _plain(elab: Elaborator, name: str, operator: Node, operand: Node, whole: Node) -> Term:
    lower = scripts_of(operator)[0]
    if name in AVERAGES:
        return average(elab, name, lower, operand, whole)
    if name in ("sup", "inf", "max", "min"):
        return binders.extremum(elab, name, operator, operand)
    if name == "lim":
        return binders.limit(elab, operator, operand)
    if name == "log" and lower is not None and lower.kind != "label":
        is_natural = lower.is_a("symbol", "e") and not elab.meanings("e")
        return (
            ops.log(number(elab, operand))
            if is_natural
            else vocabulary.log_base(number(elab, lower), number(elab, operand))
        )
    if lower is not None or name in ("dim", "arg", "partial"):
        return elab.opaque(whole, display(operator))
    if name in ("KL", "kl"):
        return divergences.divergence(elab, name, operand, whole)
    if name == "entropy":
        return divergences.entropy(elab, operand, whole)
    if name == "count":
        found = size(elab, branch("group", "{}", operand) if operand.kind == "list" else operand)
        return elab.opaque(whole, "this count", NAT) if found is None else found
    if name in _OF_MATRICES:
        return _of_matrix(elab, name, operand, whole)
    argument = value(elab, operand)
    if is_matrix(argument):
        return elab.opaque(whole, f"{name} of a matrix", argument.type)
    if name == "lg":
        return vocabulary.log_base(Num(10 if elab.choose("lg", "lg is to base 2", "lg is to base 10") else 2), argument)
    if name != "log" and name not in FUNCTIONS:
        raise ReadError(f"the operator {name} is not known", operator.start)
    return divergences.logarithm(elab, argument) if name == "log" else FUNCTIONS[name].meaning(argument)


def _of_matrix(elab: Elaborator, name: str, operand: Node, whole: Node) -> Term:
    if name == "diag":
        vector = as_matrix(elab, value(elab, branch("group", "()", operand)))
        if is_vector(vector):
            return vocabulary.diagonal(vector)
        return elab.opaque(whole, "this diagonal", ops.identity(elab.usual_size()).type)
    matrix = as_matrix(elab, value(elab, operand), square=True)
    if is_matrix(matrix) and not is_square(matrix):
        raise SortMismatch(f"{name} needs a square matrix", operand.start)
    term = (ops.trace if name == "tr" else ops.det)(matrix) if is_matrix(matrix) else matrix
    return divergences.logarithm(elab, term) if name == "logdet" else term


def _indicator(elab: Elaborator, factors: Factors, at: int) -> tuple[Term, int]:
    script, power = scripts_of(factors[at])
    after, place = following(factors, at)
    group = unscripted(after)
    if power is not None:
        raise ReadError("a power on an indicator is not read", power.start)
    if script is not None and (square_side(script) is not script or script.is_a("symbol", "d", "n", "k", "p")):
        return ops.identity(size_of(elab, square_side(script))), at + 1
    if script is None:
        if not group.is_a("group", "()", "[]", "{}"):
            raise ReadError("the indicator lacks its condition", factors[at].start)
        return apply_scripts(elab, vocabulary.indicator(condition(elab, group)), after), place + 1
    states = any(node.kind == "sign" for node in script.walk())
    if group.is_a("group", "()") and place == at + 1 and is_argument(group) and len(arguments_of(group)[0]) == 1:
        subject = elab.term(group.args[0])
        claim = condition(elab, script) if states else member(elab, subject, script)
        claim = claim.subs(point(subject.type), subject) if states else claim
        return apply_scripts(elab, vocabulary.indicator(claim), after), place + 1
    return vocabulary.indicator(condition(elab, script)), at + 1
