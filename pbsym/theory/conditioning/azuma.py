"""The inequalities of Azuma and McDiarmid, each by Hoeffding's lemma at one step after another."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import each, k
from pbsym.proof import (
    Apply,
    Induction,
    Proof,
    Rewrite,
    Substitute,
    Termwise,
    Using,
    aside,
    routine,
    theorem,
)
from pbsym.tactics.conv import binder, lhs, rhs, substitution_law
from pbsym.tactics.polynomials import ZERO
from pbsym.terms import INT, REAL, Fn, Lambda, Term, Var, between, for_all, if_then, ops
from pbsym.terms.operators import exp, finite, measurable
from pbsym.terms.vocabulary import probability
from pbsym.theory import sources
from pbsym.theory.concentration.chernoff import sub_gaussian_tail
from pbsym.theory.concentration.hoeffding import hoeffding_lemma
from pbsym.theory.conditioning.martingales import (
    G,
    M,
    P,
    f,
    history_weight,
    m,
    martingale,
    martingale_difference,
    mean,
    spell_out,
    surely,
)
from pbsym.theory.measure.sequences import determined, show_determined
from pbsym.theory.setting import E, S, n

a, b, t, lam, low, high = Var("a", Fn(INT, REAL)), Var("b", Fn(INT, REAL)), Var("t"), Var("lam"), Var("a"), Var("b")
_FACTOR = exp(lam**2 * (high - low) ** 2 / 8)


@routine(mean(G(S) * exp(lam * f(S))) <= mean(G(S)) * _FACTOR, measurable=measurable(G) & measurable(f),
         positive=for_all(S, G(S) > 0), integrable=finite(mean(G(S))), centred=mean(G(S) * f(S)).eq(0),
         range=surely(between(low, f(S), high)))  # fmt: skip
def weighted_hoeffding(proof: Proof) -> None:
    """Hoeffding's lemma, under the distribution that a positive weight makes."""
    total = proof.have(mean(G(S)) > 0, by=Apply("mean_positive")).conclusion.args[0]
    weight = Lambda(S, G(S) / total)
    tilted = ops.with_density(P, weight)

    def tilted_mean(body: Term) -> Theorem:
        chain = proof.chain(E(S, tilted, body)).eq(by=Apply("weighted_integral"))
        return (
            chain.eq(mean(G(S) * body / total), by=Termwise("sign"))
            .eq(mean(G(S) * body) / total, by=Apply("integral_div"))
            .theorem
        )

    with aside(proof):
        is_law = proof.have(ops.is_probability(tilted))
        centre = proof.have(E(S, tilted, f(S)).eq(0), by=Using("centred", tilted_mean(f(S))))
        moment = tilted_mean(exp(lam * f(S)))
    proof.know(is_law)
    bound = Apply(hoeffding_lemma(), P=tilted, X=f, t=lam, a=low, b=high)
    centred = proof.have(None, by=bound)
    same = proof.have(lhs(centred).eq(lhs(moment)), by=Substitute("centred", centre))
    proof.have(
        mean(G(S) * exp(lam * f(S))) <= total * _FACTOR, by=Using("algebra", centred, same, moment, finite(_FACTOR))
    )


def _widths(count: Term) -> Term:
    return ops.summation(1, count, Lambda(k, (b(k) - a(k)) ** 2))


_RANGES = each(1, n, surely(between(a(k), M(k, S) - M(k - 1, S), b(k))))
_AZUMA = probability(P, Lambda(S, M(n, S) - M(0, S) >= t)) <= exp(-(2 * t**2 / _widths(n)))


@theorem("Azuma's inequality", _AZUMA, martingale(P, M), _RANGES, _widths(n) > 0, t > 0, source=sources.AZUMA)
def azuma(proof: Proof) -> None:
    """the tail of a martingale whose differences are bounded"""
    spell_out(proof, martingale(P, M))
    growth = proof.let("G_{<m>}(<S>)", [m, S], exp(lam * (M(m, S) - M(0, S))), "For any real ", lam, " let")
    claim = if_then(m <= n, mean(growth(m, S)) <= exp(lam**2 * _widths(m) / 8))
    with proof.fix(lam):
        with aside(proof), proof.fix(m, assuming=[claim]) as step, proof.fix(assuming=[m + 1 <= n]):
            known, change, ends = growth(m, S), M(m + 1, S) - M(m, S), {"a": a(m + 1), "b": b(m + 1)}
            proof.have(None, by=Apply(kernel.assume(_RANGES), k=m + 1), routine=True)
            proof.have(surely(M(m + 1 - 1, S).eq(M(m, S))), routine=True)
            proof.have(surely(between(ends["a"], change, ends["b"])), routine=True)
            earlier = proof.have(claim.args[1], by=Using("induction", kernel.assume(claim)), routine=True)
            proof.have(finite(mean(known)), by=Using("induction", mean(known) >= 0), routine=True)
            parts = [proof.have(determined(time, M(time)), routine=True) for time in (m, ZERO)]
            show_determined(proof, m, Lambda(S, known), known, *parts)
            proof.have(
                mean(known * change).eq(0),
                "It is known at time ", m, ", so by the tower law",
                by=Apply(_orthogonal(), P=P, M=M, m=m, G=Lambda(S, known), **ends),
            )  # fmt: skip
            factor = exp(lam**2 * (ends["b"] - ends["a"]) ** 2 / 8)
            lemma = Apply(weighted_hoeffding(), P=P, G=Lambda(S, known), f=Lambda(S, change), lam=lam, **ends)
            chain = proof.chain(
                mean(growth(m + 1, S)),
                "The next difference thus has mean zero under the distribution whose density is "
                "proportional to ", known, ", and Hoeffding's lemma", hoeffding_lemma(),
                " applies there. By induction on ", m, ",",
            )  # fmt: skip
            chain.eq(mean(known * exp(lam * change)), by=Termwise("exponential of a sum"))
            chain.le(mean(known) * factor, by=Using("Hoeffding's lemma", lemma))
            chain.le(exp(lam**2 * _widths(m) / 8) * factor, by=Using("induction", earlier, factor > 0, finite(factor)))
            last = Apply("sum_last", i=1, j=m + 1, f=binder(_widths(m))), _widths(m + 1 - 1).eq(_widths(m))
            longer = Apply("exp_add", x=lam**2 * _widths(m) / 8, y=factor.args[0])
            same = substitution_law(
                exp(lam**2 * _widths(m + 1) / 8), lam**2 * _widths(m + 1) / 8, lam**2 * _widths(m) / 8 + factor.args[0]
            )
            chain.eq(exp(lam**2 * _widths(m + 1) / 8), by=Using("algebra", *last, longer, same))
        base = proof.have(claim.subs(m, 0), routine=True)
        moment = mean(exp(lam * (M(n, S) - M(0, S)))) <= exp(lam**2 * (_widths(n) / 4) / 2)
        induction = proof.have(None, by=Induction(base, step.theorem, n), routine=True)
        proof.have(
            moment,
            by=Rewrite("induction", proof.have(claim.args[1].subs(m, n), by=Using("it", induction), routine=True)),
            routine=True,
        )
    tail = Apply(sub_gaussian_tail(), P=P, X=Lambda(S, M(n, S) - M(0, S)), v=_widths(n) / 4, x=t)
    proof.have(_AZUMA, "This holds for every ", lam, ", so", by=Rewrite("sub-Gaussian tail", tail))


_CHANGE = M(m + 1, S) - M(m, S)


@routine(mean(G(S) * _CHANGE).eq(0), martingale=martingale(P, M), known=measurable(G) & determined(m, G),
         integrable=finite(mean(G(S))), range=surely(between(low, _CHANGE, high)))  # fmt: skip
def _orthogonal(proof: Proof) -> None:
    level = spell_out(proof, martingale(P, M))
    proof.have(None, by=Apply(level, n=m))
    proof.have(None, by=Apply("integrable_absolute", mu=P, f=G))
    proof.have(finite(mean(G(S) * _CHANGE)), by=Apply("dominated", g=Lambda(S, (abs(low) + abs(high)) * abs(G(S)))))
    proof.have(finite(mean(_CHANGE)))
    tower = proof.have(None, by=Apply(history_weight(), P=P, G=G, f=Lambda(S, _CHANGE), n=m))
    proof.have(None, by=Apply(martingale_difference(), P=P, M=M, m=m))
    proof.chain(rhs(tower)).eq(lhs(tower), by=tower).eq(mean(ZERO), by=Termwise("martingale")).eq(0)
