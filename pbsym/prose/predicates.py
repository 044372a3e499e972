"""`Predicates`: all that follows a subject and is said of it."""

from collections.abc import Sequence

from pbsym.latex.read import Node
from pbsym.prose import lexicon, regularity, syntax
from pbsym.prose.clauses import Attribute
from pbsym.prose.lexicon import Match
from pbsym.prose.word_groups import LONGEST_GROUP, WordGroups, sort_alone

# A phrase after the noun may say where, or given what, these hold
_RELATIVE = frozenset("convex concave increasing decreasing bounded independent iid uncorrelated".split())
SHARED = ("mean", "variance", "expectation", "moment")  # that it is "the same" is a condition
_REGULAR = lexicon.Row("complement", ())


def without_relative(attributes: Sequence[Attribute]) -> list[Attribute]:
    return [sort_alone(found) if found.row.property in _RELATIVE else found for found in attributes]


class Predicates:
    def __init__(self, phrases: WordGroups, at: int, is_subject: bool, supposes: bool) -> None:
        self.phrases, self.start, self.at, self.is_subject, self.supposes = phrases, at, at, is_subject, supposes
        self.attributes: list[Attribute] = []
        self.shared: list[Attribute] = []
        self.label: list[str] = []
        self.unparsed: list[str] = []
        self.others: list[Node] = []
        self.noun = self.tail = ""
        self.has_verb = self.drops_relative = False
        self._last = 0  # where the attributes of the latest predicate start
        self._after_noun = True
        self.is_aside = (phrases.text(at), phrases.text(at + 1)) == (",", "which")

    def read(self) -> None:
        while self._predicate() and not self._has_ended():
            pass

    def set_aside_facts(self, with_properties: bool = False) -> None:
        """Keep of them only the sorts, and the words as not understood."""
        said = [one for one in self.attributes if one.row.fact or (with_properties and one.row.property)]
        self.unparsed += [one.words for one in said]
        self.attributes = [sort_alone(one) if one in said else one for one in self.attributes]

    def _has_ended(self) -> bool:
        """Whether the comma closes a relative clause, so that the verb after it is that of the sentence."""
        text = self.phrases.text
        return self.is_aside and text(self.at) == "," and text(self.at + 1).endswith("s") and text(self.at + 1) != "has"

    def _predicate(self) -> bool:
        phrases, at, links = self.phrases, self.at, list[str]()
        while not (found := self._complement(at) or self._possession(at) or self._regularity(at)):
            link = phrases.word(at, "copula", "linker")
            if link is None or (phrases.ends_clause(at) and not self._continues_with(link)):
                break
            if link.row.means == "copula" and not (self.is_subject or {"that", "which"} & {*links} or self.has_verb):
                return False
            links, at = [*links, link.row.means if link.row.means == "copula" else phrases.text(at)], link.end
        is_joined = bool({",", "and"} & {*links})
        has_verb = "copula" in links
        if "whose" in links and not found:  # "whose square is symmetric"
            return self._rest(self.at, restricts=True)
        if self._may_be_of_the_value(found, at, links):
            return False if "," in links else self._rest(self.at, restricts=True)
        if found and not (is_joined and not has_verb and self._may_be_a_subject(at)):
            self._last, self._after_noun = len(self.attributes), False
            self.attributes.append(found[0])
            self.shared += found[:1] if links[-2:] == ["with", "both"] else ()
            self.at, self.has_verb = found[1], self.has_verb or has_verb
            return True
        if is_joined and not has_verb and (phrases.starts_statement(at) or not (self.has_verb or self.supposes)):
            return False
        group = phrases.group(at)
        if not group.items or (phrases.ends_clause(at) and not group.has_known_noun and not group.resolved()[0]):
            return self._without_a_phrase(at, links)
        attributes, unknown = group.resolved()
        if has_verb and phrases.text(at - 1) in ("has", "have", "having", "take", "takes", "taking"):
            return self._rest(self.at, restricts=True)  # what it has is not what it is
        if group.noun.rstrip("s") in SHARED and {"same", "common"} & {*map(phrases.text, range(at, group.end))}:
            self.unparsed += map(phrases.text, range(at, group.end))
            self.at = group.end
            return True
        is_elided = not links and self.at == self.start
        if not has_verb and not group.determiner and not attributes and (is_joined or not is_elided):
            if is_joined and self.has_verb and "and" in links and phrases.text(group.end) in ("", ",", ".", ";"):
                self.unparsed += unknown  # "is symmetric and idempotent"
                self.at = group.end
                return True
            return False if is_joined else self._rest(self.at, restricts=bool(links))
        is_another = group.determiner == "definite" and self.has_verb and not self.noun  # "be finite, the loss in"
        if is_joined and not has_verb and group.determiner and (is_another or not self._is_set_off(group.end)):
            return False
        if is_elided and not group.determiner and (not attributes or unknown):
            return self._rest(at, restricts=True)
        if not has_verb and not is_elided and "with" in links:
            return self._rest(self.at, restricts=True)
        self._last, self._after_noun = len(self.attributes), bool(group.noun)
        self.attributes += attributes
        names = bool(group.determiner) or group.has_known_noun or group.noun.endswith("s")
        (self.label if names else self.unparsed).extend(unknown)
        self.at, self.has_verb, self.noun = group.end, self.has_verb or has_verb, group.noun or self.noun
        if group.noun and not group.has_known_noun:  # what follows may speak of that noun
            return self._rest(self.at, restricts=not names)
        return True

    def _may_be_of_the_value(self, found: tuple[Attribute, int] | None, at: int, links: Sequence[str]) -> bool:
        """Whether what follows "with mean $m$" may describe `m`: "in $[0, 1]$", ", which is positive"."""
        value = self.phrases.mention(self.at - 1) if self.at > self.start else None
        is_named = value is not None and bool(value.names) and not syntax.is_closed(*value.names)
        if not is_named or {"and", "with"} & {*links} or (links == ["copula"] and not self.has_verb):
            return False
        if found:
            return bool(found[0].row.fact) and not found[0].row.property
        return bool(self.phrases.group(at).resolved()[0]) and bool(
            {"which", "that", "both", "copula"} & {*links} or self.phrases.group(at).determiner
        )

    def is_one_alternative(self) -> bool:
        """Whether "or", "then" or an exception goes on with what was read: "positive, or zero", "all but one"."""
        phrases = self.phrases
        at = self.at + (phrases.text(self.at) == ",")
        after = phrases.text(at + 1)
        is_described = bool(phrases.attribute("adjective", at + 1)) and not phrases.mention(phrases.group(at + 1).end)
        is_excepted = phrases.text(at) == "but" and (lexicon.is_numeral(after) or after in ("for", "$"))
        is_excepted = is_excepted and (after != "$" or phrases.text(at + 2) in ("", ",", ".", ";"))
        is_excepted = is_excepted or "except" in (phrases.text(at), *self.unparsed[:2])
        is_listed = self.unparsed[:2] == [",", "or"] or (
            phrases.text(at) == "or" and after not in ("equivalently", ",")
        )
        return is_excepted or is_listed or (phrases.text(at) == "then" and is_described) or phrases.text(at) == "unless"

    def _complement(self, at: int) -> tuple[Attribute, int] | None:
        """A probability belongs to the claim that follows, unless the subject has it or is defined by it."""
        found = self.phrases.attribute("complement", at)
        is_drawn = any(one.row.property in ("iid", "independent") for one in self.attributes)
        if found and found[0].words.startswith("from") and not (found[0].values or is_drawn):
            return None  # "an estimator from a population with" has other moments than the population
        is_own = self.phrases.text(at - 1) in ("has", "have", "having") or (self.supposes and self.has_verb)
        is_own = (is_own and self.phrases.text(at - 1) != "with") or not (found and found[0].row.fact)
        return None if found and found[0].row.sort == "event" and not is_own else found

    def _possession(self, at: int) -> tuple[Attribute, int] | None:
        """The complement of "has a finite variance"."""
        is_owned = self.phrases.text(at - 1) in ("has", "have", "having", "with") and self.phrases.text(at) == "a"
        return self.phrases.attribute("complement", at + 1) if is_owned else None

    def _regularity(self, at: int) -> tuple[Attribute, int] | None:
        """As in "with finite support", but not in "is a finite set", which gives a sort."""
        phrases, before = self.phrases, self.phrases.text(at - 1)
        is_owned = before in ("has", "have", "having", "with", "takes", "take", "taking", "whose")
        is_owned = is_owned or (before == "and" and any(one.row.property == "moment" for one in self.attributes))
        if not (is_owned or phrases.text(at) in ("defined", "on", "over")):
            return None
        size = regularity.length([token.text for token in phrases.tokens[at : at + LONGEST_GROUP + 1]])
        if not size or any(self._says_more(place) for place in range(at + 1, at + size)):
            return None
        return Attribute(_REGULAR, words=regularity.REGULARITY), at + size

    def _says_more(self, at: int) -> bool:
        found = self.phrases.attribute("complement", at)
        return found is not None and bool(found[0].row.fact or found[0].row.property)

    def _is_set_off(self, at: int) -> bool:
        """Whether a noun phrase after a comma is an apposition, and not the subject of the next clause."""
        while self.phrases.text(at) not in ("", ",") and not self.phrases.ends_clause(at):
            if self.phrases.word(at, "copula"):
                return False
            at += 1
        return self.phrases.text(at) in ("", ",", ".", ";")

    def _continues_with(self, link: Match) -> bool:
        """The "with" of "with mean $m$" opens no clause."""
        return self._complement(link.end) is not None

    def _may_be_a_subject(self, at: int) -> bool:
        """After "for a vector $v$,", the words "in $S$ we have" start something new."""
        return not (self.has_verb or self.attributes or self.supposes) and bool(self.phrases.word(at, "preposition"))

    def _without_a_phrase(self, at: int, links: Sequence[str]) -> bool:
        phrases = self.phrases
        mention = phrases.mention(at)
        if {",", "and"} & {*links} and "copula" not in links:
            return self._rest(at, restricts=True) if self.has_verb and self._is_an_aside(at) else False
        if phrases.ends_clause(at) or not phrases.text(at) or (mention and mention.is_relation):
            self.at = at if "copula" in links else self.at
            return False
        return self._rest(self.at, restricts=bool(links) or not self._after_noun)

    def _is_an_aside(self, at: int) -> bool:
        return self.supposes and bool(self.phrases.word(at, "preposition")) and not self.phrases.ends_clause(at)

    def _only_names_a_law(self, at: int, end: int) -> bool:
        """Whether the words after "i.i.d." can only say which law is shared, as "with cdf $F$" does."""
        phrases, text = self.phrases, self.phrases.text
        said = {found.row.property for found in self.attributes} & _RELATIVE
        start = at + (text(at) == "with")
        is_plain = not any(phrases.word(place, "preposition") for place in range(start, end))
        is_conditional = any(token.text.startswith(("given", "condition")) for token in phrases.tokens)
        is_led_up_to = start > at or (text(at) == "$" and end == at + 1)
        is_whole = text(end) in ("", ",", ".", ";", "and") and not is_conditional
        return said == {"iid"} and is_led_up_to and is_plain and is_whole

    def _rest(self, at: int, restricts: bool) -> bool:
        """Take the rest of the clause as not understood, and drop what it may alter."""
        phrases, end = self.phrases, at
        while phrases.text(end) not in ("", ",", ".", "?", "!") and not phrases.ends_clause(end):
            mention = phrases.mention(end)
            if (mention and mention.is_relation) or (phrases.text(end) == "and" and phrases.starts_statement(end + 1)):
                break
            end += 1
        end -= end > at and phrases.text(end - 1) == "and"
        holds = phrases.word(at, "holds", "filler")
        is_a_subject = end == at + 1 and phrases.word(at, "deictic") and phrases.text(end).isalpha()  # "this yields"
        if end == at or (holds and holds.end >= end) or is_a_subject:
            return False
        first = phrases.text(at)
        is_adverbial = bool(phrases.word(at, "preposition")) or first.endswith("ly") or phrases.qualifies(at)
        if at == self.start:
            is_a_purpose = first == "to" and self.supposes and phrases.is_open(at + 1)  # "to balance the terms"
            self.tail = "adverbial" if is_adverbial and not is_a_purpose else "verb"
            if not self.is_subject:
                self.drops_relative = is_adverbial and first != "of"
                return False
            restricts = first != "of"
        is_altered = not (
            self._only_names_a_law(at, end) or regularity.is_a_waiver([*map(phrases.text, range(at, end))])
        )
        if is_altered and not self._after_noun and not phrases.word(at, "linker"):
            dropped = self.attributes[self._last :]
            self.attributes[self._last :] = [sort_alone(found) for found in dropped if found.row.sort]
            at -= bool(dropped)
        elif is_altered and is_adverbial and first != "of":
            self.attributes, self.drops_relative = without_relative(self.attributes), True
        (self.unparsed if restricts else self.label).extend(token.text for token in phrases.tokens[at:end])
        self.others += [
            tree for token in phrases.tokens[at:end] if token.mention and (tree := token.mention.expression)
        ]
        self.at = end
        return False
