"""Two distributions of named families: the general theorem for their case, and that theorem at their parameters."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from pbsym import kernel
from pbsym.distributions import scalar
from pbsym.distributions.families import Categorical, Dirichlet, MultivariateNormal, each_entry, i, squares
from pbsym.distributions.family import Member
from pbsym.distributions.lists import has_lists, open_conditions, written_out
from pbsym.distributions.moments import fixed_by
from pbsym.distributions.parameters import entries_of, member_of
from pbsym.distributions.result import Divergence
from pbsym.distributions.singular import Law
from pbsym.distributions.situation import Situation, is_closed, settled
from pbsym.distributions.special import setting
from pbsym.distributions.tidy import LARGEST, exact, tidy
from pbsym.distributions.tidying import tidied
from pbsym.distributions.writing import Outcome, Shown
from pbsym.errors import InputError, Refusal
from pbsym.kernel import Theorem, enclosure
from pbsym.steps import Context, Derivation, Proof
from pbsym.steps.logic import in_turn, is_trivial, lhs, restate, rhs
from pbsym.steps.polynomials import ONE
from pbsym.terms import EXT, NAT, MatrixType, Num, Number, Size, Term, Type, Var, ops
from pbsym.terms.vocabulary import KL, diagonal, positive_definite

_RESERVED = {"x", "k", "i", "Q", "P"}  # names that a derivation gives to other things
_HOLE = Var("?formula", EXT)
MOST_TIDIED = 4  # masses of a list


@dataclass(frozen=True)
class _Case:
    answers: Mapping[Term, bool | None]
    aliases: Mapping[Var, Term]
    outcome: Outcome


_PROVED: dict[tuple[Law, ...], list[_Case]] = {}


def _variables(q: Term, p: Term) -> tuple[list[Law], dict[Var, Term]]:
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
    return one.key == other.key or is_closed(one.eq(other)) and settled(one.eq(other))


def general_theorem(
    q: Term, p: Term, context: Context | None = None
) -> tuple[Outcome, dict[Var, Term], dict[Type, Type]]:
    """The theorem for the case that the parameters fall in, with the values and sizes to put into it."""
    if q.op in (MultivariateNormal.definition, Dirichlet.definition):
        from pbsym.distributions import dirichlet, gaussians

        outcome = (dirichlet if q.op is Dirichlet.definition else gaussians).derive()
        variables = [var for side in lhs(outcome.derivation.theorem).args for var in side.variables]
        return outcome, dict(zip(variables, (*q.args, *p.args), strict=True)), {Size("d"): q.args[0].type.parts[0]}
    laws, values = _variables(q, p)
    situation = Situation(values)
    is_numeric = is_closed(KL(q, p)) and Categorical.definition not in (q.op, p.op)
    known = _PROVED.setdefault(tuple(laws), []) if is_numeric else []
    found = next(
        (case for case in known if all(situation.truth(claim) == truth for claim, truth in case.answers.items())), None
    )
    if found is None:
        situation = Situation(values, context)
        outcome = scalar.derive(situation, *laws)
        known.append(found := _Case(situation.answers, situation.aliases, outcome))
    values |= {var: situation.given(term) for var, term in found.aliases.items()}
    used = {var for claim in _claims(found.outcome.derivation.theorem) for var in claim.variables}
    return found.outcome, {var: value for var, value in values.items() if var in used}, {}


def _claims(theorem: Theorem) -> tuple[Term, ...]:
    return (theorem.conclusion, *theorem.hypotheses)


def _plain_conditions(distribution: Term) -> Iterator[Term]:
    """What makes a covariance of a special shape positive definite."""
    if distribution.op is MultivariateNormal.definition:
        covariance = distribution.args[1]
        if covariance.op is diagonal:
            vector = covariance.args[0].args[0] if covariance.args[0].op is squares else covariance.args[0]
            yield each_entry(vector, vector[i] > 0)
        elif covariance.op is ops.scale:
            scale = covariance.args[0]
            yield (scale.args[0] if scale.op is ops.power and isinstance(scale.args[0], Var) else scale) > 0


def _worded(term: Term) -> Term:
    """For a sentence: 3 for 2 + 1, but a number as it was typed."""
    return (
        tidy(term)
        if term.op in (ops.add, ops.power) and len([*term.walk()]) > 2 and term.args[0] is not Num(10)
        else term
    )


class Pair(Divergence):
    def __init__(self, q: Term, p: Term) -> None:
        self.q, self.p = q, p
        self.general, self.values, self._sizes = general_theorem(q, p)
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
            self.notes = ("The moments of Q give no closed form for the expectation that remains.",)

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
        if is_closed(claim) and not is_opaque and claim.op is not positive_definite and not settled(claim):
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
        """That the formula is finite, unless it is ∞."""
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
        """Whether the numbers are short enough to be worth putting into the formula for a reader."""
        lists = [entries_of(part) for argument in (*self.q.args, *self.p.args) for part in argument.walk()]
        numbers = [exact(part) for argument in (*self.q.args, *self.p.args) for part in argument.walk()
                   if not isinstance(part.type, MatrixType)]  # fmt: skip
        return all(len(cells) <= MOST_TIDIED for cells in lists) and all(
            number is None or max(abs(number.numerator), number.denominator) <= LARGEST for number in numbers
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
            start = in_turn(kernel.replace(KL(self.q.func(*names[:cut]), self.p.func(*names[cut:])), holes), start)
        return restate(start, KL(self.q, self.p).eq(self.plain)), self._tidier()

    def _tidier(self) -> Theorem:
        is_renamed = len({value for value in self.values.values() if isinstance(value, Var)}) == len(self.values)
        if is_renamed or self.infinite or not self.is_modest:
            return kernel.reflexivity(self.plain)
        if self.q.op is not MultivariateNormal.definition:
            return (written_out if has_lists(self.plain) else tidied)(self.context, self.plain)
        from pbsym.distributions.covariances import simplified

        found = simplified(self.context, self.plain, self.q, self.p)
        is_sum = has_lists(rhs(found)) and rhs(found).args[-1].op is ops.summation
        return in_turn(found, written_out(self.context, rhs(found))) if is_sum else found

    @cached_property
    def theorem(self) -> Theorem:
        return in_turn(*self._links)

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
