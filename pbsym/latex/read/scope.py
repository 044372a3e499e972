r"""What each symbol stands for. Names are spelled as `spell` gives them: `x`, `\lambda`, `\hat{R}_S`, `X'`.

A random variable is a term in which a drawn variable is free: `X` means `X(ω)`, and `E[X]` binds `ω`.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from pbsym.errors import TermError
from pbsym.latex.read.named_family import NamedFamily
from pbsym.latex.read.tree import Node
from pbsym.terms import (
    INT,
    NAT,
    REAL,
    Dist,
    Fn,
    Lambda,
    MeasureType,
    Num,
    Seq,
    Space,
    Term,
    Type,
    Var,
    between,
    ops,
)  # fmt: skip

OMEGA = Space("Omega")
OUTCOME = Var(r"\omega", OMEGA)
CHANCE = Var(r"\mathbb{P}", Dist(OMEGA))

Role = Literal["value", "set", "finite set", "element", "mass", "density", "operator"]


@dataclass(frozen=True, slots=True)
class Guess:
    """Something that the reader assumed. `words` is a short clause for a report, such as "x is a real number".

    `default`: nothing says what the symbol is, so it is a real number. `use`: its sort follows from how it is used.
    `choice`: the notation has another reading too. `opaque`: the term says less than the author means, as for a
    conditional expectation. A proof still holds then, but a counterexample shows nothing.
    """

    kind: Literal["default", "use", "choice", "opaque"]
    name: str
    words: str


@dataclass(frozen=True, slots=True)
class Meaning:
    """A term, and how it is written: its first `indices` arguments are subscripts.

    | role | `term` | `extent` |
    |---|---|---|
    | `value` | a number, matrix, measure, event, function or point | for a family or a sample, its length |
    | `set` | its predicate | |
    | `finite set` | the enumeration of its members, from 1 | its size |
    | `element` | a member of a finite set, as its enumeration gives it | its index |
    | `mass` | a mass function, of the index | the size of its set |
    | `density` | a density on the reals or on vectors | |
    | `operator` | a variable named as the operator is in a tree (`E`, `Pr`, `KL`, ...), or `entropy` | |

    `guesses` come back in every reading that uses the name. A `positive` mass function or density is nowhere zero.
    `law` is the distribution of a random variable, if the document names it. `marks` stood between the
    parameters when it was defined.
    """

    term: Term
    indices: int = 0
    role: Role = "value"
    extent: Term | None = None
    guesses: tuple[Guess, ...] = ()
    positive: bool = False
    law: Term | None = None
    marks: str = ""


@dataclass(frozen=True, slots=True)
class Scope:
    """The meanings of the names in force. It is immutable: each method gives a new scope.

    `draws` gives the distribution of each drawn variable. `log_base` is that of `\\log`; None is the natural one.
    `families` holds the named distributions, such as `pbsym.distributions.FAMILIES`.
    `decimal_marks` are those of the document, as the function of that name finds them.
    `independent` holds sets of mutually independent variables, whose joint density is then read as a product.
    `independent_rows` holds the stem, the first index and the last (or nothing) of each independent family.
    `wording` holds the words around a step whose reading may rest on them, with `$` before each symbol.
    `of_densities` holds the two sides of each definition in terms of densities, which are read anew in each step.
    Unless it `has_joint_laws`, a density is one more unknown function.
    `shadowed` holds `e` or `\\pi`, if the text uses that letter for something other than the constant.
    `random` holds the undeclared names that are random, such as those whose mean the text gives.
    `called` holds the names that the step at hand applies as functions, which they then are in its context too.
    """

    meanings: Mapping[str, tuple[Meaning, ...]] = field(default_factory=dict)
    draws: Mapping[Var, Term] = field(default_factory=lambda: {OUTCOME: CHANCE})
    log_base: Term | None = None
    families: Mapping[str, NamedFamily] = field(default_factory=dict)
    decimal_marks: str = ""
    independent: tuple[frozenset[str], ...] = ()
    independent_rows: tuple[tuple[str, str, str], ...] = ()
    wording: tuple[str, ...] = ()
    markov_chains: tuple[tuple[str, str, str], ...] = ()
    of_densities: tuple[tuple[Node, Node], ...] = ()
    has_joint_laws: bool = True
    shadowed: frozenset[str] = frozenset()
    random: frozenset[str] = frozenset()
    called: frozenset[str] = frozenset()

    def __contains__(self, name: str) -> bool:
        return name in self.meanings

    def term(self, name: str) -> Term:
        """The latest meaning of a name."""
        return self.meanings[name][0].term

    def let(self, name: str, meaning: Term | Meaning) -> Scope:
        """The name means this, and nothing else."""
        return self.without(name).overload(name, meaning)

    def overload(self, name: str, meaning: Term | Meaning) -> Scope:
        """The scope with one more meaning. Those with other indices or argument types stay: `R(w)` and `R(Q)`."""
        new = meaning if isinstance(meaning, Meaning) else Meaning(meaning)
        kept = tuple(old for old in self.meanings.get(name, ()) if _use(old) != _use(new))
        return replace(self, meanings={**self.meanings, name: (new, *kept)})

    def without(self, *names: str) -> Scope:
        return replace(self, meanings={name: held for name, held in self.meanings.items() if name not in names})

    def declare(
        self, name: str, kind: Type = REAL, *, indices: int = 0, random: bool = False, length: Term | None = None
    ) -> Scope:
        """A variable: `x`, with `indices` the family `x_i` of `length` members, with `random` a function of ω."""
        meaning = variable(name, kind, indices, random, length)
        return self.overload(name, meaning) if indices else self.let(name, meaning)

    def draw(self, name: str, distribution: Term) -> Scope:
        """The scope with `name` drawn from the distribution, independently of the other draws."""
        if not isinstance(distribution.type, MeasureType):
            raise TermError(f"{distribution} is no distribution")
        drawn = Var(name, distribution.type.space)
        return replace(self.let(name, drawn), draws={**self.draws, drawn: distribution})

    def sample(self, name: str, item: str, distribution: Term, size: Term) -> Scope:
        """The scope with `name` = (`item`_1, ..., `item`_size), independent draws from the distribution."""
        scope = self.draw(name, ops.iid(distribution, size))
        whole, index = scope.term(name), Var("i", INT)
        items = Meaning(Lambda(index, ops.item(whole, index)), 1, extent=size)
        return scope.let(name, Meaning(whole, extent=size)).overload(item, items)

    def space(self, name: str, kind: Type) -> Scope:
        """The set of everything of this type: `x \\in name` then declares `x`."""
        return self.let(name, Meaning(Lambda(Var("x", kind), ops.TRUE), role="set"))

    def finite_set(self, name: str, size: Term | None = None) -> Scope:
        return self.let(name, finite_set(name, size))

    def mass_function(self, name: str, on: str, positive: bool = False) -> Scope:
        """A function on the finite set named `on`, which is a distribution in `E` and `KL`. See `mass_facts`."""
        scope = self if on in self and self.meanings[on][0].role == "finite set" else self.finite_set(on)
        size = scope.meanings[on][0].extent
        return scope.let(name, Meaning(Var(name, Fn(INT, REAL)), role="mass", extent=size, positive=positive))

    def density(self, name: str, on: Type = REAL, positive: bool = False) -> Scope:
        return self.let(name, Meaning(Var(name, Fn(on, REAL)), role="density", positive=positive))

    def operator(self, name: str, operator: str) -> Scope:
        """The document's own letter for `E`, `Pr`, `Var`, `Cov`, `KL`, `kl`, `indicator`, `entropy`, ..."""
        return self.let(name, Meaning(Var(operator), role="operator"))


def variable(
    name: str, kind: Type = REAL, indices: int = 0, random: bool = False, length: Term | None = None
) -> Meaning:
    if not random:
        return Meaning(Var(name, Fn(*[INT] * indices, kind)), indices, extent=length)
    places = [Var(letter, INT) for letter in "ijkl"[:indices]]
    term = Var(name, Fn(*[INT] * indices, OMEGA, kind))(*places, OUTCOME)
    for place in reversed(places):
        term = Lambda(place, term)
    return Meaning(term, indices, extent=length)


def finite_set(name: str, size: Term | None = None) -> Meaning:
    return Meaning(Var(name, Fn(INT, REAL)), role="finite set", extent=size or Var(f"|{name}|", NAT))


def mass_facts(mass: Meaning, positive: bool = False) -> tuple[Term, Term]:
    """The facts that make a mass function or a density a distribution: its sign, and its total."""
    point = Var("x", mass.term.type.parts[0])
    signed = mass.term(point) > 0 if positive or mass.positive else mass.term(point) >= 0
    if mass.role == "density":
        return ops.forall(Lambda(point, signed)), ops.integral(ops.lebesgue(point.type), mass.term).eq(1)
    inside = between(1, point, mass.extent)
    return ops.forall(Lambda(point, ops.implies(inside, signed))), ops.summation(Num(1), mass.extent, mass.term).eq(1)


def _use(meaning: Meaning) -> tuple[object, ...]:
    """The key that tells two meanings of one name apart where they are written."""
    kind, arguments = meaning.term.type, []
    while hasattr(kind, "domain"):
        domain, kind = kind.parts
        arguments.append(domain if isinstance(domain, Space | Seq) else type(domain))
    return meaning.indices, *arguments
