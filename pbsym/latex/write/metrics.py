"""How wide and tall TeX will set a formula, in ems of Latin Modern. Estimates, which err on the large side."""

from functools import lru_cache

from pbsym.latex.write.characters import FONTS, unescape
from pbsym.latex.write.markup import FRACTIONS, JOINT, SIZED, Atom, atoms, cells
from pbsym.symbols import ACCENTS, CHARACTERS, OPERATIONS, RELATIONS


def _widths(table: dict[float, str]) -> dict[str, float]:
    return {character: size for size, characters in table.items() for character in characters}


_ITALIC = _widths({
    0.28: "[]|.'′!", 0.35: "il", 0.39: "()t", 0.45: "ce,;ℓϵ⌊⌋⌈⌉⟨⟩", 0.5: "0123456789/‖{}borsjqδθξεζ",
    0.54: "adghpvyzIρτν", 0.6: "fknuxλμπσηϕγ", 0.68: "αβφχψωJLS", 0.75: "wAFTZ", 0.83: "BCEGOPQRUVYΓΔΘΛΠΣΦΨΩ",
    0.92: "mDHKNX", 1.09: "MW∞",
})  # fmt: skip
_UPRIGHT = _widths({
    0.28: "ijl.,;:!'[]", 0.34: " f-", 0.4: "rst()I", 0.45: "cez", 0.5: "0123456789ago", 0.56: "bdhknpquvxyJS",
    0.73: "wBCEFLPTZ", 0.84: "m", 1.03: "MW",
})  # fmt: skip
_SPACES = {r"\,": 0.17, r"\;": 0.28, "\\ ": 0.34, r"\!": -0.17, r"\quad": 1, r"\qquad": 2, " ": 0, JOINT: 0}
_ALIASES = {r"\lvert": "|", r"\rvert": "|", r"\lVert": "‖", r"\rVert": "‖", r"\{": "{", r"\}": "}", r"\colon": "n"}
_BIG = {r"\sum": 1.45, r"\prod": 1.28, r"\int": 1.0}
_STACKED = frozenset((r"\sum", r"\prod", r"\sup", r"\inf", r"\lim", r"\max", r"\min", r"\Pr"))
_GROWTH = {"big": 0.13, "Big": 0.22, "bigg": 0.36, "Bigg": 0.42, None: 0.4}
SCRIPT_SCALE = 0.82  # script letters are 0.7 as tall, but drawn wider


def prose_width(words: str) -> float:
    return sum(_UPRIGHT.get(character, 0.79) for character in words)


@lru_cache(maxsize=4096)
def width(source: str, script: bool = False) -> float:
    total = 0.0
    nucleus, scripts = "", 0.0
    for atom in atoms(source):
        if atom.head in ("^", "_"):
            size = SCRIPT_SCALE * width(atom.arguments[0], True) + 0.05
            total += max(0, size - scripts)
            scripts = max(scripts, size)
        elif atom.head != " ":
            nucleus, size = atom.head, _width(atom, script)
            scripts = size - 0.33 if nucleus in _STACKED and not script else 0
            total += size
    return total


def _width(atom: Atom, script: bool) -> float:
    head, arguments = atom.head, atom.arguments
    if head in FRACTIONS:
        return max(width(part, script) for part in arguments) + (1.5 if head == r"\binom" else 0.25)
    if head == r"\begin":
        rows = cells(arguments[1])
        columns = [max(width(row[i]) for row in rows if i < len(row)) for i in range(max(map(len, rows)))]
        return sum(columns) + len(columns) + 1
    if head in (r"\text", r"\mathrm", r"\operatorname"):
        return prose_width(unescape(arguments[0])) + (0.17 if head == r"\operatorname" else 0)
    if head in ACCENTS or head in FONTS or head in ("{", r"\sqrt"):
        return width(arguments[0], script) + (head == r"\sqrt")
    if head in RELATIONS or head in "=<>":
        return (1.0 if "arrow" in head or "to" in head or head == r"\ll" else 0.78) + (0 if script else 0.56)
    if head in OPERATIONS or head in "+-":
        return (0.28 if head == r"\cdot" else 0.78) + (0 if script else 0.45)
    if head in _BIG:
        return _BIG[head] + 0.33
    if size := SIZED.fullmatch(head):
        return _GROWTH[size[1]]
    if head in _SPACES:
        return _SPACES[head]
    character = _ALIASES.get(head) or CHARACTERS.get(head, head)
    return _ITALIC.get(character, 0.8) if len(character) == 1 else prose_width(character[1:]) + 0.25


def height(source: str) -> float:
    """The height of one displayed line."""
    return max((_height(atom) for atom in atoms(source)), default=1.2)


def _height(atom: Atom) -> float:
    if atom.head == r"\begin":
        return sum(max(map(height, row)) + 0.3 for row in cells(atom.arguments[1]))
    if atom.head in FRACTIONS:
        return sum(map(height, atom.arguments))
    if atom.head in (r"\sqrt", "{"):
        return height(atom.arguments[0]) + (0 if atom.head == "{" else 0.5)
    if atom.head in _STACKED or atom.head in _BIG:
        return 3.1 if atom.head in (r"\sum", r"\prod") else 2.6 if atom.head == r"\int" else 1.9
    if size := SIZED.fullmatch(atom.head):
        return {"big": 1.3, "Big": 1.9, "bigg": 2.5}.get(size[1], 3.1)
    return 1.4 if atom.head == "^" else 1.2
