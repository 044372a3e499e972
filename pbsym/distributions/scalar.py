"""The divergence between two distributions on the line: whether it is finite, and if so from the moments of Q."""

from collections.abc import Iterator

from pbsym import kernel
from pbsym.distributions import point_masses, singular
from pbsym.distributions.case_split import CaseSplit
from pbsym.distributions.collect import collect, exact
from pbsym.distributions.families import Atom, Categorical
from pbsym.distributions.family import Member, x
from pbsym.distributions.matrix_entries import entries_of
from pbsym.distributions.moments import is_distribution, source_of
from pbsym.distributions.proof_writer import DivergenceProof, ProofWriter
from pbsym.distributions.ratio import log_density, mean_log_ratio
from pbsym.distributions.singular import Law, in_support, is_continuous
from pbsym.distributions.special import setting
from pbsym.distributions.statistics import Mean, MeanPlan, finite_sum, plan, prove_mean
from pbsym.kernel import Theorem
from pbsym.tactics import Context
from pbsym.tactics.conv import is_trivial, lhs, rhs, trans
from pbsym.tactics.polynomials import ONE, ZERO
from pbsym.terms import INT, Term, Var, as_term, is_subtype, ops


def derive(case_split: CaseSplit, q: Law, p: Law) -> DivergenceProof:
    title = f"{_name(q)} against {_name(p)}"
    laws = [(law, _off_edge(case_split, law)) for law in (q, p)]
    if all(stated is plain for stated, plain in laws):
        return _interior(case_split, title, q, p)
    inner = _interior(case_split, f"{_name(laws[0][1])} against {_name(laws[1][1])}", laws[0][1], laws[1][1])
    for stated, plain in laws:
        if isinstance(stated, Member) and stated is not plain:
            edges = [edge for edge in map(stated, stated.family.edges) if case_split.truth(edge)]
            _require(case_split, *edges[:1], *map(stated, stated.family.domain))
    return point_masses.at_edges(inner, title, laws, case_split.hypotheses)


def _name(law: Law) -> str:
    return law.family.name if isinstance(law, Member) else "PointMass"


def _off_edge(case_split: CaseSplit, law: Law) -> Law:
    """The point mass that a member is, if its parameters are at an edge."""
    if isinstance(law, Member):
        for edge, point in law.family.edges.items():
            if case_split.truth(law(edge)):
                return ops.dirac(law(as_term(point)))
        case_split.assume(*map(law, law.family.conditions))
    return law


def _interior(case_split: CaseSplit, title: str, q: Law, p: Law) -> DivergenceProof:
    if isinstance(q, Member) and is_continuous(q):
        return _outside(case_split, title, q, p) or by_moments(case_split, title, q, p)
    if not isinstance(q, Member):
        return _from_point(case_split, title, q, p)
    for point in _likely_atoms(case_split, q, p):
        if case_split.truth(in_support(q, point)) and (
            is_continuous(p) or case_split.truth(in_support(p, point)) is False
        ):
            if point.variables or Categorical in (q.family, getattr(p, "family", None)):
                point = case_split.alias(point_masses.k, point)
            _require(case_split, in_support(q, point), *([] if is_continuous(p) else [~in_support(p, point)]))
            return singular.by_atom(title, q, p, case_split.hypotheses, point)
    if is_continuous(p) or not isinstance(p, Member) and q.family is not Categorical or q.high is None and _high(p):
        return _by_any_atom(case_split, title, q, p)
    if not isinstance(p, Member) or Categorical in (q.family, p.family):
        p = p if isinstance(p, Member) else ops.dirac(_as_integer(case_split, p.args[0]))
        _require(case_split, point_masses.support_inclusion(q, p if isinstance(p, Member) else Member(Atom, p.args)))
        return point_masses.by_sum(title, q, p, case_split.hypotheses)
    case_split.allows([q.low >= p.low, *([q.high <= p.high] if p.high else [])])  # type: ignore[operator]
    return by_moments(case_split, title, q, p)


def _high(law: Law) -> Term | None:
    return law.high if isinstance(law, Member) else law.args[0]


def _by_any_atom(case_split: CaseSplit, title: str, q: Member, p: Law) -> DivergenceProof:
    """The symbols leave open which atom of Q it is that P lacks, so the theorem names one."""
    _require(case_split, in_support(q, point_masses.k), *([] if is_continuous(p) else [~in_support(p, point_masses.k)]))
    return singular.by_atom(title, q, p, case_split.hypotheses, point_masses.k)


def _require(case_split: CaseSplit, *claims: Term) -> None:
    """Assume each conjunct that does not follow from the hypotheses."""
    pending = list(claims)
    while pending:
        claim = pending.pop(0)
        if claim.op is ops.and_:
            pending[:0] = claim.args
        elif not setting(case_split.hypotheses).check(claim):
            case_split.assume(claim)


def _likely_atoms(case_split: CaseSplit, q: Member, p: Law) -> Iterator[Term]:
    """Points among which is an atom of Q that P lacks, if there is one."""
    low = q.low or ZERO
    yield from (low, collect(low + 1), *([q.high] if q.high else []))
    if not isinstance(p, Member):
        yield ops.ite(p.args[0].eq(low), collect(low + 1), low)
    if isinstance(p, Member) and p.high and not is_continuous(p):
        yield p.high + 1
    if q.family is Categorical:
        masses = entries_of(case_split.given(q.arguments[0]))
        places = [place for place, mass in enumerate(masses, 1) if exact(mass) != 0]
        if isinstance(p, Member) and p.family is Categorical:
            others = entries_of(case_split.given(p.arguments[0]))
            places = [place for place in places if others and exact(others[place - 1]) == 0]
        yield from map(as_term, dict.fromkeys([*places[:2], *places[-1:]]))


def _as_integer(case_split: CaseSplit, point: Term) -> Term:
    """A variable of the integers for the point, since a theorem on the reals cannot speak of its mass function."""
    if is_subtype(point.type, INT) or not isinstance(point, Var):
        return point
    return case_split.alias(Var(point.name, INT), point)


def _from_point(case_split: CaseSplit, title: str, q: Term, p: Law) -> DivergenceProof:
    point = q.args[0]
    if not is_continuous(p) and case_split.truth(in_support(p, point)) is not False:
        if not isinstance(p, Member):
            _require(case_split, p.args[0].eq(point))
            return point_masses.same_law(title, q, p, case_split.hypotheses)
        point = _as_integer(case_split, point)
        _require(case_split, in_support(p, point))
        return point_masses.from_point(title, point, p, case_split.hypotheses)
    _require(case_split, *([] if is_continuous(p) else [~in_support(p, point)]))
    return singular.by_atom(title, q, p, case_split.hypotheses, point)


def _outside(case_split: CaseSplit, title: str, q: Member, p: Law) -> DivergenceProof | None:
    """The proof that the divergence is infinite, if the support of a continuous Q does not lie in that of P."""

    def infinite(low: Term | None, high: Term | None, *reason: str | Term) -> DivergenceProof:
        start = low or (ZERO if high is None else high - 1)
        return singular.by_interval(title, q, p, case_split.hypotheses, (start, high or start + ONE), reason)

    if not (isinstance(p, Member) and is_continuous(p)):
        return infinite(q.low, q.high, "Q is continuous, and all the mass of P is at single points")
    for below, inner, outer, far in ((True, q.low, p.low, q.high), (False, q.high, p.high, q.low)):
        if outer is None:
            continue
        order = ops.le if below else ops.ge
        if inner is None or case_split.truth(order(outer, inner)) is False:
            _require(case_split, *([] if inner is None else [(ops.gt if below else ops.lt)(outer, inner)]))
            edge = outer if far is None else (ops.minimum if below else ops.maximum)(outer, far)
            reason = (f"Q has positive mass {'below' if below else 'above'} ", outer, ", and P has none there")
            return infinite(inner, edge, *reason) if below else infinite(edge, inner, *reason)
    case_split.allows([*([p.low <= q.low] if p.low else []), *([q.high <= p.high] if p.high else [])])
    return None


def _planned(case_split: CaseSplit, q: Member, function: Term) -> tuple[Context, MeanPlan]:
    """The plan for the mean of a function under Q, and the context that its proof needs."""
    planned = plan(q, function, case_split.allows)
    is_finite_sum = not is_continuous(q) and q.high is not None
    case_split.assume(*(ops.finite(mean) for mean in planned.unknown if not is_finite_sum))
    context = setting(case_split.hypotheses)
    sums = [finite_sum(context, q, mean) for mean in planned.unknown if is_finite_sum]
    return context.given(is_distribution(context, q), *sums), planned


def by_moments(case_split: CaseSplit, title: str, q: Member, p: Member) -> DivergenceProof:
    context, planned = _planned(case_split, q, log_density(q) - log_density(p))
    continuity, start = mean_log_ratio(context, q, p)
    mean = prove_mean(context, planned)

    writing = ProofWriter(title, q.term, p.term, case_split.hypotheses)
    noun = "densities" if is_continuous(q) else "masses"
    short = writing.log_densities(start, x, log_density(q), log_density(p), f"On their supports, the {noun}")
    writing.have(continuity, "density", "The support of ", writing.Q, " lies in that of ", writing.P, ", so")
    links = [
        (trans(start, short), f"the ratio of the {noun}"),
        (trans(kernel.symmetry(short), mean.split), "linearity"),
    ]
    return _written(writing, context, mean, links, trans(start, mean.split))


def mean_surprisal(case_split: CaseSplit, q: Member, p: Member) -> DivergenceProof:
    """The proof of E_Q[−log p], with the log density written out."""
    context, planned = _planned(case_split, q, -log_density(p))
    mean = prove_mean(context, planned)
    title = f"the entropy of {_name(q)}" if q is p else f"the cross entropy of {_name(q)} and {_name(p)}"
    writing = ProofWriter(title, q.term, None, case_split.hypotheses)
    return _written(writing, context, mean, [(mean.split, "linearity")], mean.split)


def _written(
    writing: ProofWriter, context: Context, mean: Mean, links: list[tuple[Theorem, str]], split: Theorem
) -> DivergenceProof:
    sources = [""]
    for moment in (moment for moment in mean.moments if not is_trivial(moment)):
        sources.append(source_of(moment))
        writing.have(moment, "moment", "Likewise" if sources[-1] == sources[-2] else sources[-1])
    writing.chain(("Therefore",), *links, (mean.valued, "the moments"), (mean.tidied, "algebra"))
    infinite = [lhs(moment) for moment in mean.moments if rhs(moment) is ops.INFINITY]
    reason = ("the mean of ", infinite[0].args[1].args[1], " under Q is infinite") if infinite else ()
    return writing.qed(context, trans(split, mean.valued, mean.tidied), *reason)
