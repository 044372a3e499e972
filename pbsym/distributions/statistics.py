"""The mean of a combination of statistics, from the moments that a family states."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from pbsym import kernel
from pbsym.distributions.collect import collect, prove_collected, shortest
from pbsym.distributions.densities import as_sum, expectation, numbered_ends, on_support, within
from pbsym.distributions.family import Member, x
from pbsym.distributions.linearity import Piece, combination, mean_of_sum, with_values
from pbsym.distributions.moments import options
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import P, f, g, s, w, y
from pbsym.tactics import Context
from pbsym.tactics.binders import congruence, enter
from pbsym.tactics.conv import binder, lhs, rhs, trans
from pbsym.tactics.law import law
from pbsym.tactics.polynomials import ONE, ZERO, Expansion, add_up
from pbsym.tactics.simp.elementary import identity
from pbsym.terms import Lambda, Num, Term, ops
from pbsym.terms.operators import INFINITY, almost_everywhere, integral

Finder = Callable[[Context], Theorem]


@dataclass
class MeanPlan:
    """How the mean of a function will be found. Planning settles the cases, and proves nothing."""

    member: Member
    function: Term
    constant: Term = ZERO
    known: list[tuple[Term, Finder]] = field(default_factory=list)  # a coefficient, and the proof of its moment
    unknown: list[Term] = field(default_factory=list)  # the means that stay as they are, and must be finite


def plan(member: Member, function: Term, allows: Callable[[Iterable[Term]], bool]) -> MeanPlan:
    parts = combination(function, x)
    result = MeanPlan(member, function, parts.pop(ONE, ZERO))
    for statistic, weight in parts.items():
        if Expansion(weight).term is ZERO:
            continue
        found = _finder(member, statistic, allows)
        if found is None:
            result.unknown.append(expectation(member, statistic))
        result.known.append((weight, found or _as_it_is(expectation(member, statistic))))
    return result


def _as_it_is(mean: Term) -> Finder:
    return lambda _: kernel.reflexivity(mean)


def _finder(member: Member, statistic: Term, allows: Callable[[Iterable[Term]], bool]) -> Finder | None:
    def of(other: Term) -> Finder | None:
        return _finder(member, other, allows)

    inside = statistic.args[0] if statistic.args else statistic
    root, centre = inside.args if inside.op is ops.sub and x not in inside.args[1].variables else (inside, None)
    if found := next((option for option in options(member, statistic) if allows(option.when)), None):
        return found.proved
    if statistic.op is ops.power and statistic.args[1] is Num(2) and centre is not None:
        if (square := of(root**2)) and (first := of(root)):
            return lambda context: _centred(context, member, statistic, first, square)
        return None
    if statistic.op is ops.exp and statistic not in (opened := combination(statistic, x, expand=True)):
        ((plain, factor),) = opened.items()
        tilted = of(plain)
        return (lambda context: _multiple(context, member, statistic, factor, tilted)) if tilted else None
    if statistic.op is ops.absolute and root is x and (mean := of(x)):
        if any(option.case.value is INFINITY and allows(option.when) for option in options(member, x)):
            return lambda context: _one_sided(context, member, statistic, 1, mean)
        for side, end in ((1, member.low), (-1, member.high)):
            if end is not None and allows([(centre or ZERO) <= end if side == 1 else (centre or ZERO) >= end]):
                return lambda context: _one_sided(context, member, statistic, side, mean)
        return None
    if numbered_ends(member):
        return lambda context: _written_out(context, member, statistic)
    return None


def _rewritten(context: Context, member: Member, statistic: Term, pieces: list[Piece], constant: Term) -> Theorem:
    split, scope = mean_of_sum(context, member.term, x, pieces, constant), within(context, member)
    same = scope.context.prove(statistic.eq(binder(lhs(split))(x)))
    return with_values(trans(congruence(context, expectation(member, statistic), scope, same), split), pieces)


def _multiple(context: Context, member: Member, statistic: Term, factor: Term, mean: Finder) -> Theorem:
    found = _rewritten(context, member, statistic, [(factor, mean(context))], ZERO)
    return trans(found, context.normal(rhs(found)))


def _centred(context: Context, member: Member, statistic: Term, mean: Finder, square: Finder) -> Theorem:
    """E[(T − c)²] is the variance and the square of the bias."""
    centre, second = statistic.args[0].args[1], square(context)
    if rhs(second) is INFINITY:
        return _infinite(context, member, statistic, second, 2, centre**2 * 2)
    first = mean(context)
    found = _rewritten(context, member, statistic, [(ONE, second), (centre * -2, first)], centre**2)
    value = collect(
        shortest(rhs(second) - rhs(first) ** 2, member(member.family.log_density)) + (rhs(first) - centre) ** 2
    )
    return trans(found, context.prove(rhs(found).eq(value)))


def _one_sided(context: Context, member: Member, statistic: Term, side: int, mean: Finder) -> Theorem:
    """E|x − c|, for c outside the support."""
    centre, first = ZERO if statistic.args[0] is x else statistic.args[0].args[1], mean(context)
    if rhs(first) is INFINITY:
        return _infinite(context, member, statistic, first, 1, centre)
    found = _rewritten(context, member, statistic, [(ONE * side, first)], centre * -side)
    return trans(found, prove_collected(context, rhs(found)))


def _written_out(context: Context, member: Member, statistic: Term) -> Theorem:
    total = as_sum(context, member, statistic, member.low or ZERO, member.high or ZERO)
    total = trans(total, context.normal(rhs(total)))
    return trans(total, prove_collected(context, rhs(total)))


def finite_sum(context: Context, member: Member, mean: Term) -> Theorem:
    """⊢ the mean is finite, under a member with finitely many values."""
    statistic = binder(mean)
    total = as_sum(context, member, statistic(x), member.low or ZERO, member.high or ZERO)
    scope = enter(context, rhs(total))
    facts = [on_support(context, member, scope.var), scope.context.prove(ops.finite(statistic(scope.var)))]
    terms = scope.close(kernel.arithmetic(ops.finite(scope.body), *facts))
    return kernel.arithmetic(ops.finite(mean), total, context.apply("sum_finite", ops.finite(rhs(total)), terms))


@law(
    integral(P, f).eq(INFINITY),
    measurable=ops.measurable(f),
    above=almost_everywhere(P, Lambda(w, (f(w) >= 0) & (g(w) <= s * f(w) + y))),
    infinite=integral(P, g).eq(INFINITY),
    positive=s > 0,
)
def _above_infinite(context: Context, goal: Term) -> Theorem:
    larger = integral(P, Lambda(w, s * f(w) + y))
    constant = context.apply("expectation_constant", P=P, a=y)
    facts = [constant, context.apply("integral_nonnegative", mu=P), *context.ground]
    facts.append(context.apply("integral_add", larger, kernel.arithmetic(ops.finite(lhs(constant)), constant), side=0))
    facts.append(context.apply("integral_scale", mu=P, x=s))
    defined = [kernel.arithmetic(side <= side, *facts) for side in (integral(P, g), larger)]
    return kernel.arithmetic(goal, context.apply("integral_monotone", integral(P, g) <= larger, *defined), *facts)


def _infinite(context: Context, member: Member, statistic: Term, smaller: Theorem, scale: int, shift: Term) -> Theorem:
    scope, other = within(context, member), binder(lhs(smaller))
    above = scope.close(scope.context.prove((statistic >= 0) & (other(x) <= scale * statistic + shift)))
    values: dict[str, Any] = {"P": member.term, "f": Lambda(x, statistic), "g": other, "s": scale, "y": shift}
    return context.apply(_above_infinite(), None, above, smaller, **values)


@dataclass(frozen=True)
class Mean:
    """The proof of a mean: `split` is by linearity, `valued` puts the `moments` in, and `tidied` is algebra."""

    moments: tuple[Theorem, ...]
    split: Theorem
    valued: Theorem
    tidied: Theorem


def prove_mean(context: Context, planned: MeanPlan) -> Mean:
    """The context must know that the member is a distribution, and that the plan's unknown means are finite."""
    member = planned.member
    found = [(weight, finder(context)) for weight, finder in planned.known]
    moments = tuple(moment for _, moment in found)
    pieces = [piece for piece in found if rhs(piece[1]) is not INFINITY]
    infinite = [piece for piece in found if piece not in pieces]
    first = add_up(weight * binder(lhs(moment))(x) for weight, moment in infinite) if infinite else None
    split, scope = mean_of_sum(context, member.term, x, pieces, planned.constant, first), within(context, member)
    same = identity(scope.context, planned.function, binder(lhs(split))(x))
    split = trans(congruence(context, expectation(member, planned.function), scope, same), split)
    if infinite:
        weight, moment = infinite[0]
        positive = context.prove(weight > 0)
        nonzero = kernel.arithmetic(ops.finite(lhs(moment)) | weight.ne(0), positive)
        scaled = context.apply("integral_scale", None, nonzero, mu=member.term, x=weight, f=binder(lhs(moment)))
        others = [planned.constant, *(side for part, known in pieces for side in (part, rhs(known)))]
        facts = [scaled, positive, *moments, *(context.prove(ops.finite(part)) for part in (weight, *others))]
        whole = trans(split, kernel.arithmetic(rhs(split).eq(INFINITY), *facts))
        return Mean(moments, whole, kernel.reflexivity(INFINITY), kernel.reflexivity(INFINITY))
    finite = [
        kernel.arithmetic(ops.finite(lhs(known)), known, context.prove(ops.finite(rhs(known)))) for known in moments
    ]
    untidy, split = rhs(with_values(split, pieces)), trans(split, prove_collected(context, rhs(split), finite=finite))
    valued = with_values(kernel.reflexivity(rhs(split)), pieces)
    return Mean(moments, split, valued, prove_collected(context, rhs(valued), untidy, finite))
