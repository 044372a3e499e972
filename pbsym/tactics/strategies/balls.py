"""The supremum of a linear form over a Euclidean ball."""

from functools import partial

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.tactics.context import Context
from pbsym.tactics.conv import ascending, binder, rewrite_right, rhs
from pbsym.tactics.law import make_lemma
from pbsym.tactics.matrices import sums
from pbsym.tactics.polynomials import ZERO, Expansion
from pbsym.tactics.strategies.estimates import at_subterm
from pbsym.terms import REAL, Fn, Lambda, Matrix, Term, Var, for_all, if_then, ops, substitute
from pbsym.terms.vocabulary import dot, norm

w, V = (Var(name, Matrix("r", "c")) for name in "wV")
f, B, c = Var("f", Fn(w.type, REAL)), Var("B"), Var("c")
_BALL, _LINEAR = Lambda(w, norm(w) <= B), for_all(w, f(w).eq(dot(w, V)))
_TOP = ops.supremum(_BALL, f)


def _along_the_vector(context: Context, goal: Term) -> Theorem:
    best = c * V
    inside = context.given(context.apply(sums.norm_of_a_multiple(), c=c, M=V)).prove(_BALL(best))
    upper = context.apply("supremum_upper", None, inside, deep=True, A=_BALL, f=f, w=best)
    value = kernel.specialise(kernel.assume(_LINEAR), best), context.prove(dot(best, V).eq(goal.args[0]))
    return kernel.arithmetic(goal, upper, *value, context.prove(ops.finite(goal.args[0])))


_reached = make_lemma(
    _along_the_vector,
    c * norm(V) ** 2 <= _TOP,
    {"inside": (c >= 0) & (c * norm(V) <= B), "linear": _LINEAR},
    in_library=True,
)


def dual_norm(context: Context, goal: Term) -> Theorem:
    """No point does better, by Cauchy and Schwarz, than the multiple of V on the sphere."""
    bound = kernel.discharge(_BALL(w), context.given(_BALL(w)).prove(dot(w, V) <= B * norm(V)))
    each = kernel.arithmetic(
        if_then(_BALL(w), f(w) <= B * norm(V)), bound, kernel.specialise(kernel.assume(_LINEAR), w)
    )
    facts = [context.apply("supremum_least", _TOP <= B * norm(V), kernel.generalise(w, each))]
    for case, factor in ((norm(V) > 0, B / norm(V)), (norm(V).eq(0), ZERO)):
        facts.append(kernel.discharge(case, context.given(case).apply(_reached(), deep=True, c=factor, V=V, B=B, f=f)))
    return kernel.arithmetic(goal, *facts, context.prove(ops.finite(norm(V)) & (norm(V) >= 0)))


ball_supremum = make_lemma(dual_norm, _TOP.eq(B * norm(V)), {"radius": B >= 0, "linear": _LINEAR}, in_library=True)


def _radius(term: Term) -> Term | None:
    if term.op is not ops.supremum or (inside := ascending(binder(term, 0).body)).op is not ops.le:
        return None
    point, (length, radius) = binder(term, 0).var, inside.args
    return radius if length.op is norm and length.args[0] is point and point not in radius.variables else None


def by_dual_norm(context: Context, goal: Term) -> Theorem | None:
    """The goal, where the form is a multiple of the inner product with a vector whose norm the goal has."""
    return at_subterm(partial(_value, goal), ops.supremum, equal=True, given=_has_a_ball)(context, goal)


def _has_a_ball(_: Context, goal: Term) -> bool:
    return any(_radius(part) is not None for part in goal.walk())


def _value(goal: Term, context: Context, top: Term) -> Theorem | None:
    if (radius := _radius(top)) is None:
        return None
    point = context.fresh(binder(top).var, goal, top)
    inner = Context(parent=context, simplifiers=[sums.outside_traces]).given(bound=point)
    entered = {var.type: var for var in top.variables if var not in goal.variables}  # such as the outcome of a mean
    for length in (part for part in goal.walk() if part.op is norm and part.args[0].type is point.type):
        bound = [var for var in length.variables if var not in goal.variables]
        if all(var.type in entered for var in bound):
            vector = substitute(length.args[0], {var: entered[var.type] for var in bound})
            form, product = (rhs(inner.normal(term)) for term in (binder(top)(point), dot(point, vector)))
            if point not in (factor := Expansion(form / product).term).variables:
                linear = kernel.generalise(point, inner.prove(binder(top)(point).eq(dot(point, factor * vector))))
                value = context.apply(ball_supremum(), None, linear, B=radius, f=binder(top), V=factor * vector)
                return rewrite_right(value, context.apply(sums.norm_of_a_multiple(), c=factor, M=vector))
    return None
