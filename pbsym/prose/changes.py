"""Which assumptions a sentence may have changed, or left behind, in words that are not understood.

An assumption is as firm as the way in which it was said, and a sentence turns away from it more or less sharply. It is
in question once the turn is the greater. It stays in force, with a mention that says so, and `check` does not let a
verdict hang on it.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from itertools import pairwise, takewhile
from typing import NamedTuple

from pbsym.latex.read import Node
from pbsym.prose import lexicon, syntax
from pbsym.prose.claims import Link, Role
from pbsym.prose.clauses import HYPOTHETICAL, Declaration, Force, Passage, Relation, Unparsed
from pbsym.prose.context import Located
from pbsym.prose.entries import IN_QUESTION, SET_ASIDE, Entry, Kind
from pbsym.prose.rivals import challenges, loosely_said
from pbsym.prose.scope import Scope
from pbsym.prose.sentences import REFERENCE, Sentence, Token, is_attributing

_ADJECTIVE = re.compile(r"\w{2,}(al|ive|ed|ic|ous|ble|less|ar|ary|[bdgkmps]y|ward)")
_ENDING = re.compile(r"(?<=\w{3})(ing|ed|es|(?<!s)s|d)$")
_NEAR = 2  # paragraphs
_SUBORDINATE = (Force.WITH, Force.WHERE, Force.FOR, Force.FOR_ALL, Force.SUCH_THAT)
_FUNCTION_WORDS = ("determiner", "definite", "copula", "linker", "filler", "preposition", "pronoun")


class Firmness(IntEnum):
    CONTINGENT = 0  # of one kind of thing, time or place: "a fair coin has", "at first"
    NUMERIC = 1  # a value, or a law with numbers
    STIPULATED = 2  # any other range, law or definition


class Turn(IntEnum):
    NONE = 0
    TOPIC = 1  # it speaks of something else
    CONTRAST = 2  # of another thing or time, or of a change
    ACTION = 3  # it makes a change


class _Said(NamedTuple):
    entry: Entry
    firmness: Firmness
    serial: int
    paragraph: int


class Changes:
    """Remembers how firmly each assumption was said, and each claim that reads as a report of a fact."""

    def __init__(self) -> None:
        self.said: dict[Located | Link, _Said] = {}

    def before(self, sentence: Sentence, passages: Sequence[Passage], scope: Scope) -> None:
        """Put in question what the sentence turns away from."""
        self._question(_turn(sentence.tokens, passages), sentence, passages, scope)

    def after(
        self, sentence: Sentence, passages: Sequence[Passage], links: Sequence[Link], scope: Scope, own: range
    ) -> None:
        """Note what the sentence has said, which its last words may change at once. `own` are its serials."""
        made = (one for one in (*scope.top.entries, *scope.recent) if one.serial in own)
        new: dict[Located | Link, Entry] = {one: one.entry for one in made if _may_change(one.entry)}
        new |= {link: entry for link in links if (entry := _as_reported(link))}
        for source, entry in new.items():
            self.said[source] = _Said(entry, _firmness(entry, sentence, passages), source.serial, scope.paragraph)
        tail = [*takewhile(lambda token: not (token.mention and token.mention.is_relation), reversed(sentence.tokens))]
        if new and _turn(tail[::-1], ()) is Turn.ACTION:
            self._question(Turn.CONTRAST, sentence, (), scope)

    def _question(self, turn: Turn, sentence: Sentence, passages: Sequence[Passage], scope: Scope) -> None:
        kept, mentioned = _letters_kept(passages), [*loosely_said(passages)]
        if turn is Turn.NONE and not (kept or mentioned):
            return
        held = [one for frame in scope.frames for one in frame.entries] + scope.recent
        questioned = {one.entry.trees: one.serial for one in held if one.entry.words == IN_QUESTION}
        named = syntax.symbols(*(tree for passage in passages for tree in _among_unknown_words(passage)))
        objects = _objects_of_change(sentence.tokens)
        last_claim = max((claim.serial for claim in scope.top.claims[-1:]), default=-1)
        sources: list[Located | Link] = [*held, *scope.earlier()]
        said = (self.said[source] for source in sources if source in self.said)
        for entry, firmness, serial, paragraph in said:
            if firmness is Firmness.STIPULATED:
                is_at_hand = paragraph == scope.paragraph and serial > last_claim
            else:
                is_at_hand = firmness is Firmness.CONTINGENT or paragraph >= scope.paragraph - _NEAR
            is_at_hand = is_at_hand and (not objects or bool(objects & entry.letters))
            is_named = bool(entry.subjects and entry.letters & named) and turn >= Turn.CONTRAST
            is_changed = (is_at_hand and turn + is_named > firmness) or (is_named and turn is Turn.ACTION)
            is_set_aside = _is_a_constraint(entry) and syntax.unknowns(*entry.trees) <= kept
            if is_changed and turn is Turn.TOPIC and (entry.is_range or entry.relation in syntax.ORDERS):
                is_changed, is_set_aside = False, True  # a new topic may leave a range behind, but gives no other
            is_changed = is_changed or any(challenges(other, entry) for other in mentioned)
            if (is_changed or is_set_aside) and questioned.get(entry.trees, -1) < serial:
                doubt = Entry(Kind.MENTION, entry.subjects, entry.trees, words=IN_QUESTION)
                scope.note(doubt if is_changed else replace(doubt, source=SET_ASIDE), sentence.start)
                questioned[entry.trees] = scope.serial


def _may_change(entry: Entry) -> bool:
    is_a_start = entry.is_value and entry.trees[0].kind in ("sub", "sup") and syntax.is_closed(entry.trees[0].args[1])
    is_said = entry.kind in (Kind.CONDITION, Kind.DEFINITION) and bool(entry.trees)
    return is_said and not (is_a_start or entry.is_directive or entry.is_index_range)


def _as_reported(link: Link) -> Entry | None:
    """A claim as the assumption that it is to later steps, unless it is derived and gives no value."""
    if link.role is not Role.CLAIM or len(link.sides) > 2 or not (link.left and link.right):
        return None
    entry = Entry(Kind.CONDITION, (), (link.left, link.right), link.sign.relation)
    is_a_value = _is_numeric(entry) and syntax.is_name(link.left)
    return entry if (is_a_value or not link.modality.concluded) and not syntax.is_closed(link.left) else None


def _firmness(entry: Entry, sentence: Sentence, passages: Sequence[Passage]) -> Firmness:
    at = next((at for at, one in enumerate(sentence.tokens) if one.mention and entry.is_from([one.mention])), 0)
    lead, mention = sentence.tokens[:at], sentence.tokens[at].mention
    words, is_numeric = [token.text for token in lead], _is_numeric(entry)
    is_displayed = mention is not None and mention.block.display and not is_numeric
    is_a_sort = entry.is_range and entry.force in _SUBORDINATE  # "with $r > 0$" says what the letter is
    if is_displayed or is_a_sort or any("lasting" in passage.qualifiers for passage in passages):
        return Firmness.STIPULATED
    if _has(lead, "passing") and not _has(lead, "algebra"):
        return Firmness.CONTINGENT
    is_notation = entry.relation in syntax.EQUALITIES and syntax.is_definable(entry.trees[0]) and not is_numeric
    is_reported = entry.force not in HYPOTHETICAL or entry.force in (Force.WITH, Force.FOR, Force.IF)
    if not is_notation or syntax.is_name(entry.trees[1]):
        is_of_some = _is_of_a_kind(words) or (bool(words) and is_attributing(words) and not is_numeric)
        if _has_a_frame(words, passages) or (is_reported and is_of_some):
            return Firmness.CONTINGENT
    return Firmness.NUMERIC if is_numeric else Firmness.STIPULATED


def _is_numeric(entry: Entry) -> bool:
    """Whether it gives something a value, or a law with numbers for its parameters."""
    if entry.relation == "sim":
        return syntax.is_closed(*syntax.arguments(entry.trees[1]) or entry.trees[1:])
    return entry.is_value or (entry.relation == "=" and not entry.binds and syntax.is_closed(entry.trees[1]))


def _objects_of_change(tokens: Sequence[Token]) -> frozenset[str]:
    """The `n` of "double $n$", which leaves the other symbols alone."""
    pairs = (pair for pair in pairwise(tokens) if pair[1].mention and _is_a_verb_of_change(pair[0].text))
    named = (token.mention.expression for _, token in pairs if token.mention)
    return syntax.symbols(*(tree for tree in named if tree and syntax.is_name(tree)))


def _is_a_verb_of_change(word: str) -> bool:
    stem = _ENDING.sub("", word)
    stems = (word,) if stem == word else (word, stem, stem + "e", stem[:-1] + "y", stem[:-1])
    return any(lexicon.english().has(one, "change") for one in stems)


def _is_a_constraint(entry: Entry) -> bool:
    """Whether it is an equation between known things that no word such as "assume" governs."""
    is_between_known = entry.kind is Kind.CONDITION or all(map(syntax.is_name, entry.trees))
    return entry.relation == "=" and is_between_known and entry.force not in (Force.LET, Force.ASSUME, Force.DEFINE)


def _letters_kept(passages: Sequence[Passage]) -> frozenset[str]:
    """Those on the right of an equation that opens a new subject, "the Lagrangian is", and has some on its left too.

    Its author has not used an equation between them to do away with one, so may not mean it.
    """
    first, *rest = passages[0].clauses if passages and passages[0].clauses else [None]
    if not (isinstance(first, Unparsed) and first.force is Force.STATE and first.words[0] == "the" and rest):
        return frozenset()
    sides = rest[0].mention.sides("=") if isinstance(rest[0], Relation) and rest[0].force is Force.STATE else None
    return syntax.unknowns(sides[1]) if sides and syntax.unknowns(sides[0]) & syntax.unknowns(sides[1]) else frozenset()


def _among_unknown_words(passage: Passage) -> Iterator[Node]:
    """The symbols of which it says something that was not understood."""
    if not passage.of(Relation):
        yield from (tree for clause in passage.of(Unparsed) for tree in clause.formulas if syntax.is_name(tree))
        described = (clause for clause in passage.of(Declaration) if clause.unparsed or clause.label)
        yield from (subject for clause in described for subject in clause.subjects)


def _turn(tokens: Sequence[Token], passages: Sequence[Passage]) -> Turn:
    """Words that lead up to a formula mostly tell how it is computed, so only their first ones count."""
    has_formulas = any(passage.of(Relation) for passage in passages)
    if passages and not any(map(_has_unknown_words, passages)) or not any(one.text.isalpha() for one in tokens):
        return Turn.NONE
    if has_formulas:
        tokens = [*takewhile(lambda token: not (token.mention and token.mention.is_relation), tokens)]
    words = [token.text for token in tokens]
    if not words or REFERENCE in words or _has(tokens, "algebra"):
        return Turn.NONE
    english = lexicon.english()
    changes = [at for at, word in enumerate(words) if _is_a_verb_of_change(word)]
    changes = [at for at in changes if {"nothing", "not", "never"}.isdisjoint(_before_in_its_clause(words, at))]
    if changes and not has_formulas and (_has_an_agent(words, changes[0]) or _has_an_amount(words)):
        return Turn.ACTION
    if not has_formulas and _has(tokens, "renaming"):
        return Turn.ACTION
    if changes and words[0] in ("after", "once") and (changes[0] == 1 or words[1] == "we"):
        return Turn.ACTION
    is_fronted = words[0] in ("after", "once", "when", "if") or words[0].endswith("ing") and changes[:1] == [0]
    if _has(tokens, "contrast") or (changes and (is_fronted or not has_formulas)):
        return Turn.CONTRAST
    if not has_formulas and _has_an_amount(words):
        return Turn.CONTRAST
    if english.has(words[0], "anaphor", "deictic") or english.match("word", tokens, 0, "that case"):
        return Turn.NONE
    is_framed = any(clause.frame for passage in passages[:1] for clause in passage.of(Unparsed))
    is_new = _has_a_frame(words, passages) or _is_of_a_kind(words) or (is_framed and "a" in words)
    return Turn.TOPIC if is_new or not has_formulas else Turn.NONE


def _has(tokens: Sequence[Token], meaning: str) -> bool:
    return any(lexicon.english().match("word", tokens, at, meaning) for at in range(len(tokens)))


def _has_unknown_words(passage: Passage) -> bool:
    described = (clause.unparsed or clause.label for clause in passage.of(Declaration))
    return bool(passage.of(Unparsed)) or any(described)


def _before_in_its_clause(words: Sequence[str], at: int) -> Iterator[str]:
    return takewhile(lambda word: word not in (",", ";", ":", "so", "and", "please"), reversed(words[:at]))


def _has_an_agent(words: Sequence[str], verb: int) -> bool:
    """Whether the verb is a command, or something that we do."""
    clause = _before_in_its_clause(words, verb)
    is_bare = lexicon.english().has(words[verb], "change")
    return is_bare and all(lexicon.english().has(word, "filler") or word in ("you", "i'll", "we'll") for word in clause)


def _has_an_amount(words: Sequence[str]) -> bool:
    """Whether a number stands in them that counts no noun, or a word such as "twice"."""
    english = lexicon.english()
    for before, word, after in zip(("", *words), words, (*words[1:], "."), strict=False):
        is_alone = not after.isalpha() or english.has(after, *_FUNCTION_WORDS) or after in ("more", "out", "times")
        is_a_measure = before in ("by", "to", "at", "of", "minus") or after in ("more", "out")
        is_spelled_out = word.isalpha() and word != "one"  # a figure is there to be used, and "one" is a pronoun too
        is_a_number = lexicon.is_numeral(word) and is_alone and (is_a_measure or is_spelled_out)
        if is_a_number or english.has(word, "multiple"):
            return True
    return False


def _has_a_frame(words: Sequence[str], passages: Sequence[Passage]) -> bool:
    """Whether they open with a time, place or case that was not understood, and that does not point back."""
    english = lexicon.english()
    if not words or words[0] in ("by", "from", "to") or not english.has(words[0], "preposition"):
        return False
    first = next((clause for passage in passages for clause in passage.clauses), None)
    points_back = any(word in ("this", "that", "these", "it", "our", "same") for word in words[1:3])
    return not points_back and isinstance(first, Unparsed) and first.words[0] == words[0]


def _is_of_a_kind(words: Sequence[str]) -> bool:
    """Whether their subject is one kind of thing among others: "a pure node", "the critical points", "spam emails"."""
    english = lexicon.english()
    if len(words) < 2 or not words[0].isalpha() or english.has(words[0], "filler", "pronoun", "preposition", "deictic"):
        return False
    if english.has(words[0], "determiner") or words[0] == "one":
        return words[0] in ("a", "an", "some", "one") and words[1] != "$"
    if english.has(words[0], "definite"):
        has_a_noun = any(word.isalpha() and not english.has(word, "copula") for word in words[2:3])
        return has_a_noun and bool(_ADJECTIVE.fullmatch(words[1]))
    is_an_opener = english.match("opener", [Token(word, 0) for word in words], 0) is not None
    has_a_verb = any(word.endswith("s") or english.has(word, "copula") for word in words[1:3])
    return has_a_verb and not (is_an_opener or words[0].endswith("ing") or words[1] in ("is", "are"))
