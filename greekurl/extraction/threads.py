"""Work through chunks of URLs on threads, in order, with only a few chunks in memory."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from greekurl.errors import InputError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Item = TypeVar("Item")
Answer = TypeVar("Answer")

MOST_THREADS = 256
CHUNKS_AHEAD = 3  # for each worker


def chunks_of(items: Iterable[Item], size: int, first: int | None = None) -> Iterator[list[Item]]:
    """With `first`, the chunks start that small and double, so that a slow source has its first answers soon."""
    iterator, wanted = iter(items), first or size
    while chunk := list(islice(iterator, wanted)):
        yield chunk
        wanted = min(size, 2 * wanted)


def in_order(pool: "Executor", workers: int, function: Callable[[Item], Answer], chunks: Iterable[Item]) -> Iterator[Answer]:
    """Shuts the pool down at the end."""
    pending: deque[Future[Answer]] = deque()
    try:
        for chunk in chunks:
            pending.append(pool.submit(function, chunk))
            if len(pending) > CHUNKS_AHEAD * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def on_threads(function: Callable[[Item], Answer], chunks: Iterable[Item], threads: int) -> Iterator[Answer]:
    if not isinstance(threads, int) or not 1 <= threads <= MOST_THREADS:
        raise InputError(f"threads must be from 1 to {MOST_THREADS}, not {threads!r}")
    if threads == 1:
        return map(function, chunks)
    from concurrent.futures import ThreadPoolExecutor

    return in_order(ThreadPoolExecutor(threads), threads, function, chunks)
