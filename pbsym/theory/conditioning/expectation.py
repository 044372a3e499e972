"""Conditional expectation given a random variable: its uniqueness and order, the tower law, and the step `Tower`."""

from pbsym import kernel
from pbsym.errors import Refusal
from pbsym.kernel import Theorem
from pbsym.proof import Apply, Proof, Rewrite, Step, Using, routine, theorem
from pbsym.tactics import Context
from pbsym.tactics.congruence import by_congruence
from pbsym.tactics.conv import binder, lhs, rhs, trans
from pbsym.tactics.polynomials import ONE
from pbsym.terms import EXT, REAL, Fn, Lambda, Space, Term, Var, between, for_all, if_then, ops
from pbsym.terms.operators import finite, ite, measurable
from pbsym.terms.traversal import replace
from pbsym.terms.vocabulary import indicator
from pbsym.theory.concentration.hoeffding import OUTCOMES, P, X, omega
from pbsym.theory.setting import E

VALUES = Space("Y")
y, Y, Z = Var("y", VALUES), Var("Y", Fn(OUTCOMES, VALUES)), Var("Z", Fn(OUTCOMES, REAL))
g, h, f = Var("g", Fn(VALUES, REAL)), Var("h", Fn(VALUES, REAL)), Var("f", Fn(OUTCOMES, EXT))


def conditional_mean(point: Var, distribution: Term, body: Term, given: Term) -> Term:
    """E[body | given], as a random variable: both are terms in `point`, and so is the result."""
    return ops.conditional(distribution, Lambda(point, body), Lambda(point, given), given)


def conditional_probability(point: Var, distribution: Term, claim: Term, given: Term) -> Term:
    """Pr[claim | given], in the same way."""
    return conditional_mean(point, distribution, indicator(claim), given)


def mean(body: Term) -> Term:
    return E(omega, P, body)


def surely(claim: Term) -> Term:
    return ops.almost_everywhere(P, Lambda(omega, claim))


def given_y(body: Term) -> Term:
    return conditional_mean(omega, P, body, Y(omega))


def at_y(term: Term) -> Lambda:
    """A term in Y(ω), as a function of the value of Y."""
    return Lambda(y, ops.conditional(*term.args[:3], y))


C, _H = given_y(X(omega)), h(Y(omega))
SETTING = {"measurable": measurable(X), "measurable_given": measurable(Y), "integrable": finite(mean(X(omega)))}
_SMALL = measurable(h) & for_all(y, between(-1, h(y), 1))


@routine(finite(mean(Z(omega) * X(omega))), measurable=measurable(X) & measurable(Z), integrable=finite(mean(X(omega))),
         small=for_all(omega, between(-1, Z(omega), 1)))  # fmt: skip
def small_multiple(proof: Proof) -> None:
    """An integrable variable stays so when multiplied by one between −1 and 1."""
    proof.have(None, by=Apply("integrable_absolute", mu=P, f=X))
    proof.have(finite(mean(Z(omega) * X(omega))), by=Apply("dominated", g=Lambda(omega, abs(X(omega)))))


@routine(finite(mean(_H * X(omega))) & mean(_H * C).eq(mean(_H * X(omega))), **SETTING, test_function=_SMALL)
def conditional_test(proof: Proof) -> None:
    """A bounded function of what is given cannot tell a variable from its conditional expectation."""
    real = proof.have(None, by=Apply(small_multiple(), P=P, X=X, Z=Lambda(omega, _H)))
    same = proof.have(None, by=Apply("conditional_integral", P=P, f=X, X=Y, g=h))
    proof.last = kernel.conjoin(real, same)


@theorem("Law of total expectation", mean(C).eq(mean(X(omega))), *SETTING.values(), kind="Lemma", tag="bound")
def total_expectation(proof: Proof) -> None:
    """E[E[X | Y]] = E[X]"""
    test = proof.have(None, by=Apply(conditional_test(), P=P, X=X, Y=Y, h=Lambda(y, 1)), routine=True)
    proof.have(mean(C).eq(mean(X(omega))), "Take ", h(y).eq(1), " in the definition:",
               by=Rewrite("definition", kernel.conjuncts(test)[1]))  # fmt: skip


_G = g(Y(omega))
_BELOW = for_all(h, if_then(measurable(h), for_all(y, between(0, h(y), 1)), mean(_H * X(omega)) <= mean(_H * _G)))


@routine(surely(C <= _G), **SETTING, bound=measurable(g) & finite(mean(_G)), tests=_BELOW)
def conditional_at_most(proof: Proof) -> None:
    """A function of what is given bounds the conditional expectation, if it does so against every weight."""
    weight = Lambda(y, ite(at_y(C)(y) > g(y), 1, 0))
    flag, excess = weight(Y(omega)), weight(Y(omega)) * C - weight(Y(omega)) * _G
    facts = (
        Apply(conditional_test(), P=P, X=X, Y=Y, h=weight),
        Apply(small_multiple(), P=P, X=Lambda(omega, _G), Z=Lambda(omega, flag)),
        Apply(kernel.assume(_BELOW), h=weight),
        Apply("integral_sub", mu=P, f=Lambda(omega, flag * C), g=Lambda(omega, flag * _G)),
        Apply("integral_nonnegative", mu=P, f=Lambda(omega, excess)),
    )
    proof.know(*(step.conclude(proof.context, []) for step in facts[:2]))
    proof.have(mean(excess).eq(0), by=Using("linearity", *facts))
    proof.have(None, by=Apply("integral_vanishes", mu=P, f=Lambda(omega, excess)))
    proof.have(surely(C <= _G))


@routine(surely(C >= 0), **SETTING, nonnegative=surely(X(omega) >= 0))
def conditional_nonnegative(proof: Proof) -> None:
    """The conditional expectation of a nonnegative variable is nonnegative."""
    weight = Lambda(y, ite(at_y(C)(y) < 0, -1, 0))
    test = proof.have(None, by=Apply(conditional_test(), P=P, X=X, Y=Y, h=weight))
    signs = (
        mean(weight(Y(omega)) * C) >= 0,
        Apply("mean_at_most", P=P, f=Lambda(omega, weight(Y(omega)) * X(omega)), x=0),
    )
    proof.have(mean(weight(Y(omega)) * C).eq(0), by=Using("signs", test, *signs))
    proof.have(None, by=Apply("integral_vanishes", mu=P, f=Lambda(omega, weight(Y(omega)) * C)))
    proof.have(surely(C >= 0))


_SAME = for_all(h, if_then(_SMALL, mean(_H * X(omega)).eq(mean(_H * _G))))


@routine(surely(C.eq(_G)), **SETTING, candidate=measurable(g) & finite(mean(_G)), tests=_SAME)
def conditional_unique(proof: Proof) -> None:
    """The defining property settles a conditional expectation almost surely."""
    weight = Lambda(y, ite(at_y(C)(y) > g(y), 1, -1))
    sign, distance = weight(Y(omega)), weight(Y(omega)) * C - weight(Y(omega)) * _G
    facts = (
        Apply(conditional_test(), P=P, X=X, Y=Y, h=weight),
        Apply(small_multiple(), P=P, X=Lambda(omega, _G), Z=Lambda(omega, sign)),
        Apply(kernel.assume(_SAME), h=weight),
        Apply("integral_sub", mu=P, f=Lambda(omega, sign * C), g=Lambda(omega, sign * _G)),
    )
    proof.know(*(step.conclude(proof.context, []) for step in facts[:2]))
    proof.have(mean(distance).eq(0), by=Using("linearity", *facts))
    proof.have(None, by=Apply("integral_vanishes", mu=P, f=Lambda(omega, distance)))
    proof.have(surely(C.eq(_G)))


@routine(finite(mean(C)), **SETTING)
def conditional_integrable(proof: Proof) -> None:
    """A conditional expectation is integrable."""
    proof.have(finite(mean(C)), by=Using("its mean", Apply(total_expectation())))


COARSE = Space("V")
u, v, weight = Var("u", Fn(VALUES, COARSE)), Var("v", COARSE), Var("h", Fn(COARSE, REAL))
_COARSE, _NESTED = (conditional_mean(omega, P, body, u(Y(omega))) for body in (X(omega), C))


@theorem("Tower law", surely(_NESTED.eq(_COARSE)), *SETTING.values(), measurable(u))
def tower(proof: Proof) -> None:
    """conditioning on Y and then on a function of it is conditioning on that function"""
    less, test = Lambda(omega, u(Y(omega))), weight(u(Y(omega)))
    proof.have(None, by=Apply(conditional_integrable()), routine=True)
    proof.have(None, by=Apply(conditional_integrable(), P=P, X=X, Y=less), routine=True)
    with proof.fix(weight, assuming=[measurable(weight) & for_all(v, between(-1, weight(v), 1))]):
        fine = Apply(conditional_test(), P=P, X=X, Y=Y, h=Lambda(y, weight(u(y))))
        coarse = Apply(conditional_test(), P=P, X=X, Y=less, h=weight)
        chain = proof.chain(mean(test * C), "Let ", weight, " be bounded and measurable. Then ", test,
                            " is a function of ", Y, " as well as of ", less(omega), ", so")  # fmt: skip
        chain.eq(mean(test * X(omega)), by=Using(("conditioning on ", Y), fine))
        chain.eq(mean(test * _COARSE), by=Using(("conditioning on ", less(omega)), coarse))
    candidate = Lambda(v, ops.conditional(*_COARSE.args[:3], v))
    unique = Apply(conditional_unique(), P=P, X=Lambda(omega, C), Y=less, g=candidate)
    proof.have(None, "This property determines a conditional expectation almost surely. Hence", by=unique)


class Tower(Step):
    """E[g(Y)·E[X | Y]] = E[g(Y)·X], with or without the factor. X and g(Y)·X must be integrable."""

    name, reason = "tower", ("tower law",)

    def at(self, context: Context, term: Term, conditions: list[Term]) -> Theorem | None:
        if term.op is not ops.integral:
            return None
        var, body = binder(term).var, binder(term).body
        inner = (part for part in body.walk() if part.op is ops.conditional and part.args[0].key == term.args[0].key)
        if (found := next((part for part in inner if part.args[3].key == part.args[2](var).key), None)) is None:
            return None
        _, function, given, value = found.args
        point, slot = context.fresh(Var("y", value.type), term), context.fresh(Var("c"), term)
        # In a square, one of the two factors is the known one.
        linear = found * slot if body.key == (found**2).key else replace(body, {found: slot})
        known = ONE if linear is slot else _cofactor(linear, slot)
        factor = Lambda(point, replace(known, {value: point}))
        if var in factor.variables or slot in factor.variables:
            raise Refusal(self.name, "a known factor", f"{body} is not {found} times a function of {value}")
        plain = ops.integral(term.args[0], Lambda(var, linear.subs(slot, function(var))))
        values = {"P": term.args[0], "f": function, "X": given, "g": factor}
        law = context.apply("conditional_integral", deep=True, step=self.name, record=conditions, **values)
        before, after = by_congruence(context, term, lhs(law)), by_congruence(context, rhs(law), plain)
        return before and after and trans(before, law, after)


def _cofactor(product: Term, slot: Var) -> Term:
    if product.op is ops.mul and slot in product.args:
        return product.args[product.args[0] is slot]
    return product.subs(slot, 1) if product.op in (ops.mul, ops.div, ops.neg) else product
