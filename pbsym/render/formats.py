"""`render`: an article in the format asked for."""

from collections.abc import Mapping

from pbsym.errors import InputError
from pbsym.latex.write.names import Symbols
from pbsym.render.article import Article
from pbsym.render.markdown import as_markdown
from pbsym.render.slides import as_beamer
from pbsym.render.tex import as_latex
from pbsym.render.text import as_text

_WITH_FRAGMENTS = {"latex": as_latex, "beamer": as_beamer, "markdown": as_markdown}
DOCUMENT_FORMATS = ("text", *_WITH_FRAGMENTS)


def render(document: Article, format: str = "text", *, fragment: bool = False, swaps: Mapping[str, str] = {}) -> str:
    """The article as text in a format.

    `swaps` maps symbols to symbols in LaTeX, and is refused if two would print alike.
    """
    if format not in DOCUMENT_FORMATS:
        raise InputError(f"there is no format {format!r}; choose from {', '.join(DOCUMENT_FORMATS)}")
    symbols = Symbols(swaps)
    result = as_text(document, symbols) if format == "text" else _WITH_FRAGMENTS[format](document, symbols, fragment)
    symbols.refuse_clash()
    return result
