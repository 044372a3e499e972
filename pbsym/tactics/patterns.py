"""`Matcher`, which guesses the instance of a statement that an author means, and `forms`, `atoms` and `symbols`.

It is looser than `matching.match`: it looks under quantifiers, and where the arithmetic is arranged differently it
pairs the atoms, or solves for a number. So its values are proposals, and the prover must still reach the goal.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, reduce
from itertools import product
from typing import NamedTuple

from pbsym.errors import TermError
from pbsym.tactics.conv import RELATIONS, ascending, binder
from pbsym.tactics.matching import head_and_arguments
from pbsym.tactics.zeros import zeros
from pbsym.terms import Definition, Function, Lambda, MeasureType, Number, Op, Term, Var, fresh, ops, unfolded
from pbsym.terms.traversal import conjuncts, map_args, replace, size
from pbsym.terms.vocabulary import indicator, probability, with_probability

Values = dict[Var, Term]
MOST_STEPS = 3000
_ARITHMETIC = (ops.add, ops.sub, ops.mul, ops.div, ops.neg, ops.power)
_ELEMENTARY = (ops.exp, ops.log, ops.sqrt)
_QUANTIFIERS = (ops.forall, ops.almost_everywhere)
_LOGIC = (*RELATIONS, *_QUANTIFIERS, ops.and_, ops.implies)
COMMON = {*_ARITHMETIC, *_ELEMENTARY, *_LOGIC, ops.call, ops.item}  # symbols that say little about a statement


def forms(statement: Term) -> list[Term]:
    """As an author may write it: with its abbreviations unfolded, and also with kl and the like in their usual case."""
    return [*dict.fromkeys(expand(statement, by_cases, True) for by_cases in (False, True))]


@lru_cache(maxsize=5000)
def expand(term: Term, by_cases: bool, measures: bool = False) -> Term:
    """The term with abbreviations unfolded and, if `by_cases`, each definition by cases replaced by its last.

    A disjunction becomes an implication, and Pr[A] ≥ 1 − δ a statement of high probability.
    """
    if isinstance(op := term.op, Definition) and (measures or not isinstance(term.type, MeasureType)):
        if op.body.op is ops.ite and op is not indicator:
            if by_cases:
                return expand(unfolded(term).args[2], by_cases, measures)
        elif op.notation:
            return expand(unfolded(term), by_cases, measures)
    term = ops.implies(~term.args[0], term.args[1]) if term.op is ops.or_ else as_high_probability(term)
    return map_args(term, lambda part: expand(part, by_cases, measures))


def as_high_probability(claim: Term) -> Term:
    """The statement of high probability that implies the claim, if that is Pr[A] ≥ 1 − δ; else the claim."""
    if (order := ascending(claim)).op is ops.le and order.args[0].op is ops.sub and order.args[1].op is probability:
        return with_probability(order.args[1].args[0], order.args[0], order.args[1].args[1])
    return claim


def atoms(term: Term) -> list[Term]:
    """The outermost compound parts that are neither logic nor arithmetic."""
    if isinstance(term, Lambda) or term.op is ops.implies or term.op in _QUANTIFIERS:
        return atoms(term.args[-1])
    if term.op in _LOGIC or term.op in _ARITHMETIC:
        return [*{atom.key: atom for part in term.args for atom in atoms(part)}.values()]
    return [term] if term.args else []


def parts(term: Term) -> list[Term]:
    """The atoms, and those of their arguments, but none under a binder."""
    inner = (
        (atom, *(part for arg in atom.args if not isinstance(arg, Lambda) for part in parts(arg)))
        for atom in atoms(term)
    )
    return [*{part.key: part for group in inner for part in group}.values()]


@lru_cache(maxsize=5000)
def symbols(term: Term) -> Counter[Op]:
    """How often each operator occurs, leaving out quantifiers and antecedents. Do not change the result."""
    if isinstance(term, Lambda) or term.op is ops.implies or term.op in _QUANTIFIERS:
        return symbols(term.args[-1])
    op = ascending(term).op
    return sum(map(symbols, term.args), Counter([op] if op else []))


class _Scope(NamedTuple):
    paired: Mapping[Term, Var] = {}  # a bound variable of the pattern, with that of the term
    local: tuple[Var, ...] = ()  # the term's bound variables, which no value may mention


class Matcher:
    """Finds values for `variables`. If `is_strict`, every atom must match, and arithmetic must be arranged alike."""

    def __init__(self, variables: Collection[Var], is_strict: bool) -> None:
        self.variables, self.is_strict, self._steps = {*variables}, is_strict, 0
        self._quantified: set[Var] = set()  # the pattern's own, which may stand for the term's

    def claims(self, want: Term, have: Term, values: Values, nearby: Sequence[Term] = ()) -> Iterator[Values]:
        """Extensions of `values` that make one claim resemble the other. Atoms may also match those of `nearby`."""
        for found in self._claim(want, have, values, _Scope(), nearby):
            yield {var: value for var, value in found.items() if var not in self._quantified}

    def _claim(self, want: Term, have: Term, values: Values, scope: _Scope, nearby: Sequence[Term]) -> Iterator[Values]:
        want, have = ascending(want), ascending(have)
        if want.op in _QUANTIFIERS:
            self._quantified.add(var := fresh("?bound", binder(want).var.type, [*self._quantified]))
            yield from self._claim(binder(want)(var), have, values, scope, nearby)
        elif have.op in _QUANTIFIERS:
            var = fresh("?local", binder(have).var.type, scope.local)
            yield from self._claim(want, binder(have)(var), values, _Scope(scope.paired, (*scope.local, var)), nearby)
        elif want.op is ops.implies or have.op is ops.implies:
            sides = (side.args[1] if side.op is ops.implies else side for side in (want, have))
            yield from self._claim(next(sides), next(sides), values, scope, nearby)
        elif want.op is ops.and_ or have.op is ops.and_:
            yield from self._some(conjuncts(want), conjuncts(have), values, scope, False)
        elif want.op is have.op is with_probability:
            for outside in self._all(want.args[:2], have.args[:2], values, scope):
                inner, body = self._under(binder(want), binder(have), scope)
                yield from self._claim(binder(want).body, body, outside, inner, nearby)
        elif want.op in RELATIONS and have.op in RELATIONS:
            yield from self._all(want.args, have.args, values, scope)
            pairs = product((part for part in parts(want) if self.is_strict or part.op not in COMMON), parts(have))
            if any(True for pair in pairs for _ in self._term(*pair, values, scope)):  # else only `nearby` would match
                wanted = sorted(atoms(want), key=size, reverse=True)
                yield from self._atoms(wanted, [*parts(have), *nearby], values, scope, True)
        else:
            yield from self._term(want, have, values, scope)

    def _some(
        self, wanted: list[Term], had: list[Term], values: Values, scope: _Scope, has_hit: bool
    ) -> Iterator[Values]:
        """Match as many conjuncts as possible, and at least one."""
        if not wanted:
            yield from [values] if has_hit else []
            return
        for have in had:
            for found in self._claim(wanted[0], have, values, scope, ()):
                yield from self._some(wanted[1:], [other for other in had if other is not have], found, scope, True)
        yield from self._some(wanted[1:], had, values, scope, has_hit)

    def _all(self, wanted: Sequence[Term], had: Sequence[Term], values: Values, scope: _Scope) -> Iterator[Values]:
        if not wanted:
            yield values
            return
        for found in self._term(wanted[0], had[0], values, scope):
            yield from self._all(wanted[1:], had[1:], found, scope)

    def _atoms(
        self, wanted: list[Term], had: list[Term], values: Values, scope: _Scope, may_skip: bool
    ) -> Iterator[Values]:
        """Pair atoms. An unpaired exp, log or root gives way to the atoms inside it; another may be skipped, if no
        unknown occurs in it alone.
        """
        if not wanted:
            yield values
            return
        (want, *rest), is_paired = wanted, False
        for have in had:
            for found in self._term(want, have, values, scope):
                is_paired = True
                yield from self._atoms(rest, [other for other in had if other is not have], found, scope, may_skip)
        if self.is_strict:
            return
        if want.op in _ELEMENTARY and (may_skip or not is_paired):
            yield from self._atoms([*atoms(want.args[0]), *rest], had, values, scope, may_skip)
        elif (
            may_skip
            and not is_paired
            and all(any(var in other.variables for other in rest) for var in self._unknowns(want, values))
        ):
            yield from self._atoms(rest, had, values, scope, may_skip)

    def _term(self, want: Term, have: Term, values: Values, scope: _Scope) -> Iterator[Values]:
        self._steps += 1
        want, have = ascending(want), ascending(have)
        head, arguments = head_and_arguments(want)
        if self._steps > MOST_STEPS:
            return
        if isinstance(head, Var) and head not in scope.paired and (head in self.variables or head in self._quantified):
            yield from self._applied(head, arguments, have, values, scope)
        elif isinstance(want, Lambda) and isinstance(have, Lambda):
            inner, body = self._under(want, have, scope)
            yield from self._term(want.body, body, values, inner)
        elif not want.args:
            yield from [values] if scope.paired.get(want, want).key == have.key else []
        else:
            is_alike = False
            for found in self._all(want.args, have.args, values, scope) if want.op is have.op else ():
                is_alike = True
                yield found
            if not is_alike and want.op in _ARITHMETIC and not self.is_strict and isinstance(have.type, Number):
                for found in self._atoms(atoms(want), parts(have), values, scope, False):
                    yield self._solved(want, have, found, scope)

    def _under(self, want: Lambda, have: Lambda, scope: _Scope) -> tuple[_Scope, Term]:
        var = fresh("?local", have.var.type, scope.local)
        return _Scope({**scope.paired, want.var: var}, (*scope.local, var)), have(var)

    def _applied(self, head: Var, arguments: list[Term], have: Term, values: Values, scope: _Scope) -> Iterator[Values]:
        """A variable with its arguments: abstract those from the term or, if they are not yet known, match them."""
        images = [image for argument in arguments if (image := _image(argument, values, scope)) is not None]
        had: list[Term] = []
        if len(images) == len(arguments):
            have = _abstract(have, images, head)
        while len(images) < len(arguments) > len(had):
            if have.op is not ops.call:
                return
            have, had = have.args[0], [have.args[1], *had]
        is_in_scope = head in self._quantified or not any(var in have.variables for var in scope.local)
        is_same_sort = isinstance(head.type, Number) == isinstance(have.type, Number)
        if is_in_scope and is_same_sort and _same(values.get(head, have), have):
            yield from self._all(arguments[: len(had)], had, {head: have, **values}, scope)

    def _unknowns(self, want: Term, values: Values) -> list[Var]:
        return [var for var in want.variables if var in self.variables and var not in values]

    def _solved(self, want: Term, have: Term, values: Values, scope: _Scope) -> Values:
        """With a value for the one unknown number in `want`, if the equation gives one."""
        unknown, hole = self._unknowns(want, values), Var("?unknown")
        if len(unknown) != 1 or not isinstance(unknown[0].type, Number):
            return values
        image = _image(want, {**values, unknown[0]: hole}, scope)
        roots = () if image is None else zeros(image - have, hole)
        root = next((root for root in roots if not any(var in root.variables for var in scope.local)), None)
        return values if root is None else {**values, unknown[0]: root}


def _image(want: Term, values: Values, scope: _Scope) -> Term | None:
    """The pattern in the term's letters; None if it has a binder or a variable without a value."""
    if isinstance(want, Var):
        return scope.paired.get(want, values.get(want))
    images = [image for arg in want.args if (image := _image(arg, values, scope)) is not None]
    if isinstance(want, Lambda) or len(images) < len(want.args):
        return None
    try:
        return want.op(*images) if want.op else want
    except TermError:
        return None


def _abstract(body: Term, arguments: Iterable[Term], like: Var) -> Term:
    """The function that gives `body` at the arguments."""
    kind, holes = like.type, dict[Term, Var]()
    for place, argument in enumerate(arguments):
        domain, kind = (kind.domain, kind.range) if isinstance(kind, Function) else (kind, kind)
        holes[argument] = fresh(
            "xyz"[place % 3],
            domain if isinstance(domain, Number) else argument.type,
            [*body.variables, *holes.values()],
        )
    try:
        return reduce(lambda inner, var: Lambda(var, inner), reversed(holes.values()), replace(body, dict(holes)))
    except TermError:
        return body


def _same(one: Term, other: Term) -> bool:
    """Whether they are equal, taking x ↦ f(x) for f."""
    if (
        isinstance(one, Lambda) != isinstance(other, Lambda)
        and one.type is other.type
        and isinstance(one.type, Function)
    ):
        var = fresh("?argument", one.type.domain, [*one.variables, *other.variables])
        return _same(one(var), other(var))
    return bool(one.key == other.key)
