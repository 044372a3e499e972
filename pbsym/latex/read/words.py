"""Joining neighbouring atoms that are read as one: names in a font, bare words, compound signs."""

import re

from pbsym.latex.read import vocabulary
from pbsym.latex.read.brackets import bad
from pbsym.latex.read.grammar import link_of
from pbsym.latex.read.tree import Node

_UPRIGHT_SETS = {"IR": r"\mathbb{R}", "IN": r"\mathbb{N}"}
_BIG_LETTERS = {r"\Sigma": "sum", r"\Pi": "prod"}
_PERCENT = ("percent", "per cent", "%", r"\%")
_SPLIT_WORDS = (("Var", "ar"), (r"\mathbb{C}", "ov"))
ABBREVIATION = re.compile(r"(?:w\.p|w\.h\.p|a\.s|a\.e|s\.t|i\.e|i\.i\.d)\.")
_BARE = sorted(vocabulary.BARE_WORDS | vocabulary.BARE_WORDS_BEFORE_BRACKET, key=lambda word: (-len(word), word))
_BARE_WORD = re.compile(rf"(?:{'|'.join(_BARE)})(?![a-zA-Z])")
_BEFORE_OPERAND = re.compile(r"(?:max|min|sup|inf|lim)(?=_)|ln(?=\s+[\w\\]|[0-9]|\\[,; f])")
_CALLED = re.compile(r"[A-Za-z]{3,20}(?=(?:_\w|_\{[^{}]*\})?\s*(?:\\left\s*)?\()")
_CHANGES_A_NUMBER = re.compile(
    r"[\s~]*(?:[.,'’]?[0-9]|[eE][-+]?[0-9]|‰|\\textperthousand|(?:(?i:hundred|thousand|[mb]illion|trillion|dozen|lakh"
    r"|crore)s?|per ?mille?|ppm|and a half|[kKMB]|bn|Mio|Mrd)\b)"
)
_BRACKET_AHEAD = re.compile(r"(?:\s|\\[,!]|\^\{-1\}|_\w|_\{[^{}]*\})*(?:[(\[]|\\\{|\\left|\\[bB]ig)")


def bare_word(source: str, at: int) -> str | None:
    """The name of an operator or a function that is typed here without backslash or font: `log`, `Vol(`, `nlog(`."""
    follows_letters = source[at - 1 : at].isalpha()
    match = _BARE_WORD.match(source, at)
    if match and _BRACKET_AHEAD.match(source, match.end()):
        return match.group()
    if match and not follows_letters and match.group() in vocabulary.BARE_WORDS:
        return match.group()
    if not follows_letters and (match := _BEFORE_OPERAND.match(source, at)):
        return match.group()
    match = None if follows_letters else _CALLED.match(source, at)
    return match.group() if match and _is_a_word(match.group()) else None


def _is_a_word(letters: str) -> bool:
    """Whether a row of letters before a bracket looks like a name, and not like a product that ends in a call."""
    if any(_BARE_WORD.fullmatch(letters, at) for at in (1, 2)) or letters.lower().startswith("ab"):
        return False
    if re.search(r"([a-z])\1", letters):  # a product would have a square
        return True
    if letters.isupper():
        return len(set(letters)) == len(letters) and not set("XYZ") & set(letters) and letters[-1] != "P"
    if len(letters) == 3 and letters.islower() and letters[-1] in "fghpq":
        return False
    return letters[-2:].islower() and bool(set("aeiou") & set(letters[1:-1]))


def named(word: str, font: str, start: int, end: int) -> Node:
    """The operator or symbol that a word names when it is set in this font."""
    operators = {
        "mathrm": vocabulary.OPERATOR_WORDS,
        "mathbb": {**vocabulary.BOLD_OPERATORS, **vocabulary.BLACKBOARD_OPERATORS},
        "mathbf": vocabulary.BOLD_OPERATORS,
        "mathcal": {"KL": "KL"},
    }.get(font, {})
    if word in operators:
        return Node("operator", operators[word], (), start, end)
    if font == "mathrm" and word in _UPRIGHT_SETS:
        return Node("symbol", _UPRIGHT_SETS[word], (), start, end)
    return Node("symbol", rf"\{font}{{{word}}}", (), start, end)


def in_font(atoms: list[Node], font: str, start: int, end: int) -> list[Node]:
    """Set atoms in a font, which makes one word of each row of letters."""
    solid = [atom for atom in atoms if atom.kind != "space"]
    if solid and all(_is_letter(atom) or atom.is_a("separator", ".") for atom in solid):
        spaced = "".join(" " if atom.kind == "space" else atom.text for atom in atoms)
        if font == "mathrm" and (link_of(spaced) or "." in spaced):
            return [Node("text", spaced, (), start, end)]
        return [named("".join(atom.text for atom in solid), font, start, end)]
    if len(solid) == 1 and solid[0].kind == "number" and font in ("mathbb", "mathbf") and solid[0].text in ("0", "1"):
        return [named(solid[0].text, font, start, end)]
    result: list[Node] = []
    letters: list[Node] = []
    for atom in [*atoms, Node("end")]:
        if _is_letter(atom):
            letters.append(atom)
            continue
        if letters:
            result.append(named("".join(letter.text for letter in letters), font, letters[0].start, letters[-1].end))
            letters = []
        styled = atom.kind == "symbol" and font != "mathrm" and not atom.text.startswith(r"\math")
        span = (start, end) if len(solid) == 1 else (atom.start, atom.end)
        result.append(Node("symbol", rf"\{font}{{{atom.text}}}", (), *span) if styled else atom)
    return result[:-1]


def _is_letter(atom: Node) -> bool:
    return atom.kind == "symbol" and len(atom.text) == 1


def join_atoms(atoms: list[Node]) -> list[Node]:
    """Join what the tokens split."""
    result: list[Node] = []
    for at, atom in enumerate(atoms):
        if atom.is_a("operator", "bigcup", "bigcap") and _is_binary(result, atoms[at + 1 : at + 2]):
            result.append(Node("setop", atom.text.removeprefix("big"), (), atom.start, atom.end))
        elif not result or not _merge(result, atom, atoms[at + 1 : at + 3]):
            result.append(atom)
    return result


def _is_binary(before: list[Node], ahead: list[Node]) -> bool:
    r"""Whether `\bigcap` stands between two sets, with no range of its own."""
    left = [atom.kind for atom in before[-4:] if atom.kind not in ("space", "_", "^", "'")][-1:]
    return left in (["symbol"], ["close"]) and not any(atom.kind in ("_", "^") for atom in ahead)


def _merge(result: list[Node], atom: Node, ahead: list[Node]) -> bool:
    """Fold the atom into the last one, if the two are one thing."""
    last, kind = result[-1], atom.kind
    merged: tuple[str, str] | None = None
    if kind == "space" and last.kind == "space":
        merged = kind, str(int(last.text) + int(atom.text))
    elif kind == "sign" and last.kind == "not":
        merged = kind, "!=" if atom.text == "=" else f"not {atom.text}"
    elif atom.is_a("sign", "=") and last.is_a("separator", ":"):
        merged = kind, ":="
    elif atom.is_a("sign", "perp") and last.is_a("sign", "perp"):
        merged = kind, "perp"
    elif kind in ("symbol", "text") and (last.text, atom.text.removeprefix(r"\mathrm{").rstrip("}")) in _SPLIT_WORDS:
        merged = "operator", "Var" if last.text == "Var" else "Cov"
    elif atom.is_a("operator", "max", "min", "sup", "inf") and last.is_a("operator", "arg"):
        merged = kind, "argmax" if atom.text in ("max", "sup") else "argmin"
    elif atom.is_a("operator", "sup", "inf") and last.is_a("operator", "lim"):
        merged = kind, "lim" + atom.text
    elif kind == "text" and atom.text.strip() in _PERCENT and last.kind in ("number", "fraction", "run", "space"):
        result.append(Node("postfix", "percent", (), atom.start, atom.end))
        return True
    elif kind == "text" and _CHANGES_A_NUMBER.match(atom.text) and _ends_in_number(result):
        result.append(bad("words that change a number are not read", atom.start, atom.end))
        return True
    elif kind == "_" and last.is_a("symbol", "D", "d", r"\mathrm{D}", r"\mathcal{D}", r"\mathbb{D}"):
        letters = "".join(node.text for node in atom.args[0].walk())
        merged = ("operator", letters) if letters in ("KL", "kl") else None
        merged = ("operator", "KL") if merged and last.text != "d" else merged
    elif kind == "_" and last.is_a("symbol", *_BIG_LETTERS) and _is_a_range(atom.args[0]):
        result[-1] = Node("operator", _BIG_LETTERS[last.text], (), last.start, last.end)
    elif atom.is_a("sign", ">") and (opening := _opening_angle(result, ahead)) is not None:
        result[opening] = Node("open", "<", (), result[opening].start, result[opening].end)
        result.append(Node("close", ">", (), atom.start, atom.end))
        return True
    elif kind == "_" and last.is_a("setop", "cup", "cap"):
        result[-1] = Node("operator", "big" + last.text, (), last.start, last.end)
    elif kind in ("_", "^") and last.kind == "sign":
        result[-1] = Node(
            "sign", last.text, (Node("annotation", "", (), atom.start + 1, atom.end),), last.start, last.end
        )
        return True
    elif kind == "close" and last.kind == "sign" and atom.text == "]" and ahead:
        result.append(Node("open", "(", (), atom.start, atom.end))  # the French open interval ]a, b[
        return True
    elif atom.is_a("open", "[") and _ends_french_interval(result, ahead):
        result.append(Node("close", ")", (), atom.start, atom.end))
        return True
    if merged:
        result[-1] = Node(*merged, atom.args if kind == "sign" else (), last.start, atom.end)
    return merged is not None


def _is_a_range(script: Node) -> bool:
    return script.kind == "chain" and script.args[1].text in ("=", "in")


def _opening_angle(before: list[Node], ahead: list[Node]) -> int | None:
    """The place of the `<` in `<x, y>`, where neither sign has an operand on its outer side."""
    recent = range(len(before) - 1, max(-1, len(before) - 30), -1)
    at = next((at for at in recent if before[at].kind == "sign"), None)
    if at is None or before[at].text != "<" or not any(atom.is_a("separator", ",") for atom in before[at:]):
        return None
    is_opening = at == 0 or before[at - 1].kind in ("sign", "plus", "op", "open", "operator")
    return at if is_opening and (not ahead or ahead[0].kind in ("sign", "plus", "op", "close", "break")) else None


def _ends_in_number(atoms: list[Node]) -> bool:
    is_close = atoms[-1].is_a("separator", ".") or (atoms[-1].kind == "space" and int(atoms[-1].text) <= 6)
    return any(atom.kind == "number" for atom in atoms[-2 if is_close else -1 :])


def _ends_french_interval(before: list[Node], ahead: list[Node]) -> bool:
    ends_here = not ahead or ahead[0].kind in ("separator", "text", "break")
    return ends_here and any(atom.is_a("sign", "in") for atom in before[-12:])
