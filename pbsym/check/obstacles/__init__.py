"""Why a counterexample to a step as read may be none to the step as meant. Each obstacle leaves it `unchecked`.

An obstacle of meaning always stands. One of ignorance falls if a small edit makes the step an identity, since what is
not known of a symbol only narrows its values.
"""

from pbsym.check.obstacles.context import of_context, of_grounds
from pbsym.check.obstacles.ignorance import defines_anew, of_ignorance
from pbsym.check.obstacles.meaning import (
    OF_THE_SENTENCE,
    TERMS_LEFT_OUT,
    leaves_typos_visible,
    may_be_tight,
    of_meaning,
    of_wording,
)

__all__ = [
    "OF_THE_SENTENCE",
    "TERMS_LEFT_OUT",
    "defines_anew",
    "leaves_typos_visible",
    "may_be_tight",
    "of_context",
    "of_grounds",
    "of_ignorance",
    "of_meaning",
    "of_wording",
]
