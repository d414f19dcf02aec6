"""Map a function over chunks of rows, in order, with only a few chunks in memory."""

import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from greekurl.errors import GreekurlError
from greekurl.extraction.threads import chunks_of, in_order

Item = TypeVar("Item")
Answer = TypeVar("Answer")

CHUNK_ROWS = 500
_function: Any = None


def _exit_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _start_worker(function: Callable[[Any], Any]) -> None:
    global _function
    _function = function
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _work(chunk: list[Any]) -> Any:
    return _function(chunk)


def map_chunks(
    function: Callable[[list[Item]], Answer], items: Iterable[Item], workers: int, size: int = CHUNK_ROWS
) -> Iterator[Answer]:
    """Each worker gets `function` once, and maps the same model file as the others."""
    if workers == 1:
        yield from map(function, chunks_of(items, size))
        return
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(function,))
    try:
        yield from in_order(pool, workers, _work, chunks_of(items, size))
    except BrokenExecutor as error:
        raise GreekurlError("a worker process was killed, perhaps for lack of memory") from error
