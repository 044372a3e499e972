"""A worked example as an instance of the document's own theorem."""

from collections.abc import Iterator, Mapping
from itertools import islice, product

from pbsym import numerics
from pbsym.check import rounding
from pbsym.check.codes import Code
from pbsym.check.evidence import Evidence, Premise
from pbsym.check.premises import GRANTED, cite
from pbsym.check.quantities import Quantities
from pbsym.check.verdicts import Witness
from pbsym.claims import prove
from pbsym.kernel import Theorem, discharge, modus_ponens
from pbsym.latex.read import Node, ReadError, expression_readings, spell
from pbsym.latex.read.elaborate.propositions import ORDERS
from pbsym.latex.write import text
from pbsym.prose.elaborate.problem import Problem
from pbsym.prose.goals import Goal
from pbsym.terms import Term, ops
from pbsym.terms.plain import plain_name
from pbsym.terms.traversal import replace

MOST_TRIES = 400
MOST_UNSTATED = 2  # quantities whose values are read off the step itself


def as_instance(goal: Goal, general: Problem) -> Evidence | None:
    """For a step that bounds in numbers what the theorem bounds in symbols."""
    return _Instance(goal, general).judged(goal.step.right)


def misevaluated(goal: Goal, general: Problem) -> Evidence | None:
    """For a chain that opens with the theorem's bound in numbers: the finding, if that has another value."""
    found = _Instance(goal, general).judged(goal.step.left)
    return found if found and found.witness else None


def _from_instance(goal: Term, instance: Term) -> Theorem | None:
    """Two bounds of one value, such as log(1/0.05) and log 20, cannot be told apart by computing them."""
    same = instance.args[1].eq(goal.args[1])
    if numerics.decide(same) is None and (equal := prove(same)) and (proved := prove(goal, [instance, same])):
        return modus_ponens(discharge(same, proved.theorem), equal.theorem)
    direct = prove(goal, [instance])
    return direct.theorem if direct else None


class _Instance:
    def __init__(self, goal: Goal, general: Problem) -> None:
        self.goal, self.claim, self.theorem = goal, goal.step, general.step
        self.general, self.bound, self.cited = general, general.reading.right, cite(goal, goal.theorem)
        self.quantities = Quantities(general)
        self.values = self.quantities.values_in(goal.values)
        self.unstated = [quantity for quantity in self.quantities.terms if quantity not in self.values]
        self.direction = general.step.relation[0]

    def judged(self, side: Node) -> Evidence | None:
        """None if the text gives too little to tell."""
        try:
            written = expression_readings(side, self.general.reading.scope)[0].left
        except ReadError:
            return None
        if not self.values:
            return None
        exact = {quantity: known.forms[0] for quantity, known in self.values.items()}
        for term in self.general.terms:
            if numerics.decide(replace(term, exact)) is False:
                return Evidence(Code.FALSE_INSTANCE, f"the example does not meet {text(term)}", self.cited)
        is_figure = rounding.lone_figure(side) is not None
        if written is self.bound or is_figure:
            if self.unstated:
                return None
            expected = replace(self.bound, exact)
            if written is self.bound or numerics.decide(ORDERS[self.direction + "="](expected, written)):
                return self._concluded(replace(written, exact), exact)
        if rounding.value(written) is None or len(self.unstated) > MOST_UNSTATED:
            return None
        for put_in in islice(self._substitutions(written), MOST_TRIES):
            if rounding.agrees(replace(self.bound, put_in), written, self.direction):
                return self._concluded(written, put_in)
        return self._mismatch(written) if len(self.unstated) < MOST_UNSTATED else None

    def _substitutions(self, written: Term) -> Iterator[dict[Term, Term]]:
        """The figures as they were last written come first, since those are what an author carries on with."""
        numbers = [part for part in written.walk() if rounding.value(part) is not None]
        terms = self.quantities.terms
        choices = [self.values[quantity].forms[::-1] if quantity in self.values else numbers for quantity in terms]
        return (dict(zip(terms, choice, strict=True)) for choice in product(*choices))

    def _concluded(self, written: Term, put_in: Mapping[Term, Term]) -> Evidence:
        """A rounded figure counts only for the match: the bound is proved from the exact values."""
        exact = {q: self.values[q].forms[0] if q in self.values else value for q, value in put_in.items()}
        bounded, bound = replace(self.general.reading.left, exact), replace(self.bound, exact)
        instance = ORDERS[self.theorem.relation](bounded, bound)
        relation = ORDERS.get(self.claim.relation, instance.op or ops.le)
        goal = relation(bounded, written)
        name, sign = plain_name(spell(self.theorem.left)), "≤" if self.direction == "<" else "≥"
        source = (
            "the event of high probability of the theorem"
            if self.theorem.modality.chance
            else "an instance of the theorem"
        )
        listed = [Premise(f"{name} {sign} {text(bound)}", source, self.cited)]
        for quantity, value in exact.items():
            known = self.values.get(quantity)
            origin = (known.source, cite(self.goal, known.entry)) if known else ("read off the step", None)
            listed.append(Premise(f"{self.quantities.name(quantity)} = {text(value)}", *origin))
        hypotheses = (replace(term, exact) for term in self.general.terms)
        listed += [
            Premise(text(t), "a hypothesis of the theorem", self.cited)
            for t in hypotheses
            if numerics.decide(t) is None
        ]
        proof = _from_instance(goal, instance)
        listed += [
            Premise(text(term), GRANTED) for term in (proof.hypotheses if proof else ()) if term.key != instance.key
        ]
        grounds = (self.cited, f"{name} {sign} {text(written)}", "the theorem", tuple(listed))
        if proof:
            return Evidence(Code.INSTANCE, "", *grounds)
        if numerics.decide(relation(bound, written)) is False:
            return Evidence(Code.ROUNDED_INSTANCE, "", *grounds, notes=(rounding.UNSAFE,))
        return Evidence(Code.NO_COUNTEREXAMPLE, "its value agrees with the theorem", *grounds)

    def _mismatch(self, written: Term) -> Evidence:
        last = {quantity: known.forms[-1] for quantity, known in self.values.items()}
        given = ", ".join(f"{self.quantities.name(quantity)} = {text(value)}" for quantity, value in last.items())
        if self.unstated:
            return Evidence(
                Code.FALSE_INSTANCE, f"with {given}, that does not give this bound", self.cited, text(written)
            )
        expected = replace(self.bound, last)
        witness = Witness((), numerics.show(expected), numerics.show(written))
        detail = f"with {given}, that gives {text(expected)} {witness.lhs}, and this is {witness.rhs}"
        return Evidence(Code.FALSE_INSTANCE, detail, self.cited, text(written), witness=witness)
