"""`Divergence`, the result of `kl`."""

from __future__ import annotations

from enum import Enum
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Any

from pbsym.display import printed
from pbsym.distributions.case_split import is_closed
from pbsym.distributions.certified_values import certify_formula
from pbsym.errors import InputError
from pbsym.kernel import Theorem
from pbsym.latex.infix_parser import number
from pbsym.numerics import Certified, Undecided
from pbsym.proof import Derivation
from pbsym.proof.derivation import Text
from pbsym.terms import EXT, REAL, Dist, Fn, Number, Term, Var, ops
from pbsym.terms.vocabulary import KL

BOUND_DIGITS, LONGEST_EXACT = 40, 30
NO_CLOSED_FORM = "The moments of Q give no closed form for the expectation that remains."
NOTHING = Certified("0", "0", "0", Fraction(0))


_LAW = Dist(REAL)
Q, P = Var("Q", _LAW), Var("P", _LAW)


class Quantity(Enum):
    """What a result is the value of."""

    KL = "A Kullback–Leibler divergence"
    ENTROPY = "An entropy"
    CROSS_ENTROPY = "A cross entropy"

    @property
    def symbol(self) -> Term:
        laws = (Q,) if self is Quantity.ENTROPY else (Q, P)
        return KL(*laws) if self is Quantity.KL else Var("H", Fn(*[_LAW] * len(laws), EXT))(*laws)


class Divergence:
    """KL(Q ‖ P), or the entropy that `quantity` names, in nats.

    `formula` is in the symbols given, and holds under the `conditions`. `theorem` states it; its hypotheses are those
    conditions, and any on lists of numbers, which were checked exactly. If a step was computed and not proved, there
    is no theorem, and `notes` names the step.
    """

    q: Any  # a term, or a DiagonalNormal of arrays, or a Mixture
    p: Any
    quantity = Quantity.KL
    conditions: tuple[Term, ...] = ()
    reason: Text = ()  # why it is infinite
    notes: tuple[str, ...] = ()
    files: tuple[Path, ...] = ()
    plain: Term  # the formula as it was proved, before its numbers are tidied

    @cached_property
    def theorem(self) -> Theorem | None:
        return None

    @cached_property
    def derivation(self) -> Derivation | None:
        return None

    @property
    def formula(self) -> Term:
        """The right side. It holds an expectation if the moments of Q do not settle it; see `closed_form`."""
        return self.theorem.conclusion.args[1] if self.theorem else self.plain

    @property
    def proved(self) -> bool:
        return self.theorem is not None

    @property
    def infinite(self) -> bool:
        return self.plain is ops.INFINITY

    @property
    def closed_form(self) -> bool:
        return all(part.op is not ops.integral for part in self.plain.walk())

    @property
    def is_numeric(self) -> bool:
        return is_closed(self.plain) and not self.conditions

    @property
    def is_modest(self) -> bool:
        """Whether the numbers are short enough to be worth putting into the formula for a reader."""
        return True

    def vanishes(self) -> bool:
        """Whether it is shown to be exactly 0, which no enclosure can show."""
        return False

    def certify(self, digits: int = 15) -> Certified:
        if not self.is_numeric:
            raise InputError("the divergence has symbols in it, so it has no value; give numbers for the parameters")
        if not self.closed_form and self.vanishes():  # before integrating at every precision in vain
            return NOTHING
        try:
            return self._value(digits)
        except Undecided:
            if self.vanishes():
                return NOTHING
            raise

    def _value(self, digits: int) -> Certified:
        return certify_formula(self.plain, digits)

    def as_bound(self) -> Term:
        """A closed term for a bound: the formula if it is short arithmetic, or else a certified upper end."""
        value, parts = self.certify(BOUND_DIGITS), [*self.formula.walk()]
        is_short = len(parts) < LONGEST_EXACT and all(isinstance(part.type, Number) for part in parts)
        return self.formula if is_short and value.upper != "0" else number(value.upper)

    def __repr__(self) -> str:
        conditions = " if " + ", ".join(map(str, self.conditions)) if self.conditions else ""
        left = {Quantity.KL: f"KL({self.q} ‖ {self.p})", Quantity.ENTROPY: f"H({self.q})"}
        return f"{left.get(self.quantity, f'H({self.q}, {self.p})')} = {self.formula}{conditions}"

    def _repr_markdown_(self) -> str:
        return printed("markdown", self.theorem) if self.theorem else repr(self)
