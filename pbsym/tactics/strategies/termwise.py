"""Strategies that compare integrals, or sums, by comparing their bodies."""

from collections.abc import Iterator

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.rational import atoms_of
from pbsym.tactics.arithmetic import by_arithmetic, follows
from pbsym.tactics.atoms import BINDERS, deep_leaves, is_abbreviation, leaves
from pbsym.tactics.binders import congruence, enter, enter_canonically, monotonicity
from pbsym.tactics.context import Context
from pbsym.tactics.conv import (
    RELATIONS,
    ascending,
    binder,
    cut,
    eq_mpr,
    lhs,
    restate,
    rewrite,
    rewrite_right,
    rhs,
    trans,
)
from pbsym.tactics.laws.expectations import mean_positive
from pbsym.tactics.polynomials import ONE, ZERO, Expansion, add_up
from pbsym.tactics.simp.elementary import identity
from pbsym.tactics.simp.facts import decided_case
from pbsym.tactics.simp.linear import distribute
from pbsym.terms import Lambda, Number, Term, ops


def unfold_abbreviations(term: Term) -> Theorem:
    """⊢ term = the term with the definitions outside its binders unfolded."""
    step = rewrite(term, *(kernel.unfold(leaf) for leaf in deep_leaves(term) if is_abbreviation(leaf)))
    return step if rhs(step).key == term.key else trans(step, unfold_abbreviations(rhs(step)))


def _domain(term: Term) -> tuple[object, ...]:
    return term.op, *(arg.key for arg in term.args[:-1])


def _is_comparison(goal: Term) -> bool:
    return goal.op in RELATIONS and isinstance(goal.args[0].type, Number)


def termwise(context: Context, goal: Term) -> Theorem | None:
    """A relation with one integral, sum or product on each side, from that between their bodies."""
    if not _is_comparison(goal):
        return None
    meaning = unfold_abbreviations(ascending(goal))
    small, large = ([leaf for leaf in deep_leaves(side) if leaf.op in BINDERS] for side in rhs(meaning).args)
    pairs = [(one, other) for one in small for other in large if _domain(one) == _domain(other) and one not in large]
    for one, other in [(one, other) for one, other in pairs if other not in small][:2]:
        scope = enter(context, one, context.fresh(binder(one).var, one, other))
        first, second = scope.body, binder(other)(scope.var)
        for relation in [ops.eq] if goal.op is ops.eq else [ops.le, ops.ge]:
            wanted = relation(one, other)
            if (whole := by_arithmetic(context, rhs(meaning), [kernel.assume(wanted)])) is None:
                continue
            is_nested = first.op is ops.integral and _domain(first) == _domain(second)
            inner = relation(first, second)
            if proof := is_nested and termwise(scope.context, inner) or scope.context.solve(inner):
                related = (congruence if goal.op is ops.eq else monotonicity)(context, one, scope, proof)
                return eq_mpr(meaning, cut(whole, related))
    return None


def by_one_integral(context: Context, goal: Term) -> Theorem | None:
    """An inequality between an integral and a sum of integrals, from that between the integrands, summed."""
    if (order := ascending(goal)).op is not ops.le:
        return None
    meaning = unfold_abbreviations(order)
    small, large = rhs(meaning).args
    if small.op is not ops.integral or large.op is not ops.summation:
        return None
    joined = _sum_inside(context, large)
    proof = joined and termwise(context, small <= rhs(joined))
    return joined and proof and eq_mpr(meaning, eq_mpr(rewrite(small <= large, joined), proof))


def _sum_inside(context: Context, total: Term) -> Theorem | None:
    """⊢ a sum of integrals, or of such sums, = one integral."""
    if total.op is not ops.summation:
        meaning = unfold_abbreviations(total)
        return meaning if rhs(meaning).op is ops.integral else None
    scope = enter(context, total)
    if (inner := _sum_inside(scope.context, scope.body)) is None or scope.var in rhs(inner).args[0].variables:
        return None
    point = context.fresh(binder(rhs(inner)).var, total, scope.var)
    summed = ops.summation(*total.args[:2], Lambda(scope.var, binder(rhs(inner))(point)))
    swap = context.apply("integral_sum", ops.integral(rhs(inner).args[0], Lambda(point, summed)), side=0, deep=True)
    return trans(congruence(context, total, scope, inner), kernel.symmetry(swap))


def by_integrands(context: Context, goal: Term) -> Theorem | None:
    """An equation between multiples of integrals, or of sums, whose bodies cancel as they stand.

    Normal forms would split each integral into monomials, whose integrals need not be finite.
    """
    if goal.op is not ops.eq or not _is_comparison(goal):
        return None
    meaning = _in_its_case(context, unfold_abbreviations(goal))
    left, right = rhs(meaning).args
    totals = [atom for atom in atoms_of([left, right]) if atom.op in (ops.integral, ops.summation)]
    if len(totals) < 2 or len({*map(_domain, totals)}) > 1:
        return None
    pieces = Expansion(left - right).collected(totals.__contains__)
    if not pieces or any(part not in totals for _, part in pieces):
        return None
    if {left, right} == {*totals}:
        scope = enter_canonically(context, left)
        same = _identity(scope.context, scope.body.eq(binder(right)(scope.var)))
        return same and eq_mpr(meaning, restate(congruence(context, left, scope, same), rhs(meaning)))
    var = context.fresh(binder(totals[0]).var, goal)
    body = add_up(constant * binder(part)(var) for constant, part in pieces)
    whole = totals[0].func(*totals[0].args[:-1], Lambda(var, body))
    scope = enter_canonically(context, whole)
    if (vanishing := _identity(scope.context, scope.body.eq(ZERO))) is None:
        return None
    nothing = congruence(context, whole, scope, vanishing)
    parts = distribute(context, whole)
    apart = trans(kernel.symmetry(identity(context, rhs(parts), left - right)), kernel.symmetry(parts))
    proof = by_arithmetic(context, rhs(meaning), [trans(apart, nothing, context.normal(rhs(nothing)))])
    return proof and eq_mpr(meaning, proof)


def _identity(context: Context, goal: Term) -> Theorem | None:
    return by_integrands(context, goal) or context.check(goal, deep=True)


def _in_its_case(context: Context, meaning: Theorem) -> Theorem:
    """An integral between two ends unfolds into cases on their order."""
    atoms = atoms_of(rhs(meaning).args)
    choices = [atom for atom in atoms if atom.op is ops.ite and any(leaf.op in BINDERS for leaf in leaves(atom))]
    return rewrite_right(meaning, *filter(None, (decided_case(context, choice) for choice in choices)))


def by_combined_integrand(context: Context, goal: Term) -> Theorem | None:
    """A relation whose sides differ by one integral or sum, from the sign of its body."""
    if not _is_comparison(goal):
        return None
    order = ascending(goal)
    difference = order.args[1] - order.args[0]
    for form in _forms(context, difference):
        for whole in _wholes(context, rhs(form)):
            if (sign := _sign(context, whole, order)) and (same := context.check(whole.eq(rhs(form)), deep=True)):
                return follows(goal, sign, same, form) or by_arithmetic(context, goal, [sign, same, form])
    return None


def _forms(context: Context, difference: Term) -> Iterator[Theorem]:
    """Equations for the difference: as written, with named means put back, and in normal form."""
    yield (written := unfold_abbreviations(difference))
    means = [fact for fact in context.ground if fact.conclusion.op is ops.eq and lhs(fact).op is ops.integral]
    if names := [kernel.symmetry(fact) for fact in means if rhs(fact) in leaves(rhs(written))]:
        yield rewrite_right(written, *names)
    if rhs(normal := context.normal(difference)).key != rhs(written).key:
        yield normal


def _wholes(context: Context, difference: Term) -> Iterator[Term]:
    """Single integrals or sums that equal the difference."""
    totals = [atom for atom in atoms_of([difference]) if atom.op in (ops.integral, ops.summation)]
    for first in [*{_domain(atom): atom for atom in totals}.values()][:2]:
        alike = {atom for atom in totals if _domain(atom) == _domain(first)}
        pieces = Expansion(difference).collected(alike.__contains__)
        var = context.fresh(binder(first).var, difference, *totals)
        body = add_up(constant * binder(part)(var) for constant, part in pieces if part in alike)
        rest = add_up(constant * part for constant, part in pieces if part not in alike)
        if any(leaf.op in BINDERS for leaf in deep_leaves(rest)):
            continue
        for weight in _unit_weights(context, first, var) if rest is not ZERO else [ZERO]:
            if body is not ZERO:
                share = Expansion(rest * weight).term  # a count cancels, and so may be zero
                yield first.func(*first.args[:-1], Lambda(var, body if rest is ZERO else body + share))


def _unit_weights(context: Context, like: Term, var: Term) -> Iterator[Term]:
    """Bodies whose integral or sum is 1."""
    for claim in (fact.conclusion for fact in context.ground):
        if (
            claim.op is ops.eq
            and claim.args[1] is ONE
            and claim.args[0].op is like.op
            and _domain(claim.args[0]) == _domain(like)
        ):
            yield binder(claim.args[0])(var)
    if like.op is ops.summation:
        yield ONE / (like.args[1] - like.args[0] + 1)
    elif context.check(ops.is_probability(like.args[0])):
        yield ONE


def _sign(context: Context, whole: Term, order: Term) -> Theorem | None:
    scope = enter(context, whole)
    if (pointwise := scope.context.solve(order.func(0, scope.body))) is None:
        return None
    if order.op is ops.eq:
        nothing = congruence(context, whole, scope, kernel.symmetry(pointwise))
        return trans(nothing, context.normal(rhs(nothing)))
    if whole.op is ops.integral:
        rule = "integral_nonnegative" if order.op is ops.le else mean_positive()
        return context.apply(rule, order.func(0, whole), scope.close(pointwise))
    if order.op is ops.lt:
        return context.given(scope.close(pointwise)).check(order.func(0, whole))
    above = monotonicity(context, whole, scope, pointwise)
    return follows(order.func(0, whole), above, context.normal(above.conclusion.args[0]))
