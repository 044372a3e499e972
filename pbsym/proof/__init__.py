"""`Proof`, its chains and its steps: the language in which a derivation is written. The kernel checks every line."""

from pbsym.proof.basic_steps import Algebra, Apply, Density, Differentiate, IntegrateTwice, Linearity, Monotonicity
from pbsym.proof.declaration import routine, theorem
from pbsym.proof.derivation import Derivation
from pbsym.proof.failure import FailedStep
from pbsym.proof.probability_steps import Independence, Jensen, Markov, Tonelli, happened
from pbsym.proof.proof import Proof, abbreviation, aside
from pbsym.proof.reparametrisation import reparametrise
from pbsym.proof.results import result
from pbsym.proof.step import Step
from pbsym.proof.structural_steps import Induction, Rewrite, Substitute, Termwise, Unfold, Using, spelled_out
from pbsym.proof.union_bound import UnionBound

__all__ = [
    "Algebra", "Apply", "Density", "Derivation", "Differentiate", "FailedStep", "Independence", "Induction",
    "IntegrateTwice", "Jensen", "Linearity", "Markov", "Monotonicity", "Proof", "Rewrite", "Step", "Substitute",
    "Termwise", "Tonelli", "Unfold", "UnionBound", "Using", "abbreviation", "aside", "happened", "reparametrise",
    "result", "routine", "spelled_out", "theorem",
]  # fmt: skip
