"""`Subject`: a bound, a KL pair or a LaTeX formula, as one term in some numbers with conditions on them."""

from __future__ import annotations

import keyword
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, TypeVar

from flint import arb

from pbsym.bounds.inversion import kl_inverse_at
from pbsym.bounds.statements import BOUNDS, RISK, statement
from pbsym.errors import InputError
from pbsym.latex.infix_parser import parse_arithmetic
from pbsym.latex.read import ReadError, Scope, expression_readings, parse_expression
from pbsym.numerics import Undecided, decide
from pbsym.numerics.certified import value_at, with_rising_precision
from pbsym.numerics.scalars import ONE, PLUS, Scalar, Special
from pbsym.terms import INT, NAT, PROP, Number, Term, Var, all_of, ops
from pbsym.terms.traversal import conjuncts

Point = Mapping[Var, Any]  # fractions, integers or floats, all taken exactly
MOST_INPUTS = 12
_NEGLIGIBLE = arb(2) ** -3400
_ORDERS = {
    "<": ops.lt, "<=": ops.le, "≤": ops.le, r"\le": ops.le, ">": ops.gt, ">=": ops.ge, "≥": ops.ge, r"\ge": ops.ge,
}  # fmt: skip
_Subject = TypeVar("_Subject", bound="Subject")
_USUAL = {"risk": "0.1", "kl": "5", "n": "1000", "delta": "0.05", "lam": "1"}


@dataclass(frozen=True)
class Subject:
    name: str
    formula: Term
    inputs: Mapping[str, Var]  # by the keyword that a function under audit takes
    conditions: tuple[Term, ...]
    usual: Point  # ordinary values for some inputs
    inverted: bool = False  # the value is the upper kl inverse of the risk at the formula
    ceiling: Term | None = None  # a value to which a bound may be clipped
    twins: tuple[tuple[Var, Term], ...] = ()  # the values of some inputs that make a posterior equal to its prior

    def is_whole(self, var: Var) -> bool:
        return var.type in (NAT, INT) or ops.is_integer(var) in self.conditions

    def admits(self, point: Point) -> bool:
        if any(self.is_whole(var) and (value % 1 or var.type is NAT and value < 0) for var, value in point.items()):
            return False
        return all(decide(condition, point) for condition in self.conditions)

    def finished(self, value: Scalar, point: Point, bits: int) -> Scalar:
        """From the value of the formula to that of the subject."""
        if not self.inverted or type(value) is Special:
            return ONE if self.inverted and value is PLUS else value
        return kl_inverse_at(value_at(RISK, point, bits), value, bits)

    def value(self, point: Point) -> Scalar:
        return accurate(lambda bits: self.finished(value_at(self.formula, point, bits), point, bits))


def accurate(compute: Callable[[int], Scalar]) -> Scalar:
    """A value certified to 20 digits, or a ball that holds 0 within 1e-1000. Anything wider raises `Undecided`."""

    def is_narrow(value: Scalar) -> bool:
        return type(value) is not arb or bool(value.rel_accuracy_bits() > 70)

    value = with_rising_precision(compute, is_narrow, 20)
    if not (is_narrow(value) or value.contains(0) and value.rad() < _NEGLIGIBLE):
        raise Undecided("too many digits cancel for the value to be certified")
    return value


def subject(what: str | Subject, prior: str | None = None, *, where: Sequence[str] = ()) -> Subject:
    r"""A bound by name; a posterior and a prior as for `pbsym kl`; or a LaTeX formula. `where` gives ranges.

    >>> list(subject(r"\log(1 + x)/\lambda", where=["x > -1", r"\lambda > 0"]).inputs)
    ['x', 'lam']
    """
    if isinstance(what, Subject):
        return what
    if isinstance(where, str):
        where = [where]
    if prior is None and not re.fullmatch(r"[a-z]{2,}(-[a-z]{2,})*", what):
        return _formula(what, where)
    return restricted(_bound(what) if prior is None else _divergence(what, prior), where)


def restricted(examined: _Subject, ranges: Sequence[str]) -> _Subject:
    r"""The subject with further ranges, such as `1e-3 < sigma \le 10`, in the names of its inputs."""
    named = {**{var.name: var for var in examined.inputs.values()}, **examined.inputs}
    named |= {"lambda": named["lam"]} if "lam" in named else {}
    claims = []
    for text in ranges:
        parts = re.split(r"(<=|>=|\\[lg]eq?\b|[<>≤≥])", text.strip().strip("$"))
        sides = [parse_arithmetic(re.sub(r"[\\{}]", "", part), named) for part in parts[::2]]
        if len(sides) < 2 or not set(all_of(*(side > 0 for side in sides)).variables) <= set(named.values()):
            raise InputError(f"{text!r} is no range of {', '.join(examined.inputs)}; write one such as 0 < x < 1")
        claims += [_ORDERS[sign[:3]](a, b) for a, sign, b in zip(sides, parts[1::2], sides[1:], strict=False)]
    usual = {
        var: value
        for var, value in examined.usual.items()
        if all(decide(claim, examined.usual) for claim in claims if var in claim.variables)
    }
    return replace(examined, conditions=(*examined.conditions, *claims), usual=usual)


def _bound(name: str) -> Subject:
    if name not in BOUNDS and name not in BOUNDS.values():
        raise InputError(f"there is no bound named {name!r}; choose from {', '.join(BOUNDS)}, or give a LaTeX formula")
    proved = statement(name)
    usual = {var: Fraction(_USUAL[key]) for key, var in proved.inputs.items() if key in _USUAL}
    conditions = tuple(part for claim in proved.hypotheses for part in conjuncts(claim) if not _is_finiteness(part))
    ceiling = proved.loss_range[1] if proved.loss_range else None
    return Subject(f"the {name} bound", proved.formula, proved.inputs, conditions, usual, proved.inverted, ceiling)


def _is_finiteness(claim: Term) -> bool:
    """Whether the claim only says that an input is finite, which it always is here."""
    return isinstance(claim.args[0], Var) and (claim.op is ops.finite or claim is (claim.args[0] < ops.INFINITY))


def _divergence(posterior: str, prior: str) -> Subject:
    from pbsym.distributions.divergence import kl

    found = kl(posterior, prior)
    if found.formula is None:
        raise InputError(f"KL({posterior}‖{prior}) has no closed form to examine: {found.reason}")
    examined = _checked(f"KL({posterior}‖{prior})", found.formula, found.conditions, [posterior, prior])
    return replace(examined, twins=tuple(_twins(posterior, prior, examined.inputs.values())))


def _twins(posterior: str, prior: str, inputs: Iterable[Var]) -> Iterator[tuple[Var, Term]]:
    """The pairs of parameters in the same place, where one of them is a bare symbol."""
    named = {var.name: var for var in inputs}
    (family, *ours), (other, *theirs) = (
        re.split(r"[\s(),\[\]]*[(,][\s\[]*", text.strip(" )]")) for text in (posterior, prior)
    )
    for pair in zip(ours, theirs, strict=False) if family.lower() == other.lower() else ():
        symbol, value = pair if pair[0] in named else pair[::-1]
        if symbol in named and symbol != value:
            with suppress(InputError):
                yield named[symbol], parse_arithmetic(value, named)


def _formula(source: str, ranges: Sequence[str]) -> Subject:
    scope, conditions = Scope(), []
    for text in (*ranges, source):
        try:
            reading = expression_readings(parse_expression(text.strip().strip("$")), scope)[0]
        except ReadError as error:
            raise InputError(f"cannot read {text[:60]!r}{'...' if len(text) > 60 else ''}: {error.cause}") from None
        scope = reading.scope
        conditions += [reading.left, *reading.facts]
    formula = reading.left
    conditions = conditions[: -1 - len(reading.facts)]
    if not isinstance(formula.type, Number):
        raise InputError(f"{source!r} is a {formula.type}; give a formula for a number, and its ranges with --where")
    if loose := [claim for claim in conditions if claim.type is not PROP]:
        raise InputError(f"{loose[0]} is no range; write one such as 0 < x < 1")
    return _checked("the formula", formula, conditions, [])


def _checked(name: str, formula: Term, conditions: Sequence[Term], sources: Sequence[str]) -> Subject:
    variables = list(dict.fromkeys(var for term in (formula, *conditions) for var in term.variables))
    words = re.findall(r"[^\W\d]\w*", " ".join(sources))
    variables.sort(key=lambda var: words.index(var.name) if var.name in words else len(words))
    if odd := [var for var in variables if not isinstance(var.type, Number)]:
        raise InputError(f"{odd[0]} is a {odd[0].type}; only formulas in numbers can be examined")
    if len(variables) > MOST_INPUTS:
        raise InputError(f"{name} has {len(variables)} variables; at most {MOST_INPUTS} can be examined")
    inputs = {_keyword(var.name): var for var in variables}
    if len(inputs) < len(variables):
        raise InputError(f"two variables of {name} would have the same name in Python; rename one")
    parts = tuple(dict.fromkeys(part for claim in conditions for part in conjuncts(claim)))
    return Subject(name, formula, inputs, parts, {})


def _keyword(name: str) -> str:
    word = "_".join(re.findall(r"[^\W_]+", name.replace("'", " prime")))
    return "lam" if word == "lambda" else f"{word}_" if keyword.iskeyword(word) else word
