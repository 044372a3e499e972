"""Formulas about vectors that are written out: their sums term by term, and their conditions entry by entry."""

from collections.abc import Sequence

from pbsym import kernel
from pbsym.distributions.case_split import is_closed
from pbsym.distributions.collect import collect
from pbsym.distributions.matrix_entries import entries_of, entrywise, write_out
from pbsym.distributions.special import setting
from pbsym.errors import Refusal
from pbsym.kernel import Theorem
from pbsym.tactics import Context
from pbsym.tactics.conv import rhs, trans
from pbsym.tactics.simp.elementary import identity
from pbsym.terms import Term

MOST_SPELLED = 20  # entries, in a condition


def written_out(context: Context, formula: Term) -> Theorem:
    """⊢ the formula = its tidy form without sums, if that can be proved."""

    def normal(term: Term) -> Theorem:
        first = context.normal(term)  # the cases of 0 log 0 are decided only once the entries are put in
        return trans(first, context.normal(rhs(first)))

    old, new = normal(formula), normal(collect(write_out(formula)))
    try:
        return trans(old, identity(context, rhs(old), rhs(new)), kernel.symmetry(new))
    except Refusal:
        return kernel.reflexivity(formula)


def open_conditions(hypotheses: Sequence[Term]) -> tuple[Term, ...]:
    """The hypotheses that have symbols in them. One on every entry of a short list is said of each entry."""
    found: list[Term] = []
    for claim in hypotheses:
        if not is_closed(claim):
            is_short = 0 < max(len(entries_of(part)) for part in claim.walk()) <= MOST_SPELLED
            parts = entrywise(claim) if is_short else [claim]
            found += [part for part in parts if part is claim or not setting(found).check(part)]
    return tuple(found)
