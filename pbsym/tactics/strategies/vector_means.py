"""Means of what is linear or quadratic in a random vector, written in terms of E[x] and E[xxᵀ]."""

from collections.abc import Iterator, Sequence
from functools import reduce

from pbsym import kernel
from pbsym.errors import Refusal
from pbsym.kernel import Theorem
from pbsym.tactics.binders import congruence, enter_canonically
from pbsym.tactics.context import Context
from pbsym.tactics.conv import binder, eq_mpr, lhs, rewrite, rewrite_right, rhs, trans
from pbsym.tactics.matrices import means
from pbsym.tactics.matrices.entries import factors
from pbsym.tactics.matrices.forms import algebra
from pbsym.tactics.matrices.words import letters_of, shape, terms_of
from pbsym.tactics.polynomials import ONE, Expansion
from pbsym.tactics.simp.linear import normal_body
from pbsym.tactics.strategies.termwise import unfold_abbreviations
from pbsym.terms import Lambda, MatrixType, Num, Term, Var, ops
from pbsym.terms.vocabulary import matrix_mean


def by_vector_means(context: Context, goal: Term) -> Theorem | None:
    """The goal by algebra, once each such mean in it is known."""
    stated = [fact for fact in context.ground if fact.conclusion.op is ops.eq and lhs(fact).op is matrix_mean]
    if not stated and all(part.op is not matrix_mean for part in goal.walk()):
        return None
    moments = [solved for fact in stated for solved in _solved(context, fact)]
    written = _with_plain_means(context, goal)
    written = rewrite_right(written, *moments)
    if goal.op is not ops.eq or not isinstance(goal.args[0].type, MatrixType):
        written = trans(written, unfold_abbreviations(rhs(written)))
    known = [fact for mean in _means(rhs(written), ops.integral) for fact in _parts(context, mean, moments)]
    proof = context.given(*known).check(rhs(written), deep=True) if known or rhs(written) is not goal else None
    return proof and eq_mpr(written, proof)


def _means(term: Term, op: object) -> list[Term]:
    return [
        *{part.key: part for part in term.walk() if part.op is op and {*part.variables} <= {*term.variables}}.values()
    ]


def _with_plain_means(context: Context, term: Term) -> Theorem:
    """⊢ term = the term with each mean of a matrix in it moved inside all sums and constant factors."""
    step = rewrite(term, *(_expanded(context, mean) for mean in _means(term, matrix_mean)))
    return step if rhs(step).key == term.key else trans(step, _with_plain_means(context, rhs(step)))


def _expanded(context: Context, mean: Term) -> Theorem:
    var = context.fresh(binder(mean).var, mean)
    inner, body = context.given(bound=var), binder(mean)(var)
    terms = [*terms_of(rhs(algebra(inner).plain.expand(body)))]
    parts = [_grouped(word, var) if number is ONE else number * _grouped(word, var) for number, word in terms]
    if not parts or any(var in number.variables for number, _ in terms):
        return kernel.reflexivity(mean)
    try:
        if (whole := reduce(ops.matrix_add, parts)) is body:
            return _linear(context, mean)[0]
        same = kernel.generalise(var, inner.prove(body.eq(whole)))
        value, *exists = _linear(context, matrix_mean(mean.args[0], grouped := Lambda(var, whole)))
        return trans(context.apply(means.of_equal_matrices(), mean, same, *exists, side=0, Y=grouped), value)
    except Refusal:
        return kernel.reflexivity(mean)


def _grouped(word: Term, var: Var) -> Term:
    """The product with its random letters, and those between them, in one bracket."""
    letters = letters_of(word)
    if not (places := [at for at, letter in enumerate(letters) if var in letter.variables]):
        return _product(letters) if letters else word
    runs = letters[: places[0]], letters[places[0] : places[-1] + 1], letters[places[-1] + 1 :]
    return _product([_product(run) for run in runs if run])


def _product(letters: Sequence[Term]) -> Term:
    return reduce(ops.matrix_mul, letters)


def _linear(context: Context, mean: Term) -> tuple[Theorem, ...]:
    """⊢ the mean = its value by linearity; and that it exists, unless it is its own value."""
    var, body = binder(mean).var, binder(mean).body
    random, fixed = ([arg for arg in body.args if (var in arg.variables) is flag] for flag in (True, False))
    if var not in body.variables:
        law, random, values = means.of_a_constant, [], {"A": body}
    elif body.op is ops.matrix_add:
        law, random, values = means.of_a_sum, [*body.args], {}
    elif body.op is ops.transpose:
        law, values = means.of_a_transpose, {}
    elif body.op is ops.scale and fixed == [body.args[0]]:
        law, values = means.of_a_multiple, {"c": fixed[0]}
    elif body.op is ops.matrix_mul and fixed:
        law = means.of_a_left_multiple if fixed[0] is body.args[0] else means.of_a_right_multiple
        values = {"A": fixed[0]}
    else:
        return (kernel.reflexivity(mean),)
    values |= {name: Lambda(var, part) for name, part in zip("XY", random, strict=False)}
    inside = [_linear(context, matrix_mean(mean.args[0], Lambda(var, part))) for part in random]
    premises = (exists for found in inside for exists in found[1:])
    value, exists = kernel.conjuncts(context.apply(law(), None, *premises, deep=True, P=mean.args[0], **values))
    return rewrite_right(value, *(found[0] for found in inside)), exists


def _solved(context: Context, fact: Theorem) -> Iterator[Theorem]:
    """⊢ E[xxᵀ] = Σ + E[x]·E[x]ᵀ, from a fact such as that the covariance is Σ."""
    expansion = _with_plain_means(context, lhs(fact))
    value = trans(kernel.symmetry(expansion), fact)
    for mean in _means(lhs(value), matrix_mean):
        if binder(mean).body.op is ops.matrix_mul and mean.type is lhs(fact).type and mean.key != lhs(fact).key:
            rest = rhs(context.normal(mean + ops.scale(-1, lhs(value))))
            is_isolated = all(part.key != mean.key for part in rest.walk())
            if is_isolated and (same := context.check(mean.eq(lhs(value) + rest), deep=True)):
                yield rewrite_right(same, value)


def _parts(context: Context, mean: Term, moments: Sequence[Theorem]) -> Iterator[Theorem]:
    """The value of the mean of each linear or quadratic term of the integrand, and that it is finite."""
    scope = enter_canonically(context, mean)
    body = scope.context.normal(scope.body)
    if rhs(body).op is ops.trace and (finite := context.known.get(ops.finite(mean).key)):  # as of a squared norm
        yield kernel.transport(rewrite(ops.finite(mean), congruence(context, mean, scope, body)), finite)
    for _, part in Expansion(rhs(body)).collected(lambda atom: scope.var in atom.variables):
        for fixed, random in _as_a_trace(part, scope.var):
            values = {"P": mean.args[0], "A": fixed, "X": Lambda(scope.var, random)}
            if law := context.attempt(means.of_a_trace(), deep=True, **values):
                yield (value := trans(kernel.symmetry(normal_body(context, lhs(law))), rewrite_right(law, *moments)))
                if finite := context.check(ops.finite(rhs(value))):
                    yield eq_mpr(rewrite(ops.finite(lhs(value)), value), finite)


def _as_a_trace(term: Term, var: Var) -> Iterator[tuple[Term, Term]]:
    """A and X for which the term is tr(AX), where A is constant and X is one random letter or a product of two."""
    is_a_square = term.op is ops.power and term.args[1] is Num(2)
    traces = term.args[:1] * 2 if is_a_square else term.args if term.op is ops.mul else (term,)
    if any(one.op is not ops.trace for one in traces):
        return
    forms = [found for one in traces if (found := _rotated(factors(one.args[0]), var))]
    if len(forms) == len(traces) == 1:
        yield forms[0]
    elif len(forms) == 2 and all(shape(random)[1].value == 1 for _, random in forms):
        (first, x), (second, y) = forms
        yield ops.transpose(second) @ first, x @ ops.transpose(y)


def _rotated(letters: Sequence[Term], var: Var) -> tuple[Term, Term] | None:
    count = sum(var in letter.variables for letter in letters)
    for word in (letters, [_transposed(letter) for letter in reversed(letters)]):
        for turned in ([*word[at:], *word[:at]] for at in range(len(word))):
            random, rest = turned[:count], turned[count:]
            if count <= 2 and random[0].op is not ops.transpose and all(var in one.variables for one in random):
                return _product(rest) if rest else ops.identity(shape(random[0])[0]), _product(random)
    return None


def _transposed(letter: Term) -> Term:
    return letter.args[0] if letter.op is ops.transpose else ops.transpose(letter)
