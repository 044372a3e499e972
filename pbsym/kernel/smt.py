"""Propositional logic and polynomial inequalities on the extended line, by Z3. All else in a formula is opaque.

A number is four SMT terms: whether it is finite, +∞ or −∞ (none of them: undefined), and its value if finite.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from threading import Lock
from typing import Any, NamedTuple

from pbsym.kernel.rational import whole_exponent
from pbsym.terms import INT, NAT, PROP, REAL, Key, Num, Number, Term, is_subtype, ops

_NONLINEAR = "(then simplify propagate-values solve-eqs qfnra-nlsat)"
# The nonlinear reasoning of `smt` can run far past its limit, and its Gröbner bases have a switch of their own.
_LINEAR = "(then simplify propagate-values solve-eqs (using-params smt :arith.nl false :arith.nl.grobner false))"
# Each tactic with its limit of work. Z3's path in a used context depends on the questions before, so only the first
# attempt has one: it is a short cut to what the last would find.
ATTEMPTS = ((_NONLINEAR, 20_000), (_LINEAR, 40_000), (_NONLINEAR, 400_000))
_ONE_AT_A_TIME = Lock()  # threads share Z3's options, and one context


class Extended(NamedTuple):
    finite: str
    plus: str
    minus: str
    value: str

    @property
    def defined(self) -> str:
        return _any(self.finite, self.plus, self.minus)

    @property
    def positive(self) -> str:
        return _any(self.plus, _all(self.finite, f"(> {self.value} 0.0)"))

    @property
    def negative(self) -> str:
        return _any(self.minus, _all(self.finite, f"(< {self.value} 0.0)"))

    def __neg__(self) -> "Extended":
        return Extended(self.finite, self.minus, self.plus, f"(- {self.value})")


def follows(claim: Term, facts: Sequence[Term]) -> bool | None:
    """Whether the claim follows from the facts. None if that is not found out within the limits."""
    encoding = _Encoding()
    denial = _all(*map(encoding.truth, facts), _not(encoding.truth(claim)))
    with _ONE_AT_A_TIME:
        return _is_unsatisfiable("\n".join([*encoding.lines, f"(assert {denial})"]))


@lru_cache(maxsize=4000)
def _is_unsatisfiable(problem: str) -> bool | None:
    import z3

    for number, (tactic, limit) in enumerate(ATTEMPTS):
        if number < 2:
            context = z3.Context() if number else _used_context()
        answer = _answer(context, f"(reset)(set-option :rlimit {limit})\n{problem}\n(check-sat-using {tactic})")
        if answer in ("sat", "unsat"):  # any error message would stand beside it
            return answer == "unsat"
    return None


def _answer(context: Any, script: str) -> str:
    import z3

    callers = {name: z3.get_param(name) for name in ("rlimit", "ctrl_c")}  # global, and the caller may use Z3 too
    try:
        z3.Z3_global_param_set("ctrl_c", "false")  # or Z3 takes the interruption for itself, and answers "unknown"
        return str(z3.Z3_eval_smtlib2_string(context.ref(), script)).strip()
    except z3.Z3Exception:  # how it reports some exhausted limits
        _used_context.cache_clear()
        return "unknown"
    finally:
        for name, value in callers.items():
            z3.Z3_global_param_set(name, value)


@cache
def _used_context() -> Any:
    import z3

    return z3.Context()


def _connect(word: str, unit: str, zero: str, parts: tuple[str, ...]) -> str:
    kept = [part for part in parts if part != unit]
    return zero if zero in kept else unit if not kept else kept[0] if len(kept) == 1 else f"({word} {' '.join(kept)})"


def _all(*parts: str) -> str:
    return _connect("and", "true", "false", parts)


def _any(*parts: str) -> str:
    return _connect("or", "false", "true", parts)


def _not(part: str) -> str:
    return {"true": "false", "false": "true"}.get(part, f"(not {part})")


def _real(value: str) -> Extended:
    return Extended("true", "false", "false", value)


def _at_most(a: Extended, b: Extended) -> str:
    return _any(
        _all(a.finite, b.finite, f"(<= {a.value} {b.value})"), _all(a.minus, b.defined), _all(a.defined, b.plus)
    )


def _choose(claim: str, a: Extended, b: Extended) -> Extended:
    return Extended(*(x if x == y else f"(ite {claim} {x} {y})" for x, y in zip(a, b, strict=True)))


class _Encoding:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._known: dict[Key, Any] = {}

    def _declare(self, sort: str, definition: str = "") -> str:
        if definition and not definition.startswith("("):
            return definition
        name = f"v{len(self.lines)}"
        self.lines.append(
            f"(define-fun {name} () {sort} {definition})" if definition else f"(declare-const {name} {sort})"
        )
        return name

    def truth(self, claim: Term) -> str:
        if claim.key not in self._known:
            self._known[claim.key] = self._declare("Bool", self._truth(claim))
        return self._known[claim.key]  # type: ignore[no-any-return]

    def number(self, term: Term) -> Extended:
        if term.key not in self._known:
            finite, plus, minus, value = self._number(term)
            finite, plus, minus = (self._declare("Bool", flag) for flag in (finite, plus, minus))
            self._known[term.key] = Extended(finite, plus, minus, self._declare("Real", value))
        return self._known[term.key]  # type: ignore[no-any-return]

    def _truth(self, claim: Term) -> str:
        """The proposition in SMT-LIB; empty if it is opaque."""
        op, args = claim.op, claim.args
        if claim is ops.TRUE or claim is ops.FALSE:
            return "true" if claim is ops.TRUE else "false"
        if op is ops.ne:
            return _not(self.truth(ops.eq(*args)))
        if op in _CONNECTIVES and all(arg.type is PROP for arg in args):
            return f"({_CONNECTIVES[op]} {' '.join(map(self.truth, args))})"
        if op is ops.finite:
            return self.number(args[0]).finite
        if op is ops.is_integer and is_subtype(args[0].type, INT):
            return "true"
        if op not in (ops.eq, ops.le, ops.lt, ops.ge, ops.gt) or not isinstance(args[0].type, Number):
            return ""
        a, b = map(self.number, args[::-1] if op is ops.ge or op is ops.gt else args)
        if op is ops.eq:
            both_finite = _all(a.finite, b.finite, f"(= {a.value} {b.value})")
            return _any(
                both_finite, _all(a.plus, b.plus), _all(a.minus, b.minus), _all(_not(a.defined), _not(b.defined))
            )
        return _at_most(a, b) if op is ops.le or op is ops.ge else _all(a.defined, b.defined, _not(_at_most(b, a)))

    def _number(self, term: Term) -> Extended:
        op = term.op
        if isinstance(term, Num):
            return _real(f"(/ {term.value.numerator}.0 {term.value.denominator}.0)")
        if term is ops.INFINITY:
            return Extended("false", "true", "false", "0.0")
        if op is ops.ite:
            return _choose(self.truth(term.args[0]), *map(self.number, term.args[1:]))
        if (exponent := whole_exponent(term)) is not None and exponent >= 0:
            base = self.number(term.args[0])
            return Extended(base.finite, "false", "false", f"(* 1.0 1.0{f' {base.value}' * exponent})")
        if op not in (ops.add, ops.sub, ops.neg, ops.mul, ops.div, ops.absolute, ops.minimum, ops.maximum):
            return self._atom(term)
        a, b = self.number(term.args[0]), self.number(term.args[-1])
        if op is ops.neg or op is ops.absolute:
            return -a if op is ops.neg else _choose(a.negative, -a, a)
        if op is ops.add or op is ops.sub:
            b = b if op is ops.add else -b
            plus = _any(_all(a.plus, _any(b.finite, b.plus)), _all(a.finite, b.plus))
            minus = _any(_all(a.minus, _any(b.finite, b.minus)), _all(a.finite, b.minus))
            return Extended(_all(a.finite, b.finite), plus, minus, f"(+ {a.value} {b.value})")
        if op is ops.mul or op is ops.div:
            return self._product(a, b, op is ops.div)
        extreme = _choose(_at_most(a, b), *((a, b) if op is ops.minimum else (b, a)))
        return _choose(_all(a.defined, b.defined), extreme, Extended("false", "false", "false", "0.0"))

    def _product(self, a: Extended, b: Extended, dividing: bool) -> Extended:
        finite, value = _all(a.finite, b.finite), f"(* {a.value} {b.value})"
        infinite = _all(_not(finite), b.finite if dividing else "true")
        if dividing:
            nonzero, value = f"(not (= {b.value} 0.0))", self._declare("Real")
            self.lines.append(f"(assert (=> {nonzero} (= (* {value} {b.value}) {a.value})))")
            finite = _all(finite, nonzero)
        plus = _all(infinite, _any(_all(a.positive, b.positive), _all(a.negative, b.negative)))
        minus = _all(infinite, _any(_all(a.positive, b.negative), _all(a.negative, b.positive)))
        return Extended(finite, plus, minus, value)

    def _atom(self, term: Term) -> Extended:
        value = self._declare("Real")
        if is_subtype(term.type, INT):
            negative = "false" if term.type is NAT else f"(<= {value} (- 1.0))"
            self.lines.append(f"(assert (or {negative} (= {value} 0.0) (>= {value} 1.0)))")
        if is_subtype(term.type, REAL):
            return _real(value)
        finite, infinite, upward = (self._declare("Bool") for _ in range(3))
        infinite = _all(_not(finite), infinite)
        return Extended(finite, _all(infinite, upward), _all(infinite, _not(upward)), value)


_CONNECTIVES = {ops.not_: "not", ops.and_: "and", ops.or_: "or", ops.implies: "=>", ops.eq: "=", ops.ite: "ite"}
