"""Derived rules of logic and equality, which need no search."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from typing import Any

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.terms import Lambda, Term, Var, ops
from pbsym.terms.traversal import replace

RELATIONS = (ops.eq, ops.le, ops.lt, ops.ge, ops.gt)


def lhs(theorem: Theorem) -> Term:
    return theorem.conclusion.args[0]


def rhs(theorem: Theorem) -> Term:
    return theorem.conclusion.args[1]


def binder(term: Term, place: int = -1) -> Lambda:
    """The function that an operator binds."""
    function: Any = term.args[place]
    return function  # type: ignore[no-any-return]


def ascending(claim: Term) -> Term:
    """a ≤ b for b ≥ a."""
    return (ops.le if claim.op is ops.ge else ops.lt)(*claim.args[::-1]) if claim.op in (ops.ge, ops.gt) else claim


def restate(theorem: Theorem, claim: Term) -> Theorem:
    """The same theorem, written as `claim` is."""
    same = theorem.conclusion is claim
    return theorem if same else kernel.transport(kernel.reflexivity(theorem.conclusion, claim), theorem)


def cut(theorem: Theorem, proof: Theorem) -> Theorem:
    """Remove the hypothesis that `proof` proves."""
    return kernel.modus_ponens(kernel.discharge(proof.conclusion, theorem), proof)


def discharge_all(claims: Sequence[Term], theorem: Theorem) -> Theorem:
    return reduce(lambda rest, claim: kernel.discharge(claim, rest), reversed(claims), theorem)


@lru_cache(maxsize=20_000)
def discharge_hypotheses(theorem: Theorem, kept: tuple[Term, ...] = ()) -> Theorem:
    """Turn the hypotheses, but for `kept`, into antecedents."""
    keys = {claim.key for claim in kept}
    return discharge_all([claim for claim in theorem.hypotheses if claim.key not in keys], theorem)


def is_trivial(equation: Theorem) -> bool:
    return bool(lhs(equation).key == rhs(equation).key)


def trans(first: Theorem, *rest: Theorem) -> Theorem:
    """From a = b, b = c, ..., z: a = z."""
    return reduce(lambda so_far, link: so_far if is_trivial(link) else kernel.transitivity(so_far, link), rest, first)


def eq_mpr(equivalence: Theorem, theorem: Theorem) -> Theorem:
    """From a = b and b: a."""
    return kernel.transport(kernel.symmetry(equivalence), theorem)


def rewrite(term: Term, *equations: Theorem) -> Theorem:
    """⊢ term = the term with each left side replaced by its right side."""
    holes = {
        Var(f"?hole{n}", lhs(equation).type): equation
        for n, equation in enumerate(equations)
        if not is_trivial(equation)
    }
    if not holes:
        return kernel.reflexivity(term)
    return kernel.replace(replace(term, {lhs(equation): hole for hole, equation in holes.items()}), holes)


def rewrite_theorem(theorem: Theorem, *equations: Theorem) -> Theorem:
    return kernel.transport(rewrite(theorem.conclusion, *equations), theorem)


def rewrite_right(equation: Theorem, *equations: Theorem) -> Theorem:
    return trans(equation, rewrite(rhs(equation), *equations))


def rewrite_body(term: Term, var: Var, equation: Theorem, place: int = -1) -> Theorem:
    """Rewrite under the binder of `term`, by an equation that holds for every value of `var`."""
    return kernel.replace_under(term, place % len(term.args), kernel.generalise(var, equation))


def substitution_law(term: Term, old: Term, new: Any) -> Theorem:
    """⊢ old = new ⇒ term = the term with new for old."""
    return discharge_hypotheses(rewrite(term, kernel.assume(old.eq(new))))
