"""Proof steps, chains and automation. Untrusted: whatever they find, the kernel checks."""

from pbsym.steps.asides import aside
from pbsym.steps.combining import Induction, Rewrite, Termwise, Unfold, Using, spelled_out
from pbsym.steps.context import Context
from pbsym.steps.derivation import Derivation
from pbsym.steps.events import Markov, happened
from pbsym.steps.everyday import Algebra, Apply, Density, Differentiate, Linearity, Monotonicity
from pbsym.steps.expectations import Independence, Jensen, Tonelli
from pbsym.steps.failure import FailedStep
from pbsym.steps.proof import Proof, abbreviation
from pbsym.steps.reparametrising import reparametrise
from pbsym.steps.slopes import IntegrateTwice
from pbsym.steps.step import Step
from pbsym.steps.union import UnionBound

__all__ = [
    "Algebra", "Apply", "Context", "Density", "Derivation", "Differentiate", "FailedStep", "Independence", "Induction",
    "IntegrateTwice", "Jensen", "Linearity", "Markov", "Monotonicity", "Proof", "Rewrite", "Step", "Termwise",
    "Tonelli", "Unfold", "UnionBound", "Using", "abbreviation", "aside", "happened", "reparametrise", "spelled_out",
]  # fmt: skip
