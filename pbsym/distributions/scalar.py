"""The divergence between two distributions on the line: whether it is finite, and if so from the moments of Q."""

from collections.abc import Iterator

from pbsym import kernel
from pbsym.distributions import atoms, singular
from pbsym.distributions.collect import collect, exact
from pbsym.distributions.entries import entries_of
from pbsym.distributions.families import Atom, Categorical
from pbsym.distributions.family import Member, x
from pbsym.distributions.moments import is_distribution, source_of
from pbsym.distributions.ratio import log_density, mean_log_ratio
from pbsym.distributions.singular import Law, charged, is_continuous
from pbsym.distributions.situation import Situation
from pbsym.distributions.special import setting
from pbsym.distributions.statistics import carried_out, finite_sum, plan
from pbsym.distributions.writing import Outcome, Writing
from pbsym.tactics.conv import is_trivial, lhs, rhs, trans
from pbsym.tactics.polynomials import ONE, ZERO
from pbsym.terms import INT, Term, Var, as_term, is_subtype, ops


def derive(situation: Situation, q: Law, p: Law) -> Outcome:
    title = f"{_name(q)} against {_name(p)}"
    laws = [(law, _off_edge(situation, law)) for law in (q, p)]
    if all(stated is plain for stated, plain in laws):
        return _interior(situation, title, q, p)
    inner = _interior(situation, f"{_name(laws[0][1])} against {_name(laws[1][1])}", laws[0][1], laws[1][1])
    for stated, plain in laws:
        if isinstance(stated, Member) and stated is not plain:
            edges = [edge for edge in map(stated, stated.family.edges) if situation.truth(edge)]
            _require(situation, *edges[:1], *map(stated, stated.family.domain))
    return atoms.at_edges(inner, title, laws, situation.hypotheses)


def _name(law: Law) -> str:
    return law.family.name if isinstance(law, Member) else "PointMass"


def _off_edge(situation: Situation, law: Law) -> Law:
    """The point mass that a member is, if its parameters are at an edge."""
    if isinstance(law, Member):
        for edge, point in law.family.edges.items():
            if situation.truth(law(edge)):
                return ops.dirac(law(as_term(point)))
        situation.assume(*map(law, law.family.conditions))
    return law


def _interior(situation: Situation, title: str, q: Law, p: Law) -> Outcome:
    if isinstance(q, Member) and is_continuous(q):
        return _outside(situation, title, q, p) or by_moments(situation, title, q, p)
    if not isinstance(q, Member):
        return _from_point(situation, title, q, p)
    for point in _likely_atoms(situation, q, p):
        if situation.truth(charged(q, point)) and (is_continuous(p) or situation.truth(charged(p, point)) is False):
            if point.variables or Categorical in (q.family, getattr(p, "family", None)):
                point = situation.alias(atoms.k, point)
            _require(situation, charged(q, point), *([] if is_continuous(p) else [~charged(p, point)]))
            return singular.by_atom(title, q, p, situation.hypotheses, point)
    if is_continuous(p) or not isinstance(p, Member) and q.family is not Categorical or q.high is None and _high(p):
        return _by_any_atom(situation, title, q, p)
    if not isinstance(p, Member) or Categorical in (q.family, p.family):
        p = p if isinstance(p, Member) else ops.dirac(_as_integer(situation, p.args[0]))
        _require(situation, atoms.included(q, p if isinstance(p, Member) else Member(Atom, p.args)))
        return atoms.by_sum(title, q, p, situation.hypotheses)
    situation.allows([q.low >= p.low, *([q.high <= p.high] if p.high else [])])  # type: ignore[operator]
    return by_moments(situation, title, q, p)


def _high(law: Law) -> Term | None:
    return law.high if isinstance(law, Member) else law.args[0]


def _by_any_atom(situation: Situation, title: str, q: Member, p: Law) -> Outcome:
    """The symbols leave open which atom of Q it is that P lacks, so the theorem names one."""
    _require(situation, charged(q, atoms.k), *([] if is_continuous(p) else [~charged(p, atoms.k)]))
    return singular.by_atom(title, q, p, situation.hypotheses, atoms.k)


def _require(situation: Situation, *claims: Term) -> None:
    """Assume each conjunct that does not follow from the hypotheses."""
    pending = list(claims)
    while pending:
        claim = pending.pop(0)
        if claim.op is ops.and_:
            pending[:0] = claim.args
        elif not setting(situation.hypotheses).check(claim):
            situation.assume(claim)


def _likely_atoms(situation: Situation, q: Member, p: Law) -> Iterator[Term]:
    """Points among which is an atom of Q that P lacks, if there is one."""
    low = q.low or ZERO
    yield from (low, collect(low + 1), *([q.high] if q.high else []))
    if not isinstance(p, Member):
        yield ops.ite(p.args[0].eq(low), collect(low + 1), low)
    if isinstance(p, Member) and p.high and not is_continuous(p):
        yield p.high + 1
    if q.family is Categorical:
        masses = entries_of(situation.given(q.arguments[0]))
        places = [place for place, mass in enumerate(masses, 1) if exact(mass) != 0]
        if isinstance(p, Member) and p.family is Categorical:
            others = entries_of(situation.given(p.arguments[0]))
            places = [place for place in places if others and exact(others[place - 1]) == 0]
        yield from map(as_term, dict.fromkeys([*places[:2], *places[-1:]]))


def _as_integer(situation: Situation, point: Term) -> Term:
    """A variable of the integers for the point, since a theorem on the reals cannot speak of its mass function."""
    if is_subtype(point.type, INT) or not isinstance(point, Var):
        return point
    return situation.alias(Var(point.name, INT), point)


def _from_point(situation: Situation, title: str, q: Term, p: Law) -> Outcome:
    point = q.args[0]
    if not is_continuous(p) and situation.truth(charged(p, point)) is not False:
        if not isinstance(p, Member):
            _require(situation, p.args[0].eq(point))
            return atoms.same_law(title, q, p, situation.hypotheses)
        point = _as_integer(situation, point)
        _require(situation, charged(p, point))
        return atoms.from_point(title, point, p, situation.hypotheses)
    _require(situation, *([] if is_continuous(p) else [~charged(p, point)]))
    return singular.by_atom(title, q, p, situation.hypotheses, point)


def _outside(situation: Situation, title: str, q: Member, p: Law) -> Outcome | None:
    """The proof that the divergence is infinite, if the support of a continuous Q does not lie in that of P."""

    def infinite(low: Term | None, high: Term | None, *reason: str | Term) -> Outcome:
        start = low or (ZERO if high is None else high - 1)
        return singular.by_interval(title, q, p, situation.hypotheses, (start, high or start + ONE), reason)

    if not (isinstance(p, Member) and is_continuous(p)):
        return infinite(q.low, q.high, "Q is continuous, and all the mass of P is at single points")
    for below, inner, outer, far in ((True, q.low, p.low, q.high), (False, q.high, p.high, q.low)):
        if outer is None:
            continue
        order = ops.le if below else ops.ge
        if inner is None or situation.truth(order(outer, inner)) is False:
            _require(situation, *([] if inner is None else [(ops.gt if below else ops.lt)(outer, inner)]))
            edge = outer if far is None else (ops.minimum if below else ops.maximum)(outer, far)
            reason = (f"Q has positive mass {'below' if below else 'above'} ", outer, ", and P has none there")
            return infinite(inner, edge, *reason) if below else infinite(edge, inner, *reason)
    situation.allows([*([p.low <= q.low] if p.low else []), *([q.high <= p.high] if p.high else [])])
    return None


def by_moments(situation: Situation, title: str, q: Member, p: Member) -> Outcome:
    planned = plan(q, log_density(q) - log_density(p), situation.allows)
    is_finite_sum = not is_continuous(q) and q.high is not None
    situation.assume(*(ops.finite(mean) for mean in planned.unknown if not is_finite_sum))
    context = setting(situation.hypotheses)
    sums = [finite_sum(context, q, mean) for mean in planned.unknown if is_finite_sum]
    context = context.given(is_distribution(context, q), *sums)
    continuity, start = mean_log_ratio(context, q, p)
    mean = carried_out(context, planned)

    writing = Writing(title, q.term, p.term, situation.hypotheses)
    noun = "densities" if is_continuous(q) else "masses"
    short = writing.log_densities(start, x, log_density(q), log_density(p), f"On their supports, the {noun}")
    writing.have(continuity, "density", "The support of ", writing.Q, " lies in that of ", writing.P, ", so")
    sources = [""]
    for moment in (moment for moment in mean.moments if not is_trivial(moment)):
        sources.append(source_of(moment))
        writing.have(moment, "moment", "Likewise" if sources[-1] == sources[-2] else sources[-1])
    links = [
        (trans(start, short), f"the ratio of the {noun}"),
        (trans(kernel.symmetry(short), mean.split), "linearity"),
        (mean.valued, "the moments"),
        (mean.tidied, "algebra"),
    ]
    writing.chain(("Therefore",), *links)
    infinite = [lhs(moment) for moment in mean.moments if rhs(moment) is ops.INFINITY]
    reason = ("the mean of ", infinite[0].args[1].args[1], " under Q is infinite") if infinite else ()
    return writing.qed(context, trans(start, mean.split, mean.valued, mean.tidied), *reason)
