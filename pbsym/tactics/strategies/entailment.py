"""`entail`: a goal from one known statement that says as much in other words, under quantifiers and probabilities."""

from collections.abc import Iterator
from functools import partial

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.tactics.arithmetic import by_arithmetic
from pbsym.tactics.atoms import BINDERS, orders_in
from pbsym.tactics.comparison import with_hints
from pbsym.tactics.congruence import by_congruence
from pbsym.tactics.context import Context
from pbsym.tactics.conv import binder, eq_mpr, is_trivial, restate, rewrite, rewrite_body, rewrite_theorem, rhs, trans
from pbsym.tactics.laws.events import likely_consequence, probability_at_least
from pbsym.tactics.patterns import COMMON, as_high_probability, expand, parts, symbols
from pbsym.terms import Definition, Lambda, Number, Term, Var, is_subtype, ops
from pbsym.terms.traversal import replace
from pbsym.terms.vocabulary import with_probability


def entail(
    context: Context, known: Theorem, goal: Term, may_search: bool = True, fixed: tuple[Var, ...] = ()
) -> Theorem | None:
    """The goal, or None. A quantifier of `known` is taken at a variable that the goal has `fixed`, or at a free one."""
    have, further = known.conclusion, partial(entail, may_search=may_search, fixed=fixed)
    if have.key == goal.key:
        return restate(known, goal)
    if goal.op is ops.forall:
        var = context.fresh(binder(goal).var, goal, have)
        proof = further(context.given(bound=var), known, binder(goal)(var), fixed=(*fixed, var))
        return proof and kernel.generalise(var, proof)
    if goal.op is ops.implies:
        proof = further(context.given(goal.args[0]), known, goal.args[1])
        return proof and kernel.discharge(goal.args[0], proof)
    if goal.op is ops.or_ and (proof := further(context, known, ops.implies(~goal.args[0], goal.args[1]))):
        return kernel.arithmetic(goal, proof)
    if have.op is ops.forall:
        choices = (
            var
            for var in (*fixed, *goal.variables)
            if is_subtype(var.type, binder(have).var.type) and var not in have.variables
        )
        value = next(choices, None)
        return None if value is None else further(context, kernel.specialise(known, value), goal)
    if have.op is ops.implies:
        condition = side_condition(context, have.args[0])
        return condition and further(context, kernel.modus_ponens(known, condition), goal)
    if have.op is ops.and_ and goal.op is not ops.and_:
        return next(filter(None, (further(context, part, goal) for part in kernel.conjuncts(known)[::-1])), None)
    if have.op is with_probability and (likely := as_high_probability(goal)) is not goal:
        proof = further(context, known, likely)
        return proof and restate(context.apply(probability_at_least(), goal, proof), goal)
    if have.op is goal.op is with_probability:
        return _within_event(context, known, goal, may_search)
    if bridge := by_congruence(context, have, goal):
        return kernel.transport(bridge, known)
    known = rewrite_theorem(known, *_as_written(context, have, goal))
    if bridge := by_congruence(context, rhs(meaning := _unfolded(known.conclusion)), goal):
        return kernel.transport(trans(meaning, bridge), known)
    proof = by_arithmetic(context, goal, [known]) or with_hints(
        context, goal, [*_weakened(context, known, goal)] or [known]
    )
    return proof or (context.given(known).solve(goal) if may_search else None)


def side_condition(context: Context, claim: Term) -> Theorem | None:
    """A condition of a lemma, which may be a fact in other words. What its proof uses is not recorded."""

    def prove() -> Theorem | None:
        meaning = _unfolded(claim)
        for fact in context.known.values() if not is_trivial(meaning) else ():
            if symbols(fact.conclusion).keys() - COMMON == symbols(rhs(meaning)).keys() - COMMON:
                if bridge := by_congruence(context, rhs(meaning), fact.conclusion):
                    return eq_mpr(trans(meaning, bridge), fact)
        proof = context.check(rhs(meaning), deep=True)
        return proof and eq_mpr(meaning, proof)

    return context.known.get(claim.key) or context.search.record(prove)[0]


def _unfolded(term: Term) -> Theorem:
    """⊢ term = the term without its abbreviations."""
    if isinstance(term, Lambda) or expand(term, False, True) is term:
        return kernel.reflexivity(term)
    if isinstance(term.op, Definition) and term.op.notation:
        return trans(step := kernel.unfold(term), _unfolded(rhs(step)))
    step = rewrite(term, *map(_unfolded, term.args))
    for place, arg in enumerate(rhs(step).args):
        if isinstance(arg, Lambda) and not isinstance(term.op, Definition):
            step = trans(step, rewrite_body(rhs(step), arg.var, _unfolded(arg.body), place))
    return step


def _within_event(context: Context, likely: Theorem, goal: Term, may_search: bool) -> Theorem | None:
    """Whenever the event of `likely` happens, that of the goal does."""
    measure, level, event = likely.conclusion.args
    if measure.key != goal.args[0].key or not (same_level := context.check(level.eq(goal.args[1]), deep=True)):
        return None
    outcome = context.fresh(binder(goal).var, goal, likely.conclusion)
    inner, happened = context.given(bound=outcome), event(outcome)
    if (proof := entail(inner, kernel.assume(happened), binder(goal)(outcome), may_search)) is None:
        return None
    consequence = kernel.generalise(outcome, kernel.discharge(happened, proof))
    found = context.apply(
        likely_consequence(), with_probability(measure, level, goal.args[2]), likely, consequence, A=event
    )
    hole = Var("?level", level.type)
    return kernel.transport(kernel.replace(with_probability(measure, hole, goal.args[2]), {hole: same_level}), found)


def _as_written(context: Context, have: Term, goal: Term) -> Iterator[Theorem]:
    """Equations from the abbreviations in a statement to the goal's own terms for them."""
    written = [part for part in parts(goal) if isinstance(part.type, Number)]
    for part in parts(have):
        if isinstance(part.type, Number) and (long := expand(part, False)) is not part:
            for other in (
                other for other in written if other.op is long.op and {*other.variables} == {*part.variables}
            ):
                if same := by_congruence(context, part, other) or _by_normal_forms(context, part, other):
                    yield same
                    break


def _by_normal_forms(context: Context, one: Term, other: Term) -> Theorem | None:
    first, second = context.normal(one), context.normal(other)
    return trans(first, kernel.symmetry(second)) if rhs(first).key == rhs(second).key else None


def _weakened(context: Context, known: Theorem, goal: Term) -> Iterator[Theorem]:
    """The statement with an atom that the goal lacks replaced by a bound on it from the facts."""
    spare = {part.key for part in parts(known.conclusion)} - {part.key for part in parts(goal)}
    for fact in context.ground:
        for sides in orders_in(fact.conclusion):
            for atom, bound in (sides, sides[::-1]):
                if atom.key in spare and atom.op in BINDERS:
                    yield from filter(None, [by_arithmetic(context, replace(known.conclusion, {atom: bound}), [known])])
