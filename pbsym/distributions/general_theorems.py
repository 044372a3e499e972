"""The general theorem for two distributions: in variables, for the case that their parameters fall in."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from pbsym.distributions import scalar
from pbsym.distributions.case_split import CaseSplit, decide_closed, is_closed
from pbsym.distributions.families import Categorical, Dirichlet, MultivariateNormal
from pbsym.distributions.family import Member
from pbsym.distributions.moments import fixed_by
from pbsym.distributions.proof_writer import DivergenceProof
from pbsym.distributions.singular import Law
from pbsym.distributions.validation import member_of
from pbsym.kernel import Theorem
from pbsym.tactics import Context
from pbsym.tactics.conv import lhs
from pbsym.tactics.polynomials import ONE
from pbsym.terms import NAT, MatrixType, Size, Term, Type, Var, ops
from pbsym.terms.vocabulary import KL

_RESERVED = {"x", "k", "i", "Q", "P"}  # names that a derivation gives to other things


@dataclass(frozen=True)
class _Case:
    answers: Mapping[Term, bool | None]
    aliases: Mapping[Var, Term]
    outcome: DivergenceProof


_PROVED: dict[tuple[Law, ...], list[_Case]] = {}


def in_variables(q: Term, p: Term) -> tuple[list[Law], dict[Var, Term]]:
    """The two with variables for their parameters, and the values of these. Distinct symbols stand for themselves."""
    given = [*q.args, *p.args]
    members = [None if term.op is ops.dirac else member_of(term) for term in (q, p)]
    formal = [[*member.family.parameters] if member else [Var("c")] for member in members]
    shared = [var for var, one, other in zip(formal[0], q.args, p.args, strict=False)
              if q.op is p.op and var.type is NAT and _equal(one, other)]  # fmt: skip
    is_plain = len(set(given)) == len(given) - len(shared) and all(
        isinstance(term, Var)
        and term.name not in _RESERVED
        and (var.type is term.type or isinstance(var.type, MatrixType))
        for var, term in zip([*formal[0], *formal[1]], given, strict=True)
    )
    special = (
        [fixed_by(case) for statistic in members[0].family.moments for case in members[0].family.cases(statistic)]
        if members[0]
        else []
    )
    special += [{var: ONE} for var in formal[0] if var.type is NAT and var not in shared]  # one trial has two outcomes
    laws: list[Law] = []
    values: dict[Var, Term] = {}
    for side, (term, member) in enumerate(zip((q, p), members, strict=True)):
        arguments = []
        for var, value in zip(formal[side], term.args, strict=True):
            kind = value.type if isinstance(var.type, MatrixType) else var.type
            general: Term = value if is_plain else Var(var.name if var in shared else f"{var.name}_{side + 1}", kind)
            if member and member.family is Categorical and not is_plain:
                general = Var("qp"[side], kind)
            fixed = (cases[var] for cases in special if side == 0 and var in cases and _equal(value, cases[var]))
            arguments.append(general := next(fixed, general))
            if isinstance(general, Var):
                values.setdefault(general, value)
        laws.append(Member(member.family, tuple(arguments)) if member else ops.dirac(*arguments))
    return laws, values


def _equal(one: Term, other: Term) -> bool:
    return one.key == other.key or is_closed(one.eq(other)) and decide_closed(one.eq(other))


def general_theorem(
    q: Term, p: Term, context: Context | None = None
) -> tuple[DivergenceProof, dict[Var, Term], dict[Type, Type]]:
    """As `pair.theorem_for`, but without regard to the shape of a covariance."""
    if q.op in (MultivariateNormal.definition, Dirichlet.definition):
        from pbsym.distributions import dirichlet, gaussians

        outcome = (dirichlet if q.op is Dirichlet.definition else gaussians).derive()
        variables = [var for side in lhs(outcome.derivation.theorem).args for var in side.variables]
        return outcome, dict(zip(variables, (*q.args, *p.args), strict=True)), {Size("d"): q.args[0].type.parts[0]}
    laws, values = in_variables(q, p)
    case_split = CaseSplit(values)
    is_numeric = is_closed(KL(q, p)) and Categorical.definition not in (q.op, p.op)
    known = _PROVED.setdefault(tuple(laws), []) if is_numeric else []
    found = next(
        (case for case in known if all(case_split.truth(claim) == truth for claim, truth in case.answers.items())), None
    )
    if found is None:
        case_split = CaseSplit(values, context)
        outcome = scalar.derive(case_split, *laws)
        known.append(found := _Case(case_split.answers, case_split.aliases, outcome))
    values |= {var: case_split.given(term) for var, term in found.aliases.items()}
    used = {var for claim in _claims(found.outcome.derivation.theorem) for var in claim.variables}
    return found.outcome, {var: value for var, value in values.items() if var in used}, {}


def _claims(theorem: Theorem) -> tuple[Term, ...]:
    return (theorem.conclusion, *theorem.hypotheses)
