"""What has changed since a revision of git: the lines, and the goals."""

import os
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path

from pbsym.check.verdicts import Report
from pbsym.document.model import Document, Notice, Position
from pbsym.errors import InputError
from pbsym.prose.claims import Link, Role
from pbsym.prose.reader import links_of

_Line = tuple[str, int | None, int]  # file, cell, line


def contents_at(revision: str, paths: Iterable[Path]) -> dict[Path, str | bytes]:
    """Each file as it was at a revision of the repository that holds it. One that was not there is empty."""

    @cache
    def tree_in(folder: Path) -> str:
        done = _git(folder, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{tree}}")
        if done.returncode:
            cause = done.stderr.decode(errors="replace").strip().partition("\n")[0].removeprefix("fatal: ")
            raise InputError(f"cannot compare {folder} with {revision!r}: {cause or 'git knows no such revision'}")
        return done.stdout.decode().strip()

    contents: dict[Path, str | bytes] = {}
    for path in dict.fromkeys(path.resolve() for path in paths):
        done = _git(path.parent, "cat-file", "blob", f"{tree_in(path.parent)}:./{path.name}")
        contents[path] = done.stdout if not done.returncode else '{"cells": []}' if path.suffix == ".ipynb" else ""
    return contents


def _git(folder: Path, *words: str) -> subprocess.CompletedProcess[bytes]:
    hook_variables = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")  # they are relative to where the hook started
    environment = {name: value for name, value in os.environ.items() if name not in hook_variables}
    try:
        return subprocess.run(["git", "-C", folder, *words], capture_output=True, env=environment, check=False)
    except (OSError, ValueError) as error:
        raise InputError(f"--diff needs git, which could not be run: {error}") from error


class Changes:
    """Between the documents as they were, and as they are."""

    def __init__(self, old: Sequence[Document], new: Sequence[Document]) -> None:
        self._old = old
        self._old_lines: dict[_Line, _Line] = {}  # of each line that is unchanged
        before, after = _lines_by_file(old), _lines_by_file(new)
        for file, lines in after.items():
            places, earlier = [*lines], before.get(file, {})
            old_places = [*earlier]
            for was, now, size in SequenceMatcher(None, [*earlier.values()], [*lines.values()]).get_matching_blocks():
                self._old_lines.update(zip(places[now : now + size], old_places[was : was + size], strict=True))

    def former(self, position: Position) -> Position | None:
        """Where this place was, unless its line has changed."""
        line = self._old_lines.get((position.file, position.cell, position.line))
        return None if line is None else position._replace(cell=line[1], line=line[2])

    def read(self, document: Document) -> Iterator[Link | Notice]:
        """The links on changed lines, and those whose goal has changed."""
        if document in self._old:
            return
        earlier = (link for old in self._old if old.file == document.file for link in links_of(old))
        known = {(link.position, _identity(link)) for link in earlier if isinstance(link, Link)}
        for link in links_of(document):
            if isinstance(link, Notice) or (self.former(link.position), _identity(link)) not in known:
                yield link


def _identity(link: Link) -> str:
    block = link.mention.block
    meaning = link.goal().digest if link.role is Role.CLAIM and link.is_read else link.role
    return f"{meaning} {block.problem} {block.uncertain}"


def _lines_by_file(documents: Sequence[Document]) -> dict[str, dict[_Line, str]]:
    lines: dict[str, dict[_Line, str]] = {}
    for (file, cell), source in Report((), documents=tuple(documents)).sources.items():
        numbered = enumerate(source.text.split("\n"), 1)
        lines.setdefault(file, {}).update({(file, cell, number): text for number, text in numbered})
    return lines
