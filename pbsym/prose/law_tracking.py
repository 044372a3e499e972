"""Which written-out law a later step may compute with, and whether the words since have changed the setting."""

import re
from collections.abc import Iterable
from fractions import Fraction

from pbsym.latex.read import Node
from pbsym.prose import finite_laws, syntax
from pbsym.prose.clauses import Force
from pbsym.prose.context import Context
from pbsym.prose.entries import FINITE_LAW, NEW_SETTING, SAYING, Entry, Kind
from pbsym.prose.finite_laws import FiniteLaw
from pbsym.prose.qualifiers import qualifiers_in
from pbsym.prose.sentences import Sentence

# Words that lead to a value, or name it, and say nothing of which law it is under
PLAIN_WORDS = frozenset(
    """a also an and are as at be bit bits by calculate calculation computation compute computing conditional correct
    covariance decimal definition denote directly distribution divergence entropies entropy equal equals expectation
    expected finally find first follows for from gives get gets has have hence here in indeed information is it its
    joint kl law likewise marginal marginals mean means measured moment mutual nat nats obtain of over per places
    probabilities probability read relative rows columns second see shannon similarly since so solution source sum
    summing symbol table that the their then therefore these this thus to total use using value values variance we
    where whereas which while with yields example answer above measuring chain rule formula outcomes""".split()
)
_OPENERS = frozenset("for under after now next instead if when in with".split())
_CONDITIONS = frozenset("if given when conditional conditionally not would were under".split())
_INEXACT = frozenset({"rounding", "approximate", "hedge"})


def is_plain(sentence: Sentence) -> bool:
    return all(
        token.text in PLAIN_WORDS for token in sentence.tokens if len(token.text) > 1 and token.text[0].isalpha()
    )


def law_in(sentence: Sentence) -> FiniteLaw | None:
    """The law that it writes out, in words, as cases or at points."""
    statements = [statement for mention in sentence.mentions for statement in mention.formula.statements]
    stated = (syntax.trees(one) for one in statements if [sign.relation for sign in one.signs] == ["="])
    equations = [*filter(None, stated)]
    if law := next(filter(None, (finite_laws.in_cases(*sides) for sides in equations)), None):
        return law
    if re.search(r"probabilit|w\.p", sentence.text) and (law := finite_laws.in_words(sentence.with_formulas)):
        return law
    return finite_laws.at_points(_names(sentence), equations) if len(equations) > 1 else None


def _names(sentence: Sentence) -> list[Node]:
    return [name for mention in sentence.mentions if not mention.is_relation for name in mention.names]


class LawTracker:
    def __init__(self) -> None:
        self._unused: set[str] = set()  # the letters whose latest law no claim has followed

    def entry(self, law: FiniteLaw, lead_in: Sentence | None, context: Context) -> Entry | None:
        """A hypothesis not understood, which a step that computes may read if it is the one law of its variables.

        None for a marginal of the law in force. Two laws with no claim between them may be two exercises.
        """
        said = [entry for variable in law.variables for entry in context.on(variable)]
        rivals = [entry for entry in said if entry.words.startswith(FINITE_LAW) or entry.relation == "sim"]
        if rivals and rivals[-1].words == FINITE_LAW and _is_a_marginal(law, rivals[-1]):
            return None
        letters = syntax.symbols(*law.variables)
        is_sure = not rivals and self._unused.isdisjoint(letters) and not (lead_in and _qualifies(lead_in, law))
        self._unused |= letters
        words = FINITE_LAW if is_sure else f"{FINITE_LAW} in question"
        return Entry(Kind.UNREAD, law.variables, (law.tree(),), words=words, force=Force.LET, renews=True)

    def note_claims(self, letters: Iterable[str]) -> None:
        self._unused.difference_update(letters)


def change_of_setting(context: Context) -> Entry | None:
    """A mention of it, if a law is in force."""
    for one in reversed(context.firm):
        if one.entry.words == NEW_SETTING:
            break
        if one.entry.words == FINITE_LAW or _gives_a_mass(one.entry):
            return Entry(Kind.MENTION, words=NEW_SETTING)
    return None


def opens_a_case(sentence: Sentence) -> bool:
    """As "for the fair coin" does."""
    return bool(sentence.tokens) and sentence.tokens[0].text in _OPENERS and not is_plain(sentence)


def _gives_a_mass(entry: Entry) -> bool:
    is_a_value = entry.kind in SAYING and entry.relation == "=" and syntax.number(entry.trees[1]) is not None
    return is_a_value and entry.trees[0].kind == "run" and finite_laws.is_a_probability(entry.trees[0].args[0])


def _qualifies(lead_in: Sentence, law: FiniteLaw) -> bool:
    """Whether the sentence makes it conditional or inexact, or the law of another variable."""
    others = {name for name in _names(lead_in) if name.text.isupper()} - {*law.variables}
    is_of_others = bool(others) and any(variable.text.isupper() for variable in law.variables)
    is_conditional = not _CONDITIONS.isdisjoint(token.text for token in lead_in.tokens)
    return is_of_others or is_conditional or not _INEXACT.isdisjoint(qualifiers_in(lead_in.tokens))


def _is_a_marginal(law: FiniteLaw, joint: Entry) -> bool:
    if not {*law.variables} < {*joint.subjects}:
        return False
    masses, place = dict[Node, Fraction | float](), joint.subjects.index(law.variables[0])
    for point, mass in FiniteLaw.of(joint.subjects, *joint.trees).masses.items():
        masses[point[place]] = masses.get(point[place], 0) + (syntax.number(mass) or 0)
    return masses == {point[0]: syntax.number(mass) for point, mass in law.masses.items()}
