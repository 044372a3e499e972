r"""How far an operator reaches along the factors that follow it, as in `\log 2n/\delta` or `E X Y`."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.elaborator import Elaborator, display
from pbsym.latex.read.elaborate.usage import (
    AVERAGES,
    LIMITS,
    RANGING,
    bound_by,
    is_a_label,
    is_argument,
    mentions,
    name_of,
    scripts_of,
    symbols_in,
)  # fmt: skip
from pbsym.latex.read.grammar import is_differential
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, ReadError, branch, factors_of, run_of, unscripted
from pbsym.terms import MeasureType, Term

Factors = Sequence[Node]
D_SPELLINGS = ("d", r"\mathrm{d}")
_GREEDY = (*RANGING, *LIMITS, "derivative", "partial")
_UNDER_LOG = ("sum", "prod", "int", "exp", "E", "Pr", "det", "cosh")
_LETTERS = {"E": "E", "P": "Pr", r"\mathbf{P}": "Pr", r"\mathcal{P}": "Pr", r"\mathrm{H}": "entropy",
            r"\mathrm{h}": "entropy", r"\mathbb{H}": "entropy", r"\mathrm{V}": "Var", "1": "indicator",
            r"\mathbf{1}": "indicator", "I": "indicator", r"\mathbf{I}": "indicator", r"\mathrm{I}": "indicator",
            r"\chi": "indicator"}  # fmt: skip


class Operand(NamedTuple):
    """An operand. `end` is the next factor, and `outer` a bracket whose scripts fall on the result, as in `E[X]^2`."""

    node: Node
    end: int
    outer: Node | None = None


def following(factors: Factors, at: int) -> tuple[Node, int]:
    """The factor after this one, thin spaces aside, and its place."""
    at += 1
    while at < len(factors) and factors[at].is_a("op", " "):
        at += 1
    return (factors[at] if at < len(factors) else Node("end")), at


def operator_at(elab: Elaborator, factors: Factors, at: int) -> str | None:
    """The operator that stands here, be it spelled as one or as a plain letter."""
    factor = factors[at]
    core = unscripted(factor)
    if core.kind == "operator":
        return core.text
    if core.kind == "fraction" and derivative_mark(factors_of(core.args[0])[0]) and core.args[0].kind != "run":
        return "derivative" if derivative_mark(factors_of(core.args[1])[0]) and core.args[1].kind == "run" else None
    if core.kind not in ("symbol", "number"):
        return None
    known = elab.meanings(core.text)
    if known and known[0].role == "operator":
        return str(known[0].term.name)
    after = unscripted(following(factors, at)[0])
    script = scripts_of(factor)[0]
    if core.is_a("symbol", r"\mathcal{K}") and not known and after.is_a("group", "()") and after.args:
        is_pair = [name_of(item) in conventions.PLAINLY_MEASURES for item in after.args[0].items()] == [True, True]
        return "KL" if script is None and (is_pair or after.args[0].is_a("list", "parallel")) else None
    if core.is_a("symbol", "D", r"\mathcal{D}", "K") and script is None and after.args:
        return "KL" if after.kind == "group" and after.args[0].is_a("list", "parallel") else None
    name = _LETTERS.get("P" if core.text == "p" and conventions.RANDOM & set(symbols_in(after)) else core.text)
    if name == "indicator":
        states = (script is not None and _states(script)) or (after.kind == "group" and _states(after))
        names_event = (
            script is not None
            and core.text in ("1", r"\mathbf{1}")
            and (script.kind == "group" or conventions.is_capital(display(script)))
        )
        return (
            name if (states or names_event or (after.is_a("group", "{}") and core.text != "I")) and not known else None
        )
    if name == "Pr":
        is_measure = known and isinstance(known[0].term.type, MeasureType) and script is None
        return name if after.kind == "group" and _states(after) and not is_measure else None
    if known or not name or after.kind in ("end", "op"):
        return None
    if name == "E":
        if script is not None and (is_a_label(script) or spell(script) in ("i n", r"\mathrm{in}")):  # an error
            return None
        is_random = after.kind in ("operator", "group") or any(
            _looks_random(elab, s) for s in symbols_in(*factors[at + 1 :])
        )
        is_random = is_random or _has_a_bracketed_mean(elab, core)
        return name if is_random or (script is not None and not script.is_a("symbol", *conventions.INDICES)) else None
    return name if after.is_a("group", "()", "[]") else None


def _has_a_bracketed_mean(elab: Elaborator, letter: Node) -> bool:
    """Whether the letter stands before a square bracket somewhere in the step, as no factor would."""
    runs = (node.args for tree in elab.usage.trees for node in tree.walk() if node.kind == "run")
    return any(one == letter and other.is_a("group", "[]") for run in runs for one, other in pairwise(run))


def _looks_random(elab: Elaborator, symbol: str) -> bool:
    known = elab.meanings(symbol)
    if not known:
        return conventions.letter(symbol) in conventions.RANDOM
    return any(var in elab.scope.draws for meaning in known for var in meaning.term.variables)


def _states(node: Node) -> bool:
    """Whether a bracket or a script holds a condition."""
    if node.kind in ("group", "list", "setop"):
        return any(map(_states, node.args))
    return node.kind in ("chain", "logic", "text") or any(part.kind == "text" for part in factors_of(node))


def derivative_mark(node: Node) -> bool:
    core = node.args[0] if node.kind == "sup" else node
    return core.is_a("symbol", *D_SPELLINGS) or core.is_a("operator", "partial")


def end_of_unit(elab: Elaborator, factors: Factors, at: int) -> int:
    """The place after a factor and whatever it applies to."""
    name = operator_at(elab, factors, at)
    if name is None:
        is_call = at + 1 < len(factors) and unscripted(factors[at + 1]).is_a("group", "()")
        head = factors[at].args[0] if factors[at].kind == "sup" and not name_of(factors[at]) else factors[at]
        if is_call and head.kind == "fraction" and all(derivative_mark(factors_of(part)[0]) for part in head.args):
            return at + 1 + is_argument(unscripted(factors[at + 1]))
        if not is_call or not name_of(head):
            return at + 1
        is_function = conventions.letter(name_of(head) or "") in conventions.OFTEN_FUNCTIONS or _declared_function(
            elab, head
        )
        return at + 2 if is_function or is_argument(unscripted(factors[at + 1])) else at + 1
    if name in ("int", "iint"):
        closing = closing_differential(factors, at)
        return len(factors) if closing is None else end_of_differential(factors, closing)
    if name in _GREEDY:
        return greedy_operand(elab, factors, at).end
    if name == "indicator" and scripts_of(factors[at])[0] is not None:
        return at + 1
    return (average_operand if name in AVERAGES else function_operand)(elab, factors, at).end


def _declared_function(elab: Elaborator, head: Node) -> bool:
    return any(len(meaning.term.type.parts) == 2 for meaning in elab.meanings(name_of(head) or ""))


def _start(factors: Factors, at: int) -> int:
    after, start = following(factors, at)
    if after.kind == "end" or (after.kind == "op" and after.text != "-"):
        raise ReadError(f"{display(factors[at])} lacks its operand", factors[at].start)
    return start


def _node(factors: Factors, start: int, end: int) -> Node:
    while factors[end - 1].is_a("op", " "):
        end -= 1
    if factors[start].is_a("op", "-"):
        return branch("minus", "", run_of(factors[start + 1 : end]))
    return run_of(factors[start:end])


def _bracketed(elab: Elaborator, factors: Factors, start: int, name: str) -> Operand:
    """A bracket after an operator. A power on it may fall on what it holds, or on the result."""
    factor = factors[start]
    group = unscripted(factor)
    if not group.args:
        raise ReadError("the bracket is empty", group.start)
    inner = group.args[0]
    if factor is group:
        return Operand(inner, start + 1)
    is_power = factor.kind == "sup" and factor.args[0] is group and name not in ("exp", "Var", "Cov", "Pr", "KL", "kl")
    if is_power and inner.kind != "list":
        is_simple = inner.kind not in ("sum", "minus") and (name != "E" or group.text != "()" or inner.kind != "run")
        is_square = factor.args[1].is_a("number", "2")
        ways = (
            f"a power after the bracket of {name} falls on its result",
            f"a power after the bracket of {name} is inside it",
        )
        inside = branch("group", "()", branch("sup", "", inner, factor.args[1]))
        is_told_apart = any(node == inside for tree in elab.usage.trees for node in tree.walk())
        if is_told_apart or (name == "E" and is_simple and group.text == "[]"):
            return Operand(inner, start + 1, factor)
        inside_first = not is_simple if name == "E" else name in ("log", "ln") and not is_square
        if elab.choose(("power", name, inside_first), *ways[:: -1 if inside_first else 1]) != inside_first:
            return Operand(factor, start + 1)
    return Operand(inner, start + 1, factor)


def function_operand(elab: Elaborator, factors: Factors, at: int) -> Operand:
    r"""The operand of `\log`, `\sin` or `\det`: a bracket, or the plain factors that follow."""
    start, name = _start(factors, at), operator_at(elab, factors, at) or ""
    if unscripted(factors[start]).is_a("group", "()", "[]", "{}"):
        return _bracketed(elab, factors, start, name)
    first = start + factors[start].is_a("op", "-")
    end = end_of_unit(elab, factors, first)
    if operator_at(elab, factors, first) is None or unscripted(factors[end - 1]).kind == "group":
        end = _extended(elab, factors, first, end, name)
    return Operand(_node(factors, start, end), end)


def _plain(elab: Elaborator, factors: Factors, at: int) -> bool:
    if at >= len(factors) or factors[at].kind in ("op", "dots") or operator_at(elab, factors, at):
        return False
    return not (is_differential(factors, at) and not elab.meanings(factors[at].text))


def _extended(elab: Elaborator, factors: Factors, first: int, end: int, name: str) -> int:
    lead, taken = factors[first], 1
    while end < len(factors):
        mark = factors[end].text if factors[end].kind == "op" else ""
        after = end + bool(mark)
        is_joined = not mark and name in ("log", "ln") and operator_at(elab, factors, after) in _UNDER_LOG
        if not is_joined and (mark not in ("", " ", "*", "times", "/") or not _plain(elab, factors, after)):
            break
        is_letter = unscripted(factors[after]).kind in ("symbol", "root") and lead.kind in ("number", "symbol", "sup")
        if is_joined:
            likely, certain = lead.kind == "fraction" and lead.args[0].is_a("number", "1"), False
        elif mark == "/":
            likely, certain = lead.kind == "number" and factors[after].kind != "number", lead.is_a("number", "1")
        else:
            likely = not mark and (
                is_letter or (lead.kind != "fraction" and taken == 1 and name_of(factors[after]) is not None)
            )
            certain = likely and is_letter and end_of_unit(elab, factors, after) == after + 1 and end == first + taken
        what = "a slash" if mark == "/" else "the next factor"
        ways = f"{name} stops before {what}", f"{name} reaches over {what}"
        if mark and taken == 1 and factors[after] == lead and end == first + 1:  # nobody writes log(x/x)
            break
        if not certain and elab.choose(("reach", name, what, likely), *ways[:: -1 if likely else 1]) == likely:
            break
        end, taken = end_of_unit(elab, factors, after), taken + 1
    return end


def average_operand(elab: Elaborator, factors: Factors, at: int) -> Operand:
    """The operand of `E`, `Var` or `Pr`: a bracket, or all up to the next of these."""
    start, name = _start(factors, at), operator_at(elab, factors, at) or ""
    group = unscripted(factors[start])
    if group.is_a("group", "()", "[]", "{}"):
        second = following(factors, start)[0]
        goes_on = name == "E" and group.text == "()" and unscripted(second).kind in ("group", "symbol")
        is_factor = goes_on and group.args and group.args[0].kind == "sum" and _shares_capital(group, second)
        ways = "E reaches over the factors after its bracket", "E stops at the end of its bracket"
        if not is_factor or elab.choose("reach of E", *ways):
            return _bracketed(elab, factors, start, name)
    end = end_of_unit(elab, factors, start + factors[start].is_a("op", "-"))
    while end < len(factors):
        after = end + (factors[end].kind == "op")
        if operator_at(elab, factors, after) in AVERAGES or factors[after].kind == "dots":
            break
        if any(part.is_a("operator", *AVERAGES) for part in factors[after].walk()) and factors[after].kind != "group":
            break
        end = end_of_unit(elab, factors, after + factors[after].is_a("op", "-"))
    return Operand(_node(factors, start, end), end)


def _shares_capital(one: Node, other: Node) -> bool:
    return any(conventions.is_capital(symbol) for symbol in symbols_in(other)) and any(
        map(conventions.is_capital, symbols_in(one))
    )


def greedy_operand(elab: Elaborator, factors: Factors, at: int) -> Operand:
    """The operand of a sum or a supremum: the rest, except what is set off and lacks the variable."""
    start, names = _start(factors, at), bound_by(factors[at])
    end = end_of_unit(elab, factors, start + factors[start].is_a("op", "-"))
    is_linear = unscripted(factors[at]).is_a("operator", "sum")
    while end < len(factors):
        after = end + (factors[end].kind == "op")
        is_operator = operator_at(elab, factors, after) in (*_GREEDY, "int")
        if names and not mentions(factors[end:], names) and not _hides(elab, factors[end:]):
            ways = "a constant factor after a mark stays outside the operator", "the operator takes all that follows"
            if is_operator or (after > end and (is_linear or not elab.choose("greedy", *ways))):
                break
        elif not names and is_operator and after > end:
            break
        end = end_of_unit(elab, factors, after + factors[after].is_a("op", "-"))
    return Operand(_node(factors, start, end), end)


def _hides(elab: Elaborator, factors: Factors) -> bool:
    """Whether a defined symbol stands here, which may hold the variable unseen."""
    terms = (meaning.term for symbol in symbols_in(*factors) for meaning in elab.meanings(symbol))
    return any(term.op is not None and len(term.variables) > 2 for term in terms) and factors[0].kind != "op"


def closing_differential(factors: Factors, at: int) -> int | None:
    """The place of the `dx`, `dQ` or `Q(dx)` that belongs to the integral sign at this place."""
    depth = 0
    for place in range(at + 1, len(factors)):
        if unscripted(factors[place]).is_a("operator", "int"):
            depth += 1
        elif is_differential(factors, place) or measures_differential(factors, place):
            if depth == 0:
                return place
            depth -= 1
    return None


def measures_differential(factors: Factors, at: int) -> bool:
    group = factors[at + 1] if at + 1 < len(factors) else Node("end")
    inner = factors_of(group.args[0]) if group.is_a("group", "()") and group.args else ()
    return len(inner) == 2 and name_of(factors[at]) is not None and is_differential(inner, 0)


def end_of_differential(factors: Factors, at: int) -> int:
    if measures_differential(factors, at):
        return at + 2
    end = following(factors, at)[1] + 1
    has_point = end < len(factors) and factors[end].is_a("group", "()") and is_argument(factors[end])
    return end + has_point


def apply_scripts(elab: Elaborator, term: Term, factor: Node | None) -> Term:
    """The term with the scripts that stand on a bracket."""

    def around(node: Node) -> Node:
        if node is unscripted(node):
            return elab.hold(term, node)
        return branch(node.kind, node.text, around(node.args[0]), *node.args[1:], span=(node.start, node.end))

    return term if factor is None or factor is unscripted(factor) else elab.term(around(factor))
