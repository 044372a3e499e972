"""`pbsym.toml`: what an author says once about a whole project, or about some of its files."""

import json
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

from pbsym.document.decoding import DEFAULT_ENCODING, known_encoding, read_text
from pbsym.document.model import Source
from pbsym.document.project import CONFIG_FILE, inside
from pbsym.errors import InputError

VERSION = 1
_RULE_KEYS = ("preamble", "assume", "notation", "ignore", "encoding")
_TOP_KEYS = (*_RULE_KEYS, "version", "exclude", "files")


@dataclass(frozen=True)
class Rules:
    """What holds for the files that match `pattern`."""

    pattern: str
    preambles: tuple[Path, ...]
    directives: tuple[tuple[str, Source, int], ...]  # each as a comment, with its place in the config file
    ignored: tuple[str | int, ...]  # a line number, or text that the line holds
    encoding: str | None


@dataclass(frozen=True)
class Config:
    root: Path | None = None
    rules: tuple[Rules, ...] = ()
    excluded: tuple[str, ...] = ()

    def rules_for(self, path: Path | None) -> list[Rules]:
        return [rules for rules in self.rules if rules.pattern == "*" or self._matches(path, rules.pattern)]

    def encoding_of(self, path: Path | None) -> str:
        """The encoding in the last table that names one for this file."""
        return next((rules.encoding for rules in reversed(self.rules_for(path)) if rules.encoding), DEFAULT_ENCODING)

    def excludes(self, path: Path) -> bool:
        return any(self._matches(path, pattern) for pattern in self.excluded)

    def ignores(self, path: Path | None, line: int, text: str) -> bool:
        return any(
            entry == line if isinstance(entry, int) else "".join(entry.split()) in "".join(text.split())
            for rules in self.rules_for(path)
            for entry in rules.ignored
        )

    def _matches(self, path: Path | None, pattern: str) -> bool:
        """A pattern names a file, or a folder with all that is in it, from the top of the project."""
        if path is None or self.root is None or not path.is_relative_to(self.root):
            return False
        relative = PurePosixPath(path.relative_to(self.root).as_posix())
        pattern = pattern.strip("/").removeprefix("./").replace("**/", "*")
        return any(fnmatchcase(str(part), pattern) for part in (relative, *relative.parents[:-1]))


def load_config(root: Path | None) -> Config:
    """The config file in `root`, or an empty configuration if there is none."""
    if root is None or not (path := root / CONFIG_FILE).is_file():
        return Config(root)
    name = str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
    source = Source(name, read_text(path, name))
    try:
        table = tomllib.loads(source.text)
    except tomllib.TOMLDecodeError as error:
        hint = "; put LaTeX between 'single quotes'" if "\\" in str(error) or "hex" in str(error) else ""
        raise InputError(f"{name} is not valid TOML: {error}{hint}") from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"{name} is not valid TOML: it passes the limits on nesting or numbers") from error
    if table.get("version", VERSION) not in (VERSION, str(VERSION)):
        raise InputError(f"{name} has version {table['version']!r}, and this pbsym reads version {VERSION}")
    _refuse_unknown_keys(table, _TOP_KEYS, name)
    rules = [_rules("*", table, source, root), *_rules_by_file(table.get("files", {}), source, root)]
    return Config(root, tuple(rules), _texts(table, "exclude", name))


def _rules_by_file(files: object, source: Source, root: Path) -> Iterator[Rules]:
    if not isinstance(files, dict) or not all(isinstance(table, dict) for table in files.values()):
        raise InputError(f'{source.file}: `files` must hold tables, as in [files."week1/*.tex"]')
    for pattern, table in files.items():
        _refuse_unknown_keys(table, _RULE_KEYS, f'{source.file}, [files."{pattern}"]')
        yield _rules(pattern, table, source, root)


def _rules(pattern: str, table: Mapping[str, object], source: Source, root: Path) -> Rules:
    preambles = _texts(table, "preamble", source.file)
    for preamble in preambles:
        if not inside(root / preamble, root):
            raise InputError(f"{source.file}: the preamble {preamble} is not a file of this project")
    directives = [
        (f"pbsym: {verb} {text}", source, max(0, source.text.find(text), source.text.find(json.dumps(text)[1:-1])))
        for verb in ("notation", "assume")
        for text in _texts(table, verb, source.file)
    ]
    entries = _listed(table, "ignore")
    lines = [entry for entry in entries if type(entry) is int]
    if lines and pattern == "*":
        raise InputError(f'{source.file}: a line number to ignore needs its file, as in [files."notes.tex"]')
    texts = _texts({"ignore": [entry for entry in entries if type(entry) is not int]}, "ignore", source.file)
    encoding = known_encoding(table["encoding"], source.file) if "encoding" in table else None
    return Rules(pattern, tuple(root / name for name in preambles), tuple(directives), (*lines, *texts), encoding)


def _listed(table: Mapping[str, object], key: str) -> list[object]:
    value = table.get(key, [])
    return value if isinstance(value, list) else [value]


def _texts(table: Mapping[str, object], key: str, name: str) -> tuple[str, ...]:
    texts = []
    for entry in _listed(table, key):
        if not isinstance(entry, str) or not entry.strip():
            raise InputError(f"{name}: `{key}` takes a list of texts, and {entry!r} is not one")
        if any(escape in entry for escape in "\b\f\r\t\0"):  # what TOML makes of "\beta", "\frac", "\rho", "\theta"
            raise InputError(f"{name}: {entry!r} has lost a backslash; put LaTeX between 'single quotes'")
        texts.append(entry)
    return tuple(texts)


def _refuse_unknown_keys(table: Mapping[str, object], known: tuple[str, ...], place: str) -> None:
    for key in table:
        if key not in known:
            near = get_close_matches(key, known, n=1)
            hint = f"did you mean `{near[0]}`?" if near else f"the keys are {', '.join(known)}"
            raise InputError(f"{place}: unknown key `{key}`; {hint}")
