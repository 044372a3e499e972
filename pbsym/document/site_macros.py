"""Macros that Markdown documents keep in front matter, in a script, or in the configuration of their site."""

import re
import tomllib
from collections.abc import Callable, Iterator

from pbsym.document.builder import Builder
from pbsym.document.macro_definitions import DEFINERS, macro_of
from pbsym.document.macros import Macros
from pbsym.document.tokens import Stream, text_of, tokenize

# Takes the macros of a file that goes before the text; told where it was named
Header = Callable[[str, int], None]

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
_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n(?![ \t]*\n[^\w#])(.*?\n)(?:\1|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE
)
_TABLE = re.compile(r"""\b[mM]acros["']?\s*[:=]""")
_ENTRY = re.compile(
    r"""(?<![\w\\])["']?\\{0,2}(?P<name>[A-Za-z]{1,40})["']?\s*:[ \t]*\[?\s*r?
    (?:"(?P<double>(?:[^"\\\n]|\\.)*+)"|'(?P<single>[^'\n]*)')""",
    re.VERBOSE,
)
_HEADER_KEY = re.compile(r"include-(?:in-header|before.*)|.*includes|in_header|before_body|.*(?:macros|preamble)[\w-]*")
_HEADER_FILE = re.compile(r"(?:\A|\\input\{)([\w./-]{1,200}\.(?:tex|sty|jax|html|js|q?md))(?:\Z|\})")


def read_front_matter(text: str, builder: Builder, header: Header) -> int:
    """Take the macros of the YAML or TOML at the top of a text. Returns where it ends: 0 if there is none."""
    if (match := _FRONT_MATTER.match(text)) is None:
        return 0
    import yaml  # slow to load, and most documents have no settings

    try:
        settings = yaml.load(match[2], yaml.BaseLoader) if match[1] == "---" else tomllib.loads(match[2])
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        if not re.match(r"\s*[\w-]+\s*[:=]", match[2]):  # text between two rules
            return 0
        _warn(builder, match.start(2), error)
        return match.end()
    if not isinstance(settings, dict):
        return 0
    _take(settings, builder, header)
    return match.end()


def read_settings(text: str, builder: Builder, header: Header) -> None:
    """Take the macros of a YAML file, and of the files that it tells Quarto, Pandoc or R Markdown to put first."""
    import yaml

    try:
        _take(list(yaml.load_all(text, yaml.BaseLoader)), builder, header)
    except (yaml.YAMLError, RecursionError) as error:
        _warn(builder, 0, error)


def define_site_macros(text: str, macros: Macros) -> None:
    """Take `\\newcommand` lines, and the tables of MathJax and KaTeX, from HTML, JavaScript or Python."""
    is_escaped = "\\\\newcommand" in text or "\\\\def" in text
    stream = Stream(tokenize(text.replace("\\\\", "\\") if is_escaped else text), macros.source.file)
    while (token := stream.next()) is not None:
        if token.text in DEFINERS or token.text in ("\\let", "\\require"):
            macros.expand(token._replace(origin=0), stream)
        elif token.text == "\\usepackage":
            options = text_of(stream.optional())
            for name in text_of(stream.argument()).split(","):
                macros.load_package(name.strip(), options)
    if table := _TABLE.search(text):
        for entry in _ENTRY.finditer(text, table.end()):
            body = entry["double"] or entry["single"] or ""
            if "\\" in body:
                _define(
                    entry["name"],
                    [body if re.search(r"(?<!\\)\\[A-Za-z]", body) else body.replace("\\\\", "\\")],
                    macros,
                )


def _warn(builder: Builder, start: int, error: Exception) -> None:
    mark, cause = getattr(error, "problem_mark", None), getattr(error, "problem", None) or str(error).partition("\n")[0]
    builder.notice(
        start + (mark.index if mark else 0), f"these settings are not valid, so no macros are taken from them: {cause}"
    )


def _take(settings: object, builder: Builder, header: Header) -> None:
    for keys, value in _values(settings, (), set()):
        if isinstance(value, str):
            define_site_macros(value, builder.macros)
            for name in _HEADER_FILE.findall(value.strip()) if any(map(_HEADER_KEY.fullmatch, keys)) else ():
                header(name, 0)
        elif isinstance(value, dict) and keys and (keys[-1] == "math" or keys[-1].lower().endswith("macros")):
            for name, entry in value.items():
                if keys[-1] != "math" or name.startswith("\\"):  # under `math` there may also be options
                    body = entry.get("macro") if isinstance(entry, dict) else entry
                    _define(name, body if isinstance(body, list) else [body], builder.macros)


def _values(value: object, keys: tuple[str, ...], seen: set[int]) -> Iterator[tuple[tuple[str, ...], object]]:
    """Every value with the keys that lead to it. One that YAML's aliases repeat comes once."""
    if id(value) in seen:
        return
    seen.add(id(value))
    yield keys, value
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _values(inner, (*keys, key), seen)
    elif isinstance(value, list):
        for inner in value:
            yield from _values(inner, keys, seen)


def _define(name: str, entry: list[object], macros: Macros) -> None:
    """An entry is a body, and for MathJax perhaps the number of parameters and the default of the first."""
    body, _, default, *_ = [*entry, None, None, None]
    if isinstance(body, str):
        count = max(map(int, re.findall("#([1-9])", body)), default=0)
        macros.define("\\" + name.lstrip("\\"), macro_of(body, count, default if isinstance(default, str) else None))
