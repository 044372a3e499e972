"""`Relativiser`: terms under the conditional law given one history, at one outcome ω.

What is known keeps ω, so it is a constant. The rest is drawn again, as ω′, and `CHANCE` is the conditional law.
"""

from collections.abc import Iterator, Sequence

from pbsym.errors import TermError
from pbsym.latex.read import CHANCE, OUTCOME
from pbsym.latex.read.elaborate.histories import LAW
from pbsym.latex.read.scope import OMEGA
from pbsym.prose.elaborate.information import Information, history_of, member, members, moved, shifted
from pbsym.terms import INT, Lambda, Num, Term, Var, for_all, if_then, is_subtype, ops, vocabulary
from pbsym.terms.traversal import map_args, open_quantifiers, replace

MEANS = (ops.integral, vocabulary.probability, vocabulary.matrix_mean)
RELATIONS = (ops.eq, ops.le, ops.ge, ops.lt, ops.gt)
_AGAIN = Var(r"\omega'", OMEGA)


class OtherLaw(TermError):
    """The term has an average that is not given the history at hand."""


def is_conditional(term: Term) -> bool:
    return LAW in term.variables


class Relativiser:
    """Give it the claim before the facts: those are taken at the members that the claim draws."""

    def __init__(self, information: Information, history: Term, claim: Term, facts: Sequence[Term]) -> None:
        self.information, self.history = information, _with_plain_indices(history)
        self.outer: set[Term] = set()  # the coarser laws under which the claim takes means
        self.drawn: dict[Term, None] = {}  # the variables of the claim that are not known
        self.used: dict[Term, None] = {}  # the updates whose values were put in
        self.ends: dict[Term, None] = {}  # that each sum which was split has a term
        information.values.update(part for fact in facts if is_conditional(fact) for part in self._values(fact))
        self._updates = {left: (right, fact) for fact in facts for left, right in self._update(fact, claim)}

    def _values(self, fact: Term) -> list[Term]:
        """The variables of what a conditional mean is said to equal, or to be bounded by, that count as known."""
        body = open_quantifiers(self._at_this_time(fact))[2]
        if body.op not in RELATIONS or history_of(body.args[0]) is not self.history or is_conditional(body.args[1]):
            return []
        found = {part: one for part in body.args[1].walk() if (one := member(part)) and part not in body.args[0].walk()}
        is_alone = len(found) == 1 and body.op is ops.eq and sum(v.name.isupper() for v in body.args[1].variables) < 2
        return [
            part
            for part, (variable, _) in found.items()
            if (is_alone or self.information.is_by_now(self.history, part)) and not self.information.is_timed(variable)
        ]

    def _update(self, fact: Term, claim: Term) -> Iterator[tuple[Term, ...]]:
        """Each member of the claim that is not known, with the value that the fact gives it at every outcome."""
        variables, guards, body = _opened(fact)
        is_sure = not guards and OUTCOME not in fact.variables and not {CHANCE, LAW} & {*body.variables}
        family, place = is_sure and body.op is ops.eq and member(body.args[0]) or (None, None)
        for one, at in members(claim):
            if one is family and place is not None and at is not None:
                if len(values := _solved(place, at, variables)) == len(variables):
                    left, right = _with_plain_indices(body.subs(values)).args
                    if not self.information.knows(self.history, left) and left not in right.walk():
                        yield left, right

    def claim(self, term: Term) -> Term:
        """The claim or one of its sides. An outer mean is taken given the history as well. Raises `OtherLaw`."""
        term = _with_plain_indices(term)
        is_plain = term.op is not ops.call and CHANCE in term.args[:1]
        if is_plain and self._is_independent(term):
            return self._averaged(term)
        history = history_of(term)
        if term.op in MEANS and (is_plain or history not in (None, self.history)):
            self.outer.add(term.args[0])
            return self._averaged(term)
        return self._given(term) if is_plain or history is not None else map_args(term, self.claim)

    def _given(self, term: Term) -> Term:
        """The term at ω, with each conditional average as a plain one."""
        history = history_of(term)
        if history is self.history and term.args[0].args[0] is LAW:
            return self._averaged(term)
        if history is not None or term is CHANCE:
            raise OtherLaw
        return map_args(term, self._given)

    def _averaged(self, term: Term) -> Term:
        functions = (Lambda(_AGAIN, self._redrawn(function(OUTCOME))) for function in term.args[1:])
        averaged: Term = term.func(CHANCE, *functions)
        return averaged

    def _redrawn(self, term: Term) -> Term:
        """With what is not known taken at ω′. A sum is split before its one new term."""
        if self.information.knows(self.history, term):
            return self._given(term)
        if history_of(term) is not None:
            raise OtherLaw
        if term.op in (ops.summation, ops.product) and isinstance(first := term.args[0], Num) and first.value <= 1:
            past, last = term.func(first, moved(term.args[1], -1), term.args[2]), term.args[2](term.args[1])
            if self.information.knows(self.history, past):
                self.ends[first <= term.args[1]] = None
                join = ops.add if term.op is ops.summation else ops.mul
                return join(self._given(past), self._redrawn(_with_plain_indices(last)))
        if update := self._updates.pop(term, None):  # it is out meanwhile, since updates may be circular
            image, self._updates[term] = self._redrawn(update[0]), update
            self.used[update[1]] = None
            return image
        if member(term):
            self.drawn[term] = None
        return _AGAIN if term is OUTCOME else map_args(term, self._redrawn)

    def _is_independent(self, term: Term) -> bool:
        """Whether it has one random variable, and that is independent of the history."""
        found = {part for part in term.walk() if member(part)}
        return len(found) == 1 and self.information.is_independent(self.history, found.pop())

    def facts(self, fact: Term, is_a_drift: bool) -> list[Term] | None:
        """What a fact says under the conditional law. None if it may say more of the claim than that."""
        is_at_one_outcome = OUTCOME in fact.variables and not {CHANCE, LAW} & {*fact.variables}
        if fact in self.used:
            return []
        if is_at_one_outcome or fact.op in (ops.measurable, ops.finite) or not any(map(member, fact.walk())):
            return [fact]
        drawn = dict(self.drawn)
        try:
            if not is_conditional(fact):
                return self._of_the_members(fact)
            found = self._given(self._at_this_time(fact))
            drawn = self.drawn
            return [found, *self._of_later_members(found)] if is_a_drift else [found]
        except OtherLaw:
            return None
        finally:
            self.drawn = drawn

    def _at_this_time(self, fact: Term) -> Term:
        """The instance of a fact whose conditional means are given the history, at ω."""
        variables, guards, body = _opened(fact)
        values = dict[Term, Term]()
        times = dict(filter(None, map(member, self.history.walk())))
        for stated in filter(None, map(history_of, body.walk())):
            for source, place in filter(None, map(member, stated.walk())):
                if place is not None and (time := times.get(source)) is not None:
                    values |= _solved(place, time, variables)
        rest = [variable for variable in variables if variable not in values]
        return for_all(*rest, _with_plain_indices(if_then(*guards, body).subs(values)))

    def _of_later_members(self, drift: Term) -> Iterator[Term]:
        """By the tower law, what a martingale's definition says of its next member holds of each later one."""
        if drift.op in RELATIONS and drift.args[0].op in MEANS:
            for family, place in members(drift.args[0].args[1](OUTCOME)):
                first = place and moved(place, -1 if family in drift.args[1].variables else 0)  # M_t is its own mean
                for one, at in filter(None, map(member, [*self.drawn])):
                    if one is family and first and at and self.information.is_at_most(first, at):
                        yield drift.func(self._averaged(ops.integral(CHANCE, family(at))), drift.args[1])

    def _of_the_members(self, fact: Term) -> list[Term] | None:
        """The instances of a fact that holds at every outcome, or is about the law of what is independent."""
        variables, guards, body = _opened(fact)
        is_pointwise, drawn = CHANCE not in body.variables, [*filter(None, map(member, self.drawn))]
        if not is_pointwise and len(stated := {*members(body)}) == 1 and not variables:  # E[X_1] stands for them all
            (family, place), places = stated.pop(), dict(drawn)
            if family.name in self.information.alike and place is not None and (at := places.get(family)):
                body = replace(body, {family(place): family(at)})
        if body.op is ops.eq and all(side.op is ops.law for side in body.args) and len(drawn) == 1 and variables:
            return []  # that the members have one law says nothing of one alone
        choices = [
            {} if place is None or at is None else _solved(place, at, variables)
            for variable, place in members(body)
            for one, at in drawn
            if one is variable
        ]
        found = list[Term]()
        for values in choices:
            instance = _with_plain_indices(if_then(*guards, body).subs(values))
            rest = [variable for variable in variables if variable not in values]
            if is_pointwise:
                again = Lambda(_AGAIN, for_all(*rest, self._redrawn(instance)))
                found.append(ops.almost_everywhere(CHANCE, again) if CHANCE in fact.variables else ops.forall(again))
            elif self._is_independent(instance):
                found.append(for_all(*rest, instance))
            elif fact.op is not ops.independent_family or drawn[1:]:
                return None
        if is_pointwise:
            return [*dict.fromkeys(found), for_all(*variables, if_then(*guards, body))]
        restricts_the_past = not choices and any(part.op is ops.law for part in body.walk())
        return None if restricts_the_past else found


def _with_plain_indices(term: Term) -> Term:
    """With `t + 1 - 1` as `t`, in an index or at the end of a sum."""
    if term.op in (ops.add, ops.sub) and is_subtype(term.type, INT) and isinstance(shifted(term)[0], Var):
        return moved(term, 0)
    return map_args(term, _with_plain_indices)


def _opened(fact: Term) -> tuple[list[Var], list[Term], Term]:
    """Its variables other than the outcome, its guards, and its body at ω."""
    variables, guards, body = open_quantifiers(fact)
    if body.op is ops.almost_everywhere and body.args[0] is CHANCE:
        more, further, body = open_quantifiers(body.args[1](OUTCOME))
        variables, guards = [*variables, *more], [*guards, *further]
    return [variable for variable in variables if variable is not OUTCOME], guards, body


def _solved(place: Term, wanted: Term, variables: Sequence[Var]) -> dict[Term, Term]:
    """The value of a quantified index that puts a member at the wanted place."""
    base, shift = shifted(place)
    return {base: moved(wanted, -shift)} if base in variables and is_subtype(wanted.type, base.type) else {}
