"""Arguments by cases, by induction, and by taking logarithms."""

from itertools import islice, product

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.tactics.arithmetic import by_arithmetic, follows
from pbsym.tactics.atoms import BINDERS, deep_leaves, leaves
from pbsym.tactics.comparison import with_hints
from pbsym.tactics.context import Context
from pbsym.tactics.conv import RELATIONS, ascending, is_trivial, rhs
from pbsym.tactics.index import as_implication
from pbsym.tactics.laws.elementary import exp_order, log_order
from pbsym.tactics.laws.induction import induction_from
from pbsym.tactics.matrices import entries
from pbsym.tactics.strategies.witnesses import ranging_parts
from pbsym.terms import INT, NAT, Lambda, MatrixType, Number, Term, Var, all_of, as_term, is_subtype, ops
from pbsym.terms.vocabulary import probability

MOST_INSTANCES = 4
_ASCENDING = (ops.le, ops.lt, ops.eq)


def _condition(part: Term) -> Term | None:
    if part.op is ops.ite:
        return None if ranging_parts(part.args[0]) else part.args[0]
    if part.op is ops.absolute:
        return part.args[0] >= 0
    return part.args[0] <= part.args[1] if part.op in (ops.minimum, ops.maximum) else None


def by_cases(context: Context, goal: Term) -> Theorem | None:
    """The goal in each case of an absolute value, an extremum or a definition by cases."""
    plain = rhs(context.normal(goal))
    for part in plain.walk():
        if (case := _condition(part)) is not None and {*case.variables} <= {*plain.variables}:
            first = context.given(case).solve(goal)
            second = first and context.given(~case).solve(goal)
            return first and second and follows(goal, kernel.discharge(case, first), kernel.discharge(~case, second))
    return None


def by_logarithms(context: Context, goal: Term) -> Theorem | None:
    """A relation between positive products, powers or exponentials, from that between their logarithms."""
    if goal.op not in RELATIONS or not isinstance(goal.args[0].type, Number):
        return None
    kinds = {leaf.op for leaf in deep_leaves(goal)}
    if not kinds & {ops.exp, ops.power, ops.product} or ops.integral in kinds:
        return None
    logarithms = [context.normal(ops.log(side)) for side in goal.args]
    if any(leaf.op is ops.exp for form in logarithms for leaf in leaves(rhs(form))) or all(map(is_trivial, logarithms)):
        return None
    signs = [context.prove(side > 0) for side in goal.args]
    proof = context.solve(goal.func(*map(rhs, logarithms)))
    return proof and follows(
        goal, proof, *signs, *logarithms, as_implication(log_order(), a=goal.args[0], b=goal.args[1])
    )


def by_exponentials(context: Context, goal: Term) -> Theorem | None:
    """A relation with the logarithm of a sum on one side, from that between the exponentials."""
    if goal.op not in RELATIONS or not any(side.op is ops.log and side.args[0].op is ops.add for side in goal.args):
        return None
    raised = [context.normal(ops.exp(side)) for side in goal.args]
    proof = context.check(goal.func(*map(rhs, raised)), deep=True)
    finite = context.prove(all_of(*map(ops.finite, goal.args)))
    return proof and follows(goal, proof, finite, *raised, as_implication(exp_order(), a=goal.args[0], b=goal.args[1]))


def by_transitivity(context: Context, goal: Term) -> Theorem | None:
    """A bound, from a stated one on the same thing and a comparison of the two."""
    if ascending(goal).op not in (ops.le, ops.lt) or context.search.depth > 1:
        return None
    for fact in [fact for fact in context.ground if fact.conclusion.op is goal.op][-3:]:
        (subject, bound), wanted = fact.conclusion.args, goal.args[1]
        if subject.key == goal.args[0].key and any(leaf.op in BINDERS for leaf in leaves(bound)):
            order = context.solve(bound <= wanted if ascending(goal).args[1] is wanted else wanted <= bound)
            return order and follows(goal, fact, order)
    return None


def from_logarithms(context: Context, goal: Term) -> Theorem | None:
    """A relation with a logarithm, from that of a fact with an exponential: as in solving for a sample size."""
    if ascending(goal).op not in _ASCENDING or not any(leaf.op is ops.log for leaf in deep_leaves(goal)):
        return None
    orders = (fact for fact in context.ground if ascending(fact.conclusion).op in _ASCENDING)
    for fact in [fact for fact in orders if any(map(_is_exponential, leaves(fact.conclusion)))][-2:]:
        small, large = ascending(fact.conclusion).args
        if positive := context.check(small > 0):
            inner = context.given(kernel.arithmetic(large > 0, fact, positive))
            forms = [inner.normal(part) for part in (ops.log(small), ops.log(large), *goal.args)]
            order = as_implication(log_order(), a=small, b=large)
            if proof := by_arithmetic(inner, goal, [fact, positive, order, *forms]):
                return proof
    return None


def _is_exponential(term: Term) -> bool:
    return term.op is ops.exp or (term.op is ops.power and bool(term.args[1].variables))


def by_induction(context: Context, goal: Term) -> Theorem | None:
    """The goal by induction on the length of a sum or product, or on an exponent."""
    if (
        context.bound is not None
        and len(context.search.open_strategies) > 1
        or any(part.op is ops.integral for part in goal.walk())
    ):
        return None
    counts = [
        var
        for leaf in deep_leaves(goal)
        if leaf.op in (ops.summation, ops.product, ops.power)
        for var in leaf.args[1].variables
    ]
    for count in [var for var in dict.fromkeys(counts) if var.type in (NAT, INT)][:1]:
        start = next((as_term(low) for low in (4, 3, 2, 1, 0) if context.check(count >= low)), None)
        holds, var = Lambda(count, goal), context.fresh(Var("m", count.type), goal)
        if start is None or (base := context.check(holds(start), deep=True)) is None:
            continue
        within = (start <= var) & (var + 1 <= count)
        inner = context.given(within, holds(var))
        if step := inner.check(holds(var + 1), deep=True) or _gap_grows(inner, holds(var), holds(var + 1)):
            step = kernel.generalise(var, kernel.discharge(within, kernel.discharge(holds(var), step)))
            return context.apply(induction_from(count.type), None, base, step, A=holds, start=start, end=count)
    return None


def _gap_grows(context: Context, before: Term, after: Term) -> Theorem | None:
    if ascending(before).op not in (ops.le, ops.lt):
        return None
    gaps = [ascending(claim).args[1] - ascending(claim).args[0] for claim in (before, after)]
    growth = context.normal(gaps[1] - gaps[0])
    proof = context.solve(rhs(growth) >= 0)
    return proof and by_arithmetic(context, after, [proof, growth, kernel.assume(before)])


def by_instances(context: Context, goal: Term) -> Theorem | None:
    """The goal from each universal fact, taken at the goal's variables or at what its functions are applied to."""
    hints, given = [], _arguments(goal)
    for rule in context.universal:
        claim = rule.conclusion
        if claim.op not in RELATIONS or (goal.op is ops.eq and claim.op is not ops.eq and _is_of_events(goal)):
            continue
        is_of_calls = all(leaf.op in (None, ops.call) for leaf in deep_leaves(claim))
        if is_of_calls and sum(leaf.op is ops.call for leaf in leaves(claim)) < 2:
            continue  # the arithmetic takes a fact on one value at the goal's atoms
        choices = [
            [value for value in (given if is_of_calls else goal.variables) if is_subtype(value.type, general.type)]
            for general in rule.variables
        ]
        names = [var.name.lstrip("?") for var in rule.variables]
        for values in islice(product(*choices), MOST_INSTANCES):
            hints.append(context.attempt(rule, **dict(zip(names, values, strict=True))))
    return with_hints(context, goal, [*filter(None, hints)][: MOST_INSTANCES * 2]) if any(hints) else None


def _is_of_events(equation: Term) -> bool:
    """Whether it is between probabilities, where a bound hardly helps."""
    return all(any(leaf.op is probability for leaf in leaves(side)) for side in equation.args)


def _arguments(claim: Term) -> list[Term]:
    calls = (part for leaf in leaves(claim) for part in leaf.walk() if part.op is ops.call)
    return [*{call.args[1]: None for call in calls if {*call.args[1].variables} <= {*claim.variables}}]


def by_entries(context: Context, goal: Term) -> Theorem | None:
    """The goal with traces and determinants written out."""
    if entries.in_entries in context.simplifiers or not entries.has_entries(goal):
        return None
    inner = Context(parent=context, simplifiers=[entries.in_entries])
    is_of_matrices = goal.op is ops.eq and isinstance(goal.args[0].type, MatrixType)
    return entries.by_each_entry(inner, goal) if is_of_matrices else inner.solve(goal)
