"""That an integral, sum or product is finite, and that a function is bounded."""

from collections.abc import Iterator
from typing import Any

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.steps import measure_lemmas as means
from pbsym.steps.arithmetic import by_arithmetic, follows, stated_facts
from pbsym.steps.atoms import deep_leaves, instances, is_abbreviation
from pbsym.steps.context import Context
from pbsym.steps.logic import backward, binder, is_trivial, rewrite, rewrite_body, rhs
from pbsym.steps.rule import axiom, forward
from pbsym.steps.scopes import congruence, enter
from pbsym.steps.size import size
from pbsym.terms import Lambda, Term, ops, unfolded


def finite(context: Context, goal: Term, deep: bool) -> Theorem | None:
    total = goal.args[0]
    stated = [*stated_facts(context, total), *instances(context, total)]
    if stated and (
        proof := follows(goal, *stated) or (total.op is not ops.integral or deep) and by_arithmetic(context, goal)
    ):
        return proof
    if total.op is not ops.integral:
        return context.apply(f"{total.op}_finite", goal, deep=deep)
    if proof := _by_size(context, total):
        return proof
    for equation in _equal_terms(context, total, deep):
        if equation and not is_trivial(equation) and (proof := context.check(ops.finite(rhs(equation)), deep)):
            return backward(rewrite(goal, equation), proof)
    return _by_known_integrands(context, total)


def _by_size(context: Context, total: Term) -> Theorem | None:
    if not context.check(ops.is_probability(total.args[0])):
        return None
    scope = enter(context, total)
    small = size(scope.context, scope.body, [scope.var])
    if small is None:
        return None
    above = Lambda(scope.var, rhs(small))
    return context.attempt(
        "dominated", ops.finite(total), scope.close(small), constant_integrable(context, total.args[0], above), g=above
    )


def constant_integrable(context: Context, measure: Term, constant: Lambda) -> Theorem:
    value = context.apply("expectation_constant", P=measure, a=constant.body)
    return backward(rewrite(ops.finite(value.conclusion.args[0]), value), context.prove(ops.finite(constant.body)))


def _equal_terms(context: Context, total: Term, deep: bool) -> Iterator[Theorem | None]:
    """Ways to write the integral with simpler ones."""
    var, body = binder(total).var, binder(total).body
    if is_abbreviation(body):
        yield rewrite_body(total, var, kernel.unfold(body))
    rules: dict[Any, list[Any]] = {
        ops.add: [lambda: "integral_add"], ops.sub: [means.integral_sub], ops.neg: [means.integral_neg],
        ops.mul: [lambda: "integral_scale", means.integral_scale_right], ops.div: [means.integral_div],
        ops.summation: [lambda: "integral_sum"],
    }  # fmt: skip
    yield from (context.attempt(rule(), total, side=0, deep=deep) for rule in rules.get(body.op, []))
    scope = enter(context, total)
    yield congruence(context, total, scope, scope.context.normal(scope.body))
    yield context.normal(total)


def _by_known_integrands(context: Context, total: Term) -> Theorem | None:
    """Dominate by the integrands that the facts say are integrable, as |X| ≤ 1 + X²."""
    measure, scope = total.args[0], enter(context, total)
    atoms = {leaf.key: leaf for fact in context.ground for leaf in deep_leaves(fact.conclusion)}
    above: list[Term] = []
    proofs = []
    for other in atoms.values():
        if other.op is ops.integral and other.args[0].key == measure.key and other.key != total.key:
            if known := follows(ops.finite(other), *stated_facts(context, other)):
                proofs.append(forward(axiom("integrable_absolute"), known))
                above.append(abs(binder(other)(scope.var)))
    if not above:
        return None
    bound = sum(above[1:], above[0] + 1 if context.check(ops.is_probability(measure)) else above[0])
    return context.given(*proofs).attempt("dominated", ops.finite(total), g=Lambda(scope.var, bound))


def bounded(context: Context, goal: Term, deep: bool) -> Theorem | None:
    existence = unfolded(goal)
    scope = enter(context, binder(existence)(context.fresh(binder(existence).var, goal)))
    small = size(scope.context, binder(goal)(scope.var), [scope.var])
    if small is None:
        return None
    return backward(kernel.unfold(goal), context.apply("witness", existence, scope.close(small), w=rhs(small)))
