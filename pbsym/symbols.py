"""`CHARACTERS` and `ACCENTS`, the one table of LaTeX commands that stand for a character, and its parts.

The reader, the writer and the plain printer of terms all take their symbols from here.
"""


def _table(names: str, characters: str) -> dict[str, str]:
    return {"\\" + name: character for name, character in zip(names.split(), characters, strict=True)}


GREEK = _table(
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi varpi rho varrho "
    "sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega",
    "αβγδϵεζηθϑικλμνξπϖρϱσςτυϕφχψωΓΔΘΛΞΠΣΥΦΨΩ",
)
LETTERS = {**GREEK, r"\ell": "ℓ"}
ABBREVIATIONS = {"lam": r"\lambda", "eps": r"\varepsilon", "loss": r"\ell"}  # as names of variables in Python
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
