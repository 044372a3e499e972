"""Families of distributions, their moments, and the divergences between them.

`kl` is in `pbsym.distributions.divergence`: the checker needs the families only, and should not wait for the proofs.
"""

from pbsym.distributions.families import DEFINITIONS, FAMILIES, OTHERS, register
from pbsym.distributions.family import Family, c, case, integers, interval, x

SIGNATURES = (
    *(family.signature for family in FAMILIES.values()),
    *(f"{name}({', '.join(meanings)})" for name, meanings in OTHERS.items()),
)

__all__ = ["DEFINITIONS", "FAMILIES", "SIGNATURES", "Family", "c", "case", "integers", "interval", "register", "x"]
