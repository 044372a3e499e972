"""`Family`, a row of the table of distributions, and `Member`, a family with terms for its parameters.

Nothing that a family states is trusted: each claim is proved on use. A mean can be proved if the density is a multiple
of one of these. In `moments`, the variable `c` is any number, and a list of `case(value, condition)` gives a mean by
cases; the value may be `ops.INFINITY`.

| Support | Density | Means |
|---|---|---|
| `interval()` | exp(bx − ax²), or exp(−a abs(x − m)) | x, x², abs(x − c) |
| `interval()` | exp(ax − b e^(cx)) | x, x², e^(cx) |
| `interval()` | (1 + (x − m)²/b)^(−a) | the logarithm of that bracket |
| `interval(m)`, m > 0 | x^(−a−1) | powers of x, log x, log² x |
| `interval(0)` | x^(a−1) exp(−b x^k), or exp(b log x − a log² x) | powers of x, log x, log² x |
| `interval(a, b)` | (x − a)^(α−1) (b − x)^(β−1) | log(x − a), log(b − x), their squares; powers of x if a = 0 |
| `integers(0, n)`, `integers(0)`, `integers(m)` | C(n, x) y^x, y^x/x!, y^x | x, x² |
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from pbsym.errors import InputError
from pbsym.latex.read.named_family import squashed
from pbsym.terms import Definition, Lambda, Term, Var, all_of, as_term, ops, substitute
from pbsym.terms.signatures import bind_types

x = Var("x")  # the point at which a density is read
c = Var("c")  # any number, in a statistic such as |x − c|


@dataclass(frozen=True)
class Support:
    """Where a density lives: `holds` is a proposition in `point`, and densities are taken against `base`."""

    base: Term
    point: Var
    holds: Term
    low: Term | None = None
    high: Term | None = None


def interval(low: Any = None, high: Any = None) -> Support:
    """The reals strictly between two ends. A missing end is infinite."""
    low, high = (None if end is None else as_term(end) for end in (low, high))
    claims = [*([x > low] if low else []), *([x < high] if high else [])]
    return Support(ops.lebesgue(), x, all_of(*claims), low, high)


def integers(low: Any, high: Any = None, where: Term | None = None) -> Support:
    """The integers from one end to the other, both included."""
    low, high = as_term(low), None if high is None else as_term(high)
    claims = [ops.is_integer(x), x >= low, *([x <= high] if high else []), *([] if where is None else [where])]
    return Support(ops.COUNTING, x, all_of(*claims), low, high)


@dataclass(frozen=True)
class Case:
    """The value of a moment under some conditions on the parameters."""

    value: Term
    when: tuple[Term, ...] = ()


def case(value: Any, *when: Term) -> Case:
    return Case(as_term(value), when)


@dataclass(frozen=True, eq=False)
class Family:
    """A family of distributions. Call it with its parameters to get a distribution, as a term.

    `parameters` maps each variable to its meaning, and `moments` each statistic to its expectation or to a list of
    cases. `edges` maps a limit of the `conditions`, such as p = 0, to the one point that has all the mass there;
    `mass` is then a formula for the density that holds at those limits too.

    `names` are its English names, in lower case, and `spellings` its abbreviations in a formula. `words` maps a further
    word for a parameter to that parameter, or to an equation that gives it from the value x: `lam.eq(1 / x)` for a
    mean. `conventions` are the words that an unlabelled last parameter may stand for, the likeliest first. `caveat`
    states a convention on which authors differ; the reader then refutes nothing about the family.
    """

    name: str
    parameters: Mapping[Var, str]
    conditions: Sequence[Term]
    support: Support
    log_density: Term
    moments: Mapping[Any, Any] = field(default_factory=dict)
    mass: Term | None = None
    edges: Mapping[Term, Any] = field(default_factory=dict)
    notation: str = ""
    names: Sequence[str] = ()
    spellings: Sequence[str] = ()
    words: Mapping[str, Term] = field(default_factory=dict)
    conventions: Sequence[str] = ()
    caveat: str = ""
    listed: bool = True

    @cached_property
    def aliases(self) -> frozenset[str]:
        """Every way to write its name, as `squashed` gives it."""
        return frozenset(map(squashed, (self.name, *self.names, *self.spellings)))

    @cached_property
    def keywords(self) -> dict[str, tuple[int, Lambda]]:
        """For each word that names a parameter: its place, and the parameter as a function of the value given."""
        found = {}
        for word, meant in (*((word.strip("[]"), var) for var, word in self.parameters.items()), *self.words.items()):
            var, value = meant.args or (meant, x)
            found[word] = [*self.parameters].index(var), Lambda(x, value)
        return found

    @property
    def parameter_words(self) -> tuple[tuple[str, ...], ...]:
        """For each parameter, the words that may name it in prose."""
        words = [(word, place) for word, (place, _) in self.keywords.items() if word.replace(" ", "").isalpha()]
        return tuple(tuple(word for word, at in words if at == place) for place in range(len(self.parameters)))

    def latex(self, values: Mapping[str, str]) -> str:
        r"""LaTeX that has just one reading, from one of the `parameter_words` and a value for each parameter.

        >>> from pbsym.distributions import FAMILIES
        >>> print(FAMILIES["Gamma"].latex({"shape": "k", "scale": "2"}))
        \mathrm{Gamma}(\text{shape} = k, \text{scale} = 2)
        """
        arguments = ", ".join(rf"\text{{{word}}} = {value}" for word, value in values.items())
        return rf"\mathrm{{{self.name}}}({arguments})"

    @cached_property
    def weight(self) -> Lambda:
        """The density, on the whole space."""
        formula = ops.exp(self.log_density) if self.mass is None else self.mass
        holds = self.support.holds
        return Lambda(self.support.point, formula if holds is ops.TRUE else ops.ite(holds, formula, 0))

    @cached_property
    def definition(self) -> Definition:
        arguments = ", ".join(f"<{var.name}>" for var in self.parameters)
        notation = self.notation or rf"\operatorname{{{self.name}}}({arguments})"
        return Definition(self.name, [*self.parameters], ops.with_density(self.support.base, self.weight), notation)

    @cached_property
    def domain(self) -> tuple[Term, ...]:
        """The conditions, with the edges let in."""
        edges = [{side.key for side in edge.args} for edge in self.edges]
        closed: dict[Any, Any] = {ops.lt: ops.le, ops.gt: ops.ge}
        return tuple(
            closed[claim.op](*claim.args)
            if claim.op in closed and {side.key for side in claim.args} in edges
            else claim
            for claim in self.conditions
        )

    def cases(self, statistic: Term) -> list[Case]:
        stated: Any = next((value for known, value in self.moments.items() if known.key == statistic.key), [])
        listed = stated if isinstance(stated, list) else [stated]
        return [entry if isinstance(entry, Case) else case(entry) for entry in listed]

    def __call__(self, *arguments: Any) -> Term:
        if len(arguments) != len(self.parameters):
            raise InputError(f"{self.signature} takes {len(self.parameters)} parameters, not {len(arguments)}")
        return self.definition(*arguments)

    @property
    def signature(self) -> str:
        return f"{self.name}({', '.join(self.parameters.values())})"


@dataclass(frozen=True)
class Member:
    """A family with terms for its parameters."""

    family: Family
    arguments: tuple[Term, ...]

    @staticmethod
    def general(family: Family) -> Member:
        return Member(family, tuple(family.parameters))

    @property
    def term(self) -> Term:
        return self.family(*self.arguments)

    @cached_property
    def values(self) -> dict[Var, Term]:
        return dict(zip(self.family.parameters, self.arguments, strict=True))

    def __call__(self, stated: Term, point: Term | None = None) -> Term:
        """A term that the family states, with these parameters put in."""
        values = self.values if point is None else {**self.values, self.family.support.point: point}
        sizes = bind_types([var.type for var in self.values], [argument.type for argument in self.arguments])
        return substitute(stated, values, {size: actual for size, actual in sizes.items() if size is not actual})

    @property
    def low(self) -> Term | None:
        return self.family.support.low and self(self.family.support.low)

    @property
    def high(self) -> Term | None:
        return self.family.support.high and self(self.family.support.high)
