"""The context in which moments are proved: the automation, taught about Γ, roots and absolute values."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache

from pbsym import kernel
from pbsym.distributions.family import x
from pbsym.errors import Refusal
from pbsym.kernel import Theorem
from pbsym.tactics import Context
from pbsym.tactics.arithmetic import by_arithmetic
from pbsym.tactics.conv import binder, discharge_hypotheses, lhs, rewrite, rewrite_right, rhs, trans
from pbsym.tactics.law import law
from pbsym.tactics.laws.exp_log import exp_div, exp_power
from pbsym.tactics.polynomials import ONE, ZERO, Expansion
from pbsym.tactics.rule import named_rule
from pbsym.tactics.simp.elementary import identity
from pbsym.terms import EXT, INT, NAT, Lambda, Term, Var, all_of, between, if_then, ops
from pbsym.terms.operators import binomial, derivative, digamma, exp, factorial, gamma, log, sqrt

FARTHEST_SHIFT = 4  # Γ(a + k) is written with Γ(a) up to this k


def setting(claims: Iterable[Term | Theorem] = ()) -> Context:
    return Context(
        [*background(), *claims], simplifiers=[gamma_form, _root_form, _signed, _end_coefficient, _digamma_slope]
    )


@cache
def background() -> tuple[Theorem, ...]:
    """Where Γ, factorials and binomial coefficients are finite and positive."""
    n, k = Var("n", NAT), Var("k", INT)
    real = kernel.arithmetic(ops.finite(factorial(n)) & (factorial(n) >= 1), named_rule("factorial_positive").at(n=n))
    factorials = [discharge_hypotheses(kernel.instantiate(real, {n: size})) for size in (x, n, k, n - k)]
    values = [named_rule(name).at(n=n, k=k) for name in ("binomial_value", "binomial_outside")]
    ways = binomial(n, k)
    claim = all_of(ops.finite(ways), ways >= 0, if_then(between(0, k, n), ways > 0), if_then(k > n, ways.eq(0)))
    coefficient = discharge_hypotheses(kernel.instantiate(kernel.arithmetic(claim, *values, *factorials[1:]), {k: x}))
    facts = (named_rule("gamma_range").at(x=x), factorials[0])
    return (*(kernel.generalise(x, fact) for fact in facts), kernel.generalise(n, kernel.generalise(x, coefficient)))


def as_exponential(context: Context, term: Term) -> Theorem:
    """⊢ term = exp(...), for a product of positive factors. Exponents are easier to compare than products."""
    if term.op is exp:
        return kernel.reflexivity(term)
    if term is ONE:
        return kernel.numeric(ONE.eq(exp(0)))
    if term.op not in (ops.mul, ops.div, ops.power):
        return kernel.symmetry(context.apply("exp_log", x=term))
    parts = term.args[:1] if term.op is ops.power else term.args
    holes = {Var(f"?{place}", EXT): as_exponential(context, part) for place, part in enumerate(parts)}
    step = kernel.replace(term.func(*holes, *term.args[len(parts) :]), holes)
    if term.op is ops.mul:
        return trans(step, kernel.symmetry(context.apply("exp_add", rhs(step), side=1)))
    return trans(step, context.apply((exp_div if term.op is ops.div else exp_power)(), rhs(step), side=0))


def equal_products(context: Context, one: Term, other: Term) -> Theorem:
    try:
        first, second = as_exponential(context, one), as_exponential(context, other)
    except Refusal:
        return context.prove(one.eq(other))
    exponents = context.prove(rhs(first).args[0].eq(rhs(second).args[0]))
    return trans(first, kernel.replace(exp(x), {x: exponents}), kernel.symmetry(second))


def constant_part(term: Term) -> Fraction:
    expansion = Expansion(term)
    constants = (number for number, powers in expansion.monomials(expansion.top) if not powers)
    return Fraction(0) if expansion.divisors else next(constants, Fraction(0))


def gamma_form(context: Context, term: Term) -> Theorem | None:
    """Bring the constant in the argument of Γ into [0, 1)."""
    if term.op is not gamma:
        return None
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
def _root_as_exponential(context: Context, goal: Term) -> Theorem:
    half = exp(log(x) / 2)
    square = kernel.symmetry(context.apply("exp_add", x=log(x) / 2, y=log(x) / 2))
    whole = rewrite_right(square, identity(context, log(x) / 2 + log(x) / 2, log(x)))
    facts = [whole, context.apply("exp_log"), context.apply("square_root"), context.prove(half > 0)]
    return kernel.arithmetic(goal, *facts, context.prove(ops.finite(half)))


def _root_form(context: Context, term: Term) -> Theorem | None:
    return context.apply(_root_as_exponential(), term, side=0) if term.op is sqrt else None


def _signed(context: Context, term: Term) -> Theorem | None:
    if term.op is ops.absolute:
        inside = term.args[0]
        for value in (inside, -inside):
            if sign := context.check(value >= 0):
                return kernel.arithmetic(term.eq(value), sign)
    return None


def _end_coefficient(context: Context, term: Term) -> Theorem | None:
    """n choose 0, 1 or n."""
    if term.op is not binomial or not term.variables or term.args[1] not in (ZERO, ONE, term.args[0]):
        return None
    size, chosen = term.args
    product = context.apply("binomial_value", n=size, k=chosen)
    forms = [context.normal(factorial(part)) for part in (chosen, size - chosen, size)]
    if chosen is ONE:
        step = context.apply("factorial_step", n=size - 1)
        forms += [step, rewrite(lhs(step), identity(context, size - 1 + 1, size))]
    return by_arithmetic(context, term.eq(size if chosen is ONE else ONE), [product, *forms])


def _digamma_slope(context: Context, term: Term) -> Theorem | None:
    if term.op is not derivative:
        return None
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
