"""From a node to its term, by the kind of the node."""

from collections.abc import Callable
from functools import reduce

from pbsym.latex.read.elaborate import calculus, claims, habits, runs
from pbsym.latex.read.elaborate.arithmetic import (
    alike,
    as_value,
    is_matrix,
    is_square,
    is_vector,
    matrix_power,
    number,
    shaped,
    transposed,
    value,
)  # fmt: skip
from pbsym.latex.read.elaborate.attempt import Attempt, Mismatch, shown
from pbsym.latex.read.elaborate.averages import average
from pbsym.latex.read.elaborate.dots import has_dots
from pbsym.latex.read.elaborate.ranges import bound_variable
from pbsym.latex.read.elaborate.reach import operator_at
from pbsym.latex.read.elaborate.sets import condition, predicate, size
from pbsym.latex.read.elaborate.symbols import at_point, declared, index, is_euler, symbol
from pbsym.latex.read.elaborate.usage import TRANSPOSES, name_of, symbols_in
from pbsym.latex.read.grammar import link_of
from pbsym.latex.read.scope import OUTCOME
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, ReadError, unscripted
from pbsym.latex.read.vocabulary import OTHERWISE
from pbsym.terms import (
    INT,
    NAT,
    PROP,
    Function,
    Lambda,
    Matrix,
    MatrixType,
    MeasureType,
    Num,
    Number,
    Term,
    Var,
    between,
    fresh,
    ops,
    vocabulary,
)  # fmt: skip

MAX_ENTRIES = 400


def elaborate(attempt: Attempt, node: Node) -> Term:
    if node.kind in ("sub", "sup", "operator") and operator_at(attempt, (node,), 0):
        return runs.product(attempt, node)
    if node.kind not in _BY_KIND:
        what = {"dots": "dots", "list": "a list", "plusminus": "±", "label": "a mark"}.get(node.kind, shown(node))
        raise ReadError(f"{what} cannot stand for one value", node.start)
    return _BY_KIND[node.kind](attempt, node)


def _primed(attempt: Attempt, node: Node) -> Term:
    base = node.args[0]
    if name_of(node) and declared(attempt, node):
        return symbol(attempt, node)
    if not name_of(node):
        term = value(attempt, base)
        return ops.transpose(term) if is_matrix(term) and node.text == "'" else attempt.opaque(node, "this derivative")
    known = declared(attempt, base)
    if known and isinstance(known[0].term.type, Function) and isinstance(known[0].term.type.domain, Number):
        return calculus.differentiated(attempt.used(known[0]), len(node.text), base)
    if known and is_matrix(known[0].term) and node.text == "'":
        if attempt.choose(
            ("prime", spell(base)), f"{shown(node)} is another of its kind", f"{shown(node)} is a transpose"
        ):
            return ops.transpose(attempt.used(known[0]))
    return symbol(attempt, node)


def _subscripted(attempt: Attempt, node: Node) -> Term:
    base, script = node.args
    if name_of(node):
        return _labelled(attempt, node)
    if base.is_a("group", "norm"):
        return _norm(attempt, base, script, node)
    if base.is_a("group", "<>") and base.args and base.args[0].kind != "list":
        return average(attempt, "E", script, base.args[0], node)
    if base.kind == "evaluated" or (base.is_a("group", "[]") and base.args and script.kind == "chain"):
        return calculus.evaluated(attempt, base.args[0], script, None, node)
    if script.is_a("label", "+", "-"):
        return _part(attempt, base, script)
    if (
        base.kind in ("group", "held", "matrix")
        and not base.is_a("group", "{}", "<>")
        and script.kind not in ("chain", "label")
    ):
        term = attempt.term(base)
        places = script.args if script.kind in ("run", "list") else (script,)
        if is_matrix(term) and len(places) in ((1, 2) if is_vector(term) else (2,)):
            return ops.entry(term, *(index(attempt, place) for place in places), *[Num(1)] * (2 - len(places)))
    return attempt.opaque(node, "this subscripted expression")


def _part(attempt: Attempt, base: Node, mark: Node) -> Term:
    term = number(attempt, base)
    return ops.maximum(term if mark.text == "+" else -term, 0)


def _raised(attempt: Attempt, node: Node) -> Term:
    base, script = node.args
    mark = spell(script)
    if name_of(node):
        return _labelled(attempt, node)
    if (
        base.kind == "sub"
        and (base.args[0].kind == "evaluated" or base.args[0].is_a("group", "[]"))
        and base.args[0].args
    ):
        if base.args[0].kind == "evaluated" or not base.args[1].is_a("label", "+"):
            return calculus.evaluated(attempt, base.args[0].args[0], base.args[1], script, node)
    if is_euler(attempt, base) and mark not in (*TRANSPOSES, "T"):
        if script.kind == "number":
            attempt.term(base)
        if "i" in symbols_in(script) and not attempt.meanings("i") and "i" not in _subscripts(attempt):
            attempt.blur("i", "i is a real number")
        exponent = value(attempt, script)
        return attempt.opaque(node, "a matrix exponential", exponent.type) if is_matrix(exponent) else ops.exp(exponent)
    if mark in TRANSPOSES or (mark in ("T", "t") and _transposes(attempt, base, mark)):
        return transposed(attempt, value(attempt, base))
    if mark in (r"-\top", r"-\mathrm{T}"):
        return ops.transpose(ops.inverse(shaped(attempt, value(attempt, base), square=True)))
    if script.is_a("label", "+", "-"):
        return _part(attempt, base, script)
    if script.kind in ("label", "accent", "text") or (script.kind == "symbol" and habits.is_word(mark)):
        return attempt.opaque(node, "this marked expression")
    term = attempt.term(base)
    if isinstance(term.type, MeasureType) and not (base.is_a("symbol", r"\pi") and mark == "2"):
        return ops.iid(term, index(attempt, script))
    if term.type is PROP:
        return condition(attempt, node)
    term, exponent = as_value(attempt, term, base), number(attempt, script)
    if mark == "-1" and base.is_a("symbol", r"\Sigma"):
        shaped(attempt, term)
    return matrix_power(attempt, term, exponent, node) if is_matrix(term) else ops.power(term, exponent)


def _subscripts(attempt: Attempt) -> set[str]:
    nodes = (node for tree in attempt.usage.trees for node in tree.walk() if node.kind == "sub")
    return {name for node in nodes for name in symbols_in(node.args[1])}


def _transposes(attempt: Attempt, base: Node, mark: str) -> bool:
    """Whether a plain T is a transpose, and no power."""
    if is_matrix(at_point(attempt.term(base))):
        return (
            not attempt.meanings(mark)
            or not is_square(at_point(attempt.term(base)))
            or not attempt.choose("T", f"a raised {mark} is a transpose", f"a raised {mark} is a power")
        )
    nodes = [node for tree in attempt.usage.trees for node in tree.walk()]
    raised = sum(
        node.kind == "sup" and node.args[1].is_a("symbol", mark) and unscripted(node).kind != "operator"
        for node in nodes
    )
    return (
        mark == "T"
        and not attempt.meanings(mark)
        and raised == sum(node.is_a("symbol", mark) for node in nodes)
        and bool(attempt.blame(attempt.term(base)))
    )


def _labelled(attempt: Attempt, node: Node) -> Term:
    """`x^*` is a name, but `X^+` may be a positive part, and `x^{(2)}` a power."""
    base, script = node.args
    if not declared(attempt, node) and script.is_a("label", "+", "-"):
        known = declared(attempt, base)
        if isinstance(known[0].term.type, Number) if known else spell(base) in attempt.usage.bare:
            ways = "a sign in a script takes the positive or negative part", "a sign in a script is part of a name"
            if not attempt.choose("part", *ways):
                return _part(attempt, base, script)
    return symbol(attempt, node)


def _fraction(attempt: Attempt, node: Node) -> Term:
    if (term := calculus.quotient_of_differentials(attempt, *node.args, node)) is not None:
        return term
    if operator_at(attempt, (node,), 0):
        raise ReadError("the derivative lacks its operand", node.start)
    return value(attempt, node.args[0]) / number(attempt, node.args[1])


def _binomial(attempt: Attempt, node: Node) -> Term:
    if node.args[1].kind == "list":
        return attempt.opaque(node, "a multinomial coefficient")
    return ops.binomial(index(attempt, node.args[0], NAT), index(attempt, node.args[1], NAT))


def _root(attempt: Attempt, node: Node) -> Term:
    radicand = value(attempt, node.args[0])
    if is_matrix(radicand):
        return attempt.opaque(node, "the root of a matrix", radicand.type)
    return ops.sqrt(radicand) if len(node.args) == 1 else ops.power(radicand, 1 / number(attempt, node.args[1]))


def _group(attempt: Attempt, node: Node) -> Term:
    if not node.args:
        raise ReadError("the bracket is empty", node.start)
    inner = node.args[0]
    if node.text == "abs":
        return _absolute(attempt, node)
    if node.text == "norm":
        return _norm(attempt, node, None, node)
    if node.text in ("floor", "ceil"):
        return (ops.floor if node.text == "floor" else ops.ceiling)(number(attempt, inner))
    if node.text == "<>":
        return _angled(attempt, node)
    if inner.is_a("list", ",") and node.text in ("()", "[]") and all(item.kind != "chain" for item in inner.args):
        return _tuple(attempt, node)
    is_event = any(item.kind == "chain" for item in inner.items()) or spell(inner).startswith(r"\omega")
    if inner.kind == "list" and is_event:
        return condition(attempt, node)
    if node.text in ("(]", "[)") or (node.text == "{}" and inner.kind == "list"):
        return predicate(attempt, node)
    return attempt.term(inner)


def _tuple(attempt: Attempt, node: Node) -> Term:
    items = node.args[0].args
    if has_dots(items):
        return attempt.opaque(node, "a list with dots", Matrix(attempt.usual_size()))
    terms = [at_point(attempt.term(item)) for item in items]
    if all(isinstance(term.type, Number) for term in terms) and len(terms) <= MAX_ENTRIES:
        return ops.literal(len(terms), 1)(*terms)
    if all(term.op is not None and term.op.name == "literal" and term.type is terms[0].type for term in terms):
        if is_vector(terms[0]) and node.text == "[]":
            return ops.literal(len(terms), len(terms[0].args))(*(entry for row in terms for entry in row.args))
    return reduce(lambda rest, term: ops.pair(term, rest), reversed(terms))


def _matrix(attempt: Attempt, node: Node) -> Term:
    widths = {len(row.args) for row in node.args}
    cells = [cell for row in node.args for cell in row.args]
    if (
        len(widths) != 1
        or len(cells) > MAX_ENTRIES
        or any(part.kind == "dots" for cell in cells for part in cell.walk())
    ):
        raise ReadError("only a matrix with all its entries written is read", node.start)
    entries = [value(attempt, cell) for cell in cells]
    if any(map(is_matrix, entries)):
        raise ReadError("a block matrix is not read", node.start)
    return ops.literal(len(node.args), widths.pop())(*entries)


def _absolute(attempt: Attempt, node: Node) -> Term:
    """An absolute value, a size, a determinant or a length."""
    if (count := size(attempt, node.args[0])) is not None:
        return count
    term = value(attempt, node.args[0])
    use = attempt.blame(term)
    if use and habits.letter(use.name) == r"\Sigma":
        shaped(attempt, term)
    elif use and habits.is_capital(use.name) and name_of(node.args[0]) and OUTCOME not in term.variables:
        attempt.blur(use.name, f"{shown(node)} is an absolute value, and no size or determinant")
    if not is_matrix(term):
        return abs(term)
    return ops.det(term) if is_square(term) else vocabulary.norm(term)


def _norm(attempt: Attempt, group: Node, script: Node | None, whole: Node) -> Term:
    if not group.args or group.args[0].is_a("symbol", r"\cdot"):
        raise ReadError("the norm lacks its operand", group.start)
    order = "2" if script is None else spell(script)
    try:
        term = attempt.term(group.args[0])
    except Mismatch:
        return attempt.opaque(whole, "this norm")
    is_usual = order in ("1", "2", "p", "q", "F", r"\mathrm{F}", r"\infty") or order.isdigit()
    is_random_number = OUTCOME in term.variables and not is_matrix(term) and not attempt.blame(term)
    if not is_usual or is_random_number or not isinstance(term.type, Number | MatrixType):
        return attempt.opaque(whole, "this norm")
    term = shaped(attempt, term, square=order.endswith(("F", "F}")))
    if not is_matrix(term):
        attempt.blur(spell(whole), "the norm of a number is its absolute value")
        return abs(term)
    if order.endswith(("F", "F}")) or (order == "2" and is_vector(term)):
        return vocabulary.norm(term)
    if not is_vector(term) or script is None:
        return attempt.opaque(whole, "this norm of a matrix")
    place = fresh("i", INT, term.variables)
    entry, length = abs(ops.entry(term, place, 1)), ops.rows(ops.identity(term.type.parts[0]))
    if order == r"\infty":
        return ops.supremum(Lambda(place, between(1, place, length)), Lambda(place, entry))
    if order == "0":
        return ops.summation(1, length, Lambda(place, vocabulary.indicator(entry > 0)))
    if order == "1":
        return ops.summation(1, length, Lambda(place, entry))
    power = number(attempt, script)
    return ops.summation(1, length, Lambda(place, entry**power)) ** (1 / power)


def _angled(attempt: Attempt, node: Node) -> Term:
    """An inner product, or a physicist's mean."""
    items = node.args[0].items()
    if len(items) == 1 and items[0].kind != "list":
        return average(attempt, "E", None, items[0], node)
    if len(items) != 2:
        return attempt.opaque(node, "this bracket")
    one, other = alike(attempt, *(value(attempt, item) for item in items))
    if not is_matrix(shaped(attempt, one)) or one.type is not other.type:
        return attempt.opaque(node, "this inner product")
    return vocabulary.dot(one, other)


def _cases(attempt: Attempt, node: Node) -> Term:
    """Where no case applies the value is undefined. The first case that applies counts."""
    result = ops.div(0, 0)
    for row in reversed(node.args):
        term = at_point(attempt.term(row.args[0]))
        result = ops.ite(condition(attempt, row.args[1]), term, result) if len(row.args) == 2 else term
    return result


def _function(attempt: Attempt, node: Node) -> Term:
    if len(node.args) != 2 or not name_of(node.args[0]):
        raise ReadError("only a function of one variable is read", node.start)
    var: Var = bound_variable(attempt, node.args[0])
    with attempt.binding({spell(node.args[0]): var}):
        return Lambda(var, attempt.term(node.args[1]))


def _words(attempt: Attempt, node: Node) -> Term:
    if link_of(node.text) or node.text.strip(" ,") in OTHERWISE or node.text.lstrip().startswith(","):
        raise ReadError("words stand in the expression", node.start)
    if not node.text.strip().isalnum():
        return attempt.opaque(node, "a phrase")
    return symbol(attempt, Node("symbol", rf"\mathrm{{{node.text.strip()}}}", (), node.start, node.end))


_BY_KIND: dict[str, Callable[[Attempt, Node], Term]] = {
    "number": lambda attempt, node: Num(node.text.removesuffix("...")),
    "infinity": lambda attempt, node: ops.INFINITY,
    "held": lambda attempt, node: attempt.held[int(node.text)],
    "minus": lambda attempt, node: -value(attempt, node.args[0]),
    "percent": lambda attempt, node: number(attempt, node.args[0]) / 100,
    "factorial": lambda attempt, node: ops.factorial(index(attempt, node.args[0], NAT)),
    "accent": lambda attempt, node: attempt.opaque(node, "an accented expression"),
    "symbol": symbol, "prime": _primed, "sub": _subscripted, "sup": _raised, "fraction": _fraction,
    "binomial": _binomial, "root": _root, "group": _group, "matrix": _matrix, "cases": _cases, "mapsto": _function,
    "text": _words, "run": runs.product, "sum": runs.total, "chain": claims.chain, "logic": claims.logic,
    "setop": condition,
}  # fmt: skip
