"""`match`, of a pattern against a term. A function variable applied to bound variables matches any body."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

from pbsym.tactics.conv import ascending
from pbsym.terms import App, Const, Lambda, Term, Var, compatible, fresh, ops
from pbsym.terms.signatures import bind_types
from pbsym.terms.types import Type, substitute_type


def head_and_arguments(term: Term) -> tuple[Term, list[Term]]:
    arguments: list[Term] = []
    while term.op is ops.call:
        term, last = term.args
        arguments.insert(0, last)
    return term, arguments


def match(pattern: Term, term: Term, variables: Collection[Var], given: Mapping[Var, Term]) -> dict[Var, Term] | None:
    """Values for `variables`. What cannot be solved for is passed over, so the caller compares the instance."""
    values = dict(given)

    def visit(want: Term, have: Term, bound: Mapping[Term, Var]) -> bool:
        head: Any
        head, arguments = head_and_arguments(want)
        if head in variables and head not in bound:
            if not all(argument in bound for argument in arguments) or len(set(arguments)) < len(arguments):
                return True
            for argument in reversed(arguments):
                have = Lambda(bound[argument], have)
            if any(var in have.variables for var in bound.values()):
                return False
            return values.setdefault(head, have).key == have.key or bool(arguments) or head in given
        if isinstance(want, Lambda) and isinstance(have, Lambda):
            var = fresh(have.var.name, have.var.type, [*have.variables, *bound.values()])
            return visit(want.body, have(var), {**bound, want.var: var})
        if isinstance(want, App) and isinstance(have, App):
            want, have = ascending(want), ascending(have)
            return want.op is have.op and all(visit(*both, bound) for both in zip(want.args, have.args, strict=True))
        if isinstance(want, Const) and isinstance(have, Const):
            return want.name == have.name
        return bool(bound.get(want, want).key == have.key)

    return values if visit(pattern, term, {}) else None


def solve_types(values: Mapping[Var, Term], pattern: Term | None = None, term: Term | None = None) -> dict[Type, Type]:
    """The spaces and sizes under which the values have their variables' types, and the pattern those of the term."""
    pairs = [(var.type, value.type) for var, value in values.items()]
    pending = [(pattern, term)] if pattern is not None and term is not None else []
    while pending:
        want, have = pending.pop()
        if isinstance(want, Lambda | Const):
            pairs.append((want.type, have.type))
        if want.op is have.op and len(want.args) == len(have.args):
            pending.extend(zip(want.args, have.args, strict=True))
    return _solved(tuple(pairs))


@cache
def _solved(pairs: tuple[tuple[Type, Type], ...]) -> dict[Type, Type]:
    solved = bind_types([want for want, _ in pairs], [have for _, have in pairs])
    return {variable: kind for variable, kind in solved.items() if variable is not kind}


def fits(values: Mapping[Var, Term], types: Mapping[Type, Type]) -> bool:
    return all(compatible(substitute_type(var.type, types), value.type) for var, value in values.items())
