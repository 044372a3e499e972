r"""`as_totals`: the means and probabilities of random variables, beside totals over their values, as such totals too.

Beside `\sum_x x\, p(x)`, `E[g(X)]` is the mean of `g(x)` under `p(x)`, `P(X \ge a)` that of an indicator, and
`E[Y \mid X = x]` the mean of `y` under `p(y \mid x)`. A variable has the letter of its value: `S_{t+1}` has `s'`
if `S_t` has `s`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.density_notation import (
    bracket,
    call_of,
    calls_in,
    in_runs,
    is_law,
    law_letter,
    pairs_in,
    replaced,
)
from pbsym.latex.read.elaborate.usage import Usage, name_of
from pbsym.latex.read.scope import Scope
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, branch, run_of, unscripted
from pbsym.terms import Num, ops

_VARIABLES = frozenset("ARSUVWXYZ")


def as_totals(trees: Sequence[Node], scope: Scope) -> list[Node] | None:
    """None unless the chain has such a mean, a total over a value, and at most one letter for its densities."""
    pairs = pairs_in(trees)
    averages = [group.args[0] for head, group in pairs if _is_a_mean(head) or _is_of_an_event(head, group)]
    laws = {law_letter(head) for head, group in pairs if _is_a_density(head, group)}
    has_a_total = any(node.is_a("operator", "sum", "int") for tree in trees for node in tree.walk())
    if not (averages and has_a_total and len({law.lower() for law in laws}) <= 1) or _has_another_law(trees):
        return None
    values = _values(trees, averages)
    if values is None or not all(_is_free(variable, scope) for variable in values):
        return None
    shown = {name for call in calls_in(trees) if call.kind == "density" for name in call.of}
    if {*map(spell, values.values())}.isdisjoint(Usage(trees).bound | shown):
        return None
    law = Node("symbol", min(laws, default="P"))

    def rule(head: Node, group: Node) -> tuple[Node, ...] | None:
        operand = group.args[0]
        body, *rest = operand.args if operand.is_a("list", "mid") else (operand,)
        given = [
            values.get(item.args[0], item) if item.kind == "chain" else item for one in rest for item in one.items()
        ]
        if _is_a_density(head, group):
            of = [values.get(item.args[0], item) if item.kind == "chain" else item for item in body.items()]
            return law, bracket(of, given)
        if not (_is_a_mean(head) or _is_of_an_event(head, group)):
            return None
        of = [value for value in dict.fromkeys(values[one] for one in _variables_in(body)) if value not in given]
        body = replaced(body, values)
        body = body if _is_a_mean(head) else run_of([Node("operator", "indicator"), branch("group", "{}", body)])
        mean = branch("sub", "", Node("operator", "E"), run_of([law, bracket(of, given)])) if of else None
        return (mean, branch("group", "[]", body)) if mean else (replace(group, text="()", args=(body,)),)

    return in_runs(trees, rule)


def _is_a_mean(head: Node) -> bool:
    return head.is_a("operator", "E") or head.is_a("symbol", "E")


def _is_a_probability(head: Node) -> bool:
    return head.is_a("operator", "Pr") or head.is_a("symbol", "P")


def _items(group: Node) -> list[Node]:
    operand = group.args[0]
    return [item for part in (operand.args if operand.is_a("list", "mid") else (operand,)) for item in part.items()]


def _gives_a_value(item: Node) -> bool:
    """Whether it is like `X = x` or `S_{t+1} = s'`."""
    if item.kind != "chain" or len(item.args) != 3 or item.args[1].text != "=" or not name_of(item.args[2]):
        return False
    return _is_a_variable(item.args[0]) and unscripted(item.args[0]).text.lower() == spell(item.args[2]).rstrip("'")


def _is_a_density(head: Node, group: Node) -> bool:
    is_valued = _is_a_probability(head) and all(map(_gives_a_value, _items(group)))
    call = call_of(head, group) if head.kind == "symbol" else None
    return is_valued or bool(call and call.kind == "density" and call.written == {*call.variables})


def _is_of_an_event(head: Node, group: Node) -> bool:
    return _is_a_probability(head) and not _is_a_density(head, group) and _items(group)[0].kind == "chain"


def _has_another_law(trees: Sequence[Node]) -> bool:
    """As a policy, or a mean with a subscript, has."""
    return any(
        (head.kind != "symbol" and (is_law(head) or _is_a_mean(unscripted(head))) and not _is_a_mean(head))
        or (group.args[0].is_a("list", "mid") and not (is_law(head) or _is_a_mean(head) or _is_a_probability(head)))
        for head, group in pairs_in(trees)
    )


def _is_a_variable(node: Node) -> bool:
    return bool(name_of(node)) and unscripted(node).text in _VARIABLES


def _variables_in(node: Node) -> Iterator[Node]:
    """The capitals in it, but for those that are applied to an argument."""
    if _is_a_variable(node):
        yield node
    for part, after in zip(node.args, (*node.args[1:], node), strict=False) if not name_of(node) else ():
        if not (node.kind == "run" and after is not node and after.is_a("group", "()") and part.kind != "group"):
            yield from _variables_in(part)


def _values(trees: Sequence[Node], averages: Sequence[Node]) -> dict[Node, Node] | None:
    """The value of each variable, if no two share one, none is captured, and each condition gives values."""
    stated = {item for _, group in pairs_in(trees) for item in _items(group) if _gives_a_value(item)}
    values = {item.args[0]: item.args[2] for item in sorted(stated, key=spell)}
    for operand in averages:
        body, *given = operand.args if operand.is_a("list", "mid") else (operand,)
        found = [*_variables_in(body)]
        if not found or not all(_gives_a_value(item) for part in given for item in part.items()):
            return None
        for variable in (variable for variable in found if variable not in values):
            value = Node("symbol", conventions.letter(spell(variable)).lower())
            values[variable] = branch("prime", "'", value) if value in values.values() else value
    for operand in averages:  # the `x` of `P(X ≤ x)` is no value of the variable
        body, *given = operand.args if operand.is_a("list", "mid") else (operand,)
        fixed = {item.args[2] for part in given for item in part.items()}
        if not {*body.walk()}.isdisjoint({values[variable] for variable in _variables_in(body)} - fixed):
            return None
    is_one_to_one = len({*values.values()}) == len(values) and len({item.args[0] for item in stated}) == len(stated)
    return values if is_one_to_one else None


def _is_free(variable: Node, scope: Scope) -> bool:
    """Whether it is undeclared, or a variable without a named law or a definition."""
    known = [*scope.meanings.get(unscripted(variable).text, ()), *scope.meanings.get(spell(variable), ())]
    parts = [part for meaning in known for part in meaning.term.walk()]
    is_plain = all(part.op in (None, ops.call) and not isinstance(part, Num) for part in parts)
    return is_plain and all(meaning.law is None for meaning in known)
