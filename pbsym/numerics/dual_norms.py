"""Extrema over a ball: sup {⟨w, g⟩ : ‖w‖_p ≤ B} = B ‖g‖_q, for p = 1, 2 or ∞, and the spectral norm."""

from collections.abc import Callable

from pbsym.terms import INT, REAL, Lambda, MatrixType, Num, Term, Var, between, fresh, is_subtype, ops, vocabulary

_ADDITIVE = (ops.add, ops.sub, ops.neg, ops.matrix_add, ops.transpose, ops.trace)
_BILINEAR = (ops.mul, ops.scale, ops.matrix_mul, vocabulary.dot)
Norm = Callable[[Term, Lambda], Term]  # of the number of entries, and each entry


def _sum_norm(length: Term, entries: Lambda) -> Term:
    return ops.summation(1, length, Lambda(entries.var, abs(entries.body)))


def _largest(length: Term, entries: Lambda) -> Term:
    return ops.supremum(Lambda(entries.var, between(1, entries.var, length)), Lambda(entries.var, abs(entries.body)))


def _euclidean(length: Term, entries: Lambda) -> Term:
    return ops.sqrt(ops.summation(1, length, Lambda(entries.var, entries.body**2)))


def closed_form(extremum: Term) -> tuple[Term, Term] | None:
    """The radius, and the value of the supremum or infimum where that is not negative."""
    kind = extremum.args[1].type.parts[0]
    if not isinstance(kind, MatrixType) or kind.columns.value != 1:
        return None
    w, k = fresh("w", kind, extremum.variables), fresh("k", INT, extremum.variables)
    ball, form = (part(w) for part in extremum.args)
    form = form.args[0] if form.op is ops.absolute and extremum.op is ops.supremum else form
    if ball.op is not ops.le or w in ball.args[1].variables or not _is_linear(form, w):
        return None
    (size, radius), length = ball.args, ops.rows(ops.identity(kind.rows))
    entries = Lambda(k, ops.entry(w, k, 1))
    duals: dict[int, Norm] = {
        vocabulary.norm(w).key: _euclidean,
        _sum_norm(length, entries).key: _largest,
        _largest(length, entries).key: _sum_norm,
    }
    if size.key not in duals or not is_subtype(radius.type, REAL):
        return None
    row, column = (fresh(name, INT, (k,)) for name in "ij")
    unit = ops.tabulate(ops.zeros(*kind.parts), Lambda(row, Lambda(column, ops.ite(row.eq(k), Num(1), Num(0)))))
    value = radius * duals[size.key](length, Lambda(k, form.subs(w, unit)))
    return radius, value if extremum.op is ops.supremum else -value


def operator_of(extremum: Term) -> Term | None:
    """The `A` of sup {‖Av‖ : ‖v‖ ≤ 1}."""
    kind = extremum.args[1].type.parts[0]
    if extremum.op is not ops.supremum or not isinstance(kind, MatrixType) or kind.columns.value != 1:
        return None
    v = fresh("v", kind, extremum.variables)
    ball, length = (part(v) for part in extremum.args)
    image = length.args[0] if length.op is vocabulary.norm and ball.key == (vocabulary.norm(v) <= 1).key else v
    is_an_image = image.op is ops.matrix_mul and image.args[1] is v and v not in image.args[0].variables
    return image.args[0] if is_an_image else None


def _is_linear(term: Term, w: Var) -> bool:
    if term is w or isinstance(term, Lambda):
        return term is w or _is_linear(term.args[-1], w)
    places = [place for place, part in enumerate(term.args) if w in part.variables]
    if term.op in _ADDITIVE:
        is_allowed = len(places) == len(term.args)
    elif term.op in _BILINEAR:
        is_allowed = len(places) == 1
    elif term.op is ops.summation:
        is_allowed = places == [2] and all(is_subtype(end.type, INT) for end in term.args[:2])
    else:
        is_allowed = (term.op, places) in ((ops.div, [0]), (ops.entry, [0]), (ops.tabulate, [1]))
    return is_allowed and all(_is_linear(term.args[place], w) for place in places)
