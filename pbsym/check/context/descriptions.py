"""What the words around a symbol say of it: "let $X$ and $Y$ be independent random variables with mean $m$"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from pbsym.check.context import phrases, shapes, traits
from pbsym.check.context.entries import NUMBER_SORTS, Entry, Kind
from pbsym.check.context.phrases import Cue
from pbsym.check.context.sentences import Mention, Sentence
from pbsym.check.document.model import Position
from pbsym.latex.read import Node, parse_expression, read_formula, spell

_RANDOM_SORTS = ("random", "random vector")
_ANYWHERE = (
    "square integrable",
    "integrable",
    "finite divergence",
    "unit length",
    "sums to one",
    "sums to",
    "invertible",
)


@dataclass(frozen=True)
class Description:
    """The words from `start` to `end` of a sentence, and the symbols of which they speak."""

    subjects: tuple[Node, ...]
    start: int
    end: int
    at: int  # where the first subject stands
    position: Position
    has_range: bool = False
    follows_verb: bool = False


def descriptions(sentence: Sentence, nouns: dict[str, Node], latest: list[Node]) -> Iterator[Description]:
    """`nouns` remembers what each symbol was called, for "the loss is bounded", and `latest` the last ones, for "they"."""
    text = sentence.text
    if (pronoun := traits.PRONOUN.search(text)) and latest and "$" not in text[: pronoun.start()]:
        if copula := traits.COPULA.match(text, pronoun.end()):
            yield Description(
                tuple(latest), copula.end(), _end(text, copula.end()), pronoun.end(), sentence.start, True, True
            )
    for group in _groups(sentence):
        first, last = group[0], group[-1]
        opening = traits.START_OF_NOUN_PHRASE.match(text, max(0, first.at - 120), first.at)
        start = opening.end() if opening else max(0, first.at - 120)
        before = text[start : first.at].strip()
        for_all_of_them = before.endswith("s") or before.endswith(traits.ADJECTIVES)
        found = [_described(group if for_all_of_them else group[:1], start, first.at)]
        end = _past_index_range(sentence, last)
        if (copula := traits.COPULA.match(text, end)) and not _counts_things(sentence, last):
            members = group[-1:] if traits.SINGULAR.match(text, end) else group
            found.append(replace(_described(members, copula.end(), _end(text, copula.end())), follows_verb=True))
        for description in found:
            words = text[description.start : description.end].strip()
            head = words[: _head_length(words)].split()
            if head and len(description.subjects) == 1:
                nouns[head[-1].rstrip("es")] = description.subjects[0]
            if description.follows_verb or words:
                latest[:] = description.subjects
            yield description
        if len(group) > 1 and not for_all_of_them:
            yield _described(group[1:], first.at, first.at)
    for match in traits.NOUN_SUBJECT.finditer(text):
        if subject := nouns.get(match[1].rstrip("es")):
            copula = traits.COPULA.match(text, match.end())
            start = copula.end() if copula else match.end()
            if not text[start:].lstrip().startswith("$"):
                yield Description((subject,), start, _end(text, start), match.start(), sentence.start, True, True)


def _is_index_range(mention: Mention) -> bool:
    steps = [step for statement in mention.formula.statements[:2] for step in statement.steps[:2]]
    left, right = (steps[0].left.tree, steps[0].right.tree) if len(steps) == 1 else (None, None)
    return bool(left and right and shapes.is_index_range(left, steps[0].sign.relation, right))


def _past_index_range(sentence: Sentence, mention: Mention) -> int:
    r"""Where the verb may stand in "let $X_i$, $i = 1, \dots, n$, be independent"."""
    aside = traits.ASIDE.match(sentence.text, mention.at + 1)
    return aside.end() if aside and _is_index_range(sentence.between(*aside.span())[0]) else mention.at + 1


def _counts_things(sentence: Sentence, mention: Mention) -> bool:
    """ "$n$ independent draws"."""
    named = _subjects(mention)
    is_letter = len(named) == 1 and shapes.is_name(named[0]) and not shapes.key(named[0]).endswith("_")
    return is_letter and bool(traits.COUNTED.match(sentence.text[mention.at + 1 : mention.at + 80].lstrip()))


def _end(text: str, start: int) -> int:
    end = traits.END_OF_DESCRIPTION.search(text, start)
    return end.start() if end else len(text)


def _head_length(words: str) -> int:
    end = traits.END_OF_HEAD.search(words)
    return end.start() if end else len(words)


def _subjects(mention: Mention) -> tuple[Node, ...]:
    statements = mention.formula.statements
    if not statements:
        return ()
    first = statements[0]
    if not first.signs:
        tree = first.sides[0].tree
        is_square = (
            tree is not None and tree.kind == "sup" and shapes.is_name(tree.args[0]) and tree.args[1].text == "2"
        )
        return () if is_square else shapes.subjects(tree)
    if first.signs[0].relation in shapes.EQUALITIES and not mention.block.display:
        left, right = first.sides[0].tree, first.sides[1].tree
        return shapes.subjects(right if left and right and shapes.lists_itself(left, right) else left)
    return () if mention.block.display else shapes.ranged(first)


def _groups(sentence: Sentence) -> list[list[Mention]]:
    """Runs of named symbols with only commas and "and" between them."""
    groups: list[list[Mention]] = []
    for mention in filter(_subjects, sentence.mentions):
        if sentence.text.startswith("-", mention.at + 1) or _is_index_range(mention):  # "$P$-almost surely"
            continue
        if groups and phrases.COORDINATION.fullmatch(sentence.text, groups[-1][-1].at + 1, mention.at):
            groups[-1].append(mention)
        else:
            groups.append([mention])
    return groups


def _described(group: list[Mention], start: int, end: int) -> Description:
    subjects = tuple(subject for mention in group for subject in _subjects(mention))
    has_range = all(mention.expression is None for mention in group)
    return Description(subjects, start, end, group[0].at, group[0].block.position(), has_range)


class Interpreter:
    """Turns one description into entries. `unread` is its text with the understood phrases blanked."""

    def __init__(self, sentence: Sentence, description: Description, cue: Cue, is_random: bool) -> None:
        self.sentence, self.description, self.is_random = sentence, description, is_random
        whole = sentence.text[description.start : description.end]
        self.offset = description.start + len(whole) - len(whole.lstrip())
        self.text = self.unread = whole.strip()
        self.head = _head_length(self.text)
        self.blank = Entry(Kind.MENTION, description.position, description.subjects, cue=cue)
        self.found: list[Entry] = []

    def entries(self) -> list[Entry]:
        if self.text:
            sort = "sample" if self._sample() else self._sort()
            self._named_law()
            self._distribution_in_words()
            self._templates(sort)
            self._properties(sort)
            self._doubts()
        first = self.sentence.between(self.description.at, self.description.at + 1)
        if not self.description.follows_verb and first and _counts_things(self.sentence, first[0]):
            self.found.append(replace(self.blank, kind=Kind.SORT, words="count"))
        return [replace(self.blank, words=self.text), *self.found]

    def _formulas(self, match: re.Match[str]) -> list[Node] | None:
        """What the formulas in a phrase name: of "mean $m > 0$", the `m`."""
        found = []
        for mention in self.sentence.between(self.offset + match.start(), self.offset + match.end()):
            statements = mention.formula.statements
            named = shapes.ranged(statements[0]) if statements else ()
            tree = named[0] if named else statements[0].sides[0].tree if statements else None
            if tree is None:
                return None
            found.append(tree)
        return found

    def _take(self, pattern: re.Pattern[str], anywhere: bool = True) -> list[Node] | None:
        for match in pattern.finditer(self.unread):
            if not (anywhere or match.start() <= self.head or self._still_the_subject(match.start())):
                continue
            if (formulas := self._formulas(match)) is None:
                continue
            self.unread = self.unread[: match.start()] + " " * len(match[0]) + self.unread[match.end() :]
            if self.text.endswith(" or ", 0, match.start()) or self.text.startswith(" or ", match.end()):
                return None
            return None if phrases.NEGATION.search(self.text, 0, match.start()) else formulas
        return None

    def _still_the_subject(self, at: int) -> bool:
        return any(match.end() == at for match in traits.SAME_SUBJECT.finditer(self.text))

    def _sort(self) -> str:
        for sort, pattern in traits.SORTS.items():
            match = pattern.search(self.text)
            if match and (match.start() < self.head or sort == "generic constant"):
                if phrases.NEGATION.search(self.text, 0, match.start()):
                    continue
                if sort in ("count", "natural") and "$" not in self.text:
                    self.unread = self.unread.replace("number of", " " * len("number of"))
                self.is_random = self.is_random or sort in _RANDOM_SORTS
                shape = traits.SIZE if sort in ("matrix", "vector", "random vector") else traits.CARRIER
                given = None if sort in (*NUMBER_SORTS, "random") else self._take(shape)
                self.found.append(replace(self.blank, kind=Kind.SORT, words=sort, trees=tuple(given or ())))
                return sort
        return ""

    def _sample(self) -> bool:
        """ "a sample of $n$ independent draws from $D$"."""
        subject = self.description.subjects[0] if self.description.subjects else None
        if subject is None or not shapes.is_name(subject) or not phrases.INDEPENDENCE.search(self.text):
            return False
        if formulas := self._take(traits.SAMPLE):
            self._add(r"# \sim {$2}^{$1}", formulas)
            self.unread = " " * len(self.text)
        return bool(formulas)

    def _named_law(self) -> None:
        r""" "i.i.d. $\mathcal{N}(0, 1)$"."""
        for mention in self.sentence.between(self.offset, self.offset + self.head):
            law = mention.expression
            if law and shapes.arguments(law) and traits.FAMILY_NAME.fullmatch(law.args[0].text):
                if self.is_random or self.text == "$":
                    at = mention.at - self.offset
                    self.unread = self.unread[:at] + " " + self.unread[at + 1 :]
                    self._add(r"# \sim $1", [law])

    def _distribution_in_words(self) -> None:
        if uniform := traits.UNIFORM_MASS.search(self.text):
            word = uniform["count"] or uniform["members"]
            formulas = self._formulas(uniform) or []
            count = spell(formulas[-1]) if word == "$" and formulas else str(phrases.NUMBER_WORDS.get(word, word))
            if count.isdigit():
                self._take(traits.UNIFORM_MASS)
                self.found.append(
                    replace(self.blank, kind=Kind.PROPERTY, words="uniform", trees=(parse_expression(count),))
                )
        elif self._take(traits.POINT_MASS) is not None:
            self.found.append(replace(self.blank, kind=Kind.PROPERTY, words="point mass"))

    def _templates(self, sort: str) -> None:
        if sort in ("", "real", "random") and not self.description.has_range or self.is_random:
            for pattern, template in traits.LAWS:
                if (self.is_random or self.description.follows_verb) and (formulas := self._take(pattern)) is not None:
                    self.is_random = True
                    self._add(template, formulas, words="law")
        for pattern, template in traits.MOMENTS if self.is_random or self.description.follows_verb and not sort else ():
            if (formulas := self._take(pattern)) is not None:
                self._add(template, formulas, words="moment")
        if (formulas := self._take(traits.AVERAGE_OF, anywhere=False)) is not None:
            self._average(formulas)
        for pattern, template in traits.MOMENTS_OF:
            if (formulas := self._take(pattern, anywhere=False)) is not None and not shapes.is_row(formulas[0]):
                self._add(template, formulas, words="moment")
        for pattern, template in traits.RELATIONS:
            if (formulas := self._take(pattern, anywhere=False)) is not None:
                if sort in ("mass function", "density", "distribution", "probability vector") and not formulas:
                    if template == "# > 0":
                        self.found.append(replace(self.blank, kind=Kind.PROPERTY, words="positive"))
                elif sort not in ("matrix", "vector"):
                    self._add(template, formulas)

    def _average(self, formulas: list[Node]) -> None:
        earlier = [
            subject for mention in self.sentence.between(0, self.description.at) for subject in _subjects(mention)
        ]
        rows = [
            row
            for row in formulas or earlier
            if shapes.is_row(row) and shapes.subjects(row) and row.args[-1].kind == "sub"
        ]
        if rows and not self.description.has_range and len(self.description.subjects) == 1:
            name, size = map(spell, rows[-1].args[-1].args)
            self._add(rf"# := \frac{{1}}{{{size}}} \sum_{{i=1}}^{{{size}}} {name}_i", [])
        elif formulas:
            self.unread = self.text

    def _add(self, template: str, formulas: list[Node], words: str = "") -> None:
        for subject in self.description.subjects:
            name = shapes.subject_key(subject) + "i" if shapes.is_row(subject) else spell(subject)
            fillings = {"#": name} | {f"${place}": spell(tree) for place, tree in enumerate(formulas, 1)}
            text = re.sub(r"#|\$\d", lambda slot: fillings[slot[0]], template)  # noqa: B023
            for statement in (s for piece in text.split("; ") for s in read_formula(piece).all_statements()):
                for step in statement.steps:
                    if step.left.tree and step.right.tree:
                        kind = Kind.DEFINITION if step.sign.relation == ":=" else Kind.CONDITION
                        about = (subject, *(tree for tree in formulas if words == "moment" and shapes.is_name(tree)))
                        trees = (step.left.tree, step.right.tree)
                        entry = replace(self.blank, kind=kind, subjects=about, trees=trees, words=words)
                        self.found.append(replace(entry, relation=step.sign.relation))

    def _properties(self, sort: str) -> None:
        for name, pattern in traits.PROPERTIES.items():
            if name == "sums to one" and sort == "probability vector":
                continue
            if name == "symmetric" and (self.is_random or sort not in ("matrix", "")):
                continue
            if name == "bounded" and re.search("bounded (?:by|above|below|away)", self.unread):
                continue
            if (formulas := self._take(pattern, anywhere=name in _ANYWHERE)) is not None:
                others = tuple(tree for tree in formulas if name in ("copy", "independent of"))
                entry = replace(self.blank, kind=Kind.PROPERTY, words=name, trees=tuple(formulas))
                self.found.append(entry)
                if name == "copy":
                    self.found.append(
                        replace(self.blank, kind=Kind.SORT, words="random", subjects=self.blank.subjects + others)
                    )
                if name in ("iid", "copy") and (source := self._take(traits.SOURCE)):
                    self._add(r"# \sim $1", source)

    def _doubts(self) -> None:
        self._take(traits.SUMMARY_OF)
        word = traits.RESTRICTING.search(self.unread)
        if not word and (self.is_random or not self.description.has_range):
            word = traits.DERIVED.search(self.unread)
        others = [
            side.tree
            for mention in self.sentence.between(self.offset, self.offset + len(self.text))
            if self.unread[mention.at - self.offset] == "$" and mention.expression
            for side in mention.formula.statements[0].sides
            if side.tree and shapes.unknowns(side.tree)
        ]
        if word or others:
            self.found.append(
                replace(
                    self.blank,
                    kind=Kind.DOUBT,
                    words=self.text,
                    trees=tuple(others),
                    relation="restricts" if word else "",
                )
            )
