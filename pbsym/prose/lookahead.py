"""What the tokens of a sentence and its formulas say at one place, whatever the state of the parser."""

from collections.abc import Callable, Sequence

from pbsym.latex.read import Node, ReadError, parse_expression
from pbsym.prose import lexicon, syntax
from pbsym.prose.clauses import Declaration
from pbsym.prose.lexicon import Match
from pbsym.prose.noun_phrases import NounPhrases
from pbsym.prose.sentences import Mention, Token

_BEFORE_A_PART = ("of", "among", "between", "not", "almost", "nearly")
_RESTRICTING = ("with", "for", "in", "on", "to", "which", "who", "whose", "than", "of", "from", "$")


class Lookahead:
    def __init__(self, tokens: Sequence[Token], ends_clause: Callable[[int], bool]) -> None:
        self.tokens, self.lexicon, self.phrases = tokens, lexicon.english(), NounPhrases(tokens, ends_clause)

    def _text(self, at: int) -> str:
        return self.phrases.text(at)

    def _is_attached(self, match: Match) -> bool:
        at = match.end + (self._text(match.end) == ":" and self._text(match.start) != "not")
        prefix = self.phrases.group(at, before_symbols=True)
        mention = self.phrases.mention(prefix.end)
        if mention is None or self._text(prefix.end + 1).startswith("-"):
            return False
        if match.row.means == "for all" and self._text(match.start - 1) in _BEFORE_A_PART and not mention.is_relation:
            return False  # "the sum of all $x_i$"
        if match.row.means == "deny" and match.end - match.start > 1:  # "instead of the default $b = 2$"
            return mention.is_relation
        if match.row.means in ("for", "for all"):
            is_plain = bool(prefix.determiner) or not prefix.resolved()[1]
            return is_plain and (bool(mention.names) or (mention.is_relation and prefix.end == at))
        if match.row.means == "with":
            is_described = bool(
                self.phrases.attribute("adjective", prefix.end + 1) or self._text(prefix.end + 1) == "a"
            )
            is_described = is_described or self._text(prefix.end + 1) in ("an", "the")
            return mention.is_relation or (self._text(match.start) == "with" and is_described and bool(mention.names))
        return mention.is_relation and prefix.end == at

    def _starts_the_main_clause(self, at: int) -> bool:
        """As the "we" of "if $x > 0$ we can" does."""
        return self._text(at) == "we" and self._text(at - 1) == "$" and self._text(at - 2) in ("if", "when")

    def _is_displayed(self, at: int) -> bool:
        mention = self.phrases.mention(at)
        return mention is not None and mention.block.display

    def _names_a_constant(self, at: int) -> bool:
        """After a hypothesis, "for a constant $c$" is said of one value."""
        group = self.phrases.group(at, before_symbols=True)
        is_one = self._text(at) in ("a", "an") or self._text(at) in ("constants", "fixed", "given", "known")
        return is_one and any(found.row.sort in ("constant", "fixed") for found in group.resolved()[0])

    def _main_clause_follows(self, at: int) -> bool:
        """Whether a second relation comes, which is no item of a list of conditions."""
        relations = [token.mention for token in self.tokens[at:] if token.mention and token.mention.is_relation]
        return any(not syntax.is_condition(mention.formula) for mention in relations[1:]) or any(
            self._text(place) in ("then", "we") for place in range(at, len(self.tokens))
        )

    def _opens_with_an_exception(self) -> bool:
        return self._text(0) == "unless" and any(token.text == "$" for token in self.tokens[1:4])

    def _level(self, match: Match) -> Node | None:
        if match.row.means != "chance" or not match.slots:
            return None
        token = self.tokens[match.slots[-1]]
        if token.mention is None:
            return parse_expression(lexicon.NUMBER_WORDS.get(token.text, token.text).replace("%", r"\%"))
        try:  # "with probability $\ge 1 - \delta$"
            source = token.mention.block.text.strip()
            bare = next((source[len(sign) :] for sign in (r"\geq", r"\ge", ">", "≥") if source.startswith(sign)), "")
            token.mention.is_relation = token.mention.is_relation and not bare
            return parse_expression(bare) if bare else token.mention.expression
        except ReadError:
            return None

    def _reports(self, end: int) -> bool:
        """Whether the words of its clause give the formula there as a fact: "we found", "it has the tail"."""
        start = next((at + 1 for at in range(end - 1, -1, -1) if self._text(at) in (",", ";", ":")), 0)
        verbs = (self.lexicon.match("word", self.tokens, at, "reports") for at in range(start, end))
        if (last := max((verb.end for verb in verbs if verb), default=None)) is None:
            return False
        is_weakened = any(self.lexicon.has(self._text(at), "modal", "wish") for at in range(start, end))
        return not is_weakened and not any(self._text(at) in _RESTRICTING for at in range(last, end))

    def _follows_a_relation(self, at: int) -> bool:
        """But for one that it only rearranges."""
        before = [token.mention for token in self.tokens[max(0, at - 4) : at] if token.mention]
        return bool(before) and not is_rearranged(before[-1], self.tokens[at].mention)

    def _has_verb(self, words: Sequence[str]) -> bool:
        return "say" in words or any(self.lexicon.has(word, "copula") for word in words)


def is_said_of_a_region(subject: Declaration, mention: Mention) -> bool:
    """As in "$|X| \\le 1$ on $A$"."""
    regions = (tree for found in subject.attributes if found.row.property == "carrier" for tree in found.values)
    is_a_bound = any(sign.relation in syntax.ORDERS for one in mention.formula.statements for sign in one.signs)
    return is_a_bound and any(not tree.is_a("symbol", r"\Omega", r"\mathbb{R}") for tree in regions)


def is_rearranged(first: Mention, second: Mention | None) -> bool:
    """Whether the second, after an "or", is the first equation solved for one of its letters."""
    old, new = first.sides("="), second and second.sides("=")
    if not (old and new) or syntax.is_name(old[0]) or not syntax.is_name(new[0]):
        return False
    return syntax.unknowns(*old) == syntax.unknowns(*new) and len(syntax.unknowns(*old)) > 1


def letters(tokens: Sequence[Token]) -> frozenset[str]:
    statements = (one for token in tokens if token.mention for one in token.mention.formula.statements)
    return syntax.symbols(*(side.tree for statement in statements for side in statement.sides))


def states_a_relation(mention: Mention) -> bool:
    """Whether it is `p > 0`, or has a sign after more than a name, as a level such as `p = 0.9` has not."""
    firsts = [statement.sides[0].tree for statement in mention.formula.statements if statement.signs]
    is_a_sign = (sides := mention.sides(">")) is not None and syntax.number(sides[1]) == 0
    return is_a_sign or any(first and not syntax.is_name(first) for first in firsts)
