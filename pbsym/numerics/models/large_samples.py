"""A bound on a sum of independent variables, in the case of many with one law. Most wrong rates fail only there."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce

from pbsym.errors import TermError
from pbsym.numerics.exchangeable import of_counts
from pbsym.numerics.models.sampling_hints import outcome_space
from pbsym.terms import INT, Dist, Lambda, Seq, Term, Var, for_all, fresh, ops
from pbsym.terms.traversal import map_args

SIZES = (8, 30, 100)


def with_a_large_sample(claim: Term, assumptions: Sequence[Term]) -> tuple[Term, list[Term]] | None:
    """The claim and the assumptions for that case, if the claim does not depend on the order of the sample."""
    with suppress(TermError):
        for family in (term for term in assumptions if term.op is ops.independent_family):
            sample = _Sample(family, [claim, *assumptions])
            claim, *assumptions = (sample.rewritten(term) for term in (claim, *assumptions))
            break
        means = [part for part in claim.walk() if any(arg.op is ops.iid for arg in part.args)]
        if means and all(map(of_counts, means)):
            size = means[0].args[0].args[1]
            sizes = [reduce(ops.or_, (size.eq(value) for value in SIZES))] if isinstance(size, Var) else []
            return claim, [term for term in (*sizes, *assumptions) if term is not ops.TRUE]
    return None


class _Sample:
    """Takes one independent family for draws from one law. Raises `TermError` if anything else is random."""

    def __init__(self, independence: Term, terms: Sequence[Term]) -> None:
        self.chance, self.size = independence.args[:2]
        self.space = self.chance.type.parts[0]
        random = [var for term in terms for var in term.variables if outcome_space(var) or var.type is self.space]
        if len({*random}) != 1 or random[0].type.parts[:1] != (INT,):
            raise TermError("the family is not all that is random")
        self.family, kind = random[0], random[0].type.parts[1].parts[1]
        taken = [part for term in terms for part in term.walk() if isinstance(part, Var)]
        self.law = Var(f"the law of each {self.family.name}", Dist(kind))
        self.one, self.all = fresh("x", kind, taken), fresh("S", Seq(kind), taken)

    def rewritten(self, term: Term) -> Term:
        if term.op is ops.independent_family and self._is_the_family(term.args[2]):
            return ops.TRUE
        functions = [arg for arg in term.args if isinstance(arg, Lambda) and arg.var.type is self.space]
        if not functions:
            found = map_args(term, self.rewritten)
            if found is self.chance:
                raise TermError("the chance measure stands alone")
            return found
        if term.op is ops.measurable:
            return ops.TRUE
        if term.op is ops.forall is functions[0].body.op and isinstance(inner := functions[0].body.args[0], Lambda):
            if inner.var.type is INT:
                return self.rewritten(for_all(inner.var, functions[0].var, inner.body))
        if len(functions) > 1 or functions[0] is not term.args[-1] or term.args[0] not in (self.chance, functions[0]):
            raise TermError("it takes several variables at once")
        outcome, body = functions[0].var, self.rewritten(functions[0].body)
        is_of_one = len(places := {*self._places(body, outcome, ())}) <= 1 and None not in places
        measure, point = (self.law, self.one) if is_of_one else (ops.iid(self.law, self.size), self.all)
        if point in body.variables:
            raise TermError("one mean stands in another")
        drawn = Lambda(point, self._at(body, outcome, point))
        if term.op is ops.law and drawn.body is point:
            return measure
        if term.op is ops.forall:
            return ops.almost_everywhere(measure, drawn)
        images = iter((measure, *map(self.rewritten, term.args[1:-1]), drawn))
        return map_args(term, lambda _: next(images))

    def _is_the_family(self, function: Term) -> bool:
        index, outcome = Var("?i", INT), Var("?outcome", self.space)
        return function(index)(outcome) is self.family(index)(outcome)

    def _place(self, term: Term, outcome: Var) -> Term | None:
        """The index, if the term is a member of the family at the outcome."""
        is_a_value = term.op is ops.call and term.args[1] is outcome and term.args[0].op is ops.call
        return term.args[0].args[1] if is_a_value and term.args[0].args[0] is self.family else None

    def _places(self, term: Term, outcome: Var, bound: tuple[Var, ...]) -> Iterator[Term | None]:
        """The indices of the members that the term reads, with None for one that it binds itself."""
        if (place := self._place(term, outcome)) is not None:
            yield None if {*bound} & {*place.variables} else place
        elif outcome in term.variables:
            inner = (*bound, term.var) if isinstance(term, Lambda) else bound
            yield from (place for arg in term.args for place in self._places(arg, outcome, inner))

    def _at(self, term: Term, outcome: Var, point: Var) -> Term:
        if (place := self._place(term, outcome)) is not None:
            return point if point is self.one else ops.item(point, place)
        if term is outcome:
            raise TermError("the outcome stands alone")
        return map_args(term, lambda part: self._at(part, outcome, point)) if outcome in term.variables else term
