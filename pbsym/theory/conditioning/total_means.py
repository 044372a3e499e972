"""The strategy that takes a conditional expectation out of a mean: E[g·E[X | Y]] = E[g·X], if Y determines g."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.tactics import Context
from pbsym.tactics.conv import binder, lhs, rewrite, rewrite_body, rhs, trans
from pbsym.tactics.strategies.estimates import at_subterm, mentions
from pbsym.tactics.strategy import Strategy, register_strategy
from pbsym.terms import Term, ops
from pbsym.theory.conditioning.expectation import Tower


def _tower(context: Context, term: Term) -> Theorem | None:
    """The factor may be the second of a pair that is given."""
    if term.op is not ops.integral:
        return None
    var, body = binder(term).var, binder(term).body
    given = next((part.args[3] for part in body.walk() if part.op is ops.conditional), None)
    if given is None:
        return None
    if given.op is not ops.pair or body.op is not ops.mul or given.args[1] not in body.args:
        return Tower().at(context, term, [])
    factor = context.apply("second_of_pair", ops.second(given), side=0)
    parts = [lhs(factor) if part is given.args[1] else part for part in body.args]
    named = rewrite_body(term, var, kernel.symmetry(rewrite(ops.mul(*parts), factor)))
    law = Tower().at(context, rhs(named), [])
    return law and trans(named, law, rewrite_body(rhs(law), var, rewrite(binder(rhs(law))(var), factor)))


register_strategy(
    Strategy(
        "the tower law", at_subterm(_tower, ops.integral, equal=True, when=mentions(ops.conditional)), 3000, nests=True
    )
)
