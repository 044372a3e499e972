"""Strategies that apply the library's lemmas tagged `bound`, `congruence` or `forward`.

The index gives the lemmas that share a symbol with the goal, and `Matcher` proposes instances. A lemma's own proof runs
only once an instance is known to lead to the goal.
"""

from collections.abc import Iterator
from functools import cache, partial
from itertools import islice, product
from typing import NamedTuple

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.tactics.context import Context
from pbsym.tactics.conv import ascending, cut, eq_mpr, lhs, rewrite, rhs
from pbsym.tactics.index import Lemma, Tag, filed_under
from pbsym.tactics.patterns import COMMON, Matcher, Values, as_high_probability, expand, forms, parts, symbols
from pbsym.tactics.rule import Rule
from pbsym.tactics.strategies.entailment import entail, side_condition
from pbsym.terms import NAT, PROP, REAL, Lambda, Number, Op, Term, Var, between, ops
from pbsym.terms.traversal import map_args
from pbsym.terms.vocabulary import with_probability

SIMILAR = 0.6  # the share of symbols that a conclusion and a goal must have in common
MOST_LEMMAS, MOST_INSTANCES, WORK_ON_AN_INSTANCE = 5, 3, 1500
WORK_WITHOUT_LEMMA = 200  # on finding that the goal did not need the lemma, which a report would then name wrongly


class _Candidate(NamedTuple):
    lemma: Lemma
    by_cases: bool  # whether the goal writes out kl and the like
    similarity: float
    is_specific: bool  # so that a match is unlikely to be an accident


def by_similar_lemma(context: Context, goal: Term) -> Theorem | None:
    """A lemma that says much the same as the goal, or shares two uncommon symbols with it."""
    defined = [fact for fact in context.ground if fact.conclusion.op is ops.eq and isinstance(lhs(fact), Var)]
    meaning = rewrite(goal, *(fact for fact in defined if rhs(fact).op is ops.with_density))
    proof = _by_any(context, rhs(meaning), [one for one in _candidates(context, rhs(meaning)) if one.is_specific])
    return proof and eq_mpr(meaning, proof)


def by_related_lemma(context: Context, goal: Term) -> Theorem | None:
    """A lemma on some part of the goal, as one more fact."""
    return _by_any(context, goal, [one for one in _candidates(context, goal) if not (one.is_specific or one.by_cases)])


def _facts(context: Context) -> list[Term]:
    return [fact.conclusion for fact in context.known.values() if fact.conclusion.op is not ops.and_]


def _candidates(context: Context, goal: Term) -> list[_Candidate]:
    """The lemmas for the goal, the most similar first."""
    found: list[_Candidate] = context.remember(("lemmas", goal.key), lambda: _rank(context, goal), [])
    return found


def _rank(context: Context, goal: Term) -> list[_Candidate]:
    """Those whose uncommon symbols all occur in the goal or, unless it is of high probability, in the facts."""
    found: dict[Lemma, _Candidate] = {}
    is_likely = as_high_probability(goal).op is with_probability
    for by_cases in (False, True):
        own = symbols(expand(goal, by_cases))
        stated = {op for fact in _facts(context) if not is_likely for op in symbols(expand(fact, by_cases))}
        heads: list[tuple[Tag, set[Op]]] = [("bound", {*own}), ("congruence", {*own}), ("forward", stated)]
        for lemma in {lemma for tag, group in heads for op in group for lemma in filed_under(tag, op, True)}:
            is_too_weak = goal.op is ops.eq and lemma.pattern.op is not ops.eq
            if not lemma.in_library or is_too_weak or (lemma.pattern.op is with_probability) != is_likely:
                continue
            theirs = symbols(forms(lemma.pattern)[-1 if by_cases else 0])
            if {*theirs} - COMMON <= {*own, *stated}:
                similarity = (own & theirs).total() / (own | theirs).total()
                is_specific = similarity >= SIMILAR or len(({*theirs} & {*own}) - COMMON) > 1
                found.setdefault(lemma, _Candidate(lemma, by_cases, similarity, is_specific))
    return sorted(found.values(), key=lambda one: (-one.similarity, len(one.lemma.conditions), one.lemma.name))


def _by_any(context: Context, goal: Term, candidates: list[_Candidate]) -> Theorem | None:
    matched = ((one.lemma, instances) for one in candidates if (instances := _instances(context, goal, one)))
    for place, (lemma, instances) in enumerate(islice(matched, MOST_LEMMAS)):
        may_search = place == 0 and goal.op is with_probability
        for values in instances:
            with context.search.allowing(WORK_ON_AN_INSTANCE):
                if proof := context.search.tentatively(partial(_by_instance, context, goal, lemma, values, may_search)):
                    return proof
    return None


def _instances(context: Context, goal: Term, candidate: _Candidate) -> list[Values]:
    lemma, by_cases = candidate[:2]
    form, variables = partial(expand, by_cases=by_cases, measures=True), lemma.statement.variables
    want, have = form(lemma.pattern), expand(goal, by_cases)
    facts = [_as_range(expand(fact, by_cases)) for fact in _facts(context)]
    matcher, conditions = Matcher(variables, {*symbols(want)} <= COMMON), [form(claim) for _, claim in lemma.conditions]
    nearby = [
        part
        for fact in facts
        for part in parts(fact)
        if part.op not in COMMON and {*part.variables} <= {*fact.variables}
    ]
    matches = [*islice(matcher.claims(want, have, {}, nearby), 3 * MOST_INSTANCES)]
    if "forward" in lemma.tags:
        loose = Matcher(variables, False)
        matches = [
            found for values in (*matches, {}) for fact in facts for found in loose.claims(conditions[-1], fact, values)
        ]
    found: dict[frozenset[tuple[Var, Term]], Values] = {}
    for values in matches:
        for condition, fact in product(conditions[::-1], facts):
            if any(var not in values for var in condition.variables) and {*symbols(condition)} & {ops.call, ops.item}:
                values = max(Matcher(variables, True).claims(condition, fact, values), key=len, default=values)
        for guess in _guesses(goal, variables, values, candidate.similarity >= SIMILAR or have.op is with_probability):
            found.setdefault(frozenset(guess.items()), guess)
    return [*found.values()][:MOST_INSTANCES]


def _as_range(fact: Term) -> Term:
    """The fact with −c ≤ x ≤ c for |x| ≤ c."""
    if (order := ascending(fact)).op is ops.le and order.args[0].op is ops.absolute:
        return between(-order.args[1], order.args[0].args[0], order.args[1])
    return map_args(fact, _as_range) if fact.type is PROP or isinstance(fact, Lambda) else fact


def _guesses(goal: Term, variables: tuple[Var, ...], values: Values, may_guess: bool) -> Iterator[Values]:
    """A number that is still open may be a spare variable of the goal, or that over the size of the sample."""
    unknown = [var for var in variables if var not in values]
    if unknown and not (may_guess and len(unknown) == 1 and isinstance(unknown[0].type, Number)):
        return
    spare = [var for var in goal.variables if var.type is REAL and var not in values.values()]
    sizes = [value for var, value in values.items() if var.type is NAT]
    choices = [choice for var in spare for choice in (var, *(var / size for size in sizes))]
    yield from (
        {**values, **dict(zip(unknown, chosen, strict=True))} for chosen in product(choices, repeat=len(unknown))
    )


@cache
def _assumed(lemma: Lemma) -> Rule:
    """The statement as a hypothesis, which can be instantiated without running the proof."""
    return Rule(lemma.name, kernel.assume(lemma.statement), lemma.statement.variables, ())


def _by_instance(context: Context, goal: Term, lemma: Lemma, values: Values, may_search: bool) -> Theorem | None:
    claim, premises = _assumed(lemma).instance(values).conclusion, list[Theorem]()
    for _ in lemma.conditions:
        if (premise := side_condition(context, claim.args[0])) is None:
            return None
        claim, premises = claim.args[1], [*premises, premise]
    if (proof := entail(context, kernel.assume(claim), goal, may_search)) is None:
        return None
    with context.search.allowing(WORK_WITHOUT_LEMMA):
        if plain := context.check(goal, deep=True):
            return plain
    instance = context.apply(lemma(), None, *premises, deep=True, **{var.name: value for var, value in values.items()})
    context.search.used.insert(0, lemma)
    return cut(proof, instance)
