"""`Domain`, which compiles a term to a Python function of an assignment, over some kind of number.

A domain supplies numerals and a table of operations, and may override how a kind of term is compiled. The certified
domain is in `evaluate`. `Approximate` is the base of those that round: mpmath, floats, and the prover's guesses.
"""

import math
import operator
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import Any

from pbsym.terms import App, Const, Definition, Num, Op, Term, Var, ops, unfolded

Assignment = dict[Any, Any]
Code = Callable[[Assignment], Any]
Operations = Mapping[Op, Callable[..., Any]]

CONNECTIVES = frozenset({ops.not_, ops.and_, ops.or_, ops.implies, ops.ite, ops.ne})
COMPARISONS: Operations = {
    ops.le: operator.le, ops.lt: operator.lt, ops.ge: operator.ge, ops.gt: operator.gt, ops.eq: operator.eq,
}  # fmt: skip
FLOAT_CONSTANTS = {ops.PI: math.pi, ops.INFINITY: math.inf, ops.TRUE: True, ops.FALSE: False}


class Domain:
    """A kind of number, and how terms are compiled over it.

    `compile(term)` is cached. Connectives evaluate only the arguments that they need.
    """

    operations: Operations

    def __init__(self) -> None:
        self.compile: Callable[[Term], Code] = lru_cache(maxsize=1 << 14)(self._compiled)

    def _compiled(self, term: Term) -> Code:
        if isinstance(term, Num):
            return self.numeral(term)
        if isinstance(term, Var):
            return operator.itemgetter(term)
        if isinstance(term, Const):
            return self.constant(term)
        if term.op in CONNECTIVES:
            return self.connective(term)
        if isinstance(term, App) and term.op in self.operations:
            return self.operation(term)
        return self.other(term)

    def numeral(self, term: Num) -> Code:
        raise NotImplementedError

    def constant(self, term: Const) -> Code:
        raise NotImplementedError

    def operation(self, term: App) -> Code:
        function, first, last = self.operations[term.op], self.compile(term.args[0]), self.compile(term.args[-1])
        if len(term.args) == 1:
            return lambda values: function(first(values))
        return lambda values: function(first(values), last(values))

    def connective(self, term: Term) -> Code:
        first, *rest = map(self.compile, [ops.eq(*term.args)] if term.op is ops.ne else term.args)
        if term.op is ops.ite:
            return lambda values: rest[0 if first(values) else 1](values)
        if term.op is ops.and_:
            return lambda values: first(values) and rest[0](values)
        if term.op is ops.or_:
            return lambda values: first(values) or rest[0](values)
        if term.op is ops.implies:
            return lambda values: not first(values) or rest[0](values)
        return lambda values: not first(values)

    def other(self, term: Term) -> Code:
        """A definition is unfolded when first needed. Anything else raises `KeyError`, as a free variable does."""
        if not isinstance(term.op, Definition):
            return operator.itemgetter(term)
        body = cache(lambda: self.compile(unfolded(term)))
        return lambda values: body()(values)


class Approximate(Domain):
    """A domain that rounds. It keeps the value of each subterm in the assignment, and computes none that is there.

    The assignment is indexed by term, or with `by_key` by the term's key.
    """

    by_key = False

    def number(self, value: Any) -> Any:
        """The nearest number of this domain."""
        return float(value)

    def assignment(self, point: Mapping[Any, Any]) -> Assignment:
        return {term: self.number(value) for term, value in point.items()}

    def at(self, term: Term, point: Mapping[Any, Any]) -> Any:
        """The value of the term at a point, whose coordinates are first rounded."""
        return self.compile(term)(self.assignment(point))

    def numeral(self, term: Num) -> Code:
        return lambda _: self.number(term.value)

    def constant(self, term: Const) -> Code:
        return lambda _: value if type(value := FLOAT_CONSTANTS[term]) is bool else self.number(value)

    def _compiled(self, term: Term) -> Code:
        code, index = super()._compiled(term), term.key if self.by_key else term

        def keeping(values: Assignment) -> Any:
            if (found := values.get(index)) is None:
                found = values[index] = code(values)
            return found

        return keeping
