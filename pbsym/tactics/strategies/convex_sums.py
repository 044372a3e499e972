"""Jensen's inequality for weighted sums, by a tangent, and the Cauchy–Schwarz inequality."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import Any

from pbsym import kernel
from pbsym.errors import Refusal
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import s, u, x, y
from pbsym.kernel.rational import whole_exponent
from pbsym.tactics.arithmetic import by_arithmetic
from pbsym.tactics.atoms import deep_leaves
from pbsym.tactics.binders import enter, monotonicity
from pbsym.tactics.comparison import with_hints
from pbsym.tactics.context import Context
from pbsym.tactics.conv import ascending, binder, rewrite_theorem, rhs
from pbsym.tactics.law import law, make_lemma
from pbsym.tactics.polynomials import ONE, Expansion
from pbsym.tactics.rule import Rule
from pbsym.tactics.strategies.derivative_sign import by_derivative_sign
from pbsym.terms import Dist, Lambda, Term, Var, as_term, for_all, ops
from pbsym.terms.traversal import replace
from pbsym.terms.vocabulary import dot, norm

z = Var("z")
_TANGENTS: dict[Any, tuple[Any, Term]] = {
    ops.log: (ops.log(x) <= ops.log(y) + (x - y) / y, (x > 0) & (y > 0)),
    ops.exp: (ops.exp(y) * (1 + x - y) <= ops.exp(x), ops.TRUE),
    ops.sqrt: (ops.sqrt(x) <= (x + y) / (2 * ops.sqrt(y)), (x >= 0) & (y > 0)),
    ops.power: (2 * x * y - y**2 <= x**2, ops.TRUE),
    ops.div: (2 / y - x / y**2 <= 1 / x, (x > 0) & (y > 0)),
}


@cache
def _tangent(op: object) -> Rule:
    claim, domain = _TANGENTS[op]

    @law(claim, domain=domain)
    def tangent(context: Context, goal: Term) -> Theorem:
        return op is ops.exp and by_derivative_sign(context, goal) or context.prove(goal)

    return tangent()


def _totals(goal: Term) -> list[Term]:
    return [leaf for leaf in deep_leaves(goal) if leaf.op in (ops.summation, ops.integral)]


def _readings(body: Term, var: Var) -> Iterator[tuple[object, Term, Term]]:
    """The body as weight · φ(argument)."""
    for part in body.walk():
        if var in part.variables and {*part.variables} <= {*body.variables}:
            if (
                part.op in (ops.log, ops.exp, ops.sqrt)
                or whole_exponent(part) == 2
                or part.op is ops.div
                and part.args[0] is ONE
            ):
                hole = Var("?curved")
                weight = Expansion(replace(body, {part: hole}) / hole).term
                if hole not in weight.variables:
                    argument = part.args[1 if part.op is ops.div else 0]
                    yield from [(part.op, weight, ONE / argument)] if part.op is ops.log else []
                    yield part.op, weight, argument


def jensen_by_tangent(context: Context, goal: Term) -> Theorem | None:
    if ascending(goal).op is not ops.le:
        return None
    is_a_mean = {total: total.args[0].type is Dist(binder(total).var.type) for total in _totals(goal)}
    for total in [total for total in is_a_mean if not is_a_mean[total]][:3]:
        scope = enter(context, total)
        for op, weight, argument in [*_readings(scope.body, scope.var)][:4]:
            weight = weight if scope.context.check(weight >= 0) else -weight
            mass, moment = (
                total.func(*total.args[:-1], Lambda(scope.var, body)) for body in (weight, weight * argument)
            )
            try:
                centre = rhs(context.normal(moment / mass))
                line = scope.context.apply(_tangent(op), x=argument, y=centre)
                small, large = line.conclusion.args
                weighted = by_arithmetic(scope.context, weight * small <= weight * large, [line])
                bound = weighted and monotonicity(context, total, scope, weighted, "Jensen")
            except Refusal:
                continue
            if bound and (proof := with_hints(context, goal, [bound])):
                return proof
    return None


_NEVER_NEGATIVE = for_all(u, 0 <= u**2 * x - 2 * u * y + z)


def sign_of_the_discriminant(context: Context, goal: Term) -> Theorem:
    known = context.known[_NEVER_NEGATIVE.key]
    at = [context.given(case).guarded(kernel.specialise(known, point), "") for case, point in _POINTS]
    return kernel.arithmetic(goal, *(kernel.discharge(case, fact) for (case, _), fact in zip(_POINTS, at, strict=True)))


discriminant = make_lemma(sign_of_the_discriminant, y**2 <= x * z, {"nonnegative": _NEVER_NEGATIVE})
_POINTS = (
    (x.ne(0), y / x), (y.ne(0), (z + 1) / (2 * y)), (ops.TRUE, x * 0), (x < 0, (abs(z) + 2 * abs(y) + 1) / -x + 1),
)  # fmt: skip


def _root(total: Term, var: Var) -> Term | None:
    body = binder(total)(var)
    return body.args[0] if whole_exponent(body) == 2 else None


def _bilinear(context: Context, like: Term, var: Var, one: Term, other: Term) -> Theorem:
    def total(body: Term) -> Term:
        return as_term(like.func(*like.args[:-1], Lambda(var, body)))

    t = context.fresh(s, one, other, like, var)
    first, mixed, second = total(one**2), total(one * other), total(other**2)
    inner, square = context.given(bound=t), total((t * one - other) ** 2)
    spread = inner.prove(square.eq(t**2 * first - 2 * t * mixed + second))
    known = kernel.generalise(t, rewrite_theorem(inner.prove(square >= 0), spread))
    return context.apply(discriminant(), None, known, x=first, y=mixed, z=second)


def _has_a_root(goal: Term) -> bool:
    return any(leaf.op in (ops.sqrt, norm) for leaf in deep_leaves(ascending(goal).args[1]))


def cauchy_schwarz(context: Context, goal: Term) -> Theorem | None:
    if ascending(goal).op is not ops.le:
        return None
    vectors = {part.key: part for leaf in deep_leaves(goal) if leaf.op in (norm, dot) for part in leaf.args}
    pairs = [(one, other) for one, other in combinations([*vectors.values()][:3], 2) if one.type is other.type]
    if pairs:
        return with_hints(context, goal, [context.apply("cauchy_schwarz", A=one, B=other) for one, other in pairs])
    totals = _totals(goal)
    var = totals and context.fresh(binder(totals[0]).var, goal)
    squares = [
        (total, root)
        for total in totals
        if var and binder(total).var.type is var.type and (root := _root(total, var)) is not None
    ]
    choices = [
        *((like, one, other) for (like, one), (_, other) in combinations(squares, 2)),
        *((like, one, ONE) for like, one in squares),
        *((like, binder(like)(var), ONE) for like in totals if not squares and var and _has_a_root(goal)),
    ]
    for like, one, other in choices[:3]:
        has_absolute = any(part.op is ops.absolute for total in totals for part in total.walk())
        signed = [(one, other), (abs(one), abs(other))] if has_absolute else [(one, other)]
        try:
            bounds = [_bilinear(context, like, var, *pair) for pair in signed]  # type: ignore[arg-type]
        except Refusal:
            continue
        if proof := with_hints(context, goal, bounds):
            return proof
    return None
