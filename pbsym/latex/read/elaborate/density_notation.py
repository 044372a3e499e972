"""The notation in which one letter names every density of a joint law: `p(x)`, `p(x | z)`, `H(X | Y)`, `I(X; Y)`.

A variable is known by its name in lower case, so `X` and `x` are one. Nothing here needs types.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise, starmap
from typing import NamedTuple

from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.usage import TRANSPOSES, Usage, arguments_of, name_of, scripts_of, symbols_in
from pbsym.latex.read.scope import Scope
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, branch, factors_of, remembered, unscripted
from pbsym.terms import Var, ops

MOST_VARIABLES = 4
LAWS = ("p", "q", "P", "Q", r"\mathsf{f}", r"\mathsf{g}", r"\mathsf{\pi}")
DIFFERENTIAL_ENTROPY = r"\mathrm{h}"
ENTROPIES = ("H", r"\mathrm{H}", r"\mathbb{H}", r"\mathcal{H}", DIFFERENTIAL_ENTROPY)
INFORMATIONS = ("I", r"\mathrm{I}", r"\mathbb{I}", r"\mathrm{MI}")
PARAMETERS = (r"\theta", r"\phi", r"\varphi", r"\lambda", r"\psi")
_EVENTS = frozenset("ABCEF")
_CAPITALS = frozenset("ABCDEFGJKMSTUVWXYZ")
_VARYING = ("argmax", "argmin", "sup", "inf", "lim", "prod")

Names = tuple[str, ...]


class Call(NamedTuple):
    """`kind` is "density", "entropy" or "information". The variables `of` and `versus` stand before the bar.

    Those that are `fixed` are given at one value, as in `H(X | Y = y)`.
    """

    kind: str
    letter: str
    of: Names
    versus: Names = ()
    given: Names = ()
    fixed: Names = ()
    parameters: frozenset[str] = frozenset()
    written: frozenset[str] = frozenset()  # the spellings of the variables
    law: str = ""  # the letter, with its parameters where they tell laws apart

    @property
    def variables(self) -> Names:
        return (*self.of, *self.versus, *self.given)


def variable_name(node: Node) -> str | None:
    if (name := name_of(node)) is None or name == r"\cdot" or conventions.is_word(name):
        return None
    letter = conventions.letter(name)
    return name.replace(letter, letter.lower(), 1) if len(letter) == 1 else name


def original(name: str) -> str:
    """The variable of which `z'` or `z^{=k}` may be a value."""
    return name.partition("^{=")[0].rstrip("'")


def is_law(head: Node) -> bool:
    r"""Whether it is a letter for densities, such as `p`, `q_\phi` or `q^*`."""
    return unscripted(head).is_a("symbol", *LAWS) and name_of(head) is not None


def call_of(head: Node, group: Node) -> Call | None:
    """The density, entropy or mutual information that a name and its bracket stand for."""
    core = unscripted(head)
    if not group.is_a("group", "()", "[]") or not group.args:
        return None
    if head.is_a("symbol", *ENTROPIES, *INFORMATIONS):
        kind = "entropy" if head.text in ENTROPIES else "information"
    elif is_law(head) or head.is_a("operator", "Pr"):
        kind = "density"
    else:
        return None
    items, marks = arguments_of(group)
    parameters = set[str]()
    if kind == "density" and ";" in marks:
        parameters, items = {spell(item) for item in items[marks.index(";") + 1 :]}, items[: marks.index(";") + 1]
        marks = marks[: len(items) - 1]
    bar = marks.index("|") + 1 if "|" in marks else len(items)
    parts = [_variables(item, kind == "density" or at >= bar) for at, item in enumerate(items)]
    if not all(parts) or marks.count("|") > 1 or "‖" in marks or ":" in marks:
        return None
    middle = bar if kind != "information" else marks.index(";") + 1 if ";" in marks else 1 if bar == 2 else 0
    of, versus, given = (
        tuple(variable_name(node) or "" for part in parts[start:end] for node in part)
        for start, end in ((0, middle), (middle, bar), (bar, len(items)))
    )
    valued = [item for item in items if item.kind == "chain"]
    names = (*of, *versus, *given)
    written = frozenset(spell(node) for part in parts for node in part)
    fixed = (*(spell(item.args[2]) for item in valued), *(n for n in given if kind != "density" and n in written))
    lower = scripts_of(head)[0]
    if lower is not None and not _lists(lower, names):
        if any(symbol.isupper() for symbol in symbols_in(lower)):
            return None
        parameters.add(spell(lower))
    is_plain = len({*names}) == len(names) or kind != "density"
    is_event = core.text in ("P", "Pr") and (written <= _EVENTS or (core.kind == "operator" and valued != items))
    is_valued = kind != "density" and any(item.kind == "chain" for item in items[:bar])
    if not of or not is_plain or is_event or is_valued or (kind == "information") != bool(versus):
        return None
    return Call(kind, law_letter(head), of, versus, given, fixed, frozenset(parameters), written)


def law_letter(head: Node) -> str:
    """The name without its subscript."""
    if head.kind in ("sup", "prime"):
        return spell(replace(head, args=(Node("symbol", law_letter(head.args[0])), *head.args[1:])))
    return "P" if head.is_a("operator", "Pr") else unscripted(head).text


def _variables(item: Node, may_be_small: bool) -> Sequence[Node]:
    """Those of one argument: `x`, `X = x` or `XY`."""
    if item.kind == "chain":
        is_own_value = len(item.args) == 3 and item.args[1].text == "=" and name_of(item.args[2])
        return item.args[:1] if is_own_value and variable_name(item.args[0]) == spell(item.args[2]) else ()
    nodes = factors_of(item)
    are_capitals = all(conventions.letter(spell(node)) in _CAPITALS or spell(node) == r"\Theta" for node in nodes)
    return nodes if all(map(variable_name, nodes)) and (are_capitals or (may_be_small and len(nodes) == 1)) else ()


def _lists(script: Node, names: Names) -> bool:
    """Whether a subscript only repeats the variables in their order, as in `P_{Y|X}(y | x)`."""
    return tuple(map(variable_name, listed(script))) == tuple(map(original, names))


def listed(script: Node) -> list[Node]:
    """The names in `XY`, `X, Y` or `Y | X`."""
    return [name for part in script.args for name in listed(part)] if script.kind in ("list", "run") else [script]


def is_whole_range(name: str, domain: Node) -> bool:
    r"""Whether a set is all the values of a variable, as `X`, `\mathcal{X}` or `\mathbb{R}^d` are for `x`."""
    core = unscripted(domain)
    is_named = conventions.letter(core.text).lower() == conventions.letter(name) and domain.kind != "sup"
    is_space = (
        core.text.startswith(r"\mathcal") and domain is core or core.text == r"\mathbb{R}" and not scripts_of(domain)[0]
    )
    return core.kind == "symbol" and (is_space or is_named and (domain is core or variable_name(domain) == name))


def pairs_in(trees: Iterable[Node]) -> list[tuple[Node, Node]]:
    """Each factor that stands before a bracket, with that bracket."""
    return [pair for tree in trees if tree.args for pair in _pairs(tree)]


@remembered
def _pairs(tree: Node) -> list[tuple[Node, Node]]:
    return [*_own_pairs(tree), *pairs_in(tree.args)]


def _own_pairs(tree: Node) -> Iterator[tuple[Node, Node]]:
    for head, after in pairwise(tree.args) if tree.kind == "run" else ():
        if (group := unscripted(after)).is_a("group", "()", "[]") and group.args:
            yield head, group


def calls_in(trees: Iterable[Node]) -> list[Call]:
    return [call for tree in trees if tree.args for call in _calls(tree)]


@remembered
def _calls(tree: Node) -> list[Call]:
    return [*filter(None, starmap(call_of, _own_pairs(tree))), *calls_in(tree.args)]


def before_bar(group: Node) -> tuple[Node, ...]:
    """The arguments before any bar or semicolon."""
    items, marks = arguments_of(group)
    return tuple(items[: 1 + len(marks) - len(marks.lstrip(","))])


def bracket(of: Sequence[Node], given: Sequence[Node] = ()) -> Node:
    """The tree of `(of | given)`."""
    parts = [branch("list", ",", *items) if len(items) > 1 else items[0] for items in (of, given) if items]
    return branch("group", "()", branch("list", "mid", *parts) if given else parts[0])


def rebuilt(node: Node, args: Sequence[Node]) -> Node:
    """The node with other parts. A run within a run is spliced in."""
    if len(args) == len(node.args) and all(new is old for new, old in zip(args, node.args, strict=True)):
        return node
    args = [part for arg in args for part in factors_of(arg)] if node.kind == "run" else args
    return branch(node.kind, node.text, *args, span=(node.start, node.end))


def replaced(node: Node, meant: Mapping[Node, Node]) -> Node:
    """The tree with these parts replaced, the outermost first."""
    if node in meant or not node.args:
        return meant.get(node, node)
    return rebuilt(node, [replaced(arg, meant) for arg in node.args])


def rewritten(node: Node, rule: Callable[[Node], Node]) -> Node:
    """The tree with the rule applied to each node, the innermost first."""
    return rule(rebuilt(node, [rewritten(arg, rule) for arg in node.args]) if node.args else node)


def in_runs(trees: Sequence[Node], rule: Callable[[Node, Node], Sequence[Node] | None]) -> list[Node]:
    """The trees with each factor and the bracket after it replaced as the rule says."""

    def in_run(node: Node) -> Node:
        if node.kind != "run":
            return node
        factors = [node.args[0]]
        for head, group in pairwise(node.args):
            is_call = factors[-1] is head and group.is_a("group", "()", "[]") and group.args
            factors[-1:] = (rule(head, group) if is_call else None) or (factors[-1], group)
        return rebuilt(node, factors) if factors[1:] else factors[0]

    def within(node: Node) -> Node:
        return in_run(rebuilt(node, [*map(within, node.args)])) if node.args and _pairs(node) else node

    return [*map(within, trees)]


def is_in_use(sides: Sequence[Node], beside: Sequence[Node], scope: Scope) -> bool:
    """Whether a step is written in this notation throughout, and the scope gives its letters no other meaning."""
    trees = [*sides, *beside]
    own, calls = calls_in(sides), calls_in(trees)
    names = {name for call in own for name in call.variables}
    letters = {call.letter for call in own if call.kind != "entropy"}
    nodes = [node for side in sides for node in side.walk()]
    if not own or len({*map(original, names)}) > MOST_VARIABLES or any(map(_varies, nodes)):
        return False
    if any(node.is_a("operator", "nabla", "partial") for node in nodes) and not differentiated(sides):
        return False
    if any(law_letter(head) in letters and not call_of(head, group) for head, group in pairs_in(sides)):
        return False
    if _may_overlap(names, Usage(sides).bound) or not all(_is_free(call, scope) for call in own):
        return False
    shapes = {(call.letter, len(call.variables)) for call in calls}
    is_joint = any(call.given or call.versus for call in calls) or len(shapes) > len({letter for letter, _ in shapes})
    return is_joint or _is_of_one_variable(own, trees, scope)


def differentiated(sides: Sequence[Node]) -> str | None:
    """The one parameter of a density in which all the derivatives are taken, if the step may take it for a number."""
    nodes = [node for side in sides for node in side.walk()]
    subjects = [node.args[1] for node in nodes if node.kind == "sub" and node.args[0].is_a("operator", "nabla")]
    lowers = (factors_of(node.args[1]) for node in nodes if node.kind == "fraction")
    marked = [lower[1] for lower in lowers if len(lower) == 2 and lower[0].is_a("operator", "partial")]
    signs = [sum(node.is_a("operator", sign) for node in nodes) for sign in ("nabla", "partial")]
    names = {*map(spell, (*subjects, *marked))}
    if len(names) != 1 or signs != [len(subjects), 2 * len(marked)] or any(map(_shows_vectors, nodes)):
        return None
    name, calls = names.pop(), calls_in(sides)
    is_shown = any(name in (*call.parameters, *call.given) for call in calls)
    return name if is_shown and all(name not in call.of for call in calls) and name.startswith("\\") else None


def _shows_vectors(node: Node) -> bool:
    is_raised = node.kind == "sup" and (node.args[1].text in TRANSPOSES or unscripted(node).kind == "operator")
    return is_raised and unscripted(node).text not in ("sum", "int") or node.is_a("group", "norm", "<>")


def _varies(node: Node) -> bool:
    is_extremum = node.kind == "sub" and node.args[0].is_a("operator", "max", "min")
    return is_extremum or node.is_a("operator", *_VARYING)


def _may_overlap(names: set[str], bound: set[str]) -> bool:
    """Whether one variable may be part of another, as `z_j` is of `z`, or stand for many."""
    stems = [conventions.unscripted(name) for name in {*map(original, names)}]
    is_partial = any(stems.count(name) > 1 for name in names - {*PARAMETERS})
    return is_partial or any({*name.partition("_")[2]} & bound for name in names - bound)


def _is_free(call: Call, scope: Scope) -> bool:
    """No variable has a named law, and an `H` or `I` that the text defines is made of logarithms."""
    known = [meaning for name in call.written for meaning in scope.meanings.get(name, ())]
    if call.kind == "density":
        return not (call.fixed and any(meaning.law is not None for meaning in known))
    has_no_law = all(meaning.law is None and not _has_density(meaning.term) for meaning in known)
    return has_no_law and may_be_an_entropy(call.letter, scope)


def is_undefined(name: str, scope: Scope) -> bool:
    return all(isinstance(meaning.term, Var) for meaning in scope.meanings.get(name, ()))


def may_be_an_entropy(letter: str, scope: Scope) -> bool:
    """Whether each definition of the letter is made of logarithms or entropies."""
    defined = [meaning.term for meaning in scope.meanings.get(letter, ()) if not isinstance(meaning.term, Var)]
    return all(
        any(part.op and "log" in part.op.name or getattr(part, "name", "")[:1] == "H" for part in term.walk())
        for term in defined
    )


def _has_density(term: object) -> bool:
    return getattr(term, "op", None) is ops.with_density


def _is_of_one_variable(own: Sequence[Call], trees: Sequence[Node], scope: Scope) -> bool:
    """Whether the step shows that an undeclared `p(x)` is a density or that `H(X)` is an entropy."""
    nodes = [node for tree in trees for node in tree.walk()]
    operators = {node.text for node in nodes if node.kind == "operator"}
    known = [meaning for call in own if call.kind == "density" for meaning in scope.meanings.get(call.letter, ())]
    is_defined = not all(isinstance(meaning.term, Var) for meaning in known)
    is_declared = is_defined or any(meaning.role in ("mass", "density") for meaning in known)
    has_entropy = any(head.is_a("symbol", *ENTROPIES) and calls_in([group]) for head, group in pairs_in(trees))
    means = [node.args[1] for node in nodes if node.kind == "sub" and _is_mean(node.args[0])]
    has_logarithm, is_weighted = bool(operators & {"log", "ln"}), bool(calls_in(means)) or {"nabla", "int"} <= operators
    if has_entropy or (has_logarithm and any(call.letter == "H" for call in own)):
        return True
    has_total = (
        means
        or operators & {"sum", "int", "E", "KL", "nabla"}
        or any(call.kind == "entropy" for call in own)
        or len({name for call in own for name in call.of if "_" in name}) > 1
    )
    return (not is_declared and (is_weighted or (has_logarithm and bool(has_total)))) or (
        is_weighted and has_logarithm and not is_defined
    )


def _is_mean(node: Node) -> bool:
    return node.is_a("operator", "E") or node.is_a("symbol", "E")
