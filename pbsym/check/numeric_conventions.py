"""Arithmetic that is false as written, and true by a convention that every reader knows. Each one is computed."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from pbsym.check.rounding import follows_with_hidden_digits, holds_with_hidden_digits, lone_figure, unit, value
from pbsym.errors import TermError
from pbsym.latex.read import ReadError, spell
from pbsym.prose.elaborate.builder import problems
from pbsym.prose.elaborate.problem import Problem
from pbsym.prose.goals import Goal
from pbsym.terms import Num, ops
from pbsym.terms.traversal import replace

TABLE_ERROR = Fraction(1, 250)  # of two entries of a normal table, at arguments rounded to two decimals
_CONVERSIONS = (
    7,
    8,
    12,
    24,
    60,
    365,
    1440,
    3600,
    86400,
    *(10**k for k in range(2, 13)),
    *(1024**k for k in range(1, 5)),
)
_EXACT = Fraction(1, 10**30)
_HIDDEN_DIGITS = "it was computed with more digits than earlier steps show"


def conventions(goal: Goal, problem: Problem) -> Iterator[str]:
    """The readings under which the step holds."""
    step = problem.step
    if step.relation not in ("=", "approx"):
        return
    if not problem.is_closed:
        if follows_with_hidden_digits(problem):
            yield _HIDDEN_DIGITS
        return
    left, right = value(problem.reading.left), value(problem.reading.right)
    if left is None or right is None:
        return
    figure, is_approximate = lone_figure(step.right), step.relation == "approx"
    last = unit(figure.text.rstrip(".")) if figure else Fraction(0)
    is_converted = any(abs(v - right) <= last / 2 for k in _CONVERSIONS for v in (left * k, left / k))
    if "unit" in step.modality and (is_converted or (left == 1 and figure and lone_figure(step.left))):
        yield "its sides are in different units"
    if step.right.kind == "percent" and abs(left - 100 * right) <= last / 2:
        yield "the left side is in percent too"
    if any(part.op is ops.erf for part in problem.claim.walk()) and abs(left - right) <= min(
        abs(left) / 20, TABLE_ERROR
    ):
        yield "its values come from a printed table of the normal distribution"
    if step.left.kind == "run" and spell(step.left).endswith(("{sign}(0)", "{sgn}(0)")) and abs(right) == 1:
        yield "the sign of 0 is a matter of convention"
    if (in_degrees := _in_degrees(problem)) is not None and abs(in_degrees) <= last / 2 + _EXACT:
        yield "angles are in degrees"
    if figure is step.right and 0 < left - right < last and (is_approximate or (last < 1 and right >= 1000 * last)):
        yield "its figure is cut off, and not rounded"
    is_a_count = "count" in step.modality or "sufficiency" in step.modality
    if is_a_count and last == 1 and left.denominator > 1 and abs(left - right) < 1 < left:
        yield "its figure is a count, rounded up or down"
    is_rough = "approximate" in step.modality or (is_approximate and not figure and lone_figure(step.left))
    if is_rough and abs(left - right) <= abs(left) / 10:
        yield "the right side is a rough value"
    if figure and holds_with_hidden_digits(problem, set(_rounded_figures(goal))):
        yield _HIDDEN_DIGITS


def _rounded_figures(goal: Goal) -> Iterator[str]:
    """The decimals that earlier steps ended in, unless they were exact."""
    for step in (earlier.step for earlier in goal.earlier):
        if (figure := lone_figure(step.right)) and len(figure.text.partition(".")[2]) > 1:
            with suppress(ReadError, TermError):
                reading = next(problems(step)).reading
                if step.relation == "approx" or abs(value(reading.left - reading.right) or Fraction(0)) > _EXACT:
                    yield figure.text


def _in_degrees(problem: Problem) -> Fraction | None:
    """The difference of the sides, if there is a whole number of degrees to convert."""
    gap = problem.reading.left - problem.reading.right
    angles = {
        part: part.op(part.args[0] * ops.PI / 180)
        for part in gap.walk()
        if part.op in (ops.sin, ops.cos) and isinstance(part.args[0], Num) and part.args[0].value > 7
    }
    return value(replace(gap, angles)) if angles else None
