"""Divergences built from others: of products, of powers, of singular Gaussians, and of arrays of weights."""

from __future__ import annotations

from dataclasses import replace
from functools import cache, cached_property
from math import prod
from typing import Any

from pbsym import kernel
from pbsym.distributions import arrays, products
from pbsym.distributions.arrays import DiagonalNormal
from pbsym.distributions.collect import prove_collected
from pbsym.distributions.families import Dirichlet, MultivariateNormal, squares
from pbsym.distributions.lists import open_conditions
from pbsym.distributions.matrix_entries import has_lists
from pbsym.distributions.moments import is_distribution
from pbsym.distributions.pair import NamedPair
from pbsym.distributions.point_masses import collapse_to_point
from pbsym.distributions.proof_writer import Shown
from pbsym.distributions.ratio import by_definition
from pbsym.distributions.result import NOTHING, Divergence
from pbsym.distributions.special import setting
from pbsym.distributions.validation import member_of
from pbsym.errors import Refusal
from pbsym.kernel import Theorem
from pbsym.numerics import Certified, digits_of
from pbsym.proof import Derivation, Proof
from pbsym.proof.derivation import Text
from pbsym.tactics import Context
from pbsym.tactics.conv import binder, is_trivial, lhs, rewrite, rewrite_theorem, rhs, trans
from pbsym.tactics.index import named_rule
from pbsym.tactics.rule import Rule
from pbsym.terms import NAT, REAL, Dist, Matrix, MeasureType, Term, Var, as_term, ops, traversal
from pbsym.terms.vocabulary import KL, diagonal


def total_mass(context: Context, distribution: Term) -> Theorem:
    """⊢ it is a distribution."""
    if distribution.op in (ops.product_measure, ops.iid, ops.dirac):
        factors = [part for part in distribution.args if isinstance(part.type, MeasureType)]
        kinds = [
            Dist(part.type.parts[0]) if part in factors else NAT if factors else REAL for part in distribution.args
        ]
        holes = {Var(f"?{place}", kind): distribution.args[place] for place, kind in enumerate(kinds)}
        typed = kernel.instantiate(named_rule("distribution").at(P=distribution.func(*holes)), holes)
        return context.given(*(total_mass(context, part) for part in factors)).guarded(typed, "kl")
    member = member_of(distribution)
    for edge, point in member.family.edges.items():
        if context.check(member(edge)):
            same = collapse_to_point(context, member, member(as_term(point)))
            return rewrite_theorem(total_mass(context, rhs(same)), kernel.symmetry(same))
    if member.family is Dirichlet:
        from pbsym.distributions.dirichlet import positive_total

        context = context.given(positive_total(context, member.arguments[0]))
    return is_distribution(context, member)


class Independent(Divergence):
    """The divergence of a product of two factors, or of a power of one."""

    def __init__(self, q: Term, p: Term, parts: list[Any]) -> None:
        self.q, self.p, self.parts = q, p, parts
        self.count = q.args[1] if q.op is ops.iid else None
        own = [] if self.count is None else [ops.is_integer(self.count), self.count >= 1]
        own = [claim for claim in own if not setting().check(claim)]
        self.kept = [*dict.fromkeys([*(claim for part in parts for claim in part.kept), *own])]
        self.conditions = open_conditions(self.kept)
        self.plain = self._joined([part.plain for part in parts])
        if infinite := [part for part in parts if part.infinite]:
            self.plain, self.reason = ops.INFINITY, infinite[0].reason
            if not isinstance(infinite[0], Independent):
                self.reason = ("in the factor ", KL(infinite[0].q, infinite[0].p), ", ", *self.reason)

    @property
    def is_modest(self) -> bool:
        return all(part.is_modest for part in self.parts)

    def _joined(self, terms: list[Term]) -> Term:
        return terms[0] + terms[1] if self.count is None else self.count * terms[0]

    @property
    def notes(self) -> tuple[str, ...]:  # type: ignore[override]
        own = () if self.proved else ("That the divergences of independent factors add was used here, and not proved.",)
        return tuple(dict.fromkeys([*(note for part in self.parts for note in part.notes), *own]))

    @cached_property
    def context(self) -> Context:
        context = setting(self.kept)
        return context.given(*(total_mass(context, side) for part in self.parts for side in (part.q, part.p)))

    def _by(self, rule: Rule, *premises: Theorem) -> Theorem:
        first, last = self.parts[0], self.parts[-1]
        others = {"Q2": last.q, "P2": last.p} if self.count is None else {"n": self.count}
        return self.context.given(*premises).apply(rule, Q=first.q, P=first.p, **others)

    @cached_property
    def denial(self) -> Theorem | None:
        denials = [part.denial for part in self.parts if part.proved and part.denial]
        rule = products.singular_product if self.count is None else products.singular_power
        return self._by(rule(), *denials) if denials else None

    @cached_property
    def _links(self) -> list[tuple[Theorem, str]] | None:
        if not all(part.proved for part in self.parts):
            return None
        try:
            if self.denial:
                return [(by_definition(self.denial), "a factor is singular, so the whole is")]
            facts = [
                kernel.arithmetic(ops.finite(lhs(part.theorem)), part.theorem, part.finite_formula)
                for part in self.parts
                if not part.infinite
            ]
            split = self._by((products.of_product if self.count is None else products.of_power)(), *facts)
        except Refusal:
            return None
        values = rewrite(rhs(split), *(part.theorem for part in self.parts))
        finite = [part.finite_formula for part in self.parts]
        if self.infinite:
            last = kernel.arithmetic(rhs(values).eq(ops.INFINITY), *finite)
        else:
            is_short = self.is_numeric and self.is_modest and not has_lists(rhs(values))
            last = (
                prove_collected(self.context, rhs(values), finite=finite)
                if is_short
                else kernel.reflexivity(rhs(values))
            )
        return [(split, "log densities of independent factors add"), (values, "the results above"), (last, "algebra")]

    @cached_property
    def theorem(self) -> Theorem | None:
        return None if self._links is None else trans(*(link for link, _ in self._links))

    @cached_property
    def finite_formula(self) -> Theorem:
        formula, facts = self.formula, [link for link, _ in self._links or ()]
        if self.infinite:
            return kernel.arithmetic(formula <= formula)
        facts += [
            *(part.finite_formula for part in self.parts),
            *([self.context.prove(ops.finite(self.count))] if self.count else []),
        ]
        return kernel.arithmetic(ops.finite(formula), *facts[2:])

    @cached_property
    def derivation(self) -> Derivation | None:
        if self._links is None:
            return None
        proof = Proof("kl-product", "Independent factors", "Corollary")
        for claim in self.kept:
            proof.assume(claim)
        formula = self.formula
        proof.know(kernel.arithmetic(formula <= formula, self.finite_formula))
        chain = proof.chain(lhs(self._links[0][0]), "By independence,")
        for link, reason in self._links:
            if not is_trivial(link):
                chain.eq(rhs(link), by=Shown(link, reason))
        return replace(proof.qed(), uses=tuple(part.derivation for part in self.parts))

    def vanishes(self) -> bool:
        return all(part.certify(1).upper == "0" for part in self.parts)


class Computed(Divergence):
    """The divergence of two normals with a singular covariance, reduced to their support by exact elimination."""

    kept: tuple[Term, ...] = ()

    def __init__(self, q: Term, p: Term, value: Term | Divergence, note: str, reason: Text = ()) -> None:
        self.q, self.p, self.reason, self.notes = q, p, reason, (note,)
        self.reduced = value if isinstance(value, Divergence) else None
        self.plain = value.plain if isinstance(value, Divergence) else value

    @property
    def formula(self) -> Term:
        return self.reduced.formula if self.reduced else self.plain

    @cached_property
    def derivation(self) -> Derivation | None:
        return self.reduced.derivation if self.reduced else None

    def vanishes(self) -> bool:
        return bool(self.reduced and self.reduced.vanishes())


@cache
def _diagonal_theorem() -> NamedPair:
    sides = [[Var(name, Matrix("d")) for name in names] for names in (("m", "s"), ("mu", "sigma"))]
    return NamedPair(*(MultivariateNormal(mean, diagonal(squares(sd))) for mean, sd in sides))


def diagonal_summand() -> tuple[Term, list[Var]]:
    """One coordinate's share of the proved sum, and its variables: the mean and sd of Q, then those of P."""
    theorem = _diagonal_theorem().theorem
    half, total = rhs(theorem).args
    holes = {vector[binder(total).var]: Var(vector.name) for side in lhs(theorem).args for vector in side.variables}
    return half * traversal.replace(binder(total).body, dict(holes)), [*holes.values()]


class Weights(Divergence):
    """The divergence of two DiagonalNormals with arrays: the proved sum, evaluated in ball arithmetic."""

    def __init__(self, q: DiagonalNormal, p: DiagonalNormal, shape: tuple[int, ...]) -> None:
        self.q, self.p, self.count = q, p, prod(shape)
        self.general = _diagonal_theorem()
        self.plain = rhs(self.general.theorem)
        self.notes = (
            "Here m and s are the means and deviations of Q, and μ and σ those of P. The formula is proved for every "
            f"dimension, and was summed over d = {self.count:,} coordinates.",
        )

    @cached_property
    def theorem(self) -> Theorem:
        return self.general.theorem

    @cached_property
    def derivation(self) -> Derivation:
        return self.general.derivation

    @property
    def is_numeric(self) -> bool:
        return True

    def _value(self, digits: int) -> Certified:
        if self.vanishes():
            return NOTHING
        (summand, variables), headroom = diagonal_summand(), 64
        entries = dict(zip(variables, (self.q.mean, self.q.sd, self.p.mean, self.p.sd), strict=True))
        return digits_of(lambda bits: arrays.total(summand, entries, self.count, bits + headroom), digits)

    def vanishes(self) -> bool:
        return arrays.same(self.q.mean, self.p.mean) and arrays.same(self.q.sd, self.p.sd)
