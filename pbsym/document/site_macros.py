"""Macros that Markdown documents keep in front matter, in a script, or in the configuration of their site."""

import re

from pbsym.document.definitions import DEFINERS, macro_of
from pbsym.document.macros import Macros
from pbsym.document.tokens import Stream, tokenize

SITE_FILES = (
    "_config.yml",
    "_quarto.yml",
    "_metadata.yml",
    "_output.yml",
    "index.Rmd",
    "myst.yml",
    "preamble.sty",
    "conf.py",
    "_includes/*[mM]ath[jJ]ax*",
    "_includes/*katex*",
    "_includes/head*.html",
    "_layouts/default.html",
    "layouts/partials/*math*",
    "docs/javascripts/mathjax.js",
    "mathjax*.js",
    "mathjax*.html",
)
_TABLE = re.compile(r"""(?:\b[mM]acros|^[ \t]*+math)["']?\s*[:=]""", re.MULTILINE)
_ENTRY = re.compile(
    r"""(?<![\w\\])["']?\\{0,2}(?P<name>[A-Za-z]{1,40})["']?\s*:[ \t]*\[?\s*(?P<raw>r?)
    (?:"(?P<double>(?:[^"\\\n]|\\.)*+)"|'(?P<single>[^'\n]*)'|(?P<bare>\\[^\n]*))""",
    re.VERBOSE,
)
_HEADER_KEY = re.compile(r"include-(?:in-header|before)|includes:|in_header|before_body|(?:macros|preamble)[\w-]*:")
_HEADER_FILE = re.compile(r"""[\s"'\[]([\w./-]{1,200}\.(?:tex|sty|jax|html|js|q?md))(?=["',\]\s]|\Z)""")


def header_files(settings: str) -> list[str]:
    """The files that Quarto, Pandoc or R Markdown are told, in YAML, to put before the text."""
    names: list[str] = []
    depth = None
    for line in re.sub(r"(?m)(?:^|\s)#.*", "", settings).splitlines():
        indent = len(line) - len(line.lstrip(" -"))
        if depth is not None and line.strip() and indent <= depth:
            depth = None
        if depth is None and _HEADER_KEY.search(line):
            depth = indent
        if depth is not None:
            names += _HEADER_FILE.findall(line)
    return names


def define_site_macros(text: str, macros: Macros) -> None:
    """Take `\\newcommand` lines, and the tables of MathJax, KaTeX and MyST, from YAML, JavaScript or Python."""
    is_escaped = "\\\\newcommand" in text or "\\\\def" in text
    commands = text.replace("\\\\", "\\") if is_escaped else text
    stream = Stream(tokenize(commands), macros.file)
    while (token := stream.next()) is not None:
        if token.text in DEFINERS or token.text == "\\let":
            macros.expand(token, stream)
    if table := _TABLE.search(text):
        for entry in _ENTRY.finditer(text, table.end()):
            body = entry["double"] or entry["single"] or entry["bare"] or ""
            if "\\" in body:
                body = body if re.search(r"(?<!\\)\\[A-Za-z]", body) else body.replace("\\\\", "\\")
                count = max(map(int, re.findall("#([1-9])", body)), default=0)
                macros.define(f"\\{entry['name']}", macro_of(body, count))
