"""`Rule`, a theorem made ready to apply: variables to fill in, named conditions, and a conclusion."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from pbsym import kernel
from pbsym.errors import Refusal, TermError
from pbsym.kernel import Theorem
from pbsym.tactics.conv import binder, discharge_all
from pbsym.tactics.matching import fits, match, solve_types
from pbsym.terms import Term, Type, Var, as_term, fresh, ops
from pbsym.terms.types import substitute_type


class Rule:
    """A theorem as the conditions, in turn, implying the conclusion. Only a `generic` rule changes its spaces."""

    def __init__(
        self, name: str, theorem: Theorem, variables: Sequence[Var], conditions: Sequence[str], generic: bool = True
    ) -> None:
        self.name, self.theorem, self.variables = name, theorem, tuple(variables)
        self.conditions, self.generic = tuple(conditions), generic
        self.conclusion = theorem.conclusion
        for _ in conditions:
            self.conclusion = self.conclusion.args[1]
        self._typed: dict[tuple[tuple[Type, Type], ...], Theorem] = {(): theorem}

    @staticmethod
    def of_fact(fact: Theorem, name: str = "a fact") -> Rule:
        """The rule of a fact, with its leading quantifiers and antecedents opened."""
        variables: list[Var] = []
        conditions: list[Term] = []
        while (claim := fact.conclusion).op is ops.forall or claim.op is ops.implies:
            if claim.op is ops.forall:
                var = binder(claim).var
                variables.append(fresh(f"?{var.name}", var.type, variables))
                fact = kernel.specialise(fact, variables[-1])
            else:
                conditions.append(claim.args[0])
                fact = kernel.modus_ponens(fact, kernel.assume(claim.args[0]))
        return Rule(name, discharge_all(conditions, fact), variables, ["condition"] * len(conditions), generic=False)

    def named(self, values: Mapping[str, Any]) -> dict[Var, Term]:
        by_name = {var.name.lstrip("?"): var for var in self.variables}
        if unknown := sorted(values.keys() - by_name.keys()):
            raise TermError(f"{self.name} has no variable {unknown[0]}; it has {', '.join(by_name) or 'none'}")
        return {by_name[name]: as_term(value) for name, value in values.items()}

    def instance(self, values: Mapping[Var, Term], pattern: Term | None = None, term: Term | None = None) -> Theorem:
        """The theorem at the values, and those that make `pattern` the `term`. Type guards are new hypotheses."""
        return self._instance(tuple(values.items()), None if term is None else pattern, term)

    @lru_cache(maxsize=20_000)  # noqa: B019  (rules live as long as their instances are wanted)
    def _instance(self, given: tuple[tuple[Var, Term], ...], pattern: Term | None, term: Term | None) -> Theorem:
        values = dict(given)
        found = values if pattern is None or term is None else match(pattern, term, self.variables, values)
        types = solve_types(found, pattern, term) if found is not None and self.generic else {}
        if found is None or not fits(found, types):
            raise Mismatch(self.name, "form", "it does not apply to a term of this form")
        which = tuple(types.items())
        if which not in self._typed:
            self._typed[which] = kernel.instantiate(self.theorem, {}, types)
        images = {Var(var.name, substitute_type(var.type, types)): value for var, value in found.items()}
        return kernel.instantiate(self._typed[which], images)

    def at(self, **values: Any) -> Theorem:
        return self.instance(self.named(values))


class Mismatch(Refusal):
    """A rule or step does not fit the form of a term, whatever its side conditions."""


def apply_forward(rule: Rule, *premises: Theorem, **values: Any) -> Theorem:
    """Apply a rule to theorems for its first conditions, which settle the variables not given."""
    found, rest = rule.named(values), rule.theorem.conclusion
    for premise in premises:
        found = match(rest.args[0], premise.conclusion, rule.variables, found) or found
        rest = rest.args[1]
    theorem = rule.instance(found)
    for premise in premises:
        theorem = kernel.modus_ponens(theorem, premise)
    return theorem
