"""The linear bound at every sample size at once, by Ville's inequality in place of Markov's."""

from pbsym import kernel
from pbsym.kernel.axioms.symbols import k
from pbsym.proof import (
    Apply,
    Linearity,
    Proof,
    Rewrite,
    Substitute,
    Termwise,
    Tonelli,
    Unfold,
    Using,
    aside,
    happened,
    routine,
    theorem,
)
from pbsym.tactics.conv import binder, lhs, rhs
from pbsym.tactics.index import as_implication
from pbsym.terms import Dist, Lambda, Term, Var, all_of, between, for_all, if_then, ops
from pbsym.terms.operators import exp, finite, log, measurable
from pbsym.terms.vocabulary import KL, image, jointly_measurable, with_probability
from pbsym.theory.concentration.hoeffding import Hoeffding
from pbsym.theory.conditioning.martingales import WEIGHT, G, adapted, history_at_most, supermartingale, ville
from pbsym.theory.conditioning.martingales import n as time
from pbsym.theory.information.change_of_measure import change_of_measure
from pbsym.theory.measure.sequences import determined, independent_items, next_item, show_determined
from pbsym.theory.setting import (
    D,
    E,
    P,
    Q,
    R,
    S,
    Z,
    admissible,
    delta,
    delta_range,
    for_all_posteriors,
    i,
    introduce_risks,
    lam,
    loss,
    n,
    r,
    risk,
    unit_loss,
    w,
    z,
)

stream, other = Var("mu", Dist(S.type)), Var("S'", S.type)
_INDEPENDENT = for_all(n, independent_items(stream, n))
_IDENTICAL = for_all(k, if_then(k >= 1, image(stream, Lambda(S, S[k])).eq(D)))
_BOUND = R <= r + (KL(Q, P) + log(1 / delta)) / (lam * n) + lam / 8


def _excess(example: Term) -> Term:
    return lam * (risk(w) - loss(w, example)) - lam**2 / 8


def _gain(count: Term) -> Term:
    return ops.summation(1, count, Lambda(i, _excess(S[i])))


def _wealth(count: Term) -> Term:
    return E(w, P, exp(_gain(count)))


_LOSS = {"loss": jointly_measurable(loss) & unit_loss, "rate": lam > 0}


@routine(abs(_gain(time)) <= time * (lam + lam**2), **_LOSS, time=time >= 0)
def _gain_bounded(proof: Proof) -> None:
    proof.have(between(0, risk(w), 1))
    size, values = lam + lam**2, {"i": 1, "j": time, "f": binder(_gain(time))}
    ends = Apply("sum_at_most", x=size, **values), Apply("sum_at_least", x=-size, **values)
    proof.have(abs(_gain(time)) <= time * size, by=Using("bounds", *ends))


@routine(between(0, _wealth(time), exp(time * (lam + lam**2))), **_LOSS, time=time >= 0)
def _wealth_bounded(proof: Proof) -> None:
    with proof.fix(w):
        proof.have(None, by=Apply(_gain_bounded()))
    top = exp(time * (lam + lam**2))
    order = proof.have(_wealth(time) <= top, by=Termwise("bounds"))
    proof.have(between(0, _wealth(time), top), by=Using("bounds", order, _wealth(time) >= 0))


_STEP = Lambda(S, Lambda(z, G(S) * E(w, P, exp(_gain(time)) * exp(_excess(z)))))


@theorem("Time-uniform PAC-Bayes bound",
         with_probability(stream, 1 - delta, Lambda(S, for_all(n, if_then(n >= 1, for_all_posteriors(_BOUND))))),
         _INDEPENDENT, _IDENTICAL, jointly_measurable(loss), unit_loss, delta_range, lam > 0)  # fmt: skip
def time_uniform(proof: Proof) -> None:
    """the linear bound, for all sample sizes at once"""
    introduce_risks(proof)
    M = proof.let("M_{<n>}(<S>)", [time, S], _wealth(time), "Let")
    process, definition = Lambda(time, Lambda(S, M(time, S))), M(time, S)
    with proof.fix(time, S, assuming=[time >= 0]):
        bounds = Apply(_wealth_bounded(), n=time), kernel.unfold(M(time, S))
        proof.have(between(0, M(time, S), exp(time * (lam + lam**2))), by=Using("it is bounded", *bounds), routine=True)
    with proof.fix(time, S):
        with aside(proof), proof.fix(assuming=[time < 0]) as early:
            empty = Substitute("no term", definition, "sum_empty")
            proof.have(finite(M(time, S)), by=empty, routine=True)
        proof.have(
            finite(M(time, S)), by=Using("cases", early.theorem, if_then(time >= 0, finite(M(time, S)))), routine=True
        )
    with proof.fix(time, assuming=[time >= 0]):
        dominated = Apply("dominated", g=Lambda(S, exp(time * (lam + lam**2))))
        proof.have(finite(E(S, stream, M(time, S))), by=dominated, routine=True)
    with aside(proof), proof.fix(time, assuming=[time >= 0]) as regular:
        known = show_determined(proof, time, process(time), definition)
        proof.have(all_of(measurable(process(time)), finite(E(S, stream, M(time, S))), known.conclusion), routine=True)
    with aside(proof), proof.fix(time, assuming=[time >= 0]) as falling:
        latest = exp(_excess(other[time + 1]))
        with aside(proof), proof.fix(w) as one_draw:
            law = proof.have(None, by=Apply(kernel.assume(_IDENTICAL), k=time + 1), routine=True)
            drawn = Apply("image_integral", P=stream, X=Lambda(S, S[time + 1]), g=Lambda(z, exp(_excess(z))))
            chain = proof.chain(
                E(other, stream, latest), "A new example multiplies each term by a factor whose mean is"
            )
            chain.eq(
                E(Z, D, exp(_excess(Z))),
                by=Using(("it has the law ", D), drawn, E(Z, D, exp(_excess(Z))).eq(E(Z, lhs(law), exp(_excess(Z))))),
            )
            chain.eq(E(Z, D, exp(lam * (risk(w) - loss(w, Z)))) / exp(lam**2 / 8), by=Linearity())
            chain.le(1, by=Hoeffding())
        with aside(proof), proof.fix(S) as averaged:
            with proof.fix(w):
                proof.have(None, by=Apply(_gain_bounded(), n=time), routine=True)
            chain = proof.chain(
                E(other, stream, E(w, P, exp(_gain(time)) * latest)),
                "So with the first ",
                time,
                " examples held fixed,",
            )
            chain.eq(E(w, P, E(other, stream, exp(_gain(time)) * latest)), by=Tonelli())
            chain.eq(
                E(w, P, exp(_gain(time)) * E(other, stream, latest)),
                by=Termwise(
                    "linearity", Apply("integral_scale", mu=stream, x=exp(_gain(time)), f=Lambda(other, latest))
                ),
            )
            chain.le(
                _wealth(time),
                by=Termwise(
                    "as shown above", Apply(one_draw.theorem, w=w), exp(_gain(time)) > 0, finite(exp(_gain(time)))
                ),
            )
            chain.eq(M(time, S), by="definition")
        with proof.fix(G, assuming=[WEIGHT]):
            with proof.fix(z):
                show_determined(proof, time, Lambda(S, _STEP(S, z)), proof.have(determined(time, G), routine=True))
            with aside(proof), proof.fix(w, S) as split:
                last = Apply("sum_last", i=1, j=time + 1, f=binder(_gain(time)))
                longer = proof.have(
                    _gain(time + 1).eq(_gain(time) + _excess(S[time + 1])), by=Rewrite("sum", last), routine=True
                )
                product = exp(_gain(time)) * exp(_excess(S[time + 1]))
                proof.have(exp(_gain(time + 1)).eq(product), by=Substitute("algebra", longer, "exp_add"), routine=True)
            start, now = E(S, stream, G(S) * M(time + 1, S)), E(S, stream, _STEP(S, S[time + 1]))
            same = proof.have(start.eq(now), by=Substitute("definition", definition, split.theorem), routine=True)
            proof.have(
                now <= now,
                by=Using("sign", same, Apply("integral_nonnegative", mu=stream, f=binder(start))),
                routine=True,
            )
            proof.have(None, by=Apply(kernel.assume(_INDEPENDENT), n=time + 1), routine=True)
            afresh = proof.have(None, by=Apply(next_item(), P=stream, m=time, n=time + 1, h=_STEP), routine=True)
            inner = binder(binder(rhs(afresh))(S))
            sign = Apply("integral_nonnegative", mu=stream, f=Lambda(other, inner(other).args[1]))
            proof.have(rhs(afresh) <= rhs(afresh), by=Using("sign", afresh), routine=True)
            chain = (
                proof.chain(start, routine=True).eq(now, by=same).eq(E(S, stream, binder(rhs(afresh))(S)), by=afresh)
            )
            chain.le(
                E(S, stream, G(S) * M(time, S)),
                by=Termwise(
                    "as shown above",
                    Apply(averaged.theorem, S=S),
                    sign,
                    between(0, G(S), 1),
                    finite(M(time, S)),
                    as_implication("integral_scale", mu=stream, x=G(S), f=Lambda(other, inner(other).args[1])),
                ),
            )
        show_determined(proof, time, process(time), definition)
        proof.have(None, "The new example is independent of the history, and therefore",
                   by=Apply(history_at_most(), P=stream, f=process(time + 1), g=process(time), n=time))  # fmt: skip
    parts = kernel.conjoin(
        proof.have(adapted(stream, process), by=Unfold(regular.theorem), routine=True), falling.theorem
    )
    proof.have(supermartingale(stream, process), by=Unfold(parts), routine=True)
    proof.have(E(S, stream, M(0, S)) <= 1, by=Substitute("no term", definition, "sum_empty"), routine=True)
    likely = proof.have(
        None, "So ", M(time, S), " is a nonnegative supermartingale that starts at 1. By Ville's inequality,",
        by=Apply(ville(), P=stream, M=process),
    )  # fmt: skip
    with proof.in_event(likely), proof.fix(n, assuming=[n >= 1]), proof.fix(Q, assuming=admissible):
        with proof.fix(w):
            proof.have(None, by=Apply(_gain_bounded(), n=n), routine=True)
        event = proof.have(None, by=Apply(happened(likely), n=n), routine=True)
        chain = proof.chain(lam * n * (R - r) - n * lam**2 / 8, "On this event, for every ", n, " and every posterior,")
        chain.eq(E(w, Q, _gain(n)), by=Linearity())
        chain.le(KL(Q, P) + log(_wealth(n)), by=Apply(change_of_measure(), "change of measure"))
        logs = as_implication("log_order", a=_wealth(n), b=1 / delta), _wealth(n) > 0, kernel.unfold(M(n, S))
        chain.le(KL(Q, P) + log(1 / delta), by=Using("the event", event, *logs))
        proof.have(
            _BOUND, "Dividing by ", lam * n > 0, " gives", by=Using("algebra", chain.theorem, finite(R), finite(r))
        )
