"""The truth of a condition of TeX, ifthen or etoolbox. It is None where only TeX could tell."""

import operator
from collections.abc import Callable, Hashable, Sequence

from pbsym.document.counters import Counters
from pbsym.document.macro_table import IF_FALSE, IF_TRUE, RELAX, UNDEFINED, MacroTable
from pbsym.document.tokens import Stream, Token, text_of

Truth = bool | None
_RELATIONS: dict[str, Callable[[int, int], bool]] = {"<": operator.lt, "=": operator.eq, ">": operator.gt}
_MAX_DEPTH = 40
_UNKNOWN = "unknown"


def negate(truth: Truth) -> Truth:
    return None if truth is None else not truth


class Conditions:
    """Decides the conditions of conditionals. `expanded` gives tokens with their macros replaced."""

    def __init__(
        self, table: MacroTable, counters: Counters, expanded: Callable[[Sequence[Token]], list[Token]]
    ) -> None:
        self.table, self.counters, self.expanded = table, counters, expanded
        self.in_formula = False

    def primitive(self, name: str, stream: Stream) -> Truth:
        """The truth of a conditional that ends with `\\fi`. Its operands are consumed."""
        match name:
            case "\\ifmmode":
                return self.in_formula
            case "\\ifdefined":
                return self.table.is_defined(text_of(stream.argument()), relax_counts=True)
            case "\\ifcsname":
                return self.table.is_defined(self._command(stream.until("\\endcsname") or []), relax_counts=True)
            case "\\ifx":
                return self._same_meaning(stream.single(), stream.single())
            case "\\if":
                first, second = self._character(stream), self._character(stream)
                return None if first is None or second is None else first == second
            case "\\ifnum":
                return self._comparison(stream)
            case "\\ifodd":
                return _is_odd(self.counters.number(stream))
        return self._switch(name)

    def expression(self, stream: Stream, depth: int = 0) -> Truth:
        """The test of `\\ifthenelse` or `\\ifboolexpr`. Both go from left to right, with no precedence."""
        truth = self._operand(stream, depth)
        while (word := _word(stream)) in ("and", "or"):
            decisive, operands = word == "or", (truth, self._operand(stream, depth))
            truth = decisive if decisive in operands else None if None in operands else not decisive
        return truth if word in ("", ")") else None

    def _operand(self, stream: Stream, depth: int) -> Truth:
        taken: list[Token] = []
        word = _word(stream, taken)
        if depth > _MAX_DEPTH:
            return None
        match word:
            case "not":
                return negate(self._operand(stream, depth + 1))
            case "(":
                return self.expression(stream, depth + 1)
            case "boolean" | "bool" | "togl":
                name = text_of(self.expanded(stream.argument()))
                return self.primitive(f"\\iftoggle@{name}" if word == "togl" else f"\\if{name}", stream)
            case "equal":
                return self._same_text(self.expanded(stream.argument()), self.expanded(stream.argument()))
            case "@issame":
                return text_of(stream.argument()) == text_of(stream.argument())
            case "isempty":
                return not text_of(stream.argument())
            case "isodd":
                return _is_odd(self.counters.whole(stream.argument()))
            case "isundefined":
                return negate(self.table.is_defined(text_of(stream.argument()), relax_counts=True))
            case "@isundefined":
                return negate(self.table.is_defined(self._command(stream.argument())))
            case "@isloaded":
                return text_of(stream.argument()) in self.table.packages or None  # another package may load it
            case "@isdefinedas":
                name, text = text_of(stream.argument()), text_of(stream.argument())
                macro = self.table.get(name)
                return self.table.is_defined(name) and macro is not None and text_of(macro.body) == text
            case "test":
                branches = [Token(text, 0, written=False) for text in "{1}{0}"]
                return {"1": True, "0": False}.get(text_of(self.expanded([*stream.argument(), *branches])))
            case "lengthtest":
                stream.argument()
                return None
        stream.push(taken)
        if taken and (macro := self.table.get(taken[0].text)) and macro.body and not macro.uncertain:
            if macro.body[0].text[0] == "\\" and self.counters.expand(stream.next() or taken[0], stream):
                return self._operand(stream, depth + 1)  # a macro that stands for a test
        return self._comparison(stream)

    def _switch(self, name: str) -> Truth:
        macro = self.table.get(name)
        if macro and macro.uncertain:
            return None
        return {IF_TRUE: True, IF_FALSE: False}.get(macro.alias if macro else name)

    def _comparison(self, stream: Stream) -> Truth:
        left = self.counters.number(stream)
        relation = next((test for sign, test in _RELATIONS.items() if stream.take(sign)), None)
        right = self.counters.number(stream) if relation else None
        return None if left is None or right is None or relation is None else relation(left, right)

    def _command(self, name: Sequence[Token]) -> str:
        return f"\\{text_of(self.expanded(name))}"

    def _same_text(self, first: Sequence[Token], second: Sequence[Token]) -> Truth:
        tokens = [*first, *second]
        if any(token.uncertain for token in tokens):
            return None
        if text_of(first) == text_of(second):
            return True
        if not first or not second:  # the test for an empty argument, which may well be mathematics
            return False
        return None if any(token.text[0] == "\\" for token in tokens) else False

    def _character(self, stream: Stream) -> str | None:
        r"""The next thing that `\if` compares: a character, or `\relax`."""
        while (token := stream.single()) is not None and not token.uncertain:
            macro = self.table.get(token.text)
            if token.text[0] != "\\" or (macro and macro.alias == RELAX):
                return RELAX if macro else token.text
            if token.text == "\\detokenize":
                text = text_of(stream.argument()).replace("\\", "/")
                stream.push([Token(text, token.origin, written=False)] if text else [])
            elif not (macro and self.counters.expand(token, stream)):
                break
        return None

    def _same_meaning(self, first: Token | None, second: Token | None) -> Truth:
        if first is None or second is None or first.text == second.text:
            return True
        macros = [macro for token in (first, second) if (macro := self.table.get(token.text))]
        meanings = {self._meaning(first.text), self._meaning(second.text)}
        if any(macro.uncertain for macro in macros) or (
            _UNKNOWN in meanings and meanings <= {_UNKNOWN, UNDEFINED, RELAX}
        ):
            return None
        return len(meanings) == 1

    def _meaning(self, name: str) -> Hashable:
        if macro := self.table.get(name):
            return macro.alias or (macro.long, len(macro.parameters), "".join(token.text for token in macro.body))
        if name[0] != "\\":
            return name
        if "undefined" in name:
            return UNDEFINED
        return {True: name, False: UNDEFINED, None: _UNKNOWN}[self.table.is_defined(name)]


def _is_odd(number: int | None) -> Truth:
    return None if number is None else number % 2 == 1


def _word(stream: Stream, taken: list[Token] | None = None) -> str:
    """The next command, bare word or character, in lower case and without a backslash. `taken` gets its tokens."""
    tokens = [token] if (token := stream.single()) else []
    while tokens and tokens[0].text.isalpha() and stream.peek()[:1].isalpha() and (letter := stream.single()):
        tokens.append(letter)
    if taken is not None:
        taken += tokens
    return text_of(tokens).removeprefix("\\").lower()
