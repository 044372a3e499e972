"""Countable unions of events: continuity of a probability from below, and the countable union bound."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import P, T, i, j, k, w, x
from pbsym.proof import Apply, Proof, Substitute, Termwise, Using, aside, happened, routine, theorem
from pbsym.proof.union_bound import complement
from pbsym.tactics import FUEL, Context
from pbsym.tactics.conv import binder, substitution_law
from pbsym.tactics.index import as_implication
from pbsym.tactics.matching import match
from pbsym.tactics.rule import Rule
from pbsym.tactics.strategies.estimates import at_subterm
from pbsym.tactics.strategy import Strategy, register_strategy
from pbsym.terms import INT, PROP, REAL, Fn, Lambda, Term, Var, between, for_all, if_then, ops, there_is, unfolded
from pbsym.terms.operators import finite, measurable
from pbsym.terms.vocabulary import indicator, probability, with_probability

A, B, holds = Var("A", Fn(INT, T, PROP)), Var("B", Fn(INT, T, PROP)), Var("A", Fn(INT, PROP))
n, levels, delta = Var("n", INT), Var("d", Fn(INT, REAL)), Var("delta")


def witness(existence: Term, value: Term) -> Theorem:
    """⊢ the instance at the value implies the existential claim."""
    return as_implication("witness", A=binder(existence), w=value)


def from_witness(each: Theorem) -> Theorem:
    """From "for all k: A(k) ⇒ c", that "for some k: A(k)" implies c."""
    var, (instance, claim) = binder(each.conclusion).var, binder(each.conclusion).body.args
    rule = as_implication("choose", A=Lambda(var, instance), c=claim)
    return kernel.arithmetic(if_then(there_is(var, instance), claim), rule, each)


def some(low: Term | int, high: Term | int, claim: Term) -> Term:
    """That the claim holds for some k from low to high."""
    return there_is(k, between(low, k, high) & claim)


@routine(some(i, j + 1, holds(k)).eq(some(i, j, holds(k)) | holds(j + 1)), ordered=i <= j + 1)
def exists_last(proof: Proof) -> None:
    """The last index of a finite union."""
    longer, shorter = some(i, j + 1, holds(k)), some(i, j, holds(k))
    with aside(proof), proof.fix(k, assuming=[binder(longer).body]) as forward:
        cases = as_implication("integer_gap", i=j, j=k), substitution_law(holds(k), k, j + 1), witness(shorter, k)
        proof.have(shorter | holds(j + 1), by=Using("cases", *cases))
    with aside(proof), proof.fix(k, assuming=[binder(shorter).body]) as back:
        proof.have(longer, by=Using("cases", witness(longer, k)))
    both = from_witness(forward.theorem), from_witness(back.theorem), witness(longer, j + 1)
    proof.have(longer.eq(shorter | holds(j + 1)), by=Using("cases", *both))


_ONE, _OTHER = Var("A", Fn(T, PROP)), Var("B", Fn(T, PROP))


@routine(probability(P, _ONE) <= probability(P, _OTHER), measurable=measurable(_ONE) & measurable(_OTHER),
         contained=for_all(w, if_then(_ONE(w), _OTHER(w))))  # fmt: skip
def probability_monotone(proof: Proof) -> None:
    """A larger event is at least as likely."""
    chances = probability(P, _ONE), probability(P, _OTHER)
    order = proof.have(ops.le(*map(unfolded, chances)), by=Apply("integral_monotone"))
    proof.have(ops.le(*chances), by=Using("definition", order, *map(kernel.unfold, chances)))


_NONE = with_probability(P, 1 - x, Lambda(w, for_all(k, if_then(k >= i, ~A(k, w)))))


@routine(_NONE, measurable=for_all(k, if_then(k >= i, measurable(A(k)))),
         finite_unions=for_all(n, if_then(n >= 0, probability(P, Lambda(w, some(i, n, A(k, w)))) <= x)))  # fmt: skip
def countable_union(proof: Proof) -> None:
    """A bound on the probability of each finite union bounds that of the countable union."""
    so_far, counts = some(i, n, A(k, w)), Lambda(n, n >= 0)
    flags = Lambda(n, indicator(so_far))
    top, means = ops.supremum(counts, flags), Lambda(n, ops.integral(P, Lambda(w, flags(n))))
    with proof.fix(n, w, assuming=[n >= 0]):
        with aside(proof), proof.fix(k, assuming=[binder(so_far).body]) as longer:
            proof.have(so_far.subs(n, n + 1), by=Using("it is later", witness(so_far.subs(n, n + 1), k)))
        meanings = kernel.unfold(flags(n)), kernel.unfold(flags(n + 1))
        proof.have(
            (flags(n) >= 0) & (flags(n) <= flags(n + 1)), by=Using("cases", from_witness(longer.theorem), *meanings)
        )
    limit = proof.have(None, by=Apply("monotone_convergence", mu=P, X=Lambda(n, Lambda(w, flags(n)))))
    with proof.fix(n, assuming=[n >= 0]):
        chance = probability(P, Lambda(w, so_far))
        proof.have(means(n) <= x, by=Using("hypothesis", chance <= x, kernel.unfold(chance)))
    least = proof.have(None, by=Apply("supremum_least", A=counts, f=means, a=x))
    with proof.fix(w):
        proof.have(top >= 0, by=Using("sign", Apply("supremum_upper", A=counts, f=flags, w=0), flags(0) >= 0))
    tail = Using("Markov", Apply("markov", P=P, f=Lambda(w, top), x=1), limit, least)
    proof.have(probability(P, Lambda(w, top >= 1)) <= x, by=tail)
    likely = proof.have(None, by=Apply(complement(), P=P, x=x, A=Lambda(w, top >= 1)))
    with proof.in_event(likely), proof.fix(k, assuming=[k >= i]):
        last = ops.maximum(k, 0)
        reached = Apply("supremum_upper", A=counts, f=flags, w=last), witness(so_far.subs(n, last), k)
        proof.have(~A(k, w), by=Using("cases", *reached, kernel.unfold(flags(last)), happened(likely)))


_UNION = probability(P, Lambda(w, some(i, ops.INFINITY, A(k, w))))
_SERIES = ops.summation(i, ops.INFINITY, Lambda(k, probability(P, A(k))))


@routine(_UNION <= _SERIES, measurable=for_all(k, if_then(k >= i, measurable(A(k)))))
def countable_subadditivity(proof: Proof) -> None:
    """The probability of a countable union is at most the sum of the probabilities."""
    union, terms = binder(_UNION).body, binder(_SERIES)
    sign = proof.have(None, by=Apply("partial_sum", i=i, j=i, f=terms))
    with aside(proof), proof.fix(x, assuming=[_SERIES.eq(x)]) as at_its_value:
        with proof.fix(n, assuming=[n >= 0]):
            finitely_many = proof.have(None, by=Apply("union_bound", P=P, A=A, i=i, j=n))
            with proof.fix(assuming=[n >= i]) as some_terms:
                proof.have(None, by=Apply("partial_sum", i=i, j=n, f=terms))
            facts = finitely_many, some_terms.theorem, as_implication("sum_empty", i=i, j=n, f=terms), sign
            proof.have(probability(P, Lambda(w, some(i, n, A(k, w)))) <= x, by=Using("the union bound", *facts))
        likely = proof.have(None, by=Apply(countable_union(), P=P, i=i, x=x, A=A))
        with proof.in_event(likely):
            with aside(proof), proof.fix(k, assuming=[binder(union).body]) as member:
                proof.have(ops.FALSE, by=Using("the event", Apply(happened(likely), k=k)))
            proof.have(~union, by=Using("no member", from_witness(member.theorem)))
        none = proof.have(None, by=Apply("probability_at_least", P=P, a=1 - x, A=Lambda(w, ~union)))
        rest = proof.chain(probability(P, Lambda(w, ~union)))
        rest.eq(ops.integral(P, Lambda(w, 1 - indicator(union))), by=Substitute("definition", probability))
        proof.have(_UNION <= x, by=Using("the complement", none, rest.eq(1 - _UNION).theorem))
    cases = as_implication(Rule.of_fact(at_its_value.theorem), x=_SERIES), sign, _UNION <= 1
    proof.have(_UNION <= _SERIES, by=Using("cases", *cases))


def _subadditive(context: Context, term: Term) -> Theorem | None:
    fits = term.op is probability and match(_UNION, term, _UNION.variables, {}) is not None
    return context.apply(countable_subadditivity(), term, side=0) if fits else None


def _has_no_last_member(goal: Term) -> bool:
    return any(part.op is ops.exists and ops.INFINITY in part.walk() for part in goal.walk())


_ESTIMATE = at_subterm(_subadditive, probability, when=_has_no_last_member)
register_strategy(Strategy("the countable union bound", _ESTIMATE, FUEL, is_early=True))

_ALL = with_probability(P, 1 - delta, Lambda(w, for_all(k, if_then(k >= 1, A(k, w)))))
_EACH = with_probability(P, 1 - levels(k), Lambda(w, A(k, w)))
_SPENT = ops.summation(1, n, Lambda(k, levels(k)))


@theorem("Countable union bound", _ALL, for_all(k, if_then(k >= 1, _EACH)),
         for_all(n, if_then(n >= 0, _SPENT <= delta)), kind="Lemma")  # fmt: skip
def countable_union_bound(proof: Proof) -> None:
    """countably many statements of high probability hold at once"""
    event = binder(unfolded(_EACH)).var
    good = if_then(k >= 1, binder(unfolded(_EACH)).body)
    with aside(proof), proof.fix(k) as exists:
        with aside(proof), proof.fix(event, assuming=[binder(unfolded(_EACH)).body]) as named:
            proof.have(there_is(event, good), by=Using("it", witness(there_is(event, good), event)), routine=True)
        cases = from_witness(named.theorem), kernel.unfold(_EACH), witness(there_is(event, good), event)
        stated = kernel.specialise(kernel.assume(for_all(k, if_then(k >= 1, _EACH))), k)
        proof.have(there_is(event, good), by=Using("hypothesis", stated, *cases), routine=True)
    chosen = for_all(k, good.subs(event, B(k)))
    with aside(proof), proof.fix(B, assuming=[chosen]) as each:
        proof.say("Each statement holds on a measurable event ", B(k), " of that probability.")
        known, failure = kernel.specialise(kernel.assume(chosen), k), probability(P, Lambda(w, ~B(k, w)))
        with proof.fix(k, assuming=[k >= 1]):
            proof.have(measurable(B(k)), by=Using("its choice", known), routine=True)
        with proof.fix(k, assuming=[k >= 1]):
            rest = proof.chain(failure, routine=True)
            rest.eq(ops.integral(P, Lambda(w, 1 - indicator(B(k, w)))), by=Substitute("definition", probability))
            rest.eq(1 - probability(P, B(k))).le(levels(k), by=Using("its choice", known))
            proof.have(finite(failure) & (failure <= levels(k)), routine=True)
        with proof.fix(n, assuming=[n >= 0]):
            chain = proof.chain(probability(P, Lambda(w, some(1, n, ~B(k, w)))), "For every ", n, ",")
            chain.le(ops.summation(1, n, Lambda(k, failure)), by=Apply("union_bound"))
            chain.le(_SPENT, by=Termwise("hypothesis")).le(delta, by="hypothesis")
        proof.say("By monotone convergence the same bound holds for the union of them all.")
        none = Apply(countable_union(), P=P, i=1, x=delta, A=Lambda(k, Lambda(w, ~B(k, w))))
        likely = proof.have(None, by=none, routine=True)
        with proof.in_event(likely), proof.fix(k, assuming=[k >= 1]):
            within = proof.have(for_all(w, if_then(B(k, w), A(k, w))), by=Using("its choice", known), routine=True)
            parts = kernel.specialise(within, w), Apply(happened(likely), k=k)
            proof.have(A(k, w), by=Using("the event", *parts), routine=True)
    choice = as_implication("choice", A=Lambda(k, Lambda(event, good)))
    proof.have(_ALL, by=Using("choice", exists.theorem, choice, from_witness(each.theorem)), routine=True)
