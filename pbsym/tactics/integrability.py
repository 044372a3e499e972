"""Tactics that prove an integral, a sum or a product finite, and `bound_magnitude`, an explicit bound on a term."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache, partial
from typing import Any

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import a, b, claim, x, y
from pbsym.kernel.rational import whole_exponent
from pbsym.tactics.arithmetic import by_arithmetic, follows, relevant_facts, stated_facts
from pbsym.tactics.atom_facts import instances
from pbsym.tactics.atoms import deep_leaves, is_abbreviation, leaves, orders_in
from pbsym.tactics.binders import congruence, enter_canonically
from pbsym.tactics.context import Context
from pbsym.tactics.conv import binder, eq_mpr, is_trivial, rewrite, rewrite_body, rewrite_theorem, rhs
from pbsym.tactics.index import as_implication, named_rule
from pbsym.tactics.law import arithmetic_law, law
from pbsym.tactics.laws import elementary as scalars
from pbsym.tactics.laws import expectations as means
from pbsym.tactics.laws import moments
from pbsym.tactics.moment_bounds import has_a_moment_bound, stated_moment
from pbsym.tactics.rule import Rule, apply_forward
from pbsym.terms import INT, REAL, Lambda, Op, Term, Var, ops, unfolded

_SMALL = {"first": abs(a) <= x, "second": abs(b) <= y}
_itself = arithmetic_law(abs(x) <= abs(x))
_quotient = arithmetic_law(abs(a / y) <= x / abs(y), first=abs(a) <= x, nonzero=y.ne(0))
_either = arithmetic_law(abs(ops.ite(claim, a, b)) <= x + y, **_SMALL)


@law(abs(ops.exp(a)) <= ops.exp(x), first=abs(a) <= x)
def _exponential(context: Context, goal: Term) -> Theorem:
    return kernel.arithmetic(
        goal, as_implication(scalars.exp_order(), b=x), as_implication(scalars.exp_range()), *context.ground
    )


@cache
def _closure(op: Op, degree: int | None) -> Rule | None:
    if op in (ops.add, ops.sub, ops.mul, ops.minimum, ops.maximum):
        return arithmetic_law(abs(op(a, b)) <= (x * y if op is ops.mul else x + y), **_SMALL)()
    if op is ops.neg or op is ops.absolute:
        return arithmetic_law(abs(op(a)) <= x, first=abs(a) <= x)()
    if degree is not None and 0 <= degree <= 8:
        return arithmetic_law(abs(a**degree) <= x**degree, first=abs(a) <= x)()
    return {ops.exp: _exponential, ops.ite: _either}.get(op, lambda: None)()


def bound_magnitude(context: Context, term: Term, varying: Collection[Var]) -> Theorem | None:
    """⊢ |term| ≤ B, for a finite B without the varying variables."""
    return context.remember(("size", term.key, tuple(varying)), lambda: _size(context, term, varying))  # type: ignore[no-any-return]


def _size(context: Context, term: Term, varying: Collection[Var]) -> Theorem | None:
    def varies(part: Term) -> bool:
        return any(var in part.variables for var in varying)

    if not varies(term):
        return context.attempt(_itself(), x=term)
    if is_abbreviation(term):
        meaning = kernel.unfold(term)
        inner = bound_magnitude(context, rhs(meaning), varying)
        return inner and rewrite_theorem(inner, kernel.symmetry(meaning))
    if term.op is ops.div and not varies(term.args[1]):
        top = bound_magnitude(context, term.args[0], varying)
        return top and context.attempt(_quotient(), abs(term), top, side=0, x=rhs(top))
    if term.op is not None and (rule := _closure(term.op, whole_exponent(term))):
        parts = term.args[1:] if term.op is ops.ite else term.args[: len(rule.conditions)]
        proofs = [proof for part in parts if (proof := bound_magnitude(context, part, varying))]
        if len(proofs) == len(parts):
            return context.attempt(rule, abs(term), *proofs, side=0, **dict(zip("xy", map(rhs, proofs), strict=False)))
    return _from_facts(context, term, varying)


def _from_facts(context: Context, term: Term, varying: Collection[Var]) -> Theorem | None:
    facts = [*relevant_facts(context, term.eq(term), 1), *context.ground]
    ends = {
        end.key: end
        for fact in facts
        for sides in orders_in(fact.conclusion)
        for end, other in (sides, sides[::-1])
        if other.key in (term.key, abs(term).key) and not any(var in end.variables for var in varying)
        if context.check(ops.finite(end))
    }
    if not ends:
        return None
    bound = sum((abs(end) for end in [*ends.values()][1:]), abs(next(iter(ends.values()))))
    return context.check(abs(term) <= bound)


def finite(context: Context, goal: Term, deep: bool) -> Theorem | None:
    """The goal that an integral, a sum or a product is finite, or None."""
    total = goal.args[0]
    if proof := _stated(context, total):
        return proof
    if (total.op is not ops.integral or deep) and (stated_facts(context, total) or any(instances(context, total))):
        if proof := by_arithmetic(context, goal):
            return proof
    if total.op is not ops.integral:
        return context.apply(f"{total.op}_finite", goal, deep=deep)
    is_a_factor = any(fact.conclusion.op is ops.independent for fact in context.ground)
    is_a_factor = is_a_factor or any(var.type is INT for var in total.variables)  # of an independent product
    if context.is_thorough and is_a_factor and has_a_moment_bound(context, goal):
        bound = context.search.tentatively(partial(stated_moment, context, total))
        if proof := bound and by_arithmetic(context, goal, [bound]):
            return proof
    if proof := context.is_thorough and _by_second_moments(context, total) or _by_size(context, total):
        return proof
    for equation in _equal_terms(context, total, deep):
        if equation and not is_trivial(equation) and (proof := context.check(ops.finite(rhs(equation)), deep)):
            return eq_mpr(rewrite(goal, equation), proof)
    return _by_known_integrands(context, total)


def _stated(context: Context, total: Term) -> Theorem | None:
    """⊢ the integral is finite, from the facts and with no search."""
    general = [*instances(context, total)]
    meanings = [
        kernel.unfold(leaf) for fact in general for leaf in deep_leaves(fact.conclusion) if is_abbreviation(leaf)
    ]
    ranges = [fact for fact in context.ground if general and not any(leaf.args for leaf in leaves(fact.conclusion))]
    facts = [*stated_facts(context, total), *general, *meanings, *ranges]
    return follows(ops.finite(total), *facts) if facts else None


def _by_second_moments(context: Context, total: Term) -> Theorem | None:
    """⊢ X, X² or XY is integrable, from a finite variance or second moment."""
    measure, var, body = total.args[0], binder(total).var, binder(total).body
    parts = body.args if body.op is ops.mul else body.args[:1] if whole_exponent(body) == 2 else (body,)
    if not all(part.op in (ops.call, ops.density) and var in part.variables and part.type is REAL for part in parts):
        return None
    if len(parts) == 2:
        return context.attempt(
            moments.product_integrable(), P=measure, X=Lambda(var, parts[0]), Y=Lambda(var, parts[1])
        )
    values = {"P": measure, "X": Lambda(var, parts[0])}
    square = ops.integral(measure, Lambda(var, parts[0] ** 2))
    known = body is parts[0] and _stated(context, square)
    for centre in () if known else _centres(context, square):
        spread = _stated(context, ops.integral(measure, Lambda(var, (parts[0] - centre) ** 2)))
        if known := spread and context.attempt(moments.square_of_spread(), None, spread, a=centre, **values):
            break
    if known and body is parts[0]:
        return context.attempt(moments.mean_of_square(), None, known, **values)
    return known or None


def _centres(context: Context, square: Term) -> Iterator[Term]:
    """For E[X²], the mean of X, and each c such that a fact speaks of E[(X − c)²]."""
    var, variable = binder(square).var, binder(square).body.args[0]
    yield ops.integral(square.args[0], Lambda(var, variable))
    for leaf in {leaf.key: leaf for fact in context.ground for leaf in deep_leaves(fact.conclusion)}.values():
        if leaf.op is ops.integral and leaf.args[0].key == square.args[0].key and var not in leaf.variables:
            body = binder(leaf)(var)
            if whole_exponent(body) == 2 and (gap := body.args[0]).op is ops.sub and gap.args[0].key == variable.key:
                yield from [gap.args[1]] if var not in gap.args[1].variables else []


def _by_size(context: Context, total: Term) -> Theorem | None:
    if not context.check(ops.is_probability(total.args[0])):
        return None
    scope = enter_canonically(context, total)
    small = bound_magnitude(scope.context, scope.body, [scope.var])
    if small is None:
        return None
    above = Lambda(scope.var, rhs(small))
    return context.attempt(
        "dominated", ops.finite(total), scope.close(small), constant_integrable(context, total.args[0], above), g=above
    )


def constant_integrable(context: Context, measure: Term, constant: Lambda) -> Theorem:
    value = context.apply("expectation_constant", P=measure, a=constant.body)
    return eq_mpr(rewrite(ops.finite(value.conclusion.args[0]), value), context.prove(ops.finite(constant.body)))


def _equal_terms(context: Context, total: Term, deep: bool) -> Iterator[Theorem | None]:
    """Equations that write the integral with simpler ones."""
    var, body = binder(total).var, binder(total).body
    if is_abbreviation(body):
        yield rewrite_body(total, var, kernel.unfold(body))
    rules: dict[Any, list[Any]] = {
        ops.add: [lambda: "integral_add"], ops.sub: [means.integral_sub], ops.neg: [means.integral_neg],
        ops.mul: [lambda: "integral_scale", means.integral_scale_right], ops.div: [means.integral_div],
        ops.summation: [lambda: "integral_sum"],
    }  # fmt: skip
    yield from (context.attempt(rule(), total, side=0, deep=deep) for rule in rules.get(body.op, []))
    scope = enter_canonically(context, total)
    yield congruence(context, total, scope, scope.context.normal(scope.body))
    yield context.normal(total)


def _by_known_integrands(context: Context, total: Term) -> Theorem | None:
    """⊢ the integral is finite, dominated by integrands that the facts make integrable, as |X| ≤ 1 + X²."""
    measure, scope = total.args[0], enter_canonically(context, total)
    atoms = {leaf.key: leaf for fact in context.ground for leaf in deep_leaves(fact.conclusion)}
    above: list[Term] = []
    proofs = []
    for other in atoms.values():
        if other.op is ops.integral and other.args[0].key == measure.key and other.key != total.key:
            if known := follows(ops.finite(other), *stated_facts(context, other)):
                proofs.append(apply_forward(named_rule("integrable_absolute"), known))
                above.append(abs(binder(other)(scope.var)))
    if not _is_made_of(scope.body, above, scope.var):
        return None
    bound = sum(above[1:], above[0] + 1 if context.check(ops.is_probability(measure)) else above[0])
    return context.given(*proofs).attempt("dominated", ops.finite(total), g=Lambda(scope.var, bound))


def _is_made_of(body: Term, others: Sequence[Term], var: Var) -> bool:
    """Whether they share a function, and hold each costly part of the body. Else the arithmetic has no chance."""
    if not {*body.variables} & {free for term in others for free in term.variables} - {var}:
        return False
    parts = {leaf.key: leaf for term in others for leaf in deep_leaves(term)}
    strange = [leaf for leaf in leaves(body) if leaf.key not in parts and var in leaf.variables]
    if any(part.op is ops.exp for leaf in strange for part in leaf.walk()):
        return body.op is ops.exp and any(part.op is ops.exp for part in parts.values())
    return not any(leaf.op in (ops.log, ops.power, ops.integral) for leaf in strange)


def bounded(context: Context, goal: Term, deep: bool) -> Theorem | None:
    """The goal that a function is bounded, by an explicit bound."""
    existence = unfolded(goal)
    scope = enter_canonically(context, binder(existence)(context.fresh(binder(existence).var, goal)))
    small = bound_magnitude(scope.context, binder(goal)(scope.var), [scope.var])
    if small is None:
        return None
    return eq_mpr(kernel.unfold(goal), context.apply("witness", existence, scope.close(small), w=rhs(small)))
