"""The strategy that takes a Lipschitz, smoothness or convexity condition at the points of the goal."""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations, permutations

from pbsym import kernel
from pbsym.function_classes import CLASSES, OF_NUMBERS, OF_VECTORS
from pbsym.kernel import Theorem
from pbsym.tactics.comparison import with_hints
from pbsym.tactics.context import Context
from pbsym.tactics.conv import ascending
from pbsym.tactics.matrices.averages import jensen
from pbsym.tactics.matrices.entries import summands
from pbsym.tactics.polynomials import ONE
from pbsym.tactics.strategies.termwise import termwise
from pbsym.terms import INT, Lambda, Term, ops
from pbsym.terms.vocabulary import gradient

MOST_POINTS = 4
_CHORDS = (OF_NUMBERS.below_chords, OF_VECTORS.below_chords)


def by_function_class(context: Context, goal: Term) -> Theorem | None:
    claims = (*(fact.conclusion for fact in context.ground), *(rule.conclusion for rule in context.universal))
    if ascending(goal).op not in (ops.le, ops.lt) or not any(claim.op in CLASSES for claim in claims):
        return None
    hints = [hint for fact in _stated(context, goal) for hint in _instances(context, fact, goal)]
    return with_hints(context, goal, hints) if hints else termwise(context, goal)


def _stated(context: Context, goal: Term) -> Iterator[Theorem]:
    """The conditions on single functions, and those on a family at each index of the goal."""
    yield from (fact for fact in context.ground if fact.conclusion.op in CLASSES)
    for rule in (rule for rule in context.universal if rule.conclusion.op in CLASSES and len(rule.variables) == 1):
        families = [variable for variable in rule.conclusion.variables if variable.type.parts[:1] == (INT,)]
        calls = (part for part in goal.walk() if part.op is ops.call and part.args[0] in families)
        for index in dict.fromkeys(call.args[1] for call in calls if {*call.args[1].variables} <= {*goal.variables}):
            if found := context.attempt(rule, **{rule.variables[0].name.lstrip("?"): index}):
                yield found


def _points(function: Term, goal: Term) -> list[Term]:
    """Where the goal takes the function or its slope, outside every binder."""
    head = _head(function)
    applied = [part.args[1] for part in goal.walk() if part.op is ops.call and part.args[0] is head]
    slopes = (part for part in goal.walk() if part.op in (ops.derivative, gradient))
    found = (*applied, *(part.args[1] for part in slopes if _head(part.args[0]) is head))
    return [point for point in dict.fromkeys(found) if {*point.variables} <= {*goal.variables}][:MOST_POINTS]


def _head(function: Term) -> Term:
    """The f of x ↦ f(x), or of x ↦ −f(x)."""
    if not isinstance(function, Lambda):
        return function
    value = function.body.args[0] if function.body.op is ops.neg else function.body
    return value.args[0] if value.op is ops.call and value.args[1] is function.var else function


def _instances(context: Context, fact: Theorem, goal: Term) -> Iterator[Theorem]:
    general, kind = kernel.transport(kernel.unfold(fact.conclusion), fact), fact.conclusion.op
    points = _points(fact.conclusion.args[0], goal)
    if kind in (OF_NUMBERS.subgradient, OF_VECTORS.subgradient):
        yield from (context.guarded(kernel.specialise(general, point), "a subgradient") for point in points)
        return
    if kind is OF_VECTORS.below_chords:
        yield from filter(None, (_at_an_average(context, fact, point) for point in points))
    pairs = combinations if kind in (OF_NUMBERS.lipschitz, OF_VECTORS.lipschitz) else permutations
    for pair in pairs(points, 2):
        instance = context.guarded(reduce(kernel.specialise, pair, general), "a condition on a function")
        if kind not in _CHORDS:
            yield instance
            continue
        for weight in (weight for point in points if point not in pair for weight in _weights(point, pair[0])):
            chord = context.guarded(kernel.specialise(instance, weight), "a condition on a function")
            if in_range := context.check(chord.conclusion.args[0]):
                yield kernel.modus_ponens(chord, in_range)


def _at_an_average(context: Context, convexity: Theorem, point: Term) -> Theorem | None:
    """Jensen's inequality, if the point is a multiple of a sum of vectors."""
    parts = summands(point.args[1]) if point.op is ops.scale else {}
    if not parts or parts["i"] is not ONE:
        return None
    return context.attempt(jensen(), None, convexity, X=parts["X"], N=parts["j"], f=convexity.conclusion.args[0])


def _weights(mixture: Term, end: Term) -> Iterator[Term]:
    """The factors of one end in a convex combination; or ½, if there are none."""
    products = [part for part in mixture.walk() if part.op in (ops.mul, ops.scale) and part.args[1] is end]
    yield from (product.args[0] for product in products)
    if not products and end in mixture.walk():
        yield ops.div(1, 2)
