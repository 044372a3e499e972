"""Why a divergence is infinite: Q has mass where P has none."""

from collections.abc import Callable
from dataclasses import replace

from pbsym import kernel
from pbsym.distributions.densities import almost_surely, base_of, is_density, on_support, support_of, weight_of
from pbsym.distributions.family import Member, x
from pbsym.distributions.proof_writer import DivergenceProof, ProofWriter
from pbsym.distributions.ratio import by_definition
from pbsym.distributions.special import setting
from pbsym.kernel import Theorem
from pbsym.proof.derivation import Text
from pbsym.tactics import Context
from pbsym.tactics.binders import Scope
from pbsym.tactics.conv import binder, eq_mpr, rewrite_theorem
from pbsym.tactics.index import choose, named_rule
from pbsym.tactics.rule import apply_forward
from pbsym.terms import Lambda, Term, ops

Law = Member | Term  # the term is a point mass, dirac(c)
Refuter = Callable[[Context, Theorem], Theorem]  # from "Q-almost everywhere A" to a contradiction


def term_of(law: Law) -> Term:
    return law.term if isinstance(law, Member) else law


def is_continuous(law: Law) -> bool:
    return isinstance(law, Member) and law.family.support.base is not ops.COUNTING


def in_support(law: Law, point: Term) -> Term:
    """The claim that the point is in the support."""
    return law(law.family.support.holds, point) if isinstance(law, Member) else point.eq(law.args[0])


def _lives_on(context: Context, law: Law, avoiding: Term | None) -> Theorem:
    """⊢ almost every point is in the support or, given a point to avoid, is not that point."""
    if not isinstance(law, Member):
        same = kernel.conjuncts(context.apply("point_mass", x=law.args[0], A=Lambda(x, in_support(law, x))))[1]
        return eq_mpr(same, kernel.reflexivity(law.args[0]))
    if avoiding is not None:
        return almost_surely(context, law, x.ne(avoiding), context.apply("countable_null", x=avoiding))
    return almost_surely(context, law, support_of(law))


def _on_base(context: Context, member: Member, almost: Theorem) -> Theorem:
    values = {"mu": base_of(member), "g": weight_of(member), "A": binder(almost.conclusion)}
    same = context.apply("weighted_null_sets", None, is_density(context, member), **values)
    return kernel.transport(same, rewrite_theorem(almost, kernel.unfold(member.term)))


def _at_point(context: Context, law: Law, point: Term, almost: Theorem) -> Theorem:
    claim = binder(almost.conclusion)
    if not isinstance(law, Member):
        found = kernel.transport(kernel.conjuncts(context.apply("point_mass", x=point, A=claim))[1], almost)
        return kernel.arithmetic(ops.FALSE, found, *context.ground)
    everywhere = _on_base(context, law, almost)
    each = kernel.transport(context.apply("counting_null_sets", A=binder(everywhere.conclusion)), everywhere)
    facts = [kernel.specialise(each, point), on_support(context, law, point), context.prove(in_support(law, point))]
    return kernel.arithmetic(ops.FALSE, *facts, context.prove(~claim(point)))


def _on_interval(context: Context, member: Member, ends: tuple[Term, Term], avoiding: Term, almost: Theorem) -> Theorem:
    everywhere, countable = _on_base(context, member, almost), context.apply("countable_null", x=avoiding)
    claims = [binder(fact.conclusion)(x) for fact in (everywhere, countable)]
    scope = Scope(context, x, x, ops.lebesgue(), (everywhere, countable))
    both = scope.close(kernel.conjoin(*map(kernel.assume, claims)))
    somewhere = context.apply("interval_not_null", None, both, x=ends[0], y=ends[1], A=binder(both.conclusion))
    there = kernel.assume(binder(somewhere.conclusion)(x))
    return choose(somewhere, x, kernel.arithmetic(ops.FALSE, there, on_support(context, member, x), *context.ground))


def _outcome(
    title: str, q: Law, p: Law, hypotheses: list[Term], avoiding: Term | None, refute: Refuter, reason: Text
) -> DivergenceProof:
    context = setting(hypotheses)
    continuity = ops.absolutely_continuous(term_of(q), term_of(p))
    lives = _lives_on(context, p, avoiding)
    absurd = refute(context, apply_forward(named_rule("null_sets"), kernel.assume(continuity), lives))
    denial = kernel.arithmetic(~continuity, kernel.discharge(continuity, absurd))
    writing = ProofWriter(title, term_of(q), term_of(p), hypotheses)
    writing.have(lives, "null sets", "By the definition of ", writing.P, ",")
    writing.have(denial, "null sets", "But ", *reason, ". So")
    writing.have(infinite := by_definition(denial), "definition", "By the definition of the divergence,")
    return replace(writing.qed(context, infinite, *reason), denial=denial)


def by_atom(title: str, q: Law, p: Law, hypotheses: list[Term], point: Term) -> DivergenceProof:
    """The proof of an infinite divergence where Q has an atom at the point, and P has none."""
    why = "is continuous" if is_continuous(p) else "has none there"
    reason = ("Q has positive mass at ", point, f", and P {why}")
    avoiding = point if is_continuous(p) else None
    return _outcome(
        title, q, p, hypotheses, avoiding, lambda context, almost: _at_point(context, q, point, almost), reason
    )


def by_interval(
    title: str, q: Member, p: Law, hypotheses: list[Term], ends: tuple[Term, Term], reason: Text
) -> DivergenceProof:
    """The proof of an infinite divergence where Q has a positive density between the ends, and P at most atoms."""
    avoiding = ends[0] if isinstance(p, Member) else p.args[0]
    return _outcome(
        title, q, p, hypotheses, None, lambda context, almost: _on_interval(context, q, ends, avoiding, almost), reason
    )
