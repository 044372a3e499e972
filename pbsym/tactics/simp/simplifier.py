"""Normal forms, each with its proof. A rewrite whose conditions cannot be proved is left out.

Definitions are unfolded, derivatives taken, and sums and integrals split into monomials. What remains is one quotient
of polynomials, with at most one exponential in a monomial and only irreducible arguments under a logarithm.
"""

from collections.abc import Iterator
from typing import Any

from pbsym import kernel
from pbsym.errors import Refusal, TermError
from pbsym.kernel import Theorem
from pbsym.kernel.rational import atoms_of, operands
from pbsym.tactics.atom_facts import is_known_by_name
from pbsym.tactics.atoms import BINDERS, deep_leaves, is_abbreviation
from pbsym.tactics.context import Context
from pbsym.tactics.conv import is_trivial, lhs, rewrite, rhs, trans
from pbsym.tactics.derivatives import differentiate
from pbsym.tactics.laws.exp_log import ite_congruence
from pbsym.tactics.matrices import forms
from pbsym.tactics.polynomials import Expansion
from pbsym.tactics.simp import elementary, linear
from pbsym.terms import PROP, App, Definition, Lambda, MatrixType, Number, Term, Var, ops
from pbsym.terms.types import widest

DEEPEST = 110  # rewrites within rewrites, which bounds any cycle among the facts


def normalise(context: Context, term: Term) -> Theorem:
    if context.search.depth > DEEPEST or isinstance(term, Lambda):
        return kernel.reflexivity(term)
    context.search.spend(1 + len(atoms_of([term])) if operands(term) else 1)
    context.search.depth += 1
    context.search.unfinished.append(term.key)
    try:
        if isinstance(term.type, MatrixType):
            return forms.normal_matrix(context, term)
        if term.op is ops.derivative and (known := _at_another_point(context, term)):
            return trans(known, context.normal(rhs(known)))
        inside = _normal_parts(context, term)
        for equation in _attempts(context, rhs(inside)):
            if equation and not is_trivial(equation):
                whole = trans(inside, equation, context.normal(rhs(equation)))
                if term.op is ops.derivative and isinstance(term.args[1], Var):
                    context.search.slopes.setdefault(term.args[0].key, whole)
                return whole
        return trans(inside, _canonical(context, rhs(inside)))
    finally:
        context.search.depth -= 1
        context.search.unfinished.pop()


def _at_another_point(context: Context, slope: Term) -> Theorem | None:
    """The derivative of a function that was differentiated before, if that assumed nothing which is not known here."""
    known = context.search.slopes.get(slope.args[0].key)
    if known is None or (point := lhs(known).args[1]) in slope.args[0].variables:
        return None
    moved = kernel.instantiate(known, {point: slope.args[1]})
    return moved if all(claim.key in context.assumed for claim in moved.hypotheses) else None


def _normal_parts(context: Context, term: Term) -> Theorem:
    if term.op in BINDERS and ops.INFINITY not in term.args:
        return linear.normal_body(context, term)
    if not isinstance(term, App) or isinstance(term.op, Definition) or term.op in (ops.ite, *forms.REWRITERS):
        return kernel.reflexivity(term)
    parts = atoms_of([term]) if operands(term) else term.args
    return rewrite(term, *(context.normal(part) for part in parts if not isinstance(part, Lambda)))


def _canonical(context: Context, term: Term) -> Theorem:
    try:
        if term.op is ops.ite and isinstance(term.type, Number):
            return _normal_branches(context, term)
        if operands(term) and (canonical := Expansion(term).term).key != term.key:
            return context.guarded(kernel.algebra(term, canonical), "algebra")
    except Refusal:
        pass
    return kernel.reflexivity(term)


def _attempts(context: Context, term: Term) -> Iterator[Theorem | None]:
    """Equations that rewrite a term whose parts are normal."""
    for rewriter in (by_facts, *context.simplifiers, _REWRITERS.get(term.op, _by_definition), *context.search.further):
        if operands(term):
            break
        try:
            yield rewriter(context, term)
        except (Refusal, TermError):
            continue
    if operands(term):
        try:
            yield elementary.merge_exponentials(context, term)
        except Refusal:
            return


def _by_definition(context: Context, term: Term) -> Theorem | None:
    if not isinstance(term.op, Definition) or is_known_by_name(context, term):
        return None
    return kernel.unfold(term) if term.type is not PROP or is_abbreviation(term) else None


def by_facts(context: Context, term: Term) -> Theorem | None:
    """An equation among the facts gives the value of its left side, if that is an atom which the right side lacks."""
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
    claim, first, second = term.args
    for name, case in (("first_case", claim), ("second_case", ~claim)):
        if known := context.check(case):
            rule = kernel.instantiate(kernel.axiom(name), {}, {_CASES: widest(term.type)})
            variables = dict(zip(rule.conclusion.variables, (claim, first, second), strict=True))
            return kernel.modus_ponens(kernel.instantiate(rule, variables), known)
    return None


def _normal_branches(context: Context, term: Term) -> Theorem:
    claim = term.args[0]
    branches = [context.given(case).normal(branch) for case, branch in zip((claim, ~claim), term.args[1:], strict=True)]
    premises = [kernel.discharge(case, branch) for case, branch in zip((claim, ~claim), branches, strict=True)]
    same = context.apply(ite_congruence(), term.eq(ops.ite(claim, *map(rhs, branches))), *premises)
    return trans(same, rewrite(rhs(same), context.normal(claim)))


_CASES = kernel.AXIOMS["first_case"].conclusion.args[1].type
_REWRITERS: dict[Any, Any] = {
    ops.ite: decided_case, ops.derivative: differentiate,
    ops.first: lambda context, term: context.apply("first_of_pair", term, side=0),
    ops.second: lambda context, term: context.apply("second_of_pair", term, side=0),
    **elementary.REWRITERS, **linear.REWRITERS, **forms.REWRITERS,
}  # fmt: skip
