"""Paraphrases of a sentence's tokens, in the words and the order that the grammar reads."""

from collections.abc import Sequence

from pbsym.prose.paraphrases import descriptions, naming, punctuation
from pbsym.prose.sentences import Token

_RULES = (
    descriptions.with_a_uniform_law,
    naming.with_a_new_meaning,
    descriptions.with_counted_symbols_first,
    punctuation.case_label,
    naming.with_a_value,
    naming.name_first,
    descriptions.one_by_one,
    naming.with_owner,
    descriptions.of_the_members,
    descriptions.with_independence_first,
    descriptions.with_satisfies,
    descriptions.with_a_probability,
    naming.with_a_choice,
    naming.with_a_range,
    naming.with_a_supposed_equation,
    punctuation.with_purpose_set_off,
    descriptions.without_each_of,
    descriptions.with_one_subject,
    punctuation.with_condition_set_off,
    naming.with_a_minimiser,
    descriptions.with_smoothness,
    punctuation.with_otherwise_set_off,
    descriptions.with_its_law,
    descriptions.with_moments_owned,
    punctuation.with_the_rest_of_a_waiver,
    naming.with_its_sense,
    punctuation.with_aside_last,
)


def paraphrased(tokens: Sequence[Token]) -> list[Token]:
    found = punctuation.without_brackets(tokens)
    for rule in _RULES:
        found = rule(found)
    return found
