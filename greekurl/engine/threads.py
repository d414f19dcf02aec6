"""Work through chunks of URLs on threads, in order, with only a few chunks in memory."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

from greekurl.errors import InputError

Item = TypeVar("Item")
Answer = TypeVar("Answer")

Advance = Callable[[int], object]  # is told how many steps are newly done
MOST_THREADS = 256
CHUNKS_AHEAD = 3  # for each thread


def chunks_of(items: Iterable[Item], size: int, first: int | None = None) -> Iterator[list[Item]]:
    """With `first`, the chunks start that small and double, so that a slow source has its first answers soon."""
    iterator, wanted = iter(items), first or size
    while chunk := list(islice(iterator, wanted)):
        yield chunk
        wanted = min(size, 2 * wanted)


def _in_order(function: Callable[[Item], Answer], chunks: Iterable[Item], threads: int) -> Iterator[Answer]:
    from concurrent.futures import Future, ThreadPoolExecutor  # slow to import

    pool, pending = ThreadPoolExecutor(threads), deque[Future[Answer]]()
    try:
        for chunk in chunks:
            pending.append(pool.submit(function, chunk))
            if len(pending) > CHUNKS_AHEAD * threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def on_threads(function: Callable[[Item], Answer], chunks: Iterable[Item], threads: int) -> Iterator[Answer]:
    if not isinstance(threads, int) or not 1 <= threads <= MOST_THREADS:
        raise InputError(f"threads must be from 1 to {MOST_THREADS}, not {threads!r}")
    return map(function, chunks) if threads == 1 else _in_order(function, chunks, threads)
