"""Pairs with a point mass or a list of masses in them, where the mean is one value or a finite sum."""

from dataclasses import replace

from pbsym import kernel
from pbsym.distributions.collect import prove_collected
from pbsym.distributions.densities import as_sum, on_support, support_of, weight_of
from pbsym.distributions.families import Atom
from pbsym.distributions.family import Member, x
from pbsym.distributions.proof_writer import DivergenceProof, ProofWriter
from pbsym.distributions.ratio import by_definition, mean_log_ratio
from pbsym.distributions.singular import Law, in_support, term_of
from pbsym.distributions.special import setting
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import mu, w
from pbsym.tactics import Context
from pbsym.tactics.binders import Scope, congruence, enter
from pbsym.tactics.conv import binder, discharge_all, eq_mpr, rewrite, rewrite_body, rewrite_theorem, rhs, trans
from pbsym.tactics.index import as_implication
from pbsym.tactics.law import law
from pbsym.tactics.laws.elementary import exp_div, log_exp
from pbsym.tactics.polynomials import ONE, ZERO
from pbsym.terms import INT, REAL, Lambda, Measure, Term, Var, between, for_all, if_then, ops
from pbsym.terms.vocabulary import KL, xlog

k = Var("k", INT)


def as_atom(context: Context, point: Term) -> Theorem:
    """⊢ dirac(point) = the same as a member of a family, for an integer."""
    return trans(context.apply("point_mass_density", i=point), kernel.symmetry(kernel.unfold(Atom(point))))


def collapse_to_point(context: Context, member: Member, point: Term) -> Theorem:
    """⊢ member = dirac(point), at an edge of its parameters."""
    value, here = weight_of(member).body, x.eq(point)
    there = rewrite(value.eq(1), kernel.assume(here))
    elsewhere, gaps = (
        support_of(member) & ~here,
        [as_implication("integer_gap", i=point, j=x), as_implication("integer_gap", i=x, j=point)],
    )
    cases = [
        kernel.discharge(here, eq_mpr(there, context.prove(rhs(there), member.family.name, "mass 1 at the point"))),
        context.given(*gaps).prove(
            if_then(elsewhere, member(member.family.mass or ZERO).eq(0)), member.family.name, "no other mass"
        ),
    ]
    opened = kernel.unfold(member.term)
    same = rewrite_body(rhs(opened), x, kernel.arithmetic(value.eq(ops.ite(here, 1, 0)), *cases))
    return trans(opened, same, kernel.symmetry(context.apply("point_mass_density", i=point)))


@law(KL(mu, mu).eq(0))
def no_divergence(context: Context, goal: Term) -> Theorem:
    one = Lambda(w, ONE)
    found = rewrite_theorem(context.apply("weighted_ratio", g=one, h=one), context.apply("unit_weight"))
    continuity, ratio = kernel.conjuncts(found)
    start, there = by_definition(continuity), kernel.assume(binder(ratio.conclusion)(w))
    zero = trans(rewrite(binder(rhs(start))(w), there), kernel.numeric(ops.log(ONE / 1).eq(0)))
    step = congruence(context, rhs(start), Scope(context, w, w, mu, (ratio,)), zero)
    return trans(start, step, context.apply("integral_zero"))


def same_law(title: str, q: Term, p: Term, hypotheses: list[Term]) -> DivergenceProof:
    """The proof that the divergence is 0, for two terms that the hypotheses make equal, argument by argument."""
    context = setting(hypotheses)
    equal = [context.prove(new.eq(old)) for old, new in zip(q.args, p.args, strict=True) if old is not new]
    same = rewrite(KL(q, p), *equal)
    theorem = trans(same, context.apply(no_divergence(), rhs(same), side=0))
    writing = ProofWriter(title, q, p, hypotheses)
    writing.have(theorem, "density", "They are one distribution, whose density against itself is 1. So")
    return writing.qed(context, theorem)


def from_point(title: str, point: Term, p: Member, hypotheses: list[Term]) -> DivergenceProof:
    """A point mass at an integer in the support of P."""
    context, q = setting(hypotheses), Member(Atom, (point,))
    here = kernel.assume(x.eq(point))
    inclusion = kernel.discharge(
        here.conclusion, eq_mpr(rewrite(support_of(p), here), context.prove(in_support(p, point)))
    )
    back = kernel.symmetry(as_atom(context, point))
    start = rewrite_theorem(mean_log_ratio(context, q, p, inclusion)[1], back)
    value = kernel.conjuncts(context.apply("point_mass", x=point, phi=binder(rhs(start))))[0]
    context = context.given(kernel.modus_ponens(on_support(context, p, point), context.prove(in_support(p, point))))
    tidy = prove_collected(context, rhs(value))
    writing = ProofWriter(title, ops.dirac(point), p.term, hypotheses)
    links = (start, "the ratio of the masses"), (value, "a point mass"), (tidy, "algebra")
    writing.chain(("All the mass of ", writing.Q, " is at ", point, ", where ", writing.P, " has some. So"), *links)
    return writing.qed(context, trans(start, value, tidy))


def mass_at(member: Member, point: Term) -> Term:
    return member(member.family.mass or ops.exp(member.family.log_density), point)


def support_inclusion(q: Member, p: Member) -> Term:
    """The claim that P has mass wherever Q has, for Q with two ends."""
    return for_all(k, if_then(between(q.low, k, q.high), _plain(in_support(q, k), q), _plain(in_support(p, k), q)))


def _plain(claim: Term, q: Member) -> Term:
    """The claim without the parts that hold for every k in the range of Q."""
    parts, context = [claim], Context([between(q.low, k, q.high)])
    while parts[-1].op is ops.and_:
        parts[-1:] = parts[-1].args
    kept = [part for part in parts if not context.check(part)]
    return kept[0] & kept[1] if len(kept) == 2 else kept[0] if len(kept) == 1 else claim if kept else ops.TRUE


def by_sum(title: str, q: Member, p: Law, hypotheses: list[Term]) -> DivergenceProof:
    """Σ q log(q/p), with 0 log 0 = 0, over the range of Q."""
    context = setting(hypotheses)
    other = p if isinstance(p, Member) else Member(Atom, p.args)
    stated = context.prove(support_inclusion(q, other))
    at_x = kernel.specialise(stated, x)
    inclusion = kernel.arithmetic(if_then(support_of(q), support_of(other)), discharge_all([ops.is_integer(x)], at_x))
    start = mean_log_ratio(context, q, other, inclusion)[1]
    total = as_sum(context, q, binder(rhs(start))(x), q.low or ZERO, q.high or ZERO)
    scope = enter(context, rhs(total), k)
    summand = _summand(scope.context, q, other, scope.body, kernel.instantiate(inclusion, {x: k}))
    total = trans(total, congruence(context, rhs(total), scope, summand[0]))
    finite = context.apply("sum_finite", ops.finite(rhs(total)), scope.close(summand[1]))
    if other is not p:
        start = rewrite_theorem(start, kernel.symmetry(as_atom(context, other.arguments[0])))
    writing = ProofWriter(title, q.term, term_of(p), hypotheses)
    lead = (writing.P, " has mass wherever ", writing.Q, " has. So, with 0 log 0 = 0,")
    writing.chain(lead, (start, "the ratio of the masses"), (total, "a finite sum"))
    return writing.qed(context.given(finite), trans(start, total))


def _summand(context: Context, q: Member, p: Member, body: Term, inclusion: Theorem) -> tuple[Theorem, Theorem]:
    """⊢ body = q log(q/p) at k, and that it is finite."""
    top, bottom, inside = mass_at(q, k), mass_at(p, k), in_support(q, k)
    logs = [member(member.family.log_density, k) for member in (q, p)]
    facts = [inclusion, on_support(context, q, k), on_support(context, p, k), kernel.assume(inside)]
    inner = context.given(inside, *(kernel.arithmetic(ops.finite(side), *facts) for side in (*logs, logs[0] - logs[1])))
    quotient = kernel.arithmetic((top / bottom).eq(ops.exp(logs[0]) / ops.exp(logs[1])), *facts)
    opened = rewrite(ops.log(top / bottom), trans(quotient, inner.apply(exp_div(), x=logs[0], y=logs[1])))
    ratio = kernel.discharge(inside, trans(opened, inner.apply(log_exp(), x=logs[0] - logs[1])))
    term = xlog(top, top / bottom)
    facts = [*facts[:3], ratio, context.prove(if_then(~inside, top.eq(0))), kernel.unfold(term)]
    return kernel.arithmetic(body.eq(term), *facts), kernel.arithmetic(ops.finite(term), *facts)


def at_edges(
    outcome: DivergenceProof, title: str, laws: list[tuple[Law, Law]], hypotheses: list[Term]
) -> DivergenceProof:
    """Carry a result on point masses back to the members that are those point masses."""
    context = setting(hypotheses)
    writing = ProofWriter(title, term_of(laws[0][0]), term_of(laws[1][0]), hypotheses)
    holes = [Var(name, Measure(REAL)) for name in ("?Q", "?P")]
    equations = []
    for stated, plain in laws:
        if isinstance(stated, Member) and not isinstance(plain, Member):
            equations.append(collapse_to_point(context, stated, plain.args[0]))
            writing.have(equations[-1], "masses", "All the mass is at one point:")
        else:
            equations.append(kernel.reflexivity(term_of(stated)))
    same = kernel.replace(KL(*holes), dict(zip(holes, equations, strict=True)))
    inner = context.guarded(outcome.derivation.theorem, "kl")
    writing.chain(("So",), (same, "the same distributions"), (inner, "the result above"))
    if rhs(inner) is not ops.INFINITY:
        context = context.given(context.guarded(outcome.finite, "kl"))
    result = writing.qed(context, trans(same, inner), *outcome.reason)
    continuity = kernel.replace(~ops.absolutely_continuous(*holes), dict(zip(holes, equations, strict=True)))
    denial = outcome.denial and eq_mpr(continuity, context.guarded(outcome.denial, "kl"))
    return replace(result, derivation=replace(result.derivation, uses=(outcome.derivation,)), denial=denial)
