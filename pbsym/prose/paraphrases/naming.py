"""Paraphrases of the ways to name or define a symbol."""

import re
from collections.abc import Sequence

from pbsym.latex.read import Node
from pbsym.latex.read.elaborate.unknowns import is_asymptotic
from pbsym.latex.read.tree import unscripted
from pbsym.prose import laws, lexicon, syntax
from pbsym.prose.paraphrases.tokens import CLAUSE_ENDS, share_a_letter, states
from pbsym.prose.sentences import Token

_NAMING = ("write", "denote", "call", "writing", "denoting")
_CHOOSING = frozenset("choose choosing set setting pick picking select selecting tune tuning".split())
_CHOSEN = re.compile(r"(?P<noun>[a-z-]+(?: [a-z-]+)??)(?: (?:equal )?to(?: be)?| as)?")
_QUALIFYING = re.compile(r"(al|ly|st)\b|(ing|ed)$")  # "initial", "roughly", "first", "exceeding"
_OPTIMISING = ("minimise", "minimize", "maximise", "maximize")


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
        if verb.text not in _NAMING or (at and text(at - 1) not in ("we", "us", *CLAUSE_ENDS)):
            continue
        let, be = Token("letting" if verb.text.endswith("ing") else "let", verb.at), Token("be", verb.at)
        is_defined = verb.text == "write" and _is_an_equation(tokens, at + 1, names_first=True)
        if (is_name(at + 1) or is_defined) and text(at + 2) == "for" and is_determiner(at + 3):
            tokens = [*tokens[:at], let, tokens[at + 1], be, *tokens[at + 3 :]]
        elif text(at + 1) == "by" and is_name(at + 2) and is_determiner(at + 3):
            tokens = [*tokens[:at], let, tokens[at + 2], be, *tokens[at + 3 :]]
        elif is_determiner(at + 1) or text(at + 1) in ("its", "their"):
            end = next(end for end in range(at, len(tokens) + 1) if text(end) in CLAUSE_ENDS)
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
    return joint in CLAUSE_ENDS and (joint != "," or after in ("and", "so", "then", "we", "which", "the"))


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
    is_attribute = syntax.is_shape(value) or laws.named_family(value) or is_asymptotic(value)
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


def with_a_choice(tokens: list[Token]) -> list[Token]:
    """With "set $h = 1/n$" for "set the bandwidth to $h = 1/n$", whatever the noun."""
    for at, verb in enumerate(tokens[:-3]):
        is_initial = not at or tokens[at - 1].text in ("we", "now", "then", "by", *CLAUSE_ENDS)
        if not (verb.text in _CHOOSING and is_initial and tokens[at + 1].text in ("the", "a", "an", "our")):
            continue
        end = next((end for end in range(at + 2, len(tokens)) if tokens[end].mention), at)
        words = " ".join(token.text for token in tokens[at + 2 : end])
        mention, noun = tokens[end].mention, _CHOSEN.fullmatch(words)
        if mention and noun and _is_an_equation(tokens, end, names_first=True) and _is_plain(noun["noun"].split()):
            if _QUALIFYING.search(noun["noun"]):
                continue
            name, value = (side.tree for side in mention.formula.statements[0].sides)
            is_known = any(found.end == end for found in lexicon.english().search("noun", tokens[: end + 1]))
            if name and value and syntax.is_name(name) and not syntax.is_closed(value) and not is_known:
                return [*tokens[: at + 1], *with_a_choice(tokens[end:])]
    return tokens


def _is_plain(words: Sequence[str]) -> bool:
    """Whether they are one noun phrase, with no clause or second phrase in it."""
    return not any(lexicon.english().has(word, "preposition", "copula", "linker", "modal") for word in words)


def with_a_range(tokens: list[Token]) -> list[Token]:
    """With "with $D > 0$" for the end of "consider a class of diameter $D > 0$", where the noun is unknown."""
    english = lexicon.english()
    if tokens[1:] and tokens[0].text in ("for", "consider", "fix", "given", "take") and tokens[1].text in ("a", "an"):
        end = next((end for end, token in enumerate(tokens) if token.mention), 0)
        mention, words = tokens[end].mention, [token.text for token in tokens[2:end]]
        if mention and words[-2:-1] == ["of"] and _is_plain(words[:-2]) and not english.match("noun", tokens, end - 1):
            statements = mention.formula.statements
            is_a_size = len(statements) == 1 and [step.sign.relation for step in statements[0].steps] in ([">"], [">="])
            if is_a_size and syntax.ranged(statements[0]) and syntax.is_plain(statements[0]):
                return [*tokens[: end - 2], Token("with", tokens[end - 2].at), *tokens[end:]]
    return tokens


def with_a_supposed_equation(tokens: list[Token]) -> list[Token]:
    """With "suppose" for the "set" before an equation that is to be solved."""
    for at, token in enumerate(tokens):
        is_initial = not at or tokens[at - 1].text in ("we", "now", *CLAUSE_ENDS)
        if token.text in ("set", "setting") and is_initial and _is_an_equation(tokens, at + 1, names_first=False):
            return [*tokens[:at], Token("suppose" if token.text == "set" else "supposing", token.at), *tokens[at + 1 :]]
    return tokens


def _is_an_equation(tokens: Sequence[Token], at: int, names_first: bool) -> bool:
    """Whether one side of it is a name that the other lacks: the first, or else only the last."""
    mention = tokens[at].mention if at < len(tokens) else None
    statements = mention.formula.statements if mention else ()
    if len(statements) != 1 or [sign.relation for sign in statements[0].signs] not in (["="], [":="]):
        return False
    if (sides := syntax.trees(statements[0])) is None:
        return False
    name, value = sides if names_first else sides[::-1]
    is_named = syntax.is_definable(name) if names_first else syntax.is_name(name) and not syntax.is_definable(value)
    return is_named and syntax.letter(name) not in syntax.symbols(value)


def with_its_sense(tokens: list[Token]) -> list[Token]:
    """With "and assume" for the "that is" of "assume $X$ is tame, that is, $E[X] = 0$", which explains a new word."""
    english, words = lexicon.english(), [token.text for token in tokens]
    name = 1 + (words[1:2] == ["that"])
    if words[:1] not in (["assume"], ["suppose"], ["let"]) or words[name + 1 : name + 2] not in (
        ["is"],
        ["are"],
        ["be"],
    ):
        return tokens
    at = name + 3 + (words[name + 3 : name + 4] == [","])
    found = english.match("word", tokens, at, "sense")
    if not (found and found.end < len(tokens) and states(tokens[found.end])):
        return tokens
    is_known = any(english.match(table, tokens, name + 2) for table in ("adjective", "noun", "complement"))
    if (
        is_known
        or laws.lexicon().match("noun", tokens, name + 2)
        or not share_a_letter(tokens[found.end], tokens[: name + 1])
    ):
        return tokens
    return [*tokens[:at], Token("and", tokens[at].at), Token("assume", tokens[at].at), *tokens[found.end :]]


def with_a_minimiser(tokens: list[Token]) -> list[Token]:
    """With "be the minimiser of $R$" for "minimise the risk $R$"."""
    for at in range(2, len(tokens)):
        word, end = tokens[at].text, at + 1
        if tokens[at - 2].text == "let" and tokens[at - 1].mention and word in _OPTIMISING:
            while end < len(tokens) and tokens[end].text in ("the", "true", "empirical", "population", "risk", "loss"):
                end += 1
            if end < len(tokens) and tokens[end].mention:
                words = (Token(one, tokens[at].at) for one in ("be", "the", word + "r", "of"))
                return [*tokens[:at], *words, *with_a_minimiser(tokens[end:])]
    return tokens


def with_a_new_meaning(tokens: list[Token]) -> list[Token]:
    """With "let the activation $s$ be the ..." for "the activation $s$ is now the ...", which ends its old meaning."""
    at = next((at for at, token in enumerate(tokens[:4]) if token.mention), None)
    if at is None or not (name := tokens[at].mention) or not name.expression or (at and tokens[0].text != "the"):
        return tokens
    words = [token.text for token in tokens[at + 1 : at + 4]]
    if words[:2] not in (["is", "now"], ["now", "denotes"]) or words[2:] != ["the"] or not name.names:
        return tokens
    return [Token("let", tokens[0].at), *tokens[: at + 1], Token("be", tokens[at + 1].at), *tokens[at + 3 :]]
