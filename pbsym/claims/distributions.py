"""Named distributions. The code that derives their closed forms is loaded only for a claim that mentions one."""

from collections.abc import Iterable
from functools import reduce

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.tactics import Context
from pbsym.tactics.conv import rewrite, rhs, trans
from pbsym.terms import Definition, MeasureType, Term, all_of, as_term, ops
from pbsym.terms.vocabulary import KL


def is_named(term: Term) -> bool:
    """Whether the term is a named distribution, such as Normal(m, s), or a point mass."""
    return isinstance(term.op, Definition) and isinstance(term.type, MeasureType) or term.op is ops.dirac


def named_value(context: Context, term: Term) -> Theorem | None:
    """A simplifier: the closed form of a divergence or of an expectation."""
    if term.op not in (KL, ops.integral) or not is_named(term.args[0]):
        return None
    from pbsym.distributions.simplifier import simplifier

    return simplifier(context, term) or (_with_edges(context, term) if term.op is ops.integral else None)


def _with_edges(context: Context, mean: Term) -> Theorem | None:
    """A moment whose formula holds too where the distribution is a point mass, as at p = 0."""
    from pbsym.distributions.families import family_of
    from pbsym.distributions.family import Member
    from pbsym.distributions.point_masses import collapse_to_point
    from pbsym.distributions.simplifier import simplifier

    if not (family := family_of(mean.args[0])) or not family.edges:
        return None
    member = Member(family, mean.args[0].args)
    inside = all_of(*map(member, family.conditions))
    if context.check(inside) or not (usual := simplifier(context.given(inside), mean)):
        return None
    cases = [kernel.discharge(inside, usual)]
    for edge, point in family.edges.items():
        there = context.given(member(edge))
        moved = rewrite(mean, collapse_to_point(there, member, member(as_term(point))))
        cases.append(kernel.discharge(member(edge), trans(moved, there.prove(rhs(moved).eq(rhs(usual))))))
    return kernel.arithmetic(
        usual.conclusion, *cases, context.prove(inside | reduce(ops.or_, map(member, family.edges)))
    )


def divergences(claim: Term) -> list[Term]:
    """The divergences between two named distributions in the claim, outside binders."""
    found = (part for part in claim.walk() if part.op is KL and all(map(is_named, part.args)))
    return [part for part in found if {*part.variables} <= {*claim.variables}]


def domains(claims: Iterable[Term]) -> list[Term]:
    """The conditions on the parameters of each named distribution in the claims."""
    members = [
        part for claim in claims for part in claim.walk() if is_named(part) and {*part.variables} <= {*claim.variables}
    ]
    if not members:
        return []
    from pbsym.distributions.families import family_of
    from pbsym.distributions.family import Member

    return [
        Member(family, part.args)(condition)
        for part in members
        if (family := family_of(part))
        for condition in family.domain
    ]


def total_masses(context: Context, claim: Term) -> list[Theorem]:
    """Theorems that the named distributions under which the claim takes expectations have mass 1."""
    measures = [
        part.args[0] for part in claim.walk() if part.op is not KL and len(part.args) > 1 and is_named(part.args[0])
    ]
    if not measures:
        return []
    from pbsym.distributions.simplifier import facts

    return [fact for measure in dict.fromkeys(measures) for fact in facts(context, measure)]
