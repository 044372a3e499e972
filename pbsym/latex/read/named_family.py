"""`NamedFamily`: what the reader needs to know of a family of distributions. `pbsym.distributions` has the table."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from pbsym.terms import Lambda, Term, Var


class NamedFamily(Protocol):
    """The part of `pbsym.distributions.Family` that says how it is written."""

    @property
    def name(self) -> str: ...
    @property
    def aliases(self) -> frozenset[str]: ...
    @property
    def parameters(self) -> Mapping[Var, str]: ...
    @property
    def keywords(self) -> Mapping[str, tuple[int, Lambda]]: ...
    @property
    def conventions(self) -> Sequence[str]: ...
    @property
    def caveat(self) -> str: ...
    def __call__(self, *arguments: Any) -> Term: ...


def squashed(word: str) -> str:
    """A word in lower case, without blanks and hyphens. A single letter keeps its case."""
    return word if len(word) == 1 else re.sub(r"[\s_-]", "", word).lower()
