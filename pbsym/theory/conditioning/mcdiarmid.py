"""McDiarmid's inequality, by integrating out one input at a time."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import each, k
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
    routine,
    spelled_out,
    theorem,
)
from pbsym.tactics.conv import binder, lhs, rhs, substitution_law
from pbsym.tactics.index import as_implication
from pbsym.tactics.polynomials import ZERO
from pbsym.terms import INT, REAL, Definition, Fn, Lambda, Term, Var, all_of, between, for_all, if_then, ops
from pbsym.terms.operators import exp, finite, measurable
from pbsym.terms.vocabulary import bounded, probability
from pbsym.theory import sources
from pbsym.theory.concentration.chernoff import sub_gaussian_tail
from pbsym.theory.concentration.hoeffding import hoeffding_lemma
from pbsym.theory.conditioning.martingales import P, f, g, m, mean, other
from pbsym.theory.measure.sequences import (
    agree,
    determined,
    independent_items,
    next_item,
    replaced,
    replaced_elsewhere,
    replaced_item,
)
from pbsym.theory.measure.unions import from_witness
from pbsym.theory.setting import E, S, i, n, z

c, width, size, t, lam, fresh = Var("c", Fn(INT, REAL)), Var("c"), Var("C"), Var("t"), Var("lam"), Var("T", S.type)


def _all_but(count: Term, one: Term = S, another: Term = other) -> Term:
    return each(1, count, if_then(k.ne(i), one[k].eq(another[k])))


bounded_differences = Definition(
    "bounded_differences",
    [n, c, f],
    for_all(i, S, other, if_then(between(1, i, n), _all_but(n), f(S) - f(other) <= c(i))),
    r"<f> \text{ has bounded differences } <c> \text{ in the first } <n> \text{ items}",
)


_CLOSE = for_all(S, other, f(S) - f(other) <= width)


def _small(function: Term) -> Term:
    return for_all(S, abs(function(S)) <= size)


@routine(mean(exp(lam * f(S))) <= exp(lam * mean(f(S))) * exp(lam**2 * width**2 / 8), measurable=measurable(f),
         bounded=_small(f), oscillation=_CLOSE)  # fmt: skip
def hoeffding_oscillation(proof: Proof) -> None:
    """Hoeffding's lemma, for a variable of which any two values are close."""
    least, anywhere = ops.infimum(Lambda(S, ops.TRUE), f), Lambda(S, ops.TRUE)
    with proof.fix(fresh) as bounds:
        with proof.fix(S):
            close = Apply(kernel.assume(_CLOSE), **{"S": fresh, "S'": S})
            proof.have(f(fresh) - width <= f(S), by=Using("hypothesis", close))
        ends = (
            Apply("infimum_lower", A=anywhere, f=f, w=fresh),
            Apply("infimum_greatest", A=anywhere, f=f, a=f(fresh) - width),
        )
        proof.have(finite(least) & between(least, f(fresh), least + width), by=Using("infimum", *ends))
    proof.have(finite(least), by=Using("infimum", Apply(bounds.theorem, T=other)))
    bound = proof.have(None, by=Apply(hoeffding_lemma(), P=P, X=f, t=lam, a=least, b=least + width))
    shift = exp(lam * mean(f(S)))
    chain = proof.chain(mean(exp(lam * f(S)))).eq(shift * lhs(bound))
    chain.le(shift * rhs(bound), by=Using("Hoeffding's lemma", bound, shift > 0, finite(shift)))
    chain.eq(shift * exp(lam**2 * width**2 / 8), by=Rewrite("algebra"))


def _squares(count: Term) -> Term:
    return ops.summation(1, count, Lambda(k, c(k) ** 2))


def _regular(count: Term, function: Term) -> Term:
    return all_of(
        measurable(function), _small(function), determined(count, function), bounded_differences(count, c, function)
    )


def _redrawn(sequence: Term, source: Term = fresh) -> Term:
    return replaced(sequence, m + 1, source[m + 1])


def _compare(proof: Proof, claim: Term, *premises: Theorem) -> Theorem:
    """A claim that two sequences share each item from 1 to m + 1 but for some, by cases on the last one."""
    *conditions, equation = binder(claim).body.args
    while equation.op is ops.implies:
        conditions, equation = [*conditions, equation.args[0]], equation.args[1]
    with aside(proof), proof.fix(k, assuming=conditions) as block:
        cases, last = [], k.eq(m + 1)
        at_last = Substitute("cases", kernel.assume(last), replaced_item())
        for case, rewriting in ((last, at_last), (k <= m, Substitute("cases", replaced_elsewhere(), *premises))):
            with aside(proof), proof.fix(assuming=[case]) as side:
                if (excluded := proof.context.check(~case)) is None:
                    proof.have(equation, by=rewriting, routine=True)
                else:
                    proof.have(equation, by=Using("it cannot be", excluded), routine=True)
            cases.append(side.theorem)
        cases.append(as_implication("integer_gap", i=m, j=k))
        proof.have(equation, by=Using("cases", *cases), routine=True)
    proof.know(block.theorem)
    return block.theorem


_AVERAGED = Lambda(S, E(fresh, P, g(_redrawn(S))))


@routine(for_all(S, finite(_AVERAGED(S))) & _regular(m, _AVERAGED), regular=_regular(m + 1, g))
def _averaged(proof: Proof) -> None:
    same, close = (
        spelled_out(proof.context.prove(claim)) for claim in (determined(m + 1, g), bounded_differences(m + 1, c, g))
    )
    with proof.fix(S) as real:
        proof.have(finite(_AVERAGED(S)))
    with proof.fix(S) as small:
        values = {"P": P, "f": binder(_AVERAGED(S))}
        ends = Apply("mean_at_most", x=size, **values), Apply("mean_at_least", x=-size, **values)
        proof.have(abs(_AVERAGED(S)) <= size, by=Using("bounds", *ends))
    pair = {"S": _redrawn(S), "S'": _redrawn(other)}
    with aside(proof), proof.fix(S, other, assuming=[agree(m, S, other)]) as known:
        with proof.fix(fresh) as each_draw:
            _compare(proof, agree(m + 1, *pair.values()), kernel.assume(agree(m, S, other)))
            proof.have(None, by=Apply(same, **pair))
        proof.have(_AVERAGED(S).eq(_AVERAGED(other)), by=Termwise("history", Apply(each_draw.theorem, T=fresh)))
    with aside(proof), proof.fix(i, S, other, assuming=[between(1, i, m), _all_but(m)]) as near:
        with aside(proof), proof.fix(fresh) as each_draw:
            _compare(proof, _all_but(m + 1, *pair.values()), kernel.assume(_all_but(m)))
            proof.have(None, by=Apply(close, i=i, **pair))
        chain = proof.chain(_AVERAGED(S) - _AVERAGED(other)).eq(
            E(fresh, P, g(pair["S"]) - g(pair["S'"])), by=Apply("integral_sub")
        )
        chain.le(c(i), by=Termwise("hypothesis", Apply(each_draw.theorem, T=fresh)))
    parts = [proof.have(measurable(_AVERAGED)), small.theorem]
    parts += [proof.have(determined(m, _AVERAGED), by=Unfold(known.theorem))]
    parts += [proof.have(bounded_differences(m, c, _AVERAGED), by=Unfold(near.theorem))]
    proof.have(real.theorem.conclusion & _regular(m, _AVERAGED), by=Using("all", real.theorem, *parts))


phi, x = Var("phi", Fn(REAL, REAL)), Var("x")


@routine(
    mean(phi(g(S))).eq(mean(E(fresh, P, phi(g(_redrawn(S)))))), independent=independent_items(P, n), earlier=m < n,
    measurable=measurable(g) & measurable(phi), known=determined(m + 1, g), integrable=finite(mean(phi(g(S)))),
)  # fmt: skip
def redraw_last(proof: Proof) -> None:
    """The last of some independent inputs may be drawn afresh."""
    same = spelled_out(kernel.assume(determined(m + 1, g)))
    with aside(proof), proof.fix(S) as unchanged:
        _compare(proof, agree(m + 1, _redrawn(S, S), S))
        proof.have(None, by=Apply(same, **{"S": _redrawn(S, S), "S'": S}))
    step = Lambda(S, Lambda(z, phi(g(replaced(S, m + 1, z)))))
    with proof.fix(z):
        with aside(proof), proof.fix(S, other, assuming=[agree(m, S, other)]) as known:
            pair = {"S": replaced(S, m + 1, z), "S'": replaced(other, m + 1, z)}
            _compare(proof, agree(m + 1, *pair.values()), kernel.assume(agree(m, S, other)))
            proof.have(step(S, z).eq(step(other, z)), by=Rewrite("history", Apply(same, **pair)))
        proof.have(determined(m, Lambda(S, step(S, z))), by=Unfold(known.theorem))
    now = mean(step(S, S[m + 1]))
    start = proof.have(mean(phi(g(S))).eq(now), by=Substitute("history", unchanged.theorem))
    proof.have(now <= now, by=Using("hypothesis", start))
    proof.last = kernel.transitivity(start, proof.have(None, by=Apply(next_item(), P=P, m=m, n=n, h=step)))


_DEVIATION = f(S) - mean(f(S))
_MCDIARMID = probability(P, Lambda(S, _DEVIATION >= t)) <= exp(-(2 * t**2 / _squares(n)))


@theorem(
    "McDiarmid's inequality", _MCDIARMID, independent_items(P, n), measurable(f), bounded(f), determined(n, f),
    bounded_differences(n, c, f), _squares(n) > 0, t > 0, source=sources.MCDIARMID,
)  # fmt: skip
def mcdiarmid(proof: Proof) -> None:
    """the tail of a function of independent inputs, none of which matters much"""

    def light(count: Term, function: Term) -> Term:
        return mean(exp(lam * function(S))) <= exp(lam * mean(function(S))) * exp(lam**2 * _squares(count) / 8)

    claim = for_all(g, if_then(m <= n, _regular(m, g), light(m, g)))
    proof.say(
        "We show by induction on ", m, " that every such function ", g, " of the first ", m, " items has ", light(m, g),
        ".",
    )  # fmt: skip
    with aside(proof), proof.fix(size, assuming=[_small(f)]) as within, proof.fix(lam):
        with aside(proof), proof.fix(g, assuming=[ZERO <= n, _regular(ZERO, g)]) as base:
            with proof.fix(S) as constant:
                with proof.fix(k, assuming=[between(1, k, 0)]):
                    proof.have(S[k].eq(other[k]), by=Using("there is none", between(1, k, 0)), routine=True)
                proof.have(
                    None,
                    by=Apply(spelled_out(proof.have(determined(0, g), routine=True)), **{"S": S, "S'": other}),
                    routine=True,
                )
            flat = []
            for body in (g(S), exp(lam * g(S))):
                same = Termwise("no input", Apply(constant.theorem, S=S), substitution_law(body, g(S), g(other)))
                flat.append(proof.have(mean(body).eq(body.subs(S, other)), by=same, routine=True))
            proof.have(light(ZERO, g), by=Substitute("it is constant", *flat), routine=True)
        with (
            aside(proof),
            proof.fix(m, assuming=[claim]) as step,
            proof.fix(g, assuming=[m + 1 <= n, _regular(m + 1, g)]),
        ):
            proof.have(None, by=Apply(_averaged(), P=P, g=g, m=m, c=c, C=size), routine=True)
            factor, inner = exp(lam**2 * c(m + 1) ** 2 / 8), E(fresh, P, exp(lam * g(_redrawn(S))))
            with aside(proof), proof.fix(S) as last:
                with proof.fix(fresh, other):
                    pair = {"S": _redrawn(S), "S'": _redrawn(S, other)}
                    _compare(proof, _all_but(m + 1, *pair.values()).subs(i, m + 1))
                    close = spelled_out(proof.have(bounded_differences(m + 1, c, g), routine=True))
                    proof.have(None, by=Apply(close, i=m + 1, **pair), routine=True)
                lemma = Apply(
                    hoeffding_oscillation(), P=P, f=Lambda(fresh, g(_redrawn(S))), lam=lam, c=c(m + 1), C=size
                )
                proof.have(
                    inner <= exp(lam * _AVERAGED(S)) * factor, "Hold the first ", m,
                    " items fixed, and take the next from an independent copy ", fresh, ". Then ", g,
                    " varies by at most ", c(m + 1), ", so by Hoeffding's lemma", hoeffding_lemma(), ",", by=lemma,
                )  # fmt: skip
            values = {"P": P, "g": g, "m": m, "n": n}
            centre = proof.have(None, by=Apply(redraw_last(), phi=Lambda(x, x), **values), routine=True)
            smaller, shift = mean(exp(lam * _AVERAGED(S))), exp(lam * mean(_AVERAGED(S)))
            chain = proof.chain(
                mean(exp(lam * g(S))), "The average over that item is such a function of ", m, " items, so"
            )
            chain.eq(mean(inner), by=Using("independence", Apply(redraw_last(), phi=Lambda(x, exp(lam * x)), **values)))
            chain.le(mean(exp(lam * _AVERAGED(S)) * factor), by=Termwise("as shown above", Apply(last.theorem, S=S)))
            chain.eq(factor * smaller, by=Apply("integral_scale_right", "linearity"))
            earlier = Apply(kernel.assume(claim), g=_AVERAGED)
            chain.le(
                factor * (shift * exp(lam**2 * _squares(m) / 8)),
                by=Using("induction", earlier, factor > 0, finite(factor)),
            )
            longer = Substitute("algebra", kernel.symmetry(centre), _last_square())
            chain.eq(light(m + 1, g).args[1], by=longer)
        induction = proof.have(None, by=Induction(base.theorem, step.theorem, n), routine=True)
        whole = proof.have(None, by=Apply(induction, g=f), routine=True)
        shift = exp(-(lam * mean(f(S))))
        chain = proof.chain(mean(exp(lam * _DEVIATION)), "At ", m.eq(n), " this says that for every ", lam, ",")
        chain.eq(shift * lhs(whole), by=Linearity()).le(
            shift * rhs(whole), by=Using("induction", whole, shift > 0, finite(shift))
        )
        chain.eq(exp(lam**2 * (_squares(n) / 4) / 2))
    moments = binder(within.theorem.conclusion).body.args[1]
    proof.have(
        moments,
        by=Using("it is bounded", from_witness(within.theorem), spelled_out(kernel.assume(bounded(f)))),
        routine=True,
    )
    tail = Apply(sub_gaussian_tail(), P=P, X=Lambda(S, _DEVIATION), v=_squares(n) / 4, x=t)
    proof.have(_MCDIARMID, "Hence", by=Rewrite("sub-Gaussian tail", tail))


@routine(_squares(m + 1).eq(_squares(m) + c(m + 1) ** 2))
def _last_square(proof: Proof) -> None:
    proof.have(
        _squares(m + 1).eq(_squares(m) + c(m + 1) ** 2),
        by=Rewrite("sum", Apply("sum_last", i=1, j=m + 1, f=binder(_squares(m)))),
    )
