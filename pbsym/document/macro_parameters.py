"""How a macro takes its arguments: the kinds of parameter of TeX, LaTeX and xparse."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from pbsym.document.tokens import Stream, Token, group, marked, text_of, unwritten

NO_VALUE = "\\NoValue"
TRUE, FALSE = "\\BooleanTrue", "\\BooleanFalse"
Argument = Sequence[Token]
_ABSENT: Argument = (Token(NO_VALUE, 0, written=False),)
_MAX_PARAMETERS = 9
_MAX_SPLITS = 9


class Parameter(NamedTuple):
    """One entry of a parameter list. It yields one argument, or one for each of its `markers`."""

    kind: Literal[
        "required", "optional", "bracketed", "flag", "delimited", "before brace", "embellished", "body", "verbatim"
    ]
    opening: str = ""
    closing: str = ""  # for a body, the name of its environment
    defaults: Sequence[Argument] = (_ABSENT,)
    markers: Sequence[str] = ()  # of embellishments, such as ^ and _
    adjacent: bool = False  # present only if no blank comes before it
    processors: Sequence[Argument] = ()

    def read(self, stream: Stream) -> list[Argument]:
        given = self._embellishments(stream) if self.markers else [self._argument(stream)]
        defaults = [*self.defaults, *[_ABSENT] * len(given)]
        arguments = [defaults[at] if argument is None else argument for at, argument in enumerate(given)]
        for processor in reversed(self.processors):
            arguments = [_processed(argument, processor) for argument in arguments]
        return arguments

    def _argument(self, stream: Stream) -> Argument | None:
        is_barred = self.adjacent and stream.peek()[:1].isspace()
        match self.kind:
            case "flag":
                return unwritten(TRUE if not is_barred and stream.take(self.opening) else FALSE)
            case "delimited":
                return stream.until(self.closing) or []
            case "before brace":
                if (before := stream.until("{")) is not None:
                    stream.push([Token("{", before[-1].origin if before else 0, written=False)])
                return before or []
            case "verbatim" if stream.peek() != "{" and (delimiter := stream.single()):
                return stream.until(delimiter.text) or []
            case "body":
                return stream.environment_body(self.closing) or []
            case "optional":
                return None if is_barred else stream.optional(self.opening, self.closing)
            case "bracketed":
                return None if is_barred or not stream.take(self.opening) else self._balanced(stream)
        return stream.argument()

    def _balanced(self, stream: Stream) -> Argument | None:
        """The tokens up to the matching bracket: unlike LaTeX, xparse counts the pairs inside."""
        taken: list[Token] = []
        depth = 1
        while (part := stream.until(self.closing)) is not None:
            taken += part
            depth += _outside_braces(part).count(self.opening) - 1
            if depth <= 0:
                return taken
            taken.append(Token(self.closing, taken[-1].origin, written=False))
        stream.push([Token(self.opening, taken[0].origin if taken else 0, written=False), *taken])
        return None

    def _embellishments(self, stream: Stream) -> list[Argument | None]:
        found: dict[str, Argument] = {}
        while marker := next((each for each in self.markers if each not in found and stream.take(each)), None):
            found[marker] = stream.argument()
        return [found.get(marker) for marker in self.markers]


REQUIRED = Parameter("required")


def xparse_parameters(specification: Argument, environment: str = "") -> list[Parameter]:
    """The parameters that a specification such as `s O{1} m` stands for."""
    stream = Stream(specification, "an argument specification")
    parameters: list[Parameter] = []
    processors: list[Argument] = []
    adjacent = False
    while len(parameters) < _MAX_PARAMETERS and (token := stream.single()) is not None:
        if token.text == ">":
            processors.append(stream.argument())
        elif token.text == "=":
            stream.argument()
        elif token.text == "!":
            adjacent = True
        elif parameter := _parameter(token.text, stream, environment):
            parameters.append(parameter._replace(adjacent=adjacent, processors=processors))
            processors, adjacent = [], False
    return parameters


def _parameter(letter: str, stream: Stream, environment: str) -> Parameter | None:
    def following() -> str:
        return text_of(stream.argument())

    match letter:
        case "m":
            return REQUIRED
        case "v":
            return Parameter("verbatim")
        case "s" | "t":
            return Parameter("flag", "*" if letter == "s" else following())
        case "l":
            return Parameter("before brace")
        case "u":
            return Parameter("delimited", closing=following())
        case "b":
            return Parameter("body", closing=environment)
        case "e" | "E":
            markers = [text_of(marker) for marker in items(stream.argument())]
            return Parameter("embellished", markers=markers, defaults=items(stream.argument()) if letter == "E" else ())
        case "g" | "G":
            parameter = Parameter("optional", "{", "}")
        case "o" | "O":
            parameter = Parameter("bracketed", "[", "]")
        case "d" | "D" | "r" | "R":
            parameter = Parameter("bracketed", following(), following())
        case _:
            return None
    return parameter._replace(defaults=[stream.argument()]) if letter.isupper() else parameter


def items(tokens: Argument) -> list[Argument]:
    """The groups and single tokens of a list."""
    stream = Stream(tokens, "a list of arguments")
    found: list[Argument] = []
    while (token := stream.single()) is not None:
        found.append(stream.until("}") or [] if token.text == "{" else [token])
    return found


def _processed(argument: Argument, processor: Argument) -> Argument:
    name, *settings = [text_of(item) for item in items(processor)] + ["", "", ""]
    if name == "\\TrimSpaces" or text_of(argument) == NO_VALUE:  # blanks at the ends of an argument mean nothing here
        return argument
    if name == "\\ReverseBoolean":
        return unwritten(FALSE if text_of(argument) == TRUE else TRUE)
    if name == "\\SplitList" and settings[0]:
        return [token for part in _split(argument, settings[0]) for token in group(part)]
    if name == "\\SplitArgument" and settings[0] in map(str, range(_MAX_SPLITS)) and settings[1]:
        parts = [*_split(argument, settings[1]), *[_ABSENT] * _MAX_SPLITS][: int(settings[0]) + 1]
        return [token for part in parts for token in group(part)]
    return marked(argument, f"it is not known what the argument processor {name} does")


def _split(argument: Argument, separator: str) -> Iterator[Argument]:
    stream = Stream(argument, "a list of arguments")
    while (part := stream.until(separator)) is not None:
        yield part
    yield list(iter(stream.next, None))


def _outside_braces(tokens: Argument) -> str:
    depth, parts = 0, []
    for token in tokens:
        depth += {"{": 1, "}": -1}.get(token.text, 0)
        if depth == 0:
            parts.append(token.text)
    return "".join(parts)
