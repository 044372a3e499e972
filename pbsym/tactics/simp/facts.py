"""Rewrites by the facts of a context: its equations, and the cases that it decides."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.rational import operands
from pbsym.tactics.atoms import deep_leaves
from pbsym.tactics.context import Context
from pbsym.tactics.conv import lhs
from pbsym.terms import PROP, Term, Var, ops
from pbsym.terms.types import widest


def by_facts(context: Context, term: Term) -> Theorem | None:
    """An equation among the facts whose left side is the term, and whose right side lacks it."""
    if operands(term) or term.type is PROP:
        return None
    for fact in context.ground:
        if fact.conclusion.op is ops.eq and lhs(fact).key == term.key and _is_solved(fact.conclusion):
            return fact
    for rule in context.universal:
        claim = rule.conclusion
        if claim.op is ops.eq and claim.args[0].op is term.op is not None and _is_solved(claim):
            if all(var in claim.args[0].variables for var in rule.variables) and (
                found := context.attempt(rule, term, side=0)
            ):
                return found
    return None


def _is_solved(equation: Term) -> bool:
    left, right = equation.args
    head = left
    while head.op is ops.call:
        head = head.args[0]
    if isinstance(head, Var):
        return head not in right.variables
    return bool(left.args) and all(leaf.op is not left.op for leaf in deep_leaves(right))


def decided_case(context: Context, term: Term) -> Theorem | None:
    """⊢ a definition by cases = the branch that the facts decide."""
    claim, first, second = term.args
    for name, case in (("first_case", claim), ("second_case", ~claim)):
        if known := context.check(case):
            rule = kernel.instantiate(kernel.axiom(name), {}, {_CASES: widest(term.type)})
            variables = dict(zip(rule.conclusion.variables, (claim, first, second), strict=True))
            return kernel.modus_ponens(kernel.instantiate(rule, variables), known)
    return None


_CASES = kernel.AXIOMS["first_case"].conclusion.args[1].type
