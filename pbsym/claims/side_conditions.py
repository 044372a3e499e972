"""`definedness` and `measurability`: the side conditions of a claim that an author takes for granted."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from pbsym.claims.distributions import is_named
from pbsym.kernel.enclosure import decide
from pbsym.kernel.rational import whole_exponent
from pbsym.tactics.atoms import BINDERS, EXTREMA, deep_leaves, leaves
from pbsym.tactics.conv import binder
from pbsym.tactics.matrices.means import has_a_mean
from pbsym.tactics.simp.moments import sources
from pbsym.terms import (
    INT,
    PROP,
    REAL,
    Definition,
    Function,
    Lambda,
    MatrixType,
    MeasureType,
    Num,
    Number,
    Term,
    Type,
    Var,
    between,
    for_all,
    fresh,
    is_subtype,
    ops,
    unfolded,
)
from pbsym.terms.vocabulary import (
    KL,
    covariance,
    gradient,
    interval_integral,
    jointly_measurable,
    matrix_mean,
    variance,
    with_probability,
)

_COMPARISONS = (ops.eq, ops.le, ops.lt, ops.ge, ops.gt)
MOMENTS = (*BINDERS, ops.derivative, ops.limit, KL)


def definedness(term: Term) -> list[Term]:
    """The conditions under which every part of the term is a real number, innermost first."""
    if is_about_infinity(term):
        return []
    return [*{claim.key: claim for claim in _conditions(term)}.values()]


def of_summands(term: Term) -> list[Term]:
    """The conditions that let a mean pass a finite sum: each term has a mean too."""
    if is_about_infinity(term):
        return []
    means = (leaf for leaf in deep_leaves(term) if leaf.op is ops.integral and binder(leaf).body.op is ops.summation)
    found = []
    for mean in means:
        point, (low, high, _) = binder(mean).var, binder(mean).body.args
        index, summand = binder(binder(mean).body).var, binder(binder(mean).body).body
        if high is not ops.INFINITY and point not in (*low.variables, *high.variables) and summand.op is ops.call:
            if index not in (*low.variables, *high.variables, *mean.args[0].variables):
                each = ops.finite(ops.integral(mean.args[0], Lambda(point, summand)))
                found.append(ops.forall(Lambda(index, ops.implies(between(low, index, high), each))))
    return found


def of_stated_means(facts: Iterable[Term]) -> list[Term]:
    """That a random vector whose mean a fact gives is integrable."""
    means = (fact.args[0] for fact in facts if fact.op is ops.eq and fact.args[0].op is matrix_mean)
    return [has_a_mean(mean) for mean in means]


def of_stated_roots(facts: Iterable[Term], claim: Term) -> list[Term]:
    """That a root in a comparison of the claim's own numbers is real, where the claim has done away with it."""
    near = (fact for fact in facts if fact.op in _COMPARISONS and {*fact.variables} <= {*claim.variables})
    roots = (leaf for fact in near for leaf in leaves(fact) if leaf.op is ops.sqrt and leaf not in claim.walk())
    return [root.args[0] >= 0 for root in dict.fromkeys(roots) if root.variables]


def of_random_vectors(claim: Term, facts: Sequence[Term]) -> list[Term]:
    """That the random vectors in a mean have first and second moments, if some mean of a vector is spoken of."""
    parts = [part for term in (claim, *facts) for part in term.walk() if {*part.variables} <= {*term.variables}]
    if is_about_infinity(claim) or all(part.op is not matrix_mean for part in parts):
        return []
    found = []
    for mean in (part for part in parts if part.op in (ops.integral, matrix_mean, variance)):
        var, inside = binder(mean).var, sources(binder(mean).body, binder(mean).var)
        vectors = [x for x in inside if isinstance(x.type, MatrixType) and {*x.variables} <= {var, *mean.variables}]
        vectors = [x for x in vectors if x.type.parts[1].value == 1][:2]
        for matrix in (*vectors, *(x @ ops.transpose(y) for x in vectors for y in vectors)):
            found.append(has_a_mean(matrix_mean(mean.args[0], Lambda(var, matrix))))
    return [*{exists.key: exists for exists in found}.values()]


def is_about_infinity(claim: Term) -> bool:
    """Whether the claim mentions ∞ or finiteness. Nothing is granted to such a claim."""
    return any(part is ops.INFINITY or part.op is ops.finite for part in _asserted(claim))


def _asserted(claim: Term) -> Iterator[Term]:
    if claim.op is ops.implies or claim.op is with_probability:
        yield from _asserted(claim.args[-1])
    elif claim.type is PROP or isinstance(claim, Lambda) or not any(isinstance(arg, Lambda) for arg in claim.args):
        yield claim
        for part in claim.args:
            yield from _asserted(part)
    else:
        yield claim


def _conditions(term: Term) -> Iterator[Term]:
    op, args = term.op, term.args
    if op is KL:
        yield from () if all(map(is_named, args)) else (ops.absolutely_continuous(*args), ops.finite(term))
    elif op is gradient:
        var = binder(term, 0).var
        yield from (Lambda(var, claim)(args[1]) for claim in _conditions(binder(term, 0).body))
        yield ops.forall(Lambda(direction := fresh("B", var.type, term.variables), _has_slope(term, direction)))
    elif isinstance(term.type, MeasureType):
        return
    elif op is interval_integral and not term.variables:  # nothing is granted of it, and its value shows this
        yield ops.finite(term)
    elif op is interval_integral:
        yield from (claim for end in args[:2] for claim in _conditions(end))
        yield from (claim for claim in _conditions(binder(term).body) if binder(term).var not in claim.variables)
        _, unless_ascending, forward = unfolded(term).args
        yield from _conditions(ops.ite(*unless_ascending.args[:2], forward))
    elif op is matrix_mean:
        yield from _under(ops.almost_everywhere(args[0], Lambda(binder(term).var, ops.TRUE)), binder(term))
        yield has_a_mean(term)
    elif op is with_probability:
        yield from _under(term, binder(term))
    elif isinstance(op, Definition):
        yield from () if term.type is PROP else _conditions(unfolded(term))
        if op is covariance:  # which, with the means, says the same
            point = fresh(binder(term).var.name, binder(term).var.type, term.variables)
            yield ops.finite(ops.integral(args[0], Lambda(point, args[1](point) * args[2](point))))
    elif op is ops.ite or op is ops.implies:
        yield from _conditions(args[0]) if op is ops.ite else ()
        for case, branch in zip((args[0], ~args[0]), args[1:], strict=False):
            for claim in _conditions(branch):
                is_apart = op is ops.implies and not {*claim.variables} & {*case.variables}
                yield claim if is_apart else ops.implies(case, claim)
    elif op is not None:
        for place, arg in enumerate(args):
            yield from _under(term, binder(term, place)) if isinstance(arg, Lambda) else _conditions(arg)
        if op is ops.summation or op is ops.product:
            yield from (
                ops.is_integer(end) for end in args[:2] if end is not ops.INFINITY and not is_subtype(end.type, INT)
            )
        yield from _own(term)


def _under(term: Term, function: Lambda) -> Iterator[Term]:
    var = function.var
    for claim in _conditions(function.body):
        if var not in claim.variables:
            yield claim
        elif term.op is ops.integral or term.op is ops.almost_everywhere:
            yield ops.almost_everywhere(term.args[0], Lambda(var, claim))
        elif term.op in (ops.summation, ops.product) and not any(var in end.variables for end in term.args[:2]):
            yield ops.forall(Lambda(var, ops.implies(between(term.args[0], var, term.args[1]), claim)))
        elif term.op in EXTREMA and is_about_a_moment(claim) and function is term.args[1]:
            yield ops.forall(Lambda(var, ops.implies(binder(term, 0)(var), claim)))
        elif term.op is ops.derivative:
            is_slope = claim.op is ops.finite and claim.args[0].op is ops.derivative
            yield (
                ops.forall(Lambda(var, claim))
                if is_slope and _is_opaque(claim.args[0])
                else Lambda(var, claim)(term.args[1])
            )
        elif term.op is ops.forall or term.op is with_probability and is_about_a_moment(claim):
            yield ops.forall(Lambda(var, claim))


def _has_slope(slope: Term, direction: Var) -> Term:
    distance = fresh("s", REAL, slope.variables)
    return ops.finite(ops.derivative(Lambda(distance, slope.args[0](slope.args[1] + distance * direction)), 0))


def _is_opaque(slope: Term) -> bool:
    """Whether it is the derivative of a function variable, or of such a derivative."""
    body = binder(slope, 0).body
    return body.op is ops.call or body.op is ops.derivative and _is_opaque(body)


def _smooth_parts(slope: Term) -> Iterator[Term]:
    """The conditions that each function variable in a derivative is differentiable where it is used."""
    var, body, point = binder(slope, 0).var, binder(slope, 0).body, slope.args[1]
    for part in body.walk():
        if part.op is ops.call and var in part.args[1].variables and var not in part.args[0].variables:
            if (
                isinstance(part.type, Number)
                and isinstance(part.args[1].type, Number)
                and part.args[0].type.parts[0] is not INT
            ):
                if {*part.variables} <= {*body.variables}:
                    yield ops.finite(ops.derivative(part.args[0], Lambda(var, part.args[1])(point)))


def _own(term: Term) -> Iterator[Term]:
    op, args = term.op, term.args
    if op is ops.div and not (isinstance(args[1], Num) and args[1].value):
        yield args[1].ne(0)
    elif op is ops.log:
        yield args[0] > 0
    elif op is ops.sqrt:
        yield args[0] >= 0
    elif op is ops.power and (whole_exponent(term) or 0) < 0:
        yield args[0].ne(0)
    elif op is ops.power and not is_subtype(term.type, REAL) and whole_exponent(term) is None:
        yield from _of_power(*args)
    elif op is ops.density and all(isinstance(one, Var) and one.type is args[0].type for one in args[:2]):
        yield ops.absolutely_continuous(*args[:2])
    elif op is ops.inverse:
        yield ops.det(args[0]).ne(0)
    elif op is ops.gamma or op is ops.digamma:
        yield args[0] > 0 if args[0].variables else ops.finite(term)
    elif (
        op in (ops.integral, ops.derivative, ops.limit, ops.sequence_limit)
        or op is ops.summation
        and args[1] is ops.INFINITY
    ):
        yield from _smooth_parts(term) if op is ops.derivative else ()
        yield from _unconditioned(term) if op is ops.integral else ()
        yield ops.finite(term)
    elif op is ops.conditional:
        yield from (ops.measurable(args[2]), ops.finite(ops.integral(*args[:2])))
    elif op in EXTREMA and _is_over_an_unknown_class(term):
        yield ops.finite(term)
    elif op in (ops.factorial, ops.binomial) and not is_subtype(term.type, REAL):
        yield from (ops.is_integer(arg) for arg in args if not is_subtype(arg.type, INT))
        yield args[0] >= 0
    elif op is ops.call and isinstance(term.type, Number) and not is_subtype(term.type, REAL):
        yield ops.finite(term)


def _unconditioned(mean: Term) -> Iterator[Term]:
    """For E[A·E[B | Y]], that A·B has a mean."""
    var, body = binder(mean).var, binder(mean).body
    for inner, factor in (body.args, body.args[::-1]) if body.op is ops.mul else ():
        if inner.op is ops.conditional and var in factor.variables:
            yield ops.finite(ops.integral(mean.args[0], Lambda(var, factor * inner.args[1](var))))


def _is_over_an_unknown_class(extremum: Term) -> bool:
    """Whether it ranges over an arbitrary set, or over all arguments of arbitrary functions. Then it can be finite."""
    members, values = binder(extremum, 0), binder(extremum)
    if members.body is not ops.TRUE:
        return members.body.op is ops.call and members.body.args[1] is members.var
    return all(part.op is ops.call for part in values.body.walk() if values.var in part.args) and bool(values.body.args)


def _of_power(base: Term, exponent: Term) -> Iterator[Term]:
    """The conditions under which a power is defined: a negative base needs an integer exponent."""
    yield base.ne(0) if decide(exponent < 0) else (exponent >= 0) | base.ne(0)
    if not is_subtype(exponent.type, INT):
        yield base >= 0 if decide(ops.is_integer(exponent)) is False else (base >= 0) | ops.is_integer(exponent)


def measurability(terms: Iterable[Term]) -> list[Term]:
    """The conditions that each function variable is measurable, if the terms mention a measure."""
    terms = list(terms)
    spaces = {part.type.space for term in terms for part in term.walk() if isinstance(part.type, MeasureType)}
    found = list[Term]()
    for var in dict.fromkeys(v for term in terms for v in term.variables) if spaces else ():
        claim = _measurable(var)
        found += _in_each_argument(var, spaces) if claim is None else [claim]
    return found


def _in_each_argument(function: Var, spaces: Collection[Type]) -> Iterator[Term]:
    """That a function of several arguments is measurable in each that has a measure."""
    points: list[Var] = []
    value: Term = function
    while isinstance(value.type, Function):
        points.append(fresh("x", value.type.domain, value.variables))
        value = value(points[-1])
    for point in (point for point in points if point.type in spaces and point.type is not INT):
        yield for_all(*(other for other in points if other is not point), ops.measurable(Lambda(point, value)))


def _measurable(function: Term) -> Term | None:
    kind = function.type
    if not isinstance(kind, Function):
        return None
    if not isinstance(kind.range, Function):
        return None if kind.domain is INT else ops.measurable(function)
    if kind.domain is INT:
        index = Var("i" + "'" * len(function.variables[1:]), INT)
        inner = _measurable(function(index))
        return None if inner is None else ops.forall(Lambda(index, inner))
    return jointly_measurable(function) if isinstance(kind.range.range, Number) else None


def subject(condition: Term) -> Term:
    """What it says is finite, perhaps under a binder; else the condition without its binders."""
    while condition.op in (ops.forall, ops.almost_everywhere, ops.implies) or isinstance(condition, Lambda):
        condition = condition.args[-1]
    return condition.args[0] if condition.op is ops.finite else condition


def is_about_a_moment(condition: Term) -> bool:
    """Whether it says that an integral or the like is finite."""
    return subject(condition).op in (*MOMENTS, *EXTREMA)
