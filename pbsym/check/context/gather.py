"""The walk through a document that gives each relation sign its role and its context."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count

from pbsym.check.context import directives, phrases, shapes, tone, traits
from pbsym.check.context.claims import Claim, Role
from pbsym.check.context.cues import HYPOTHETICAL, Cues, Governed
from pbsym.check.context.descriptions import Interpreter, descriptions
from pbsym.check.context.entries import Context, Entry, Kind, excludes
from pbsym.check.context.ledger import Frame, Ledger
from pbsym.check.context.phrases import Cue
from pbsym.check.context.sentences import Part, Sentence, is_foreign, parts_of
from pbsym.check.context.statements import FormulaSorter, Sorted
from pbsym.check.document import model
from pbsym.latex.read import Node, ReadError, parse_expression

_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!=", "!=": "="}
_LONGEST_LIST = 16
_LOOKS_BACK = HYPOTHETICAL - {Cue.LET, Cue.CHOOSE} | {Cue.SINCE}


@dataclass
class _Said:
    """What one formula or description in a sentence contributes."""

    at: int
    governed: Governed
    entries: list[Entry]
    statement: Sorted = field(default_factory=Sorted)
    is_description: bool = False

    @property
    def asserts(self) -> bool:
        return any(claim.role is not Role.GIVEN for claim in self.statement.claims)


def gather(document: model.Document) -> Iterator[Claim | model.Notice]:
    """Every relation sign of the document, in reading order."""
    return _Walk(document).run()


class _Walk:
    def __init__(self, document: model.Document) -> None:
        self.parts = parts_of(document.blocks)
        self.ledger = Ledger()
        self.nouns: dict[str, Node] = {}
        self.latest: list[Node] = []
        self.serials = count(1)
        self.notices: list[model.Notice] = []
        self.refuting_until = -1  # the last paragraph of a proof by contradiction
        sentences = [part for part in self.parts if isinstance(part, Sentence)]
        prose = " ".join(sentence.text for sentence in sentences)
        self.foreign = is_foreign(prose)
        self.rounding_declared = bool(phrases.ROUNDING_CONVENTION.search(prose))
        self.independence = any(
            not phrases.NEGATION.search(prose, max(0, match.start() - 40), match.start())
            for match in phrases.INDEPENDENCE.finditer(prose)
        )

    def run(self) -> Iterator[Claim | model.Notice]:
        for at, part in enumerate(self.parts):
            if isinstance(part, Sentence):
                yield from self._sentence(part, at)
            else:
                self._structure(part, self._neighbour(at, -1))
            yield from self.notices
            self.notices.clear()

    def _neighbour(self, at: int, step: int) -> Sentence | None:
        part = self.parts[at + step] if 0 <= at + step < len(self.parts) else None
        return part if isinstance(part, Sentence) else None

    def _worded_neighbour(self, at: int, step: int) -> Sentence | None:
        """Past the other items of a list of formulas."""
        for place in range(at + step, max(-1, min(len(self.parts), at + _LONGEST_LIST * step)), step):
            part = self.parts[place]
            if isinstance(part, Sentence) and not part.is_bare:
                return part
            if isinstance(part, model.Heading) or (isinstance(part, model.Begin | model.End) and part.kind != "list"):
                break
        return None

    def _structure(self, part: Part, before: Sentence | None) -> None:
        if isinstance(part, model.Heading):
            title = part.text.lower()
            label = phrases.LABEL.match(title)
            if label and label[1] in ("proof", "solution", "answer"):
                self.ledger.open(Frame(label[1], worded=True))
                return
            self.ledger.open(Frame("section", part.level, title=title, unasserted=_unasserted_title(title)))
            if label and label[1] in phrases.RESULTS | phrases.LASTING:
                self.ledger.open(Frame(label[1], worded=True))
        elif isinstance(part, model.Begin):
            reason = phrases.UNASSERTED_PARTS.get(part.kind) or _unasserted_title(part.text.lower())
            frame = Frame(part.kind, title=part.text.lower(), unasserted=reason)
            if part.kind == "list" and before:
                frame.unasserted, frame.cue = tone.introduces_list(before), tone.cue_for_items(before)
            self.ledger.open(frame)
        elif isinstance(part, model.End):
            self.ledger.end(part.kind)
        elif isinstance(part, model.Directive):
            self._directive(part)

    def _directive(self, directive: model.Directive) -> None:
        configured = directive.position().file.endswith(".toml")
        lasting = configured or directive.verb == "notation"
        if base := directives.declared_log_base(directive):
            (self.ledger.frames[0] if lasting else self.ledger.top).log_base = base
            return
        entries = []
        for sentence in directives.sentences_of(directive):
            entries += [entry for said in self._said(sentence, self.ledger.context()) for entry in said.entries]
            if base := tone.log_base(sentence):
                self.ledger.frames[0].log_base = base
        useful = [entry for entry in entries if entry.kind not in (Kind.MENTION, Kind.FIGURE)]
        if (not useful and not base) or any(entry.kind in (Kind.UNREAD, Kind.DOUBT) for entry in useful):
            self.notices.append(
                model.Notice(directive.position(), f"this directive is not understood: {directive.text.strip()}")
            )
        for entry in useful:
            entry = replace(entry, source="configuration" if configured else "directive", renews=False)
            self._report_contradiction(entry, is_contrast=False)
            self.ledger.add(entry, lasting)

    def _sentence(self, sentence: Sentence, at: int) -> Iterator[Claim]:
        ledger = self.ledger
        if sentence.opens_paragraph:
            ledger.new_paragraph()
        if (label := phrases.LABEL.match(sentence.text)) and (sentence.opens_paragraph or label[1] == "proof"):
            ledger.open(Frame(label[1], worded=True, unasserted=phrases.UNASSERTED_PARTS.get(label[1], "")))
        ledger.frames[-1].sentences += 1
        for directive in sentence.directives:
            self._directive(directive)
        before, after = (
            self._worded_neighbour(at, step) if sentence.is_bare else self._neighbour(at, step) for step in (-1, 1)
        )
        if phrases.UNASSERTED["part of a proof by contradiction"].search(sentence.text):
            self.refuting_until = ledger.paragraph + 1 if phrases.CUES[Cue.ASSUME].search(sentence.text) else -1
        context = ledger.context()
        context = replace(context, log_base=self._log_base(sentence, at) or context.log_base)
        if phrases.OTHERWISE.match(sentence.text):
            context = context.plus(self._opposite_case(sentence))
        said = self._said(sentence, context)
        if any(part.asserts for part in said):
            context = self._with_afterthoughts(context, after)
        claims = list(self._claims(sentence, said, context, before, after))
        self._record(sentence, said)
        yield from claims
        texts = [sentence.text, *(mention.block.text for mention in sentence.mentions)]
        if any(map(phrases.END_OF_PROOF.search, texts)):
            ledger.end_of_proof()

    def _opposite_case(self, sentence: Sentence) -> list[Entry]:
        """ "Otherwise" denies the last condition, if that was a single comparison."""
        cases = [entry for entry in self.ledger.lingering if entry.cue is Cue.IF]
        last = [entry for entry in cases if entry.serial == cases[-1].serial]
        self.ledger.lingering = [entry for entry in self.ledger.lingering if entry not in cases]
        if len(last) == 1 and last[0].relation in _OPPOSITES:
            return [
                replace(last[0], kind=Kind.CONDITION, relation=_OPPOSITES[last[0].relation], source="the other case")
            ]
        return [Entry(Kind.UNREAD, sentence.start)]

    def _log_base(self, sentence: Sentence, at: int) -> str:
        """A sentence about logarithms sets a convention. A unit, such as bits, holds for its own part of the text."""
        if base := tone.log_base(sentence):
            is_convention = "log" in sentence.text and not self.ledger.top.is_example
            if is_convention:
                for frame in self.ledger.frames:
                    frame.log_base = ""
            (self.ledger.frames[0] if is_convention else self.ledger.top).log_base = base
            return base
        for step in (1, 2):
            following = self._neighbour(at, step)
            if following is None or not sentence.mentions or self.ledger.context().log_base:
                break
            if base := tone.log_base(following):
                return base
        return ""

    def _said(self, sentence: Sentence, context: Context) -> list[_Said]:
        cues, text = Cues(sentence), sentence.text
        governed = {mention.at: cues.of(mention) for mention in sentence.mentions}
        if (inherited := self.ledger.frames[-1].cue) is not Cue.NONE:
            governed = {
                at: Governed(inherited, inherited) if own.cue is Cue.NONE else own for at, own in governed.items()
            }
        said: list[_Said] = []
        for description in descriptions(sentence, self.nouns, self.latest):
            cue = governed.get(description.at) or cues.at(description.at)
            known = [
                entry
                for subject in description.subjects
                for entry in context.plus(e for s in said for e in s.entries).on(subject)
            ]
            is_random = any(entry.words == "random" or entry.relation == "sim" for entry in known)
            entries = Interpreter(sentence, description, cue.cue, is_random).entries()
            introduces = cue.cue is Cue.LET and description.follows_verb
            if introduces or (
                cue.cue in (Cue.LET, Cue.FOR, Cue.CHOOSE)
                and any(e.kind in (Kind.SORT, Kind.CONDITION) for e in entries)
            ):
                entries = [replace(entry, renews=entry.subjects == description.subjects) for entry in entries]
            said.append(_Said(description.at, cue, entries, is_description=True))
        to_solve = bool(phrases.TO_SOLVE.search(text))
        known_so_far = context.plus(entry for part in said for entry in part.entries)
        for mention in sentence.mentions:
            sorter = FormulaSorter(mention, governed[mention.at], text[mention.at + 1 : mention.at + 20], to_solve)
            found = list(sorter.sorted(known_so_far))
            said += [_Said(mention.at, governed[mention.at], statement.entries, statement) for statement in found]
            known_so_far = known_so_far.plus(entry for statement in found for entry in statement.entries)
        said += [
            _Said(at, Governed(entry.cue, entry.cue), [entry], is_description=True)
            for at, entry in _loose_ends(sentence, said)
        ]
        said.sort(key=lambda part: part.at)
        self._stamp(sentence, said)
        return said

    def _stamp(self, sentence: Sentence, said: list[_Said]) -> None:
        """Number the entries: a claim or a new clause parts those that may replace each other."""
        surely = bool(phrases.ALMOST_SURELY.search(sentence.text))
        breaks = [match.start() for match in phrases.NEW_CLAUSE.finditer(sentence.text)]
        quantified = [
            part
            for part in said
            if part.governed.cue is Cue.FOR
            and part.governed.outer in HYPOTHETICAL - {Cue.FOR}
            and _is_quantified(sentence, part)
        ]
        bound = tuple(entry for part in quantified for entry in part.entries)
        serial, last = next(self.serials), 0
        for part in said:
            if any(last < at <= part.at for at in breaks):
                serial = next(self.serials)
            binds = () if part in quantified else bound
            part.entries = [
                replace(
                    entry,
                    serial=serial,
                    paragraph=self.ledger.paragraph,
                    almost_surely=surely,
                    binds=entry.binds or binds,
                )
                for entry in part.entries
            ]
            last = part.at
            if part.asserts:
                serial = next(self.serials)

    def _with_afterthoughts(self, context: Context, after: Sentence | None) -> Context:
        """ "Here $K$ is positive" completes the sentence before it, and any other next sentence may."""
        if after is None or phrases.FRESH_START.match(after.text) or phrases.LABEL.match(after.text):
            return context
        remembered = dict(self.nouns), list(self.latest)
        entries = [entry for part in self._said(after, context) for entry in part.entries if entry.cue is not Cue.THEN]
        self.nouns, self.latest = remembered
        entries = [
            replace(entry, renews=False)
            for entry in entries
            if not (entry.kind is Kind.DEFINITION and context.on(entry.trees[0]))
        ]
        if phrases.AFTERTHOUGHT.match(after.text):
            return context.plus(entries)
        return replace(context, faded=(*context.faded, *entries))

    def _claims(
        self, sentence: Sentence, said: list[_Said], context: Context, before: Sentence | None, after: Sentence | None
    ) -> Iterator[Claim]:
        ledger = self.ledger
        neighbours = [
            other
            for other in (before, after)
            if other and not (other is before and sentence.opens_paragraph and other.mentions)
        ]
        doubts: tuple[str, ...] = (
            ("the prose is not in English, so its conditions were not read",)
            if self.foreign or is_foreign(sentence.text)
            else ()
        )
        if (
            ledger.top.kind in phrases.EXERCISES
            and not ledger.top.proving
            and not phrases.TO_SHOW.search(sentence.text)
        ):
            doubts += ("it is part of an exercise",)
        if ledger.paragraph <= self.refuting_until:
            doubts += ("it is part of a proof by contradiction",)
        for place, part in enumerate(said):
            statement = part.statement
            if not statement.claims:
                continue
            mention = statement.claims[0].mention
            if not part.asserts:
                yield from sorted(statement.claims, key=lambda claim: claim.sign.start)
                continue
            reason = next((frame.unasserted for frame in ledger.frames if frame.unasserted), "")
            reason = reason or tone.unasserted(sentence, mention, before, after)
            manner = tone.tone_of(sentence, mention, neighbours)
            manner = replace(
                manner,
                assertive=manner.universal
                or part.governed.cue is Cue.THEN
                or statement.follows
                or ledger.is_stating_result,
                weakened=manner.weakened or statement.weakened,
                doubts=(*doubts, *statement.doubts),
                rounding_declared=self.rounding_declared,
                independence_mentioned=self.independence,
            )
            serial = next(self.serials)
            local = (replace(entry, serial=serial, paragraph=ledger.paragraph) for entry in statement.local)
            around = context.plus(
                [*(e for other in said[: place + 1] for e in other.entries), *_trailing(sentence, said, place), *local]
            )
            earlier, results = ledger.earlier(), ledger.finished_results()
            for claim in sorted(statement.claims, key=lambda claim: claim.sign.start):
                if claim.role is not Role.GIVEN:
                    _soften(claim, reason, bool(phrases.CITED.search(sentence.text + " " + ledger.top.title)))
                claim.tone, claim.context, claim.earlier, claim.results = manner, around, earlier, results
                claim.paragraph, claim.states_result = ledger.paragraph, ledger.is_stating_result
                if claim.role is not Role.GIVEN and not reason:
                    ledger.top.claims.append(claim)
                    if claim.states_result or manner.event:
                        ledger.results.append(claim)
                yield claim

    def _record(self, sentence: Sentence, said: list[_Said]) -> None:
        ledger, text = self.ledger, sentence.text
        lasting = bool(phrases.THROUGHOUT.search(text))
        is_aside = any(pattern.search(text) for pattern in phrases.UNASSERTED.values()) or ledger.top.kind == "struck"
        opens_result = ledger.is_stating_result and not any(entry.cue is Cue.IF for entry in ledger.top.entries)
        is_contrast = bool(phrases.CONTRAST.search(text))
        for part in said:
            for entry in part.entries:
                is_instance = entry.is_value and entry.cue is Cue.FOR and not ledger.top.is_example
                is_passing = (
                    part.governed.is_passing or is_instance or (is_aside and entry.cue is not Cue.LET)
                ) and not opens_result
                if is_passing and entry.kind not in (Kind.MENTION, Kind.FIGURE):
                    ledger.lingering.append(entry)
                else:
                    self._report_contradiction(entry, is_contrast)
                    ledger.add(entry, lasting)

    def _report_contradiction(self, new: Entry, is_contrast: bool) -> None:
        """The later of two ranges prevails in the text. It is a slip, unless the words say that a new case begins."""
        if is_contrast or not new.interval or not (new.is_authors_word or new.cue is Cue.ASSUME):
            return
        for old in (old for subject in new.subjects for old in self.ledger.context().on(subject)):
            is_near = (
                old.is_authors_word
                or new.is_authors_word
                or (old.paragraph == new.paragraph and old.serial != new.serial)
            )
            if (
                is_near
                and excludes(new, old)
                and old.interval
                and len(set(shapes.overlap([new.interval, old.interval]))) > 1
            ):
                self.notices.append(
                    model.Notice(new.position, f"this assumption contradicts the one at {old.position}")
                )


def _is_quantified(sentence: Sentence, part: _Said) -> bool:
    last = [*phrases.QUANTIFIER.finditer(sentence.text, 0, part.at)][-1:]
    return bool(last) and bool(phrases.QUANTIFIED.fullmatch(sentence.text, last[0].end(), part.at))


def _soften(claim: Claim, unasserted: str, is_cited: bool) -> None:
    if unasserted == tone.CONDITION and shapes.is_closed(claim.left, claim.right):
        return
    if claim.mention.silenced or unasserted == phrases.UNASSERTED_PARTS["struck"]:
        claim.role, claim.reason = Role.GIVEN, unasserted or "silenced by `pbsym: ignore`"
    elif unasserted:  # the words may be about something else, so it is still worth a proof
        claim.role, claim.reason = Role.OPEN, unasserted
    elif is_cited and not shapes.is_closed(claim.left, claim.right):
        claim.role, claim.reason = Role.OPEN, "a cited result"


def _trailing(sentence: Sentence, said: list[_Said], place: int) -> Iterator[Entry]:
    """The conditions that follow a claim in its clause: "where ...", "for all ..."."""
    clause_end = phrases.NEW_CLAUSE.search(sentence.text, said[place].at)
    started = False
    for part in said[place + 1 :]:
        if (clause_end and part.at > clause_end.start()) or (started and part.asserts):
            return
        for entry in part.entries:
            if entry.cue in _LOOKS_BACK or (part.is_description and entry.cue is not Cue.LET):
                started = started or entry.kind is Kind.CONDITION
                yield entry
        if part.governed.cue is Cue.SINCE:
            for claim in part.statement.claims:
                if claim.left and claim.right and claim.role is Role.OPEN:
                    yield Entry(Kind.DOUBT, claim.position, (), (claim.left, claim.right), words="since $")


def _loose_ends(sentence: Sentence, said: list[_Said]) -> Iterator[tuple[int, Entry]]:
    """Numbers that belong to no symbol, and assumptions in words that name none."""
    text = sentence.text
    for mention in sentence.mentions:
        statements = mention.formula.statements
        sides = (
            [side.tree for side in statements[0].sides] if len(statements) == 1 and not mention.block.display else []
        )
        if sides and sides[0] and shapes.is_closed(*sides):
            yield (
                mention.at,
                Entry(Kind.FIGURE, mention.block.position(), (), (sides[0],), words=text[: mention.at][-120:]),
            )
    for match in phrases.NUMBER.finditer(text):
        try:
            figure = parse_expression(match[0].replace("%", r"\%"))
        except ReadError:
            continue
        yield match.start(), Entry(Kind.FIGURE, sentence.start, (), (figure,), words=text[: match.start()][-120:])
    found = [entry for part in said for entry in part.entries]
    assumes = phrases.CUES[Cue.ASSUME].search(text)
    if traits.ALL_INDEPENDENT.search(text) and not any(
        entry.words in ("independent", "iid", "copy", "independent of") for entry in found
    ):
        if not phrases.NEGATION.search(text[: text.index("independen")]):
            yield 0, Entry(Kind.PROPERTY, sentence.start, words="independent", cue=Cue.ASSUME)
    elif (assumes or not sentence.mentions) and all(entry.kind in (Kind.MENTION, Kind.FIGURE) for entry in found):
        if any(table.search(text) for table in (traits.RESTRICTING, traits.SIGNED, traits.BOUNDING)):
            start = assumes.start() if assumes else 0
            yield start, Entry(Kind.DOUBT, sentence.start, words=text[start:], cue=Cue.ASSUME if assumes else Cue.NONE)
    for clause in phrases.CLAUSE_IN_WORDS.finditer(text):
        if clause["firm"] or traits.RESTRICTING.search(clause[0]) or traits.BOUNDING.search(clause[0]):
            yield clause.start(), Entry(Kind.DOUBT, sentence.start, words=clause[0], cue=Cue.IF)
    for part in said:
        is_introduced = part.is_description and part.governed.cue in (Cue.LET, Cue.ASSUME) and text[part.at] == "$"
        is_introduced = is_introduced and text.endswith(("let ", "suppose ", "assume ", "that ", "and "), 0, part.at)
        if is_introduced and not any(
            table.match(text, part.at + 1) for table in (traits.EXPECTED_AFTER, traits.COPULA)
        ):
            if not any(entry.words == "count" for entry in part.entries):
                yield (
                    part.at,
                    replace(part.entries[0], kind=Kind.DOUBT, words=text[part.at : part.at + 60], renews=False),
                )


def _unasserted_title(title: str) -> str:
    return next((reason for reason, pattern in phrases.UNASSERTED_TITLES.items() if pattern.search(title)), "")
