"""The commands with which LaTeX reads other files, and the order in which it looks for them."""

import posixpath
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from pbsym.document import vocabulary
from pbsym.document.builder import Builder
from pbsym.document.macro_definitions import macro_of
from pbsym.document.macro_parameters import items
from pbsym.document.tokens import Stream, Token, text_of

# Scans the first of some file names that exists; told where it was asked for and whether it may be absent
Include = Callable[[Sequence[str], int, bool], None]


@dataclass
class LatexState:
    """The state that the files of one document share."""

    kinds: dict[str, str] = field(default_factory=dict)  # the theorem-like environments that it has declared
    imports: list[str] = field(default_factory=list)  # the folders of the open `\import`s, outermost first


class LatexFiles:
    def __init__(
        self,
        builder: Builder,
        stream: Stream,
        include: Include,
        exists: Callable[[Sequence[str]], bool],
        state: LatexState,
    ) -> None:
        self.builder, self.macros, self.stream = builder, builder.macros, stream
        self.include, self.exists, self.imports = include, exists, state.imports

    def carry_out(self, command: Token) -> bool:
        """Carry out `command` if it reads a file or asks for one, and say whether it did."""
        name = command.text
        if name in ("\\IfFileExists", "\\InputIfFileExists"):
            self._if_exists(command)
        elif name in vocabulary.INCLUDES:
            self.stream.optional()
            is_primitive = name == "\\input" and self.stream.peek() != "{"  # it knows nothing of `\import`
            self._input(self._file_name(), command, own_folder_first=is_primitive)
        elif name in vocabulary.IMPORTS:
            self.stream.take("*")
            self._import(self._file_name(), self._file_name(), command)
        elif name in vocabulary.SUBFILES:
            self.macros.table.open_scope()
            self._import(*posixpath.split(self._file_name()), command)
            self.macros.table.close_scope()
        elif name in vocabulary.PACKAGES:
            self._packages(command)
        else:
            return False
        return True

    def _candidates(self, file: str, *, own_folder_first: bool = False) -> list[str]:
        r"""The paths to try: imported folders from the innermost, then that of the main file, then those of
        `\input@path`."""
        input_path = self.macros.table.get("\\input@path")
        further = [text_of(folder) for folder in items(input_path.body)] if input_path else []
        folders = ["", *reversed(self.imports)] if own_folder_first else [*reversed(self.imports), ""]
        return [posixpath.join(folder, file + suffix) for folder in (*folders, *further) for suffix in (".tex", "")]

    def _input(self, file: str, command: Token, *, own_folder_first: bool = False) -> None:
        optional = posixpath.splitext(file)[0] in vocabulary.SYSTEM_FILES
        self.include(self._candidates(file, own_folder_first=own_folder_first), command.origin, optional)

    def _import(self, folder: str, file: str, command: Token) -> None:
        outer = self.imports[-1] if self.imports else ""
        folder = posixpath.join(outer if command.text.startswith("\\sub") else "", folder, "")
        self.imports.append(folder)
        self.macros.table.define("\\import@path", macro_of(folder), local=False)
        self._input(folder + file, command)
        self.macros.table.define("\\import@path", macro_of(outer), local=False)
        self.imports.pop()

    def _if_exists(self, command: Token) -> None:
        file = self._file_name()
        found = self.exists(self._candidates(file))
        if found and command.text == "\\InputIfFileExists":
            self._input(file, command)
        may_be_installed = file.endswith((".sty", ".cls", ".cfg", ".def"))
        self.macros.conditionals.choose(command, self.stream, None if may_be_installed and not found else found)

    def _packages(self, command: Token) -> None:
        options, names = text_of(self.stream.optional()), self._file_name()
        was_muted, self.builder.muted = self.builder.muted, True
        for name in (name.strip() for name in names.split(",")):
            if name not in self.macros.table.packages and name != "subfiles":
                self.macros.load_package(name, options, command.uncertain)
                self.include(self._candidates(name + vocabulary.PACKAGES[command.text])[1::2], command.origin, True)
        has_preamble = command.text == "\\documentclass" and "{document}" in self.builder.source.text
        self.builder.muted = was_muted or has_preamble
        if has_preamble and names == "subfiles" and self.imports:
            self._skip_preamble()

    def _skip_preamble(self) -> None:
        """Skip the preamble of a subfile, which counts only when the subfile is compiled alone."""
        while (token := self.stream.next()) is not None:
            if token.text == "\\begin" and text_of(name := self.stream.argument()) == "document":
                self.stream.push([token, token._replace(text="{"), *name, token._replace(text="}")])
                return

    def _file_name(self) -> str:
        if self.stream.take("{"):
            return text_of(self.macros.expanded(self.stream.until("}") or [])).strip('"')
        tokens: list[Token] = []
        while (token := self.stream.next()) is not None:
            if token.text[0] in "\\\n{}$" or (tokens and token.text[0].isspace()):
                self.stream.push([token])
                break
            tokens.append(token)
        return text_of(tokens).partition(" ")[0]
