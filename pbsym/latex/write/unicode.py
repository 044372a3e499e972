"""`unicode`: written LaTeX as one line of Unicode, for a terminal."""

import re

from pbsym.latex.write.characters import FONTS, unescape
from pbsym.latex.write.markup import JOINT, SIZED, Atom, atoms, cells
from pbsym.symbols import ACCENTS, CHARACTERS

_SPELLINGS = {
    **CHARACTERS, "-": "−", "'": "′", JOINT: "", r"\,": " ", r"\;": " ", "\\ ": " ", r"\!": "", r"\quad": "  ",
    r"\lvert": "|", r"\rvert": "|", r"\lVert": "‖", r"\rVert": "‖", r"\mid": "|", r"\colon": ":", r"\leq": "≤",
    r"\geq": "≥", r"\ldots": "…", r"\displaystyle": "", r"\textstyle": "", r"\limits": "", r"\nolimits": "",
}  # fmt: skip
_RAISED = dict(zip("0123456789−nᵀ", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿᵀ", strict=True))
_COUNTER = dict(zip("0123456789+−()ijklnt", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁱʲᵏˡⁿᵗ", strict=True)) | {" ": ""}
_LOWERED = dict(zip("0123456789", "₀₁₂₃₄₅₆₇₈₉", strict=True))
_BLACKBOARD = {"R": "ℝ", "Z": "ℤ", "N": "ℕ"}


def unicode(source: str) -> str:
    text = ""
    ends_in_script = False
    for atom in atoms(source):
        is_gap_after_bar = atom.head == " " and source[: atom.start].endswith((r"\lvert", r"\lVert"))
        piece = "" if is_gap_after_bar else _spell(atom)
        if ends_in_script and piece[:1].isalnum():  # E_Q h must not read as E with the subscript Qh
            text += " "
        if piece:
            ends_in_script = piece[0] in "^_" and piece[-1].isalnum()
        text += piece
    return re.sub(r"(?<=[(\[{⌊⌈⟨∀∃¬∇]) +| +(?=[)\]}⌋⌉⟩,])", "", re.sub(" +", " ", text).replace("′′", "″"))


def _spell(atom: Atom) -> str:
    head = atom.head
    if head == r"\text":
        return unescape(atom.arguments[0])
    if head == r"\begin":
        rows = [", ".join(unicode(cell).strip() for cell in row) for row in cells(atom.arguments[1])]
        return "[" + "; ".join(rows) + "]"
    parts = [unicode(argument).strip() for argument in atom.arguments]
    if head in ("^", "_"):
        small = _RAISED if head == "^" else _LOWERED
        if head == "^" and re.fullmatch(r"\([^()]*\)", parts[0]):  # so that it looks unlike a power
            small = _COUNTER
        if all(character in small for character in parts[0]):
            return "".join(small[character] for character in parts[0])
        is_set = parts[0].startswith("{") and parts[0].endswith("}")
        if len(parts[0]) == 1 or is_set:
            return head + parts[0]
        return f"^({parts[0]})" if head == "^" else "_{" + parts[0].replace(" ∼ ", "∼").replace(" = ", "=") + "}"
    if head == r"\binom":
        return f"C({parts[0]}, {parts[1]})"
    if len(parts) == 2:
        return f"{_grouped(parts[0])}/{_grouped(parts[1])}"
    if head == r"\sqrt":
        return "√" + _grouped(parts[0])
    if head in ACCENTS:
        return parts[0] + ACCENTS[head]
    if head in FONTS or head == "{":
        return _BLACKBOARD.get(parts[0], parts[0]) if head == r"\mathbb" else parts[0]
    return "" if SIZED.fullmatch(head) else _SPELLINGS.get(head, head.removeprefix("\\"))


def _grouped(text: str) -> str:
    return text if re.fullmatch(r"[\d.]+|\w", text) else f"({text})"
