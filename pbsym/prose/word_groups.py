"""`WordGroups`: the attribute, or the row of modifiers, that starts at a token."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from pbsym.latex.read import Node, ReadError, parse_expression
from pbsym.prose import laws, lexicon, syntax
from pbsym.prose.clauses import Attribute
from pbsym.prose.lexicon import Match
from pbsym.prose.sentences import Mention, Token

_CLOSED_CLASSES = ("determiner", "definite", "copula", "linker", "preposition")
PARTICIPLES = ("ing", "ed", "ly", "drawn", "chosen")
_SUBJECT_PRONOUNS = ("we", "you", "they")
LONGEST_GROUP = 12
_ARBITRARY = Attribute(lexicon.Row("adjective", ()), words="any")


@dataclass
class Group:
    """Modifiers in a row, each an attribute or a word not understood."""

    end: int
    determiner: str = ""
    items: list[Attribute | str] = field(default_factory=list)
    noun: str = ""
    is_arbitrary: bool = False  # its determiner is "any"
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
                is_telling = item.row.sort not in ("", "number") or isinstance(head, str)  # "the sample median"
                unknown += [item.words] if is_telling else []
            elif isinstance(before, str) or isinstance(head, str) or self._is_idiom(item, head):
                is_sorted = item.row.sort in ("random", "complex") or (item is head and item.row.table == "noun")
                kept += [sort_alone(item)] if is_sorted else []
                unknown += [item.words]
            else:
                kept.append(item)
                unknown += [item.words] if item.row.property == "stronger" else []
        kept += [_ARBITRARY] if self.is_arbitrary and self.has_known_noun else []
        is_tied = self.owner and self.has_known_noun and not any(found.row.property for found in kept)
        return kept, [*unknown, f"{self.owner} {self.noun}"] if is_tied and not unknown else unknown

    def _is_idiom(self, item: Attribute, head: Attribute) -> bool:
        """A sign that is none of the symbol: "the negative reward", "a positive example"."""
        is_negation = self.determiner == "definite" and item.row.fact == "# < 0"
        return is_negation or (head.row.sort == "item" and item.row.fact.startswith("# ") and not item.row.property)


def sort_alone(attribute: Attribute) -> Attribute:
    return Attribute(replace(attribute.row, fact="", property=""))


class WordGroups:
    """`ends_clause` says whether a new clause, or a qualifier of this one, starts at a token."""

    def __init__(self, tokens: Sequence[Token], ends_clause: Callable[[int], bool]) -> None:
        self.tokens, self.ends_clause, self.lexicon = tokens, ends_clause, lexicon.english()
        self._laws = laws.lexicon()
        self._groups: dict[tuple[int, bool], Group] = {}

    def text(self, at: int) -> str:
        return self.tokens[at].text if 0 <= at < len(self.tokens) else ""

    def mention(self, at: int) -> Mention | None:
        return self.tokens[at].mention if 0 <= at < len(self.tokens) else None

    def word(self, at: int, *classes: str) -> Match | None:
        return self.lexicon.match("word", self.tokens, at, *classes)

    def starts_statement(self, at: int) -> bool:
        """Whether a formula, or a subject with its verb, starts here."""
        prefix = self.group(at, before_symbols=True)
        if (mention := self.mention(prefix.end)) and (mention.names or mention.is_relation):
            return bool(prefix.determiner) or all(isinstance(item, Attribute) for item in prefix.items)
        if pronoun := self.word(at, "pronoun"):
            return bool(self.word(pronoun.end, "copula"))
        return bool(prefix.determiner and prefix.noun and self.word(prefix.end, "copula"))

    def qualifies(self, at: int) -> bool:
        return self.lexicon.match("qualifier", self.tokens, at) is not None

    def attribute(self, table: str, at: int) -> tuple[Attribute, int] | None:
        named = self._laws.matches(table, self.tokens, at) if table == "noun" else []
        for match in named + self.lexicon.matches(table, self.tokens, at):
            values = [self._value(slot) for slot in match.slots]
            is_a_modifier = table == "complement" and match.row.property == "moment" and not values
            counts = match.slots[-1:] == (match.end - 1,) and self.text(match.end - 1) in (
                "one",
                "two",
            )  # "at least one"
            if (
                counts
                and table == "complement"
                and (self.attribute("adjective", match.end) or self.text(match.end) in ("of", "is"))
            ):
                continue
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

    def group(self, at: int, before_symbols: bool = False) -> Group:
        if (at, before_symbols) not in self._groups:
            self._groups[at, before_symbols] = self._group(at, before_symbols)
        return self._groups[at, before_symbols]

    def _group(self, at: int, before_symbols: bool) -> Group:
        group = Group(at)
        while (found := self.word(group.end, "determiner", "definite")) and group.end < at + 2:
            group.owner = self.text(group.end) if self.text(group.end) in ("its", "their") else group.owner
            group.is_arbitrary = self.text(group.end) == "any"
            group.end, group.determiner = found.end, found.row.means
        while len(group.items) < LONGEST_GROUP:
            at = group.end
            if group.has_known_noun and (self.text(at).endswith(PARTICIPLES) or self.attribute("complement", at)):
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
