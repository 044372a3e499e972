"""The walk through a document that gives each relation sign its role and its context."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from pbsym.document import model
from pbsym.latex.read import decimal_marks
from pbsym.prose import (
    constants,
    conventions,
    declarations,
    directives,
    glosses,
    grammar,
    incidental,
    law_tracking,
    learning_setting,
    lexicon,
    modalities,
    piecewise,
    revisions,
)
from pbsym.prose.alternatives import Alternatives
from pbsym.prose.antecedents import Antecedents
from pbsym.prose.changes import Changes
from pbsym.prose.claims import Equivalence, Link, Role
from pbsym.prose.clauses import (
    HYPOTHETICAL,
    QUANTIFYING,
    SUPPOSING,
    UNASSERTED,
    Force,
    Passage,
    Relation,
)
from pbsym.prose.context import Context, Located, excludes
from pbsym.prose.contribution import Contribution
from pbsym.prose.defined_terms import DefinedTerms
from pbsym.prose.elaborate.joint_laws import wording
from pbsym.prose.entries import (
    OTHER_CLASSES,
    OTHER_OBJECTS,
    REDEFINED,
    SAYING,
    WORDS,
    Entry,
    Kind,
)
from pbsym.prose.finite_laws import Table
from pbsym.prose.goals import BARE, PLAIN, Modality
from pbsym.prose.passages import has_a_varying_witness, read_passage
from pbsym.prose.qualifiers import qualifiers_in
from pbsym.prose.scope import Frame, Scope
from pbsym.prose.sentences import TOO_LONG, Part, Sentence, Token, parts_of, tokens_of
from pbsym.prose.stated_recurrences import recurrences_in

_LONGEST_LIST = 256  # parts


def links_of(document: model.Document) -> Iterator[Link | model.Notice]:
    """Every relation sign of the document, in reading order."""
    return _Reader(document).run()


class _Reader:
    def __init__(self, document: model.Document) -> None:
        self.parts = parts_of(document.blocks)
        self.scope = Scope()
        self.referents = declarations.Referents()
        self.laws = law_tracking.LawTracker()
        self.terms = DefinedTerms()
        self.alternatives = Alternatives()
        self.changes, self.antecedents = Changes(), Antecedents()
        self.notices: list[model.Notice] = []
        self.marks = decimal_marks(block.text for block in document.blocks if isinstance(block, model.Formula))
        self.says_base = False
        self.last_links: Sequence[Link] = ()  # of the sentence before
        self.branch: tuple[str, int] = ("", 0)  # why TeX may skip the present text, and the serial where that began
        self.announced = Force.STATE  # by a sentence that speaks of the next formula
        self.parse = lru_cache(maxsize=8)(self._parse)
        sentences = [part for part in self.parts if isinstance(part, Sentence)]
        self.everywhere = modalities.of_a_document(sentences)

    def run(self) -> Iterator[Link | model.Notice]:
        for at, part in enumerate(self.parts):
            if isinstance(part, Sentence):
                yield from self._sentence(part, at)
            else:
                self._structure(part, at)
            yield from self.notices
            self.notices.clear()

    def _neighbour(self, at: int, step: int) -> Sentence | None:
        """A footnote is the neighbour of its sentence."""
        place = at + step
        while 0 <= place < len(self.parts) and getattr(self.parts[place], "kind", "") == "footnote":
            place += step
        part = self.parts[place] if 0 <= place < len(self.parts) else None
        return part if isinstance(part, Sentence) else None

    def _parse(self, sentence: Sentence, force: Force) -> list[Passage]:
        label = conventions.label_of(sentence.tokens)
        return [] if sentence.is_overflow else grammar.parse(sentence.tokens[label[1] if label else 0 :], force)

    def _structure(self, part: Part, at: int) -> None:
        scope = self.scope
        if isinstance(part, model.Heading | model.Begin):
            tokens = tokens_of(part.text.lower())
            title, force = tuple(token.text for token in tokens), conventions.force_of_title(tokens)
        if isinstance(part, model.Heading):
            self.announced, kind = Force.STATE, (conventions.label_of(tokens) or ("",))[0]
            if kind not in ("proof", "solution", "answer"):
                scope.open(Frame("section", part.level, title=title, force=force))
                self._note_objects(tokens, part.position())
                self.scope.note(law_tracking.change_of_setting(scope.context()), part.position())
                if any(match.row.property for match in lexicon.english().search("adjective", tokens)):
                    scope.note(Entry(Kind.LABEL, words=part.text.strip()), part.position())
            if kind in ("proof", "solution", "answer") or lexicon.english().has(kind, "result", "standing"):
                scope.open(Frame(kind, worded=True))
        elif isinstance(part, model.Begin):
            force = self._force_of_list(at) if part.kind == "list" else _FORCES_OF_PARTS.get(part.kind, force)
            scope.open(Frame(part.kind, title=title, force=force))
        elif isinstance(part, model.Item):
            scope.next_item()
        elif isinstance(part, model.End):
            scope.end(part.kind)
        elif isinstance(part, model.Directive):
            self._directive(part)
        elif isinstance(part, Table):
            for law in part.laws:
                self.scope.note(self.laws.entry(law, self._lead_in(at), scope.context()), part.position)

    def _lead_in(self, at: int) -> Sentence | None:
        """The sentence before a table, outside the environments that hold it."""
        before = (part for part in reversed(self.parts[max(0, at - 5) : at]) if not isinstance(part, model.Begin))
        return part if isinstance(part := next(before, None), Sentence) else None

    def _force_of_list(self, at: int) -> Force:
        """Its items go on with the sentence before it, or are the hypotheses before the "then" of a result."""
        announced, self.announced = self.announced, Force.STATE
        if (before := self._neighbour(at, -1)) and (passages := self.parse(before, self.scope.force)):
            force = passages[-1].open_force
            if force in UNASSERTED or (force in SUPPOSING and not before.text.endswith(".")):
                return force
        if announced in UNASSERTED:
            return announced
        after = self._after_list(at)
        if after and _asks_of_the_last(after):
            return Force.ASK
        if not self.scope.is_stating_result or self.scope.top.claims:
            return announced
        return Force.ASSUME if after and after.tokens[0].text in ("then", "under") else Force.STATE

    def _after_list(self, at: int) -> Sentence | None:
        depth = sum(frame.kind == "list" for frame in self.scope.frames)
        for place, part in enumerate(self.parts[at : at + _LONGEST_LIST], at):
            if isinstance(part, model.Begin | model.End) and part.kind == "list":
                depth += 1 if isinstance(part, model.Begin) else -1
            if not depth:
                return self._neighbour(place, 1)
        return None

    def _directive(self, directive: model.Directive) -> None:
        scope, configured = self.scope, directive.position().file.endswith(".toml")
        lasting = configured or directive.verb == "notation"
        if base := directives.declared_log_base(directive):
            (scope.frames[0] if lasting else scope.top).log_base, self.says_base = base, True
            return
        found: list[Located] = []
        for sentence in directives.sentences_of(directive):
            for passage in grammar.parse(sentence.tokens):
                read = self._read(sentence, passage, scope.context(), self.referents)
                found += self.scope.stamped([*read.entries, *read.unsure])
            if base := conventions.log_base(sentence)[0]:
                scope.frames[0].log_base, self.says_base = base, True
        useful = [one for one in found if one.entry.kind is not Kind.MENTION]
        if not base and (not useful or any(one.entry.kind in (Kind.UNREAD, Kind.RESTRICTION) for one in useful)):
            message = f"this directive is not understood: {directive.text.strip()}"
            self.notices.append(model.Notice(directive.position(), message))
        for one in useful if not base else ():
            one = one.changed(source="configuration" if configured else "directive", renews=False)
            self._report_contradiction(one)
            scope.add(one, lasting)

    def _sentence(self, sentence: Sentence, at: int) -> Iterator[Link]:
        scope, before, after = self.scope, self._neighbour(at, -1), self._neighbour(at, 1)
        if sentence.opens_paragraph:
            opener = lexicon.english().match("opener", sentence.tokens, 0, "then")
            scope.new_paragraph(concludes=opener is not None or sentence.is_bare)
        if (label := conventions.label_of(sentence.tokens)) and (sentence.opens_paragraph or label[0] == "proof"):
            scope.open(Frame(label[0], worded=True, force=_FORCES_OF_PARTS.get(label[0], Force.STATE)))
            self.announced = Force.STATE
        scope.frames[-1].sentences += 1
        self._follow_branch(sentence)
        if sentence.is_cut and not (before and before.is_cut):
            self.notices.append(model.Notice(sentence.start, TOO_LONG))
        for directive in sentence.directives:
            self._directive(directive)
        if sentence.is_overflow:
            yield from _unparsed_links(sentence)
            return
        passages = self.parse(sentence, self._default_force(sentence, before, after))
        self._note_log_base(sentence)
        self._note_objects(sentence.tokens, sentence.start, learning_setting.mentions(sentence))
        for entry in (*constants.introduced(sentence), *conventions.parameters(sentence)):
            self.scope.note(entry, sentence.start)
        if after and conventions.denies(after, ahead=False):
            for relation in [r for passage in passages for r in passage.of(Relation) if r.force not in HYPOTHETICAL][
                -1:
            ]:
                relation.force = Force.DENY
        carried = self.everywhere | modalities.carried(sentence, before, after)
        carried |= {BARE} if modalities.is_bare(sentence, passages) else set()
        carried |= {PLAIN} if law_tracking.is_plain(sentence) else set()
        if law_tracking.opens_a_case(sentence) or (label and label[0] == "example"):
            self.scope.note(law_tracking.change_of_setting(scope.context()), sentence.start)
        self.alternatives.recall(sentence.tokens, scope)
        self.changes.before(sentence, passages, scope)
        self.antecedents.read(sentence, scope)
        serial, links = scope.serial, list[Link]()
        incidental.end_changed_values(sentence.tokens, scope)
        for passage in passages:
            links += self._passage(sentence, passage, carried, after if passage is passages[-1] else None, at)
        own = range(serial + 1, scope.serial + 1)
        if scope.force not in UNASSERTED and (law := law_tracking.law_in(sentence)):
            self.scope.note(self.laws.entry(law, sentence, scope.context()), sentence.start)
        else:
            piecewise.join_cases(sentence, before, (self.last_links, links), scope, own)
        incidental.Incidental(sentence, passages, links, after).withdraw(scope, own)
        self.changes.after(sentence, passages, links, scope, own)
        self.alternatives.note(sentence.tokens, scope, own)
        self.last_links = links
        yield from links
        for token, tree, quantity in conventions.figures(sentence):
            position = token.mention.block.position() if token.mention else sentence.start
            scope.note(Entry(Kind.FIGURE, trees=(tree,), words=quantity), position)
        self.terms.note(sentence)
        self._announce(sentence, passages)
        if conventions.ends_proof(sentence):
            scope.end_of_proof()

    def _follow_branch(self, sentence: Sentence) -> None:
        """What was assumed in a branch that TeX may skip is in question after it."""
        uncertain, start = self.branch
        if uncertain and sentence.uncertain != uncertain:
            self.scope.retire(
                [one for one in self.scope.top.entries if one.serial > start and one.entry.kind in SAYING]
            )
        if sentence.uncertain != uncertain:
            self.branch = sentence.uncertain, self.scope.serial

    def _default_force(self, sentence: Sentence, before: Sentence | None, after: Sentence | None) -> Force:
        """That of a list or a title; of an announcement; or, for a formula alone, of the words next to it."""
        if self.announced is not Force.STATE:
            return self.announced
        return Force.ASK if after and _asks_of_the_last(after) else self.scope.force

    def _announce(self, sentence: Sentence, passages: Sequence[Passage]) -> None:
        """A sentence such as "Spot the mistake." governs the next claim."""
        if any(relation.force not in HYPOTHETICAL for passage in passages for relation in passage.of(Relation)):
            self.announced = Force.STATE
        elif conventions.denies(sentence, ahead=True):
            self.announced = Force.DENY
        elif (force := conventions.force_of_title(sentence.tokens)) is not Force.STATE and len(sentence.tokens) < 12:
            self.announced = force
        elif sentence.opens_paragraph and not sentence.mentions:
            self.announced = Force.STATE

    def _note_objects(self, tokens: Sequence[Token], position: model.Position, more: Iterable[str] = ()) -> None:
        for one in self.scope.stamped(list(_other_objects(tokens, more, position, self.scope.context()))):
            self.scope.add(one)

    def _note_log_base(self, sentence: Sentence) -> None:
        """A sentence about logarithms sets a convention. A unit, such as bits, only makes a base likelier."""
        scope, (base, is_said) = self.scope, conventions.log_base(sentence)
        if base:
            is_convention = is_said and not scope.top.is_example
            for frame in scope.frames if is_convention else ():
                frame.log_base = ""
            (scope.frames[0] if is_convention else scope.top).log_base = base
            self.says_base = self.says_base or is_said

    def _with_log_base(self, context: Context, sentence: Sentence, at: int) -> Context:
        if context.log_base:
            return replace(context, log_base_is_said=self.says_base or bool(conventions.log_base(sentence)[0]))
        following = (self._neighbour(at, 1), self._neighbour(at, 1) and self._neighbour(at + 1, 1))
        for base, is_said in (conventions.log_base(other) for other in following if other):
            if base:
                return replace(context, log_base=base, log_base_is_said=is_said)
        return context

    def _passage(
        self, sentence: Sentence, passage: Passage, carried: set[str], after: Sentence | None, at: int
    ) -> Iterator[Link]:
        scope = self.scope
        otherwise = revisions.opposite_case(scope) if passage.opener == "otherwise" else []
        for_good, for_now = revisions.questioned(passage, scope)
        scope.retire(for_good)
        context = scope.context().without(for_now)
        read = self._read(sentence, passage, context, self.referents)
        read.passing += [Located(entry, sentence.start) for entry in otherwise]
        for one in self.scope.stamped([*read.entries, *read.unsure]):
            one.is_added, one.is_instead = "addition" in passage.qualifiers, "replacement" in passage.qualifiers
        if any(chain.claims for _, chain in read.chains):
            context = self._with_log_base(context.plus(read.entries), sentence, at)
            context = replace(context, ended=(*context.ended, tuple(read.unsure)))
            words = wording(self._neighbour(at, -1), sentence, self._neighbour(at, 1))
            self._claims(passage, read, self._with_afterthoughts(context, after), carried, words)
        self._record(passage, read)
        links = [link for _, chain in read.chains for link in sorted(chain.links, key=lambda link: link.sign.start)]
        for link in links:
            if link.mention.silenced or any(frame.kind == "struck" for frame in scope.frames):
                link.role, link.is_usable = Role.SILENCED, False
        _mark_equivalences(read)
        yield from links

    def _read(
        self, sentence: Sentence, passage: Passage, context: Context, referents: declarations.Referents
    ) -> Contribution:
        read = read_passage(sentence, passage, context, referents, self.scope.earlier())
        self.terms.unfold(read)
        return read

    def _with_afterthoughts(self, context: Context, after: Sentence | None) -> Context:
        """A sentence such as "Here $K$ is positive" completes the one before it, and any other next sentence may."""
        if after is None or conventions.label_of(after.tokens) or not (passages := self.parse(after, Force.STATE)):
            return context
        passage = passages[0]
        forces = [clause.force for clause in passage.clauses]
        if passage.opener or not forces or forces[0] in HYPOTHETICAL - {Force.WHERE} | UNASSERTED:
            return context
        read = self._read(after, passage, context, self.referents.copy())
        if any(chain.claims for _, chain in read.chains) and forces[0] is not Force.WHERE:
            return context
        entries = [
            replace(one.changed(renews=False), serial=self.scope.serial, paragraph=context.paragraph)
            for one in read.entries
            if not (one.entry.kind is Kind.DEFINITION and context.on(one.entry.trees[0]))
        ]
        is_about_it = bool(lexicon.english().match("word", after.tokens, 0, "deictic")) and "holds" in after.text
        is_a_reason = Force.SINCE in forces and not read.chains and forces[-1] is Force.SINCE
        if forces[0] is Force.WHERE or is_about_it or is_a_reason:
            return context.plus(entries)
        is_about_them = any(token.text in ("they", "them", "both") for token in after.tokens)
        words = [one for one in entries if one.entry.kind in WORDS and (one.entry.letters or is_about_them)]
        return replace(context.plus(words), ended=(*context.ended, tuple(entries)))

    def _claims(
        self, passage: Passage, read: Contribution, context: Context, carried: set[str], words: tuple[str, ...]
    ) -> None:
        """A reason that follows its claim ("..., since ...") is an earlier step for it."""
        scope, serial = self.scope, self.scope.serial
        in_order = sorted(read.chains, key=lambda pair: pair[0].force not in (Force.SINCE, Force.WHERE))
        for relation, chain in in_order:
            self.scope.stamped([*chain.local, *chain.asserted])
            qualifiers = modalities.of_a_chain(chain, relation, passage, carried)
            concluded = relation.force in (Force.CONCLUDE, Force.TO_SHOW) or chain.follows or scope.is_stating_result
            modality = Modality(concluded, relation.mention.block.display, relation.chance, frozenset(), words)
            is_usable = relation.force is not Force.TO_SHOW and not modalities.is_withheld(relation, qualifiers)
            local = [replace(one, serial=serial) for one in chain.local]
            earlier, results = scope.earlier(), scope.finished_results()
            for link in chain.claims:
                link.modality = replace(modality, qualifiers=modalities.of_a_link(link, qualifiers))
                link.context, link.earlier, link.results = context.plus(local), earlier, results
                link.is_usable, link.serial, link.states_result = is_usable, serial, scope.is_stating_result
                link.decimal_marks = self.marks
                scope.add_claim(link)
                self.laws.note_claims(link.symbols)
            context = replace(context, recent=(*context.recent, *local))
            if is_usable and not relation.chance and not has_a_varying_witness(relation, passage):
                context = context.plus(chain.asserted)
            else:
                chain.asserted.clear()

    def _record(self, passage: Passage, read: Contribution) -> None:
        """The hypothesis that opens a theorem stays for its proof, though it is said with "if"."""
        scope = self.scope
        opens_result = scope.is_stating_result and not any(one.entry.force is Force.IF for one in scope.top.entries)
        scope.retire(read.unsure)
        if scope.is_stating_result and not passage.opener:
            scope.top.hypotheses = scope.serial
        has_claims = any(chain.claims for _, chain in read.chains)
        for one in read.lasting:
            if one.entry.force is Force.ASSUME:
                self._report_contradiction(one)
            scope.add(one, "lasting" in passage.qualifiers)
        for one in self.scope.stamped([*recurrences_in(passage, read, scope.context())]):
            scope.add(one)
        for one in read.entries:
            if name := glosses.redefined_by(one.entry):
                scope.add(replace(one, entry=Entry(Kind.MENTION, trees=one.entry.trees, words=REDEFINED + name)))
        for one in read.passing:
            is_an_example = scope.top.is_example and one.entry.is_value and one.entry.force is not Force.IF
            if (opens_result and has_claims or is_an_example) and not passage.opener:
                scope.add(one)
            elif (
                passage.opener == "remark" and one.entry.force in QUANTIFYING | {Force.IF, Force.IFF} and not has_claims
            ):
                scope.retire([one])
            elif one.entry.kind not in WORDS or one.entry.letters or one.entry.force is Force.IF:
                scope.recent.append(one.changed(of_some_outcomes=True) if one.entry.force is Force.IF else one)
        for _, chain in read.chains:
            scope.recent += chain.local if chain.claims else self.scope.stamped(chain.local)
            for one in chain.asserted:
                is_passing = one.entry.force is Force.IF or any(other.entry.force is Force.IF for other in read.passing)
                is_passing = is_passing or (one.entry.is_value and any(other.entry.is_value for other in read.passing))
                (scope.recent.append if is_passing else scope.add)(one if one.serial else self.scope.stamped([one])[0])

    def _report_contradiction(self, new: Located) -> None:
        """The later of two ranges prevails. But for a directive, or with no claim between them, that is a slip."""
        context, claims = self.scope.context(), self.scope.top.claims
        for old in (old for subject in new.entry.subjects for old in context.located_on(subject) if new.entry.interval):
            is_near = old.paragraph == new.paragraph and old.serial != new.serial
            is_unused = is_near and not (claims and claims[-1].serial >= old.serial)
            if (is_unused or old.entry.is_directive or new.entry.is_directive) and excludes(new.entry, old.entry, True):
                self.notices.append(
                    model.Notice(new.position, f"this assumption contradicts the one at {old.position}")
                )


_FORCES_OF_PARTS = {"conjecture": Force.ASK, "quiz": Force.ASK}


def _other_objects(
    tokens: Sequence[Token], more: Iterable[str], position: model.Position, context: Context
) -> Iterator[Located]:
    """Words such as "matrices", which may tell what the undeclared letters are, and notation explained anew."""
    redefined = {REDEFINED + name for name in glosses.redefinitions(tokens)}
    found = qualifiers_in(tokens).intersection(OTHER_OBJECTS) | redefined | {*more}
    found |= {OTHER_CLASSES} if glosses.redefines_function_classes(tokens) else set()
    for words in sorted(found):
        if not any(one.entry.words == words and not one.entry.subjects for one in context.firm):
            yield Located(Entry(Kind.MENTION, words=words), position)


def _mark_equivalences(read: Contribution) -> None:
    """On the last sign of the claim before "if and only if"."""
    for (first, claimed), (second, _) in pairwise(read.chains):
        if second.force is Force.IFF and first.force is not Force.IFF and claimed.claims:
            assumed = (link for relation, chain in read.chains if relation.force is Force.IFF for link in chain.links)
            claimed.claims[-1].equivalence = Equivalence(tuple(assumed), tuple(claimed.claims))


def _asks_of_the_last(sentence: Sentence) -> bool:
    """As "True or false?" does after a formula."""
    is_short = not sentence.mentions and len(sentence.tokens) < 8 and sentence.tokens[0].text != "quiz"
    return is_short and conventions.force_of_title(sentence.tokens) is Force.ASK


def _unparsed_links(sentence: Sentence) -> Iterator[Link]:
    for mention in sentence.mentions:
        for statement in mention.formula.all_statements():
            sides = tuple(side.tree for side in statement.sides)
            yield from (Link(mention, statement, sides, place, Role.CLAIM) for place in range(len(statement.signs)))
