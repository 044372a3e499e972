"""KL, the binary kl and its inverse, and entropy."""

from pbsym.latex.read.elaborate import habits
from pbsym.latex.read.elaborate.arithmetic import number
from pbsym.latex.read.elaborate.attempt import Attempt
from pbsym.latex.read.elaborate.families import is_measure, mass_or_density, together
from pbsym.latex.read.elaborate.symbols import declared
from pbsym.latex.read.elaborate.usage import arguments_of, name_of
from pbsym.latex.read.scope import Meaning
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node
from pbsym.terms import REAL, Function, Lambda, Number, Term, Var, between, fresh, ops, vocabulary


def logarithm(attempt: Attempt, argument: Term) -> Term:
    r"""`\log`, to the document's base."""
    base = attempt.scope.log_base
    return ops.log(argument) if base is None else vocabulary.log_base(base, argument)


def _in_units(attempt: Attempt, nats: Term) -> Term:
    base = attempt.scope.log_base
    if base is None or attempt.choose("units", "information is measured to the base of log", "information is in nats"):
        return nats
    return nats / ops.log(base)


def _two(operand: Node) -> list[Node] | None:
    if operand.kind == "list" and len(operand.args) == 2 and operand.text in ("parallel", ",", "mid", ";", ":"):
        return list(operand.args) if all(arg.kind != "list" for arg in operand.args) else None
    return None


def divergence(attempt: Attempt, name: str, operand: Node, whole: Node) -> Term:
    """The arguments, not the name, tell the divergence of two distributions from that of two coins."""
    sides = _two(operand)
    if sides is None:
        return attempt.opaque(whole, "this divergence")
    weights = [mass_or_density(attempt, side) or _family(attempt, side) for side in sides]
    if weights[0] and weights[1] and weights[0].term.type is weights[1].term.type:
        return _in_units(attempt, _of_weights(weights[0], weights[1]))
    letters = habits.MEASURES if name == "KL" else habits.PLAINLY_MEASURES - {r"\mu"}
    are_measures = [is_measure(attempt, side, letters) for side in sides]
    if any(_is_number(attempt, side) for side in sides) or (name == "kl" and not all(are_measures)):
        if any(name_of(side) and habits.letter(spell(side)) in ("P", "Q") for side in sides) and name == "KL":
            attempt.blur("", "this is the divergence of two coins")
        return _in_units(attempt, vocabulary.binary_kl(*(number(attempt, side) for side in sides)))
    return _in_units(attempt, vocabulary.KL(*together(attempt, *sides)))


def _family(attempt: Attempt, side: Node) -> Meaning | None:
    """`p`, where `p_1, ..., p_n` are declared."""
    families = attempt.meanings(side.text) if side.kind == "symbol" else ()
    found = next((one for one in families if one.indices == 1 and one.extent is not None), None)
    is_plain = found is not None and isinstance(found.term.type, Function) and isinstance(found.term.type.range, Number)
    return Meaning(found.term, role="mass", extent=found.extent) if found and is_plain else None


def _is_number(attempt: Attempt, side: Node) -> bool:
    if side.kind in ("number", "fraction"):
        return all(node.kind != "symbol" or not is_measure(attempt, node) for node in side.walk())
    if name_of(side):
        return any(isinstance(meaning.term.type, Number) for meaning in declared(attempt, side))
    head = side.args[0] if side.kind == "run" and len(side.args) == 2 and side.args[1].kind == "group" else None
    if head is not None and name_of(head) and arguments_of(side.args[1])[0]:
        kinds = [meaning.term.type for meaning in declared(attempt, head) if meaning.role == "value"]
        is_risk = habits.letter(name_of(head) or "") in ("R", "L", "r") and not kinds
        return is_risk or any(isinstance(kind, Function) and isinstance(kind.range, Number) for kind in kinds)
    return side.kind == "sum" and any(_is_number(attempt, arg) for arg in side.args)


def _total(weights: Meaning, place: Var, body: Term) -> Term:
    if weights.role == "mass":
        return ops.summation(1, weights.extent, Lambda(place, body))
    return ops.integral(ops.lebesgue(place.type), Lambda(place, body))


def _of_weights(one: Meaning, other: Meaning) -> Term:
    place = fresh("x", one.term.type.parts[0], (*one.term.variables, *other.term.variables))
    p, q = one.term(place), other.term(place)
    body = p * ops.log(p / q)
    body = body if other.positive else ops.ite(q.eq(0), ops.INFINITY, body)
    return _total(one, place, body if one.positive else ops.ite(p.eq(0), 0, body))


def inverse_kl(attempt: Attempt, operand: Node, whole: Node) -> Term:
    """The largest p with kl(q‖p) ≤ c."""
    sides = _two(operand)
    if sides is None:
        return attempt.opaque(whole, "this inverse")
    q, c = (number(attempt, side) for side in sides)
    p = fresh("p", REAL, (*q.variables, *c.variables))
    return ops.supremum(Lambda(p, between(0, p, 1) & (vocabulary.binary_kl(q, p) <= c)), Lambda(p, p))


def entropy(attempt: Attempt, operand: Node, whole: Node) -> Term:
    weights = mass_or_density(attempt, operand) or _family(attempt, operand)
    if weights is None:
        if name_of(operand) and _is_number(attempt, operand) and len(attempt.term(operand).variables) == 1:
            p = attempt.term(operand)
            return _in_units(attempt, -vocabulary.xlog(p, p) - vocabulary.xlog(1 - p, 1 - p))
        return attempt.opaque(whole, "this entropy")
    place = fresh("x", weights.term.type.parts[0], weights.term.variables)
    p = weights.term(place)
    return _in_units(attempt, -_total(weights, place, p * ops.log(p) if weights.positive else vocabulary.xlog(p, p)))
