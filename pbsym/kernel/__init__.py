"""The trusted code, with `pbsym.terms`: the rules, three decision procedures, and the axioms."""

from types import MappingProxyType

from pbsym.kernel.axioms import AXIOMS, Axiom
from pbsym.kernel.rules import (
    Theorem,
    algebra,
    arithmetic,
    assume,
    axiom,
    conjoin,
    conjuncts,
    discharge,
    generalise,
    instantiate,
    modus_ponens,
    numeric,
    reflexivity,
    replace,
    replace_under,
    specialise,
    symmetry,
    transitivity,
    transport,
    unfold,
)  # fmt: skip

RULES = MappingProxyType({
    rule.__name__: rule.__doc__ or ""
    for rule in (
        axiom, assume, discharge, modus_ponens, conjoin, conjuncts, generalise, specialise, instantiate, reflexivity,
        symmetry, transitivity, transport, replace, replace_under, unfold, algebra, arithmetic, numeric,
    )
})  # fmt: skip
DECISION_PROCEDURES = ("algebra", "arithmetic", "numeric")

__all__ = [
    "AXIOMS", "DECISION_PROCEDURES", "RULES", "Axiom", "Theorem", "algebra", "arithmetic", "assume", "axiom", "conjoin",
    "conjuncts", "discharge", "generalise", "instantiate", "modus_ponens", "numeric", "reflexivity", "replace",
    "replace_under", "specialise", "symmetry", "transitivity", "transport", "unfold",
]  # fmt: skip
