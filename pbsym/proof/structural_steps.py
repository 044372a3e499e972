"""Steps that put earlier results together: a list of premises, rewriting, induction and definitions."""

from pbsym import kernel
from pbsym.errors import Refusal, TermError
from pbsym.kernel import Theorem
from pbsym.proof.basic_steps import as_rule
from pbsym.proof.derivation import Derivation, Text
from pbsym.proof.step import Step
from pbsym.tactics import Context
from pbsym.tactics.arithmetic import by_arithmetic, follows
from pbsym.tactics.atoms import BINDERS, leaves
from pbsym.tactics.binders import congruence, enter, monotonicity
from pbsym.tactics.congruence import by_congruence
from pbsym.tactics.context import Unproved
from pbsym.tactics.conv import RELATIONS, binder, eq_mpr, lhs, rewrite_theorem, rhs
from pbsym.tactics.goals import open_subgoal
from pbsym.tactics.rewriting import rewrite_all
from pbsym.tactics.rule import Mismatch, Rule
from pbsym.terms import NAT, Definition, Lambda, Term, ops

Premise = Theorem | Step | Term


class Using(Step):
    """The claim follows from these premises, as from the blocks of an argument by cases.

    A premise is a theorem, a step such as `Apply(result, x=1)`, or a claim that the automation can prove.
    Naming the premises keeps the search short, where `Algebra` would try every fact at hand.
    """

    name = "algebra"

    def __init__(self, words: str | Text, *premises: Premise) -> None:
        self.reason, self.premises = (words,) if isinstance(words, str) else words, premises
        steps = [premise for premise in premises if isinstance(premise, Step)]
        self.uses = tuple(result for step in steps for result in step.uses)
        theorems = [premise for premise in premises if isinstance(premise, Theorem)]
        self.earlier = (*theorems, *(theorem for step in steps for theorem in step.earlier))
        self.name = next((step.name for step in steps if step.uses), self.name)

    def prove(self, context: Context, goal: Term, conditions: list[Term]) -> Theorem:
        facts = [self._proved(context, premise, conditions) for premise in self.premises]
        atoms = {leaf.key for claim in (goal, *(fact.conclusion for fact in facts)) for leaf in leaves(claim)}
        near = [fact for fact in context.ground if all(leaf.key in atoms for leaf in leaves(fact.conclusion))]
        proof = (
            follows(goal, *facts)
            or follows(goal, *facts, *near)
            or by_arithmetic(context, goal, facts)
            or context.given(*facts).solve(goal)
        )
        if proof is None:
            raise Unproved(self.name, "a proof", open_subgoal(context.given(*facts), goal)[1])
        return proof

    def _proved(self, context: Context, premise: Premise, conditions: list[Term]) -> Theorem:
        if isinstance(premise, Step):
            return premise.conclude(context, conditions)
        if isinstance(premise, Theorem):
            return context.guarded(premise, self.name, deep=True)
        proof = premise.op is ops.eq and by_congruence(context, *premise.args) or context.check(premise)
        if (proof := proof or context.check(premise, deep=True)) is None:
            raise Unproved(self.name, "a premise", premise)
        conditions.append(premise)
        return proof


def prove_using(context: Context, goal: Term, *premises: Premise) -> Theorem:
    """`Using`, within a lemma that prints no derivation."""
    return Using("algebra", *premises).prove(context, goal, [])


class Rewrite(Using):
    """Replace equals by equals inside a term: by algebra, by the facts, or by the equations among the premises.

    It proves an equation between two terms of one shape, or restates its first premise.
    """

    name = "rewriting"

    def prove(self, context: Context, goal: Term, conditions: list[Term]) -> Theorem:
        facts = [self._proved(context, premise, conditions) for premise in self.premises]
        context = context.given(*facts) if facts else context
        for fact in facts[:1]:
            for form in (fact, *([kernel.symmetry(fact)] if fact.conclusion.op is ops.eq else [])):
                if bridge := by_congruence(context, form.conclusion, goal):
                    return kernel.transport(bridge, form)
        if goal.op is ops.eq and (proof := by_congruence(context, *goal.args)):
            return proof
        raise Unproved(self.name, "equal parts", goal)


class Substitute(Step):
    """Rewrite the claim by equations, from left to right and under binders too, and prove what is left.

    An equation is a theorem, a result or a name, and may have variables and conditions. A definition, or that
    which a term applies, is unfolded.
    """

    name = "rewriting"

    def __init__(self, words: str | Text, *equations: Derivation | Theorem | Rule | Definition | Term | str) -> None:
        self.reason = (words,) if isinstance(words, str) else words
        self.uses = tuple(equation for equation in equations if isinstance(equation, Derivation))
        self.earlier = tuple(equation for equation in equations if isinstance(equation, Theorem))
        given = [rule.op if isinstance(rule, Term) else rule for rule in equations]
        self.rules = [as_rule(rule) if isinstance(rule, Derivation | Theorem | str) else rule for rule in given]
        if not all(
            rule.conclusion.op is ops.eq if isinstance(rule, Rule) else isinstance(rule, Definition)
            for rule in self.rules
        ):
            raise TermError("Substitute takes equations and definitions")

    def prove(self, context: Context, goal: Term, conditions: list[Term]) -> Theorem:
        meaning = rewrite_all(context, goal, self.rules)
        rest = rhs(meaning)
        proof = rest.op is ops.eq and by_congruence(context, *rest.args) or context.prove(rest, self.name)
        return eq_mpr(meaning, proof)


class Termwise(Using):
    """Compare an expectation or sum with another, or an expectation with a constant, term by term.

    The premises speak of the bound variable by its name on the left side.
    """

    name = "monotonicity"

    def prove(self, context: Context, goal: Term, conditions: list[Term]) -> Theorem:
        one, other = goal.args if goal.op in RELATIONS else (goal, goal)
        if one.op is ops.integral and other.op is not ops.integral:
            constant = context.apply("expectation_constant", step=self.name, P=one.args[0], a=other)
            return rewrite_theorem(self.prove(context, goal.func(one, lhs(constant)), conditions), constant)
        if one.op not in BINDERS or one.op is not other.op:
            raise Mismatch(self.name, "form", f"it compares two expectations or two sums, not {goal}")
        scope, var = enter(context, one), binder(one).var
        if scope.var is not var:
            raise Refusal(self.name, "a fresh variable", f"{var} already means something here; bind another name")
        inner = super().prove(scope.context, goal.func(scope.body, binder(other)(var)), [])
        if goal.op is ops.eq:
            return congruence(context, one, scope, inner)
        return monotonicity(context, one, scope, inner, self.name)


class Induction(Step):
    """From A(0), and from "for all m: A(m) ⇒ A(m + 1)", conclude A at `count`.

    The second is the theorem of a block `fix(m, assuming=[A(m)])` whose last claim is A(m + 1).
    """

    name, reason = "induction", ("induction",)

    def __init__(self, base: Theorem, step: Theorem, count: Term) -> None:
        self.base, self.step, self.count = base, step, count

    def conclude(self, context: Context, conditions: list[Term]) -> Theorem:
        claim = self.step.conclusion
        if claim.op is not ops.forall or binder(claim).var.type is not NAT or binder(claim).body.op is not ops.implies:
            raise Refusal(self.name, "form", "its step must read: for all natural m, A(m) implies A(m + 1)")
        holds = Lambda(binder(claim).var, binder(claim).body.args[0])
        return context.apply("induction", None, self.base, self.step, step=self.name, A=holds, n=self.count)

    def prove(self, context: Context, goal: Term, conditions: list[Term]) -> Theorem:
        theorem = self.conclude(context, conditions)
        return Using(self.reason, theorem).prove(context, goal, conditions)


def spelled_out(theorem: Theorem) -> Theorem:
    """What a defined property means, as a theorem to apply."""
    return kernel.transport(kernel.unfold(theorem.conclusion), theorem)


class Unfold(Step):
    """Prove a defined property, such as convexity, from a theorem that spells it out."""

    name, reason = "definition", ("by definition",)

    def __init__(self, theorem: Theorem) -> None:
        self.theorem = theorem

    def prove(self, context: Context, goal: Term, conditions: list[Term]) -> Theorem:
        meaning = kernel.symmetry(kernel.unfold(goal))
        spelled = meaning.conclusion.args[0]
        is_it = spelled.key == self.theorem.conclusion.key
        return kernel.transport(
            meaning, self.theorem if is_it else context.given(self.theorem).prove(spelled, self.name, "the definition")
        )
