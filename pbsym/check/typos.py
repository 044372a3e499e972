"""The small changes that may undo a typo in one side of a step. Each yields an old node, a new one, and its kind."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import groupby, pairwise, product

from pbsym.check import rounding
from pbsym.check.evidence import Typo
from pbsym.latex.read import Node, spell
from pbsym.latex.read.elaborate.naming_conventions import is_capital
from pbsym.latex.read.elaborate.usage import TRANSPOSES, Usage
from pbsym.latex.read.tree import factors_of, run_of, unscripted
from pbsym.prose import syntax

Changes = Iterator[tuple[Node, Node, Typo]]
MOST_LETTERS, MOST_STRAY_NAMES = 8, 2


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
    yield from ((power, negated(power), Typo.PLAIN) for power in _exponents(side) if power.kind not in ("minus", "sum"))


def _exponents(side: Node) -> Iterator[Node]:
    """Those of `exp` and of `e`."""
    for node in side.walk():
        if node.kind == "sup" and node.args[0].is_a("symbol", "e", r"\mathrm{e}"):
            yield node.args[1]
        for head, group in pairwise(node.args if node.kind == "run" else ()):
            if head.is_a("operator", "exp") and group.kind == "group":
                yield from group.args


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
                    Typo.POSSIBLE if is_index and not _is_copied(node, side) else Typo.PLAIN,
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


def _lengths(side: Node, other: Node) -> Changes:
    """A term that lacks the factor n, as after a constant was taken out of a sum of n terms; and a sum for a mean."""
    tops = (node for tree in (side, other) for node in tree.walk() if node.kind == "sup")
    lengths = [node.args[1] for node in tops if unscripted(node).is_a("operator", "sum")]
    for term, length in product(_terms(side), dict.fromkeys(filter(syntax.is_name, lengths))):
        bare = term.args[0] if term.kind == "minus" else term
        if not any(node == length for node in bare.walk()):
            yield bare, _node("run", bare, length, _node("op", bare, text="*"), *factors_of(bare)), Typo.PLAIN
    for length in (one for one in dict.fromkeys(lengths) if _divisions(one, side) < _divisions(one, other)):
        for term in side.args if side.kind == "sum" else (side,):
            bare = term.args[0] if term.kind == "minus" else term
            yield bare, _node("fraction", bare, bare, length), Typo.PLAIN


def _divisions(count: Node, side: Node) -> int:
    """The number of fractions that have it as a factor below."""
    return sum(node.kind == "fraction" and count in factors_of(node.args[1]) for node in side.walk())


def _unions(side: Node, other: Node) -> Changes:
    """A bound on a union of n events that lacks the factor n."""
    tops = (node for node in other.walk() if node.kind == "sup" and unscripted(node).is_a("operator", "bigcup"))
    for length in (node.args[1] for node in tops if syntax.is_name(node.args[1]) and side.kind != "sum"):
        yield side, _node("run", side, length, _node("op", side, text="*"), *factors_of(side)), Typo.PLAIN


def _powers(side: Node, _: Node) -> Changes:
    """A square, a transpose or a reciprocal, lost or gained."""
    scripted = [node for node in side.walk() if node.kind in ("sub", "sup")]
    scripts = [
        part for node in scripted for part in (node.args[0], *(node.args[1].walk() if syntax.is_name(node) else ()))
    ]
    ranges = [part for node in scripted if node.args[0].is_a("operator", "E", "Pr") for part in node.args[1].walk()]
    ranges += [node for node in side.walk() if node.is_a("symbol", "E", "P")]
    pairs = (pair for node in side.walk() if node.kind == "run" for pair in pairwise(node.args))
    means = [group for head, group in pairs if unscripted(head).text == "E" and group.is_a("group", "[]", "()")]
    for node in side.walk():
        if node.kind == "sup" and (node.args[1].text in ("2", r"\top", "T", r"\mathrm{T}")):
            yield node, node.args[0], Typo.LIKELY
        elif (syntax.is_name(node) or _is_a_bracketed_value(node) or _is_among(node, means)) and not _is_among(
            node, scripts + ranges
        ):
            yield node, _node("sup", node, node, _node("number", node, text="2")), Typo.LIKELY
            if node.kind == "symbol" and node.text.isupper():
                yield node, _node("sup", node, node, _node("label", node, text=r"\top")), Typo.LIKELY
        elif node.kind == "fraction":
            yield node, _node("fraction", node, *reversed(node.args)), Typo.LIKELY


def _is_a_bracketed_value(node: Node) -> bool:
    group = node.args[0] if node.kind == "sub" and node.args[0].is_a("group", "norm") else node
    return group.is_a("group", "()", "abs", "norm") and not any(part.kind in ("chain", "list") for part in group.args)


def _shifts(side: Node, _: Node) -> Changes:
    """An index, a count or an argument that is off by one, and a sum that starts at a letter and not at 1."""
    one = _node("number", side, text="1")
    for node in side.walk():
        is_counted = node.kind == "sup" and {"n", "N", "m", "k", "t"} & syntax.symbols(node.args[1])
        inner = node.args[-1] if node.args and (node.kind == "sub" or is_counted or node.is_a("group", "()")) else node
        if inner is not node and inner.kind == "symbol":
            yield from ((inner, _node("sum", inner, inner, step), Typo.LIKELY) for step in (one, negated(one)))
        elif inner is not node and inner.kind == "sum" and inner.args[1:] in ((one,), (negated(one),)):
            yield inner, inner.args[0], Typo.LIKELY
        elif (
            inner is not node
            and inner.kind == "chain"
            and inner.args[1].text == "="
            and inner.args[-1].kind == "symbol"
        ):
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
                possible = Typo.POSSIBLE if _are_alike(letter, node.text) else Typo.NO
                yield node, _node("symbol", node, text=letter), Typo.LIKELY if is_telling else possible


def _are_alike(one: str, other: str) -> bool:
    """Whether one letter may be typed for the other: a set is not mistaken for a point."""
    return is_capital(one) == is_capital(other) or one.lower() == other.lower()


def _renamings(side: Node, other: Node) -> Changes:
    """A name that the other side lacks, for one that it has, wherever it stands: `y_i` for `x`."""
    own, others = _names(side), _names(other)
    stray = [name for name in own if name not in others]
    wanted = sorted(others, key=lambda name: name in own)
    for old, new in product(stray, wanted[:MOST_LETTERS]) if len(stray) <= MOST_STRAY_NAMES else ():
        if not _are_alike(syntax.letter(old), syntax.letter(new)):
            continue
        places = [node for node in side.walk() if node == old]
        around = [node for node in side.walk() if sum(part == old for part in node.walk()) == len(places)][-1]
        yield around, _renamed(around, old, new), Typo.POSSIBLE


def _names(side: Node) -> list[Node]:
    """The outermost ones."""
    if syntax.is_name(side):
        return [side] if syntax.unknowns(side) else []
    return list(dict.fromkeys(name for part in side.args for name in _names(part)))


def _renamed(tree: Node, old: Node, new: Node) -> Node:
    return new if tree == old else replace(tree, args=tuple(_renamed(part, old, new) for part in tree.args))


def _operators(side: Node, _: Node) -> Changes:
    """A root or a logarithm that was lost or gained, a product for a sum, and a condition the wrong way round."""
    for node in side.walk():
        if node.kind == "root":
            yield node, _node("group", node, node.args[0], text="()"), Typo.LIKELY
        elif node.kind == "fraction" and node.args[1].kind != "root":
            yield node.args[1], _node("root", node, node.args[1]), Typo.LIKELY
            if any(part.is_a("operator", "log", "ln") for part in node.args[0].walk()):  # a rate of convergence
                yield node, _node("root", node, node), Typo.LIKELY
        elif node.is_a("operator", "sum", "prod"):
            yield node, _node("operator", node, text="sum" if node.text == "prod" else "prod"), Typo.LIKELY
        elif node.is_a("list", "mid", "parallel") and len(node.args) == 2:
            yield node, replace(node, args=node.args[::-1]), Typo.PLAIN if node.text == "parallel" else Typo.LIKELY
        for at, factor in enumerate(node.args if node.kind == "run" else ()):
            if factor.is_a("operator", "log", "ln") and node.args[at + 1 :]:
                yield node, run_of([*node.args[:at], *node.args[at + 1 :]]), Typo.LIKELY


def _logarithms(side: Node, other: Node) -> Changes:
    """The logarithm of a density or a ratio, where the other side has more of them or of divergences."""
    own, others = ([node for node in tree.walk() if node.is_a("operator", "log", "ln")] for tree in (side, other))
    others += [_node("operator", side, text="log") for node in other.walk() if node.is_a("operator", "KL")]
    if not others or len(own) > len(others):
        return
    bracketed = (part for node in side.walk() if node.is_a("group", "[]") for part in node.args)
    for ratio in (node for node in (side, *bracketed) if node.kind == "fraction"):
        yield ratio, _node("run", ratio, others[0], ratio), Typo.LIKELY
    for run in (node for node in side.walk() if node.kind == "run"):
        for at, factor in enumerate(run.args):
            is_call = syntax.arguments(run_of(run.args[at : at + 2])) is not None
            if (is_call or factor.kind == "fraction") and not (at and run.args[at - 1] in own):
                yield run, replace(run, args=(*run.args[:at], others[0], *run.args[at:])), Typo.LIKELY


def _factors(side: Node, other: Node) -> Changes:
    """A factor that should divide, and one that should not be there."""
    one, shared = _node("number", side, text="1"), list(other.walk())
    for run in (node for node in side.walk() if node.kind == "run" and len(node.args) > 1):
        for at, factor in enumerate(run.args):
            is_applied = at + 1 < len(run.args) and unscripted(run.args[at + 1]).kind == "group"
            is_plain = syntax.is_name(factor) or factor.kind == "sup" and syntax.is_name(factor.args[0])
            if is_plain and syntax.unknowns(unscripted(factor)) and not (is_applied and syntax.is_name(factor)):
                yield factor, _node("fraction", factor, one, factor), Typo.LIKELY
                if sum(node == factor for node in side.walk()) > shared.count(factor) > 0:
                    yield run, _without(run, at), Typo.POSSIBLE


def _without(run: Node, at: int) -> Node:
    """The product without one factor and the mark that joins it."""
    before, after = run.args[:at], run.args[at + 1 :]
    if before and before[-1].kind == "op":
        return run_of([*before[:-1], *after])
    return run_of([*before, *after[not before and after[0].kind == "op" :]])


def reversed_products(side: Node, _: Node) -> Changes:
    """Matrices in the wrong order, as after transposing or inverting a product."""
    for run in (node for node in side.walk() if node.kind == "run"):
        groups = [(reverses, [*group]) for reverses, group in groupby(run.args, _is_a_transpose_or_inverse)]
        factors = tuple(factor for reverses, group in groups for factor in (group[::-1] if reverses else group))
        if factors != run.args:
            yield run, replace(run, args=factors), Typo.PLAIN


def _is_a_transpose_or_inverse(factor: Node) -> bool:
    return factor.kind == "sup" and spell(factor.args[1]) in (*TRANSPOSES, "T", "-1") and is_capital(spell(factor))


CHANGES = (
    _unions, signs, _numerals, _lengths, _factors_of_two, _powers, _operators, _logarithms, _factors, _differences,
    _shifts, _renamings, _exchanges,
)  # fmt: skip
