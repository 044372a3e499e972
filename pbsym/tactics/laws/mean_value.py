"""Consequences of the mean value theorem: monotonicity, Taylor's bound, and the tangents of exp and log."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import phi, s, u, x, y
from pbsym.tactics.context import Context
from pbsym.tactics.conv import binder, substitution_law
from pbsym.tactics.index import choose
from pbsym.tactics.law import law
from pbsym.terms import Lambda, Term, Var, for_all, if_then, ops
from pbsym.terms.operators import derivative, exp, finite, log

v = Var("v")


def from_to(start: Term, point: Term, end: Term) -> Term:
    """The point lies between the ends, whichever is the larger."""
    return (start <= point) & (point <= end) | (end <= point) & (point <= start)


@law(phi(x) <= phi(y), slope=for_all(u, if_then(from_to(x, u, y), derivative(phi, u) * (y - x) >= 0)),
       differentiable=for_all(u, if_then(from_to(x, u, y), finite(derivative(phi, u)))))  # fmt: skip
def monotone_between(context: Context, goal: Term) -> Theorem:
    """A function that does not fall on the way from x to y."""
    ends = [context.apply("differentiable_finite", x=end) for end in (x, y)]
    cases = [substitution_law(phi(x), x, y)]
    for low, high in ((x, y), (y, x)):
        ordered = context.given(low < high)
        existence = ordered.apply("mean_value", x=low, y=high)
        at_mean_value = ordered.given(binder(existence.conclusion)(v), *ends)
        cases.append(kernel.discharge(low < high, choose(existence, v, at_mean_value.prove(goal))))
    return kernel.arithmetic(goal, *cases, *ends)


slope = Lambda(v, derivative(phi, v))


@law(phi(y) <= phi(x) + slope(x) * (y - x) + s * (y - x) ** 2 / 2,
       second_derivative=for_all(u, if_then(from_to(x, u, y), derivative(slope, u) <= s)),
       differentiable=for_all(u, if_then(from_to(x, u, y), finite(derivative(slope, u)))))  # fmt: skip
def taylor(context: Context, goal: Term) -> Theorem:
    t = Var("t")
    on_the_way = context.given(from_to(x, t, y))
    smooth = on_the_way.apply("differentiable_finite", phi=slope, x=t)
    context = context.given(kernel.generalise(t, kernel.discharge(from_to(x, t, y), smooth)))
    on_the_way = context.given(from_to(x, t, y))
    first = on_the_way.apply(monotone_between(), deep=True, phi=Lambda(u, (s * u - slope(u)) * (y - x)), x=x, y=t)
    context = context.given(kernel.generalise(t, kernel.discharge(from_to(x, t, y), first)))
    gap = Lambda(u, slope(x) * (u - x) + s * (u - x) ** 2 / 2 - phi(u))
    return kernel.arithmetic(
        goal,
        context.apply(monotone_between(), deep=True, phi=gap),
        *(context.apply("differentiable_finite", x=end) for end in (x, y)),
        context.prove(finite(slope(x))),
    )


@law(ops.add(1, x) <= exp(x))
def exp_tangent(context: Context, goal: Term) -> Theorem:
    below = context.apply(taylor(), deep=True, phi=Lambda(u, -exp(u)), x=0, y=x, s=0)
    return kernel.arithmetic(goal, kernel.transport(context.normal(below.conclusion), below))


@law(log(x) <= x - 1, positive=x > 0)
def log_tangent(context: Context, goal: Term) -> Theorem:
    return context.given(context.apply(exp_tangent(), x=log(x))).prove(goal)
