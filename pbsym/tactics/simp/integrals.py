"""The values of integrals on the line: by an antiderivative, or as a Beta, Gamma or Gaussian integral."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from pbsym import kernel
from pbsym.errors import Refusal
from pbsym.kernel import Theorem
from pbsym.kernel.rational import atoms_of, whole_exponent
from pbsym.tactics.binders import congruence, enter
from pbsym.tactics.context import Context
from pbsym.tactics.conv import binder, eq_mpr, lhs, rewrite, rewrite_right, rhs, trans
from pbsym.tactics.laws.intervals import interval_split, over_the_line, two_halves
from pbsym.tactics.polynomials import ONE, ZERO, Expansion, add_up, order
from pbsym.terms import Lambda, Term, Var, between, ops, unfolded
from pbsym.terms.traversal import replace
from pbsym.terms.vocabulary import interval_integral

MOST_PARTS = 5  # integrations by parts


def pieces_of(term: Term, var: Var) -> dict[Term, Term]:
    """The constant beside each varying part."""
    return {part: constant for constant, part in Expansion(term).collected(lambda atom: var in atom.variables)}


def evaluate_integral(context: Context, term: Term) -> Theorem | None:
    if term.op is interval_integral:
        return _over_interval(context, term)
    if term.op is not ops.integral or term.args[0] is not ops.lebesgue():
        return None
    var, body = binder(term).var, binder(term).body
    pieces = pieces_of(body.args[0], var) if body.op is ops.exp else {}
    if var**2 in pieces and pieces.keys() <= {var, var**2}:
        return _as_multiples(
            context, term, [(ONE, context.apply("gaussian_integral", a=-pieces[var**2], b=pieces.get(var, ZERO)))]
        )
    is_explicit = not any(part.op in (ops.ite, ops.call) and var in part.variables for part in body.walk())
    centre = _centre(body, var) if is_explicit else None
    return None if centre is None else _from_the_centre(context, term, centre)


def _centre(body: Term, var: Var) -> Term | None:
    """The peak of a factor exp(−a·x² + b·x), or the kink of a factor exp(−a·|x − m|)."""
    for atom in (atom for atom in atoms_of([body]) if atom.op is ops.exp):
        pieces = pieces_of(atom.args[0], var)
        if var**2 in pieces:
            return Expansion(-pieces.get(var, ZERO) / (2 * pieces[var**2])).term
        for kink in (pieces_of(part.args[0], var) for part in pieces if part.op is ops.absolute):
            if var in kink and kink.keys() <= {ONE, var}:
                return Expansion(-kink.get(ONE, ZERO) / kink[var]).term
    return None


def _from_the_centre(context: Context, term: Term, centre: Term) -> Theorem:
    halves = two_halves().at(phi=binder(term), x=centre).conclusion.args[1].args[1].args
    up, down = (_from_zero_to_infinity(context, half) for half in halves)
    whole = context.apply(two_halves(), None, finite_by(context, down), phi=binder(term), x=centre)
    return rewrite_right(whole, up, down)


def _over_interval(context: Context, term: Term) -> Theorem | None:
    low, high, function = term.args
    if not context.check(low < high):
        return _in_either_order(context, term)
    whole, var = over_the_line(context, term), context.fresh(binder(term).var, term)
    if high is ops.INFINITY and low.key == (-ops.INFINITY).key:
        return trans(
            whole,
            _as_multiples(context, rhs(whole), [(ONE, kernel.reflexivity(ops.integral(ops.lebesgue(), function)))]),
        )
    if high is ops.INFINITY and low is not ZERO:
        ways = (partial(way, context, whole, var) for way in (_by_a_shift, _as_the_rest, _by_the_logarithm))
        return next(filter(None, map(context.search.tentatively, ways)), None)
    if high is ops.INFINITY:
        return _from_zero_to_infinity(context, term)
    powers = (part for part in function(var).walk() if part.op in (ops.power, ops.sqrt) and var in part.variables)
    if any(whole_exponent(power) is None for power in powers):
        if known := context.search.tentatively(partial(_beta_integral, context, rhs(whole), term)):
            return trans(whole, known)
    inside = context.given(between(low, var, high), bound=var)
    primitive = Lambda(var, _antiderivative(inside, rhs(inside.normal(function(var))), var, MOST_PARTS))
    value = context.apply(
        "fundamental_theorem", rhs(whole), side=0, deep=True, phi=primitive, psi=function, x=low, y=high
    )
    return trans(whole, value)


def _by_a_shift(context: Context, tail: Theorem, var: Var) -> Theorem:
    """`tail` writes an integral from a point to ∞ as one over the line."""
    low, _, function = lhs(tail).args
    shifted = interval_integral(0, ops.INFINITY, Lambda(var, function(var + low)))
    moved = _by_substitution(context, rhs(tail), shifted, "linear_substitution", s=1, x=low)
    return trans(tail, moved, _from_zero_to_infinity(context, shifted))


def _as_the_rest(context: Context, tail: Theorem, _: Var) -> Theorem | None:
    """The integral from 0 on, less that up to the point."""
    low, high, function = lhs(tail).args
    whole = _from_zero_to_infinity(context, interval_integral(0, high, function))
    if not context.check(low > 0) or (first := _over_interval(context, interval_integral(0, low, function))) is None:
        return None
    split = context.given(finite_by(context, first)).apply(interval_split(), low=ZERO, high=high, x=low, phi=function)
    values = (context.prove(ops.finite(rhs(part))) for part in (whole, first))
    return kernel.arithmetic(lhs(tail).eq(rhs(whole) - rhs(first)), split, whole, first, *values)


def _by_the_logarithm(context: Context, tail: Theorem, var: Var) -> Theorem | None:
    """The tail of a power, which becomes that of an exponential."""
    low, high, function = lhs(tail).args
    if any(part.op is ops.exp for part in function.walk()) or not context.check(low > 0):
        return None
    other = interval_integral(ops.log(low), high, Lambda(var, function(ops.exp(var)) * ops.exp(var)))
    moved = _by_substitution(context, rhs(tail), other, "logarithmic_substitution")
    return trans(tail, moved, _by_a_shift(context, over_the_line(context, other), var))


def _from_zero_to_infinity(context: Context, term: Term) -> Theorem:
    whole, var = over_the_line(context, term), context.fresh(binder(term).var, term)
    body = rhs(context.given(var > 0, bound=var).normal(binder(term)(var)))
    known = [_gamma_integral(context, constant, part, var) for part, constant in pieces_of(body, var).items()]
    return trans(whole, _as_multiples(context, rhs(whole), known))


def _beta_integral(context: Context, line: Term, term: Term) -> Theorem | None:
    """⊢ the integral over the `line` = its value, for a multiple of (x − low)^(a − 1)·(high − x)^(b − 1)."""
    low, high, var = *term.args[:2], context.fresh(binder(term).var, term)
    inside = context.given((low < var) & (var < high), bound=var)
    pieces = pieces_of(rhs(inside.normal(ops.log(binder(term)(var)))), var)
    a, b = (Expansion(pieces.pop(rhs(inside.normal(ops.log(gap))), ZERO) + 1).term for gap in (var - low, high - var))
    if pieces.keys() - {ONE}:
        return None
    known = context.apply("beta_integral", x=low, y=high, a=a, b=b, deep=True)
    return _as_multiples(context, line, [(ops.exp(pieces[ONE]) if pieces else ONE, known)])


def _by_substitution(context: Context, line: Term, other: Term, name: str, **values: Any) -> Theorem:
    """⊢ an integral over the `line` = the `other` one between two ends, by the axiom of that name."""
    meaning = over_the_line(context, other)
    rule = context.apply(name, phi=binder(rhs(meaning)), **values)
    scope = enter(context, line)
    same = congruence(context, line, scope, _by_support(scope.context, scope.body.eq(binder(lhs(rule))(scope.var))))
    return kernel.arithmetic(line.eq(other), same, rule, meaning)


def _in_either_order(context: Context, term: Term) -> Theorem | None:
    low, high, function = term.args
    if not context.check(ops.finite(low) & ops.finite(high)):
        return None
    forward, turned = term, interval_integral(high, low, function)
    rising, falling = (_over_interval(context.given(part.args[0] < part.args[1]), part) for part in (forward, turned))
    if rising is None or falling is None:
        return None
    value, level = rhs(rising), context.given(low.eq(high))
    back = context.given(high < low).prove(rhs(falling).eq(-value))
    flat = [level.normal(unfolded(term).args[2]), level.prove(value.eq(0))]
    cases = [(low < high, rising), (high < low, falling), (high < low, back), *((low.eq(high), fact) for fact in flat)]
    facts = [kernel.discharge(case, fact) for case, fact in cases]
    return kernel.arithmetic(
        term.eq(value),
        kernel.unfold(term),
        kernel.unfold(turned),
        context.prove(ops.finite(low) & ops.finite(high)),
        *facts,
    )


def _gamma_integral(context: Context, constant: Term, part: Term, var: Var) -> tuple[Term, Theorem]:
    """The constant and the value of the integral of a multiple of x^(a − 1)·exp(−b·x^c)."""
    pieces = pieces_of(rhs(context.given(var > 0, bound=var).normal(ops.log(part))), var)
    shape, constant = Expansion(pieces.pop(ops.log(var), ZERO) + 1).term, constant * ops.exp(pieces.pop(ONE, ZERO))
    if len(pieces) != 1 or (growth := next(iter(pieces))) not in (var, var**2):
        raise Refusal("integration", "a known integral", part)
    return constant, context.apply(
        "gamma_integral", a=shape, b=Expansion(-pieces[growth]).term, c=whole_exponent(growth) or 1, deep=True
    )


def _as_multiples(context: Context, term: Term, known: list[tuple[Term, Theorem]]) -> Theorem:
    """⊢ the integral = Σ constant · value, if its body is that combination of the bodies of known integrals."""
    scope = enter(context, term)
    body = add_up(constant * binder(lhs(value))(scope.var) for constant, value in known)
    step = congruence(context, term, scope, _by_support(scope.context, scope.body.eq(body)))
    if len(known) == 1 and known[0][0] is ONE:
        same = congruence(context, rhs(step), scope, kernel.arithmetic(body.eq(body.args[1])))
        return trans(step, same, known[0][1])
    return trans(step, _distributed(context, rhs(step), [value for _, value in known]))


def _by_support(context: Context, goal: Term) -> Theorem:
    """An equation between bodies that vanish together off one set."""
    case = next((atom.args[0] for atom in atoms_of(goal.args) if atom.op is ops.ite), None)
    if case is None:
        return context.prove(goal)
    return kernel.arithmetic(goal, *(kernel.discharge(side, context.given(side).prove(goal)) for side in (case, ~case)))


def finite_by(context: Context, value: Theorem) -> Theorem:
    """⊢ the left side is finite, as the right side is."""
    return eq_mpr(rewrite(ops.finite(lhs(value)), value), context.prove(ops.finite(rhs(value))))


def _distributed(context: Context, term: Term, values: list[Theorem]) -> Theorem:
    if len(values) == 1:
        integrable = kernel.arithmetic(
            ops.finite(lhs(values[0])) | binder(term).body.args[0].ne(0), finite_by(context, values[0])
        )
        return rewrite_right(context.apply("integral_scale", term, integrable, side=0), values[0])
    measure, var, body = term.args[0], binder(term).var, binder(term).body
    last = _distributed(context, ops.integral(measure, Lambda(var, body.args[1])), values[-1:])
    step = context.apply("integral_add", term, finite_by(context, last), side=0)
    return rewrite_right(step, _distributed(context, rhs(step).args[0], values[:-1]), last)


def _antiderivative(context: Context, body: Term, var: Var, depth: int) -> Term:
    return add_up(
        constant * _primitive(context, part, var, depth)
        for part, constant in pieces_of(body, var).items()
        if constant is not ZERO
    )


def _primitive(context: Context, part: Term, var: Var, depth: int) -> Term:
    """A guess whose derivative is a multiple of the part, up to simpler parts."""
    for guess in _guesses(part, var) if depth else ():
        slope = rhs(context.normal(ops.derivative(Lambda(var, guess), var)))
        if var not in (ratio := rhs(context.normal(slope / part))).variables and ratio is not ZERO:
            return guess / ratio
        pieces = pieces_of(slope, var)
        if (ratio := pieces.pop(part, ZERO)) is not ZERO and all(_weight(other) < _weight(part) for other in pieces):
            return (
                guess
                - add_up(constant * _primitive(context, other, var, depth - 1) for other, constant in pieces.items())
            ) / ratio
    raise Refusal("integration", "an antiderivative", part)


def _weight(part: Term) -> tuple[int, int]:
    return len(order(part)), sum(whole_exponent(inner) or 0 for inner in part.walk())


def _guesses(part: Term, var: Var) -> Iterator[Term]:
    yield from (var * part, part, Expansion(part / var).term)
    for base, _ in Expansion(part).divisors:
        yield from (part * base, ops.log(base), ops.log(-base))
    for atom in atoms_of([part]):
        if atom.op is ops.sin or atom.op is ops.cos:
            yield replace(part, {atom: (ops.cos if atom.op is ops.sin else ops.sin)(*atom.args)})
        elif atom.op in (ops.log, ops.sqrt):
            yield part * atom.args[0]
