r"""Means over a variable that is uniform on `\{1, \dots, n\}`, written out as averages."""

import re
from dataclasses import replace

from pbsym.latex.read import Node, parse_expression, spell
from pbsym.latex.read.elaborate.usage import Usage, scripts_of
from pbsym.latex.read.tree import run_of, unscripted
from pbsym.prose import recurrences, syntax
from pbsym.prose.entries import AVERAGED_OVER, LINKED, NOISE, SAYING, WORDS, Entry, Kind
from pbsym.prose.goals import Assertion

_UNIFORM = re.compile(r"(\\\w+\{)?U(nif(orm)?)?\}?", re.IGNORECASE)


def with_averages_written_out(claim: Assertion) -> Assertion:
    """If one such variable is all that is random in the means of the step. It then only keeps its range."""
    laws = [(entry, values) for entry in claim.context if (values := _values(entry))]
    if len(laws) != 1 or not syntax.has_average(claim.left, claim.right):
        return claim
    (law, values), drawn = laws[0], laws[0][0].trees[0]
    defined = {e.trees[0]: e.trees[1] for e in claim.context if _is_defined_by(e, drawn)}
    trees = [*filter(None, claim.sides), *(tree for entry in claim.context for tree in entry.trees)]
    index = next((letter for letter in "jklmr" if letter not in syntax.symbols(*trees)), None)
    if index is None or syntax.letter(drawn) in syntax.symbols(values):
        return claim
    writer = _Writer(drawn, values, index, defined, _other_random_letters(claim, law, defined))
    sides = tuple(side and writer.written(side) for side in claim.sides)
    ranged = replace(law, relation="in", trees=(drawn, values), words=AVERAGED_OVER, origin=law)
    described = [entry for entry in claim.context if entry.kind is Kind.SORT and drawn in entry.subjects]
    context = tuple(ranged if e is law else Entry(Kind.MENTION) if e in described else e for e in claim.context)
    found = replace(claim, sides=sides, context=context)
    return claim if syntax.has_average(found.left, found.right) else found


def _values(law: Entry) -> Node | None:
    """The set, if the entry gives one name a uniform law on the integers from 1."""
    if law.kind is not Kind.CONDITION or law.relation != "sim" or not syntax.is_name(law.trees[0]):
        return None
    name, *rest = syntax.factors(law.trees[1])
    if len(rest) != 1 or not _UNIFORM.fullmatch(name.text):
        return None
    values = rest[0].args[0] if rest[0].is_a("group", "()") and rest[0].args else rest[0]
    return values if values.kind == "group" and syntax.counted_to(values) else None


def _is_defined_by(entry: Entry, drawn: Node) -> bool:
    return entry.kind is Kind.DEFINITION and syntax.is_name(entry.trees[0]) and drawn in entry.trees[1].walk()


def _other_random_letters(claim: Assertion, law: Entry, defined: dict[Node, Node]) -> frozenset[str]:
    """Those with a law of their own, and those that the text ties to the draw in a way that is not written out."""
    found = set[str]()
    for entry in (entry for entry in claim.context if entry is not law):
        is_random = entry.relation == "sim" or entry.words in ("random", "random vector", "iid", NOISE)
        is_tied = entry.kind in (*SAYING, *WORDS, Kind.UNREAD) and bool(law.letters & _free_letters(entry))
        if entry.words == LINKED and not law.letters.isdisjoint(entry.symbols):
            found |= entry.symbols
        elif (is_random or is_tied) and not (entry.trees and (entry.trees[0] in defined or _is_a_rule(entry))):
            found |= entry.letters
    found -= law.letters
    while (
        more := {s for e in claim.context if e.kind is Kind.DEFINITION and e.symbols & found for s in e.letters} - found
    ):
        found |= more
    return frozenset(found)


def _free_letters(entry: Entry) -> frozenset[str]:
    return entry.symbols - Usage(entry.trees).bound


def _is_a_rule(entry: Entry) -> bool:
    return len(entry.trees) == 2 and recurrences.order(*entry.trees) > 0


class _Writer:
    def __init__(
        self, drawn: Node, values: Node, index: str, defined: dict[Node, Node], random: frozenset[str]
    ) -> None:
        self.drawn, self.defined, self.random = drawn, defined, random
        self.size, self.index = spell(syntax.counted_to(values) or values), Node("symbol", index)

    def written(self, tree: Node) -> Node:
        parts = list[Node]()
        for part in map(self.written, tree.args):
            mean = self._mean(parts[-1], unscripted(part)) if tree.kind == "run" and parts else None
            if mean:
                part = replace(syntax.replaced(part, unscripted(part), mean), start=parts.pop().start)
                parts += [Node("op", "*")] * bool(parts and syntax.is_name(parts[-1]))
            parts.append(part)
        return run_of(parts) if tree.kind == "run" and len(parts) == 1 else replace(tree, args=tuple(parts))

    def _mean(self, operator: Node, bracket: Node) -> Node | None:
        core, (script, power) = unscripted(operator), scripts_of(operator)
        is_one = core.is_a("operator", "E", "Var") or core.is_a("symbol", "E")
        if (
            not (is_one and bracket.is_a("group", "()", "[]") and bracket.args)
            or power
            or script not in (None, self.drawn)
        ):
            return None
        operand, *given = bracket.args[0].args if bracket.args[0].is_a("list", "mid") else bracket.args
        operand = syntax.rewritten(operand, self._unfolded)
        if not (self._is_alone(operand, given) and all(map(self._is_earlier, given))):
            return None
        term = spell(syntax.rewritten(operand, {self.drawn: self.index}.get))
        mean = rf"\frac{{1}}{{{self.size}}} \sum_{{{self.index.text}=1}}^{{{self.size}}} ({term})"
        return parse_expression(f"({mean}^2 - ({mean})^2)" if core.text == "Var" else f"({mean})")

    def _unfolded(self, node: Node) -> Node | None:
        return Node("group", "()", (self.defined[node],)) if node in self.defined else None

    def _is_alone(self, operand: Node, given: list[Node]) -> bool:
        """Whether the draw stands free in it, and nothing else there may depend on the draw or on chance."""
        rest = syntax.rewritten(operand, {self.drawn: self.index}.get)
        others = syntax.symbols(rest) - {self.index.text}
        hidden = self.random | syntax.symbols(*map(unscripted, (self.drawn, *self.defined)))
        has_capitals = not others.isdisjoint(set("UVWXYZ") - syntax.symbols(*given))
        is_free = rest != operand and spell(self.drawn) not in Usage([operand]).bound
        return is_free and others.isdisjoint(hidden) and not has_capitals and self._is_earlier(rest)

    def _is_earlier(self, tree: Node) -> bool:
        """Whether it has neither the draw nor a later member of a sequence, such as `x_{t+1}`."""
        members = filter(None, map(recurrences.member, tree.walk()))
        is_later = any(one.at.letter and one.at.offset > 0 for one in members)
        return not is_later and {self.drawn, *self.defined}.isdisjoint(tree.walk())
