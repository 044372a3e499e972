"""`Marginals`: the terms for the variables and densities of some joint laws, and the facts that tie them together.

Each marginal is a function of its own, and a conditional density is a quotient. Either the variables take finitely many
values, or each has some reference measure, so that a proof holds for mass functions and for densities alike.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from typing import Literal, NamedTuple

from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.density_notation import Call, Names, call_of
from pbsym.latex.read.elaborate.elaborator import Elaborator, display
from pbsym.latex.read.elaborate.law_parameters import Parameters
from pbsym.latex.read.scope import Guess
from pbsym.latex.read.tree import Node, factors_of
from pbsym.terms import (
    INT,
    NAT,
    REAL,
    Fn,
    Function,
    Lambda,
    Measure,
    Num,
    Space,
    Term,
    Type,
    Var,
    between,
    for_all,
    fresh,
    if_then,
    ops,
)

ANY_LAW = "have some joint law"
FINITE_LAW = f"take finitely many values and {ANY_LAW}"

OF_VALUES = Guess("use", "", "each mean is a total over the values of its variables")

Model = Literal["any", "degenerate", "uniform", "continuous"]
Extent = Literal["whole", "summand", "instance"]


def values_of(name: str, places: Type) -> Var:
    """The numbers that a variable takes."""
    return Var(rf"\mathrm{{values}}_{{{name}}}", Fn(places, REAL))


class Setting(NamedTuple):
    """How a step is read. `originals` gives the variable of which each name is a value, and `main` the law of `H(X)`.

    In the `model` "degenerate" all letters name one law, under which the variables are independent and the members of a
    family are alike. In "uniform" that law is also flat. In "continuous" even the variables of an entropy have a
    reference measure. A step whose `extent` is not "whole" has functions of its own, since it says more or less
    than is written. In an "instance" each variable takes two values.
    """

    originals: dict[str, str]
    main: str
    is_finite: bool
    model: Model
    extent: Extent


class Marginals:
    def __init__(self, elab: Elaborator, setting: Setting, parameters: Parameters) -> None:
        self.elab, self.setting, self.parameters = elab, setting, parameters
        self.originals, self.is_finite, self.is_degenerate = (
            setting.originals,
            setting.is_finite,
            setting.model in ("degenerate", "uniform"),
        )
        self.variables = {
            name: Var(name, INT if self.is_finite else Space(self._space(name))) for name in self.originals
        }
        self.argument = Var(parameters.argument) if parameters.argument else None
        self.averaging: list[Call] = []  # the densities under which a mean is taken
        self.second_values: dict[Var, Var] = {}
        self._used: dict[str, dict[Names, None]] = {}
        self._stated = {} if self.is_degenerate else dict(self._factorisations())
        self._factorised: dict[tuple[str, Names], list[Call]] = {}

    def _space(self, name: str) -> str:
        return conventions.unscripted(name) if self.is_degenerate else self.originals.get(name, name)

    def value(self, name: str) -> Term:
        """No number unless the step takes means of values, so that arithmetic on a variable rules this reading out."""
        variable, space = self.variables[name], self._space(name)
        if OF_VALUES in self.elab.guesses:
            return values_of(space, variable.type)(variable)
        return Var(rf"\mathrm{{values}}_{{{space}}}", Fn(INT, Space(space)))(variable) if self.is_finite else variable

    def vary(self, variables: Iterable[Var]) -> None:
        for variable in variables:
            self.second_values[variable] = fresh(variable.name, variable.type, [variable, *self.variables.values()])

    def functions_of(self, laws: Iterable[str]) -> list[Var]:
        facts = (fact for law in sorted(self._used.keys() & laws) for fact, _ in self._facts(law))
        return [
            *{variable: None for fact in facts for variable in fact.variables if isinstance(variable.type, Function)}
        ]

    def alphabet(self, name: str) -> str:
        space = self._space(name)
        return rf"\mathcal{{{space.upper() if len(space) == 1 else space}}}"

    def size(self, name: str) -> Term:
        return Num(2) if self.setting.extent == "instance" else Var(f"|{self.alphabet(name)}|", NAT)

    def _sorted(self, names: Iterable[str]) -> Names:
        """In the order of the prover's normal form for nested sums."""
        return tuple(sorted({*names}, key=lambda name: (self.alphabet(name), name)))

    def total(self, names: Iterable[str], body: Term) -> Term:
        for name in reversed(self._sorted(names)):
            function = Lambda(variable := self.variables[name], body)
            if self.is_finite:
                body = ops.summation(Num(1), self.size(name), function)
            else:
                body = ops.integral(Var(rf"\mathrm{{ref}}_{{{self._space(name)}}}", Measure(variable.type)), function)
        return body

    def density(self, law: str, of: Sequence[str], given: Sequence[str] = ()) -> Term:
        joint = self._marginal(law, (*of, *given))
        return joint / self._marginal(law, given) if given else joint

    def _marginal(self, law: str, names: Sequence[str]) -> Term:
        points, law = self._sorted(names), self.setting.main if self.is_degenerate else law
        if len(points) > 1 and self._is_product(law):
            return reduce(ops.mul, (self._marginal(law, [name]) for name in points))
        if self.setting.model == "uniform":
            self.elab.facts[(size := self.total(points, Num(1))) > 0] = None
            return ops.div(1, size)
        self._used.setdefault(law, {})[tuple(self.originals[name] for name in points)] = None
        ways = "no factorisation is used", "the joint law factorises as stated"
        if (factors := self._stated.get((law, points))) and self.elab.choose("factorised", *ways):
            self._factorised[law, points] = factors
            return reduce(ops.mul, (self.density(law, call.of, call.given) for call in factors))
        return self._function(law, points)

    def _function(self, law: str, points: Sequence[str]) -> Term:
        values = [self.variables[name] for name in points]
        values += [self.argument] if self.argument and law in self.parameters.varying else []
        mark = {"whole": "", "summand": "^{(i)}", "instance": "^{(n)}"}[self.setting.extent]
        name = f"{law}_{{{','.join(map(self._space, points))}}}{mark}"
        return Var(name, Fn(*(value.type for value in values), REAL))(*values)

    def _factorisations(self) -> Iterator[tuple[tuple[str, Names], list[Call]]]:
        """Each marginal that the text gives as a product of densities of fewer variables, with those."""
        for first, middle, last in self.elab.scope.markov_chains:
            factors = [Call("density", "", (first, middle)), Call("density", "", (last,), given=(middle,))]
            yield (self.setting.main, self._sorted((first, middle, last))), factors
        for sides in self.elab.scope.of_densities:
            left, factors = ([*map(self.parameters.settled, _as_product(side))] for side in sides)
            if len(left) == 1 and factors and all(_is_part_of(call, left[0]) for call in factors):
                condition = [Call("density", "", left[0].given)] if left[0].given else []
                yield (left[0].law, self._sorted(left[0].variables)), [*factors, *condition]

    @property
    def may_factorise(self) -> bool:
        return (self.setting.main, self._sorted(self.variables)) in self._stated

    def _is_product(self, law: str) -> bool:
        """Only if all the variables of the step are said to be independent, so that no joint density is left beside."""
        if self.is_degenerate or law != self.setting.main:
            return self.is_degenerate
        scope = self.elab.scope
        found = any(self.variables.keys() <= group for group in scope.independent)
        found = found or any(_are_members([*self.variables], *row) for row in scope.independent_rows)
        if found and len(self.variables) > 1:
            self.elab.note("", f"{', '.join(map(display, self.variables))} are independent")
        return found

    def _everywhere(self, names: Names, claim: Term) -> Term:
        return for_all(*(self.variables[name] for name in names), if_then(*self._ranges(names), claim))

    def _ranges(self, names: Iterable[str]) -> list[Term]:
        return [between(1, self.variables[name], self.size(name)) for name in names if self.is_finite]

    def _facts(self, law: str) -> Iterator[tuple[Term, bool]]:
        """What makes the marginals those of one positive law, and whether a model needs it or has it anyway.

        Of a law that factorises, a model draws a joint density only for the marginals that the factors need.
        """
        used, is_product = self._used[law], self._is_product(law)
        whole = () if is_product else self._sorted(name for names in used for name in names)
        factors = [{*call.variables} for call in self._factorised.get((law, whole), ())]
        by_size = sorted({whole, *used} - {()}, key=lambda names: (-len(names), names))
        for names in by_size:
            density = self._function(law, names)
            yield self._everywhere(names, density > 0), is_product or names == whole
            yield self.total(names, density).eq(1), is_product or names == whole
            for wider in (wider for wider in by_size if {*wider} > {*names}):
                is_drawn = wider != whole or not factors or any({*names} <= some for some in factors)
                joint = self._function(law, wider) if is_drawn else self._marginal(law, wider)
                yield self._everywhere(names, self.total({*wider} - {*names}, joint).eq(density)), wider == whole

    def _finite_entropies(self) -> Iterator[Term]:
        """Under each law of one variable that is averaged over, the logarithm of every density has a finite mean."""
        for call in (call for call in self.averaging if len(call.of) == 1 and not self.is_finite):
            weight = self._marginal(call.law, call.variables)
            for law, used in self._used.items():
                for names in [names for names in used if call.of[0] in names]:
                    yield ops.finite(self.total(call.of, weight * ops.log(self._function(law, names))))

    def finish(self, claim: Term) -> tuple[Term, ...]:
        """Add the facts that a model must meet, and return those that only a proof needs."""
        elab, needed, for_proofs = self.elab, list[Term](), list[Term]()
        for fact, is_needed in [fact for law in [*self._used] for fact in self._facts(law)]:
            if self.argument and self.argument in fact.variables:  # no model is a law at every value of the parameter
                fact, is_needed = for_all(self.argument, fact), False
            (needed if is_needed else for_proofs).append(fact)
        for law in sorted(self.parameters.varying):
            elab.mark_opaque(law, f"{display(law)} is some function")
        free = self._ranges(name for name, variable in self.variables.items() if variable in claim.variables)
        elab.facts.update(dict.fromkeys(self._for_both([*needed, *free])))
        names = ", ".join(map(display, dict.fromkeys(self.originals.values())))
        elab.note("", f"{names} {FINITE_LAW if self.is_finite else ANY_LAW}")
        return self._for_both([*for_proofs, *self._finite_entropies()])

    def _for_both(self, facts: Sequence[Term]) -> tuple[Term, ...]:
        """The facts, and the same of the second values."""
        return tuple(dict.fromkeys([*facts, *(fact.subs(self.second_values) for fact in facts)]))


def _are_members(names: Sequence[str], stem: str, first: str, last: str) -> bool:
    """Whether the variables are different members of a row, or blocks of them, within its ends."""
    if any(not name.startswith(stem + "_") for name in names):
        return False
    scripts = [re.sub(r"[{} ]", "", name.removeprefix(stem + "_")) for name in names]
    ends = [end for script in scripts for end in script.lstrip("<>").split(":")]
    numbers = [int(end) for end in ends if end.isdigit()]
    others = [
        end for end in ends if not end.isdigit() and not (last and re.fullmatch(rf"{re.escape(last)}(-\d)?", end))
    ]
    if numbers and not (first.isdigit() and int(first) <= min(numbers)):
        return False
    if last.isdigit() and (others or max(numbers, default=0) > int(last)):
        return False
    index = "[ijkt]" if last else "[ijktn]"
    if len({end[0] for end in others}) > 1 or not all(re.fullmatch(rf"{index}([-+]\d)?", end) for end in others):
        return False
    are_blocks = any(mark in script for script in scripts for mark in "<>:")
    return are_blocks or len(others) in (0, len(ends))  # the `x_i` beside `x_1` may be `x_1`


def _as_product(tree: Node) -> list[Call]:
    """The densities of a product of nothing else."""
    factors = [factor for factor in factors_of(tree) if not factor.is_a("op", " ", "*")]
    calls = [call for pair in zip(factors[::2], factors[1::2], strict=False) if (call := call_of(*pair))]
    return calls if 2 * len(calls) == len(factors) and all(call.kind == "density" for call in calls) else []


def _is_part_of(factor: Call, whole: Call) -> bool:
    return (
        factor.law == whole.law and factor.parameters <= whole.parameters and {*factor.variables} < {*whole.variables}
    )
