"""`caller_symbols`: the SymPy symbols that the calling code means by each name.

To SymPy, `Symbol("s")` and `Symbol("s", positive=True)` are unrelated, so `solve(formula, s)` would find nothing unless
the formula's s became the caller's own. `solve`, `limit` and `series` tell an argument nothing of the other arguments;
the call stack is the only place to learn them.
"""

import inspect
from collections.abc import Iterator
from types import FrameType
from typing import Any

from sympy import Basic, Symbol

_DEEPEST = 3  # lists within lists, as in `plot((f, (s, 0, 1)))`


def caller_symbols() -> dict[str, Symbol]:
    """By name: a symbol in the arguments of the current call, or else the only one in the caller's variables."""
    called, caller = None, inspect.currentframe()
    while caller and _is_library(caller):
        called, caller = caller, caller.f_back
    found: dict[str, Symbol] = {}
    for value in called.f_locals.values() if called else ():
        for symbol in _symbols_in(value, _DEEPEST):
            found.setdefault(symbol.name, symbol)
    for scope in (caller.f_locals, caller.f_globals) if caller else ():
        named: dict[str, set[Symbol]] = {}
        for variable, value in list(scope.items()):
            if type(value) is Symbol and not variable.startswith("_"):  # a notebook keeps old outputs as _1, _2, ...
                named.setdefault(value.name, set()).add(value)
        for name, symbols in named.items():
            found.setdefault(name, symbols.pop() if len(symbols) == 1 else Symbol(name))
    return found


def bypass_cache() -> None:
    """Keep SymPy from caching a call on a term, whose result would outlive the symbols in force.

    Its cache takes this error for an argument that it cannot key, and calls again without caching.
    """
    frame = inspect.currentframe()
    while frame and _is_library(frame):
        if frame.f_globals["__name__"] == "sympy.core.cache" and "e" not in frame.f_locals:
            if any(map(_is_term, frame.f_locals.get("args", ()))):
                raise TypeError("unhashable type: a term")
        frame = frame.f_back


def _is_term(value: Any) -> bool:
    return isinstance(value, Basic) and not value.__sympy__


def _is_library(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).partition(".")[0] in ("sympy", "pbsym")


def _symbols_in(value: Any, depth: int) -> Iterator[Symbol]:
    if isinstance(value, Basic):
        if not _is_term(value):
            yield from sorted((symbol for symbol in value.free_symbols if type(symbol) is Symbol), key=str)
    elif depth and isinstance(value, dict | list | tuple | set):
        for item in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from _symbols_in(item, depth - 1)
