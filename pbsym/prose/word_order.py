"""Rearrangements of a sentence's tokens into the order that the grammar reads."""

from collections.abc import Sequence
from itertools import pairwise

from pbsym.latex.read import Node
from pbsym.latex.read.elaborate.unknowns import is_asymptotic
from pbsym.latex.read.tree import unscripted
from pbsym.prose import laws, lexicon, syntax
from pbsym.prose.sentences import Token

_CLAUSE_ENDS = ("", ",", ".", ";", ":", "and")


def without_brackets(tokens: Sequence[Token]) -> list[Token]:
    """A bracket that holds a clause stands between commas. Other words in brackets stay where they are."""
    found, at = list[Token](), 0
    while at < len(tokens):
        end = (
            next((end for end in range(at, len(tokens)) if tokens[end].text == ")"), 0) if tokens[at].text == "(" else 0
        )
        inner = tokens[at + 1 : end]
        if not end:
            found += [tokens[at]] if tokens[at].text not in ("(", ")", '"', "“", "”", "*") else []
        elif at and len(inner) == 1 and inner[0].mention and laws.lexicon().match("noun", tokens, at - 1):
            found += tokens[at : end + 1]  # "Poisson($r$)"
        elif any(token.mention for token in inner) or lexicon.english().match("opener", inner, 0):
            found += [Token(",", tokens[at].at), *inner, Token(",", tokens[end].at)]
        elif len(inner) > 1 and inner[0].text not in ("see", "cf") or len("".join(t.text for t in inner)) > 8:
            found += inner if inner[0].text not in ("see", "cf") else []
        at = max(at, end) + 1
    return found


def name_first(tokens: list[Token]) -> list[Token]:
    """With "let $m$ be the mean" for "write $m$ for the mean", "denote by $m$ the mean", "call the mean $m$", ..."""

    def text(at: int) -> str:
        return tokens[at].text if at < len(tokens) else ""

    def is_name(at: int) -> bool:
        mention = tokens[at].mention if at < len(tokens) else None
        return mention is not None and bool(mention.names) and not mention.is_relation

    def is_determiner(at: int) -> bool:
        return lexicon.english().has(text(at), "determiner", "definite")

    for at, verb in enumerate(tokens):
        if verb.text not in ("write", "denote", "call") or (at and text(at - 1) not in ("we", "us", *_CLAUSE_ENDS)):
            continue
        let, be = Token("let", verb.at), Token("be", verb.at)
        if is_name(at + 1) and text(at + 2) == "for" and is_determiner(at + 3):
            tokens = [*tokens[:at], let, tokens[at + 1], be, *tokens[at + 3 :]]
        elif text(at + 1) == "by" and is_name(at + 2) and is_determiner(at + 3):
            tokens = [*tokens[:at], let, tokens[at + 2], be, *tokens[at + 3 :]]
        elif is_determiner(at + 1) or text(at + 1) in ("its", "their"):
            end = next(end for end in range(at, len(tokens) + 1) if text(end) in _CLAUSE_ENDS)
            link = int(text(end - 2) == "by")
            is_plain = all(text(word)[:1].isalpha() for word in range(at, end - 1))
            if is_name(end - 1) and (link or verb.text == "call" and is_plain and end - at > 3):
                tokens = [*tokens[:at], let, tokens[end - 1], be, *tokens[at + 1 : end - 1 - link], *tokens[end:]]
    return tokens


def with_a_value(tokens: list[Token]) -> list[Token]:
    """With "let $s$ be ≔ $a + b$" for each way in which words give a name to a formula."""
    for at in range(len(tokens)):
        found = lexicon.english().match("word", tokens, at, "name first", "name last")
        if found is None or not _ends_a_naming(tokens, found.end) or _is_conditional(tokens[:at]):
            continue
        name, value = (tokens[slot] for slot in (found.slots if found.row.means == "name first" else found.slots[::-1]))
        trees = [token.mention.expression if token.mention else None for token in (name, value)]
        if _is_a_value(trees[0], trees[1], is_predicate=tokens[found.slots[0] + 1].text in ("be", "is")):
            opener = Token("where" if tokens[at].text == "where" else "let", tokens[at].at)
            phrase = opener, name, Token("be", name.at), Token("≔", name.at), value
            return [*tokens[:at], *phrase, *with_a_value(_continued(tokens[at : found.end], tokens[found.end :]))]
    return tokens


def _is_conditional(before: Sequence[Token]) -> bool:
    """Whether the words so far make the value that of one case."""
    openers = lexicon.english().search("opener", before)
    return any(one.row.means in ("if", "otherwise") for one in openers) or any(
        t.text in ("for", "with") for t in before[:1]
    )


def _ends_a_naming(tokens: Sequence[Token], at: int) -> bool:
    """Whether no words follow that may qualify the value, as in "be $1$, if"."""
    joint, after, verb = ([token.text for token in tokens[at : at + 3]] + [""] * 3)[:3]
    after = "and" if after == "$" and verb in ("be", "denote", "for", "is", "to") else after
    return joint in _CLAUSE_ENDS and (joint != "," or after in ("and", "so", "then", "we", "which", "the"))


def _continued(naming: Sequence[Token], rest: Sequence[Token]) -> list[Token]:
    """The rest of the sentence, with the opener said again in "and $t$ be"."""
    joint = next((at for at, token in enumerate(rest) if token.text not in (",", "and")), 0)
    again = [*rest[:joint], Token(naming[0].text, rest[joint].at), *rest[joint:]] if joint else []
    is_alike = [token.text for token in again[joint : joint + len(naming)]] == [token.text for token in naming]
    return again if is_alike else list(rest)


def _is_a_value(name: Node | None, value: Node | None, is_predicate: bool) -> bool:
    r"""Whether the formula is a quantity, and no attribute such as `n \times n`, `C^2`, `N(0, 1)` or `O(n)`."""
    if not (name and value and syntax.is_definable(name)) or syntax.letter(name) in syntax.symbols(value):
        return False
    if syntax.is_closed(value) or r"\chi" in syntax.symbols(value):  # a number is as often one case, or a start
        return False
    is_attribute = syntax.is_shape(value) or laws.is_named_law(value) or is_asymptotic(value)
    factors = syntax.factors(value)
    is_a_class = syntax.is_name(unscripted(factors[0])) and all(part.kind == "group" for part in factors[1:])
    is_attribute = is_attribute or (is_predicate and is_a_class)  # "be $\chi^2_n$", "be $t(5)$"
    is_compound = value.kind in ("sum", "minus", "fraction", "run", "root", "binomial")
    is_compound = is_compound or value.kind in ("sup", "group") and not syntax.letter(value).isupper()
    return is_compound and not is_attribute and not any(node.kind in ("plusminus", "list") for node in value.args)


def with_owner(tokens: list[Token]) -> list[Token]:
    """With "the mean of $X$" for "be its mean", where `X` is the only symbol that the sentence has named before."""
    for at, (copula, owner, noun) in enumerate(zip(tokens, tokens[1:], tokens[2:], strict=False)):
        if copula.text in ("be", "is") and owner.text == "its" and noun.text in ("mean", "expectation", "variance"):
            named = [t for t in tokens[: at - 1] if t.mention and t.mention.names and not t.mention.is_relation]
            if len(named) == 1 and named[0].mention and len(named[0].mention.names) == 1:
                phrase = Token("the", owner.at), noun, Token("of", noun.at), named[0]
                return [*tokens[: at + 1], *phrase, *tokens[at + 3 :]]
    return tokens


def of_the_members(tokens: list[Token]) -> list[Token]:
    """With "be independent variables" for "be a sequence of $n$ independent variables", said of a row with dots."""
    for at in range(len(tokens)):
        if whole := lexicon.english().match("word", tokens, at, "collection"):
            end = next((end for end in range(whole.end, len(tokens)) if not tokens[end].text[:1].isalpha()), at)
            named = tokens[end].mention if end > whole.end else None
            is_plain = not any(lexicon.english().has(t.text, "preposition", "copula") for t in tokens[whole.end : end])
            if is_plain and named and len(named.names) == 1 and syntax.is_row(named.names[0]):
                return [*tokens[:at], *tokens[whole.end :]]  # "consider a sequence of numbers $x_1, ..., x_n$"
    for at, (subject, copula) in enumerate(pairwise(tokens)):
        names = subject.mention.names if subject.mention and not subject.mention.is_relation else ()
        if len(names) == 1 and syntax.is_row(names[0]) and copula.text in ("be", "is", "are", "denote"):
            whole = lexicon.english().match("word", tokens, at + 2, "collection")
            end = whole.end if whole else at + 2
            count = tokens[end].mention if end < len(tokens) else None
            end += bool(count and count.expression and (count.expression,) == names[0].args[-1].args[1:])
            if end > at + 2 and tokens[end:] and not lexicon.english().has(tokens[end].text, "determiner", "definite"):
                return [*tokens[: at + 2], *tokens[end:]]
    return tokens


def with_independence_first(tokens: list[Token]) -> list[Token]:
    """With "i.i.d and drawn from" for "drawn independently from"."""
    for at in range(len(tokens)):
        if found := lexicon.english().match("word", tokens, at, "drawn independently"):
            words = (Token(word, tokens[at].at) for word in ("i.i.d", "and", "drawn", "from"))
            is_predicate = at > 1 and tokens[at - 2].mention and tokens[at - 1].text in ("be", "are", "is")
            return [*tokens[:at], *words, *tokens[found.end :]] if is_predicate else tokens
    return tokens
