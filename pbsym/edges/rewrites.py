"""`rewrites`, the standard cures for lost digits. One is offered only with a `proof` that it changes nothing."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from pbsym import kernel
from pbsym.edges.scalarise import LIBRARY, expm1, lgamma, log1p
from pbsym.errors import Refusal
from pbsym.kernel import Theorem
from pbsym.tactics import Context
from pbsym.terms import EXT, Num, Term, Var, ops, unfolded

_ONE = Num(1)
log, exp, sqrt = ops.log, ops.exp, ops.sqrt


class FloatRewrite(NamedTuple):
    before: Term
    after: Term
    guards: tuple[Term, ...]  # the branches of the formula in which it stands


def _alternatives(term: Term) -> Iterator[Term]:
    a, b = (term.args[0], term.args[-1]) if term.args else (term, term)
    if term.op is ops.log:
        yield from _of_log(a)
    if term.op is ops.sub:
        if a.op is ops.exp and b is _ONE:
            yield expm1(a.args[0])
        if a is _ONE and b.op is ops.exp:
            yield -expm1(b.args[0])
        if a.op is ops.log and b.op is ops.log:
            yield log1p((a.args[0] - b.args[0]) / b.args[0])
        if a.op is ops.exp and b.op is ops.exp:
            yield b * expm1(a.args[0] - b.args[0])
        if a is _ONE and b.op is ops.power:
            yield -expm1(b.args[1] * log(b.args[0]))
        if ops.sqrt in (a.op, b.op):
            squares = [side.args[0] if side.op is ops.sqrt else side if side is _ONE else side**2 for side in (a, b)]
            yield _difference(*squares) / (a + b)
        if a.op is b.op is ops.power and a.args[1] is b.args[1] is Num(2):
            yield (a.args[0] - b.args[0]) * (a.args[0] + b.args[0])
        if a.op is ops.sub and a.args[0].op is ops.exp and b is _ONE:
            yield expm1(a.args[0].args[0]) - a.args[1]
    if term.op is ops.power and a.op in (ops.add, ops.sub) and _ONE in a.args:
        yield from (exp(b * inner) for inner in _of_log(a))
    if term.op is ops.div and a.op is ops.exp and b.op is ops.add and a in b.args:
        other = b.args[b.args[0] is a]
        yield _ONE / (1 + (exp(-a.args[0]) if other is _ONE else other / a))


def _difference(a: Term, b: Term) -> Term:
    """a − b, without a summand that cancels."""
    if a.op is ops.add and b in a.args:
        return a.args[a.args[0] is b]
    if b.op is ops.sub and b.args[0] is a:
        return b.args[1]
    return ops.neg(_difference(b, a)) if b.op is ops.add and a in b.args else ops.sub(a, b)


def _of_log(inner: Term) -> Iterator[Term]:
    a, b = (inner.args[0], inner.args[-1]) if inner.args else (inner, inner)
    if inner.op is ops.add and _ONE in inner.args:
        yield log1p(other := b if a is _ONE else a)
        if other.op is ops.exp:
            yield ops.maximum(other.args[0], 0) + log1p(exp(-abs(other.args[0])))
    if inner.op is ops.add and a.op is b.op is ops.exp:
        yield ops.maximum(a.args[0], b.args[0]) + log1p(exp(-abs(a.args[0] - b.args[0])))
    if inner.op is ops.sub and a is _ONE:
        yield log1p(-b)
        if b.op is ops.exp:
            yield log(-expm1(b.args[0]))
    if inner.op is ops.div:
        if a is _ONE:
            yield -log(b)
        shared = a.op is b.op is ops.sub and a.args[0] is b.args[0]
        yield log1p((b.args[1] - a.args[1] if shared else _difference(a, b)) / b)
        if a is not _ONE:
            yield ops.sub(*(lgamma(side.args[0]) if side.op is ops.gamma else log(side) for side in (a, b)))
    if inner.op is ops.mul:
        yield log(a) + log(b)
    if inner.op is ops.power:
        yield b * log(a)
    if inner.op is ops.exp:
        yield a
    if inner.op is ops.gamma:
        yield lgamma(a)


def rewrites(term: Term, guards: tuple[Term, ...] = ()) -> Iterator[tuple[Term, FloatRewrite]]:
    """Each formula that one rewrite makes of this one."""
    for after in _alternatives(term):
        yield after, FloatRewrite(term, after, guards)
    for place, arg in enumerate(term.args):
        if term.op is not None and (place or term.op is not ops.ite):
            branch = (term.args[0] if place == 1 else ~term.args[0],) if term.op is ops.ite else ()
            for changed, rewrite in rewrites(arg, (*guards, *branch)):
                yield term.op(*term.args[:place], changed, *term.args[place + 1 :]), rewrite


def _plain(term: Term) -> Term:
    if term.op is None:
        return term
    rebuilt = term.op(*map(_plain, term.args))
    return unfolded(rebuilt) if term.op in LIBRARY else rebuilt


@lru_cache(maxsize=256)
def proof(rewrite: FloatRewrite, conditions: tuple[Term, ...]) -> Theorem | None:
    """A proof of before = after under the conditions, with log1p, expm1 and lgamma written as what they abbreviate."""
    before, after = _plain(rewrite.before), _plain(rewrite.after)
    if before.key == after.key:
        return kernel.reflexivity(before, after)
    context = Context([*conditions, *rewrite.guards])
    try:
        if before.op is ops.log and after.op is ops.add and after.args[0].op is ops.maximum:
            return _by_cases(context, before, after, after.args[0])
        return context.prove(before.eq(after))
    except Refusal:
        return None


def _by_cases(context: Context, before: Term, after: Term, kink: Term) -> Theorem:
    """⊢ before = after for log-sum-exp: on either side of the kink in max(a, b), the sum is exp(after)."""
    cases, hole = [], Var("sum", EXT)
    for case in (kink.args[0] >= kink.args[1], kink.args[0] < kink.args[1]):
        local = context.given(case)
        logs = kernel.replace(log(hole), {hole: local.prove(before.args[0].eq(exp(after)))})
        cases.append(kernel.discharge(case, kernel.transitivity(logs, local.prove(log(exp(after)).eq(after)))))
    finite = [context.prove(ops.finite(side)) for side in kink.args]
    return kernel.arithmetic(before.eq(after), *cases, *finite)
