"""Integrals, derivatives, gradients and densities dQ/dP."""

from collections.abc import Callable

from pbsym.latex.read.elaborate import habits
from pbsym.latex.read.elaborate.arithmetic import entrywise, is_matrix, number, shaped, value
from pbsym.latex.read.elaborate.attempt import Attempt, Mismatch, point, shown
from pbsym.latex.read.elaborate.families import is_measure, measure, move, together
from pbsym.latex.read.elaborate.ranges import bound_variable
from pbsym.latex.read.elaborate.reach import (
    Factors,
    closing_differential,
    derivative_mark,
    end_of_differential,
    following,
    measures_differential,
)  # fmt: skip
from pbsym.latex.read.elaborate.sets import condition, member, sort_of
from pbsym.latex.read.elaborate.symbols import declared
from pbsym.latex.read.elaborate.usage import mentions, name_of, scripts_of, symbols_in, unbracketed
from pbsym.latex.read.grammar import is_differential
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, ReadError, branch, factors_of, run_of, unscripted
from pbsym.terms import (
    PROP,
    REAL,
    Function,
    Lambda,
    Matrix,
    MatrixType,
    Number,
    Term,
    Var,
    fresh,
    ops,
    substitute,
    vocabulary,
)

_ONE = Node("number", "1")
_MAX_ORDER = 6


def _trimmed(factors: Factors) -> list[Node]:
    kept = list(factors)
    while kept and kept[-1].is_a("op", " ", "*"):
        kept.pop()
    return kept[1:] if kept and kept[0].is_a("op", " ") else kept


def _product(factors: Factors) -> Node:
    kept = _trimmed(factors)
    if kept and kept[0].is_a("op", "-"):
        return branch("minus", "", run_of(kept[1:]))
    return run_of(kept) if kept else _ONE


def integral(attempt: Attempt, factors: Factors, at: int) -> tuple[Term, int]:
    factors, given = _with_differential_last(factors, at), len(factors)
    closing = closing_differential(factors, at)
    lower, upper = scripts_of(factors[at])
    if closing is None:
        return attempt.opaque(run_of(factors[at:]), "an integral without a differential"), given
    end = end_of_differential(factors, closing)
    integrand = _product(factors[at + 1 : closing])
    if (
        not _trimmed(factors[at + 1 : closing])
        and end < len(factors)
        and not is_differential(factors, following(factors, end - 1)[1] % len(factors))
    ):
        integrand, after = _product(factors[end:]), len(factors)
    else:
        after = end
    if measures_differential(factors, closing):
        law, subject = factors[closing], factors_of(factors[closing + 1].args[0])[1]
    else:
        target, place = following(factors, closing)
        argument = factors[place + 1].args[0] if end > place + 1 else None
        is_law = argument is not None or is_measure(attempt, target, habits.PLAINLY_MEASURES) or not name_of(target)
        is_law = is_law and (
            argument is not None
            or not mentions([integrand], {spell(target)})
            or is_measure(attempt, target, frozenset())
        )
        law, subject = (target, argument) if is_law else (None, target)
        if is_law and lower is not None and name_of(lower) and mentions([integrand], {spell(lower)}):
            law, subject, lower = run_of(factors[place:end]), lower, None
    if subject is not None and not name_of(subject):
        return attempt.opaque(run_of(factors[at:after]), "this integral"), after + given - len(factors)
    if law is None and subject is not None:
        return _by_length(attempt, subject, integrand, lower, upper), after + given - len(factors)
    return _by_measure(attempt, law or _ONE, subject, integrand, lower, upper), after + given - len(factors)


def _with_differential_last(factors: Factors, at: int) -> Factors:
    r"""`\int \frac{dx}{x}` as `\int \frac{1}{x} dx`."""
    if closing_differential(factors, at) is not None:
        return factors
    for place in range(at + 1, len(factors)):
        above = factors_of(factors[place].args[0]) if factors[place].kind == "fraction" else ()
        if len(above) >= 2 and is_differential(above, len(above) - 2):
            rest = branch("fraction", "", _product(above[:-2]), factors[place].args[1])
            return [*factors[:place], rest, *above[-2:], *factors[place + 1 :]]
    return factors


def _entrywise(body: Term, of_number: Callable[[Term], Term]) -> Term:
    return entrywise(body, of_number) if is_matrix(body) else of_number(body)


def _end(attempt: Attempt, node: Node, subject: Node | None) -> Term:
    is_named = node.kind == "chain" and len(node.args) == 3 and node.args[0] == subject and node.args[1].text == "="
    return number(attempt, node.args[2] if is_named else node)


def _by_length(attempt: Attempt, subject: Node, integrand: Node, lower: Node | None, upper: Node | None) -> Term:
    kind = REAL if upper else sort_of(attempt, lower) if lower else None
    var = bound_variable(attempt, subject, kind)
    if not isinstance(var.type, MatrixType):
        var = bound_variable(attempt, subject, REAL)
    with attempt.binding({spell(subject): var}):
        body = substitute(value(attempt, integrand), {point(var.type): var})
        inside = _domain(attempt, var, lower, body) if upper is None else ops.TRUE
    length = ops.lebesgue(var.type)
    if lower is None and _stands_outside(attempt, subject):
        raise ReadError("an antiderivative is not checked", subject.start)
    if lower is not None and upper is not None:
        low, high = _end(attempt, lower, subject), _end(attempt, upper, subject)
        if low is not ops.neg(ops.INFINITY) or high is not ops.INFINITY:
            return _entrywise(body, lambda entry: vocabulary.interval_integral(low, high, Lambda(var, entry)))
    elif upper is not None:
        raise ReadError("the integral has one end only", upper.start)
    return _entrywise(body, lambda entry: _over(length, var, inside, entry))


def _stands_outside(attempt: Attempt, subject: Node) -> bool:
    """Whether the variable also stands in a side that has no integral."""
    plain = [tree for tree in attempt.usage.trees if not any(n.is_a("operator", "int", "E") for n in tree.walk())]
    return mentions(plain, {spell(subject)})


def _over(distribution: Term, var: Var, inside: Term, body: Term) -> Term:
    if inside is ops.TRUE:
        return ops.integral(distribution, Lambda(var, body))
    return vocabulary.integral_over(distribution, Lambda(var, inside), Lambda(var, body))


def _domain(attempt: Attempt, var: Var, lower: Node | None, body: Term) -> Term:
    if lower is None or spell(lower) == var.name:
        return ops.TRUE
    if (
        name_of(lower)
        and not declared(attempt, lower)
        and habits.names_a_space(spell(lower))
        and not sort_of(attempt, lower)
    ):
        attempt.blur(spell(lower), f"{shown(lower)} is the whole space")
        return ops.TRUE
    inner = lower.args[0] if lower.is_a("group", "{}") and lower.args else lower
    is_event = any(meaning.term.type is PROP for meaning in attempt.meanings(spell(lower)))
    if is_event or inner.kind in ("chain", "logic"):
        inside = condition(attempt, inner)
        if var not in inside.variables and point(var.type) not in inside.variables:
            attempt.depend(attempt.guessed_in(inside)[:1], point(var.type))
        return substitute(inside, {point(var.type): var})
    return member(attempt, var, lower)


def _by_measure(
    attempt: Attempt, law: Node, subject: Node | None, integrand: Node, lower: Node | None, upper: Node | None
) -> Term:
    if name_of(law) and habits.letter(spell(law)) == "F" and not declared(attempt, law):
        attempt.blur(spell(law), f"{shown(law)} is a distribution")
    distribution = measure(attempt, law)
    place = point(distribution.type.parts[0])
    var = bound_variable(attempt, subject, place.type) if subject else place
    with attempt.binding({spell(subject): var} if subject else {}):
        body = value(attempt, integrand)
        if subject is None:
            var = _unwritten(attempt, distribution, body, place)
        body = substitute(body, {place: var})
        if lower is not None and upper is not None:
            inside = (_end(attempt, lower, subject) < var) & (var <= _end(attempt, upper, subject))
            attempt.blur("", "an integral under a measure leaves out its lower end")
        else:
            inside = _domain(attempt, var, lower, body)
    return _entrywise(body, lambda entry: _over(distribution, var, inside, entry))


def _unwritten(attempt: Attempt, distribution: Term, body: Term, place: Var) -> Var:
    r"""The variable of `\int h \, dQ`."""
    for var in body.variables:
        if var is point(var.type) and place not in body.variables:
            move(attempt, distribution, var.type)
    outside = {habits.letter(name) for name in attempt.usage.bare if habits.letter(name) in habits.CONSTANTS}
    uses = [use for use in attempt.guessed_in(body) if not use.arguments and habits.letter(use.name) not in outside]
    uses = [use for use in uses if isinstance(attempt.findings.sorts.get(use, REAL), Number) and not use.indices]
    alike = [var for var in body.variables if var.type is place.type and var is not place]
    if len(alike) == 1 and not isinstance(place.type, Number | MatrixType):
        return alike[0]
    attempt.depend(uses, place)
    if place not in body.variables and body.variables:
        attempt.blur("", "the integrand does not vary")
    return place


def _differentials(node: Node) -> list[tuple[Node, int]] | None:
    r"""The variables of `\partial x^2` or `\partial x \, \partial y`, each with its order."""
    factors = [factor for factor in factors_of(node) if not factor.is_a("op", " ")]
    found = []
    for mark, subject in zip(factors[::2], factors[1::2], strict=False):
        raised = mark if mark.kind == "sup" else subject
        is_power = raised.kind == "sup" and raised.args[1].kind == "number" and raised.args[1].text.isdigit()
        subject = subject.args[0] if is_power and raised is subject else subject
        if not derivative_mark(mark) or not name_of(unbracketed(subject)):
            return None
        found.append((unbracketed(subject), int(raised.args[1].text) if is_power else 1))
    return found if len(factors) == 2 * len(found) else None


def _order(mark: Node) -> int | None:
    if mark.kind != "sup":
        return 1
    return int(mark.args[1].text) if mark.args[1].kind == "number" and mark.args[1].text.isdigit() else None


def derived(attempt: Attempt, fraction: Node, operand: Node, whole: Node) -> Term:
    r"""`\frac{d}{dx}` of the operand."""
    variables, order = _differentials(fraction.args[1]), _order(factors_of(fraction.args[0])[0])
    if variables is None or order is None or order > _MAX_ORDER:
        return attempt.opaque(whole, "this derivative")
    if order != sum(times for _, times in variables):
        raise ReadError("the orders of the derivative do not agree", fraction.start)
    return along(attempt, [subject for subject, times in variables for _ in range(times)], operand, whole)


def along(attempt: Attempt, subjects: list[Node], operand: Node, whole: Node) -> Term:
    """The derivative in each subject in turn; in a vector or a matrix, the gradient."""
    if not subjects:
        return value(attempt, operand)
    place = value(attempt, subjects[0])
    if place.op in (ops.call, ops.entry, ops.item) and subjects[0].kind == "sub":
        stem = unscripted(subjects[0])
        others = [node for node in operand.walk() if node.kind == "sub" and unscripted(node) == stem]
        if (
            any(node != subjects[0] for node in others)
            or not others
            or list(symbols_in(operand)).count(stem.text) > len(others)
        ):
            return attempt.opaque(whole, "a derivative in one of several entries")
    var = bound_variable(attempt, subjects[0], place.type if is_matrix(place) else REAL)
    with attempt.binding({} if place is var else {spell(subjects[0]): var}):
        body = along(attempt, subjects[1:], operand, whole)
    uses = [use for use in attempt.guessed_in(body) if not use.arguments and use.name != var.name]
    if var not in body.variables:
        attempt.depend(uses, var)
        if body.variables:
            return attempt.opaque(whole, "the derivative of what does not show its variable", var.type)
    if not is_matrix(var):
        return _entrywise(body, lambda entry: ops.derivative(Lambda(var, entry), place))
    if is_matrix(body):
        return attempt.opaque(whole, "this Jacobian", MatrixType(body.type.parts[0], var.type.parts[0]))
    return vocabulary.gradient(Lambda(var, body), place)


def quotient_of_differentials(attempt: Attempt, upper: Node, lower: Node, whole: Node) -> Term | None:
    """`dQ/dP` or `dy/dx`. None if the d is a plain factor."""
    above, below = ([part for part in factors_of(node) if not part.is_a("op", " ")] for node in (upper, lower))
    if len(above) < 2 or len(below) < 2 or not derivative_mark(above[0]) or not derivative_mark(below[0]):
        return None
    one, other = run_of(above[1:]), run_of(below[1:])
    if above[0].kind != "sup" and all(is_measure(attempt, node, habits.PLAINLY_MEASURES) for node in (one, other)):
        if not all(spell(node) in attempt.usage.called and spell(node) not in attempt.scope for node in (one, other)):
            first, second = together(attempt, one, other)
            place = fresh("x", first.type.parts[0], (*first.variables, *second.variables))
            return Lambda(place, ops.density(first, second, place))
    if unscripted(above[0]).is_a("symbol", "d"):
        if attempt.meanings("d") and not (len(above) > 2 and above[2].kind == "group"):
            return None
        is_plain = all(part.kind == "symbol" for part in above[1:] + below[1:])
        ways = "d marks a derivative", "d is a number"
        if _differentials(lower) is None or (is_plain and attempt.choose("d", *ways)):
            return None
    return derived(attempt, branch("fraction", "", above[0], lower), _product(above[1:]), whole)


def gradient(attempt: Attempt, operator: Node, operand: Node, whole: Node) -> Term:
    subject, power = scripts_of(operator)
    factors = factors_of(operand)
    argument = (
        factors[-1].args[0] if len(factors) == 2 and factors[-1].is_a("group", "()") and factors[-1].args else None
    )
    size = attempt.usual_size()
    if power is not None:
        return attempt.opaque(whole, "a second derivative", MatrixType(size, size))
    if subject is not None and name_of(subject):
        if argument is None or mentions([argument], {spell(subject)}):
            shaped(attempt, value(attempt, subject))
            return along(attempt, [subject], operand, whole)
    if argument is None or argument.kind == "list" or not name_of(factors[0]):
        return attempt.opaque(whole, "this gradient", Matrix(size))
    place = shaped(attempt, value(attempt, argument))
    var = Var("?", place.type if is_matrix(place) else REAL)
    call = branch("run", "", factors[0], branch("group", "()", attempt.hold(var, argument)))
    body = number(attempt, call)
    named = fresh("u", var.type, body.variables)
    function = Lambda(named, substitute(body, {var: named}))
    return vocabulary.gradient(function, place) if is_matrix(place) else ops.derivative(function, place)


def differentiated(function: Term, order: int, node: Node) -> Term:
    """A function of one real variable, so many times."""
    if not isinstance(function.type, Function) or not isinstance(function.type.domain, Number):
        raise Mismatch(f"{shown(node)} is no function of a number", node.start)
    for _ in range(order):
        var = fresh("x", REAL, function.variables)
        function = Lambda(var, ops.derivative(function, var))
    return function


def evaluated(attempt: Attempt, body: Node, lower: Node, upper: Node | None, whole: Node) -> Term:
    r"""`F(x) \big|_a^b`, and `F(x) \big|_{x=a}`. At an infinite end it is the limit."""
    if lower.kind == "chain" and len(lower.args) == 3 and lower.args[1].text == "=":
        subject = lower.args[0]
    else:
        names = {name for name in symbols_in(body) if name in attempt.usage.bound}
        names = names or set(symbols_in(body)) & {"x", "t", "u", "y", "z", "s"}
        subject = Node("symbol", names.pop()) if len(names) == 1 else _ONE
    if not name_of(subject):
        return attempt.opaque(whole, "an evaluation that does not name its variable")
    var = bound_variable(attempt, subject, REAL)
    with attempt.binding({spell(subject): var}):
        function = Lambda(var, number(attempt, body))

    def at(end: Node) -> Term:
        place = _end(attempt, end, subject)
        return ops.limit(function, place) if ops.INFINITY in place.walk() else function(place)

    return at(lower) if upper is None else at(upper) - at(lower)
