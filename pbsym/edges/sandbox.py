"""`Sandbox`, which calls someone's function so that an exception, a crash or a hang is an answer like any other."""

import multiprocessing
import numbers
import pickle
import runpy
import sys
import time
import warnings
from collections.abc import Callable, Mapping
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from inspect import signature
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, Literal, NamedTuple

import mpmath

from pbsym.errors import InputError
from pbsym.process import WorkerProcess

Target = Callable[..., Any] | str  # a function, or FILE.py:FUNCTION
_LOADING_SECONDS = 120.0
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


def _serve(pipe: Connection, target: Target, keywords: list[str]) -> None:
    warnings.simplefilter("ignore")
    sys.dont_write_bytecode = True
    try:
        function = _loaded(target, keywords)
    except InputError as error:
        pipe.send(str(error))
        return
    pipe.send(None)
    with suppress(EOFError):
        while True:
            pipe.send(_answer(function, pipe.recv()))


class Sandbox:
    """A process that is started again after a hang or a crash. With no time limit, the function runs in this one."""

    def __init__(self, target: Target, keywords: list[str], seconds: float | None) -> None:
        path = source_of(target)
        if isinstance(target, str) and not (":" in target and target.rpartition(":")[2]):
            raise InputError(f"{target!r} is not of the form FILE.py:FUNCTION")
        if path is not None and not path.is_file():
            raise InputError(f"there is no file {path}")
        self.target, self.keywords, self.seconds = target, keywords, seconds
        self.slowest = 0.0
        self._process: WorkerProcess | None = None
        self._function = _loaded(target, keywords) if seconds is None else None

    def __call__(self, arguments: Mapping[str, Any]) -> Answer:
        if self._function is not None:
            return _answer(self._function, arguments)
        pipe = self._process.connection if self._process else self._start()
        started = time.monotonic()
        try:
            pipe.send(dict(arguments))
            if pipe.poll(self.seconds):
                answer: Answer = pipe.recv()
                self.slowest = max(self.slowest, time.monotonic() - started)
                return answer
        except (EOFError, OSError):
            return Answer("raises", f"the process ended with status {self.close()}")
        self.close()
        return Answer("hangs", "no answer within the time limit")

    def _start(self) -> Connection:
        method = "fork" if "fork" in multiprocessing.get_all_start_methods() else "spawn"  # only a fork takes a closure
        process = WorkerProcess(_serve, self.target, self.keywords, method=method, daemon=False)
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
