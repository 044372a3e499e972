"""`product` and `total`: factors that stand side by side, and terms with signs between them."""

from functools import reduce

from pbsym.errors import TermError
from pbsym.latex.read.elaborate import binders, calculus
from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.arithmetic import add, as_value, is_matrix, multiply, value
from pbsym.latex.read.elaborate.averages import average
from pbsym.latex.read.elaborate.calls import call
from pbsym.latex.read.elaborate.distributions import density_of_variable, is_measure
from pbsym.latex.read.elaborate.divergences import differential_entropy
from pbsym.latex.read.elaborate.dots import has_dots, pattern_of
from pbsym.latex.read.elaborate.elaborator import Elaborator, SortMismatch
from pbsym.latex.read.elaborate.numerals import recurring
from pbsym.latex.read.elaborate.operator_scope import (
    D_SPELLINGS,
    Factors,
    apply_scripts,
    derivative_mark,
    end_of_unit,
    operator_at,
)  # fmt: skip
from pbsym.latex.read.elaborate.operators import operation
from pbsym.latex.read.elaborate.series import GOES_ON, endless
from pbsym.latex.read.elaborate.usage import bound_by, is_argument, mentions, name_of, symbols_in
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, ReadError, branch, factors_of, run_of, unknown_command, unscripted
from pbsym.terms import INT, PROP, Function, Lambda, MeasureType, Term, all_of, compatible, fresh, ops

MAX_OPERANDS = 150
_TIMES = (" ", "*", "times", "star")
_UNEXPRESSED = {"circ": "a composition", "otimes": "a tensor product", "odot": "an entrywise product"}
MULTIPLIES = "a number before a fraction multiplies it"


def _check_length(node: Node) -> None:
    if len(node.args) > MAX_OPERANDS:
        raise ReadError(f"a sum or a product has more than {MAX_OPERANDS} parts", node.start)


def product(elab: Elaborator, node: Node) -> Term:
    _check_length(node)
    factors = factors_of(node)
    for command in _loose_commands(node) if elab.unknowns else ():
        raise unknown_command(command)
    if has_dots(factors) and not any(bound_by(factor) for factor in factors):
        return _dotted_product(elab, node)
    _notice_differentials(elab, factors)
    units: list[tuple[str, Term, Node]] = []
    at, mark = 0, ""
    while at < len(factors):
        negated = factors[at].is_a("op", "-")
        if factors[at].kind == "op" and not negated:
            if mark.strip() or (not units and factors[at].text != " "):
                raise ReadError("an operator lacks an operand", factors[at].start)
            mark, at = factors[at].text, at + 1
            continue
        start = at + negated
        if start == len(factors) or factors[start].kind == "op":
            raise ReadError("an operator lacks an operand", factors[at].start)
        term, at = (_unit_or_unknown if elab.unknowns else _unit)(elab, factors, start)
        written = run_of(factors[start:at])
        units.append((mark, -as_value(elab, term, written) if negated else term, written))
        mark = ""
    return units[0][1] if len(units) == 1 else _combined(elab, units, node)


def _notice_differentials(elab: Elaborator, factors: Factors) -> None:
    if len(factors) > 1 and factors[-2].is_a("symbol", *D_SPELLINGS) and not elab.meanings(factors[-2].text):
        marks = ("op", "/")
        if name_of(factors[-1]) and not any(unscripted(f).is_a("operator", "int") or f.is_a(*marks) for f in factors):
            elab.mark_opaque("d", "d is a number, and no differential")


def _unit_or_unknown(elab: Elaborator, factors: Factors, at: int) -> tuple[Term, int]:
    end = end_of_unit(elab, factors, at)
    is_head = unscripted(factors[at]).kind in ("symbol", "command") and end == at + 1
    end += is_head and _precedes_bracket(factors, at)
    piece = run_of(factors[at:end])
    if elab.unknowns and (unknown := elab.unknowns.term(piece)) is not None:
        return unknown, end
    try:
        if unscripted(factors[at]).kind == "command":
            raise unknown_command(unscripted(factors[at]))
        return _unit(elab, factors, at)
    except TermError as error:
        elab.fail(piece, SortMismatch(str(error), piece.start))
    except ReadError as error:
        elab.fail(piece, error)


def _precedes_bracket(factors: Factors, at: int) -> bool:
    return at + 1 < len(factors) and unscripted(factors[at + 1]).is_a("group", "()", "[]")


def _loose_commands(node: Node) -> list[Node]:
    """The unknown commands among some factors that show no operand, and so may be signs, brackets or operators."""
    factors = [unscripted(factor) for factor in factors_of(node.args[0] if node.kind == "minus" else node)]
    return [
        factor
        for at, factor in enumerate(factors)
        if factor.kind == "command" and not factor.args and len(factors) > 1
        if not _precedes_bracket(factors, at) or (at and factors[at - 1].kind not in ("op", "operator", "fraction"))
    ]


def _unit(elab: Elaborator, factors: Factors, at: int) -> tuple[Term, int]:
    if elab.notation and (found := elab.notation(factors, at)):
        return found
    if (quotient := _slashed_differentials(elab, factors, at)) is not None:
        return _applied(elab, quotient[0], factors, quotient[1])
    if name := operator_at(elab, factors, at):
        return operation(elab, name, factors, at)
    head, end = factors[at], at + 1
    is_spaced = end + 1 < len(factors) and factors[end].is_a("op", " ") and _holds_arguments(factors[end + 1])
    after = factors[end + is_spaced] if end < len(factors) else Node("end")
    group = unscripted(after)
    if group.is_a("group", "()", "[]") and head.kind in ("symbol", "sub", "sup", "prime", "text"):
        term = density_of_variable(elab, head, group) or differential_entropy(elab, head, group)
        if (term := term or call(elab, head, group)) is not None:
            return apply_scripts(elab, term, after), end + is_spaced + 1
    if _integrates(elab, head, group):
        elab.mark_opaque(spell(head), f"{spell(head)} before a function is the mean under some distribution")
        return average(elab, "E", head, after, run_of([head, after])), end + 1
    if head.kind == "fraction" and group.is_a("group", "()") and not is_spaced:
        if (term := calculus.derivative_at(elab, head, group)) is not None:
            return apply_scripts(elab, term, after), end + 1
    if head.kind == "sup" and head.args[1].is_a("label", "-") and after.kind == "number":
        raise ReadError("only the minus sign is raised; the power needs braces", head.args[1].start)
    beyond = factors[end + 1] if after.is_a("op", " ") and end + 1 < len(factors) else after
    if head.kind == "number" and beyond.kind == "number":
        raise ReadError("two numbers stand side by side", beyond.start)
    if (term := recurring(elab, head, after)) is not None:
        return term, end + 1
    if head.kind == "number" and after.kind == "fraction" and all(arg.kind == "number" for arg in after.args):
        is_one_character = after.end - after.start == 1  # as ½ is
        if is_one_character or elab.choose("mixed", MULTIPLIES, "a number before a fraction is a mixed number"):
            return elab.term(head) + elab.term(after), end + 1
    return _applied(elab, elab.term(head), factors, end)


def _integrates(elab: Elaborator, head: Node, after: Node) -> bool:
    """Whether `Pf` is a mean, as in empirical process theory: `P` is a distribution, or `P_n` stands in the step."""
    if not (name_of(head) and unscripted(head).is_a("symbol", "P") and after.is_a("symbol", "f", "g")):
        return False
    has_empirical = any(spell(node) == "P_n" for tree in elab.usage.trees for node in tree.walk() if node.kind == "sub")
    is_free = not elab.meanings("P") and not elab.meanings("P_n")
    return after.text not in elab.usage.called and (is_measure(elab, head, frozenset()) or (has_empirical and is_free))


def _slashed_differentials(elab: Elaborator, factors: Factors, at: int) -> tuple[Term, int] | None:
    r"""The term for `dQ/dP` or `\partial f(x) / \partial x`, and where it ends."""
    slashes = range(at + 2, min(at + 5, len(factors) - 2)) if derivative_mark(factors[at]) else ()
    slash = next((place for place in slashes if factors[place].is_a("op", "/")), None)
    if slash is None or any(factor.kind == "op" for factor in (factors[slash - 1], *factors[slash + 1 : slash + 3])):
        return None
    upper, lower, whole = (run_of(factors[a:b]) for a, b in ((at, slash), (slash + 1, slash + 3), (at, slash + 3)))
    term = calculus.quotient_of_differentials(elab, upper, lower, whole)
    return None if term is None else (term, slash + 3)


def _holds_arguments(factor: Node) -> bool:
    return factor.is_a("group", "()") and bool(factor.args) and factor.args[0].kind == "list"


def _applied(elab: Elaborator, term: Term, factors: Factors, end: int) -> tuple[Term, int]:
    r"""The term with its argument, and the next place, if it is a function that is no name: `\frac{dQ}{dP}(w)`."""
    group = unscripted(factors[end]) if end < len(factors) else Node("end")
    if not group.is_a("group", "()") or not is_argument(group):
        return term, end
    if isinstance(term.type, Function) and group.args[0].kind != "list":
        argument = elab.term(group.args[0])
        if not compatible(argument.type, term.type.domain):
            elab.suggest(argument, term.type.domain)
            return apply_scripts(
                elab, elab.opaque(run_of([factors[end - 1], group]), "this value"), factors[end]
            ), end + 1
        return apply_scripts(elab, term(argument), factors[end]), end + 1
    if factors[end - 1].kind in ("group", "fraction", "accent") and term.variables and group.args[0].kind != "number":
        holds_functions = any(
            isinstance(var.type, Function | MeasureType)
            or conventions.letter(var.name) in conventions.OFTEN_FUNCTIONS | conventions.MEASURES - {"p", "q"}
            for var in term.variables
        )
        if not is_matrix(term) and (holds_functions or group.args[0].kind == "list"):
            return apply_scripts(
                elab, elab.opaque(run_of([factors[end - 1], group]), "this value"), factors[end]
            ), end + 1
    return term, end


def _combined(elab: Elaborator, units: list[tuple[str, Term, Node]], node: Node) -> Term:
    marks = {mark for mark, _, _ in units[1:]}
    terms = [term for _, term, _ in units]
    if marks <= {"otimes", "times"} and all(isinstance(term.type, MeasureType) for term in terms):
        return reduce(ops.product_measure, terms)
    if marks in ({"wedge"}, {"vee"}) and all(term.type is PROP for term in terms):
        return all_of(*terms) if marks == {"wedge"} else reduce(ops.or_, terms)
    if marks == {"odot"} and all(is_matrix(term) and term.type is terms[0].type for term in terms):
        return _entrywise_product(terms)
    for mark in sorted(marks & _UNEXPRESSED.keys()):
        return elab.opaque(node, _UNEXPRESSED[mark])
    terms = [as_value(elab, term, written) for _, term, written in units]
    if marks & {"wedge", "vee"}:
        if len(marks) > 1:
            raise ReadError("a minimum or maximum of products needs brackets", node.start)
        return reduce(ops.minimum if marks == {"wedge"} else ops.maximum, terms)
    if len(units) == 2 and marks == {"*"} and all(map(is_matrix, terms)) and terms[0].type is terms[1].type:
        if terms[0].type.parts[1].value == 1:
            return multiply(elab, [ops.transpose(terms[0]), terms[1]])
    return _with_slashes(elab, units, terms)


def _entrywise_product(matrices: list[Term]) -> Term:
    row, column = (fresh(name, INT, [var for one in matrices for var in one.variables]) for name in "ij")
    entry = reduce(ops.mul, (ops.entry(one, row, column) for one in matrices))
    return ops.tabulate(ops.zeros(*matrices[0].type.parts), Lambda(row, Lambda(column, entry)))


def _with_slashes(elab: Elaborator, units: list[tuple[str, Term, Node]], terms: list[Term]) -> Term:
    """The product. After a slash, factors that touch may all divide, as in `x/2n`; less likely in `1/2 x`."""
    done: list[Term] = []
    at = 0
    while at < len(units):
        end = at + 1
        if units[at][0] != "/":
            done.append(terms[at])
        else:
            while end < len(units) and units[end][0] == "":
                end += 1
            is_ratio = units[at - 1][2].kind == units[at][2].kind == "number"
            is_operator = end > at + 1 and unscripted(factors_of(units[at + 1][2])[0]).kind == "operator"
            likely = not is_operator and not (is_ratio and (end > at + 1 and units[at + 1][2].kind != "symbol"))
            ways = "a slash divides by the next factor alone", "a slash divides by the whole product after it"
            if end > at + 1 and elab.choose(("slash", likely), *ways[:: -1 if likely else 1]) == likely:
                end = at + 1
            divisor = multiply(elab, terms[at:end])
            if is_matrix(divisor):
                raise SortMismatch("a matrix cannot divide", units[at][2].start)
            done = [multiply(elab, done) / divisor]
        at = end
    return multiply(elab, done)


def _dotted_product(elab: Elaborator, node: Node) -> Term:
    factors, units, at = [part for part in node.args if not part.is_a("op", *_TIMES)], [], 0
    while at < len(factors):
        end = at + 1 if factors[at].kind in ("dots", "op") else end_of_unit(elab, factors, at)
        units.append(run_of(factors[at:end]))
        at = end
    if units[-1].kind == "dots":
        raise ReadError("the dots do not end", units[-1].start)
    pattern = pattern_of(units) if has_dots(units) and all(unit.kind != "op" for unit in units) else None
    if pattern is None:
        return elab.opaque(node, "a product with dots")
    held = elab.hold(binders.from_pattern(elab, "prod", pattern), run_of(units[pattern.start : pattern.end]))
    rest = [*units[: pattern.start], held, *units[pattern.end :]]
    return elab.term(run_of([part for unit in rest for part in (Node("op", "*"), *factors_of(unit))][1:]))


def total(elab: Elaborator, node: Node) -> Term:
    _check_length(node)
    loose = [(command, addend) for addend in node.args if elab.unknowns for command in _loose_commands(addend)]
    for command, addend in loose:
        if command.end < addend.end or command != loose[0][0]:
            raise unknown_command(command)
    addends = _within_reach(elab, list(node.args))
    signs = [addend.kind == "minus" for addend in addends]
    bodies = [addend.args[0] if addend.kind == "minus" else addend for addend in addends]
    while has_dots(bodies):
        pattern = pattern_of(bodies)
        if bodies[-1].kind == "dots":
            if (pattern := endless(bodies, signs)) is None:
                raise ReadError("the dots do not end", bodies[-1].start)
            elab.mark_opaque("", GOES_ON)
        elif pattern is None or len(set(signs[pattern.start : pattern.end])) > 1:
            return elab.opaque(node, "a sum with dots")
        written = branch("sum", "", *bodies[pattern.start : pattern.end])
        bodies[pattern.start : pattern.end] = [elab.hold(binders.from_pattern(elab, "sum", pattern), written)]
        del signs[pattern.start + 1 : pattern.end]
    result = -value(elab, bodies[0]) if signs[0] else value(elab, bodies[0])
    for subtracted, body in zip(signs[1:], bodies[1:], strict=True):
        result = add(elab, result, value(elab, body), subtracted)
    return result


def _within_reach(elab: Elaborator, addends: list[Node]) -> list[Node]:
    r"""The addends, joined where an index shows that a sum takes in what follows: `\sum_i a_i + b_i`."""
    for at, addend in enumerate(addends[:-1]):
        body = addend.args[0] if addend.kind == "minus" else addend
        factors = factors_of(body)
        for place, factor in enumerate(factors[:-1]):
            names = bound_by(factor) - elab.local.keys()
            if is_derivative := operator_at(elab, factors, place) == "derivative":
                names = set(symbols_in(factor.args[1])) - set(D_SPELLINGS) if factor.kind == "fraction" else set()
            later = [end for end in range(at + 1, len(addends)) if names and mentions([addends[end]], names)]
            is_free_before = bool(later) and mentions(addends[:at], names)
            if not later or not _takes_in(elab, names, factors, place, is_derivative, is_free_before):
                continue
            first = run_of(factors[place + 1 :]) if factors[place + 1].kind != "op" else _signed(factors[place + 1 :])
            inner = branch("group", "()", branch("sum", "", first, *addends[at + 1 : later[-1] + 1]))
            body = branch("run", "", *factors[: place + 1], inner)
            whole = branch("minus", "", body) if addend.kind == "minus" else body
            return [*addends[:at], whole, *_within_reach(elab, addends[later[-1] + 1 :])]
    return addends


def _signed(factors: Factors) -> Node:
    rest = factors[1:] if factors[1].kind != "op" else factors[2:]
    return branch("minus", "", run_of(rest)) if any(f.is_a("op", "-") for f in factors[:2]) else run_of(rest)


def _takes_in(
    elab: Elaborator, names: set[str], factors: Factors, place: int, is_derivative: bool, is_free_before: bool
) -> bool:
    """The variable may also be a free one of the same name: surely so after a closed bracket."""
    if place + 2 == len(factors) and factors[-1].is_a("group", "()", "[]", "{}"):
        return False
    ways = "an operator takes in the later terms that hold its variable", "an operator ends at the next sign"
    if is_derivative:
        return factors[place + 1].kind != "group" and bool(elab.choose("reach of a derivative", *ways[::-1]))
    is_free_too = is_free_before or any(not meaning.indices for name in names for meaning in elab.meanings(name))
    return not is_free_too or not elab.choose("reach of a sum", *ways)
