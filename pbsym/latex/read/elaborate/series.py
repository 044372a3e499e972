r"""`endless`: the general term of a series that ends in dots, such as `x - \frac{x^2}{2} + \frac{x^3}{3} - \dots`."""

from collections.abc import Iterator, Sequence
from itertools import product

from pbsym.latex.read.elaborate.dots import Pattern, has_dots
from pbsym.latex.read.tree import Node, branch, factors_of, run_of

GOES_ON = "the dots go on as the last terms suggest"
_MOST_NUMBERS = 5
_ZERO, _ONE = Node("number", "0"), Node("number", "1")


def endless(items: Sequence[Node], signs: Sequence[bool] = ()) -> Pattern | None:
    """The pattern in which each whole number of the last item stays, or goes up by one or two from item to item.

    It must give two items, or three where two leave it open. The first of the `signs` is left out of the pattern.
    """
    if len(items) < 3 or items[-1].kind != "dots" or has_dots(items[:-1]):
        return None
    written = [_plain(item) for item in items[:-1]]
    last, first = items[-2], factors_of(items[-2])[0]
    if last.kind == "run" and first.kind == "symbol" and first not in items[-3].walk():  # the γ of a₀ + γa₁ + …
        last = run_of([branch("sup", "", first, _ONE), *last.args[1:]])
    numbers = [int(node.text) for node in last.walk() if _is_whole(node)]
    if len(numbers) > _MOST_NUMBERS:
        return None
    signs = list(signs[: len(written)]) or [False] * len(written)
    alternates = signs[-1] != signs[-2]

    def reach(steps: Sequence[int]) -> int:
        """How many items, from the last backwards, follow these steps."""
        for back in range(1, len(written)):
            values = [number - back * step for number, step in zip(numbers, steps, strict=True)]
            item = _filled(last, (Node("number", str(value)) for value in values))
            if _plain(item) != written[-1 - back] or (signs[-1 - back] != signs[-back]) != alternates:
                return back
        return len(written)

    steps = max(product(range(3), repeat=len(numbers)), key=reach)
    count = reach(steps)
    is_open = alternates or 2 in steps or _coefficients(last) != _coefficients(items[-3])  # 2 may be 2! or 2¹
    if not any(steps) or count < (3 if is_open else 2):
        return None
    firsts = [number - (count - 1) * step for number, step in zip(numbers, steps, strict=True)]
    low = next((first for first, step in zip(firsts, steps, strict=True) if step == 1), 0)
    counter = Node("symbol", f"?{items[-1].start}")  # no author's letter, so that it captures none
    general = _filled(
        last, (_line(step, counter, first - step * low) for first, step in zip(firsts, steps, strict=True))
    )
    if alternates:
        minus_one = branch("group", "()", branch("minus", "", _ONE))
        general = branch(
            "run", "", branch("sup", "", minus_one, _line(1, counter, low % 2)), Node("op", "*"), *factors_of(general)
        )
    return Pattern(general, counter.text, Node("number", str(low)), Node("infinity"), len(written) - count, len(items))


def _is_whole(node: Node) -> bool:
    return node.kind == "number" and node.text.isdigit() and not node.args


def _coefficients(node: Node) -> int:
    """How many whole numbers stand outside scripts and factorials."""
    parts = () if node.kind == "factorial" else node.args[:1] if node.kind in ("sub", "sup") else node.args
    return _is_whole(node) + sum(map(_coefficients, parts))


def _line(slope: int, counter: Node, offset: int) -> Node:
    size = Node("number", str(abs(offset)))
    if not slope:
        return size
    term = counter if slope == 1 else branch("run", "", Node("number", str(slope)), counter)
    return branch("sum", "", term, size if offset > 0 else branch("minus", "", size)) if offset else term


def _filled(shape: Node, values: Iterator[Node]) -> Node:
    """The tree with these values for its whole numbers."""
    if _is_whole(shape):
        return next(values)
    if not shape.args or shape.kind == "number":
        return shape
    return branch(shape.kind, shape.text, *[_filled(arg, values) for arg in shape.args], span=(shape.start, shape.end))


def _plain(node: Node) -> Node:
    """The tree without the powers, factors, divisors and terms that an author leaves out of a first item."""
    args = [_plain(arg) for arg in node.args]
    if node.kind == "sup" and (args[1] in (_ZERO, _ONE) or args[0] == _ONE):
        return _ONE if args[1] == _ZERO else args[0]
    if node.kind == "factorial" and args[0] in (_ZERO, _ONE):
        return _ONE
    if node.kind == "fraction" and args[1] == _ONE:
        return args[0]
    if node.kind == "run" and not any(arg.is_a("op", "/") for arg in args):
        return run_of([arg for arg in args if arg != _ONE and not arg.is_a("op", " ", "*")] or [_ONE])
    if node.kind == "sum" and len(args) == 2 and args[1] == _ZERO:
        return args[0]
    return Node(node.kind, node.text, tuple(args))
