"""Definitions. One only abbreviates: applied, it means its body with the arguments put in."""

from collections.abc import Iterator, Sequence
from typing import Any, final

from pbsym.errors import TermError
from pbsym.terms.core import _DECLARED, App, Op, Term, Var, _kept, _known, as_term, substitute
from pbsym.terms.signatures import bind_types
from pbsym.terms.types import Function, MatrixType, MeasureType, Seq, Type, type_variables


class _Shared(type):
    """Makes definitions that are written alike one object, as terms are, so a pickled term finds its own again."""

    def __call__(cls, name: str, parameters: Sequence[Var], body: Any, notation: str = "") -> Any:
        parts = (name, tuple(parameters), as_term(body), notation)
        return _known((cls, *parts)) or _kept((cls, *parts), super().__call__(*parts))


@final
class Definition(Op, metaclass=_Shared):
    r"""A named abbreviation. `notation` is LaTeX with `<name>` for each parameter shown: `\hat{R}_{<S>}(<w>)`."""

    __slots__ = ("body", "notation", "parameters")
    parameters: tuple[Var, ...]
    body: Term
    notation: str

    def __init__(self, name: str, parameters: Sequence[Var], body: Any, notation: str = "") -> None:
        if type(self) is not Definition or hasattr(self, "body"):
            raise TermError("a definition cannot be changed")
        parameters, body = tuple(parameters), as_term(body)
        if not all(type(var) is Var for var in parameters) or len(set(parameters)) < len(parameters):
            raise TermError(f"the parameters of {name} must be distinct variables")
        if loose := [var for var in body.variables if var not in parameters]:
            raise TermError(f"{loose[0]} is free in {name}, and must be one of its parameters")
        fixed = {kind for var in parameters for kind in fixed_by(var.type)}
        for part in (*parameters, *body.walk()):
            if unfixed := [kind for kind in type_variables(part.type) if kind not in fixed]:
                raise TermError(f"{name} needs a measure, sequence, matrix or function on {unfixed[0]} as a parameter")
        super().__init__(name, (*(var.type for var in parameters), body.type))
        for field, value in {"parameters": parameters, "body": body, "notation": notation}.items():
            object.__setattr__(self, field, value)
        _DECLARED.add(self)

    @property
    def shown(self) -> tuple[int, ...]:
        """The places of the arguments that a reader sees."""
        names = (f"<{var.name}>" for var in self.parameters)
        return tuple(place for place, name in enumerate(names) if name in self.notation or not self.notation)


def fixed_by(kind: Type) -> Iterator[Type]:
    """The type variables that an argument settles, however narrow its own type."""
    if isinstance(kind, Function):
        yield from type_variables(kind.domain)
        yield from fixed_by(kind.range)
    elif isinstance(kind, MeasureType | Seq | MatrixType):
        yield from type_variables(kind)


def unfolded(term: Term) -> Term:
    if not (isinstance(term, App) and isinstance(definition := term.op, Definition)):
        raise TermError(f"{term} does not apply a definition")
    types = bind_types(definition.signatures[0][:-1], [arg.type for arg in term.args])
    types = {variable: image for variable, image in types.items() if variable is not image}
    return substitute(definition.body, dict(zip(definition.parameters, term.args, strict=True)), types)
