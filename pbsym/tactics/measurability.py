"""Measurability, by recursion on the body of the function."""

from typing import Any

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.tactics.context import Context
from pbsym.tactics.conv import ascending, binder, eq_mpr, rewrite_body
from pbsym.tactics.index import filed_under
from pbsym.tactics.laws.counting import all_by_exception
from pbsym.terms import Definition, Lambda, Term, Var, fresh, ops

_APPLICATIONS = (ops.first, ops.second, ops.item, ops.density, ops.conditional, ops.call)


def measurable(context: Context, goal: Term, deep: bool) -> Theorem | None:
    """The goal that a function is measurable, by the lemmas filed under the head of its body."""
    var, body = binder(goal).var, ascending(binder(goal).body)
    body = ~ops.eq(*body.args) if body.op is ops.ne else body
    if var not in body.variables:
        return context.apply("measurable_constant", goal)
    if body is var:
        return context.apply("measurable_identity", goal)
    if body.op not in _APPLICATIONS and (proof := _by_lemmas(context, ops.measurable(Lambda(var, body)))):
        return proof
    if equation := _restated(context, body):
        meaning = rewrite_body(goal, var, equation)
        proof = context.check(meaning.conclusion.args[1])
        return proof and eq_mpr(meaning, proof)
    return _applied(context, goal, var, body) if body.op in _APPLICATIONS else None


def _by_lemmas(context: Context, goal: Term) -> Theorem | None:
    lemmas = filed_under("measurability", binder(goal).body.op, context.is_thorough)
    return next(filter(None, (context.attempt(lemma(), goal) for lemma in lemmas)), None)


def _restated(context: Context, body: Term) -> Theorem | None:
    """⊢ the body = the same in operations of which a lemma speaks."""
    if isinstance(body.op, Definition):
        return kernel.unfold(body)
    if body.op is ops.forall:
        return context.apply(all_by_exception(), body, side=0)
    return kernel.arithmetic(body.eq(~body.args[0] | body.args[1])) if body.op is ops.implies else None


def _applied(context: Context, goal: Term, var: Var, body: Any) -> Theorem | None:
    """The goal for a fixed function of one varying argument, or a function variable of two."""
    if body.op is ops.call and body.args[0].op is ops.call and var not in body.args[0].args[0].variables:
        function, first = body.args[0].args
        jointly = context.attempt(
            "measurable_joint_composition", goal, g=function, X=Lambda(var, first), Y=Lambda(var, body.args[1])
        )
        if jointly:
            return jointly
    varying = [arg for arg in body.args if var in arg.variables]
    if varying == [var]:
        return None if body.op is ops.call else _by_lemmas(context, goal)
    if len(varying) > 1:
        return None
    point = fresh("z", body.args[0].type.domain if body.op is ops.call else varying[0].type, body.variables)
    outer = Lambda(point, body.op(*(point if arg is varying[0] else arg for arg in body.args)))
    return context.apply("measurable_composition", goal, g=outer, X=Lambda(var, varying[0]))
