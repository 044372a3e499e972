"""The formula that later words point back to, as in "we want this to be at most δ" and "it is least at"."""

from collections.abc import Iterator, Sequence

from pbsym.latex.read import Node, ReadError, parse_expression
from pbsym.prose import lexicon, syntax
from pbsym.prose.clauses import Force
from pbsym.prose.context import Located
from pbsym.prose.entries import OBJECTIVE, REQUIRED, Entry, Kind
from pbsym.prose.scope import Scope
from pbsym.prose.sentences import Mention, Sentence, Token

_COMPARISONS = {"at most": "<=", "equal to": "="}
_SENSES = ("least", "greatest", "optimised", "best")
_AT_MOST = (r"\leq", r"\le", "<")


class Antecedents:
    """Remembers the latest expression: one that stands alone, or ends a bound or a definition."""

    def __init__(self) -> None:
        self.latest: Node | None = None
        self.paragraph = 0

    def read(self, sentence: Sentence, scope: Scope) -> None:
        """Put in force what the sentence requires of that expression, and note where it finds its optimum."""
        self.latest = self.latest if scope.paragraph <= self.paragraph + 1 else None
        sense, english = "", lexicon.english()
        for at, token in enumerate(sentence.tokens):
            if token.mention is None:
                found = english.match("word", sentence.tokens, at, *_SENSES)
                sense = found.row.means if found else sense
            elif self.latest and sense and (entry := _optimum(self.latest, sense, token.mention)):
                scope.note(entry, token.mention.block.position())
                sense = ""
            elif self.latest and (target := _target(sentence.tokens, at)):
                trees = self.latest, target[1]
                entry = Entry(Kind.CONDITION, (), trees, target[0], force=Force.IF, source=REQUIRED)
                scope.recent += scope.stamped([Located(entry, token.mention.block.position())])
            elif expression := _expression(token.mention):
                self.latest, self.paragraph = expression, scope.paragraph


def _expression(mention: Mention) -> Node | None:
    statements = mention.formula.statements
    if len(statements) != 1 or any(sign.relation not in ("=", ":=", "<", "<=") for sign in statements[0].signs):
        return None
    last = statements[0].sides[-1].tree
    if last is None or last.kind not in ("sum", "run", "fraction", "root", "sup") or syntax.is_definable(last):
        return None
    return last if len(syntax.unknowns(last)) > 1 and last.height > 1 else None


def _optimum(objective: Node, sense: str, mention: Mention) -> Entry | None:
    """None unless the formula gives a letter that stands twice in the objective, by its other letters."""
    sides = mention.sides("=")
    if not sides or not syntax.is_name(sides[0]) or sides[0].kind == "sub":
        return None
    letter, others = Node("symbol", syntax.letter(sides[0])), syntax.unknowns(sides[1])
    if sum(node == letter for node in objective.walk()) < 2 or letter.text in others:
        return None
    is_whole = bool(others) and others < syntax.unknowns(objective)
    return Entry(Kind.MENTION, trees=(objective, *sides, letter), words=OBJECTIVE + sense) if is_whole else None


def _target(tokens: Sequence[Token], at: int) -> tuple[str, Node] | None:
    """The sign and the formula of "want ... at most $d$" or "set ... equal to $d$", with no formula between."""
    start = next((place + 1 for place in range(at - 1, -1, -1) if tokens[place].text in ("$", ",", ";")), 0)
    mention, clause = tokens[at].mention, tokens[start:at]
    if mention is None or not any(lexicon.english().has(token.text, "wish", "setting") for token in clause):
        return None
    source = mention.block.text.strip()
    if sign := next((sign for sign in _AT_MOST if source.startswith(sign)), ""):
        try:
            return "<=", parse_expression(source[len(sign) :])
        except ReadError:
            return None
    value = mention.names[0] if mention.is_relation and syntax.is_condition(mention.formula) and mention.names else None
    value = value if mention.sides("in", ">") else mention.expression
    return next(((sign, value) for sign in _comparisons(clause) if value), None)


def _comparisons(clause: Sequence[Token]) -> Iterator[str]:
    """Those with which it ends, after a subject."""
    for at in range(2, len(clause)):
        found = lexicon.english().match("word", clause, at, *_COMPARISONS)
        if found and found.end == len(clause):
            yield _COMPARISONS[found.row.means]
