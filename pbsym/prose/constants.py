"""Whether a text uses e or π for a variable."""

from collections.abc import Iterator, Sequence

from pbsym.latex.read import Node, Statement, spell
from pbsym.latex.read.elaborate.constants import LETTERS, used_as_variables
from pbsym.latex.read.tree import factors_of, unscripted
from pbsym.prose import laws, lexicon, syntax
from pbsym.prose.entries import SAYING, Entry, Kind
from pbsym.prose.sentences import Sentence

_VARIABLE = "variable"  # the words of a mention for a letter that is used as one
_OF_THE_CONSTANT = {"constant", "number", "base", "euler", "euler's", "circumference"}
_BEFORE_A_COUNT, _NO_NOUNS = ("with", "has", "have", "having", "are", "and"), ("copula", "preposition", "unit")


def introduced(sentence: Sentence) -> Iterator[Entry]:
    """A mention for each letter that the sentence makes a probability, a count or a vector."""
    found = set[str]()
    for at, token in enumerate(sentence.tokens):
        if token.mention is None or LETTERS.isdisjoint(syntax.letters_in(token.mention.block.text)):
            continue
        for statement in token.mention.formula.all_statements():
            found.update(map(spell, _probabilities_and_arrays(statement)))
        before, after = ("".join(one.text for one in sentence.tokens[place : place + 1]) for place in (at - 1, at + 1))
        counts = before in _BEFORE_A_COUNT and after.endswith("s") and not lexicon.english().has(after, *_NO_NOUNS)
        if token.mention.expression and (counts or before in ("probability", "proportion")):
            found.add(spell(token.mention.expression))
    return (Entry(Kind.MENTION, (Node("symbol", letter),), words=_VARIABLE) for letter in sorted(found & LETTERS))


def _probabilities_and_arrays(statement: Statement) -> Iterator[Node]:
    """The `p` of `X ∼ Bern(p)` and of `P(A) = p`, and the `v` of `v = (1, 2)`."""
    for step in statement.steps:
        left, right = step.left.tree, step.right.tree
        if left is None or right is None:
            continue
        family = laws.named_family(right) if step.sign.relation == "sim" else None
        for words, given in zip(family.parameter_words if family else (), syntax.arguments(right) or (), strict=False):
            if any(word.startswith("probabilit") for word in words):
                yield given
        head = unscripted(factors_of(left)[0])
        if step.sign.relation == "=" and len(factors_of(left)) == 2 and head.text in ("P", "Pr"):
            yield right
        if step.sign.relation == "=" and (
            right.kind == "matrix" or right.kind == "group" and right.args and right.args[0].is_a("list", ",")
        ):
            yield left


def shadowed(entries: Sequence[Entry], sides: Sequence[Node]) -> frozenset[str]:
    """Those of e and π that are variables in a step with this context."""
    stated = [tree for entry in entries if entry.kind in SAYING for tree in entry.trees]
    described = (subject for entry in entries if _describes_a_variable(entry) for subject in entry.subjects)
    return LETTERS.intersection(map(spell, described)) | used_as_variables(*sides) | used_as_variables(*stated)


def _describes_a_variable(entry: Entry) -> bool:
    if entry.kind is Kind.CONDITION:
        return entry.relation in syntax.DECLARING and not entry.is_range  # a range declares a number by itself
    is_named = entry.kind in (Kind.MENTION, Kind.LABEL) and bool(entry.words)
    return is_named and _OF_THE_CONSTANT.isdisjoint(entry.words.split())
