"""What a sentence settles apart from its clauses: its label, the base of the logarithm, its verdict on a neighbour."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import dropwhile

from pbsym.latex.read import Node, ReadError, Statement, parse_expression, spell
from pbsym.prose import lexicon, syntax
from pbsym.prose.clauses import Force
from pbsym.prose.entries import PARAMETER, Entry, Kind
from pbsym.prose.sentences import REFERENCE, Sentence, Token, tokens_of

_OTHER_LOG = re.compile(r"\\ln|\\log_\{?[1-9]\d?\}?")
_END_OF_PROOF = re.compile(r"[□∎■]|\bq\.?e\.?d\b|\\(?:square|blacksquare|Box|qed)\b")
_TITLES = {"denying title": Force.DENY, "asking title": Force.ASK}
_LONGEST_TITLE = 14  # tokens


def label_of(tokens: Sequence[Token]) -> tuple[str, int] | None:
    """The kind of "Lemma 2 (Hoeffding):" or "Proof of the claim." at the start of a sentence, and where it ends."""
    words = [token.text for token in tokens[:_LONGEST_TITLE]]
    at = next((at for at, word in enumerate(words) if word[:1].isalpha()), len(words))
    at += words[at : at + 1] in (["worked"], ["numerical"], ["running"])
    if at >= len(words) or not lexicon.english().has(words[at], "result", "standing", "example", "label"):
        return None
    end = at + 1
    if words[end : end + 1] == ["of"]:
        end = next((place for place in range(end, len(words)) if words[place] in ".:"), end)
    while end < len(words) and (words[end] == REFERENCE or words[end][-1].isdigit()):
        end += 1
    if words[end : end + 1] in (["("], ["["]):
        closing = (place for place in range(end, len(tokens)) if tokens[place].text in ")]")
        end = next(closing, end - 1) + 1
    is_ended = end == len(tokens) or tokens[end].text in ".:—–"
    return (words[at], end + 1) if is_ended else None


def ends_proof(sentence: Sentence) -> bool:
    return any(map(_END_OF_PROOF.search, [sentence.text, *(mention.block.text for mention in sentence.mentions)]))


def force_of_title(tokens: Sequence[Token]) -> Force:
    """DENY under "Common mistakes", and ASK under "True or false"."""
    tokens = [*tokens, Token(".", 0)]
    for match in lexicon.english().search("verdict", tokens):
        if match.row.means == "asking title" or (match.row.means in _TITLES and _is_whole(match.start, tokens)):
            return _TITLES[match.row.means]
    return Force.STATE


def _is_whole(start: int, tokens: Sequence[Token]) -> bool:
    return not any(token.text[:1].isalpha() for token in tokens[:start])


def denies(sentence: Sentence, ahead: bool) -> bool:
    """Whether it calls the last formula false ("This is wrong"), or the one `ahead` ("The line below has a bug")."""
    english = lexicon.english()
    tokens = sentence.tokens[: next((at for at, t in enumerate(sentence.tokens) if t.mention), len(sentence.tokens))]
    for match in english.search("verdict", tokens):
        subject = [token.text for token in tokens[: match.start]]
        if match.row.means != "deny" or len(subject) > 6:
            continue
        points_ahead = bool({"below", "following", "next"} & {*subject})
        is_deictic = any(english.match("word", tokens, at, "deictic") for at in range(match.start))
        if points_ahead == ahead and (is_deictic or not subject):
            return True
    return False


def log_base(sentence: Sentence) -> tuple[str, bool]:
    """The base that it gives, if any, and whether it speaks of logarithms and not just of a unit."""
    if sentence.is_overflow:
        return "", False
    sides = (side for mention in sentence.mentions for side in _first_sides(mention.formula.statements))
    spelled = [spell(side) for side in sides if side.height < 3]  # the name of a logarithm is short
    if r"\log" in spelled and (other := next((name for name in spelled if _OTHER_LOG.fullmatch(name)), "")):
        base = "".join(filter(str.isdigit, other)) or "e"
        later = dropwhile(lambda token: not token.mention, sentence.tokens)
        contrasts = set(map(_numeral, later)) - {"", base}  # "$\log$ is to base 2, and $\ln$ is natural"
        return (min(contrasts), False) if contrasts else (base, True)
    remarks = (remark.text.lower() for mention in sentence.mentions for remark in mention.formula.remarks)
    tokens = [*sentence.tokens, *(token for words in remarks for token in tokens_of(f". in {words}"))]
    of_logarithms = "log" in sentence.text or any(r"\log" in mention.block.text for mention in sentence.mentions)
    found = set()
    for match in lexicon.english().search("convention", tokens):
        is_unit = match.row.means.startswith("unit")
        if (is_unit or of_logarithms) and not {"not", "no"} & {
            t.text for t in tokens[max(0, match.start - 3) : match.start]
        }:
            base = _numeral(tokens[match.slots[0]]) if match.slots and not is_unit else match.row.means.split()[-1]
            found |= {(base, not is_unit)} if base else set()
    said = [one for one in found if one[1]] or list(found)
    return said[0] if len(said) == 1 else ("", False)


def _first_sides(statements: Sequence[Statement]) -> list[Node]:
    return [side.tree for statement in statements[:1] for side in statement.sides[:2] if side.tree]


def _numeral(token: Token) -> str:
    tree = token.mention.expression if token.mention else None
    word = tree.text if tree else lexicon.NUMBER_WORDS.get(token.text, token.text)
    return word if word == "e" or (word.isdigit() and len(word) < 4 and int(word) > 1) else ""


def figures(sentence: Sentence) -> Iterator[tuple[Token, Node, str]]:
    """The numbers of a sentence that follow a word for a quantity, for a worked example to draw on."""
    quantity = ""
    for at, token in enumerate(sentence.tokens):
        if match := lexicon.english().match("quantity", sentence.tokens, at):
            quantity = match.row.means
        elif quantity in ("", "other"):
            continue
        elif token.mention and not token.mention.block.display and len(token.mention.formula.statements) == 1:
            sides = syntax.trees(token.mention.formula.statements[0])
            if sides and syntax.is_closed(*sides):
                yield token, sides[0], quantity
        elif lexicon.is_numeral(token.text) and not token.text.isalnum():
            with suppress(ReadError):
                yield token, parse_expression(token.text.replace("%", r"\%")), quantity


def parameters(sentence: Sentence) -> Iterator[Entry]:
    """A mention of each number that it calls a rate, a scale or a standard deviation."""
    for match in lexicon.english().search("parameter", sentence.tokens):
        token = sentence.tokens[match.slots[0]]
        with suppress(ReadError):
            value = token.mention.expression if token.mention else parse_expression(token.text)
            if value and syntax.is_closed(value):
                yield Entry(Kind.MENTION, trees=(value,), words=PARAMETER + match.row.means)
