"""The usual definitions of a true and an empirical risk that the text only names in words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf

from pbsym.latex.read import Node, parse_expression, spell
from pbsym.latex.read.elaborate.naming_conventions import letter
from pbsym.prose import syntax
from pbsym.prose.clauses import Force
from pbsym.prose.entries import OTHER_LOSS, UNIT_LOSS, WORDS, Entry, Kind
from pbsym.prose.goals import Assertion

_SOURCE = "the usual meaning of its name"
_COUNTS = frozenset("nmN")
_RISK = frozenset("risk risks error errors loss".split())
_TRUE = frozenset("true population expected generalisation generalization out-of-sample".split())
_EMPIRICAL = frozenset("empirical training in-sample".split())
_OF_LABELS = frozenset("rate classification misclassification classifier 0-1 zero-one".split())
_NEUTRAL = frozenset(
    """$ a an the its of on in by over for with under and be is are gibbs posterior hypothesis predictor average sample
    set data examples points size i.i.d iid independent drawn from distribution not random number function bounded take
    takes values lie lies""".split()
)
_SHARES = ((0, inf), (-inf, 1), (0, 1))  # the ranges that come with the words "error rate"
_KNOWN = _RISK | _TRUE | _EMPIRICAL | _OF_LABELS | _NEUTRAL
_OF_A_SAMPLE = re.compile(r"\\hat\{.*|.*_[SnmN]")
_LOSS, _LAW, _MEMBER = r"\mathrm{loss}", r"\mathrm{data}", r"\mathit{h}"


def with_usual_risks(claim: Assertion) -> Assertion:
    """The claim with a definition of each, if all the words on them are known and the loss lies in [0, 1]."""
    called = (head for head, given in syntax.calls(claim.left, claim.right) if len(given) == 1)
    described = {head: [e for e in claim.context if head in map(syntax.head, e.subjects)] for head in called}
    letters = {letter(syntax.letter(head)) for head, said in described.items() if _words(said) & _RISK}
    risks = [head for head in described if letter(syntax.letter(head)) in letters]
    empirical = [head for head in risks if _OF_A_SAMPLE.fullmatch(spell(head))]
    empirical = empirical or [head for head in risks if _words(described[head]) & _EMPIRICAL]
    if len(risks) != 2 or len(empirical) != 1 or _words(described[empirical[0]]) & _TRUE:
        return claim
    (true,) = {*risks} - {*empirical}
    said = [*described[true], *described[empirical[0]]]
    if any(entry.trees and entry.kind not in WORDS and entry.interval not in _SHARES for entry in said):
        return claim  # a formula says what it is
    words, flags = _words(said), {entry.words for entry in claim.context if not entry.subjects}
    said += [e for e in claim.context if e.kind in WORDS and not e.subjects and _words([e]) <= _KNOWN]
    sizes = _COUNTS & claim.symbols.union(*(entry.symbols for entry in said)) or {"n"}
    is_bounded = (UNIT_LOSS in flags or bool(words & _OF_LABELS)) and OTHER_LOSS not in flags
    is_plain = words <= _KNOWN and words & _EMPIRICAL and len(sizes) == 1 and "z" not in claim.symbols
    is_swapped = _words(described[true]) & _EMPIRICAL and not _words(described[true]) & _TRUE
    if not (is_bounded and is_plain) or is_swapped:
        return claim
    context = [Entry(Kind.MENTION) if e in said else e for e in claim.context]  # the others keep their places
    return replace(claim, context=(*context, *_definitions(true, empirical[0], min(sizes), claim)))


def _words(entries: Sequence[Entry]) -> set[str]:
    return {word for entry in entries for word in entry.words.split()}


def _definitions(true: Node, empirical: Node, size: str, claim: Assertion) -> Iterator[Entry]:
    bodies = {
        true: rf"\mathbb{{E}}_{{z \sim {_LAW}}}[{_LOSS}({_MEMBER}, z)]",
        empirical: rf"\frac{{1}}{{{size}}} \sum_{{i=1}}^{{{size}}} {_LOSS}({_MEMBER}, z_i)",
    }
    compared = {node.args[0] for node in claim.right.walk() if node.is_a("list", "parallel")}
    compared |= {name for entry in claim.context if entry.words == "distribution" for name in entry.subjects}
    defined = {f"{spell(head)}({_MEMBER})": body for head, body in bodies.items()}
    for head, given in syntax.calls(claim.left, claim.right):
        if head in bodies and given[0] in compared:
            risk, law = spell(head), spell(given[0])
            defined[f"{risk}({law})"] = rf"\mathbb{{E}}_{{{_MEMBER} \sim {law}}}[{risk}({_MEMBER})]"
    for name, body in defined.items():
        trees = parse_expression(name), parse_expression(body)
        yield Entry(Kind.DEFINITION, trees[:1], trees, ":=", force=Force.DEFINE, source=_SOURCE)
    trees = parse_expression(rf"{_LOSS}({_MEMBER}, z)"), parse_expression("[0, 1]")
    yield Entry(Kind.CONDITION, trees[:1], trees, "in", force=Force.LET, source=_SOURCE)
