"""One result on the page: its statement, and its proof at a level of detail."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from pbsym.errors import InputError
from pbsym.latex.write.logic import SIGNS
from pbsym.latex.write.names import symbol
from pbsym.proof import Derivation
from pbsym.proof.derivation import Abbreviation, Calculation, Claim, Hypothesis, Line, Remark, Sentence
from pbsym.render.article import (
    AlignedChain,
    Blank,
    Block,
    Bullets,
    Display,
    Environment,
    Label,
    Paragraph,
    Reference,
    Row,
    Words,
    join_words,
)
from pbsym.render.statement import citation_blocks, is_displayed, opens_with_words, statement_in_words
from pbsym.terms import Key, Term, Var, ops

_ROUTINE = ("algebra", "linearity", "monotonicity")  # an outline does not name these for an equality
_UNSPECIFIC = (("as shown above",), ("an earlier step",), ("algebra",))  # a reference says more
_CASES = ("cases",)
DETAILS = ("outline", "textbook", "full")


def printed_lines(derivation: Derivation, detail: str) -> list[Line]:
    """The steps that this level of detail shows, in order."""
    proof = ProofText(detail)
    list(proof.blocks(derivation))
    return proof.lines


def hypotheses_of(result: Derivation) -> list[Hypothesis]:
    """The listed hypotheses, and any other that the theorem has: a record made by hand cannot hide one."""
    shown = {entry.claim.key for entry in result.hypotheses} | {fact.claim.key for fact in result.cited}
    return [*result.hypotheses, *(Hypothesis(claim) for claim in result.theorem.hypotheses if claim.key not in shown)]


def _require_distinct_symbols(result: Derivation) -> None:
    """Refuse two variables that print alike, since a true theorem could then be printed as a false one."""
    owners: dict[str, Var] = {}
    for var in (var for claim in (*result.theorem.hypotheses, result.statement) for var in claim.variables):
        if (other := owners.setdefault(symbol(var.name), var)) is not var:
            raise InputError(
                f"in {result.name}, the variables {other.name} and {var.name} would be written alike; rename one"
            )


def statement_blocks(result: Derivation, label: Label | None = None) -> list[Block]:
    remarks = [item.words if isinstance(item, Remark) else item.lead for item in result.setting]
    known = [word for words in remarks for word in words if isinstance(word, Var)]
    words = statement_in_words(hypotheses_of(result), result.statement, known)
    authors = re.match(r"(.*?) \((\d{4})\)", result.source)
    title = f"{result.title}; {authors[1]}, {authors[2]}" if authors else result.title
    return [Environment(result.kind, title, tuple(words), label), *citation_blocks(result.cited)]


def words_of(sentence: Sentence, statements: Mapping[int, Label]) -> Words:
    """The sentence with a reference for each result in it, or with nothing if the document does not state that."""
    words: Words = ()
    for word in sentence:
        if not isinstance(word, Derivation):
            words += (word,)
        elif label := statements.get(id(word)):
            words += (" (", Reference(label, word.kind), ")")
    return words


def results_named(derivation: Derivation, detail: str) -> list[Derivation]:
    """The results to which the printed steps and sentences of a proof refer."""
    words = [word for item in derivation.body for word in (item.words if isinstance(item, Remark) else item.lead)]
    named = [word for word in words if isinstance(word, Derivation)]
    return [*named, *(used for line in printed_lines(derivation, detail) for used in line.uses)]


def aside_blocks(
    item: Abbreviation | Remark, new: bool = False, statements: Mapping[int, Label] = {}
) -> Iterator[Block]:
    if isinstance(item, Remark):
        yield Paragraph(words_of(item.words, statements), new or item.paragraph)
    else:
        yield Paragraph(item.lead or ("Write",), new)
        points = item.long.args[2:] if item.long.op is ops.density else ()  # r = dQ/dP
        hidden = frozenset(point for point in points if isinstance(point, Var))
        yield Display(ops.eq(item.short, item.long), inline_if_short=True, hidden=hidden)


@dataclass
class ProofText:
    """Writes proofs. With a `suffix` for the labels, it numbers the equations that a later step refers to."""

    detail: str
    exercise: bool = False
    numbered: bool = False
    blanks: frozenset[int] = frozenset()
    suffix: str = ""
    statements: dict[int, Label] = field(default_factory=dict)  # of the results in the document, by their identity
    lines: list[Line] = field(default_factory=list)
    _equations: dict[Key, Label] = field(default_factory=dict)  # of the proof in hand, by their conclusions
    _wanted: set[Key] = field(default_factory=set)
    _count: int = 0

    def __post_init__(self) -> None:
        if self.detail not in DETAILS:
            raise InputError(f"there is no detail {self.detail!r}; choose from {', '.join(DETAILS)}")

    @property
    def hides_reasons(self) -> bool:
        return self.exercise and not self.blanks

    def blocks(self, derivation: Derivation) -> Iterator[Block]:
        _require_distinct_symbols(derivation)
        self.lines, self._equations = [], {}
        self._wanted = self._referred_to(derivation) if self.suffix and self.detail != "outline" else set()
        for item in derivation.body:
            if isinstance(item, Abbreviation | Remark):
                if self.detail != "outline" or isinstance(item, Abbreviation) or item.paragraph:
                    yield from aside_blocks(item, statements=self.statements)
            elif self.detail == "full" or not item.routine:
                start = len(self.lines)
                yield from self._claim(item) if isinstance(item, Claim) else self._calculation(item)
                if self.detail == "full" and not self.hides_reasons:
                    yield from self._conditions(start)

    def _referred_to(self, derivation: Derivation) -> set[Key]:
        """The conclusions that a step names, other than as one of its cases or as the display just before it."""
        wanted, before = set(), None
        for item in derivation.body:
            if isinstance(item, Claim | Calculation) and (self.detail == "full" or not item.routine):
                lines, whole = ((item.line,), item.line) if isinstance(item, Claim) else (item.lines, item)
                named = {claim.key for line in lines if line.reason != _CASES for claim in line.refers_to}
                wanted |= named - {before if isinstance(item, Claim) else None}
                before = whole.theorem.conclusion.key
        return wanted

    def _label(self, claim: Term) -> Label | None:
        if claim.key not in self._wanted or not is_displayed(claim):
            return None
        self._count += 1
        self._equations[claim.key] = Label(f"eq-{self._count}-{self.suffix}", str(self._count))
        return self._equations[claim.key]

    def _references(self, line: Line) -> list[Words]:
        results = [Reference(label, used.kind) for used in line.uses if (label := self.statements.get(id(used)))]
        equations = [Reference(self._equations[claim.key]) for claim in line.refers_to if claim.key in self._equations]
        return [(reference,) for reference in dict.fromkeys([*results, *equations])]

    def _reason(self, line: Line, is_explained: bool = False) -> Words:
        """The words in the margin. If the sentence before has explained the step, only its references are left."""
        self.lines.append(line)
        references = () if line.reason == _CASES else join_words(self._references(line))
        is_numbered = self.exercise or self.numbered or self.detail == "full"
        reason: Words = (Blank(),) if self.hides_reasons else line.reason
        if is_explained and not is_numbered or references and line.reason in _UNSPECIFIC:
            reason = ("by ", *references) if references else ()
        elif references:
            reason = (*reason, ", ", *references)
        if is_numbered:
            return (f"{len(self.lines)}{': ' if reason else ''}", *reason)
        return reason

    def _lead(self, item: Claim | Calculation, claim: Term) -> Paragraph:
        """The sentence before a step. In an exercise, one that names a reason gives way to a neutral one."""
        lines = (item.line,) if isinstance(item, Claim) else item.lines
        answers = [word.lower() for line in lines for word in (line.rule, *line.reason[:1]) if isinstance(word, str)]
        said = " ".join(word.lower() for word in item.lead if isinstance(word, str))
        is_given_away = self.hides_reasons and any(answer in said for answer in answers)
        words = words_of(item.lead, self.statements)
        words = words if words and not is_given_away else ("Next," if self.lines else "First,",)
        if opens_with_words(claim) and isinstance(words[-1], str) and words[-1].rstrip().endswith(" that"):
            words = (*words[:-1], words[-1].rstrip() + ",")
        return Paragraph(words, new=False)

    def _claim(self, item: Claim) -> Iterator[Block]:
        claim = item.line.theorem.conclusion
        yield self._lead(item, claim)
        reason = self._reason(item.line, bool(item.lead))
        if len(self.lines) in self.blanks:
            yield Paragraph((Blank(), " (", *reason, ")."), new=False)
        else:
            label = self._label(claim)
            yield Display(claim, reason, inline_if_short=label is None, label=label)

    def _calculation(self, item: Calculation) -> Iterator[Block]:
        lines = item.lines
        if self.detail == "outline" and len(lines) > 1:
            steps = [
                line for line in lines if line.theorem.conclusion.op is not ops.eq or line.rule not in _ROUTINE
            ] or lines
            reasons = dict.fromkeys(line.reason for line in steps if line.reason)
            summary = tuple(word for reason in reasons for word in ("; ", *reason))[1:]
            rule, uses = ", ".join(line.rule for line in steps), tuple(used for line in lines for used in line.uses)
            lines = (replace(lines[0], theorem=item.theorem, rule=rule, reason=summary, uses=uses),)
        claims = [line.theorem.conclusion for line in lines]
        yield self._lead(item, claims[0])
        rows = []
        for line, claim in zip(lines, claims, strict=True):
            reason = self._reason(line)
            rows.append(Row(SIGNS[claim.op], Blank() if len(self.lines) in self.blanks else claim.args[1], reason))  # type: ignore[index]
        yield AlignedChain(claims[0].args[0], tuple(rows), label=self._label(item.theorem.conclusion))

    def _conditions(self, start: int) -> Iterator[Block]:
        numbered = enumerate(self.lines[start:], start + 1)
        items = tuple((f"Step {number}: ", claim, ".") for number, line in numbered for claim in line.conditions)
        if items:
            yield from (Paragraph(("These side conditions were proved.",), new=False), Bullets(items))
