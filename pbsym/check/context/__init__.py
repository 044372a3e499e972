"""From a scanned document to its claims, each with what the text says around it."""

from pbsym.check.context.claims import Claim, Role
from pbsym.check.context.gather import gather

__all__ = ["Claim", "Role", "gather"]
