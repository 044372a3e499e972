"""Certified values of terms, and the search for counterexamples. Nothing here can prove anything.

Each name is imported when first used, so that the prover can use `compiler` without loading the rest.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pbsym.numerics.certified import Certified, Enclosure, certify, decide, digits_of, enclose, show
    from pbsym.numerics.counterexamples import Search, Witness, search

from pbsym.numerics.work import Undecided, Undefined

__all__ = [
    "Certified", "Enclosure", "Search", "Undecided", "Undefined", "Witness", "certify", "decide", "digits_of",
    "enclose", "search", "show",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    home = "counterexamples" if name in ("Search", "Witness", "search") else "certified"
    return globals().setdefault(name, getattr(import_module(f"{__name__}.{home}"), name))
