"""Measurability, by recursion on the body of the function."""

from typing import Any

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.tactics.context import Context, _module
from pbsym.tactics.conv import ascending, binder, eq_mpr, rewrite_body
from pbsym.tactics.rule import is_rule_name
from pbsym.terms import Definition, Lambda, Term, Var, fresh, ops


def measurable(context: Context, goal: Term, deep: bool) -> Theorem | None:
    var, body = binder(goal).var, ascending(binder(goal).body)
    if var not in body.variables:
        return context.apply("measurable_constant", goal)
    if body is var:
        return context.apply("measurable_identity", goal)
    if equation := _restated(context, body):
        meaning = rewrite_body(goal, var, equation)
        proof = context.check(meaning.conclusion.args[1])
        return proof and eq_mpr(meaning, proof)
    if body.op is ops.ne:
        return context.check(ops.measurable(Lambda(var, ~ops.eq(*body.args))))
    if body.op in (ops.first, ops.second, ops.item, ops.density, ops.call):
        return _applied(context, goal, var, body)
    name = f"measurable_{body.op}"
    return context.apply(name, ops.measurable(Lambda(var, body))) if is_rule_name(name) else None


def _restated(context: Context, body: Term) -> Theorem | None:
    """In the operations of which a rule speaks."""
    if isinstance(body.op, Definition):
        return kernel.unfold(body)
    if body.op is ops.exists or body.op is ops.forall:
        lemmas = _module("laws.counting")
        return context.apply(
            (lemmas.some_by_count if body.op is ops.exists else lemmas.all_by_exception)(), body, side=0
        )
    return kernel.arithmetic(body.eq(~body.args[0] | body.args[1])) if body.op is ops.implies else None


def _applied(context: Context, goal: Term, var: Var, body: Any) -> Theorem | None:
    """A fixed function of one varying argument, or a function variable of two."""
    if body.op is ops.call and body.args[0].op is ops.call and var not in body.args[0].args[0].variables:
        function, first = body.args[0].args
        jointly = context.attempt(
            "measurable_joint_composition", goal, g=function, X=Lambda(var, first), Y=Lambda(var, body.args[1])
        )
        if jointly:
            return jointly
    varying = [arg for arg in body.args if var in arg.variables]
    if varying == [var]:
        return None if body.op is ops.call else context.apply(f"measurable_{body.op}", goal)
    if len(varying) > 1:
        return None
    point = fresh("z", body.args[0].type.domain if body.op is ops.call else varying[0].type, body.variables)
    outer = Lambda(point, body.op(*(point if arg is varying[0] else arg for arg in body.args)))
    return context.apply("measurable_composition", goal, g=outer, X=Lambda(var, varying[0]))
