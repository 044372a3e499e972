"""The laws of the prover: textbook consequences of the axioms, from which its procedures are built.

Their proofs are explicit, since a search could ask for the very law being proved. Importing this package files them,
and the axioms, in the rule index.
"""

from pbsym.kernel import AXIOMS
from pbsym.tactics.index import Tag, tag_axiom
from pbsym.tactics.laws import definiteness, derivatives, integrals, matrices, trigonometry
from pbsym.terms import ops

__all__ = [
    "definiteness",
    "derivatives",
    "integrals",
    "matrices",
    "trigonometry",
]  # they hold the laws that are only ever applied by name


def _tags(name: str) -> list[Tag]:
    if AXIOMS[name].conclusion.op is ops.measurable:
        return ["measurability"]
    return ["congruence"] if name in ("integral_congruence", "integral_monotone") else []


for _name in AXIOMS:
    tag_axiom(_name, *_tags(_name))
