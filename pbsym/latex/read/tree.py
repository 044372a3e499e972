r"""The untyped syntax tree of a formula. Offsets count characters of the string that was read.

The tree settles only what the page settles. Whether `f(x)` is a call, or how far `\log` reaches, depends on the
context, so factors stay side by side in a `run` until elaboration.

| kind | text | args |
|---|---|---|
| `number` | digits as written, without group marks: `0.10`, `21193`, `0.318...` | see `numerals` |
| `symbol` | one spelling for each symbol: `x`, `\lambda`, `\hat{R}`, `\mathcal{X}`, `\mathrm{Bern}` | |
| `operator` | `log`, `ln`, `exp`, `E`, `Pr`, `Var`, `KL`, `kl`, `tr`, `sum`, `int`, `lim`, `indicator`, ... | |
| `infinity`, `dots` | | |
| `command` | one that is neither standard nor defined | its arguments in braces |
| `unit` | a unit of siunitx, as written | |
| `text` | words inside an event or a set | |
| `label` | a script that is no expression: `*`, `\top`, `>0` | |
| `sub`, `sup` | | base, script. A subscript is innermost, then primes |
| `prime` | `'`, `''` | base |
| `factorial`, `percent` | | operand |
| `fraction`, `binomial` | | upper, lower |
| `root` | | radicand, and the degree if one is written |
| `accent` | `hat`, `bar`, ... over more than one symbol | operand |
| `group` | its brackets: `()`, `[]`, `(]`, `[)`, `{}`, `<>`, `abs`, `norm`, `floor`, `ceil` | content, if any |
| `elided` | | the side that follows a row of dots in a chain |
| `evaluated` | | what stands before the bar in `F(x)\big\vert_a^b` |
| `run` | | factors, and `op` nodes between them |
| `op` | `*`, `times`, `/`, `-`, `circ`, `otimes`, or a blank for a thin space | |
| `sum` | | terms; a subtracted one is a `minus` |
| `minus`, `plusminus` | | operand |
| `setop` | `cup`, `cap`, `setminus` | operands |
| `list` | its separator: `,` `;` `:` `mid` (one bar), `parallel` (two) | items |
| `chain` | | sides, and `sign` nodes (text as `Sign.relation`) between them |
| `logic` | `and`, `or`, `implies`, `iff`, `forall`, `exists` | operands; of a quantifier, range and body |
| `mapsto` | | variable, body |
| `cases`, `matrix` | | `row` nodes: value and condition (none for "otherwise"), or entries |
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, TypeVar

from pbsym.errors import InputError

MAX_LENGTH = 50_000
MAX_NESTING = 40
MAX_HEIGHT = 100
MAX_DIGITS = 1_000

_Value = TypeVar("_Value")


class ReadError(InputError):
    """A formula, or one side of a sign, cannot be read: the cause, and the offset where it lies."""

    def __init__(self, cause: str, offset: int) -> None:
        super().__init__(cause, offset)
        self.cause = cause
        self.offset = offset

    def __str__(self) -> str:
        return self.cause


@dataclass(slots=True, unsafe_hash=True)
class Node:
    """A node of the tree, never changed once made. Two are equal when written alike, wherever they stand."""

    kind: str
    text: str = ""
    args: tuple[Node, ...] = ()
    start: int = field(default=0, compare=False, repr=False)
    end: int = field(default=0, compare=False, repr=False)
    height: int = field(default=0, compare=False, repr=False)
    known: dict[object, Any] | None = field(default=None, init=False, compare=False, repr=False)  # see `remembered`

    def __reduce__(self) -> tuple[object, ...]:
        return Node, (self.kind, self.text, self.args, self.start, self.end, self.height)

    def walk(self) -> Iterator[Node]:
        """This node and all below it, in the order of writing."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending.extend(reversed(node.args))

    def items(self) -> tuple[Node, ...]:
        """The items of a comma-separated list; of anything else, the node alone."""
        return self.args if self.kind == "list" and self.text == "," else (self,)

    def is_a(self, kind: str, *texts: str) -> bool:
        return self.kind == kind and self.text in texts


def remembered(function: Callable[[Node], _Value]) -> Callable[[Node], _Value]:
    """Decorates a function of a tree alone, whose value is then kept with the tree."""

    @wraps(function)
    def remembering(node: Node) -> _Value:
        if node.known is None:
            node.known = {}
        if function not in node.known:
            node.known[function] = function(node)
        value: _Value = node.known[function]
        return value

    return remembering


def branch(kind: str, text: str, *args: Node, span: tuple[int, int] | None = None) -> Node:
    """A node over `args`, which it spans unless told otherwise."""
    start, end = span or (args[0].start, max(arg.end for arg in args))
    height = 1 + max([arg.height for arg in args], default=0)
    if height > MAX_HEIGHT:
        raise ReadError("the formula is nested too deeply", start)
    return Node(kind, text, args, start, end, height)


def unknown_command(command: Node) -> ReadError:
    return ReadError(f"unknown command {command.text}", command.start)


def commands_in(*nodes: Node) -> list[Node]:
    return [part for node in nodes for part in node.walk() if part.kind == "command"]


def run_of(factors: Sequence[Node]) -> Node:
    return factors[0] if len(factors) == 1 else branch("run", "", *factors)


def factors_of(node: Node) -> tuple[Node, ...]:
    return node.args if node.kind == "run" else (node,)


def unscripted(node: Node) -> Node:
    """The factor without its scripts, primes, `!` and `%`."""
    while node.kind in ("sub", "sup", "prime", "factorial", "percent"):
        node = node.args[0]
    return node
