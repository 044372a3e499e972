"""`Sandbox`, which calls someone's function so that an exception, a crash or a hang is an answer like any other."""

import multiprocessing
import numbers
import os
import pickle
import runpy
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable, Mapping
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import partial
from importlib import import_module
from inspect import signature
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, Literal, NamedTuple

import mpmath

from pbsym.errors import InputError
from pbsym.process import WorkerProcess

Target = Callable[..., Any] | str  # a function, or FILE.py:FUNCTION
_LOADING_SECONDS = 120.0
_FIRST_CALL = 20  # times the limit, for imports and compilation
_WAITING = 5  # times the limit by the clock, which ends a call that sleeps or is blocked
_OUT_OF_TIME = -signal.SIGPROF if sys.platform != "win32" else None
_LONGEST_EXPONENT = 100_000  # in bits; a number beyond it counts as 0 or ∞


class Answer(NamedTuple):
    kind: Literal["number", "nan", "raises", "hangs"]
    text: str
    number: Fraction | float | None = None  # a float only if infinite


def source_of(target: Target) -> Path | None:
    return Path(target.rpartition(":")[0]) if isinstance(target, str) else None


def _loaded(target: Target, keywords: list[str]) -> Callable[..., Any]:
    function: Any = target
    if isinstance(target, str):
        path, name = Path(target.rpartition(":")[0]), target.rpartition(":")[2]
        sys.path.insert(0, str(path.resolve().parent))
        try:
            function = runpy.run_path(str(path), run_name=path.stem).get(name.split(".")[0])
        except BaseException as error:
            raise InputError(f"{path} could not be loaded: {_described(error)}") from None
        for attribute in name.split(".")[1:]:
            function = getattr(function, attribute, None)
        if not callable(function):
            raise InputError(f"{path} defines no function {name}")
    try:
        with suppress(ValueError):  # no signature is known
            signature(function).bind(**dict.fromkeys(keywords))
    except TypeError as error:
        raise InputError(f"the function must take the keyword arguments {', '.join(keywords)}: {error}") from None
    return function  # type: ignore[no-any-return]


def _described(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ").partition("\n")[0][:200]


def _converter(library: str | None, dtype: str) -> Callable[[Any], Any]:
    """Makes the library's tensor of a tuple, and its scalar of a float. A count stays an `int`."""
    if library is None:
        return lambda value: value
    try:
        module = import_module(library)
    except ImportError:
        raise InputError(f"this audit needs {library}: pip install {library}") from None
    kind = getattr(module, dtype)
    make = partial(module.tensor, dtype=kind) if library == "torch" else kind
    return lambda value: value if isinstance(value, int) else make(value)


def _caller(target: Target, keywords: list[str], library: str | None, dtype: str) -> Callable[..., Any]:
    function, convert = _loaded(target, keywords), _converter(library, dtype)
    return lambda **arguments: function(**{name: convert(value) for name, value in arguments.items()})


def _answer(function: Callable[..., Any], arguments: Mapping[str, Any]) -> Answer:
    try:
        result = function(**arguments)
    except (Exception, SystemExit) as error:
        return Answer("raises", _described(error))
    try:
        number = _exactly(result)
    except (TypeError, ValueError, RuntimeError):
        number = float("nan")
    text = (
        repr(result)[:60]
        if number != number
        else mpmath.nstr(result, 17)
        if hasattr(result, "_mpf_")
        else str(result)[:60]
    )
    return Answer("nan", text) if number != number else Answer("number", text, number)


def _exactly(result: Any) -> Fraction | float:
    if isinstance(result, str | bytes | bool) or isinstance(result, numbers.Complex) and result.imag:
        raise TypeError
    if isinstance(result, numbers.Rational):
        return Fraction(int(result.numerator), int(result.denominator))
    if isinstance(result, Decimal) and result.is_finite() and abs(result.adjusted()) < _LONGEST_EXPONENT // 4:
        return Fraction(result)
    if hasattr(result, "_mpf_") and result._mpf_[1] and abs(result._mpf_[2]) < _LONGEST_EXPONENT:
        negative, mantissa, exponent, _ = result._mpf_
        return Fraction((-1) ** negative * int(mantissa)) * Fraction(2) ** int(exponent)
    value = float(result.item() if hasattr(result, "item") else result)
    return value if value != value or abs(value) == float("inf") else Fraction(value)


def _serve(pipe: Connection, *loading: Any) -> None:
    warnings.simplefilter("ignore")
    sys.dont_write_bytecode = True
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        function = _caller(*loading)
    except InputError as error:
        pipe.send(str(error))
        return
    pipe.send(None)
    with suppress(EOFError):
        while True:
            arguments, seconds = pipe.recv()
            _end_after(seconds)
            answer = _answer(function, arguments)
            _end_after(0)
            pipe.send(answer)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _end_after(seconds: float) -> None:
    """Have the system end this process after that much processor time, even inside a C library. 0 cancels."""
    if sys.platform != "win32":
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_PROF, seconds)


class Sandbox:
    """A process that is started again after a hang or a crash. With no time limit, the function runs in this one.

    The first call with arrays of each shape gets longer, and is repeated in a new process before any other is timed.
    """

    def __init__(
        self, target: Target, keywords: list[str], seconds: float | None, library: str | None, dtype: str
    ) -> None:
        path = source_of(target)
        if isinstance(target, str) and not (":" in target and target.rpartition(":")[2]):
            raise InputError(f"{target!r} is not of the form FILE.py:FUNCTION")
        if path is not None and not path.is_file():
            raise InputError(f"there is no file {path}")
        self.target, self.seconds, self._loading = target, seconds, (target, keywords, library, dtype)
        self.slowest = 0.0
        self._process: WorkerProcess | None = None
        self._function = _caller(*self._loading) if seconds is None else None
        self._first_limit = _FIRST_CALL * (seconds or 0)
        self._first_calls: dict[tuple[int, ...], Mapping[str, Any]] = {}  # by shape

    def __call__(self, arguments: Mapping[str, Any]) -> Answer:
        if self._function is not None:
            return _answer(self._function, arguments)
        shape = tuple(len(value) for value in arguments.values() if type(value) is tuple)
        if self._process is None:
            for earlier in self._first_calls.values():
                self._call(earlier, self._first_limit, self._first_limit)
        if shape not in self._first_calls and self._first_limit:
            answer = self._call(arguments, self._first_limit, self._first_limit)
            if answer.kind == "hangs":
                self._first_limit, self._first_calls = 0, {}
            elif self._process:
                self._first_calls[shape] = arguments
            return answer
        started, seconds = time.monotonic(), self.seconds or 0
        answer = self._call(arguments, seconds, _WAITING * seconds)
        self.slowest = max(self.slowest, time.monotonic() - started if self._process else 0)
        return answer

    def _call(self, arguments: Mapping[str, Any], seconds: float, waiting: float) -> Answer:
        pipe = self._process.connection if self._process else self._start()
        try:
            pipe.send((dict(arguments), seconds))
            if pipe.poll(waiting):
                return pipe.recv()  # type: ignore[no-any-return]
        except (EOFError, OSError):
            if (status := self.close()) != _OUT_OF_TIME:
                return Answer("raises", f"the process ended with status {status}")
        self.close()
        return Answer("hangs", "no answer within the time limit")

    def _start(self) -> Connection:
        method = "fork" if "fork" in multiprocessing.get_all_start_methods() else "spawn"  # only a fork takes a closure
        process = WorkerProcess(_serve, *self._loading, method=method, daemon=False)
        try:
            with process.starting():
                self._process, pipe = process, process.connection
        except (pickle.PicklingError, AttributeError) as error:
            raise InputError(f"the function cannot be sent to a process ({error}); pass timeout=None") from None
        try:
            problem = pipe.recv() if pipe.poll(_LOADING_SECONDS) else "loading it did not finish"
        except EOFError:
            problem = f"{source_of(self.target)} ended the process while it was loaded"
        if problem:
            self.close()
            raise InputError(problem)
        return pipe

    def close(self) -> int | None:
        process, self._process = self._process, None
        return process.stop(grace=0.2) if process else None
