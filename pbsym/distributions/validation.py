"""Refusing parameters that name no distribution. Nothing is repaired or normalised."""

from itertools import combinations

from pbsym.distributions.case_split import decide_closed, is_closed
from pbsym.distributions.families import Categorical, Dirichlet, MultivariateNormal, family_of, squares
from pbsym.distributions.family import Member
from pbsym.distributions.matrix_entries import balanced_sum, entries_of, multiple_of_identity
from pbsym.distributions.special import setting
from pbsym.errors import InputError
from pbsym.numerics import decide, show
from pbsym.terms import NAT, Const, MatrixType, Term, Var, ops
from pbsym.terms.vocabulary import diagonal, symmetric


def member_of(distribution: Term) -> Member:
    if (family := family_of(distribution)) is None:
        raise InputError(f"{distribution} is not a distribution of a known family")
    return Member(family, distribution.args)


def is_false(claim: Term) -> bool:
    return not decide_closed(claim) if is_closed(claim) else setting().check(~claim) is not None


def require(claim: Term, message: str) -> None:
    if is_false(claim):
        raise InputError(message)


def require_finite(value: Term, role: str) -> None:
    for number in entries_of(value) or _scalars(value):
        if is_closed(number) and decide(ops.finite(number)) is not True:
            raise InputError(f"{role} must be a finite number within reach, not {number}")


def _scalars(value: Term) -> list[Term]:
    if not isinstance(value.type, MatrixType):
        return [value]
    return [number for part in value.args for number in entries_of(part) or _scalars(part)]


def require_positive(value: Term, role: str, strictly: bool = True) -> None:
    require_finite(value, role)
    for number in entries_of(value) or _scalars(value):
        require(
            number > 0 if strictly else number >= 0,
            f"{role} must be {'positive' if strictly else 'at least 0'}, not {number}",
        )


def require_count(count: Term, role: str, least: int) -> None:
    require_finite(count, role)
    whole = ops.is_integer(count) & (count >= least)
    require(whole, f"{role} must be a whole number of at least {least}, not {count}")


def validate(distribution: Term) -> None:
    if distribution.op is ops.dirac:
        require_finite(distribution.args[0], "the point of PointMass")
        return
    member = member_of(distribution)
    family, first = member.family, member.arguments[0]
    if family in (Categorical, Dirichlet) and isinstance(first, Const):
        raise InputError(f"{family.signature} needs a list in square brackets, or one symbol")
    if family is Dirichlet:
        require_positive(first, "each parameter of Dirichlet")
    elif family is Categorical:
        _validate_masses(first)
    else:
        for var, value in member.values.items():
            role = f"the {family.parameters[var].strip('[]')} of {family.name}"
            require_count(value, role, 0) if var.type is NAT else require_finite(value, role)
        _validate_covariance(member.arguments[1]) if family is MultivariateNormal else _validate_domain(member)


def _validate_domain(member: Member) -> None:
    family = member.family
    for claim in family.domain:
        named = claim.subs({var: Var(meaning, var.type) for var, meaning in family.parameters.items()})
        given = " and ".join(f"{family.parameters[var]} is {member.values[var]}" for var in claim.variables)
        require(member(claim), f"{family.signature} needs {named}, but {given}")


def _validate_masses(masses: Term) -> None:
    require_positive(masses, "each mass of Categorical", strictly=False)
    if entries_of(masses) and is_false((total := balanced_sum(entries_of(masses))).eq(1)):
        amount = f"; they miss it by {show(abs(total - 1))}" if is_closed(total) else ""
        raise InputError(
            f"the masses of Categorical must sum to 1 exactly{amount}. Fractions such as 1/3 are read exactly"
        )


def _validate_covariance(covariance: Term) -> None:
    """Refuse a covariance for the faults that need no elimination. `degenerate` finds the rest."""
    role, size = "the covariance of MultivariateNormal", covariance.type.parts[0].value
    if cells := entries_of(covariance):
        for row, column in combinations(range(size), 2):
            above, below = cells[row * size + column], cells[column * size + row]
            if above is not below:
                where = f"entry ({row + 1}, {column + 1}) is {above} and entry ({column + 1}, {row + 1}) is {below}"
                require(above.eq(below), f"{role} must be symmetric, but {where}")
        variances = cells[:: size + 1]
    elif covariance.op is diagonal:
        variances = () if covariance.args[0].op is squares else entries_of(covariance.args[0])
    else:
        if is_closed(covariance) and not multiple_of_identity(covariance):
            require(symmetric(covariance), f"{role} must be symmetric")
        variances = covariance.args[:1] if covariance.op is ops.scale else ()
    for variance in variances:
        require(variance >= 0, f"{role} must be positive semidefinite, but it has {variance} on its diagonal")
