"""Steps that hold to the digits printed. A decimal has slack only where it stands for what it does not equal."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, product

from pbsym.latex.read import Node
from pbsym.numerics import Undecided, decide, enclose, search
from pbsym.prose import syntax
from pbsym.prose.elaborate.problem import Problem
from pbsym.prose.goals import Assertion
from pbsym.terms import MatrixType, Num, Size, Term, all_of, as_term, ops
from pbsym.terms.traversal import replace, summands

MOST_FIGURES = 5
UNSAFE = "the bound is rounded in the unsafe direction"
_BELOW, _ABOVE = ("<", "<="), (">", ">=")


@dataclass(frozen=True)
class Rounded:
    notes: tuple[str, ...] = ()


def value(term: Term) -> Fraction | None:
    """Close enough to compare with any printed figure; None unless the term is a closed, finite number."""
    if term.variables or term.type not in _NUMBER_TYPES:
        return None
    try:
        found = enclose(term, digits=40)
    except Undecided:
        return None
    if not (isinstance(found.lower, Fraction) and isinstance(found.upper, Fraction)):
        return None
    middle = (found.lower + found.upper) / 2
    return middle if found.upper - found.lower <= (abs(middle) + 1) / 10**12 else None


_NUMBER_TYPES = {Num(1).type, (-Num(1)).type, Num("0.5").type, ops.INFINITY.type}


def _same(one: Fraction, other: Fraction) -> bool:
    return abs(one - other) <= abs(other) / 10**30


def unit(digits: str, whole: bool = False) -> Fraction:
    """Of the last digit. After ≈, the zeros that end a whole number need not be significant."""
    if "." in digits:
        return Fraction(1, 10 ** len(digits.partition(".")[2]))
    return Fraction(10 ** (len(digits) - len(digits.rstrip("0") or "0"))) if whole else Fraction(1)


def _written(tree: Node | None) -> dict[str, bool]:
    """The numerals of a side, and whether each ends in dots."""
    nodes = [node for node in tree.walk() if node.kind == "number"] if tree else []
    return {node.text.rstrip("."): node.text.endswith("..") for node in nodes}


def lone_figure(tree: Node | None) -> Node | None:
    r"""The numeral of `0.32`, `-3`, `7.5\%` or `1.2 \times 10^{-3}`."""
    while tree and (tree.kind in ("minus", "percent") or (tree.kind == "sum" and len(tree.args) == 1)):
        tree = tree.args[0]
    if tree and tree.kind == "run" and tree.args[-1].kind == "sup" and tree.args[-1].args[0].text == "10":
        factors = [factor for factor in tree.args if factor.kind != "op"]
        return factors[0] if len(factors) == 2 and factors[0].kind == "number" else None
    return tree if tree and tree.kind == "number" else None


def _values_within(term: Term) -> list[Fraction]:
    """Of each closed part, of each pair in a sum, and of each quotient of numerals."""
    parts = [part for part in term.walk() if not part.variables][:80]
    found = [abs(known) for part in parts if (known := value(part)) is not None]
    for part in parts:
        known_addends = (
            [sign * known for sign, addend in summands(part) if (known := value(addend)) is not None]
            if part.op in (ops.add, ops.sub)
            else []
        )
        found += [abs(one + other) for one, other in combinations(known_addends[:8], 2)]
    return found


def _slack(problem: Problem, carried: Sequence[Assertion] = ()) -> dict[Term, Fraction]:
    """Half a unit for each figure that is a rounding. `carried` are earlier approximations."""
    claim = problem.step
    left, right = _written(claim.left), _written(claim.right)
    reading, is_approximate = problem.reading, claim.relation == "approx"
    lone, lone_left = lone_figure(claim.right), lone_figure(claim.left)
    given = {
        digits
        for entry, _ in problem.definitions
        if entry.relation != "approx"
        for tree in entry.trees[1:2]
        for digits in _written(tree)
    }
    new = {digits: dots for digits, dots in right.items() if lone or digits not in left and digits not in given}
    new = _written(lone) if lone else new
    found = _roundings(new, reading.left, is_approximate and bool(lone))
    if not lone and (lone_left or claim.place == 0 and not found and claim.relation == "approx"):
        found |= _roundings(
            {d: dots for d, dots in (_written(lone_left) or left).items() if d not in right},
            reading.right,
            is_approximate and bool(lone_left),
        )
    if is_approximate and not found and not lone:  # a factor such as the 3 of `≈ 3 n`
        found |= _roundings(new, reading.left, True) if reading.claim.variables else {}
    for entry, _ in problem.definitions:
        if entry.relation == "approx":
            found |= {Num(digits): unit(digits) / 2 for digits in _written(entry.trees[1])}
    if claim.place == 0:  # figures that an earlier chain ended in
        ends = {digits for other in carried if lone_figure(other.right) for digits in _written(other.right)}
        found |= {
            Num(digits): unit(digits) / 2 for digits in left if digits in ends and "." in digits and digits not in right
        }
    return found


def _roundings(figures: Mapping[str, bool], other_side: Term, whole: bool) -> dict[Term, Fraction]:
    figures = {digits: dots for digits, dots in figures.items() if "." in digits or whole}
    exact = _values_within(other_side) if len(figures) > 1 or other_side.variables else []
    return {
        Num(digits): unit(digits, whole) / (1 if dots else 2)
        for digits, dots in figures.items()
        if not _is_exact(Fraction(digits), unit(digits, whole) / 2, exact)
    }


def _is_exact(figure: Fraction, half: Fraction, parts: Sequence[Fraction]) -> bool:
    """It equals a part of the other side, and rounds none: the 3.00 of `3.00 + 1.10` stands for ln 20, beside ln 3."""
    near = [part for part in parts if abs(part - figure) <= half]
    return any(_same(part, figure) for part in near) and (
        figure.denominator > 1 or all(_same(part, figure) for part in near)
    )


def _corners(term: Term, slack: Mapping[Term, Fraction]) -> list[Term]:
    figures = [part for part in term.walk() if isinstance(part, Num) and part in slack][:MOST_FIGURES]
    ends = [(as_term(figure.value - slack[figure]), as_term(figure.value + slack[figure])) for figure in figures]
    return [replace(term, dict(zip(figures, corner, strict=True)), as_written=True) for corner in product(*ends)]


def _meets(left: Term, relation: str, right: Term, slack: Mapping[Term, Fraction], lone: bool) -> bool:
    """Whether some values of the figures, within their slack, make the step true."""
    if lone:  # the same digits on the left are another figure
        gaps = [
            one - other
            for one in _corners(left, {k: v for k, v in slack.items() if k not in set(right.walk())})
            for other in _corners(right, slack)
        ]
    else:
        gaps = _corners(left - right, slack)
    below, above = (any(decide(compare(gap, 0)) for gap in gaps) for compare in (ops.le, ops.ge))
    return below if relation in _BELOW else above if relation in _ABOVE else below and above


def _misrounded(left: Term, right: Term, slack: Mapping[Term, Fraction]) -> bool:
    """Whether the sides have one shape and a figure is not the rounding of the part in its place.

    A coarse figure then cannot hide a slip in a finer one.
    """
    if isinstance(right, Num) and right in slack:
        known = value(left)
        return known is not None and 2 * slack[right] < abs(known - right.value) < abs(known) / 5
    if left.op is None or left.op is not right.op:
        return False
    pairs = [(value(one), value(other)) for one, other in zip(left.args, right.args, strict=True)]
    if not all(one is not None and other is not None and abs(one - other) <= abs(one) / 5 for one, other in pairs):
        return False
    return any(_misrounded(one, other, slack) for one, other in zip(left.args, right.args, strict=True))


def _bound_direction(claim: Assertion) -> str:
    """`<` if the chain so far bounds something from above, and `>` if from below."""
    orders = {sign[0] for sign in claim.signs[: claim.place + 1] if sign in syntax.ORDERS}
    return orders.pop() if len(orders) == 1 else ""


def has_precision(problem: Problem) -> bool:
    """Whether an approximation says how close it is."""
    claim, slack = problem.step, _slack(problem)
    is_written_out = syntax.is_closed(claim.left, claim.right) or lone_figure(claim.right) is not None
    return bool(slack) and (is_written_out or any("." in str(figure) for figure in slack))


def rounded(problem: Problem, earlier_sides: Sequence[Term] = (), carried: Sequence[Assertion] = ()) -> Rounded | None:
    """For a step that does not hold exactly. The chain may carry on with the exact `earlier_sides`."""
    claim, relation, slack = problem.step, problem.step.relation, _slack(problem, carried)
    left, right = problem.reading.left, problem.reading.right
    if not slack or relation not in syntax.ORDERS | {"=", "approx"} or left.type not in _NUMBER_TYPES:
        return None
    if not problem.is_closed:
        return _rounded_formula(problem, slack)
    lone, direction = bool(lone_figure(claim.right)), _bound_direction(claim)
    if relation in syntax.ORDERS and (decide(left.eq(right)) or (lone and lone_figure(claim.left))):
        return None
    is_safe = bool(direction and decide(left <= right if direction == "<" else left >= right))
    if is_safe:
        slack = {figure: max(half, unit(figure.digits)) for figure, half in slack.items() if isinstance(figure, Num)}
    if len(slack) > 1 and _misrounded(left, right, slack):
        return None
    if any(_meets(side, relation, right, slack, lone) for side in (left, *earlier_sides)):
        return Rounded((UNSAFE,) if direction and not is_safe else ())
    return None


def has_rounded_entries(problem: Problem) -> bool:
    """Each decimal of a matrix that is written out stands for the entry in its place."""
    left, right = problem.reading.left, problem.reading.right
    if not (problem.is_closed and isinstance(left.type, MatrixType)):
        return False
    rows, columns = (size.value if isinstance(size, Size) else None for size in left.type.parts)
    if right.type is not left.type or not (isinstance(rows, int) and isinstance(columns, int)):
        return False
    if right.op is not ops.literal(rows, columns):
        return False
    for at, written in enumerate(right.args):
        figure = written.args[0] if written.op is ops.neg else written
        half = unit(figure.digits) / 2 if isinstance(figure, Num) and "." in figure.digits else Fraction(0)
        gap = value(ops.entry(left, at // columns + 1, at % columns + 1) - written)
        if gap is None or abs(gap) > half + Fraction(1, 10**30):
            return False
    return True


def holds_with_hidden_digits(problem: Problem, figures: Set[str]) -> bool:
    """Whether some values that these rounded figures could stand for give the printed result."""
    slack = {Num(digits): unit(digits) / 2 for digits in _written(problem.step.left) if digits in figures}
    left, right = problem.reading.left, problem.reading.right
    return bool(slack) and left.op is not None and _meets(left, "=", right, slack | _slack(problem), False)


def follows_with_hidden_digits(problem: Problem) -> bool:
    """Whether a printed value follows from values that the assumptions' decimals of three places could stand for."""
    assumed, figure = all_of(*problem.terms), lone_figure(problem.step.right)
    decimals = (part for part in assumed.walk() if isinstance(part, Num) and len(part.digits.partition(".")[2]) > 2)
    slack: dict[Term, Fraction] = {decimal: unit(decimal.digits) / 2 for decimal in decimals}
    if not (slack and figure is problem.step.right and "." in figure.text):
        return False
    gap, half = problem.reading.left - problem.reading.right, as_term(unit(figure.text.rstrip(".")) / 2)

    def holds_at_a_corner(bound: Term) -> bool:
        found = (search(bound, [corner]) for corner in _corners(assumed, slack))
        return any(one.tested and not one.witness for one in found)

    return holds_at_a_corner(gap <= half) and holds_at_a_corner(-half <= gap)


def _rounded_formula(problem: Problem, slack: Mapping[Term, Fraction]) -> Rounded | None:
    """With symbols: a constant may be rounded, as in 0.399 e^{-x²/2}. The 0.2 of p(1 − p) ≤ 0.2 is not."""
    relation, left, right = problem.step.relation, problem.reading.left, problem.reading.right
    gaps = _corners(left - right, slack)
    if relation in syntax.ORDERS:
        constants = [
            part
            for part in left.walk()
            if not part.variables and part.op in (ops.log, ops.sqrt, ops.exp) or part is ops.PI
        ]
        is_fine = all(
            isinstance(figure, Num) and len(figure.digits.replace(".", "").lstrip("0")) >= 3 for figure in slack
        )
        if not ("rounding" in problem.step.modality or (constants and is_fine)):
            return None
        candidates = [gap <= 0 if relation in _BELOW else gap >= 0 for gap in gaps]
    else:
        least, most = gaps[0], gaps[0]
        for gap in gaps[1:]:
            least, most = ops.minimum(least, gap), ops.maximum(most, gap)
        candidates = [(least <= 0) & (most >= 0)]
    for candidate in candidates:
        found = search(candidate, problem.terms)
        if found.tested and not found.witness:
            return Rounded((UNSAFE,) if relation in syntax.ORDERS else ())
    return None


def figure_for(true: Fraction, like: str) -> str:
    """The value, to as many decimals as another figure has."""
    places = len(like.rstrip(".").partition(".")[2])
    digits = str(int(abs(true) * 10**places + Fraction(1, 2))).rjust(places + 1, "0")
    return f"{digits[:-places]}.{digits[-places:]}" if places else digits


def agrees(exact: Term, written: Term, direction: str) -> bool:
    """Whether closed arithmetic has another's value, but for the rounding of the figures that it brings in."""
    one, other = value(exact), value(written)
    if one is None or other is None or _same(one, other):
        return one is not None and other is not None
    known, parts = set(exact.walk()), _values_within(exact)
    figures = [part for part in written.walk() if isinstance(part, Num) and "." in part.digits and part not in known]
    slack = {figure: unit(figure.digits) / 2 for figure in figures if _rounds_a_part(figure, parts)}
    if one <= other if direction == "<" else one >= other:
        slack = {figure: 2 * half for figure, half in slack.items()}
    return bool(slack) and _meets(exact, "=", written, slack, isinstance(written, Num))


def _rounds_a_part(figure: Num, parts: Sequence[Fraction]) -> bool:
    """A figure of one digit, such as 0.1, could stand for too much."""
    last = unit(figure.digits)
    is_near = any(abs(figure.value - part) <= last for part in parts)
    return is_near and figure.value >= 10 * last and not _is_exact(figure.value, last / 2, parts)
