"""Arithmetic that is false as written, and true by a habit that every reader knows."""

import re
from collections.abc import Iterator
from fractions import Fraction

from pbsym.check.context import Claim
from pbsym.check.context.problem import Problem
from pbsym.check.judge.rounding import holds_with_carried_figures, lone_figure, unit, value
from pbsym.terms import Num, ops
from pbsym.terms.traversal import replace

LEAST_CONVERSION = 6  # units are further apart than this, and most slips are not
TABLE_ERROR = Fraction(1, 250)  # of two entries of a normal table, at arguments rounded to two decimals
_TWO_FACTORS = re.compile(r"([1-9]\d?)\.([1-9]\d?)")


def habits(claim: Claim, problem: Problem) -> Iterator[str]:
    if not problem.is_closed or claim.sign.relation not in ("=", "approx"):
        return
    left, right = value(problem.reading.left), value(problem.reading.right)
    if left is None or right is None:
        return
    if claim.tone.has_unit and max(abs(left), abs(right)) > LEAST_CONVERSION * min(abs(left), abs(right)):
        yield "its sides may be in different units"
    figure = lone_figure(claim.right)
    last = unit(figure.text.rstrip(".")) if figure else Fraction(0)
    if claim.right and claim.right.kind == "percent" and abs(left - 100 * right) <= last / 2:
        yield "it holds if the left side is in percent too"
    if any(part.op is ops.erf for part in problem.claim.walk()):
        if abs(left - right) <= min(abs(left) / 20, TABLE_ERROR):
            yield "it is as close as a printed table of the normal distribution gets"
    if (in_degrees := _in_degrees(problem)) is not None and abs(in_degrees) <= last / 2 + Fraction(1, 10**30):
        yield "it holds if angles are in degrees"
    if _holds_with_a_stop_for_times(claim, problem):
        yield "it holds if the full stop in a figure is a sign of multiplication"
    is_approximate = claim.sign.relation == "approx"
    if figure and figure is claim.right and 0 < left - right < last:
        if is_approximate or ("." in figure.text and right >= 1000 * last):
            yield "its figure is cut off, and not rounded"
    if "enough" in claim.tone.hints and last == 1 and left.denominator > 1 and abs(left - right) < 1 < left:
        yield "its figure may be a count, rounded up or down"
    if is_approximate and not figure and lone_figure(claim.left) and abs(left - right) <= abs(left) / 10:
        yield "the right side may be a rough value"
    if figure and holds_with_carried_figures(claim, problem):
        yield "it may have been computed with more digits than earlier steps show"


def _holds_with_a_stop_for_times(claim: Claim, problem: Problem) -> bool:
    """As in `2.3 + 1 = 7`."""
    nodes = (node for side in (claim.left, claim.right) if side for node in side.walk())
    pairs = [found for node in nodes if node.kind == "number" and (found := _TWO_FACTORS.fullmatch(node.text))]
    products = {Num(pair[0]): Num(int(pair[1]) * int(pair[2])) for pair in pairs}
    return bool(pairs) and value(replace(problem.reading.left - problem.reading.right, products)) == 0


def _in_degrees(problem: Problem) -> Fraction | None:
    """The difference of the sides, if there is a whole number of degrees to convert."""
    gap = problem.reading.left - problem.reading.right
    angles = {
        part: part.op(part.args[0] * ops.PI / 180)
        for part in gap.walk()
        if part.op in (ops.sin, ops.cos) and isinstance(part.args[0], Num) and part.args[0].value > 7
    }
    return value(replace(gap, angles)) if angles else None
