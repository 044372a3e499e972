"""`ProofContext`: the premises of one claim, and its side conditions, proved from them or granted."""

from collections.abc import Sequence
from functools import reduce

from pbsym import kernel, numerics
from pbsym.claims import distributions
from pbsym.claims.side_conditions import MOMENTS, is_about_a_moment, measurability, subject
from pbsym.kernel import Theorem
from pbsym.tactics import Context
from pbsym.tactics.arithmetic import follows, stated_facts
from pbsym.tactics.atoms import EXTREMA, leaves
from pbsym.tactics.binders import enter
from pbsym.tactics.context import Search
from pbsym.tactics.conv import binder, cut, eq_mpr, rhs
from pbsym.tactics.rule import Rule
from pbsym.terms import Function, Key, Lambda, MeasureType, Number, Term, between, if_then, ops
from pbsym.terms.traversal import size
from pbsym.terms.vocabulary import with_probability

WORK_ON_A_CONDITION, WORK_ON_A_VALUE = 400, 1200
LONG_FACT = 30  # subterms


def select_premises(claim: Term, facts: Sequence[Term]) -> list[Term]:
    """The facts, less each long one that shares no function, distribution or large part with the claim."""
    parts = {part.key for part in claim.walk() if part.args and not isinstance(part, Lambda) and size(part) > 3}
    heads = {var for var in claim.variables if isinstance(var.type, Function | MeasureType)}
    return [
        fact
        for fact in facts
        if size(fact) <= LONG_FACT or heads & {*fact.variables} or any(part.key in parts for part in fact.walk())
    ]


def _range_of_values(rule: Rule) -> Theorem | None:
    """⊢ a function lies between the two values that, by the rule, it takes."""
    claim = rule.conclusion
    if claim.op is not ops.or_ or not all(case.op is ops.eq and not case.args[1].variables for case in claim.args):
        return None
    value, ends = claim.args[0].args[0], [case.args[1] for case in claim.args]
    conditions = rule.theorem.conclusion
    antecedents: list[Term] = []
    for _ in rule.conditions:
        antecedents, conditions = [*antecedents, conditions.args[0]], conditions.args[1]
    ranges = (
        follows(if_then(*antecedents, between(low, value, high)), rule.theorem) for low, high in (ends, ends[::-1])
    )
    found = next(filter(None, ranges), None) if isinstance(value.type, Number) else None
    return found and reduce(lambda theorem, var: kernel.generalise(var, theorem), rule.variables, found)


def _is_an_equation_of_moments(fact: Term) -> bool:
    return fact.op is ops.eq and any(leaf.op in MOMENTS for leaf in leaves(fact))


class ProofContext:
    """The facts of one claim in a thorough `context`, with the side conditions that were `granted`."""

    def __init__(self, claim: Term, facts: Sequence[Term], fuel: int) -> None:
        self.facts = select_premises(claim, facts)
        # Plain conditions are settled without these, which would draw a search on each of their integrals.
        self._long = [fact for fact in self.facts if size(fact) > LONG_FACT and _is_an_equation_of_moments(fact)]
        short = [fact for fact in self.facts if fact not in self._long]
        self.context = Context(
            [*short, *measurability([claim, *self.facts])], [distributions.named_value], search=Search("thorough", fuel)
        )
        self.granted: list[Term] = []
        self._deferred: list[tuple[Term, Context]] = []
        self._offered: set[Key] = set()
        self.know(*filter(None, map(_range_of_values, self.context.universal)))
        for fact in self.facts:
            if size(fact) <= LONG_FACT and any(part.op is ops.log for part in leaves(fact)):
                self._know_in_normal_form(fact)

    @property
    def whole(self) -> Context:
        """The context with the long equations too."""
        return self.context.given(*self._long) if self._long else self.context

    def know(self, *theorems: Theorem) -> None:
        self.context = self.context.given(*theorems) if theorems else self.context

    def admit(self, conditions: Sequence[Term]) -> bool:
        """Prove or grant each condition. False if one cannot hold, or has no variable and is not proved."""
        for condition in conditions:
            if condition.variables and is_about_a_moment(condition):
                self._deferred.append((condition, self.whole))
                self.context = self.context.given(condition)
            elif proof := self._proof(self.context, condition):
                if condition.op is ops.finite and self._is_explicit(condition):
                    self.know(proof)
            elif not condition.variables or self._is_refuted(self.context, condition):
                return False
            else:
                self.granted.append(condition)
                self.context = self.context.given(condition)
                self._know_in_normal_form(condition)
        return True

    def offer(self, conditions: Sequence[Term]) -> None:
        """Conditions on moments that are granted only if the proof uses them."""
        for condition in (one for one in conditions if one.key not in self.context.known):
            self._offered.add(condition.key)
            self.admit([condition])

    def discharge_deferred(self, theorem: Theorem) -> Theorem | None:
        """The theorem with the deferred conditions on moments proved or granted; None if one cannot hold.

        An equation holds between two undefined values too, so what makes the sides defined is listed even if it was
        not used, except for a claim of high probability. An extremum is defined whether or not it is finite.
        """
        for condition, before in reversed(self._deferred):
            is_used = any(claim.key == condition.key for claim in theorem.hypotheses)
            is_optional = condition.key in self._offered or subject(condition).op in EXTREMA
            if not is_used and (theorem.conclusion.op is with_probability or is_optional):
                continue
            if (proof := self._proof(before, condition)) is None:
                if self._is_refuted(before, condition):
                    return None
                self.granted.append(condition)
            elif is_used:
                theorem = cut(theorem, proof)
        return reduce(cut, map(kernel.assume, self.granted), theorem)

    def can_be_met(self, hypotheses: Sequence[Term]) -> bool:
        """Whether values that meet the hypotheses exist, as far as the granted conditions go."""
        ranges = {claim.key for claim in self.granted if not any(part.op is ops.finite for part in claim.walk())}
        if not ranges:
            return True
        slopes = {claim.key for claim in self.granted if subject(claim).op is ops.derivative}  # in every direction
        found = numerics.search(ops.TRUE, [claim for claim in hypotheses if claim.key not in slopes], effort=0.2)
        return bool(found.tested) or not any(claim.key in ranges for claim in found.unmet)

    def _is_explicit(self, condition: Term) -> bool:
        """Whether it is about functions that are written out, or variables of a named distribution."""
        laws = [part for fact in self.facts for part in fact.walk() if part.op is ops.eq and part.args[0].op is ops.law]
        settled = {var for law in laws if distributions.is_named(law.args[1]) for var in law.args[0].variables}
        return all(var in settled or not isinstance(var.type, Function | MeasureType) for var in condition.variables)

    def _proof(self, context: Context, condition: Term) -> Theorem | None:
        if condition.op is ops.forall and binder(condition).body.op is ops.finite and self._is_explicit(condition):
            with context.search.allowing(WORK_ON_A_VALUE):
                return context.check(condition, deep=True)
        if condition.op is ops.finite and condition.args[0].op in MOMENTS and self._is_explicit(condition):
            with context.search.allowing(WORK_ON_A_VALUE):
                meaning = context.normal(condition)
                proof = rhs(meaning).args[0].op not in MOMENTS and context.check(rhs(meaning))
                return eq_mpr(meaning, proof) if proof else None
        with context.search.allowing(WORK_ON_A_CONDITION):
            return context.check(condition) or (None if condition.variables else context.check(condition, deep=True))
        return None

    def _is_refuted(self, context: Context, condition: Term) -> bool:
        """Whether the facts rule it out: at every point, for a condition under a binder."""
        if condition.op is ops.forall or condition.op is ops.almost_everywhere:
            scope = enter(context, condition)
            return self._is_refuted(scope.context, scope.body)
        if condition.op is ops.implies:
            return self._is_refuted(context.given(condition.args[0]), condition.args[1])
        if condition.op is ops.absolutely_continuous:
            return (~condition).key in context.known
        if condition.op is ops.finite and not self._is_explicit(condition):
            return bool(follows(~condition, *stated_facts(context, condition.args[0])))
        with context.search.allowing(WORK_ON_A_CONDITION):
            return bool(context.check(~condition) or context.check(~rhs(context.normal(condition))))
        return False

    def _know_in_normal_form(self, condition: Term) -> None:
        """Add the condition's normal form, of which the side conditions of a rewrite speak."""
        if condition.op in (ops.ne, ops.gt, ops.ge, ops.lt, ops.le):
            with self.context.search.allowing(WORK_ON_A_CONDITION):
                meaning = self.context.normal(condition)
                if rhs(meaning).key != condition.key:
                    self.know(kernel.transport(meaning, kernel.assume(condition)))
