"""The author's macros, and as much of TeX's expansion as preambles use. Nothing here runs anything."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files

from pbsym.document.conditionals import Conditionals
from pbsym.document.conditions import Conditions
from pbsym.document.counters import Counters
from pbsym.document.macro_definitions import DEFINERS, macro_of
from pbsym.document.macro_parameters import Argument, items
from pbsym.document.macro_table import IF_FALSE, IF_TRUE, RELAX, UNDEFINED, Macro, MacroTable, alias_of
from pbsym.document.model import Source
from pbsym.document.tokens import Stream, Token, group, marked, text_of, unwritten
from pbsym.document.vocabulary import DISPLAY_ENVIRONMENTS, IMPLIED_PACKAGES, PROTECTED
from pbsym.errors import InputError

MAX_EXPANSION = 100_000  # tokens that one use of a macro may produce
MAX_CHARACTERS_PRODUCED = 20_000_000  # by all the macros of a document
MAX_RUNAWAYS = 100
_MAX_LOOKAHEAD = 20
_COST_OF_A_USE = 5
_FORMULA_ENVIRONMENTS = DISPLAY_ENVIRONMENTS | {"math"}


class Macros:
    def __init__(self, source: Source, table: MacroTable | None = None) -> None:
        self.source = source  # that which is being read
        self.table = table or MacroTable(_base_macros())
        self.runaways: set[str] = set()
        self.counters = Counters(self.table, self._expand_macro)
        self.conditions = Conditions(self.table, self.counters, self.expanded)
        self.conditionals = Conditionals(self.conditions, self._place)
        self._prefixes: set[str] = set()  # `\global` and `\long`, until the next definition
        self._lookahead = 0
        self._produced = 0

    def define(self, name: str, macro: Macro, *, uncertain: str = "") -> None:
        if name.startswith("\\") and name not in PROTECTED and name not in DEFINERS:
            macro = replace(macro, uncertain=macro.uncertain or uncertain)
            self.table.define(name, macro, local="\\global" not in self._prefixes)

    def load_package(self, name: str, options: str = "", uncertain: str = "") -> None:
        """Note that a package is loaded, and define the macros of one whose meaning is known."""
        if name == "physics" and name not in self.table.packages:
            if "notrig" in options:
                self.define("\\@physics@notrig", macro_of(""))
            self.expanded(marked(_package("physics"), uncertain))
        self.table.packages.update((name, *IMPLIED_PACKAGES.get(name, ())))

    def expand(self, token: Token, stream: Stream) -> bool:
        """Carry out `token` if it is a macro, a definition or a conditional, and say whether it was."""
        name = token.text
        if name[0] != "\\":
            return False
        if self.conditionals.expand(token, stream):
            return True
        if token.expandable and self.table.get(name):
            return self._expand_macro(token, stream)
        if name in ("\\global", "\\long"):
            self._prefixes.add(name)
            return True
        if self._rearrange(token, stream):
            return True
        is_assignment = self._assign(token, stream)
        if not self._lookahead:
            self._prefixes.clear()
        return is_assignment

    def environment(self, name: str) -> Macro | None:
        """The begin code of an environment that the author has defined."""
        begin, end = self.table.get(f"\\{name}"), self.table.get(f"\\end{name}")
        is_own = end is not None and end.alias != UNDEFINED and name.rstrip("*") not in _FORMULA_ENVIRONMENTS
        return begin if is_own and begin and begin.alias not in (RELAX, UNDEFINED) else None

    def use_environment(self, command: Token, name: str, stream: Stream) -> None:
        """Go on with the begin or end code of the author's environment. The end code closes a group."""
        if command.text == "\\begin":
            stream.push([command._replace(text=f"\\{name}", written=False)])
        else:
            stream.push([command._replace(text=text, written=False) for text in (f"\\end{name}", "\\endgroup")])

    def expanded(self, tokens: Sequence[Token]) -> list[Token]:
        if self._lookahead >= _MAX_LOOKAHEAD:
            return list(tokens)
        self._lookahead += 1
        stream, result = Stream(tokens, self.source.file), []
        while (token := stream.next()) is not None:
            if not self.expand(token, stream):
                result.append(token)
        self._lookahead -= 1
        return result

    def _place(self, origin: int) -> str:
        place = self.source.position(origin)
        return f"on line {place.line} of {place.file}"

    def _expand_macro(self, use: Token, stream: Stream) -> bool:
        """Replace a use of a macro by its body. One that runs away is forgotten, and stays in the text."""
        name, origin = use.text, use.origin
        if not use.expandable or (macro := self.table.get(name)) is None:
            return False
        if stream.effort > MAX_EXPANSION:
            self._give_up(name)
            return False
        if macro.prefix:
            stream.take(macro.prefix)
        body = _substitute(macro.body, _arguments(macro, stream, origin), origin)
        self._produced += _COST_OF_A_USE + sum(len(token.text) for token in body)
        if self._produced > MAX_CHARACTERS_PRODUCED:
            raise InputError(f"{self.source.file}: its macros produce more than {MAX_CHARACTERS_PRODUCED:,} characters")
        stream.push(body if name == RELAX else marked(body, use.uncertain or macro.uncertain))
        stream.effort += _COST_OF_A_USE
        return True

    def _give_up(self, name: str) -> None:
        del self.table.macros[name]
        self.runaways.add(name)
        if len(self.runaways) > MAX_RUNAWAYS:
            raise InputError(f"{self.source.file}: too many macros never finish expanding, among them {name}")

    def _assign(self, command: Token, stream: Stream) -> bool:
        name, uncertain = command.text, command.uncertain
        switch = "\\if" + name[1:].removesuffix("true" if name.endswith("true") else "false")
        if name in DEFINERS:
            self._definition(command, stream)
        elif name in ("\\let", "\\LetLtxMacro", "\\NewCommandCopy"):
            self._let(stream, uncertain)
        elif name == "\\newif":
            self.define(text_of(stream.argument()), alias_of(IF_FALSE), uncertain=uncertain)
        elif name == "\\setboolean":
            switch, value = (text_of(self.expanded(stream.argument())) for _ in range(2))
            self.define(f"\\if{switch}", alias_of(f"\\if{value.lower()}"), uncertain=uncertain)
        elif name.endswith(("true", "false")) and (self.table.get(switch) or not self.conditions.in_formula):
            self.define(switch, alias_of(IF_TRUE if name.endswith("true") else IF_FALSE), uncertain=uncertain)
        elif name == "\\require":  # MathJax's `\usepackage`
            self.load_package(text_of(stream.argument()))
        else:
            return not self.conditions.in_formula and self.counters.assign(command, stream)
        return True

    def _definition(self, command: Token, stream: Stream) -> None:
        name = command.text
        if name in ("\\gdef", "\\xdef"):
            self._prefixes.add("\\global")
        definitions = DEFINERS[name](stream)
        earlier = self.table.get(first := next(iter(definitions), ""))
        if name.lower().startswith("\\provide") and (self.table.is_defined(first) or (earlier and earlier.uncertain)):
            return
        for defined, macro in definitions.items():
            self.counters.watch(macro.body)
            if name in ("\\edef", "\\xdef"):
                macro = replace(macro, body=self.expanded(macro.body))
            if "\\long" in self._prefixes:
                macro = replace(macro, long=True)
            self.define(defined, macro, uncertain=command.uncertain)

    def _let(self, stream: Stream, uncertain: str) -> None:
        name = text_of(stream.argument())
        stream.take("=")
        target = text_of(stream.argument())
        if target == RELAX or "undefined" in target:  # the name stays in the text, for a package may define it
            macro = alias_of(RELAX if target == RELAX else UNDEFINED, shown_as=name)
        else:
            macro = self.table.get(target) or alias_of(target)
        if name and target:
            self.define(name, macro, uncertain=uncertain)

    def _rearrange(self, command: Token, stream: Stream) -> bool:
        """Carry out `command` if it only looks at the tokens ahead or puts them in another order."""
        match command.text:
            case "\\@ifstar":
                starred, plain = stream.argument(), stream.argument()
                stream.push(starred if stream.take("*") else plain)
            case "\\@ifnextchar":
                wanted, present, absent = text_of(stream.argument()), stream.argument(), stream.argument()
                upcoming = [token] if (token := stream.single()) else []
                stream.push([*(present if text_of(upcoming) == wanted else absent), *upcoming])
            case "\\ProcessList":
                parts, function = items(stream.argument()), stream.argument()
                stream.push([token for part in parts for token in (*function, *group(part, command.origin))])
            case "\\csname":
                self._command_named(command, stream)
            case "\\expandafter" if self._lookahead < _MAX_LOOKAHEAD:
                self._lookahead += 1
                if (first := stream.single()) is not None:
                    if (second := stream.single()) is not None and not self.expand(second, stream):
                        stream.push([second])
                    stream.push([first])
                self._lookahead -= 1
            case _:
                return False
        return True

    def _command_named(self, command: Token, stream: Stream) -> None:
        name = ""
        self._lookahead += 1
        while (token := stream.next()) is not None and token.text not in ("\\endcsname", "\\par"):
            if self._lookahead >= _MAX_LOOKAHEAD or not self.expand(token, stream):
                name += token.text
        self._lookahead -= 1
        name = f"\\{name.strip()}"
        if self.table.is_defined(name) is False:
            self.define(name, alias_of(RELAX, shown_as=name))
        stream.push([command._replace(text=name, written=False)])


def _package(name: str) -> list[Token]:
    return unwritten(files(__package__).joinpath("packages", f"{name}.sty").read_text("utf-8"))


@cache
def _base_macros() -> dict[str, Macro]:
    macros = Macros(Source("base.sty", ""), MacroTable({RELAX: Macro([], alias=RELAX)}))
    macros.expanded(_package("base"))
    for name in (name + star for name in _FORMULA_ENVIRONMENTS for star in ("", "*")):
        macros.define(f"\\{name}", macro_of(f"\\begin{{{name}}}"))
        macros.define(f"\\end{name}", macro_of(f"\\end{{{name}}}"))
    return macros.table.macros


def _arguments(macro: Macro, stream: Stream, origin: int) -> list[Argument]:
    """The arguments of a use. What was not written there points at the use, and a default may name other arguments."""
    given = [argument for parameter in macro.parameters for argument in parameter.read(stream)]
    placed = [[token if token.written else token._replace(origin=origin) for token in tokens] for tokens in given]
    defaults = {id(default) for parameter in macro.parameters for default in parameter.defaults}
    return [
        _substitute(tokens, placed, origin) if id(tokens) in defaults else placed[at] for at, tokens in enumerate(given)
    ]


def _substitute(body: Sequence[Token], arguments: Sequence[Argument], origin: int) -> list[Token]:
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
            result.append(Token(text, origin, False, token.expandable, token.uncertain))
        if len(result) > 10 * MAX_EXPANSION:
            break
    return result
