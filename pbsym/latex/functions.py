"""`FUNCTIONS`, the one table of named scalar functions in LaTeX: how each is read and written, and what it means."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from pbsym.terms import Term, ops, vocabulary


@dataclass(frozen=True)
class NamedFunction:
    r"""A row of the table. If `meaning` is an operator or a `Definition`, it is also printed under this name.

    A `command` is written `\sin x`, and a `word` `\operatorname{sech} x`. A `call` needs its bracket, and gives way to
    an author's own symbol of that name. `synonyms` are other words for it, and `inverse` names its power −1.
    """

    meaning: Callable[[Term], Term]
    style: Literal["command", "word", "call"] = "word"
    synonyms: tuple[str, ...] = ()
    inverse: str | None = None


def _arcsin(x: Term) -> Term:
    return ops.mul(2, ops.atan(x / (1 + ops.sqrt(1 - x**2))))


FUNCTIONS = {
    "exp": NamedFunction(ops.exp, "command"),
    "ln": NamedFunction(ops.log, "command"),
    "sqrt": NamedFunction(ops.sqrt, "call"),
    "abs": NamedFunction(ops.absolute, "call"),
    "erf": NamedFunction(ops.erf, "call"),
    "sin": NamedFunction(ops.sin, "command", inverse="arcsin"),
    "cos": NamedFunction(ops.cos, "command", inverse="arccos"),
    "tan": NamedFunction(vocabulary.tan, "command", inverse="arctan"),
    "cot": NamedFunction(lambda x: ops.cos(x) / ops.sin(x), "command"),
    "sec": NamedFunction(lambda x: ops.div(1, ops.cos(x)), "command"),
    "csc": NamedFunction(lambda x: ops.div(1, ops.sin(x)), "command"),
    "arcsin": NamedFunction(_arcsin, "command"),
    "arccos": NamedFunction(lambda x: ops.PI / 2 - _arcsin(x), "command"),
    "arctan": NamedFunction(ops.atan, "command"),
    "sinh": NamedFunction(vocabulary.sinh, "command"),
    "cosh": NamedFunction(vocabulary.cosh, "command"),
    "tanh": NamedFunction(vocabulary.tanh, "command", inverse="artanh"),
    "coth": NamedFunction(lambda x: vocabulary.cosh(x) / vocabulary.sinh(x), "command"),
    "sech": NamedFunction(lambda x: ops.div(1, vocabulary.cosh(x))),
    "csch": NamedFunction(lambda x: ops.div(1, vocabulary.sinh(x))),
    "artanh": NamedFunction(lambda x: ops.log((1 + x) / (1 - x)) / 2, synonyms=("arctanh", "atanh")),
    "logit": NamedFunction(lambda x: ops.log(x / (1 - x)), inverse="sigmoid"),
    "sigmoid": NamedFunction(lambda x: ops.div(1, 1 + ops.exp(-x))),
    "relu": NamedFunction(lambda x: ops.maximum(0, x), synonyms=("ReLU",)),
    "softplus": NamedFunction(lambda x: ops.log(1 + ops.exp(x))),
    "sign": NamedFunction(lambda x: ops.ite(x > 0, 1, ops.ite(x < 0, -1, 0)), synonyms=("sgn",)),
}
COMMANDS = frozenset(name for name, function in FUNCTIONS.items() if function.style == "command")
