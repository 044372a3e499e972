"""The small steps: algebra, linearity, monotonicity, a derivative, a density, and the use of a known result."""

from collections.abc import Mapping
from typing import Any

from pbsym import kernel
from pbsym.errors import Refusal
from pbsym.kernel import Theorem
from pbsym.proof.derivation import Derivation, Text
from pbsym.proof.results import Result
from pbsym.proof.step import Step
from pbsym.tactics import Context
from pbsym.tactics.arithmetic import by_arithmetic, follows
from pbsym.tactics.atoms import deep_leaves
from pbsym.tactics.comparison import under_binders
from pbsym.tactics.context import Unproved
from pbsym.tactics.conv import RELATIONS, ascending, discharge_all, is_trivial, restate, rhs
from pbsym.tactics.derivatives import differentiate
from pbsym.tactics.goals import open_subgoal
from pbsym.tactics.index import named_lemma, named_rule
from pbsym.tactics.laws.derivatives import taylor
from pbsym.tactics.rule import Mismatch, Rule
from pbsym.terms import Lambda, Term, Var, as_term, ops

_LINEAR = (ops.integral, ops.summation)


def _raise_if_blocked(context: Context, term: Term, step: str) -> None:
    """Raise the condition for want of which an expectation or a sum was not split."""
    for leaf in deep_leaves(rhs(context.normal(term))):
        if leaf.op in _LINEAR and (blocked := context.search.blocked.get(leaf.key)):
            raise Unproved(step, blocked.condition, blocked.claim)


class Algebra(Step):
    """Whatever the automation can prove from the facts so far. Words given here are printed as the reason."""

    name = "algebra"

    def __init__(self, *words: str | Term, using: tuple[Theorem, ...] = ()) -> None:
        self.reason, self.earlier = words or ("algebra",), using

    def prove(self, context: Context, goal: Term, conditions: list[Term]) -> Theorem:
        known = [context.guarded(theorem, self.name, deep=True) for theorem in self.earlier]
        if known and (proof := follows(goal, *known)):
            return proof
        inner = context.given(*known) if known else context
        if proof := known and by_arithmetic(context, goal, known) or inner.solve(goal):
            return proof
        inner, left = open_subgoal(inner, goal)
        if left.op is ops.eq:
            self._name_the_missing_condition(inner, left)
        raise Unproved(self.name, "a proof", left)

    def _name_the_missing_condition(self, context: Context, goal: Term) -> None:
        try:
            identity = kernel.algebra(*goal.args)
        except Refusal as refusal:
            if refusal.condition == "numbers":
                raise
        else:
            context.guarded(identity, self.name, deep=True)


class _StepWithWords(Step):
    """A step whose printed reason the author may replace."""

    def __init__(self, *words: str | Term) -> None:
        self.reason = words or self.reason


class Linearity(_StepWithWords):
    """Split an expectation or a sum, and take out its constants. Each part must be integrable."""

    name = "linearity"
    reason: Text = ("linearity",)

    def at(self, context: Context, term: Term, conditions: list[Term]) -> Theorem | None:
        if term.op not in _LINEAR:
            return None
        if is_trivial(split := context.normal(term)):
            _raise_if_blocked(context, term, self.name)
        return None if is_trivial(split) else split

    def prove(self, context: Context, goal: Term, conditions: list[Term]) -> Theorem:
        try:
            return super().prove(context, goal, conditions)
        except Refusal:
            _raise_if_blocked(context, goal, self.name)
            raise


class Monotonicity(_StepWithWords):
    """Compare two expectations, sums or products by their terms."""

    name = "monotonicity"
    reason: Text = ("monotonicity",)

    def prove(self, context: Context, goal: Term, conditions: list[Term]) -> Theorem:
        proof = under_binders(context, ascending(goal))
        if proof is None:
            raise Unproved(self.name, "equal terms" if goal.op is ops.eq else "ordered terms", goal)
        return restate(proof, goal)


class Differentiate(_StepWithWords):
    """Take a derivative, inside a bounded expectation too."""

    name = "differentiation"
    reason: Text = ("differentiation",)

    def at(self, context: Context, term: Term, conditions: list[Term]) -> Theorem | None:
        return differentiate(context, term) if term.op is ops.derivative else None


class Density(Step):
    """Write an integral under Q as one under `base`, over the set where dQ/d`base` is positive."""

    name = "density"
    reason: Text = ("change of density",)

    def __init__(self, base: Term, *words: str | Term) -> None:
        self.base, self.reason = base, words or self.reason

    def at(self, context: Context, term: Term, conditions: list[Term]) -> Theorem | None:
        if term.op is not ops.integral or term.args[0].key == self.base.key:
            return None
        return context.apply("radon_nikodym", term, side=0, step=self.name, record=conditions, mu=self.base)


class Apply(Step):
    """Use a proved result, an earlier theorem or a lemma by name, with values for the variables that are open."""

    def __init__(self, result: Derivation | Theorem | Rule | str, /, *words: str | Term, **values: Any) -> None:
        if isinstance(result, str) and isinstance(named := named_lemma(result), Result):
            result = named.derivation()
        self.rule, self.values = as_rule(result), values
        self.name = self.rule.name
        self.earlier = (result,) if isinstance(result, Theorem) else ()
        self.uses = (result,) if isinstance(result, Derivation) else ()
        self.reason = words or (result.title if isinstance(result, Derivation) else self.name.replace("_", " "),)

    def _applied(self, context: Context, term: Term | None, side: int | None, conditions: list[Term]) -> Theorem:
        return context.apply(self.rule, term, side=side, deep=True, step=self.name, record=conditions, **self.values)

    def at(self, context: Context, term: Term, conditions: list[Term]) -> Theorem | None:
        claim = self.rule.conclusion
        sides = [side for side in (0, 1) if claim.op in RELATIONS and not isinstance(claim.args[side], Var)]
        for side in sides:
            try:
                return self._applied(context, term, side, conditions)
            except Mismatch:
                continue
        return None

    def conclude(self, context: Context, conditions: list[Term]) -> Theorem:
        return self._applied(context, None, None, conditions)

    def prove(self, context: Context, goal: Term, conditions: list[Term]) -> Theorem:
        """The goal as an instance, else by one on a part of a side, else with one as a further fact."""
        try:
            return restate(self._applied(context, goal, None, conditions), goal)
        except Mismatch:
            pass
        try:
            return super().prove(context, goal, conditions)
        except Refusal as refusal:
            try:
                instance = self.conclude(context, conditions)
            except Refusal as other:
                raise (other if isinstance(refusal, Mismatch) else refusal) from None
            if proof := by_arithmetic(context, goal, [instance]) or context.given(instance).check(goal, deep=True):
                return proof
            if isinstance(refusal, Mismatch):
                raise Refusal(
                    self.name, "conclusion", f"it gives {instance.conclusion}, which does not lead to {goal}"
                ) from None
            raise


def as_rule(result: Derivation | Theorem | Rule | str) -> Rule:
    """The rule of a derivation, a theorem or a name. A derivation's hypotheses become its conditions."""
    if isinstance(result, Rule | str):
        return named_rule(result) if isinstance(result, str) else result
    if isinstance(result, Theorem):
        return Rule.of_fact(result, "an earlier step")
    conditions = [hypothesis.claim for hypothesis in result.hypotheses]
    conditions += [citation.claim for citation in result.cited if citation.claim.variables]
    theorem = discharge_all(conditions, result.theorem)
    return Rule(result.name, theorem, theorem.conclusion.variables, [_kind_of(claim) for claim in conditions])


_KINDS: Mapping[str, str] = {
    "measurable": "measurable", "jointly_measurable": "measurable", "bounded": "bounded", "finite": "finite",
    "absolutely_continuous": "absolutely continuous", "independent": "independent", "independent_family": "independent",
    "le": "range", "lt": "range", "ge": "range", "gt": "range", "and": "range", "almost_everywhere": "range",
}  # fmt: skip


def _kind_of(claim: Term) -> str:
    return _KINDS.get(str(claim.op), "hypothesis")


class IntegrateTwice(Step):
    """From ψ″ ≤ c between x and y, whichever is the larger: ψ(y) ≤ ψ(x) + ψ′(x)(y − x) + c(y − x)²/2."""

    name, reason = "integration", ("integrating twice",)

    def __init__(self, variable: Var, start: Any, curvature: Any) -> None:
        self.variable, self.start, self.curvature = variable, as_term(start), as_term(curvature)

    def at(self, context: Context, term: Term, conditions: list[Term]) -> Theorem | None:
        if self.variable not in term.variables:
            return None
        values = {"phi": Lambda(self.variable, term), "x": self.start, "y": self.variable, "s": self.curvature}
        return context.apply(taylor(), deep=True, step=self.name, record=conditions, **values)
