"""Null sets, densities, Markov's inequality and particular integrals."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.integrals import almost, r, total
from pbsym.kernel.axioms.symbols import A, P, each, f, family, g, i, j, k, mu, n, nu, u, w, x, y
from pbsym.tactics.context import Context
from pbsym.tactics.conv import (
    binder,
    discharge_hypotheses,
    eq_mpr,
    lhs,
    rewrite,
    rewrite_body,
    rewrite_theorem,
    rhs,
    substitution_law,
    trans,
)
from pbsym.tactics.index import apply_exactly, as_implication
from pbsym.tactics.law import law
from pbsym.tactics.laws.induction import by_last_term, end, unroll_within
from pbsym.tactics.laws.measurability import by_parts
from pbsym.terms import PROP, REAL, Fn, Lambda, Term, Var, all_of, as_term, between, for_all, if_then, ops, there_is
from pbsym.terms.operators import PI, absolutely_continuous, finite, ite, measurable, summation
from pbsym.terms.vocabulary import probability

LINE, holds = ops.lebesgue(), Var("A", Fn(REAL, PROP))
continuous, weighted = absolutely_continuous(nu, mu), ops.with_density(mu, g)
is_weight = {"measurable": measurable(g), "finite": for_all(w, finite(g(w))), "nonnegative": for_all(w, g(w) >= 0)}


def _almost(measure: Term, var: Var, implication: Theorem, *premises: Theorem) -> Theorem:
    """From a ⇒ b ⇒ c at every point, and a and b almost everywhere: c almost everywhere."""
    claim = implication.conclusion
    theorem = apply_exactly("everywhere", kernel.generalise(var, implication), mu=measure, A=Lambda(var, claim))
    for premise in premises:
        known, claim = claim.args
        theorem = apply_exactly(
            "almost_consequence", premise, theorem, mu=measure, A=Lambda(var, known), B=Lambda(var, claim)
        )
    return theorem


def _follows(claim: Term, measure: Term, *premises: Theorem, var: Var = w, facts: tuple[Theorem, ...] = ()) -> Theorem:
    """The claim almost everywhere, by arithmetic at each point."""
    known = [binder(premise.conclusion)(var) for premise in premises]
    return _almost(measure, var, kernel.arithmetic(if_then(*known, claim), *facts), *premises)


def _same_integrals(equal: Theorem) -> Theorem:
    measure, function = equal.conclusion.args[0], binder(equal.conclusion)
    one, other = (Lambda(function.var, side) for side in function.body.args)
    return apply_exactly("integral_congruence", equal, mu=measure, f=one, g=other)


def _zero_integral(vanishing: Theorem) -> Theorem:
    return trans(_same_integrals(vanishing), apply_exactly("integral_zero", mu=vanishing.conclusion.args[0]))


@law(ops.is_probability(P))
def distribution(_: Context, __: Term) -> Theorem:
    return apply_exactly("total_mass", apply_exactly("expectation_constant", a=1), mu=P)


@law(total(summation(i, j, Lambda(k, family(k, w)))).eq(summation(i, j, Lambda(k, total(family(k, w))))),
       integrable=each(i, j, finite(total(family(k, w)))))  # fmt: skip
def integral_sum(context: Context, goal: Term) -> Theorem:
    whole = goal.args[0]
    added = as_implication("integral_add", f=binder(whole).subs(j, end - 1), g=family(end))
    return by_last_term(context, goal, *unroll_within(whole.subs(j, end)), added, apply_exactly("integral_zero"))


@law(probability(P, Lambda(w, f(w) >= x)) <= total(f(w), P) / x,
       measurable=measurable(f), nonnegative=almost(f(w) >= 0, P), positive_level=x > 0)  # fmt: skip
def markov(context: Context, goal: Term) -> Theorem:
    """The indicator of the tail is at most f/x."""
    meaning, signed, level = kernel.unfold(goal.args[0]), context.almost[0], kernel.assume(x > 0)
    meaning = trans(meaning, rewrite_body(rhs(meaning), w, kernel.unfold(binder(rhs(meaning))(w))))
    tail, scaled = Lambda(w, ite(x <= f(w), 1, 0)), Lambda(w, 1 / x * f(w))
    below = _follows(tail(w) <= scaled(w), P, signed, facts=(level,))
    facts = [
        apply_exactly("integral_nonnegative", by_parts(tail(w)), _follows(tail(w) >= 0, P), mu=P, f=tail),
        apply_exactly("integral_nonnegative", by_parts(f(w)), signed, mu=P),
        apply_exactly("integral_monotone", below, mu=P, f=tail, g=scaled),
        as_implication("integral_scale", mu=P, x=1 / x),
    ]
    return kernel.arithmetic(goal, meaning, level, *facts)


@law(almost(A(w), nu), absolutely_continuous=continuous, where_dense=almost(if_then(r > 0, A(w))))
def _by_density(context: Context, _: Term) -> Theorem:
    missed = Lambda(w, ite(A(w), 0, 1))
    changed = apply_exactly("radon_nikodym", context.ground[0], f=missed)
    weightless = _follows(binder(changed.conclusion.args[1])(w).eq(0), mu, context.almost[0])
    null = trans(changed, _zero_integral(weightless))
    return _follows(A(w), nu, apply_exactly("integral_vanishes", _follows(missed(w) >= 0, nu), null, mu=nu, f=missed))


@law(almost(A(w), nu), absolutely_continuous=continuous, almost_everywhere=almost(A(w)))
def null_sets(context: Context, _: Term) -> Theorem:
    weaker = kernel.discharge(A(w), kernel.discharge(r > 0, kernel.assume(A(w))))
    return apply_exactly(_by_density(), context.ground[0], _almost(mu, w, weaker, context.almost[0]))


@law(almost(r > 0, nu), absolutely_continuous=continuous)
def density_positive(context: Context, _: Term) -> Theorem:
    trivial = _almost(mu, w, kernel.discharge(r > 0, kernel.assume(r > 0)))
    return apply_exactly(_by_density(), context.ground[0], trivial, A=Lambda(w, r > 0))


def _is_weight() -> Theorem:
    first, second, third = map(kernel.assume, is_weight.values())
    return kernel.conjoin(first, kernel.conjoin(second, third))


def _against_unit_weight() -> tuple[Theorem, ...]:
    """The measure is its own reweighting by 1, so the ratio of weights applies."""
    one = as_term(1)
    real, signed = (kernel.generalise(w, kernel.numeric(claim)) for claim in (finite(one), one >= 0))
    unit = kernel.conjoin(by_parts(one), kernel.conjoin(real, signed))
    support = kernel.generalise(w, kernel.discharge(g(w) > 0, kernel.numeric(one > 0)))
    ratio = apply_exactly("weighted_ratio", _is_weight(), unit, support, h=Lambda(w, one))
    return kernel.conjuncts(rewrite_theorem(ratio, apply_exactly("unit_weight")))


@law(absolutely_continuous(weighted, mu), **is_weight)
def weighted_continuous(_: Context, __: Term) -> Theorem:
    return _against_unit_weight()[0]


@law(almost(ops.density(weighted, mu, w).eq(g(w))), **is_weight)
def weighted_density(_: Context, goal: Term) -> Theorem:
    """Where the weight is positive, by the ratio of weights. The rest has no mass, so the density vanishes there."""
    continuity, ratio = _against_unit_weight()
    where_positive = kernel.transport(
        apply_exactly("weighted_null_sets", _is_weight(), A=binder(ratio.conclusion)), ratio
    )
    rest = Lambda(w, ite(g(w) > 0, 0, 1))
    unseen = apply_exactly("weighted_null_sets", _is_weight(), A=Lambda(w, rest(w).eq(0)))
    null = _zero_integral(eq_mpr(unseen, _follows(if_then(g(w) > 0, rest(w).eq(0)), mu)))
    changed = kernel.symmetry(apply_exactly("radon_nikodym", continuity, nu=weighted, f=rest))
    mass = binder(lhs(changed))
    elsewhere = apply_exactly("integral_vanishes", _follows(mass(w) >= 0, mu), trans(changed, null), f=mass)
    signs = (
        as_implication("density_nonnegative", nu=weighted),
        kernel.specialise(kernel.assume(is_weight["nonnegative"]), w),
    )
    return _follows(binder(goal)(w), mu, where_positive, elsewhere, facts=signs)


@law(total(f(w), weighted).eq(total(ite(g(w) > 0, f(w) * g(w), 0))), **is_weight)
def weighted_integral(_: Context, __: Term) -> Theorem:
    premises = [*map(kernel.assume, is_weight.values())]
    changed = apply_exactly("radon_nikodym", apply_exactly("weighted_continuous", *premises), nu=weighted)
    equal = apply_exactly("weighted_density", *premises)
    pointwise = discharge_hypotheses(rewrite(binder(rhs(changed))(w), kernel.assume(binder(equal.conclusion)(w))))
    return trans(changed, _same_integrals(_almost(mu, w, pointwise, equal)))


@law(there_is(u, all_of(x < u, u < y, holds(u))), order=x < y, almost_everywhere=ops.almost_everywhere(LINE, holds))
def interval_not_null(context: Context, goal: Term) -> Theorem:
    slope, flat = as_implication("derivative_identity", x=u), as_implication("derivative_constant", x=u, y=1)
    inside = [
        kernel.generalise(u, kernel.arithmetic(if_then(between(x, u, y), claim), slope, flat))
        for claim in (slope.conclusion, finite(lhs(flat)))
    ]
    length = apply_exactly("fundamental_theorem", context.ground[0], *inside, phi=Lambda(u, u), psi=Lambda(u, 1))
    none = as_implication("witness", A=binder(goal), w=u), kernel.assume(~goal)
    empty = _zero_integral(_follows(binder(lhs(length))(u).eq(0), LINE, context.almost[0], var=u, facts=none))
    return kernel.arithmetic(goal, length, kernel.discharge(~goal, empty), *context.ground)


@law(ops.gamma(ops.div(1, 2)).eq(ops.sqrt(PI)))
def gamma_half(_: Context, goal: Term) -> Theorem:
    """The Gaussian integral is twice Euler's integral over the positive half."""
    whole = apply_exactly("gaussian_integral", kernel.numeric(as_term(1) > 0), a=1, b=0)
    half = apply_exactly("gamma_integral", a=1, b=1, c=2)
    while half.conclusion.op is ops.implies:
        half = kernel.modus_ponens(half, kernel.numeric(half.conclusion.args[0]))
    half = rewrite_theorem(half, kernel.numeric(ops.sub(1, 1).eq(0)))
    right, bell = binder(lhs(half)), binder(lhs(whole))
    mirrored = apply_exactly("linear_substitution", kernel.numeric(as_term(-1).ne(0)), phi=right, s=-1, x=0)
    left = binder(lhs(mirrored))
    exponentials = [part for part in (left(u) + right(u)).walk() if part.op is ops.exp]
    same = tuple(rewrite(part, kernel.algebra(part.args[0], bell(u).args[0])) for part in exponentials)
    split = _follows(bell(u).eq(left(u) + right(u)), LINE, as_implication("countable_null", x=0), var=u, facts=same)
    values = [kernel.numeric(part.eq(1)) for part in (whole.conclusion.args[1].args[1], ops.power(1, ops.div(1, 2)))]
    values += [substitution_law(ops.sqrt(PI / 1), PI / 1, PI), as_implication("gamma_range", x=ops.div(1, 2))]
    added = as_implication("integral_add", mu=LINE, f=left, g=right)
    return kernel.arithmetic(goal, whole, half, mirrored, _same_integrals(split), added, *values)


@law(ops.is_probability(ops.iid(P, n)))
def sample_distribution(context: Context, goal: Term) -> Theorem:
    """For a size that is a natural number in fact, though not by its type."""
    return context.apply("distribution", goal)
