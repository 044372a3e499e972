"""Bounds on E[exp(c·X + d)], from a fact that bounds the generating function at every rate."""

from collections.abc import Iterator

from pbsym.kernel import Theorem
from pbsym.tactics.arithmetic import by_arithmetic
from pbsym.tactics.context import Context
from pbsym.tactics.conv import binder, lhs, rhs
from pbsym.tactics.matching import match
from pbsym.tactics.polynomials import ONE, Expansion
from pbsym.tactics.rule import Rule
from pbsym.terms import REAL, Term, Var, ops, substitute


def _moment_bounds(context: Context) -> list[Rule]:
    """The facts E[exp(λ·Y)] ≤ ..., for all λ or all in a range."""
    rules = (rule for rule in context.universal if rule.conclusion.op is ops.le)
    moments = ((rule, rule.conclusion.args[0]) for rule in rules)
    return [rule for rule, mean in moments if mean.op is ops.integral and binder(mean).body.op is ops.exp]


def has_a_moment_bound(context: Context, _: Term) -> bool:
    return bool(_moment_bounds(context))


def variance_proxies(context: Context) -> Iterator[Term]:
    """The v of each fact E[exp(λ·Y)] ≤ exp(v·λ²/2)."""
    for rule in (rule for rule in _moment_bounds(context) if rule.conclusion.args[1].op is ops.exp):
        for rate in (rate for rate in rule.variables if rate.type is REAL):
            proxy = Expansion(rule.conclusion.args[1].args[0] * 2 / rate**2).term
            yield from [proxy] if {*proxy.variables}.isdisjoint(rule.variables) else []


def _slope(exponent: Term, var: Var) -> tuple[Term, Term] | None:
    """The one random part of an exponent, with its coefficient."""
    pieces = Expansion(exponent).collected(lambda atom: var in atom.variables)
    random = [piece for piece in pieces if var in piece[1].variables]
    return random[0] if len(random) == 1 else None


def stated_moment(context: Context, term: Term) -> Theorem | None:
    """A bound on E[exp(c·X + d)] from one that the facts give for every rate."""
    if term.op is not ops.integral or binder(term).body.op is not ops.exp:
        return None
    var = context.fresh(binder(term).var, term)
    wanted = _slope(binder(term)(var).args[0], var)
    for rule in _moment_bounds(context) if wanted else ():
        stated = _slope(binder(rule.conclusion.args[0])(var).args[0], var)
        values = wanted and stated and match(stated[1], wanted[1], rule.variables, {})
        rates = [rate for rate in rule.variables if stated and rate in stated[0].variables and rate.type is REAL]
        if wanted and stated and values is not None and len(rates) == 1:
            values[rates[0]] = rhs(context.normal(wanted[0] / substitute(stated[0], {**values, rates[0]: ONE})))
            bound = context.apply(rule, deep=True, **{name.name.lstrip("?"): value for name, value in values.items()})
            shift = context.given(bound=var).normal(binder(term)(var).args[0] - binder(lhs(bound))(var).args[0])
            same = context.given(bound).prove(term.eq(ops.exp(rhs(shift)) * lhs(bound)))
            return by_arithmetic(context, term <= ops.exp(rhs(shift)) * rhs(bound), [bound, same])
    return None
