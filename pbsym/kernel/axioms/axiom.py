"""The form of an axiom."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from pbsym.terms import Term, if_then


class Axiom(NamedTuple):
    """A named fact: for all values of its variables, within their types, the conditions imply the conclusion."""

    name: str
    words: str
    source: str
    conditions: Mapping[str, Term]
    conclusion: Term

    @property
    def statement(self) -> Term:
        return if_then(*self.conditions.values(), self.conclusion)


def found_in(source: str) -> Callable[..., Axiom]:
    def fact(name: str, words: str, conclusion: Term, /, **conditions: Term) -> Axiom:
        named = {condition.replace("_", " "): claim for condition, claim in conditions.items()}
        return Axiom(name, words, source, MappingProxyType(named), conclusion)

    return fact
