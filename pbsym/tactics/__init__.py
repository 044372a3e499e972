"""The prover, entered through `Context`. It is untrusted: whatever it finds, the kernel checks.

It is built on the axioms and its own `laws`, and reaches the library only through the rule `index`.

`Context.solve` has three stages. `goals` goes by the form of the goal, and hands a relation to the kernel's arithmetic.
`simp.simplifier` brings both sides to a normal form. `search` tries the strategies, and the lemmas filed under the
goal's symbols, the most alike first. A lemma's own proof runs once, and only after an instance has led to the goal.
"""

from pbsym.tactics import goals, laws, search
from pbsym.tactics.arithmetic import by_arithmetic
from pbsym.tactics.context import FUEL, Context, Engine
from pbsym.tactics.simp.simplifier import normalise

Context.engine = Engine(goals.check, by_arithmetic, normalise, search.solve)

__all__ = ["FUEL", "Context", "laws"]
