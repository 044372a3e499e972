"""Which case of a general theorem the given parameters fall in."""

from collections.abc import Iterable, Mapping

from pbsym.distributions.matrix_entries import entrywise, has_lists
from pbsym.distributions.special import setting
from pbsym.errors import InputError
from pbsym.numerics import decide
from pbsym.tactics import Context
from pbsym.terms import Term, Var, substitute
from pbsym.terms.types import type_variables


class CaseSplit:
    """A theorem is proved for the variables of `values`, under the `hypotheses` that their values meet or may meet.

    Values that give the same `answers` get the same theorem.
    """

    def __init__(self, values: Mapping[Var, Term], known: Context | None = None) -> None:
        self.values = dict(values)
        self.aliases: dict[Var, Term] = {}
        self.hypotheses: list[Term] = []
        self.answers: dict[Term, bool | None] = {}
        self._given = known or setting()

    def alias(self, variable: Var, term: Term) -> Var:
        """A new variable of the theorem, whose value is that of the term."""
        self.aliases[variable] = term
        return variable

    def given(self, claim: Term) -> Term:
        return substitute(substitute(claim, self.aliases), self.values)

    def truth(self, claim: Term) -> bool | None:
        """The truth of a claim at the given values, or None if it depends on the symbols."""
        instance = self.given(claim)
        if is_closed(instance):
            answer: bool | None = decide_closed(instance)
        else:
            answer = True if self._given.check(instance) else False if self._given.check(~instance) else None
        self.answers[substitute(claim, self.aliases)] = answer
        return answer

    def assume(self, *claims: Term) -> None:
        for claim in claims:
            if not is_closed(claim) and claim not in self.hypotheses:
                self.hypotheses.append(claim)
                if not is_closed(self.given(claim)):
                    self._given = self._given.given(self.given(claim))

    def allows(self, claims: Iterable[Term]) -> bool:
        """Whether none of the claims is false. If so, assume those that do not follow already."""
        claims = list(claims)
        if any(self.truth(claim) is False for claim in claims):
            return False
        known = setting(self.hypotheses)
        self.assume(*(claim for claim in claims if not known.check(claim)))
        return True


def is_closed(term: Term) -> bool:
    """Whether the term is free of symbols, among them a symbolic dimension."""
    return not term.variables and not any(any(type_variables(part.type)) for part in term.walk())


def decide_closed(claim: Term) -> bool:
    """The truth of a closed claim. Enclosures cannot show that two irrational numbers are equal, but algebra may."""
    if has_lists(claim) and (parts := [*entrywise(claim)]) != [claim]:
        return all(map(decide_closed, parts))
    if (answer := decide(claim)) is not None:
        return answer
    for answer, form in ((True, claim), (False, ~claim)):
        if setting().check(form, deep=True):
            return answer
    raise InputError(f"cannot tell whether {str(claim)[:200]}: the numbers are too near, or too large")
