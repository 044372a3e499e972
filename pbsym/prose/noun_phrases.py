"""The grammar of what is said of symbols: "let $X$ and $Y$ be independent random variables with mean $m$".

    statement  = (pronoun | [determiner] modifier* symbols | determiner modifier+) predicate*
    predicate  = (copula | linker)* (complement | [determiner] modifier+)
    modifier   = noun | adjective | formula | any other open-class word

An attribute is kept only where no word that is not understood can change its sense. So "skew symmetric", "positive
example" and "independent given the class" assume nothing, and a "subgaussian random variable" is a random variable.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pbsym.latex.read import Node, ReadError, parse_expression
from pbsym.prose import laws, lexicon, regularity, syntax
from pbsym.prose.clauses import Attribute, Declaration
from pbsym.prose.lexicon import Match
from pbsym.prose.sentences import Mention, Token

_CLOSED_CLASSES = ("determiner", "definite", "copula", "linker", "preposition")
_PARTICIPLES = ("ing", "ed", "ly", "drawn", "chosen")
# A phrase after the noun may say where, or given what, these hold
_RELATIVE = frozenset("convex concave increasing decreasing bounded independent iid uncorrelated".split())
_SHARED = ("mean", "variance", "expectation", "moment")  # that it is "the same" is a condition
_SUBJECT_PRONOUNS = ("we", "you", "they")
_BEFORE_A_NOUN = ("the", "our", "their", "its")
_LONGEST_GROUP = 12
_REGULAR = lexicon.Row("complement", ())


class Statement(NamedTuple):
    """`tail` says that words not understood follow the last symbol directly, with no verb between."""

    declarations: list[Declaration]
    end: int
    has_noun: bool = False
    has_known_noun: bool = False
    tail: str = ""


@dataclass
class _Group:
    """Modifiers in a row, each an attribute or a word not understood."""

    end: int
    determiner: str = ""
    items: list[Attribute | str] = field(default_factory=list)
    noun: str = ""
    owner: str = ""  # a possessive, which ties the thing to another

    @property
    def has_known_noun(self) -> bool:
        return bool(self.items) and isinstance(self.items[-1], Attribute) and self.items[-1].row.table == "noun"

    def resolved(self) -> tuple[list[Attribute], list[str]]:
        """The attributes that hold, and the words that were not understood."""
        kept, unknown = list[Attribute](), list[str]()
        head = self.items[-1] if self.items else ""
        for before, item in zip([None, *self.items], self.items, strict=False):
            if isinstance(item, str):
                unknown.append(item)
            elif item.row.table == "noun" and item is not head and item.row.sort != "constant":
                unknown += [item.words] if item.row.sort not in ("", "number") else []
            elif isinstance(before, str) or isinstance(head, str) or self._is_idiom(item, head):
                is_sorted = item.row.sort in ("random", "complex") or (item is head and item.row.table == "noun")
                kept += [_sort_alone(item)] if is_sorted else []
                unknown += [item.words]
            else:
                kept.append(item)
                unknown += [item.words] if item.row.property == "stronger" else []
        is_tied = self.owner and self.has_known_noun and not any(found.row.property for found in kept)
        return kept, [*unknown, f"{self.owner} {self.noun}"] if is_tied and not unknown else unknown

    def _is_idiom(self, item: Attribute, head: Attribute) -> bool:
        """A sign that is none of the symbol: "the negative reward", "a positive example"."""
        is_negation = self.determiner == "definite" and item.row.fact == "# < 0"
        return is_negation or (head.row.sort == "item" and item.row.fact.startswith("# ") and not item.row.property)


def _sort_alone(attribute: Attribute) -> Attribute:
    return Attribute(replace(attribute.row, fact="", property=""))


class NounPhrases:
    """`ends_clause` says whether a new clause, or a qualifier of this one, starts at a token."""

    def __init__(self, tokens: Sequence[Token], ends_clause: Callable[[int], bool]) -> None:
        self.tokens, self.ends_clause, self.lexicon = tokens, ends_clause, lexicon.english()
        self._laws = laws.lexicon()
        self._groups: dict[tuple[int, bool], _Group] = {}

    def text(self, at: int) -> str:
        return self.tokens[at].text if 0 <= at < len(self.tokens) else ""

    def mention(self, at: int) -> Mention | None:
        return self.tokens[at].mention if 0 <= at < len(self.tokens) else None

    def word(self, at: int, *classes: str) -> Match | None:
        return self.lexicon.match("word", self.tokens, at, *classes)

    def statement(self, at: int, is_subject: bool, supposes: bool) -> Statement | None:
        """`is_subject`: it opens its clause, so that a verb after it is its own. `supposes`: that is a hypothesis."""
        if is_subject and (pronoun := self.word(at, "pronoun")) and self._starts_predicate(pronoun.end):
            named = Declaration(at=self.tokens[at].at, is_singular=self.text(at) == "it")
            return self._with_predicates([named], pronoun.end, True, supposes)
        at += self.text(at) == "both" and bool(self.word(at + 1, "definite") or self.mention(at + 1))
        prefix = self.group(at, before_symbols=True)
        mentions, end = self._symbols(prefix.end)
        attributes, unknown = prefix.resolved()
        if not mentions:
            if not (is_subject and prefix.determiner and prefix.noun and self._starts_predicate(end)):
                return None
            named = Declaration(at=self.tokens[at].at, noun=prefix.noun)
            found = self._with_predicates([named], end, True, supposes)
            return found if named.attributes else None
        is_verb = prefix.items and isinstance(prefix.items[-1], str) and prefix.noun.endswith(("s", *_PARTICIPLES))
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
        found = self._with_predicates(declarations, end + is_a_gloss, is_subject, supposes)
        return found._replace(has_noun=bool(prefix.noun), has_known_noun=prefix.has_known_noun and not unknown)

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

    def starts_statement(self, at: int) -> bool:
        """Whether a formula, or a subject with its verb, starts here."""
        prefix = self.group(at, before_symbols=True)
        if (mention := self.mention(prefix.end)) and (mention.names or mention.is_relation):
            return bool(prefix.determiner) or all(isinstance(item, Attribute) for item in prefix.items)
        if pronoun := self.word(at, "pronoun"):
            return bool(self.word(pronoun.end, "copula"))
        return bool(prefix.determiner and prefix.noun and self.word(prefix.end, "copula"))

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

    def qualifies(self, at: int) -> bool:
        return self.lexicon.match("qualifier", self.tokens, at) is not None

    def attribute(self, table: str, at: int) -> tuple[Attribute, int] | None:
        named = self._laws.matches(table, self.tokens, at) if table == "noun" else []
        for match in named + self.lexicon.matches(table, self.tokens, at):
            values = [self._value(slot) for slot in match.slots]
            is_a_modifier = table == "complement" and match.row.property == "moment" and not values
            if all(values) and not (is_a_modifier and self.is_open(match.end)):  # "zero mean noise"
                words = " ".join(token.text for token in self.tokens[at : match.end])
                counted = self._group_of_things(match.end) if match.row.property == "uniform" else match.end
                return Attribute(match.row, tuple(value for value in values if value), words), counted
        return None

    def _group_of_things(self, at: int) -> int:
        """Past the "neural networks" of "each of four neural networks"."""
        while self.is_open(at):
            at += 1
        return at

    def _value(self, at: int) -> Node | None:
        """What a formula in a phrase names: of "mean $m > 0$", the `m`."""
        if (mention := self.mention(at)) is None:
            try:
                return parse_expression(lexicon.NUMBER_WORDS.get(self.text(at), self.text(at).replace("%", r"\%")))
            except ReadError:
                return None
        if mention.block.display:
            return None
        if mention.is_relation and mention.names:
            return mention.names[0] if len(mention.names) == 1 else None
        if mention.is_relation:  # "variance $0 < \sigma^2 < \infty$"
            sides = (side for statement in mention.formula.statements for side in syntax.trees(statement) or ())
            first = next((side for side in sides if not syntax.is_closed(side)), None)
            return first if first and first.kind == "sup" and syntax.is_name(first.args[0]) else None
        return mention.expression

    def _modifier(self, at: int, before_symbols: bool) -> tuple[Attribute, int] | None:
        """The longest noun or adjective; of two as long, the adjective if more follows."""
        noun, adjective = self.attribute("noun", at), self.attribute("adjective", at)
        if noun and before_symbols and noun[0].values and self.text(noun[1] - 2) != "of":
            noun = None
        if noun and noun[0].values and self.text(noun[1] - 2) == "of" and self._is_counted(noun[1]):
            noun = None  # what follows "the average of $n$" describes the terms, and not their average
        if noun and adjective and noun[1] == adjective[1]:
            shape = (mention := self.mention(noun[1])) and mention.expression and syntax.is_shape(mention.expression)
            return adjective if shape or self.is_open(noun[1]) or self.text(noun[1]) in (",", "and") else noun
        if found := max(filter(None, (noun, adjective)), key=lambda found: found[1], default=None):
            return found
        if (mention := self.mention(at)) and (tree := mention.expression) and not mention.block.display:
            if syntax.is_shape(tree) and (
                size := self.lexicon.match("complement", [Token("size", 0), Token("$", 1)], 0)
            ):
                return Attribute(size.row, (tree,)), at + 1
            if laws.named_family(tree) and not before_symbols:
                return Attribute(laws.WRITTEN_LAW, (tree,)), at + 1
        return None

    def _is_counted(self, at: int) -> bool:
        return self.is_open(at) and not self.attribute("complement", at) and not self.qualifies(at)

    def is_open(self, at: int) -> bool:
        word = self.text(at)
        return word[:1].isalpha() and not self.word(at, *_CLOSED_CLASSES) and not self.ends_clause(at)

    def group(self, at: int, before_symbols: bool = False) -> _Group:
        if (at, before_symbols) not in self._groups:
            self._groups[at, before_symbols] = self._group(at, before_symbols)
        return self._groups[at, before_symbols]

    def _group(self, at: int, before_symbols: bool) -> _Group:
        group = _Group(at)
        while (found := self.word(group.end, "determiner", "definite")) and group.end < at + 2:
            group.owner = self.text(group.end) if self.text(group.end) in ("its", "their") else group.owner
            group.end, group.determiner = found.end, found.row.means
        while len(group.items) < _LONGEST_GROUP:
            at = group.end
            if group.has_known_noun and (self.text(at).endswith(_PARTICIPLES) or self.attribute("complement", at)):
                if not self.attribute("noun", at + 1) and not self.attribute("noun", at):
                    break
            if group.items and not group.noun and self.text(at) in (",", "and") and self._precedes_a_noun(at + 1):
                at += 1
            if modifier := self._modifier(at, before_symbols):
                if any(word in group.items for word in _SUBJECT_PRONOUNS):
                    break  # in "we can count", the last word is a verb
                item, group.end = modifier
                group.items.append(item)
                group.noun = self.text(group.end - 1) if item.row.table == "noun" else ""
            elif self.is_open(at) and not self.attribute("complement", at):
                group.items.append(self.text(at))
                group.noun, group.end = self.text(at), at + 1
            else:
                break
        return group

    def _precedes_a_noun(self, at: int) -> bool:
        """After the comma of "independent, bounded variables"."""
        adjective = self.attribute("adjective", at)
        return adjective is not None and self.is_open(adjective[1])

    def _with_predicates(self, declarations: list[Declaration], at: int, is_subject: bool, supposes: bool) -> Statement:
        last = declarations[-1].mention
        is_set_off = (self.text(at), self.text(at + 1)) == (",", "and") and bool(last and last.is_relation)
        if is_set_off and self.attribute("complement", at + 2):  # it may be said of what came before the relation
            return Statement(declarations, at)
        if declarations[-1].noun in _SHARED and self.text(at) == "and" and self.attribute("complement", at + 1):
            return Statement(declarations, at)  # "mean $m$ and variance $v$", of something else
        said = _Predicates(self, at, is_subject, supposes)
        said.read()
        for declaration in declarations:
            if said.drops_relative:
                declaration.attributes = _without_relative(declaration.attributes)
            declaration.attributes = [*declaration.attributes, *said.attributes]
            declaration.label = " ".join(filter(None, (declaration.label, *said.label)))
            declaration.unparsed, declaration.others = " ".join(said.unparsed), tuple(said.others)
            declaration.has_predicate, declaration.is_aside = said.has_verb, said.is_aside
            declaration.is_qualified = bool(said.label or said.unparsed)
            declaration.noun = declaration.noun or said.noun
        return Statement(declarations, said.at, tail=said.tail)


def _without_relative(attributes: Sequence[Attribute]) -> list[Attribute]:
    return [_sort_alone(found) if found.row.property in _RELATIVE else found for found in attributes]


class _Predicates:
    """All that follows a subject and is said of it."""

    def __init__(self, phrases: NounPhrases, at: int, is_subject: bool, supposes: bool) -> None:
        self.phrases, self.start, self.at, self.is_subject, self.supposes = phrases, at, at, is_subject, supposes
        self.attributes: list[Attribute] = []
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
        if found and not (is_joined and not has_verb and self._may_be_a_subject(at)):
            self._last, self._after_noun = len(self.attributes), False
            self.attributes.append(found[0])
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
        if group.noun.rstrip("s") in _SHARED and {"same", "common"} & {*map(phrases.text, range(at, group.end))}:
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
        size = regularity.length([token.text for token in phrases.tokens[at : at + _LONGEST_GROUP + 1]])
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
            self.attributes[self._last :] = [_sort_alone(found) for found in dropped if found.row.sort]
            at -= bool(dropped)
        elif is_altered and is_adverbial and first != "of":
            self.attributes, self.drops_relative = _without_relative(self.attributes), True
        (self.unparsed if restricts else self.label).extend(token.text for token in phrases.tokens[at:end])
        self.others += [
            tree for token in phrases.tokens[at:end] if token.mention and (tree := token.mention.expression)
        ]
        self.at = end
        return False
