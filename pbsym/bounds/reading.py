"""A proved risk bound, read as a formula in a few numbers. The theorem holds the only copy of that formula."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from pbsym.errors import InputError
from pbsym.latex.write import text
from pbsym.latex.write.logic import paired
from pbsym.steps.derivation import Derivation
from pbsym.terms import App, Lambda, Number, Term, Var, ops, vocabulary
from pbsym.theory import catalogue

# The name of a bound, and that of the result which proves it.
_SAME_NAME = (
    "mcallester seeger catoni thiemann quadratic tolstikhin-seldin grid bounded-range sub-gaussian kl-bound "
    "occam occam-weighted occam-kl monte-carlo"
)
BOUNDS: Mapping[str, str] = {"linear": "pac-bayes", **{name: name for name in _SAME_NAME.split()}}
RISK, KL = Var("risk"), Var("kl")
_ORDER = ("risk", "kl", "n", "delta", "lam")


@dataclass(frozen=True)
class Statement:
    """With high probability the true risk is at most `formula`; or, if `inverted`, kl(risk‖true risk) is."""

    name: str
    derivation: Derivation
    formula: Term
    inverted: bool
    hypotheses: tuple[Term, ...]  # those that speak only of the inputs
    inputs: Mapping[str, Var]
    meanings: Mapping[Var, Term]  # what the inputs risk and kl stand for, and one that is an item of a list
    true_risk: Term
    loss_range: tuple[Term, Term] | None
    tunable: frozenset[str]  # inputs quantified inside the event, which may be chosen after seeing the data


def statement(bound: str | Derivation) -> Statement:
    """Of a bound of the library, or of a derivation that concludes one."""
    return _read(bound.name, bound) if isinstance(bound, Derivation) else _named(bound)


@cache
def _named(name: str) -> Statement:
    if name not in BOUNDS and name not in BOUNDS.values():
        raise InputError(f"there is no bound named {name!r}; choose from {', '.join(BOUNDS)}")
    return _read(name, catalogue.derivation(BOUNDS.get(name, name)))


def opened(derivation: Derivation) -> tuple[Var, list[Var], list[Term], Term]:
    """What is drawn, the variables and conditions inside the event, and the inequality."""
    claim = derivation.statement
    if claim.op is not vocabulary.with_probability or not isinstance(event := claim.args[2], Lambda):
        raise InputError(f"{derivation.name} is no risk bound: it does not say what holds with high probability")
    claim, variables, conditions = event.body, [], []
    while claim.op is ops.forall or claim.op is ops.implies:
        if isinstance(binder := claim.args[0], Lambda):
            variables.append(binder.var)
            claim = binder.body
        else:
            conditions.append(claim.args[0])
            claim = claim.args[1]
    if claim.op is not ops.le:
        raise InputError(f"{derivation.name} is no risk bound: its event is not of the form risk ≤ formula")
    return event.var, variables, conditions, claim


def _read(name: str, derivation: Derivation) -> Statement:
    sample, variables, conditions, claim = opened(derivation)
    left, right = claim.args
    inverted = left.op is vocabulary.binary_kl
    quantities = [left.args[0]] if inverted else []
    quantities += _quantities(right)
    meanings = _meanings(name, quantities, sample, variables)
    images = {term.key: var for var, term in meanings.items()}
    formula = _replaced(right, images)
    assumed = [_at_the_index(fact, variables, conditions) for fact in derivation.theorem.hypotheses]
    facts = [_replaced(part, images) for fact in (*assumed, *conditions) for part in _parts(fact)]
    loss_range = _loss_range(facts)
    free = {var.name: var for term in (RISK, formula, *(loss_range or ())) for var in term.variables}
    inputs = {key: free[key] for key in sorted(free, key=lambda key: ((*_ORDER, key).index(key), key))}
    hypotheses = [fact for fact in facts if _is_about(fact, inputs)]
    if loss_range:
        hypotheses.append(vocabulary.between(loss_range[0], RISK, loss_range[1]))
    if KL in meanings:
        hypotheses.append(KL >= 0)
    return Statement(
        name=name,
        derivation=derivation,
        formula=formula,
        inverted=inverted,
        hypotheses=tuple(paired(list(dict.fromkeys(hypotheses)))),
        inputs=inputs,
        meanings=meanings,
        true_risk=left.args[1] if inverted else left,
        loss_range=loss_range,
        tunable=frozenset(var.name for var in variables if var in inputs.values()),
    )


def _meanings(name: str, quantities: list[Term], sample: Var, indices: list[Var]) -> dict[Var, Term]:
    """An input for each: the empirical risk, KL, or the chosen one of a list such as λ₁, ..., λ_M."""
    meanings: dict[Var, Term] = {}
    for term in quantities:
        var = RISK if sample in term.variables else KL if term.op is vocabulary.KL else None
        if var is None and term.op is ops.item and isinstance(term.args[0], Var) and term.args[1] in indices:
            var = Var(term.args[0].name)
        if var is None or meanings.setdefault(var, term).key != term.key:
            raise InputError(f"{name} cannot be evaluated: no input stands for {text(term)}")
    if RISK not in meanings:
        raise InputError(f"{name} is no risk bound: it does not depend on the sample")
    return meanings


def _at_the_index(fact: Term, indices: list[Var], conditions: list[Term]) -> Term:
    """What a hypothesis on every item of a list says of the chosen one."""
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


def _replaced(term: Term, images: Mapping[int, Term]) -> Term:
    """With parts, given by their keys, replaced outside binders."""
    if term.key in images:
        return images[term.key]
    return term.op(*(_replaced(arg, images) for arg in term.args)) if isinstance(term, App) else term


def _parts(claim: Term) -> Iterator[Term]:
    if claim.op is ops.and_:
        yield from (part for side in claim.args for part in _parts(side))
    else:
        yield claim


def _loss_range(facts: list[Term]) -> tuple[Term, Term] | None:
    """From the hypothesis that a ≤ ℓ(w, z) ≤ b for all w and z."""
    ends: dict[int, Term] = {}
    for claim in facts:
        while claim.op is ops.forall:
            claim = claim.args[0].args[1]
        for part in _parts(claim):
            sides = part.args if part.op is ops.le else part.args[::-1] if part.op is ops.ge else ()
            for place, side in enumerate(sides):
                if side.op is ops.call and side.args[0].op is ops.call and _is_arithmetic(sides[1 - place]):
                    ends[1 - place] = sides[1 - place]
    return (ends[0], ends[1]) if len(ends) == 2 else None
