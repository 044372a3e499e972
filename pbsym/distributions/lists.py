"""Formulas about vectors that are written out: their sums term by term, and their conditions entry by entry."""

from collections.abc import Iterator, Sequence
from functools import reduce

from pbsym import kernel
from pbsym.distributions.parameters import entries_of
from pbsym.distributions.situation import is_closed
from pbsym.distributions.special import setting
from pbsym.distributions.tidy import exact, tidy
from pbsym.kernel import Theorem
from pbsym.steps import Context
from pbsym.steps.logic import binder, in_turn, rhs
from pbsym.terms import App, Term, as_term, ops
from pbsym.terms.vocabulary import xlog

MOST_SPELLED = 20  # entries, in a condition


def has_lists(term: Term) -> bool:
    return any(entries_of(part) for part in term.walk())


def _spelled(term: Term) -> Term:
    if term.op is ops.summation and None not in (ends := [exact(end) for end in term.args[:2]]):
        low, high = (int(end or 0) for end in ends)
        return reduce(ops.add, (_spelled(binder(term)(place)) for place in range(low, high + 1)))
    if not isinstance(term, App):
        return term
    term = term.op(*map(_spelled, term.args))
    if term.op is ops.entry and entries_of(term.args[0]) and (place := exact(term.args[1])):
        return term.args[0].args[int(place) - 1]
    if term.op is ops.ite and not term.args[0].variables:
        return term.args[1 if setting().check(term.args[0]) else 2]
    if term.op is xlog and (weight := exact(term.args[0])) is not None:
        return term.args[0] * ops.log(term.args[1]) if weight else as_term(0)
    return term


def written_out(context: Context, formula: Term) -> Theorem:
    """⊢ the formula = its tidy form without sums, if that can be proved."""

    def normal(term: Term) -> Theorem:
        first = context.normal(term)  # the cases of 0 log 0 are decided only once the entries are put in
        return in_turn(first, context.normal(rhs(first)))

    old, new = normal(formula), normal(tidy(_spelled(formula)))
    same = context.check(rhs(old).eq(rhs(new)), deep=True)
    return in_turn(old, same, kernel.symmetry(new)) if same else kernel.reflexivity(formula)


def open_conditions(hypotheses: Sequence[Term]) -> tuple[Term, ...]:
    """Those with symbols in them. One on every entry of a short list is said of each entry."""
    found: list[Term] = []
    for claim in hypotheses:
        if not is_closed(claim):
            found += [part for part in _entrywise(claim) if part is claim or not setting(found).check(part)]
    return tuple(found)


def _entrywise(claim: Term) -> Iterator[Term]:
    sizes = [len(entries_of(part)) for part in claim.walk() if entries_of(part)]
    if not sizes or sizes[0] > MOST_SPELLED or claim.op not in (ops.forall, ops.eq):
        yield claim
    elif claim.op is ops.eq:
        yield _spelled(claim)
    else:
        yield from (_spelled(binder(claim)(place).args[1]) for place in range(1, sizes[0] + 1))
