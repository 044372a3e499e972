"""Reading the commands that define macros: `\\newcommand` and its kin, `\\def`, `\\let` and the declarations."""

import re
from collections.abc import Callable, Sequence

from pbsym.document.macro_parameters import REQUIRED, Parameter, xparse_parameters
from pbsym.document.macro_table import Macro
from pbsym.document.tokens import Stream, Token, group, text_of, unwritten

Definitions = dict[str, Macro]
_STAR = Parameter("flag", "*")


def macro_of(body: str, parameter_count: int = 0, default: str | None = None) -> Macro:
    """A macro as `\\newcommand` makes it. With a `default`, its first parameter is optional."""
    return Macro(unwritten(body), _parameters(parameter_count, None if default is None else unwritten(default)))


def _parameters(count: int, default: Sequence[Token] | None) -> list[Parameter]:
    if count and default is not None:
        return [Parameter("optional", "[", "]", [default]), *[REQUIRED] * (count - 1)]
    return [REQUIRED] * count


def _name(stream: Stream) -> str:
    stream.take("*")
    return text_of(stream.argument())


def _counted_parameters(stream: Stream) -> list[Parameter]:
    written = text_of(stream.optional())
    count = int(written) if re.fullmatch("[0-9]", written) else 0
    return _parameters(count, stream.optional() if count else None)


def _command(stream: Stream) -> Definitions:
    long = not stream.take("*")
    name, parameters = _name(stream), _counted_parameters(stream)
    return {name: Macro(stream.argument(), parameters, long=long)}


def _document_command(stream: Stream) -> Definitions:
    name, parameters = _name(stream), xparse_parameters(stream.argument())
    return {name: Macro(stream.argument(), parameters)}


def _environment(stream: Stream) -> Definitions:
    name, parameters = _name(stream), _counted_parameters(stream)
    return {f"\\{name}": Macro(stream.argument(), parameters), f"\\end{name}": Macro(stream.argument())}


def _document_environment(stream: Stream) -> Definitions:
    """The macros of an xparse environment. Its end code may use the arguments, so the begin code defines it."""
    name = _name(stream)
    parameters, begin, end = xparse_parameters(stream.argument(), name), stream.argument(), stream.argument()
    defining = [Token("\\def", 0), Token(f"\\end{name}", 0), *group(end)]
    return {f"\\{name}": Macro([*defining, *begin], parameters), f"\\end{name}": Macro([])}


def _collecting_environment(stream: Stream) -> Definitions:
    r"""The macros of an environment of the environ package, whose code gets the body as `\BODY`."""
    name = _name(stream)
    parameters = [*_counted_parameters(stream), Parameter("body", closing=name)]
    body = unwritten(f"#{len(parameters)}")
    code = [part for token in stream.argument() for part in (body if token.text == "\\BODY" else [token])]
    return {f"\\{name}": Macro(code, parameters), f"\\end{name}": Macro(stream.optional() or [])}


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
    return {name: Macro([*unwritten("\\operatorname"), *group(stream.argument())])}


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
    return Macro(unwritten(text), [_STAR, Parameter("optional", "[", "]"), *[REQUIRED] * count])


DEFINERS: dict[str, Callable[[Stream], Definitions]] = {
    f"\\{name}": reader
    for names, reader in (
        ("newcommand renewcommand providecommand DeclareRobustCommand newrobustcmd renewrobustcmd", _command),
        ("NewDocumentCommand RenewDocumentCommand ProvideDocumentCommand DeclareDocumentCommand", _document_command),
        ("NewExpandableDocumentCommand RenewExpandableDocumentCommand", _document_command),
        ("ProvideExpandableDocumentCommand DeclareExpandableDocumentCommand", _document_command),
        ("newenvironment renewenvironment", _environment),
        ("NewDocumentEnvironment RenewDocumentEnvironment", _document_environment),
        ("ProvideDocumentEnvironment DeclareDocumentEnvironment", _document_environment),
        ("NewEnviron RenewEnviron", _collecting_environment),
        ("def gdef edef xdef", _def),
        ("DeclareMathOperator", _operator),
        ("DeclarePairedDelimiter", _paired_delimiter),
        ("DeclarePairedDelimiterX", _paired_delimiter_with_body),
        ("DeclarePairedDelimiterXPP", _paired_delimiter_with_surroundings),
    )
    for name in names.split()
}
