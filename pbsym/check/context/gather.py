"""The walk through a document that gives each relation sign its role and its context."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from pbsym.check.context import directives, phrases, shapes, tone
from pbsym.check.context.claims import Claim, Role, Tone
from pbsym.check.context.cues import Cues
from pbsym.check.context.entries import Context, Entry, Kind, excludes
from pbsym.check.context.equivalences import mark_equivalences
from pbsym.check.context.ledger import Frame, Ledger
from pbsym.check.context.phrases import Cue
from pbsym.check.context.sayings import Listener, Said, entries_of, trailing
from pbsym.check.context.sentences import TOO_LONG, Part, Sentence, is_foreign, parts_of
from pbsym.check.context.turns import lifted_assumptions, opposite_case
from pbsym.document import model
from pbsym.latex.read import decimal_marks

_LONGEST_LIST = 16
_ABSTRACT_PARAGRAPHS = 30
Neighbours = tuple[Sentence | None, Sentence | None]


def gather(document: model.Document) -> Iterator[Claim | model.Notice]:
    """Every relation sign of the document, in reading order."""
    return _Walk(document).run()


class _Walk:
    def __init__(self, document: model.Document) -> None:
        self.parts = parts_of(document.blocks)
        self.ledger = Ledger()
        self.listener = Listener()
        self.notices: list[model.Notice] = []
        self.marks = decimal_marks(block.text for block in document.blocks if isinstance(block, model.Formula))
        self.says_base = False
        self.warning = ""  # disowning words that have not yet met their formula
        self.refuting_until = -1  # the last paragraph of a proof by contradiction
        self.abstract_until = -1  # and of abstract algebra
        self.solving_until = -1  # and of a task to find a value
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
                self._structure(part, at)
            yield from self.notices
            self.notices.clear()

    def _neighbour(self, at: int, step: int) -> Sentence | None:
        """A footnote is the neighbour of its sentence."""
        part = self.parts[at + step] if 0 <= at + step < len(self.parts) else None
        if isinstance(part, model.Begin | model.End) and part.kind == "footnote" and abs(step) < _LONGEST_LIST:
            return self._neighbour(at, step + (1 if step > 0 else -1))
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

    def _structure(self, part: Part, at: int) -> None:
        if isinstance(part, model.Heading):
            title, self.warning = part.text.lower(), ""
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
            if part.kind == "list" and (before := self._neighbour(at, -1)):
                frame.unasserted, frame.cue = tone.introduces_list(before), tone.cue_for_items(before)
                frame.cases_from = next(self.listener.serials) if phrases.LIST_OF_CASES.search(before.text) else None
            if part.kind == "list" and frame.cue is Cue.NONE and self._lists_hypotheses(at):
                frame.cue = Cue.ASSUME
            self.ledger.open(frame)
        elif isinstance(part, model.Item):
            self.ledger.next_item()
        elif isinstance(part, model.End):
            self.ledger.end(part.kind)
        elif isinstance(part, model.Directive):
            self._directive(part)

    def _lists_hypotheses(self, at: int) -> bool:
        """Whether the list that begins here stands before the "then" of a result."""
        if not self.ledger.is_stating_result or self.ledger.top.claims:
            return False
        depth = sum(frame.kind == "list" for frame in self.ledger.frames)
        for place, part in enumerate(self.parts[at : at + _LONGEST_LIST**2], at):
            if isinstance(part, model.Begin | model.End) and part.kind == "list":
                depth += 1 if isinstance(part, model.Begin) else -1
            if not depth:
                return bool((after := self._neighbour(place, 1)) and phrases.AFTER_HYPOTHESES.match(after.text))
        return False

    def _directive(self, directive: model.Directive) -> None:
        configured = directive.position().file.endswith(".toml")
        lasting = configured or directive.verb == "notation"
        if base := directives.declared_log_base(directive):
            (self.ledger.frames[0] if lasting else self.ledger.top).log_base = base
            self.says_base = True
            return
        entries = []
        for sentence in directives.sentences_of(directive):
            entries += entries_of(self.listener.heard(sentence, self.ledger.context()))
            if base := tone.log_base(sentence):
                self.ledger.frames[0].log_base = base
        useful = [entry for entry in entries if entry.kind not in (Kind.MENTION, Kind.FIGURE)]
        if (not useful and not base) or any(entry.kind in (Kind.UNREAD, Kind.DOUBT) for entry in useful):
            self.notices.append(
                model.Notice(directive.position(), f"this directive is not understood: {directive.text.strip()}")
            )
        for entry in useful:
            entry = replace(entry, source="configuration" if configured else "directive", renews=False)
            self._report_contradiction(entry)
            self.ledger.add(entry, lasting)

    def _sentence(self, sentence: Sentence, at: int) -> Iterator[Claim]:
        ledger = self.ledger
        if sentence.opens_paragraph:
            ledger.new_paragraph()
        if (label := phrases.LABEL.match(sentence.text)) and (sentence.opens_paragraph or label[1] == "proof"):
            ledger.open(Frame(label[1], worded=True, unasserted=phrases.UNASSERTED_PARTS.get(label[1], "")))
        ledger.frames[-1].sentences += 1
        if sentence.is_cut and not ((last := self._neighbour(at, -1)) and last.is_cut):
            self.notices.append(model.Notice(sentence.start, TOO_LONG))
        for directive in sentence.directives:
            self._directive(directive)
        before, after = (
            self._worded_neighbour(at, step) if sentence.is_bare else self._neighbour(at, step) for step in (-1, 1)
        )
        if phrases.UNASSERTED["part of a proof by contradiction"].search(sentence.text):
            self.refuting_until = ledger.paragraph + 1 if phrases.CUES[Cue.ASSUME].search(sentence.text) else -1
        if phrases.ABSTRACT_ALGEBRA.search(sentence.text):
            self.abstract_until = ledger.paragraph + _ABSTRACT_PARAGRAPHS
        if any(other and phrases.TO_SOLVE.search(other.text) for other in (sentence, after)):
            self.solving_until = ledger.paragraph + 1
        lifted = lifted_assumptions(ledger, sentence)
        context = replace(self._with_log_base(sentence, at).fading(lifted), decimal_marks=self.marks)
        if phrases.OTHERWISE.match(sentence.text):
            context = context.plus(opposite_case(ledger, sentence))
        said = self.listener.heard(sentence, context, ledger.frames[-1].cue)
        if any(part.asserts for part in said):
            context = self._with_afterthoughts(context, after)
        claims = list(self._claims(sentence, said, context, (before, after)))
        mark_equivalences(sentence, claims)
        self._record(sentence, said)
        if _is_loose(sentence) and all(entry.kind is Kind.DOUBT for entry in entries_of(said)):
            ledger.top.loose_prose = ledger.paragraph, sentence.start
        if not sentence.mentions and (warning := phrases.DISOWNING.search(sentence.text)):
            self.warning = warning[0]
        elif sentence.opens_paragraph or any(part.asserts for part in said):
            self.warning = ""
        yield from claims
        texts = [sentence.text, *(mention.block.text for mention in sentence.mentions)]
        if any(map(phrases.END_OF_PROOF.search, texts)):
            ledger.end_of_proof()

    def _with_log_base(self, sentence: Sentence, at: int) -> Context:
        """A sentence about logarithms sets a convention. A unit, such as bits, only makes a base likelier."""
        ledger = self.ledger
        if base := tone.log_base(sentence):
            is_convention = _speaks_of_logarithms(sentence) and not ledger.top.is_example
            for frame in ledger.frames if is_convention else ():
                frame.log_base = ""
            (ledger.frames[0] if is_convention else ledger.top).log_base = base
            self.says_base = self.says_base or _speaks_of_logarithms(sentence)
        context = replace(ledger.context(), log_base_is_said=self.says_base)
        following = [self._neighbour(at, step) for step in (1, 2)] if sentence.mentions and not context.log_base else []
        for other in takewhile(bool, following):
            if other and (base := tone.log_base(other)):
                return replace(context, log_base=base, log_base_is_said="log" in other.text)
        return context

    def _with_afterthoughts(self, context: Context, after: Sentence | None) -> Context:
        """A sentence such as "Here $K$ is positive" completes the one before it, and any other next sentence may."""
        if after is None or phrases.FRESH_START.match(after.text) or phrases.LABEL.match(after.text):
            return context
        remark = phrases.REMARK.search(after.text)
        said = [part for part in self.listener.overheard(after, context) if not (remark and part.at > remark.start())]
        entries = [
            replace(entry, renews=False)
            for entry in entries_of(said)
            if entry.cue is not Cue.THEN and not (entry.kind is Kind.DEFINITION and context.on(entry.trees[0]))
        ]
        if phrases.AFTERTHOUGHT.match(after.text):
            return context.plus(entries)
        return replace(context, faded=(*context.faded, *entries))

    def _claims(self, sentence: Sentence, said: list[Said], context: Context, around: Neighbours) -> Iterator[Claim]:
        ledger = self.ledger
        for place, part in enumerate(said):
            claims = sorted(part.statement.claims, key=lambda claim: claim.sign.start)
            if part.asserts:
                unasserted = ledger.unasserted or tone.unasserted(sentence, claims[0].mention, *around)
                is_cited = bool(phrases.CITED.search(sentence.text + " " + ledger.top.title))
                serial = next(self.listener.serials)
                local = [replace(entry, serial=serial, paragraph=ledger.paragraph) for entry in part.statement.local]
                known = context.plus([*entries_of(said[: place + 1]), *trailing(sentence, said, place), *local])
                manner, earlier, results = (
                    self._tone(sentence, part, around),
                    ledger.earlier(),
                    ledger.finished_results(),
                )
                for claim in (claim for claim in claims if claim.role is not Role.GIVEN):
                    claim.tone, claim.context, claim.earlier, claim.results = manner, known, earlier, results
                    claim.paragraph, claim.states_result = ledger.paragraph, ledger.is_stating_result
                    _soften(claim, unasserted, is_cited)
                    if claim.role is not Role.GIVEN and not unasserted:
                        ledger.note(claim)
                    elif unasserted == tone.CONDITION and claim.left and claim.right:  # the text may go on to meet it
                        wish = Entry(Kind.DOUBT, claim.position, (), (claim.left, claim.right), words="a condition")
                        ledger.lingering.append(replace(wish, serial=serial, paragraph=ledger.paragraph))
                ledger.lingering += local
                context = replace(context, lingering=(*context.lingering, *local))
            yield from claims

    def _tone(self, sentence: Sentence, part: Said, around: Neighbours) -> Tone:
        ledger, (before, after), statement = self.ledger, around, part.statement
        is_apart = before is not None and sentence.opens_paragraph and before.mentions
        neighbours = [other for other in (None if is_apart else before, after) if other]
        mention = statement.claims[0].mention
        found = tone.tone_of(sentence, mention, neighbours)
        goes_on = after.start if after and _is_loose(after) and not after.opens_paragraph else None
        is_exercise = ledger.top.kind in phrases.EXERCISES and not ledger.top.proving
        doubts = {
            "the prose is not in English, so its conditions were not read": self.foreign or is_foreign(sentence.text),
            "its sentence is too long to be read whole": sentence.is_cut,
            "it is part of an exercise": is_exercise and not phrases.TO_SHOW.search(sentence.text),
            "it is part of a proof by contradiction": ledger.paragraph <= self.refuting_until,
        }
        is_alone = all(len(claim.sides) == 2 and claim.sign.relation == "=" for claim in statement.claims)
        to_solve = ["it may be an equation to solve"] * (is_alone and ledger.paragraph <= self.solving_until)
        return replace(
            found,
            start=sentence.start,
            topic=tone.topic([frame.title for frame in ledger.frames]),
            announced=statement.follows or Cues(sentence).announces(mention, after),
            loose_prose=ledger.loose_prose or goes_on,
            appeals=(*found.appeals, *statement.appeals, *to_solve),
            disowned=found.disowned or self.warning,
            assertive=found.universal or part.governed.cue is Cue.THEN or statement.follows or ledger.is_stating_result,
            weakened=found.weakened or statement.weakened,
            doubts=(*(doubt for doubt, applies in doubts.items() if applies), *statement.doubts),
            other_arithmetic=found.other_arithmetic or ledger.paragraph <= self.abstract_until,
            rounding_declared=self.rounding_declared,
            independence_mentioned=self.independence,
        )

    def _record(self, sentence: Sentence, said: list[Said]) -> None:
        """A case, an instance or an aside lingers; the hypothesis that opens a theorem stays for its proof."""
        ledger, text = self.ledger, sentence.text
        lasting = bool(phrases.THROUGHOUT.search(text))
        is_aside = any(pattern.search(text) for pattern in phrases.UNASSERTED.values())
        opens_result = ledger.is_stating_result and not any(entry.cue is Cue.IF for entry in ledger.top.entries)
        last_claim = max((part.at for part in said if part.asserts), default=0)
        remark = phrases.EQUALITY_CASE.search(text, last_claim)
        for part in said:
            if remark and part.at > remark.start() and part.governed.cue in (Cue.IF, Cue.FOR):
                continue  # the next step is not about the case of equality
            for entry in part.entries:
                is_instance = entry.is_value and entry.cue is Cue.FOR and not ledger.top.is_example
                is_passing = part.governed.is_passing or is_instance or (is_aside and entry.cue is not Cue.LET)
                if is_passing and not opens_result and entry.kind not in (Kind.MENTION, Kind.FIGURE):
                    ledger.lingering.append(entry)
                    continue
                if entry.cue is Cue.ASSUME and not phrases.CONTRAST.search(text):
                    self._report_contradiction(entry)
                ledger.add(entry, lasting)

    def _report_contradiction(self, new: Entry) -> None:
        """The later of two ranges prevails in the text. Within a paragraph, or against a directive, it is a slip."""
        for old in (old for subject in new.subjects for old in self.ledger.context().on(subject) if new.interval):
            is_near = old.paragraph == new.paragraph and old.serial != new.serial
            if (is_near or old.is_authors_word or new.is_authors_word) and excludes(new, old, strictly=True):
                message = f"this assumption contradicts the one at {old.position}"
                self.notices.append(model.Notice(new.position, message))


def _soften(claim: Claim, unasserted: str, is_cited: bool) -> None:
    if unasserted == tone.CONDITION and shapes.is_closed(claim.left, claim.right):
        return
    if claim.mention.silenced or unasserted == phrases.UNASSERTED_PARTS["struck"]:
        claim.role, claim.reason = Role.GIVEN, unasserted or "silenced by `pbsym: ignore`"
    elif unasserted:  # the words may be about something else, so it is still worth a proof
        claim.role, claim.reason = Role.OPEN, unasserted
    elif is_cited and not (claim.is_in_a_calculation or shapes.is_closed(claim.left, claim.right)):
        claim.role, claim.reason = Role.OPEN, "a cited result"


def _is_loose(sentence: Sentence) -> bool:
    return not (
        sentence.mentions or sentence.is_bare or phrases.LABEL.fullmatch(sentence.text) or tone.log_base(sentence)
    )


def _speaks_of_logarithms(sentence: Sentence) -> bool:
    return "log" in sentence.text or any(mention.block.text.strip() == r"\log" for mention in sentence.mentions)


def _unasserted_title(title: str) -> str:
    return next((reason for reason, pattern in phrases.UNASSERTED_TITLES.items() if pattern.search(title)), "")
