"""Reading the commands that define macros: `\\newcommand` and its kin, `\\def`, `\\let` and the declarations."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pbsym.document.tokens import Stream, Token, text_of, tokenize

NO_VALUE = "\\NoValue"
TRUE, FALSE = "\\BooleanTrue", "\\BooleanFalse"


class Parameter(NamedTuple):
    kind: Literal["required", "optional", "flag", "delimited"]
    opening: str = ""
    closing: str = ""
    default: Sequence[Token] = ()

    def read(self, stream: Stream) -> Sequence[Token]:
        if self.kind == "required":
            return stream.argument()
        if self.kind == "flag":
            return [Token(TRUE if stream.take(self.opening) else FALSE, 0, written=False)]
        if self.kind == "delimited":
            return stream.until(self.closing) or []
        given = stream.optional(self.opening, self.closing)
        return self.default if given is None else given


@dataclass(frozen=True)
class Macro:
    body: Sequence[Token]
    parameters: Sequence[Parameter] = ()
    prefix: str = ""  # what must follow the name, as the bracket of `\def\f(#1){...}`


Definitions = dict[str, Macro]
REQUIRED = Parameter("required")
_STAR = Parameter("flag", "*")
_XPARSE_PARAMETER = re.compile(r"([OG])\{((?:[^{}]|\{[^{}]*\})*)\}|([dr])(\S)(\S)|t(\S)|([mogs])")


def macro_of(body: str, parameter_count: int = 0) -> Macro:
    return Macro(_unwritten(body), [REQUIRED] * parameter_count)


def _unwritten(text: str) -> list[Token]:
    return [token._replace(written=False) for token in tokenize(text)]


def _name(stream: Stream) -> str:
    stream.take("*")
    return text_of(stream.argument())


def _counted_parameters(stream: Stream) -> list[Parameter]:
    count = text_of(stream.optional())
    parameters = [REQUIRED] * (int(count) if re.fullmatch("[0-9]", count) else 0)
    if parameters and (default := stream.optional()) is not None:
        parameters[0] = Parameter("optional", "[", "]", [token._replace(written=False) for token in default])
    return parameters


def _xparse_parameters(stream: Stream) -> list[Parameter]:
    parameters = []
    for match in _XPARSE_PARAMETER.finditer(text_of(stream.argument())[:500]):
        letter = match[1] or match[3] or match[7]
        if letter == "m":
            parameters.append(REQUIRED)
        elif letter in ("s", None):
            parameters.append(Parameter("flag", match[6] or "*"))
        else:
            opening, closing = match.group(4, 5) if match[3] else ("[", "]") if letter in "Oo" else ("{", "}")
            parameters.append(Parameter("optional", opening, closing, _unwritten(match[2] if match[1] else NO_VALUE)))
    return parameters


def _command(stream: Stream) -> Definitions:
    name, parameters = _name(stream), _counted_parameters(stream)
    return {name: Macro(stream.argument(), parameters)}


def _document_command(stream: Stream) -> Definitions:
    name, parameters = _name(stream), _xparse_parameters(stream)
    return {name: Macro(stream.argument(), parameters)}


def _environment(stream: Stream) -> Definitions:
    name, parameters = _name(stream), _counted_parameters(stream)
    return {f"\\begin{{{name}}}": Macro(stream.argument(), parameters), f"\\end{{{name}}}": Macro(stream.argument())}


def _def(stream: Stream) -> Definitions:
    name = stream.single()
    pattern = stream.until("{")
    if name is None or pattern is None:
        return {}
    prefix, *delimiters = (part.strip() for part in re.split("#[1-9]", text_of(pattern)))
    parameters = [Parameter("delimited", closing=closing) if closing else REQUIRED for closing in delimiters]
    return {name.text: Macro(stream.until("}") or [], parameters, prefix)}


def _operator(stream: Stream) -> Definitions:
    name = _name(stream)
    return {name: Macro([*_unwritten("\\operatorname{"), *stream.argument(), *_unwritten("}")])}


def _paired_delimiter(stream: Stream) -> Definitions:
    name, left, right = _name(stream), text_of(stream.argument()), text_of(stream.argument())
    return {name: _delimited("", left, "#1", right, "", 1)}


def _paired_delimiter_with_body(stream: Stream) -> Definitions:
    name, count = _name(stream), len(_counted_parameters(stream))
    left, right, body = (text_of(stream.argument()) for _ in range(3))
    return {name: _delimited("", left, body, right, "", count)}


def _paired_delimiter_with_surroundings(stream: Stream) -> Definitions:
    name, count = _name(stream), len(_counted_parameters(stream))
    before, left, right, after, body = (text_of(stream.argument()) for _ in range(5))
    return {name: _delimited(before, left, body, right, after, count)}


def _delimited(before: str, left: str, body: str, right: str, after: str, count: int) -> Macro:
    """The star and the size come before the author's own parameters, and are dropped."""
    text = f"{before}\\left{left or '.'} {body}\\right{right or '.'} {after}".replace("\\delimsize", "")
    text = re.sub("#([1-7])", lambda match: f"#{int(match[1]) + 2}", text)
    return Macro(_unwritten(text), [_STAR, Parameter("optional", "[", "]"), *[REQUIRED] * count])


DEFINERS: dict[str, Callable[[Stream], Definitions]] = {
    f"\\{name}": reader
    for names, reader in (
        ("newcommand renewcommand providecommand DeclareRobustCommand newrobustcmd renewrobustcmd", _command),
        ("NewDocumentCommand RenewDocumentCommand ProvideDocumentCommand DeclareDocumentCommand", _document_command),
        ("newenvironment renewenvironment", _environment),
        ("def gdef edef xdef", _def),
        ("DeclareMathOperator", _operator),
        ("DeclarePairedDelimiter", _paired_delimiter),
        ("DeclarePairedDelimiterX", _paired_delimiter_with_body),
        ("DeclarePairedDelimiterXPP", _paired_delimiter_with_surroundings),
    )
    for name in names.split()
}
