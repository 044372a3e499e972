"""Rewrites of exp, log, roots and powers, for the normal form."""

from fractions import Fraction
from typing import Any

from flint import fmpz

from pbsym import kernel
from pbsym.kernel import Theorem, enclosure
from pbsym.kernel.axioms.symbols import x, y
from pbsym.kernel.rational import atoms_of, whole_exponent
from pbsym.tactics.arithmetic import by_arithmetic
from pbsym.tactics.context import Context
from pbsym.tactics.conv import rewrite_right, rewrite_theorem, rhs, trans
from pbsym.tactics.index import as_implication
from pbsym.tactics.law import law
from pbsym.tactics.laws import elementary as scalars
from pbsym.tactics.polynomials import ONE, ZERO, Expansion, Powers, add_up, multiply, of_powers, over
from pbsym.terms import EXT, Num, Term, Var, as_term, ops, unfolded
from pbsym.terms.operators import exp, log, sqrt
from pbsym.terms.traversal import replace
from pbsym.terms.vocabulary import norm

LARGEST_FACTORED = 10**18
_HOLES = (Var("?first", EXT), Var("?second", EXT))


def identity(context: Context, one: Term, other: Term) -> Theorem:
    """⊢ one = other, for two ways to write a rational function."""
    same = one.key == other.key
    return kernel.reflexivity(one, other) if same else context.guarded(kernel.algebra(one, other), "algebra")


def with_argument(context: Context, term: Term, argument: Term, place: int = 0) -> Theorem:
    """Rewrite one argument by algebra."""
    template = term.func(*term.args[:place], _HOLES[0], *term.args[place + 1 :])
    return kernel.replace(template, {_HOLES[0]: identity(context, term.args[place], argument)})


def exact_value(context: Context, term: Term) -> Theorem | None:
    """⊢ a closed term = its value, if that is a fraction."""
    try:
        value = None if term.variables else enclosure.evaluate(term, {})
    except enclosure.Undecided:
        return None
    small = isinstance(value, Fraction) and max(abs(value.numerator), value.denominator) < 10**1000
    return kernel.numeric(term.eq(value)) if small else None


def merge_exponentials(context: Context, term: Term) -> Theorem | None:
    """Leave one exponential in each monomial, none as a divisor, and no square of a root."""
    if not any(atom.op in (ops.exp, ops.sqrt, ops.absolute, norm) for atom in atoms_of([term])):
        return None
    expansion = Expansion(term)
    below = [power for power in expansion.divisors if power[0].op is ops.exp]
    equations: dict[Term, Theorem] = {}

    def regrouped(powers: Powers, divisors: Powers) -> Term:
        above = [power for power in powers if power[0].op is ops.exp]
        factors = [over(of_powers(above), of_powers(divisors))]
        if factors[0].op is not ops.exp and factors[0] is not ONE:
            equations[factors[0]] = as_exponential(context, factors[0])
        for base, degree in powers:
            if base.op in (ops.sqrt, ops.absolute, norm) and degree > 1:
                equations[base**2] = _square(context, base)
                factors += [base**2] * (degree // 2) + [base] * (degree % 2)
            elif base.op is not ops.exp:
                factors.append(of_powers([(base, degree)]))
        return multiply(factors)

    top = add_up(as_term(number) * regrouped(powers, below) for number, powers in expansion.monomials(expansion.top))
    bottom = regrouped([power for power in expansion.divisors if power not in below], [])
    return rewrite_right(identity(context, term, over(top, bottom)), *equations.values()) if equations else None


def _square(context: Context, root: Term) -> Theorem:
    if root.op is norm:
        return rewrite_theorem(_square(context, unfolded(root)), kernel.symmetry(kernel.unfold(root)))
    return context.apply((scalars.sqrt_square if root.op is ops.sqrt else scalars.abs_square)(), x=root.args[0])


def split_exponential(context: Context, term: Term, first: Term, second: Term) -> Theorem:
    """⊢ exp(a) = exp(first)·exp(second)."""
    return trans(with_argument(context, term, first + second), context.apply("exp_add", x=first, y=second))


def extract_powers(context: Context, term: Term) -> Theorem | None:
    """Take a whole multiple of a logarithm out of the exponent."""
    if value := exact_value(context, term):
        return value
    if not any(atom.op is ops.log for atom in atoms_of(term.args)):
        return None
    for constant, part in Expansion(term.args[0]).collected(lambda atom: atom.op is ops.log):
        whole = constant_term(constant) if part.op is ops.log else 0
        if whole and abs(whole) <= 64:
            split = split_exponential(context, term, as_term(whole) * part, Expansion(term.args[0] - whole * part).term)
            return rewrite_right(split, kernel.symmetry(context.apply("real_power", x=part.args[0], y=whole)))
    return None


def constant_part(polynomial: Term) -> Fraction:
    """The term of degree 0; 0 for a proper quotient."""
    expansion = Expansion(polynomial)
    constants = (number for number, powers in expansion.monomials(expansion.top) if not powers)
    return Fraction(0) if expansion.divisors else next(constants, Fraction(0))


def constant_term(polynomial: Term) -> int:
    """`constant_part`, rounded down."""
    return constant_part(polynomial) // 1


def expand_logarithm(context: Context, term: Term) -> Theorem | None:
    """⊢ the logarithm of a product = a sum of logarithms of irreducible factors."""
    argument = term.args[0]
    if argument.op is ops.exp or argument.op is ops.sqrt:
        return context.apply((scalars.log_exp if argument.op is ops.exp else scalars.log_sqrt)(), term, side=0)
    if argument is ONE:
        return exact_value(context, term)
    expansion = Expansion(argument)
    content, above = expansion.factor(expansion.top)
    if content == 0:
        return None
    above, below = primes(abs(content.numerator)) + above, primes(content.denominator) + expansion.divisors
    if not below and [degree for _, degree in above] == [1]:
        return None
    factored = over(
        *(of_powers([(_positive(context, base), degree) for base, degree in side]) for side in (above, below))
    )
    step = with_argument(context, term, factored)
    return trans(step, _split_logarithm(context, rhs(step), {base for base, _ in above + below}))


def primes(number: int) -> Powers:
    factors = fmpz(number).factor() if number < LARGEST_FACTORED else [(number, 1)]
    return [(as_term(int(prime)), int(degree)) for prime, degree in factors]


def _positive(context: Context, factor: Term) -> Term:
    return factor if isinstance(factor, Num) or context.check(factor > 0) else -factor


def _split_logarithm(context: Context, term: Term, factors: set[Term]) -> Theorem:
    rules: dict[Any, Any] = {ops.mul: scalars.log_mul, ops.div: scalars.log_div, ops.power: scalars.log_power}
    argument = term.args[0]
    if argument in factors or argument.op not in rules:
        return kernel.reflexivity(term)
    step = context.apply(rules[argument.op](), term, side=0)
    return rewrite_right(
        step, *(_split_logarithm(context, part, factors) for part in rhs(step).args if part.op is ops.log)
    )


def reduce_power(context: Context, term: Term) -> Theorem | None:
    """⊢ a power = its exact value, an exponential, or a lower power times the base."""
    if whole_exponent(term) is not None:
        return None
    base, exponent = term.args
    if found := exact_value(context, term) or context.attempt("real_power", term, side=0):
        return found
    if constant_term(exponent) > 0:
        lower = Expansion(exponent - 1).term
        return trans(with_argument(context, term, lower + 1, 1), context.apply(scalars.power_step(), x=base, n=lower))
    return context.apply("power_of_zero", term, side=0) if base is ZERO else None


HALF = as_term(Fraction(1, 2))


@law(exp(HALF * log(x)).eq(sqrt(x)), positive=x > 0)
def half_logarithm(context: Context, goal: Term) -> Theorem:
    halved = kernel.arithmetic(
        (HALF * log(x)).eq(log(sqrt(x))), context.apply(scalars.log_sqrt()), context.apply("log_finite")
    )
    return trans(kernel.replace(exp(y), {y: halved}), context.apply("exp_log", x=sqrt(x)))


@law((x**HALF).eq(sqrt(x)), "simplify", nonnegative=x >= 0)
def half_power(context: Context, goal: Term) -> Theorem:
    facts = [
        as_implication(half_logarithm()),
        as_implication(scalars.power_range(), a=x, b=HALF),
        as_implication("square_root"),
    ]
    return kernel.arithmetic(goal, *facts, *context.ground)


def factorisation(term: Term) -> tuple[Fraction, Powers, Powers]:
    expansion = Expansion(term)
    return *expansion.factor(expansion.top), expansion.divisors


def extract_root(context: Context, term: Term) -> Theorem | None:
    """⊢ exp(a + ½ log x) = √x · exp(a)."""
    if not any(atom.op is ops.log for atom in atoms_of(term.args)):
        return None
    for constant, part in Expansion(term.args[0]).collected(lambda atom: atom.op is ops.log):
        if part.op is ops.log and constant_part(constant) == Fraction(1, 2):
            split = split_exponential(context, term, HALF * part, Expansion(term.args[0] - HALF * part).term)
            return rewrite_right(split, context.apply(half_logarithm(), x=part.args[0]))
    return None


def expand_logarithm_by_size(context: Context, term: Term) -> Theorem | None:
    """⊢ the logarithm of a product = a sum over the absolute values of factors whose signs are open."""
    content, above, below = factorisation(term.args[0])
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
    general = Context([hole > 0 for hole in holes.values()]).check(replace(log(sizes).eq(value), holes), deep=True)
    if general is None:
        return None
    split = context.guarded(kernel.instantiate(general, {hole: size for size, hole in holes.items()}), "logarithm")
    return trans(kernel.replace(log(y), {y: same}), split)


def split_power(context: Context, term: Term) -> Theorem | None:
    """⊢ a power of a base that may be zero or negative = a product of powers."""
    base, exponent = term.args
    if whole_exponent(term) is not None:
        return None
    if base is ONE or base.op is ops.mul:
        return context.apply("power_of_product", term, side=0)
    _, above, below = factorisation(base)
    if not below and sum(degree for _, degree in above) > 1:
        factor = above[0][0]
        split = with_argument(context, term, Expansion(base / factor).term * factor)
        return trans(split, context.apply("power_of_product", rhs(split), side=0))
    if exponent.op is ops.add and (step := context.attempt("power_add", term, side=0)):
        return step
    if exponent.op is ops.mul and isinstance(times := exponent.args[0], Num) and times.value.denominator == 1:
        rest = Expansion(exponent - exponent.args[1]).term
        return trans(
            with_argument(context, term, rest + exponent.args[1], 1),
            context.apply("power_add", x=base, m=rest, n=exponent.args[1]),
        )
    return None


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
    return trans(
        step, context.apply((scalars.exp_div if term.op is ops.div else scalars.exp_power)(), rhs(step), side=0)
    )
