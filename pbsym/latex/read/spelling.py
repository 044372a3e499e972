"""One LaTeX spelling for each tree. It names symbols that carry scripts, and shows how a formula was grouped."""

from pbsym.latex.read.tree import Node, remembered
from pbsym.latex.read.vocabulary import OPERATOR_COMMANDS, SIGNS

_BRACKETS = {
    "{}": (r"\{", r"\}"), "<>": (r"\langle", r"\rangle"), "abs": (r"\lvert", r"\rvert"), "norm": (r"\lVert", r"\rVert"),
    "floor": (r"\lfloor", r"\rfloor"), "ceil": (r"\lceil", r"\rceil"),
}  # fmt: skip
_MARKS = {
    "*": r"\cdot", "/": "/", "-": "-", " ": r"\,", ",": ",", ";": ";", ":": ":", "parallel": r"\|", "and": r"\land",
    "or": r"\lor", "": r"\mapsto",
}  # fmt: skip
_SIGNS = {relation: spelling for spelling, relation in reversed(SIGNS.items())}
_OPERATORS = {
    **{name: command for command, name in OPERATOR_COMMANDS.items() if command[0] == "\\"},
    "E": r"\mathbb{E}",
    "indicator": r"\mathbb{1}",
}
_TEMPLATES = {
    "sub": "{0}_{{{1}}}", "sup": "{0}^{{{1}}}", "prime": "{0}{text}", "factorial": "{0}!", "percent": r"{0}\%",
    "fraction": r"\frac{{{0}}}{{{1}}}", "binomial": r"\binom{{{0}}}{{{1}}}", "accent": r"\{text}{{{0}}}",
    "evaluated": r"\left.{0}\right|", "minus": "-{0}", "plusminus": r"\pm {0}", "infinity": r"\infty",
    "dots": r"\dots", "text": r"\text{{{text}}}", "number": "{text}", "symbol": "{text}", "label": "{text}",
    "unit": r"\unit{{{text}}}",
}  # fmt: skip


@remembered
def spell(node: Node) -> str:
    r"""The tree as LaTeX. Equal trees are spelled alike: `\hat R_S` and `\widehat{R}_{S}` are both `\hat{R}_S`."""
    parts = [spell(arg) for arg in node.args if node.kind != "number"]
    kind, text = node.kind, node.text
    if kind in ("sub", "sup") and len(parts[1]) == 1:
        return parts[0] + ("_" if kind == "sub" else "^") + parts[1]
    if kind in _TEMPLATES:
        return _TEMPLATES[kind].format(*parts, text=text)
    if kind == "operator":
        return _OPERATORS.get(text, rf"\mathrm{{{text}}}")
    if kind == "command":
        return text + "".join(f"{{{part}}}" for part in parts)
    if kind == "sign":
        return _SIGNS.get(text, text)
    if kind == "op":
        return _mark(text)
    if kind == "root":
        return rf"\sqrt[{parts[1]}]{{{parts[0]}}}" if len(parts) == 2 else rf"\sqrt{{{parts[0]}}}"
    if kind == "group":
        opening, closing = _BRACKETS.get(text) or (text[0], text[1])
        return _glued([opening, *parts, closing])
    if kind == "sum":
        signed = ("minus", "plusminus")
        return parts[0] + "".join(
            p if a.kind in signed else "+" + p for a, p in zip(node.args[1:], parts[1:], strict=True)
        )
    if node.is_a("logic", "forall", "exists"):
        return _glued([_mark(text), parts[0], ":", parts[1]])
    if kind in ("list", "logic", "setop", "mapsto"):
        return _glued([piece for part in parts for piece in (_mark(text), part)][1:])
    if kind == "row":
        return " & ".join(parts)
    if kind in ("cases", "matrix"):
        name, rows = "cases" if kind == "cases" else "pmatrix", r" \\ ".join(parts)
        return rf"\begin{{{name}}}{rows}\end{{{name}}}"
    return _glued(parts)


def _mark(text: str) -> str:
    return _MARKS.get(text, "\\" + text)


def _glued(parts: list[str]) -> str:
    """Join, with a blank only where two words or numbers would run together."""
    text = ""
    for part in parts:
        text += " " + part if text[-1:].isalnum() and part[:1].isalnum() else part
    return text
