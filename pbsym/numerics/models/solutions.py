"""`solution`: equations among the assumptions that are met by substitution, since a ball cannot be shown to meet
one."""

from collections.abc import Collection, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from pbsym.terms import (
    INT,
    NAT,
    REAL,
    Function,
    Lambda,
    MatrixType,
    MeasureType,
    Num,
    Number,
    Term,
    Var,
    fresh,
    is_subtype,
    ops,
    substitute,
    vocabulary,
)  # fmt: skip
from pbsym.terms.traversal import open_quantifiers, replace


class Solution(NamedTuple):
    """A value for a variable: where the conditions hold, the equation holds with `image` for `var`."""

    var: Var
    image: Term
    conditions: tuple[Term, ...] = ()


def head_and_arguments(term: Term) -> tuple[Term, list[Term]]:
    """f and [x, y] from f(x)(y); also from items and entries."""
    arguments: list[Term] = []
    while term.op in (ops.call, ops.item, ops.entry):
        term, arguments = term.args[0], [*term.args[1:], *arguments]
    return term, arguments


def solution(equation: Term, parameters: Collection[Var], thorough: bool) -> Solution | None:
    """The equation solved for a variable, or None.

    `parameters`, those of a law, may not depend on a measure. `thorough` also inverts operations.
    """
    variables, guards, body = open_quantifiers(equation)
    if body.op is not ops.eq or body.args[0].key == body.args[1].key or guards and not variables:
        return None
    if centred := _centred(body.args[0], body.args[1], variables, parameters):
        return centred
    if not variables and (member := _next_member(*body.args)):
        return member
    for side, other in (body.args, body.args[::-1]):
        found = _function(side, other, variables, equation) if variables else _number(side, other, thorough)
        if thorough and [var.type for var in variables] == [INT]:
            found = _by_first_member(side, other, variables[0], equation)
        for candidate in found:
            on_measure = any(isinstance(var.type, MeasureType) for var in candidate.image.variables)
            if candidate.var not in candidate.image.variables and not (on_measure and candidate.var in parameters):
                return candidate
    return None


def _centred(mean: Term, value: Term, indices: list[Var], parameters: Collection[Var]) -> Solution | None:
    """The solution Y − E[Y] + m for a random vector X with E[X] = m, or for each member of a family."""
    if mean.op is not vocabulary.matrix_mean or not isinstance(vector := mean.args[1], Lambda):
        return None
    head, arguments = head_and_arguments(vector.body)
    if not indices and arguments[1:] and arguments[0].type in (INT, NAT):  # what is asked of one member is given to all
        indices, arguments[0] = [place := fresh("k", INT, (*mean.variables, *value.variables))], place
        mean = mean.func(mean.args[0], vector := Lambda(vector.var, head(*arguments)))
    if not isinstance(head, Var) or head in (*parameters, *value.variables) or arguments != [*indices, vector.var]:
        return None
    image = (vector.body - mean + value).subs(head, uncentred(head))
    for argument in (vector.var, *reversed(indices)):
        image = Lambda(argument, image)
    return Solution(head, image)


def _next_member(member: Term, value: Term) -> Solution | None:
    """The solution for a sequence of vectors, one of which is given by the others, as in `w_{t+1} = w_t − ηg_t`."""
    head, arguments = head_and_arguments(member)
    if (
        not isinstance(head, Var)
        or head.type is not Function(INT, member.type)
        or not isinstance(member.type, MatrixType)
    ):
        return None
    uses = (part for part in value.walk() if head in part.args)
    if head in arguments[0].variables or not all(
        use.op is ops.call and _differ(use.args[1], arguments[0]) for use in uses
    ):
        return None
    others, k = other_members(head), fresh("k", INT, (*member.variables, *value.variables))
    return Solution(head, Lambda(k, ops.ite(k.eq(arguments[0]), value.subs(head, others), others(k))))


def other_members(sequence: Var) -> Var:
    return Var(sequence.name + "°°", sequence.type)


def _differ(one: Term, other: Term) -> bool:
    """Whether two indices are the same but for different whole numbers that are added."""
    (first, shift), (second, offset) = map(_shifted, (one, other))
    return first is second and shift != offset


def _shifted(index: Term) -> tuple[Term | None, Fraction | int]:
    if index.op in (ops.add, ops.sub) and isinstance(number := index.args[1], Num):
        return index.args[0], number.value if index.op is ops.add else -number.value
    return (None, index.value) if isinstance(index, Num) else (index, 0)


def uncentred(vector: Var) -> Var:
    return Var(vector.name + "°", vector.type)


def _function(side: Term, other: Term, variables: list[Var], equation: Term) -> Iterator[Solution]:
    """The solution for f of f(x, y) = t for all x and y. The equation is kept, and then compares t with itself."""
    head, arguments = head_and_arguments(side)
    if side.op is ops.call and isinstance(head, Var) and head not in variables:
        if len(arguments) == len(set(variables)) and set(arguments) == set(variables):
            kind, image = head.type, other
            for argument in arguments:
                if not (isinstance(kind, Function) and kind.domain is argument.type):
                    return
                kind = kind.range
            for argument in reversed(arguments):
                image = Lambda(argument, image)
            if is_subtype(other.type, kind) or kind is REAL:
                yield Solution(head, image, (equation,))


def _by_first_member(side: Term, other: Term, index: Var, equation: Term) -> Iterator[Solution]:
    """The solution E[X_1] for μ, if every E[X_i] is μ. The equation is kept."""
    if index not in side.variables:
        for found in _number(side, other.subs(index, 1), thorough=True):
            yield found._replace(conditions=(*found.conditions, equation))


def _number(side: Term, other: Term, thorough: bool) -> Iterator[Solution]:
    if isinstance(side, Var):
        if (conditions := _membership(side, other)) is not None:
            yield Solution(side, other, conditions)
    elif thorough and isinstance(side.type, Number):
        for var in reversed(side.variables):
            if var.type is REAL and var not in other.variables and (found := _inverted(side, var, other)):
                yield Solution(var, found[0], (ops.finite(found[0]), ops.finite(side), *found[1:]))


def _membership(var: Var, image: Term) -> tuple[Term, ...] | None:
    """The conditions under which the image is a value of the variable's type."""
    if is_subtype(image.type, var.type) or isinstance(image, Lambda):
        return ()
    if var.type is REAL:
        return (ops.finite(image),)
    if var.type is INT or var.type is NAT:
        return (ops.is_integer(image), image >= 0) if var.type is NAT else (ops.is_integer(image),)
    return (ops.is_probability(image),) if isinstance(var.type, MeasureType) else None


def _inverted(side: Term, var: Var, target: Term) -> tuple[Term, ...] | None:
    """A value of the variable that makes the side equal the target if both are finite; then further conditions."""
    if side is var:
        return (target,)
    places = [place for place, arg in enumerate(side.args) if var in arg.variables]
    if len(places) != 1:
        return None
    inner, rest, first = side.args[places[0]], side.args[-1 - places[0]], places[0] == 0
    inverses: dict[Any, Any] = {
        ops.add: lambda: target - rest, ops.sub: lambda: target + rest if first else rest - target,
        ops.mul: lambda: target / rest, ops.div: lambda: target * rest if first else rest / target,
        ops.neg: lambda: -target, ops.exp: lambda: ops.log(target), ops.log: lambda: ops.exp(target),
        ops.sqrt: lambda: target**2,
        ops.power: lambda: _root(target, rest) if first else vocabulary.log_base(rest, target),
    }  # fmt: skip
    if side.op not in inverses or (found := _inverted(inner, var, inverses[side.op]())) is None:
        return None
    if side.op is ops.sqrt:
        return *found, target >= 0
    return (*found, target > 0) if side.op is ops.power and rest is not Num(2) else found


def _root(target: Term, degree: Term) -> Term:
    return ops.sqrt(target) if degree is Num(2) else target ** (1 / degree)


def with_other_root(equation: Term, found: Solution) -> Solution | None:
    """The solution with the negative root, if a square was inverted between plain numbers; not in `Var X = σ²`."""
    if not all(isinstance(var.type, Number) for var in equation.variables):
        return None
    roots = [part for part in found.image.walk() if part.op is ops.sqrt and part not in equation.walk()]
    if len(roots) != 1:
        return None
    image, *conditions = (replace(term, {roots[0]: -roots[0]}) for term in (found.image, *found.conditions))
    return Solution(found.var, image, tuple(conditions))


def apply_solution(term: Term, found: Solution) -> Term:
    """The square of a root is written without it, since a ball cannot show that the two are equal."""
    term = substitute(term, {found.var: found.image})
    return replace(term, {found.image**2: found.image.args[0]}) if found.image.op is ops.sqrt else term
