"""`norm`: Euclidean, Frobenius, p-norms, the norm of a quadratic form, and the spectral norm."""

from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.arithmetic import as_matrix, is_matrix, is_square, is_vector, number, value
from pbsym.latex.read.elaborate.elaborator import Elaborator, SortMismatch
from pbsym.latex.read.elaborate.lookup import lookup
from pbsym.latex.read.elaborate.usage import name_of
from pbsym.latex.read.scope import OUTCOME
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, ReadError
from pbsym.terms import INT, Lambda, Matrix, MatrixType, Number, Term, between, fresh, ops, vocabulary

_SPECTRAL = ("2", "op", "o p", r"\mathrm{op}", r"\text{op}", r"\mathrm{sp}", r"2\to 2")


def norm(elab: Elaborator, group: Node, script: Node | None, whole: Node) -> Term:
    if not group.args or group.args[0].is_a("symbol", r"\cdot"):
        raise ReadError("the norm lacks its operand", group.start)
    order = "2" if script is None else spell(script)
    if spell(group.args[0]) in elab.usage.called:
        return elab.opaque(whole, "the norm of a function")
    try:
        term = elab.term(group.args[0])
    except SortMismatch:
        return elab.opaque(whole, "this norm")
    if term.op is ops.entry:
        raise SortMismatch("an entry has no norm", group.start)
    if script is not None and isinstance(term.type, Number | MatrixType) and _is_a_weight(elab, script):
        if is_vector(term := as_matrix(elab, term)):
            return _weighted(elab, term, script)
    is_usual = order in _SPECTRAL or order in ("1", "2", "p", "q", "F", r"\mathrm{F}", r"\infty") or order.isdigit()
    is_random_number = OUTCOME in term.variables and not is_matrix(term) and not elab.culprit(term)
    if not is_usual or is_random_number or not isinstance(term.type, Number | MatrixType):
        return elab.opaque(whole, "this norm")
    term = as_matrix(elab, term, square=order.endswith(("F", "F}")) or order in _SPECTRAL[1:])
    if not is_matrix(term):
        elab.mark_opaque(spell(whole), "the norm of a number is its absolute value")
        return abs(term)
    if order.endswith(("F", "F}")) or (order == "2" and is_vector(term)):
        return vocabulary.norm(term)
    if order in _SPECTRAL and not is_vector(term):
        if script is None:
            elab.mark_opaque(spell(whole), "the norm of a matrix is the spectral one")
        return _spectral(elab, term)
    if not is_vector(term) or script is None or order in _SPECTRAL:
        return elab.opaque(whole, "this norm of a matrix")
    place = fresh("i", INT, term.variables)
    entry, length = abs(ops.entry(term, place, 1)), ops.rows(ops.identity(term.type.parts[0]))
    if order == r"\infty":
        return ops.supremum(Lambda(place, between(1, place, length)), Lambda(place, entry))
    if order == "0":
        return ops.summation(1, length, Lambda(place, vocabulary.indicator(entry > 0)))
    if order == "1":
        return ops.summation(1, length, Lambda(place, entry))
    power = number(elab, script)
    return ops.summation(1, length, Lambda(place, entry**power)) ** (1 / power)


def _spectral(elab: Elaborator, matrix: Term) -> Term:
    point = fresh("v", Matrix(matrix.type.parts[1], 1), matrix.variables)
    term = ops.supremum(Lambda(point, vocabulary.norm(point) <= 1), Lambda(point, vocabulary.norm(matrix @ point)))
    _grant(elab, ops.finite(term))
    _grant(elab, term >= 0)
    return term


def _is_a_weight(elab: Elaborator, script: Node) -> bool:
    """Whether the subscript is a matrix, and not the name of a space: an inverse, or a known or multiplied capital."""
    is_inverse = script.kind == "sup" and spell(script.args[1]) == "-1"
    name = script.args[0] if is_inverse else script
    if not name_of(name) or not conventions.is_capital(spell(name)) or conventions.names_a_space(spell(name)):
        return is_inverse and name.kind == "group"
    runs = (node.args for tree in elab.usage.trees for node in tree.walk() if node.kind == "run")
    is_known = any(is_square(meaning.term) for meaning in lookup(elab, name))
    return is_inverse or is_known or any(name in run for run in runs)


def _weighted(elab: Elaborator, vector: Term, script: Node) -> Term:
    weight = as_matrix(elab, value(elab, script), square=True)
    is_inverse = weight.op is ops.inverse
    _grant(
        elab, vocabulary.positive_definite(weight.args[0]) if is_inverse else vocabulary.positive_semidefinite(weight)
    )
    return ops.sqrt(vocabulary.dot(vector, weight @ vector))


def _grant(elab: Elaborator, fact: Term) -> None:
    if not any(variable.name in elab.local or variable is OUTCOME for variable in fact.variables):
        elab.facts[fact] = None
