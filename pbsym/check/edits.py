"""One small edit that makes a false step hold. Each is checked before it is offered."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import chain, islice

from pbsym import numerics
from pbsym.check import rounding, typos
from pbsym.check.evidence import Edit, Typo
from pbsym.check.proving import FUEL_WITHOUT_EVIDENCE
from pbsym.check.side_conditions import definedness
from pbsym.check.variables import head, is_function, one_sided
from pbsym.claims import prove
from pbsym.errors import TermError
from pbsym.latex.read import Node, ReadError, Reading, readings, spell
from pbsym.latex.read.elaborate.usage import TRANSPOSES
from pbsym.numerics.models.sampling_hints import ORDERS
from pbsym.prose import syntax
from pbsym.prose.elaborate.facts import is_of_a_function
from pbsym.prose.elaborate.problem import Problem
from pbsym.prose.entries import WORDS
from pbsym.prose.goals import Assertion
from pbsym.terms import INT, Lambda, Num, Number, Term, Var, as_term, ops, traversal, vocabulary

MOST_EDITS, FEWEST_EDITS, MOST_SEARCHES = 240, 8, 12
WORK_ON_EDITS = 60_000  # so fewer are tried where each needs an integral
MOST_UNSHARED = 2  # symbols that stand on one side only
FEW_POINTS = 10  # an edit that holds at no more is offered, but is no evidence
_OTHER_RELATIONS = {"=": ("<=", ">="), "<": ("<=", ">", ">="), ">": (">=", "<", "<="), "<=": (">=",), ">=": ("<=",)}
_SIGNS = {"<=": "≤", ">=": "≥"}


def for_the_relation(old: str, new: str) -> str:
    """The words of that edit."""
    return f"write {_SIGNS.get(new, new)} for {_SIGNS.get(old, old)}"


def _candidates(problem: Problem, whole: Edit, least: Typo) -> tuple[list[Edit], list[Edit]]:
    """The changes of the relation, and those within a side, the likeliest first."""
    relations = [
        replace(
            whole,
            words=for_the_relation(whole.relation, other),
            relation=other,
            typo=_change_of_relation(problem, other),
        )
        for other in _OTHER_RELATIONS.get(whole.relation, ())
    ]
    may_commute = problem.unread or any(entry.kind in WORDS for entry in problem.entries)
    changes = typos.CHANGES if may_commute else (typos.reversed_products, *typos.CHANGES)
    changed = (edit for change in changes for edit in _edits(whole, change))
    inner = islice((edit for edit in changed if edit.typo >= least), MOST_EDITS)
    return relations, sorted(inner, key=lambda edit: _rank(edit, whole))


def unchecked(problem: Problem) -> Iterator[Edit]:
    """The edits that may undo a typo in it."""
    whole = Edit("", problem.step.left, problem.step.relation, problem.step.right)
    relations, inner = _candidates(problem, whole, Typo.LIKELY)
    edits = chain(relations, _for_an_inequality(inner, whole))
    return (edit for edit in edits if edit.typo and edit.left != edit.right and not _negates_a_side(edit, whole))


def _negates_a_side(edit: Edit, whole: Edit) -> bool:
    """That makes most bounds on something positive true."""
    return any(new.kind == "minus" != old.kind for new, old in ((edit.left, whole.left), (edit.right, whole.right)))


@lru_cache(maxsize=16)
def suggestion(problem: Problem, witness: numerics.Witness, least: Typo) -> Edit | None:
    if least and _is_far(problem):
        return None
    whole = Edit("", problem.step.left, problem.step.relation, problem.step.right)
    relations, inner = _candidates(problem, whole, least)
    edits: Iterator[Edit]
    if problem.is_closed and whole.relation not in syntax.ORDERS:
        edits = chain(_right_figures(problem, whole), inner)
    else:
        edits = chain(relations, _for_an_inequality(inner, whole)) if whole.relation != "=" else chain(inner, relations)
    if least:
        edits = (edit for edit in (relations if whole.relation in syntax.ORDERS else edits) if edit.typo >= least)
    searches, witnesses, defined = 0, [witness], definedness(problem)
    tried = Counter[Typo]()
    beside = [side for side in problem.step.sides if side and side not in (whole.left, whole.right)]
    for edit in edits:
        tried[edit.typo] += 1
        if tried[edit.typo] > max(FEWEST_EDITS, WORK_ON_EDITS // (witness.work + 1)):
            continue
        if edit.typo is Typo.POSSIBLE and tried[edit.typo] > 2 * FEWEST_EDITS:
            continue
        if searches >= MOST_SEARCHES and edit.relation == whole.relation:
            continue
        if edit.left == edit.right or _is_idle(edit, whole):
            continue
        with suppress(ReadError, TermError):
            reading = problem.rewritten(
                readings(edit.left, edit.relation, edit.right, problem.reading.scope, beside)[0]
            )
            if problem.is_closed:
                if _holds_in_figures(edit, replace(problem, reading=reading)):
                    return edit
                continue
            if _unknowns(reading) > _unknowns(problem.reading):
                continue
            if any(known.refutes(reading.claim) for known in witnesses):
                continue
            if is_trivial(reading.claim, problem.terms):
                continue
            effort = 1.0 if edit.relation != "=" else 0.4
            found = numerics.search(reading.claim, [*problem.terms, *reading.facts, *defined.granted], effort=effort)
            if found.witness:
                witnesses.append(found.witness)
            elif (defined.is_exposed or not found.undefined or (problem.opaque and edit.relation == "=")) and (
                found.tested > FEW_POINTS
                or (edit.typo and found.tested and edit.relation == "=" and _is_proved(reading, problem))
            ):
                return edit if not edit.typo or _is_evidence(edit, reading, problem, witness) else _untelling(edit)
            elif found.tested and not found.undefined:
                return _untelling(edit)
            searches += 1
    return None


def _untelling(edit: Edit) -> Edit:
    return replace(edit, typo=Typo.NO)


def _is_evidence(edit: Edit, edited: Reading, problem: Problem, point: numerics.Witness) -> bool:
    """Whether it means something that the edited step was not refuted. Some steps need a proof for that."""
    is_moved = bool(_applications(edited) - _applications(problem.reading))
    needs_proof = edit.relation == "=" and (is_moved or edit.typo is Typo.POSSIBLE)
    tied = (term.op is ops.forall and sum(map(is_function, term.variables)) > 1 for term in problem.terms)
    # A search meets such a fact with functions that lie far apart, unless they are a joint law and its marginals
    needs_proof = needs_proof or (any(tied) and not problem.is_of_joint_laws)
    return not _holds_vacuously(edited, problem, point) and (not needs_proof or _is_proved(edited, problem))


def _applications(reading: Reading) -> set[int]:
    """Unknown functions and laws at fixed places, of which a model tells few apart, except indices such as t + 1."""
    bound = {part.var for part in reading.claim.walk() if isinstance(part, Lambda)}
    calls = (part for part in reading.claim.walk() if part.op is ops.call and isinstance(head(part), Var))
    places = ((call, call.args[1]) for call in calls if bound.isdisjoint(call.args[1].variables))
    found = {call.key for call, place in places if not (place.variables and call.args[0].type.parts[0] is INT)}
    events = (part.args[1] for part in reading.claim.walk() if part.op is vocabulary.probability)
    return found | {event.key for event in events if any(part.op is ops.eq for part in event.walk())}


def _is_far(problem: Problem) -> bool:
    """Whether the sides of an equation differ in more symbols than one edit can bring in or cancel."""
    step = problem.step
    letters = syntax.unknowns(step.left) ^ syntax.unknowns(step.right)
    return step.relation == "=" and min(len(letters), len(one_sided(problem))) > MOST_UNSHARED


def _unknowns(reading: Reading) -> int:
    """The number of parts that are not understood. An edit that adds to them holds only because it says less."""
    return sum(guess.kind == "opaque" and not is_of_a_function(guess) for guess in reading.guesses)


def is_trivial(claim: Term, assumed: Sequence[Term]) -> bool:
    """Whether it bounds a probability by what is never below 1, or never above 0."""
    if claim.op not in ORDERS:
        return False
    small, large = claim.args[::-1] if ORDERS[claim.op][0] else claim.args
    if small.op is vocabulary.probability:
        return not any(numerics.search(large >= 1, assumed, effort=effort).witness for effort in (0.2, 1.0))
    return large.op is vocabulary.probability and not numerics.search(small <= 0, assumed, effort=0.2).witness


def _is_proved(edited: Reading, problem: Problem) -> bool:
    """Whether a short proof makes up for a search that could try few points, or only easy ones."""
    return prove(edited.claim, [*problem.terms, *edited.facts], FUEL_WITHOUT_EVIDENCE) is not None


def _for_an_inequality(edits: Sequence[Edit], whole: Edit) -> list[Edit]:
    """A slip is likelier in a bound than in the mean that it bounds, and a factor mends more by chance than a power."""
    means = [side for side in (whole.left, whole.right) if syntax.has_average(side)]
    kept = means if len(means) == 1 else []
    return sorted(edits, key=lambda edit: (not {*kept} <= {edit.left, edit.right}, edit.typo is not Typo.LIKELY))


def _rank(edit: Edit, whole: Edit) -> tuple[int, bool]:
    """Plain typos first, and of each kind those that bring the sides closer."""
    return -edit.typo, _distance(edit) >= _distance(whole)


def _distance(edit: Edit) -> int:
    """The number of leaves and signs that only one side has."""
    left, right = (
        Counter(
            "T" if node.text in TRANSPOSES else node.text or node.kind
            for node in side.walk()
            if not node.args or node.kind == "minus"
        )
        for side in (edit.left, edit.right)
    )
    return ((left - right) + (right - left)).total()


def _change_of_relation(problem: Problem, new: str) -> Typo:
    """A lone equation may state the case of equality. Inside a calculation, that is unlikely."""
    old = problem.step.relation
    if old == "=":
        return Typo.LIKELY if len(problem.step.sides) > 2 and not one_sided(problem) else Typo.NO
    return Typo.PLAIN if old[0] != new[0] else Typo.NO


def differs_in_one_sign(claim: Assertion) -> bool:
    """Whether the step says that this sign does not matter, as `Var(X + Y) = Var(X - Y)` does."""
    edits = islice(_edits(Edit("", claim.left, "=", claim.right), typos.signs), MOST_EDITS)
    return any(edit.left == edit.right for edit in edits)


def _holds_vacuously(edited: Reading, problem: Problem, point: numerics.Witness) -> bool:
    """The search may have got no further than `0 = 0`, as with an empty sum, or than equality in an inequality."""
    sides = (edited.left, edited.right)
    if problem.opaque and (
        not all(side.variables for side in sides) or (problem.definitions and edited.left is edited.right)
    ):
        return True
    if edited.claim.op is not ops.eq and edited.claim.variables:
        return not numerics.search(edited.left.eq(edited.right), problem.terms, effort=0.2).witness
    if not all(isinstance(side.type, Number) and side.variables for side in sides):
        return False
    zeros = [side.eq(0) for side in sides]
    return not all(map(point.refutes, zeros)) and not all(
        numerics.search(zero, problem.terms, effort=0.2).witness for zero in zeros
    )


def _is_idle(edit: Edit, whole: Edit) -> bool:
    """A new minus sign makes most inequalities true, and `a - a` most anything: neither tells the author much.

    A sum that already adds and subtracts a term may well be meant to do so again.
    """
    nodes, before = ([node for side in (one.left, one.right) for node in side.walk()] for one in (edit, whole))
    if any(_cancels(node) for node in nodes if node not in before) and not any(map(_cancels, before)):
        return True
    return whole.relation in syntax.ORDERS and sum(n.kind == "minus" for n in nodes) > sum(
        n.kind == "minus" for n in before
    )


def _cancels(node: Node) -> bool:
    return node.kind == "sum" and any(typos.negated(term) in node.args for term in node.args)


def _holds_in_figures(edit: Edit, problem: Problem) -> bool:
    if numerics.decide(problem.claim):
        return True
    if edit.relation != problem.step.relation or edit.relation in syntax.ORDERS:
        return False
    one, other = rounding.value(problem.reading.left), rounding.value(problem.reading.right)
    if one is not None and other is not None and abs(one - other) <= abs(one) / 10**30:
        return True
    return rounding.rounded(replace(problem, step=problem.step.between(edit.left, edit.right))) is not None


def _right_figures(problem: Problem, whole: Edit) -> Iterator[Edit]:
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
                yield _edited(
                    whole,
                    node,
                    new,
                    f"write {digits} for {node.text}",
                    Typo.PLAIN if _is_mistyped(node.text, digits) else Typo.NO,
                )
        if figures:
            return


def _is_mistyped(written: str, true: str) -> bool:
    """Some figure balances any step, so only one that differs in a single digit of several tells of a typo."""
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


def _edited(whole: Edit, old: Node, new: Node, words: str, typo: Typo) -> Edit:
    return Edit(
        words, syntax.replaced(whole.left, old, new), whole.relation, syntax.replaced(whole.right, old, new), typo
    )


Change = tuple[Node, Node, Typo]  # the old node, and the new one


def _edits(whole: Edit, changes: Callable[[Node, Node], Iterator[Change]]) -> Iterator[Edit]:
    for side, other in ((whole.right, whole.left), (whole.left, whole.right)):
        for old, new, typo in changes(side, other):
            is_repeated = sum(node == old for tree in (side, other) for node in tree.walk()) > 1
            parents = (node for node in side.walk() if is_repeated and any(arg is old for arg in node.args))
            around = next(parents, None)
            before, after = (around, syntax.replaced(around, old, new)) if around else (old, new)
            changes_sign = old.kind != new.kind and "minus" in (old.kind, new.kind)
            plus = "+" if changes_sign and old is not side and not around else ""
            texts = [text if text.startswith("-") else plus + text for text in (spell(after), spell(before))]
            yield _edited(whole, old, new, f"write {texts[0]} for {texts[1]}", typo)
