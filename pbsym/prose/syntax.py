"""What the shape of a formula says before any symbol has a meaning: names, ranges and numbers."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from math import inf

from pbsym.latex.read import Formula, Node, Statement, spell
from pbsym.latex.read.elaborate.constants import LETTERS, used_as_variables
from pbsym.latex.read.tree import factors_of, remembered, unscripted

ORDERS = frozenset({"<", "<=", ">", ">="})
EQUALITIES = frozenset({"=", ":=", "=:", "equiv"})
COMPARISONS = ORDERS | EQUALITIES | {"!=", "approx"}
DECLARING = frozenset({"in", "sim", ":"})
CONSTANTS = LETTERS | {r"\mathrm{e}"}
_STANDARD = CONSTANTS | {rf"\mathbb{{{letter}}}" for letter in "RNZQ"} | {r"\mathrm{d}", r"\mathcal{N}", r"\emptyset"}
_DEFINABLE_OPERATORS = ("kl",)
_NONE = frozenset[str]()

Interval = tuple[Fraction | float, Fraction | float]


def symbols(*trees: Node | None) -> frozenset[str]:
    """The letters in some trees, without their scripts."""
    return _NONE.union(*[_symbols(tree) for tree in trees if tree])


@remembered
def _symbols(tree: Node) -> frozenset[str]:
    return frozenset(
        node.text
        for node in tree.walk()
        if node.kind == "symbol" or (node.kind == "operator" and node.text in _DEFINABLE_OPERATORS)
    )


def letters_in(source: str) -> list[str]:
    """A generous guess at the letters of a formula that could not be read."""
    bare = re.sub(r"\\(?:text\w*|mathrm|operatorname|begin|end|label)\{[^{}]*\}", "", source)
    accented = [
        rf"\{accent}{{{name}}}" for accent, name in re.findall(r"\\(hat|bar|tilde|mathbf)\W*?(\\[a-z]+|\w)", bare)
    ]
    return list(dict.fromkeys(accented + re.findall(r"\\[A-Za-z]+|[A-Za-z]", bare)))


def unknowns(*trees: Node | None) -> frozenset[str]:
    return _NONE.union(*[_unknowns(tree) for tree in trees if tree])


@remembered
def _unknowns(tree: Node) -> frozenset[str]:
    found = symbols(tree) - _STANDARD - set(_DEFINABLE_OPERATORS)
    if LETTERS.isdisjoint(symbols(tree)):
        return found
    subscripted = (unscripted(node).text for node in tree.walk() if node.kind == "sub" and is_name(node))
    return found | LETTERS.intersection(subscripted) | used_as_variables(tree)


def is_closed(*trees: Node | None) -> bool:
    return all(trees) and not unknowns(*trees)


def is_name(node: Node) -> bool:
    r"""`x`, `\mu_1`, `x_i`, `X'`, `t^*` or `w^{(k)}`, but no power."""
    if node.kind == "sup":
        script = node.args[1]
        return (script.is_a("label", "*", "+", "-", "star") or script.is_a("group", "()")) and is_name(node.args[0])
    if node.kind in ("sub", "prime"):
        return is_name(node.args[0])
    return node.kind == "symbol"


@remembered
def arguments(node: Node) -> tuple[Node, ...] | None:
    """Of what is written as a call, such as `g(x, y)`."""
    if node.kind != "run" or len(node.args) != 2:
        return None
    head, group = node.args
    if not (is_name(head) or head.is_a("operator", *_DEFINABLE_OPERATORS)) or not group.is_a("group", "()", "[]"):
        return None
    pending, found = list(group.args), []
    while pending:
        part = pending.pop(0)
        if part.kind == "list":
            pending[:0] = part.args
        else:
            found.append(part)
    return tuple(found)


def is_definable(node: Node) -> bool:
    """A name, or a function of distinct names."""
    given = arguments(node)
    if given is None:
        return is_name(node)
    return node.args[0].kind != "prime" and all(map(is_name, given)) and len(set(given)) == len(given)


def is_value_at_a_point(call: Node, value: Node | None) -> bool:
    """`f(x) = 3` and `f(x_0) = y_0` do not say what `f` is elsewhere."""
    given = arguments(call)
    if given is None:
        return False
    are_points = all(name.kind != "symbol" for name in given) and not symbols(*given) & symbols(value)
    return is_closed(value) or are_points


def head(node: Node) -> Node:
    return node.args[0] if arguments(node) is not None else node


def letter(node: Node) -> str:
    return unscripted(head(node)).text


@remembered
def key(node: Node) -> str:
    """What two statements about one thing have in common: `x_i` and `x_j` share it, `x_1` and `x_2` do not."""
    name = head(node)
    if name.kind == "prime" and (unprimed := key(name.args[0])).endswith("_"):
        return unprimed.removesuffix("_") + name.text + "_"
    if name.kind == "sub" and symbols(name.args[1]) and symbols(name.args[1]) <= set("ijklmnt"):
        return spell(name.args[0]) + "_"
    if name.kind == "sup" and name.args[0].kind == "symbol" and spell(name.args[1]) in ("(i)", "(j)"):
        return name.args[0].text + "^{()}_"
    return spell(name)


def subjects(node: Node | None) -> tuple[Node, ...]:
    r"""The names that a side lists. A row with dots, `x_1, \dots, x_n`, is one subject."""
    if node is None:
        return ()
    if node.is_a("group", "()") and node.args and len(node.args[0].items()) > 1:
        return subjects(node.args[0])
    items = node.items()
    if any(item.kind == "dots" for item in items):
        named = [item for item in items if item.kind != "dots"]
        return (
            (node,)
            if named and items[0] is named[0] and all(item.kind == "sub" and is_name(item) for item in named)
            else ()
        )
    return items if all(map(is_definable, items)) and not all(map(_is_standard_set, items)) else ()


def general_member(node: Node | None) -> tuple[Node, ...]:
    r"""The `X_t` of a family that is written `(X_t)` or `\{X_t\}_{t \ge 0}`."""
    inside = unscripted(node).args if node and unscripted(node).is_a("group", "()", "{}") else ()
    return inside if inside and is_name(inside[0]) and key(inside[0]).endswith("_") else ()


def as_a_row(family: Node) -> tuple[Node, ...]:
    r"""`a_1, \dots, a_T` for `(a_t)_{t=1}^T`; the general member, if no index is left out; else nothing."""
    scripts = {node.kind: node.args[1] for node in (family, *family.args[:1]) if node.kind in ("sub", "sup")}
    member, start = general_member(family)[0], scripts.get("sub")
    if start is None or is_name(start) or spell(start).endswith(r"\mathbb{N}"):
        return (member,)
    if start.kind != "chain" or len(start.args) != 3 or start.args[1].text not in ("=", ">=") or member.kind != "sub":
        return ()
    ends = [start.args[2], *(end for end in [scripts.get("sup")] if end and end.kind != "infinity")]
    first, *last = (replace(member, args=(member.args[0], end)) for end in ends)
    return (Node("list", ",", (first, Node("dots"), *last)),) if start.args[2].kind == "number" else ()


def lists_itself(name: Node, items: Node) -> bool:
    r"""`p = (p_1, \dots, p_K)`."""
    rows = subjects(items)
    return len(rows) == 1 and is_row(rows[0]) and name.kind == "symbol" and subject_letter(rows[0]) == name.text


def is_row(subject: Node) -> bool:
    return subject.kind == "list"


@remembered
def subject_key(subject: Node) -> str:
    return spell(subject.args[0].args[0]) + "_" if is_row(subject) else key(subject)


def subject_letter(subject: Node) -> str:
    return letter(subject.args[0] if is_row(subject) else subject)


def _is_standard_set(node: Node) -> bool:
    return letter(node).startswith(r"\mathbb")


def trees(statement: Statement) -> list[Node] | None:
    found = [side.tree for side in statement.sides if side.tree]
    return found if len(found) == len(statement.sides) else None


def ranged(statement: Statement) -> tuple[Node, ...]:
    r"""What a range is about: `x > 0`, `0 < a \le b < 1`, `x \in A`, `|t| < 1`, `X \sim D`, `i = 1, \dots, n`."""
    sides, relations = trees(statement), [sign.relation for sign in statement.signs]
    if not sides or not relations:
        return ()
    if relations[0] in DECLARING | {"ll", "subset", "perp", "succ", "succeq"}:
        return subjects(sides[0])
    if relations == ["="]:
        return subjects(sides[0]) if len(sides[1].items()) > 1 else ()
    if not all(relation in ORDERS | {"!="} for relation in relations):
        return ()
    if len(sides) == 3 and number(sides[1]) is not None and subjects(sides[0]) and subjects(sides[2]):
        return subjects(sides[0]) + subjects(sides[2])
    inner = sides[1:-1] if len(sides) > 2 else [sides[1] if is_closed(sides[0]) and not is_name(sides[0]) else sides[0]]
    named = [subjects(side.args[0] if side.is_a("group", "abs") and side.args else side) for side in inner]
    if len(sides) > 2:
        named += [
            subjects(side)
            for side in (sides[0], sides[-1])
            if is_closed(sides[0]) != is_closed(sides[-1]) and unknowns(side)
        ]
    found = tuple(subject for group in named for subject in group)
    others = symbols(*(side for side in sides if side not in inner and not subjects(side)))
    return found if all(named[: len(inner)]) and not others & {subject_letter(subject) for subject in found} else ()


def number(node: Node) -> Fraction | float | None:
    """The value of a numeral, with its sign, of a fraction of two, or of a power of ten."""
    if node.kind == "number":
        return Fraction(node.text.rstrip(".")) if len(node.text) < 100 else None
    if node.kind == "infinity":
        return inf
    parts = [number(part) for part in node.args if part.kind != "op"]
    known = [part for part in parts if part is not None]
    if not parts or len(known) < len(parts):
        return None
    if node.kind in ("minus", "percent") or (node.kind == "sum" and len(known) == 1):
        return {"minus": -known[0], "percent": known[0] / 100}.get(node.kind, known[0])
    if node.kind == "sup" and known[0] == 10 and known[1] in range(-99, 100):
        return Fraction(10) ** int(known[1])
    is_quotient = node.kind == "fraction" or (
        node.kind == "run" and len(node.args) == 3 and node.args[1].is_a("op", "/")
    )
    return known[0] / known[1] if is_quotient and known[1] else None


def interval(left: Node, relation: str, right: Node) -> Interval | None:
    """The numbers that a range allows, ends aside."""
    if relation == "in" and right.is_a("group", "()", "[]", "(]", "[)") and right.args:
        ends = [number(end) for end in right.args[0].items()]
        return (ends[0], ends[1]) if len(ends) == 2 and ends[0] is not None and ends[1] is not None else None
    if relation not in ORDERS:
        return None
    if (bound := number(right)) is not None and subjects(left):
        return (bound, inf) if relation[0] == ">" else (-inf, bound)
    if (bound := number(left)) is not None and subjects(right):
        return (-inf, bound) if relation[0] == ">" else (bound, inf)
    return None


def overlap(intervals: Iterable[Interval]) -> Interval:
    found = list(intervals)
    return max((low for low, _ in found), default=-inf), min((high for _, high in found), default=inf)


def replaced(tree: Node, old: Node, new: Node) -> Node:
    """The tree with one node, found by identity, exchanged."""
    if tree is old:
        return new
    if not tree.args:
        return tree
    return Node(
        tree.kind, tree.text, tuple(replaced(arg, old, new) for arg in tree.args), tree.start, tree.end, tree.height
    )


def rewritten(tree: Node, image: Callable[[Node], Node | None]) -> Node:
    """The tree with each outermost node that has an image exchanged for it."""
    return image(tree) or replace(tree, args=tuple(rewritten(part, image) for part in tree.args))


def name_in_scope(subject: Node) -> tuple[str, int]:
    """As the formula reader knows it, with its number of indices."""
    found = subject_key(subject)
    return found.removesuffix("_"), int(found.endswith("_"))


def factors(node: Node) -> list[Node]:
    return [factor for factor in factors_of(node) if factor.kind != "op"]


def calls(*trees: Node | None) -> Iterator[tuple[Node, tuple[Node, ...]]]:
    """Each name that a bracket follows, with what the bracket lists."""
    for run in (node for tree in trees if tree for node in tree.walk() if node.kind == "run"):
        for name, bracket in pairwise(run.args):
            base = name.args[0] if name.kind == "sup" and not is_name(name) else name
            if (given := arguments(Node("run", "", (base, unscripted(bracket))))) is not None:
                yield base, given


def has_average(*trees: Node) -> bool:
    nodes = (node for tree in trees for node in tree.walk())
    return any(node.is_a("operator", "E", "Pr", "Var", "Cov") or node.is_a("symbol", "E", "P") for node in nodes)


def has_a_rate(*trees: Node) -> bool:
    """Whether they have an exponential or a logarithm."""
    nodes = (node for tree in trees for node in tree.walk())
    return any(node.is_a("operator", "exp", "log", "ln") or node.is_a("symbol", "e") for node in nodes)


def has_optimum(*trees: Node) -> bool:
    return any(node.is_a("operator", "argmin", "argmax") for tree in trees for node in tree.walk())


def counted_to(node: Node) -> Node | None:
    r"""The `n` of `1, \dots, n`, `\{1, \dots, n\}` or `[n]`."""
    items = node.args[0].items() if node.is_a("group", "{}", "[]") and node.args else node.items()
    if node.is_a("group", "[]") and len(items) == 1:
        return items[0]
    return items[-1] if items[0].text == "1" and len(items) > 2 and items[-2].kind == "dots" else None


def is_index_range(left: Node, relation: str, right: Node) -> bool:
    return relation in ("=", "in") and left.is_a("symbol", *"ijklt") and counted_to(right) is not None


def whole_parts(node: Node) -> list[Node]:
    """The parts of a node that must be whole numbers."""
    if node.kind == "sup" and unscripted(node).is_a("operator", "sum", "prod"):
        return [node.args[1]]
    if node.kind == "list" and (last := counted_to(node)):
        return [last]
    return list(node.args) if node.kind in ("binomial", "factorial") else []


def is_shape(node: Node) -> bool:
    r"""`m \times n`."""
    return node.kind == "run" and len(node.args) == 3 and node.args[1].is_a("op", "times")


def counts_an_index(formula: Formula) -> bool:
    r"""Whether it is only `i = 1, \dots, n` or `i \in [n]`."""
    steps = [step for statement in formula.statements[:2] for step in statement.steps[:2]]
    left, right = (steps[0].left.tree, steps[0].right.tree) if len(steps) == 1 else (None, None)
    return bool(left and right and is_index_range(left, steps[0].sign.relation, right))


def has_only_arrows(formula: Formula) -> bool:
    return {sign.relation for statement in formula.statements for sign in statement.signs} == {"to"}


def names_or_ranges(statement: Statement) -> bool:
    """Whether it has the shape of a condition: a range, an equation for a name, or a comparison with a number."""
    if not statement.signs:
        return True
    left = statement.sides[0].tree
    is_named = left is not None and (bool(subjects(left)) or arguments(left) is not None)
    names = statement.signs[0].relation in EQUALITIES | DECLARING | {"approx"} and is_named
    is_against_a_number = len(statement.sides) == 2 and any(is_closed(side.tree) for side in statement.sides)
    if len(statement.sides) == 3 and all(sign.relation in ORDERS for sign in statement.signs):
        is_against_a_number = is_closed(statement.sides[0].tree, statement.sides[2].tree)
    return bool(ranged(statement) or names or is_against_a_number)


def is_condition(formula: Formula) -> bool:
    return all(map(names_or_ranges, formula.statements))


def is_plain(statement: Statement) -> bool:
    """Whether each side is a number, a set or a list of names."""
    sides = statement.sides[:1] if statement.signs[0].relation in DECLARING else statement.sides
    return all(is_closed(side.tree) or subjects(side.tree) for side in sides)


def keys_in(*trees: Node | None) -> set[str]:
    """The keys of the names that stand in some trees."""
    return set[str]().union(*[_keys_in(tree) for tree in trees if tree])


@remembered
def _keys_in(tree: Node) -> set[str]:
    found, pending = set(), [tree]
    while pending:
        node = pending.pop()
        if is_name(node):
            found.add(key(node))
        else:
            pending += node.args
    return found


def is_only_numbered(letter: Node, tree: Node) -> bool:
    """Whether the tree has it, and always with a number for a subscript, as `n_0 + n_1` has `n`."""
    uses = [node for node in tree.walk() if letter in node.args]
    return bool(uses) and all(node.kind == "sub" and node.args[1].kind == "number" for node in uses)


def raised_to_one(*trees: Node) -> str:
    """A letter with the superscript 1 and with others, which may well be indices; or nothing."""
    raised = [node.args for tree in trees for node in tree.walk() if node.kind == "sup" and is_name(node.args[0])]
    firsts = {base for base, script in raised if script.is_a("number", "1") and unknowns(base)}
    return next((spell(base) for base, script in raised if base in firsts and script.text != "1"), "")
