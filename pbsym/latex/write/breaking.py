"""`break_lines`: breaking a long formula into lines, before a sign and as far outside the brackets as can be."""

from collections.abc import Callable, Iterator

from pbsym.latex.write.markup import JOINT, atoms

_OPENING = frozenset(("(", "[", r"\{", r"\lvert", r"\lVert", r"\lfloor", r"\lceil", r"\langle"))
_CLOSING = frozenset((")", "]", r"\}", r"\rvert", r"\rVert", r"\rfloor", r"\rceil", r"\rangle"))
_COSTS = {
    **dict.fromkeys((r"\Rightarrow", r"\Leftrightarrow", r"\land", r"\lor", r"\text", "\\ "), 0),
    **dict.fromkeys(("=", "<", ">", r"\le", r"\ge", r"\ne", r"\approx", r"\mapsto"), 1),
    "+": 3, "-": 3, r"\cdot": 5, JOINT: 5, "/": 5, ",": 4,
}  # fmt: skip
_COST_OF_BRACKET, _COST_OF_LINE, _COST_OF_OVERFLOW = 6, 10, 1000


def break_lines(source: str, first: float, rest: float, measure: Callable[[str], float]) -> list[str]:
    """Lines no wider than `first`, then `rest`, wherever the formula allows it."""
    if measure(source) <= first:
        return [source]
    places = [(0, 0), *_break_points(source), (len(source), 0)]
    best: list[tuple[float, list[str]]] = [(0, [])]
    for end, cost in places[1:]:
        options = []
        for (start, _), (before, lines) in reversed(list(zip(places, best, strict=False))):
            line = source[start:end].strip()
            line = r"\times " + line[1:] if line.startswith(JOINT) else line
            slack = 1 - measure(line) / (rest if start else first)
            badness = _COST_OF_OVERFLOW * (1 - slack) if slack < 0 else slack**2
            options.append((before + cost + _COST_OF_LINE + badness, [*lines, line]))
            if slack < 0:
                break
        best.append(min(options))
    return best[-1][1]


def _break_points(source: str) -> Iterator[tuple[int, int]]:
    depth, stretchy, previous = 0, 0, "("
    for atom in atoms(source):
        depth += (atom.head in _OPENING) - (atom.head in _CLOSING)
        stretchy += (atom.head == r"\left") - (atom.head == r"\right")
        follows_operand = previous not in _OPENING and (previous not in _COSTS or previous == r"\text")
        if atom.head in _COSTS and follows_operand and not stretchy:
            is_punctuation = atom.head == "," or atom.head == r"\text" and atom.arguments[0].startswith((",", "-"))
            yield atom.end if is_punctuation else atom.start, _COSTS[atom.head] + _COST_OF_BRACKET * depth
        if atom.head != " ":
            previous = atom.head
