"""`by_witnesses`: a goal with quantifiers or extrema, reduced to arithmetic.

Each quantifier or extremum gets a name for the member that decides it, a Skolem constant. All of them are then taken at
these names, and at the terms of the goal that fit. This works under an indicator too, so it compares events.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.tactics.arithmetic import by_arithmetic
from pbsym.tactics.atoms import EXTREMA, deep_leaves, is_abbreviation, is_transparent, leaves
from pbsym.tactics.comparison import with_hints
from pbsym.tactics.context import Context
from pbsym.tactics.conv import RELATIONS, binder, discharge_hypotheses
from pbsym.tactics.index import as_implication, choose
from pbsym.tactics.laws.extrema import ATTAINED, BY_A_BOUND, BY_A_MEMBER, is_over_integers
from pbsym.tactics.laws.sum_bounds import term_at_most_sum
from pbsym.tactics.matching import match
from pbsym.tactics.polynomials import Expansion, add_up
from pbsym.terms import INT, Function, Number, Term, Var, between, for_all, is_subtype, ops, unfolded

MOST_NAMES, MOST_POINTS, MOST_FACTS = 6, 5, 40


class _Name(NamedTuple):
    """From the `rule` (for all x: a(x)) ⇒ c, a name `var` for which a(var) ⇒ c."""

    var: Var
    rule: Theorem

    @property
    def meaning(self) -> Term:
        every, consequence = self.rule.conclusion.args
        return ops.implies(binder(every)(self.var), consequence)

    def eliminated(self, proof: Theorem) -> Theorem:
        """The theorem without the hypothesis on the name: were it false, a(x) would hold for every x."""
        goal, conditional = proof.conclusion, kernel.discharge(self.meaning, proof)
        each = kernel.generalise(self.var, kernel.arithmetic(self.meaning.args[0], conditional, kernel.assume(~goal)))
        return kernel.arithmetic(goal, kernel.discharge(~goal, each), self.rule, conditional)


def ranging_parts(claim: Term) -> list[Term]:
    """The quantifiers and extrema that stand outside all binders."""
    return [leaf for leaf in deep_leaves(claim) if leaf.op in (*EXTREMA, ops.exists, ops.forall)]


def bounded_in_facts(context: Context, goal: Term) -> list[Term]:
    """The extrema of which the facts speak, and which share a function with the goal."""
    functions = {var for var in goal.variables if isinstance(var.type, Function)}
    facts = (fact.conclusion for fact in context.ground if fact.conclusion.op in RELATIONS)
    return [leaf for fact in facts for leaf in leaves(fact) if leaf.op in EXTREMA and functions & {*leaf.variables}]


def by_witnesses(context: Context, goal: Term) -> Theorem | None:
    parts = {part.key: part for part in (*ranging_parts(goal), *bounded_in_facts(context, goal))}
    if not parts:
        return None
    names, facts, claims = list[_Name](), dict[object, Theorem](), [goal]
    taken: list[tuple[Term, Term]] = []
    for _ in range(2):  # the second round is for those within others
        for claim in claims:
            for rule in _rules(context, claim):
                if len(names) < MOST_NAMES and all(rule.conclusion.key != n.rule.conclusion.key for n in names):
                    like = Var("?member", binder(rule.conclusion.args[0]).var.type)
                    names.append(_Name(context.fresh(like, goal, *(name.var for name in names)), rule))
        known = [goal, *(binder(name.rule.conclusion.args[0])(name.var) for name in names)]
        claims = []
        for part in parts.values():
            for point in _points(part, known, [name.var for name in names]):
                if (part.key, point.key) not in facts and len(facts) < MOST_FACTS:
                    facts[part.key, point.key] = _instance(part, point)
                    claims.append(binder(part)(point))
                    taken.append((part, point))
        claims += known[1:]
        inner = {part.key: part for claim in claims for part in ranging_parts(claim) if part.key not in parts}
        if not inner:
            break
        parts |= inner
    hints = [*(kernel.assume(name.meaning) for name in names), *facts.values(), *_single_terms(context, goal, names)]
    proof = hints and by_arithmetic(context, goal, hints)
    if hints and not proof:
        forms = [_in_normal_form(context, part, point) for part, point in taken if part.op in EXTREMA]
        proof = by_arithmetic(context, goal, hints + forms) or with_hints(context, goal, hints)
    for name in reversed(names):
        proof = proof and name.eliminated(proof)
    return proof or None


def _in_normal_form(context: Context, whole: Term, point: Term) -> Theorem:
    """⊢ if the point is a member, the value there = its normal form."""
    member = binder(whole, 0)(point)
    return kernel.discharge(member, context.given(member).normal(binder(whole)(point)))


def _single_terms(context: Context, goal: Term, names: Sequence[_Name]) -> Iterator[Theorem]:
    """A sum of nonnegative terms is at least the one at each name."""
    for total in [leaf for leaf in deep_leaves(goal) if leaf.op is ops.summation][:2]:
        for place in (name.var for name in names if name.var.type is INT):
            in_range = between(total.args[0], place, total.args[1])
            if bound := context.given(in_range, bound=place).attempt(term_at_most_sum(), total, side=1, p=place):
                yield kernel.discharge(in_range, bound)


def _rules(context: Context, claim: Term) -> Iterator[Theorem]:
    """Theorems (for all x: a(x)) ⇒ c, each of which settles a quantifier or an extremum of the claim."""
    for part in ranging_parts(claim):
        if part.op is ops.forall:
            yield kernel.discharge(part, kernel.assume(part))
        elif part.op is ops.exists:
            yield _without_witness(part)
        elif attained := is_over_integers(part) and _attained(context, part):
            none = _without_witness(attained.conclusion)
            yield kernel.arithmetic(ops.implies(none.conclusion.args[0], ops.FALSE), none, attained)
        else:
            for bound in _thresholds(claim, part):
                yield as_implication(BY_A_BOUND[part.op], A=binder(part, 0), f=binder(part), a=bound)


def _attained(context: Context, whole: Term) -> Theorem | None:
    rule = ATTAINED[whole.op]()
    values = match(binder(rule.conclusion).body.args[1].args[0], whole, rule.variables, {})
    return values and context.attempt(rule, **{var.name: value for var, value in values.items()}) or None


def _without_witness(existence: Term) -> Theorem:
    var, instance = binder(existence).var, binder(existence).body
    none = for_all(var, ~instance)
    absurd = kernel.arithmetic(ops.FALSE, kernel.assume(instance), kernel.specialise(kernel.assume(none), var))
    denial = kernel.discharge(existence, choose(kernel.assume(existence), var, absurd))
    return kernel.discharge(none, kernel.arithmetic(~existence, denial))


def _comparisons(claim: Term) -> Iterator[Term]:
    if claim.op in RELATIONS and isinstance(claim.args[0].type, Number):
        yield claim
    if is_abbreviation(claim):
        yield from _comparisons(unfolded(claim))
    elif is_transparent(claim):
        yield from (found for arg in claim.args for found in _comparisons(arg))


def _thresholds(claim: Term, whole: Term) -> Iterator[Term]:
    """The values of the extremum at which a comparison turns."""
    for comparison in _comparisons(claim):
        if whole in deep_leaves(comparison):
            yield from _solutions(comparison.args[0], comparison.args[1], whole)


def _solutions(left: Term, right: Term, whole: Term) -> Iterator[Term]:
    """The value of the extremum that makes the sides equal, if it stands in them just once."""
    if whole in (left, right):
        yield right if left is whole else left
        return
    pieces = Expansion(left - right).collected(lambda atom: whole in atom.walk())
    varying = [(slope, part) for slope, part in pieces if whole in part.walk()]
    if len(varying) == 1:
        slope, part = varying[0]
        value = -add_up(constant * other for constant, other in pieces if other is not part) / slope
        if part.op is ops.exp:
            yield from _solutions(part.args[0], ops.log(value), whole)
        elif part.op is ops.absolute:
            yield from (found for end in (value, -value) for found in _solutions(part.args[0], end, whole))
        elif part.op in (ops.minimum, ops.maximum):
            yield from (found for arg in part.args if whole in arg.walk() for found in _solutions(arg, value, whole))
        elif part is whole:
            yield value


def _points(part: Term, claims: Sequence[Term], names: Sequence[Var]) -> list[Term]:
    """The names, and the terms that the claims have in the place of the bound variable."""
    var = binder(part).var
    patterns = [call for call in binder(part).body.walk() if call.op is ops.call and call.args[1] is var]
    found: list[Term] = [*names]
    for claim in claims:
        for call in claim.walk():
            if call.op is ops.call and {*call.args[1].variables} <= {*claim.variables}:
                found += [call.args[1] for pattern in patterns if _head(pattern) is _head(call)
                          and pattern.type is call.type]  # fmt: skip
    return [point for point in dict.fromkeys(found) if is_subtype(point.type, var.type)][:MOST_POINTS]


def _head(call: Term) -> Term:
    return _head(call.args[0]) if call.op is ops.call else call


def _instance(part: Term, point: Term) -> Theorem:
    if part.op is ops.forall:
        return discharge_hypotheses(kernel.specialise(kernel.assume(part), point))
    if part.op is ops.exists:
        return as_implication("witness", A=binder(part), w=point)
    return as_implication(BY_A_MEMBER[part.op], A=binder(part, 0), f=binder(part), w=point)
