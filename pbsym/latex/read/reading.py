"""`Reading`: one way to understand a step, and what had to be guessed for it."""

from dataclasses import dataclass

from pbsym.latex.read.scope import Guess, Scope
from pbsym.terms import Term, Var


@dataclass(frozen=True, slots=True)
class Reading:
    """One reading of a step.

    `claim` is the step as a proposition; `≈` gives an equation. `facts` come with the notation, as that the masses of a
    guessed distribution sum to one; those `for_proofs` then hold in every finite model.
    `scope` is the given one with the guessed and newly declared symbols.
    Unless it `may_be_assumed`, the claim says more than the step: it takes an `O(n)` on each side for the same one.
    If it `is_instance`, it says less: a step about `n` variables is read at one small `n`, which proves nothing.
    A step that holds up to a constant compares two values of some variables; `twins` pairs each with its second value.
    """

    left: Term
    right: Term
    claim: Term
    guesses: tuple[Guess, ...]
    facts: tuple[Term, ...]
    scope: Scope
    for_proofs: tuple[Term, ...] = ()
    may_be_assumed: bool = True
    is_instance: bool = False
    twins: tuple[tuple[Var, Var], ...] = ()
