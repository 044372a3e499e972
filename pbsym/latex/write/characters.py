"""The LaTeX commands that stand for one character, and users' words made safe for LaTeX."""

import re
import unicodedata


def _table(names: str, characters: str) -> dict[str, str]:
    return {"\\" + name: character for name, character in zip(names.split(), characters, strict=True)}


LETTERS = _table(
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi rho varrho sigma "
    "tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega ell",
    "αβγδϵεζηθϑικλμνξπρϱστυϕφχψωΓΔΘΛΞΠΣΥΦΨΩℓ",
)
RELATIONS = _table("le ge ne ll sim approx in to mapsto Rightarrow Leftrightarrow perp succ succeq", "≤≥≠≪∼≈∈→↦⇒⇔⊥≻⪰")
OPERATIONS = _table("cdot times otimes land lor circ pm", "·×⊗∧∨∘±")
MARKS = _table(
    "infty forall exists neg nabla partial top star prime dots sum prod int lfloor rfloor lceil rceil langle rangle |",
    "∞∀∃¬∇∂ᵀ⋆′…∑∏∫⌊⌋⌈⌉⟨⟩‖",
)
CHARACTERS = {**LETTERS, **RELATIONS, **OPERATIONS, **MARKS}
ACCENTS = _table(
    "hat widehat bar overline tilde widetilde dot check", "\u0302\u0302\u0304\u0304\u0303\u0303\u0307\u030c"
)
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
