"""`text` and `Description`: the values of a model in words."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from flint import fmpq

from pbsym.numerics.digits import readable
from pbsym.numerics.matrices import MatrixValue
from pbsym.numerics.measures import Measure
from pbsym.numerics.models.explicit_functions import DENSITIES, FUNCTIONS, SETS, X, mixing_weight
from pbsym.numerics.models.model import OTHER, Model
from pbsym.numerics.models.parameters import Key
from pbsym.numerics.models.plan import MEMBERS, is_family
from pbsym.numerics.models.sampling_hints import outcome_space
from pbsym.numerics.models.solutions import other_members, uncentred
from pbsym.numerics.structures import ProductPoint
from pbsym.numerics.work import Undecided
from pbsym.terms import INT, NAT, PROP, Function, MatrixType, MeasureType, Number, Seq, Space, Term, Type, Var
from pbsym.terms.plain import plain_name


def text(value: Any, digits: int = 6) -> str:
    if type(value) is bool:
        return str(value).lower()
    if type(value) is int:
        return f"point {value + 1}"
    if type(value) is MatrixValue:
        if len(value.rows[0]) == 1:
            return f"({_listed(value.entries, digits)})"
        return "[" + ", ".join(f"[{_listed(row, digits)}]" for row in value.rows) + "]"
    if type(value) is tuple or type(value) is ProductPoint:
        return f"({_listed(value if isinstance(value, tuple) else value.items, digits)})"
    if isinstance(value, Measure):
        if value.atoms is None:
            return "a continuous distribution"
        return f"mass {_listed([mass for _, mass in value.atoms])} at {_listed([point for point, _ in value.atoms])}"
    return "a function" if callable(value) else readable(value, digits)


def _listed(values: Sequence[Any], digits: int = 6) -> str:
    return ", ".join(text(value, digits) for value in values)


def _chances(atoms: Sequence[tuple[Any, Any]]) -> str:
    """A finite distribution in words, in the order of the outcomes, so that variables can be read together."""
    values = [text(value) for value, _ in atoms]
    if len(set(values)) == 1:
        return f"always {values[0]}"
    return f"{' or '.join(values)}, with probabilities {_listed([mass for _, mass in atoms])}"


class Description:
    """A model in words. Of a long table it shows only what has been read, on which the claim depended."""

    def __init__(self, model: Model) -> None:
        self.model, self.reads = model, list(dict.fromkeys(chain(*model.keys.values(), model.parameters.reads)))

    def of(self, variables: Sequence[Var]) -> Iterator[tuple[str, str]]:
        plan = self.model.plan
        for size in dict.fromkeys(key[0] for key in self.reads if len(key) == 1 and hasattr(key[0], "value")):
            yield plain_name(str(size)), str(self.model.size(size))
        for var in variables:
            image = plan.rewritten(var)
            try:
                if image is var:
                    words = self._variable(var)
                elif (free := uncentred(var)) in image.variables:
                    words = f"{self._variable(free)}, shifted to the stated mean"
                elif (free := other_members(var)) in image.variables:
                    words = f"{self._variable(free)}, but for the member that a hypothesis gives"
                else:
                    words = str(image) if isinstance(image.type, Function | MeasureType) else text(self.model(image))
            except Undecided:
                continue
            if words:
                yield plain_name(var.name), words

    def _variable(self, var: Var) -> str:
        if var not in self.model.values:  # it only carries a law
            return ""
        model, value, space = self.model, self.model.values[var], outcome_space(var)
        if isinstance(var.type, MeasureType) and isinstance(var.type.space, Space):
            return "" if self._chance(var.type.space) is var and self._only_carries(var) else self._masses(value)
        if var in model.plan.laws:
            law = model.plan.laws[var].measure
            words = _chances(model(law).atoms) if isinstance(law, Var) else f"distributed as {law}"
            return ("each " if is_family(var) else "") + words + self._apart(var)
        if space is not None and (chance := self._chance(space)) is not None and self._only_carries(chance):
            if not is_family(var):
                return self._random(var, 1, value, chance) + self._apart(var)
            members = [self._random(var, k, value(fmpq(k)), chance) for k in self._members(var)]
            alike = len(set(members)) == 1 and (len(members) > 1 or model.parameters.values.get((var, "alike")))
            if alike:
                return f"each {members[0]}{self._apart(var) or ', all equal'}"
            return "; then ".join(members) + self._apart(var)
        return self._table(var, var.type, value, (var,)) if isinstance(var.type, Function | Seq) else text(value)

    def _chance(self, space: Type) -> Var | None:
        """The one distribution on the space, if there is only one."""
        measures = [
            var for var in self.model.plan.variables if isinstance(var.type, MeasureType) and var.type.space is space
        ]
        return measures[0] if len(measures) == 1 else None

    def _only_carries(self, chance: Var) -> bool:
        """Whether the random variables, shown with their probabilities, say all that there is to say of it."""
        space = chance.type.parts[0]
        carried = [var for var in self.model.plan.variables if outcome_space(var) is space]
        return bool(carried) and all(not isinstance(_image(var), Function | Seq) for var in carried)

    def _apart(self, var: Var) -> str:
        blocks = self.model.blocks(outcome_space(var))
        if len(blocks) < 2 or (var, 1) not in blocks:
            return ""
        if is_family(var) and self._outnumbers_the_members():
            return f", the first {MEMBERS} independently and the rest equal to the first"
        return ", independently"

    def _outnumbers_the_members(self) -> bool:
        return any(self.model.values[n] > MEMBERS for n in self.model.lengths if isinstance(n.type, Number))

    def _members(self, var: Var) -> range:
        if self._apart(var) and self.model.parameters.values.get((var, "alike")):
            return range(1, MEMBERS + 1)
        return range(1, 1 + max([key[1] for key in self.reads if key[0] is var and type(key[1]) is int] or [1]))

    def _masses(self, measure: Any) -> str:
        return f"({_listed([mass for _, mass in measure.atoms])})" if measure.atoms is not None else ""

    def _random(self, var: Var, index: int, function: Any, chance: Var) -> str:
        measure, blocks = self.model.values[chance], self.model.blocks(outcome_space(var))
        atoms = measure.atoms
        if (var, index) in blocks:
            atoms = [
                (ProductPoint([point] * len(blocks)), mass)
                for point, mass in measure.factors[blocks.index((var, index))].atoms
            ]
        if atoms is None:
            raise Undecided("it cannot be listed")
        return _chances([(function(point), mass) for point, mass in atoms])

    def _table(self, var: Var, kind: Type, value: Any, key: Key) -> str:
        if not isinstance(kind, Function | Seq):
            return text(value)
        domain, image = (INT, kind.item) if isinstance(kind, Seq) else kind.parts
        below = [read for read in self.reads if read[: len(key)] == key and read[len(key) :] not in ((), ("alike",))]
        if isinstance(domain, Space):
            points = self.model.points(domain)
            return "(" + ", ".join(self._table(var, image, value(point), (*key, point)) for point in points) + ")"
        if not below:
            return ""
        if domain is INT or domain is NAT:
            read = {entry[len(key)] for entry in below}
            last = 4 if OTHER in read else max(read)
            items = [
                self._table(var, image, value(fmpq(k)), (*key, k)) or "any" for k in range(0 not in read, last + 1)
            ]
            rest = [self._table(var, image, value(fmpq(-1)), (*key, OTHER)) + " from there on"] if OTHER in read else []
            if self.model.parameters.values.get((var, "alike")) and len(key) == 1:
                return f"each {items[0]}"
            if self.model.plan.has_families:
                rest = ["then as the first"] * self._outnumbers_the_members()
            return f"({', '.join(items + rest)})" + (", from index 0" if 0 in read else "")
        return "; ".join(self._entry(kind, read, len(key)) for read in below[:8])

    def _entry(self, kind: Type, key: Key, depth: int) -> str:
        value, arity = self.model.parameters.values[key], 0
        while isinstance(kind, Function):
            if isinstance(kind.domain, MatrixType):
                arity += self.model.size(kind.domain.rows) * self.model.size(kind.domain.columns)
            arity, kind = arity + (isinstance(kind.domain, Number) and kind.domain not in (INT, NAT)), kind.range
        if not self.model.parameters.domains[key].options or "x" not in str(key[depth:]):
            return f"{readable(value)} at {str(key[depth:]).strip('(,)')}"
        formula: Term = (SETS if kind is PROP else DENSITIES if key[0] in self.model.plan.densities else FUNCTIONS)[
            int(value)
        ]
        if arity <= 1:
            return f"x ↦ {formula}"
        names = [Var(f"x{place + 1}") for place in range(arity)]
        mixed: Any = names[0]
        for place, name in list(enumerate(names))[1:]:
            mixed = mixed + (place + 1) * name if mixing_weight(place) > 0 else mixed - (place + 1) * name
        return f"({', '.join(map(str, names))}) ↦ {formula.subs(X, mixed)}"


def _image(var: Var) -> Type:
    kind: Type = var.type.parts[1].parts[1] if is_family(var) else var.type.parts[1]
    return kind
