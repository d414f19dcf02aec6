"""A progress bar on standard error, on a terminal only."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

REFRESH_SECONDS = 0.1


@contextmanager
def progress(unit: str, total: int | None = None, wanted: bool = True) -> Iterator[Callable[[int, str], None]]:
    """Gives a function to call with the number newly done and a remark."""
    if not wanted or not sys.stderr.isatty():
        yield lambda _done, _remark: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = (
        BarColumn(),
        TextColumn("{task.completed:,.0f} " + unit),
        TimeElapsedColumn(),
        TextColumn("{task.description}", markup=False),
    )
    # No refresh thread, because workers may be forked while the bar is up.
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False, auto_refresh=False) as bar:
        task = bar.add_task("", total=total)
        shown_at, unshown = 0.0, 0

        def advance(done: int, remark: str) -> None:
            nonlocal shown_at, unshown
            unshown += done
            if time.monotonic() > shown_at + REFRESH_SECONDS:
                bar.update(task, advance=unshown, description=remark, refresh=True)
                shown_at, unshown = time.monotonic(), 0

        yield advance
