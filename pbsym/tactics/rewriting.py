"""`rewrite_all`, which rewrites a term by conditional equations, under binders too."""

from collections.abc import Sequence

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.tactics.binders import congruence, enter
from pbsym.tactics.context import Context
from pbsym.tactics.conv import is_trivial, rhs, trans
from pbsym.tactics.rule import Rule
from pbsym.terms import Definition, Lambda, Op, Term, Var, ops


def rewrite_all(context: Context, term: Term, rules: Sequence[Rule | Op | None]) -> Theorem:
    """⊢ term = the term after one pass from the inside out, in which each rule is tried in turn at each part."""
    done = _parts(context, term, rules)
    for rule in rules:
        term = rhs(done)
        if rule is term.op:
            meaning = kernel.unfold(term)
            return trans(done, meaning, rewrite_all(context, rhs(meaning), rules))
        if isinstance(rule, Rule) and rule.conclusion.args[0].op is term.op:
            done = trans(done, context.attempt(rule, term, side=0) or kernel.reflexivity(term))
    return done


def _parts(context: Context, term: Term, rules: Sequence[Rule | Op | None]) -> Theorem:
    if term.op is None:
        return kernel.reflexivity(term)
    if term.op is ops.implies:  # the consequent may use the antecedent
        first = rewrite_all(context, term.args[0], rules)
        second = rewrite_all(context.given(term.args[0]), term.args[1], rules)
        same = term.eq(ops.implies(rhs(first), rhs(second)))
        return kernel.arithmetic(same, first, kernel.discharge(term.args[0], second))
    holes, template = {}, [*term.args]
    for place, part in enumerate(term.args):
        if not is_trivial(equation := rewrite_all(context, part, rules)):
            holes[hole := Var(f"?part{place}", part.type)] = equation
            template[place] = hole
    outside = kernel.replace(term.op(*template), holes) if holes else kernel.reflexivity(term)
    if isinstance(term.op, Definition) or term.op is ops.almost_everywhere or not isinstance(term.args[-1], Lambda):
        return outside
    scope = enter(context, rhs(outside))
    return trans(outside, congruence(context, rhs(outside), scope, rewrite_all(scope.context, scope.body, rules)))
