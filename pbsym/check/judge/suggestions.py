"""One small edit that makes a false step hold. Each is checked before it is offered."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, islice
from operator import attrgetter

from pbsym import numerics
from pbsym.check.context import Claim, shapes
from pbsym.check.context.problem import Problem
from pbsym.check.judge import rounding
from pbsym.check.judge.goal import definedness
from pbsym.errors import TermError
from pbsym.latex.read import Node, ReadError, Reading, readings, spell
from pbsym.latex.read.tree import factors_of
from pbsym.terms import Num, Number, Term, as_term, ops, traversal

MOST_EDITS, FEWEST_EDITS, MOST_SEARCHES = 160, 8, 12
WORK_ON_EDITS = 60_000  # so fewer are tried where each needs an integral
FEW_POINTS = 10  # an edit that holds at no more is offered, but is no evidence
_OTHER_RELATIONS = {"=": ("<=", ">="), "<": ("<=", ">", ">="), ">": (">=", "<", "<="), "<=": (">=",), ">=": ("<=",)}
_SIGNS = {"<=": "≤", ">=": "≥"}


@dataclass(frozen=True)
class Edit:
    """`is_slip` marks the edits that no missing assumption could stand in for: a sign, a digit, a factor, or
    the direction of an inequality. A power is none of them: x² = x for an indicator.
    """

    words: str
    left: Node
    relation: str
    right: Node
    is_slip: bool = False


def suggestion(claim: Claim, problem: Problem, witness: numerics.Witness, only_slips: bool) -> Edit | None:
    if claim.left is None or claim.right is None:
        return None
    whole = Edit("", claim.left, claim.sign.relation, claim.right)
    relations = [
        replace(
            whole,
            words=f"write {_SIGNS.get(other, other)} for {_SIGNS.get(whole.relation, whole.relation)}",
            relation=other,
            is_slip=whole.relation != "=" and other[0] != whole.relation[0],
        )
        for other in _OTHER_RELATIONS.get(whole.relation, ())
    ]
    inner = islice(
        chain.from_iterable(_edits(whole, change) for change in (_signs, _numerals, _powers, _exchanges)), MOST_EDITS
    )
    edits: Iterator[Edit]
    if problem.is_closed and whole.relation not in shapes.ORDERS:
        edits = chain(_right_figures(claim, problem, whole), inner)
    else:
        edits = chain(relations, inner) if whole.relation != "=" else chain(inner, relations)
    if only_slips:
        edits = filter(attrgetter("is_slip"), relations if whole.relation in shapes.ORDERS else edits)
    searches, witnesses, defined = 0, [witness], definedness(problem)
    for edit in islice(edits, max(FEWEST_EDITS, WORK_ON_EDITS // (witness.work + 1))):
        if searches >= MOST_SEARCHES and edit.relation == whole.relation:
            continue
        with suppress(ReadError, TermError):
            reading = readings(edit.left, edit.relation, edit.right, problem.reading.scope)[0]
            if edit.left == edit.right or _is_idle(edit, whole):
                continue
            if problem.is_closed:
                if _holds_in_figures(claim, edit, replace(problem, reading=reading)):
                    return edit
                continue
            if any(known.refutes(reading.claim) for known in witnesses):
                continue
            effort = 1.0 if edit.relation != "=" else 0.4
            found = numerics.search(reading.claim, [*problem.terms, *defined.granted], effort=effort)
            if found.witness:
                witnesses.append(found.witness)
            elif found.tested > FEW_POINTS and (defined.is_exposed or not found.undefined):
                return replace(edit, is_slip=edit.is_slip and not _holds_vacuously(reading, problem))
            elif found.tested and not found.undefined:
                return replace(edit, is_slip=False)
            searches += 1
    return None


def differs_in_one_sign(claim: Claim) -> bool:
    """Then the step says that this sign does not matter, as `Var(X + Y) = Var(X - Y)` does."""
    if claim.left is None or claim.right is None:
        return False
    edits = islice(_edits(Edit("", claim.left, "=", claim.right), _signs), MOST_EDITS)
    return any(edit.left == edit.right for edit in edits)


def _holds_vacuously(edited: Reading, problem: Problem) -> bool:
    """The search may have got no further than `0 = 0`, as with an empty sum, or than equality in an inequality."""
    sides = (edited.left, edited.right)
    if problem.opaque and problem.definitions and edited.left is edited.right:
        return True
    if edited.claim.op is not ops.eq and edited.claim.variables:
        return not numerics.search(edited.left.eq(edited.right), problem.terms, effort=0.2).witness
    if not all(isinstance(side.type, Number) and side.variables for side in sides):
        return False
    return not all(numerics.search(side.eq(0), problem.terms, effort=0.2).witness for side in sides)


def _is_idle(edit: Edit, whole: Edit) -> bool:
    """A new minus sign makes most inequalities true, and `a - a` most anything: neither tells the author much."""
    nodes, before = ([node for side in (one.left, one.right) for node in side.walk()] for one in (edit, whole))
    if any(
        node.kind == "sum" and any(_negated(term) in node.args for term in node.args)
        for node in nodes
        if node not in before
    ):
        return True
    return whole.relation in shapes.ORDERS and sum(n.kind == "minus" for n in nodes) > sum(
        n.kind == "minus" for n in before
    )


def _holds_in_figures(claim: Claim, edit: Edit, problem: Problem) -> bool:
    if numerics.decide(problem.claim):
        return True
    if edit.relation != claim.sign.relation or edit.relation in shapes.ORDERS:
        return False
    one, other = rounding.value(problem.reading.left), rounding.value(problem.reading.right)
    if one is not None and other is not None and abs(one - other) <= abs(one) / 10**30:
        return True
    return rounding.rounded(claim.between(edit.left, edit.right), problem) is not None


def _right_figures(claim: Claim, problem: Problem, whole: Edit) -> Iterator[Edit]:
    """For each numeral that the step brings in, the figure that would balance it: the finest first."""
    gap = problem.reading.left - problem.reading.right
    for side, other in ((whole.right, whole.left), (whole.left, whole.right)):
        known = {node.text for node in other.walk()}
        lone = rounding.lone_figure(side)
        figures = [
            node
            for node in side.walk()
            if node is lone or node.kind == "number" and "." in node.text and node.text not in known
        ]
        for node in sorted(figures, key=lambda node: -len(node.text))[:4]:
            true = _balancing(gap, Num(node.text.rstrip(".")))
            if true is not None and true >= 0:
                digits = rounding.figure_for(true, node.text)
                if "." not in node.text and Fraction(digits) != true and whole.relation == "=":
                    digits = rounding.figure_for(true, "0.0000").rstrip("0")
                new = Node("number", digits, (), node.start, node.end)
                yield _edited(whole, node, new, f"write {digits} for {node.text}", _is_mistyped(node.text, digits))
        if figures:
            return


def _is_mistyped(written: str, true: str) -> bool:
    """Some figure balances any step, so only one that differs in a single digit of several tells of a slip."""
    return len(written) == len(true) > 3 and sum(one != other for one, other in zip(written, true, strict=True)) == 1


def _balancing(gap: Term, figure: Num) -> Fraction | None:
    """By the secant method. The edit is checked afterwards, so this need only come close."""

    def at(point: Fraction) -> Fraction | None:
        return rounding.value(traversal.replace(gap, {figure: as_term(point)}, as_written=True))

    old, new = figure.value, figure.value * Fraction(101, 100) + Fraction(1, 1000)
    for _ in range(8):
        before, now = at(old), at(new)
        if before is None or now is None:
            return None
        if now == before or now == 0:
            break
        old, new = new, (new - now * (new - old) / (now - before)).limit_denominator(10**18)
    return new


def _edited(whole: Edit, old: Node, new: Node, words: str, is_slip: bool) -> Edit:
    return Edit(
        words, shapes.replaced(whole.left, old, new), whole.relation, shapes.replaced(whole.right, old, new), is_slip
    )


Change = tuple[Node, Node, bool]  # the old node, the new one, and whether that would be a slip


def _edits(whole: Edit, changes: Callable[[Node, Node], Iterator[Change]]) -> Iterator[Edit]:
    for side, other in ((whole.right, whole.left), (whole.left, whole.right)):
        for old, new, is_slip in changes(side, other):
            twice = sum(node == old for tree in (side, other) for node in tree.walk()) > 1
            around = (
                next((node for node in side.walk() if any(arg is old for arg in node.args)), None) if twice else None
            )
            before, after = (around, shapes.replaced(around, old, new)) if around else (old, new)
            plus = (
                "+"
                if old.kind != new.kind and "minus" in (old.kind, new.kind) and old is not side and not around
                else ""
            )
            texts = [text if text.startswith("-") else plus + text for text in (spell(after), spell(before))]
            yield _edited(whole, old, new, f"write {texts[0]} for {texts[1]}", is_slip)


def _node(kind: str, like: Node, *args: Node, text: str = "") -> Node:
    return Node(kind, text, args, like.start, like.end, like.height + 1)


def _negated(node: Node) -> Node:
    return node.args[0] if node.kind == "minus" else _node("minus", node, node)


def _signs(side: Node, _: Node) -> Iterator[Change]:
    if side.kind == "sum":
        yield side, _node("sum", side, *map(_negated, side.args)), True
    elif side.kind != "minus":
        yield side, _negated(side), True
    terms = [term for node in side.walk() if node.kind == "sum" for term in node.args]
    for term in terms + [
        node for node in side.walk() if node.kind == "minus" and not any(node is term for term in terms)
    ]:
        yield term, _negated(term), True


def _numerals(side: Node, _: Node) -> Iterator[Change]:
    for node in side.walk():
        if node.kind == "number" and node.text.isdigit() and len(node.text) < 6:
            known = int(node.text)
            others = [
                known - 1,
                known + 1,
                known * 2,
                *([known // 2] * (known % 2 == 0)),
                *([known // 10] * (known % 10 == 0)),
            ]
            is_square = known == 2 and any(part.kind == "sup" and part.args[1] is node for part in side.walk())
            is_index = any(part.kind == "sub" and shapes.is_name(part) and part.args[1] is node for part in side.walk())
            yield from (
                (node, _node("number", node, text=str(other)), not is_index)
                for other in dict.fromkeys(others)
                if is_square < other != known
            )
        elif node.kind == "number" and len(node.text.partition(".")[2].rstrip(".")) > 1:
            figure, last = Fraction(node.text.rstrip(".")), rounding.unit(node.text.rstrip("."))
            for digits in (
                *(rounding.figure_for(figure + step, node.text) for step in (last, -last)),
                rounding.figure_for(figure, "0.0"),
            ):
                yield node, _node("number", node, text=digits), False
    two = _node("number", side, text="2")
    for term in [side] * (side.kind != "sum") + [
        term for node in side.walk() if node.kind == "sum" for term in node.args
    ]:
        bare = term.args[0] if term.kind == "minus" else term
        yield bare, _node("fraction", bare, bare, two), True
        if bare.kind != "number":
            yield bare, _node("run", bare, two, _node("op", bare, text="*"), *factors_of(bare)), True


def _powers(side: Node, _: Node) -> Iterator[Change]:
    scripts = [
        part
        for node in side.walk()
        if node.kind in ("sub", "sup")
        for arg in node.args
        for part in (arg.walk() if arg is node.args[1] else (arg,))
    ]
    for node in side.walk():
        if node.kind == "sup" and node.args[1].is_a("number", "2"):
            yield node, node.args[0], False
        elif shapes.is_name(node) and not any(node is script for script in scripts):
            yield node, _node("sup", node, node, _node("number", node, text="2")), False
        elif node.kind == "fraction":
            yield node, _node("fraction", node, *reversed(node.args)), False


def _exchanges(side: Node, other: Node) -> Iterator[Change]:
    letters = sorted(shapes.unknowns(side, other))
    for node in side.walk():
        if node.kind == "symbol" and node.text in letters and len(letters) <= 6:
            yield from ((node, _node("symbol", node, text=letter), False) for letter in letters if letter != node.text)
