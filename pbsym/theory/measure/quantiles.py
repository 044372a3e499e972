"""A distribution function, at its own variable, is at most s with probability at most s."""

from pbsym import kernel
from pbsym.kernel.axioms.symbols import P, T, k, s, w, x, y
from pbsym.proof import Apply, Monotonicity, Proof, Using, aside, happened, routine
from pbsym.tactics.conv import substitution_law
from pbsym.tactics.index import as_implication
from pbsym.terms import REAL, Fn, Lambda, Term, Var, between, if_then, ops
from pbsym.terms.operators import INFINITY, finite, ite, measurable
from pbsym.terms.vocabulary import probability, with_probability
from pbsym.theory.measure.unions import countable_union, from_witness, n, probability_monotone, some

f, v = Var("f", Fn(T, REAL)), Var("v", T)


def _below(level: Term) -> Term:
    return probability(P, Lambda(v, f(v) <= level))


@routine(with_probability(P, 1 - s, Lambda(w, _below(f(w)) > s)), measurable=measurable(f), level=s >= 0)
def p_value(proof: Proof) -> None:
    """A variable falls in its own lower tail of mass s with probability at most s."""
    light, itself = Lambda(x, _below(x) <= s), Lambda(x, x)
    top = ops.supremum(light, itself)
    # Levels with light tails that rise to the quantile, or stay at it if its own tail is light.
    level = Lambda(k, ite(finite(top), ite(_below(top) <= s, top, top - 1 / k), k))
    with aside(proof), proof.fix(x, assuming=[x < top]) as lower:
        with aside(proof), proof.fix(assuming=[_below(x) > s]) as heavy:
            with proof.fix(y, assuming=[light(y)]):
                with aside(proof), proof.fix(assuming=[x <= y]) as rising:
                    proof.have(_below(x) <= _below(y), by=Monotonicity())
                proof.have(y <= x, by=Using("order", rising.theorem))
            proof.have(None, by=Apply("supremum_least", A=light, f=itself, a=x))
        proof.have(light(x), by=Using("cases", heavy.theorem, finite(_below(x))))
    event = Lambda(k, Lambda(w, (top > -INFINITY) & (f(w) <= level(k))))
    with proof.fix(n, assuming=[n >= 0]):
        union = probability(P, Lambda(w, some(1, n, event(k, w))))
        with aside(proof), proof.fix(w) as within:
            with aside(proof), proof.fix(k, assuming=[between(1, k, n) & event(k, w)]) as later:
                proof.have((n >= 1) & event(n, w), by=Using("the levels rise"))
            proof.last = from_witness(later.theorem)
        cases, real = [], (n >= 1) & (top > -INFINITY)
        for case, larger in ((real, _below(level(n))), (~real, probability(P, Lambda(v, ops.FALSE)))):
            with aside(proof), proof.fix(assuming=[case]) as block:
                with proof.fix(w):
                    inside = if_then(union.args[1](w), larger.args[1](w))
                    proof.have(inside, by=Using("cases", kernel.specialise(within.theorem, w)))
                order = proof.have(union <= larger, by=Apply(probability_monotone()))
                tail = as_implication(Apply(lower.theorem).rule, x=level(n)), substitution_law(larger, level(n), top)
                proof.have(union <= s, by=Using("cases", order, *(tail if case is real else [larger.eq(0)])))
            cases.append(block.theorem)
        proof.have(union <= s, by=Using("cases", *cases))
    likely = proof.have(None, by=Apply(countable_union(), P=P, i=1, x=s, A=event))
    with proof.in_event(likely):
        reach = ite(finite(top), ite(f(w) < top, 1 / (top - f(w)), 1), abs(f(w)) + 1)
        with aside(proof), proof.fix(x, assuming=[x.eq(reach)]) as named:
            index, ceiling = ops.ceiling(x), as_implication("floor_bounds", x=x)
            missed = kernel.specialise(happened(likely), index), as_implication("floor_bounds", x=-x), ceiling
            upper = (
                as_implication("supremum_upper", A=light, f=itself, w=f(w)),
                substitution_law(_below(top), top, f(w)),
            )
            defined = upper[0].conclusion.args[1].args[0]
            proof.have(_below(f(w)) > s, by=Using("cases", *missed, *upper, defined, finite(_below(f(w)))))
        proof.have(_below(f(w)) > s, by=Apply(named.theorem, x=reach))
