r"""`conditional_law`: the distribution of the outcome, given a σ-algebra or some variables.

What follows the bar is a term of the sort `HISTORY`: `F(t, ω)` for `\mathcal{F}_t`, `X_{1:}(t, ω)` for
`X_1, \dots, X_t`, `σ(Y(ω))` for `Y`, and their `JOIN` for a list. The law is an unknown function of that, so the term
assumes nothing of what is known. `prose.elaborate.conditioning` adds what the text says.
"""

from functools import reduce

from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.arithmetic import value
from pbsym.latex.read.elaborate.dots import has_dots, pattern_of
from pbsym.latex.read.elaborate.elaborator import Elaborator
from pbsym.latex.read.elaborate.lookup import index
from pbsym.latex.read.elaborate.usage import name_of, symbols_in
from pbsym.latex.read.scope import OMEGA, OUTCOME
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, branch, unscripted
from pbsym.terms import REAL, Dist, Fn, Space, Term, Var

HISTORY = Space("History")
JOIN = Var(r"\mathrm{join}", Fn(HISTORY, HISTORY, HISTORY))
LAW = Var(r"\Pr", Fn(HISTORY, Dist(OMEGA)))
GENERATED = r"\sigma"
_A_LAW = "a conditional law"
UNKNOWN_LAW = f"{_A_LAW} is taken as an unknown quantity"
_OFTEN_RANDOM = frozenset(r"a d s N \delta \epsilon \varepsilon \theta \tau".split())


def conditional_law(elab: Elaborator, script: Node | None, given: Node) -> Term:
    r"""The `script` names the law that is conditioned, as in `E_\pi`."""
    items = given.items()
    parts = [_of_a_row(elab, given)] if has_dots(items) else [_history(elab, item) for item in items]
    history = reduce(JOIN, parts)
    if script is not None:
        return elab.opaque(branch("sub", "", Node("operator", "Pr"), script), _A_LAW, LAW.type)(history)
    elab.mark_opaque(LAW.name, UNKNOWN_LAW)
    return LAW(history)


def is_a_filtration(node: Node) -> bool:
    r"""Whether it is written as a σ-algebra is: `\mathcal{G}`, `\mathcal{F}_t`, or `F_t`."""
    stem = unscripted(node).text
    is_dressed = stem.startswith((r"\mathcal{", r"\mathscr{")) and conventions.letter(stem) not in "XYZ"
    return node.kind in ("symbol", "sub") and (is_dressed or (node.kind == "sub" and stem == "F"))


def filtration(name: str) -> Var:
    return Var(name, Fn(REAL, OMEGA, HISTORY))


def generated_by(family: str, first: int) -> Var:
    return filtration(f"{family}_{{{first}:}}")


def _history(elab: Elaborator, item: Node) -> Term:
    if is_a_filtration(item):
        if item.kind == "symbol":
            return Var(item.text, Fn(OMEGA, HISTORY))(OUTCOME)
        if item.args[1].kind in ("symbol", "sum", "number"):
            return filtration(spell(item.args[0]))(index(elab, item.args[1]), OUTCOME)
    elif item.kind == "sub" and item.args[1].is_a("list", ":") and spell(item.args[1].args[0]) in ("0", "1"):
        first, last = item.args[1].args[0], item.args[1].args[-1]
        return generated_by(spell(item.args[0]), int(first.text))(index(elab, last), OUTCOME)
    elif name_of(item) and not looks_fixed(spell(item)):
        term = value(elab, item)
        elab.depend([use for use in elab.guessed_in(term) if not looks_fixed(use.name)], OUTCOME)
        return Var(GENERATED, Fn(term.type, HISTORY))(term)
    return elab.opaque(item, _A_LAW, HISTORY, OUTCOME)


def _of_a_row(elab: Elaborator, given: Node) -> Term:
    pattern = pattern_of(given.items())
    if pattern is None or pattern.general.kind != "sub" or pattern.low.text not in ("0", "1"):
        return elab.opaque(given, _A_LAW, HISTORY, OUTCOME)
    return generated_by(spell(pattern.general.args[0]), int(pattern.low.text))(index(elab, pattern.high), OUTCOME)


def is_a_history(given: Node) -> bool:
    """Whether what follows a bar holds no event, and a σ-algebra or the past of a sequence."""
    has_a_past = has_dots(given.items()) or any(node.is_a("list", ":") for node in given.walk())
    is_plain = not any(node.kind == "sign" for node in given.walk())
    return is_plain and (has_a_past or any(map(is_a_filtration, given.items()))) and any(symbols_in(given))


def looks_fixed(name: str) -> bool:
    """Whether the name is seldom that of anything random: an index, a usual constant, or an optimum."""
    letter = conventions.letter(name)
    is_constant = letter in conventions.CONSTANTS - _OFTEN_RANDOM and letter == name
    return letter in conventions.INDICES or is_constant or name.endswith(("^*", r"^{\star}", "_*"))
