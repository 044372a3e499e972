"""`progress_bar`: a progress bar on standard error, for a run that turns out to be long."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from pbsym.check.run import Progress

if TYPE_CHECKING:
    import rich.progress

PATIENCE_SECONDS = 1.5
_REDRAW_SECONDS = 0.1


@contextmanager
def progress_bar() -> Iterator[Progress | None]:
    """Gives the function that moves the bar, or None if standard error is no terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    with ExitStack() as stack:
        bars: list[rich.progress.Progress] = []
        due = time.monotonic() + PATIENCE_SECONDS

        def move(done: int, total: int) -> None:
            nonlocal due
            if time.monotonic() >= due:
                if not bars:
                    bars.append(stack.enter_context(_bar(done, total)))
                bars[0].update(bars[0].task_ids[0], completed=done, total=total, refresh=True)
                due = time.monotonic() + _REDRAW_SECONDS

        yield move


def _bar(done: int, total: int) -> "rich.progress.Progress":
    from rich import progress
    from rich.console import Console

    columns = (
        "Checking",
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        "formulas",
        progress.TimeElapsedColumn(),
    )
    # No refresh thread: workers are forked while the bar is up
    bar = progress.Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False)
    bar.add_task("", completed=done, total=total)
    return bar
