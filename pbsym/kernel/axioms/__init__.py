"""The axioms, as data, one topic to a module. `x`, `y` are real and `a`, `b` may be infinite or undefined."""

from types import MappingProxyType

from pbsym.kernel.axioms import (
    calculus,
    conditioning,
    convexity,
    elementary,
    integral_tables,
    integrals,
    logic,
    matrices,
    measurability,
    measures,
    probability,
    sums,
    suprema,
)
from pbsym.kernel.axioms.axiom import Axiom

TOPICS = (
    logic, elementary, sums, suprema, calculus, measurability, integrals, measures, probability, conditioning,
    convexity, matrices, integral_tables,
)  # fmt: skip
AXIOMS = MappingProxyType({axiom.name: axiom for topic in TOPICS for axiom in topic.FACTS})

__all__ = ["AXIOMS", "TOPICS", "Axiom"]
