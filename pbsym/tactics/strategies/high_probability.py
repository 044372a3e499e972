"""Strategies for a claim of high probability: from an earlier one, by Markov's inequality, or from a tail bound."""

from pbsym.kernel import Theorem
from pbsym.tactics.arithmetic import follows
from pbsym.tactics.atoms import deep_leaves
from pbsym.tactics.context import Context
from pbsym.tactics.conv import ascending, binder, lhs, rhs
from pbsym.tactics.laws.events import by_event, markov_event
from pbsym.tactics.patterns import as_high_probability
from pbsym.tactics.polynomials import ONE
from pbsym.tactics.strategies.entailment import entail
from pbsym.terms import Lambda, Term, ops
from pbsym.terms.vocabulary import probability, with_probability


def from_earlier(context: Context, goal: Term) -> Theorem | None:
    """The goal from a fact of high probability whose event implies its own."""
    if as_high_probability(goal).op is not with_probability:
        return None
    known = [fact for fact in context.ground if fact.conclusion.op is with_probability]
    known += [
        found
        for rule in context.universal
        if rule.conclusion.op is with_probability and (found := context.attempt(rule, goal))
    ]
    return next(filter(None, (entail(context, fact, goal) for fact in known)), None)


def _failure(context: Context, goal: Term) -> Term:
    level = goal.args[1]
    return level.args[1] if level.op is ops.sub and level.args[0] is ONE else rhs(context.normal(ONE - level))


def by_markov(context: Context, goal: Term) -> Theorem | None:
    """X ≤ c/δ with probability 1 − δ, from E[X] ≤ c."""
    if goal.op is not with_probability or (event := ascending(binder(goal).body)).op is not ops.le:
        return None
    var, delta = binder(goal).var, _failure(context, goal)
    if var in event.args[1].variables or not context.check(
        ops.almost_everywhere(goal.args[0], Lambda(var, event.args[0] >= 0))
    ):
        return None
    function, bound = Lambda(var, event.args[0]), rhs(context.normal(event.args[1] * delta))
    if event.args[1].op is ops.div and event.args[1].args[1].key == delta.key:
        bound = event.args[1].args[0]
    premise = context.solve(ops.integral(goal.args[0], function) <= bound)
    likely = premise and context.apply(
        markov_event(), None, premise, P=goal.args[0], f=function, x=bound, s=delta, deep=True
    )
    return likely and entail(context, likely, goal)


def _by_a_stated_tail(context: Context, bad: Term, threshold: Term, failure: Term) -> Theorem | None:
    """⊢ bad ≤ failure, from a fact that bounds a probability at every threshold."""
    for rule in (rule for rule in context.universal if len(rule.variables) == 1 and rule.conclusion.op is ops.le):
        if rule.conclusion.args[0].op is probability and binder(bad).var not in threshold.variables:
            tail = context.attempt(rule, deep=True, **{rule.variables[0].name.lstrip("?"): threshold})
            within = tail and context.solve(bad <= lhs(tail))
            if tail and within and (small := context.solve(rhs(tail) <= failure)):
                return follows(bad <= failure, within, tail, small)
    return None


def by_tail(context: Context, goal: Term) -> Theorem | None:
    """The goal from a bound on the probability that its inequality fails."""
    likely = as_high_probability(goal)
    if likely.op is not with_probability or (event := ascending(binder(likely).body)).op not in (ops.le, ops.lt):
        return None
    measure, var = likely.args[0], binder(likely).var
    if any(leaf.op in (ops.integral, ops.supremum) and var in leaf.variables for leaf in deep_leaves(event)):
        return None
    bad = probability(measure, Lambda(var, (ops.lt if event.op is ops.le else ops.le)(*event.args[::-1])))
    good, failure = probability(measure, binder(likely)), _failure(context, likely)
    rare = _by_a_stated_tail(context, bad, event.args[1], failure) or context.solve(bad <= failure)
    rest = rare and context.solve(good.eq(1 - bad))
    often = rare and rest and context.given(rare, rest).check(good >= likely.args[1], deep=True)
    return often and (by_event(context.given(often), goal, binder(goal)) if likely is goal else often)
