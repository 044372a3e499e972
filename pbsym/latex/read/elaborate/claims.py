"""Relations and connectives, as propositions."""

from collections.abc import Callable
from functools import partial, reduce

from pbsym.latex.read.elaborate import habits
from pbsym.latex.read.elaborate.arithmetic import alike, as_value, is_matrix, is_square, shaped
from pbsym.latex.read.elaborate.attempt import Attempt, Mismatch, bound, point, shown
from pbsym.latex.read.elaborate.binders import counted, dotted
from pbsym.latex.read.elaborate.calculus import antiderivative
from pbsym.latex.read.elaborate.dots import has_dots, pattern_of
from pbsym.latex.read.elaborate.families import family_by_symbol, is_measure, measure, together
from pbsym.latex.read.elaborate.names import at_point, index
from pbsym.latex.read.elaborate.ranges import over_range, spread
from pbsym.latex.read.elaborate.sets import condition, member, sort_of
from pbsym.latex.read.elaborate.usage import name_of, stem_and_scripts
from pbsym.latex.read.scope import CHANCE, OUTCOME
from pbsym.latex.read.tree import Node, ReadError, factors_of, run_of
from pbsym.terms import (
    PROP,
    Function,
    Lambda,
    MeasureType,
    Num,
    Number,
    Size,
    Term,
    all_of,
    between,
    compatible,
    ops,
    vocabulary,
)  # fmt: skip

EQUALITIES = ("=", "approx", ":=", "=:", "equiv")
_ORDERS = {"<": ops.lt, "<=": ops.le, ">": ops.gt, ">=": ops.ge}
_DEFINITE = {"succ": vocabulary.positive_definite, "succeq": vocabulary.positive_semidefinite}
_CONVERSES = {"prec": "succ", "preceq": "succeq", "ni": "in", "supset": "subset", "gg": "ll"}
_UNREAD = {
    "propto": "a proportionality", "lesssim": "a bound up to a constant", "gtrsim": "a bound up to a constant",
    "asymp": "an order of growth", "to": "a convergence", "down to": "a convergence", "up to": "a convergence",
    "=c": "an equality up to a constant",
}  # fmt: skip

Claim = tuple[Term, Term, Term]


def related(attempt: Attempt, left: Node, relation: str, right: Node) -> Claim:
    """The two sides, and the proposition. A list on one side makes the claim of each item."""
    if relation.startswith("not "):
        one, other, claim = related(attempt, left, relation[4:], right)
        return one, other, ~claim
    if relation in _CONVERSES:
        other, one, claim = related(attempt, right, _CONVERSES[relation], left)
        return one, other, claim
    if relation in _UNREAD:
        raise ReadError(f"{_UNREAD[relation]} is not checked", left.end)
    if relation == "=" and has_dots(right.items()) and name_of(left):
        relation = "in"
    if left.is_a("list", ",") and relation != "perp":
        return _of_each(attempt, left, lambda item: related(attempt, item, relation, right))
    if right.is_a("list", ",") and relation in _ORDERS:
        return _of_each(attempt, right, lambda item: related(attempt, left, relation, item))
    if relation == "in":
        subject = attempt.term(left)
        subject = subject if isinstance(sort_of(attempt, right), Function | None) else at_point(subject)
        return subject, subject, member(attempt, subject, right)
    if relation in (*EQUALITIES, "!="):
        one, other = _equated(attempt, left, right)
        return one, other, one.ne(other) if relation == "!=" else one.eq(other)
    if relation in (*_ORDERS, *_DEFINITE):
        return _ordered(attempt, left, relation, right)
    return _about_chance(attempt, left, relation, right)


def _of_each(attempt: Attempt, subjects: Node, claim_of: Callable[[Node], Claim]) -> Claim:
    items = list(subjects.args)
    claims: list[Claim] = []
    while has_dots(items):
        pattern = pattern_of(items)
        if pattern is None:
            raise ReadError("the dots follow no pattern that is known", subjects.start)
        del items[pattern.start : pattern.end]
        high = index(attempt, pattern.high)
        counter, (one, other, claim) = counted(attempt, pattern, partial(claim_of, pattern.general))
        if name_of(pattern.general) and pattern.low.text == "1":
            attempt.lengths[stem_and_scripts(pattern.general)[0]] = high
        every = ops.forall(Lambda(counter, ops.implies(between(Num(pattern.low.text), counter, high), claim)))
        claims.append((one, other, claim if claim is ops.TRUE else every))
    claims += map(claim_of, items)
    return claims[0][0], claims[0][1], all_of(*(claim for _, _, claim in claims if claim is not ops.TRUE))


def _equated(attempt: Attempt, left: Node, right: Node) -> tuple[Term, Term]:
    if (differentials := _differentials(attempt, left, right)) is not None:
        return differentials
    if (sides := antiderivative(attempt, left, right)) is not None:
        return sides
    if (sides := antiderivative(attempt, right, left)) is not None:
        return sides[1], sides[0]
    if (events := _events(attempt, left, right)) is not None:
        return events
    one, other = attempt.term(left), attempt.term(right)
    for node, model in ((left, other), (right, one)):
        if isinstance(model.type, MeasureType) and not compatible(one.type, other.type):
            found = measure(attempt, node, model.type.space)
            one, other = (found, other) if node is left else (one, found)
    if isinstance(one.type, Function) or isinstance(other.type, Function):
        one, other = at_point(one), at_point(other)
        _share_point(attempt, one, other)
    one, other = alike(attempt, one, other)
    if not compatible(one.type, other.type):
        raise Mismatch(f"one side is a {one.type} and the other a {other.type}", right.start)
    return one, other


def _events(attempt: Attempt, left: Node, right: Node) -> tuple[Term, Term] | None:
    r"""The sides of `A \cap B = \emptyset` as propositions, or None. Some write `\phi` for the empty set."""
    for built, plain in ((left, right), (right, left)):
        is_empty = plain.is_a("symbol", r"\emptyset", r"\phi", r"\Phi") or (
            plain.is_a("group", "{}") and not plain.args
        )
        if built.kind == "setop" and (is_empty or plain.is_a("symbol", r"\Omega")) and not attempt.meanings(plain.text):
            sides = condition(attempt, built), ops.FALSE if is_empty else ops.TRUE
            return sides if built is left else (sides[1], sides[0])
    return None


def _share_point(attempt: Attempt, one: Term, other: Term) -> None:
    """Make an undeclared side a function of the other side's point, as `r` is in `r = dQ/dP`."""
    for side, model in ((one, other), (other, one)):
        places = [var for var in model.variables if var is point(var.type)]
        if places and side in attempt.origins:
            attempt.depend([attempt.origins[side]], places[0])


def _differentials(attempt: Attempt, left: Node, right: Node) -> tuple[Term, Term] | None:
    r"""The two measures that `dQ = r\,dP` says are equal, or None."""
    lhs, rhs = factors_of(left), [part for part in factors_of(right) if not part.is_a("op", " ", "*")]
    marks = ("d", r"\mathrm{d}")
    if len(lhs) != 2 or len(rhs) < 3 or not lhs[0].is_a("symbol", *marks) or not rhs[-2].is_a("symbol", *marks):
        return None
    if not all(is_measure(attempt, node, habits.PLAINLY_MEASURES) for node in (lhs[1], rhs[-1])):
        return None
    one, other = together(attempt, lhs[1], rhs[-1])
    place = point(one.type.parts[0])
    weight = at_point(attempt.term(run_of(rhs[:-2])))
    if place not in weight.variables:
        attempt.depend(attempt.guessed_in(weight), place)
    return one, ops.with_density(other, bound(place, weight))


def _ordered(attempt: Attempt, left: Node, relation: str, right: Node) -> Claim:
    one, other = (as_value(attempt, attempt.term(node), node) for node in (left, right))
    if relation in _DEFINITE:
        one = shaped(attempt, one, square=True)
    one, other = alike(attempt, one, other)
    if relation in _DEFINITE and is_square(one):
        gap = one if other is ops.zeros(*one.type.parts) else one - other
        return one, other, _DEFINITE[relation](gap)
    if is_matrix(one) or is_matrix(other) or relation in _DEFINITE:
        raise Mismatch(f"a {one.type} and a {other.type} have no order that is read", right.start)
    return one, other, _ORDERS[relation](one, other)


def _random(attempt: Attempt, node: Node) -> Term:
    term = at_point(attempt.term(node))
    if OUTCOME not in term.variables:
        uses = attempt.guessed_in(term)
        attempt.depend(
            uses[:1] if name_of(node) else [u for u in uses if habits.letter(u.name) in habits.RANDOM], OUTCOME
        )
    return term


def _law(term: Term) -> Term:
    return (ops.vector_law if is_matrix(term) else ops.law)(CHANCE, Lambda(OUTCOME, term))


def _about_chance(attempt: Attempt, left: Node, relation: str, right: Node) -> Claim:
    if relation == "ll":
        if not all(is_measure(attempt, node, habits.PLAINLY_MEASURES) for node in (left, right)):
            raise ReadError("'much less than' is not checked", left.end)
        one, other = together(attempt, left, right)
        return one, other, ops.absolutely_continuous(one, other)
    if relation == "sim":
        return _distributed(attempt, left, right)
    if relation == "=d":
        one, other = _law(_random(attempt, left)), _law(_random(attempt, right))
        return one, other, one.eq(other)
    if relation == "perp":
        one, other = attempt.term(left), attempt.term(right)
        if is_matrix(one) and is_matrix(other) and OUTCOME not in (*one.variables, *other.variables):
            if one.type is not other.type or one.type.parts[1] != Size(1):
                raise Mismatch("only vectors of one length are read as orthogonal", right.start)
            return one, other, ops.trace(ops.transpose(one) * other).eq(0)
        one, other = _random(attempt, left), _random(attempt, right)
        return one, other, ops.independent(CHANCE, Lambda(OUTCOME, one), Lambda(OUTCOME, other))
    if relation == "subset":
        return _included(attempt, left, right)
    raise ReadError(f"the relation {relation} is not read", left.end)


def _distributed(attempt: Attempt, left: Node, right: Node) -> Claim:
    is_distribution = is_measure(attempt, right) or family_by_symbol(attempt, right)
    if not is_distribution and not (name_of(left) and habits.is_capital(shown(right))):
        raise ReadError("an asymptotic equivalence is not checked", left.end)
    distribution = measure(attempt, right)
    subject, space = _random(attempt, left), distribution.type.parts[0]
    attempt.suggest(subject, space)
    if OUTCOME not in subject.variables and not name_of(left):
        subject = attempt.opaque(left, "this random quantity", space, OUTCOME)
    if attempt.scope.draws.get(subject) is distribution:
        return subject, distribution, ops.TRUE
    if OUTCOME not in subject.variables or not compatible(subject.type, space):
        raise Mismatch(f"{shown(left)} is no random variable that could have this distribution", left.start)
    if not isinstance(space, Number) and not is_matrix(subject):
        raise ReadError(f"only a draw can have a distribution on {space}", left.start)
    return _law(subject), distribution, _law(subject).eq(distribution)


def _included(attempt: Attempt, left: Node, right: Node) -> Claim:
    kind = sort_of(attempt, right) or sort_of(attempt, left)
    nodes = [node for side in (left, right) for node in side.walk()]
    has_event = any(known.term.type is PROP for node in nodes for known in attempt.meanings(node.text))
    if has_event or (kind is None and any(node.kind == "sign" for node in nodes)):
        one, other = condition(attempt, left), condition(attempt, right)
        return one, other, ops.implies(one, other)
    place = point(kind or attempt.usual_space())
    one, other = member(attempt, place, left), member(attempt, place, right)
    return one, other, ops.forall(bound(place, ops.implies(one, other)))


def chain(attempt: Attempt, node: Node) -> Term:
    steps = [node.args[at : at + 3] for at in range(0, len(node.args) - 1, 2)]
    return all_of(*(related(attempt, left, sign.text, right)[2] for left, sign, right in steps))


def logic(attempt: Attempt, node: Node) -> Term:
    if node.text in ("forall", "exists"):
        variables, limit, body = over_range(attempt, node.args[0], lambda: condition(attempt, node.args[1]))
        if limit is not ops.TRUE:
            body = ops.implies(limit, body) if node.text == "forall" else limit & body
        return (vocabulary.for_all if node.text == "forall" else vocabulary.there_is)(*variables, body)
    if has_dots(node.args) and (pattern := pattern_of(node.args)) and node.text in ("list", "and", "or"):
        if (pattern.start, pattern.end) == (0, len(node.args)):
            return dotted(attempt, "bigcup" if node.text == "or" else "bigcap", pattern, condition)
    parts = [condition(attempt, part) for part in (spread(node.args) if node.text == "list" else node.args)]
    if node.text == "iff":
        return all_of(*(one.eq(other) for one, other in zip(parts, parts[1:], strict=False)))
    if node.text == "implies":
        return all_of(*(ops.implies(one, other) for one, other in zip(parts, parts[1:], strict=False)))
    return reduce(ops.or_, parts) if node.text == "or" else all_of(*parts)
