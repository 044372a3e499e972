"""`Plan`: how to build a model of some assumptions.

Its `solutions`, `densities` and `laws` meet some by construction, and the model is tested against the
rest, its `checks`.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from pbsym.errors import TermError
from pbsym.numerics.evaluate import weight
from pbsym.numerics.models.parameters import ParameterRange
from pbsym.numerics.models.sampling_hints import INDEX, ORDERS, Bound, SamplingHints, outcome_space
from pbsym.numerics.models.solutions import (
    Solution,
    apply_solution,
    head_and_arguments,
    solution,
    with_other_root,
)
from pbsym.numerics.models.sufficient_conditions import sufficient_conditions
from pbsym.terms import (
    INT,
    REAL,
    Dist,
    Fn,
    Lambda,
    MatrixType,
    MeasureType,
    Num,
    Number,
    Term,
    Type,
    Var,
    between,
    for_all,
    fresh,
    if_then,
    ops,
    substitute,
    vocabulary,
)  # fmt: skip
from pbsym.terms.traversal import conjuncts, open_quantifiers

MEMBERS = 3  # of an independent family; those at other indices are the first
_LAWS = (ops.law, ops.vector_law)
Block = tuple[Var | None, int]  # whose factor of a space it is, and the index of that member of a family


def is_family(var: Var) -> bool:
    return var.type.parts[0] is INT


class Check(NamedTuple):
    claim: Term
    source: Term  # the assumption as it was given


class Law(NamedTuple):
    measure: Term
    member: Var | None  # of a family, if its members' laws differ


class Plan:
    def __init__(self, claims: Sequence[Term], assumptions: Sequence[Term], other_roots: bool = False) -> None:
        self.other_roots, self.has_other_roots = other_roots, False
        parts = [(part, source) for source in assumptions for part in conjuncts(source)]
        self.checks = [
            Check(_over_integers(one), source) for part, source in parts for one in sufficient_conditions(part)
        ]
        self.claims = list(claims)
        self.solutions: list[Solution] = []
        self.laws: dict[Var, Law] = {}
        self.blocks: dict[Type, list[Var]] = defaultdict(list)  # the variables that get a factor of their space
        self._substitute_definitions()
        self.densities = [var for check in self.checks if (var := _density(check.claim))]
        self.checks = [check for check in self.checks if not _density(check.claim)]
        self.checks = [Check(rest, check.source) for check in self.checks for rest in self._take_law(check.claim)]
        self.checks.sort(key=lambda check: sum(map(weight, check.claim.walk())))
        self.hints = SamplingHints(check.claim for check in self.checks)
        for var in self.hints.independent:
            self._separate(var)
        for var, law in self.laws.items():
            if isinstance(law.measure, Var):
                self.hints.bounds[law.measure] += self.hints.bounds[var]
        self.separate = {var for owners in self.blocks.values() for var in owners}
        self.has_families = any(map(is_family, self.separate))
        self.has_divergences = any(part.op is vocabulary.KL for term in self.terms() for part in term.walk())
        self.variables = self._ordered()
        self.bounds = {var: self._bounds_of(place) for place, var in enumerate(self.variables)}
        self.fixed_domains: dict[
            Any, ParameterRange
        ] = {}  # those that are the same in every model, as models find them
        self.factors: dict[Type | None, list[Block]] = {
            space: self._factors_of(space) for space, owners in self.blocks.items() if owners
        }

    def _bounds_of(self, place: int) -> list[Bound]:
        """The bounds on a variable that mention only earlier variables."""
        known = {INDEX, *self.variables[:place]}
        return [bound for bound in self.hints.bounds.get(self.variables[place], ()) if known >= {*bound.term.variables}]

    def _factors_of(self, space: Type) -> list[Block]:
        owners = self.blocks[space]
        blocks: list[Block] = [(var, k) for var in owners for k in range(1, MEMBERS + 1 if is_family(var) else 2)]
        shared = any(outcome_space(var) is space and var not in owners for var in self.variables)
        return [*blocks, (None, 1)] if shared else blocks

    def terms(self) -> list[Term]:
        return [*self.claims, *(check.claim for check in self.checks), *(law.measure for law in self.laws.values())]

    def rewritten(self, term: Term) -> Term:
        for found in self.solutions:
            term = apply_solution(term, found)
        return term

    def _substitute_definitions(self) -> None:
        used: set[Term] = set()
        for thorough in (False, True):
            while self._substitute_one(used, thorough):
                continue

    def _substitute_one(self, used: set[Term], thorough: bool) -> bool:
        laws = [
            check for check in self.checks if any(side.op in _LAWS for side in open_quantifiers(check.claim)[2].args)
        ]
        parameters = {var for check in laws for var in check.claim.variables}
        for check in self.checks:
            if check.claim in used or check in laws or not (found := solution(check.claim, parameters, thorough)):
                continue
            if mirrored := with_other_root(check.claim, found):
                self.has_other_roots, found = True, mirrored if self.other_roots else found
            kept = [other for other in self.checks if other is not check]
            kept += [Check(condition, check.source) for condition in found.conditions]
            try:
                checks = [Check(apply_solution(claim, found), source) for claim, source in kept]
                self.claims = [apply_solution(claim, found) for claim in self.claims]
            except TermError:
                used.add(check.claim)
                continue
            self.checks = checks
            self.solutions.append(found)
            return True
        return False

    def _take_law(self, claim: Term) -> list[Term]:
        """Give a random variable a factor of its own with the stated law. What is left to check is returned."""
        indices, guards, body = open_quantifiers(claim)
        if body.op is not ops.eq or not any(side.op in _LAWS for side in body.args):
            return [claim]
        drawn = [_random_variable(side) for side in body.args if side.op in _LAWS]
        if None in drawn or len({side.args[0] for side in body.args if side.op in _LAWS}) > 1:
            return [claim]
        subjects: list[tuple[Var, Term | None]] = drawn  # type: ignore[assignment]
        stated = [Law(side, None) for side in body.args if side.op not in _LAWS]
        known = list(dict.fromkeys(stated + [self.laws[var] for var, _ in subjects if var in self.laws]))
        if len(known) > 1 or known and known[0].member is not None:
            return [claim]
        name = f"the law of {subjects[0][0].name}"
        law = known[0] if known else Law(Var(name, Dist(body.args[0].type.parts[0])), None)
        space = outcome_space(subjects[0][0])
        if any(_mentions(var.type, space) for var in law.measure.variables):
            return [claim]
        left: list[Term] = []
        if varying := [var for var in indices if var in law.measure.variables]:
            if varying != [subjects[0][1]] or varying[0].type is not INT:
                return [claim]
            law, left = (
                Law(law.measure, varying[0]),
                [for_all(*indices, if_then(*guards, between(1, varying[0], MEMBERS)))],
            )
        for var, _ in subjects:
            self.laws[var] = law
            self._separate(var)
        return left

    def _separate(self, var: Var) -> None:
        if (space := outcome_space(var)) is not None and var not in self.blocks[space]:
            self.blocks[space].append(var)

    def _ordered(self) -> list[Var]:
        """The variables, each after those that its law needs and, where that can be, those in its bounds."""
        indices = {law.member for law in self.laws.values()}
        terms = [*self.terms(), *(self.rewritten(found.image) for found in self.solutions), *self.laws, *self.densities]
        local = {
            var
            for var in indices
            if not any(var in term.variables for term in terms[: len(self.claims) + len(self.checks)])
        }
        found = [var for var in dict.fromkeys(var for term in terms for var in term.variables) if var not in local]
        order: dict[Var, None] = {}

        def place(var: Var, waiting: tuple[Var, ...]) -> None:
            if var not in order and var not in waiting:
                for bound in self.hints.bounds[var]:
                    for other in () if isinstance(bound.term, Var) else bound.term.variables:
                        if other is not INDEX and self._rank(other) <= self._rank(var):
                            place(other, (*waiting, var))
                order[var] = None

        for var in sorted(found, key=self._rank):
            place(var, ())
        return list(order)

    def _rank(self, var: Var) -> int:
        if any(self.blocks.get(space) and _mentions(var.type, space) for space in self.blocks):
            return 3 if isinstance(var.type, MeasureType) else 4
        return 0 if isinstance(var.type, Number) else 1 if isinstance(var.type, MatrixType) else 2

    def goals(self, claim: Term) -> Iterator[tuple[list[Term], Term]]:
        """The comparisons, each with its guards, whose repair may make a failing check hold."""
        indices, guards, body = open_quantifiers(claim)
        if len(indices) <= 1 and all(index.type is INT for index in indices):
            for images in [{indices[0]: Num(k)} for k in range(1, MEMBERS + 2)] if indices else [{}]:
                for part in conjuncts(substitute(body, images)):
                    if (part.op is ops.eq or part.op in ORDERS) and isinstance(part.args[0].type, Number):
                        yield [substitute(guard, images) for guard in guards], part


def _mentions(kind: Type, space: Type | None) -> bool:
    return kind is space or any(_mentions(part, space) for part in kind.parts if isinstance(part, Type))


def _random_variable(law: Term) -> tuple[Var, Term | None] | None:
    """X, or X and i, from the law of X(ω) or X(i)(ω) under a measure variable."""
    measure, function = law.args
    if isinstance(measure, Var) and isinstance(function, Lambda) and function.body.op is ops.call:
        head, arguments = head_and_arguments(function.body)
        if isinstance(head, Var) and outcome_space(head) and arguments[-1] is function.var:
            if (
                len(arguments) == 1 + (head.type.parts[0] is INT)
                and function.var not in arguments[0].variables[: len(arguments) - 1]
            ):
                return head, arguments[0] if len(arguments) == 2 else None
    return None


def _over_integers(claim: Term) -> Term:
    """The claim, with "for all real x, if x is an integer" turned into "for all integers x"."""
    variables, guards, _ = open_quantifiers(claim)
    if claim.op is ops.forall and variables[0].type is REAL and variables.count(variables[0]) == 1:
        if any(part is ops.is_integer(variables[0]) for guard in guards[:1] for part in conjuncts(guard)):
            index = fresh(variables[0].name, INT, claim.variables)
            return for_all(index, claim.args[0](index)) if claim.args[0].args[1].op is ops.implies else claim
    return claim


def _density(claim: Term) -> Var | None:
    """p, from ∫ p(x) dx = 1."""
    if claim.op is ops.eq and claim.args[1] is Num(1) and claim.args[0].op is ops.integral:
        head = head_and_arguments(claim.args[0].args[1].args[1])[0]
        if isinstance(head, Var) and head.type is Fn(REAL, REAL):
            return head if claim.args[0].key == ops.integral(ops.lebesgue(), head).key else None
    return None
