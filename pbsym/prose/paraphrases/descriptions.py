"""Paraphrases of what is said of symbols: their laws, their moments, and what they satisfy."""

import re
from dataclasses import replace
from itertools import pairwise, zip_longest

from pbsym.prose import laws, lexicon, syntax
from pbsym.prose.entries import BOUNDED_DIFFERENCES
from pbsym.prose.paraphrases.tokens import CLAUSE_ENDS, STOPS, last_clause, share_a_letter, states
from pbsym.prose.sentences import Token

_SATISFYING = frozenset("satisfy satisfies obey obeys fulfil fulfils fulfill fulfills has have".split())
_HAPPENING = dict.fromkeys(("hold", "occur", "happen"), ("has",)) | {"fail": ("has", "non-occurrence")}
_PLURALS = {"has": "have", "is": "are", "takes": "take", "satisfies": "satisfy"}
_OF_A_GROUP = frozenset("independent uncorrelated orthogonal disjoint sum sums".split())
PARTLY = "partly"  # takes the place of a verb that is said of only some members
_SOME = frozenset("no none neither some one half most few many several exactly only".split())
_PAIR = re.compile(
    r"(?<!\$ , )(?P<subjects>\$ and \$ (?:are|be|denote) the) (?P<first>(?:(?!and |of )[a-z]+ ){1,2})and (?:the )?"
    r"(?P<second>(?:[a-z]+ )?[a-z]*[a-rt-z] )(?:, respectively , )?(?P<owner>of (?:[a-z]+ ){0,3}\$)"
    r"(?:(?: ,)? respectively)?(?= [.,;]|$| and [a-z])"
)
_BEFORE_AN_ORDER = (",", ":", "and", "then", "now", "first", "next")
_NEW_CLAUSES = (["$"], ["let"], ["that"])


def of_the_members(tokens: list[Token]) -> list[Token]:
    """With "be independent variables" for "be a sequence of $n$ independent variables", said of a row or a family."""
    for at in range(len(tokens)):
        if whole := lexicon.english().match("word", tokens, at, "collection"):
            end = next((end for end in range(whole.end, len(tokens)) if not tokens[end].text[:1].isalpha()), at)
            named = tokens[end].mention if end > whole.end else None
            is_plain = not any(lexicon.english().has(t.text, "preposition", "copula") for t in tokens[whole.end : end])
            if is_plain and named and len(named.names) == 1 and syntax.is_row(named.names[0]):
                return [*tokens[:at], *tokens[whole.end :]]  # "consider a sequence of numbers $x_1, ..., x_n$"
    for at, (subject, copula) in enumerate(pairwise(tokens)):
        names = subject.mention.names if subject.mention and not subject.mention.is_relation else ()
        is_a_family = bool(subject.mention and syntax.general_member(subject.mention.expression))
        if (
            len(names) == 1
            and (syntax.is_row(names[0]) or is_a_family)
            and copula.text in ("be", "is", "are", "denote")
        ):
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


def with_a_uniform_law(tokens: list[Token]) -> list[Token]:
    """With "let $i$ be uniform on" for "pick an index $i$ uniformly at random from", and likewise for the passive."""
    english = lexicon.english()
    for at in (at for at, token in enumerate(tokens) if token.text == "uniformly"):
        if (manner := english.match("word", tokens, at, "uniformly from")) is None:
            continue
        let, be, *law = (Token(word, tokens[at].at) for word in ("let", "be", "uniform", "on"))
        rest = [*law, *tokens[manner.slots[0] :]]
        if at > 1 and english.has(tokens[at - 1].text, "drawn"):
            is_linked = english.has(tokens[at - 2].text, "copula")
            return [*tokens[: at - 1], *rest] if is_linked or tokens[at - 2].mention else tokens
        for start in range(max(0, at - 5), at - 1):
            verb = english.match("word", tokens, start, "draws")
            if verb and verb.end == at and (not start or tokens[start - 1].text in _BEFORE_AN_ORDER):
                return [*tokens[:start], let, tokens[at - 1], be, *rest]
    return tokens


def with_satisfies(tokens: list[Token]) -> list[Token]:
    """With "satisfies" for "obeys" or "has" before a relation, and "such that" for "whose increments satisfy".

    Where it is said of only some members, or of something unnamed, the verb becomes one that is not understood.
    """
    found = list[Token]()
    for at, (token, after) in enumerate(zip_longest(tokens, tokens[1:])):
        clause = last_clause(found) if token.text in _SATISFYING else []
        is_linking = after is not None and after.mention is not None and after.mention.is_relation
        if token.text.startswith("satisf") and _names_a_property(tokens[at + 1 :]):
            found.append(Token("has" if token.text.endswith("s") else "have", token.at))
        elif not (is_linking and token.text in _SATISFYING) or {"we", "you", "to", "i"} & {*clause[-4:]}:
            found.append(token)
        elif clause[-2:-1] == ["whose"] and share_a_letter(after, found):
            found[-2:] = [Token("such", token.at), Token("that", token.at)]
        elif "whose" in clause or any(word in _SOME and last != "for" for last, word in pairwise(["", *clause[:-1]])):
            found.append(Token(PARTLY, token.at))
        else:
            is_owned = token.text not in ("has", "have") or clause[-1:] == ["$"]
            found.append(Token("satisfies", token.at) if is_owned else token)
    return found


def _names_a_property(tokens: list[Token]) -> bool:
    """As "the bounded differences condition with constants" does."""
    found = lexicon.english().match("complement", tokens, 0)
    return found is not None and found.row.property == BOUNDED_DIFFERENCES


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


def with_one_subject(tokens: list[Token]) -> list[Token]:
    """With no "and" or comma in "the sum of $x$, $y$ and $z$ is positive", where it would start a clause about `z`."""
    english, found = lexicon.english(), list(tokens)
    for at in (at for at in range(1, len(tokens) - 2) if tokens[at].text == "and"):
        name = next((place for place in range(at + 1, min(at + 5, len(tokens) - 1)) if tokens[place].mention), 0)
        start = at - (tokens[at - 1].text == ",")
        while start > 2 and tokens[start - 2].text == "," and _names(tokens[start - 1]) and _names(tokens[start - 3]):
            start -= 2
        is_a_pair = (
            name
            and _names(tokens[start - 1])
            and _names(tokens[name])
            and (name == at + 1 or tokens[at + 1].text == "the")
        )
        if is_a_pair and (english.has(tokens[name + 1].text, "copula") or tokens[name + 1].text in _SATISFYING):
            clause = last_clause(tokens[:start])
            has_a_verb = any(english.has(word, "copula") for word in clause)
            is_of_all = clause[:1] in (["each"], ["both"], ["all"])
            if {"of", "between", "over", "among"} & {*clause} and not (has_a_verb or is_of_all):
                for place in (place for place in range(start, name) if not tokens[place].mention):
                    found[place] = Token("beside", tokens[place].at)
    return found


def _names(token: Token) -> bool:
    return token.mention is not None and not token.mention.is_relation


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
    if not is_named or states(things) or any(token.text in CLAUSE_ENDS for token in words):
        return tokens
    is_a_condition = tokens[0].text == "given" and (",", "we") not in pairwise(token.text for token in rest)
    let, be, joint = (
        Token(word, things.at) for word in (("if", "are") if is_a_condition else ("let", "be")) + ("and",)
    )
    return [*([let, count, joint] if states(count) else []), let, things, be, *words, *rest]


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


def without_each_of(tokens: list[Token]) -> list[Token]:
    """With "the events have" for "each of the events has"."""
    for at, (each, of, the) in enumerate(zip(tokens, tokens[1:], tokens[2:], strict=False)):
        is_subject = not at or tokens[at - 1].text in ("suppose", "assume", "that", "if", "let", "and")
        if is_subject and (each.text, of.text) == ("each", "of") and the.text in ("the", "these", "$"):
            verb = next((later for later in tokens[at:] if later.text in _PLURALS or later.text in STOPS), each)
            if verb.text in _PLURALS and not _OF_A_GROUP & {token.text for token in tokens}:
                rest = (Token(_PLURALS[verb.text], verb.at) if one is verb else one for one in tokens[at + 2 :])
                return [*tokens[:at], *rest]
    return tokens


def one_by_one(tokens: list[Token]) -> list[Token]:
    """With "$m$ is the mean of $X$ and $v$ is the variance of $X$" for "$m$ and $v$ are the mean and variance of"."""
    if (pair := _PAIR.search(" ".join(token.text for token in tokens))) is None:
        return tokens

    def part(name: str) -> list[Token]:
        start = len(pair.string[: pair.start(name)].split())
        return tokens[start : start + len(pair[name].split())] if pair[name] else []

    one, joint, other, verb, the = part("subjects")
    verb = verb if verb.text == "be" else Token("is", verb.at)
    said = [[verb, the, *part(noun), *part("owner")] for noun in ("first", "second")]
    start, end = (len(pair.string[:place].split()) for place in pair.span())
    return [*tokens[:start], one, *said[0], joint, other, *said[1], *tokens[end:]]


def with_smoothness(tokens: list[Token]) -> list[Token]:
    r"""With "$f$ is $L$-smooth" for "$\nabla f$ is $L$-Lipschitz" and "the gradient of $f$ is $L$-Lipschitz"."""
    words = [token.text for token in tokens]
    for at in (at for at in range(3, len(tokens)) if words[at] == "-lipschitz" and words[at - 2] in ("is", "be")):
        subject, start = tokens[at - 3], at - 3
        if subject.mention and (name := re.fullmatch(r"\s*\\nabla\s*(\\?\w+)\s*", subject.mention.block.text)):
            subject = subject._replace(
                mention=replace(subject.mention, block=replace(subject.mention.block, text=name[1]))
            )
        elif words[max(0, at - 6) : at - 2] == ["the", "gradient", "of", "$"]:
            start = at - 6
        else:
            continue
        rest = tokens[at + 1 + (words[at + 1 : at + 2] == ["continuous"]) :]
        following = [token.text for token in rest[:2]] or [""]
        if following[0] not in CLAUSE_ENDS or (following[0] == "and" and following[1:] not in _NEW_CLAUSES):
            continue  # more may be said of the gradient
        return [*tokens[:start], subject, *tokens[at - 2 : at], tokens[at]._replace(text="-smooth"), *rest]
    return tokens
