"""Further rewrites of roots, absolute values, powers, extremes and special functions."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import k, n, x, y
from pbsym.kernel.rational import atoms_of, whole_exponent
from pbsym.tactics.arithmetic import by_arithmetic, follows
from pbsym.tactics.context import Context
from pbsym.tactics.conv import replace_subterms, rewrite_right, trans
from pbsym.tactics.law import law
from pbsym.tactics.laws import exp_log as scalars
from pbsym.tactics.polynomials import ONE, ZERO, Expansion, Powers, multiply, of_powers, over
from pbsym.tactics.rule import as_implication
from pbsym.tactics.simp.elementary import constant_term, primes, split_exponential, with_argument
from pbsym.terms import Num, Term, Var, as_term, between, ops
from pbsym.terms.operators import binomial, exp, factorial, log, sqrt

HALF = as_term(Fraction(1, 2))


@law(sqrt(x).eq(y), nonnegative=y >= 0, square=(y**2).eq(x))
def root_unique(context: Context, goal: Term) -> Theorem:
    return kernel.arithmetic(goal, as_implication("square_root"), *context.ground)


@law(exp(HALF * log(x)).eq(sqrt(x)), positive=x > 0)
def half_logarithm(context: Context, goal: Term) -> Theorem:
    halved = kernel.arithmetic(
        (HALF * log(x)).eq(log(sqrt(x))), context.apply(scalars.log_sqrt()), context.apply("log_finite")
    )
    return trans(kernel.replace(exp(y), {y: halved}), context.apply("exp_log", x=sqrt(x)))


@law((x**HALF).eq(sqrt(x)), nonnegative=x >= 0)
def half_power(context: Context, goal: Term) -> Theorem:
    facts = [
        as_implication(half_logarithm()),
        as_implication(scalars.power_range(), a=x, b=HALF),
        as_implication("square_root"),
    ]
    return kernel.arithmetic(goal, *facts, *context.ground)


@law(binomial(n, k).eq(factorial(n) / (factorial(k) * factorial(n - k))), in_range=between(0, k, n))
def binomial_quotient(context: Context, goal: Term) -> Theorem:
    return context.given(context.apply("binomial_value")).prove(goal)


def _factored(term: Term) -> tuple[Fraction, Powers, Powers]:
    expansion = Expansion(term)
    return *expansion.factor(expansion.top), expansion.divisors


def _outside(context: Context, powers: Powers) -> tuple[Term, Term]:
    """What can be taken out of the root of a product, and its square."""
    parts = []
    for base, degree in powers:
        size = next((side for side in (base, -base) if isinstance(side, Num) or context.check(side >= 0)), None)
        parts += [(abs(base) if size is None else size, base**2)] * (degree // 2)
        if degree % 2 and size is not None:
            parts.append((exp(base.args[0] / 2) if base.op is ops.exp else sqrt(size), size))
    return multiply(root for root, _ in parts), multiply(square for _, square in parts)


def _root(context: Context, term: Term) -> Theorem | None:
    """Take squares out, and give each factor of known sign a root of its own."""
    content, above, below = _factored(term.args[0])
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


def _absolute(context: Context, term: Term) -> Theorem | None:
    inner = term.args[0]
    for value, known in ((inner, inner >= 0), (-inner, inner <= 0)):
        if sign := context.check(known):
            return follows(term.eq(value), sign)
    content, above, below = _factored(inner)
    if content == 1 and not below and [degree for _, degree in above] == [1]:
        return None
    value = as_term(abs(content)) * over(
        *(of_powers([(abs(base), degree) for base, degree in side]) for side in (above, below))
    )
    return by_arithmetic(context, term.eq(value))


def _extreme(context: Context, term: Term) -> Theorem | None:
    for small, large in (term.args, term.args[::-1]):
        if order := context.check(small <= large):
            return follows(term.eq(small if term.op is ops.minimum else large), order)
    return None


def _exponential(context: Context, term: Term) -> Theorem | None:
    """Half a logarithm makes a root."""
    if not any(atom.op is ops.log for atom in atoms_of(term.args)):
        return None
    for constant, part in Expansion(term.args[0]).collected(lambda atom: atom.op is ops.log):
        if part.op is ops.log and Expansion(constant * 2 - 1).term is ZERO:
            split = split_exponential(context, term, HALF * part, Expansion(term.args[0] - HALF * part).term)
            return rewrite_right(split, context.apply(half_logarithm(), x=part.args[0]))
    return None


def _logarithm(context: Context, term: Term) -> Theorem | None:
    """Of a product in which the signs of the factors are open."""
    content, above, below = _factored(term.args[0])
    if content == 0 or not below and [degree for _, degree in above] == [1]:
        return None
    sizes = abs(content) * over(*(of_powers([(abs(base), degree) for base, degree in side]) for side in (above, below)))
    if any(base.op is ops.absolute for base, _ in above + below) or not (
        same := by_arithmetic(context, term.args[0].eq(sizes))
    ):
        return None
    parts = [(degree * sign) * log(abs(base)) for sign, side in ((1, above), (-1, below)) for base, degree in side]
    value = sum(parts, log(abs(content)))
    holes = {abs(base): context.fresh(Var(f"?size{place}"), term) for place, (base, _) in enumerate(above + below)}
    general = Context([hole > 0 for hole in holes.values()]).check(
        replace_subterms(log(sizes).eq(value), holes), deep=True
    )
    if general is None:
        return None
    split = context.guarded(kernel.instantiate(general, {hole: size for size, hole in holes.items()}), "logarithm")
    return trans(kernel.replace(log(y), {y: same}), split)


def _power(context: Context, term: Term) -> Theorem | None:
    """Of a base that may be zero or negative."""
    base, exponent = term.args
    if whole_exponent(term) is not None:
        return None
    if exponent.key == HALF.key:
        return context.apply(half_power(), term, side=0)
    if base is ONE or base.op is ops.mul:
        return context.apply("power_of_product", term, side=0)
    if exponent.op is ops.add and (step := context.attempt("power_add", term, side=0)):
        return step
    if exponent.op is ops.mul and isinstance(times := exponent.args[0], Num) and times.value.denominator == 1:
        rest = Expansion(exponent - exponent.args[1]).term
        return trans(
            with_argument(context, term, rest + exponent.args[1], 1),
            context.apply("power_add", x=base, m=rest, n=exponent.args[1]),
        )
    return None


def _gamma(context: Context, term: Term) -> Theorem | None:
    if term.args[0].key == HALF.key:
        return context.apply("gamma_half")
    if constant_term(term.args[0]) <= 0:
        return None
    lower = Expansion(term.args[0] - 1).term
    return trans(with_argument(context, term, lower + 1), context.apply("gamma_step", x=lower))


def _factorial(context: Context, term: Term) -> Theorem | None:
    """(n − 1)! = n!/n."""
    if constant_term(term.args[0]) >= 0:
        return None
    higher = Expansion(term.args[0] + 1).term
    step = trans(
        with_argument(context, factorial(higher), term.args[0] + 1), context.apply("factorial_step", n=term.args[0])
    )
    return by_arithmetic(context, term.eq(factorial(higher) / higher), [step])


_REWRITERS: dict[Any, Callable[[Context, Term], Theorem | None]] = {
    ops.sqrt: _root, ops.absolute: _absolute, ops.minimum: _extreme, ops.maximum: _extreme, ops.exp: _exponential,
    ops.log: _logarithm, ops.power: _power, ops.gamma: _gamma, ops.factorial: _factorial,
    ops.binomial: lambda context, term: context.apply(binomial_quotient(), term, side=0),
}  # fmt: skip


def simplifier(context: Context, term: Term) -> Theorem | None:
    return _REWRITERS[term.op](context, term) if term.op in _REWRITERS else None
