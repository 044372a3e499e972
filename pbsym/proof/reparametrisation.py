"""`reparametrise`, which substitutes for the parameters of a derivation, line by line through the kernel."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any

from pbsym import kernel
from pbsym.errors import InputError, Refusal
from pbsym.kernel import Theorem
from pbsym.kernel.rational import atoms_of, operands
from pbsym.proof.derivation import Derivation, Hypothesis
from pbsym.tactics import Context
from pbsym.tactics.conv import cut, rewrite_theorem
from pbsym.tactics.polynomials import Expansion, multiply, of_powers, over
from pbsym.terms import Num, Number, Term, Var, as_term, ops, substitute, traversal
from pbsym.terms.membership import membership


def reparametrise(derivation: Derivation, values: Mapping[str, Any]) -> Derivation:
    """The derivation with values put in: `reparametrise(result, {"lam": lam / n})`. Variables go by name."""
    theorem = derivation.theorem
    own = {var.name: var for claim in (theorem.conclusion, *theorem.hypotheses) for var in claim.variables}
    parameters = {name: var for name, var in own.items() if isinstance(var.type, Number)}
    local = {
        part.name for term in _terms(derivation) for part in term.walk() if isinstance(part, Var)
    } - parameters.keys()
    images: dict[Var, Term] = {}
    for name, value in values.items():
        if name not in parameters:
            raise InputError(f"{derivation.name} has no parameter {name}; it has {', '.join(parameters) or 'none'}")
        value = as_term(value)
        if taken := [var.name for var in value.variables if var.name in local]:
            raise InputError(f"{name} cannot depend on {taken[0]}, which is no numeric parameter of {derivation.name}")
        images[parameters[name]] = substitute(value, {var: own.get(var.name, var) for var in value.variables})
    return _Substitution(derivation, images).result()


def _terms(record: Any) -> Iterator[Term]:
    if isinstance(record, Term | Theorem):
        yield record.conclusion if isinstance(record, Theorem) else record
    elif isinstance(record, tuple) or is_dataclass(record):
        parts = (
            record
            if isinstance(record, tuple)
            else (getattr(record, field.name) for field in fields(record) if field.name != "uses")
        )
        yield from (term for part in parts if not isinstance(part, Derivation) for term in _terms(part))


class _Substitution:
    def __init__(self, derivation: Derivation, images: Mapping[Var, Term]) -> None:
        self.derivation, self.images = derivation, images
        self.old = [substitute(hypothesis.claim, images) for hypothesis in derivation.hypotheses]
        self.guards = [guard for var, image in images.items() for guard in membership(image, var.type)]
        self.hypotheses = self._new_hypotheses()
        self.context = Context(hypothesis.claim for hypothesis in self.hypotheses)

    def _new_hypotheses(self) -> list[Hypothesis]:
        """The old ones with the values put in, or as they stood if that is enough; closed ones are decided."""
        stated = self.derivation.hypotheses
        kept = [
            hypothesis
            for hypothesis in stated
            if all(var in self.images.get(var, var).variables for var in hypothesis.claim.variables)
        ]
        context = Context(hypothesis.claim for hypothesis in kept)
        claims = [claim for claim in (*self.old, *self.guards) if not context.check(claim, deep=True)]
        if any(hypothesis.claim not in self.old for hypothesis in kept) and claims:
            kept = [hypothesis for hypothesis in kept if hypothesis.claim in self.old]
            context = Context(hypothesis.claim for hypothesis in kept)
        for claim in (*self.old, *self.guards):
            if context.check(~claim):
                raise InputError(f"{self.derivation.name} needs {claim}, which is false")
            if not context.check(claim, deep=True):
                kept.append(Hypothesis(claim))
                context = context.given(claim)
        return kept

    def result(self) -> Derivation:
        changed = {
            name: self._visit(getattr(self.derivation, name)) for name in ("theorem", "body", "setting", "cited")
        }
        for hypothesis in self.hypotheses:
            changed["theorem"] = cut(changed["theorem"], kernel.assume(hypothesis.claim))
        return replace(self.derivation, hypotheses=tuple(self.hypotheses), **changed)

    def _visit(self, record: Any) -> Any:
        if isinstance(record, Theorem):
            theorem = kernel.instantiate(record, self.images)
            for claim in (*self.old, *self.guards):
                if claim.key not in self.context.assumed:
                    theorem = cut(theorem, self.context.prove(claim, "reparametrise"))
            return rewrite_theorem(theorem, *self._cancellations(theorem.conclusion))
        if isinstance(record, Term):
            term = substitute(record, self.images)
            return traversal.replace(term, dict(equation.conclusion.args for equation in self._cancellations(term)))  # type: ignore[misc]
        if isinstance(record, tuple):
            return tuple(map(self._visit, record))
        if is_dataclass(record) and not isinstance(record, type | Derivation):
            return replace(record, **{field.name: self._visit(getattr(record, field.name)) for field in fields(record)})
        return record

    def _cancellations(self, term: Term) -> Iterator[Theorem]:
        """Equations that cancel factors, so that (λ/n)·n is printed as λ."""
        for part in term.walk():
            inside = [*part.walk()] if operands(part) else []
            monomial = all(
                isinstance(node, Var | Num) or node.op in (ops.mul, ops.div, ops.neg, ops.power) for node in inside
            )
            if monomial and any(image in inside[1:] for image in self.images.values()) and atoms_of([part]):
                try:
                    yield self.context.guarded(kernel.algebra(part, _cancelled(part)), "reparametrise")
                except Refusal:
                    continue


def _cancelled(monomial: Term) -> Term:
    expansion = Expansion(monomial)
    for number, powers in expansion.monomials(expansion.top):
        top = multiply([as_term(abs(number.numerator)), of_powers(powers)])
        size = over(top, multiply([as_term(number.denominator), of_powers(expansion.divisors)]))
        return -size if number < 0 else size
    return as_term(0)
