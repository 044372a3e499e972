"""The prover, entered through `Context`. It is untrusted: whatever it finds, the kernel checks.

It is built on the axioms and its own `laws`, and reaches the library only through the rule `index`.
"""

from pbsym.tactics import goals, laws, search
from pbsym.tactics.arithmetic import by_arithmetic
from pbsym.tactics.context import FUEL, Context, Engine
from pbsym.tactics.simp.simplifier import normalise

Context.engine = Engine(goals.check, by_arithmetic, normalise, search.solve)

__all__ = ["FUEL", "Context", "laws"]
