"""`WorkerProcess`, the one supervised child process, in which `check` decides goals and `audit` calls a function.

The child prints nothing, leaves Ctrl-C to its parent, dumps no core, and notices when the parent has gone. What to do
about a child that stalls or dies is the parent's choice.
"""

import faulthandler
import multiprocessing
import os
import signal
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from types import ModuleType
from typing import Any

from pbsym.errors import PbsymError


class WorkerProcess:
    """Runs `serve(connection, *args)`; `connection` here is the parent's end of that pipe.

    `siblings` are the parent's ends for its other workers. A `daemon` may start no processes of its own, and is not
    given the caller's main module.
    """

    def __init__(
        self, serve: Callable[..., None], *args: Any, method: str, daemon: bool, siblings: Iterable[Connection] = ()
    ) -> None:
        context: Any = multiprocessing.get_context(method)
        ends: tuple[Connection, Connection] = context.Pipe()
        self.connection, far_end = ends
        inherited = [self.connection, *siblings] if method == "fork" else []
        # A new interpreter would import from the working folder before it has been given the parent's path
        self._extra = {} if method == "fork" or os.environ.get("PYTHONSAFEPATH") else {"PYTHONSAFEPATH": "1"}
        self._process = context.Process(
            target=_main, args=(serve, far_end, inherited, self._extra, args), daemon=daemon
        )
        self._is_spawned_daemon, self._far_end = daemon and method != "fork", far_end

    @contextmanager
    def starting(self) -> Iterator[None]:
        """Start the child. Ctrl-C waits until the body has run, in which the parent notes that it has one to stop."""
        with _interruption_deferred(), self._far_end:
            main = sys.modules["__main__"]
            try:
                os.environ.update(self._extra)
                if self._is_spawned_daemon:  # or it would run the caller's script again, and start a worker itself
                    sys.modules["__main__"] = ModuleType("__main__")
                with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # of a fork beside threads
                    self._process.start()
            except OSError as error:
                raise PbsymError(f"cannot start a worker process: {error.strerror}") from error
            finally:
                sys.modules["__main__"] = main
                _unset(self._extra)
            yield

    def stop(self, grace: float | None = 0) -> int:
        """End the child and return its exit status. It first has `grace` seconds (None: no limit) to end by itself."""
        self.connection.close()
        self._process.join(grace)
        self._process.kill()
        self._process.join()
        return int(self._process.exitcode)


@contextmanager
def _interruption_deferred() -> Iterator[None]:
    """A child starts with Ctrl-C blocked and leaves it so: only the parent answers it."""
    if sys.platform == "win32":
        yield
        return
    earlier = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier)


def _unset(variables: Iterable[str]) -> None:
    for name in variables:
        del os.environ[name]


def _main(
    serve: Callable[..., None],
    connection: Connection,
    inherited: Sequence[Connection],
    variables: Iterable[str],
    arguments: Sequence[Any],
) -> None:
    status = 1
    try:
        _unset(variables)
        for other in inherited:  # or a worker would not notice that its parent has gone
            other.close()
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        faulthandler.disable()
        sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")
        for stream in (1, 2):  # for the last words of a C library
            os.dup2(sys.stdout.fileno(), stream)
        if sys.platform != "win32":
            import resource

            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        serve(connection, *arguments)
        status = 0
    finally:
        os._exit(status)  # the parent's buffers and exit handlers are not ours to run
