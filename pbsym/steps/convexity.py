"""Convexity on an interval, by the second derivative."""

from pbsym.kernel import Theorem
from pbsym.steps.context import Context
from pbsym.steps.derivatives import differentiate
from pbsym.steps.logic import binder, rhs
from pbsym.terms import Lambda, Term, ops


def convex(context: Context, goal: Term, deep: bool) -> Theorem | None:
    inside, function = goal.args[0], binder(goal)
    var = context.fresh(function.var, goal)
    slope = differentiate(context.given(inside(var), bound=var), ops.derivative(function, var))
    return context.apply("second_derivative_test", goal, psi=Lambda(var, rhs(slope)), deep=True)
