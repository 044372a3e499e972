"""The formula that later words point back to, as in "we want this to be at most δ" and "it is least at"."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from pbsym.latex.read import Node, ReadError, parse_expression
from pbsym.prose import lexicon, syntax
from pbsym.prose.clauses import Force
from pbsym.prose.context import Located
from pbsym.prose.entries import OBJECTIVE, REQUIRED, Entry, Kind
from pbsym.prose.scope import Scope
from pbsym.prose.sentences import Mention, Sentence, Token, content_words

_COMPARISONS = {"at most": "<=", "equal to": "="}
_SENSES = ("least", "greatest", "best")
_AT_MOST = (r"\leq", r"\le", "<")
_RANGES = (*syntax.ORDERS, "in", "!=")
_USUAL_DOMAINS = ((0, inf), (0, 1))


class _Antecedent(NamedTuple):
    tree: Node
    words: frozenset[str]  # that lead up to it
    paragraph: int
    formulas: list[Mention]  # of its sentence and those since


class Antecedents:
    """Remembers the latest expression: one that stands alone, or ends a bound or a definition."""

    def __init__(self) -> None:
        self.latest: _Antecedent | None = None

    def read(self, sentence: Sentence, scope: Scope) -> None:
        """Put in force what the sentence requires of that expression, and note where it finds its optimum."""
        tokens, sense = sentence.tokens, ""
        self.latest = self.latest if self.latest and scope.paragraph <= self.latest.paragraph + 1 else None
        if self.latest:
            self.latest.formulas.extend(sentence.mentions)
        for at, token in enumerate(tokens):
            latest = self.latest
            if token.mention is None:
                if latest and not sense and (found := lexicon.english().match("word", tokens, at, *_SENSES)):
                    sense = found.row.means if content_words(tokens[:at]) <= latest.words else ""
            elif latest and sense and (entry := _optimum(latest, sense, token.mention, scope)):
                scope.note(entry, token.mention.block.position())
                sense = ""
            elif latest and (entry := _requirement(latest, tokens, at)):
                scope.recent += scope.stamped([Located(entry, token.mention.block.position())])
            elif tree := _expression(token.mention):
                start = _after_a_formula(tokens, at) if latest and token.mention in latest.formulas[1:] else 0
                words = content_words(tokens[start:at]) | content_words(tokens[at:])
                self.latest = _Antecedent(tree, words, scope.paragraph, [*sentence.mentions])


def _after_a_formula(tokens: Sequence[Token], at: int) -> int:
    return next((place + 1 for place in range(at - 1, -1, -1) if tokens[place].text in ("$", ",", ";")), 0)


def _expression(mention: Mention) -> Node | None:
    statements = mention.formula.statements
    if len(statements) != 1 or any(sign.relation not in ("=", ":=", "<", "<=") for sign in statements[0].signs):
        return None
    last = statements[0].sides[-1].tree
    if last is None or last.kind not in ("sum", "run", "fraction", "root", "sup") or syntax.is_definable(last):
        return None
    return last if len(syntax.unknowns(last)) > 1 and last.height > 1 else None


def _optimum(objective: _Antecedent, sense: str, mention: Mention, scope: Scope) -> Entry | None:
    """None unless the formula gives a letter that stands twice in the objective, by its other letters."""
    sides = mention.sides("=")
    if not sides or not syntax.is_name(sides[0]) or sides[0].kind == "sub":
        return None
    letter, others = Node("symbol", syntax.letter(sides[0])), syntax.unknowns(sides[1])
    if sum(node == letter for node in objective.tree.walk()) < 2 or letter.text in others:
        return None
    if not others or not others < syntax.unknowns(objective.tree) or _is_confined(letter, objective.formulas, scope):
        return None
    return Entry(Kind.MENTION, trees=(objective.tree, *sides, letter), words=OBJECTIVE + sense)


def _is_confined(letter: Node, formulas: Sequence[Mention], scope: Scope) -> bool:
    """Whether a formula or an assumption gives it a range of its own, so that the optimum may lie at an end."""
    steps = (step for one in formulas for statement in one.formula.all_statements() for step in statement.steps)
    sides = [(step.left.tree, step.sign.relation, step.right.tree) for step in steps]
    said = (entry for entry in scope.context().on(letter) if entry.kind is Kind.CONDITION and len(entry.trees) == 2)
    sides += [(entry.trees[0], entry.relation, entry.trees[1]) for entry in said]
    ranges = ((left, sign, right) for left, sign, right in sides if left and right and sign in _RANGES)
    return any(syntax.interval(*one) not in _USUAL_DOMAINS for one in ranges if letter in (*one[0].items(), one[2]))


def _requirement(subject: _Antecedent, tokens: Sequence[Token], at: int) -> Entry | None:
    """That of "want it to be at most $d$" or "set this equal to $d$", if no new noun stands for the subject."""
    mention, clause = tokens[at].mention, tokens[_after_a_formula(tokens, at) : at]
    verbs = (place for place, token in enumerate(clause) if lexicon.english().has(token.text, "wish", "setting"))
    if mention is None or (verb := next(verbs, None)) is None:
        return None
    for end, sign, value in _comparisons(clause, mention):
        if end > verb + 1 and content_words(clause[verb:end]) <= subject.words:
            return Entry(Kind.CONDITION, (), (subject.tree, value), sign, force=Force.IF, source=REQUIRED)
    return None


def _comparisons(clause: Sequence[Token], mention: Mention) -> Iterator[tuple[int, str, Node]]:
    """Where the words that compare something with the formula start, with their sign and its value."""
    source = mention.block.text.strip()
    if sign := next((sign for sign in _AT_MOST if source.startswith(sign)), ""):
        try:
            yield len(clause), "<=", parse_expression(source[len(sign) :])
        except ReadError:
            return
    value = mention.names[0] if mention.sides("in", ">") and mention.names else mention.expression
    for at in range(len(clause)):
        found = lexicon.english().match("word", clause, at, *_COMPARISONS)
        if value and found and found.end == len(clause):
            yield at, _COMPARISONS[found.row.means], value
