"""`differentiate`: a derivative, with the proof that the function is differentiable."""

from collections.abc import Callable, Sequence
from functools import reduce

from pbsym import kernel
from pbsym.errors import Refusal
from pbsym.kernel import Theorem
from pbsym.kernel.rational import whole_exponent
from pbsym.tactics.atoms import deep_leaves, is_abbreviation, orders_in
from pbsym.tactics.binders import congruence, enter
from pbsym.tactics.context import Context, Unproved
from pbsym.tactics.conv import binder, eq_mpr, is_trivial, lhs, rewrite, rewrite_body, rewrite_right, rhs, trans
from pbsym.tactics.index import is_rule_name
from pbsym.tactics.integrability import bound_magnitude, constant_integrable
from pbsym.tactics.polynomials import ONE, ZERO, Expansion
from pbsym.terms import NAT, Lambda, Num, Number, Term, Var, between, ops
from pbsym.terms.vocabulary import norm

STEP = "differentiation"


def differentiate(context: Context, term: Term) -> Theorem:
    """⊢ derivative(f, x) = a term with derivatives of function variables only."""
    found = context.remember(("derivative", term.key), lambda: _differentiate(context, term))
    return found or kernel.reflexivity(term)


def _differentiate(context: Context, term: Term) -> Theorem:
    var, point = context.fresh(binder(term, 0).var, term), term.args[1]
    body = binder(term, 0)(var)
    if var not in body.variables or body is var:
        return context.apply("derivative_identity" if body is var else "derivative_constant", term, side=0, step=STEP)
    if whole_exponent(body) == 2 and body.args[0].op is norm:
        return _after_rewriting(context, term, var, body)
    if is_abbreviation(body):
        step = rewrite_body(term, var, kernel.unfold(body), 0)
        return trans(step, differentiate(context, rhs(step)))
    if body.op is ops.ite and var not in body.args[0].variables:
        return _by_cases(context, term, var, body)
    if body.op is ops.derivative and var not in body.args[0].variables and body.args[1] is not var:
        outer = Lambda(var, ops.derivative(body.args[0], var))
        inner, differentiable = _slope(context, Lambda(var, body.args[1]), point)
        values = {"phi": Lambda(var, body.args[1]), "psi": outer}
        if chained := context.attempt("chain_rule", term, differentiable, side=0, **values):
            return rewrite_right(chained, inner)
    if body.op in (ops.derivative, ops.ite):
        return _after_rewriting(context, term, var, body)
    if body.op is ops.integral:
        return _integral(context, term, var, body)
    if body.op is ops.summation:
        return _under_sum(context, term, var, body)
    if body.op is ops.call and var not in body.args[0].variables and isinstance(body.args[1].type, Number):
        if body.args[1] is var:
            return kernel.reflexivity(term)
        inner, differentiable = _slope(context, Lambda(var, body.args[1]), point)
        values = {"phi": Lambda(var, body.args[1]), "psi": body.args[0]}
        return rewrite_right(context.apply("chain_rule", term, differentiable, side=0, step=STEP, **values), inner)
    name, parts = f"derivative_{body.op}", body.args
    if body.op is ops.power:
        natural = var not in parts[1].variables and parts[1].type is NAT and context.check(parts[1] >= 1)
        name, parts = ("derivative_power", parts[:1]) if natural else ("derivative_real_power", parts)
        if (whole_exponent(body) or 0) < 0:
            return _as_quotient(context, term, var, body)
    if not is_rule_name(name):
        return _after_rewriting(context, term, var, body)
    slopes = [_slope(context, Lambda(var, part), point) for part in parts]
    step = context.apply(name, term, *(finite for _, finite in slopes), side=0, step=STEP)
    if name == "derivative_power":
        step = rewrite_right(step, _lowered(context, body.args[1]))
    return rewrite_right(step, *(value for value, _ in slopes))


def _lowered(context: Context, exponent: Term) -> Theorem:
    """⊢ the exponent less one as a numeral, so that the power stays defined at every base."""
    return context.normal(exponent - 1) if isinstance(exponent, Num) else kernel.reflexivity(exponent)


def _after_rewriting(context: Context, term: Term, var: Var, body: Term) -> Theorem:
    return differentiate_locally(
        context, term, var, lambda near: near.normal(body), _edges(context, body, var, term.args[1])
    )


def _edges(context: Context, body: Term, var: Var, point: Term) -> list[Term]:
    """The distances from the point to the zeros of linear parts under |·|, a logarithm, a root or a fraction bar."""
    inner = [part.args[-1] for part in body.walk() if part.op in (ops.absolute, ops.log, ops.sqrt, ops.div)]
    inner += [part.args[0] - part.args[1] for part in body.walk() if part.op in (ops.minimum, ops.maximum)]
    gaps = []
    for part in inner:
        if var in part.variables and part is not var and {*part.variables} <= {*body.variables}:
            pieces = {
                varying: constant for constant, varying in Expansion(part).collected(lambda atom: var in atom.variables)
            }
            if pieces.keys() == {var, ONE}:
                gaps.append(abs(point + pieces[ONE] / pieces[var]))
    return gaps


def _by_cases(context: Context, term: Term, var: Var, body: Term) -> Theorem:
    """The derivative of a definition by cases whose condition does not involve the variable."""
    claim, branches = body.args[0], []
    for case, branch in zip((claim, ~claim), body.args[1:], strict=True):
        inner = context.given(case)
        step = rewrite_body(term, var, kernel.arithmetic(body.eq(branch), kernel.assume(case)), 0)
        branches.append(trans(step, differentiate(inner, rhs(step))))
    cases = [kernel.discharge(case, branch) for case, branch in zip((claim, ~claim), branches, strict=True)]
    return kernel.arithmetic(term.eq(ops.ite(claim, *map(rhs, branches))), *cases)


def _integral(context: Context, term: Term, var: Var, body: Term) -> Theorem:
    """The derivative of an integral: inside it, or else after taking the variable out of it."""
    try:
        return _under_integral(context, term, var, body)
    except Refusal:
        if any(
            leaf.op is ops.integral and var in leaf.variables
            for leaf in deep_leaves(rhs(context.given(bound=var).normal(body)))
        ):
            raise
    return _after_rewriting(context, term, var, body)


def _slope(context: Context, function: Lambda, point: Term) -> tuple[Theorem, Theorem]:
    """The value of a derivative, and that it exists."""
    slope = ops.derivative(function, point)
    value = differentiate(context, slope)
    if (finite := context.check(ops.finite(rhs(value)))) is None:
        raise Unproved(STEP, "differentiable", ops.finite(slope))
    return value, eq_mpr(rewrite(ops.finite(slope), value), finite)


def _as_quotient(context: Context, term: Term, var: Var, power: Term) -> Theorem:
    """x^(−k) is 1/x^k near a point where x is not zero."""
    quotient = ONE / power.args[0] ** power.args[1].args[0]
    return differentiate_locally(context, term, var, lambda near: near.guarded(kernel.algebra(power, quotient), STEP))


def differentiate_locally(
    context: Context, term: Term, var: Var, rewriting: Callable[[Context], Theorem], edges: Sequence[Term] = ()
) -> Theorem:
    """Differentiate a function after rewriting its body near the point."""
    point = term.args[1]
    ends = [
        side
        for fact in context.ground
        for sides in orders_in(fact.conclusion)
        if point in sides
        for side in sides
        if side is not point
    ]
    distances = [*(abs(point - end) for end in (*ends, ZERO) if end is not point), *edges]
    radius = reduce(ops.minimum, [gap for gap in distances if context.check(ops.finite(gap) & (gap > 0))], ONE)
    close = abs(var - point) < radius
    equation = rewriting(context.given(close, bound=var))
    if is_trivial(equation):
        return kernel.reflexivity(term)
    premise = kernel.generalise(var, kernel.discharge(close, equation))
    step = context.apply("derivative_local", term, premise, side=0, step=STEP, psi=Lambda(var, rhs(equation)), s=radius)
    return trans(step, differentiate(context, rhs(step)))


def _under_sum(context: Context, term: Term, var: Var, body: Term) -> Theorem:
    scope = enter(context.given(bound=var), body)
    inner = context.given(*scope.in_range, bound=scope.var)
    value, finite = _slope(inner, Lambda(var, scope.body), term.args[1])
    step = context.apply("derivative_sum", term, scope.close(finite), side=0, step=STEP)
    return trans(step, congruence(context, rhs(step), scope, value))


def _under_integral(context: Context, term: Term, var: Var, body: Term) -> Theorem:
    """The derivative of an expectation whose integrand has a bounded derivative within 1 of the point."""
    point = term.args[1]
    if var in body.args[0].variables:
        return kernel.reflexivity(term)
    scope = enter(context, body, context.fresh(binder(body).var, body, term))
    near, function = scope.context.fresh(Var("u"), body, term), Lambda(var, scope.body)
    close = abs(near - point) < 1
    inner = scope.context.given(close, bound=near)
    inner = inner.given(inner.prove(between(point - 1, near, point + 1), STEP, "a finite point"), bound=near)
    slope = differentiate(inner, ops.derivative(function, near))
    if (small := bound_magnitude(inner, rhs(slope), [scope.var, near])) is None:
        raise Refusal(STEP, "dominated", f"found no bound on {rhs(slope)}")
    bound = Lambda(scope.var, rhs(small))
    small = eq_mpr(rewrite(abs(lhs(slope)) <= rhs(small), slope), small)
    dominated = scope.close(kernel.generalise(near, kernel.discharge(close, small)))
    integrable = constant_integrable(context, body.args[0], bound)
    step = context.apply("differentiation_under_integral", term, dominated, integrable, side=0, step=STEP, s=1, g=bound)
    return trans(
        step, congruence(context, rhs(step), scope, differentiate(scope.context, ops.derivative(function, point)))
    )
