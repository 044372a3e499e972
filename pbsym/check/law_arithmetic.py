"""Probabilities, moments and entropies under a law on a few points, written out in numbers."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from pbsym import numerics
from pbsym.latex.read import Node, expression_readings, parse_expression, spell
from pbsym.latex.read.tree import run_of
from pbsym.prose import syntax
from pbsym.prose.elaborate.sorts import empty_scope
from pbsym.prose.entries import FINITE_LAW, Entry
from pbsym.prose.finite_laws import FiniteLaw, Point, are_masses, is_a_probability, is_a_value
from pbsym.terms import PROP

Outcome = dict[Node, Node]  # a value for each random variable
Weighted = list[tuple[Outcome, Fraction]]


class NoValue(Exception):
    """The law does not give the quantity a value."""


def outcome_named(call: Node) -> Outcome:
    """That of `P(X = 0, Y = 1)` or `p_X(0)`, or an empty one."""
    if call.kind != "run" or len(call.args) != 2 or not is_a_probability(call.args[0]) or not call.args[1].args:
        return {}
    head, items = call.args[0], call.args[1].args[0].items()
    if head.kind == "sub":
        return {head.args[1]: items[0]} if len(items) == 1 and is_a_value(items[0]) else {}
    equations = [item.args for item in items if item.kind == "chain" and len(item.args) == 3]
    outcome = {name: value for name, sign, value in equations if sign.text == "="}
    return dict(sorted(outcome.items(), key=lambda pair: spell(pair[0]))) if len(outcome) == len(items) else {}


class Writer:
    def __init__(self, law: FiniteLaw | None, definitions: dict[Node, Entry], is_of_information: bool) -> None:
        """Only if the text `is_of_information` is an `H` of plain numbers an entropy."""
        self.law, self.definitions, self.is_of_information = law, definitions, is_of_information
        self.logarithm = r"\log"
        self.used: list[Entry] = []
        self.has_computed = self.uses_the_law = False

    def written(self, tree: Node) -> Node:
        """The tree with each call of `P`, `E`, `H` and their like replaced by arithmetic."""
        if syntax.is_closed(tree):
            return tree
        parts, pending = [], list(tree.args)
        while pending:
            part = pending.pop(0)
            if tree.kind == "run" and pending and (value := self._call(part, pending[0])):
                part, self.has_computed = value, True
                pending.pop(0)
            parts.append(self.written(part))
        return run_of(parts) if tree.kind == "run" else replace(tree, args=tuple(parts))

    def _call(self, head: Node, bracket: Node) -> Node | None:
        if bracket.kind == "sup":  # E[X]^2 is the square of the mean, but E(X - 1)^2 the mean of the square
            inner = bracket.args[0]
            is_outside = inner.args and syntax.is_name(inner.args[0]) and inner.text == "[]"
            base = self._call(head, inner) if is_outside else None
            return base and replace(bracket, args=(base, bracket.args[1]))
        if not bracket.is_a("group", "()", "[]", "{}") or not bracket.args:
            return None
        latex = self._quantity(head, bracket)
        return parse_expression(rf"\left({latex}\right)") if latex else None

    def _quantity(self, head: Node, bracket: Node) -> str:
        inside, name = bracket.args[0], spell(head)
        subject, given = inside.args if inside.is_a("list", "mid") and len(inside.args) == 2 else (inside, None)
        is_a_divergence = (name == "D" or head.is_a("operator", "KL")) and inside.is_a("list", "parallel")
        if is_a_divergence and self._have_one_support(inside.args):
            return self._divergence(*map(self._masses, inside.args[:2]))
        if name == "H" and syntax.is_closed(inside) and not self.is_of_information:
            raise NoValue
        if name == "H" and isinstance(share := syntax.number(inside), Fraction) and 0 < share < 1:
            return self._entropy([share, 1 - share])
        if name == "H" and (inside in self.definitions or syntax.is_closed(inside)) and not self._is_random(inside):
            return self._entropy(self._masses(inside))
        if outcome := outcome_named(Node("run", "", (head, bracket))) if head.kind == "sub" else {}:
            ((variable, value),) = outcome.items()
            head, subject = head.args[0], Node("chain", "", (variable, Node("sign", "="), value))
        if head.kind == "sub" or not (is_a_probability(head) or head.text in ("E", "Var", "Cov", "H", "I")):
            return ""
        conditions = given.items() if given else ()
        events = [item for item in conditions if item.kind in ("chain", "logic")]
        known = [item for item in conditions if item not in events]
        outcomes = self._conditioned(events)
        if head.text in ("H", "I"):
            return self._information(head.text, subject, known, outcomes)
        if known:
            raise NoValue
        if is_a_probability(head):
            return _latex(sum((mass for one, mass in outcomes if self._holds(subject, one)), Fraction()))
        return self._moment(head.text, subject.items(), outcomes)

    def _conditioned(self, events: Sequence[Node]) -> Weighted:
        if (law := self.law) is None:
            raise NoValue
        self.uses_the_law = True
        outcomes = [(dict(zip(law.variables, point, strict=True)), _exact(mass)) for point, mass in law.masses.items()]
        kept = [(one, mass) for one, mass in outcomes if mass and all(self._holds(event, one) for event in events)]
        if not (total := sum(mass for _, mass in kept)):
            raise NoValue
        return [(one, mass / total) for one, mass in kept]

    def _moment(self, name: str, bodies: Sequence[Node], outcomes: Weighted) -> str:
        if len(bodies) != 1 + (name == "Cov"):
            raise NoValue

        def mean(*factors: Node) -> str:
            terms = ([_latex(mass), *(f"({spell(self._at(f, one))})" for f in factors)] for one, mass in outcomes)
            return "(" + " + ".join(map(r" \cdot ".join, terms)) + ")"

        first, last = bodies[0], bodies[-1]
        return mean(first) if name == "E" else rf"{mean(first, last)} - {mean(first)} \cdot {mean(last)}"

    def _information(self, name: str, subject: Node, known: Sequence[Node], outcomes: Weighted) -> str:
        def entropy(*variables: Node) -> str:
            masses = defaultdict[Point, Fraction](Fraction)
            for one, mass in outcomes:
                masses[tuple(self._value(variable, one) for variable in (*variables, *known))] += mass
            return f"({self._entropy([*masses.values()])})"

        if name == "H":
            return entropy(*subject.items()) + (f" - {entropy()}" if known else "")
        if not subject.is_a("list", ";", ",") or len(subject.args) != 2:
            raise NoValue
        first, second = (part.items() for part in subject.args)
        return f"{entropy(*first)} + {entropy(*second)} - {entropy(*first, *second)} - {entropy()}"

    def _entropy(self, masses: Sequence[Fraction]) -> str:
        return self._divergence(masses, [mass * mass for mass in masses])

    def _have_one_support(self, names: Sequence[Node]) -> bool:
        tables = (entry for name in names if (entry := self.definitions.get(name)) and entry.words == FINITE_LAW)
        return len({tuple(row.args[0] for row in entry.trees[0].args) for entry in tables}) < 2

    def _divergence(self, first: Sequence[Fraction], second: Sequence[Fraction]) -> str:
        pairs = [(p, q) for p, q in zip(first, second, strict=False) if p]
        if len(first) != len(second) or not all(q for _, q in pairs):
            raise NoValue
        return " + ".join(f"{_latex(p)} {self.logarithm}({_latex(p / q)})" for p, q in pairs)

    def _masses(self, tree: Node) -> list[Fraction]:
        """Of `(1/2, 1/4, 1/4)`, or of a name for it."""
        tree = self._unfolded(tree)
        items = (tree.args[0] if tree.is_a("group", "()", "[]") and tree.args else tree).items()
        if len(items) < 2 or not are_masses(items):
            raise NoValue
        return [*map(_exact, items)]

    def _unfolded(self, name: Node) -> Node:
        if (entry := self.definitions.get(name)) is None:
            return name
        self.used += [entry] * (entry not in self.used)
        if entry.words == FINITE_LAW:
            return Node("list", ",", tuple(row.args[-1] for row in entry.trees[0].args))
        return entry.trees[1]

    def _is_random(self, tree: Node) -> bool:
        body = self._unfolded(tree)
        return self.law is not None and any(node in self.law.variables for node in body.walk())

    def _at(self, tree: Node, outcome: Outcome, unfolding: tuple[Node, ...] = ()) -> Node:
        """The tree with the values put in. An inner mean is computed first."""
        if tree in outcome:
            return Node("group", "()", (outcome[tree],))
        if tree in self.definitions and tree not in unfolding:
            return Node("group", "()", (self._at(self._unfolded(tree), outcome, (*unfolding, tree)),))
        if tree.kind == "sup" and tree.args[1] in outcome:  # a bracket there would make it an index
            return replace(tree, args=(self._at(tree.args[0], outcome, unfolding), outcome[tree.args[1]]))
        if syntax.is_name(tree):
            return tree
        tree = self.written(tree)
        return replace(tree, args=tuple(self._at(part, outcome, unfolding) for part in tree.args))

    def _value(self, variable: Node, outcome: Outcome) -> Node:
        """One spelling for each value. In an entropy, `XY` may be a pair or a product."""
        if variable in outcome:
            return outcome[variable]
        if variable.kind in ("run", "chain", "logic") or self.law is None:
            raise NoValue
        values = (self._at(variable, dict(zip(self.law.variables, point, strict=True))) for point in self.law.masses)
        own = self._at(variable, outcome)
        equal = [value for value in values if _is_true(Node("chain", "", (value, Node("sign", "="), own)))]
        return next(iter(equal), own)

    def _holds(self, event: Node, outcome: Outcome) -> bool:
        if len(event.items()) > 1 or event.is_a("logic", "and", "or"):
            return (any if event.text == "or" else all)([self._holds(part, outcome) for part in event.args])
        if event.kind == "chain" and len(event.args) == 3 and event.args[0] in outcome and self.law:
            name, sign, value = event.args
            taken = [*_spellings(*(point[self.law.variables.index(name)] for point in self.law.masses))]
            if sign.text in ("=", "!=") and syntax.number(value) is None and next(_spellings(value)) in taken:
                return ([*_spellings(value)] == [*_spellings(outcome[name])]) == (sign.text == "=")
        return _is_true(self._at(event, outcome))


def _spellings(*values: Node) -> Iterator[str]:
    return (value.text.strip() if value.kind == "text" else spell(value) for value in values)


def _is_true(event: Node) -> bool:
    tree = parse_expression(spell(event))
    claim = expression_readings(tree, empty_scope(""))[0].left if syntax.is_closed(tree) else None
    if claim is None or claim.type is not PROP or (truth := numerics.decide(claim)) is None:
        raise NoValue
    return truth


def _exact(mass: Node) -> Fraction:
    return Fraction(syntax.number(mass) or 0)


def _latex(number: Fraction) -> str:
    return str(number) if number.denominator == 1 else rf"\frac{{{number.numerator}}}{{{number.denominator}}}"
