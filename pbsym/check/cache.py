"""`Cache`, the evidence of earlier runs: one SQLite file in the user's cache folder.

A key covers all that evidence depends on: the goal, the time limit, every file of this package, and the versions of
Python and the libraries. Each value carries a checksum over its key, so a damaged one is a miss. No failure of the
cache is an error.
"""

import io
import os
import pickle
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

import platformdirs

import pbsym
from pbsym.check.evidence import Evidence
from pbsym.distributions import families

MOST_BYTES = 64 * 2**20
LIBRARIES = ("sympy", "mpmath", "flint", "z3", "gmpy2")
_DATA_MODULES = ("pbsym.check.codes", "pbsym.check.evidence", "pbsym.check.verdicts", "pbsym.latex.read.tree")
_SECONDS_BETWEEN_WRITES, _SECONDS_FOR_A_LOCK = 2.0, 1.0
_CHECKSUM_BYTES = 16
_FAILURES = (sqlite3.Error, OSError, UnicodeDecodeError, MemoryError)  # the last two: from a damaged file


def default_path() -> Path | None:
    try:
        folder = platformdirs.user_cache_path("pbsym", appauthor=False)
    except RuntimeError:  # the user has no home
        return None
    return folder / "evidence.sqlite" if folder.is_absolute() else None


class Cache:
    """The evidence found under a time limit of `seconds`. Without a `path`, it holds nothing."""

    def __init__(self, path: Path | None, seconds: float) -> None:
        self._path, self._seconds = path, float(seconds)
        self._connection: sqlite3.Connection | None = None
        self._unwritten: dict[bytes, bytes] = {}
        self._written_at = time.monotonic()
        self._fingerprint = ""
        if path and families.FAMILIES == families.BUILT_IN:  # no key tells of a family that was registered
            with suppress(OSError):
                self._fingerprint = fingerprint()
        if not self._fingerprint or _is_code_edited():
            self._path = None

    def get(self, digest: str) -> Evidence | None:
        with self._database() as database:
            query = "SELECT value, day FROM evidence WHERE key = ?"
            row = database and database.execute(query, (key := self._key(digest),)).fetchone()
            if row and (evidence := _decoded(key, row[0])):
                if row[1] != _today():  # what is in use is the last to go
                    self._unwritten[key] = row[0]
                return evidence
        return None

    def put(self, digest: str, evidence: Evidence) -> None:
        if self._path:
            key, payload = self._key(digest), pickle.dumps(evidence)
            self._unwritten[key] = _checksum(key, payload) + payload
            if time.monotonic() > self._written_at + _SECONDS_BETWEEN_WRITES:
                self.flush()

    def flush(self) -> None:
        rows = [(key, value, _today()) for key, value in self._unwritten.items()]
        self._unwritten, self._written_at = {}, time.monotonic()
        if not rows or _is_code_edited():
            return
        with self._database() as database:
            if database:
                with database:
                    database.executemany("INSERT OR REPLACE INTO evidence VALUES (?, ?, ?)", rows)
                    _trim(database)

    def close(self) -> None:
        self.flush()
        self._disconnect()

    def _key(self, digest: str) -> bytes:
        return sha256(f"{self._fingerprint} {self._seconds} {digest}".encode()).digest()

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection | None]:
        """None if it cannot be opened. An error in the body ends it quietly."""
        for _ in range(2):  # the second time, a damaged file is gone
            try:
                if self._path and not self._connection:
                    self._connect(self._path)
            except _FAILURES as error:
                self._recover(error)
        try:
            yield self._connection
        except _FAILURES as error:
            self._recover(error)

    def _connect(self, path: Path) -> None:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._connection = sqlite3.connect(path, timeout=_SECONDS_FOR_A_LOCK)
        self._connection.execute("PRAGMA synchronous = OFF")
        self._connection.execute("CREATE TABLE IF NOT EXISTS evidence (key BLOB PRIMARY KEY, value BLOB, day INTEGER)")

    def _recover(self, error: Exception) -> None:
        """Delete a file that is damaged. One that is locked, read-only or out of reach is left alone from now on."""
        self._disconnect()
        code = 0 if isinstance(error, OSError) else getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        with suppress(OSError):
            if self._path and code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
                self._path.unlink(missing_ok=True)
                return
        self._path = None

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None


def _trim(database: sqlite3.Connection) -> None:
    """Beyond the limit, delete the half that was used longest ago."""
    pages, free, size = (
        database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("page_count", "freelist_count", "page_size")
    )
    if (pages - free) * size > MOST_BYTES:
        oldest = "SELECT rowid FROM evidence ORDER BY rowid LIMIT (SELECT (count(*) + 1) / 2 FROM evidence)"
        database.execute(f"DELETE FROM evidence WHERE rowid IN ({oldest})")


def _today() -> int:
    return int(time.time() // 86_400)


def _checksum(key: bytes, payload: bytes) -> bytes:
    return sha256(key + payload).digest()[:_CHECKSUM_BYTES]


class _DataUnpickler(pickle.Unpickler):
    """Builds only the plain classes that evidence is made of, so that the file can run no code."""

    def find_class(self, module: str, name: str) -> type:
        found = vars(sys.modules[module]).get(name) if module in _DATA_MODULES else None
        if not isinstance(found, type) or found.__module__ != module:
            raise pickle.UnpicklingError(f"{module}.{name} is no part of evidence")
        return found


def _decoded(key: bytes, value: object) -> Evidence | None:
    if isinstance(value, bytes) and value[:_CHECKSUM_BYTES] == _checksum(key, payload := value[_CHECKSUM_BYTES:]):
        with suppress(Exception):
            if isinstance(evidence := _DataUnpickler(io.BytesIO(payload)).load(), Evidence):
                return evidence
    return None


def _package_files() -> Iterator[str]:
    for folder, folders, names in os.walk(pbsym.__path__[0]):
        folders[:] = sorted(set(folders) - {"__pycache__"})
        yield from (os.path.join(folder, name) for name in sorted(names) if not name.startswith("."))


def _is_code_edited() -> bool:
    """Whether a file has changed since the package was imported, so that the code that runs may not be that on disk."""
    try:
        return any(pbsym.IMPORTED_AT <= os.stat(path).st_ctime <= time.time() for path in _package_files())
    except OSError:
        return True


@cache
def fingerprint() -> str:
    """A digest of the package's files, and of the versions of Python and the libraries."""
    digest = sha256(sys.version.encode())
    for path in _package_files():
        with open(path, "rb") as file:
            content = file.read()
        digest.update(f"{path.removeprefix(pbsym.__path__[0])!r} {len(content)}".encode() + content)
    digest.update(repr([_version(name) for name in LIBRARIES]).encode())
    return digest.hexdigest()


def _version(library: str) -> str:
    """Z3 is slow to load, so the place and the date of its installation stand for its version."""
    if (spec := find_spec(library)) is None:
        return ""
    if library == "z3" and spec.origin:
        return f"{spec.origin} {os.stat(spec.origin).st_mtime_ns}"
    return str(__import__(library).__version__)
