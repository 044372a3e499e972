"""From the record of a checked proof to a document: the setting, the statement, and the proof at a level of detail."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace

from pbsym.errors import InputError
from pbsym.latex.write.logic import SIGNS
from pbsym.latex.write.names import symbol
from pbsym.proof import Derivation
from pbsym.proof.derivation import Abbreviation, Calculation, Claim, Hypothesis, Item, Line, Remark
from pbsym.render.article import (
    AlignedChain,
    Article,
    Blank,
    Block,
    Bullets,
    Display,
    Environment,
    Paragraph,
    Row,
    SectionTitle,
    Words,
    join_words,
)
from pbsym.render.statement import citation_blocks, opens_with_words, statement_in_words
from pbsym.terms import Term, Var, ops

_ROUTINE = ("algebra", "linearity", "monotonicity")  # an outline does not name these for an equality
DETAILS = ("outline", "textbook", "full")


def derivation_document(
    derivation: Derivation, detail: str = "textbook", lemmas: bool = True, earlier: Collection[Derivation] = ()
) -> Article:
    """A derivation as an article. With `lemmas`, the results that it applies come first, unless printed `earlier`."""
    used = [result for result in derivation.uses if result not in earlier and lemmas and detail != "outline"]
    return Article(derivation.title, tuple(_blocks(derivation, _Proof(detail), used)))


def exercise_document(derivation: Derivation, detail: str, steps: Collection[int] = (), lemmas: bool = True) -> Article:
    """An exercise as an article. Without `steps` every reason is blank; with them, the formulas of those steps are."""
    count = len(printed_lines(derivation, detail))
    if outside := [step for step in steps if not 1 <= step <= count]:
        raise InputError(f"there is no step {outside[0]}: at this detail {derivation.name} has steps 1 to {count}")
    task = "Fill in the missing formulas." if steps else "Give the reason for each numbered step."
    blocks = _blocks(
        derivation, _Proof(detail, exercise=True, blanks=frozenset(steps)), derivation.uses if lemmas else ()
    )
    return Article(f"Exercise: {derivation.title}", (Paragraph((task,)), *blocks))


def solution_document(derivation: Derivation, detail: str) -> Article:
    proof = _Proof(detail, numbered=True)
    return Article(f"Solution: {derivation.title}", (Environment("Proof", "", tuple(proof.blocks(derivation))),))


def printed_lines(derivation: Derivation, detail: str) -> list[Line]:
    """The steps that this level of detail shows, in order."""
    proof = _Proof(detail)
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


def _blocks(derivation: Derivation, proof: "_Proof", used: Collection[Derivation]) -> Iterator[Block]:
    seen: list[Item] = []
    for result in (derivation, *used):
        fresh = [item for item in result.setting if item not in seen]
        yield from (block for place, item in enumerate(fresh) for block in _aside(item, new=not place))
        seen += fresh
        if result is not derivation:
            yield _theorem(result)
        elif used:
            yield Paragraph((f"The proof uses the following result{'s' if len(used) > 1 else ''}.",), new=False)
    yield from statement_blocks(derivation)
    in_citations = {part.op for fact in derivation.cited for part in fact.claim.walk()}
    for item in _abbreviations(derivation) if derivation.cited else ():
        if item.short.op in in_citations and item not in seen:
            seen.append(item)
            yield from _aside(item)
    yield Environment("Proof", "", tuple(proof.blocks(derivation)))
    if proof.detail == "full":
        yield SectionTitle("What the proof rests on")
        axioms = join_words([(name,) for name in sorted(derivation.theorem.axioms)])
        yield Paragraph(("The rules of the kernel", *((", and these axioms: ", *axioms) if axioms else ()), "."))


def _abbreviations(result: Derivation) -> list[Abbreviation]:
    """The definitions of the result's setting, and of the results that it rests on."""
    own = [item for item in result.setting if isinstance(item, Abbreviation)]
    return [*own, *(item for used in result.uses if used.cited for item in _abbreviations(used))]


def statement_blocks(result: Derivation) -> list[Block]:
    return [_theorem(result), *citation_blocks(result.cited)]


def _theorem(result: Derivation) -> Environment:
    remarks = [item.words if isinstance(item, Remark) else item.lead for item in result.setting]
    known = [word for words in remarks for word in words if isinstance(word, Var)]
    return Environment(
        result.kind, result.title, tuple(statement_in_words(hypotheses_of(result), result.statement, known))
    )


def _aside(item: Abbreviation | Remark, new: bool = False) -> Iterator[Block]:
    if isinstance(item, Remark):
        yield Paragraph(item.words, new or item.paragraph)
    else:
        yield Paragraph(item.lead or ("Write",), new)
        points = item.long.args[2:] if item.long.op is ops.density else ()  # r = dQ/dP
        hidden = frozenset(point for point in points if isinstance(point, Var))
        yield Display(ops.eq(item.short, item.long), inline_if_short=True, hidden=hidden)


@dataclass
class _Proof:
    detail: str
    exercise: bool = False
    numbered: bool = False
    blanks: frozenset[int] = frozenset()
    lines: list[Line] = field(default_factory=list)

    def __post_init__(self) -> None:
        if self.detail not in DETAILS:
            raise InputError(f"there is no detail {self.detail!r}; choose from {', '.join(DETAILS)}")

    @property
    def hides_reasons(self) -> bool:
        return self.exercise and not self.blanks

    def blocks(self, derivation: Derivation) -> Iterator[Block]:
        _require_distinct_symbols(derivation)
        for item in derivation.body:
            if isinstance(item, Abbreviation | Remark):
                if self.detail != "outline" or isinstance(item, Abbreviation) or item.paragraph:
                    yield from _aside(item)
            elif self.detail == "full" or not item.routine:
                start = len(self.lines)
                yield from self._claim(item) if isinstance(item, Claim) else self._calculation(item)
                if self.detail == "full" and not self.hides_reasons:
                    yield from self._conditions(start)

    def _reason(self, line: Line) -> Words:
        self.lines.append(line)
        reason = (Blank(),) if self.hides_reasons else line.reason
        if self.exercise or self.numbered or self.detail == "full":
            return (f"{len(self.lines)}{': ' if reason else ''}", *reason)
        return reason

    def _lead(self, item: Claim | Calculation, claim: Term) -> Paragraph:
        """The sentence before a step. In an exercise, one that names a reason gives way to a neutral one."""
        lines = (item.line,) if isinstance(item, Claim) else item.lines
        answers = [word.lower() for line in lines for word in (line.rule, *line.reason[:1]) if isinstance(word, str)]
        said = " ".join(word.lower() for word in item.lead if isinstance(word, str))
        is_given_away = self.hides_reasons and any(answer in said for answer in answers)
        words = item.lead if item.lead and not is_given_away else ("Next," if self.lines else "First,",)
        if opens_with_words(claim) and isinstance(words[-1], str) and words[-1].rstrip().endswith(" that"):
            words = (*words[:-1], words[-1].rstrip() + ",")
        return Paragraph(words, new=False)

    def _claim(self, item: Claim) -> Iterator[Block]:
        claim = item.line.theorem.conclusion
        yield self._lead(item, claim)
        reason = self._reason(item.line)
        if len(self.lines) in self.blanks:
            yield Paragraph((Blank(), " (", *reason, ")."), new=False)
        else:
            is_explained = item.lead and reason is item.line.reason
            yield Display(claim, () if is_explained else reason, inline_if_short=True)

    def _calculation(self, item: Calculation) -> Iterator[Block]:
        lines = item.lines
        if self.detail == "outline" and len(lines) > 1:
            steps = [
                line for line in lines if line.theorem.conclusion.op is not ops.eq or line.rule not in _ROUTINE
            ] or lines
            reasons = dict.fromkeys(line.reason for line in steps if line.reason)
            summary = tuple(word for reason in reasons for word in ("; ", *reason))[1:]
            lines = (
                replace(lines[0], theorem=item.theorem, rule=", ".join(line.rule for line in steps), reason=summary),
            )
        claims = [line.theorem.conclusion for line in lines]
        yield self._lead(item, claims[0])
        rows = []
        for line, claim in zip(lines, claims, strict=True):
            reason = self._reason(line)
            rows.append(Row(SIGNS[claim.op], Blank() if len(self.lines) in self.blanks else claim.args[1], reason))  # type: ignore[index]
        yield AlignedChain(claims[0].args[0], tuple(rows))

    def _conditions(self, start: int) -> Iterator[Block]:
        numbered = enumerate(self.lines[start:], start + 1)
        items = tuple((f"Step {number}: ", claim, ".") for number, line in numbered for claim in line.conditions)
        if items:
            yield from (Paragraph(("These side conditions were proved.",), new=False), Bullets(items))
