"""Sums, products, unions, extrema and limits."""

from collections.abc import Callable, Iterable
from functools import partial, reduce
from itertools import takewhile

from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.arithmetic import add, entrywise, is_matrix, multiply, number, value
from pbsym.latex.read.elaborate.dots import Pattern, has_dots, pattern_of
from pbsym.latex.read.elaborate.elaborator import Elaborator
from pbsym.latex.read.elaborate.lookup import index
from pbsym.latex.read.elaborate.ranges import (
    bound_variable,
    count_of,
    following_along,
    over_range,
    own_subjects,
    split_range,
)
from pbsym.latex.read.elaborate.sets import condition
from pbsym.latex.read.elaborate.usage import mentions, name_of, range_subjects, scripts_of, stem_and_scripts, symbols_in
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, ReadError, branch, unscripted
from pbsym.terms import INT, NAT, REAL, Lambda, Num, Term, Var, all_of, between, fresh, is_subtype, ops, substitute
from pbsym.terms.traversal import conjuncts


def _collect(name: str, var: Var, low: Term, high: Term, body: Term, node: Node) -> Term:
    if name in ("bigcup", "bigcap"):
        inside = between(low, var, high)
        return (
            ops.exists(Lambda(var, inside & body))
            if name == "bigcup"
            else ops.forall(Lambda(var, ops.implies(inside, body)))
        )
    if name in ("max", "min"):
        return (ops.supremum if name == "max" else ops.infimum)(Lambda(var, between(low, var, high)), Lambda(var, body))
    if not is_matrix(body):
        return (ops.summation if name == "sum" else ops.product)(low, high, Lambda(var, body))
    if name != "sum":
        raise ReadError("a product of many matrices is not read", node.start)
    return entrywise(body, lambda entry: ops.summation(low, high, Lambda(var, entry)))


def big_operator(elab: Elaborator, name: str, operator: Node, operand: Node) -> Term:
    """The term for `sum`, `prod`, `bigcup` or `bigcap` of the operand."""
    lower, upper = scripts_of(operator)
    subjects, conditions = split_range(lower) if lower else (_implied_index(elab, operand), [])
    if lower is not None and lower.kind == "number" and len(implied := _implied_index(elab, operand, upper)) == 1:
        subjects, conditions = implied, [branch("chain", "", implied[0], Node("sign", "="), lower)]
    if name == "prod" and lower and name_of(lower) and not mentions([operand], {spell(lower)}):
        if conventions.is_capital(spell(lower)):  # the growth function of a class
            return elab.opaque(branch("run", "", operator, branch("group", "()", operand)), "this Π")
    if not subjects or (lower is not None and lower.is_a("group", "()") and len(subjects) == 1):
        raise ReadError(f"the index of this {name} is not clear", operator.start)
    if lower is not None and _binds_both(elab, lower, operand):
        subjects, conditions = list(lower.args[::2]), [branch("group", "()", lower)]
    read = condition if name in ("bigcup", "bigcap") else value

    def over(subjects: list[Node]) -> Term:
        if not subjects:
            body, rest = read(elab, operand), all_of(*(condition(elab, part) for part in conditions))
            neutral = {"sum": Num(0), "prod": Num(1), "bigcup": ops.FALSE, "bigcap": ops.TRUE}[name]
            neutral = ops.zeros(*body.type.parts) if is_matrix(body) else neutral
            return body if rest is ops.TRUE else ops.ite(rest, body, neutral)
        if name in ("sum", "prod") and (listed := _listed(subjects[0], conditions)):
            terms = []
            for item in listed:
                with elab.binding({spell(subjects[0]): elab.term(item)}):
                    terms.append(over(subjects[1:]))
            return reduce(lambda a, b: add(elab, a, b), terms) if name == "sum" else multiply(elab, terms)
        count = count_of(elab, subjects[0], conditions, upper, [operand])
        with elab.binding({spell(subjects[0]): count.meaning}):
            elab.ranges[spell(subjects[0])] = count.low, count.high
            body = over(subjects[1:])
            if count.meaning.role == "element":
                body = following_along(elab, body, count.var)
            return _collect(name, count.var, count.low, count.high, body, operator)

    return over(own_subjects(elab, subjects))


def _binds_both(elab: Elaborator, lower: Node, operand: Node) -> bool:
    r"""Whether `\sum_{i < j}` or `\sum_{i \ne j}` runs over pairs."""
    if lower.kind != "chain" or len(lower.args) != 3 or lower.args[1].text not in ("<", ">", "<=", "!="):
        return False
    names = [side.text for side in lower.args[::2]]
    if not all(
        name in ("i", "j", "k", "l") and name not in elab.local and mentions([operand], {name}) for name in names
    ):
        return False
    if names[1] in _outside_sums(elab.usage.trees):
        return False
    ways = "the sum runs over pairs", f"{names[1]} stays fixed in the sum"
    return spell(lower) == "i<j" or not elab.choose("pairs", *ways)


def _outside_sums(trees: Iterable[Node]) -> set[str]:
    """The letters that stand before any sum or product of their term, and so are free."""
    found = set[str]()
    for tree in trees:
        found |= {tree.text} if tree.kind == "symbol" else set()
        is_free = partial(_is_no_binder, tree)
        found |= _outside_sums(takewhile(is_free, tree.args))
    return found


def _is_no_binder(parent: Node, factor: Node) -> bool:
    return parent.kind != "run" or not unscripted(factor).is_a("operator", "sum", "prod", "max", "min", "sup", "inf")


def _implied_index(elab: Elaborator, operand: Node, upper: Node | None = None) -> list[Node]:
    """The one free index in a subscript; or anywhere, as long as the sum shows an upper end that is another letter."""
    scripts = [script for node in operand.walk() if name_of(node) for script in stem_and_scripts(node)[1]]
    free = {name for name in symbols_in(*scripts) if name in conventions.SUM_INDICES and name not in elab.local}
    if upper is not None and not free:
        free = set(symbols_in(operand)) & conventions.SUM_INDICES - {*symbols_in(upper), *elab.local}
    return [Node("symbol", name, (), operand.start, operand.end) for name in free] if len(free) == 1 else []


def _listed(subject: Node, conditions: list[Node]) -> tuple[Node, ...]:
    r"""The values of `x \in \{0, 1\}`, if they are plainly distinct."""
    if len(conditions) != 1 or conditions[0].args[:1] != (subject,) or not conditions[0].args[-1].is_a("group", "{}"):
        return ()
    items = conditions[0].args[-1].args[0].items() if conditions[0].args[-1].args else ()
    digits = [spell(item) for item in items]
    if len(set(digits)) == len(digits) and all(text.lstrip("-").isdigit() for text in digits):
        conditions.clear()
        return items
    return ()


def general_item(elab: Elaborator, pattern: Pattern, read: Callable[[], tuple[Term, ...]]) -> tuple[Var, list[Term]]:
    """The index of a pattern with dots, and its general item as `read` gives it."""
    counter = Var(pattern.counter, INT)
    with elab.binding({counter.name: counter}):
        terms = read()
    taken = [var for term in (*terms, index(elab, pattern.high)) for var in term.variables]
    named = fresh("i", INT, taken)
    return named, [substitute(term, {counter: named}) for term in terms]


def from_pattern(
    elab: Elaborator, name: str, pattern: Pattern, read: Callable[[Elaborator, Node], Term] = value
) -> Term:
    high, low = index(elab, pattern.high), int(pattern.low.text)
    if low > 1 and high.variables and not any(var.name in elab.local for var in high.variables):
        elab.facts[high >= low - 1] = None  # the terms before the pattern are there
    counter, (body,) = general_item(elab, pattern, lambda: (read(elab, pattern.general),))
    return _collect(name, counter, Num(low), high, body, pattern.general)


def extremum(elab: Elaborator, name: str, operator: Node, operand: Node) -> Term:
    """The term for `sup`, `inf`, `max` or `min` of the operand. A maximum over a range is read as the supremum."""
    script = scripts_of(operator)[0]
    largest = name in ("sup", "max")
    if script is None and operand.is_a("list", ":", "mid") and len(operand.args) == 2:
        element = operand.args[0]
        subject = element.args[0] if element.kind == "chain" else element
        indices = {spell(letter) for letter in range_subjects(operand.args[1])}
        is_member = not name_of(subject) or mentions(stem_and_scripts(subject)[1], indices)
        script, operand = (operand.args[1], element) if is_member else (operand, subject)
    elif script is None:
        return _of_list(elab, largest, operand)
    variables, limit, body = over_range(elab, script, lambda: number(elab, operand))
    body = following_along(elab, body, variables[0]) if len(variables) == 1 else body
    bound = ops.supremum if largest else ops.infimum
    waiting = conjuncts(limit) if len(variables) > 1 else [limit]
    for var in reversed(variables):
        own = [part for part in waiting if var in part.variables or var is variables[0]]
        limit, waiting = all_of(*own), [part for part in waiting if part not in own]
        if name in ("max", "min") and _is_counted(var, limit):
            counter = fresh(var.name, INT, [free for free in (*limit.variables, *body.variables) if free is not var])
            var, limit, body = counter, limit.subs(var, counter), body.subs(var, counter)
        body = bound(Lambda(var, limit), Lambda(var, body))
    return body


def _is_counted(var: Var, limit: Term) -> bool:
    """Whether the range reads 1 ≤ i ≤ n, for a letter that is an index by custom."""
    is_range = limit.op is ops.and_ and limit.args[0] is ops.le(1, var) if var.type is REAL else False
    return is_range and var.name in ("i", "j", "k") and limit.args[1].op is ops.le and limit.args[1].args[0] is var


def _of_list(elab: Elaborator, largest: bool, operand: Node) -> Term:
    items = operand.items()
    if has_dots(items) and (pattern := pattern_of(items)) and (pattern.start, pattern.end) == (0, len(items)):
        return from_pattern(elab, "max" if largest else "min", pattern)
    if len(items) == 1 or has_dots(items):
        raise ReadError("the extremum does not say what it ranges over", operand.start)
    return reduce(ops.maximum if largest else ops.minimum, [number(elab, item) for item in items])


def limit(elab: Elaborator, operator: Node, operand: Node) -> Term:
    script = scripts_of(operator)[0]
    if script is not None and name_of(script) and spell(script) in conventions.INDICES:
        script = branch("chain", "", script, Node("sign", "to"), Node("infinity"))
    if (
        script is None
        or len(script.args) != 3
        or not script.args[1].is_a("sign", "to", "down to", "up to")
        or not name_of(script.args[0])
    ):
        raise ReadError("the limit does not say what tends where", operator.start)
    subject, sign, target = script.args
    side = {"down to": "+", "up to": "-"}.get(sign.text, "")
    if target.kind in ("sup", "sub") and target.args[1].is_a("label", "+", "-"):
        side, target = target.args[1].text, target.args[0]
    place = number(elab, target)
    known = elab.meanings(spell(subject))
    counts = is_subtype(known[0].term.type, INT) if known else spell(subject) in conventions.INDICES - {"t"}
    is_sequence = place is ops.INFINITY and counts
    var = bound_variable(elab, subject, NAT if is_sequence else REAL)
    with elab.binding({spell(subject): var}):
        function = Lambda(var, following_along(elab, number(elab, operand), var))
    if is_sequence:
        return ops.sequence_limit(function)
    if not side and place is Num(0) and _needs_positive(function):
        elab.note(var.name, f"{var} tends to 0 from above")
        side = "+"
    if side and place.type is not ops.INFINITY.type:
        near = abs(var) if side == "+" else -abs(var)
        return ops.limit(Lambda(var, function(near if place is Num(0) else place + near)), 0)
    return ops.limit(function, place)


def _needs_positive(function: Lambda) -> bool:
    """Whether the variable itself stands under a logarithm or a root, so that only one side makes sense."""
    return any(
        part.op is not None and part.op.name in ("log", "log_base", "sqrt") and part.args[-1] is function.var
        for part in function.body.walk()
    )
