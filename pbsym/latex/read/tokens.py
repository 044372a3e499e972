"""`Token` and `tokenize`: from a string to TeX's tokens, with each row of digits kept whole."""

import re
import unicodedata
from typing import NamedTuple


class Token(NamedTuple):
    text: str
    start: int
    end: int


_TOKEN = re.compile(
    r"""
      \\[a-zA-Z]+ | \\\\\*?(?:\[\s*-?[0-9.]+\s*[a-z]{2}\s*\])? | \\. | %[^\n]*
    | [0-9]+
    | \.\.\.? | := | =: | <= | >= | == | << | >> | &(?:lt|gt|amp);
    | [⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ⁿ]+ | [₀-₉ᵢⱼₖₙₜ]+ | [½¼¾⅓⅔⅛] | \S
    """,
    re.VERBOSE | re.DOTALL,
)
_INVISIBLE = frozenset("\u200b\u200c\u200d\u2061\u2062\ufeff")
_RAISED = frozenset("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ⁿ")
_LOWERED = frozenset("₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₙₜ")


def tokenize(source: str) -> list[Token]:
    tokens = []
    for match in _TOKEN.finditer(source):
        text, (start, end) = match.group(), match.span()
        if text[0] == "\\":
            text = "\\\\" if text.startswith("\\\\") else "\\ " if text[1:].isspace() else text
        elif text[0] == "%":
            if _is_percent_sign(source, start):
                tokens.extend(_shifted(tokenize("\\%"), start, start + 1))
                tokens.extend(Token(t.text, t.start + start + 1, t.end + start + 1) for t in _after_percent(text))
            continue
        elif not text.isascii():
            spelled = _spelled_out(text)
            if spelled != text:
                tokens.extend(_shifted(tokenize(spelled), start, end))
                continue
        tokens.append(Token(text, start, end))
    return tokens


def _is_percent_sign(source: str, at: int) -> bool:
    """A `%` hard against a digit is no comment, unless it ends the line, where it only hides the line break."""
    return source[at - 1 : at].isdigit() and source[at + 1 : at + 2] not in ("\n", "\r")


def _after_percent(comment: str) -> list[Token]:
    return tokenize(comment[1:].replace("%", "％"))


def _shifted(tokens: list[Token], start: int, end: int) -> list[Token]:
    return [Token(token.text, start, end) for token in tokens]


def _spelled_out(text: str) -> str:
    """The TeX for a typed character that stands for several tokens, or for a plain letter."""
    plain = unicodedata.normalize("NFKC", text)
    if text in _INVISIBLE:
        return ""
    if text[0] in _RAISED:
        return f"^{{{plain}}}"
    if text[0] in _LOWERED:
        return f"_{{{plain}}}"
    if "⁄" in plain and len(plain) == 3:
        return rf"\frac{{{plain[0]}}}{{{plain[2]}}}"
    if unicodedata.name(text[0], "").startswith("MATHEMATICAL ITALIC"):
        return plain
    return {"′": "'", "’": "'", "″": "''", "％": r"\%", "√": r"\surd"}.get(text, text)
