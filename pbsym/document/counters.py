"""The integers that conditions compare: numerals, and the author's own counters and registers."""

import re
from collections.abc import Callable, Sequence

from pbsym.document.macro_table import MacroTable
from pbsym.document.tokens import Stream, Token, text_of

_NUMERAL = re.compile(r"[\s+-]*(?:(?P<digits>[0-9]{1,10}) ?)?")
_CONSTANTS = {"\\z@": 0, "\\@ne": 1, "\\tw@": 2, "\\m@ne": -1}
_TIES = ("\\counterwithin", "\\numberwithin", "\\@addtoreset", "\\usecounter")
_CHANGED = re.compile(r"counter\{(\w+)\}")


class Counters:
    """A value is None where only TeX knows it. `expand` replaces a macro by its body."""

    def __init__(self, table: MacroTable, expand: Callable[[Token, Stream], bool]) -> None:
        self.table, self.expand = table, expand
        self.volatile: set[str] = set()  # counters that may change where we do not see it
        self._values: dict[str, int | None] = {}  # registers by their command, and counters by their name

    def watch(self, body: Sequence[Token]) -> None:
        """Give up on the counters that a definition changes: we do not expand every macro."""
        self.volatile.update(_CHANGED.findall(text_of(body)))

    def assign(self, command: Token, stream: Stream) -> bool:
        """Carry out `command` if it declares or changes a counter, and say whether it did."""
        name = command.text
        value: int | None
        if name in ("\\newcounter", "\\newcount"):
            name, value = text_of(stream.argument()), 0
            if command.text == "\\newcounter" and stream.optional() is not None:
                self.volatile.add(name)
        elif name in _TIES:
            stream.take("*")
            self.volatile.add(text_of(stream.argument()))
            if name != "\\usecounter":
                stream.argument()
            return True
        elif name == "\\setcounter":
            name, value = text_of(stream.argument()), self.whole(stream.argument())
        elif name in ("\\addtocounter", "\\stepcounter", "\\refstepcounter"):
            name = text_of(stream.argument())
            value = self._plus(name, self.whole(stream.argument()) if command.text == "\\addtocounter" else 1)
        elif name in ("\\advance", "\\multiply", "\\divide"):
            name = text_of(stream.argument())
            if stream.take("b"):
                stream.take("y")
            value = self._plus(name, self.number(stream)) if command.text == "\\advance" else None
        elif name in self._values and (stream.take("=") or stream.peek().lstrip()[:1].isdigit()):
            value = self.number(stream)
        else:
            return False
        if name in self._values or command.text.startswith("\\new"):
            may_be_undone = name.startswith("\\") and self.table.in_group
            self._values[name] = None if command.uncertain or may_be_undone else value
        return True

    def whole(self, tokens: Sequence[Token]) -> int | None:
        """The number that is all of these tokens."""
        stream = Stream(tokens, "a number")
        value = self.number(stream)
        return value if stream.single() is None else None

    def number(self, stream: Stream) -> int | None:
        sign, is_certain = 1, True
        while (token := stream.next()) is not None:
            name = token.text
            is_certain = is_certain and not token.uncertain
            if name[0] != "\\":
                numeral = _NUMERAL.match(name)
                length = numeral.end() if numeral else 0
                sign *= (-1) ** name.count("-", 0, length)
                if name[length:]:
                    stream.push([token.after(length)])
                if numeral and numeral["digits"]:
                    return sign * int(numeral["digits"]) if is_certain else None
                if name[length:]:
                    return None
            elif not (name in ("\\the", "\\number") or (self.table.get(name) and self.expand(token, stream))):
                value = self._value(text_of(stream.argument()) if name in ("\\value", "\\arabic") else name)
                return sign * value if value is not None and is_certain else None
        return None

    def _value(self, name: str) -> int | None:
        name = name if name in self._values else name.removeprefix("\\the").removeprefix("\\c@")
        return None if name in self.volatile else self._values.get(name, _CONSTANTS.get(name))

    def _plus(self, name: str, step: int | None) -> int | None:
        value = self._value(name)
        return None if value is None or step is None else value + step
