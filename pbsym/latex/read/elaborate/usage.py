"""Questions about trees that need no types: what is a name, what is bound, and how each name is used in a step."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.grammar import is_differential
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, branch, factors_of, unscripted

RANGING = ("sum", "prod", "sup", "inf", "max", "min", "argmax", "argmin", "bigcup", "bigcap", "bigotimes")
LIMITS = ("lim", "limsup", "liminf")
AVERAGES = ("E", "Pr", "Var", "Cov", "sd", "Corr")
TRANSPOSES = (r"\top", r"\mathrm{T}", r"\mathrm{t}", r"\mathbf{T}")


def name_of(node: Node) -> str | None:
    r"""The name under which a scope knows `x`, `\mu_1`, `X'`, `w^*` or `\hat R_S`. None if the tree is no name."""
    inner = node
    while inner.kind in ("sub", "prime") or (inner.kind == "sup" and _is_label(inner.args[1])):
        inner = inner.args[0]
    return spell(node) if inner.kind == "symbol" else None


def _is_label(script: Node) -> bool:
    if script.kind == "label":
        return r"\top" not in script.text and script.text != r"\complement"
    if script.kind == "group":
        return script.text == "()" and bool(script.args) and _is_counter(script.args[0])
    return script.kind == "text" or (script.kind == "symbol" and conventions.is_word(script.text))


def is_a_label(script: Node) -> bool:
    """Whether a subscript is a word, such as `min` or `test`, and no row of indices."""
    if script.kind != "run":
        return script.kind == "text" or (script.kind == "symbol" and conventions.is_word(script.text))
    letters = "".join(part.text if part.kind == "symbol" else "?" for part in script.args)
    return len(letters) > 2 and letters.isalpha() and (letters == "min" or bool(set("aeou") & set(letters)))


def _is_counter(node: Node) -> bool:
    """Whether a superscript counts, as `i`, `2` or `t+1` do."""
    if node.kind == "sum":
        is_index = node.args[0].is_a("symbol", "t", "k", "i", "l", "n") or node.args[0].text.startswith("?")  # of dots
        return is_index and spell(node.args[-1]) in ("1", "-1")
    return node.kind in ("symbol", "number")


def stem_and_scripts(node: Node) -> tuple[str, tuple[Node, ...]]:
    """A name without what may index it, and the scripts that may: `x_i^*` gives `x^*` and `i`."""
    if node.kind == "symbol":
        return node.text, ()
    stem, scripts = stem_and_scripts(node.args[0])
    if node.kind == "sub":
        return stem, (*scripts, *node.args[1].items())
    if node.kind == "sup" and node.args[1].kind == "group":
        return stem + "^{()}", (*scripts, node.args[1].args[0])
    return spell(branch(node.kind, node.text, Node("symbol", stem), *node.args[1:])), scripts


def scripts_of(factor: Node) -> tuple[Node | None, Node | None]:
    """The subscript and the superscript of an operator."""
    found: dict[str, Node] = {}
    while factor.kind in ("sub", "sup"):
        found[factor.kind], factor = factor.args[1], factor.args[0]
    return found.get("sub"), found.get("sup")


def content(group: Node) -> Node | None:
    return group.args[0] if group.args else None


def unbracketed(node: Node) -> Node:
    while node.is_a("group", "()", "[]") and node.args and node.args[0].kind != "list":
        node = node.args[0]
    return node


def arguments_of(group: Node) -> tuple[list[Node], str]:
    """The arguments in a bracket, and the marks between them: `(x | a, b)` gives three, and `|,`."""

    def flat(node: Node) -> tuple[list[Node], str]:
        if node.kind != "list":
            return [node], ""
        parts = [flat(item) for item in node.args]
        mark = {"mid": "|", "parallel": "‖"}.get(node.text, node.text)
        return [item for items, _ in parts for item in items], mark.join(marks for _, marks in parts)

    return flat(group.args[0]) if group.args else ([], "")


def is_argument(group: Node) -> bool:
    """Whether a bracket holds what nobody would bracket in a product: a list, a condition or one name."""
    inner = content(group)
    if inner is None:
        return False
    is_call = inner.kind == "run" and len(inner.args) == 2 and inner.args[1].is_a("group", "()", "[]")
    if is_call and name_of(inner.args[0]):
        return is_argument(inner.args[1])
    return inner.kind in ("list", "chain", "logic", "mapsto", "setop", "number") or name_of(inner) is not None


def averaged(run: Node) -> Iterator[Node]:
    """Each thing whose moment is taken in a row of factors: the `x` of `E[x]`, `E[x^2 | y]` or `Cov(x, z)`."""
    for factor, group in pairwise(factors_of(run)):
        is_a_mean = factor.is_a("symbol", "E") and group.is_a("group", "[]")
        if (is_a_mean or factor.is_a("operator", *AVERAGES)) and group.kind == "group" and group.args:
            operand = group.args[0].args[0] if group.args[0].is_a("list", "mid") else group.args[0]
            for item in operand.items():
                yield item.args[0] if item.kind == "sup" and item.args[1].kind == "number" else item


def is_transposed_beside_itself(factor: Node, run: Node) -> bool:
    """Whether it is the `r^T` of `r^T r` or `r^T A r`, where the T is no power."""
    return factor.kind == "sup" and factor.args[1].is_a("symbol", "T") and factor.args[0] in run.args


def range_subjects(script: Node) -> list[Node]:
    r"""The names that a range such as `i=1`, `x, y \in A`, `0 < t < 1` or `w \sim Q` may bind."""
    if script.kind == "list":
        is_listing = script.args[0].kind == "chain" and any(part.kind == "dots" for part in script.args)
        parts = script.args[:1] if script.text in (":", "mid") or is_listing else script.args
        return [subject for part in parts for subject in range_subjects(part)]
    if script.kind == "chain":
        sides = script.args[::2]
        inner = sides[1:-1] if len(sides) > 2 else sides[1:] if sides[0].kind == "number" else sides[:1]
        return [subject for side in inner for subject in range_subjects(side)]
    if unscripted(script).is_a("group", "norm") and script.kind != "group":
        return range_subjects(unscripted(script))
    if script.is_a("group", "()", "abs", "norm") and script.args:
        return range_subjects(script.args[0])
    return [script] if name_of(script) else []


def builder_subject(node: Node) -> Node | None:
    r"""The `S` of `\{S : ...\}` or `S : ...`, and of a union or an intersection of such sets."""
    if node.is_a("group", "{}", "()", "[]") and node.args:
        inner = node.args[0]
        is_builder = node.text == "{}" and inner.is_a("list", "mid")
        return builder_subject(replace(inner, text=":") if is_builder else inner)
    if node.is_a("list", ":") and len(node.args) == 2 and node.args[1].kind in ("chain", "logic", "list"):
        head = node.args[0]
        head = head.args[0] if head.kind == "chain" and head.args[1].text == "in" else head
        return (
            head
            if all(map(name_of, head.args[0].items() if head.is_a("group", "()") and head.args else [head]))
            else None
        )
    if node.kind == "run" and len(node.args) == 2 and unscripted(node.args[0]).is_a("operator", "bigcup", "bigcap"):
        return builder_subject(node.args[1])
    subjects = set(map(builder_subject, node.args)) if node.kind == "setop" else set()
    return subjects.pop() if len(subjects) == 1 else None


def defining_event(node: Node) -> Node:
    """The condition on the subject of a set that has a `builder_subject`."""
    if node.kind == "group":
        return defining_event(node.args[0])
    if node.kind == "run":
        return branch("run", "", node.args[0], defining_event(node.args[1]))
    if node.kind == "setop":
        return branch("setop", node.text, *map(defining_event, node.args))
    head, event = node.args
    is_restricted = head.kind == "chain" and not conventions.names_a_space(unscripted(head.args[2]).text)
    return branch("group", "()", branch("logic", "and", head, event) if is_restricted else event)


def bound_by(factor: Node) -> set[str]:
    """The names that an operator binds by its subscript."""
    script = scripts_of(factor)[0]
    core = unscripted(factor)
    draws = script is not None and any(node.is_a("sign", "sim") for node in script.walk())
    if script is None or not (draws or core.is_a("operator", *RANGING, *LIMITS)):
        return set()
    return {spell(subject) for subject in range_subjects(script)}


def mentions(nodes: Iterable[Node], names: set[str]) -> bool:
    """Whether one of the names stands free in these neighbouring factors."""
    for node in nodes:
        names = names - bound_by(node)
        if not names:
            return False
        if node.kind in ("symbol", "sub", "prime") and spell(node) in names:
            return True
        if node.kind == "run":
            if mentions(node.args, names):
                return True
        elif any(mentions((arg,), names) for arg in node.args):
            return True
    return False


def symbols_in(*nodes: Node) -> Iterator[str]:
    return (part.text for node in nodes for part in node.walk() if part.kind == "symbol")


class Usage:
    """How the names in some trees are used. `outside` holds the symbols outside every average and integral."""

    def __init__(self, trees: Sequence[Node]) -> None:
        self.trees = trees
        self.bare: set[str] = set()
        self.called: set[str] = set()
        self.outside: set[str] = set()
        self.bound: set[str] = set()
        self.indexed: set[str] = set()
        self.arguments: set[str] = set()  # what stands in the bracket after a name
        chains = (node.args for tree in trees for node in tree.walk() if node.kind == "chain")
        self.sets = {spell(parts[2]) for parts in chains if parts[1].text == "in"}
        self.ranges: dict[str, Node] = {}  # a sum that gives this index both its ends
        self.symbols = list(dict.fromkeys(symbols_in(*trees)))
        self._scripted: list[tuple[str, tuple[Node, ...]]] = []
        for tree in trees:
            self._visit(factors_of(tree), False)
        ends = (end for total in self.ranges.values() if (end := scripts_of(total)[1]))
        counters = conventions.INDICES | self.bound | {*symbols_in(*ends)}
        self.indexed |= {stem for stem, scripts in self._scripted if counters.intersection(symbols_in(*scripts))}

    def _visit(self, factors: Sequence[Node], inside: bool) -> None:
        until = len(factors) if inside else 0
        for at, factor in enumerate(factors):
            following = unscripted(factors[at + 1]) if at + 1 < len(factors) else Node("end")
            core = unscripted(factor)
            bracketed = following.is_a("group", "()", "[]", "{}")
            is_letter = core.is_a("symbol", "E", "P") and (bracketed or factor.kind == "sub")
            if core.is_a("operator", *AVERAGES) or is_letter or (core.is_a("group", "<>") and _averages(core)):
                until = max(until, at + (1 if core.kind == "group" else 2 if bracketed else len(factors)))
                script = scripts_of(factor)[0]
                self.bound |= {spell(subject) for subject in range_subjects(script)} if script else set()
            if core.is_a("operator", "int"):
                until = len(factors)
            if names := bound_by(factor):
                self.bound |= names
                if core.is_a("operator", "sum", "prod") and scripts_of(factor)[1]:
                    self.ranges.update(dict.fromkeys(names, factor))
            if is_differential(factors, at) and name_of(factors[at + 1]):
                self.bound.add(spell(factors[at + 1]))
            self._note(factor, following, at < until)

    def _note(self, factor: Node, following: Node, inside: bool) -> None:
        if factor.kind == "symbol" or name_of(factor):
            stem, scripts = stem_and_scripts(factor)
            if not following.is_a("group", "()", "[]"):
                self.bare.add(stem)
            elif is_argument(following):
                self.called |= {stem, stem.rstrip("'")}
                self.arguments.update(filter(None, map(name_of, arguments_of(following)[0])))
            if not inside:
                self.outside.add(unscripted(factor).text)
            self._scripted.append((stem, scripts))
            for script in scripts:
                self._visit(factors_of(script), inside)
        elif factor.kind == "sup" and factor.args[1].is_a("symbol", "T") and following.kind != "end":
            self._note(factor.args[0], Node("end"), inside)
        elif factor.kind == "sup" and name_of(factor.args[0]) and following.is_a("group", "()"):
            self._note(factor.args[0], following if is_argument(following) else Node("end"), inside)
            self._visit(factors_of(factor.args[1]), inside)
        else:
            for arg in factor.args:
                self._visit(factors_of(arg), inside)


def _averages(angle: Node) -> bool:
    return bool(angle.args) and angle.args[0].kind != "list"
