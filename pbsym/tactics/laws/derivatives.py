"""Rules of differentiation, and consequences of the mean value theorem: Taylor's bound, the tangents of exp and log."""

from collections.abc import Iterator

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.calculus import both, d, other_slope, slope, value
from pbsym.kernel.axioms.symbols import each, i, j, k, n, phi, psi, s, u, x, y
from pbsym.tactics.context import Context
from pbsym.tactics.conv import binder, discharge_hypotheses, rewrite_body, rewrite_theorem, substitution_law
from pbsym.tactics.index import apply_exactly, as_implication, choose
from pbsym.tactics.law import law
from pbsym.tactics.laws.elementary import log_sqrt
from pbsym.tactics.laws.induction import by_induction, by_last_term, end, unroll_within
from pbsym.tactics.polynomials import ZERO
from pbsym.terms import EXT, INT, REAL, Fn, Lambda, Term, Var, between, for_all, if_then, ops
from pbsym.terms.operators import cos, derivative, exp, finite, log, sin, sqrt, summation

terms = Var("f", Fn(INT, REAL, EXT))


def _laws(body: Term, point: Term = x) -> Iterator[Theorem]:
    """The rule for each operation in a function of u."""
    if body is u:
        yield as_implication("derivative_identity", x=point)
    elif u not in body.variables:
        yield as_implication("derivative_constant", x=point, y=body)
    elif body.op is not ops.call:
        parts = {name: Lambda(u, part) for name, part in zip(("phi", "psi"), body.args, strict=False)}
        yield as_implication(f"derivative_{body.op}", x=point, **parts)
        yield from (law for part in body.args for law in _laws(part, point))


def _written_as(context: Context, goal: Term, body: Term, *facts: Theorem) -> Theorem:
    same = rewrite_body(goal.args[0], u, kernel.arithmetic(binder(goal.args[0], 0)(u).eq(body)), 0)
    return kernel.arithmetic(goal, same, *_laws(body), *facts, *context.ground)


@law(finite(value), differentiable=finite(slope))
def differentiable_finite(context: Context, goal: Term) -> Theorem:
    """The product rule for φ·1 has the term φ(x)·0, which is defined."""
    same = rewrite_body(slope, u, kernel.arithmetic(phi(u).eq(phi(u) * 1)), 0)
    return kernel.arithmetic(goal, same, *_laws(phi(u) * 1), *context.ground)


@law(d(-phi(u)).eq(-1 * slope), differentiable=finite(slope))
def derivative_neg(context: Context, goal: Term) -> Theorem:
    return _written_as(context, goal, ops.mul(-1, phi(u)), as_implication("differentiable_finite"))


@law(d(phi(u) - psi(u)).eq(slope - other_slope), **both)
def derivative_sub(context: Context, goal: Term) -> Theorem:
    return _written_as(context, goal, phi(u) + -psi(u))


@law(d(u**n * u).eq((n + 1) * x**n) & finite(x**n))
def _slope_of_power(_: Context, goal: Term) -> Theorem:
    def written_as(count: Term | int, body: Term, *facts: Theorem) -> Theorem:
        return rewrite_body(d(u**count * u), u, kernel.arithmetic((u**count * u).eq(body), *facts), 0)

    base = kernel.arithmetic(goal.subs(n, 0), written_as(0, u), *_laws(u))
    longer, raised = u**n * u * u, [as_implication("power_add", x=point, m=n, n=1) for point in (u, x)]
    facts = [written_as(n + 1, longer, raised[0]), raised[1], next(_laws(longer)), *_laws(u)]
    return by_induction(goal, base, kernel.arithmetic(if_then(goal, goal.subs(n, n + 1)), *facts))


@law(d(phi(u) ** n).eq(n * value ** (n - 1) * slope), differentiable=finite(slope), positive_exponent=n >= 1)
def derivative_power(context: Context, goal: Term) -> Theorem:
    split = rewrite_theorem(as_implication("power_add", x=u, m=n - 1, n=1), kernel.algebra(n - 1 + 1, n))
    same = kernel.arithmetic((u**n).eq(u ** (n - 1) * u), split, kernel.assume(n >= 1))
    outer = [
        rewrite_body(derivative(Lambda(u, u**n), value), u, same, 0),
        as_implication(_slope_of_power(), x=value, n=n - 1),
    ]
    chained = as_implication("chain_rule", psi=Lambda(u, u**n))
    return kernel.arithmetic(goal, *outer, chained, as_implication("differentiable_finite"), *context.ground)


@law(d(sqrt(u)).eq(1 / (2 * sqrt(x))), positive=x > 0)
def _slope_of_root(context: Context, goal: Term) -> Theorem:
    """Near a positive point, √u is exp(½ log u)."""
    near, root = abs(u - x) < x, exp(ops.div(1, 2) * log(u))
    known = [as_implication("square_root", x=u), as_implication(log_sqrt(), x=u), as_implication("exp_log", x=sqrt(u))]
    known.append(substitution_law(root, root.args[0], log(sqrt(u))))
    same = kernel.generalise(u, kernel.arithmetic(if_then(near, sqrt(u).eq(root)), *known))
    local = apply_exactly("derivative_local", *context.ground, same, s=x, phi=Lambda(u, sqrt(u)), psi=Lambda(u, root))
    inner = kernel.arithmetic(
        d(root.args[0]).eq(1 / (2 * x)), *_laws(root.args[0]), as_implication("log_finite"), *context.ground
    )
    facts = [local, inner, next(_laws(root)), kernel.specialise(same, x), as_implication("square_root")]
    return kernel.arithmetic(goal, *facts, *context.ground)


@law(d(sqrt(phi(u))).eq(1 / (2 * sqrt(value)) * slope), differentiable=finite(slope), positive=value > 0)
def derivative_sqrt(context: Context, goal: Term) -> Theorem:
    outer = [as_implication(rule, x=value) for rule in (_slope_of_root(), "square_root")]
    chained = as_implication("chain_rule", psi=Lambda(u, sqrt(u)))
    return kernel.arithmetic(goal, *outer, chained, as_implication("differentiable_finite"), *context.ground)


@law(d(summation(i, j, Lambda(k, terms(k, u)))).eq(summation(i, j, Lambda(k, d(terms(k, u))))),
       differentiable=each(i, j, finite(d(terms(k, u)))))  # fmt: skip
def derivative_sum(context: Context, goal: Term) -> Theorem:
    whole = goal.args[0]
    added = as_implication("derivative_add", phi=binder(whole, 0).subs(j, end - 1), psi=terms(end))
    facts = [*unroll_within(whole.subs(j, end), 0), added, as_implication("derivative_constant", y=0)]
    return kernel.conjuncts(by_last_term(context, goal & finite(whole), *facts))[0]


@law((sin(x) ** 2 + cos(x) ** 2).eq(1))
def unit_circle(_: Context, goal: Term) -> Theorem:
    """The left side has slope 0, so it keeps its value at 0."""
    radius = Lambda(u, sin(u) * sin(u) + cos(u) * cos(u))
    flat = kernel.instantiate(kernel.arithmetic(derivative(radius, x).eq(0), *_laws(radius.body)), {x: u})
    smooth = kernel.generalise(u, kernel.arithmetic(if_then(between(x, u, y), finite(derivative(radius, u))), flat))
    somewhere = apply_exactly("mean_value", kernel.assume(x < y), smooth, phi=radius)
    level = kernel.arithmetic(radius(x).eq(radius(y)), kernel.assume(binder(somewhere.conclusion)(u)), flat)
    level = discharge_hypotheses(choose(somewhere, u, level))
    sides = [kernel.instantiate(level, ends) for ends in ({y: ZERO}, {x: ZERO, y: x})]
    return kernel.arithmetic(goal, *sides, substitution_law(radius(x), x, 0), kernel.numeric(radius(0).eq(1)))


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


first_derivative = Lambda(v, derivative(phi, v))


@law(phi(y) <= phi(x) + first_derivative(x) * (y - x) + s * (y - x) ** 2 / 2,
       second_derivative=for_all(u, if_then(from_to(x, u, y), derivative(first_derivative, u) <= s)),
       differentiable=for_all(u, if_then(from_to(x, u, y), finite(derivative(first_derivative, u)))))  # fmt: skip
def taylor(context: Context, goal: Term) -> Theorem:
    t = Var("t")
    on_the_way = context.given(from_to(x, t, y))
    smooth = on_the_way.apply("differentiable_finite", phi=first_derivative, x=t)
    context = context.given(kernel.generalise(t, kernel.discharge(from_to(x, t, y), smooth)))
    on_the_way = context.given(from_to(x, t, y))
    first = on_the_way.apply(
        monotone_between(), deep=True, phi=Lambda(u, (s * u - first_derivative(u)) * (y - x)), x=x, y=t
    )
    context = context.given(kernel.generalise(t, kernel.discharge(from_to(x, t, y), first)))
    gap = Lambda(u, first_derivative(x) * (u - x) + s * (u - x) ** 2 / 2 - phi(u))
    return kernel.arithmetic(
        goal,
        context.apply(monotone_between(), deep=True, phi=gap),
        *(context.apply("differentiable_finite", x=end) for end in (x, y)),
        context.prove(finite(first_derivative(x))),
    )


@law(ops.add(1, x) <= exp(x))
def exp_tangent(context: Context, goal: Term) -> Theorem:
    below = context.apply(taylor(), deep=True, phi=Lambda(u, -exp(u)), x=0, y=x, s=0)
    return kernel.arithmetic(goal, kernel.transport(context.normal(below.conclusion), below))


@law(log(x) <= x - 1, positive=x > 0)
def log_tangent(context: Context, goal: Term) -> Theorem:
    return context.given(context.apply(exp_tangent(), x=log(x))).prove(goal)
