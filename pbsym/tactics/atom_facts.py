"""`facts_about`: the theorems on the range and sign of an atom that the arithmetic is given."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Any

from flint import arb

from pbsym import kernel
from pbsym.errors import Refusal
from pbsym.kernel import Theorem, enclosure
from pbsym.kernel.rational import whole_exponent
from pbsym.tactics.atoms import BINDERS, deep_leaves, is_abbreviation, leaves, orders_in
from pbsym.tactics.context import Context
from pbsym.tactics.conv import binder, discharge_hypotheses
from pbsym.tactics.index import as_implication
from pbsym.tactics.laws import elementary as scalars
from pbsym.tactics.laws import expectations as means
from pbsym.tactics.laws import extrema
from pbsym.tactics.laws.divergences import mass_divergence
from pbsym.tactics.laws.sum_bounds import sum_positive
from pbsym.tactics.matching import match
from pbsym.tactics.matrices import signs
from pbsym.tactics.rule import Rule
from pbsym.terms import (
    INT,
    NAT,
    PROP,
    REAL,
    Const,
    Definition,
    Lambda,
    MeasureType,
    Number,
    Term,
    Var,
    as_term,
    between,
    is_subtype,
    ops,
)
from pbsym.terms.traversal import conjuncts
from pbsym.terms.vocabulary import KL, dot, indicator, norm

_PROVED_APART = {ops.measurable, ops.is_probability, ops.absolutely_continuous, ops.forall, ops.almost_everywhere}


def is_known_by_name(context: Context, term: Term) -> bool:
    """Whether the term is a named distribution, or a divergence of two, that a thorough search leaves folded."""
    parts = term.args if term.op is KL else (term,)
    return bool(context.is_thorough) and all(
        isinstance(part.op, Definition) and isinstance(part.type, MeasureType) for part in parts
    )


def facts_about(context: Context, atom: Term, wide: bool) -> list[Theorem]:
    """Theorems on where the atom is finite or, if `wide`, on its sign and bounds."""
    home = context.home(atom)
    found: list[Theorem] = home.remember(
        ("atom", atom.key, wide), lambda: [*filter(None, (_bounds if wide else _basics)(home, atom))], []
    )
    return found


def _basics(context: Context, atom: Term) -> Iterator[Theorem | None]:
    op, args = atom.op, atom.args
    yield from instances(context, atom)
    if op in (ops.rows, ops.det, dot):
        yield from signs.facts_about(context, atom)
    if is_abbreviation(atom):
        yield None if is_known_by_name(context, atom) else kernel.unfold(atom)
    elif op in (ops.exp, ops.log, ops.sqrt):
        yield as_implication(
            {ops.exp: scalars.exp_range, ops.log: scalars.log_range, ops.sqrt: scalars.sqrt_range}[op](), a=args[0]
        )
    elif op is ops.power and (exponent := whole_exponent(atom)) is not None:
        yield _reciprocal(atom, -exponent)
    elif op is ops.power:
        yield as_implication(scalars.power_range(), a=args[0], b=args[1])
    elif op is ops.density:
        yield context.attempt("density_nonnegative", atom >= 0)
    elif op is ops.factorial:
        yield as_implication("factorial_positive", n=args[0])
    elif op in _RANGES:
        yield as_implication(_RANGES[op], x=-args[0] if op is ops.ceiling else args[0])
        yield as_implication(_RANGES[op], x=args[0])
    elif op in BINDERS and not is_subtype(atom.type, REAL):
        yield context.check(ops.finite(atom))
    elif op in extrema.FINITE and extrema.is_over_integers(atom):
        yield context.attempt(extrema.FINITE[op](), ops.finite(atom))
    elif op is ops.exists:
        yield from _as_listed(atom)
    elif op in _PROVED_APART:
        yield context.check(atom)
    if not atom.variables and isinstance(atom.type, Number):
        yield _enclosure(atom)
    if op is not None and op not in _DEFINED_ABOVE and not isinstance(op, Definition) and atom.type is not PROP:
        yield _finite_by_type(atom)


_RANGES: dict[Any, str] = {
    ops.gamma: "gamma_range", ops.digamma: "gamma_range", ops.floor: "floor_bounds", ops.ceiling: "floor_bounds",
    ops.sin: "unit_circle", ops.cos: "unit_circle",
}  # fmt: skip
_DEFINED_ABOVE = {ops.exp, ops.log, ops.sqrt, ops.power, *BINDERS}


def _as_listed(membership: Term) -> Iterator[Theorem]:
    """That F(j) is some F(k), for a claim that it is a member of the set which F lists."""
    var, body = binder(membership).var, binder(membership).body
    for listed, member in (part.args for part in conjuncts(body) if part.op is ops.eq):
        if var in listed.variables and (found := match(listed, member, [var], {})):
            yield as_implication("witness", A=binder(membership), w=found[var])


def _reciprocal(power: Term, degree: int) -> Theorem | None:
    try:
        return discharge_hypotheses(kernel.algebra(power, as_term(1) / power.args[0] ** degree))
    except Refusal:
        return None


def _finite_by_type(atom: Term) -> Theorem | None:
    """⊢ a real function is finite where its arguments are, though their type does not say so."""
    places = [
        place for place, arg in enumerate(atom.args) if isinstance(arg.type, Number) and not is_subtype(arg.type, REAL)
    ]
    holes = {place: Var(f"?real{place}") for place in places}
    if atom.op in (ops.factorial, ops.binomial) and not is_subtype(atom.type, REAL):
        holes = {place: Var(f"?count{place}", INT if place else NAT) for place in range(len(atom.args))}
    general = atom.func(*(holes.get(place, arg) for place, arg in enumerate(atom.args)))
    if not holes or not is_subtype(general.type, REAL):
        return None
    return discharge_hypotheses(
        kernel.instantiate(
            kernel.arithmetic(ops.finite(general)), {hole: atom.args[place] for place, hole in holes.items()}
        )
    )


def _enclosure(atom: Term) -> Theorem | None:
    try:
        value = enclosure.evaluate(atom, {})
        if isinstance(value, arb) and abs(value) < 1e30:
            low = Fraction(math.floor(float(value) * 1e9), 10**9)
            slack = Fraction(1 + int(abs(low)), 10**9)
            return kernel.numeric(between(low - slack, atom, low + 2 * slack))
        return kernel.numeric(atom.eq(value)) if isinstance(value, Fraction) and abs(value) < 1e30 else None
    except (enclosure.Undecided, Refusal):
        return None


def _bounds(context: Context, atom: Term) -> Iterator[Theorem | None]:
    if atom.op is ops.exp or atom.op is ops.log:
        yield as_implication((scalars.exp_sign if atom.op is ops.exp else scalars.log_sign)(), a=atom.args[0])
    elif atom.op is ops.binomial:
        yield from (
            as_implication(name, n=atom.args[0], k=atom.args[1]) for name in ("binomial_outside", "binomial_value")
        )
    elif atom.op is ops.integral:
        yield _integral_sign(context, atom)
        if _is_value(binder(atom)) and context.check(ops.finite(atom)):
            yield from _between_constants(context, atom, means.mean_at_least(), means.mean_at_most())
    elif atom.op is ops.trace:
        yield from signs.facts_about(context, atom)
    elif atom.op is ops.summation and ops.INFINITY in binder(atom).walk():
        yield context.attempt(mass_divergence(), atom >= 0)
    elif atom.op is ops.summation:
        if context.is_thorough and not any(leaf.op is ops.log for leaf in leaves(binder(atom).body)):
            yield context.attempt(sum_positive(), atom > 0)
        yield from _between_constants(context, atom, means.sum_at_least(), means.sum_at_most())
    elif atom.op is ops.product:
        yield context.attempt(means.product_nonnegative(), atom >= 0)
        if context.is_thorough:
            yield context.normal(atom)


def _integral_sign(context: Context, atom: Term) -> Theorem | None:
    if binder(atom).body.op is ops.exp and (positive := context.attempt(means.mean_positive(), atom > 0)):
        return positive
    nonnegative = context.attempt("integral_nonnegative", atom >= 0)
    may_vanish = binder(atom).body.op in (ops.ite, ops.absolute, indicator)
    return nonnegative and not may_vanish and context.attempt(means.mean_positive(), atom > 0) or nonnegative


def _is_value(function: Lambda) -> bool:
    """Whether the body is likely to lie between constants that the facts name."""
    body = function.body
    varying = [arg for arg in body.args if function.var in arg.variables]
    return not (body.op is ops.mul and len(varying) == 2 and any(arg.op in (ops.add, ops.sub) for arg in varying))


def _between_constants(context: Context, atom: Term, at_least: Rule, at_most: Rule) -> Iterator[Theorem | None]:
    body = binder(atom).body
    if body.op is not indicator and any(leaf.op in (ops.exp, ops.log) for leaf in deep_leaves(body)):
        return  # the guesses rarely fit, and each costs a search
    lows, highs = stated_bounds(context)
    if not _has_known_range(context, atom):
        lows, highs = lows[:1] if atom.op is ops.summation else [], []
    if whole_exponent(body) == 2:
        highs = [high**2 if high.variables else high for high in highs]
    yield from (context.attempt(at_least, atom, side=1, x=low) for low in lows)
    yield from (context.attempt(at_most, atom, side=0, x=high) for high in highs)


def _has_known_range(context: Context, total: Term) -> bool:
    """Whether a fact bounds some function in it, or it has a part that is bounded by its nature."""
    if any(part.op in (ops.ite, indicator, ops.minimum, ops.maximum) for part in binder(total).walk()):
        return True
    claims = (
        *(rule.conclusion for rule in context.universal),
        *(binder(fact.conclusion).body for fact in context.almost),
    )
    named = {
        var
        for claim in claims
        for pair in orders_in(claim)
        for side in pair
        if side.op in _VALUES
        for var in side.variables
    }
    return (
        any(var in named and not isinstance(var.type, Number) for var in total.variables)
        or binder(total).var is binder(total).body
    )


def stated_bounds(context: Context) -> tuple[list[Term], list[Term]]:
    """The constants between which the facts keep some function: guesses for the bounds of its mean."""
    statements = [(rule.conclusion, rule.variables) for rule in context.universal]
    statements += [(binder(fact.conclusion).body, (binder(fact.conclusion).var,)) for fact in context.almost]
    lows, highs = {as_term(0).key: as_term(0)}, {as_term(1).key: as_term(1)}
    for claim, variables in statements:
        for small, large in orders_in(claim):
            varying = [any(var in side.variables for var in variables) for side in (small, large)]
            if varying == [False, True] and _is_plain(small) and large.op in _VALUES:
                lows[small.key] = small
            elif varying == [True, False] and _is_plain(large) and small.op in _VALUES:
                highs[large.key] = large
                if small.op is ops.absolute:
                    lows[(-large).key] = -large
    return [*lows.values()][:4], [*highs.values()][:4]


_VALUES = (None, ops.call, ops.item, ops.absolute, norm)


def _is_plain(term: Term) -> bool:
    return all(isinstance(leaf, Var | Const) for leaf in leaves(term)) and term is not ops.INFINITY


def instances(context: Context, atom: Term) -> Iterator[Theorem]:
    """The universal facts that speak of the atom."""
    for rule in context.universal:
        for trigger in _triggers(rule):
            if trigger.op is atom.op and (values := match(trigger, atom, rule.variables, {})):
                try:
                    yield discharge_hypotheses(rule.instance(values), rule.theorem.hypotheses)
                except Refusal:
                    continue


@lru_cache(maxsize=1000)
def _triggers(rule: Rule) -> list[Any]:
    parts = (leaf for leaf in deep_leaves(rule.conclusion) if leaf.args)
    return [leaf for leaf in parts if all(var in leaf.variables for var in rule.variables)]
