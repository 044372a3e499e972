"""Which qualifiers bear on a claim: those of its document, its neighbours, its passage and its own formula."""

from collections.abc import Sequence
from math import inf

from pbsym.latex.read.formula import UNREAD_REMARK
from pbsym.prose import (
    lexicon,
    syntax,
)
from pbsym.prose.claims import Link
from pbsym.prose.clauses import (
    Force,
    Passage,
    Relation,
    Unparsed,
)
from pbsym.prose.qualifiers import qualifiers_in
from pbsym.prose.roles import Chain
from pbsym.prose.sentences import Sentence, Token, content_words, is_attributing, tokens_of

_WEAKENING = frozenset(
    {
        "hedge",
        "reductio",
        "approximate",
        "asymptotic",
        "alternative",
        "other arithmetic",
        "words inside",
        "unread remark",
    }
)
_CARRIED = frozenset({"approximate", "other arithmetic", "equation to solve", "on the event", "appeal", "dependence"})


def of_a_document(sentences: Sequence[Sentence]) -> set[str]:
    found = {"independence elsewhere"} if _speaks_of_independence(sentences) else set()
    words = {token.text for sentence in sentences for token in sentence.tokens}
    if {"rounded", "round", "places", "significant", "nearest"} & words:
        found |= {"rounding"} & {one for sentence in sentences for one in qualifiers_in(sentence.tokens)}
    return found


def carried(sentence: Sentence, before: Sentence | None, after: Sentence | None) -> set[str]:
    """The qualifiers of a next sentence with no relation of its own: it can only be about this one."""
    found = set[str]()
    if any(map(_is_in_another_script, (sentence, before))):
        found.add("foreign")
    for other, is_joined in ((before, not sentence.opens_paragraph or sentence.is_bare), (after, True)):
        if other and is_joined and not any(mention.is_relation for mention in other.mentions):
            if (
                other is before
                or not other.opens_paragraph
                or sentence.mentions[-1:]
                and sentence.mentions[-1].block.display
            ):
                found |= qualifiers_in(other.tokens) & _CARRIED
    return found


def is_bare(sentence: Sentence, passages: Sequence[Passage]) -> bool:
    """Whether the last clauses that lead up to a criterion or a likely bound, and all after it, have no content."""
    relations = [relation for passage in passages for relation in passage.of(Relation)]
    is_a_criterion = any(passage.qualifiers & {"criterion", "sufficiency"} for passage in passages)
    if not relations or not (relations[-1].chance or is_a_criterion or relations[-1].force in (Force.IF, Force.IFF)):
        return False
    words = [token.text for token in sentence.tokens if token.at < relations[-1].mention.at]
    if words and words[-1] in ("is", "becomes", "reads"):
        return False  # "the condition is" says more than that it is enough
    start = relations[-2].mention.at if relations[1:] else -1
    return not content_words([token for token in sentence.tokens if token.at > start])


def of_a_chain(chain: Chain, relation: Relation, passage: Passage, around: set[str]) -> set[str]:
    found = around | passage.qualifiers | chain.qualifiers | qualifiers_in(_remarks(relation))
    if any(link.sign.relation in ("propto", "approx", "=c") for link in chain.links):
        found.discard("approximate")  # it has signs of its own for that
    leading = [clause for clause in passage.of(Unparsed) if clause.at < relation.at]
    own = {
        "explained": _is_explained(relation, passage),
        "unit": _has_unit(relation),
        "appeal": any("ref" in link.sign.annotation for link in chain.links),
        "framed": any(clause.frame for clause in leading),
        "attributed": any(is_attributing(clause.words) for clause in leading[-1:]),
        "embedded": not relation.whole or relation.embedded,
        "universal": any(clause.force is Force.FOR_ALL for clause in passage.clauses),
    }
    return found | {name for name, applies in own.items() if applies}


def of_a_link(link: Link, of_its_chain: set[str]) -> frozenset[str]:
    """Beside the sign that states a condition, an equation may only calculate."""
    end = next((sign.start for sign in link.statement.signs[link.place + 1 :]), inf)
    if any(one.text.startswith(UNREAD_REMARK) and link.sign.start < one.start < end for one in link.statement.remarks):
        of_its_chain = of_its_chain | {"unread remark"}
    if "criterion" in of_its_chain and _may_only_calculate(link):
        return frozenset(of_its_chain - {"criterion"} | {"equation to solve"})
    return frozenset(of_its_chain)


def is_withheld(relation: Relation, qualifiers: set[str]) -> bool:
    """Whether a claim is not plainly asserted, so that no proof may use it."""
    is_unsure = not relation.whole or (
        relation.embedded and not (relation.is_reported and "criterion" not in qualifiers)
    )
    return (
        is_unsure
        or bool(qualifiers & _WEAKENING)
        or ("some chance" in qualifiers and relation.chance is None and "surely" not in qualifiers)
    )


def _is_explained(relation: Relation, passage: Passage) -> bool:
    """Whether its sentence has a reason or a proviso that was not understood."""
    english, unparsed = lexicon.english(), passage.of(Unparsed)
    is_a_statement = any(english.has(word, "copula") for clause in unparsed for word in clause.words)
    has_a_reason = any(one.force is Force.SINCE and not isinstance(one, Relation) for one in passage.clauses)
    is_trailed = not relation.whole or any(clause.at > relation.at for clause in unparsed)
    return relation.embedded or is_a_statement or has_a_reason or is_trailed


def _is_in_another_script(sentence: Sentence | None) -> bool:
    """Whether it has words in letters beyond the Latin and Greek ones."""
    return sentence is not None and sum(letter > "\u03ff" and letter.isalpha() for letter in sentence.text) > 3


def _remarks(relation: Relation) -> list[Token]:
    return tokens_of(" ".join(remark.text.lower() for remark in relation.mention.formula.remarks))


def _has_unit(relation: Relation) -> bool:
    following = [Token(word, 0) for word in relation.following]
    in_words = (lexicon.english().match("word", tokens, 0, "unit") for tokens in (following, _remarks(relation)))
    return r"\$" in relation.mention.block.text or any(in_words)


def _speaks_of_independence(sentences: Sequence[Sentence]) -> bool:
    """Other than to deny it."""
    for tokens in (sentence.tokens for sentence in sentences):
        for at, token in enumerate(tokens):
            if token.text.startswith(("independen", "i.i.d", "iid", "uncorrelated")):
                if not {"not", "no", "without"} & {other.text for other in tokens[max(0, at - 3) : at]}:
                    return True
    return False


def _may_only_calculate(link: Link) -> bool:
    """Whether it is an equation in a chain that states a condition by another sign: an order, or a last `= 0`."""
    signs = [sign.relation for sign in link.statement.signs]
    ends = [place for place, side in ((0, link.sides[0]), (len(signs) - 1, link.sides[-1])) if syntax.is_closed(side)]
    stating = [place for place, sign in enumerate(signs) if sign in syntax.ORDERS] or ends
    return link.sign.relation == "=" and bool(stating) and link.place not in stating
