"""Proving one claim of a document from the facts in scope. Every proof comes out of the kernel."""

from pbsym.check.prove.prover import Proved, prove

__all__ = ["Proved", "prove"]
