r"""Members of a Hilbert space as vectors, and a reproducing kernel as the inner product of its features.

Finitely many members span a Euclidean space, so a step on them holds exactly if it does for vectors of any length.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from pbsym.latex.read import Node, spell
from pbsym.latex.read.tree import branch, run_of
from pbsym.prose import syntax
from pbsym.prose.clauses import Force
from pbsym.prose.entries import HILBERT_SPACE, REPRODUCING_KERNEL, USUAL_MEANING, Entry, Kind
from pbsym.prose.goals import Assertion

_SPACE = re.compile(r"(\\math(cal|scr|bb)\{H\}|H)(_[kK])?|[kK]")
_FEATURES = Node("symbol", r"\mathbf{k}")
_KERNELS = ("k", "K", r"\kappa")
_DOT = Node("symbol", r"\cdot")


def with_hilbert_spaces(claim: Assertion) -> Assertion:
    """With plain norms and inner products, if the step has those of one such space, and takes no other of a member."""
    trees = [*filter(None, claim.sides), *(tree for entry in claim.context for tree in entry.trees)]
    own = [node for side in trees[: len(claim.sides)] for node in side.walk() if _is_scripted(node)]
    topics = {entry.words for entry in claim.context} & {HILBERT_SPACE, REPRODUCING_KERNEL}
    if len({node.args[1] for node in own}) != 1 or not (topics or any(node.args[0].text == "<>" for node in own)):
        return claim
    space = own[0].args[1]
    groups = [node.args[0] for tree in trees for node in tree.walk() if _is_scripted(node) and node.args[1] == space]
    members = {syntax.letter(name) for group in groups for name in _members(group.args[0])}
    others = (node for tree in trees for node in tree.walk() if node.is_a("group", "norm", "<>"))
    if any(members & syntax.symbols(node) for node in others if not any(node is group for group in groups)):
        return claim
    kernels = {head.text for head, given in syntax.calls(*trees) if head.text in _KERNELS and len(given) == 2}
    kernels |= {key for entry in claim.context for key in entry.keys if key in _KERNELS and "kernel" in entry.words}
    kernels |= {
        tree.text for entry in claim.context if "kernel" in entry.words for tree in entry.trees if tree.text in _KERNELS
    }
    has_a_kernel = REPRODUCING_KERNEL in topics
    if len(kernels) > 1 or any(_is_no_real_space(entry, space) for entry in claim.context):
        return claim
    if not has_a_kernel and any(syntax.letter(head) in members for head, _ in syntax.calls(*trees)):
        return claim

    def image(node: Node) -> Node | None:
        if _is_scripted(node) and node.args[1] == space:
            return syntax.rewritten(node.args[0], image)
        for at, (head, group) in enumerate(pairwise(node.args) if node.kind == "run" and has_a_kernel else ()):
            if value := _evaluated(head, syntax.arguments(branch("run", "", head, group)) or (), members):
                return syntax.rewritten(run_of((*node.args[:at], *value, *node.args[at + 2 :])), image)
        return None

    def rewritten(entry: Entry) -> Entry:
        if entry.kind is Kind.CONDITION and entry.relation == "in" and entry.trees[1] == space:
            return replace(entry, kind=Kind.MENTION, trees=(), relation="", origin=entry)
        new = tuple(syntax.rewritten(tree, image) for tree in entry.trees)
        return entry if new == entry.trees else replace(entry, trees=new, origin=entry.origin or entry)

    features = Entry(Kind.SORT, (_FEATURES,), words="function", force=Force.LET, source=USUAL_MEANING)
    sides = tuple(side and syntax.rewritten(side, image) for side in claim.sides)
    return replace(claim, sides=sides, context=(*map(rewritten, claim.context), *[features] * has_a_kernel))


def _is_no_real_space(entry: Entry, space: Node) -> bool:
    """Whether it speaks of complex numbers, or has the letter for a matrix."""
    is_complex = "complex" in entry.words.split() or r"\mathbb{C}" in entry.symbols
    runs = (node for tree in entry.trees for node in tree.walk() if node.kind == "run")
    is_a_factor = spell(space).isupper() and any(
        space in run.args[:-1] and run.args[-1].kind != "group" for run in runs
    )
    return is_complex or is_a_factor or (space in entry.subjects and "matrix" in entry.words.split())


def _is_scripted(node: Node) -> bool:
    is_bracket = node.kind == "sub" and node.args[0].is_a("group", "norm", "<>") and bool(node.args[0].args)
    return is_bracket and bool(_SPACE.fullmatch(spell(node.args[1])))


def _members(operand: Node) -> Iterator[Node]:
    """The names that are added up in it, without their coefficients."""
    if operand.kind in ("list", "sum", "minus") or operand.is_a("group", "()"):
        yield from (name for part in operand.args for name in _members(part))
    elif operand.kind == "run" and not operand.args[-1].is_a("group", "()"):
        yield from _members(operand.args[-1])
    elif syntax.is_name(operand) and syntax.letter(operand) not in _KERNELS:
        yield operand


def _evaluated(head: Node, given: tuple[Node, ...], members: set[str]) -> tuple[Node, ...]:
    """The factors for `k(x, ·)`, `k(x, y)` or `f(x)`; none for any other call."""
    points = [branch("run", "", _FEATURES, branch("group", "()", one)) for one in given if one != _DOT]
    if head.is_a("symbol", *_KERNELS) and len(given) == 2 and points:
        return (branch("group", "<>", branch("list", ",", *points)),) if points[1:] else points[0].args
    if len(given) == 1 and syntax.letter(head) in members:
        return (branch("group", "<>", branch("list", ",", head, *points)),) if points else (head,)
    return ()
