"""What a property in words says as a proposition: independent, bounded, convex, positive definite."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import combinations

from pbsym.latex.read import Scope, expression_readings, spell
from pbsym.latex.read.elaborate.usage import builder_subject
from pbsym.latex.read.scope import CHANCE, OUTCOME, Meaning, mass_facts
from pbsym.prose import syntax
from pbsym.prose.elaborate.function_properties import function_classes, may_mean_another_class, of_function, subgradient
from pbsym.prose.elaborate.members import INDEX, NotUnderstood, at_its_index, for_each, is_family, member_of
from pbsym.prose.elaborate.regions import EVERYWHERE, region
from pbsym.prose.elaborate.sequences import last_member
from pbsym.prose.entries import (
    ADAPTED,
    APPEALED_TO,
    FILTRATION,
    KNOWN_GIVEN,
    LOCAL,
    OF_INDEPENDENCE,
    PREDICTABLE,
    WITH_A_CONSTANT,
    Entry,
    Kind,
)
from pbsym.prose.syntax import name_in_scope
from pbsym.terms import (
    INT,
    PROP,
    REAL,
    Function,
    Lambda,
    MatrixType,
    MeasureType,
    Num,
    Number,
    Term,
    Var,
    for_all,
    fresh,
    if_then,
    ops,
    vocabulary,
)  # fmt: skip

_OTHER_INDEX = Var("j", INT)
_OF_MATRICES = {
    "positive definite": vocabulary.positive_definite,
    "positive semidefinite": vocabulary.positive_semidefinite,
    "symmetric": vocabulary.symmetric,
}
_HARMLESS = (
    "measurable",
    FILTRATION,
    ADAPTED,
    PREDICTABLE,
    KNOWN_GIVEN,
    "dependent",
    "finite divergence",
    "positive",
    "uniform",
    "point mass",
    "integrable",
    "square integrable",
)


def propositions(entry: Entry, scope: Scope, claim: Term, entries: Sequence[Entry]) -> list[Term]:
    """For use in deciding `claim`, of whose context `entries` are the rest."""
    meanings = [_meaning(scope, *name_in_scope(one)) or _meaning(scope, spell(one), 0) for one in entry.subjects]
    if not entry.subjects:
        meanings = list(_meant_by(entry, scope, entries))
    known = [meaning for meaning in meanings if meaning]
    if entry.words in ("independent", "iid") and any(
        syntax.arguments(subject) is not None for subject in entry.subjects
    ):
        raise NotUnderstood
    members = [subject for subject in entry.subjects if name_in_scope(subject)[1] and not syntax.is_row(subject)]
    if entry.words == "independent" and len(members) > 1:  # X_i and X_j, or X_i and Y_i, may be so only in pairs
        raise NotUnderstood
    if entry.words in ("independent", "iid", "uncorrelated"):
        used = last_member(member_of(known[0]), claim, entries) if len(known) == len(meanings) == 1 else None
        is_open_ended = all(syntax.is_row(row) and row.args[-1].kind == "dots" for row in entry.subjects)
        if used is not None and entry.subjects and (is_open_ended or (members and not entry.binds)):
            known = [replace(known[0], extent=None)]  # its length was only guessed, from a sum
        return list(_jointly(entry.words, known, used))
    if entry.words == "disjoint" and known:
        return list(_disjoint(known))
    if entry.words == "partition" and known:
        return [_partition(known, len(entry.subjects))]
    if entry.words == "orthogonal":
        said = (other.words for other in entries if other.kind is Kind.MENTION and other.keys == entry.keys)
        is_of_each = any("orthogonal matri" in words and "mutually" not in words for words in said)
        return list(_orthogonal([meaning.term for meaning in known], is_of_each))
    numbers = [meaning.term for meaning in known if isinstance(meaning.term.type, Number)]
    if entry.words == "sums to one" and len(numbers) == len(entry.subjects) > 1:
        return [reduce(ops.add, numbers).eq(1)]
    if entry.words == "conjugate" and len(numbers) == len(entry.subjects) == 2:
        ranges = (other for other in entries if other.is_range and other.keys & entry.keys)
        if any(one.relation not in ("<", ">") or (one.interval or (0, 0))[0] < 1 for one in ranges):
            raise NotUnderstood  # one of them may be ∞, or negative
        return [ops.add(1 / numbers[0], 1 / numbers[1]).eq(1), *(number > 1 for number in numbers)]
    if entry.words in (*WITH_A_CONSTANT, "subgradient") and may_mean_another_class(entry, entries):
        raise NotUnderstood
    if entry.words == "subgradient" and len(known) == 1:
        return [subgradient(entry, scope)]
    if entry.words in (*WITH_A_CONSTANT, "convex", "concave") and (
        classes := [*function_classes(entry, known, scope, claim)]
    ):
        return classes
    if entry.words in LOCAL and entry.trees:
        found = [fact for meaning in known for fact in _in_a_region(entry, meaning, scope, claim, entries)]
    else:
        found = [fact for meaning in known for fact in _of_one(entry, meaning, scope)]
    if known and not found and entry.words not in (*_HARMLESS, "independent of"):
        raise NotUnderstood
    return found


def sizes_of_subsets(entries: Sequence[Entry], scope: Scope) -> Iterator[Term]:
    r"""That |A| ≤ |B|, for finite sets with `A \subset B` or `A = \{x \in B : ...\}`."""
    for entry in entries:
        whole = entry.trees[1] if entry.relation == "subset" and entry.kind is Kind.CONDITION else None
        if entry.kind is Kind.DEFINITION and entry.trees[1].kind == "group" and builder_subject(entry.trees[1]):
            head = entry.trees[1].args[0].args[0]
            whole = head.args[2] if head.kind == "chain" else None
        sets = [_meaning(scope, spell(tree), 0) for tree in (entry.trees[0], whole)] if whole else []
        sizes = [known.extent for known in sets if known and known.role == "finite set" and known.extent is not None]
        if len(sizes) == 2 and not entry.chance and not entry.binds:
            yield sizes[0] <= sizes[1]


def _meant_by(independence: Entry, scope: Scope, entries: Sequence[Entry]) -> list[Meaning]:
    """Words that name no variable speak of all so far, unless the text has said which of them are independent."""
    place = entries.index(independence)
    said = entries[:place]
    groups = [entry.symbols for entry in said if entry.words in OF_INDEPENDENCE and entry.subjects]
    newer = {letter for entry in entries[place:] if entry.renews for letter in entry.letters}
    if any(
        entry.words == "dependent"
        or (entry.kind is not Kind.PROPERTY and "independen" in entry.words and entry.kind is not Kind.MENTION)
        for entry in said
    ):
        raise NotUnderstood
    is_tied = any(e.words == "uncorrelated" or (e.kind is Kind.RESTRICTION and len(e.subjects) > 1) for e in said)
    if is_tied and not groups and independence.source == APPEALED_TO:  # the text has said what holds, and it is less
        raise NotUnderstood
    random = {name: held[0] for name, held in scope.meanings.items() if is_random_variable(held[0])}
    meant = {name: meaning for name, meaning in random.items() if name.partition("_")[0] not in newer}
    if not groups or independence.source != APPEALED_TO:
        return list(meant.values())
    if not any({name.partition("_")[0] for name in meant} <= group for group in groups):
        raise NotUnderstood
    return []


def _meaning(scope: Scope, name: str, indices: int) -> Meaning | None:
    held = scope.meanings.get(name, ())
    return next((meaning for meaning in held if meaning.indices == indices), held[0] if held else None)


def is_random_variable(meaning: Meaning) -> bool:
    """A random variable or a family of them, and no expression in one."""
    member = member_of(meaning)
    return member.op is ops.call and member.args[1] is OUTCOME


def _variable(term: Term) -> Term:
    return Lambda(OUTCOME, term)


def _same_law(one: Term, other: Term) -> Term:
    return ops.law(CHANCE, _variable(one)).eq(ops.law(CHANCE, _variable(other)))


def _jointly(words: str, meanings: Sequence[Meaning], used: Term | None) -> Iterator[Term]:
    """`used` serves as the length of a family that has none."""
    random = [meaning for meaning in meanings if OUTCOME in meaning.term.variables]
    for family in (meaning for meaning in random if meaning.indices == 1):
        length = used if family.extent is None else family.extent
        if length is None or words == "uncorrelated":
            raise NotUnderstood
        yield ops.independent_family(CHANCE, length, Lambda(INDEX, _variable(member_of(family))))
        if words == "iid":
            yield for_all(INDEX, _same_law(member_of(family), family.term(1)))
    single = [meaning.term for meaning in random if not meaning.indices]
    if single and len(single) < len(random):
        raise NotUnderstood
    for one, other in combinations(single, 2):
        if words == "uncorrelated":
            yield vocabulary.covariance(CHANCE, _variable(one), _variable(other)).eq(0)
        else:
            yield ops.independent(CHANCE, _variable(one), _variable(other))
    if words != "uncorrelated" and len(single) > 2:  # each is independent of all before it, taken together
        together = single[0]
        for before, one in zip(single[1:], single[2:], strict=False):
            together = ops.pair(together, before)
            yield ops.independent(CHANCE, _variable(together), _variable(one))
    if words == "iid":
        yield from (_same_law(other, single[0]) for other in single[1:])


def _disjoint(events: Sequence[Meaning]) -> Iterator[Term]:
    if any(member_of(event).type is not PROP for event in events) or (len(events) > 1 and any(map(is_family, events))):
        raise NotUnderstood
    if is_family(events[0]):
        apart = ~(events[0].term(INDEX) & events[0].term(_OTHER_INDEX))
        yield for_all(INDEX, _OTHER_INDEX, OUTCOME, if_then(INDEX.ne(_OTHER_INDEX), apart))
    yield from (for_all(OUTCOME, ~(one.term & other.term)) for one, other in combinations(events, 2))


def _partition(events: Sequence[Meaning], count: int) -> Term:
    """Exactly one of them occurs."""
    first, has_a_family = events[0], any(map(is_family, events))
    if any(member_of(event).type is not PROP for event in events) or len(events) != count:
        raise NotUnderstood
    shares = [vocabulary.indicator(member_of(event)) for event in events]
    if not has_a_family and count > 1:
        return for_all(OUTCOME, reduce(ops.add, shares).eq(1))
    if not has_a_family or count > 1 or first.extent is None:
        raise NotUnderstood
    return for_all(OUTCOME, ops.summation(Num(1), first.extent, Lambda(INDEX, shares[0])).eq(1))


def _orthogonal(terms: Sequence[Term], is_of_each: bool) -> Iterator[Term]:
    """Of vectors, that they are at right angles; of square matrices, that each has its transpose for an inverse."""
    shapes = [term.type for term in terms if isinstance(term.type, MatrixType)]
    if len(shapes) == len(terms) > 1 and all(shape.columns.value == 1 for shape in shapes):
        yield from (vocabulary.dot(one, other).eq(0) for one, other in combinations(terms, 2))
    elif len(shapes) == len(terms) > 0 and (is_of_each or len(terms) == 1) and all(s.rows is s.columns for s in shapes):
        for term, shape in zip(terms, shapes, strict=True):
            yield (ops.transpose(term) @ term).eq(ops.identity(shape.rows))
    else:
        raise NotUnderstood


def _diagonal(matrix: Term) -> Iterator[Term]:
    """Its entries off the diagonal are zero. That a square one is then symmetric is said for the prover."""
    height, width = matrix.type.parts
    i, j = (fresh(name, INT, matrix.variables) for name in "rc")
    inside = (vocabulary.between(1, at, vocabulary.dimension(size)) for at, size in ((i, height), (j, width)))
    yield for_all(i, j, if_then(*inside, i.ne(j), ops.entry(matrix, i, j).eq(0)))
    if height is width:
        yield vocabulary.symmetric(matrix)


def _of_one(entry: Entry, meaning: Meaning, scope: Scope) -> Iterator[Term]:
    words, term = entry.words, member_of(meaning)
    given = [at_its_index(expression_readings(tree, scope)[0].left, entry, meaning) for tree in entry.trees]
    if words == "sums to one" and meaning.role == "mass":
        yield mass_facts(meaning)[1]
    elif words in ("sums to one", "sums to", "unit length") and (meaning.indices == 1 or meaning.role == "mass"):
        if meaning.extent is None:
            raise NotUnderstood
        item = meaning.term(INDEX) ** 2 if words == "unit length" else meaning.term(INDEX)
        yield ops.summation(Num(1), meaning.extent, Lambda(INDEX, item)).eq(given[0] if given else 1)
    elif isinstance(term.type, MatrixType):
        if words in _OF_MATRICES:
            yield for_each(meaning, _OF_MATRICES[words](term))
        elif words in ("idempotent", "projection") and term.type.rows is term.type.columns:
            yield for_each(meaning, (term @ term).eq(term))
            yield from [for_each(meaning, vocabulary.symmetric(term))] * (words == "projection")
        elif words == "full column rank":
            yield for_each(meaning, ops.det(ops.transpose(term) @ term).ne(0))
        elif words == "orthogonal to" and given[0].type is term.type and not meaning.indices:
            yield vocabulary.dot(term, given[0]).eq(0)
        elif words == "diagonal":
            yield from (for_each(meaning, claim) for claim in _diagonal(term))
        elif words in ("invertible", "unit length"):
            yield for_each(meaning, ops.det(term).ne(0) if words == "invertible" else vocabulary.norm(term).eq(1))
    elif OUTCOME in term.variables and isinstance(term.type, Number):
        yield from (for_each(meaning, claim) for claim in _of_random(words, term, given))
    elif words in ("increasing", "decreasing") and is_family(meaning) and isinstance(term.type, Number):
        order = ops.le if words == "increasing" else ops.ge
        ends = [ops.le(0, INDEX), *([] if meaning.extent is None else [_OTHER_INDEX <= meaning.extent])]
        yield for_all(
            INDEX, _OTHER_INDEX, if_then(*ends, INDEX <= _OTHER_INDEX, order(term, meaning.term(_OTHER_INDEX)))
        )
    elif isinstance(term.type, Function) and meaning.role == "value":
        yield from of_function(words, term)
    elif term.op is ops.call and isinstance(term.args[1], Var):  # a function that is written without its argument
        yield from of_function(words, term.args[0])
    elif isinstance(term.type, MeasureType) and words == "finite divergence":
        others = [
            held[0].term
            for held in scope.meanings.values()
            if held[0].term.type is term.type and held[0].term is not term
        ]
        if len(others) == 1:
            yield vocabulary.KL(term, others[0]) < ops.INFINITY


def _of_random(words: str, term: Term, given: Sequence[Term]) -> Iterator[Term]:
    variable = _variable(term)
    if words == "bounded":
        yield vocabulary.bounded(variable)
    elif words in ("integrable", "square integrable"):
        yield ops.finite(ops.integral(CHANCE, variable))
        if words == "square integrable":
            yield ops.finite(ops.integral(CHANCE, _variable(term**2)))
    elif words in ("sub-gaussian", "variance proxy") and (proxy := _variance_proxy(words, given[0])) is not None:
        rate = fresh(r"\lambda", REAL, (*term.variables, *proxy.variables))
        mean = ops.integral(CHANCE, variable)
        moment = ops.integral(CHANCE, _variable(ops.exp(rate * (term - mean))))
        yield from (ops.finite(mean), for_all(rate, moment <= ops.exp(rate**2 * proxy / 2)))
    elif words in ("copy", "independent of") and OUTCOME in given[0].variables:
        yield ops.independent(CHANCE, _variable(given[0]), variable)
        if words == "copy":
            yield _same_law(term, given[0])


def _variance_proxy(words: str, parameter: Term) -> Term | None:
    """The σ² of "σ-sub-Gaussian" or "σ²-sub-Gaussian". Of another letter, authors differ on whether to square it."""
    if words == "variance proxy" or parameter is Num(1) or (parameter.op is ops.power and parameter.args[1] is Num(2)):
        return parameter
    name = parameter.args[0] if parameter.op is ops.call else parameter
    return parameter**2 if isinstance(name, Var) and name.name.partition("_")[0] in (r"\sigma", "R") else None


def _in_a_region(entry: Entry, meaning: Meaning, scope: Scope, claim: Term, entries: Sequence[Entry]) -> Iterator[Term]:
    term = member_of(meaning)
    function = term.args[0] if term.op is ops.call and isinstance(term.args[1], Var) else term
    inside = region(entry.trees[0], function, claim, scope, entries)
    if inside is EVERYWHERE:
        yield from _of_one(replace(entry, trees=()), meaning, scope)
    elif inside and isinstance(function.type, Function) and entry.words != "bounded":
        yield from of_function(entry.words, function, inside)
