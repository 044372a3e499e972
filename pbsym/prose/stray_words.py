"""The entries for the words of a passage that belong to no declaration."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from pbsym.latex.read import Node
from pbsym.prose import lexicon, regularity, revisions, syntax
from pbsym.prose.clauses import (
    Declaration,
    Force,
    Passage,
    Relation,
    Unparsed,
)
from pbsym.prose.context import Located
from pbsym.prose.contribution import Contribution
from pbsym.prose.entries import (
    APPEALED_TO,
    LINKED,
    OF_INDEPENDENCE,
    OTHER_ARITHMETIC,
    OTHER_SETTING,
    Entry,
    Kind,
)
from pbsym.prose.noun_phrases import NounPhrases
from pbsym.prose.sentences import Sentence, Token, has_phrase

_BOUND = re.compile(r"(\|?#\|?|\$1|0) (<|>|\\[lg]e) ")  # the start of a fact of the lexicon
_OPERATIONS = ("+", "-", "*", r"\cdot", r"\times")


def add_words(
    sentence: Sentence, passage: Passage, read: Contribution, latest: tuple[Node, ...], known: Sequence[Located]
) -> None:
    """Independence of all the variables, and the words that belong to no declaration."""
    said = [one.entry for one in read.entries]
    if "independence" in passage.qualifiers and not any(
        entry.words in OF_INDEPENDENCE and entry.subjects for entry in said
    ):
        if _is_independence_of_all(sentence):
            source = APPEALED_TO if "independence" in sentence.text else "stated"
            entry = Entry(Kind.PROPERTY, words="independent", force=Force.ASSUME, source=source)
            read.lasting.append(Located(entry, sentence.start))
            return
    supposes = any(clause.force in (Force.LET, Force.ASSUME, Force.DEFINE, Force.CHOOSE) for clause in passage.clauses)
    if any(_is_finite_field(mention.expression) for mention in sentence.mentions):
        passage.qualifiers.add("other arithmetic")
    redefines = any(mention.block.text.strip() in _OPERATIONS for mention in sentence.mentions)
    if supposes and (redefines or "other arithmetic" in passage.qualifiers):
        read.lasting.append(
            Located(Entry(Kind.RESTRICTION, words=OTHER_ARITHMETIC, force=Force.ASSUME), sentence.start)
        )
    read.lasting += [Located(entry, sentence.start) for entry in _dropped(passage, known)]
    for clause in passage.of(Unparsed):
        if regularity.restricts_nothing(clause.words):
            read.lasting.append(Located(Entry(Kind.MENTION, words=regularity.REGULARITY), sentence.start))
            continue
        contrasts = has_phrase(clause.words, OTHER_SETTING)
        if (contrasts or revisions.sets_another_scene(clause)) and any(one.entry.is_a_rule for one in known):
            mention = Located(Entry(Kind.MENTION, words=OTHER_SETTING), sentence.start)
            (read.lasting if contrasts else read.passing).append(mention)
        entry = Entry(Kind.RESTRICTION, words=" ".join(clause.words), force=clause.force)
        named = tuple(subject for tree in clause.formulas for subject in syntax.subjects(tree))
        if named and not any(one.entry.words == LINKED and one.entry.trees == named for one in known):
            read.lasting.append(
                Located(Entry(Kind.MENTION, trees=named, words=LINKED, force=clause.force), sentence.start)
            )
        if clause.force in (Force.LET, Force.ASSUME, Force.SUCH_THAT) or (
            named and clause.force in (Force.WHERE, Force.SINCE)
        ):
            is_after = any(other.subjects and other.at < clause.at for other in passage.of(Declaration))
            if is_after or not read.chains or passage.of(Declaration):
                before = {one for other in passage.of(Declaration) if other.at < clause.at for one in other.subjects}
                subjects = tuple(one for one in latest if one in before) or latest
                entry = replace(entry, subjects=subjects if is_after else named, trees=clause.formulas)
                read.lasting.append(Located(entry, sentence.start))
        elif clause.frame or (clause.force in (Force.SINCE, Force.WHERE) and read.chains):
            is_a_condition = clause.force in (Force.IF, Force.SINCE) or bool(clause.formulas) or contrasts
            read.passing.append(Located(entry if is_a_condition else replace(entry, kind=Kind.REMARK), sentence.start))
        elif not passage.of(Relation) and (owners := _owners(clause, passage)):
            read.lasting.append(Located(replace(entry, subjects=owners), sentence.start))
        elif not passage.of(Relation) and _states_a_bound(clause):
            read.lasting.append(Located(replace(entry, kind=Kind.REMARK, trees=named), sentence.start))
        elif not passage.of(Relation) and _is_about_the_last_symbols(clause.words):
            read.lasting.append(Located(replace(entry, kind=Kind.REMARK), sentence.start))


def _is_about_the_last_symbols(words: Sequence[str]) -> bool:
    """Whether a pronoun is their subject, or the object of something that we do."""
    if NounPhrases([Token(word, 0) for word in words], lambda _: False).is_a_dummy_subject(0):
        return False
    return any(lexicon.english().has(word, "anaphor") for word in (words if "we" in words else words[:4]))


def _dropped(passage: Passage, known: Sequence[Located]) -> Iterator[Entry]:
    """The denial of each property that words such as "we drop convexity" name."""
    for clause in passage.of(Unparsed):
        if has_phrase(clause.words, "dropping"):
            said = " ".join(clause.words).partition(" by ")[0]  # "the term is dropped by convexity"
            named = dict.fromkeys(one.entry.subjects for one in known if one.entry.is_named_in(said))
            yield from (Entry(Kind.RESTRICTION, some, words=said, force=Force.DENY) for some in named if some)


def _owners(clause: Unparsed, passage: Passage) -> tuple[Node, ...]:
    """The `X` of "the law of $X$ is symmetric": what has something of which a known property is said."""
    words = clause.words
    verb = next((at for at, word in enumerate(words) if word in ("is", "are")), 0)
    said = lexicon.english().search("adjective", [Token(word, 0) for word in words[verb : verb + 3]])
    if not (verb and words[0] == "the" and "of" in words[:verb] and any(one.row.property for one in said)):
        return ()
    described = (one.subjects for one in passage.of(Declaration) if one.at > clause.at and not one.has_predicate)
    return syntax.subjects(clause.formulas[0]) if "$" in words[:verb] and clause.formulas else next(described, ())


def _states_a_bound(clause: Unparsed) -> bool:
    """Whether it gives something a sign or a bound: "the smaller of $c$ and $d$ is below $1$", "a negative rate"."""
    english, tokens = lexicon.english(), [Token(word, 0) for word in clause.words]
    verb = next((at for at, word in enumerate(clause.words) if word in ("is", "are", "be", "both")), len(tokens))
    rows = (found.row for table in ("adjective", "complement") for found in english.search(table, tokens[verb:]))
    is_compared = any(pair in (("below", "$"), ("above", "$")) for pair in pairwise(clause.words[verb:]))
    nouns = (found.start for found in english.search("noun", tokens) if found.row.sort == "number")
    is_signed = any(clause.words[max(0, at - 2) : at] == ("a", "negative") for at in nouns)
    return is_compared or is_signed or any(_BOUND.match(row.fact) for row in rows)


def _is_independence_of_all(sentence: Sentence) -> bool:
    """Whether nothing denies it, weakens it, or picks out some of the variables, as in "the first two are"."""
    english, tokens = lexicon.english(), sentence.tokens
    if {"not", "no", "without", "pairwise", "conditional", "given"} & {token.text for token in tokens}:
        return False
    said = next((found for found in english.search("qualifier", tokens) if found.row.means == "independence"), None)
    if said is None or tokens[said.end - 1].text == "independence":
        return True
    subject = takewhile(lambda token: token.text.isalpha(), reversed(tokens[: said.start]))
    return all(
        english.has(token.text, "definite", "filler")
        or token.text in ("all", "random", "and")
        or english.match("opener", [token], 0)
        for token in subject
    ) and not {"first", "second", "next"} & {token.text for token in tokens[max(0, said.start - 1) : said.start]}


def _is_finite_field(tree: Node | None) -> bool:
    return tree is not None and tree.kind == "sub" and tree.args[0].is_a("symbol", r"\mathbb{F}")
