"""A supremum or infimum over a finite range of integers is attained, and so is finite if its terms are."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import defined, each, i, j, k
from pbsym.tactics.context import Context
from pbsym.tactics.conv import ascending, binder, substitution_law
from pbsym.tactics.index import Lemma, as_implication, choose
from pbsym.tactics.law import law
from pbsym.tactics.laws.induction import induction_from
from pbsym.terms import EXT, INT, Fn, Lambda, Op, Term, Var, between, ops, there_is

f, place, end = Var("f", Fn(INT, EXT)), Var("p", INT), Var("m", INT)
_RANGE = Lambda(k, between(i, k, j))
_MAX, _MIN = ops.supremum(_RANGE, f), ops.infimum(_RANGE, f)
_DEFINED, _FINITE = each(i, j, defined(f(k))), each(i, j, ops.finite(f(k)))

# The axioms that bound an extremum by a member, and by a bound on all members
BY_A_MEMBER: dict[Op | None, str] = {ops.supremum: "supremum_upper", ops.infimum: "infimum_lower"}
BY_A_BOUND: dict[Op | None, str] = {ops.supremum: "supremum_least", ops.infimum: "infimum_greatest"}


def _is_best(order: Op, last: Term, best: Term) -> Term:
    return between(i, best, last) & each(i, last, order(f(k), f(best)))


def _some_is_best(context: Context, order: Op) -> Theorem:
    """⊢ one term is the largest, or the least: by induction on the last index."""
    holds = Lambda(end, there_is(place, _is_best(order, end, place)))
    terms = [kernel.specialise(kernel.assume(_DEFINED), index) for index in (k, end + 1, place, i)]

    def shown(last: Term, best: Term, *facts: Theorem) -> Theorem:
        at_last = substitution_law(f(k), k, last), as_implication("integer_gap", i=last - 1, j=k)
        in_range, every = _is_best(order, last, best).args
        bounds = kernel.generalise(k, kernel.arithmetic(binder(every)(k), *facts, *at_last, *terms, *context.ground))
        named = as_implication("witness", A=binder(holds(last)), w=best)
        return kernel.arithmetic(holds(last), named, bounds, kernel.arithmetic(in_range, *facts))

    within, is_new = (i <= end) & (end + 1 <= j), order(f(place), f(end + 1))
    in_range, every = kernel.conjuncts(kernel.assume(_is_best(order, end, place)))
    known = kernel.assume(within), in_range, kernel.specialise(every, k)
    cases = [
        kernel.discharge(case, shown(end + 1, best, kernel.assume(case), *known))
        for case, best in ((is_new, end + 1), (~is_new, place))
    ]
    step = choose(kernel.assume(holds(end)), place, kernel.arithmetic(holds(end + 1), *cases))
    step = kernel.generalise(end, kernel.discharge(within, kernel.discharge(holds(end), step)))
    return context.apply(induction_from(INT), None, shown(i, i), step, A=holds, start=i, end=j)


def _attained(context: Context, goal: Term, whole: Term) -> Theorem:
    order = ops.le if whole.op is ops.supremum else ops.ge
    ends = [
        as_implication(BY_A_MEMBER[whole.op], A=_RANGE, f=f, w=place),
        as_implication(BY_A_BOUND[whole.op], A=_RANGE, f=f, a=f(place)),
    ]
    best, terms = kernel.assume(_is_best(order, j, place)), kernel.assume(_DEFINED)
    named = as_implication("witness", A=binder(goal), w=place)
    proof = kernel.arithmetic(goal, named, best, terms, kernel.specialise(terms, place), *ends)
    return choose(_some_is_best(context, order), place, proof)


def _is_attained(whole: Term) -> Term:
    return there_is(k, between(i, k, j) & whole.eq(f(k)))


@law(_is_attained(_MAX), not_empty=i <= j, defined=_DEFINED)
def maximum_attained(context: Context, goal: Term) -> Theorem:
    return _attained(context, goal, _MAX)


@law(_is_attained(_MIN), not_empty=i <= j, defined=_DEFINED)
def minimum_attained(context: Context, goal: Term) -> Theorem:
    return _attained(context, goal, _MIN)


ATTAINED: dict[Op | None, Lemma] = {ops.supremum: maximum_attained, ops.infimum: minimum_attained}


def _finite(context: Context, goal: Term) -> Theorem:
    whole, term = goal.args[0], kernel.specialise(kernel.assume(_FINITE), k)
    terms = kernel.generalise(k, kernel.arithmetic(binder(_DEFINED)(k), term))
    existence = context.apply(ATTAINED[whole.op](), _is_attained(whole), terms)
    return choose(existence, k, kernel.arithmetic(goal, term, kernel.assume(binder(existence.conclusion)(k))))


@law(ops.finite(_MAX), not_empty=i <= j, finite_terms=_FINITE)
def maximum_finite(context: Context, goal: Term) -> Theorem:
    return _finite(context, goal)


@law(ops.finite(_MIN), not_empty=i <= j, finite_terms=_FINITE)
def minimum_finite(context: Context, goal: Term) -> Theorem:
    return _finite(context, goal)


FINITE: dict[Op | None, Lemma] = {ops.supremum: maximum_finite, ops.infimum: minimum_finite}


def is_over_integers(whole: Term) -> bool:
    """Whether the extremum has the form of one over low ≤ k ≤ high."""
    members = binder(whole, 0)
    return members.var.type is INT and members.body.op is ops.and_


def range_of(whole: Term) -> tuple[Term, ...]:
    """The ends of an extremum over low ≤ k ≤ high, or nothing."""
    members = binder(whole, 0)
    low, high = (ascending(part) for part in members.body.args) if is_over_integers(whole) else (ops.TRUE, ops.TRUE)
    is_a_range = low.op is high.op is ops.le and low.args[1] is high.args[0] is members.var
    return (low.args[0], high.args[1]) if is_a_range else ()
