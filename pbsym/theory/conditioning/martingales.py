"""Martingales and supermartingales in the history of a sequence, and Ville's maximal inequality."""

from collections.abc import Callable

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import k
from pbsym.proof import (
    Apply,
    Induction,
    Linearity,
    Proof,
    Rewrite,
    Substitute,
    Termwise,
    Unfold,
    Using,
    aside,
    happened,
    routine,
    spelled_out,
    theorem,
)
from pbsym.tactics.conv import binder, substitution_law
from pbsym.tactics.polynomials import ONE, ZERO
from pbsym.terms import INT, NAT, REAL, Definition, Dist, Fn, Lambda, Term, Var, all_of, between, for_all, if_then, ops
from pbsym.terms.operators import finite, measurable
from pbsym.terms.vocabulary import indicator, prefix, probability, with_probability
from pbsym.theory import sources
from pbsym.theory.conditioning.expectation import (
    conditional_at_most,
    conditional_mean,
    conditional_test,
    conditional_unique,
    small_multiple,
)
from pbsym.theory.measure.sequences import agree, at_history, determined, prefix_equal
from pbsym.theory.measure.unions import countable_union, exists_last, from_witness, some
from pbsym.theory.setting import E, S, delta

P, M = Var("P", Dist(S.type)), Var("M", Fn(INT, S.type, REAL))
n, m, other = Var("n", INT), Var("m", NAT), Var("S'", S.type)
f, g, G = (Var(name, Fn(S.type, REAL)) for name in "fgG")


def mean(body: Term) -> Term:
    return E(S, P, body)


def surely(claim: Term) -> Term:
    return ops.almost_everywhere(P, Lambda(S, claim))


def given_history(body: Term, count: Term = n) -> Term:
    return conditional_mean(S, P, body, prefix(S, count))


adapted = Definition(
    "adapted",
    [P, M],
    for_all(n, if_then(n >= 0, all_of(measurable(M(n)), finite(mean(M(n, S))), determined(n, M(n))))),
    r"<M> \text{ is adapted and } <P> \text{-integrable}",
)


def _process(name: str, relation: Callable[[Term, Term], Term]) -> Definition:
    step = for_all(n, if_then(n >= 0, surely(relation(given_history(M(n + 1, S)), M(n, S)))))
    return Definition(name, [P, M], adapted(P, M) & step, rf"<M> \text{{ is a {name} under }} <P>")


martingale, supermartingale = _process("martingale", ops.eq), _process("supermartingale", ops.le)


def spell_out(proof: Proof, stated: Term) -> Theorem:
    """Let the proof know each part of the definition of a (super)martingale. Returns the one on the next step."""
    regular, step = kernel.conjuncts(spelled_out(kernel.assume(stated)))
    for part in (measurable(M(n)), finite(mean(M(n, S))), determined(n, M(n))):
        with proof.fix(n, assuming=[n >= 0]):
            proof.have(part, by=Using("definition", kernel.specialise(spelled_out(regular), n)), routine=True)
    return step


@routine(mean(G(S) * given_history(f(S))).eq(mean(G(S) * f(S))), measurable=measurable(G), known=determined(n, G),
         integrable=finite(mean(f(S))), integrable_product=finite(mean(G(S) * f(S))))  # fmt: skip
def history_weight(proof: Proof) -> None:
    """Against a function of the history, a variable may be replaced by its conditional expectation."""
    forget = Substitute("history", at_history(proof, kernel.assume(determined(n, G)), S))
    proof.have(finite(mean(G(prefix(S, n)) * f(S))), by=forget)
    law = proof.have(None, by=Apply("conditional_integral", P=P, f=f, X=Lambda(S, prefix(S, n)), g=G))
    left, right = law.conclusion.args
    proof.chain(mean(G(S) * given_history(f(S)))).eq(left, by=forget).eq(right, by=law).eq(mean(G(S) * f(S)), by=forget)


WEIGHT = all_of(measurable(G), for_all(S, between(0, G(S), 1)), determined(n, G))
_TESTS = for_all(G, if_then(WEIGHT, mean(G(S) * f(S)) <= mean(G(S) * g(S))))


@routine(surely(given_history(f(S)) <= g(S)), measurable=measurable(f) & measurable(g), known=determined(n, g),
         integrable=finite(mean(f(S))) & finite(mean(g(S))), tests=_TESTS)  # fmt: skip
def history_at_most(proof: Proof) -> None:
    """A function of the history bounds a conditional expectation, if it does so against every such weight."""
    same, history = at_history(proof, kernel.assume(determined(n, g)), S), prefix(S, n)
    forget, h = Substitute("history", same), Var("h", G.type)
    proof.have(finite(mean(g(history))), by=forget)
    with proof.fix(h, assuming=[measurable(h), for_all(S, between(0, h(S), 1))]):
        with proof.fix(S, other, assuming=[agree(n, S, other)]) as known:
            equal = Apply(prefix_equal(), **{"S": S, "S'": other, "j": n})
            proof.have(h(history).eq(h(prefix(other, n))), by=Rewrite("history", equal))
        proof.have(determined(n, Lambda(S, h(history))), by=Unfold(known.theorem))
        test = proof.have(None, by=Apply(kernel.assume(_TESTS), G=Lambda(S, h(history))))
        proof.chain(mean(h(history) * f(S))).le(test.conclusion.args[1], by=test).eq(
            mean(h(history) * g(history)), by=forget
        )
    proof.have(None, by=Apply(conditional_at_most(), P=P, X=f, Y=Lambda(S, history), g=g))
    proof.know(same)
    proof.have(surely(given_history(f(S)) <= g(S)))


_LEVEL, _NONNEGATIVE = ONE / delta, for_all(n, S, if_then(n >= 0, M(n, S) >= 0))


@theorem(
    "Ville's inequality", with_probability(P, 1 - delta, Lambda(S, for_all(n, if_then(n >= 0, M(n, S) < _LEVEL)))),
    supermartingale(P, M), _NONNEGATIVE, mean(M(0, S)) <= 1, delta > 0, source=sources.VILLE,
)  # fmt: skip
def ville(proof: Proof) -> None:
    """a nonnegative supermartingale stays below 1/δ for all time"""
    falls = spell_out(proof, supermartingale(P, M))
    reached = some(0, n, M(k, S) >= _LEVEL)
    flag = proof.let(
        "H_{<n>}(<S>)", [n, S], indicator(reached), "Record whether the level has been reached by time ", n, ":"
    )

    def meaning(time: Term) -> tuple[Theorem, ...]:
        return kernel.unfold(flag(time, S)), kernel.unfold(indicator(reached.subs(n, time)))

    def stopped(time: Term, value: Term) -> Term:
        return mean(flag(time, S) * _LEVEL + (1 - flag(time, S)) * M(value, S))

    def integrable(time: Term, value: Term) -> None:
        product = Apply(small_multiple(), P=P, X=M(value), Z=Lambda(S, 1 - flag(time, S)))
        proof.have(None, by=product, routine=True)
        proof.have(finite(stopped(time, value)), routine=True)

    with aside(proof), proof.fix(m, assuming=[stopped(m, m) <= 1]) as step:
        waiting = Lambda(S, 1 - flag(m, S))
        with aside(proof), proof.fix(k, S, other, assuming=[between(0, k, m), agree(m, S, other)]) as past:
            earlier = spelled_out(proof.have(determined(k, M(k)), routine=True))
            proof.have(M(k, S).eq(M(k, other)), by=Apply(earlier), routine=True)
        with aside(proof), proof.fix(S, other, assuming=[agree(m, S, other)]) as known:
            union = reached.subs(n, m)
            with proof.fix(k) as each:
                item = kernel.specialise(kernel.specialise(kernel.specialise(past.theorem, k), S), other)
                proof.have(
                    binder(union).body.eq(binder(union.subs(S, other)).body), by=Using("history", item), routine=True
                )
            same = kernel.replace_under(union, 0, each.theorem)
            proof.have(waiting(S).eq(waiting(other)), by=Substitute("history", flag(m, S), same), routine=True)
        proof.have(determined(m, waiting), by=Unfold(known.theorem), routine=True)
        for times in ((m, m), (m, m + 1), (m + 1, m + 1)):
            integrable(*times)
        proof.have(None, by=Apply(falls, n=m), routine=True)
        tower = proof.have(None, by=Apply(history_weight(), P=P, G=waiting, f=M(m + 1), n=m), routine=True)
        proof.have(finite(tower.conclusion.args[0]), by=Using("conditioning", tower), routine=True)
        spent, latest = mean(flag(m, S) * _LEVEL), Apply(exists_last(), i=0, j=m, A=Lambda(k, M(k, S) >= _LEVEL))
        chain = proof.chain(
            stopped(m + 1, m + 1), "Stop the process there. Since ", flag(m, S), " is known at time ", m, ","
        )
        chain.le(
            stopped(m, m + 1), by=Termwise(("it stops at ", _LEVEL, " or above"), latest, *meaning(m), *meaning(m + 1))
        )
        chain.eq(spent + mean(waiting(S) * M(m + 1, S)), by=Apply("integral_add", "linearity"))
        chain.eq(spent + tower.conclusion.args[0], by=Using("tower law", tower))
        chain.le(
            spent + mean(waiting(S) * M(m, S)),
            by=Apply(
                "integral_monotone",
                "a supermartingale",
                g=Lambda(S, waiting(S) * M(m, S)),
                f=tower.conclusion.args[0].args[1],
                mu=P,
            ),
        )
        chain.eq(stopped(m, m), by=Apply("integral_add", "linearity"))
        proof.have(stopped(m + 1, m + 1) <= 1, by=Using("induction", chain.theorem), routine=True)
    with aside(proof):
        integrable(ZERO, ZERO)
        with proof.fix(S) as first:
            with proof.fix(k, assuming=[between(0, k, 0) & (M(k, S) >= _LEVEL)]) as only:
                proof.have(
                    M(0, S) >= _LEVEL, by=Using("it is the start", substitution_law(M(k, S), k, 0)), routine=True
                )
            proof.last = from_witness(only.theorem)
        start = Termwise("the same", kernel.specialise(first.theorem, S), *meaning(ZERO))
        base = proof.chain(stopped(ZERO, ZERO), routine=True).le(mean(M(0, S)), by=start).le(1).theorem
    with proof.fix(n, assuming=[n >= 0]):
        integrable(n, n)
        chance = probability(P, Lambda(S, reached))
        induction = proof.have(None, by=Induction(base, step.theorem, n), routine=True)
        chain = proof.chain(chance / delta, "So this mean never exceeds ", mean(M(0, S)), ", and for every ", n, ",")
        chain.eq(mean(flag(n, S) * _LEVEL), by=Linearity("definition"))
        chain.le(stopped(n, n), by=Termwise((M, " is nonnegative"), *meaning(n), M(n, S) >= 0))
        chain.le(1, by=Using("induction", induction))
        proof.have(chance <= delta, by=Using("algebra", chain.theorem), routine=True)
    never = Apply(countable_union(), P=P, i=0, x=delta, A=Lambda(k, Lambda(S, M(k, S) >= _LEVEL)))
    below = Lambda(S, for_all(k, if_then(k >= 0, ~(M(k, S) >= _LEVEL))))
    likely = proof.have(with_probability(P, 1 - delta, below), by=never, routine=True)
    proof.say(
        "These events increase with ",
        n,
        ". By monotone convergence, their union too has probability at most ",
        delta,
        ".",
    )
    with proof.in_event(likely), proof.fix(n, assuming=[n >= 0]):
        proof.have(M(n, S) < _LEVEL, by=Using("the event", Apply(happened(likely), k=n)), routine=True)


_DIFFERENCE = M(m + 1, S) - M(m, S)


@routine(surely(given_history(_DIFFERENCE, m).eq(0)), martingale=martingale(P, M))
def martingale_difference(proof: Proof) -> None:
    """Given the history, the next difference of a martingale has mean zero."""
    level = spell_out(proof, martingale(P, M))
    proof.have(None, by=Apply(level, n=m))
    history, h = Lambda(S, prefix(S, m)), Var("h", G.type)
    with proof.fix(h, assuming=[measurable(h) & for_all(S, between(-1, h(S), 1))]):
        weight = h(history(S))
        test = proof.have(None, by=Apply(conditional_test(), P=P, X=M(m + 1), Y=history, h=h))
        proof.have(None, by=Apply(small_multiple(), P=P, X=M(m), Z=Lambda(S, weight)))
        same = proof.have(
            mean(weight * given_history(M(m + 1, S), m)).eq(mean(weight * M(m, S))), by=Termwise("martingale")
        )
        chain = proof.chain(mean(weight * _DIFFERENCE)).eq(
            mean(weight * M(m + 1, S) - weight * M(m, S)), by=Termwise("algebra")
        )
        chain.eq(by=Apply("integral_sub")).eq(0, by=Using("martingale", test, same)).eq(mean(weight * 0))
    proof.have(None, by=Apply(conditional_unique(), P=P, X=Lambda(S, _DIFFERENCE), Y=history, g=Lambda(S, 0)))
