"""`normalise`, the simplifier, and its one table of rewrites. One whose conditions are not proved is left out.

Definitions are unfolded, derivatives taken, and sums and integrals split into monomials. What remains is one quotient
of polynomials, with at most one exponential in a monomial and only irreducible arguments under a logarithm.

The rewrites come in named sets. "basic" is always on. "thorough" adds the costly ones and the lemmas tagged `simplify`.
"densities" suits the integrals of `pbsym.distributions`: it writes roots as exponentials.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from pbsym import kernel
from pbsym.errors import Refusal, TermError
from pbsym.kernel import Theorem
from pbsym.kernel.rational import atoms_of, operands
from pbsym.tactics.atom_facts import is_known_by_name
from pbsym.tactics.atoms import BINDERS, is_abbreviation, leaves
from pbsym.tactics.context import Context, Simplifier, Unproved
from pbsym.tactics.conv import is_trivial, lhs, rewrite, rhs, trans
from pbsym.tactics.derivatives import differentiate
from pbsym.tactics.index import Lemma, filed_under, named_lemma
from pbsym.tactics.labels import Label, Method
from pbsym.tactics.laws.elementary import ite_congruence
from pbsym.tactics.matching import match
from pbsym.tactics.matrices import entries, forms
from pbsym.tactics.polynomials import Expansion
from pbsym.tactics.simp import elementary, integrals, limits, linear, marginals, moments, special, sums
from pbsym.tactics.simp.facts import by_facts, decided_case
from pbsym.terms import PROP, App, Definition, Lambda, MatrixType, Number, Op, Term, Var, ops
from pbsym.terms.vocabulary import interval_integral, norm

DEEPEST = 110  # rewrites within rewrites, which bounds any cycle among the facts


def normalise(context: Context, term: Term) -> Theorem:
    """⊢ term = its normal form. `Context.normal` remembers it."""
    if context.search.depth > DEEPEST or isinstance(term, Lambda):
        return kernel.reflexivity(term)
    context.search.spend(1 + len(atoms_of([term])) if operands(term) else 1)
    context.search.depth += 1
    context.search.unfinished.append(term.key)
    try:
        if isinstance(term.type, MatrixType):
            equation = forms.normal_matrix(context, term)
            context.search.used += [] if is_trivial(equation) else [Method.MATRICES]
            return equation
        if term.op is ops.derivative and (known := _at_another_point(context, term)):
            return trans(known, context.normal(rhs(known)))
        inside = _normal_parts(context, term)
        if step := _rewrite_head(context, rhs(inside)):
            whole = trans(inside, step, context.normal(rhs(step)))
            if term.op is ops.derivative and isinstance(term.args[1], Var):
                context.search.derivative_cache.setdefault(term.args[0].key, whole)
            return whole
        return trans(inside, _canonical(context, rhs(inside)))
    finally:
        context.search.depth -= 1
        context.search.unfinished.pop()


def _at_another_point(context: Context, slope: Term) -> Theorem | None:
    """The derivative of a function that was differentiated before, if that assumed nothing which is not known here."""
    known = context.search.derivative_cache.get(slope.args[0].key)
    if known is None or (point := lhs(known).args[1]) in slope.args[0].variables:
        return None
    moved = kernel.instantiate(known, {point: slope.args[1]})
    return moved if all(claim.key in context.assumed for claim in moved.hypotheses) else None


def _normal_parts(context: Context, term: Term) -> Theorem:
    if term.op in BINDERS and ops.INFINITY not in term.args:
        return linear.normal_body(context, term)
    if not isinstance(term, App) or isinstance(term.op, Definition) or term.op in (ops.ite, *_MATRIX_HEADS):
        return kernel.reflexivity(term)
    parts = atoms_of([term]) if operands(term) else term.args
    return rewrite(term, *(context.normal(part) for part in parts if not isinstance(part, Lambda)))


def _canonical(context: Context, term: Term) -> Theorem:
    try:
        if term.op is ops.ite and isinstance(term.type, Number):
            return _normal_branches(context, term)
        if operands(term) and (canonical := Expansion(term).term).key != term.key:
            return context.guarded(kernel.algebra(term, canonical), "algebra")
    except Refusal:
        pass
    return kernel.reflexivity(term)


def _rewrite_head(context: Context, term: Term) -> Theorem | None:
    """The first equation that changes a term whose parts are normal."""
    search = context.search
    for rewriter, label in _rewriters(context, term):
        try:
            equation = search.record(partial(rewriter, context, term))[0]
        except (Refusal, TermError) as refusal:
            if isinstance(refusal, Unproved):
                search.blocked.setdefault(term.key, refusal)
            continue
        if equation and not is_trivial(equation):
            search.used += [label] if label else []
            return equation
    return None


def _rewriters(context: Context, term: Term) -> Iterator[tuple[Simplifier, Label | None]]:
    if operands(term):
        yield (
            elementary.merge_exponentials,
            Method.EXP_LOG if any(leaf.op is ops.exp for leaf in leaves(term)) else None,
        )
        return
    yield by_facts, None
    yield from ((own, Method.MOMENTS if term.op is ops.integral else None) for own in context.simplifiers)
    rows = [row for row in _BY_HEAD.get(term.op, ()) if "basic" in row.sets or context.search.simp_set in row.sets]
    yield from ((row.rewriter, row.method) for row in rows)
    for lemma in filed_under("simplify", term.op, True) if context.is_thorough else ():
        yield _by_lemma(lemma), lemma if lemma.in_library else None
    if not any("basic" in row.sets for row in rows):
        yield _by_definition, None


def _by_lemma(lemma: Lemma | str) -> Simplifier:
    """The rewriter of a lemma, from left to right. The lemma is proved only once its left side matches."""

    def rewriter(context: Context, term: Term) -> Theorem | None:
        found = named_lemma(lemma) if isinstance(lemma, str) else lemma
        fits = match(found.conclusion.args[0], term, found.statement.variables, {}) is not None
        return context.apply(found(), term, side=0) if fits else None

    return rewriter


def _by_definition(context: Context, term: Term) -> Theorem | None:
    if not isinstance(term.op, Definition) or is_known_by_name(context, term):
        return None
    return kernel.unfold(term) if term.type is not PROP or is_abbreviation(term) else None


def _normal_branches(context: Context, term: Term) -> Theorem:
    claim = term.args[0]
    branches = [context.given(case).normal(branch) for case, branch in zip((claim, ~claim), term.args[1:], strict=True)]
    premises = [kernel.discharge(case, branch) for case, branch in zip((claim, ~claim), branches, strict=True)]
    same = context.apply(ite_congruence(), term.eq(ops.ite(claim, *map(rhs, branches))), *premises)
    return trans(same, rewrite(rhs(same), context.normal(claim)))


class Rewrite(NamedTuple):
    """A row of the table. The rows for one head are tried in order."""

    heads: tuple[Op, ...]
    rewriter: Simplifier
    sets: tuple[str, ...]
    method: Method | None = None


_BASIC, _THOROUGH, _DENSITIES = ("basic",), ("thorough",), ("densities",)
_MATRIX_HEADS = (ops.trace, ops.det, ops.entry, ops.rows, norm)
_EXACT = (
    ops.sqrt, ops.binomial, ops.gamma, ops.absolute, ops.minimum, ops.maximum, ops.floor, ops.ceiling, ops.sin, ops.cos,
)  # fmt: skip
REWRITES = (
    Rewrite((ops.ite,), decided_case, _BASIC),
    Rewrite((ops.first,), _by_lemma("first_of_pair"), _BASIC),
    Rewrite((ops.second,), _by_lemma("second_of_pair"), _BASIC),
    Rewrite((ops.exp,), elementary.extract_powers, _BASIC, Method.EXP_LOG),
    Rewrite((ops.exp,), elementary.extract_root, _THOROUGH, Method.EXP_LOG),
    Rewrite((ops.log,), elementary.expand_logarithm, _BASIC, Method.EXP_LOG),
    Rewrite((ops.log,), elementary.expand_logarithm_by_size, _THOROUGH, Method.EXP_LOG),
    Rewrite((ops.power,), elementary.reduce_power, _BASIC),
    Rewrite((ops.power,), elementary.split_power, _THOROUGH),
    Rewrite((ops.sqrt,), special.root_as_exponential, _DENSITIES),
    Rewrite((ops.binomial,), special.end_coefficient, _DENSITIES),
    Rewrite(_EXACT, elementary.exact_value, _BASIC),
    Rewrite((ops.sqrt,), special.factor_root, _THOROUGH),
    Rewrite((ops.absolute,), special.resolve_absolute, _THOROUGH + _DENSITIES),
    Rewrite((ops.absolute,), special.factor_absolute, _THOROUGH),
    Rewrite((ops.minimum, ops.maximum), special.resolve_extremum, _THOROUGH),
    Rewrite((ops.binomial,), special.small_coefficient, _THOROUGH),
    Rewrite((ops.gamma,), special.gamma_as_factorial, _THOROUGH),
    Rewrite((ops.gamma,), special.shift_gamma, _THOROUGH + _DENSITIES),
    Rewrite((ops.factorial,), special.lower_factorial, _BASIC),
    Rewrite((ops.factorial,), special.raise_factorial, _THOROUGH),
    Rewrite((ops.derivative,), special.differentiate_digamma, _DENSITIES),
    Rewrite((ops.derivative,), differentiate, _BASIC, Method.DIFFERENTIATION),
    Rewrite((ops.limit, ops.summation), limits.evaluate_limit, _THOROUGH, Method.LIMITS),
    Rewrite((ops.summation,), linear.simplify_sum, _BASIC, Method.SUMS),
    Rewrite((ops.product,), linear.simplify_product, _BASIC, Method.SUMS),
    Rewrite((ops.summation,), marginals.exchange, _THOROUGH, Method.SUMS),
    Rewrite((ops.summation, ops.product), sums.reindex, _THOROUGH, Method.SUMS),
    Rewrite((interval_integral, ops.integral), integrals.evaluate_integral, _THOROUGH, Method.INTEGRATION),
    Rewrite((ops.integral,), linear.simplify_integral, _BASIC, Method.LINEARITY),
    Rewrite((ops.integral,), linear.factorise, _BASIC, Method.INDEPENDENCE),
    Rewrite((ops.integral,), moments.extract_leading_factor, _THOROUGH, Method.LINEARITY),
    Rewrite((ops.integral,), moments.move_inside_sum, _THOROUGH, Method.LINEARITY),
    Rewrite((ops.integral,), moments.by_law, _THOROUGH, Method.MOMENTS),
    Rewrite((ops.integral,), moments.by_variance, _THOROUGH, Method.LINEARITY),
    Rewrite((ops.integral,), moments.factorise_exponential, _THOROUGH, Method.INDEPENDENCE),
    Rewrite((ops.integral,), moments.by_index_cases, _THOROUGH, Method.INDEPENDENCE),
    Rewrite((ops.integral,), moments.group_independent_factors, _THOROUGH, Method.INDEPENDENCE),
    Rewrite((ops.trace,), forms.normal_trace, _BASIC, Method.MATRICES),
    Rewrite((ops.det,), forms.normal_determinant, _BASIC, Method.MATRICES),
    Rewrite((ops.entry,), forms.normal_entry, _BASIC, Method.MATRICES),
    Rewrite((ops.rows,), entries.size, _BASIC),
    Rewrite((norm,), forms.normal_norm, _BASIC, Method.MATRICES),
)
_BY_HEAD: dict[Op | None, list[Rewrite]] = {
    head: [other for other in REWRITES if head in other.heads] for row in REWRITES for head in row.heads
}
