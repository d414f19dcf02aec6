"""Map a function over chunks of rows, in order, with only a few chunks in memory."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

from greekurl.errors import GreekurlError

Item = TypeVar("Item")
Answer = TypeVar("Answer")

CHUNK_ROWS = 500
CHUNKS_AHEAD = 3  # for each worker
_function: Any = None


def _chunks(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    iterator = iter(items)
    return iter(lambda: list(islice(iterator, size)), [])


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
        yield from map(function, _chunks(items, size))
        return
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(function,))
    pending: deque[Future[Answer]] = deque()
    try:
        for chunk in _chunks(items, size):
            pending.append(pool.submit(_work, chunk))
            if len(pending) > CHUNKS_AHEAD * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor as error:
        raise GreekurlError("a worker process was killed, perhaps for lack of memory") from error
    finally:
        pool.shutdown(cancel_futures=True)
