"""The goal dispatch: `check` picks tactics by the head symbol of a goal, and `by_connective` takes ∧, ⇒ and ∀ apart."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from pbsym import kernel
from pbsym.kernel import Theorem, enclosure
from pbsym.tactics import comparison, convexity, independence, integrability, measurability, positivity
from pbsym.tactics.arithmetic import by_arithmetic, follows
from pbsym.tactics.atoms import is_abbreviation
from pbsym.tactics.binders import Scope, enter, enter_canonically
from pbsym.tactics.context import Context
from pbsym.tactics.conv import ascending, binder, eq_mpr, rhs, substitution_law
from pbsym.tactics.index import as_implication
from pbsym.tactics.labels import Method
from pbsym.tactics.matrices import signs
from pbsym.tactics.matrices.entries import has_entries
from pbsym.tactics.simp.linear import MOST_WRITTEN_OUT
from pbsym.terms import INT, REAL, Definition, Num, Term, is_subtype, ops, vocabulary

Tactic = Callable[[Context, Term, bool], Theorem | None]
Prover = Callable[[Context, Term], Theorem | None]
CONNECTIVES = (ops.and_, ops.implies, ops.forall, ops.almost_everywhere)


def check(context: Context, goal: Term, deep: bool) -> Theorem | None:
    """The first proof that a tactic for this form of goal finds."""
    proofs = (context.search.tentatively(partial(tactic, context, goal, deep)) for tactic in _tactics(goal))
    return next(filter(None, proofs), None)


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
    context.search.used.append(Method.ARITHMETIC)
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


def by_connective(context: Context, goal: Term, prove: Prover) -> Theorem | None:
    """Prove a goal whose head is in `CONNECTIVES` from its parts, which go to `prove`."""
    if goal.op is ops.and_:
        first = prove(context, goal.args[0])
        second = first and prove(context, goal.args[1])
        return first and second and kernel.conjoin(first, second)
    if goal.op is ops.implies:
        proof = prove(context.given(goal.args[0]), goal.args[1])
        return kernel.discharge(goal.args[0], proof) if proof else by_arithmetic(context, goal)
    scope = enter_canonically(context, goal)
    if goal.op is ops.forall and scope.body.op is ops.implies and scope.var in scope.body.args[0].variables:
        # The same context as under a sum, so that its results are shared.
        ranged = context.given(scope.body.args[0], bound=scope.var)
        if (proof := prove(ranged, scope.body.args[1])) or ranged.home(scope.body.args[1]) is ranged:
            return scope.close(kernel.discharge(scope.body.args[0], proof)) if proof else _one_by_one(context, scope)
    proof = prove(scope.context, scope.body)
    if proof is None and scope.almost and scope.var not in scope.body.variables:
        proof = prove(context.given(*(binder(fact.conclusion)(scope.var) for fact in scope.almost)), scope.body)
    return proof and scope.close(proof)


def _by_parts(context: Context, goal: Term, deep: bool) -> Theorem | None:
    return by_connective(context, goal, lambda where, part: where.check(part, deep))


def open_subgoal(context: Context, goal: Term) -> tuple[Context, Term]:
    """The first part of a goal, under its connectives, that has no proof. Bound variables keep their names."""
    if goal.op is ops.and_:
        return open_subgoal(context, goal.args[1] if context.check(goal.args[0], deep=True) else goal.args[0])
    if goal.op is ops.implies:
        return open_subgoal(context.given(goal.args[0]), goal.args[1])
    if goal.op in CONNECTIVES:
        scope = enter(context, goal)
        return open_subgoal(scope.context, scope.body)
    return context, goal


def _one_by_one(context: Context, scope: Scope) -> Theorem | None:
    """A claim about the entries of a written matrix, proved at each index of a short range."""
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
    if measure.type.probability or measure.op is ops.iid:
        return context.apply("distribution" if measure.type.probability else "sample_distribution", goal)
    return context.apply("total_mass", goal, deep=True) if measure.op else None


def _continuity(context: Context, goal: Term, deep: bool) -> Theorem | None:
    return context.attempt("weighted_continuous", goal, deep=deep) or (comparison.compare(context, goal, deep))


_BY_FORM: dict[Any, Tactic] = {
    **dict.fromkeys(CONNECTIVES, _by_parts),
    ops.measurable: measurability.measurable, ops.is_probability: _distribution, ops.absolutely_continuous: _continuity,
    ops.independent: independence.pair, ops.independent_family: independence.family,
    vocabulary.convex: convexity.convex, vocabulary.bounded: integrability.bounded,
    vocabulary.essentially_bounded: integrability.bounded, **dict.fromkeys(signs.PROPERTIES, signs.has_property),
}  # fmt: skip
