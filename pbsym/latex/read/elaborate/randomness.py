"""Which undeclared symbols under an average are random."""

from pbsym.latex.read.elaborate import habits
from pbsym.latex.read.elaborate.attempt import Attempt, Restart, shown
from pbsym.latex.read.elaborate.usage import symbols_in
from pbsym.latex.read.scope import CHANCE, OUTCOME
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node
from pbsym.terms import (
    REAL,
    MatrixType,
    Number,
    Term,
    Var,
)  # fmt: skip

Bodies = list[Term]


def holds(bodies: Bodies, var: Var) -> bool:
    return any(var in body.variables for body in bodies)


def vary(attempt: Attempt, operand: Node, bodies: Bodies, var: Var) -> None:
    """Let the undeclared symbols of the operand depend on what is averaged over, unless they look constant.

    To take a constant for random loses a proof; to take a random variable for constant proves false things.
    """
    uses = [use for body in bodies for use in attempt.guessed_in(body)]
    uses = [use for use in uses if not attempt.findings.hidden.get(use)]
    sorts = attempt.findings.sorts
    values = [use for use in uses if not use.arguments and isinstance(sorts.get(use, REAL), Number | MatrixType)]
    values = [use for use in values if sorts.get(use, REAL) is REAL or not isinstance(sorts[use], Number)]
    inner = [use for use in values if habits.unscripted(use.name) not in attempt.usage.outside]
    likely = [use for use in inner if habits.unscripted(use.name) not in habits.CONSTANTS]
    is_plain = var is OUTCOME or not holds(bodies, var)
    if var is not OUTCOME:
        likely += [use for use in values if use.name in ("f", "g", "h") and use not in likely]
    marked = [use for use in likely if habits.is_capital(use.name) or habits.letter(use.name) == r"\xi"]
    if var is OUTCOME and (marked or holds(bodies, var)):
        likely = [use for use in likely if use in marked or use.indices or habits.letter(use.name) != use.name]
    attempt.depend([use for use in values if habits.letter(use.name) in habits.RANDOM and is_plain] + likely, var)
    if holds(bodies, var):
        return
    functions = [use for use in uses if use.arguments and use.name not in attempt.local]
    estimates = [use for use in functions if use.name.startswith((r"\hat", r"\bar", r"\tilde"))]
    attempt.depend(estimates or inner or functions, var)
    for symbol in dict.fromkeys(symbols_in(operand)):
        known = attempt.meanings(symbol)
        is_apart = symbol not in attempt.usage.outside or symbol in habits.RANDOM
        if known and is_apart and symbol not in attempt.local and symbol in attempt.scope:
            if known[0].role == "value" and known[0].term.variables and not _is_averaged(known[0].term):
                if isinstance(known[0].term, Var) and symbol not in habits.CONSTANTS:
                    attempt.findings.undeclared.add(symbol)
                    raise Restart
    if any(body.variables for body in bodies):
        attempt.blur(spell(operand), f"nothing in {shown(operand)} is random")


def _is_averaged(term: Term) -> bool:
    return CHANCE in term.variables
