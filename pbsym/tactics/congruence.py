"""`by_congruence`: two terms of one shape are equal if their parts are, under functions and binders too."""

from pbsym import kernel
from pbsym.errors import Refusal
from pbsym.kernel import Theorem
from pbsym.kernel.rational import atoms_of, operands
from pbsym.tactics.arithmetic import follows, relevant_facts
from pbsym.tactics.atoms import BINDERS, is_abbreviation
from pbsym.tactics.binders import congruence, enter
from pbsym.tactics.comparison import by_algebra
from pbsym.tactics.context import Context
from pbsym.tactics.conv import ascending, binder, restate, rhs, trans
from pbsym.terms import App, Definition, Lambda, Number, Term, Var, compatible


def by_congruence(context: Context, one: Term, other: Term) -> Theorem | None:
    """⊢ one = other. Where the shapes part, the facts or algebra must make the two equal."""
    if one.key == other.key:
        return kernel.reflexivity(one, other)
    if not compatible(one.type, other.type):
        return None
    goal = one.eq(other)
    if known := context.known.get(goal.key):
        return restate(known, goal)
    if known := context.known.get(other.eq(one).key):
        return restate(kernel.symmetry(known), goal)
    is_number = isinstance(one.type, Number)
    if is_number and (operands(one) or operands(other)) and (proof := by_algebra(context, goal)):
        return proof
    try:
        proof = _by_parts(context, ascending(one), ascending(other))
    except Refusal:
        proof = None
    if proof is None:
        proof = _by_meaning(context, one, other)
    if proof is None and is_number and not any(atom.op in BINDERS for atom in atoms_of([one, other])):
        proof = follows(goal, *relevant_facts(context, goal, 0))
    return proof and restate(proof, goal)


def _by_meaning(context: Context, one: Term, other: Term) -> Theorem | None:
    """⊢ one = other, after unfolding an abbreviation such as a risk."""
    for short, long in ((one, other), (other, one)):
        if is_abbreviation(short) and isinstance(short.op, Definition) and short.op.notation:
            meaning = kernel.unfold(short)
            if rest := by_congruence(context, rhs(meaning), long):
                return trans(meaning, rest) if short is one else kernel.symmetry(trans(meaning, rest))
    return None


def _by_parts(context: Context, one: Term, other: Term) -> Theorem | None:
    if not isinstance(one, App) or one.op is not other.op:
        return None
    binds = isinstance(one.args[-1], Lambda) and not isinstance(one.op, Definition)
    if binds and binder(one).var.type is not binder(other).var.type:
        return None
    holes, template = {}, [*one.args]
    for place, (part, counterpart) in enumerate(zip(one.args[: -1 if binds else None], other.args, strict=False)):
        if part.key != counterpart.key:
            if (equation := by_congruence(context, part, counterpart)) is None:
                return None
            holes[hole := Var(f"?part{place}", part.type)] = equation
            template[place] = hole
    outside = kernel.replace(one.op(*template), holes) if holes else kernel.reflexivity(one)
    if not binds or one.args[-1].key == other.args[-1].key:
        return outside
    scope = enter(context, rhs(outside), context.fresh(binder(one).var, one, other))
    inside = by_congruence(scope.context, scope.body, binder(other)(scope.var))
    return inside and trans(outside, congruence(context, rhs(outside), scope, inside))
