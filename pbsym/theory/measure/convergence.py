"""The dominated convergence theorem, from monotone convergence."""

from pbsym import kernel
from pbsym.kernel.axioms.symbols import T, k, mu, w
from pbsym.proof import Apply, Linearity, Proof, Termwise, Unfold, Using, aside, spelled_out, theorem
from pbsym.tactics.conv import binder, lhs, rhs
from pbsym.tactics.index import as_implication
from pbsym.terms import (
    EXT,
    INT,
    REAL,
    Definition,
    Fn,
    Lambda,
    Term,
    Var,
    between,
    for_all,
    if_then,
    ops,
    there_is,
    unfolded,
)
from pbsym.terms.operators import finite, measurable
from pbsym.theory.measure.unions import from_witness, n, witness
from pbsym.theory.setting import E

a, x, epsilon = Var("a", Fn(INT, EXT)), Var("x", EXT), Var("epsilon")
X, f, g = Var("f", Fn(INT, T, REAL)), Var("h", Fn(T, REAL)), Var("g", Fn(T, REAL))
converges = Definition(
    "converges",
    [a, x],
    for_all(
        epsilon, if_then(epsilon > 0, there_is(n, (n >= 0) & for_all(k, if_then(k >= n, abs(a(k) - x) <= epsilon))))
    ),
    r"<a> \text{ converges to } <x>",
)


def _total(body: Term) -> Term:
    return E(w, mu, body)


def _from(start: Term, body: Term) -> Term:
    return ops.supremum(Lambda(k, k >= start), Lambda(k, body))


_POINTWISE, _DOMINATED = for_all(w, converges(Lambda(k, X(k, w)), f(w))), for_all(k, w, abs(X(k, w)) <= g(w))
_SPAN = ops.mul(2, g(w))
_GOAL = converges(Lambda(k, _total(X(k, w))), _total(f(w)))


@theorem("Dominated convergence", _GOAL, for_all(k, measurable(X(k))), measurable(f), measurable(g), _POINTWISE,
         _DOMINATED, for_all(w, abs(f(w)) <= g(w)), finite(_total(g(w))))  # fmt: skip
def dominated_convergence(proof: Proof) -> None:
    """under an integrable bound, a limit may be taken inside an integral"""
    distance, counts = Lambda(k, abs(X(k, w) - f(w))), Lambda(n, n >= 0)
    d = proof.let("d_{<n>}(<w>)", [n, w], _from(n, distance(k)), "Let")
    spare = Lambda(n, _SPAN - d(n, w))

    def upper(start: Term, index: Term) -> tuple[Apply, kernel.Theorem]:
        return Apply("supremum_upper", A=Lambda(k, k >= start), f=distance, w=index), kernel.unfold(d(start, w))

    def least(start: Term, bound: Term) -> tuple[Apply, kernel.Theorem]:
        return Apply("supremum_least", A=Lambda(k, k >= start), f=distance, a=bound), kernel.unfold(d(start, w))

    with proof.fix(n, w):
        proof.have(between(0, d(n, w), _SPAN), by=Using("domination", *upper(n, n), *least(n, _SPAN)), routine=True)
    with proof.fix(n, w, assuming=[n >= 0]):
        with proof.fix(k, assuming=[k >= n + 1]):
            proof.have(distance(k) <= d(n, w), by=Using("supremum", *upper(n, k)), routine=True)
        falling = Using("fewer terms", *least(n + 1, d(n, w)), between(0, d(n, w), _SPAN))
        proof.have((spare(n) >= 0) & (spare(n) <= spare(n + 1)), by=falling, routine=True)
    limit = ops.supremum(counts, spare)
    with aside(proof), proof.fix(w) as pointwise:
        top = proof.have(limit <= _SPAN, by=Apply("supremum_least"), routine=True)
        proof.have(
            finite(limit),
            by=Using("bounds", top, Apply("supremum_upper", A=counts, f=spare, w=0), spare(0) >= 0),
            routine=True,
        )
        with aside(proof), proof.fix(epsilon, assuming=[epsilon > 0]) as near:
            eventually = proof.have(
                None,
                by=Apply(spelled_out(kernel.specialise(kernel.assume(_POINTWISE), w)), epsilon=epsilon),
                routine=True,
            )
            with proof.fix(n, assuming=[binder(eventually.conclusion)(n)]) as late:
                reached = Apply("supremum_upper", A=counts, f=spare, w=n)
                proof.have(_SPAN - epsilon <= limit, by=Using("it is small", reached, *least(n, epsilon)), routine=True)
            proof.have(
                _SPAN - epsilon <= limit, by=Using("it exists", eventually, from_witness(late.theorem)), routine=True
            )
        half = as_implication(Apply(near.theorem).rule, epsilon=(_SPAN - limit) / 2)
        proof.have(
            limit.eq(_SPAN),
            "It lies between 0 and ",
            _SPAN,
            " and decreases to 0, so that",
            by=Using("the limit", top, half),
        )
    with proof.fix(n):
        proof.have(finite(_total(d(n, w))), by=Apply("dominated", g=Lambda(w, _SPAN)), routine=True)
    rising = proof.have(None, by=Apply("monotone_convergence", mu=mu, X=Lambda(n, Lambda(w, spare(n)))), routine=True)
    whole = proof.chain(rhs(rising), "By monotone convergence,").eq(
        lhs(rising), by=Using("monotone convergence", rising)
    )
    whole.eq(_total(_SPAN), by=Termwise("as shown above", Apply(pointwise.theorem, w=w))).eq(
        2 * _total(g(w)), by=Linearity()
    )
    proof.have(finite(_total(f(w))), by=Apply("dominated", g=g), routine=True)
    with aside(proof), proof.fix(epsilon, assuming=[epsilon > 0]) as close:
        goal = binder(unfolded(_GOAL))(epsilon).args[1]
        with aside(proof), proof.fix(n, assuming=[n >= 0, _total(d(n, w)) <= epsilon]) as small:
            with proof.fix(k, assuming=[k >= n]) as within:
                proof.have(finite(_total(X(k, w))), by=Apply("dominated", g=g), routine=True)
                sides = []
                for one, other in ((X(k, w), f(w)), (f(w), X(k, w))):
                    chain = proof.chain(_total(one) - _total(other), routine=True).eq(
                        _total(one - other), by=Apply("integral_sub")
                    )
                    sides.append(chain.le(_total(d(n, w)), by=Termwise("supremum", *upper(n, k))).theorem)
                chain = proof.chain(
                    abs(_total(X(k, w)) - _total(f(w))), "So for ", epsilon > 0, " there is an ", n,
                    " such that every ", k >= n, " has",
                )  # fmt: skip
                chain.le(_total(d(n, w)), by=Using("monotonicity", *sides)).le(epsilon, by=Using(("the choice of ", n)))
            proof.have(goal, by=Using("it", within.theorem, witness(goal, n)), routine=True)
        with aside(proof), proof.fix(assuming=[~goal]) as denied:
            with proof.fix(n, assuming=[n >= 0]):
                parts = (
                    Apply("integral_sub", mu=mu, f=Lambda(w, _SPAN), g=Lambda(w, d(n, w))),
                    Apply("integral_scale", mu=mu, x=2, f=g),
                    kernel.specialise(small.theorem, n),
                    finite(_total(d(n, w))),
                )
                proof.have(
                    _total(spare(n)) <= 2 * _total(g(w)) - epsilon, by=Using("algebra", *parts, ~goal), routine=True
                )
            proof.have(rhs(rising) <= 2 * _total(g(w)) - epsilon, by=Apply("supremum_least"), routine=True)
        proof.have(goal, by=Using("cases", denied.theorem, whole.theorem), routine=True)
    proof.have(_GOAL, by=Unfold(close.theorem), routine=True)
