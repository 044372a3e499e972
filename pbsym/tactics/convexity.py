"""Convexity on an interval: by the second derivative, or by the definition where there are corners or a wider fact."""

import math
from functools import reduce

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.tactics import sampling
from pbsym.tactics.context import Context
from pbsym.tactics.conv import binder, eq_mpr, rhs
from pbsym.tactics.derivatives import differentiate
from pbsym.terms import Lambda, Term, ops

_TRIED = (-2.3, -0.7, 0.2, 0.6, 1.9)


def convex(context: Context, goal: Term, deep: bool) -> Theorem | None:
    """The goal that a function is convex on an interval, or None."""
    inside, function = goal.args[0], binder(goal)
    var = context.fresh(function.var, goal)
    if _looks_otherwise(context, inside(var), function(var), var):
        return None
    stated = [
        fact for fact in context.ground if fact.conclusion.op is goal.op and binder(fact.conclusion).key == function.key
    ]
    if stated or any(part.op in (ops.absolute, ops.maximum, ops.minimum) for part in function.walk()):
        meaning = kernel.unfold(goal)
        chords = [kernel.transport(kernel.unfold(fact.conclusion), fact) for fact in stated]
        if proof := (context.given(*chords) if chords else context).check(rhs(meaning)):
            return eq_mpr(meaning, proof)
    slope = differentiate(context.given(inside(var), bound=var), ops.derivative(function, var))
    return context.apply("second_derivative_test", goal, psi=Lambda(var, rhs(slope)), deep=True)


def _looks_otherwise(context: Context, inside: Term, body: Term, var: Term) -> bool:
    """Whether, in floating point, the function is undefined or above a chord somewhere in the interval."""
    others = [part for part in sampling.unknowns(body) if part is not var]
    if any(part.args for part in others) or sampling.unknowns(inside) not in ([], [var]):
        return False
    settings = sampling.points(reduce(ops.add, others), sampling.conditions(context, body), 1) if others else [{}]
    for setting in settings:
        for centre in _TRIED:
            places = [{**setting, var.key: centre + offset} for offset in (-0.1, 0, 0.1)]
            if all(sampling.value(inside, place) == 1 for place in places):
                left, middle, right = (sampling.value(body, place) for place in places)
                if left + right < 2 * middle - 1e-9 * (1 + abs(middle)) or not others and math.isnan(middle):
                    return True
    return False
