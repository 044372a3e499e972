"""Proving something without giving it to the automation."""

from collections.abc import Iterator
from contextlib import contextmanager

from pbsym.steps.context import Context
from pbsym.steps.proof import Proof


@contextmanager
def aside(proof: Proof) -> Iterator[None]:
    """What is proved or assumed inside is printed, but later steps use it only if they name it.

    A fact such as "for all x: f(x) ≤ f(x + 1)" would otherwise lead the search from one instance to the next.
    """
    before = proof.context
    try:
        yield
    finally:
        assumed, proof.context = proof.context.assumed, Context(parent=before)
        proof.context.assumed |= assumed
