"""Claims that hold with high probability: from an earlier one, from a bound of the catalogue, or from a tail bound."""

from collections.abc import Iterator
from itertools import islice

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.proof.basic_steps import as_rule
from pbsym.tactics import Context
from pbsym.tactics.atoms import deep_leaves
from pbsym.tactics.comparison import with_hints
from pbsym.tactics.congruence import by_congruence
from pbsym.tactics.conv import ascending, binder, rewrite_theorem, rhs, trans
from pbsym.tactics.laws.events import by_event, likely_consequence, markov_event
from pbsym.tactics.polynomials import ONE
from pbsym.tactics.search import Solver
from pbsym.tactics.strategies.estimates import mentions
from pbsym.terms import REAL, Definition, Lambda, Term, Var, ops
from pbsym.terms.vocabulary import KL, binary_kl, probability, with_probability
from pbsym.theory.catalogue import derivation


def consequence(solver: Solver, context: Context, goal: Term, likely: Theorem) -> Theorem | None:
    """Whenever the event of `likely` happens, that of the goal does."""
    measure, level, event = likely.conclusion.args
    if measure.key != goal.args[0].key or not (same_level := context.check(level.eq(goal.args[1]), deep=True)):
        return None
    outcome = context.fresh(binder(goal).var, goal, likely.conclusion)
    follows_from = _implied(solver, context.given(bound=outcome), event(outcome), binder(goal)(outcome))
    if follows_from is None:
        return None
    follows_from = kernel.generalise(outcome, follows_from)
    found = context.apply(
        likely_consequence(), with_probability(measure, level, goal.args[2]), likely, follows_from, A=event
    )
    hole = Var("?level", level.type)
    return kernel.transport(kernel.replace(with_probability(measure, hole, goal.args[2]), {hole: same_level}), found)


def _implied(solver: Solver, context: Context, known: Term, wanted: Term) -> Theorem | None:
    """⊢ known ⇒ wanted, taking "for every posterior" in both at the same posterior."""
    proof = _from(solver, context.given(known), kernel.assume(known), wanted)
    return proof and kernel.discharge(known, proof)


def _from(solver: Solver, context: Context, known: Theorem, wanted: Term) -> Theorem | None:
    have = known.conclusion
    if wanted.op is have.op is ops.forall and binder(wanted).var.type is binder(have).var.type:
        var = context.fresh(binder(wanted).var, wanted, have)
        proof = _from(solver, context.given(bound=var), kernel.specialise(known, var), binder(wanted)(var))
        return proof and kernel.generalise(var, proof)
    if wanted.op is ops.implies:
        proof = _from(solver, context.given(wanted.args[0]), known, wanted.args[1])
        return proof and kernel.discharge(wanted.args[0], proof)
    if have.op is ops.implies:
        return _from(solver, context, kernel.modus_ponens(known, context.prove(have.args[0])), wanted)
    known = rewrite_theorem(known, *_risks_as_written(context, have, wanted))
    if bridge := by_congruence(context, known.conclusion, wanted):
        return kernel.transport(bridge, known)
    return with_hints(context, wanted, [known]) or solver.solve(context.given(known), wanted)


def _risks_as_written(context: Context, have: Term, wanted: Term) -> Iterator[Theorem]:
    """Equations from the catalogue's abbreviations to the author's expectations."""
    written = [leaf for leaf in deep_leaves(wanted) if leaf.op is ops.integral]
    for risk in deep_leaves(have):
        if isinstance(risk.op, Definition) and risk.op.body.op is ops.integral:
            meaning = context.normal(risk)
            forms = (form for form in map(context.normal, written) if rhs(form).key == rhs(meaning).key)
            yield from (trans(meaning, kernel.symmetry(form)) for form in islice(forms, 1))


def from_earlier(solver: Solver, context: Context, goal: Term) -> Theorem | None:
    if goal.op is not with_probability:
        return None
    known = [fact for fact in context.ground if fact.conclusion.op is with_probability]
    known += [
        found
        for rule in context.universal
        if rule.conclusion.op is with_probability and (found := context.attempt(rule, goal))
    ]
    return next(filter(None, (consequence(solver, context, goal, fact) for fact in known)), None)


def _failure(context: Context, goal: Term) -> Term:
    level = goal.args[1]
    return level.args[1] if level.op is ops.sub and level.args[0] is ONE else rhs(context.normal(ONE - level))


def by_markov(solver: Solver, context: Context, goal: Term) -> Theorem | None:
    if goal.op is not with_probability or (event := ascending(binder(goal).body)).op is not ops.le:
        return None
    var, delta = binder(goal).var, _failure(context, goal)
    if var in event.args[1].variables or not context.check(
        ops.almost_everywhere(goal.args[0], Lambda(var, event.args[0] >= 0))
    ):
        return None
    function, bound = Lambda(var, event.args[0]), rhs(context.normal(event.args[1] * delta))
    if event.args[1].op is ops.div and event.args[1].args[1].key == delta.key:
        bound = event.args[1].args[0]
    premise = solver.solve(context, ops.integral(goal.args[0], function) <= bound)
    likely = premise and context.apply(
        markov_event(), None, premise, P=goal.args[0], f=function, x=bound, s=delta, deep=True
    )
    return likely and (likely if likely.conclusion.key == goal.key else consequence(solver, context, goal, likely))


def by_tail(solver: Solver, context: Context, goal: Term) -> Theorem | None:
    """Bound the probability that the inequality fails."""
    if goal.op is not with_probability or (event := ascending(binder(goal).body)).op not in (ops.le, ops.lt):
        return None
    measure, var = goal.args[0], binder(goal).var
    if any(leaf.op in (ops.integral, ops.supremum) and var in leaf.variables for leaf in deep_leaves(event)):
        return None
    bad = probability(measure, Lambda(var, (ops.lt if event.op is ops.le else ops.le)(*event.args[::-1])))
    good, rare = probability(measure, binder(goal)), solver.solve(context, bad <= _failure(context, goal))
    rest = rare and solver.solve(context, good.eq(1 - bad))
    often = rare and rest and context.given(rare, rest).check(good >= goal.args[1], deep=True)
    return often and by_event(context.given(often), goal, binder(goal))


def _bounds_like(claim: Term) -> list[str]:
    """The results of the catalogue with the same functions in them."""
    found = {part.op for part in claim.walk()}
    if binary_kl in found:
        return ["seeger"]
    if ops.exp in found:
        return ["catoni"]
    roots = [part for part in claim.walk() if part.op is ops.sqrt]
    if any(map(mentions(KL), roots)):
        return ["mcallester"] if sum(map(mentions(KL), roots)) == 1 else ["quadratic"]
    return ["thiemann"] if roots else ["pac-bayes"]


def _losses(claim: Term, examples: Term) -> Iterator[Lambda]:
    """ℓ, where the claim has E_Q[E_D[ℓ(w, Z)]]."""
    for part in claim.walk():
        if (
            part.op is ops.integral
            and (risk := binder(part).body).op is ops.integral
            and risk.args[0].key == examples.key
        ):
            yield Lambda(binder(part).var, binder(risk))


def from_catalogue(solver: Solver, context: Context, goal: Term) -> Theorem | None:
    if goal.op is not with_probability or goal.args[0].op is not ops.iid:
        return None
    (examples, size), delta = goal.args[0].args, _failure(context, goal)
    loss = next(_losses(goal, examples), None)
    prior = next((part.args[1] for part in goal.walk() if part.op is KL), None)
    if loss is None or prior is None or not {*prior.variables, *loss.variables} <= {*goal.variables}:
        return None
    values = {"D": examples, "n": size, "delta": delta, "P": prior, "ell": loss}
    others = [var for var in goal.variables if var.type is REAL and var not in delta.variables]
    for name in _bounds_like(goal):
        result = derivation(name)
        rule, cited = as_rule(result), [citation.claim for citation in result.cited]
        is_tuned = any(var.name == "lam" for var in rule.variables)
        for tuning in [{"lam": lam} for var in others[:2] for lam in (var, var / size)] if is_tuned else [{}]:
            likely = context.attempt(rule, deep=True, **values, **tuning)
            if likely and (proof := consequence(solver, context, goal, likely)):
                solver.used[:] = [result.title + ", which cites a published inequality" * bool(cited)]
                solver.cited += cited
                return proof
    return None
