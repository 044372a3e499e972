"""The mean of a nonnegative variable as the integral of its tail."""

from pbsym import kernel
from pbsym.proof import Apply, Proof, Termwise, Tonelli, Using, routine
from pbsym.terms import REAL, Dist, Fn, Lambda, Op, Space, Term, Var, for_all, ops, unfolded
from pbsym.terms.vocabulary import indicator, interval_integral, probability
from pbsym.theory.setting import E

outcome, t, x = Var("omega", Space("Omega")), Var("t"), Var("x")
P, X, LINE = Var("P", Dist(outcome.type)), Var("X", Fn(outcome.type, REAL)), ops.lebesgue()
_HYPOTHESES = {"measurable": ops.measurable(X), "nonnegative": for_all(outcome, X(outcome) >= 0)}


def _tails(exceeds: Op) -> Term:
    return interval_integral(0, ops.INFINITY, Lambda(t, probability(P, Lambda(outcome, exceeds(X(outcome), t)))))


def _length(exceeds: Op, end: Term) -> Term:
    return E(t, LINE, indicator((t > 0) & exceeds(end, t)))


def _in_order(proof: Proof, integral: Term) -> Term:
    """Shows that an integral from a lower to a higher end is one over the line, and returns that."""
    forward = unfolded(integral).args[2]
    proof.have(integral.eq(unfolded(forward)), by=Using("order", kernel.unfold(integral), kernel.unfold(forward)))
    return unfolded(forward)


@routine(_length(ops.gt, x).eq(x), nonnegative=x >= 0)
def _open_length(proof: Proof) -> None:
    whole = interval_integral(0, x, Lambda(t, ops.exp(0)))
    value, line = proof.have(whole.eq(x)), _in_order(proof, whole)
    proof.chain(_length(ops.gt, x)).eq(line, by=Termwise("the same set")).eq(x, by=Using("length", value))


@routine(_length(ops.ge, x).eq(x), nonnegative=x >= 0)
def _closed_length(proof: Proof) -> None:
    proof.have(None, by=Apply("countable_null", x=x))
    proof.chain(_length(ops.ge, x)).eq(_length(ops.gt, x), by=Termwise("a null set")).eq(x, by=Apply(_open_length()))


def _by_tonelli(proof: Proof, exceeds: Op) -> None:
    layer, length = indicator((t > 0) & exceeds(X(outcome), t)), _open_length if exceeds is ops.gt else _closed_length
    line = _in_order(proof, _tails(exceeds))
    with proof.fix(t):
        inside, chance, _ = line.args[1](t).args
        for case, value in ((inside, chance), (~inside, ops.exp(0) - 1)):
            with proof.fix(assuming=[case]):
                proof.have(E(outcome, P, layer).eq(value))
    chain = proof.chain(_tails(exceeds)).eq(line, by="order").eq(E(t, LINE, E(outcome, P, layer)), by=Termwise("cases"))
    chain.eq(E(outcome, P, _length(exceeds, X(outcome))), by=Tonelli())
    chain.eq(E(outcome, P, X(outcome)), by=Termwise("length", Apply(length(), x=X(outcome))))


@routine(_tails(ops.gt).eq(E(outcome, P, X(outcome))), "simplify", **_HYPOTHESES)
def layer_cake(proof: Proof) -> None:
    """The integral of the tail is the mean."""
    _by_tonelli(proof, ops.gt)


@routine(_tails(ops.ge).eq(E(outcome, P, X(outcome))), "simplify", **_HYPOTHESES)
def closed_layer_cake(proof: Proof) -> None:
    """The same, where the tail includes its threshold."""
    _by_tonelli(proof, ops.ge)
