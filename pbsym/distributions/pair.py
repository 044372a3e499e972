"""Two distributions of named families: the general theorem for their case, at their parameters."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property

from pbsym import kernel
from pbsym.distributions.case_split import decide_closed, is_closed
from pbsym.distributions.collect import collect, exact, prove_collected
from pbsym.distributions.families import MultivariateNormal, each_entry, i, squares
from pbsym.distributions.general_theorems import general_theorem
from pbsym.distributions.lists import open_conditions, written_out
from pbsym.distributions.matrix_entries import entries_of, has_lists
from pbsym.distributions.proof_writer import DivergenceProof, Shown
from pbsym.distributions.result import NO_CLOSED_FORM, Divergence
from pbsym.distributions.special import setting
from pbsym.errors import InputError, Refusal
from pbsym.kernel import Theorem, enclosure
from pbsym.proof import Derivation, Proof
from pbsym.tactics import Context
from pbsym.tactics.conv import is_trivial, lhs, restate, rhs, trans
from pbsym.terms import EXT, REAL, App, Const, Matrix, MatrixType, Num, Number, Size, Term, Type, Var, ops
from pbsym.terms.traversal import size
from pbsym.terms.vocabulary import KL, diagonal, positive_definite

_HOLE = Var("?formula", EXT)
MOST_TIDIED, LARGEST_TIDIED = 4, 10**6  # entries of a list; a numerator or denominator


def _plain_conditions(distribution: Term) -> Iterator[Term]:
    """The conditions that make a diagonal or isotropic covariance positive definite."""
    if distribution.op is MultivariateNormal.definition:
        covariance = distribution.args[1]
        if covariance.op is diagonal:
            vector = covariance.args[0].args[0] if covariance.args[0].op is squares else covariance.args[0]
            yield each_entry(vector, vector[i] > 0)
        elif covariance.op is ops.scale:
            scale = covariance.args[0]
            yield (scale.args[0] if scale.op is ops.power and isinstance(scale.args[0], Var) else scale) > 0


def _worded(term: Term) -> Term:
    """The term as a sentence shows it: 3 for 2 + 1, but a number as it was typed."""
    return collect(term) if term.op in (ops.add, ops.power) and size(term) > 2 and term.args[0] is not Num(10) else term


def theorem_for(
    q: Term, p: Term, context: Context | None = None
) -> tuple[DivergenceProof, dict[Var, Term], dict[Type, Type]]:
    """The theorem for the case that the parameters fall in, with the values and sizes to put into it."""
    if is_shaped(q, p):
        shapes, values = _shapes(q, p)
        return _shaped_theorem(*shapes), values, {Size("d"): q.args[0].type.parts[0]}
    return general_theorem(q, p, context)


def is_shaped(q: Term, p: Term) -> bool:
    """Whether both are numeric Gaussians with diagonal or isotropic covariances, too large to write out."""
    if q.op is not MultivariateNormal.definition or not is_closed(KL(q, p)) or q.args[0].type.parts[0].value <= 2:
        return False
    return all(_unit_multiple(side.args[1]) or side.args[1].op is diagonal for side in (q, p))


def _unit_multiple(matrix: Term) -> bool:
    return isinstance(matrix.args[1] if matrix.op is ops.scale else matrix, Const)


def _shapes(q: Term, p: Term) -> tuple[list[Term], dict[Var, Term]]:
    """The two in symbolic dimension, with a variable for each list and each scale."""
    values: dict[Var, Term] = {}

    def shape(part: Term, name: str) -> Term:
        if isinstance(part, Const) and isinstance(part.type, MatrixType):
            return ops.zeros("d") if part.name == "zeros" else ops.identity("d")
        if isinstance(part, App) and part.op in (diagonal, squares, ops.scale):
            return part.op(*(shape(inside, "s" + name[1:] if part.op is squares else name) for inside in part.args))
        values[var := Var(name, Matrix("d") if isinstance(part.type, MatrixType) else REAL)] = part
        return var

    sides = enumerate((q, p), 1)
    return [side.func(shape(side.args[0], f"m_{n}"), shape(side.args[1], f"v_{n}")) for n, side in sides], values


@cache
def _shaped_theorem(q: Term, p: Term) -> DivergenceProof:
    """The general theorem, simplified for this shape."""
    pair = NamedPair(q, p)
    return DivergenceProof(pair.derivation, pair.finite_formula)


class NamedPair(Divergence):
    def __init__(self, q: Term, p: Term) -> None:
        self.q, self.p = q, p
        self.general, self.values, self._sizes = theorem_for(q, p)
        self._instance = self._instantiated(self.general.derivation.theorem)
        self.plain = rhs(self._instance)
        self.reason = tuple(
            part if isinstance(part, str) else _worded(part.subs(self.values)) for part in self.general.reason
        )
        self.kept: list[Term] = []  # the hypotheses of the theorem
        self._shown: list[Theorem] = []
        for claim in (*_plain_conditions(q), *_plain_conditions(p), *self._instance.hypotheses):
            self._weigh(claim)
        self.conditions = open_conditions(self.kept)
        if not self.closed_form:
            self.notes = (NO_CLOSED_FORM,)

    def _instantiated(self, theorem: Theorem) -> Theorem:
        return kernel.instantiate(theorem, self.values, self._sizes)

    def _weigh(self, claim: Term) -> None:
        """Keep a hypothesis unless the kernel can prove it from those before."""
        if is_closed(claim) and enclosure.decide(claim):
            return
        is_opaque = any(part.op is ops.integral for part in claim.walk())
        is_opaque |= claim.op is positive_definite and isinstance(claim.args[0], Var)
        if not is_opaque and not (is_closed(claim) and has_lists(claim)):
            context = setting(self.kept)
            is_diagonal = claim.op is positive_definite and claim.args[0].op is diagonal
            if is_diagonal and (found := context.attempt("definite_diagonal", claim, deep=True)):
                self._shown.append(found)
                return
            if context.check(claim, deep=claim.op is positive_definite and not has_lists(claim)):
                return
            if context.check(~claim):
                raise InputError(f"the parameters contradict each other: {claim} cannot hold")
        # Elimination has decided definiteness, and a mean is shown finite when it is evaluated.
        if is_closed(claim) and not is_opaque and claim.op is not positive_definite and not decide_closed(claim):
            raise Refusal("kl", "the case of the parameters", f"{claim} is false")
        if claim not in self.kept:
            self.kept.append(claim)

    @cached_property
    def context(self) -> Context:
        return setting([*self.kept, *self._shown])

    def _specialised(self, theorem: Theorem) -> Theorem:
        return self.context.guarded(self._instantiated(theorem), "kl", deep=True)

    @cached_property
    def finite_formula(self) -> Theorem:
        """⊢ the formula is finite, unless it is ∞."""
        finite = self._specialised(self.general.finite)
        return (
            finite
            if self.infinite
            else kernel.transport(kernel.replace(ops.finite(_HOLE), {_HOLE: self._links[1]}), finite)
        )

    @cached_property
    def denial(self) -> Theorem | None:
        return self.general.denial and self._specialised(self.general.denial)

    @property
    def is_general(self) -> bool:
        return all(var is value for var, value in self.values.items()) and lhs(self._instance) is lhs(
            self.general.derivation.theorem
        )

    @property
    def is_modest(self) -> bool:
        lists = [entries_of(part) for argument in (*self.q.args, *self.p.args) for part in argument.walk()]
        numbers = [exact(part) for argument in (*self.q.args, *self.p.args) for part in argument.walk()
                   if not isinstance(part.type, MatrixType)]  # fmt: skip
        return all(len(cells) <= MOST_TIDIED for cells in lists) and all(
            number is None or max(abs(number.numerator), number.denominator) <= LARGEST_TIDIED for number in numbers
        )

    @cached_property
    def _links(self) -> tuple[Theorem, Theorem]:
        start = self._specialised(self.general.derivation.theorem)
        if lhs(start).key != KL(self.q, self.p).key:  # a parameter such as 2/2 was taken as the 1 that it is
            sides = zip(
                (*self.q.args, *self.p.args), (part for side in lhs(start).args for part in side.args), strict=True
            )
            holes = {
                Var(f"?{place}", old.type): self.context.prove(new.eq(old)) for place, (new, old) in enumerate(sides)
            }
            names, cut = [*holes], len(self.q.args)
            start = trans(kernel.replace(KL(self.q.func(*names[:cut]), self.p.func(*names[cut:])), holes), start)
        return restate(start, KL(self.q, self.p).eq(self.plain)), self._tidier()

    def _tidier(self) -> Theorem:
        is_renamed = len({value for value in self.values.values() if isinstance(value, Var)}) == len(self.values) > 0
        if is_renamed or self.infinite or not self.is_modest:
            return kernel.reflexivity(self.plain)
        if self.q.op is not MultivariateNormal.definition or is_shaped(self.q, self.p):
            if has_lists(self.plain):
                return written_out(self.context, self.plain)
            return prove_collected(self.context, self.plain, finite=[self._specialised(self.general.finite)])
        from pbsym.distributions.covariances import simplify_covariances

        found = simplify_covariances(self.context, self.plain, self.q, self.p)
        is_sum = has_lists(rhs(found)) and rhs(found).args[-1].op is ops.summation
        return trans(found, written_out(self.context, rhs(found))) if is_sum else found

    @cached_property
    def theorem(self) -> Theorem:
        return trans(*self._links)

    @cached_property
    def derivation(self) -> Derivation:
        if self.is_general:
            return self.general.derivation
        proof = Proof("kl-value", "For the given parameters", "Corollary")
        for claim in self.kept:
            proof.assume(claim)
        proof.know(kernel.arithmetic(rhs(self.theorem) <= rhs(self.theorem), self.finite_formula))
        chain = proof.chain(lhs(self._links[0]), "Put the parameters into the theorem above:")
        chain.eq(self.plain, by=Shown(self._links[0], "the theorem above"))
        if not is_trivial(self._links[1]):
            chain.eq(rhs(self._links[1]), by=Shown(self._links[1], "algebra"))
        return replace(proof.qed(), uses=(self.general.derivation,))

    def vanishes(self) -> bool:
        return (
            same_parameters(self.q, self.p)
            or self.closed_form
            and not has_lists(self.plain)
            and bool(self.context.check(self.plain.eq(0), deep=True))
        )


def same_parameters(one: Term, other: Term) -> bool:
    if one.key == other.key or one.op is other.op is not None and all(map(same_parameters, one.args, other.args)):
        return True
    return isinstance(one.type, Number) and exact(one) is not None and exact(one) == exact(other)
