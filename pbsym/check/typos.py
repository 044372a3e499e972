"""The small changes that may undo a typo in one side of a step. Each yields an old node, a new one, and its kind."""

from collections.abc import Iterator
from fractions import Fraction

from pbsym.check import rounding
from pbsym.check.evidence import Typo
from pbsym.latex.read import Node
from pbsym.latex.read.elaborate.usage import Usage
from pbsym.latex.read.tree import factors_of
from pbsym.prose import syntax

Changes = Iterator[tuple[Node, Node, Typo]]
MOST_LETTERS = 8


def _node(kind: str, like: Node, *args: Node, text: str = "") -> Node:
    return Node(kind, text, args, like.start, like.end, like.height + 1)


def negated(node: Node) -> Node:
    return node.args[0] if node.kind == "minus" else _node("minus", node, node)


def _terms(side: Node) -> list[Node]:
    return [term for node in side.walk() if node.kind == "sum" for term in node.args]


def _is_among(node: Node, nodes: list[Node]) -> bool:
    return any(node is other for other in nodes)


def signs(side: Node, _: Node) -> Changes:
    if side.kind == "sum":
        yield side, _node("sum", side, *map(negated, side.args)), Typo.PLAIN
    elif side.kind != "minus":
        yield side, negated(side), Typo.PLAIN
    terms = _terms(side)
    for term in (*terms, *(node for node in side.walk() if node.kind == "minus" and not _is_among(node, terms))):
        yield term, negated(term), Typo.PLAIN


def _differences(side: Node, _: Node) -> Changes:
    """A difference within a longer sum that is the wrong way round, as after a minus sign that was not distributed."""
    for node in (node for node in side.walk() if node.kind == "sum" and len(node.args) > 2):
        for at in range(len(node.args) - 1):
            pair = map(negated, node.args[at : at + 2])
            yield node, _node("sum", node, *node.args[:at], *pair, *node.args[at + 2 :]), Typo.LIKELY


def _numerals(side: Node, _: Node) -> Changes:
    for node in (node for node in side.walk() if node.kind == "number"):
        if node.text.isdigit() and len(node.text) < 6:
            known = int(node.text)
            others = [known - 1, known + 1, known * 2, *(known // k for k in (2, 10) if known % k == 0)]
            is_square = known == 2 and any(part.kind == "sup" and part.args[1] is node for part in side.walk())
            is_index = any(part.kind == "sub" and syntax.is_name(part) and part.args[1] is node for part in side.walk())
            for other in (other for other in dict.fromkeys(others) if int(is_square) < other != known):
                yield (
                    node,
                    _node("number", node, text=str(other)),
                    Typo.NO if is_index and not _is_copied(node, side) else Typo.PLAIN,
                )
        elif len(node.text.partition(".")[2].rstrip(".")) > 1 and not node.args:
            figure, last = Fraction(node.text.rstrip(".")), rounding.unit(node.text.rstrip("."))
            neighbours = [rounding.figure_for(figure + step, node.text) for step in (last, -last)]
            for digits in (*neighbours, rounding.figure_for(figure, "0.0")):
                yield node, _node("number", node, text=digits), Typo.NO


def _is_copied(node: Node, side: Node) -> bool:
    """Whether it stands in a term that its sum has twice, as after a copy that was not changed."""
    terms = [term.args[0] if term.kind == "minus" else term for term in _terms(side)]
    return any(terms.count(term) > 1 and _is_among(node, list(term.walk())) for term in terms)


def _factors_of_two(side: Node, _: Node) -> Changes:
    two = _node("number", side, text="2")
    for term in _terms(side) if side.kind == "sum" else (side, *_terms(side)):
        bare = term.args[0] if term.kind == "minus" else term
        yield bare, _node("fraction", bare, bare, two), Typo.PLAIN
        if bare.kind != "number":
            yield bare, _node("run", bare, two, _node("op", bare, text="*"), *factors_of(bare)), Typo.PLAIN
    for part in (part for node in side.walk() if node.kind == "fraction" and node is not side for part in node.args):
        if part.kind != "number":
            factors = (_node("group", part, part, text="()"),) if part.kind in ("sum", "minus") else factors_of(part)
            yield part, _node("run", part, two, _node("op", part, text="*"), *factors), Typo.PLAIN


def _powers(side: Node, _: Node) -> Changes:
    """A square, a transpose or a reciprocal, lost or gained."""
    scripted = [node for node in side.walk() if node.kind in ("sub", "sup")]
    scripts = [
        part for node in scripted for part in (node.args[0], *(node.args[1].walk() if syntax.is_name(node) else ()))
    ]
    for node in side.walk():
        if node.kind == "sup" and (node.args[1].text in ("2", r"\top", "T", r"\mathrm{T}")):
            yield node, node.args[0], Typo.LIKELY
        elif (syntax.is_name(node) or node.is_a("group", "()")) and not _is_among(node, scripts):
            yield node, _node("sup", node, node, _node("number", node, text="2")), Typo.LIKELY
            if node.kind == "symbol" and node.text.isupper():
                yield node, _node("sup", node, node, _node("label", node, text=r"\top")), Typo.LIKELY
        elif node.kind == "fraction":
            yield node, _node("fraction", node, *reversed(node.args)), Typo.LIKELY


def _shifts(side: Node, _: Node) -> Changes:
    """An index or an argument that is off by one, and a sum that starts at a letter and not at 1."""
    one = _node("number", side, text="1")
    for node in side.walk():
        inner = node.args[-1] if node.args and (node.kind == "sub" or node.is_a("group", "()")) else node
        if inner is not node and inner.kind == "symbol":
            yield from ((inner, _node("sum", inner, inner, step), Typo.LIKELY) for step in (one, negated(one)))
        elif inner is not node and inner.kind == "sum" and inner.args[1:] in ((one,), (negated(one),)):
            yield inner, inner.args[0], Typo.LIKELY
        elif inner is not node and inner.kind == "chain" and inner.args[-1].kind == "symbol":
            yield inner.args[-1], one, Typo.LIKELY


def _exchanges(side: Node, other: Node) -> Changes:
    """One letter for another. It tells of a typo only if the other side has both."""
    letters, both = sorted(syntax.unknowns(side, other)), syntax.unknowns(other)
    bound = Usage([side, other]).bound
    for node in side.walk() if len(letters) <= MOST_LETTERS else ():
        if node.kind == "symbol" and node.text in letters:
            for letter in (
                letter for letter in letters if letter != node.text and (letter in bound) >= (node.text in bound)
            ):
                is_telling = {letter, node.text} <= both and not syntax.has_average(side)
                yield node, _node("symbol", node, text=letter), Typo.LIKELY if is_telling else Typo.NO


CHANGES = (signs, _numerals, _factors_of_two, _powers, _differences, _shifts, _exchanges)
