"""Paraphrases of a sentence's tokens, in the words and the order that the grammar reads."""

from collections.abc import Sequence
from itertools import pairwise, takewhile, zip_longest

from pbsym.latex.read import Node
from pbsym.latex.read.elaborate.unknowns import is_asymptotic
from pbsym.latex.read.tree import unscripted
from pbsym.prose import laws, lexicon, syntax
from pbsym.prose.sentences import Token

_CLAUSE_ENDS = ("", ",", ".", ";", ":", "and")
_SATISFYING = frozenset("satisfy satisfies obey obeys fulfil fulfils fulfill fulfills has have".split())
_HAPPENING = dict.fromkeys(("hold", "occur", "happen"), ("has",)) | {"fail": ("has", "non-occurrence")}
_PLURALS = {"has": "have", "is": "are", "takes": "take", "satisfies": "satisfy"}
_STOPS = (".", ";", "we", "then")
_OF_A_GROUP = frozenset("independent uncorrelated orthogonal disjoint sum sums".split())
_NAMING = ("write", "denote", "call", "writing", "denoting")
_OPTIMISING = ("minimise", "minimize", "maximise", "maximize")
PARTLY = "partly"  # takes the place of a verb that is said of only some members
_MAIN_VERBS = frozenset("is equals gives yields implies shows reads becomes".split())
_STARTS = (",", ";", ":", "suppose", "assume", "if", "then", "that", "let", "provided", "when", "whenever", "where")
_SOME = frozenset("no none neither some one half most few many several exactly only".split())


def paraphrased(tokens: Sequence[Token]) -> list[Token]:
    found = without_brackets(tokens)
    for rule in _RULES:
        found = rule(found)
    return found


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


def case_label(tokens: list[Token]) -> list[Token]:
    """With "for $k = 1$," for the "$k = 1$:" before a formula."""
    mention = tokens[0].mention if len(tokens) > 2 and tokens[1].text == ":" and tokens[2].mention else None
    if mention is None or mention.block.display or not mention.is_relation:
        return tokens
    sides = [side.tree for one in mention.formula.statements for side in one.sides]
    others = [side for side in sides if not syntax.is_closed(side)]
    is_a_case = len(others) == 1 < len(sides) and others[0] is not None and syntax.is_name(others[0])
    return [Token("for", tokens[0].at), tokens[0], Token(",", tokens[1].at), *tokens[2:]] if is_a_case else tokens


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
        if verb.text not in _NAMING or (at and text(at - 1) not in ("we", "us", *_CLAUSE_ENDS)):
            continue
        let, be = Token("letting" if verb.text.endswith("ing") else "let", verb.at), Token("be", verb.at)
        is_defined = verb.text == "write" and _is_an_equation(tokens, at + 1, names_first=True)
        if (is_name(at + 1) or is_defined) and text(at + 2) == "for" and is_determiner(at + 3):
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


def with_satisfies(tokens: list[Token]) -> list[Token]:
    """With "satisfies" for "obeys" or "has" before a relation, and "such that" for "whose increments satisfy".

    Where it is said of only some members, or of something unnamed, the verb becomes one that is not understood.
    """
    found = list[Token]()
    for token, after in zip_longest(tokens, tokens[1:]):
        clause = _last_clause(found) if token.text in _SATISFYING else []
        is_linking = after is not None and after.mention is not None and after.mention.is_relation
        if not (is_linking and token.text in _SATISFYING) or {"we", "you", "to", "i"} & {*clause[-4:]}:
            found.append(token)
        elif clause[-2:-1] == ["whose"] and _share_a_letter(after, found):
            found[-2:] = [Token("such", token.at), Token("that", token.at)]
        elif "whose" in clause or any(word in _SOME and last != "for" for last, word in pairwise(["", *clause[:-1]])):
            found.append(Token(PARTLY, token.at))
        else:
            is_owned = token.text not in ("has", "have") or clause[-1:] == ["$"]
            found.append(Token("satisfies", token.at) if is_owned else token)
    return found


def _share_a_letter(relation: Token, before: Sequence[Token]) -> bool:
    letters = [{*syntax.letters_in(one.mention.block.text)} for one in (relation, *before) if one.mention]
    return any(letters[0] & others for others in letters[1:])


def with_a_probability(tokens: list[Token]) -> list[Token]:
    """With "$A$ has probability" for "$A$ occurs with probability", and likewise for its failure."""
    found = list[Token]()
    for token in tokens:
        found.append(token)
        words = [one.text for one in found[-5:]]
        if (
            words[-2:] == ["with", "probability"]
            and len(words) > 3
            and (means := _HAPPENING.get(words[-3].rstrip("s")))
        ):
            is_each = words[-4] == "each" and len(words) == 5
            subject = found[-4 - is_each].mention
            is_apart = is_each or words[-3].endswith("s")  # "$A$ and $B$ hold with probability" may mean together
            if is_apart and subject and subject.names and not subject.is_relation:
                found[-3:-1] = [Token(word, token.at) for word in means]
    return found


def with_a_supposed_equation(tokens: list[Token]) -> list[Token]:
    """With "suppose" for the "set" before an equation that is to be solved."""
    for at, token in enumerate(tokens):
        is_initial = not at or tokens[at - 1].text in ("we", "now", *_CLAUSE_ENDS)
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


def with_one_subject(tokens: list[Token]) -> list[Token]:
    """With no "and" in "the sum of $x$ and $y$ is positive", where it would start a clause about `y`."""
    english, found = lexicon.english(), list(tokens)
    for at in range(1, len(tokens) - 2):
        before, joint, name, verb = tokens[at - 1 : at + 3]
        is_a_pair = joint.text == "and" and all(one.mention and not one.mention.is_relation for one in (before, name))
        if is_a_pair and (english.has(verb.text, "copula") or verb.text in _SATISFYING):
            clause = _last_clause(tokens[:at])
            has_a_verb = any(english.has(word, "copula") for word in clause)
            is_of_all = clause[:1] in (["each"], ["both"], ["all"])
            if {"of", "between"} & {*clause} and not (has_a_verb or is_of_all):
                found[at] = Token("beside", joint.at)
    return found


def _last_clause(tokens: Sequence[Token]) -> list[str]:
    return [*takewhile(lambda word: word not in _STARTS, (token.text for token in reversed(tokens)))][::-1]


def with_purpose_set_off(tokens: list[Token]) -> list[Token]:
    """With the comma of "to predict $y$, we sum over $x$"."""
    words = [token.text for token in tokens]
    if words[:1] != ["to"] or "we" not in words or "," in words[: (at := words.index("we"))]:
        return tokens
    return [*tokens[:at], Token(",", tokens[at].at), *tokens[at:]]


def with_condition_set_off(tokens: list[Token]) -> list[Token]:
    """With the comma of "for $X \\sim D$, the mean is" and of "for all $t > 0$, this bound gives"."""
    words = [token.text for token in tokens]
    for at in range(2, len(tokens)) if words[:1] in (["for"], ["if"]) else ():
        if words[at] in (",", *_STOPS):
            break
        if words[at] in ("the", "its", "it", "this") and _states(tokens[at - 1]):
            clause = [*takewhile(lambda word: word not in (",", *_STOPS), words[at + 1 : at + 6])]
            return [*tokens[:at], Token(",", tokens[at].at), *tokens[at:]] if _MAIN_VERBS & {*clause} else tokens
    return tokens


def with_counted_symbols_first(tokens: list[Token]) -> list[Token]:
    """With "let $X_i$ be independent draws" for "we take $n$ independent draws $X_i$"."""
    english = lexicon.english()
    found = english.match("word", tokens, 0, "introduces")
    start = found.end if found else len(tokens)
    slots = [at for at in range(start, len(tokens)) if tokens[at].mention][:2]
    if len(slots) < 2 or slots[0] != start or not english.has(tokens[slots[1] - 1].text, "counted"):
        return tokens
    count, things = (tokens[at] for at in slots)
    words, rest = tokens[start + 1 : slots[1]], tokens[slots[1] + 1 :]
    is_named = all(token.mention and len(token.mention.names) == 1 for token in (count, things))
    if not is_named or _states(things) or any(token.text in _CLAUSE_ENDS for token in words):
        return tokens
    is_a_condition = tokens[0].text == "given" and (",", "we") not in pairwise(token.text for token in rest)
    let, be, joint = (
        Token(word, things.at) for word in (("if", "are") if is_a_condition else ("let", "be")) + ("and",)
    )
    return [*([let, count, joint] if _states(count) else []), let, things, be, *words, *rest]


def with_its_law(tokens: list[Token]) -> list[Token]:
    """With "is normal with mean $m$ ..." for "follows a normal distribution with mean $m$ ...", and the like."""
    english, words = lexicon.english(), [token.text for token in tokens]
    for at in range(1, len(tokens)):
        if (verb := english.match("word", tokens, at, "has the law")) is None:
            continue
        is_uniform = words[verb.end : verb.end + 3] in (["uniform", "distribution", on] for on in ("on", "over"))
        if not (is_uniform or laws.lexicon().match("noun", tokens, verb.end)):
            continue
        before = tokens[:at]
        if not (words[at].endswith("ing") or words[at] in ("drawn", "sampled", "distributed")):
            before.append(Token("is" if words[at].endswith("s") else "be", tokens[at].at))
        elif words[at - 2 : at] in (["random", "variable"], ["random", "variables"]):
            del before[-2:]
        elif not (english.has(words[at - 1], "copula") or words[at - 1] == "and"):
            continue
        law = [token for place, token in enumerate(tokens[verb.end :]) if not (is_uniform and place == 1)]
        return [*before, *with_its_law(law)]
    return tokens


def with_moments_owned(tokens: list[Token]) -> list[Token]:
    """With "which has mean $m$ and variance $v$" for "whose mean is $m$ and whose variance is $v$"."""
    words = [token.text for token in tokens]
    for at in (at for at, word in enumerate(words) if word == "whose" and "is" in words[at + 2 : at + 4]):
        verb = words.index("is", at)
        owned = [*tokens[at + 1 : verb], *tokens[verb + 1 :]]
        found = lexicon.english().match("complement", owned, 0)
        if found and found.row.property == "moment" and found.end == verb - at:
            link = [] if words[at - 1] == "and" else [Token(word, tokens[at].at) for word in ("which", "has")]
            return with_moments_owned([*tokens[:at], *link, *owned])
    return tokens


def with_the_rest_of_a_waiver(tokens: list[Token]) -> list[Token]:
    """With no break in "it need not be diagonal, just symmetric", whose last words are what is assumed."""
    words = [token.text for token in tokens]
    for at in range(2, len(tokens) - 1) if {"need", "necessarily"} & {*words} and "not" in words else ():
        is_last = not any(token.mention for token in tokens[at:]) and words.index("not") < at
        if is_last and words[at] in ("only", "just", "merely", "yet", "but"):
            return [*tokens[: at - (words[at - 1] == ",")], Token("only", tokens[at].at), *tokens[at + 1 :]]
    return tokens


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
    if not (found and found.end < len(tokens) and _states(tokens[found.end])):
        return tokens
    is_known = any(english.match(table, tokens, name + 2) for table in ("adjective", "noun", "complement"))
    if (
        is_known
        or laws.lexicon().match("noun", tokens, name + 2)
        or not _share_a_letter(tokens[found.end], tokens[: name + 1])
    ):
        return tokens
    return [*tokens[:at], Token("and", tokens[at].at), Token("assume", tokens[at].at), *tokens[found.end :]]


def with_aside_last(tokens: list[Token]) -> list[Token]:
    """With "and mean $m$, where $a < b$" for ", where $a < b$, and mean $m$", whose mean is not that of `a`."""
    words = [token.text for token in tokens]
    for at in (at for at in range(1, len(tokens) - 3) if words[at] == ","):
        end = at + 2 + (words[at + 1] in ("where", "with"))
        if _states(tokens[end - 1]) and words[end : end + 2] == [",", "and"]:
            found = lexicon.english().match("complement", tokens, end + 2 + (words[end + 2 : end + 3] == ["with"]))
            if found and found.slots and words[found.end : found.end + 1] in ([], ["."], [","]):
                return [*tokens[:at], *tokens[end + 1 : found.end], *tokens[at:end], *tokens[found.end :]]
    return tokens


def _states(token: Token) -> bool:
    return token.mention is not None and token.mention.is_relation


def with_otherwise_set_off(tokens: list[Token]) -> list[Token]:
    """With the comma of "$y = 0$ if $x < 0$, otherwise $y = 1$"."""
    for at, (before, word, after) in enumerate(zip(tokens, tokens[1:], tokens[2:], strict=False), 1):
        if before.mention and word.text in ("otherwise", "else") and after.mention and after.mention.is_relation:
            return [*tokens[:at], Token(",", word.at), *tokens[at:]]
    return tokens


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


def without_each_of(tokens: list[Token]) -> list[Token]:
    """With "the events have" for "each of the events has"."""
    for at, (each, of, the) in enumerate(zip(tokens, tokens[1:], tokens[2:], strict=False)):
        is_subject = not at or tokens[at - 1].text in ("suppose", "assume", "that", "if", "let", "and")
        if is_subject and (each.text, of.text) == ("each", "of") and the.text in ("the", "these", "$"):
            verb = next((later for later in tokens[at:] if later.text in _PLURALS or later.text in _STOPS), each)
            if verb.text in _PLURALS and not _OF_A_GROUP & {token.text for token in tokens}:
                rest = (Token(_PLURALS[verb.text], verb.at) if one is verb else one for one in tokens[at + 2 :])
                return [*tokens[:at], *rest]
    return tokens


_RULES = (
    with_counted_symbols_first, case_label, with_a_value, name_first, with_owner, of_the_members,
    with_independence_first, with_satisfies, with_a_probability, with_a_supposed_equation, with_purpose_set_off,
    without_each_of, with_one_subject, with_condition_set_off, with_a_minimiser, with_otherwise_set_off,
    with_its_law, with_moments_owned, with_the_rest_of_a_waiver, with_its_sense, with_aside_last,
)  # fmt: skip
