"""Families of distributions, their moments, and the divergences between them.

`FAMILIES` is the table. For prose, each family has `names`, `parameter_words` and `latex`. For formulas, give the
reader `Scope(families=FAMILIES)`. `kl` is in `pbsym.distributions.divergence`, so that the table loads without proofs.
"""

from pbsym.distributions.families import FAMILIES, register, signatures
from pbsym.distributions.family import Family, c, case, integers, interval, x

__all__ = ["FAMILIES", "Family", "c", "case", "integers", "interval", "register", "signatures", "x"]
