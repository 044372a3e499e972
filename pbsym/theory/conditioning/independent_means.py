"""Jensen's inequality in one of two independent variables, as in a symmetrisation."""

from pbsym.kernel import Theorem
from pbsym.proof import Apply, Proof, Termwise, Using, routine
from pbsym.tactics import Context
from pbsym.tactics.conv import ascending, binder
from pbsym.tactics.strategy import Strategy, register_strategy
from pbsym.terms import REAL, Dist, Fn, Lambda, Space, Term, Var, for_all, ops
from pbsym.terms.operators import finite, measurable
from pbsym.terms.traversal import replace
from pbsym.terms.vocabulary import convex, jointly_measurable
from pbsym.theory.setting import E

w, v, x, y = Var("w", Space("T")), Var("v", Space("T")), Var("x"), Var("y")
P, h = Var("P", Dist(w.type)), Var("h", Fn(REAL, REAL, REAL))
X, Y = Var("X", Fn(w.type, REAL)), Var("Y", Fn(w.type, REAL))
_MEAN, _LINE = E(v, P, Y(v)), Lambda(y, ops.TRUE)
_AT_THE_MEAN, _TOGETHER = E(w, P, h(X(w), _MEAN)), E(w, P, h(X(w), Y(w)))


@routine(_AT_THE_MEAN <= _TOGETHER, independent=ops.independent(P, X, Y), integrable=finite(_MEAN),
         convex=for_all(x, convex(_LINE, h(x))), measurable=measurable(Y) & jointly_measurable(h),
         defined=finite(_AT_THE_MEAN) & finite(_TOGETHER))  # fmt: skip
def jensen_in_one_variable(proof: Proof) -> None:
    """A function that is convex in one of two independent variables has a smaller mean at the mean of that one."""
    apart = proof.have(None, by=Apply("independent_integral", P=P, X=X, Y=Y, h=h))
    with proof.fix(w):
        inner = Apply("jensen", P=P, f=Y, phi=h(X(w)), I=_LINE)
        proof.have(h(X(w), _MEAN) <= E(v, P, h(X(w), Y(v))), by=Using("Jensen", inner))
    chain = proof.chain(_AT_THE_MEAN).le(E(w, P, E(v, P, h(X(w), Y(v)))), by=Termwise("as shown"))
    chain.eq(_TOGETHER, by=Using("independence", apart))


def _at_a_mean(context: Context, goal: Term) -> Theorem | None:
    order = ascending(goal)
    if order.op is not ops.le or any(side.op is not ops.integral for side in order.args):
        return None
    measure, function = order.args[1].args[0], binder(order.args[1])
    pairs = [fact.conclusion.args[1:] for fact in context.ground if fact.conclusion.op is ops.independent]
    for outer, inner in (*pairs, *(pair[::-1] for pair in pairs)):
        one, other, point = Var("?x"), Var("?y"), function.var
        if outer(point).type is not REAL or inner(point).type is not REAL:
            continue
        both = Lambda(one, Lambda(other, replace(function.body, {outer(point): one, inner(point): other})))
        at_the_mean = ops.integral(measure, Lambda(point, both(outer(point), ops.integral(measure, inner))))
        if point not in both.variables and at_the_mean.key == order.args[0].key:
            return context.apply(jensen_in_one_variable(), deep=True, P=measure, X=outer, Y=inner, h=both)
    return None


register_strategy(Strategy("Jensen's inequality", _at_a_mean, 2500, is_early=True))
