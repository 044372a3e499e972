"""What the shape of the assumptions says about how to build a model of them.

Only `solutions`, `densities` and `laws` are met by construction.
All else here is advice: the model is tested against `checks`.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from pbsym.errors import TermError
from pbsym.numerics.evaluate import weight
from pbsym.numerics.models.definitions import Solution, applied, conjuncts, opened, put_in, solution
from pbsym.terms import (
    INT,
    REAL,
    Dist,
    Fn,
    Function,
    Lambda,
    MatrixType,
    MeasureType,
    Num,
    Number,
    Space,
    Term,
    Type,
    Var,
    between,
    for_all,
    if_then,
    ops,
    substitute,
    vocabulary,
)  # fmt: skip

MEMBERS = 3  # of an independent family; those at other indices are the first
ORDERS = {ops.le: (False, False), ops.lt: (False, True), ops.ge: (True, False), ops.gt: (True, True)}  # flipped, strict
_LAWS = (ops.law, ops.vector_law)
_SHAPES = (vocabulary.symmetric, vocabulary.positive_semidefinite, vocabulary.positive_definite, ops.is_probability)


class Check(NamedTuple):
    claim: Term
    source: Term  # the assumption as it was given


class Bound(NamedTuple):
    term: Term
    upper: bool
    strict: bool


class Law(NamedTuple):
    measure: Term
    member: Var | None  # of a family, if its members' laws differ


class Plan:
    def __init__(self, claims: Sequence[Term], assumptions: Sequence[Term]) -> None:
        self.checks = [Check(part, source) for source in assumptions for part in conjuncts(source)]
        self.claims = list(claims)
        self.solutions: list[Solution] = []
        self.laws: dict[Var, Law] = {}
        self.blocks: dict[Type, list[Var]] = defaultdict(list)  # the variables that get a factor of their space
        self.bounds: dict[Var, list[Bound]] = defaultdict(list)
        self.options: dict[Var, list[Term]] = {}
        self.traits: dict[Var, set[Any]] = defaultdict(set)
        self._substitute_definitions()
        self.densities = [var for check in self.checks if (var := _density(check.claim))]
        self.checks = [check for check in self.checks if not _density(check.claim)]
        self.checks = [Check(rest, check.source) for check in self.checks for rest in self._take_law(check.claim)]
        self.checks.sort(key=lambda check: sum(map(weight, check.claim.walk())))
        for check in self.checks:
            self._advise(check.claim, (), None)
        for var, law in self.laws.items():
            if isinstance(law.measure, Var):
                self.bounds[law.measure] += self.bounds[var]
        for bounds in list(self.bounds.values()):  # a ≤ X ≤ b needs a ≤ b
            for low, high in product(*([b.term for b in bounds if b.upper is upper] for upper in (False, True))):
                if low.variables or high.variables:
                    self._advise(ops.le(low, high), (), None)
        self.variables = self._ordered()

    def terms(self) -> list[Term]:
        return [*self.claims, *(check.claim for check in self.checks), *(law.measure for law in self.laws.values())]

    def rewritten(self, term: Term) -> Term:
        for found in self.solutions:
            term = put_in(term, found)
        return term

    def _substitute_definitions(self) -> None:
        used: set[Term] = set()
        for thorough in (False, True):
            while self._substitute_one(used, thorough):
                continue

    def _substitute_one(self, used: set[Term], thorough: bool) -> bool:
        laws = [check for check in self.checks if any(side.op in _LAWS for side in opened(check.claim)[2].args)]
        parameters = {var for check in laws for var in check.claim.variables}
        for check in self.checks:
            if check.claim in used or check in laws or not (found := solution(check.claim, parameters, thorough)):
                continue
            kept = [other for other in self.checks if other is not check]
            kept += [Check(condition, check.source) for condition in found.conditions]
            try:
                checks = [Check(put_in(claim, found), source) for claim, source in kept]
                self.claims = [put_in(claim, found) for claim in self.claims]
            except TermError:
                used.add(check.claim)
                continue
            self.checks = checks
            self.solutions.append(found)
            return True
        return False

    def _take_law(self, claim: Term) -> list[Term]:
        """Give a random variable a factor of its own with the stated law. What is left to check is returned."""
        indices, guards, body = opened(claim)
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

    def _advise(self, claim: Term, bound: tuple[Var, ...], drawn: tuple[Var, Term] | None) -> None:
        last: Any = claim.args[-1] if claim.args else None
        var: Var | None
        if claim.op is ops.and_:
            for part in claim.args:
                self._advise(part, bound, drawn)
        elif claim.op is ops.implies and bound:
            self._advise(last, bound, drawn)
        elif claim.op is ops.forall or claim.op is ops.almost_everywhere:
            drawn = (last.var, claim.args[0]) if claim.op is ops.almost_everywhere else drawn
            self._advise(last.body, (*bound, last.var), drawn)
        elif claim.op is ops.independent or claim.op is ops.independent_family:
            for var in claim.variables:
                if outcome_space(var) is claim.args[0].type.parts[0]:
                    self._separate(var)
        elif claim.op in (*_SHAPES, ops.is_integer) and (var := _subject(last, bound, drawn)):
            self.traits[var].add(claim.op)
        elif (
            claim.op is ops.eq and last.op is ops.transpose or claim.op is ops.eq and claim.args[0].op is ops.transpose
        ):
            for var in claim.variables if len(claim.variables) == 1 else ():
                self.traits[var].add(vocabulary.symmetric)
        elif claim.op is ops.or_:
            cases = list(_disjuncts(claim))
            if all(
                case.op is ops.eq and case.args[0] is cases[0].args[0] and not case.args[1].variables for case in cases
            ):
                if var := _subject(cases[0].args[0], bound, drawn):
                    self.options[var] = [case.args[1] for case in cases]
        elif claim.op in ORDERS:
            flipped, strict = ORDERS[claim.op]
            small, large = claim.args[::-1] if flipped else claim.args
            sides = [(small, large, True), (large, small, False)]
            if small.op is ops.absolute:
                sides += [(small.args[0], large, True), (small.args[0], -large, False)]
            for side, other, upper in sides:
                if (var := _subject(side, bound, drawn)) and not {var, *bound} & set(other.variables):
                    self.bounds[var].append(Bound(other, upper, strict))

    def _ordered(self) -> list[Var]:
        """Each variable after those that its law needs and, where that can be, those in its bounds."""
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
                for bound in self.bounds[var]:
                    for other in () if isinstance(bound.term, Var) else bound.term.variables:
                        if self._rank(other) <= self._rank(var):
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
        """Comparisons, each with its guards, by whose repair a failing check may be mended."""
        indices, guards, body = opened(claim)
        if len(indices) <= 1 and all(index.type is INT for index in indices):
            for images in [{indices[0]: Num(k)} for k in range(1, MEMBERS + 2)] if indices else [{}]:
                for part in conjuncts(substitute(body, images)):
                    if (part.op is ops.eq or part.op in ORDERS) and isinstance(part.args[0].type, Number):
                        yield [substitute(guard, images) for guard in guards], part


def outcome_space(var: Var) -> Type | None:
    """The space on which X or a family X_i is a random variable."""
    kind = var.type
    if isinstance(kind, Function) and kind.domain is INT:
        kind = kind.range
    return kind.domain if isinstance(kind, Function) and isinstance(kind.domain, Space) else None


def _mentions(kind: Type, space: Type | None) -> bool:
    return kind is space or any(_mentions(part, space) for part in kind.parts if isinstance(part, Type))


def _random_variable(law: Term) -> tuple[Var, Term | None] | None:
    """X, or X and i, from the law of X(ω) or X(i)(ω) under a measure variable."""
    measure, function = law.args
    if isinstance(measure, Var) and isinstance(function, Lambda) and function.body.op is ops.call:
        head, arguments = applied(function.body)
        if isinstance(head, Var) and outcome_space(head) and arguments[-1] is function.var:
            if (
                len(arguments) == 1 + (head.type.parts[0] is INT)
                and function.var not in arguments[0].variables[: len(arguments) - 1]
            ):
                return head, arguments[0] if len(arguments) == 2 else None
    return None


def _density(claim: Term) -> Var | None:
    """p, from ∫ p(x) dx = 1."""
    if claim.op is ops.eq and claim.args[1] is Num(1) and claim.args[0].op is ops.integral:
        head = applied(claim.args[0].args[1].args[1])[0]
        if isinstance(head, Var) and head.type is Fn(REAL, REAL):
            return head if claim.args[0].key == ops.integral(ops.lebesgue(), head).key else None
    return None


def _subject(side: Term, bound: tuple[Var, ...], drawn: tuple[Var, Term] | None) -> Var | None:
    """The variable, function or measure of all of whose values this side speaks."""
    if drawn is not None and side is drawn[0]:
        return drawn[1] if isinstance(drawn[1], Var) else None
    head, arguments = applied(side)
    general = all(set(argument.variables) & set(bound) or isinstance(argument.type, Space) for argument in arguments)
    return head if isinstance(head, Var) and head not in bound and general else None


def _disjuncts(claim: Term) -> Iterator[Term]:
    if claim.op is ops.or_:
        for part in claim.args:
            yield from _disjuncts(part)
    else:
        yield claim
