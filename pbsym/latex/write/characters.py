"""`escape`, which makes users' words safe for LaTeX, and `unescape`; and the `FONTS` that a symbol may use."""

import re
import unicodedata

from pbsym.symbols import CHARACTERS

FONTS = frozenset(r"\mathrm \mathbf \mathbb \mathcal \mathsf \mathit \mathfrak \boldsymbol \operatorname".split())

_MATHEMATICS = {
    **{character: command for command, character in CHARACTERS.items()},
    **{character: f"^{digit}" for digit, character in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
    **{character: f"_{digit}" for digit, character in enumerate("₀₁₂₃₄₅₆₇₈₉")},
    "−": "-", "√": r"\surd", "′": "'", "″": "''", "ᵀ": r"^\top", "ⁿ": "^n", "<": "<", ">": ">", "|": "|",
}  # fmt: skip
_PROSE = {
    **{character: "\\" + character for character in "#$%&_{}"},
    "\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", "`": r"\textasciigrave{}",
    "[": "{[}", "]": "{]}", "–": "--", "—": "---", "’": "'", "‘": "`", "“": "``", "”": "''", "\xa0": "~",
}  # fmt: skip
_UNESCAPED = {spelling: character for character, spelling in _PROSE.items() if spelling[0] in "\\{"}
_LATIN = frozenset(map(chr, range(0xC0, 0x17F))) - set("ĦħĸĿŀŉŦŧ")  # what pdflatex sets with the T1 encoding


def escape(words: str) -> str:
    """`words` as LaTeX prose. A character that pdflatex cannot set is shown by its code point."""
    return "".join(map(_escape, unicodedata.normalize("NFC", words)))


def _escape(character: str) -> str:
    if character in _PROSE:
        return _PROSE[character]
    if character in _MATHEMATICS:
        return f"${_MATHEMATICS[character]}$"
    if character.isspace():
        return " "
    return character if " " < character <= "~" or character in _LATIN else f"(U+{ord(character):04X})"


def unescape(prose: str) -> str:
    """The words that `escape` was given."""
    known = {**{f"${formula}$": character for character, formula in _MATHEMATICS.items()}, **_UNESCAPED}
    return re.sub("|".join(map(re.escape, known)), lambda match: known[match[0]], prose)
