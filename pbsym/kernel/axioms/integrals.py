"""Integrals, null sets and densities, with Tonelli's theorem. Every measure is σ-finite."""

from pbsym.kernel.axioms.axiom import found_in
from pbsym.kernel.axioms.symbols import (
    A,
    B,
    P,
    T,
    U,
    a,
    defined,
    f,
    family,
    g,
    k,
    mu,
    nu,
    s,
    u,
    w,
    x,
    z,
)  # fmt: skip
from pbsym.terms import EXT, REAL, Fn, Lambda, Measure, Term, Var, as_term, for_all, if_then, ops
from pbsym.terms.operators import absolutely_continuous, almost_everywhere, derivative, finite, integral, measurable
from pbsym.terms.vocabulary import jointly_measurable

fact = found_in("Folland, Real Analysis")
of_two, over, curve = Var("f", Fn(T, U, EXT)), Var("nu", Measure(U)), Var("f", Fn(REAL, T, EXT))
r = ops.density(nu, mu, w)


def total(body: Term | int, measure: Term = mu) -> Term:
    return integral(measure, Lambda(w, as_term(body)))


def almost(claim: Term, measure: Term = mu) -> Term:
    return almost_everywhere(measure, Lambda(w, claim))


def _limit(body: Term) -> Term:
    return ops.supremum(Lambda(k, k >= 0), Lambda(k, body))


FACTS = (
    fact("everywhere", "What holds everywhere holds almost everywhere.", almost(A(w)), everywhere=for_all(w, A(w))),
    fact("almost_consequence", "Two null sets make a null set.", almost(B(w)),
         premise=almost(A(w)), implication=almost(if_then(A(w), B(w)))),
    fact("total_mass", "A measure of total mass 1 is a distribution.", ops.is_probability(mu), mass=total(1).eq(1)),
    fact("expectation_constant", "The expectation of a constant.", total(a, P).eq(a)),
    fact("integral_zero", "The integral of zero.", total(0).eq(0)),
    fact("integral_congruence", "Functions equal almost everywhere have one integral.", total(f(w)).eq(total(g(w))),
         equal_almost_everywhere=almost(f(w).eq(g(w)))),
    fact("integral_add", "Integrals add.", total(f(w) + g(w)).eq(total(f(w)) + total(g(w))),
         integrable=finite(total(g(w)))),
    fact("integral_scale", "A constant factor leaves an integral.", total(x * f(w)).eq(x * total(f(w))),
         integrable=finite(total(f(w))) | x.ne(0)),
    fact("integral_nonnegative", "A nonnegative function has an integral, which may be infinite.", total(f(w)) >= 0,
         measurable=measurable(f), nonnegative=almost(f(w) >= 0)),
    fact("integral_monotone", "Integrals preserve order.", total(f(w)) <= total(g(w)),
         order=almost(f(w) <= g(w)), smaller_defined=defined(total(f(w))), larger_defined=defined(total(g(w)))),
    fact("integral_vanishes", "A nonnegative function of integral zero vanishes almost everywhere.", almost(f(w).eq(0)),
         nonnegative=almost(f(w) >= 0), zero_integral=total(f(w)).eq(0)),
    fact("integrable_finite", "An integrable function is finite almost everywhere.", almost(finite(f(w))),
         integrable=finite(total(f(w)))),
    fact("integrable_absolute", "An integrable function is absolutely integrable.", finite(total(abs(f(w)))),
         integrable=finite(total(f(w)))),
    fact("dominated", "A measurable function below an integrable one in size is integrable.", finite(total(f(w))),
         measurable=measurable(f), dominated=almost(abs(f(w)) <= g(w)), integrable=finite(total(g(w)))),
    fact("monotone_convergence", "The monotone convergence theorem.",
         total(_limit(family(k, w))).eq(_limit(total(family(k, w)))),
         measurable=for_all(k, if_then(k >= 0, measurable(family(k)))),
         increasing=for_all(k, w, if_then(k >= 0, (family(k, w) >= 0) & (family(k, w) <= family(k + 1, w))))),
    fact("differentiation_under_integral",
         "An integral may be differentiated inside where the derivative is dominated.",
         derivative(Lambda(u, total(curve(u, w))), x).eq(total(derivative(Lambda(u, curve(u, w)), x))),
         radius=s > 0, measurable=for_all(u, measurable(curve(u))), integrable=finite(total(curve(x, w))),
         dominated=almost(for_all(u, if_then(abs(u - x) < s, abs(derivative(lambda v: curve(v, w), u)) <= g(w)))),
         integrable_bound=finite(total(g(w)))),
    fact("measure_equality", "Measures that agree on the measurable sets are equal.", mu.eq(nu),
         agree=for_all(A, if_then(measurable(A), total(ops.ite(A(w), 1, 0)).eq(total(ops.ite(A(w), 1, 0), nu))))),
    fact("density_nonnegative", "A density is nonnegative.", r >= 0),
    fact("radon_nikodym", "Integration by a density.", total(f(w), nu).eq(total(ops.ite(r > 0, f(w) * r, 0))),
         absolutely_continuous=absolutely_continuous(nu, mu)),
    fact("tonelli", "Tonelli's theorem.",
         total(integral(over, of_two(w))).eq(integral(over, Lambda(z, total(of_two(w, z))))),
         jointly_measurable=jointly_measurable(of_two), nonnegative=for_all(w, z, of_two(w, z) >= 0)),
)  # fmt: skip
