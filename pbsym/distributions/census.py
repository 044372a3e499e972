"""Every ordered pair of families on one space, derived with symbols for the parameters."""

from collections.abc import Iterator

from pbsym.distributions.divergence import kl
from pbsym.distributions.families import FAMILIES
from pbsym.distributions.result import Divergence
from pbsym.terms import NAT, Term, Var, ops

KINDS = ("closed form", "expectation remains", "infinite")


def symbolic(name: str, side: int) -> Term:
    """The two sides share a number of trials."""
    if name == "PointMass":
        return ops.dirac(Var(f"c_{side}"))
    family = FAMILIES[name]
    return family(*(var if var.type is NAT else Var(f"{var.name}_{side}", var.type) for var in family.parameters))


def pairs() -> list[tuple[str, str]]:
    names = [*(name for name, family in FAMILIES.items() if family.listed), "PointMass"]
    on_line = {name for name in names if symbolic(name, 1).type.parts[0] is Var("x").type}
    return [(one, other) for one in names for other in names if one == other or {one, other} <= on_line]


def kind_of(divergence: Divergence) -> str:
    return KINDS[2 if divergence.infinite else 0 if divergence.closed_form else 1]


def census() -> Iterator[tuple[str, str, Divergence]]:
    for one, other in pairs():
        yield one, other, kl(symbolic(one, 1), symbolic(other, 2))
