"""Derivatives, gradients, densities dQ/dP, and values between two ends."""

from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.arithmetic import as_matrix, entrywise, is_matrix, is_vector, number, value
from pbsym.latex.read.elaborate.distributions import is_measure, measure_pair
from pbsym.latex.read.elaborate.elaborator import Elaborator, SortMismatch, display, point
from pbsym.latex.read.elaborate.integrals import end_value, join_factors
from pbsym.latex.read.elaborate.lookup import lookup
from pbsym.latex.read.elaborate.operator_scope import (
    closing_differential,
    derivative_mark,
)  # fmt: skip
from pbsym.latex.read.elaborate.ranges import bound_variable
from pbsym.latex.read.elaborate.usage import (
    AVERAGES,
    arguments_of,
    is_argument,
    mentions,
    name_of,
    scripts_of,
    symbols_in,
    unbracketed,
)
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, ReadError, branch, factors_of, run_of, unscripted
from pbsym.terms import (
    INT,
    REAL,
    Function,
    Lambda,
    Matrix,
    MatrixType,
    Number,
    Term,
    Var,
    between,
    fresh,
    is_subtype,
    ops,
    substitute,
    vocabulary,
)
from pbsym.terms.traversal import replace

_MAX_ORDER = 6
_CONSTANTS = ("C", "c", "K", r"\mathrm{const}")
_SPREADS = (r"\sigma", r"\tau", "s")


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


def read_derivative(elab: Elaborator, fraction: Node, operand: Node, whole: Node) -> Term:
    r"""The term for `\frac{d}{dx}` of the operand."""
    variables, order = _differentials(fraction.args[1]), _order(factors_of(fraction.args[0])[0])
    if variables is None or order is None or order > _MAX_ORDER:
        return elab.opaque(whole, "this derivative")
    if (
        order == 1
        and len(variables) == 1
        and variables[0][1] == 2
        and conventions.letter(spell(variables[0][0])) in _SPREADS
    ):
        return _in_square(elab, variables[0][0], operand)
    if order != sum(times for _, times in variables):
        raise ReadError("the orders of the derivative do not agree", fraction.start)
    term = derivative_in(elab, [subject for subject, times in variables for _ in range(times)], operand, whole)
    ways = "a derivative in a vector is a column", "a derivative in a vector is a row"
    return (
        ops.transpose(term)
        if term.op is vocabulary.gradient and is_vector(term) and elab.choose("layout", *ways)
        else term
    )


def derivative_in(elab: Elaborator, subjects: list[Node], operand: Node, whole: Node) -> Term:
    """The derivative in each subject in turn; in a vector or a matrix, the gradient."""
    if not subjects:
        return value(elab, operand)
    place = value(elab, subjects[0])
    if place.op in (ops.call, ops.entry, ops.item) and subjects[0].kind == "sub":
        return _in_one_entry(elab, place, derivative_in(elab, subjects[1:], operand, whole), whole)
    var = bound_variable(elab, subjects[0], place.type if is_matrix(place) else REAL)
    with elab.binding({} if place is var else {spell(subjects[0]): var}):
        body = derivative_in(elab, subjects[1:], operand, whole)
    uses = [use for use in elab.guessed_in(body) if not use.arguments and use.name != var.name]
    body = substitute(body, {point(var.type): var})
    if place.args and place.variables and place is not point(place.type):  # a defined name, in other definitions too
        body = replace(body, {place: var})
        if len(place.variables) == 1 and place.variables[0] in body.variables:
            return elab.opaque(whole, "the derivative of what also depends on its variable in another way", var.type)
    elab.depend(
        [use for use in uses if use.name in conventions.BARE_FUNCTIONS or use.name + "'" in elab.usage.bare], var
    )
    if var not in body.variables:
        elab.depend(uses, var)
        if body.variables:
            return elab.opaque(whole, "the derivative of what does not show its variable", var.type)
    if not is_matrix(var):
        return entrywise(body, lambda entry: ops.derivative(Lambda(var, entry), place))
    if body.op is vocabulary.gradient and body.type is var.type and is_vector(var) and body.args[1] is var:
        row, column = (fresh(name, INT, body.variables) for name in "ij")
        second = ops.entry(vocabulary.gradient(Lambda(var, ops.entry(body, row, 1)), place), column, 1)
        return ops.tabulate(ops.identity(var.type.parts[0]), Lambda(row, Lambda(column, second)))
    if is_matrix(body):
        return elab.opaque(whole, "this Jacobian", MatrixType(body.type.parts[0], var.type.parts[0]))
    return vocabulary.gradient(Lambda(var, body), place)


def _in_one_entry(elab: Elaborator, place: Term, body: Term, whole: Node) -> Term:
    """The derivative in one member of a family, or one entry of a matrix, while the others stay."""
    holder = place.args[0]
    if not isinstance(holder, Var) or holder not in body.variables or place.op is ops.item or is_matrix(place):
        return elab.opaque(whole, "this derivative in one of several entries", place.type)
    var = fresh("s", REAL, body.variables)
    alone = replace(body, {place: var})
    if holder not in alone.variables:
        return entrywise(alone, lambda entry: ops.derivative(Lambda(var, entry), place))
    if place.op is ops.entry and not is_matrix(body):
        return ops.entry(vocabulary.gradient(Lambda(holder, body), holder), *place.args[1:])
    index = place.args[1]
    if place.op is ops.entry or not is_subtype(index.type, INT):
        return elab.opaque(whole, "this derivative in one of several entries", body.type)
    for part in body.walk():
        if part.op in (ops.summation, ops.product) and holder in part.variables and isinstance(index, Var):
            if index.name not in elab.local and set(part.args[1].variables) <= set(body.variables):
                elab.facts[between(part.args[0], index, part.args[1])] = None
    other = fresh("i", INT, (*index.variables, *body.variables))
    varied = substitute(body, {holder: Lambda(other, ops.ite(other.eq(index), var, holder(other)))})
    return entrywise(varied, lambda entry: ops.derivative(Lambda(var, entry), place))


def _in_square(elab: Elaborator, subject: Node, operand: Node) -> Term:
    """The derivative in σ², for a positive σ."""
    root, body = number(elab, subject), number(elab, operand)
    if not isinstance(root, Var) or root not in body.variables:
        raise ReadError("the derivative does not show its variable", subject.start)
    var = fresh("v", REAL, body.variables)
    body = substitute(replace(body, {root**2: var}), {root: ops.sqrt(var)})
    return ops.derivative(Lambda(var, body), root**2)


def quotient_of_differentials(elab: Elaborator, upper: Node, lower: Node, whole: Node) -> Term | None:
    """The term for `dQ/dP` or `dy/dx`. None if the d is a plain factor."""
    above, below = ([part for part in factors_of(node) if not part.is_a("op", " ")] for node in (upper, lower))
    if len(above) < 2 or len(below) < 2 or not derivative_mark(above[0]) or not derivative_mark(below[0]):
        return None
    one, other = run_of(above[1:]), run_of(below[1:])
    if above[0].kind != "sup" and all(is_measure(elab, node, conventions.PLAINLY_MEASURES) for node in (one, other)):
        if not all(spell(node) in elab.usage.called and spell(node) not in elab.scope for node in (one, other)):
            first, second = measure_pair(elab, one, other)
            place = fresh("x", first.type.parts[0], (*first.variables, *second.variables))
            return Lambda(place, ops.density(first, second, place))
    if unscripted(above[0]).is_a("symbol", "d"):
        is_plain = all(part.kind == "symbol" for part in above[1:] + below[1:])
        is_declared = bool(elab.meanings("d")) and not (len(above) > 2 and above[2].kind == "group")
        is_declared = is_declared and not _varies_with(elab, one, other)
        if _differentials(lower) is None or (is_declared and (is_plain or not mentions([one], {spell(other)}))):
            return None
        if is_declared and elab.choose("d", "d marks a derivative", "d is a number"):
            return None
    return read_derivative(elab, branch("fraction", "", above[0], lower), join_factors(above[1:]), whole)


def _varies_with(elab: Elaborator, name: Node, other: Node) -> bool:
    """Whether the one is defined by a formula in the other."""
    formulas = (meaning.term for meaning in elab.meanings(spell(name)) if meaning.term.args)
    return any(variable.name == spell(other) for formula in formulas for variable in formula.variables)


def derivative_at(elab: Elaborator, fraction: Node, group: Node) -> Term | None:
    r"""The term for `\frac{\partial f}{\partial x}(x, y)`. None if the two are a product."""
    above = [part for part in factors_of(fraction.args[0]) if not part.is_a("op", " ")]
    variables = _differentials(fraction.args[1])
    if len(above) != 2 or not derivative_mark(above[0]) or not name_of(above[1]) or not variables:
        return None
    if is_measure(elab, above[1], conventions.PLAINLY_MEASURES):
        return None
    if unscripted(above[0]).is_a("symbol", "d") and elab.meanings("d"):
        return None
    known = lookup(elab, above[1])
    is_a_function = any(isinstance(meaning.term.type, Function) for meaning in known)
    if not is_argument(group):  # the chain rule is written with a factor in brackets too
        return elab.opaque(branch("run", "", fraction, group), "this value") if is_a_function and group.args else None
    if known and not is_a_function:
        is_defined = known[0].term.op is not None  # the bracket may be a point, or a factor
        return elab.opaque(branch("run", "", fraction, group), "this value") if is_defined else None
    whole, items = branch("run", "", fraction, group), arguments_of(group)[0]
    subjects = {subject for subject, _ in variables}
    operator = branch("fraction", "", above[0], fraction.args[1])
    if all(items.count(subject) == 1 for subject in subjects) and all(map(name_of, items)):
        return read_derivative(elab, operator, branch("run", "", above[1], group), whole)
    if len(items) != 1 or len(subjects) != 1 or not name_of(subject := subjects.pop()):
        return elab.opaque(whole, "this derivative")
    var = bound_variable(elab, subject, REAL)
    with elab.binding({spell(subject): var}):
        slope = read_derivative(elab, operator, branch("run", "", above[1], branch("group", "()", subject)), whole)
    return Lambda(var, slope)(number(elab, items[0]))


def gradient(elab: Elaborator, operator: Node, operand: Node, whole: Node) -> Term:
    subject, power = scripts_of(operator)
    factors = factors_of(operand)
    argument = (
        factors[-1].args[0] if len(factors) == 2 and factors[-1].is_a("group", "()") and factors[-1].args else None
    )
    size = elab.usual_size()
    if power is not None and power.is_a("number", "2"):
        subject = subject or argument
        if subject is not None and name_of(subject) and is_vector(as_matrix(elab, value(elab, subject))):
            return derivative_in(elab, [subject, subject], operand, whole)
    if power is not None:
        return elab.opaque(whole, "a second derivative", MatrixType(size, size))
    if subject is not None and name_of(subject):
        if argument is None or mentions(factors, {spell(subject)}):
            if not _is_squared(subject, operand):
                as_matrix(elab, value(elab, subject))
            return derivative_in(elab, [subject], operand, whole)
    if argument is None or argument.kind == "list" or not name_of(factors[0]):
        return elab.opaque(whole, "this gradient", Matrix(size))
    place = as_matrix(elab, value(elab, argument))
    var = Var("?", place.type if is_matrix(place) else REAL)
    call = branch("run", "", factors[0], branch("group", "()", elab.hold(var, argument)))
    body = number(elab, call)
    named = fresh("u", var.type, body.variables)
    function = Lambda(named, substitute(body, {var: named}))
    return vocabulary.gradient(function, place) if is_matrix(place) else ops.derivative(function, place)


def _is_squared(subject: Node, operand: Node) -> bool:
    r"""Whether the operand shows the subject to be a number: in `(x - \mu)^2`, or in `N(x; \mu, \sigma^2)`."""
    for node in operand.walk():
        if node.kind == "sup" and node.args[1].is_a("number", "2") and node.args[0].is_a("group", "()"):
            terms = (term.args[0] if term.kind == "minus" else term for term in node.args[0].args[0].args)
            if node.args[0].args[0].kind == "sum" and subject in terms:
                return True
        elif node.is_a("group", "()") and (found := arguments_of(node))[1] in (";,", "|,") and subject in found[0]:
            if found[0][-1].kind == "sup" and found[0][-1].args[1].is_a("number", "2"):
                return True
    return False


def nth_derivative(function: Term, order: int, node: Node) -> Term:
    """A function of one real variable, so many times."""
    if not isinstance(function.type, Function) or not isinstance(function.type.domain, Number):
        raise SortMismatch(f"{display(node)} is no function of a number", node.start)
    for _ in range(order):
        var = fresh("x", REAL, function.variables)
        function = Lambda(var, ops.derivative(function, var))
    return function


def evaluate_between(elab: Elaborator, body: Node, lower: Node, upper: Node | None, whole: Node) -> Term:
    r"""The term for `F(x) \big|_a^b` or `F(x) \big|_{x=a}`. At an infinite end it is the limit."""
    if lower.kind == "chain" and len(lower.args) == 3 and lower.args[1].text == "=":
        subject = lower.args[0]
    else:
        names = {name for name in symbols_in(body) if name in elab.usage.bound}
        names = names or set(symbols_in(body)) & {"x", "t", "u", "y", "z", "s"}
        subject = Node("symbol", names.pop()) if len(names) == 1 else whole
    if not name_of(subject):
        return elab.opaque(whole, "an evaluation that does not name its variable")
    var = bound_variable(elab, subject, REAL)
    with elab.binding({spell(subject): var}):
        function = Lambda(var, number(elab, body))

    def at(end: Node) -> Term:
        place = end_value(elab, end, subject)
        return ops.limit(function, place) if ops.INFINITY in place.walk() else function(place)

    return at(lower) if upper is None else at(upper) - at(lower)


def antiderivative(elab: Elaborator, integral: Node, result: Node) -> tuple[Term, Term] | None:
    r"""f and the derivative of F, which `\int f \, dx = F + C` says are equal."""
    factors = factors_of(integral)
    if not factors[0].is_a("operator", "int") or closing_differential(factors, 0) != len(factors) - 2:
        return None
    subject = factors[-1]
    if subject.kind != "symbol" or any(node.is_a("operator", "int", *AVERAGES) for node in result.walk()):
        return None
    if not mentions([result], {subject.text}) or is_measure(elab, subject, conventions.PLAINLY_MEASURES):
        return None
    if result.kind == "sum" and spell(result.args[-1]) in _CONSTANTS and not elab.meanings(spell(result.args[-1])):
        result = branch("sum", "", *result.args[:-1])
    elab.note("", "an integral without ends is an antiderivative")
    return number(elab, join_factors(factors[1:-2])), derivative_in(elab, [subject], result, result)
