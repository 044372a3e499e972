"""`JointLaws`: densities, entropies, divergences, means, sums and integrals, read off one joint law for each letter.

Each marginal is a function of its own, tied to the joint one by facts, and a conditional density is a quotient. With a
sum or an entropy the variables take finitely many values. Otherwise each has some reference measure, so that a proof
holds for mass functions and for densities alike.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce

from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.arithmetic import number
from pbsym.latex.read.elaborate.density_notation import Call, Names, call_of, calls_in, variable_name
from pbsym.latex.read.elaborate.divergences import logarithm
from pbsym.latex.read.elaborate.elaborator import Elaborator, SortMismatch, display
from pbsym.latex.read.elaborate.operator_scope import (
    Factors,
    apply_scripts,
    average_operand,
    closing_differential,
    following,
    function_operand,
    greedy_operand,
    operator_at,
)
from pbsym.latex.read.elaborate.ranges import split_range
from pbsym.latex.read.elaborate.usage import scripts_of
from pbsym.latex.read.grammar import is_differential
from pbsym.latex.read.scope import Meaning
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, factors_of, run_of, unscripted
from pbsym.terms import (
    INT,
    NAT,
    REAL,
    Fn,
    Lambda,
    Measure,
    Num,
    Space,
    Term,
    Var,
    between,
    for_all,
    if_then,
    ops,
    vocabulary,
)

ANY_LAW = "have some joint law"
FINITE_LAW = f"take finitely many values and {ANY_LAW}"


class JointLaws:
    """One pass over a step. It raises `SortMismatch` where the step does not fit the notation.

    If `is_degenerate`, all letters name one law, under which the variables are independent.
    """

    def __init__(self, elab: Elaborator, sides: Sequence[Node], is_degenerate: bool = False) -> None:
        self.elab, self.calls, self.is_degenerate = elab, calls_in(elab.usage.trees), is_degenerate
        own = calls_in(sides)
        self.nodes = [node for tree in elab.usage.trees for node in tree.walk()]
        self.letters = list(dict.fromkeys(call.letter for call in self.calls if call.kind == "density"))
        self.main = next((letter for letter in self.letters if letter in "pP"), next(iter(self.letters), "p"))
        counts = any(call.kind != "density" or call.fixed for call in own) or self._shows("sum")
        self.is_finite = counts and not self._shows("int")
        names = sorted({name for call in own for name in call.variables})
        self.variables = {name: Var(name, INT if self.is_finite else Space(name)) for name in names}
        self.averaging: list[Call] = []
        self.has_totals = any(node.is_a("operator", "sum", "int") for side in sides for node in side.walk())
        self.marginals: dict[str, dict[Names, None]] = {}
        spellings = {spelling for call in own for spelling in call.written} | {*names}
        for node in self.nodes:
            if spell(node) in spellings and (name := variable_name(node)) in self.variables:
                elab.local[spell(node)] = Meaning(self._value(name))

    def _shows(self, operator: str) -> bool:
        return any(node.is_a("operator", operator) for node in self.nodes)

    def _value(self, name: str) -> Term:
        """No number, so that arithmetic on a variable rules this reading out."""
        variable = self.variables[name]
        return Var(rf"\mathrm{{values}}_{{{name}}}", Fn(INT, Space(name)))(variable) if self.is_finite else variable

    def _size(self, name: str) -> Var:
        return Var(rf"|\mathcal{{{name.upper() if len(name) == 1 else name}}}|", NAT)

    def _total(self, names: Sequence[str], body: Term) -> Term:
        for name in reversed(names):
            function = Lambda(variable := self.variables[name], body)
            if self.is_finite:
                body = ops.summation(Num(1), self._size(name), function)
            else:
                body = ops.integral(Var(rf"\mathrm{{ref}}_{{{name}}}", Measure(variable.type)), function)
        return body

    def _marginal(self, letter: str, names: Sequence[str]) -> Term:
        ordered, letter = tuple(sorted({*names})), self.main if self.is_degenerate else letter
        if len(ordered) > 1 and letter == self.main and self._are_independent():
            return reduce(ops.mul, (self._marginal(letter, [name]) for name in ordered))
        self.marginals.setdefault(letter, {})[ordered] = None
        points = [self.variables[name] for name in ordered]
        return Var(f"{letter}_{{{','.join(ordered)}}}", Fn(*(point.type for point in points), REAL))(*points)

    def _are_independent(self) -> bool:
        """Only if that is said of all the variables of the step, so that no joint density is left beside."""
        if self.is_degenerate:
            return True
        found = any(self.variables.keys() <= group for group in self.elab.scope.independent)
        if found and len(self.variables) > 1:
            self.elab.note("", f"{', '.join(map(display, self.variables))} are independent")
        return found

    def _density(self, letter: str, of: Sequence[str], given: Sequence[str] = ()) -> Term:
        joint = self._marginal(letter, (*of, *given))
        return joint / self._marginal(letter, given) if given else joint

    def _everywhere(self, names: Names, claim: Term) -> Term:
        return for_all(*(self.variables[name] for name in names), if_then(*self._ranges(names), claim))

    def _ranges(self, names: Iterable[str]) -> list[Term]:
        return [between(1, self.variables[name], self._size(name)) for name in names if self.is_finite]

    def _facts(self, letter: str) -> Iterator[tuple[Term, bool]]:
        """What makes the marginals those of one positive law, and whether a model needs it or has it anyway."""
        used = self.marginals[letter]
        is_product = letter == self.main and self._are_independent()
        whole = () if is_product else tuple(sorted({name for names in used for name in names}))
        by_size = sorted({whole, *used} - {()}, key=lambda names: (-len(names), names))
        for names in by_size:
            density = self._marginal(letter, names)
            yield self._everywhere(names, density > 0), is_product or names == whole
            yield self._total(names, density).eq(1), is_product or names == whole
            for wider in (wider for wider in by_size if {*wider} > {*names}):
                total = self._total([name for name in wider if name not in names], self._marginal(letter, wider))
                yield self._everywhere(names, total.eq(density)), wider == whole

    def _finite_entropies(self) -> Iterator[Term]:
        """Under each law of one variable that is averaged over, the logarithm of every density has a finite mean."""
        for law in (law for law in self.averaging if len(law.of) == 1 and not self.is_finite):
            weight = self._marginal(law.letter, law.variables)
            for letter, used in self.marginals.items():
                for names in [names for names in used if law.of[0] in names]:
                    yield ops.finite(self._total(law.of, weight * ops.log(self._marginal(letter, names))))

    def finish(self, claim: Term) -> tuple[Term, ...]:
        """Add the facts that a model must meet, and return those that only a proof needs."""
        elab, facts = self.elab, [fact for letter in [*self.marginals] for fact in self._facts(letter)]
        free = self._ranges(name for name, variable in self.variables.items() if variable in claim.variables)
        elab.facts.update(dict.fromkeys([*(fact for fact, is_needed in facts if is_needed), *free]))
        names = ", ".join(map(display, self.variables))
        elab.note("", f"{names} {FINITE_LAW if self.is_finite else ANY_LAW}")
        return (*(fact for fact, is_needed in facts if not is_needed), *self._finite_entropies())

    def unit(self, factors: Factors, at: int) -> tuple[Term, int] | None:
        """The term that starts at a factor and the place after it; None if it is ordinary notation."""
        head, (after, place) = factors[at], following(factors, at)
        if call := call_of(head, unscripted(after)):
            return apply_scripts(self.elab, self._of_call(call), after), place + 1
        name = operator_at(self.elab, factors, at)
        if name == "int":
            return self._integral(factors, at)
        if name == "sum":
            return self._sum(factors, at)
        if name in ("KL", "E"):
            operand = (function_operand if name == "KL" else average_operand)(self.elab, factors, at)
            term = self._divergence(operand.node) if name == "KL" else self._mean(head, operand.node)
            return apply_scripts(self.elab, term, operand.outer), operand.end
        if name in ("Pr", "Var", "Cov", "entropy", "iint") or head.is_a("symbol", *self.letters):
            raise self._misfit(head)
        return None

    def _misfit(self, node: Node) -> SortMismatch:
        return SortMismatch(f"{display(node)} is not in the notation of densities", node.start)

    def _logarithm(self, argument: Term) -> Term:
        if any(node.kind == "sub" and spell(node) == r"\log_2" for node in self.nodes):
            return vocabulary.log_base(Num(2), argument)
        return ops.log(argument) if self._shows("ln") else logarithm(self.elab, argument)

    def _of_call(self, call: Call) -> Term:
        if call.kind == "density":
            return self._density(call.letter, call.of, call.given)
        letter = self.main
        # A mean over all the variables of the step puts every entropy under the same sums.
        averaged = sorted({*call.variables} if self.has_totals or call.fixed else self.variables)
        averaged = [name for name in averaged if name not in call.fixed]
        if call.kind == "entropy":
            body = -self._logarithm(self._density(letter, call.of, call.given))
        else:
            joint = self._density(letter, call.of, (*call.versus, *call.given))
            body = self._logarithm(joint / self._density(letter, call.of, call.given))
        return self._total(averaged, self._density(letter, averaged, call.fixed) * body)

    def _known(self, node: Node) -> str:
        if (name := variable_name(node)) not in self.variables:
            raise self._misfit(node)
        return name

    def _require_whole(self, name: str, domain: Node) -> None:
        letter = conventions.letter(spell(domain))
        if domain.kind != "symbol" or not (letter.lower() == name or domain.text.startswith(r"\mathcal")):
            raise self._misfit(domain)

    def _sum(self, factors: Factors, at: int) -> tuple[Term, int]:
        lower, upper = scripts_of(factors[at])
        if lower is None or upper is not None or not self.is_finite:
            raise self._misfit(factors[at])
        subjects, conditions = split_range(lower)
        for condition in conditions:
            if len(condition.args) != 3 or condition.args[1].text != "in":
                raise self._misfit(condition)
            self._require_whole(self._known(condition.args[0]), condition.args[2])
        operand = greedy_operand(self.elab, factors, at)
        names = sorted(map(self._known, subjects))
        return self._total(names, number(self.elab, operand.node)), operand.end

    def _integral(self, factors: Factors, at: int) -> tuple[Term, int]:
        """Over all values: the sign has no ends, or infinite ones. One sign may have several differentials."""
        lower, upper = scripts_of(factors[at])
        start = following(factors, at)[1]
        if (closing := closing_differential(factors, at)) is None:
            raise self._misfit(factors[at])
        names, end = [], closing
        while end < len(factors) and is_differential(factors, end):
            node, place = following(factors, end)
            names.append(self._known(node))
            end = following(factors, place)[1]
        if upper is not None and not (upper.kind == "infinity" and lower and spell(lower) == r"-\infty"):
            raise self._misfit(factors[at])
        if upper is None and lower is not None:
            self._require_whole(names[0], lower)
        body, end = (factors[end:], len(factors)) if closing == start else (factors[start:closing], end)
        if not (body := [factor for factor in body if not factor.is_a("op", " ")]):
            raise self._misfit(factors[at])
        return self._total(names[::-1], number(self.elab, run_of(body))), end

    def _law(self, node: Node) -> Call:
        """The density that `q(z | x)` is, or that a bare `q` is wherever the chain shows its arguments."""
        factors = factors_of(node)
        if len(factors) == 2 and (call := call_of(*factors)) and call.kind == "density":
            return call
        shown = [call for call in self.calls if call.kind == "density" and unscripted(node).text == call.letter]
        if not shown or (node.kind == "sub" and not any(spell(node.args[1]) in call.parameters for call in shown)):
            raise self._misfit(node)
        of = sorted({name for call in shown for name in call.of})
        given = sorted({name for call in shown for name in call.given} - {*of})
        if not {*of, *given} <= self.variables.keys():
            raise self._misfit(node)
        return shown[0]._replace(of=tuple(of), given=tuple(given))

    def _divergence(self, operand: Node) -> Term:
        if not operand.is_a("list", "parallel", ",") or len(operand.args) != 2:
            raise self._misfit(operand)
        law, second = self._law(operand.args[0]), operand.args[1]
        own = self._of_call(law)
        self.averaging.append(law)
        other = self._of_call(self._law(second)) if second.kind != "run" else number(self.elab, second)
        ways = "a conditional divergence is at one value of the condition", "a conditional divergence is averaged"
        is_first = law.letter in "pP"
        if law.given and self.elab.choose(("divergence", is_first), *ways[:: -1 if is_first else 1]) != is_first:
            names = sorted(law.variables)
            return self._total(names, self._density(law.letter, names) * self._logarithm(own / other))
        return self._total(sorted(law.of), own * self._logarithm(own / other))

    def _mean(self, operator: Node, operand: Node) -> Term:
        script = scripts_of(operator)[0] or self._unwritten_law(operator)
        drawn = script.args[0].items() if script.kind == "chain" and script.args[1].text == "sim" else ()
        law = self._law(script.args[-1] if drawn else script)
        if operand.kind == "list" or (drawn and sorted(map(self._known, drawn)) != sorted(law.of)):
            raise self._misfit(operand)
        self.averaging.append(law)
        return self._total(sorted(law.of), self._of_call(law) * number(self.elab, operand))

    def _unwritten_law(self, operator: Node) -> Node:
        """That of the first divergence in the chain, or else the only one there is."""
        firsts = (node.args[0] for node in self.nodes if node.is_a("list", "parallel"))
        found = next(firsts, Node("symbol", self.letters[0]) if len(self.letters) == 1 else None)
        if found is None:
            raise self._misfit(operator)
        self.elab.note("E", f"a mean with no subscript is under {display(found)}")
        return found
