"""Whether the text has given a standard notation of a step a meaning of its own."""

import re

from pbsym.check.quickcheck import screen
from pbsym.errors import TermError
from pbsym.latex.read import Node, ReadError
from pbsym.latex.read.elaborate.naming_conventions import is_capital
from pbsym.latex.read.elaborate.usage import Usage
from pbsym.latex.read.tree import factors_of
from pbsym.prose import glosses, syntax
from pbsym.prose.elaborate.problem import Problem
from pbsym.prose.entries import LINKED, REDEFINED, Entry
from pbsym.prose.goals import Assertion, Modality
from pbsym.terms import ops

_OF_MEASURES = ("E", "Pr", "Var", "Cov", "KL")  # their usual definitions bring in a mean or a density


def redefined(problem: Problem) -> Entry | None:
    """The words or the equation that do so, for the step or for a definition or a law that it uses."""
    step, bodies = problem.step, [tree for entry, _ in problem.definitions for tree in entry.trees[1:]]
    for entry in (entry for entry in problem.entries if entry.words.startswith(REDEFINED)):
        name = entry.words.removeprefix(REDEFINED)
        if any(re.split("[_(]", variable.name)[0] == name for variable in problem.claim.variables):
            continue  # it was read as an unknown
        if name == glosses.RAISED_T and all(part.op is not ops.transpose for part in problem.claim.walk()):
            continue  # it was read as a power
        if name in glosses.notations_in(step.left, step.right, *bodies) and not _is_the_usual(entry, name):
            return entry
    if any(part.op is ops.gamma for part in problem.claim.walk()):
        if growth := next((entry for entry in problem.entries if any(map(_is_of_a_class, entry.trees))), None):
            return growth
    laws = {factors_of(entry.trees[1])[0] for entry in problem.entries if entry.relation == "sim"}
    families = {law for law in laws if law.text.startswith((r"\mathcal{N}", r"\mathrm"))}
    return next((e for e in problem.entries if e.words == LINKED and families.intersection(e.trees)), None)


def _is_of_a_class(tree: Node) -> bool:
    """Whether it has a Γ with a capital below, as a growth function has. Authors soon leave that out."""
    heads = (head for head, _ in syntax.calls(tree) if head.kind == "sub" and head.args[0].text == r"\Gamma")
    return any(is_capital(symbol) for head in heads for symbol in syntax.symbols(head.args[1]))


def _is_the_usual(definition: Entry, name: str) -> bool:
    if not definition.trees:
        return False
    left, right = definition.trees
    brought_in = syntax.unknowns(right) - syntax.unknowns(left) - {"E", *Usage([right]).bound}
    if name in _OF_MEASURES and brought_in:
        return True
    is_of_laws = name in (*_OF_MEASURES, "I", "D")
    try:
        bases = ("", "2") if is_of_laws else ("",)
        seen = [screen(Assertion((left, right), ("=",), 0, Modality(), (), base)) for base in bases]
    except (ReadError, TermError):
        return is_of_laws
    return any(not one.found.witness or (is_of_laws and one.problem.opaque) for one in seen)
