"""What each command means at a point of the document: macros and switches, in TeX's nested groups."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pbsym.document import vocabulary
from pbsym.document.macro_parameters import Parameter
from pbsym.document.tokens import Token

UNDEFINED, RELAX, IF_TRUE, IF_FALSE = "\\undefined", "\\relax", "\\iftrue", "\\iffalse"


@dataclass(frozen=True)
class Macro:
    body: Sequence[Token]
    parameters: Sequence[Parameter] = ()
    prefix: str = ""  # what must follow the name, as the bracket of `\def\f(#1){...}`
    alias: str = ""  # the built-in command that `\let` made it equal to
    long: bool = False  # `\ifx` tells `\long` macros from others
    uncertain: str = ""  # why TeX may not have made this definition


def alias_of(command: str, *, shown_as: str = "") -> Macro:
    return Macro([Token(shown_as or command, 0, written=False, expandable=False)], alias=command)


class MacroTable:
    def __init__(self, macros: Mapping[str, Macro]) -> None:
        self.macros = dict(macros)
        self.packages: set[str] = set()  # and classes, that the document has loaded
        self._scopes: list[dict[str, Macro | None]] = []

    def get(self, name: str) -> Macro | None:
        return self.macros.get(name)

    def define(self, name: str, macro: Macro, *, local: bool = True) -> None:
        if not local:
            for scope in self._scopes:
                scope.pop(name, None)
        elif self._scopes:
            self._scopes[-1].setdefault(name, self.macros.get(name))
        self.macros[name] = macro

    @property
    def in_group(self) -> bool:
        return bool(self._scopes)

    def open_scope(self) -> None:
        self._scopes.append({})

    def close_scope(self) -> None:
        for name, earlier in (self._scopes.pop() if self._scopes else {}).items():
            if earlier is None:
                self.macros.pop(name, None)
            else:
                self.macros[name] = earlier

    def is_defined(self, name: str, *, relax_counts: bool = False) -> bool | None:
        """Whether the command is defined.

        None if that depends on an unknown condition, the engine, the class or a package.
        """
        if (macro := self.macros.get(name)) is not None:
            return None if macro.uncertain else macro.alias != UNDEFINED and (relax_counts or macro.alias != RELAX)
        if name in vocabulary.KERNEL_COMMANDS or not name[1:2].isalpha() and len(name) == 2:
            return True
        providers = [package for package, names in vocabulary.PACKAGE_COMMANDS.items() if name in names]
        if self.packages.intersection(providers):
            return True
        is_foreign = providers or name[1:] in self.packages or vocabulary.FOREIGN_COMMAND.fullmatch(name)
        return None if is_foreign else False
