"""One way to understand a step, and what had to be guessed for it."""

from dataclasses import dataclass
from typing import Literal

from pbsym.latex.read.scope import Scope
from pbsym.terms import Term


@dataclass(frozen=True, slots=True)
class Guess:
    """`words` is a short clause for a report, such as "x is a real number".

    `default`: nothing says what the symbol is, so it is a real number. `use`: its sort follows from how it is used.
    `choice`: the notation has another reading too. `opaque`: the term says less than the author means, as for a
    conditional expectation. A proof still holds then, but a counterexample shows nothing.
    """

    kind: Literal["default", "use", "choice", "opaque"]
    name: str
    words: str


@dataclass(frozen=True, slots=True)
class Reading:
    """`claim` is the step as a proposition; `≈` gives an equation. `facts` come with the notation, as that the masses
    of a guessed distribution sum to one. `scope` is the given one with the guessed and newly declared symbols."""

    left: Term
    right: Term
    claim: Term
    guesses: tuple[Guess, ...]
    facts: tuple[Term, ...]
    scope: Scope

    @property
    def refutable(self) -> bool:
        return all(guess.kind != "opaque" for guess in self.guesses)
