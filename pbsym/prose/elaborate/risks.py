"""The usual definitions of a true and an empirical risk that the text only names in words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf

from pbsym.latex.read import Node, parse_expression, spell
from pbsym.latex.read.elaborate.naming_conventions import letter
from pbsym.prose import syntax
from pbsym.prose.clauses import Force
from pbsym.prose.entries import (
    OTHER_LOSS,
    SAMPLE_SIZE,
    UNIT_LOSS,
    USUAL_MEANING,
    WORDS,
    ZERO_ONE_LOSS,
    Entry,
    Kind,
    usual_definition,
)
from pbsym.prose.goals import Assertion

_COUNTS = frozenset("nmN")
_RISK = frozenset("risk risks error errors loss".split())
_TRUE = frozenset("true population expected generalisation generalization out-of-sample".split())
_EMPIRICAL = frozenset("empirical training in-sample".split())
_OF_LABELS = frozenset("rate classification misclassification classifier 0-1 zero-one".split())
_NEUTRAL = frozenset(
    """$ a an the its of on in by over for with under and be is are gibbs posterior hypothesis predictor sample
    set data examples points size i.i.d iid independent drawn from distribution not random function bounded take
    takes values lie lies""".split()
)
_SHARES = ((0, inf), (-inf, 1), (0, 1))  # the ranges that come with the words "error rate"
_KNOWN = _RISK | _TRUE | _EMPIRICAL | _OF_LABELS | _NEUTRAL
_NAME = re.compile(r"[A-Za-z](_\w|_\{\w+\})?")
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
    counts_errors = ZERO_ONE_LOSS in flags or bool(words & _OF_LABELS and UNIT_LOSS not in flags)
    is_bounded = (UNIT_LOSS in flags or counts_errors) and OTHER_LOSS not in flags
    is_plain = words <= _KNOWN and words & _EMPIRICAL and "z" not in claim.symbols
    is_swapped = _words(described[true]) & _EMPIRICAL and not _words(described[true]) & _TRUE
    if not (is_bounded and is_plain and (size := _size(claim))) or is_swapped:
        return claim
    context = [Entry(Kind.MENTION) if e in said else e for e in claim.context]  # the others keep their places
    return replace(claim, context=(*context, *_definitions(true, empirical[0], size, counts_errors, claim)))


def _size(claim: Assertion) -> str:
    """The letter that counts the examples: as the text says, or else the one count of which it says nothing."""
    if said := {e.words.removeprefix(SAMPLE_SIZE) for e in claim.context if e.words.startswith(SAMPLE_SIZE)}:
        return min(said) if len(said) == 1 and _NAME.fullmatch(min(said)) else ""
    described = {letter for entry in claim.context if entry.words and entry.subjects for letter in entry.letters}
    counts = _COUNTS & claim.symbols or ({"n"} if claim.relation == "=" else set())
    return min(counts) if len(counts) == 1 and not counts & described else ""


def _words(entries: Sequence[Entry]) -> set[str]:
    """Less that of an "average loss". The risk of an average is another thing."""
    said = (re.sub(r"average (?=loss|error|risk)", "", entry.words) for entry in entries if entry.kind is not Kind.SORT)
    return {word for words in said for word in words.split()}


def _definitions(true: Node, empirical: Node, size: str, counts_errors: bool, claim: Assertion) -> Iterator[Entry]:
    """A bound with a rate is the same for any loss in [0, 1], and is easier to decide for that."""
    is_binary = counts_errors and not syntax.has_a_rate(claim.left, claim.right)
    before, after = (r"\mathbb{1}[", r" > \frac12]") if is_binary else ("", "")
    bodies = {
        true: rf"\mathbb{{E}}_{{z \sim {_LAW}}}[{before}{_LOSS}({_MEMBER}, z){after}]",
        empirical: rf"\frac{{1}}{{{size}}} \sum_{{i=1}}^{{{size}}} {before}{_LOSS}({_MEMBER}, z_i){after}",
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
        yield usual_definition(*trees)
    trees = parse_expression(rf"{_LOSS}({_MEMBER}, z)"), parse_expression("[0, 1]")
    yield Entry(Kind.CONDITION, trees[:1], trees, "in", force=Force.LET, source=USUAL_MEANING)
