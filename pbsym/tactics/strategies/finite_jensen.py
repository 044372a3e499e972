"""Jensen's inequality for a finite sum with weights, and a function of which only its convexity is known."""

from functools import reduce

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import i, j, k
from pbsym.tactics.atoms import deep_leaves
from pbsym.tactics.comparison import with_hints
from pbsym.tactics.context import Context
from pbsym.tactics.conv import ascending, binder, discharge_hypotheses, rewrite
from pbsym.tactics.index import as_implication
from pbsym.tactics.law import law, make_lemma
from pbsym.tactics.laws.induction import by_last_term, end
from pbsym.tactics.polynomials import Expansion
from pbsym.terms import INT, PROP, REAL, Fn, Lambda, Term, Var, all_of, between, for_all, if_then, ops
from pbsym.terms.vocabulary import concave, convex

a, X = Var("a", Fn(INT, REAL)), Var("X", Fn(INT, REAL))
phi, inside = Var("phi", Fn(REAL, REAL)), Var("I", Fn(REAL, PROP))
_TOTALS = [ops.summation(i, j, Lambda(k, term)) for term in (a(k), a(k) * X(k), a(k) * phi(X(k)))]
_CONVEX = convex(inside, phi)
W, S, V, c, x = map(Var, "WSVcx")


def _holds(mass: Term, moment: Term, value: Term) -> Term:
    """The inequality without a division by the mass, and what is left of it while that is 0."""
    at_the_mean = inside(moment / mass) & (mass * phi(moment / mass) <= value)
    return all_of(mass >= 0, if_then(mass.eq(0), moment.eq(0) & value.eq(0)), if_then(mass > 0, at_the_mean))


_BEFORE, _AFTER = _holds(W, S, V), _holds(W + c, S + c * x, V + c * phi(x))


@law(_AFTER, convex=_CONVEX, before=_BEFORE, weight=c >= 0, point=inside(x))
def _one_more_point(context: Context, goal: Term) -> Theorem:
    """The next mean lies on the chord from the last one to the new point."""
    mean, share = (S + c * x) / (W + c), W / (W + c)

    def at(point: Term, where: Context) -> list[Theorem]:
        same = where.prove(mean.eq(point))
        return [where.guarded(rewrite(term, same), "a mean") for term in (phi(mean), inside(mean))]

    first, later = context.given(W.eq(0), c > 0), context.given(W > 0)
    chords = kernel.transport(kernel.unfold(_CONVEX), kernel.assume(_CONVEX))
    chord = later.guarded(reduce(kernel.specialise, (S / W, x, share), chords), "a chord")
    cases = [
        (W.eq(0) & c.eq(0), []),
        (W.eq(0) & (c > 0), at(x, first)),
        (W > 0, [chord, *at(share * (S / W) + (1 - share) * x, later)]),
    ]
    proofs = [
        kernel.discharge(
            case, (where := context.given(case)).guarded(kernel.arithmetic(goal, *facts, *where.ground), "")
        )
        for case, facts in cases
    ]
    return kernel.arithmetic(goal, *proofs, *context.ground)


def jensen_for_sums(context: Context, goal: Term) -> Theorem:
    old, new = ([total.subs(j, last) for total in _TOTALS] for last in (end - 1, end))
    step = as_implication(_one_more_point(), **dict(zip("WSV", old, strict=True)), c=a(end), x=X(end))
    longer = (old[0] + a(end), old[1] + a(end) * X(end), old[2] + a(end) * phi(X(end)))
    same = rewrite(_holds(*new), *(kernel.assume(one.eq(other)) for one, other in zip(new, longer, strict=True)))
    return by_last_term(context, goal, step, discharge_hypotheses(same), kernel.assume(_CONVEX))


jensen = make_lemma(
    jensen_for_sums,
    all_of(*map(ops.finite, _TOTALS), _holds(*_TOTALS)),
    {"convex": _CONVEX, "terms": for_all(k, if_then(between(i, k, j), (a(k) >= 0) & inside(X(k))))},
)


def by_finite_jensen(context: Context, goal: Term) -> Theorem | None:
    """A bound between a stated convex or concave function at a mean, and a sum of its values."""
    if ascending(goal).op not in (ops.le, ops.lt):
        return None
    for fact in (fact for fact in context.ground if fact.conclusion.op in (convex, concave)):
        shape = fact if fact.conclusion.op is convex else kernel.transport(kernel.unfold(fact.conclusion), fact)
        function = binder(fact.conclusion).body.args[0] if binder(fact.conclusion).body.op is ops.call else None
        for total in (leaf for leaf in deep_leaves(goal) if leaf.op is ops.summation and function in leaf.variables):
            var, body = binder(total).var, binder(total).body
            pieces = Expansion(body).collected(lambda atom: function in atom.variables)  # noqa: B023
            values = [(weight, value) for weight, value in pieces if value.op is ops.call and var in value.variables]
            if len(values) == 1 and values[0][1].args[0] is function:
                weights, points = Lambda(var, values[0][0]), Lambda(var, values[0][1].args[1])
                ends = dict(zip("ij", total.args[:2], strict=True))
                given = {"I": shape.conclusion.args[0], "phi": shape.conclusion.args[1], "a": weights, "X": points}
                return with_hints(context, goal, [context.apply(jensen(), None, shape, deep=True, **ends, **given)])
    return None
