"""KL, the binary kl and its inverse, and entropy."""

from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.arithmetic import number
from pbsym.latex.read.elaborate.distributions import density_formula, is_measure, mass_or_density, measure, measure_pair
from pbsym.latex.read.elaborate.elaborator import Elaborator
from pbsym.latex.read.elaborate.lookup import lookup
from pbsym.latex.read.elaborate.usage import arguments_of, name_of
from pbsym.latex.read.scope import Meaning
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, branch
from pbsym.terms import REAL, Function, Lambda, Num, Number, Term, Var, between, fresh, ops, vocabulary


def logarithm(elab: Elaborator, argument: Term) -> Term:
    r"""The term for `\log`, to the document's base."""
    base = elab.scope.log_base
    return ops.log(argument) if base is None else vocabulary.log_base(base, argument)


def _in_units(elab: Elaborator, nats: Term, is_entropy: bool = False) -> Term:
    """The value to the base that the step or the document shows. An entropy with no logarithm near may be in bits."""
    nodes = [node for tree in elab.usage.trees for node in tree.walk()]
    shows_two = any(node.kind == "sub" and spell(node) == r"\log_2" for node in nodes)
    base = Num(2) if shows_two else elab.scope.log_base
    if base is None and not (is_entropy and not any(node.is_a("operator", "log", "ln") for node in nodes)):
        return nats
    ways = f"information is measured to base {base or 2}", "information is in nats"
    in_nats = elab.choose("units", *ways[:: 1 if base is not None else -1]) == (base is not None)
    return nats if in_nats else nats / ops.log(base or 2)


def _two(operand: Node) -> list[Node] | None:
    if operand.kind == "list" and len(operand.args) == 2 and operand.text in ("parallel", ",", "mid", ";", ":"):
        return list(operand.args) if all(arg.kind != "list" for arg in operand.args) else None
    return None


def divergence(elab: Elaborator, name: str, operand: Node, whole: Node) -> Term:
    """The arguments, not the name, tell the divergence of two distributions from that of two coins."""
    sides = _two(operand)
    if sides is None:
        return elab.opaque(whole, "this divergence")
    weights = [mass_or_density(elab, side) or _family(elab, side) for side in sides]
    if weights[0] and weights[1] and weights[0].term.type is weights[1].term.type:
        return _in_units(elab, _of_weights(weights[0], weights[1]))
    letters = conventions.MEASURES if name == "KL" else conventions.PLAINLY_MEASURES - {r"\mu"}
    are_measures = [is_measure(elab, side, letters) for side in sides]
    if any(_is_number(elab, side) for side in sides) and any(is_measure(elab, side, frozenset()) for side in sides):
        return elab.opaque(whole, "this divergence")
    if any(_is_number(elab, side) for side in sides) or (name == "kl" and not all(are_measures)):
        if any(name_of(side) and conventions.letter(spell(side)) in ("P", "Q") for side in sides) and name == "KL":
            elab.mark_opaque("", "this is the divergence of two coins")
        return _in_units(elab, vocabulary.binary_kl(*(number(elab, side) for side in sides)))
    return _in_units(elab, vocabulary.KL(*measure_pair(elab, *sides)))


def _family(elab: Elaborator, side: Node) -> Meaning | None:
    """The mass function `p`, where `p_1, ..., p_n` are declared."""
    families = elab.meanings(side.text) if side.kind == "symbol" else ()
    found = next((one for one in families if one.indices == 1 and one.extent is not None), None)
    is_plain = found is not None and isinstance(found.term.type, Function) and isinstance(found.term.type.range, Number)
    return Meaning(found.term, role="mass", extent=found.extent) if found and is_plain else None


def _is_number(elab: Elaborator, side: Node) -> bool:
    if side.kind in ("number", "fraction"):
        return all(node.kind != "symbol" or not is_measure(elab, node) for node in side.walk())
    if name_of(side):
        is_plain = spell(side) in conventions.PLAINLY_MEASURES - {r"\mu"}
        terms = (meaning.term for meaning in lookup(elab, side))
        return any(isinstance(term.type, Number) and not (is_plain and elab.is_open(term)) for term in terms)
    head = side.args[0] if side.kind == "run" and len(side.args) == 2 and side.args[1].kind == "group" else None
    if head is not None and name_of(head) and arguments_of(side.args[1])[0]:
        kinds = [meaning.term.type for meaning in lookup(elab, head) if meaning.role == "value"]
        is_risk = conventions.letter(name_of(head) or "") in ("R", "L", "r") and not kinds
        return is_risk or any(isinstance(kind, Function) and isinstance(kind.range, Number) for kind in kinds)
    return side.kind == "sum" and any(_is_number(elab, arg) for arg in side.args)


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


def inverse_kl(elab: Elaborator, operand: Node, whole: Node) -> Term:
    """The largest p with kl(q‖p) ≤ c."""
    sides = _two(operand)
    if sides is None:
        return elab.opaque(whole, "this inverse")
    q, c = (number(elab, side) for side in sides)
    p = fresh("p", REAL, (*q.variables, *c.variables))
    return ops.supremum(Lambda(p, between(0, p, 1) & (vocabulary.binary_kl(q, p) <= c)), Lambda(p, p))


def entropy(elab: Elaborator, operand: Node, whole: Node) -> Term:
    nats = _entropy(elab, operand)
    return elab.opaque(whole, "this entropy") if nats is None else _in_units(elab, nats, is_entropy=True)


def differential_entropy(elab: Elaborator, head: Node, group: Node) -> Term | None:
    """The term for `h(X)`, if `X` has a named law and stands nowhere else in a step with a logarithm."""
    if not head.is_a("symbol", "h") or elab.meanings("h") or elab.averaging or not group.args:
        return None
    nodes, subject = [node for tree in elab.usage.trees for node in tree.walk()], group.args[0]
    if not name_of(subject) or not any(meaning.law is not None for meaning in lookup(elab, subject)):
        return None
    is_plain = nodes.count(subject) == nodes.count(head) and any(node.is_a("operator", "log", "ln") for node in nodes)
    return entropy(elab, subject, branch("run", "", head, group)) if is_plain else None


def _entropy(elab: Elaborator, operand: Node) -> Term | None:
    """The entropy of a mass function, a density, a named distribution or a variable that has one, or a coin."""
    if weights := mass_or_density(elab, operand) or _family(elab, operand):
        place = fresh("x", weights.term.type.parts[0], weights.term.variables)
        p = weights.term(place)
        return -_total(weights, place, p * ops.log(p) if weights.positive else vocabulary.xlog(p, p))
    known = lookup(elab, operand) if name_of(operand) else []
    law = known[0].law if known else None
    if law is None and is_measure(elab, operand, frozenset()):
        law = measure(elab, operand)
    if law is not None and (formula := density_formula(law)) is not None:
        place = fresh("x", law.type.parts[0], law.variables)
        return -ops.integral(law, Lambda(place, ops.log(formula(place))))
    if _is_number(elab, operand) and not elab.scope.draws.keys() & set((p := elab.term(operand)).variables):
        return (
            -vocabulary.xlog(p, p) - vocabulary.xlog(1 - p, 1 - p)
            if not conventions.is_capital(spell(operand))
            else None
        )
    return None
