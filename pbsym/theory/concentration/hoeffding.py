"""Hoeffding's lemma, by the variance of the tilted distribution, and the step that applies it."""

from typing import Any

from pbsym.errors import Refusal
from pbsym.kernel import Theorem
from pbsym.proof import Algebra, Apply, Derivation, Differentiate, IntegrateTwice, Linearity, Proof, Step, result
from pbsym.proof.basic_steps import as_rule
from pbsym.tactics import Context
from pbsym.tactics.arithmetic import by_arithmetic
from pbsym.tactics.atom_facts import stated_bounds
from pbsym.tactics.conv import binder, rewrite_theorem, rhs
from pbsym.tactics.polynomials import ONE, Expansion, add_up
from pbsym.tactics.strategies.estimates import at_subterm
from pbsym.tactics.strategy import Strategy, register_strategy
from pbsym.terms import REAL, Dist, Fn, Lambda, Space, Term, Var, as_term, between, ops
from pbsym.terms.operators import almost_everywhere, derivative, exp, log
from pbsym.terms.vocabulary import essentially_bounded, variance
from pbsym.theory import sources
from pbsym.theory.setting import E

OUTCOMES = Space("Omega")
omega, X = Var("omega", OUTCOMES), Var("X", Fn(OUTCOMES, REAL))
P, Q = Var("P", Dist(OUTCOMES)), Var("Q", Dist(OUTCOMES))
a, b, t, u = (Var(name) for name in "abtu")
_IN_RANGE, _MOMENT = Lambda(omega, between(a, X(omega), b)), E(omega, P, exp(t * (X(omega) - E(omega, P, X(omega)))))


@result(_MOMENT <= exp(t**2 * (b - a) ** 2 / 8), ops.measurable(X), almost_everywhere(P, _IN_RANGE))
def hoeffding_lemma() -> Derivation:
    """the moment generating function of a bounded variable"""
    x = X(omega)
    proof = Proof("hoeffding-lemma", "Hoeffding's lemma", source=sources.HOEFFDING)
    proof.assume(ops.measurable(X))
    proof.assume(almost_everywhere(P, _IN_RANGE))
    with proof.fix(Q, assuming=[almost_everywhere(Q, _IN_RANGE)]) as narrow:
        mean = E(omega, Q, x)
        (
            proof.chain(
                variance(Q, X), "Under any distribution ", Q, " that keeps ", X, " between ", a, " and ", b, ","
            )
            .eq((mean - a) * (b - mean) - E(omega, Q, (x - a) * (b - x)), by=Linearity())
            .le((mean - a) * (b - mean), by=Algebra("the integrand is nonnegative"))
            .le((b - a) ** 2 / 4, by=Algebra("a square is nonnegative"))
        )
    psi = proof.let(r"\psi(<t>)", [t], log(_MOMENT), "Now let")
    weight = Lambda(omega, exp(t * x) / E(omega, P, exp(t * x)))
    tilted = proof.let("P_{<t>}", [t], ops.with_density(P, weight), "and tilt ", P, " to the distribution")
    slope = Lambda(u, derivative(psi, u))
    with proof.fix(t):
        (
            proof.chain(
                derivative(slope, t),
                "As ",
                X,
                " is bounded, we may differentiate under the expectation. For every ",
                t,
                ",",
            )
            .eq(variance(tilted(t), X), by=Differentiate("differentiating twice"))
            .le((b - a) ** 2 / 4, by=Apply(narrow.theorem, "the bound on the variance"))
        )
    proof.have(psi(0).eq(0) & slope(0).eq(0), "At zero,")
    chain = proof.chain(psi(t), "So for either sign of ", t, ",")
    chain.le(psi(0) + slope(0) * t + t**2 / 2 * ((b - a) ** 2 / 4), by=IntegrateTwice(t, 0, (b - a) ** 2 / 4))
    chain.eq(t**2 * (b - a) ** 2 / 8, by="the values at zero")
    proof.have(_MOMENT <= exp(t**2 * (b - a) ** 2 / 8), "Taking exponentials,")
    return proof.qed()


class Hoeffding(Step):
    """E[e^{t(X − E X)}] ≤ e^{t²(b − a)²/8} for X in [a, b]. It reads t and X off the exponent, and finds a and b."""

    name, reason = "Hoeffding", ("Hoeffding's lemma",)

    def __init__(self, a: Any = None, b: Any = None) -> None:
        self.ends = None if a is None or b is None else (as_term(a), as_term(b))
        self.uses = (hoeffding_lemma(),)

    def at(self, context: Context, term: Term, conditions: list[Term]) -> Theorem | None:
        if term.op is not ops.integral or binder(term).body.op is not ops.exp:
            return None
        measure, var, exponent = term.args[0], binder(term).var, binder(term).body.args[0]
        varying = [
            piece for piece in Expansion(exponent).collected(lambda atom: var in atom.variables) if piece[1] is not ONE
        ]
        scale, variable = (
            varying[0] if len(varying) == 1 else (ONE, add_up(constant * part for constant, part in varying))
        )
        low, high = self.ends or self._range(context, measure, Lambda(var, variable))
        values = {"P": measure, "X": Lambda(var, variable), "t": scale, "a": low, "b": high}
        bound = context.apply(as_rule(hoeffding_lemma()), deep=True, step=self.name, record=conditions, **values)
        same = context.check(bound.conclusion.args[0].eq(term), deep=True)
        if same is None:
            raise Refusal(self.name, "centred", f"could not show that {exponent} has mean zero")
        return rewrite_theorem(bound, same)

    def _range(self, context: Context, measure: Term, variable: Lambda) -> tuple[Term, Term]:
        def holding(claims: list[Term]) -> Term | None:
            return next(
                (claim for claim in claims if context.check(almost_everywhere(measure, Lambda(variable.var, claim)))),
                None,
            )

        lows, highs = stated_bounds(context)
        below = holding([variable.body >= low for low in reversed(lows)])
        above = holding([variable.body <= high for high in reversed(highs)])
        if below is None or above is None:
            raise Refusal(self.name, "bounded", f"found no interval that holds {variable.body}; give its ends")
        return below.args[1], above.args[1]


def _bound_moment(context: Context, term: Term) -> Theorem | None:
    """E[exp Y] ≤ exp(E Y)·exp(range²/8), for a bounded Y that need not be centred."""
    if term.op is not ops.integral or binder(term).body.op is not ops.exp:
        return None
    measure, var, exponent = term.args[0], binder(term).var, binder(term).body.args[0]
    if not context.check(essentially_bounded(measure, Lambda(var, exponent))):
        return None
    mean = ops.integral(measure, Lambda(var, exponent))
    centred = ops.integral(measure, Lambda(var, exp(exponent - mean)))
    bound = Hoeffding().at(context, centred, [])
    same = context.prove(term.eq(exp(mean) * centred))
    return bound and by_arithmetic(context, term <= exp(mean) * rhs(bound), [bound, same])


register_strategy(
    Strategy("Hoeffding's lemma", at_subterm(_bound_moment, ops.integral, normal=True), 4000, eliminates=ops.integral)
)
