"""The addition formulas of sin, cos and atan. Each says that a function with slope 0 is equal at two points."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import u, x, y
from pbsym.tactics.context import Context
from pbsym.tactics.law import law
from pbsym.tactics.laws.derivatives import from_to, monotone_between
from pbsym.terms import Lambda, Term, ops
from pbsym.terms.operators import atan, cos, sin


def _by_zero_slope(context: Context, goal: Term, body: Term, start: Term | int, end: Term) -> Theorem:
    function = Lambda(u, body)
    orders = [
        context.apply(monotone_between(), deep=True, phi=function, x=low, y=high)
        for low, high in ((start, end), (end, start))
    ]
    level = kernel.arithmetic(function(start).eq(function(end)), *orders)
    return context.given(kernel.transport(context.normal(level.conclusion), level)).prove(goal)


@law(sin(x + y).eq(sin(x) * cos(y) + cos(x) * sin(y)))
def sin_add(context: Context, goal: Term) -> Theorem:
    return _by_zero_slope(context, goal, sin(u) * cos(x + y - u) + cos(u) * sin(x + y - u), 0, x)


@law(cos(x + y).eq(cos(x) * cos(y) - sin(x) * sin(y)))
def cos_add(context: Context, goal: Term) -> Theorem:
    return _by_zero_slope(context, goal, cos(u) * cos(x + y - u) - sin(u) * sin(x + y - u), 0, x)


@law((atan(x) - atan(y)).eq(atan((x - y) / (1 + x * y))), same_branch=ops.add(1, x * y) > 0)
def atan_sub(context: Context, goal: Term) -> Theorem:
    on_the_way = [from_to(x, u, y), from_to(y, u, x)]
    facts = (kernel.arithmetic(ops.implies(way, 1 + u * y > 0), *context.ground) for way in on_the_way)
    context = context.given(*(kernel.generalise(u, fact) for fact in facts))
    return _by_zero_slope(context, goal, atan(u) - atan((u - y) / (1 + u * y)), y, x)
