"""What the words around a symbol say of it: "let $X$ and $Y$ be independent random variables with mean $m$"."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from pbsym.check.context import phrases, shapes, traits
from pbsym.check.context.sentences import Mention, Sentence
from pbsym.document.model import Position
from pbsym.latex.read import Node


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
    """Updates `nouns`, what each symbol was called, and `latest`, the symbols that were described last."""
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
        if counted := traits.NUMBER_OF.search(text, max(0, first.at - 120), first.at):
            start = counted.start()
        before = text[start : first.at].strip()
        for_all_of_them = before.endswith(("s", *traits.ADJECTIVES))
        found = [_described(group if for_all_of_them else group[:1], start, first.at)]
        end = _past_index_range(sentence, last)
        gloss = traits.GLOSS.match(text) if not last.at and last.expression else None
        is_one_of_two = text.endswith("$ or ", 0, first.at)
        if (copula := gloss or traits.COPULA.match(text, end)) and not (is_one_of_two or counts_things(sentence, last)):
            members = group[-1:] if traits.SINGULAR.match(text, end) else group
            found.append(replace(_described(members, copula.end(), _end(text, copula.end())), follows_verb=True))
        for description in found:
            words = text[description.start : description.end].strip()
            head = words[: head_length(words)].split()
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


def counts_things(sentence: Sentence, mention: Mention) -> bool:
    """As in "$n$ independent draws"."""
    named = named_by(mention)
    is_letter = len(named) == 1 and shapes.is_name(named[0]) and not shapes.key(named[0]).endswith("_")
    return is_letter and bool(traits.COUNTED.match(sentence.text[mention.at + 1 : mention.at + 80].lstrip()))


def _end(text: str, start: int) -> int:
    end = traits.END_OF_DESCRIPTION.search(text, start)
    return end.start() if end else len(text)


def head_length(words: str) -> int:
    end = traits.END_OF_HEAD.search(words)
    return end.start() if end else len(words)


def named_by(mention: Mention) -> tuple[Node, ...]:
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
    for mention in filter(named_by, sentence.mentions):
        if sentence.text.startswith("-", mention.at + 1) or _is_index_range(mention):  # "$P$-almost surely"
            continue
        if groups and phrases.COORDINATION.fullmatch(sentence.text, groups[-1][-1].at + 1, mention.at):
            groups[-1].append(mention)
        else:
            groups.append([mention])
    return groups


def _described(group: list[Mention], start: int, end: int) -> Description:
    subjects = tuple(subject for mention in group for subject in named_by(mention))
    has_range = all(mention.expression is None for mention in group)
    return Description(subjects, start, end, group[0].at, group[0].block.position(), has_range)
