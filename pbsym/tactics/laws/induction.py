"""Induction on a natural number, and on the upper end of finite sums and products."""

from collections.abc import Callable, Iterator
from functools import cache

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import i, j, n
from pbsym.tactics.context import Context
from pbsym.tactics.conv import binder, discharge_all, discharge_hypotheses, eq_mpr, rewrite, rewrite_body, rhs
from pbsym.tactics.index import apply_exactly
from pbsym.tactics.law import law
from pbsym.tactics.rule import Rule
from pbsym.terms import INT, PROP, Fn, Lambda, Op, Term, Type, Var, between, for_all, if_then, ops

end, holds = Var("m", INT), Var("A", Fn(INT, PROP))
EMPTY, IN_RANGE = end < i, between(i, end, j)


def by_induction(claim: Term, base: Theorem, step: Theorem) -> Theorem:
    """The claim for every n, from the claim at 0 and that it passes from n to n + 1."""
    return apply_exactly("induction", base, kernel.generalise(n, step), A=Lambda(n, claim))


def _cases(claim: Term) -> Term:
    return if_then(EMPTY, claim(end)) & if_then(IN_RANGE, claim(end - 1), claim(end))


@law(holds(j), cases=for_all(end, _cases(holds)))
def _from_empty(_: Context, goal: Term) -> Theorem:
    cases = kernel.specialise(kernel.assume(for_all(end, _cases(holds))), end)
    reached = Lambda(n, for_all(end, if_then((end <= j) & (end < i + n), holds(end))))

    def shown(length: Term | int, *facts: Theorem) -> Theorem:
        return kernel.generalise(end, kernel.arithmetic(binder(reached(length))(end), cases, *facts))

    further = kernel.discharge(reached(n), shown(n + 1, kernel.specialise(kernel.assume(reached(n)), end - 1)))
    whole = kernel.instantiate(by_induction(reached(n), shown(0), further), {n: abs(j - i) + 1})
    return kernel.arithmetic(goal, kernel.specialise(whole, j))


@cache
def _recursion(op: Op) -> Rule:
    both = kernel.conjoin(kernel.axiom(f"{op}_empty"), kernel.axiom(f"{op}_last"))
    return Rule(f"{op}_recursion", both, both.conclusion.variables, ())


def unroll(fold: Term) -> Theorem:
    """What a sum or product is when it is empty, and what when it has a last term."""
    return _recursion(fold.op).at(i=fold.args[0], j=fold.args[1], f=fold.args[2])


def unroll_within(term: Term, place: int = -1) -> Iterator[Theorem]:
    """The same for a term whose bound function is a sum or product."""
    function = binder(term, place)
    for case in kernel.conjuncts(unroll(function.body)):
        condition = case.conclusion.args[0]
        equation = kernel.modus_ponens(case, kernel.assume(condition))
        yield kernel.discharge(condition, rewrite_body(term, function.var, equation, place))


def _folds(claim: Term) -> list[Term]:
    folds = (part for part in claim.walk() if part.op in (ops.summation, ops.product) and end in part.variables)
    return [fold for fold in folds if {*fold.variables} <= {*claim.variables}]


def _on_last_term(context: Context) -> list[Theorem]:
    return [kernel.specialise(fact, end) for fact in context.known.values() if fact.conclusion.op is ops.forall]


def by_last_term(context: Context, claim: Term, *facts: Theorem) -> Theorem:
    """A claim on sums and products up to j, by arithmetic. The facts speak of those up to `end`."""
    about = Lambda(j, claim)
    cases = kernel.arithmetic(_cases(about), *map(unroll, _folds(about(end))), *_on_last_term(context), *facts)
    return apply_exactly(_from_empty(), kernel.generalise(end, cases), A=about)


def by_unrolling(
    context: Context, claim: Term, base: Callable[[Term], Theorem], step: Callable[..., Theorem]
) -> Theorem:
    """A claim on sums and products from i to j, by induction, leaving less to the arithmetic than `by_last_term`.

    `base` proves the claim with units in their place. `step` proves it with their last terms written out, and is given
    the claim without those terms, then each condition on them.
    """
    about, in_range = Lambda(j, claim), kernel.assume(IN_RANGE)
    laws = [kernel.conjuncts(unroll(fold)) for fold in _folds(about(end))]
    empty, last = (
        rewrite(about(end), *(kernel.modus_ponens(law[place], case) for law in laws))
        for place, case in enumerate((kernel.assume(EMPTY), kernel.conjuncts(in_range)[0]))
    )
    conditions = (kernel.modus_ponens(fact, in_range) for fact in _on_last_term(context))
    longer = eq_mpr(last, step(rhs(last), kernel.assume(about(end - 1)), *conditions))
    cases = kernel.conjoin(
        kernel.discharge(EMPTY, eq_mpr(empty, base(rhs(empty)))), discharge_all([IN_RANGE, about(end - 1)], longer)
    )
    return apply_exactly(_from_empty(), kernel.generalise(end, cases), A=about)


def inductive_step(holds: Term, start: Term, var: Var, end: Term) -> Term:
    return for_all(var, if_then((start <= var) & (var + 1 <= end), holds(var), holds(var + 1)))


@cache
def induction_from(kind: Type) -> Rule:
    """A(start), and each step up to the end, give A(end): for natural numbers or for integers."""
    holds, start, end, var = Var("A", Fn(kind, PROP)), Var("start", kind), Var("end", kind), Var("m", kind)

    @law(holds(end), base=holds(start), step=inductive_step(holds, start, var, end), order=start <= end)
    def induction(context: Context, goal: Term) -> Theorem:
        reached = Lambda(n, if_then(start + n <= end, holds(start + n)))

        def moved(old: Term, new: Term) -> Theorem:
            return discharge_hypotheses(kernel.replace(holds(var), {var: kernel.assume(old.eq(new))}))

        base = kernel.arithmetic(reached(0), moved(start, start + 0), *context.ground)
        link = kernel.specialise(context.known[inductive_step(holds, start, var, end).key], start + n)
        step = kernel.arithmetic(if_then(reached(n), reached(n + 1)), link, moved(start + n + 1, start + (n + 1)))
        whole = context.apply("induction", None, base, kernel.generalise(n, step), A=reached, n=end - start)
        return kernel.arithmetic(goal, whole, moved(start + (end - start), end), *context.ground)

    return induction()
