"""`entropy` and `cross_entropy`: means of a log density, from the same moments as a divergence."""

from typing import Any

from pbsym import kernel
from pbsym.distributions import scalar
from pbsym.distributions.case_split import CaseSplit, is_closed
from pbsym.distributions.collect import prove_collected
from pbsym.distributions.divergence import distributions
from pbsym.distributions.families import Categorical
from pbsym.distributions.family import Member
from pbsym.distributions.general_theorems import in_variables
from pbsym.distributions.lists import open_conditions
from pbsym.distributions.mixtures import Integrated, Mixture
from pbsym.distributions.result import NO_CLOSED_FORM, Divergence, Quantity
from pbsym.distributions.special import setting
from pbsym.distributions.validation import validate
from pbsym.errors import InputError
from pbsym.tactics.conv import rhs, trans
from pbsym.terms import REAL, Term, ops


def entropy(q: Any) -> Divergence:
    """E_Q[−log q] in nats, for a distribution on the line. For a density that is the differential entropy.

    >>> entropy("Exponential(r)").formula
    1 − log(r)
    """
    [law] = distributions(q)
    return _mean_surprisal(law, law, Quantity.ENTROPY)


def cross_entropy(q: Any, p: Any) -> Divergence:
    """E_Q[−log p] in nats, for distributions on the line. It is the entropy of Q plus KL(Q ‖ P)."""
    one, other = distributions(q, p)
    return _mean_surprisal(one, other, Quantity.CROSS_ENTROPY)


def _mean_surprisal(q: Any, p: Any, quantity: Quantity) -> Divergence:
    if not all(isinstance(law, Mixture) or isinstance(law, Term) and law.type.parts[0] is REAL for law in (q, p)):
        raise InputError("entropies are derived only for distributions on the line")
    if isinstance(q, Mixture) or isinstance(p, Mixture):
        return Integrated(q, p, quantity)
    validate(q)
    validate(p)
    laws, values = in_variables(q, p)
    one, other = laws[0], laws[quantity is Quantity.CROSS_ENTROPY]
    case_split, is_numeric = CaseSplit(values), is_closed(q) and is_closed(p)
    if isinstance(one, Member) and isinstance(other, Member) and _is_regular(case_split, one, other):
        found = _Derived(q, p, quantity, case_split, one, other)
        if found.closed_form or not is_numeric or not (integrated := Integrated(q, p, quantity)).infinite:
            return found
        return integrated
    if not is_numeric:
        raise InputError(
            "with symbols, both must be named families off the edges of their ranges, and P's support must hold Q's"
        )
    return Integrated(q, p, quantity)


def _is_regular(case_split: CaseSplit, q: Member, p: Member) -> bool:
    """Whether the two have one base measure, no mass of 0, and the support of Q in that of P. If so, assume it."""
    ends = [(p.low, q.low, ops.le), (p.high, q.high, ops.ge)]
    return (
        Categorical not in (q.family, p.family)
        and q.family.support.base is p.family.support.base
        and all(inner or not outer for outer, inner, _ in ends)
        and case_split.allows([law(claim) for law in (q, p) for claim in law.family.conditions])
        and case_split.allows([order(outer, inner) for outer, inner, order in ends if outer])
    )


class _Derived(Divergence):
    def __init__(self, q: Term, p: Term, quantity: Quantity, case_split: CaseSplit, one: Member, other: Member) -> None:
        self.q, self.p, self.quantity = q, p, quantity
        general = scalar.mean_surprisal(case_split, one, other)
        instance = kernel.instantiate(general.derivation.theorem, case_split.values)
        kept: list[Term] = []
        for claim in instance.hypotheses:
            is_opaque = any(part.op is ops.integral for part in claim.walk())
            kept += [claim] if is_opaque or not setting(kept).check(claim) else []
        context = setting(kept)
        self.theorem, self.plain = context.guarded(instance, "entropy"), rhs(instance)
        if not self.infinite and self.plain is not general.formula:
            finite = context.guarded(kernel.instantiate(general.finite, case_split.values), "entropy")
            self.theorem = trans(self.theorem, prove_collected(context, self.plain, finite=[finite]))
        if not self.closed_form:
            self.notes = (NO_CLOSED_FORM,)
        self.conditions, self.derivation = open_conditions(kept), general.derivation
        self.reason = tuple(part if isinstance(part, str) else case_split.given(part) for part in general.reason)

    def vanishes(self) -> bool:
        return self.closed_form and bool(setting().check(self.plain.eq(0), deep=True))
