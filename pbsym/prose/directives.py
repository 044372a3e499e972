"""The author's last word: `pbsym: assume x > 0`, or `pbsym: notation X is a random variable`."""

import re
from dataclasses import replace

from pbsym.document import model
from pbsym.prose.sentences import Sentence, parts_of

_WORD = re.compile(r"(?<![\\\w{])(?:[A-Za-z][a-z.-]+|i\.i\.d\.?|a(?= [a-z]{2}))(?![\w({\[_^])")
_MATHEMATICAL_WORDS = frozenset("log ln exp sqrt sin cos min max det tr".split())
_MEMBERSHIP = re.compile(r"(?<!values)(?<!lies) in (?=[(\[\\])")
_LOG_BASE = re.compile(r"\s*\\?log\s*(?:=|is|means)\s*(?:\\?log_\{?(\d+)\}?|\\?(ln))\s*")


def declared_log_base(directive: model.Directive) -> str:
    match = _LOG_BASE.fullmatch(directive.text)
    return (match[1] or "e") if match else ""


def sentences_of(directive: model.Directive) -> list[Sentence]:
    """A directive has no dollars, so whatever is not a word is taken as a formula."""
    text = _MEMBERSHIP.sub(" ∈ ", directive.text).replace("!=", "≠")
    blocks: list[model.Block] = [model.Prose("Suppose ", directive.source, directive.origins[:1])]

    def add(kind: type[model.Prose | model.Formula], piece: str) -> None:
        blocks.append(kind(piece, directive.source, directive.origins[:1]))

    at = 0
    words = [word for word in _WORD.finditer(text) if word[0] not in _MATHEMATICAL_WORDS]
    for start, end in [*(word.span() for word in words), (len(text), len(text))]:
        for number, piece in enumerate(text[at:start].split(";")):
            add(model.Prose, " and that " if number else " " if piece.strip()[:1] != "," else ", ")
            if piece.strip(" ,"):
                add(model.Formula, piece.strip(" ,"))
        add(model.Prose, " " + text[start:end])
        at = end
    return [replace(part, opens_paragraph=False) for part in parts_of(blocks) if isinstance(part, Sentence)]
