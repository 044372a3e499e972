"""Fubini's theorem for integrable functions, and the step `Fubini`."""

from pbsym import kernel
from pbsym.errors import Refusal
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import T, U, mu, w, z
from pbsym.proof import Apply, Proof, Step, Termwise, Tonelli, Using, aside, routine, theorem
from pbsym.proof.basic_steps import as_rule
from pbsym.tactics import Context
from pbsym.tactics.conv import binder
from pbsym.terms import REAL, Fn, Lambda, Measure, Term, Var, ops
from pbsym.terms.operators import finite, maximum
from pbsym.terms.vocabulary import jointly_measurable
from pbsym.theory.setting import E

f, nu = Var("f", Fn(T, U, REAL)), Var("nu", Measure(U))
_PARTS = maximum(f(w, z), 0), maximum(-f(w, z), 0)


def _inner_first(body: Term) -> Term:
    return E(w, mu, E(z, nu, body))


def _outer_first(body: Term) -> Term:
    return E(z, nu, E(w, mu, body))


_HYPOTHESES = {"jointly_measurable": jointly_measurable(f), "integrable": finite(_inner_first(abs(f(w, z))))}
_SPLIT = _inner_first(f(w, z)).eq(_inner_first(_PARTS[0]) - _inner_first(_PARTS[1]))


@routine(_SPLIT & finite(_inner_first(f(w, z))), **_HYPOTHESES)
def _by_parts(proof: Proof) -> None:
    size = Lambda(w, E(z, nu, abs(f(w, z))))
    for part in _PARTS:
        with proof.fix(w):
            order = proof.have(E(z, nu, part) <= size(w), by=Termwise("size"))
            proof.have(abs(E(z, nu, part)) <= size(w), by=Using("sign", order, E(z, nu, part) >= 0))
        proof.have(finite(_inner_first(part)), by=Apply("dominated", g=size))
    difference = E(z, nu, _PARTS[0]) - E(z, nu, _PARTS[1])
    with aside(proof), proof.fix(w, assuming=[finite(E(z, nu, _PARTS[1]))]) as each:
        chain = proof.chain(E(z, nu, f(w, z))).eq(E(z, nu, _PARTS[0] - _PARTS[1]), by=Termwise("parts"))
        chain.eq(difference, by=Apply("integral_sub"))
    chain = proof.chain(_inner_first(f(w, z))).eq(
        E(w, mu, difference), by=Termwise("linearity", Apply(each.theorem, w=w))
    )
    chain.eq(_SPLIT.args[1], by=Apply("integral_sub"))
    proof.have(
        _SPLIT & finite(_inner_first(f(w, z))),
        by=Using("linearity", chain.theorem, *(finite(_inner_first(part)) for part in _PARTS)),
    )


@routine(finite(_inner_first(f(w, z))), "forward", **_HYPOTHESES)
def double_integral_finite(proof: Proof) -> None:
    """A double integral is finite if that of the absolute value is."""
    proof.last = kernel.conjuncts(proof.have(None, by=Apply(_by_parts())))[1]


@theorem("Fubini's theorem", _inner_first(f(w, z)).eq(_outer_first(f(w, z))), *_HYPOTHESES.values())
def fubini(proof: Proof) -> None:
    """two integrals of an integrable function may be exchanged"""
    size = proof.have(_inner_first(abs(f(w, z))).eq(_outer_first(abs(f(w, z)))), by=Tonelli(), routine=True)
    proof.have(finite(_outer_first(abs(f(w, z)))), by=Using("hypothesis", size), routine=True)
    one = proof.have(None, by=Apply(_by_parts()), routine=True)
    other = Apply(_by_parts(), mu=nu, nu=mu, f=Lambda(z, Lambda(w, f(w, z))))
    swaps = [proof.have(_inner_first(part).eq(_outer_first(part)), by=Tonelli(), routine=True) for part in _PARTS]
    chain = proof.chain(_inner_first(f(w, z)), "The positive and the negative part are both integrable, so")
    chain.eq(_SPLIT.args[1], by=Using("linearity", one))
    chain.eq(_outer_first(_PARTS[0]) - _outer_first(_PARTS[1]), by=Using("Tonelli's theorem", *swaps))
    chain.eq(_outer_first(f(w, z)), by=Using("linearity", other))


class Fubini(Step):
    """Exchange two integrals of a jointly measurable function whose absolute value has a finite double integral."""

    name, reason = "Fubini", ("Fubini's theorem",)

    def __init__(self) -> None:
        self.uses = (fubini(),)

    def at(self, context: Context, term: Term, conditions: list[Term]) -> Theorem | None:
        if term.op is not ops.integral or (inner := binder(term).body).op is not ops.integral:
            return None
        if binder(term).var in inner.args[0].variables:
            detail = f"{inner.args[0]} depends on {binder(term).var}, the variable of the outer integral"
            raise Refusal(self.name, "a fixed inner measure", detail)
        return context.apply(as_rule(fubini()), term, side=0, step=self.name, record=conditions, deep=True)
