"""`Mark`, `typeset` and `as_source`: a formula as MathML, with some of its signs marked.

The converter's tree is written out here, element by element from a list of allowed ones, so that nothing in a formula
can become markup, a link or a style.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from pbsym.render.report.normalise_latex import normalise_latex
from pbsym.render.report.wording import SIGN

LONGEST_TYPESET = 20_000
_ANCHOR = "\uf8f0"  # a private character, which stands before a marked sign on the way through the converter
_ELEMENTS = frozenset(
    """mrow mi mn mo mtext mspace mfrac msqrt mroot msub msup msubsup munder mover munderover mtable mtr mtd mstyle
    mphantom""".split()
)
_ATTRIBUTES = frozenset(
    """stretchy fence form minsize maxsize accent accentunder displaystyle scriptlevel linethickness movablelimits
    columnalign width lspace rspace""".split()
)
_PLAIN_VALUE = re.compile(r"[a-z]+|[0-3](?:\.\d+)?(?:em)?")
_ENTITY = re.compile(r"&#x([0-9A-Fa-f]{1,5});")
_NO_CHARACTER = re.compile("[\\x00-\\x08\\x0b-\\x1f\\ud800-\\udfff\\ufffe\\uffff]")
_NAME = re.compile(r"[A-Za-z]{2,}")
_OPERATOR_NAMES = frozenset("log ln lg exp sin cos tan sinh cosh tanh det dim arg Pr".split())


class Mark(NamedTuple):
    """How a sign is marked. `attributes` and `badge` are markup of our own."""

    offset: int
    attributes: str
    badge: str


def typeset(latex: str, marks: Sequence[Mark] = (), *, display: bool = False) -> str:
    """A formula that cannot be typeset with all its marks is shown as source."""
    if len(latex) > LONGEST_TYPESET:
        return as_source(latex, marks, display=display)
    anchored = latex.replace(_ANCHOR, " ")
    for number, mark in reversed(list(enumerate(marks))):
        anchored = rf"{anchored[: mark.offset]} \text{{{_ANCHOR}{number}}} {anchored[mark.offset :]}"
    writer = _Writer(marks)
    try:
        body = "".join(
            writer.row(convert_to_element(normalise_latex(anchored), display="block" if display else "inline"))
        )
    except Exception:  # the converter raises errors of many kinds, its own and built-in, on LaTeX that it does not know
        return as_source(latex, marks, display=display)
    if writer.placed != len(marks):
        return as_source(latex, marks, display=display)
    return f'<math display="{"block" if display else "inline"}">{body}</math>'


def as_source(latex: str, marks: Sequence[Mark] = (), *, display: bool = False) -> str:
    parts, done = [], 0
    for mark in marks:
        start = max(done, mark.offset)
        end = sign.end() if (sign := SIGN.match(latex, start)) else start
        parts += [escape(latex[done:start]), f"<span {mark.attributes}>{escape(latex[start:end])}"]
        parts.append(f'<sup class="badge">{mark.badge}</sup></span>')
        done = end
    return f'<code class="{"block" if display else "inline"}">{"".join(parts)}{escape(latex[done:])}</code>'


class _Writer:
    def __init__(self, marks: Sequence[Mark]) -> None:
        self.marks = marks
        self.placed = 0

    def row(self, parent: Element) -> Iterator[str]:
        waiting = list(reversed(parent))
        while waiting:
            element = waiting.pop()
            anchor = "".join(element.itertext())
            if not (re.fullmatch(rf"{_ANCHOR}\d+", anchor) and waiting):
                yield self._element(element)
                continue
            signs = [waiting.pop()]
            if waiting and _text(signs[0]) + _text(waiting[-1]) in (":=", "=:", "<=", ">=", "==", "!="):
                signs[0].tag, signs[0].text = "mo", _text(signs[0]) + _text(waiting.pop())
            mark = self.marks[int(anchor[1:])]
            self.placed += 1
            badge = f'<mtext class="badge">{mark.badge}</mtext>'
            yield f"<mover {mark.attributes}>{self._element(signs[0])}{badge}</mover>"

    def _element(self, element: Element) -> str:
        tag, text = element.tag if element.tag in _ELEMENTS else "mrow", _text(element)
        attributes = {
            name: value for name, value in element.items() if name in _ATTRIBUTES and _PLAIN_VALUE.fullmatch(value)
        }
        variant = element.get("mathvariant", "")
        if variant == "normal" or (tag == "mi" and ("Α" <= text <= "Ω" or text == "∇")):
            attributes["mathvariant"] = "normal"
        elif variant and tag in ("mi", "mn"):
            text = "".join(_in_font(character, variant) for character in text)
        if text == "~" and element.tag != "mo":
            tag, text = "mo", "∼"
        elif tag == "mo" and (len(element) or text in ("∞", "…", "∂", "∇")):
            tag = "mrow" if len(element) else "mi"
        if text.startswith("\\") and len(text) > 1:
            attributes["class"] = "unknown"
        elif text in _OPERATOR_NAMES or (tag == "mo" and _NAME.fullmatch(text)):
            tag, attributes["lspace"], attributes["rspace"] = "mo", "0.1em", "0.15em"
        elif tag == "mo" and text in ("|", "‖", "/") and attributes.get("stretchy") != "true":
            attributes["lspace"] = attributes["rspace"] = "0.05em"
        listed = "".join(f' {name}="{value}"' for name, value in attributes.items())
        return f"<{tag}{listed}>{escape(text)}{''.join(self.row(element))}</{tag}>"


def _text(element: Element) -> str:
    """The converter leaves its symbols as character references, and an author may have written any."""
    return _NO_CHARACTER.sub("\ufffd", _ENTITY.sub(lambda match: chr(int(match[1], 16)), element.text or ""))


def _in_font(character: str, variant: str) -> str:
    """The character in a font. Browsers ignore `mathvariant`, so the font has to be in the character."""
    font = variant.upper().replace("BOLD-", "BOLD ")
    name = re.sub("LATIN |GREEK |LETTER ", "", unicodedata.name(character, ""))
    for candidate in (f"MATHEMATICAL {font} {name}", f"{font} {name}"):
        try:
            return unicodedata.lookup(candidate)
        except KeyError:
            continue
    return character
