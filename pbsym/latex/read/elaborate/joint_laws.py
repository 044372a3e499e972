"""`JointLaws`: densities, entropies, divergences, means, sums and integrals, read off one joint law for each letter."""

from collections.abc import Iterator, Sequence

from pbsym.latex.read.elaborate import density_notation as notation
from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.arithmetic import number
from pbsym.latex.read.elaborate.density_notation import (
    Call,
    Names,
    call_of,
    calls_in,
    is_law,
    law_letter,
    listed,
    variable_name,
)
from pbsym.latex.read.elaborate.divergences import logarithm
from pbsym.latex.read.elaborate.elaborator import Elaborator, SortMismatch, display
from pbsym.latex.read.elaborate.law_parameters import Parameters
from pbsym.latex.read.elaborate.marginals import OF_VALUES, Extent, Marginals, Model, Setting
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
from pbsym.latex.read.elaborate.sets import condition
from pbsym.latex.read.elaborate.usage import Usage, name_of, scripts_of
from pbsym.latex.read.grammar import is_differential
from pbsym.latex.read.scope import Meaning
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, branch, factors_of, run_of, unscripted
from pbsym.terms import Num, Term, Var, ops, vocabulary


class JointLaws:
    """One pass over a step. It raises `SortMismatch` where the step does not fit the notation."""

    def __init__(self, elab: Elaborator, sides: Sequence[Node], model: Model, extent: Extent) -> None:
        self.elab, self.sides, self.parameters = elab, sides, Parameters(sides)
        self.nodes = [node for tree in elab.usage.trees for node in tree.walk()]
        self.own, self.calls = ([*map(self.parameters.settled, calls_in(trees))] for trees in (sides, elab.usage.trees))
        self.laws = list(dict.fromkeys(call.law for call in self.calls if call.kind == "density"))
        self.main = next((law for law in self.laws if law in "pP"), next(iter(self.laws), "p"))
        setting = Setting(self._originals(), self.main, model != "continuous" and self._counts(), model, extent)
        self.marginals = Marginals(elab, setting, self.parameters)
        self.variables = self.marginals.variables
        self.within: list[str] = []  # the variables that are bound here
        spellings = {spelling for call in self.own for spelling in call.written} | {*self.variables}
        for node in self.nodes:
            if spell(node) in spellings and (name := variable_name(node)) in self.variables:
                elab.local[spell(node)] = Meaning(self.marginals.value(name))
        if argument := self.marginals.argument:
            elab.local[argument.name] = Meaning(argument)
            elab.note("", f"{display(argument.name)} is one coordinate of the parameter")

    def _originals(self) -> dict[str, str]:
        """The `z'` of a sum over `z'` is a value of `z`, unless some density has them both."""
        bound, found = Usage(self.sides).bound, {}
        for name in sorted({name for call in self.own for name in call.variables}):
            original = notation.original(name)
            is_apart = any({name, original} <= {*call.variables} for call in self.own)
            found[name] = name if name.endswith("'") and (name not in bound or is_apart) else original
        return {original: original for original in sorted(found.values())} | found

    def _counts(self) -> bool:
        """Whether to read sums. Where a step shows no integral, they serve for means that a proof must exchange."""
        if self._shows("int") or any(node.is_a("symbol", notation.DIFFERENTIAL_ENTROPY) for node in self.nodes):
            return False
        letters = {law_letter(node) for tree in self._weights() for node in tree.walk() if is_law(node)}
        averaged = {name for call in self.own if call.letter in letters for name in call.of}
        is_exchanged = len(averaged) > (self.parameters.argument is None)
        return is_exchanged or self._shows("sum") or any(call.kind != "density" or call.fixed for call in self.own)

    def _weights(self) -> Iterator[Node]:
        """The subscript of each mean in the step, and the first law of each divergence."""
        for node in (node for side in self.sides for node in side.walk()):
            if node.is_a("list", "parallel") or (node.kind == "sub" and node.args[0].text == "E"):
                yield node.args[node.kind == "sub"]

    def _call(self, head: Node, group: Node) -> Call | None:
        return (call := call_of(head, group)) and self.parameters.settled(call)

    def _shows(self, operator: str) -> bool:
        return any(node.is_a("operator", operator) for node in self.nodes)

    def twins(self, nodes: Sequence[Node], sides: Sequence[Term]) -> dict[Var, Var]:
        """A second value for each of these variables, laws or parameters."""
        for node in nodes:
            if (name := variable_name(node)) in self.variables:
                self.marginals.vary([self.variables[name]])
                continue
            laws = {c.law for c in self.own if spell(node) in c.parameters or is_law(node) and node.text == c.letter}
            if not laws:
                raise self._misfit(node)
            self.elab.mark_opaque("", f"a law that shows {display(node)} varies in all its parts")
            numbers = [variable for side in sides for variable in side.variables if variable.name == spell(node)]
            self.marginals.vary([*numbers, *self.marginals.functions_of(laws)])
        return self.marginals.second_values

    def unit(self, factors: Factors, at: int) -> tuple[Term, int] | None:
        """The term that starts at a factor and the place after it; None if it is ordinary notation."""
        head, (after, place) = factors[at], following(factors, at)
        group = unscripted(after)
        if call := self._call(head, group):
            return apply_scripts(self.elab, self._of_call(call), after), place + 1
        if head.is_a("symbol", *notation.ENTROPIES) and group.is_a("group", "()", "[]") and group.args:
            return apply_scripts(self.elab, self._cross_entropy(group.args[0]), after), place + 1
        if head.is_a("group", "abs") and self.marginals.is_finite and head.args:
            sized = [name for name in self.variables if spell(head.args[0]) == self.marginals.alphabet(name)]
            return (self.marginals.size(sized[0]), at + 1) if sized else None
        name = operator_at(self.elab, factors, at)
        if name == "int":
            return self._integral(factors, at)
        if name == "sum":
            return self._sum(factors, at)
        if name in ("KL", "E"):
            operand = (function_operand if name == "KL" else average_operand)(self.elab, factors, at)
            term = self._divergence(operand.node) if name == "KL" else self._mean(head, operand.node)
            return apply_scripts(self.elab, term, operand.outer), operand.end
        is_bare = is_law(head) and any(call.letter == law_letter(head) for call in self.calls)
        if is_bare or name in ("Pr", "Var", "Cov", "entropy"):
            raise self._misfit(head)
        return None

    def _misfit(self, node: Node) -> SortMismatch:
        return SortMismatch(f"{display(node)} is not in the notation of densities", node.start)

    def _logarithm(self, argument: Term) -> Term:
        if any(node.kind == "sub" and spell(node) == r"\log_2" for node in self.nodes):
            return vocabulary.log_base(Num(2), argument)
        return ops.log(argument) if self._shows("ln") else logarithm(self.elab, argument)

    def _of_call(self, call: Call) -> Term:
        density, fixed = self.marginals.density, {*call.fixed}
        if call.kind == "density":
            return density(call.law, call.of, call.given)
        if free := fixed & call.written - {*self.within}:
            ways = "a condition in lower case is one value", "a condition in lower case is averaged"
            is_likely = any(free & {*other.of, *other.versus} for other in self.own)
            if self.elab.choose(("condition", is_likely), *ways[:: -1 if is_likely else 1]) != is_likely:
                fixed -= free
        # Over all the variables of the step, a proof need exchange no integrals, and sees a factorisation.
        is_wide = self.marginals.may_factorise or not (self.marginals.is_finite or self._shows("int"))
        averaged = sorted({*(self.variables if is_wide and not (fixed or self.within) else call.variables)} - fixed)
        if call.kind == "entropy":
            body = -self._logarithm(density(self.main, call.of, call.given))
        else:
            joint = density(self.main, call.of, (*call.versus, *call.given))
            body = self._logarithm(joint / density(self.main, call.of, call.given))
        return self.marginals.total(averaged, density(self.main, averaged, sorted(fixed)) * body)

    def _known(self, node: Node) -> str:
        if (name := variable_name(node)) not in self.variables:
            raise self._misfit(node)
        return name

    def _require_whole(self, name: str, domain: Node) -> None:
        if not notation.is_whole_range(name, domain):
            raise self._misfit(domain)

    def _over(self, names: Sequence[str], operand: Node, weight: Term | None = None) -> Term:
        outer, self.within = self.within, [*self.within, *names]
        body = number(self.elab, operand)
        self.within = outer
        return self.marginals.total(names, body if weight is None else weight * body)

    def _sum(self, factors: Factors, at: int) -> tuple[Term, int]:
        lower, upper = scripts_of(factors[at])
        if lower is None or upper is not None or not self.marginals.is_finite:
            raise self._misfit(factors[at])
        subjects, conditions = split_range(lower)
        weight: Term | None = None
        for limit in conditions:
            if len(limit.args) == 3 and limit.args[1].text == "in":
                self._require_whole(self._known(limit.args[0]), limit.args[2])
            elif (
                OF_VALUES in self.elab.guesses and len(conditions) == 1 and limit.args[1].text in ("<", "<=", ">", ">=")
            ):
                weight = vocabulary.indicator(condition(self.elab, limit))
            else:
                raise self._misfit(limit)
        operand = greedy_operand(self.elab, factors, at)
        return self._over([*map(self._known, subjects)], operand.node, weight), operand.end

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
        if not (body := [factor for factor in factors[start:closing] if not factor.is_a("op", " ")]):
            raise self._misfit(factors[at])
        if len(body) > 1 and (weight := self._call(*body[:2])) and weight.kind == "density" and weight.of == (*names,):
            self.marginals.averaging.append(weight)
        return self._over(names, run_of(body)), end

    def _law(self, node: Node, of: Names = ()) -> Call:
        """The density that `q(z | x)` is, or that a bare `q` is wherever the chain shows its arguments.

        `of` are its variables, if something else tells them.
        """
        factors = factors_of(node)
        if len(factors) == 2 and (call := self._call(*factors)) and call.kind == "density":
            return call
        shown = [call for call in self.calls if is_law(node) and call.letter == law_letter(node)]
        if script := scripts_of(node)[0]:
            named = tuple(map(variable_name, listed(script)))
            shown = [call for call in shown if spell(script) in call.parameters or call.of == named]
        shown = [call for call in shown if call in self.own] or shown
        latent = tuple(name for name in self.variables if conventions.letter(name) not in "xyd")
        if not shown and is_law(node) and law_letter(node) == "q" and 0 < len(latent) < len(self.variables):
            self.elab.note("q", f"q is a law of {', '.join(map(display, of or latent))}")
            return Call("density", "q", of or latent, law=spell(node))
        if len({call.law for call in shown}) != 1:
            raise self._misfit(node)
        if of and any({*call.of} - {*of} for call in shown):
            if not (ways := [*dict.fromkeys(call.given for call in shown if {*call.of} == {*of})]):
                raise self._misfit(node)
            words = (f"{display(node)} is given {', '.join(map(display, way)) or 'nothing'}" for way in ways)
            given = ways[self.elab.choose(("law", spell(node)), *words)]
        else:
            of = tuple(sorted({*of, *(name for call in shown for name in call.of)}))
            given = tuple(sorted({name for call in shown for name in call.given} - {*of}))
        if not {*of, *given} <= self.variables.keys():
            raise self._misfit(node)
        return shown[0]._replace(of=of, given=given)

    def _against(self, law: Call, body: Term, what: str) -> Term:
        """The mean under a density. A conditional one of the data's law is most often averaged over its condition."""
        self.marginals.averaging.append(law)
        ways = f"a conditional {what} is at one value of the condition", f"a conditional {what} is averaged"
        is_likely, free = law.law in "pP", tuple(name for name in law.given if name not in self.within)
        if free and self.elab.choose((what, is_likely), *ways[:: -1 if is_likely else 1]) != is_likely:
            law = law._replace(of=(*law.of, *free), given=tuple(name for name in law.given if name not in free))
        return self.marginals.total(law.of, self._of_call(law) * body)

    def _divergence(self, operand: Node) -> Term:
        if not operand.is_a("list", "parallel", ",") or len(operand.args) != 2:
            raise self._misfit(operand)
        law, second = self._law(operand.args[0]), operand.args[1]
        other = self._of_call(self._law(second, law.of)) if name_of(second) else number(self.elab, second)
        return self._against(law, self._logarithm(self._of_call(law) / other), "divergence")

    def _cross_entropy(self, operand: Node) -> Term:
        """The entropy of one density, or the cross entropy of two."""
        ways = "H(p ‖ q) is a cross entropy", "H(p ‖ q) is a divergence"
        if operand.is_a("list", "parallel") and self.elab.choose("relative entropy", *ways):
            return self._divergence(operand)
        first, *others = operand.args if operand.is_a("list", "parallel") else operand.items()
        law = self._law(first)
        other = self._law(others[0], law.of) if others else law
        if len(others) > 1 or {*other.of} != {*law.of}:
            raise self._misfit(operand)
        return self._against(law, -self._logarithm(self._of_call(other)), "entropy")

    def _mean(self, operator: Node, operand: Node) -> Term:
        script = scripts_of(operator)[0] or self._unwritten_law(operator)
        law = self._averaged(script)
        if operand.kind == "list":
            raise self._misfit(operand)
        capitals = {variable_name(node) for node in operand.walk() if conventions.is_capital(spell(node))}
        if len(self.laws) == 1 and name_of(script) and {*law.given} <= capitals:
            law = law._replace(of=(*law.of, *law.given), given=())
        self.marginals.averaging.append(law)
        return self._over(law.of, operand, self._of_call(law))

    def _averaged(self, script: Node) -> Call:
        r"""The density in the subscript of a mean: `q(z)`, `q`, `z \sim q`, or all the variables of the one law."""
        *firsts, last = script.items()
        if last.kind == "chain" and last.args[1].text == "sim":
            subject = last.args[0].args[0] if last.args[0].is_a("group", "()") and last.args[0].args else last.args[0]
            drawn = tuple(sorted(map(self._known, (*firsts, *subject.items()))))
            if {*(law := self._law(last.args[-1], drawn)).of} != {*drawn}:
                raise self._misfit(script)
            return law
        if len(self.laws) == 1 and {*map(variable_name, listed(script))} == {*self.variables}:
            return Call("density", "", (*self.variables,), law=self.main)
        return self._law(script)

    def _unwritten_law(self, operator: Node) -> Node:
        """That of the first divergence in the chain, or else the only one, or the only one that weighs a total."""
        firsts = [node.args[0] for node in self.nodes if node.is_a("list", "parallel")]
        weights = {
            branch("run", "", head, group)
            for factors in (node.args for node in self.nodes if node.kind == "run")
            for total, head, group in zip(factors, factors[1:], factors[2:], strict=False)
            if unscripted(total).is_a("operator", "sum", "int") and is_law(head) and call_of(head, group)
        }
        found = firsts[:1] or ([Node("symbol", self.laws[0])] if len(self.laws) == 1 else [*weights])
        if len(found) != 1:
            raise self._misfit(operator)
        self.elab.note("E", f"a mean with no subscript is under {display(found[0])}")
        return found[0]
