"""`read_relation`, `chain` and `logic`: relations and connectives, as propositions."""

from collections.abc import Callable
from functools import partial, reduce

from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.arithmetic import as_matrix, as_value, is_matrix, is_square, number, unify_sorts
from pbsym.latex.read.elaborate.binders import from_pattern, general_item
from pbsym.latex.read.elaborate.calculus import antiderivative
from pbsym.latex.read.elaborate.distributions import family_by_symbol, is_measure, measure, measure_pair
from pbsym.latex.read.elaborate.dots import has_dots, pattern_of
from pbsym.latex.read.elaborate.elaborator import Elaborator, SortMismatch, a_sort, abstract, display, point
from pbsym.latex.read.elaborate.lookup import at_point, index, lookup
from pbsym.latex.read.elaborate.ranges import over_range, regroup_items
from pbsym.latex.read.elaborate.series import endless
from pbsym.latex.read.elaborate.sets import condition, member, sort_of
from pbsym.latex.read.elaborate.usage import builder_subject, name_of, stem_and_scripts
from pbsym.latex.read.scope import CHANCE, OUTCOME
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, ReadError, factors_of, run_of, unscripted
from pbsym.terms import (
    PROP,
    REAL,
    Function,
    Lambda,
    MeasureType,
    Num,
    Number,
    Size,
    Term,
    Var,
    all_of,
    between,
    compatible,
    ops,
    vocabulary,
)  # fmt: skip

EQUALITIES = ("=", "approx", ":=", "=:", "equiv")
ORDERS = {"<": ops.lt, "<=": ops.le, ">": ops.gt, ">=": ops.ge}
_DEFINITE = {"succ": vocabulary.positive_definite, "succeq": vocabulary.positive_semidefinite}
_CONVERSES = {"prec": "succ", "preceq": "succeq", "ni": "in", "supset": "subset", "gg": "ll"}
_UNREAD = {
    "propto": "a proportionality", "lesssim": "a bound up to a constant", "gtrsim": "a bound up to a constant",
    "asymp": "an order of growth", "to": "a convergence", "down to": "a convergence", "up to": "a convergence",
    "=c": "an equality up to a constant",
}  # fmt: skip

Claim = tuple[Term, Term, Term]


def read_relation(elab: Elaborator, left: Node, relation: str, right: Node) -> Claim:
    """The two sides, and the proposition. A list on one side makes the claim of each item."""
    if right.kind == "elided":
        elab.mark_opaque("", "the rows that the dots stand for are left out")
    left, right = (side.args[0] if side.kind == "elided" else side for side in (left, right))
    if relation.startswith("not "):
        one, other, claim = read_relation(elab, left, relation[4:], right)
        return one, other, ~claim
    if relation in _CONVERSES:
        other, one, claim = read_relation(elab, right, _CONVERSES[relation], left)
        return one, other, claim
    if relation in _UNREAD:
        raise ReadError(f"{_UNREAD[relation]} is not checked", left.end)
    is_listing = [part.kind for part in factors_of(right)] == ["number", "dots", "symbol"] and spell(left) in elab.local
    if relation == "=" and (is_listing or has_dots(right.items())) and name_of(left):
        relation = "in"
    if left.is_a("list", ",") and relation != "perp":
        return _of_each(elab, left, lambda item: read_relation(elab, item, relation, right))
    if right.is_a("list", ",") and relation in ORDERS:
        return _of_each(elab, right, lambda item: read_relation(elab, left, relation, item))
    if relation == "in":
        subject = elab.term(left)
        subject = subject if isinstance(sort_of(elab, right), Function | None) else at_point(subject)
        return subject, subject, member(elab, subject, right)
    if relation in (*EQUALITIES, "!="):
        one, other = _equated(elab, left, right)
        return one, other, one.ne(other) if relation == "!=" else one.eq(other)
    if relation in (*ORDERS, *_DEFINITE):
        return _ordered(elab, left, relation, right)
    return _about_chance(elab, left, relation, right)


def _of_each(elab: Elaborator, subjects: Node, claim_of: Callable[[Node], Claim]) -> Claim:
    items = list(subjects.args)
    claims: list[Claim] = []
    while has_dots(items):
        pattern = pattern_of(items)
        if pattern is None:
            raise ReadError("the dots follow no pattern that is known", subjects.start)
        del items[pattern.start : pattern.end]
        high = index(elab, pattern.high)
        counter, (one, other, claim) = general_item(elab, pattern, partial(claim_of, pattern.general))
        if name_of(pattern.general) and pattern.low.text == "1":
            elab.lengths[stem_and_scripts(pattern.general)[0]] = high
        every = ops.forall(Lambda(counter, ops.implies(between(Num(pattern.low.text), counter, high), claim)))
        claims.append((one, other, claim if claim is ops.TRUE else every))
    claims += map(claim_of, items)
    return claims[0][0], claims[0][1], all_of(*(claim for _, _, claim in claims if claim is not ops.TRUE))


def _equated(elab: Elaborator, left: Node, right: Node) -> tuple[Term, Term]:
    if elab.notation:
        return number(elab, left), number(elab, right)
    if (differentials := _differentials(elab, left, right)) is not None:
        return differentials
    if (sides := antiderivative(elab, left, right)) is not None:
        return sides
    if (sides := antiderivative(elab, right, left)) is not None:
        return sides[1], sides[0]
    if (events := _events(elab, left, right)) is not None:
        return events
    if (place := _built_over(elab, left, right)) is not None:
        return abstract(place, member(elab, place, left)), abstract(place, member(elab, place, right))
    one, other = elab.term(left), elab.term(right)
    for node, model in ((left, other), (right, one)):
        if isinstance(model.type, MeasureType) and not compatible(one.type, other.type):
            found = measure(elab, node, model.type.space)
            one, other = (found, other) if node is left else (one, found)
    if isinstance(one.type, Function) or isinstance(other.type, Function):
        one, other = at_point(one), at_point(other)
        _share_point(elab, one, other)
    if (one.type is PROP) != (other.type is PROP) and (left if one.type is PROP else right).is_a("group", "[]"):
        one, other = as_value(elab, one, left), as_value(elab, other, right)  # Iverson's bracket
    one, other = unify_sorts(elab, one, other)
    if not compatible(one.type, other.type):
        raise SortMismatch(f"one side is {a_sort(one.type)} and the other {a_sort(other.type)}", right.start)
    return one, other


def _events(elab: Elaborator, left: Node, right: Node) -> tuple[Term, Term] | None:
    r"""The sides of `A \cap B = \emptyset` as propositions, or None. Some write `\phi` for the empty set."""
    for built, plain in ((left, right), (right, left)):
        is_empty = plain.is_a("symbol", r"\emptyset", r"\phi", r"\Phi") or (
            plain.is_a("group", "{}") and not plain.args
        )
        if built.kind == "setop" and (is_empty or plain.is_a("symbol", r"\Omega")) and not elab.meanings(plain.text):
            sides = condition(elab, built), ops.FALSE if is_empty else ops.TRUE
            return sides if built is left else (sides[1], sides[0])
    return None


def _built_over(elab: Elaborator, left: Node, right: Node) -> Var | None:
    r"""A point of the space of `S`, if a side is a set such as `\{S : ...\}`."""
    subject = builder_subject(left) or builder_subject(right)
    if subject is None or not name_of(subject) or spell(subject) == OUTCOME.name:
        return None
    known = [meaning.term.type for meaning in lookup(elab, subject)]
    return point(next((kind for kind in known if not isinstance(kind, Number | Function)), REAL))


def _share_point(elab: Elaborator, one: Term, other: Term) -> None:
    """Make an undeclared side a function of the other side's point, as `r` is in `r = dQ/dP`."""
    for side, model in ((one, other), (other, one)):
        places = [var for var in model.variables if var is point(var.type)]
        if places and side in elab.origins:
            elab.depend([elab.origins[side]], places[0])


def _differentials(elab: Elaborator, left: Node, right: Node) -> tuple[Term, Term] | None:
    r"""The two measures that `dQ = r\,dP` says are equal, or None."""
    lhs, rhs = factors_of(left), [part for part in factors_of(right) if not part.is_a("op", " ", "*")]
    marks = ("d", r"\mathrm{d}")
    if len(lhs) != 2 or len(rhs) < 3 or not lhs[0].is_a("symbol", *marks) or not rhs[-2].is_a("symbol", *marks):
        return None
    if not all(is_measure(elab, node, conventions.PLAINLY_MEASURES) for node in (lhs[1], rhs[-1])):
        return None
    one, other = measure_pair(elab, lhs[1], rhs[-1])
    place = point(one.type.parts[0])
    weight = at_point(elab.term(run_of(rhs[:-2])))
    if place not in weight.variables:
        elab.depend(elab.guessed_in(weight), place)
    return one, ops.with_density(other, abstract(place, weight))


def _ordered(elab: Elaborator, left: Node, relation: str, right: Node) -> Claim:
    one, other = (as_value(elab, elab.term(node), node) for node in (left, right))
    if relation in _DEFINITE:
        one = as_matrix(elab, one, square=True)
    one, other = unify_sorts(elab, one, other)
    if relation in _DEFINITE and is_square(one):
        gap = one if other is ops.zeros(*one.type.parts) else one - other
        return one, other, _DEFINITE[relation](gap)
    if is_matrix(one) or is_matrix(other) or relation in _DEFINITE:
        raise SortMismatch(f"{a_sort(one.type)} and {a_sort(other.type)} have no order that is read", right.start)
    return one, other, ORDERS[relation](one, other)


def _random(elab: Elaborator, node: Node) -> Term:
    term = at_point(elab.term(node))
    if OUTCOME not in term.variables:
        uses = elab.guessed_in(term)
        elab.depend(
            uses[:1] if name_of(node) else [u for u in uses if conventions.letter(u.name) in conventions.RANDOM],
            OUTCOME,
        )
    return term


def _law(term: Term) -> Term:
    return (ops.vector_law if is_matrix(term) else ops.law)(CHANCE, Lambda(OUTCOME, term))


def _about_chance(elab: Elaborator, left: Node, relation: str, right: Node) -> Claim:
    if relation == "ll":
        if not all(is_measure(elab, node, conventions.PLAINLY_MEASURES) for node in (left, right)):
            raise ReadError("'much less than' is not checked", left.end)
        one, other = measure_pair(elab, left, right)
        return one, other, ops.absolutely_continuous(one, other)
    if relation == "sim":
        return _distributed(elab, left, right)
    if relation == "=d":
        one, other = _law(_random(elab, left)), _law(_random(elab, right))
        return one, other, one.eq(other)
    if relation == "perp":
        one, other = elab.term(left), elab.term(right)
        if is_matrix(one) and is_matrix(other) and OUTCOME not in (*one.variables, *other.variables):
            if one.type is not other.type or one.type.parts[1] != Size(1):
                raise SortMismatch("only vectors of one length are read as orthogonal", right.start)
            return one, other, ops.trace(ops.transpose(one) * other).eq(0)
        one, other = _random(elab, left), _random(elab, right)
        return one, other, ops.independent(CHANCE, Lambda(OUTCOME, one), Lambda(OUTCOME, other))
    if relation == "subset":
        return _included(elab, left, right)
    raise ReadError(f"the relation {relation} is not read", left.end)


def _distributed(elab: Elaborator, left: Node, right: Node) -> Claim:
    is_distribution = is_measure(elab, right) or family_by_symbol(elab, right)
    if not is_distribution and not (name_of(left) and conventions.is_capital(display(right))):
        raise ReadError("an asymptotic equivalence is not checked", left.end)
    distribution = measure(elab, right)
    subject, space = _random(elab, left), distribution.type.parts[0]
    elab.suggest(subject, space)
    if OUTCOME not in subject.variables and not name_of(left):
        subject = elab.opaque(left, "this random quantity", space, OUTCOME)
    if elab.scope.draws.get(subject) is distribution:
        return subject, distribution, ops.TRUE
    if OUTCOME not in subject.variables or not compatible(subject.type, space):
        raise SortMismatch(f"{display(left)} is no random variable that could have this distribution", left.start)
    if not isinstance(space, Number) and not is_matrix(subject):
        raise ReadError(f"only a draw can have a distribution on {space}", left.start)
    return _law(subject), distribution, _law(subject).eq(distribution)


def _included(elab: Elaborator, left: Node, right: Node) -> Claim:
    kind = sort_of(elab, right) or sort_of(elab, left)
    nodes = [node for side in (left, right) for node in side.walk()]
    has_event = any(known.term.type is PROP for node in nodes for known in elab.meanings(node.text))
    place = _built_over(elab, left, right)
    if place is None and (has_event or (kind is None and any(node.kind == "sign" for node in nodes))):
        one, other = condition(elab, left), condition(elab, right)
        return one, other, ops.implies(one, other)
    place = point(kind or elab.usual_space()) if kind or place is None else place
    one, other = member(elab, place, left), member(elab, place, right)
    return one, other, ops.forall(abstract(place, ops.implies(one, other)))


def chain(elab: Elaborator, node: Node) -> Term:
    steps = [node.args[at : at + 3] for at in range(0, len(node.args) - 1, 2)]
    return all_of(*(read_relation(elab, left, sign.text, right)[2] for left, sign, right in steps))


def _is_numeric(node: Node) -> bool:
    r"""Whether an operand of `\lor` plainly is a number, so that the sign means a maximum."""
    first = factors_of(node)[0]
    letter = unscripted(first).text if unscripted(first).kind == "symbol" else "p"
    is_small = not conventions.is_capital(letter) and letter not in ("p", "q", "r", r"\phi", r"\varphi", r"\psi")
    return (
        is_small
        or first.kind in ("number", "fraction", "root")
        or unscripted(first).is_a("operator", "Pr", "log", "exp")
    )


def logic(elab: Elaborator, node: Node) -> Term:
    if node.text in ("forall", "exists"):
        variables, limit, body = over_range(elab, node.args[0], lambda: condition(elab, node.args[1]))
        if limit is not ops.TRUE:
            body = ops.implies(limit, body) if node.text == "forall" else limit & body
        return (vocabulary.for_all if node.text == "forall" else vocabulary.there_is)(*variables, body)
    if (
        has_dots(node.args)
        and (pattern := pattern_of(node.args) or endless(node.args))
        and node.text in ("list", "and", "or")
    ):
        if (pattern.start, pattern.end) == (0, len(node.args)):
            return from_pattern(elab, "bigcup" if node.text == "or" else "bigcap", pattern, condition)
    if (
        node.text in ("and", "or")
        and all(part.kind != "sum" for part in node.args)
        and any(map(_is_numeric, node.args))
    ):
        return reduce(ops.minimum if node.text == "and" else ops.maximum, [number(elab, part) for part in node.args])
    parts = [condition(elab, part) for part in (regroup_items(node.args) if node.text == "list" else node.args)]
    if node.text == "iff":
        return all_of(*(one.eq(other) for one, other in zip(parts, parts[1:], strict=False)))
    if node.text == "implies":
        return all_of(*(ops.implies(one, other) for one, other in zip(parts, parts[1:], strict=False)))
    return reduce(ops.or_, parts) if node.text == "or" else all_of(*parts)
