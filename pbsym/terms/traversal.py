"""Taking terms apart and rebuilding them: `map_args`, `replace`, `conjuncts`, `summands` and the like.

No rule relies on these. `Term.walk` lists the subterms, and `substitute` replaces variables.
"""

from collections.abc import Callable, Mapping
from typing import Any

from pbsym.terms import operators as ops
from pbsym.terms.core import App, Lambda, Term, Var, fresh, substitute


def map_args(term: Term, function: Callable[[Term], Term]) -> Term:
    """The term with the function applied to each argument, or to the body of a `Lambda`, whose variable stays bound."""
    if isinstance(term, Lambda):
        return Lambda(term.var, function(term.body))
    return term.op(*map(function, term.args)) if isinstance(term, App) else term


def replace(term: Term, images: Mapping[Term, Term], *, as_written: bool = False) -> Term:
    """The term with subterms replaced, all at once and outermost first.

    A subterm stays where one of its variables is bound, and a bound variable is renamed so as not to capture.
    Subterms are matched by `key`; with `as_written`, 0.10 does not match 0.1, nor b ≥ a match a ≤ b.

    >>> from pbsym.terms import Var, for_all
    >>> x, y = Var("x"), Var("y")
    >>> replace(for_all(x, x + 1 <= y + 1), {y + 1: x, x + 1: y})
    for all x': x' + 1 ≤ x
    """
    wanted = {old if as_written else old.key: new for old, new in images.items()}
    done: dict[Term, Term] = {}

    def visit(part: Term) -> Term:
        if (image := wanted.get(part if as_written else part.key)) is not None:
            return image
        if not part.args:
            return part
        if part not in done:
            done[part] = under_binder(part) if isinstance(part, Lambda) else map_args(part, visit)
        return done[part]

    def under_binder(function: Lambda) -> Term:
        var, body, free = function.var, function.body, set(function.variables)
        inner = {old: new for old, new in images.items() if free.issuperset(old.variables)}
        if not any(var in new.variables for new in inner.values()):
            return Lambda(var, replace(body, inner, as_written=as_written))
        other = fresh(var.name, var.type, [*free, *(name for new in inner.values() for name in new.variables)])
        body = replace(substitute(body, {var: other}), inner, as_written=as_written)
        return Lambda(other, body) if var in body.variables else Lambda(var, substitute(body, {other: var}))

    return visit(term) if images else term


def conjuncts(claim: Term) -> list[Term]:
    """The parts of a conjunction, however it is bracketed. `TRUE` has none."""
    if claim.op is ops.and_:
        return [part for side in claim.args for part in conjuncts(side)]
    return [] if claim is ops.TRUE else [claim]


def open_quantifiers(claim: Term) -> tuple[list[Var], list[Term], Term]:
    """The variables, the guards and the body of "for all ...: if ... then ..."."""
    variables: list[Var] = []
    guards: list[Term] = []
    while claim.op is ops.forall or claim.op is ops.implies:
        binder: Any = claim.args[0]
        if claim.op is ops.implies:
            guards.append(binder)
            claim = claim.args[1]
        else:
            variables.append(binder.var)
            claim = binder.body
    return variables, guards, claim


def summands(term: Term, sign: int = 1) -> list[tuple[int, Term]]:
    """The parts of a sum or difference, each with its sign, 1 or −1."""
    if term.op is ops.add or term.op is ops.sub:
        return summands(term.args[0], sign) + summands(term.args[1], sign if term.op is ops.add else -sign)
    return [(sign, term)]


def size(term: Term) -> int:
    """The number of distinct subterms."""
    return sum(1 for _ in term.walk())
