"""Whether the text has given a standard notation of a step a meaning of its own."""

import re
from itertools import pairwise

from pbsym.check.quickcheck import screen
from pbsym.errors import TermError
from pbsym.latex.read import Node, ReadError
from pbsym.latex.read.elaborate.usage import Usage
from pbsym.latex.read.tree import factors_of, unscripted
from pbsym.prose import glosses, syntax
from pbsym.prose.elaborate.problem import Problem
from pbsym.prose.entries import LINKED, REDEFINED, Entry
from pbsym.prose.goals import Assertion, Modality
from pbsym.terms.plain import plain_name

_OF_MEASURES = ("E", "Pr", "Var", "Cov", "KL")  # their usual definitions bring in a mean or a density


def redefined(problem: Problem) -> Entry | None:
    """The words or the equation that do so, for the step or for a definition or a law that it uses."""
    step, bodies = problem.step, [tree for entry, _ in problem.definitions for tree in entry.trees[1:]]
    for entry in (entry for entry in problem.entries if entry.words.startswith(REDEFINED)):
        name = entry.words.removeprefix(REDEFINED)
        if any(re.split("[_(]", variable.name)[0] == name for variable in problem.claim.variables):
            continue  # it was read as an unknown
        if name in glosses.notations_in(step.left, step.right, *bodies) and not _is_the_usual(entry, name):
            return entry
    laws = {factors_of(entry.trees[1])[0] for entry in problem.entries if entry.relation == "sim"}
    families = {law for law in laws if law.text.startswith((r"\mathcal{N}", r"\mathrm"))}
    return next((e for e in problem.entries if e.words == LINKED and families.intersection(e.trees)), None)


def as_an_increment(problem: Problem) -> str:
    """A Δx that was read as a product, where that matters: it divides or has a power, and Δ never stands alone."""
    step, delta = problem.step, Node("symbol", r"\Delta")
    if not any(variable.name == delta.text for variable in problem.claim.variables):
        return ""
    nodes = [node for side in step.sides if side for node in side.walk()]
    runs = {run: [after for one, after in pairwise(run.args) if one == delta] for run in nodes if run.kind == "run"}
    letters = [after for run in nodes for after in runs.get(run, ()) if unscripted(after).kind == "symbol"]
    if len(letters) < nodes.count(delta) or any(delta.text in entry.keys for entry in problem.entries):
        return ""
    divides = any(node.kind == "fraction" and delta in node.args[1].walk() for node in nodes)
    return f"Δ{plain_name(unscripted(letters[0]).text)}" if divides or any(one.kind == "sup" for one in letters) else ""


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
