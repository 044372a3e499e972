"""The author's macros, and as much of TeX's expansion as preambles use. Nothing here runs anything."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from pbsym.document.definitions import DEFINERS, NO_VALUE, TRUE, Macro, macro_of
from pbsym.document.tokens import Stream, Token, text_of
from pbsym.document.vocabulary import PROTECTED
from pbsym.errors import InputError

MAX_EXPANSION = 100_000  # tokens that one use of a macro may produce
MAX_CHARACTERS_PRODUCED = 20_000_000  # by all the macros of a document
MAX_RUNAWAYS = 100
_MAX_LOOKAHEAD = 50
_COST_OF_A_USE = 5

_BUILT_IN = {
    **{f"\\{name}": macro_of("") for name in "xspace protect relax long global makeatletter makeatother".split()},
    "\\texorpdfstring": macro_of("#1", 2),
    "\\mathchoice": macro_of("#1", 4),
}
_UNKNOWN_CONDITIONS = frozenset(
    f"\\if{name}" for name in "num dim odd case cat csname vmode hmode inner pdf xetex luatex eof void".split()
)
_CONDITIONS = _UNKNOWN_CONDITIONS | {"\\if", "\\ifx", "\\ifdefined", "\\ifmmode"}
_ARGUMENT_TESTS: dict[str, Callable[[str], bool]] = {
    "\\IfBoolean": lambda text: text == TRUE,
    "\\IfValue": lambda text: text != NO_VALUE,
    "\\IfNoValue": lambda text: text == NO_VALUE,
    "\\IfBlank": lambda text: not text,
}
_BRANCHING = {
    **{name + branches: (test, branches) for name, test in _ARGUMENT_TESTS.items() for branches in ("T", "F", "TF")},
    **dict.fromkeys(("\\ifblank", "\\ifstrempty"), (_ARGUMENT_TESTS["\\IfBlank"], "TF")),
}


class Macros:
    def __init__(self, file: str) -> None:
        self.file = file
        self.table = dict(_BUILT_IN)
        self.runaways: set[str] = set()
        self.in_formula = False
        self._switches = {"\\iftrue": True, "\\iffalse": False}
        self._scopes: list[dict[str, Macro | None]] = []
        self._lookahead = 0
        self._produced = 0

    def define(self, name: str, macro: Macro, *, local: bool = True) -> None:
        if not name.startswith("\\") or name in PROTECTED or name in DEFINERS:
            return
        if local and self._scopes:
            self._scopes[-1].setdefault(name, self.table.get(name))
        self.table[name] = macro

    def open_scope(self) -> None:
        self._scopes.append({})

    def close_scope(self) -> None:
        for name, earlier in (self._scopes.pop() if self._scopes else {}).items():
            if earlier is None:
                self.table.pop(name, None)
            else:
                self.table[name] = earlier

    def expand(self, token: Token, stream: Stream) -> bool:
        """Carry out `token` if it is a macro, a definition or a condition, and say whether it was."""
        name = token.text
        if name[0] != "\\":
            return False
        if token.expandable and name in self.table:
            return self.use(name, token.origin, stream)
        if name in DEFINERS:
            for defined, macro in DEFINERS[name](stream).items():
                if name in ("\\edef", "\\xdef"):
                    macro = self._frozen(macro)
                if not (name.lower().startswith("\\provide") and defined in self.table):
                    self.define(defined, macro, local=name not in ("\\gdef", "\\xdef"))
        elif name in self._switches or name in _CONDITIONS:
            if not self._holds(name, stream):
                self._skip_branch(stream)
        elif name in _BRANCHING:
            test, branches = _BRANCHING[name]
            chosen = "T" if test(text_of(stream.argument())) else "F"
            stream.push({branch: stream.argument() for branch in branches}.get(chosen, []))
        elif switch := self._switch_set_by(name):
            self._switches[switch] = name.endswith("true")
        else:
            return self._primitive(token, stream)
        return True

    def use(self, name: str, origin: int, stream: Stream) -> bool:
        """Replace a use of the macro by its body. One that runs away is forgotten, and stays in the text."""
        macro = self.table[name]
        if stream.effort > MAX_EXPANSION:
            self._give_up(name)
            return False
        if macro.prefix:
            stream.take(macro.prefix)
        arguments = [
            [token if token.written else token._replace(origin=origin) for token in parameter.read(stream)]
            for parameter in macro.parameters
        ]
        body = _substitute(macro.body, arguments, origin)
        self._produced += _COST_OF_A_USE + sum(len(token.text) for token in body)
        if self._produced > MAX_CHARACTERS_PRODUCED:
            raise InputError(f"{self.file}: its macros produce more than {MAX_CHARACTERS_PRODUCED:,} characters")
        stream.push(body)
        stream.effort += _COST_OF_A_USE
        return True

    def expanded(self, tokens: Sequence[Token]) -> list[Token]:
        stream, result = Stream(tokens, self.file), []
        while (token := stream.next()) is not None:
            if not self.expand(token, stream):
                result.append(token)
        return result

    def _frozen(self, macro: Macro) -> Macro:
        """With the meanings that the macros in its body have now."""
        if self._lookahead >= _MAX_LOOKAHEAD:
            return macro
        self._lookahead += 1
        body = self.expanded(macro.body)
        self._lookahead -= 1
        return replace(macro, body=body)

    def _give_up(self, name: str) -> None:
        del self.table[name]
        self.runaways.add(name)
        if len(self.runaways) > MAX_RUNAWAYS:
            raise InputError(f"{self.file}: too many macros never finish expanding, among them {name}")

    def _switch_set_by(self, name: str) -> str | None:
        switch = "\\if" + name[1:].removesuffix("true" if name.endswith("true") else "false")
        return switch if name.endswith(("true", "false")) and switch in self._switches else None

    def _primitive(self, token: Token, stream: Stream) -> bool:
        match token.text:
            case "\\let" | "\\LetLtxMacro" | "\\NewCommandCopy":
                self._let(stream)
            case "\\newif":
                self._switches[text_of(stream.argument())] = False
            case "\\else":
                self._skip_branch(stream)
            case "\\fi":
                pass
            case "\\@ifstar":
                starred, plain = stream.argument(), stream.argument()
                stream.push(starred if stream.take("*") else plain)
            case "\\@ifnextchar":
                wanted, present, absent = text_of(stream.argument()), stream.argument(), stream.argument()
                stream.push(present if stream.peek().startswith(wanted) else absent)
            case "\\ifthenelse":
                holds, then, otherwise = self._test(stream.argument()), stream.argument(), stream.argument()
                stream.push(then if holds else otherwise)
            case "\\expandafter" | "\\csname" if self._lookahead < _MAX_LOOKAHEAD:
                self._lookahead += 1
                self._expand_ahead(token, stream)
                self._lookahead -= 1
            case _:
                return False
        return True

    def _expand_ahead(self, token: Token, stream: Stream) -> None:
        if token.text == "\\csname":
            name = text_of(self.expanded(stream.until("\\endcsname") or []))
            stream.push([Token(f"\\{name}", token.origin, written=False)])
        elif (first := stream.single()) is not None:
            if (second := stream.single()) is not None and not self.expand(second, stream):
                stream.push([second])
            stream.push([first])

    def _let(self, stream: Stream) -> None:
        name = text_of(stream.argument())
        stream.take("=")
        meaning = stream.argument()
        target = text_of(meaning)
        if target in self._switches:
            self._switches[name] = self._switches[target]
        elif target in ("\\relax", "\\undefined", "\\@undefined"):
            self.table.pop(name, None)
        else:
            built_in = Macro([token._replace(expandable=False) for token in meaning])
            self.define(name, self.table.get(target, built_in))

    def _holds(self, name: str, stream: Stream) -> bool:
        """A condition that only TeX could settle counts as true."""
        if name in self._switches:
            return self._switches[name]
        if name == "\\ifmmode":
            return self.in_formula
        if name == "\\ifdefined":
            return text_of(stream.argument()) in self.table
        if name in _UNKNOWN_CONDITIONS:
            return True
        first, second = (token.text if (token := stream.single()) else "" for _ in range(2))
        if "undefined" in first + second:
            return first not in self.table and second not in self.table
        if second == "\\detokenize":  # \if\relax\detokenize{#1}\relax asks whether #1 is empty
            return not text_of(stream.argument())
        return first == second

    def _test(self, condition: list[Token]) -> bool:
        stream = Stream(condition, self.file)
        test, first, second = (text_of(stream.argument()) for _ in range(3))
        if test == "\\boolean":
            return self._switches.get(f"\\if{first}", True)
        return first == second if test in ("\\equal", "\\isempty") else True

    def _skip_branch(self, stream: Stream) -> None:
        depth = 0
        while (token := stream.next()) is not None:
            if depth == 0 and token.text in ("\\else", "\\fi"):
                return
            depth += (token.text in self._switches or token.text in _CONDITIONS) - (token.text == "\\fi")


def _substitute(body: Sequence[Token], arguments: Sequence[Sequence[Token]], origin: int) -> list[Token]:
    result: list[Token] = []
    after_hash = False
    for token in body:
        text = token.text
        if after_hash and text[0] in "123456789"[: len(arguments)]:
            result[-1:] = arguments[int(text[0]) - 1]
            text = text[1:]
        elif after_hash and text == "#":
            text = ""
        after_hash = text == "#"
        if text:
            result.append(Token(text, origin, False, token.expandable))
        if len(result) > 10 * MAX_EXPANSION:
            break
    return result
