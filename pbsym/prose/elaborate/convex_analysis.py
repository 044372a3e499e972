"""Bregman divergences and convex conjugates, where the text names them and does not define them."""

from collections.abc import Iterator
from dataclasses import replace

from pbsym.latex.read import Node, parse_expression, spell
from pbsym.prose import syntax
from pbsym.prose.clauses import Force
from pbsym.prose.entries import BREGMAN, CONVEX_CONJUGATE, USUAL_MEANING, Entry, Kind, usual_definition
from pbsym.prose.goals import Assertion

_DIVERGENCES = ("D", "B", r"\Delta", r"\mathcal{D}", r"\mathcal{B}")
_REGULARISERS = ("R", r"\mathcal{R}", "h", r"\psi", r"\Psi", r"\Phi", r"\omega")  # D_f and D_φ may be f-divergences
_U, _V = r"\mathit{u}", r"\mathit{v}"


def with_convex_analysis(claim: Assertion) -> Assertion:
    r"""With `D_R(x, y)` and `R^*(z)` defined. The words that only name them have then been understood."""
    topics = {entry.words for entry in claim.context}
    if topics.isdisjoint((BREGMAN, CONVEX_CONJUGATE)):
        return claim
    stated = {syntax.factors(entry.trees[0])[0] for entry in claim.context if _is_a_formula_for_a_call(entry)}
    given = syntax.arguments(claim.left) if claim.relation == "=" and not claim.modality.concluded else None
    if given and all(one.kind == "symbol" for one in given):  # the step may be the author's own definition
        stated.add(claim.left.args[0])
    added, named = list[Entry](), set[Node]()
    for head, given in dict(syntax.calls(*claim.sides)).items():
        if head in stated:
            continue
        if BREGMAN in topics and len(given) == 2 and _is_a_divergence(head, claim):
            added += _bregman(head, claim)
        elif CONVEX_CONJUGATE in topics and len(given) == 1 and _is_a_conjugate(head, claim):
            value = rf"\sup_{{{_V}}} (\langle {_V}, {_U} \rangle - {spell(head.args[0])}({_V}))"
            added.append(_definition(f"{spell(head)}({_U})", value))
        else:
            continue
        named.add(head)
    kept = (Entry(Kind.MENTION) if _only_names(entry, named) else entry for entry in claim.context)
    return replace(claim, context=(*kept, *added)) if added else claim


def _is_a_formula_for_a_call(entry: Entry) -> bool:
    return entry.kind in (Kind.DEFINITION, Kind.UNREAD) and bool(entry.trees and syntax.factors(entry.trees[0]))


def _is_meant(topic: str, head: Node, claim: Assertion, by_default: bool) -> bool:
    """Whether all the words on the symbol name that topic."""
    labels = [entry.words for entry in claim.context if entry.kind is Kind.LABEL and head in entry.subjects]
    return all(topic in words for words in labels) if labels else by_default


def _is_a_divergence(head: Node, claim: Assertion) -> bool:
    if not (head.kind == "sub" and head.args[0].text in _DIVERGENCES and syntax.is_name(head.args[1])):
        return False
    return _is_meant(BREGMAN, head, claim, syntax.letter(head.args[1]) in _REGULARISERS)


def _is_a_conjugate(head: Node, claim: Assertion) -> bool:
    return head.kind == "sup" and spell(head.args[1]) == "*" and _is_meant("conjugate", head, claim, by_default=True)


def _bregman(head: Node, claim: Assertion) -> Iterator[Entry]:
    """Its definition, in the spelling of the step, and that its function is convex if nothing else is said of it."""
    function, nodes = head.args[1], [node for side in claim.sides if side for node in side.walk()]
    name, between = spell(function), r"\|" if any(node.is_a("list", "parallel") for node in nodes) else ","
    is_of_numbers = any(node.kind == "prime" and node.args[0] == function for node in nodes)
    slope = (
        rf"{name}'({_V}) \cdot ({_U} - {_V})" if is_of_numbers else rf"\langle \nabla {name}({_V}), {_U} - {_V} \rangle"
    )
    yield _definition(f"{spell(head)}({_U} {between} {_V})", f"{name}({_U}) - {name}({_V}) - {slope}")
    said = (entry for entry in claim.context if entry.kind not in (Kind.MENTION, Kind.SORT))
    if not any(syntax.letter(subject) == syntax.letter(function) for entry in said for subject in entry.subjects):
        yield Entry(Kind.PROPERTY, (function,), words="convex", force=Force.LET, source=USUAL_MEANING)


def _definition(left: str, right: str) -> Entry:
    return usual_definition(parse_expression(left), parse_expression(right))


def _only_names(entry: Entry, named: set[Node]) -> bool:
    is_a_name = entry.kind is Kind.LABEL and (BREGMAN in entry.words or "conjugate" in entry.words)
    return (is_a_name or entry.kind is Kind.SORT) and bool(entry.subjects) and named.issuperset(entry.subjects)
