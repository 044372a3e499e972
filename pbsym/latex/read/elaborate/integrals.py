"""`join_factors`, `integral` and `end_value`: integrals, by length or under a measure."""

from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.arithmetic import entrywise, number, value
from pbsym.latex.read.elaborate.distributions import is_measure, measure, move_to_space
from pbsym.latex.read.elaborate.elaborator import Elaborator, abstract, display, point
from pbsym.latex.read.elaborate.lookup import lookup
from pbsym.latex.read.elaborate.operator_scope import (
    Factors,
    closing_differential,
    end_of_differential,
    following,
    measures_differential,
)  # fmt: skip
from pbsym.latex.read.elaborate.ranges import bound_variable, following_along
from pbsym.latex.read.elaborate.sets import condition, member, sort_of
from pbsym.latex.read.elaborate.usage import is_argument, mentions, name_of, scripts_of, symbols_in
from pbsym.latex.read.grammar import is_differential
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, ReadError, branch, factors_of, run_of
from pbsym.terms import (
    PROP,
    REAL,
    Lambda,
    MatrixType,
    Number,
    Term,
    Var,
    ops,
    substitute,
    vocabulary,
)

_ONE, _D = Node("number", "1"), Node("operator", "partial")


def _trimmed(factors: Factors) -> list[Node]:
    kept = list(factors)
    while kept and kept[-1].is_a("op", " ", "*"):
        kept.pop()
    return kept[1:] if kept and kept[0].is_a("op", " ") else kept


def join_factors(factors: Factors) -> Node:
    kept = _trimmed(factors)
    if kept and kept[0].is_a("op", "-"):
        return branch("minus", "", run_of(kept[1:]))
    return run_of(kept) if kept else _ONE


def integral(elab: Elaborator, factors: Factors, at: int) -> tuple[Term, int]:
    """The integral whose sign stands at this place, and the place of the next factor."""
    moved = _with_differential_last(factors, at)
    term, end = _integral(elab, moved, at)
    return term, end - (len(moved) - len(factors))


def _integral(elab: Elaborator, factors: Factors, at: int) -> tuple[Term, int]:
    closing = closing_differential(factors, at)
    if closing is None:
        return elab.opaque(run_of(factors[at:]), "an integral without a differential"), len(factors)
    lower, upper = scripts_of(factors[at])
    end = end_of_differential(factors, closing)
    differential, integrand = factors[closing:end], join_factors(factors[at + 1 : closing])
    after, place = following(factors, end - 1)
    if integrand is _ONE and after.kind not in ("end", "op") and not is_differential(factors, place):
        integrand, end = join_factors(factors[end:]), len(factors)  # the differential is written first
    if lower and upper and (subject := _substituted_in(elab, differential[-1], integrand)):
        slope = branch("fraction", "", _D, run_of([_D, subject]))
        if not all(any(node.kind == "infinity" for node in side.walk()) for side in (lower, upper)):
            elab.mark_opaque(
                "", f"the ends of an integral over {display(differential[-1])} are those of {display(subject)}"
            )
        factors = [branch("group", "()", integrand), Node("op", "*"), slope, differential[-1]]
        return _by_length(elab, subject, run_of(factors), lower, upper), end
    law, subject = _law_and_subject(elab, differential, integrand)
    if law is not None and lower is not None and name_of(lower) and mentions([integrand], {spell(lower)}):
        law, subject, lower = join_factors(differential[1:]), lower, None
    if subject is not None and (not name_of(subject) or _is_half_substituted(elab, subject, integrand)):
        return elab.opaque(run_of(factors[at:end]), "this integral"), end
    if law is None:
        return _by_length(elab, differential[-1], integrand, lower, upper), end
    return _by_measure(elab, law, subject, integrand, lower, upper), end


def _is_half_substituted(elab: Elaborator, subject: Node, integrand: Node) -> bool:
    """Whether the integrand of `du` still has the `x` of `u = 2x`."""
    formulas = (meaning.term for meaning in elab.meanings(spell(subject)) if meaning.term.args)
    old = {formula.variables[0].name for formula in formulas if len(formula.variables) == 1}
    return mentions([integrand], old - {spell(subject)})


def _substituted_in(elab: Elaborator, target: Node, integrand: Node) -> Node | None:
    """The `z` of `d(z + m)` or `d(2z)`: its one letter that the integrand has too and that names no constant."""
    if not target.is_a("group", "()") or not target.args or is_argument(target):
        return None
    letters = {*symbols_in(target)} & {*symbols_in(integrand)}
    letters = letters - conventions.CONSTANTS - {r"\pi"} or letters
    is_explicit = not any(is_measure(elab, node, frozenset("PQ")) for node in target.walk() if node.kind == "symbol")
    return Node("symbol", letters.pop()) if len(letters) == 1 and is_explicit else None


def _law_and_subject(elab: Elaborator, differential: Factors, integrand: Node) -> tuple[Node | None, Node | None]:
    """The measure and the variable of `Q(dx)`, `dQ(x)`, `dQ` or `dx`."""
    if measures_differential(differential, 0):
        return differential[0], factors_of(differential[1].args[0])[1]
    target, place = following(differential, 0)
    if place + 1 < len(differential):
        return target, differential[-1].args[0]
    letters = frozenset() if mentions([integrand], {spell(target)}) else conventions.PLAINLY_MEASURES
    return (target, None) if not name_of(target) or is_measure(elab, target, letters) else (None, target)


def _with_differential_last(factors: Factors, at: int) -> Factors:
    r"""The factors with `\int \frac{dx}{x}` rewritten as `\int \frac{1}{x} dx`."""
    if closing_differential(factors, at) is not None:
        return factors
    for place in range(at + 1, len(factors)):
        above = factors_of(factors[place].args[0]) if factors[place].kind == "fraction" else ()
        if len(above) >= 2 and is_differential(above, len(above) - 2):
            rest = branch("fraction", "", join_factors(above[:-2]), factors[place].args[1])
            return [*factors[:place], rest, *above[-2:], *factors[place + 1 :]]
    return factors


def end_value(elab: Elaborator, node: Node, subject: Node | None) -> Term:
    is_named = node.kind == "chain" and len(node.args) == 3 and node.args[0] == subject and node.args[1].text == "="
    return number(elab, node.args[2] if is_named else node)


def _by_length(elab: Elaborator, subject: Node, integrand: Node, lower: Node | None, upper: Node | None) -> Term:
    kind = REAL if upper else sort_of(elab, lower) if lower else None
    var = bound_variable(elab, subject, kind)
    if not isinstance(var.type, MatrixType):
        var = bound_variable(elab, subject, REAL)
    with elab.binding({spell(subject): var}):
        body = following_along(elab, value(elab, integrand), var)
        inside = _domain(elab, var, lower, body) if upper is None else ops.TRUE
    length = ops.lebesgue(var.type)
    if lower is None and _stands_outside(elab, subject):
        raise ReadError("an antiderivative is not checked", subject.start)
    if lower is not None and upper is not None:
        low, high = end_value(elab, lower, subject), end_value(elab, upper, subject)
        if low is not ops.neg(ops.INFINITY) or high is not ops.INFINITY:
            return entrywise(body, lambda entry: vocabulary.interval_integral(low, high, Lambda(var, entry)))
    elif upper is not None:
        raise ReadError("the integral has one end only", upper.start)
    return entrywise(body, lambda entry: _over(length, var, inside, entry))


def _stands_outside(elab: Elaborator, subject: Node) -> bool:
    """Whether the variable also stands in a side that has no integral."""
    plain = [tree for tree in elab.usage.trees if not any(n.is_a("operator", "int", "E", "KL") for n in tree.walk())]
    return mentions(plain, {spell(subject)})


def _over(distribution: Term, var: Var, inside: Term, body: Term) -> Term:
    if inside is ops.TRUE:
        return ops.integral(distribution, abstract(var, body))
    return vocabulary.integral_over(distribution, abstract(var, inside), abstract(var, body))


def _domain(elab: Elaborator, var: Var, lower: Node | None, body: Term) -> Term:
    if lower is None or spell(lower) == var.name:
        return ops.TRUE
    if (
        name_of(lower)
        and not lookup(elab, lower)
        and conventions.names_a_space(spell(lower))
        and not sort_of(elab, lower)
    ):
        elab.mark_opaque(spell(lower), f"{display(lower)} is the whole space")
        return ops.TRUE
    inner = lower.args[0] if lower.is_a("group", "{}") and lower.args else lower
    is_event = any(meaning.term.type is PROP for meaning in elab.meanings(spell(lower)))
    if is_event or inner.kind in ("chain", "logic"):
        inside = condition(elab, inner)
        if var not in inside.variables and point(var.type) not in inside.variables:
            elab.depend(elab.guessed_in(inside)[:1], point(var.type))
        return substitute(inside, {point(var.type): var})
    if name_of(lower) and not lookup(elab, lower) and not sort_of(elab, lower):  # it is often a support
        elab.mark_opaque(spell(lower), f"{display(lower)} is any set")
    return member(elab, var, lower)


def _by_measure(
    elab: Elaborator, law: Node, subject: Node | None, integrand: Node, lower: Node | None, upper: Node | None
) -> Term:
    distribution = measure(elab, law)
    place = point(distribution.type.parts[0])
    var = bound_variable(elab, subject, place.type) if subject else place
    with elab.binding({spell(subject): var} if subject else {}):
        body = value(elab, integrand)
        if subject is None:
            var = _unwritten(elab, distribution, body, place)
        body = substitute(body, {place: var})
        if lower is not None and upper is not None:
            inside = (end_value(elab, lower, subject) < var) & (var <= end_value(elab, upper, subject))
            elab.mark_opaque("", "an integral under a measure leaves out its lower end")
        else:
            inside = _domain(elab, var, lower, body)
    return entrywise(body, lambda entry: _over(distribution, var, inside, entry))


def _unwritten(elab: Elaborator, distribution: Term, body: Term, place: Var) -> Var:
    r"""The variable of `\int h \, dQ`."""
    for var in body.variables:
        if var is point(var.type) and place not in body.variables:
            move_to_space(elab, distribution, var.type)
    outside = {
        conventions.letter(name) for name in elab.usage.bare if conventions.letter(name) in conventions.CONSTANTS
    }
    uses = [use for use in elab.guessed_in(body) if not use.arguments and conventions.letter(use.name) not in outside]
    uses = [use for use in uses if isinstance(elab.meta.sorts.get(use, REAL), Number) and not use.indices]
    alike = [var for var in body.variables if var.type is place.type and var is not place]
    if len(alike) == 1 and not isinstance(place.type, Number | MatrixType):
        if place in body.variables:
            elab.mark_opaque(alike[0].name, f"the integral is over {alike[0]} too")
        return alike[0]
    elab.depend(uses, place)
    if place not in body.variables and body.variables:
        elab.mark_opaque("", "the integrand does not vary")
    return place
