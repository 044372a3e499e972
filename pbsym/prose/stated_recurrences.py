"""Which equations of a passage are recurrences that hold at every index."""

from collections.abc import Iterator

from pbsym.prose import lexicon, recurrences
from pbsym.prose.claims import Link, Role
from pbsym.prose.clauses import (
    QUANTIFYING,
    Force,
    Passage,
    Relation,
    Unparsed,
)
from pbsym.prose.context import Context, Located
from pbsym.prose.contribution import Contribution
from pbsym.prose.entries import (
    OTHER_RULE,
    RECURRENCE,
    Entry,
    Kind,
)


def recurrences_in(passage: Passage, read: Contribution, context: Context) -> Iterator[Located]:
    """A mention of each equation for the general member of a sequence, with the range that its index is given."""
    for relation, chain in read.chains:
        for link in (link for link in chain.links if not link.place and link.sign.relation in ("=", ":=")):
            if (
                link.role is not Role.CONDITION
                and link.left
                and link.right
                and (new := recurrences.member(link.left))
                and new.at.letter
            ):
                said = [one.entry for one in (*read.entries, *chain.local) if new.at.letter in one.entry.keys]
                known = [one.entry for one in (*context.firm, *context.recent, *read.entries)]
                is_a_rule = recurrences.order(link.left, link.right) > 0 and _is_asserted(link, relation, passage)
                is_a_rule = is_a_rule and not (
                    chain.qualifiers or chain.follows or relation.force is Force.ASSUME and not said
                )
                is_a_rule = is_a_rule and not any(_singles_out(new.at.letter, entry, link) for entry in known)
                trees, ranges = (link.left, link.right), tuple(filter(recurrences.is_a_range, said))
                source = RECURRENCE if is_a_rule else OTHER_RULE
                entry = Entry(Kind.MENTION, trees[:1], trees, source=source, force=relation.force, binds=ranges)
                yield Located(entry, link.position)


def _is_asserted(link: Link, relation: Relation, passage: Passage) -> bool:
    """Whether the passage states it without a condition, and with no words not understood after it."""
    conditions = {clause.force for clause in passage.clauses} & {Force.IF, Force.IFF, Force.EXISTS, Force.SINCE}
    is_trailed = any(clause.at > relation.at and clause.force in QUANTIFYING for clause in passage.of(Unparsed))
    if conditions or passage.opener or is_trailed or relation.chance or not relation.whole:
        return False
    if link.role is Role.CLAIM:
        return link.is_usable or ((relation.after_noun or _is_an_update(link)) and _is_affirmative(passage))
    return link.role in (Role.HYPOTHESIS, Role.DEFINITION)


def _is_an_update(link: Link) -> bool:
    """Whether it adds something to the member before, as `w_{t+1} = w_t - g_t` does."""
    new, old = (side and recurrences.member(side) for side in (link.left, link.right and (*link.right.args, None)[0]))
    return bool(new and old and link.right and link.right.kind == "sum" and old.family == new.family)


def _singles_out(index: str, entry: Entry, rule: Link) -> bool:
    """Whether the entry may make the index that of one round, or of some."""
    if index not in entry.symbols or entry.trees == (rule.left, rule.right) or recurrences.is_a_range(entry):
        return False
    if index in entry.keys:
        return entry.kind not in (Kind.MENTION, Kind.SORT) or entry.force in (Force.CHOOSE, Force.EXISTS)
    return entry.kind is not Kind.MENTION and entry.force in (Force.ASSUME, Force.IF, Force.CHOOSE, Force.SUCH_THAT)


def _is_affirmative(passage: Passage) -> bool:
    words = (word for clause in passage.of(Unparsed) for word in clause.words)
    return not (passage.qualifiers or any(word == "unlike" or lexicon.english().has(word, "modal") for word in words))
