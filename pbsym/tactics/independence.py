"""Independence: a function of variables that are independent by hypothesis, or of the items of a sample."""

from collections.abc import Iterator

from pbsym.kernel import Theorem
from pbsym.tactics.context import Context
from pbsym.tactics.conv import binder
from pbsym.tactics.index import named_rule
from pbsym.tactics.matching import match
from pbsym.tactics.rule import apply_forward
from pbsym.terms import Lambda, Term, Var, ops
from pbsym.terms.traversal import replace


def _stated(context: Context, op: object, measure: Term) -> list[Theorem]:
    return [fact for fact in context.ground if fact.conclusion.op is op and fact.conclusion.args[0].key == measure.key]


def _families(context: Context, measure: Term) -> Iterator[Theorem]:
    yield from _stated(context, ops.independent_family, measure)
    if measure.op is ops.iid:
        yield context.apply("sample_independent", P=measure.args[0], n=measure.args[1])


def _through(body: Term, inner: Term, var: Var) -> Lambda | None:
    """The function g with body = g(inner), if `var` occurs in no other way."""
    hole = Var("?inner", inner.type)
    outer = replace(body, {inner: hole})
    return None if var in outer.variables else Lambda(hole, outer)


def family(context: Context, goal: Term, deep: bool) -> Theorem | None:
    """The goal that a family is independent, as the image of one that is."""
    index = context.fresh(binder(goal).var, goal)
    point = context.fresh(binder(binder(goal)).var, goal, index)
    for known in _families(context, goal.args[0]):
        base = binder(known.conclusion)
        if outer := _through(binder(goal)(index, point), base(index, point), point):
            if proof := context.attempt("independent_images", goal, known, X=base, g=Lambda(index, outer)):
                return proof
    return None


def pair(context: Context, goal: Term, deep: bool) -> Theorem | None:
    """The goal that two variables are independent, as the images of two that are."""
    point = context.fresh(binder(goal).var, goal)
    bodies = [function(point) for function in goal.args[1:]]
    for known in _pairs(context, goal.args[0], point, bodies):
        for base in (known, apply_forward(named_rule("independent_symmetric"), known)):
            outers = [
                _through(body, inner(point), point)
                for body, inner in zip(bodies, base.conclusion.args[1:], strict=True)
            ]
            if all(outers):
                for outer in outers:
                    measure, one, other = base.conclusion.args
                    image = context.apply("independent_image", None, base, P=measure, X=one, Y=other, g=outer)
                    base = apply_forward(named_rule("independent_symmetric"), image)
                return base
    return None


def _pairs(context: Context, measure: Term, point: Var, bodies: list[Term]) -> Iterator[Theorem]:
    yield from _stated(context, ops.independent, measure)
    for known in _families(context, measure):
        members, index = binder(known.conclusion), Var("?index", binder(known.conclusion).var.type)
        found = [
            next(filter(None, (match(members(index, point), part, [index], {}) for part in body.walk())), None)
            for body in bodies
        ]
        if found[0] and found[1]:
            values = {
                "P": measure,
                "n": known.conclusion.args[1],
                "X": members,
                "i": found[0][index],
                "j": found[1][index],
            }
            if proof := context.attempt("independent_pairs", None, known, **values):
                yield proof
