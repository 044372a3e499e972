"""`normalise_latex`: an author's formula in the part of LaTeX that the MathML converter knows. For looks only."""

import re

from pbsym.latex.read import vocabulary

_GROUP = r"\{(?:[^{}]|\{[^{}]{0,200}\}){0,500}+\}"
_DROPPED = re.compile(
    rf"\\(?:label|vspace\*?|vphantom|footnote|color(?:\[\w+\])?|textcolor(?:\[\w+\])?)\s*{_GROUP}"
    r"|\\(?:nonumber|notag|nolimits|qedhere|hfill|smash|ensuremath|(?:script|footnote|normal)size|mathclap|math[lr]lap"
    r"|lefteqn|shove(?:left|right)|math(?:rel|bin|ord|open|close)|numberthis)(?![A-Za-z])|\\\\\*?\s*\Z"
)
_ROW_GAP = re.compile(r"\\\\\*?(?:\[\s*-?[\d.]+\s*[a-z]{2}\s*\])?")
_ROWS = re.compile(
    r"\\(begin|end)\s*\{(?:align(?:ed)?|(?:fl|x)align|split|gather(?:ed)?|eqnarray|multlined?|equation)\*?\}(?:\[[tbc]\])?"
    r"|\\(begin|end)\s*\{align(?:ed)?at\*?\}(?:\{\d+\})?"
)
_TEXT = re.compile(rf"\\(text(?:rm|it|bf|sf|tt|sc|up|normal)?|[mh]box|emph|(?:short)?intertext|tag\*?)\s*({_GROUP})")
_REFERENCE = re.compile(r"\\(?:eq|[cC]|auto)?ref\s*\{([^{}]*)\}")
_STRUCTURE = re.compile(r"\\\\|\\begin|\\end|\\.|[{}&]")
_COMMAND = re.compile(r"\\operatorname\*|\\[A-Za-z]+|\\.")
_TOKEN = re.compile(r"\\sqrt\s*\[|\\[A-Za-z]+|\\?.", re.DOTALL)
_ARGUMENTS = {
    **dict.fromkeys([*vocabulary.FONTS, *vocabulary.ACCENTS, *vocabulary.TEXT_COMMANDS, *vocabulary.TRANSPARENT], 1),
    **dict.fromkeys(r"^ _ \sqrt \underbrace \overbrace \phantom \pmod \num".split(), 1),
    **dict.fromkeys([*vocabulary.FRACTIONS, *vocabulary.BINOMIALS, r"\overset", r"\underset", r"\stackrel"], 2),
}
_QUANTITY = re.compile(
    rf"\\(?:(?P<both>SI|qty)|num|si|unit)\s*(?:\[[^\]]{{0,500}}\])?(?P<first>{_GROUP})(?(both)\s*(?P<unit>{_GROUP}))"
)
_SYNONYMS = {
    synonym: usual
    for usual, synonyms in {
        r"\operatorname": r"\operatorname* \operatornamewithlimits",
        r"\mathbb": r"\mathbbm \mathds \Bbb \mathbbold",
        r"\boldsymbol": r"\bm \pmb \symbf \bold",
        r"\frac": r"\nicefrac \sfrac \cfrac",
        r"\ldots": r"\dotsc \dotso",
        r"\cdots": r"\dotsb \dotsm",
        r"\operatorname{argmax}": r"\argmax",
        r"\operatorname{argmin}": r"\argmin",
        r"\mathbb{R}": r"\R \Reals",
        r"\operatorname{arg}": r"\arg",
        "|": r"\lvert \rvert",
        r"\|": r"\lVert \rVert",
        r"\%": r"\percent",
        r"\coloneq": r"\defeq",
        "{}": r"\/ \- \@",
    }.items()
    for synonym in synonyms.split()
}


def normalise_latex(latex: str) -> str:
    latex = _DROPPED.sub(" ", _ROW_GAP.sub(r"\\\\ ", latex))
    latex = _QUANTITY.sub(_quantity, _with_braced_arguments(latex))
    latex = _ROWS.sub(lambda match: rf"\{match[1] or match[2]}{{align*}}", latex)
    latex = re.sub(r"\{d(cases)\*?\}", r"{\1}", latex)
    latex = _REFERENCE.sub(lambda match: rf"\text{{({match[1]})}}", _TEXT.sub(_text, latex))
    latex = _COMMAND.sub(lambda match: _SYNONYMS.get(match[0], match[0]), latex)
    latex = re.sub(r"\\operatorname\s*(?=\{[^{}]*[\\{])", r"\\mathrm", latex)  # it takes only a plain name
    return rf"\begin{{align*}}{latex}\end{{align*}}" if _has_rows(latex) else latex


def _with_braced_arguments(latex: str) -> str:
    r"""The source with each argument in braces. To TeX `\sqrt12` is √1·2, but the converter takes a whole number."""
    parts, outer, due = [], list[tuple[str, int]](), 0
    for token in _TOKEN.findall(latex):
        parts.append(f"{{{token}}}" if due and (token.isalnum() or token == ".") else token)
        if token == "{":
            outer.append(("}", max(due - 1, 0)))
            due = 0
        elif token.startswith(r"\sqrt") and token.endswith("["):
            outer.append(("]", max(due, 1)))
            due = 0
        elif outer and token == outer[-1][0]:
            due = outer.pop()[1]
        elif not token.isspace():
            due = max(due - 1, 0) + _ARGUMENTS.get(token, 0)
    return "".join(parts)


def _quantity(match: re.Match[str]) -> str:
    """The arguments of a siunitx command, as upright text."""
    words = " ".join(part[1:-1] for part in (match["first"], match["unit"]) if part)
    pieces = (re.sub(r"\\(?=[A-Za-z])", "", piece) for piece in re.split(r"\\percent|\\%", words))
    return "{" + r"\%".join(piece and _words(piece) for piece in pieces) + "}"


def _text(match: re.Match[str]) -> str:
    r"""The content of `\text`, with its formulas taken out of it so that they are typeset."""
    pieces = re.split(r"(?<!\\)\$|\\[()]", _REFERENCE.sub(r"(\1)", match[2][1:-1]))
    spelled = "".join(f"{{{piece}}}" if at % 2 else _words(piece) for at, piece in enumerate(pieces) if piece)
    if match[1].startswith("tag"):
        return rf"\qquad({spelled})"
    return rf"{spelled}\\" if match[1].endswith("intertext") else f"{{{spelled}}}"


def _words(text: str) -> str:
    plain = re.sub(r"\\[A-Za-z]+|[{}\\]", "", re.sub(r"\\[ ,;:]|~|\n", " ", text))
    return rf"\text{{{plain.replace('%', '％')}}}"


def _has_rows(latex: str) -> bool:
    depth = 0
    for mark in _STRUCTURE.findall(latex):
        if depth == 0 and mark in ("\\\\", "&"):
            return True
        depth += (mark in ("{", "\\begin")) - (mark in ("}", "\\end"))
    return False
