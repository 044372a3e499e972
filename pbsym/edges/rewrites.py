"""`rewrites`: the formulas that an identity or a simplification makes of a formula, and `proof` of each step."""

from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import permutations
from typing import NamedTuple

from pbsym import kernel
from pbsym.edges.factoring import factored, is_rational
from pbsym.edges.identities import CONJUGATES, IDENTITIES, Identity, d
from pbsym.edges.scalarise import without_library
from pbsym.errors import Refusal, TermError
from pbsym.kernel import Theorem
from pbsym.kernel.rational import whole_exponent
from pbsym.tactics import Context
from pbsym.tactics.context import Exhausted
from pbsym.terms import Term, Var, ops, substitute
from pbsym.terms.traversal import summands


class FloatRewrite(NamedTuple):
    before: Term
    after: Term
    guards: tuple[Term, ...] = ()  # the branches of the formula in which it stands
    identity: Identity | None = None  # without one, the prover is on its own
    values: tuple[tuple[Var, Term], ...] = ()  # of the identity's variables


Steps = tuple[FloatRewrite, ...]


def places(term: Term, guards: tuple[Term, ...] = ()) -> Iterator[tuple[Term, tuple[Term, ...], Term | None]]:
    """Each subterm outside the conditions, parents first, with the branches that it stands in and its parent."""
    pending: list[tuple[Term, tuple[Term, ...], Term | None]] = [(term, guards, None)]
    while pending:
        yield (place := pending.pop())
        pending += [(arg, inner, place[0]) for arg, inner in reversed(_arguments(*place[:2]))]


def _arguments(term: Term, guards: tuple[Term, ...]) -> list[tuple[Term, tuple[Term, ...]]]:
    if term.op is ops.ite:
        return [(term.args[1], (*guards, term.args[0])), (term.args[2], (*guards, ~term.args[0]))]
    return [(arg, guards) for arg in term.args]


def applied(term: Term, step: FloatRewrite, guards: tuple[Term, ...] = ()) -> Term:
    """The term with the step made wherever its guards hold."""
    if term is step.before and guards == step.guards:
        return step.after
    args = [applied(arg, step, inner) for arg, inner in _arguments(term, guards)]
    return term.op(*term.args[: term.op is ops.ite], *args) if term.op else term


def rewrites(formula: Term) -> Iterator[tuple[Term, Steps]]:
    """Each formula that one move makes of this one, with the steps of that move."""
    for part, guards in dict.fromkeys(place[:2] for place in places(formula)):
        for steps in _moves(part, guards):
            changed, last = reduce(applied, steps, formula), steps[-1]
            if last.identity and last.identity.expands:
                yield from ((again, (*steps, step)) for again, step in _simplified_around(changed, last.after))
            elif changed is not formula:
                yield changed, steps


def _moves(part: Term, guards: tuple[Term, ...]) -> Iterator[Steps]:
    yield from ((step,) for step in _by_identity(part, guards))
    if part.op is ops.add or part.op is ops.sub or part.op is ops.div:
        yield from ((FloatRewrite(part, form, guards),) for form in _simplified(part))
    signed = summands(part)
    for one, other in permutations(range(len(signed)), 2) if 2 < len(signed) <= 6 else ():
        if signed[one][0] > signed[other][0]:
            difference = signed[one][1] - signed[other][1]
            rest = (entry for place, entry in enumerate(signed) if place not in (one, other))
            regrouped = reduce(lambda a, b: a + b[1] if b[0] > 0 else a - b[1], rest, difference)
            if regrouped is not part:
                yield from ((FloatRewrite(part, regrouped, guards), step) for step in _by_identity(difference, guards))


def _simplified(part: Term) -> list[Term]:
    return list(dict.fromkeys((factored(part), factored(part, part.variables))))


def _simplified_around(formula: Term, inner: Term) -> Iterator[tuple[Term, FloatRewrite]]:
    """The formula with the largest rational expression in `inner` simplified."""
    for part, guards, parent in places(formula):
        if is_rational(part) and not (parent and is_rational(parent)) and inner in _rational_parts(part):
            steps = (FloatRewrite(part, form, guards) for form in _simplified(part))
            yield from ((applied(formula, step), step) for step in steps)


def _rational_parts(term: Term) -> Iterator[Term]:
    yield term
    for arg in term.args if is_rational(term) else ():
        yield from _rational_parts(arg)


def _by_identity(part: Term, guards: tuple[Term, ...]) -> Iterator[FloatRewrite]:
    for identity in (*IDENTITIES, *filter(None, [CONJUGATES.get(part.op)])):  # type: ignore[arg-type]
        for arranged in dict.fromkeys((part, *_commuted(part))):
            if not _matches(identity.left, arranged, values := {}):
                continue
            if identity in CONJUGATES.values():
                if not any(inner.op is ops.sqrt for inner in _rational_parts(part)):
                    break
                values[d] = factored(ops.sub(*map(_squared, arranged.args)))
            elif identity.small is not None:
                values[d] = factored(substitute(identity.small, values))
            yield FloatRewrite(part, substitute(identity.right, values), guards, identity, tuple(values.items()))


def _commuted(term: Term) -> Iterator[Term]:
    """The term with a sum or product turned round, at the top or just under a function."""
    if term.op is ops.add or term.op is ops.mul:
        yield term.op(*term.args[::-1])
    elif term.op and len(term.args) == 1 and term.args[0].op in (ops.add, ops.mul):
        yield term.op(*_commuted(term.args[0]))


def _matches(pattern: Term, term: Term, values: dict[Var, Term]) -> bool:
    if isinstance(pattern, Var):
        return values.setdefault(pattern, term) is term
    if pattern.op is None or pattern.op is not term.op or term.op is ops.power and is_rational(term):
        return pattern is term
    return all(_matches(want, have, values) for want, have in zip(pattern.args, term.args, strict=True))


def _squared(term: Term) -> Term:
    if term.op is ops.mul or term.op is ops.div:
        return term.op(*map(_squared, term.args))
    return term.args[0] if term.op is ops.sqrt else _squared(term.args[0]) if term.op is ops.neg else term * term


def domain(term: Term) -> Iterator[Term]:
    """What must hold for the term to be defined, outside its branches; innermost first."""
    for arg in term.args if term.op is not ops.ite else ():
        yield from domain(arg)
    if term.op is ops.div and term.args[1].variables:
        yield term.args[1].ne(0)
    elif term.op is ops.power and (whole_exponent(term) or 0) < 0:
        yield term.args[0].ne(0)
    elif term.op is ops.log or term.op is ops.sqrt:
        yield term.args[0] > 0 if term.op is ops.log else term.args[0] >= 0


@lru_cache(maxsize=1024)
def proof(step: FloatRewrite, conditions: tuple[Term, ...]) -> tuple[Theorem, tuple[Term, ...]] | None:
    """⊢ before = after, with library functions written out, where the conditions hold and `before` is defined.

    With it come the further conditions that the theorem needs, which a program must test.
    """
    before, after = without_library(step.before), without_library(step.after)
    values = {var: without_library(value) for var, value in step.values}
    context, needs = Context([*conditions, *map(without_library, step.guards), *domain(before)]), []
    wanted = [substitute(claim, values) for claim in step.identity.conditions] if step.identity else []
    try:
        for claim in (*map(without_library, wanted), *domain(after)):
            found = context.check(claim) or context.check(claim, deep=True)
            needs += [] if found else [claim]
            context = context.given(found or claim)
        return _equal(context, before, after, step.identity, values), tuple(needs)
    except (Refusal, Exhausted, TermError):
        return None


def _equal(context: Context, before: Term, after: Term, identity: Identity | None, values: dict[Var, Term]) -> Theorem:
    if identity is None:
        try:
            return context.guarded(kernel.algebra(before, after), "cure", deep=True)
        except Refusal:
            return context.escalate(lambda where: where.prove(before.eq(after)))
    found = context.guarded(kernel.instantiate(identity.theorem, values), "cure", deep=True)
    if (left := found.conclusion.args[0]).key != before.key:  # it was matched with a sum or product turned round
        found = kernel.transitivity(context.prove(before.eq(left)), found)
    return found
