"""The prover. Untrusted: whatever it finds, the kernel checks."""

from pbsym.tactics.context import Context

__all__ = ["Context"]
