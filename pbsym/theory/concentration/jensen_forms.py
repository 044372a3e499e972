"""Forms of Jensen's inequality that the search does not reach by itself: with weights, and at two points."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.proof import Apply, Linearity, Proof, Termwise, Using, routine
from pbsym.tactics import Context
from pbsym.tactics.conv import binder
from pbsym.tactics.strategies.estimates import at_subterm
from pbsym.tactics.strategy import Strategy, register_strategy
from pbsym.tactics.subterms import converse
from pbsym.terms import EXT, INT, NAT, PROP, REAL, Fn, Lambda, Measure, Space, Term, Var, between, for_all, if_then, ops
from pbsym.terms.operators import finite, log
from pbsym.terms.vocabulary import convex

i, n, s, x, y = Var("i", INT), Var("n", NAT), Var("s"), Var("x"), Var("y")
q, r = Var("q", Fn(INT, REAL)), Var("r", Fn(INT, REAL))
w, _TOTALS = Var("w", Space("T")), (ops.summation, ops.integral)
mu, f, g = Var("mu", Measure(w.type)), Var("f", Fn(w.type, EXT)), Var("g", Fn(w.type, REAL))
phi, inside = Var("phi", Fn(REAL, REAL)), Var("I", Fn(REAL, PROP))


def _total(body: Term) -> Term:
    return ops.summation(1, n, Lambda(i, body))


def _each(claim: Term) -> Term:
    return for_all(i, if_then(between(1, i, n), claim))


_MEAN, _CHORD = _total(q(i) * r(i)), phi(s * x + (1 - s) * y) <= s * phi(x) + (1 - s) * phi(y)


@routine(_total(q(i) * log(r(i))) <= log(_MEAN), weights=_each(q(i) > 0), values=_each(r(i) > 0),
         terms=n >= 1, normalised=_total(q(i)).eq(1))  # fmt: skip
def jensen_for_weights(proof: Proof) -> None:
    """A weighted mean of logarithms is at most the logarithm of the mean."""
    proof.have(_total(q(i) * log(r(i))) <= log(_MEAN))


_WEIGHTED, _OF_LOGARITHMS = (ops.integral(mu, Lambda(w, g(w) * value)) for value in (f(w), log(f(w))))


@routine(_OF_LOGARITHMS <= log(_WEIGHTED), weights=for_all(w, g(w) > 0), values=for_all(w, (f(w) > 0) & finite(f(w))),
         normalised=ops.integral(mu, g).eq(1), integrable=finite(_WEIGHTED) & finite(_OF_LOGARITHMS),
         positive=_WEIGHTED > 0, measurable=ops.measurable(f) & ops.measurable(g))  # fmt: skip
def jensen_for_a_density(proof: Proof) -> None:
    """The same under a density."""
    with proof.fix(y, assuming=[y > 0, _WEIGHTED.eq(y)]) as at_the_mean:
        tangent = (log(y) - 1) * g(w) + 1 / y * (g(w) * f(w))
        with proof.fix(w):
            below = Apply("log_tangent", x=f(w) / y), Apply("log_div", x=f(w), y=y), g(w) > 0, f(w) > 0, finite(f(w))
            proof.have(g(w) * log(f(w)) <= tangent, by=Using("a tangent", *below, finite(log(f(w))), finite(log(y))))
        chain = proof.chain(_OF_LOGARITHMS).le(ops.integral(mu, Lambda(w, tangent)), by=Termwise("as shown"))
        chain.eq(log(y), by=Linearity())
    proof.have(None, by=Apply(at_the_mean.theorem, y=_WEIGHTED))


def _by_weights(context: Context, term: Term) -> Theorem | None:
    """⊢ log Σ q·r ≥ Σ q·log r, before normal forms take the logarithms apart."""
    if term.op is not log or (total := term.args[0]).op not in _TOTALS or binder(total).body.op is not ops.mul:
        return None
    weight, value = (Lambda(binder(total).var, factor) for factor in binder(total).body.args)
    if not context.check(total.func(*total.args[:-1], weight).eq(1)):
        return None
    if total.op is ops.integral:
        return converse(context.apply(jensen_for_a_density(), mu=total.args[0], g=weight, f=value))
    return converse(context.apply(jensen_for_weights(), n=total.args[1], q=weight, r=value))


def _has_a_logarithm_of_a_sum(goal: Term) -> bool:
    return goal.op is not ops.eq and any(side.op is log and side.args[0].op in _TOTALS for side in goal.args)


register_strategy(
    Strategy("Jensen's inequality", at_subterm(_by_weights, log, when=_has_a_logarithm_of_a_sum), 2500, is_early=True)
)


@routine(_CHORD, "forward", left=inside(x), right=inside(y), share=between(0, s, 1), convex=convex(inside, phi))
def convexity(proof: Proof) -> None:
    """A convex function lies below its chords."""
    spelled = kernel.transport(kernel.unfold(convex(inside, phi)), kernel.assume(convex(inside, phi)))
    proof.have(_CHORD, by=Apply(spelled, x=x, y=y, s=s))
