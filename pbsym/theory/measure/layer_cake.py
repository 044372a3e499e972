"""The mean of a nonnegative variable as the integral of its tail."""

from collections.abc import Iterator

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.proof import Apply, Proof, Termwise, Tonelli, Using, routine
from pbsym.tactics import Context
from pbsym.tactics.conv import ascending, binder, lhs, rhs
from pbsym.tactics.laws.intervals import interval_monotone
from pbsym.tactics.rule import Rule
from pbsym.tactics.strategies.estimates import at_subterm
from pbsym.tactics.strategies.events import probability_monotone
from pbsym.tactics.strategy import Strategy, register_strategy
from pbsym.tactics.subterms import compose
from pbsym.terms import REAL, Dist, Fn, Lambda, Num, Op, Space, Term, Var, for_all, ops, unfolded
from pbsym.terms.vocabulary import indicator, interval_integral, probability
from pbsym.theory.setting import E

outcome, t, x = Var("omega", Space("Omega")), Var("t"), Var("x")
P, X, LINE = Var("P", Dist(outcome.type)), Var("X", Fn(outcome.type, REAL)), ops.lebesgue()
_HYPOTHESES = {"measurable": ops.measurable(X), "nonnegative": for_all(outcome, X(outcome) >= 0)}


def _tails(exceeds: Op) -> Term:
    return interval_integral(0, ops.INFINITY, Lambda(t, probability(P, Lambda(outcome, exceeds(X(outcome), t)))))


def _length(exceeds: Op, end: Term) -> Term:
    return E(t, LINE, indicator((t > 0) & exceeds(end, t)))


def _in_order(proof: Proof, integral: Term) -> Term:
    """Shows that an integral from a lower to a higher end is one over the line, and returns that."""
    forward = unfolded(integral).args[2]
    proof.have(integral.eq(unfolded(forward)), by=Using("order", kernel.unfold(integral), kernel.unfold(forward)))
    return unfolded(forward)


@routine(_length(ops.gt, x).eq(x), nonnegative=x >= 0)
def _open_length(proof: Proof) -> None:
    whole = interval_integral(0, x, Lambda(t, ops.exp(0)))
    value, line = proof.have(whole.eq(x)), _in_order(proof, whole)
    proof.chain(_length(ops.gt, x)).eq(line, by=Termwise("the same set")).eq(x, by=Using("length", value))


@routine(_length(ops.ge, x).eq(x), nonnegative=x >= 0)
def _closed_length(proof: Proof) -> None:
    proof.have(None, by=Apply("countable_null", x=x))
    proof.chain(_length(ops.ge, x)).eq(_length(ops.gt, x), by=Termwise("a null set")).eq(x, by=Apply(_open_length()))


def _by_tonelli(proof: Proof, exceeds: Op) -> None:
    layer, length = indicator((t > 0) & exceeds(X(outcome), t)), _open_length if exceeds is ops.gt else _closed_length
    line = _in_order(proof, _tails(exceeds))
    with proof.fix(t):
        inside, chance, _ = line.args[1](t).args
        for case, value in ((inside, chance), (~inside, ops.exp(0) - 1)):
            with proof.fix(assuming=[case]):
                proof.have(E(outcome, P, layer).eq(value))
    chain = proof.chain(_tails(exceeds)).eq(line, by="order").eq(E(t, LINE, E(outcome, P, layer)), by=Termwise("cases"))
    chain.eq(E(outcome, P, _length(exceeds, X(outcome))), by=Tonelli())
    chain.eq(E(outcome, P, X(outcome)), by=Termwise("length", Apply(length(), x=X(outcome))))


@routine(_tails(ops.gt).eq(E(outcome, P, X(outcome))), "simplify", **_HYPOTHESES)
def layer_cake(proof: Proof) -> None:
    """The integral of the tail is the mean."""
    _by_tonelli(proof, ops.gt)


@routine(_tails(ops.ge).eq(E(outcome, P, X(outcome))), "simplify", **_HYPOTHESES)
def closed_layer_cake(proof: Proof) -> None:
    """The same, where the tail includes its threshold."""
    _by_tonelli(proof, ops.ge)


def _tail_bounds(context: Context) -> Iterator[tuple[Rule, Lambda, Var]]:
    """Each fact Pr[Y > t] ≤ ... for all t in a range, with its Y and its t."""
    for rule in context.universal:
        order = ascending(rule.conclusion)
        if order.op is ops.le and (tail := order.args[0]).op is probability and len(rule.variables) == 1:
            event = ascending(binder(tail).body)
            if event.op in (ops.le, ops.lt) and event.args[0] is rule.variables[0]:
                yield rule, Lambda(binder(tail).var, event.args[1]), rule.variables[0]


def _by_tail(context: Context, mean: Term) -> Theorem | None:
    """⊢ E[Y] or E[Y²] ≤ the integral of a stated bound on the tail of Y or |Y|."""
    if mean.op is not ops.integral:
        return None
    point, level = context.fresh(binder(mean).var, mean), context.fresh(t, mean)
    body = binder(mean)(point)
    for rule, variable, threshold in _tail_bounds(context):
        is_a_square = body.op is ops.power and body.args[1] is Num(2)
        if variable(point).key not in ((body.args[0].key, abs(body.args[0]).key) if is_a_square else (body.key,)):
            continue
        inner = context.given(positive := (level > 0) & (level < ops.INFINITY), bound=level)
        stated = inner.apply(rule, deep=True, **{threshold.name.lstrip("?"): ops.sqrt(level) if is_a_square else level})
        tail = probability(mean.args[0], Lambda(point, body > level))
        each = compose(probability_monotone(inner, tail, lhs(stated)), stated)
        between = kernel.discharge(positive, kernel.conjoin(inner.prove(tail >= 0), each))
        functions = {"phi": Lambda(level, tail), "psi": Lambda(level, rhs(stated))}
        order = context.apply(
            interval_monotone(), None, kernel.generalise(level, between), low=0, high=ops.INFINITY, **functions
        )
        layers = context.apply(layer_cake(), P=mean.args[0], X=binder(mean))
        return compose(kernel.symmetry(layers), kernel.conjuncts(order)[1])
    return None


_ESTIMATE = at_subterm(_by_tail, ops.integral, given=lambda context, _: any(_tail_bounds(context)))
register_strategy(Strategy("integrating the tail", _ESTIMATE, 4000, is_early=True))
