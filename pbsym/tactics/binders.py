"""`Scope` and `enter`, which go under a binder, and `congruence` and `monotonicity`, which come back out."""

from dataclasses import dataclass

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.tactics.context import Context
from pbsym.tactics.conv import ascending, binder, discharge_all, rewrite_theorem
from pbsym.tactics.index import filed_under, named_rule
from pbsym.tactics.labels import Method
from pbsym.tactics.rule import Rule, apply_forward
from pbsym.terms import REAL, Definition, Lambda, Op, Term, Var, between, is_subtype, ops


@dataclass(frozen=True)
class Scope:
    """The inside of a binder. `context` knows what holds at `var`: almost everywhere, or in range for a sum."""

    context: Context
    var: Var
    body: Term
    measure: Term | None = None
    almost: tuple[Theorem, ...] = ()
    in_range: tuple[Term, ...] = ()

    def close(self, theorem: Theorem) -> Theorem:
        """The statement for almost all values of the variable, or for all in range."""
        if self.measure is None:
            return kernel.generalise(self.var, discharge_all(self.in_range, theorem))
        needed = {claim.key for claim in theorem.hypotheses}
        used = [fact for fact in self.almost if binder(fact.conclusion)(self.var).key in needed]
        theorem = discharge_all([binder(fact.conclusion)(self.var) for fact in used], theorem)
        theorem = apply_forward(named_rule("everywhere"), kernel.generalise(self.var, theorem), mu=self.measure)
        for fact in used:
            theorem = apply_forward(named_rule("almost_consequence"), fact, theorem)
        return theorem


def enter(context: Context, term: Term, like: Var | None = None) -> Scope:
    """The scope of an integral, an almost-everywhere statement, a sum, a product or a quantifier."""
    function = binder(term)
    var = context.fresh(like or function.var, term)
    if term.op is ops.integral or term.op is ops.almost_everywhere:
        almost = almost_facts(context, term.args[0])
        inner = context.given(*(binder(fact.conclusion)(var) for fact in almost), bound=var)
        return Scope(inner, var, function(var), term.args[0], almost)
    in_range = (between(term.args[0], var, term.args[1]),) if term.op in (ops.summation, ops.product) else ()
    return Scope(context.given(*in_range, bound=var), var, function(var), in_range=in_range)


def enter_canonically(context: Context, term: Term) -> Scope:
    """The scope with its variable named by depth, so that terms which differ in bound names share their results."""
    depth = len([var for var in {*context.variables, *term.variables} if var.name.startswith("~")])
    return enter(context, term, Var(f"~{depth:02}", binder(term).var.type))


def almost_facts(context: Context, measure: Term) -> tuple[Theorem, ...]:
    """The theorems that something holds almost everywhere for the measure."""
    home = context.home(measure) if context.parent and len(context.almost) == len(context.parent.almost) else context
    return home.remember(("almost", measure.key), lambda: tuple(_almost_facts(home, measure)), ())  # type: ignore[no-any-return]


def _almost_facts(context: Context, measure: Term) -> list[Theorem]:
    facts = [fact for fact in context.almost if fact.conclusion.args[0].key == measure.key]
    for continuity in _dominating(context, measure):
        facts.append(apply_forward(named_rule("density_positive"), continuity))
        larger = continuity.conclusion.args[1]
        facts += [apply_forward(named_rule("null_sets"), continuity, fact) for fact in almost_facts(context, larger)]
    for fact in context.ground:
        total = fact.conclusion.args[0] if fact.conclusion.op is ops.finite else measure
        if (
            total.op is ops.integral
            and total.args[0].key == measure.key
            and not is_subtype(binder(total).body.type, REAL)
        ):
            facts.append(apply_forward(named_rule("integrable_finite"), fact))
    return facts


def _dominating(context: Context, measure: Term) -> list[Theorem]:
    stated = (fact for fact in context.ground if fact.conclusion.op is ops.absolutely_continuous)
    found = [fact for fact in stated if fact.conclusion.args[0].key == measure.key]
    opened = kernel.unfold(measure) if isinstance(measure.op, Definition) else kernel.reflexivity(measure)
    if (weighted := opened.conclusion.args[1]).op is ops.with_density:
        if continuity := context.attempt("weighted_continuous", mu=weighted.args[0], g=weighted.args[1]):
            found.append(rewrite_theorem(continuity, kernel.symmetry(opened)))
    return found


def congruence(context: Context, term: Term, scope: Scope, equation: Theorem) -> Theorem:
    """⊢ term = the term with the right side for its body."""
    if equation.conclusion.args[0].key == equation.conclusion.args[1].key:
        return kernel.reflexivity(term)
    if term.op not in (ops.integral, ops.summation, ops.product):
        return kernel.replace_under(term, len(term.args) - 1, scope.close(equation))
    context.search.used.append(Method.CONGRUENCE)
    new = Lambda(scope.var, equation.conclusion.args[1])
    return context.apply(_congruence_law(term, ops.eq), term, scope.close(equation), side=0, g=new)


def monotonicity(context: Context, term: Term, scope: Scope, order: Theorem, step: str = "") -> Theorem:
    """From the order of two bodies, the order of the integrals, sums or products."""
    sides = ascending(order.conclusion).args
    if ascending(order.conclusion).op is ops.lt:
        order = kernel.arithmetic(ops.le(*sides), order)
    context.search.used.append(Method.MEAN_ORDER if term.op is ops.integral else Method.MONOTONICITY)
    smaller, larger = (term.func(*term.args[:-1], Lambda(scope.var, side)) for side in sides)
    return context.apply(
        _congruence_law(term, ops.le), smaller <= larger, scope.close(order), step=step, deep=bool(step)
    )


def _congruence_law(term: Term, relation: Op) -> Rule:
    return next(law() for law in filed_under("congruence", term.op, False) if law.conclusion.op is relation)
