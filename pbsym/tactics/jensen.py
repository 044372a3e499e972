"""`apply_jensen`: Jensen's inequality at one term, with the convex or concave function read off that term."""

from collections.abc import Iterator

from pbsym import kernel
from pbsym.errors import Refusal
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import P, f, inside, phi, u, w
from pbsym.tactics.atoms import leaves
from pbsym.tactics.context import Context
from pbsym.tactics.conv import binder
from pbsym.tactics.law import law
from pbsym.tactics.laws.elementary import by_cases
from pbsym.tactics.laws.expectations import integral_neg, mean, surely
from pbsym.terms import Lambda, Number, Term, Var, ops
from pbsym.terms.traversal import replace
from pbsym.terms.vocabulary import concave, convex

_X = Var("?x")
_INTERVALS = tuple(Lambda(_X, claim) for claim in (ops.TRUE, _X > 0, _X >= 0, _X < 0))


@law(inside(mean) & (ops.integral(P, Lambda(w, phi(f(w)))) <= phi(mean)),
       concave=concave(inside, phi), integrable=ops.finite(mean), in_domain=surely(inside(f(w))))  # fmt: skip
def jensen_concave(context: Context, goal: Term) -> Theorem:
    upturned = kernel.transport(kernel.unfold(concave(inside, phi)), kernel.assume(concave(inside, phi)))
    jensen = context.apply("jensen", None, upturned, phi=Lambda(u, -phi(u)))
    return kernel.arithmetic(goal, jensen, context.apply(integral_neg(), mu=P, f=Lambda(w, phi(f(w)))))


_AFFINE = (None, ops.add, ops.sub, ops.neg)


def apply_jensen(
    context: Context, term: Term, conditions: list[Term], phi: Term | None = None, on: Term | None = None
) -> Theorem | None:
    """Jensen's inequality with `term` on one side. φ and its interval are found, unless they are given."""
    refusal = None
    for function, expectation in _readings(term, phi):
        try:
            return _inequality(context, function, on, expectation, conditions)
        except Refusal as error:
            refusal = refusal or error
    if refusal:
        raise refusal
    return None


def _readings(term: Term, wanted: Term | None) -> Iterator[tuple[Term, Term]]:
    """Pairs φ, E X for which the term is φ(E X) or E φ(X)."""
    found = []
    if term.op is ops.integral:
        var, body = binder(term).var, binder(term).body
        for inner in body.walk():
            if isinstance(inner.type, Number) and var in inner.variables and {*inner.variables} <= {*body.variables}:
                outer = Lambda(_X, replace(body, {inner: _X}))
                found += [(outer, ops.integral(term.args[0], Lambda(var, inner)))] if var not in outer.variables else []
    else:
        means = {
            leaf: None
            for arg in term.args
            if not isinstance(arg, Lambda)
            for leaf in leaves(arg)
            if leaf.op is ops.integral
        }
        found = [(Lambda(_X, replace(term, {expectation: _X})), expectation) for expectation in means]
    for function, expectation in found:
        if function.key == wanted.key if wanted else function.body.op not in _AFFINE:
            yield function, expectation


def _inequality(
    context: Context, function: Term, on: Term | None, expectation: Term, conditions: list[Term]
) -> Theorem:
    measure, variable = expectation.args
    var = context.fresh(binder(expectation).var, expectation, function)
    stated = (fact.conclusion.args[0] for fact in context.ground if fact.conclusion.op in (convex, concave))
    intervals = [on] if on else {one.key: one for one in (*_INTERVALS, *stated)}.values()
    shaped = [
        (rule, interval)
        for interval in intervals
        for rule, shape in ((lambda: "jensen", convex), (jensen_concave, concave))
        if context.check(shape(interval, function), deep=True)
    ]
    if not shaped:
        raise Refusal("Jensen", "convex or concave", f"could not show that of {replace(function(_X), {_X: Var('x')})}")
    rule, interval = next(
        (
            both
            for both in shaped
            if context.check(ops.almost_everywhere(measure, Lambda(var, both[1](variable(var)))), deep=True)
        ),
        shaped[0],
    )

    def within(where: Context) -> Theorem:
        values = {"P": measure, "f": variable, "phi": function, "I": interval}
        return kernel.conjuncts(where.apply(rule(), deep=True, step="Jensen", record=conditions, **values))[1]

    integrable = ops.finite(expectation)
    if context.check(integrable, deep=True) or not context.check(expectation >= 0):
        return within(context)
    # X ≥ 0 may have an infinite mean, and the inequality may be plain then.
    usual = within(context.given(integrable))
    conditions[:] = [claim for claim in conditions if claim.key != integrable.key]
    infinite = context.given(~integrable).check(usual.conclusion, deep=True)
    if infinite is None:
        return within(context)
    cases = kernel.discharge(integrable, usual), kernel.discharge(~integrable, infinite)
    return context.apply(by_cases(), usual.conclusion, *cases, A=integrable)
