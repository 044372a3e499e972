"""The grammar of what is said of symbols: "let $X$ and $Y$ be independent random variables with mean $m$".

    statement  = (pronoun | [determiner] modifier* symbols | determiner modifier+) predicate*
    predicate  = (copula | linker)* (complement | [determiner] modifier+)
    modifier   = noun | adjective | formula | any other open-class word

An attribute is kept only where no word that is not understood can change its sense. So "skew symmetric", "positive
example" and "independent given the class" assume nothing, and a "subgaussian random variable" is a random variable.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pbsym.prose import syntax
from pbsym.prose.clauses import Attribute, Declaration
from pbsym.prose.entries import OF_INDEPENDENCE
from pbsym.prose.predicates import SHARED, Predicates, without_relative
from pbsym.prose.sentences import Mention, Token
from pbsym.prose.word_groups import PARTICIPLES, WordGroups

_BEFORE_A_NOUN = ("the", "our", "their", "its")


class Statement(NamedTuple):
    """`tail` says that words not understood follow the last symbol directly, with no verb between."""

    declarations: list[Declaration]
    end: int
    has_noun: bool = False
    has_known_noun: bool = False
    tail: str = ""


class NounPhrases(WordGroups):
    def statement(self, at: int, is_subject: bool, supposes: bool) -> Statement | None:
        """`is_subject`: it opens its clause, so that a verb after it is its own. `supposes`: that is a hypothesis."""
        if self.is_a_dummy_subject(at):
            return None
        if is_subject and (pronoun := self.word(at, "pronoun")) and self._starts_predicate(pronoun.end):
            named = Declaration(at=self.tokens[at].at, is_singular=self.text(at) == "it")
            return self._with_predicates([named], pronoun.end, True, supposes)
        at += self.text(at) == "both" and bool(self.word(at + 1, "definite") or self.mention(at + 1))
        prefix = self.group(at, before_symbols=True)
        mentions, end = self._symbols(prefix.end)
        is_a_condition = self.text(at - 1) in ("given", "on", "upon") and self.text(prefix.end + 1) == ","
        if mentions[1:] and is_a_condition and self.text(end) in ("is", "are", "has", "have"):  # "given $Z$, $X$ is"
            mentions, end = mentions[:1], prefix.end + 1
        attributes, unknown = prefix.resolved()
        if not mentions:
            if not (is_subject and prefix.determiner and prefix.noun and self._starts_predicate(end)):
                return None
            words = tuple(map(self.text, range(at, prefix.end)))
            named = Declaration(at=self.tokens[at].at, noun=prefix.noun, noun_phrase=words)
            found = self._with_predicates([named], end, True, supposes)
            return found if named.attributes else None
        is_verb = prefix.items and isinstance(prefix.items[-1], str) and prefix.noun.endswith(("s", *PARTICIPLES))
        is_verb = is_verb and not (self.text(at) in _BEFORE_A_NOUN and len(prefix.items) == 1)
        if unknown and (is_verb or not prefix.determiner) and not (is_subject and supposes):
            return None
        is_shared = not prefix.has_known_noun or prefix.noun.endswith("s")
        declarations = [Declaration(at=mention.at, subjects=mention.names, mention=mention) for mention in mentions]
        for declaration in declarations if is_shared else declarations[:1]:
            declaration.attributes, declaration.label = list(attributes), " ".join(unknown)
            declaration.noun = prefix.noun
        if len(mentions) == 1 and (counted := self._counted(end, mentions[0])):
            declarations[0].attributes += counted[0]
            return Statement(declarations, counted[1], True, True)
        if len(mentions) == 1 and (things := self._counted_symbols(end, mentions[0])):
            found = self._with_predicates([things[0]], things[1], True, supposes)
            return found._replace(declarations=[*declarations, *found.declarations], has_noun=True)
        if is_subject and self.text(end) == "and" and (second := self._second_subject(end + 1)):
            declarations, end = [*declarations, second[0]], second[1]
        is_a_gloss = not at and not prefix.items and self.text(end) in (":", "–", "—") and self.is_open(end + 1)
        has_a_verb = bool(self.word(end, "copula")) or self._starts_predicate(end)
        apart = [] if is_shared or has_a_verb else declarations[:-1]  # "an integer $n$ and $x$ in $[0, 1]$"
        found = self._with_predicates(declarations[len(apart) :], end + is_a_gloss, is_subject, supposes)
        if self._is_limited(at, prefix.end, mentions[0]):
            for declaration in declarations:
                declaration.whole = False
        found = found._replace(declarations=declarations)
        return found._replace(has_noun=bool(prefix.noun), has_known_noun=prefix.has_known_noun and not unknown)

    def is_a_dummy_subject(self, at: int) -> bool:
        """Whether it is the "it" of "it is enough to" or "it is worth seeing", which stands for nothing."""
        if (self.text(at), self.text(at + 1)) != ("it", "is"):
            return False
        at += 2 + (self.text(at + 2) in ("also", "now", "not", "often", "more") or self.text(at + 2).endswith("ly"))
        is_followed = self.text(at + 1) == "that" or (self.text(at + 1) == "to" and self.text(at + 2).isalpha())
        is_known = self.attribute("complement", at) or self.text(at).endswith("ed")
        return self.text(at) in ("worth", "what") or (is_followed and self.is_open(at) and not is_known)

    def _second_subject(self, at: int) -> tuple[Declaration, int] | None:
        """The last of "the label $y$ and the score $s$ are", which shares the plural verb."""
        prefix = self.group(at, before_symbols=True)
        mention = self.mention(prefix.end)
        if not (prefix.determiner and mention and self.text(prefix.end + 1) in ("are", "have")):
            return None
        if len(mention.names) != 1 or syntax.subject_key(mention.names[0]).endswith("_"):
            return None
        attributes, unknown = prefix.resolved()
        found = Declaration(at=mention.at, subjects=mention.names, mention=mention, noun=prefix.noun)
        found.attributes, found.label = attributes, " ".join(unknown)
        return found, prefix.end + 1

    def _starts_predicate(self, at: int) -> bool:
        at += self.text(at) in ("both", "all", "each")
        is_verb = self.text(at).rstrip("s") in ("lie", "sum", "add", "assign", "put", "range", "follow", "partition")
        return bool(self.word(at, "copula") or (is_verb and self.attribute("complement", at)))

    def _symbols(self, at: int) -> tuple[list[Mention], int]:
        """Named symbols with commas and "and" between them. Those after a relation join only if they share its verb."""
        found, end = list[Mention](), at
        while (mention := self.mention(at)) and mention.names and not self.text(at + 1).startswith("-"):
            if found and syntax.counts_an_index(mention.formula):
                end = at + 1 + (self.text(at + 1) == "," and bool(self.word(at + 2, "copula")))
                break
            has_own_verb = self.text(at + 1) in ("is", "has", "denotes") or self._is_singular(at + 1)
            is_listed = not (mention.is_relation or (found and found[-1].is_relation)) or self._shares_a_verb(at)
            if found and (has_own_verb or not is_listed):
                break
            found.append(mention)
            end = at = at + 1
            at += self.text(at) == ","
            at += self.text(at) == "and"
            if at == end:
                break
        return found, end

    def _is_singular(self, at: int) -> bool:
        return self.text(at + (self.text(at) == "be")) in ("a", "an")

    def _shares_a_verb(self, at: int) -> bool:
        while self.text(at) in ("$", ",", "and"):
            at += 1
        return self.text(at) in ("be", "are", "denote")

    def _counted(self, at: int, mention: Mention) -> tuple[list[Attribute], int] | None:
        """As in "$n$ independent draws", or "$n = 9$ days"."""
        if len(mention.names) != 1 or not syntax.is_name(mention.names[0]):
            return None
        end = self.group(at).end if not self.word(at, "determiner", "definite") else at
        is_count = end > at and self.lexicon.has(self.text(end - 1), "counted") and not self.mention(end)
        if is_count and not syntax.key(mention.names[0]).endswith("_"):
            count = self.lexicon.match("noun", [Token("dimension", 0)], 0)
            return ([Attribute(count.row)] if count else []), end
        is_value = mention.is_relation and syntax.is_closed(mention.formula.statements[0].sides[-1].tree)
        return ([], end) if is_value and 0 < end - at < 4 and self._is_plural(end - 1) else None

    def _counted_symbols(self, at: int, count: Mention) -> tuple[Declaration, int] | None:
        """The `X_i` of "$n$ indicator variables $X_i$". The words between are about them, and not about `n`."""
        end = self.group(at, before_symbols=True).end
        things, is_a_count = self.mention(end), len(count.names) == 1 and count.names[0].kind == "symbol"
        if not (
            is_a_count and things and things.names and end > at and self.lexicon.has(self.text(end - 1), "counted")
        ):
            return None
        if self.word(at, "determiner", "definite"):
            return None
        label = " ".join(map(self.text, range(at, end)))
        return Declaration(at=things.at, subjects=things.names, mention=things, label=label), end + 1

    def _is_plural(self, at: int) -> bool:
        word = self.text(at)
        return word.endswith("s") and not self.lexicon.match("verdict", self.tokens, at) and not self.qualifies(at)

    def _with_predicates(self, declarations: list[Declaration], at: int, is_subject: bool, supposes: bool) -> Statement:
        last = declarations[-1].mention
        is_set_off = (self.text(at), self.text(at + 1)) == (",", "and") and bool(last and last.is_relation)
        if is_set_off and self.attribute("complement", at + 2):  # it may be said of what came before the relation
            return Statement(declarations, at)
        if declarations[-1].noun in SHARED and self.text(at) == "and" and self.attribute("complement", at + 1):
            return Statement(declarations, at)  # "mean $m$ and variance $v$", of something else
        said = Predicates(self, at, is_subject, supposes)
        said.read()
        follows_a_name = self.text(at - 2) == "and" and (other := self.mention(at - 3)) and not other.is_relation
        are_several = follows_a_name and self._is_singular(at) or sum(len(one.subjects) for one in declarations) > 1
        if are_several and self._pairs_off(said.attributes, at, said.at):
            own = [one for one in said.attributes if one.row.property not in ("", "moment", "law", *OF_INDEPENDENCE)]
            said.set_aside_facts(with_properties=len(own) > 1)
        if said.is_one_alternative():
            said.set_aside_facts(with_properties=True)
        for declaration in declarations:
            if said.drops_relative:
                declaration.attributes = without_relative(declaration.attributes)
            declaration.attributes = [*declaration.attributes, *said.attributes]
            declaration.shared = [one for one in said.shared if one in said.attributes]
            declaration.label = " ".join(filter(None, (declaration.label, *said.label)))
            declaration.unparsed, declaration.others = " ".join(said.unparsed), tuple(said.others)
            declaration.has_predicate, declaration.is_aside = said.has_verb, said.is_aside
            declaration.is_qualified = bool(said.label or said.unparsed)
            declaration.noun = declaration.noun or said.noun
        return Statement(declarations, said.at, tail=said.tail)

    def _pairs_off(self, attributes: Sequence[Attribute], start: int, end: int) -> bool:
        """Whether each of several subjects has a predicate of its own: "have mean $a$ and $b$", "respectively"."""
        words = " ".join(token.text for token in self.tokens[start:])
        if re.search(r"\bresp(ectively)?\b|\bin th(at|is) order\b|^(be|are) an? [a-z ]+ and an? ", words):
            return True
        has_a_value = bool(attributes and attributes[-1].values)
        second = self.mention(end + 1) if has_a_value and self.text(end) in ("and", ",") else None
        is_listed = second is not None and not second.is_relation and not self.is_open(end + 2)
        names_one_value = any(
            one.row.table == "noun" and one.row.fact.endswith(("= #", r"# \ge 0")) for one in attributes
        )
        return names_one_value or (is_listed and not self.word(end + 2, "copula", "determiner", "preposition"))

    def _is_limited(self, start: int, end: int, mention: Mention) -> bool:
        """Whether the words before a symbol make something else the subject: "twice $x$", "the largest $x_i$"."""
        is_a_member = len(mention.names) == 1 and syntax.key(mention.names[0]).endswith("_")
        is_a_member = is_a_member and self._starts_predicate(end + 1)
        if any(self.word(at, "operation") for at in range(start, end)):
            return True
        return is_a_member and any(self.word(at, "some members") for at in {start, end - 1} if start <= at < end)
