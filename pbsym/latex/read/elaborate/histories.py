r"""What the condition of a conditional mean makes known: the variables it lists, or the past of `\mathcal{F}_t`."""

from fractions import Fraction
from typing import NamedTuple

from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.dots import has_dots, pattern_of
from pbsym.latex.read.elaborate.elaborator import Elaborator, display
from pbsym.latex.read.elaborate.lookup import index
from pbsym.latex.read.elaborate.usage import name_of, stem_and_scripts
from pbsym.latex.read.scope import OUTCOME
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node
from pbsym.terms import INT, Num, Term, Var, is_subtype, ops
from pbsym.terms.traversal import map_args

ADAPTED = "what has an index up to"


class History(NamedTuple):
    """The `variables` are known, and the members from `first` to `time` of `family`, or else of every family."""

    variables: frozenset[str] = frozenset()
    time: Term | None = None
    family: str = ""
    first: int = 0

    def knows(self, term: Term, earlier: frozenset[Term] = frozenset()) -> bool:
        """Whether all that is random in the term is known. `earlier` are bound indices that stay within the time."""
        if OUTCOME not in term.variables:
            return True
        if term.op is ops.call and term.args[1] is OUTCOME:
            member = term.args[0]
            if member.op is not ops.call or not isinstance(head := member.args[0], Var):
                return isinstance(member, Var) and member.name in self.variables
            is_meant = self.family in ("", head.name) and is_subtype(member.args[1].type, INT)
            is_early = member.args[1] in earlier or (member.args[1] is Num(0) and not self.first)
            return is_meant and (is_early or self._lead(member.args[1]) <= 0)
        if term.op in (ops.summation, ops.product):
            var, body = term.args[2].args
            is_within = (
                isinstance(low := term.args[0], Num) and low.value >= self.first and self._lead(term.args[1]) <= 0
            )
            return self.knows(body, earlier | {var} if is_within else earlier)
        return term is not OUTCOME and all(self.knows(arg, earlier) for arg in term.args)

    def _lead(self, place: Term) -> Fraction:
        """By how much the index is ahead of the time; 2 if they cannot be compared."""
        (base, shift), (now, lag) = _shifted(place), _shifted(self.time or place)
        return shift - lag if self.time is not None and base is now else Fraction(2)

    def redrawn(self, term: Term, outcome: Var) -> Term:
        """The term with what is not known taken at another outcome. A sum is split before its one new term."""
        if self.knows(term):
            return term
        if term.op in (ops.summation, ops.product) and self.time is not None and self._lead(term.args[1]) == 1:
            past, last = term.func(term.args[0], self.time, term.args[2]), term.args[2](term.args[1])
            if self.knows(past) and isinstance(term.args[0], Num) and term.args[0].value <= 1:
                joined = (ops.add if term.op is ops.summation else ops.mul)(past, self.redrawn(last, outcome))
                return ops.ite(term.args[0] <= term.args[1], joined, past)
        return outcome if term is OUTCOME else map_args(term, lambda part: self.redrawn(part, outcome))


def _shifted(place: Term) -> tuple[Term, Fraction]:
    if place.op in (ops.add, ops.sub) and isinstance(step := place.args[1], Num):
        return place.args[0], step.value if place.op is ops.add else -step.value
    return place, Fraction(0)


def history_of(elab: Elaborator, given: Node) -> History:
    """The history for what follows the bar. A filtration is taken to know the past only if the step relies on that."""
    items = given.items()
    if has_dots(items):
        pattern = pattern_of(items)
        if pattern is None or pattern.general.kind != "sub" or pattern.low.text not in ("0", "1"):
            return History()
        elab.mark_opaque(spell(given), f"nothing else is known given {display(given)}")
        family = stem_and_scripts(pattern.general)[0]
        return History(time=index(elab, pattern.high), family=family, first=int(pattern.low.text))
    if given.kind == "sub" and conventions.names_a_space(spell(given)) and len(given.args[1].items()) == 1:
        if not any(_has_a_member_outside(tree) for tree in elab.usage.trees[:2]):
            return History()
        elab.choose("adapted", f"{ADAPTED} {display(given.args[1])} is known given {display(given)}")
        elab.mark_opaque(spell(given), f"nothing later is known given {display(given)}")  # it may be predictable
        return History(time=index(elab, given.args[1]))
    return History(frozenset(filter(None, map(name_of, items))))


def _has_a_member_outside(node: Node) -> bool:
    """Whether a name with a subscript stands outside every conditional mean."""
    if node.is_a("list", "mid"):
        return False
    return node.kind == "sub" and bool(name_of(node)) or any(map(_has_a_member_outside, node.args))
