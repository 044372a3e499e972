"""`prove`: a kernel proof of one claim of a document, from its facts and from what authors take for granted."""

from pbsym.claims.prover import Proved, prove
from pbsym.tactics.strategies.table import FUEL

__all__ = ["FUEL", "Proved", "prove"]
