"""`Theorem`, and the only functions that make one.

A theorem Γ ⊢ c says that c holds for all values of its variables and spaces that satisfy the hypotheses Γ. A rule's
result has the hypotheses and axioms of all its premises, unless its description says otherwise.
"""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, NoReturn, final
from weakref import WeakKeyDictionary

from pbsym.display import printed
from pbsym.errors import Refusal
from pbsym.kernel import enclosure, rational, smt
from pbsym.kernel.axioms import AXIOMS
from pbsym.terms import (
    PROP,
    Key,
    Lambda,
    Op,
    Size,
    Term,
    Type,
    Var,
    as_term,
    compatible,
    ops,
    substitute,
    unfolded,
)
from pbsym.terms.membership import membership
from pbsym.terms.plain import distinguished
from pbsym.terms.types import is_variable, substitute_type

TOO_HARD = "a proof within the limit of work"


class _Sequent(NamedTuple):
    hypotheses: tuple[Term, ...]
    conclusion: Term
    axioms: frozenset[str]


@final
class Theorem:
    """A proved sequent. It holds no data, so an object made or altered by other means is no theorem to any rule."""

    __slots__ = ("__weakref__",)

    def __new__(cls, *_: Any, **__: Any) -> "Theorem":
        _refuse_forgery()

    def __init_subclass__(cls) -> None:
        _refuse_forgery()

    def __setattr__(self, name: str, value: object) -> None:
        _refuse_forgery()

    def __reduce_ex__(self, protocol: Any) -> NoReturn:
        _refuse_forgery()

    @property
    def hypotheses(self) -> tuple[Term, ...]:
        return _read(self).hypotheses

    @property
    def conclusion(self) -> Term:
        return _read(self).conclusion

    @property
    def axioms(self) -> frozenset[str]:
        return _read(self).axioms

    def __repr__(self) -> str:
        *hypotheses, conclusion = distinguished([*self.hypotheses, self.conclusion])
        return f"{'; '.join(map(str, hypotheses))} ⊢ {conclusion}".lstrip()

    def _repr_markdown_(self) -> str:
        return printed("markdown", self)


_PROVED: WeakKeyDictionary[Theorem, _Sequent] = WeakKeyDictionary()


def _refuse_forgery() -> NoReturn:
    raise Refusal("Theorem", "made by a rule", "only the kernel's rules make a theorem, and nothing changes one")


def _read(theorem: Theorem) -> _Sequent:
    return (type(theorem) is Theorem and _PROVED.get(theorem)) or _refuse_forgery()


def _conclude(claim: Term, *premises: _Sequent, given: Iterable[Term] = ()) -> Theorem:
    hypotheses: dict[Key, Term] = {}
    axioms: frozenset[str] = frozenset()
    for premise in premises:
        for term in premise.hypotheses:
            hypotheses[term.key] = term
        axioms = premise.axioms if axioms <= premise.axioms else axioms | premise.axioms
    for term in given:
        hypotheses[term.key] = term
    theorem = object.__new__(Theorem)
    _PROVED[theorem] = _Sequent(tuple(hypotheses.values()), claim, axioms)
    return theorem


def _require(holds: bool, rule: str, condition: str, *about: object) -> None:
    if not holds:
        raise Refusal(rule, condition, *about)


def _proposition(claim: Any, rule: str) -> Term:
    term = as_term(claim)
    _require(term.type is PROP, rule, "a proposition", term)
    return term


def _parts(sequent: _Sequent, op: object, rule: str) -> tuple[Term, ...]:
    if sequent.conclusion.op is not op:
        raise Refusal(rule, f"a premise of the form {op}", sequent.conclusion)
    return sequent.conclusion.args


def _without(sequent: _Sequent, claim: Term) -> _Sequent:
    return _Sequent(tuple([term for term in sequent.hypotheses if term.key != claim.key]), *sequent[1:])


def axiom(name: str) -> Theorem:
    """⊢ the axiom of that name, as: each side condition implies the rest."""
    _require(name in AXIOMS, "axiom", "a known name", name)
    return _conclude(AXIOMS[name].statement, _Sequent((), ops.TRUE, frozenset([name])))


def assume(claim: Term) -> Theorem:
    """a ⊢ a."""
    claim = _proposition(claim, "assume")
    return _conclude(claim, given=[claim])


def discharge(claim: Term, theorem: Theorem) -> Theorem:
    """From Γ ⊢ b, infer Γ − a ⊢ a ⇒ b."""
    claim, premise = _proposition(claim, "discharge"), _read(theorem)
    return _conclude(ops.implies(claim, premise.conclusion), _without(premise, claim))


def modus_ponens(implication: Theorem, antecedent: Theorem) -> Theorem:
    """From a ⇒ b and a, infer b."""
    major, minor = _read(implication), _read(antecedent)
    condition, consequence = _parts(major, ops.implies, "modus_ponens")
    _require(condition.key == minor.conclusion.key, "modus_ponens", "the same antecedent", condition, minor.conclusion)
    return _conclude(consequence, major, minor)


def conjoin(first: Theorem, second: Theorem) -> Theorem:
    """From a and b, infer a ∧ b."""
    one, other = _read(first), _read(second)
    return _conclude(ops.and_(one.conclusion, other.conclusion), one, other)


def conjuncts(theorem: Theorem) -> tuple[Theorem, ...]:
    """From a ∧ b, infer a, and b."""
    premise = _read(theorem)
    return tuple(_conclude(part, premise) for part in _parts(premise, ops.and_, "conjuncts"))


def generalise(variable: Var, theorem: Theorem) -> Theorem:
    """From Γ ⊢ a, infer Γ ⊢ for all x: a, if x is not free in Γ."""
    premise = _read(theorem)
    claim = ops.forall(Lambda(variable, premise.conclusion))
    for hypothesis in premise.hypotheses:
        _require(variable not in hypothesis.variables, "generalise", "an arbitrary variable", variable, hypothesis)
    return _conclude(claim, premise)


def specialise(theorem: Theorem, value: Term) -> Theorem:
    """From for all x: a(x), infer a(t). That t lies in the type of x is a new hypothesis, unless its type says so."""
    premise, value = _read(theorem), as_term(value)
    body: Any = _parts(premise, ops.forall, "specialise")[0]
    _require(compatible(value.type, body.var.type), "specialise", "a value of the variable's type", body.var, value)
    return _conclude(substitute(body.body, {body.var: value}), premise, given=membership(value, body.var.type))


def instantiate(theorem: Theorem, values: Mapping[Var, Term], spaces: Mapping[Type, Type] | None = None) -> Theorem:
    """Replace variables, spaces and sizes throughout Γ ⊢ a, without capture; new hypotheses as in `specialise`."""
    premise, images, types = _read(theorem), {var: as_term(value) for var, value in values.items()}, dict(spaces or {})
    for variable, kind in types.items():
        alike = isinstance(kind, Type) and isinstance(kind, Size) == isinstance(variable, Size)
        _require(is_variable(variable) and alike, "instantiate", "a space for a space, a size for a size", variable)
    guards: list[Term] = []
    for var, image in images.items():
        _require(type(var) is Var, "instantiate", "a variable", var)
        kind = substitute_type(var.type, types)
        _require(compatible(image.type, kind), "instantiate", "a value of the variable's type", var, image)
        guards += membership(image, kind)
    claim, *hypotheses = (substitute(term, images, types) for term in (premise.conclusion, *premise.hypotheses))
    return _conclude(claim, premise._replace(hypotheses=()), given=[*hypotheses, *guards])


def reflexivity(left: Term, right: Term | None = None) -> Theorem:
    """⊢ t = t. The sides may differ in bound names, in how a decimal is written, and in b ≥ a for a ≤ b."""
    left, right = as_term(left), as_term(left if right is None else right)
    _require(left.key == right.key, "reflexivity", "the same term", left, right)
    return _conclude(ops.eq(left, right))


def symmetry(equation: Theorem) -> Theorem:
    """From s = t, infer t = s."""
    premise = _read(equation)
    return _conclude(ops.eq(*reversed(_parts(premise, ops.eq, "symmetry"))), premise)


def transitivity(first: Theorem, second: Theorem) -> Theorem:
    """From s = t and t = u, infer s = u."""
    one, other = _read(first), _read(second)
    (left, middle), (again, right) = _parts(one, ops.eq, "transitivity"), _parts(other, ops.eq, "transitivity")
    _require(middle.key == again.key, "transitivity", "the same middle term", middle, again)
    return _conclude(ops.eq(left, right), one, other)


def transport(equivalence: Theorem, theorem: Theorem) -> Theorem:
    """From a = b and a, infer b."""
    major, minor = _read(equivalence), _read(theorem)
    left, right = _parts(major, ops.eq, "transport")
    _require(left.key == minor.conclusion.key, "transport", "the same proposition", left, minor.conclusion)
    return _conclude(right, major, minor)


def replace(template: Term, equations: Mapping[Var, Theorem]) -> Theorem:
    """From s = t, infer c(s) = c(t): Leibniz's law, for the variables of a template c and without capture."""
    template = as_term(template)  # once: two readings of a SymPy expression can differ
    premises = {var: _read(equation) for var, equation in equations.items()}
    sides = {var: _parts(premise, ops.eq, "replace") for var, premise in premises.items()}
    for var, (left, _) in sides.items():
        _require(type(var) is Var and compatible(var.type, left.type), "replace", "a variable of that type", var, left)
    left, right = (substitute(template, {var: pair[side] for var, pair in sides.items()}) for side in (0, 1))
    return _conclude(ops.eq(left, right), *premises.values())


def replace_under(term: Term, place: int, equation: Theorem) -> Theorem:
    """From for all x: f(x) = g(x), infer that g may stand for f where a primitive operator binds x."""
    premise, term = _read(equation), as_term(term)
    op = term.op
    _require(type(op) is Op and op.binds(place), "replace_under", "a primitive binder", term)
    claim: Any = _parts(premise, ops.forall, "replace_under")[0]
    _require(claim.body.op is ops.eq, "replace_under", "an equation", claim.body)
    old, new = (Lambda(claim.var, side) for side in claim.body.args)
    _require(old.key == term.args[place].key, "replace_under", "the same function", old, term.args[place])
    return _conclude(ops.eq(term, term.func(*term.args[:place], new, *term.args[place + 1 :])), premise)


def unfold(term: Term) -> Theorem:
    """⊢ d(t) = the body of the definition d, with t put in."""
    return _conclude(ops.eq(term, unfolded(term)))


def algebra(left: Term, right: Term) -> Theorem:
    """Γ ⊢ s = t, for an identity of rational functions; Γ says that the atoms are finite and no divisor is zero."""
    left, right = as_term(left), as_term(right)
    field = rational.Field([left, right])
    _require(field.quotients[0] == field.quotients[1], "algebra", "an identity", ops.eq(left, right))
    return _conclude(ops.eq(left, right), given=field.conditions)


def arithmetic(claim: Term, *facts: Theorem) -> Theorem:
    """Infer what follows from the facts by propositional logic and polynomial inequalities (Z3)."""
    claim, premises = _proposition(claim, "arithmetic"), [_read(fact) for fact in facts]
    follows = smt.follows(claim, [premise.conclusion for premise in premises])
    _require(follows is True, "arithmetic", TOO_HARD if follows is None else "a consequence of the facts", claim)
    return _conclude(claim, *premises)


def numeric(claim: Term) -> Theorem:
    """⊢ a closed comparison of numbers, decided exactly or by enclosures (Arb)."""
    claim = _proposition(claim, "numeric")
    _require(enclosure.decide(claim) is True, "numeric", "a certain comparison", claim)
    return _conclude(claim)
