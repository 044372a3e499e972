"""The notation in which one letter names every density of a joint law: `p(x)`, `p(x | z)`, `H(X | Y)`, `I(X; Y)`.

A variable is known by its name in lower case, so `X` and `x` are one. Nothing here needs types.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.usage import Usage, arguments_of, name_of, symbols_in
from pbsym.latex.read.scope import Scope
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, factors_of, unscripted
from pbsym.terms import Var, ops

MOST_VARIABLES = 4
LAWS = ("p", "q", "P", "Q")
_ENTROPIES = ("H", r"\mathrm{H}", r"\mathbb{H}", r"\mathcal{H}")
_INFORMATIONS = ("I", r"\mathrm{I}", r"\mathbb{I}", r"\mathrm{MI}")
_EVENTS = frozenset("ABCEF")
_VARYING = ("nabla", "partial", "argmax", "argmin", "max", "min", "sup", "inf", "lim", "prod")

Names = tuple[str, ...]


class Call(NamedTuple):
    """`kind` is "density", "entropy" or "information". The variables `of` and `versus` stand before the bar.

    Those that are `fixed` are given at one value, as in `H(X | Y = y)`.
    """

    kind: str
    letter: str
    of: Names
    versus: Names
    given: Names
    fixed: Names
    parameters: frozenset[str]
    written: frozenset[str]  # the spellings of the variables

    @property
    def variables(self) -> Names:
        return (*self.of, *self.versus, *self.given)


def variable_name(node: Node) -> str | None:
    if (name := name_of(node)) is None or name == r"\cdot" or conventions.is_word(name):
        return None
    letter = conventions.letter(name)
    return name.replace(letter, letter.lower(), 1) if len(letter) == 1 else name


def call_of(head: Node, group: Node) -> Call | None:
    """The density, entropy or mutual information that a name and its bracket stand for."""
    core = unscripted(head)
    if not group.is_a("group", "()", "[]") or not group.args or head.kind not in ("symbol", "sub", "operator"):
        return None
    if head.is_a("symbol", *_ENTROPIES, *_INFORMATIONS):
        kind = "entropy" if head.text in _ENTROPIES else "information"
    elif core.is_a("symbol", *LAWS) or head.is_a("operator", "Pr"):
        kind = "density"
    else:
        return None
    items, marks = arguments_of(group)
    parameters = set[str]()
    if kind == "density" and ";" in marks:
        parameters, items = {spell(item) for item in items[marks.index(";") + 1 :]}, items[: marks.index(";") + 1]
        marks = marks[: len(items) - 1]
    parts = [_variables(item, kind) for item in items]
    if not all(parts) or marks.count("|") > 1 or "‖" in marks or ":" in marks:
        return None
    bar = marks.index("|") + 1 if "|" in marks else len(items)
    middle = bar if kind != "information" else marks.index(";") + 1 if ";" in marks else 1 if bar == 2 else 0
    of, versus, given = (
        tuple(variable_name(node) or "" for part in parts[start:end] for node in part)
        for start, end in ((0, middle), (middle, bar), (bar, len(items)))
    )
    valued = [item for item in items if item.kind == "chain"]
    fixed = tuple(spell(item.args[2]) for item in valued)
    names = (*of, *versus, *given)
    written = frozenset(spell(node) for part in parts for node in part)
    if head.kind == "sub" and not _lists(head.args[1], names):
        if any(symbol.isupper() for symbol in symbols_in(head.args[1])):
            return None
        parameters.add(spell(head.args[1]))
    is_plain = len({*names}) == len(names) or kind != "density"
    is_event = core.text in ("P", "Pr") and (written <= _EVENTS or (core.kind == "operator" and valued != items))
    is_valued = kind != "density" and any(item.kind == "chain" for item in items[:bar])
    if not of or not is_plain or is_event or is_valued or (kind == "information") != bool(versus):
        return None
    letter = "P" if core.kind == "operator" else core.text
    return Call(kind, letter, of, versus, given, fixed, frozenset(parameters), written)


def _variables(item: Node, kind: str) -> Sequence[Node]:
    """Those of one argument: `x`; `X = x`; in an entropy, `XY`. An entropy is of capitals."""
    if item.kind == "chain":
        is_own_value = len(item.args) == 3 and item.args[1].text == "=" and name_of(item.args[2])
        return item.args[:1] if is_own_value and variable_name(item.args[0]) == spell(item.args[2]) else ()
    nodes = factors_of(item) if kind != "density" else (item,)
    are_capitals = all(conventions.letter(spell(node)) in set("MSTUVWXYZABC") for node in nodes)
    return nodes if all(map(variable_name, nodes)) and (kind == "density" or are_capitals) else ()


def _lists(script: Node, names: Names) -> bool:
    """Whether a subscript only repeats the variables in their order, as in `P_{Y|X}(y | x)`."""
    return tuple(symbol.lower() for symbol in symbols_in(script)) == names


def _pairs(trees: Sequence[Node]) -> Iterator[tuple[Node, Node]]:
    for run in (node for tree in trees for node in tree.walk() if node.kind == "run"):
        yield from ((head, unscripted(group)) for head, group in pairwise(run.args))


def calls_in(trees: Sequence[Node]) -> list[Call]:
    return [call for pair in _pairs(trees) if (call := call_of(*pair))]


def is_in_use(sides: Sequence[Node], beside: Sequence[Node], scope: Scope) -> bool:
    """Whether a step is written in this notation throughout, and the scope gives its letters no other meaning."""
    trees = [*sides, *beside]
    own, calls = calls_in(sides), calls_in(trees)
    names = {name for call in own for name in call.variables}
    letters = {call.letter for call in own}
    nodes = [node for side in sides for node in side.walk()]
    if not own or len(names) > MOST_VARIABLES or any(node.is_a("operator", *_VARYING) for node in nodes):
        return False
    brackets = (pair for pair in _pairs(sides) if pair[1].is_a("group", "()", "[]") and pair[1].args)
    if any(unscripted(head).text in letters and not call_of(head, group) for head, group in brackets):
        return False
    if any(len({c.parameters for c in own if c.letter == letter} - {frozenset()}) > 1 for letter in letters):
        return False
    if _may_overlap(names, Usage(sides).bound) or not all(_is_free(call, scope) for call in own):
        return False
    shapes = {(call.letter, len(call.variables)) for call in calls}
    is_joint = any(call.given or call.versus for call in calls) or len(shapes) > len({letter for letter, _ in shapes})
    return is_joint or _is_of_one_variable(own, trees, scope)


def _may_overlap(names: set[str], bound: set[str]) -> bool:
    """Whether one variable may be part of another, as `z_j` is of `z`, or stand for many."""
    stems = [conventions.unscripted(name) for name in names]
    alike = [name for name in names if stems.count(conventions.unscripted(name)) > 1]
    is_partial = any(name in stems or {*name.partition("_")[2]} & {*":<>\\"} for name in alike)
    return is_partial or any({*name.partition("_")[2]} & bound for name in names - bound)


def _is_free(call: Call, scope: Scope) -> bool:
    """No variable has a named law, and an `H` or `I` that the text defines is made of logarithms."""
    known = [meaning for name in call.written for meaning in scope.meanings.get(name, ())]
    if call.kind == "density":
        return not (call.fixed and any(meaning.law is not None for meaning in known))
    defined = [meaning.term for meaning in scope.meanings.get(call.letter, ()) if not isinstance(meaning.term, Var)]
    has_logarithms = all(
        any(part.op and "log" in part.op.name or getattr(part, "name", "")[:1] == "H" for part in term.walk())
        for term in defined
    )
    return has_logarithms and all(meaning.law is None and not _has_density(meaning.term) for meaning in known)


def _has_density(term: object) -> bool:
    return getattr(term, "op", None) is ops.with_density


def _is_of_one_variable(own: Sequence[Call], trees: Sequence[Node], scope: Scope) -> bool:
    """Whether only a logarithm of it, inside a total, shows that an undeclared `p(x)` is a density."""
    operators = {node.text for tree in trees for node in tree.walk() if node.kind == "operator"}
    known = [meaning for call in own if call.kind == "density" for meaning in scope.meanings.get(call.letter, ())]
    is_declared = any(meaning.role in ("mass", "density") or not isinstance(meaning.term, Var) for meaning in known)
    return bool(operators & {"log", "ln"} and operators & {"sum", "int", "E", "KL"}) and not is_declared
