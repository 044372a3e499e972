"""Certified values of terms, and the search for counterexamples. Nothing here can prove anything."""

from pbsym.numerics.certified import Certified, Enclosure, certify, decide, digits_of, enclose, show
from pbsym.numerics.counterexamples import Search, Witness, search
from pbsym.numerics.work import Undecided, Undefined

__all__ = [
    "Certified", "Enclosure", "Search", "Undecided", "Undefined", "Witness", "certify", "decide", "digits_of",
    "enclose", "search", "show",
]  # fmt: skip
