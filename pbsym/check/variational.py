"""The two variational formulas of Donsker and Varadhan, whose suprema no search can evaluate.

    sup_Q { E_Q[h] − KL(Q‖P) } = log E_P[e^h]        sup_h { E_Q[h] − log E_P[e^h] } = KL(Q‖P)

The first is `change_of_measure` with `gibbs_posterior`. A step is decided with the closed form for the supremum, so a
proof only tests it.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from pbsym.latex.read import Node, parse_expression, spell
from pbsym.latex.read.tree import run_of, unscripted
from pbsym.prose import syntax
from pbsym.prose.entries import WORDS, Kind
from pbsym.prose.goals import Assertion

CLOSED_FORM = "the closed form of its supremum or infimum"
_ALL_LAWS = re.compile(r"(\\mathcal\{[PM]\}(_1|_\+|\^1|_\+\^1)?|\\Delta)\(.*\)")
_DIVERGENCES = re.compile(r"(\\\w+\{)?(KL|D)\}?(_\{?(\\\w+\{)?KL\}*)?")
_ONE = Node("number", "1")


def with_closed_forms(step: Assertion) -> Assertion | None:
    """None if words may narrow the range of the supremum, or a coefficient may be negative."""
    sides = syntax.rewritten(step.left, _evaluated), syntax.rewritten(step.right, _evaluated)
    if sides == (step.left, step.right):
        return None
    gone = syntax.symbols(step.left, step.right) - syntax.symbols(*sides)
    words = (entry for entry in step.context if entry.kind in (*WORDS, Kind.UNREAD))
    is_narrowed = "explained" in step.modality or any(not entry.letters or entry.letters & gone for entry in words)
    if is_narrowed or any(entry.interval and entry.interval[1] <= 0 for entry in step.context):
        return None
    return replace(step, sides=sides, signs=(step.relation,), place=0)


def _evaluated(tree: Node) -> Node | None:
    if tree.kind == "run" and len(tree.args) > 1 and (value := _closed_form(*tree.args[-2:])):
        return run_of([*tree.args[:-2], parse_expression(f"({value})")])
    return None


def _closed_form(extremum: Node, body: Node) -> str:
    is_extremum = extremum.kind == "sub" and extremum.args[0].is_a("operator", "sup", "max", "inf", "min")
    if not (is_extremum and body.is_a("group", "()", "[]", "{}") and body.args and body.args[0].kind == "sum"):
        return ""
    script, terms = extremum.args[1], body.args[0].args
    name = script.args[0] if script.kind == "chain" else script
    if len(terms) != 2 or not syntax.is_name(name):
        return ""
    is_supremum = extremum.args[0].text in ("sup", "max")
    return _over_laws(name, script, terms, is_supremum) or (_over_functions(script, terms) if is_supremum else "")


def _over_laws(law: Node, script: Node, terms: Sequence[Node], is_supremum: bool) -> str:
    """Of a·E_Q[h] + b·KL(Q‖P) it is −b·log E_P[exp(−(a/b)·h)]."""
    for one, other in (terms, terms[::-1]):
        mean = _split(one, lambda head, _: _is_a_mean(head) and _law_of(head) == law)
        divergence = _split(other, lambda head, group: _is_a_divergence(head, group, law))
        if not (mean and divergence) or (other.kind == "minus") != is_supremum:
            continue
        (a, head, values), (b, _, pair) = mean, divergence
        prior = pair.args[0].args[1]
        if _ranges_over_all(script, prior) and not any(law in part.walk() for part in (a, b, values, prior)):
            under = spell(syntax.replaced(head, _law_of(head), prior))
            exponent = rf"-\frac{{{spell(a)}}}{{{spell(b)}}} \cdot ({spell(values.args[0])})"
            return rf"-({spell(b)}) \cdot \log {under}[\exp({exponent})]"
    return ""


def _over_functions(function: Node, terms: Sequence[Node]) -> str:
    mean, rest = syntax.factors(terms[0]), syntax.factors(terms[1].args[0]) if terms[1].kind == "minus" else ()
    if len(mean) != 2 or len(rest) != 3 or not rest[0].is_a("operator", "log", "ln"):
        return ""
    if not all(_is_a_mean(head) and group.kind == "group" and group.args for head, group in (mean, rest[1:])):
        return ""
    value = mean[1].args[0]
    exponentials = (parse_expression(form % spell(value)) for form in ("e^{%s}", r"\exp(%s)"))
    if syntax.head(value) != function or rest[2].args[0] not in exponentials:
        return ""
    return rf"\mathrm{{KL}}({spell(_law_of(mean[0]))} \| {spell(_law_of(rest[1]))})"


def _split(term: Node, is_sought: Callable[[Node, Node], bool]) -> tuple[Node, Node, Node] | None:
    """The coefficient, the operator and its bracket, if the term is a multiple of that operator's value."""
    if term.kind in ("minus", "fraction"):
        found = _split(term.args[0], is_sought)
        return found and (replace(term, args=(found[0], *term.args[1:])), *found[1:])
    factors = term.args if term.kind == "run" else ()
    for at, (head, group) in enumerate(zip(factors, factors[1:], strict=False)):
        before, after = factors[:at], factors[at + 2 :]
        is_plain = all(part.kind != "operator" and not part.is_a("op", "/") for part in map(unscripted, before))
        if group.is_a("group", "()", "[]") and group.args and is_plain and is_sought(head, group):
            return run_of([*before, *after] if before else [_ONE, *after]), head, group
    return None


def _is_a_mean(head: Node) -> bool:
    return head.kind == "sub" and head.args[0].text == "E"


def _law_of(mean: Node) -> Node:
    script = mean.args[1]
    return script.args[2] if script.kind == "chain" and script.args[1].text == "sim" else script


def _is_a_divergence(head: Node, group: Node, law: Node) -> bool:
    pair = group.args[0]
    is_a_pair = pair.is_a("list", "parallel", ",") and len(pair.args) == 2 and pair.args[0] == law
    return is_a_pair and bool(_DIVERGENCES.fullmatch(spell(head)))


def _ranges_over_all(script: Node, prior: Node) -> bool:
    if script.kind != "chain":
        return True
    relation, among = script.args[1].text, script.args[-1]
    return among == prior if relation != "in" else bool(_ALL_LAWS.fullmatch(spell(among)))
