"""What a property of a function says as a proposition: convex, increasing, Lipschitz, smooth, a subgradient."""

from collections.abc import Iterator, Sequence
from functools import reduce

from pbsym.function_classes import OF_NUMBERS, OF_VECTORS
from pbsym.latex.read import Scope, expression_readings
from pbsym.latex.read.scope import Meaning
from pbsym.latex.read.tree import branch
from pbsym.prose import syntax
from pbsym.prose.clauses import Force
from pbsym.prose.elaborate.members import NotUnderstood, at_its_index, for_each, member_of
from pbsym.prose.elaborate.regions import EVERYWHERE
from pbsym.prose.entries import OTHER_CLASSES, WITH_A_CONSTANT, Entry
from pbsym.terms import (
    INT,
    NAT,
    REAL,
    Function,
    Lambda,
    MatrixType,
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

_X, _Y = Var("x"), Var("y")


def subgradient(entry: Entry, scope: Scope) -> Term:
    """Of the function and at the point that are its trees, for each index that they share with the subject."""
    free = sorted(syntax.symbols(*entry.subjects[0].args[1:]) - {*scope.meanings})
    scope = reduce(lambda known, index: known.declare(index, INT), free, scope)
    call = branch("run", "", entry.trees[0], branch("group", "()", entry.trees[1]))
    slope, value = (expression_readings(tree, scope)[0].left for tree in (entry.subjects[0], call))
    if value.op is not ops.call or slope.type is not value.args[1].type:
        raise NotUnderstood
    classes = OF_VECTORS if isinstance(slope.type, MatrixType) else OF_NUMBERS
    fact = classes.subgradient(*value.args, slope)
    running = syntax.symbols(*entry.trees) if entry.force is not Force.EXISTS else frozenset()
    return for_all(*(v for v in slope.variables if v.type in (INT, NAT) and v.name in running), fact)


def may_mean_another_class(entry: Entry, entries: Sequence[Entry]) -> bool:
    """In another norm or convention, as in "C²-smooth", or as the ∂ of a concave function."""
    if entry.words == "subgradient" and any(other.words == "concave" for other in entries):
        return True
    is_an_order = entry.trees[0].kind == "sup" and syntax.letter(entry.trees[0]) in ("C", r"\mathcal{C}")
    return is_an_order or any(other.words in (OTHER_CLASSES, "other norms") for other in entries)


def function_classes(entry: Entry, meanings: Sequence[Meaning], scope: Scope, claim: Term) -> Iterator[Term]:
    """That each function is Lipschitz, smooth or strongly convex; or convex, if it is one of a vector."""
    is_plain = entry.words not in WITH_A_CONSTANT
    constant = Num(0) if is_plain else expression_readings(entry.trees[0], scope)[0].left
    for meaning in meanings if not (is_plain and entry.trees) and isinstance(constant.type, Number) else ():
        function = member_of(meaning)
        domain, image = function.type.parts if isinstance(function.type, Function) else (None, None)
        is_of_vectors = isinstance(domain, MatrixType) and domain.columns.value == 1
        if not isinstance(image, Number) or not (is_of_vectors or (domain is REAL and not is_plain)):
            continue
        classes, point = OF_VECTORS if is_of_vectors else OF_NUMBERS, fresh("x", domain, function.variables)
        slopes = (part for part in claim.walk() if part.op in (ops.derivative, vocabulary.gradient))
        has_a_slope = any(meaning.term in slope.args[0].variables for slope in slopes)
        own = at_its_index(constant, entry, meaning)
        convexity = [classes.below_chords, *[classes.above_tangents] * has_a_slope]
        chosen = {"lipschitz": [classes.lipschitz], "smooth": [classes.smooth]}.get(entry.words, convexity)
        function = Lambda(point, -function(point)) if entry.words == "concave" else function
        yield from (for_each(meaning, one(function, own)) for one in chosen)
        if constant.variables:
            yield for_each(meaning, own >= 0 if entry.words == "lipschitz" else own > 0)


def of_function(words: str, function: Term, inside: Lambda = EVERYWHERE) -> Iterator[Term]:
    domain, image = function.type.parts
    if words == "measurable":
        yield vocabulary.jointly_measurable(function) if isinstance(image, Function) else ops.measurable(function)
    elif words == "bounded" and isinstance(image, Number):
        yield vocabulary.bounded(function)
    elif words == "differentiable" and isinstance(domain, MatrixType):
        yield ops.TRUE  # a gradient is taken to exist where it is written
    elif domain is not REAL or not isinstance(image, Number):
        return
    elif words in ("convex", "concave"):
        yield getattr(vocabulary, words)(inside, function)
    elif words in ("increasing", "decreasing"):
        x, y = (fresh(name, REAL, (*inside.variables, *function.variables)) for name in "xy")
        low, high = (x, y) if words == "increasing" else (y, x)
        limits = [] if inside is EVERYWHERE else [inside(x), inside(y)]
        yield for_all(x, y, if_then(*limits, x <= y, function(low) <= function(high)))
    elif words in ("differentiable", "twice differentiable"):
        slope = Lambda(_X, ops.derivative(function, _X))
        yield for_all(_X, ops.finite(slope(_X)))
        if words == "twice differentiable":
            yield for_all(_Y, ops.finite(ops.derivative(slope, _Y)))
