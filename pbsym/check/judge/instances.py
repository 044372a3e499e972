"""A worked example as an instance of the document's own theorem."""

from collections.abc import Iterator, Mapping
from itertools import islice, product

from pbsym import numerics
from pbsym.check.context import Claim, shapes
from pbsym.check.context.problem import Problem
from pbsym.check.judge import rounding
from pbsym.check.judge.outcome import Outcome
from pbsym.check.judge.quantities import Quantities, Value
from pbsym.check.verdicts import Assumption, Verdict, Witness
from pbsym.claims import prove
from pbsym.kernel import Theorem, discharge, modus_ponens
from pbsym.latex.read import Node, ReadError, expression_readings, spell
from pbsym.latex.write import text
from pbsym.terms import Term, ops
from pbsym.terms.plain import plain_name
from pbsym.terms.traversal import replace

MOST_TRIES = 400
MOST_UNSTATED = 2  # quantities whose values are read off the step itself
_ORDERS = {"<": ops.lt, "<=": ops.le, ">": ops.gt, ">=": ops.ge}


def theorem_for(claim: Claim) -> Claim | None:
    """The latest result that bounds the same thing in symbols, where the claim bounds it in numbers."""
    if claim.place or claim.sign.relation not in shapes.ORDERS or shapes.is_closed(claim.left) or claim.states_result:
        return None
    ends_in_a_number = len(claim.sides) > 2 and shapes.is_closed(claim.sides[-1])
    for result in reversed(claim.results):
        if not result.place and result.left == claim.left and result.sign.relation[0] == claim.sign.relation[0]:
            is_numeric = shapes.is_closed(claim.right) or (result.right == claim.right and ends_in_a_number)
            if is_numeric and result.right and not shapes.is_closed(result.right):
                return result
    return None


def theorem_evaluated_by(claim: Claim) -> Claim | None:
    """For a chain that opens with the bound of the latest theorem in numbers, and does not say what it bounds."""
    theorem = claim.results[-1] if claim.results and claim.tone.applies_a_result and not claim.place else None
    if theorem and theorem.right and theorem.sign.relation in shapes.ORDERS and claim.left:
        outline = _outline(claim.left)
        return theorem if shapes.is_closed(claim.left) and outline[0] and outline == _outline(theorem.right) else None
    return None


def _outline(tree: Node) -> tuple[bool, int, int]:
    """What a formula keeps when numbers are put in: whether it has logarithms, its terms and its roots."""
    nodes = list(tree.walk())
    has_logarithm = any(node.is_a("operator", "log", "ln") for node in nodes)
    return has_logarithm, len(tree.args) if tree.kind == "sum" else 1, sum(node.kind == "root" for node in nodes)


def as_instance(claim: Claim, theorem: Claim, general: Problem) -> Outcome | None:
    return _Instance(claim, theorem, general).judged(claim.right)


def misevaluated(claim: Claim, theorem: Claim, general: Problem) -> Outcome | None:
    found = _Instance(claim, theorem, general).judged(claim.left)
    return found if found and found.witness else None


def _from_instance(goal: Term, instance: Term) -> Theorem | None:
    """Two bounds of one value, such as log(1/0.05) and log 20, cannot be told apart by computing them."""
    same = instance.args[1].eq(goal.args[1])
    if numerics.decide(same) is None and (equal := prove(same)) and (proved := prove(goal, [instance, same])):
        return modus_ponens(discharge(same, proved.theorem), equal.theorem)
    direct = prove(goal, [instance])
    return direct.theorem if direct else None


class _Instance:
    def __init__(self, claim: Claim, theorem: Claim, general: Problem) -> None:
        self.claim, self.theorem, self.general, self.bound = claim, theorem, general, general.reading.right
        self.quantities = Quantities(theorem, general)
        self.values = self.quantities.values_at(claim)
        self.unstated = [quantity for quantity in self.quantities.terms if quantity not in self.values]
        self.name = f"the theorem on line {theorem.position.line}"
        self.direction = theorem.sign.relation[0]

    def judged(self, side: Node | None) -> Outcome | None:
        """None if the text gives too little to tell."""
        try:
            written = expression_readings(side, self.general.reading.scope)[0].left if side else None
        except ReadError:
            return None
        if written is None or not self.values:
            return None
        exact = {quantity: known.forms[0] for quantity, known in self.values.items()}
        for term in self.general.terms:
            if numerics.decide(replace(term, exact)) is False:
                return Outcome(Verdict.DOUBTFUL, f"{self.name} assumes {text(term)}, which the example does not meet")
        is_figure = rounding.lone_figure(side) is not None
        if written is self.bound or is_figure:
            if self.unstated:
                return None
            expected = replace(self.bound, exact)
            if written is self.bound or numerics.decide(_ORDERS[self.direction + "="](expected, written)):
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

    def _concluded(self, written: Term, put_in: Mapping[Term, Term]) -> Outcome:
        """A rounded figure counts only for the match: the bound is proved from the exact values."""
        values = {
            q: self.values.get(q) or Value((put_in[q],), "read off the step", self.claim.position) for q in put_in
        }
        exact = {quantity: known.forms[0] for quantity, known in values.items()}
        bounded, bound = replace(self.general.reading.left, exact), replace(self.bound, exact)
        instance = _ORDERS[self.theorem.sign.relation](bounded, bound)
        relation = _ORDERS.get(self.claim.sign.relation, instance.op or ops.le)
        goal = relation(bounded, written)
        name = plain_name(spell(self.theorem.left)) if self.theorem.left else text(bounded)
        sign = "≤" if self.direction == "<" else "≥"
        source = (
            "the event of high probability of the theorem" if self.theorem.tone.event else "an instance of the theorem"
        )
        listed = [Assumption(f"{name} {sign} {text(bound)}", source, self.theorem.position)]
        listed += [
            Assumption(f"{self.quantities.name(q)} = {text(exact[q])}", v.source, v.position) for q, v in values.items()
        ]
        undecided = (
            replace(term, exact) for term in self.general.terms if numerics.decide(replace(term, exact)) is None
        )
        listed += [Assumption(text(term), "a hypothesis of the theorem", self.theorem.position) for term in undecided]
        proof = _from_instance(goal, instance)
        granted = [term for term in proof.hypotheses if term.key != instance.key] if proof else []
        listed += [Assumption(text(term), "taken for granted") for term in granted]
        grounds = (f"{name} {sign} {text(written)}", self.name, tuple(listed))
        if proof:
            return Outcome(Verdict.PROVED, f"an instance of {self.name}", *grounds)
        if numerics.decide(relation(bound, written)) is False:
            reason = f"an instance of {self.name}, to the digits printed"
            return Outcome(Verdict.ROUNDED, reason, *grounds, notes=(rounding.UNSAFE,))
        return Outcome(Verdict.TESTED, f"its value agrees with {self.name}", *grounds)

    def _mismatch(self, written: Term) -> Outcome:
        last = {quantity: known.forms[-1] for quantity, known in self.values.items()}
        given = ", ".join(f"{self.quantities.name(quantity)} = {text(value)}" for quantity, value in last.items())
        if self.unstated:
            return Outcome(Verdict.DOUBTFUL, f"with {given}, {self.name} does not give this bound", text(written))
        expected = replace(self.bound, last)
        witness = Witness((), numerics.show(expected), numerics.show(written))
        reason = f"with {given}, {self.name} gives {witness.lhs}, and this is {witness.rhs}"
        return Outcome(Verdict.DOUBTFUL, reason, text(written), witness=witness, suggestion=f"write {text(expected)}")
