"""Which case of a general theorem the given parameters fall in."""

from collections.abc import Iterable, Mapping

from pbsym.distributions.special import setting
from pbsym.errors import InputError
from pbsym.numerics import decide
from pbsym.terms import Term, Var, substitute
from pbsym.terms.types import type_variables


class Situation:
    """A theorem is proved for the variables of `values`, under the `hypotheses` that their values meet or may meet."""

    def __init__(self, values: Mapping[Var, Term]) -> None:
        self.values = dict(values)
        self.hypotheses: list[Term] = []
        self._given = setting()

    def given(self, claim: Term) -> Term:
        return substitute(claim, self.values)

    def truth(self, claim: Term) -> bool | None:
        """None if it depends on the symbols."""
        instance = self.given(claim)
        if is_closed(instance):
            if (answer := decide(instance)) is None:
                raise InputError(f"cannot tell whether {instance}; write equal numbers in the same way")
            return answer
        return True if self._given.check(instance) else False if self._given.check(~instance) else None

    def assume(self, *claims: Term) -> None:
        """Those that hold whatever the values are left out."""
        for claim in claims:
            if not is_closed(claim) and claim not in self.hypotheses and not _is_reflexive(claim):
                self.hypotheses.append(claim)
                if not is_closed(self.given(claim)):
                    self._given = self._given.given(self.given(claim))

    def allows(self, claims: Iterable[Term]) -> bool:
        """Assume them, unless one is false."""
        claims = list(claims)
        if any(self.truth(claim) is False for claim in claims):
            return False
        known = setting(self.hypotheses)
        self.assume(*(claim for claim in claims if not known.check(claim)))
        return True


def is_closed(term: Term) -> bool:
    """Free of symbols, among them a symbolic dimension."""
    return not term.variables and not any(any(type_variables(part.type)) for part in term.walk())


def _is_reflexive(claim: Term) -> bool:
    return len(claim.args) == 2 and claim.args[0] is claim.args[1]
