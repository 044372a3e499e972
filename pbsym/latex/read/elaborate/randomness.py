"""Which undeclared symbols under an average are random."""

import re

from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.elaborator import Elaborator, Restart, Use, display
from pbsym.latex.read.elaborate.usage import symbols_in
from pbsym.latex.read.scope import CHANCE, OUTCOME
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node
from pbsym.terms import (
    INT,
    REAL,
    MatrixType,
    MeasureType,
    Number,
    Seq,
    Term,
    Var,
    ops,
)  # fmt: skip

Bodies = list[Term]
NOTHING_IN = "nothing in"  # the start of the guess that an average has no random part
_TIMES = frozenset("nmNTt")
_TIMED = re.compile(r"([fghw]|\\theta)_[nmNTt]")


def occurs_in(bodies: Bodies, var: Var) -> bool:
    return any(var in body.variables for body in bodies)


def estimates_in(elab: Elaborator, bodies: Bodies) -> list[Use]:
    """The undeclared functions whose names say that they come from data, and which vary with nothing yet."""
    uses = (use for body in bodies for use in elab.guessed_in(body) if use.arguments and not elab.meta.hidden.get(use))
    return [use for use in uses if conventions.is_an_estimate(use.name) and {*use.indices} <= {INT}]


def learned(term: Term) -> list[Var]:
    r"""The variables that are written as what is learned from data: `\hat{h}`, `h_S`, or an argument `h_n` or `w_T`."""
    given = (part.args[1] for part in term.walk() if part.op is ops.call)
    heads = {member.args[0] if member.op is ops.call and _is_a_time(member.args[1]) else None for member in given}
    named = (var for var in term.variables if not isinstance(var.type, Seq | MeasureType))
    return [var for var in named if var in heads or conventions.is_an_estimate(var.name) or _TIMED.fullmatch(var.name)]


def _is_a_time(place: Term) -> bool:
    return isinstance(place, Var) and place.name in _TIMES


def follow_the_sample(elab: Elaborator, bodies: Bodies, sample: Var) -> None:
    """Let what is undeclared and `learned` depend on the sample. What holds of a fixed hypothesis fails for it."""
    own = {use for body in bodies for use in elab.guessed_in(body)}
    uses = (elab.origins.get(var) for body in bodies for var in learned(body))
    elab.depend([use for use in uses if use and use in own and sample.type not in use.indices], sample)


def make_random(elab: Elaborator, operand: Node, bodies: Bodies, var: Var) -> None:
    """Let the undeclared symbols of the operand depend on what is averaged over, unless they look constant.

    To take a constant for random loses a proof; to take a random variable for constant proves false things.
    """
    uses = [use for body in bodies for use in elab.guessed_in(body)]
    uses = [use for use in uses if not elab.meta.hidden.get(use)]
    sorts = elab.meta.sorts
    values = [use for use in uses if not use.arguments and isinstance(sorts.get(use, REAL), Number | MatrixType)]
    values = [use for use in values if sorts.get(use, REAL) is REAL or not isinstance(sorts[use], Number)]
    inner = [use for use in values if conventions.unscripted(use.name) not in elab.usage.outside]
    likely = [use for use in inner if conventions.unscripted(use.name) not in conventions.CONSTANTS]
    is_plain = var is OUTCOME or not occurs_in(bodies, var)
    if var is not OUTCOME:
        likely += [use for use in values if use.name in ("f", "g", "h") and use not in likely]
    marked = [use for use in likely if conventions.is_capital(use.name) or conventions.letter(use.name) == r"\xi"]
    if var is OUTCOME and (marked or occurs_in(bodies, var)):
        likely = [use for use in likely if use in marked or use.indices or conventions.letter(use.name) != use.name]
    elab.depend(
        [use for use in values if conventions.letter(use.name) in conventions.RANDOM and is_plain] + likely, var
    )
    if var is OUTCOME:
        elab.depend(estimates_in(elab, bodies), var)
    if occurs_in(bodies, var):
        return
    functions = [use for use in uses if use.arguments and use.name not in elab.local]
    estimates = [use for use in functions if conventions.is_an_estimate(use.name)]
    compared = {spell(side) for node in operand.walk() if node.kind == "chain" for side in node.args}
    levels = conventions.CONSTANTS & compared if var is OUTCOME else conventions.CONSTANTS
    elab.depend(estimates or [use for use in inner if use.name not in levels] or functions or inner, var)
    for symbol in dict.fromkeys(symbols_in(operand)):
        known = elab.meanings(symbol)
        is_apart = symbol not in elab.usage.outside or symbol in conventions.RANDOM
        if known and is_apart and symbol not in elab.local and symbol in elab.scope:
            if known[0].role == "value" and known[0].term.variables and not _is_averaged(known[0].term):
                if isinstance(known[0].term, Var) and symbol not in conventions.CONSTANTS:
                    elab.meta.undeclared.add(symbol)
                    raise Restart
    if any(body.variables for body in bodies):
        elab.mark_opaque(spell(operand), f"{NOTHING_IN} {display(operand)} is random")


def _is_averaged(term: Term) -> bool:
    return CHANCE in term.variables
