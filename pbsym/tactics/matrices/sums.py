"""A finite sum of matrices, which is the table of the sums of their entries: it is linear, and its norm is bounded."""

from collections.abc import Iterator
from functools import reduce

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import i, j, k
from pbsym.tactics.binders import enter, monotonicity
from pbsym.tactics.context import Context
from pbsym.tactics.conv import rhs, trans
from pbsym.tactics.index import as_implication
from pbsym.tactics.law import make_lemma
from pbsym.tactics.laws.entrywise import by, expand_entries, termwise
from pbsym.tactics.matrices import entries
from pbsym.tactics.matrices.words import shape
from pbsym.terms import INT, Fn, Lambda, Matrix, Term, Var, for_all, ops
from pbsym.terms.vocabulary import dot, norm

X, A = Var("X", Fn(INT, Matrix("r", "c"))), Var("A", Matrix("c", "r"))
_ROW, _COLUMN, _FACTOR = Var("row", INT), Var("column", INT), Var("c")


def _total(term: Term) -> Term:
    return ops.summation(i, j, Lambda(k, term))


_SUM = ops.tabulate(ops.zeros("r", "c"), Lambda(_ROW, Lambda(_COLUMN, _total(X(k)[_ROW, _COLUMN]))))


def linearity_of_a_matrix_sum(context: Context, goal: Term) -> Theorem:
    """In the entries, the sum over the terms moves inside those over the rows and the columns."""
    written = expand_entries(goal.args[1])
    written = trans(written, by("sum_swap", rhs(written)))
    written = trans(written, termwise(rhs(written), lambda total, _: by("sum_swap", total)))
    inner = Context(parent=context, simplifiers=[entries.in_entries])
    left, right = inner.normal(goal.args[0]), trans(written, inner.normal(rhs(written)))
    return trans(left, kernel.symmetry(right))


of_a_trace = make_lemma(
    linearity_of_a_matrix_sum, ops.trace(A @ _SUM).eq(_total(ops.trace(A @ X(k)))), {}, in_library=True
)


def outside_traces(context: Context, term: Term) -> Theorem | None:
    """A simplifier: ⊢ the trace of a product with a sum among its factors = the sum of the traces."""
    letters = entries.factors(term.args[0]) if term.op is ops.trace else []
    bare = [letter.args[0] if letter.op is ops.transpose else letter for letter in letters]
    if (place := next((at for at, letter in enumerate(bare) if entries.summands(letter)), None)) is None:
        return None
    names = [Var(f"?factor{at}", letter.type) for at, letter in enumerate(bare)]
    word = [
        name if one is other else ops.transpose(name) for name, one, other in zip(names, letters, bare, strict=True)
    ]
    generic = ops.trace(_shaped_like(term.args[0], iter(word)))
    rest = reduce(ops.matrix_mul, [*word[place + 1 :], *word[:place]] or [ops.identity(shape(word[place])[0])])
    rest = rest if word[place] is names[place] else ops.transpose(rest)
    turned = Context().prove(generic.eq(ops.trace(rest @ names[place])))
    turned = kernel.instantiate(turned, dict(zip(names, bare, strict=True)))
    return trans(turned, context.apply(of_a_trace(), A=rhs(turned).args[0].args[0], **entries.summands(bare[place])))


def _shaped_like(product: Term, letters: Iterator[Term]) -> Term:
    if product.op is not ops.matrix_mul:
        return next(letters)
    return ops.matrix_mul(*(_shaped_like(part, letters) for part in product.args))


def triangle_inequality(context: Context, goal: Term) -> Theorem:
    """⟨S, S⟩ is the sum of the ⟨S, X_k⟩, and each of those is at most ‖S‖ ‖X_k‖."""
    whole = Var("S", _SUM.type)
    products, lengths = _total(dot(whole, X(k))), goal.args[1]
    scope = enter(context, products)
    each = scope.context.prove(scope.body <= norm(whole) * norm(X(scope.var)))
    bound = monotonicity(context, products, scope, each)
    facts = [bound, context.prove(rhs(bound).eq(norm(whole) * lengths)), context.prove(ops.finite(products))]
    facts += [context.prove((norm(whole) ** 2).eq(dot(whole, whole)) & (norm(whole) >= 0))]
    split = Context(parent=context, simplifiers=[outside_traces]).prove(dot(whole, _SUM).eq(products))
    facts = [kernel.instantiate(fact, {whole: _SUM}) for fact in (*facts, split)]
    return kernel.arithmetic(goal, *facts, context.prove(lengths >= 0), context.prove(ops.finite(lengths)))


triangle = make_lemma(triangle_inequality, norm(_SUM) <= _total(norm(X(k))), {}, in_library=True)

_ONE, _OTHER, _DIRECTION = (Var(name, _SUM.type) for name in "MNB")
_DIRECTIONS = for_all(_DIRECTION, dot(_DIRECTION, _ONE).eq(dot(_DIRECTION, _OTHER)))


def equal_inner_products(context: Context, goal: Term) -> Theorem:
    """Their difference has no length, so it vanishes."""
    gap, zero = _ONE + ops.scale(-1, _OTHER), ops.zeros("r", "c")
    split = context.prove(dot(gap, gap).eq(dot(gap, _ONE) - dot(gap, _OTHER)))
    facts = split, kernel.specialise(kernel.assume(_DIRECTIONS), gap), as_implication("dot_positive", A=gap)
    return Context([kernel.arithmetic(gap.eq(zero), *facts)]).prove(goal)


equal_by_directions = make_lemma(equal_inner_products, _ONE.eq(_OTHER), {"directions": _DIRECTIONS})


def homogeneity(context: Context, goal: Term) -> Theorem:
    return context.given(context.prove((goal.args[0] ** 2).eq(_FACTOR**2 * norm(_ONE) ** 2))).prove(goal)


norm_of_a_multiple = make_lemma(homogeneity, norm(_FACTOR * _ONE).eq(abs(_FACTOR) * norm(_ONE)), {}, in_library=True)
