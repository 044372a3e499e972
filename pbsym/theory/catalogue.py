"""The results by name. Listing them proves nothing and imports nothing."""

from __future__ import annotations

from difflib import get_close_matches
from importlib import import_module
from typing import TYPE_CHECKING

from pbsym.errors import InputError

if TYPE_CHECKING:
    from pbsym.steps import Derivation

# Name: module of this package, summary. The function is the name with underscores.
_SHELF = {
    "change-of-measure": ("change_of_measure", "E_Q[h] ≤ KL(Q‖P) + log E_P[e^h] for a bounded h"),
    "change-of-measure-integrable": ("change_of_measure", "the same for a Q-integrable h"),
    "change-of-measure-nonnegative": ("change_of_measure", "the same for h ≥ 0, which may be infinite"),
    "hoeffding-lemma": ("hoeffding", "the moment generating function of a bounded variable"),
    "pac-bayes": ("pac_bayes", "the linear PAC-Bayes bound for a loss in [0, 1]"),
}
_ALIASES = {"linear": "pac-bayes"}
RESULTS = {name: summary for name, (_, summary) in _SHELF.items()}


def derivation(name: str) -> Derivation:
    """Prove the result of that name from the axioms, once in a process."""
    name = _ALIASES.get(name, name)
    if name not in _SHELF:
        guesses = get_close_matches(name, [*_SHELF, *_ALIASES], 1)
        advice = f"did you mean {guesses[0]}?" if guesses else "`pbsym list` names them"
        raise InputError(f"there is no result named {name!r}; {advice}")
    module = import_module(f"pbsym.theory.{_SHELF[name][0]}")
    return getattr(module, name.replace("-", "_"))()  # type: ignore[no-any-return]
