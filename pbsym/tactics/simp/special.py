"""Rewrites of roots, absolute values, extrema, factorials, binomial coefficients and Γ."""

from fractions import Fraction

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import k, n, x, y
from pbsym.kernel.rational import atoms_of
from pbsym.tactics.arithmetic import by_arithmetic, follows
from pbsym.tactics.context import Context
from pbsym.tactics.conv import binder, lhs, rewrite, rewrite_right, rhs, trans
from pbsym.tactics.index import as_implication
from pbsym.tactics.law import law
from pbsym.tactics.laws import elementary as scalars
from pbsym.tactics.laws.induction import by_induction
from pbsym.tactics.polynomials import ONE, ZERO, Expansion, Powers, multiply, of_powers, over
from pbsym.tactics.simp.elementary import (
    constant_part,
    constant_term,
    exact_value,
    factorisation,
    identity,
    primes,
    with_argument,
)
from pbsym.terms import INT, Lambda, Num, Term, as_term, between, is_subtype, ops
from pbsym.terms.operators import binomial, derivative, digamma, exp, factorial, gamma, log, sqrt


@law(sqrt(x).eq(y), nonnegative=y >= 0, square=(y**2).eq(x))
def root_unique(context: Context, goal: Term) -> Theorem:
    return kernel.arithmetic(goal, as_implication("square_root"), *context.ground)


@law(binomial(n, k).eq(factorial(n) / (factorial(k) * factorial(n - k))), "simplify", in_range=between(0, k, n))
def binomial_quotient(context: Context, goal: Term) -> Theorem:
    return context.given(context.apply("binomial_value")).prove(goal)


def _outside(context: Context, powers: Powers) -> tuple[Term, Term]:
    """The factor that can be taken out of the root of a product, and its square."""
    parts = []
    for base, degree in powers:
        size = next((side for side in (base, -base) if isinstance(side, Num) or context.check(side >= 0)), None)
        parts += [(abs(base) if size is None else size, base**2)] * (degree // 2)
        if degree % 2 and size is not None:
            parts.append((exp(base.args[0] / 2) if base.op is ops.exp else sqrt(size), size))
    return multiply(root for root, _ in parts), multiply(square for _, square in parts)


def factor_root(context: Context, term: Term) -> Theorem | None:
    """Take squares out, and give each factor of known sign a root of its own."""
    content, above, below = factorisation(term.args[0])
    tops, bottoms = primes(abs(content.numerator)) + above, primes(content.denominator) + below
    if content == 0 or not bottoms and [degree for _, degree in tops] == [1] and tops[0][0].op is not ops.exp:
        return None
    (top, squared_top), (bottom, squared_bottom) = (_outside(context, powers) for powers in (tops, bottoms))
    if top is bottom is ONE:
        return None
    rest = Expansion(term.args[0] * squared_bottom / squared_top).term
    value = over(multiply([top, ONE if rest is ONE else sqrt(rest)]), bottom)
    squares = [
        context.apply(scalars.sqrt_square(), x=part.args[0]) for part in atoms_of([value]) if part.op is ops.sqrt
    ]
    squares += [context.normal(part**2) for part in atoms_of([value]) if part.op is ops.exp]
    square = by_arithmetic(context, (value**2).eq(term.args[0]), squares)
    return square and context.apply(root_unique(), term.eq(value), square)


def factor_absolute(context: Context, term: Term) -> Theorem | None:
    """The absolute value of a product, as the product of those of its factors."""
    content, above, below = factorisation(term.args[0])
    if content == 1 and not below and [degree for _, degree in above] == [1]:
        return None
    value = as_term(abs(content)) * over(
        *(of_powers([(abs(base), degree) for base, degree in side]) for side in (above, below))
    )
    return by_arithmetic(context, term.eq(value))


def resolve_extremum(context: Context, term: Term) -> Theorem | None:
    for small, large in (term.args, term.args[::-1]):
        if order := context.check(small <= large):
            return follows(term.eq(small if term.op is ops.minimum else large), order)
    return None


def raise_factorial(context: Context, term: Term) -> Theorem | None:
    """(n − 1)! = n!/n."""
    if constant_term(term.args[0]) >= 0:
        return None
    higher = Expansion(term.args[0] + 1).term
    step = trans(
        with_argument(context, factorial(higher), term.args[0] + 1), context.apply("factorial_step", n=term.args[0])
    )
    return by_arithmetic(context, term.eq(factorial(higher) / higher), [step])


def lower_factorial(context: Context, term: Term) -> Theorem | None:
    if not term.variables or constant_term(term.args[0]) <= 0:
        return exact_value(context, term)
    lower = Expansion(term.args[0] - 1).term
    return trans(with_argument(context, term, lower + 1), context.apply("factorial_step", n=lower))


@law(gamma(n + 1).eq(factorial(n)))
def gamma_factorial(context: Context, goal: Term) -> Theorem:
    facts = context.apply("gamma_step", x=n + 1), context.apply("factorial_step")
    base = kernel.arithmetic(goal.subs(n, 0), *(context.normal(side) for side in goal.subs(n, 0).args))
    return by_induction(goal, base, kernel.arithmetic(ops.implies(goal, goal.subs(n, n + 1)), *facts))


def gamma_as_factorial(context: Context, term: Term) -> Theorem | None:
    if not term.variables or not all(is_subtype(atom.type, INT) for atom in atoms_of(term.args)):
        return None
    lower = Expansion(term.args[0] - 1).term
    return trans(with_argument(context, term, lower + 1), context.apply(gamma_factorial(), n=lower))


@law(binomial(n, 1).eq(n) & binomial(n, 2).eq(n * (n - 1) / 2))
def small_coefficients(context: Context, goal: Term) -> Theorem:
    first = kernel.arithmetic(binomial(n, 0).eq(1), end_coefficient(context, binomial(n, 0)))  # type: ignore[arg-type]
    steps = [
        rewrite_right(context.apply(scalars.pascal(), k=c), kernel.numeric(ops.sub(c, 1).eq(c - 1))) for c in (1, 2)
    ]
    base = kernel.arithmetic(goal.subs(n, 0), *(context.normal(binomial(0, c)) for c in (1, 2)))
    return by_induction(goal, base, kernel.arithmetic(ops.implies(goal, goal.subs(n, n + 1)), first, *steps))


def small_coefficient(context: Context, term: Term) -> Theorem | None:
    """⊢ n choose 1 or 2 = its polynomial, also where n is smaller."""
    if not term.variables or term.args[1] not in (ONE, Num(2)):
        return None
    return kernel.conjuncts(context.apply(small_coefficients(), n=term.args[0]))[term.args[1] is not ONE]


FARTHEST_SHIFT = 8  # Γ(a + k) is written with Γ(a) up to this k


def shift_gamma(context: Context, term: Term) -> Theorem | None:
    """Bring the constant in the argument of Γ into [0, 1)."""
    argument = term.args[0]
    shift = constant_part(argument)
    if not argument.variables and shift.denominator == 1 or abs(shift) > FARTHEST_SHIFT:
        return None
    if shift >= 1:
        lower = Expansion(argument - 1).term
        return trans(rewrite(term, identity(context, argument, lower + 1)), context.apply("gamma_step", x=lower))
    if shift < 0:
        facts = [context.apply(name, x=argument) for name in ("gamma_step", "gamma_range")]
        return kernel.arithmetic(term.eq(gamma(argument + 1) / argument), *facts, context.prove(argument > 0))
    if argument.variables or shift != Fraction(1, 2):
        return None
    return trans(rewrite(term, identity(context, argument, ops.div(1, 2))), context.apply("gamma_half"))


@law(sqrt(x).eq(exp(log(x) / 2)), positive=x > 0)
def root_by_logarithm(context: Context, goal: Term) -> Theorem:
    half = exp(log(x) / 2)
    square = kernel.symmetry(context.apply("exp_add", x=log(x) / 2, y=log(x) / 2))
    whole = rewrite_right(square, identity(context, log(x) / 2 + log(x) / 2, log(x)))
    facts = [whole, context.apply("exp_log"), context.apply("square_root"), context.prove(half > 0)]
    return kernel.arithmetic(goal, *facts, context.prove(ops.finite(half)))


def root_as_exponential(context: Context, term: Term) -> Theorem | None:
    return context.apply(root_by_logarithm(), term, side=0)


def resolve_absolute(context: Context, term: Term) -> Theorem | None:
    """The absolute value of a term whose sign is known."""
    inner = term.args[0]
    for value, known in ((inner, inner >= 0), (-inner, inner <= 0)):
        if sign := context.check(known):
            return follows(term.eq(value), sign)
    return None


def end_coefficient(context: Context, term: Term) -> Theorem | None:
    """⊢ n choose 0, 1 or n = its value."""
    if not term.variables or term.args[1] not in (ZERO, ONE, term.args[0]):
        return None
    size, chosen = term.args
    product = context.apply("binomial_value", n=size, k=chosen)
    forms = [context.normal(factorial(part)) for part in (chosen, size - chosen, size)]
    if chosen is ONE:
        step = context.apply("factorial_step", n=size - 1)
        forms += [step, rewrite(lhs(step), identity(context, size - 1 + 1, size))]
    return by_arithmetic(context, term.eq(size if chosen is ONE else ONE), [product, *forms])


def differentiate_digamma(context: Context, term: Term) -> Theorem | None:
    function = binder(term, 0)
    if function.body.op is not digamma or function.body.args[0] is function.var:
        return None
    return digamma_slope(context, function, term.args[1])


def digamma_slope(context: Context, function: Lambda, point: Term) -> Theorem:
    """The chain rule, for a function u ↦ ψ(g(u))."""
    inner = Lambda(function.var, function.body.args[0])
    slope = context.normal(derivative(inner, point))
    exists = kernel.arithmetic(ops.finite(derivative(inner, point)), slope, context.prove(ops.finite(rhs(slope))))
    outer = Lambda(x, digamma(x))
    return rewrite_right(context.apply("chain_rule", None, exists, phi=inner, psi=outer, x=point), slope)
