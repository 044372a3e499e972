"""`exchange`, the rewrite of nested sums over the values of a joint law: sum out what can be, and order the rest."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.rational import atoms_of
from pbsym.tactics.binders import congruence, enter_canonically
from pbsym.tactics.context import Context
from pbsym.tactics.conv import binder, rhs, trans
from pbsym.tactics.polynomials import Expansion, order
from pbsym.tactics.simp.elementary import identity
from pbsym.terms import Lambda, Term, Var, ops

TOTALS = (ops.summation, ops.integral)


def domain(total: Term) -> tuple[Term, ...]:
    """The ends of a sum, or the measure of an integral."""
    return total.args[:-1]


def layers(term: Term) -> list[Term]:
    """The sums or integrals that stand directly inside each other, the outermost first."""
    return [term, *layers(binder(term).body)] if term.op in TOTALS else []


def head(term: Term) -> Term:
    """The function of a call with any number of arguments."""
    return head(term.args[0]) if term.op is ops.call else term


def known_totals(context: Context) -> list[Term]:
    """The equations among the facts that give the total of a function variable over some of its arguments."""
    claims = [*(fact.conclusion for fact in context.ground), *(rule.conclusion for rule in context.universal)]
    return [
        claim
        for claim in claims
        if claim.op is ops.eq and (nest := layers(claim.args[0])) and binder(nest[-1]).body.op is ops.call
    ]


def exchange(context: Context, term: Term) -> Theorem | None:
    """⊢ Σ_x a(x)·Σ_y b(x, y) = Σ_y Σ_x a(x)·b(x, y), if `x` can then be summed out, or else `y` belongs first."""
    var, body = binder(term).var, binder(term).body
    inner = [atom for atom in atoms_of([body]) if atom.op is ops.summation and var in atom.variables]
    if len(inner) != 1 or domain(term) == domain(inner[0]) or any(var in end.variables for end in domain(inner[0])):
        return None
    summed = {
        (domain(total), head(binder(nest[-1]).body))
        for claim in known_totals(context)
        for nest in [layers(claim.args[0])]
        for total in nest
    }
    if not {domain(term), domain(inner[0])} <= {ends for ends, _ in summed}:
        return None
    holders = _holders(body, var)
    may_vanish = len(holders) == 1 and (domain(term), head(holders[0])) in summed
    is_out_of_order = order(inner[0].args[1]) < order(term.args[1])
    if not (may_vanish or is_out_of_order) or (swapped := _swapped(context, term)) is None:
        return None
    if is_out_of_order:
        return swapped
    scope = enter_canonically(context, rhs(swapped))
    summed_out = scope.context.normal(scope.body)
    if any(part.op is ops.summation and domain(part) == domain(term) for part in rhs(summed_out).walk()):
        return None
    return trans(swapped, congruence(context, rhs(swapped), scope, summed_out))


def _holders(term: Term, var: Var) -> list[Term]:
    """The factors in which the variable occurs, through inner sums."""
    atoms = (atom for atom in atoms_of([term]) if var in atom.variables)
    return [found for atom in atoms for found in (_holders(binder(atom).body, var) if atom.op in TOTALS else [atom])]


def _swapped(context: Context, term: Term) -> Theorem | None:
    scope = enter_canonically(context, term)
    pieces = Expansion(scope.body).collected(lambda atom: atom.op is ops.summation and scope.var in atom.variables)
    if len(pieces) != 1 or (inner := pieces[0][1]).op is not ops.summation:
        return None
    if inner.key != scope.body.key:
        factor, var = pieces[0][0], scope.context.fresh(binder(inner).var, scope.body)
        scaled = ops.summation(*domain(inner), Lambda(var, factor * binder(inner)(var)))
        inside = kernel.symmetry(scope.context.apply("sum_scale", scaled, side=0))
        step = congruence(context, term, scope, trans(identity(scope.context, scope.body, factor * inner), inside))
        return trans(step, context.apply("sum_swap", rhs(step), side=0))
    return context.apply("sum_swap", term, side=0)
