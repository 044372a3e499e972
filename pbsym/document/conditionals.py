"""Choosing the branch of a conditional. Where its truth is unknown, the branches are read and marked as uncertain."""

import re
from collections.abc import Callable, Sequence

from pbsym.document.conditions import Conditions, Truth, negate
from pbsym.document.macro_parameters import NO_VALUE, TRUE
from pbsym.document.tokens import Stream, Token, marked, text_of

_PRIMITIVES = frozenset(
    f"\\if{name}"
    for name in """true false x num dim odd case cat csname defined mmode vmode hmode inner eof void hbox vbox
    pdf xetex luatex printanswers""".split()
) | {"\\if"}
_LOOKS_LIKE_ONE = re.compile(r"\\if(?!f$)[A-Za-z@]+")
_TAKE_A_NAME = frozenset("\\newif \\let \\def \\gdef \\newcommand \\ifx \\ifdefined".split())
_ARGUMENT_TESTS: dict[str, Callable[[str], bool]] = {
    "\\IfBoolean": lambda text: text == TRUE,
    "\\IfValue": lambda text: text != NO_VALUE,
    "\\IfNoValue": lambda text: text == NO_VALUE,
    "\\IfBlank": lambda text: not text,
}
_BRANCHING = {name + ways: (test, ways) for name, test in _ARGUMENT_TESTS.items() for ways in ("T", "F", "TF")}
_EXPRESSIONS = ("\\ifthenelse", "\\ifboolexpr")
# Tests of packages that take their two branches as arguments, with the number of arguments before those
_UNKNOWN_TESTS = {
    f"\\{name}": count
    for count, names in enumerate(
        (
            "ifSubfilesClassLoaded ifstandalone",
            "iflanguage ifdefmacro ifcsmacro ifcsempty ifcsvoid IfInteger IfDecimal",
            "ifdefequal ifcsequal ifcsstring ifdefstrequal ifdimequal ifdimless ifdimgreater ifinlist IfEq IfSubStr "
            "IfBeginWith IfEndWith @ifpackagewith @ifclasswith",
            "ifdimcomp",
        )
    )
    for name in names.split()
}


class Conditionals:
    """Carries out TeX's conditionals. `place` says where an origin is, in words."""

    def __init__(self, conditions: Conditions, place: Callable[[int], str]) -> None:
        self.conditions, self.place, self.table = conditions, place, conditions.table
        self._open = 0  # conditionals whose chosen branch is being read

    def expand(self, token: Token, stream: Stream) -> bool:
        """Carry out `token` if it is a conditional or a part of one, and say whether it was."""
        name = token.text
        if name == "\\unless" and (condition := stream.single()):
            return self._conditional(condition, stream, negate(self.conditions.primitive(condition.text, stream)))
        if name == "\\ifcase":
            case = self.conditions.counters.number(stream)
            return self._unknown(token, stream) if case is None else self._skip_to(case, token, stream)
        if self._opens(name, stream):
            macro = self.table.get(name)
            condition_name = macro.alias if macro and not macro.uncertain else name
            return self._conditional(token, stream, self.conditions.primitive(condition_name, stream))
        if name in ("\\else", "\\or", "\\fi") and self._open and not self.table.get(name):
            self._open -= 1
            while name not in ("\\fi", ""):
                _, name = self._branch(stream)
        elif name in _BRANCHING:
            test, ways = _BRANCHING[name]
            chosen = "T" if test(text_of(stream.argument())) else "F"
            stream.push({way: stream.argument() for way in ways}.get(chosen, []))
        elif self.table.get(name):
            return False
        elif name in _EXPRESSIONS:
            self.choose(token, stream, self.conditions.expression(Stream(stream.argument(), stream.name)))
        elif name in _UNKNOWN_TESTS:
            for _ in range(_UNKNOWN_TESTS[name]):
                stream.argument()
            self.choose(token, stream, None)
        else:
            return name == "\\fi"
        return True

    def choose(self, command: Token, stream: Stream, truth: Truth) -> None:
        """Go on with the first or the second of the next two arguments."""
        branches = stream.argument(), stream.argument()
        if truth is None:
            self._push_all(command, stream, branches)
        else:
            stream.reread(branches[0] if truth else branches[1])

    def _opens(self, name: str, stream: Stream) -> bool:
        """Whether this command needs a `\\fi`. The switch of a package is known only by its look."""
        if macro := self.table.get(name):
            if macro.alias in _PRIMITIVES or not macro.alias:
                return bool(macro.alias)
        if name in _PRIMITIVES:
            return True
        is_test = name in _EXPRESSIONS or name in _UNKNOWN_TESTS
        return not is_test and _LOOKS_LIKE_ONE.fullmatch(name) is not None and stream.peek() != "{"

    def _conditional(self, command: Token, stream: Stream, truth: Truth) -> bool:
        return self._unknown(command, stream) if truth is None else self._skip_to(0 if truth else -1, command, stream)

    def _skip_to(self, case: int, command: Token, stream: Stream) -> bool:
        """Skip that many branches, or all before `\\else`."""
        end = "\\or"
        while case != 0 and end == "\\or":
            skipped, end = self._branch(stream)
            case -= 1
            if not end:
                stream.reread(marked(skipped, f"the conditional {self.place(command.origin)} has no \\fi"))
        if end in ("\\or", "\\else"):
            self._open += 1
        return True

    def _unknown(self, command: Token, stream: Stream) -> bool:
        branches, end = [], "\\else"
        while end in ("\\else", "\\or"):
            branch, end = self._branch(stream)
            branches.append(branch)
        if not end and len(branches) == 1 and command.text not in _PRIMITIVES and not self.table.get(command.text):
            stream.reread(branches[0])  # it only looked like a conditional
            return False
        self._push_all(command, stream, branches)
        return True

    def _push_all(self, command: Token, stream: Stream, branches: Sequence[Sequence[Token]]) -> None:
        """Go on with one branch after another. In a formula, or before shared arguments, only with the first."""
        name = command.text if command.written else "the condition"
        reason = f"it is not known whether {name} {self.place(command.origin)} holds"
        first = [token for token in branches[0] if token.text.strip()]
        if [token.text for token in first[:1]] == ["\\expandafter"] and len(first) == 2:
            stream.push(marked(first[1:], reason))
        else:
            chosen = branches[:1] if self.conditions.in_formula else branches
            stream.reread(marked([token for branch in chosen for token in branch], reason))

    def _branch(self, stream: Stream) -> tuple[list[Token], str]:
        """The tokens up to the next `\\else`, `\\or` or `\\fi` of this conditional, and which it is; "" at the end."""
        tokens: list[Token] = []
        depth = 0
        while (token := stream.next()) is not None:
            name = token.text
            if depth == 0 and name in ("\\else", "\\fi", "\\or") and not _is_in_a_test(name, tokens):
                return tokens, name
            if name == "\\fi":
                depth -= 1
            elif name[0] == "\\" and self._opens(name, stream):
                is_only_named = name not in _PRIMITIVES and tokens and tokens[-1].text in _TAKE_A_NAME
                depth += 0 if is_only_named else 1
            tokens.append(token)
        return tokens, ""


def _is_in_a_test(name: str, before: Sequence[Token]) -> bool:
    """Whether this is the `\\or` of an `\\ifthenelse`, which stands inside braces."""
    return name == "\\or" and sum({"{": 1, "}": -1}.get(token.text, 0) for token in before[-200:]) > 0
