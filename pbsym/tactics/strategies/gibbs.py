"""`by_gibbs`: inequalities between entropies, divergences and means of logarithms, from log r ≤ r − 1 under the sums.

The goal's normal form is a combination of totals of a weight times a logarithm. Each candidate bounds one such
combination; only those that the goal needs are proved.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import combinations, permutations
from math import gcd
from typing import NamedTuple

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.rational import atoms_of
from pbsym.tactics.arithmetic import by_arithmetic, follows
from pbsym.tactics.atom_facts import facts_about
from pbsym.tactics.atoms import deep_leaves, leaves
from pbsym.tactics.binders import enter_canonically, monotonicity
from pbsym.tactics.context import Context
from pbsym.tactics.conv import ascending, binder, cut, eq_mpr, rewrite, rewrite_theorem, rhs
from pbsym.tactics.polynomials import ONE, ZERO, Expansion, of_powers, order, over
from pbsym.tactics.simp.marginals import TOTALS, domain, known_totals
from pbsym.terms import Lambda, Term, Var, ops
from pbsym.terms.traversal import replace
from pbsym.terms.vocabulary import log_base

Points = frozenset[Var]


class _Piece(NamedTuple):
    """`number` times the total over `points` of `weight` · log `argument`."""

    number: Fraction
    points: Points
    weight: Term
    argument: Term


class _Bound(NamedTuple):
    claim: Term
    prove: Callable[[], Theorem | None]


def by_gibbs(context: Context, goal: Term) -> Theorem | None:
    if ascending(goal).op is not ops.le or not known_totals(context) or not _has_mean_logarithm(goal):
        return None
    meaning, totals = rewrite(goal, *map(context.normal, goal.args)), _Totals(context)
    constants = (atom for atom in leaves(rhs(meaning)) if not atom.variables)
    facts = [fact for atom in constants for fact in facts_about(context, atom, True)]
    for bounds in (totals.shannon_bounds, totals.gibbs_bound):
        if proof := _from_bounds(context, rhs(meaning), [*bounds(ascending(rhs(meaning)))], facts):
            return eq_mpr(meaning, proof)
    return None


def _has_mean_logarithm(term: Term) -> bool:
    totals = (leaf for leaf in deep_leaves(term) if leaf.op in TOTALS)
    return any(part.op in (ops.log, log_base) for total in totals for part in total.walk())


def _from_bounds(context: Context, goal: Term, bounds: Sequence[_Bound], facts: list[Theorem]) -> Theorem | None:
    """The goal from as few of the bounds as will do."""
    if not bounds:
        return None
    atoms = {atom.key: atom for claim in (goal, *(bound.claim for bound in bounds)) for atom in leaves(claim)}
    facts = [*facts, *filter(None, (context.check(ops.finite(atom)) for atom in atoms.values()))]

    def attempt(some: Sequence[_Bound]) -> Theorem | None:
        return follows(goal, *facts, *(kernel.assume(bound.claim) for bound in some))

    if (proof := attempt(bounds)) is None:
        return None
    for bound in reversed(bounds):
        if shorter := attempt(fewer := [other for other in bounds if other is not bound]):
            proof, bounds = shorter, fewer
    for bound in bounds:
        if (general := bound.prove()) is None or (instance := follows(bound.claim, general, *facts)) is None:
            return None
        proof = cut(proof, instance)
    return proof


class _Totals:
    """Nested totals, with one variable for each domain."""

    def __init__(self, context: Context) -> None:
        self.context, self.domains = context, dict[Var, Term]()
        normalised = (claim.args[0] for claim in known_totals(context) if claim.args[1] is ONE)
        self.laws = [self._opened(total) for total in normalised]

    def _point(self, total: Term) -> Var:
        var = Var("?" + order(total.args[-2]), binder(total).var.type)
        self.domains.setdefault(var, total)
        return var

    def _opened(self, term: Term) -> tuple[Points, Term]:
        """The variables and the body of a monomial, with all its sums drawn to the front."""
        total = next((atom for atom in atoms_of([term]) if atom.op in TOTALS), None)
        if total is None or self._point(total) in term.variables:
            return frozenset(), term
        points, body = self._opened(replace(term, {total: binder(total)(self._point(total))}))
        return points | {self._point(total)}, body

    def _total(self, points: Points, body: Term) -> Term:
        for var in sorted(points, key=order, reverse=True):
            body = self.domains[var].func(*domain(self.domains[var]), Lambda(var, body))
        return body

    def _normal(self, points: Points, body: Term) -> Term:
        return rhs(self.context.normal(self._total(points, body)))

    def _pieces(self, difference: Term) -> Iterator[_Piece]:
        whole = Expansion(difference)
        divisor = of_powers([power for power in whole.divisors if power[0].variables])
        for number, powers in whole.monomials(whole.top):
            points, body = self._opened(over(of_powers(powers), divisor))
            logarithms = [atom for atom in atoms_of([body]) if atom.op is ops.log and atom.variables]
            if len(logarithms) == 1:
                yield _Piece(number, points, Expansion(body / logarithms[0]).term, logarithms[0].args[0])

    def gibbs_bound(self, goal: Term) -> Iterator[_Bound]:
        """All the logarithms as one, under the weight of the widest total."""
        pieces = [*self._pieces(goal.args[0] - goal.args[1])]
        if not pieces or any(piece.number.denominator != 1 for piece in pieces):
            return
        widest = max(pieces, key=lambda piece: len(piece.points))
        unit = gcd(*(piece.number.numerator for piece in pieces))
        powers = [(piece.argument, piece.number.numerator // unit) for piece in pieces]
        ratio = of_powers([(a, n) for a, n in powers if n > 0]) / of_powers([(a, -n) for a, n in powers if n < 0])
        if proof := widest.points and self._by_tangent(widest.points, widest.weight, ratio):
            yield _Bound(proof.conclusion, lambda: proof)

    def shannon_bounds(self, goal: Term) -> Iterator[_Bound]:
        """Entropy is submodular and, over sums, increasing and at most the logarithm of the number of values."""
        shown = {leaf.key for leaf in deep_leaves(goal) if leaf.op in TOTALS}
        for whole, _ in [law for law in self.laws if not any(law[0] < other for other, _ in self.laws)][:1]:
            mass = {frozenset[Var](): ONE, **dict(law for law in self.laws if law[0] <= whole)}
            minus = {points: self._normal(points, p * ops.log(p)) if points else ZERO for points, p in mass.items()}
            if not shown <= {term.key for term in minus.values()}:
                return
            for one, other in combinations(mass, 2):
                if not (one <= other or other <= one) and {one | other, one & other} <= mass.keys():
                    ratio = mass[one] * mass[other] / (mass[one | other] * mass[one & other])
                    claim = minus[one] + minus[other] <= minus[one | other] + minus[one & other]
                    yield _Bound(claim, partial(self._by_tangent, one | other, mass[one | other], ratio))
            if any(self.domains[var].op is ops.integral for var in whole):
                return
            for small, large in permutations(mass, 2):
                if small < large:
                    prove = partial(self._by_one_term, large, mass[large], large - small, mass[small])
                    yield _Bound(minus[large] <= minus[small], prove)
            for var in sorted(whole, key=order):
                if (one := frozenset([var])) in mass and ops.log(size := self.domains[var].args[1]) in deep_leaves(
                    goal
                ):
                    prove = partial(self._by_tangent, one, mass[one], ONE / (size * mass[one]))
                    yield _Bound(-minus[one] <= ops.log(size), prove)

    def _by_tangent(self, points: Points, weight: Term, ratio: Term) -> Theorem | None:
        """⊢ Σ weight · log ratio ≤ Σ weight · (ratio − 1), in normal form."""

        def pointwise(where: Context, body: Term) -> Theorem | None:
            factor, value = body.args[0], body.args[1].args[0]
            tangent = where.apply("log_tangent", x=value)
            return by_arithmetic(where, body <= factor * (value - 1), [tangent, where.prove(factor > 0)])

        return self._termwise(self._total(points, weight * ops.log(ratio)), pointwise)

    def _by_one_term(self, points: Points, joint: Term, others: Points, marginal: Term) -> Theorem | None:
        """⊢ Σ joint · log(joint / marginal) ≤ 0, in normal form, since a term is at most its sum."""
        places = sorted(points, key=order)

        def pointwise(where: Context, body: Term) -> Theorem | None:
            factor, value = body.args[0], body.args[1].args[0]
            at, facts, total = dict(zip(places, _arguments(factor, joint, places), strict=True)), [], factor
            for var in sorted(others, key=order, reverse=True):
                total = ops.summation(*domain(self.domains[var]), Lambda(at[var], total))
                facts.append(where.apply("term_at_most_sum", total, side=1, p=at[var]))
            small = by_arithmetic(where, value <= 1, [*facts, where.normal(total), where.prove(value.args[1] > 0)])
            tangent = where.apply("log_tangent", x=value)
            return small and by_arithmetic(where, body <= 0, [small, tangent, where.prove(factor > 0)])

        return self._termwise(self._total(points, joint * ops.log(joint / marginal)), pointwise)

    def _termwise(self, total: Term, pointwise: Callable[[Context, Term], Theorem | None]) -> Theorem | None:
        def within(where: Context, term: Term) -> Theorem | None:
            if term.op not in TOTALS:
                return pointwise(where, term)
            scope = enter_canonically(where, term)
            inner = within(scope.context, scope.body)
            return inner and monotonicity(where, term, scope, inner)

        proof = within(self.context, total)
        return proof and rewrite_theorem(proof, *map(self.context.normal, proof.conclusion.args))


def _arguments(call: Term, pattern: Term, places: Sequence[Var]) -> list[Var]:
    """The variables of a call that stand where the pattern has these."""
    found = dict(zip(pattern.variables, call.variables, strict=True))
    return [found[place] for place in places]
