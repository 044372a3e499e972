"""Identities of matrices, by writing out an entry of each side as sums of products."""

from collections.abc import Callable
from typing import Any

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import i, j
from pbsym.tactics.conv import binder, is_trivial, lhs, rewrite, rhs, trans
from pbsym.tactics.index import apply_exactly, named_rule
from pbsym.tactics.laws.sums import single_term
from pbsym.tactics.rule import Rule
from pbsym.terms import INT, Lambda, Term, Var, between, fresh, if_then, ops

_ENTRY_LAWS: dict[Any, str] = {
    ops.matrix_add: "entry_add", ops.scale: "entry_scale", ops.transpose: "entry_transpose",
    ops.matrix_mul: "entry_product",
}  # fmt: skip


def by(law: Rule | str, term: Term, side: int = 0) -> Theorem:
    """⊢ term = the other side of the law. That the indices are in range is assumed."""
    rule = named_rule(law) if isinstance(law, str) else law
    theorem = rule.instance({}, rule.conclusion.args[side], term)
    for _ in rule.conditions:
        theorem = kernel.modus_ponens(theorem, in_range(theorem.conclusion.args[0]))
    return kernel.symmetry(theorem) if side else theorem


def in_range(inside: Term) -> Theorem:
    """⊢ the indices are in range, with one hypothesis for each, so that its own sum can discharge it."""
    return kernel.conjoin(*map(kernel.assume, inside.args))


def termwise(total: Term, rewriting: Callable[[Term, Var], Theorem]) -> Theorem:
    """Rewrite each term of a sum, given the term and its index."""
    low, high, function = total.args
    var = fresh("k", INT, [*total.variables, i, j])
    if is_trivial(equation := rewriting(function(var), var)):
        return kernel.reflexivity(total)
    each = kernel.generalise(var, kernel.discharge(between(low, var, high), equation))
    return apply_exactly("sum_congruence", each, i=low, j=high, f=function, g=Lambda(var, rhs(equation)))


def pick_term(total: Term, place: Term, facts: Callable[[Term], list[Theorem]]) -> Theorem:
    """⊢ a sum = its term at one place, where the facts on any other term show it to be zero."""
    low, high, function = total.args
    var = fresh("k", INT, [*total.variables, *place.variables])
    zero = kernel.arithmetic(if_then(var.ne(place), function(var).eq(0)), *facts(function(var)))
    others = kernel.generalise(var, kernel.discharge(between(low, var, high), zero))
    return apply_exactly(
        single_term(), kernel.assume(between(low, place, high)), others, i=low, j=high, f=function, t=place
    )


def table_entry(term: Term) -> Theorem:
    """⊢ if its formula is finite there, an entry of a table is that formula."""
    table, row, column = term.args
    theorem = apply_exactly("entry_table", A=table.args[0], f=table.args[1], i=row, j=column)
    return kernel.modus_ponens(theorem, in_range(theorem.conclusion.args[0]))


def expand_entries(term: Term) -> Theorem:
    """⊢ a number = the same in the entries of variables, with its sums outermost."""
    if term.op is ops.trace or term.op is ops.entry and term.args[0].op in _ENTRY_LAWS:
        step = by("trace_entries" if term.op is ops.trace else _ENTRY_LAWS[term.args[0].op], term)
        return trans(step, expand_entries(rhs(step)))
    if term.op is ops.summation:
        return termwise(term, lambda body, _: expand_entries(body))
    if term.op is not ops.add and term.op is not ops.mul:
        return kernel.reflexivity(term)
    step = rewrite(term, *map(expand_entries, term.args))
    return trans(step, _gathered(rhs(step)))


def _gathered(term: Term) -> Theorem:
    first, second = term.args
    if second.op is ops.summation:
        return by("sum_add" if term.op is ops.add else "sum_scale", term, side=1)
    if first.op is ops.summation:
        return trans(kernel.algebra(term, second * first), _gathered(second * first))
    return kernel.reflexivity(term)


def compare_terms(one: Term, other: Term) -> Theorem:
    """⊢ one = other, for sums over the same ranges whose terms are the same polynomial."""
    if one.op is not ops.summation:
        return kernel.algebra(one, other)
    return termwise(one, lambda body, var: compare_terms(body, binder(other)(var)))


def same_number(one: Term, other: Term, compare: Callable[[Term, Term], Theorem] = compare_terms) -> Theorem:
    left, right = expand_entries(one), expand_entries(other)
    return trans(left, compare(rhs(left), rhs(right)), kernel.symmetry(right))


def compare_swapped_sums(one: Term, other: Term) -> Theorem:
    """As `compare_terms`, for double sums in opposite orders."""
    step = by("sum_swap", one)
    return trans(step, compare_terms(rhs(step), other))


def from_entries(equation: Theorem) -> Theorem:
    """From A[i, j] = B[i, j], for indices in range: A = B."""
    law = apply_exactly("equal_entries", A=lhs(equation).args[0], B=rhs(equation).args[0])
    inside = binder(binder(law.conclusion.args[0])(i))(j).args[0]
    for claim, proof in zip(inside.args, kernel.conjuncts(kernel.assume(inside)), strict=True):
        equation = kernel.modus_ponens(kernel.discharge(claim, equation), proof)
    return kernel.modus_ponens(law, kernel.generalise(i, kernel.generalise(j, kernel.discharge(inside, equation))))


def same_matrix(one: Term, other: Term, compare: Callable[[Term, Term], Theorem] = compare_terms) -> Theorem:
    return from_entries(same_number(one[i, j], other[i, j], compare))
