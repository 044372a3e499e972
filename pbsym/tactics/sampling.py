"""Floating-point guesses that steer a search. They prove nothing."""

import math
import operator
from collections.abc import Mapping, Sequence
from random import Random

from pbsym.numerics.compiler import COMPARISONS, CONNECTIVES, FLOAT_CONSTANTS, Approximate
from pbsym.tactics.atom_facts import instances
from pbsym.tactics.atoms import is_abbreviation
from pbsym.tactics.context import Context
from pbsym.terms import INT, NAT, PROP, Key, Num, Term, is_subtype, ops, unfolded

Point = Mapping[Key, float]  # by the key of an unknown
MOST_DRAWS = 500


class _Guesses(Approximate):
    by_key = True
    operations = {
        ops.add: operator.add, ops.sub: operator.sub, ops.mul: operator.mul, ops.div: operator.truediv,
        ops.neg: operator.neg, ops.absolute: abs, ops.minimum: min, ops.maximum: max, ops.power: math.pow,
        ops.exp: math.exp, ops.log: math.log, ops.sqrt: math.sqrt, ops.sin: math.sin, ops.cos: math.cos, **COMPARISONS,
    }  # fmt: skip


_GUESSES = _Guesses()
_EVALUATED = {*_GUESSES.operations, *CONNECTIVES} - {ops.eq}


def unknowns(term: Term) -> list[Term]:
    """The variables, and whatever else is no elementary function."""
    if is_abbreviation(term):
        return unknowns(unfolded(term))
    if term.op in _EVALUATED:
        return [*{part.key: part for arg in term.args for part in unknowns(arg)}.values()]
    return [] if isinstance(term, Num) or term in FLOAT_CONSTANTS else [term]


def value(term: Term, point: Point) -> float:
    """The value at the point; not a number where the term is undefined."""
    try:
        return float(_GUESSES.compile(term)(dict(point)))
    except (ArithmeticError, ValueError, KeyError, TypeError):
        return math.nan


def conditions(context: Context, term: Term) -> list[Term]:
    """The inequalities among the facts that bear on the term, directly or through one another."""
    claims = [fact.conclusion for fact in context.ground]
    for found in (fact.conclusion for part in unknowns(term) for fact in instances(context, part)):
        while found.op is ops.implies:
            found = found.args[1]
        claims.append(found)
    claims = [claim for claim in claims if all(part.type is not PROP for part in unknowns(claim))]
    keys = {part.key for part in unknowns(term)}
    for _ in range(2):
        kept = [claim for claim in claims if keys & {part.key for part in unknowns(claim)}]
        keys |= {part.key for claim in kept for part in unknowns(claim)}
    return kept


def points(term: Term, claims: Sequence[Term], wanted: int = 24) -> list[Point]:
    """Points where the claims hold and the term is defined."""
    parts = {part.key: part for claim in (term, *claims) for part in unknowns(claim)}
    marks = [
        0.0,
        1.0,
        *(float(part.value) for claim in claims for part in claim.walk() if isinstance(part, Num) and part.value < 1e9),
    ]
    chance, found = Random(0), list[Point]()
    for _ in range(MOST_DRAWS):
        point: dict[Key, float] = {}
        for key, part in parts.items():
            near = chance.choice([*marks, *point.values()]) * chance.choice((1, 1, 1, -1))
            drawn = near + chance.choice((-1, 1)) * chance.choice(
                (chance.random(), chance.random() / 4, chance.expovariate(0.4))
            )
            point[key] = float(round(drawn * 2)) if is_subtype(part.type, INT) else drawn
            point[key] = abs(point[key]) if part.type is NAT else point[key]
        if all(value(claim, point) == 1 for claim in claims) and math.isfinite(value(term, point)):
            found.append(point)
            if len(found) == wanted:
                break
    return found
