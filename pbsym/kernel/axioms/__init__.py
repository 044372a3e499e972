"""The axioms, as data. `x`, `y` are real and `a`, `b` may be infinite or undefined; see `symbols`."""

from types import MappingProxyType

from pbsym.kernel.axioms import (
    analysis,
    calculus,
    convexity,
    elementary,
    independence,
    integrals,
    laws,
    logic,
    masters,
    matrices,
    measurability,
    sums,
)
from pbsym.kernel.axioms.axiom import Axiom

TOPICS = (
    logic, elementary, sums, calculus, analysis, measurability, integrals, independence, laws, convexity, matrices,
    masters,
)  # fmt: skip
AXIOMS = MappingProxyType({axiom.name: axiom for topic in TOPICS for axiom in topic.FACTS})

__all__ = ["AXIOMS", "TOPICS", "Axiom"]
