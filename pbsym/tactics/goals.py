"""Proving a goal by its form."""

from collections.abc import Callable, Iterator
from typing import Any

from pbsym import kernel
from pbsym.errors import Refusal, TermError
from pbsym.kernel import Theorem, enclosure
from pbsym.tactics import comparison, convexity, independence, integrability, measurability, positivity
from pbsym.tactics.arithmetic import by_arithmetic, follows
from pbsym.tactics.atoms import is_abbreviation
from pbsym.tactics.binders import Scope, enter_canonically
from pbsym.tactics.context import Context
from pbsym.tactics.conv import ascending, binder, eq_mpr, rhs, substitution_law
from pbsym.tactics.matrices import signs
from pbsym.tactics.matrices.entries import has_entries
from pbsym.tactics.rule import as_implication
from pbsym.tactics.simp.linear import MOST_WRITTEN_OUT
from pbsym.terms import INT, REAL, Definition, Num, Term, is_subtype, ops, vocabulary

Tactic = Callable[[Context, Term, bool], Theorem | None]


def attempt(context: Context, goal: Term, deep: bool) -> Theorem | None:
    for tactic in _tactics(goal):
        try:
            if theorem := tactic(context, goal, deep):
                return theorem
        except (Refusal, TermError):
            continue
    return None


def _tactics(goal: Term) -> Iterator[Tactic]:
    if not goal.variables:
        yield _closed
    if goal.op in _BY_FORM:
        if goal.op not in (ops.and_, ops.implies, ops.forall):
            yield _by_universal_fact
        yield _BY_FORM[goal.op]
    elif goal.op is ops.finite and is_subtype(goal.args[0].type, REAL):
        yield positivity.by_parts
    elif goal.op is ops.finite and goal.args[0].op in (ops.integral, ops.summation, ops.product):
        yield from (_by_universal_fact, integrability.finite)
    elif isinstance(goal.op, Definition) and not is_abbreviation(goal):
        yield from (_by_universal_fact, _unfolding)
    else:
        yield from (positivity.by_parts, _arithmetic, _by_universal_fact, comparison.compare)


def _closed(context: Context, goal: Term, deep: bool) -> Theorem | None:
    return kernel.numeric(goal) if enclosure.decide(goal) else None


def _arithmetic(context: Context, goal: Term, deep: bool) -> Theorem | None:
    if goal.op is ops.eq and goal.args[0].key == goal.args[1].key:
        return kernel.reflexivity(*goal.args)
    if (order := ascending(goal)).op in (ops.le, ops.lt):
        if (ops.lt if order.op is ops.le else ops.le)(*order.args[::-1]).key in context.known:
            return follows(goal, *context.ground)  # the opposite is known, so only a contradiction would do
    if deep:
        return comparison.by_algebra(context, goal) or (None if goal.op is ops.eq else context.check(goal))
    return by_arithmetic(context, goal)


def _by_universal_fact(context: Context, goal: Term, deep: bool) -> Theorem | None:
    rules = (rule for rule in context.universal if rule.conclusion.op is goal.op or rule.conclusion.op is ops.call)
    return next(filter(None, (context.attempt(rule, goal, deep=deep) for rule in rules)), None)


def _both(context: Context, goal: Term, deep: bool) -> Theorem | None:
    first = context.check(goal.args[0], deep)
    second = first and context.check(goal.args[1], deep)
    return first and second and kernel.conjoin(first, second)


def _implication(context: Context, goal: Term, deep: bool) -> Theorem | None:
    inner = context.given(goal.args[0])
    proof = inner.check(goal.args[1], deep)
    return kernel.discharge(goal.args[0], proof) if proof else by_arithmetic(context, goal)


def _quantified(context: Context, goal: Term, deep: bool) -> Theorem | None:
    scope = enter_canonically(context, goal)
    if goal.op is ops.forall and scope.body.op is ops.implies and scope.var in scope.body.args[0].variables:
        # The same context as under a sum, so that its results are shared.
        ranged = context.given(scope.body.args[0], bound=scope.var)
        if ranged.home(scope.body.args[1]) is ranged or ranged.check(scope.body.args[1], deep):
            proof = ranged.check(scope.body.args[1], deep)
            return scope.close(kernel.discharge(scope.body.args[0], proof)) if proof else _one_by_one(context, scope)
    proof = scope.context.check(scope.body, deep)
    if proof is None and scope.almost and scope.var not in scope.body.variables:
        proof = context.given(*(binder(fact.conclusion)(scope.var) for fact in scope.almost)).check(scope.body, deep)
    return proof and scope.close(proof)


def _one_by_one(context: Context, scope: Scope) -> Theorem | None:
    """For a claim about the entries of a written matrix, at each index of a short range."""
    (ranged, claim), var = scope.body.args, scope.var
    if ranged.op is not ops.and_ or var.type is not INT or not has_entries(claim) or ranged.variables != (var,):
        return None
    ends = [context.normal(end) for end in (ascending(ranged.args[0]).args[0], ascending(ranged.args[1]).args[1])]
    low, high = map(rhs, ends)
    if not (isinstance(low, Num) and isinstance(high, Num) and high.value - low.value < MOST_WRITTEN_OUT):
        return None
    facts = [*ends]
    for place in range(int(low.value), int(high.value) + 1):
        instance = context.prove(claim.subs(var, place))
        facts += [instance, substitution_law(claim, var, place), as_implication("integer_gap", i=place, j=var)]
    return scope.close(kernel.arithmetic(scope.body, *facts))


def _unfolding(context: Context, goal: Term, deep: bool) -> Theorem | None:
    meaning = kernel.unfold(goal)
    proof = None if goal.op is vocabulary.with_probability else context.check(meaning.conclusion.args[1], deep)
    return proof and eq_mpr(meaning, proof)


def _distribution(context: Context, goal: Term, deep: bool) -> Theorem | None:
    measure: Any = goal.args[0]
    return (
        context.apply("distribution", goal)
        if measure.type.probability
        else context.apply("total_mass", goal, deep=True)
        if measure.op
        else None
    )


def _continuity(context: Context, goal: Term, deep: bool) -> Theorem | None:
    return context.attempt("weighted_continuous", goal, deep=deep) or (comparison.compare(context, goal, deep))


_BY_FORM: dict[Any, Tactic] = {
    ops.and_: _both, ops.implies: _implication, ops.forall: _quantified, ops.almost_everywhere: _quantified,
    ops.measurable: measurability.measurable, ops.is_probability: _distribution, ops.absolutely_continuous: _continuity,
    ops.independent: independence.pair, ops.independent_family: independence.family,
    vocabulary.convex: convexity.convex, vocabulary.bounded: integrability.bounded,
    vocabulary.essentially_bounded: integrability.bounded, **dict.fromkeys(signs.PROPERTIES, signs.has_property),
}  # fmt: skip
