"""Estimates of the probability of a compound event: by inclusion, by the union bound, and by independence."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.tactics.arithmetic import by_arithmetic, follows
from pbsym.tactics.atoms import EXTREMA, deep_leaves
from pbsym.tactics.binders import congruence, enter, monotonicity
from pbsym.tactics.context import Context
from pbsym.tactics.conv import RELATIONS, ascending, binder, eq_mpr, lhs, rewrite, rewrite_right, rhs, trans
from pbsym.tactics.laws.counting import all_as_product, union_bound
from pbsym.tactics.laws.extrema import range_of
from pbsym.tactics.strategies.termwise import by_combined_integrand
from pbsym.tactics.strategies.witnesses import by_witnesses, ranging_parts
from pbsym.tactics.subterms import compose
from pbsym.terms import Lambda, Term, for_all, if_then, ops, there_is
from pbsym.terms.traversal import replace
from pbsym.terms.vocabulary import indicator, probability

MOST_CONNECTIVES = 6
_CONNECTIVES = (ops.and_, ops.or_, ops.not_)


def probability_monotone(context: Context, smaller: Term, larger: Term) -> Theorem:
    """⊢ Pr[A] ≤ Pr[B], if A implies B."""
    meanings = [kernel.unfold(side) for side in (smaller, larger)]
    scope = enter(context, rhs(meanings[0]))
    order = scope.body <= indicator(binder(larger)(scope.var))
    pointwise = by_witnesses(scope.context, order) or scope.context.prove(order)
    return eq_mpr(rewrite(smaller <= larger, *meanings), monotonicity(context, rhs(meanings[0]), scope, pointwise))


def union(context: Context, term: Term) -> Theorem | None:
    """Pr[A] ≤ Σ Pr[Aₖ], or Pr[A] ≥ 1 − Σ Pr[¬Aₖ]. Aₖ is A at one member of its quantifier or extremum."""
    if term.op is not probability or not (parts := ranging_parts(binder(term).body)):
        return None
    measure, event, part = term.args[0], binder(term), parts[0]
    if event.body.op is ops.exists and (bound := context.attempt(union_bound(), term, side=0)):
        return bound
    var = context.fresh(binder(part).var, term, part)
    if part.op in EXTREMA:
        in_range, member = binder(part, 0)(var), binder(part)(var)
    elif (body := binder(part)(var)).op in (ops.and_, ops.implies):
        in_range, member = body.args
    else:
        return None
    each, needs_all = replace(event.body, {part: member}), _needs_all(event.body, part)
    some = probability(measure, Lambda(event.var, there_is(var, in_range & (_negated(each) if needs_all else each))))
    bound = context.apply(union_bound(), some, side=0)
    if not needs_all:
        return compose(probability_monotone(context, term, some), bound)
    failure = probability(measure, Lambda(event.var, ~event.body))
    rest = by_combined_integrand(context, term.eq(1 - failure))
    return rest and by_arithmetic(
        context, term >= 1 - rhs(bound), [probability_monotone(context, failure, some), bound, rest]
    )


def by_connectives(context: Context, goal: Term) -> Theorem | None:
    """From the rules for a complement, a union and an independent intersection, which the facts complete."""
    if ascending(goal).op not in RELATIONS:
        return None
    todo = [leaf for leaf in deep_leaves(goal) if leaf.op is probability and binder(leaf).body.op in _CONNECTIVES]
    claims, is_independent = list[Term](), has_independence(context, goal)
    facts = _of_products(context, goal) if is_independent else []
    while todo and len(claims) < MOST_CONNECTIVES:
        event = binder(whole := todo.pop())
        parts = [probability(whole.args[0], Lambda(event.var, part)) for part in event.body.args]
        if event.body.op is ops.not_:
            claims.append(whole.eq(1 - parts[0]))
        elif is_independent and (product := _as_a_product(context, *parts)):
            facts.append(product)
            claims += [whole.eq(parts[0] + parts[1] - lhs(product))] if event.body.op is ops.or_ else []
        else:
            claims.append(
                whole <= parts[0] + parts[1] if event.body.op is ops.or_ else whole >= parts[0] + parts[1] - 1
            )
        todo += [part for part in parts if binder(part).body.op in _CONNECTIVES]
    facts += [fact for claim in claims if (fact := by_combined_integrand(context, claim))]
    return by_arithmetic(context, goal, facts) if facts else None


def _as_a_product(context: Context, one: Term, other: Term) -> Theorem | None:
    """⊢ Pr[A and B] = Pr[A]·Pr[B], if they are independent."""
    var = context.fresh(binder(one).var, one, other)
    both = intersection(context, probability(one.args[0], Lambda(var, binder(one)(var) & binder(other)(var))))
    split = both and context.attempt("independent_product", rhs(both), side=0)
    folded = (kernel.symmetry(kernel.unfold(chance)) for chance in (one, other))
    return both and split and trans(both, rewrite_right(split, *folded))


def _of_products(context: Context, goal: Term) -> list[Theorem]:
    """For Pr[A]·Pr[B] ≤ Pr[C], that the product is the chance of both, and that both imply C."""
    small, large = ascending(goal).args
    if small.op is not ops.mul or any(part.op is not probability for part in (*small.args, large)):
        return []
    product = _as_a_product(context, *small.args)
    return [product, probability_monotone(context, lhs(product), large)] if product else []


def _needs_all(event: Term, part: Term) -> bool:
    order = ascending(event)
    is_bounded = order.op in (ops.le, ops.lt) and part in order.args[part.op is ops.infimum].walk()
    return part.op is ops.forall or part.op in EXTREMA and is_bounded


def _negated(claim: Term) -> Term:
    order = ascending(claim)
    if order.op in (ops.le, ops.lt):
        return (ops.gt if order.op is ops.le else ops.ge)(*order.args)
    return claim.args[0] if claim.op is ops.not_ else ~claim


def has_independence(context: Context, goal: Term) -> bool:
    is_stated = any(fact.conclusion.op in (ops.independent, ops.independent_family) for fact in context.ground)
    return is_stated or any(part.op is ops.iid for part in goal.walk())


def has_independent_factors(context: Context, goal: Term) -> bool:
    """Whether both sides have a product, which a normal form would turn into an exponential."""
    return has_independence(context, goal) and all(any(p.op is ops.product for p in side.walk()) for side in goal.args)


def _of_every_member(context: Context, term: Term) -> Theorem | None:
    """⊢ Pr[max Xₖ ≤ t] = Pr[for all k: Xₖ ≤ t], and likewise for a minimum above t."""
    event = binder(term)
    wholes = [side for side in event.body.args if side.op in EXTREMA] if event.body.op in RELATIONS else []
    if len(wholes) != 1 or not range_of(whole := wholes[0]) or not _needs_all(event.body, whole):
        return None
    var = context.fresh(binder(whole).var, term, whole)
    each = for_all(var, if_then(binder(whole, 0)(var), replace(event.body, {whole: binder(whole)(var)})))
    other = probability(term.args[0], Lambda(event.var, each))
    return follows(term.eq(other), *(probability_monotone(context, *pair) for pair in ((term, other), (other, term))))


def intersection(context: Context, term: Term) -> Theorem | None:
    """⊢ Pr[A and B], or Pr[for all k: Aₖ], = the mean of the product of the indicators, which independence splits."""
    if term.op is probability and (every := _of_every_member(context, term)):
        product = intersection(context, rhs(every))
        return product and trans(every, product)
    if term.op is not probability or binder(term).body.op not in (ops.and_, ops.forall):
        return None
    meaning = kernel.unfold(term)
    scope = enter(context, rhs(meaning))
    event = scope.body.args[0]
    if event.op is ops.forall:
        same: Theorem | None = scope.context.apply(all_as_product(), scope.body, side=0)
    else:
        same = by_arithmetic(scope.context, scope.body.eq(indicator(event.args[0]) * indicator(event.args[1])))
    return same and trans(meaning, congruence(context, rhs(meaning), scope, same))
