"""Rewrites of integrals, sums and products, for the normal form."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.rational import atoms_of
from pbsym.tactics.binders import Scope, congruence, enter_canonically
from pbsym.tactics.context import Context
from pbsym.tactics.conv import binder, rewrite, rewrite_right, rhs, trans
from pbsym.tactics.polynomials import ONE, ZERO, Expansion, add_up
from pbsym.tactics.simp.elementary import identity, split_exponential
from pbsym.terms import Lambda, Num, Term, Var, ops
from pbsym.terms.traversal import replace

MOST_WRITTEN_OUT = 12  # terms of a sum with numeric ends


def normal_body(context: Context, term: Term) -> Theorem:
    """⊢ an integral, sum or product = the same with its ends and its body in normal form."""
    outside = rewrite(term, *(context.normal(arg) for arg in term.args[:-1]))
    scope = enter_canonically(context, rhs(outside))
    return trans(outside, congruence(context, rhs(outside), scope, scope.context.normal(scope.body)))


def _separated(scope: Scope) -> Theorem:
    """⊢ body = Σ constant · varying part."""

    def varies(term: Term) -> bool:
        return scope.var in term.variables

    splits = []
    for atom in atoms_of([scope.body]):
        if atom.op is ops.exp and varies(atom):
            pieces = Expansion(atom.args[0]).collected(varies)
            if fixed := [constant for constant, part in pieces if part is ONE]:
                splits.append(split_exponential(scope.context, atom, fixed[0], Expansion(atom.args[0] - fixed[0]).term))
    opened = rewrite(scope.body, *splits)
    pieces = Expansion(rhs(opened)).collected(varies)
    if len(pieces) == 1 and ONE in pieces[0] and (pieces[0][0] is ONE or not splits):
        return kernel.reflexivity(scope.body)
    return trans(opened, identity(scope.context, rhs(opened), add_up(constant * part for constant, part in pieces)))


def distribute(context: Context, term: Term) -> Theorem:
    """⊢ the integral or sum of Σ constant · part = Σ constant · that of the part."""
    if binder(term).body.op is not ops.add:
        return context.apply(f"{term.op}_scale", term, side=0)
    step = context.apply(f"{term.op}_add", term, side=0)
    return rewrite_right(step, *(distribute(context, part) for part in rhs(step).args))


def _linear(context: Context, term: Term) -> Theorem | None:
    scope = enter_canonically(context, term)
    separated = _separated(scope)
    if rhs(separated) is scope.body and not (scope.body.op is ops.add or _has_constant_factor(scope)):
        return None
    step = congruence(context, term, scope, separated)
    return trans(step, distribute(context, rhs(step)))


def _has_constant_factor(scope: Scope) -> bool:
    pieces = Expansion(scope.body).collected(lambda part: scope.var in part.variables)
    return len(pieces) == 1 and pieces[0][0] is not ONE


def simplify_integral(context: Context, term: Term) -> Theorem | None:
    measure, var, body = term.args[0], binder(term).var, binder(term).body
    if body is ZERO:
        return context.apply("integral_zero", term, side=0)
    if measure.op is ops.with_density:
        return context.apply("weighted_integral", term, side=0)
    if var not in body.variables:
        return context.apply("expectation_constant", term, side=0)
    if body.op is ops.summation:
        return context.apply("integral_sum", term, side=0)
    return _linear(context, term) or marginal(context, term)


def marginal(context: Context, term: Term) -> Theorem | None:
    """An expectation over a sample that looks at one item."""
    var, body = binder(term).var, binder(term).body
    item = next((part for part in body.walk() if part.op is ops.item and part.args[0] is var), None)
    if term.args[0].op is not ops.iid or item is None:
        return None
    point = context.fresh(Var("z", item.type), *(part for part in body.walk() if isinstance(part, Var)))
    function = Lambda(point, replace(body, {item: point}))
    return (
        None
        if var in function.variables
        else context.attempt("sample_marginal", term, side=0, f=function, i=item.args[1])
    )


def factorise(context: Context, term: Term) -> Theorem | None:
    """The expectation of a monomial, if its first factor is independent of the others."""
    stated = any(fact.conclusion.op in (ops.independent, ops.independent_family) for fact in context.ground)
    if not (stated or term.args[0].op is ops.iid) or binder(term).body.op not in (ops.mul, ops.product):
        return None
    rule = "independent_product" if binder(term).body.op is ops.mul else "independent_products"
    return context.attempt(rule, term, side=0)


def _written_out(context: Context, term: Term) -> Theorem | None:
    low, high = term.args[:2]
    if not (isinstance(low, Num) and isinstance(high, Num) and high.value - low.value < MOST_WRITTEN_OUT):
        return None
    return context.apply(f"{term.op}_{'empty' if high.value < low.value else 'last'}", term, side=0)


def _empty(context: Context, term: Term) -> Theorem | None:
    low, high = term.args[:2]
    if isinstance(high, Var) and isinstance(low, Num) and high.eq(0).key not in context.known:
        return None
    return context.attempt(f"{term.op}_empty", term, side=0)


def simplify_sum(context: Context, term: Term) -> Theorem | None:
    if found := _written_out(context, term) or _empty(context, term):
        return found
    if binder(term).var not in binder(term).body.variables:
        return context.apply("sum_constant", term, side=0)
    return _linear(context, term)


def simplify_product(context: Context, term: Term) -> Theorem | None:
    if found := _written_out(context, term) or _empty(context, term):
        return found
    if binder(term).var not in binder(term).body.variables:
        return context.apply("product_constant", term, side=0)
    if binder(term).body.op is not ops.exp:
        scope = enter_canonically(context, term)
        as_exponential = scope.context.apply("exp_log", x=scope.body)
        step = congruence(context, term, scope, kernel.symmetry(as_exponential))
        return trans(step, kernel.symmetry(context.apply("exp_sum", rhs(step), side=1)))
    return kernel.symmetry(context.apply("exp_sum", term, side=1))
