"""`Step`, the base of all steps: it rewrites some part of one side, and monotonicity carries that outward."""

from pbsym.errors import Refusal
from pbsym.kernel import Theorem
from pbsym.proof.derivation import Derivation, Text
from pbsym.tactics import Context
from pbsym.tactics.conv import RELATIONS, restate, rhs
from pbsym.tactics.rule import Mismatch
from pbsym.tactics.subterms import CONVERSE, SubtermSearch, converse
from pbsym.terms import Op, Term


class Step:
    """A reason that proves. A subclass defines `at`, or `conclude` if its result is no relation with a given term."""

    name = "step"
    reason: Text = ()
    uses: tuple[Derivation, ...] = ()
    earlier: tuple[Theorem, ...] = ()  # the theorems that it was given, to which its printed reason refers

    def at(self, context: Context, term: Term, conditions: list[Term]) -> Theorem | None:
        """An equation or inequality with `term` on one side; None if it has the wrong form. Records its conditions."""
        return None

    def conclude(self, context: Context, conditions: list[Term]) -> Theorem:
        """The theorem that the step gives with no goal to aim at."""
        raise Refusal(self.name, "a goal", "say what this step is to prove")

    def prove(self, context: Context, goal: Term, conditions: list[Term]) -> Theorem:
        if goal.op not in RELATIONS:
            raise Mismatch(self.name, "form", f"it proves an equation or an inequality, not {goal}")
        search = SubtermSearch(self.name, self.at)
        for claim in (goal, CONVERSE[goal.op](*goal.args[::-1])):
            for result in search.results(context, claim.args[0]):
                if proof := search.finish(context, result, claim):
                    conditions += search.conditions
                    return restate(proof if claim is goal else converse(proof), goal)
        raise search.refusal(goal)

    def advance(self, context: Context, term: Term, relation: Op, conditions: list[Term]) -> Theorem:
        """⊢ term `relation` whatever the step makes of it."""
        search = SubtermSearch(self.name, self.at)
        for result in search.results(context, term):
            if proof := search.finish(context, result, relation(term, rhs(result))):
                conditions += search.conditions
                return proof
        raise search.refusal(term)
