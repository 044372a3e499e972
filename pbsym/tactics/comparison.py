"""Equations and inequalities that plain arithmetic does not settle: normal forms, and order under a binder."""

from collections.abc import Iterator, Sequence
from itertools import islice, permutations, product

from pbsym import kernel
from pbsym.errors import Refusal
from pbsym.kernel import Theorem
from pbsym.tactics.arithmetic import by_arithmetic, follows
from pbsym.tactics.atoms import BINDERS, deep_leaves
from pbsym.tactics.binders import congruence, enter, monotonicity
from pbsym.tactics.context import Context
from pbsym.tactics.conv import RELATIONS, ascending, binder, eq_mpr, is_trivial, rewrite, rhs
from pbsym.tactics.labels import Method
from pbsym.tactics.laws.derivatives import exp_tangent, log_tangent
from pbsym.tactics.matrices import signs
from pbsym.terms import MatrixType, Number, Term, ops

MOST_PAIRS = 6


def by_algebra(context: Context, goal: Term) -> Theorem | None:
    """The goal, if it is an identity of rational functions whose conditions hold."""
    try:
        return context.guarded(kernel.algebra(*goal.args), "algebra") if goal.op is ops.eq else None
    except Refusal:
        return None


def compare(context: Context, goal: Term, deep: bool) -> Theorem | None:
    """A relation by normal forms, order under a binder or tangents. Only a `deep` search tries these."""
    if not deep:
        return None
    meaning = context.normal(goal)
    plain = rhs(meaning)
    if plain.op is ops.eq and is_trivial(kernel.assume(plain)):
        return eq_mpr(meaning, kernel.reflexivity(*plain.args))
    if goal.op is ops.eq and isinstance(goal.args[0].type, MatrixType):
        context.search.used.append(Method.MATRICES)
        return signs.equal(context, goal)
    if proof := _normal_goal(context, plain) or (None if is_trivial(meaning) else _with_normal_facts(context, plain)):
        return eq_mpr(meaning, proof)
    if proof := context.check(goal) or _with_normal_facts(context, goal):
        return proof
    for tactic in (under_binders, _by_tangents):
        if proof := tactic(context, goal):
            return proof
        if not is_trivial(meaning) and (proof := tactic(context, plain)):
            return eq_mpr(meaning, proof)
    return None


def with_hints(context: Context, goal: Term, hints: Sequence[Theorem]) -> Theorem | None:
    """The goal from further facts, as they are or with both them and the goal in normal form."""
    if proof := follows(goal, *hints):
        return proof
    meaning = context.normal(goal)
    facts = [kernel.transport(context.normal(hint.conclusion), hint) for hint in hints]
    if proof := by_arithmetic(context, rhs(meaning), facts):
        return eq_mpr(meaning, proof)
    return _with_normal_facts(context.given(*hints), goal)


def _by_tangents(context: Context, goal: Term) -> Theorem | None:
    """The goal from 1 + x ≤ e^x and log x ≤ x − 1, also at the quotient of two arguments."""
    if ascending(goal).op not in (ops.le, ops.lt) or context.search.depth > 12:
        return None
    exponents = [leaf.args[0] for leaf in deep_leaves(goal) if leaf.op is ops.exp][:3]
    numbers = [leaf.args[0] for leaf in deep_leaves(goal) if leaf.op is ops.log][:3]
    tangents = [context.attempt(exp_tangent(), x=x) for x in exponents]
    points = [
        *numbers,
        *(1 / x for x in numbers),
        *(x / y for x, y in permutations([*numbers, *map(ops.exp, exponents)], 2)),
    ]
    tangents += [context.attempt(log_tangent(), x=x) for x in points[:12]]
    facts = [kernel.transport(context.normal(fact.conclusion), fact) for fact in tangents if fact]
    proof = by_arithmetic(context, goal, facts) if facts else None
    context.search.used += [Method.TANGENTS] if proof else []
    return proof


def _normal_goal(context: Context, goal: Term) -> Theorem | None:
    if proof := by_algebra(context, goal) or context.check(goal):
        return proof
    if goal.op not in RELATIONS or not isinstance(goal.args[0].type, Number):
        return None
    # Over one denominator, exponentials and roots of the two sides meet.
    gap = context.normal(goal.args[0] - goal.args[1])
    proof = context.check(goal.func(rhs(gap), 0))
    return proof and (follows(goal, gap, proof) or by_arithmetic(context, goal, [gap, proof]))


def _with_normal_facts(context: Context, goal: Term) -> Theorem | None:
    """The goal from the facts in normal form. An equation stays as an identity between its two forms."""
    atoms = {
        leaf.key: leaf for claim in (goal, *(fact.conclusion for fact in context.ground)) for leaf in deep_leaves(claim)
    }
    related = [
        leaf
        for leaf in atoms.values()
        if leaf.args and isinstance(leaf.type, Number) and leaf.key not in context.search.unfinished
        if {*leaf.variables} & {*goal.variables} or not leaf.variables
    ]
    forms = [form for leaf in related[:20] if not is_trivial(form := context.normal(leaf))]
    return (
        by_arithmetic(
            context.given(
                *forms, *(kernel.transport(rewrite(fact.conclusion, *forms), fact) for fact in context.ground)
            ),
            goal,
        )
        if forms
        else None
    )


def under_binders(context: Context, goal: Term) -> Theorem | None:
    """A relation between integrals, sums or products, from one between their bodies."""
    goal = ascending(goal)
    if goal.op not in RELATIONS or not isinstance(goal.args[0].type, Number):
        return None
    facts: list[Theorem] = []
    pairs = [*islice(_alike(goal), MOST_PAIRS)]
    if len(pairs) == 1 and context.is_thorough and not by_arithmetic(context, goal, [kernel.assume(ops.eq(*pairs[0]))]):
        return None
    for one, other in pairs:
        if found := related_by_bodies(context, one, other, goal.op is ops.eq):
            facts.append(found)
            if proof := by_arithmetic(context, goal, facts):
                return proof
    return None


def _alike(goal: Term) -> Iterator[tuple[Term, Term]]:
    for one, other in product(*map(deep_leaves, goal.args)):
        if one.op in BINDERS and one.op is other.op and one.key != other.key:
            if all(p.key == q.key for p, q in zip(one.args[:-1], other.args[:-1], strict=True)):
                yield one, other


def related_by_bodies(context: Context, one: Term, other: Term, equal: bool) -> Theorem | None:
    scope = enter(context, one, context.fresh(binder(one).var, one, other))
    first, second = scope.body, binder(other)(scope.var)
    for claim in [first.eq(second)] if equal else [first <= second, second <= first]:
        if proof := scope.context.check(claim, deep=True):
            try:
                return congruence(context, one, scope, proof) if equal else monotonicity(context, one, scope, proof)
            except Refusal:
                continue
    return None
