"""`sufficient_conditions`: what a model can be shown to meet, in place of a fact that no search could try in full."""

from pbsym.function_classes import CLASSES, OF_NUMBERS, OF_VECTORS
from pbsym.terms import REAL, Lambda, MatrixType, Num, Term, Var, as_term, for_all, fresh, if_then, ops, vocabulary
from pbsym.terms.traversal import open_quantifiers


def sufficient_conditions(claim: Term) -> list[Term]:
    """The claim itself, or conditions that imply it."""
    variables, guards, body = open_quantifiers(claim)
    if body.op not in CLASSES:
        return _of_a_generating_function(claim)
    return [for_all(*variables, if_then(*guards, condition)) for condition in _of_a_function(body)]


def _of_a_function(claim: Term) -> list[Term]:
    """That the domain has one dimension, and a bound on the first or the second derivative."""
    if claim.op in (OF_NUMBERS.subgradient, OF_VECTORS.subgradient):  # of a convex function, its gradient is one
        (function, point, slope), is_flat = claim.args, claim.op is OF_NUMBERS.subgradient
        classes, differentiated = (OF_NUMBERS, ops.derivative) if is_flat else (OF_VECTORS, vocabulary.gradient)
        return [*_of_a_function(classes.below_chords(function, 0)), slope.eq(differentiated(function, point))]
    (function, constant), t = claim.args, fresh("t", REAL, claim.variables)
    domain, point, conditions = function.type.parts[0], as_term(t), list[Term]()
    if isinstance(domain, MatrixType):
        shape = ops.zeros(domain.rows)
        point, conditions = ops.tabulate(shape, lambda _: lambda __: t), [ops.rows(shape).eq(1)]
    slope = ops.derivative(Lambda(t, function(point)), t)
    curvature = ops.derivative(Lambda(t, slope), t)
    bounds = abs(slope) <= constant, abs(curvature) <= constant, curvature >= constant, curvature >= constant
    return [*conditions, for_all(t, bounds[CLASSES.index(claim.op) % len(OF_NUMBERS)])]


def _of_a_generating_function(claim: Term) -> list[Term]:
    """For E[exp(λY)] ≤ exp(λ²c) at every λ, that Y has mean zero and |Y| ≤ √(2c). Hoeffding's lemma does the rest."""
    variables, guards, body = open_quantifiers(claim)
    if not variables or body.op is not ops.le or [side.op for side in body.args] != [ops.integral, ops.exp]:
        return [claim]
    rate, (measure, function), exponent = variables[-1], body.args[0].args, body.args[1].args[0]
    if rate.type is not REAL or not isinstance(function, Lambda) or function.body.op is not ops.exp:
        return [claim]
    outcome, tilt = function.var, function.body.args[0]
    if _degree(tilt, rate) != 1 or _degree(exponent, rate) != 2 or tilt.op is not ops.mul or tilt.args[0] is not rate:
        return [claim]
    value = tilt.args[1]
    if value.op is ops.sub and value.args[1].key == ops.integral(measure, Lambda(outcome, value.args[0])).key:
        value = value.args[0]
    parts = abs(value) <= ops.sqrt(2 * exponent.subs(rate, 1)), ops.integral(measure, Lambda(outcome, value)).eq(0)
    kept = [guard for guard in guards if rate not in guard.variables]
    found = [for_all(*variables[:-1], if_then(*kept, part)) for part in (for_all(outcome, parts[0]), parts[1])]
    return [*found, ops.is_probability(measure)]


def _degree(term: Term, variable: Var) -> int | None:
    """The power of the variable that is a factor of the term, if it stands nowhere else."""
    if term is variable or variable not in term.variables:
        return int(term is variable)
    if term.op not in (ops.mul, ops.div, ops.power):
        return None
    first, second = (_degree(arg, variable) for arg in term.args)
    if first is None or second is None:
        return None
    if term.op is ops.power:
        return 2 * first if term.args[1] is Num(2) else None
    return first + second if term.op is ops.mul else None if second else first
