"""The strategy that shifts or reflects the index of one sum, so that it has the range of another."""

from collections.abc import Iterator
from itertools import islice, product

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.tactics.atoms import deep_leaves
from pbsym.tactics.context import Context
from pbsym.tactics.conv import RELATIONS, binder, eq_mpr, rewrite, rhs, trans
from pbsym.tactics.polynomials import ZERO, Expansion
from pbsym.terms import INT, Term, Var, is_subtype, ops

MOST_CHANGES = 2


def by_change_of_index(context: Context, goal: Term) -> Theorem | None:
    """A relation with a sum of the same length on each side."""
    for change in islice(_changes(context, goal), MOST_CHANGES) if goal.op in RELATIONS else ():
        meaning = rewrite(goal, change)
        if proof := context.solve(rhs(meaning)):
            return eq_mpr(meaning, proof)
    return None


def _changes(context: Context, goal: Term) -> Iterator[Theorem]:
    left, right = ([leaf for leaf in deep_leaves(side) if _is_a_finite_sum(leaf)] for side in goal.args)
    for one, other in product(left, right):
        (low, high), (first, last) = one.args[:2], other.args[:2]
        if one in right or other in left or Expansion(high - low - (last - first)).term is not ZERO:
            continue
        if low.key != first.key:
            yield _with_ends(context.apply("sum_shift", one, side=0, d=Expansion(low - first).term), first, last)
        if _counts_down(one) or _counts_down(other):
            yield _with_ends(context.apply("sum_reflect", one, side=0, d=Expansion(low + last).term), first, last)


def _is_a_finite_sum(term: Term) -> bool:
    return term.op is ops.summation and all(is_subtype(end.type, INT) for end in term.args[:2])


def _counts_down(total: Term) -> bool:
    """Whether the index is subtracted from something with a letter of the upper end, as in `n − k`."""
    var, body = binder(total).var, binder(total).body
    differences = (part for part in body.walk() if part.op is ops.sub and part.args[1] is var)
    return any({*part.args[0].variables} & {*total.args[1].variables} for part in differences)


def _with_ends(change: Theorem, *ends: Term) -> Theorem:
    """The equation, with the ends of its right side written as given."""
    moved = rhs(change)
    holes = [Var(f"?end{place}", INT) for place in range(2)]
    same = {hole: kernel.algebra(old, new) for hole, old, new in zip(holes, moved.args, ends, strict=False)}
    return trans(change, kernel.replace(ops.summation(*holes, moved.args[2]), same))
