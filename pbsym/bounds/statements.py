"""A proved risk bound, read as a formula in a few numbers. The theorem holds the only copy of that formula."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from pbsym.errors import InputError
from pbsym.latex.write.logic import pair_ranges
from pbsym.proof import Derivation
from pbsym.tactics import Context
from pbsym.terms import INT, NAT, Definition, Lambda, Number, Term, Var, for_all, ops, vocabulary
from pbsym.terms.traversal import conjuncts, open_quantifiers, replace
from pbsym.theory import catalogue
from pbsym.theory.setting import S, admissible, empirical_risk, loss, n, r, w, z

# The name of a bound, and that of the result which proves it.
_SAME_NAME = (
    "mcallester seeger catoni thiemann quadratic tolstikhin-seldin grid bounded-range sub-gaussian kl-bound "
    "occam occam-weighted occam-kl monte-carlo pac-bayes-bernstein time-uniform tandem-kl certificate"
)
BOUNDS: Mapping[str, str] = {"linear": "pac-bayes", **{name: name for name in _SAME_NAME.split()}}
RISK, KL = Var("risk"), Var("kl")
_EMPIRICAL_RISKS = (r.op, empirical_risk(S, w).op)
_ORDER = ("risk", "kl", "n", "delta", "lam")
_USUAL = (  # what goes without saying of a learning problem
    *admissible,
    vocabulary.jointly_measurable(loss),
    for_all(w, ops.measurable(loss(w))),
    for_all(w, z, vocabulary.between(0, loss(w, z), 1)),
    n >= 1,
    vocabulary.between(1, Var("j", INT), Var("M", NAT)),  # the chosen one is on the list
)


@dataclass(frozen=True)
class BoundStatement:
    """A bound: with high probability the true risk is at most `formula`; or, if `inverted`, kl(risk‖true risk) is."""

    name: str
    derivation: Derivation
    formula: Term
    inverted: bool
    hypotheses: tuple[Term, ...]  # those that speak only of the inputs
    inputs: Mapping[str, Var]
    meanings: Mapping[Var, Term]  # what each input stands for, unless it is a variable of the theorem
    true_risk: Term
    loss_range: tuple[Term, Term] | None
    tunable: frozenset[str]  # inputs quantified inside the event, which may be chosen after seeing the data
    assumed: tuple[Term, ...]  # the other hypotheses, which no input can show, without the usual and the cited
    one_sided: bool  # the bound on kl is claimed only for a true risk that is at least the empirical one

    @property
    def expression(self) -> Any:
        """The bound on the true risk in ordinary SymPy, in symbols named as the inputs: risk, kl, n, delta, lam."""
        if self.inverted:
            raise InputError(
                f"the {self.name} bound is a kl inverse, with no closed form; its .formula bounds kl(risk‖true risk)"
            )
        return self.formula.doit()

    @property
    def only_adds_risk(self) -> bool:
        first = self.formula
        while first.op is ops.add and RISK not in first.args[1].variables:
            first = first.args[0]
        return first is RISK

    @property
    def rises_with_risk(self) -> bool:
        """Whether the bound is known to hold still with an upper estimate in place of the empirical risk."""
        name = self.derivation.name
        if name in BOUNDS.values() and catalogue.derivation(name) is self.derivation:
            return name != "tandem-kl"  # its empirical risk is that of pairs, which single draws do not estimate
        limits = {part for claim in self.hypotheses for part in conjuncts(claim) if RISK in part.variables}
        is_free = limits <= set(conjuncts(vocabulary.between(0, RISK, 1)))
        return is_free and (RISK not in self.formula.variables if self.inverted else self.only_adds_risk)


def statement(bound: str | Derivation) -> BoundStatement:
    """The statement of a bound of the library, or of a derivation that concludes one."""
    return _read(bound.name, bound) if isinstance(bound, Derivation) else _named(bound)


@cache
def _named(name: str) -> BoundStatement:
    if name not in BOUNDS and name not in BOUNDS.values():
        raise InputError(f"there is no bound named {name!r}; choose from {', '.join(BOUNDS)}")
    return _read(name, catalogue.derivation(BOUNDS.get(name, name)))


def event_of(derivation: Derivation) -> tuple[Var, list[Var], list[Term], Term]:
    """The parts of a bound's event: what is drawn, the variables and conditions inside, and the inequality."""
    claim = derivation.statement
    if claim.op is not vocabulary.with_probability or not isinstance(event := claim.args[2], Lambda):
        raise InputError(f"{derivation.name} is no risk bound: it does not say what holds with high probability")
    variables, conditions, claim = open_quantifiers(event.body)
    if claim.op is not ops.le:
        raise InputError(f"{derivation.name} is no risk bound: its event is not of the form risk ≤ formula")
    return event.var, variables, conditions, claim


def _read(name: str, derivation: Derivation) -> BoundStatement:
    sample, variables, conditions, claim = event_of(derivation)
    left, right = claim.args
    inverted = left.op is vocabulary.binary_kl
    quantities = [left.args[0]] if inverted else []
    quantities += _quantities(right)
    meanings = _meanings(name, quantities, sample)
    stated = [*derivation.theorem.hypotheses, *conditions, claim]
    if taken := [var for var in meanings if any(var in part.variables for part in stated)]:
        raise InputError(
            f"{name} cannot be evaluated: its variable {taken[0].name} has the name of an input; rename it"
        )
    images = {term: var for var, term in meanings.items()}
    formula = replace(right, images)
    supposed = [_at_the_index(fact, variables, conditions) for fact in derivation.theorem.hypotheses]
    facts = [replace(part, images) for fact in (*supposed, *conditions) for part in conjuncts(fact)]
    loss_range = _loss_range(facts)
    level = derivation.statement.args[1]
    free = {var.name: var for term in (RISK, formula, level, *(loss_range or ())) for var in term.variables}
    inputs = {key: free[key] for key in sorted(free, key=lambda key: ((*_ORDER, key).index(key), key))}
    hypotheses = [fact for fact in facts if _is_about(fact, inputs)]
    others = {fact.key: fact.subs(meanings) for fact in facts if not _is_about(fact, inputs)}
    one_sided = inverted and others.pop(ops.le(RISK, left.args[1]).key, None) is not None
    known = {part.key for fact in (*_USUAL, *(fact.claim for fact in derivation.cited)) for part in conjuncts(fact)}
    if loss_range:
        hypotheses.append(vocabulary.between(loss_range[0], RISK, loss_range[1]))
    if KL in meanings:
        hypotheses.append(KL >= 0)
    context = Context([*derivation.theorem.hypotheses, *conditions])
    for var, term in meanings.items():
        if var not in (RISK, KL) and term.op is not ops.item and context.check(term >= 0, deep=True):
            hypotheses.append(var >= 0)
    return BoundStatement(
        name=name,
        derivation=derivation,
        formula=formula,
        inverted=inverted,
        hypotheses=tuple(pair_ranges(list(dict.fromkeys(hypotheses)))),
        inputs=inputs,
        meanings=meanings,
        true_risk=left.args[1] if inverted else left,
        loss_range=loss_range,
        tunable=frozenset(var.name for var in variables if var in inputs.values()),
        assumed=tuple(pair_ranges([fact for key, fact in others.items() if key not in known])),
        one_sided=one_sided,
    )


def _meanings(name: str, quantities: list[Term], sample: Var) -> dict[Var, Term]:
    """An input for each: KL, the empirical risk, the chosen one of a list such as λ₁, ..., λ_M, or a new quantity."""
    distinct = [*{term.key: term for term in quantities}.values()]
    observed = [term for term in distinct if sample in term.variables and term.op is not vocabulary.KL]
    if not observed:
        raise InputError(f"{name} is no risk bound: it does not depend on the sample")
    risk = next((term for term in observed if term.op in _EMPIRICAL_RISKS), observed[0])
    meanings: dict[Var, Term] = {}
    for term in distinct:
        var = RISK if term is risk else KL if term.op is vocabulary.KL else Var(_name_of(term))
        while var in meanings:
            var = Var(var.name + "'")
        meanings[var] = term
    return meanings


def _name_of(quantity: Term) -> str:
    """The name of its definition or of its function, seen through an expectation; failing that, "value"."""
    while quantity.op in (ops.integral, ops.call, ops.item) or isinstance(quantity, Lambda):
        quantity = quantity.args[0 if quantity.op in (ops.call, ops.item) else -1]
    name = (
        quantity.name if isinstance(quantity, Var) else str(quantity.op) if isinstance(quantity.op, Definition) else ""
    )
    name = re.sub(r"\W", "", name)
    return name if name and name not in (RISK.name, KL.name) else "value"


def _at_the_index(fact: Term, indices: list[Var], conditions: list[Term]) -> Term:
    """A hypothesis on every item of a list, specialised to the chosen item."""
    for index in indices:
        if fact.op is ops.forall and fact.args[0].args[0].type is index.type:
            claim = fact.args[0](index)
            if claim.op is ops.implies and claim.args[0].key in {condition.key for condition in conditions}:
                return claim.args[1]
    return fact


def _is_arithmetic(term: Term) -> bool:
    return all(isinstance(var.type, Number) for var in term.variables)


def _is_about(fact: Term, inputs: Mapping[str, Var]) -> bool:
    is_quantified = any(part.op in (ops.forall, ops.exists) for part in fact.walk())
    return bool(fact.variables) and set(fact.variables) <= set(inputs.values()) and not is_quantified


def _quantities(term: Term) -> Iterator[Term]:
    """The outermost parts that are not arithmetic on numbers."""
    if all(isinstance(arg.type, Number) for arg in term.args):
        for arg in term.args:
            yield from _quantities(arg)
    elif not _is_arithmetic(term):
        yield term


def _loss_range(facts: list[Term]) -> tuple[Term, Term] | None:
    """From the hypothesis that a ≤ ℓ(w, z) ≤ b for all w and z."""
    ends: dict[int, Term] = {}
    for claim in facts:
        while claim.op is ops.forall:
            claim = claim.args[0].args[1]
        for part in conjuncts(claim):
            sides = part.args if part.op is ops.le else part.args[::-1] if part.op is ops.ge else ()
            for place, side in enumerate(sides):
                if side.op is ops.call and side.args[0].op is ops.call and _is_arithmetic(sides[1 - place]):
                    ends[1 - place] = sides[1 - place]
    return (ends[0], ends[1]) if len(ends) == 2 else None
